"""A last look before a move: what it would bring down on them before their next turn, against what it would gain.

The search for a spot takes fire to be shared among a side, and spread over rounds. This counts each enemy: those on
overwatch fire on the way, and the rest at whoever is then the easiest mark. Figures are in thousandths of a hit.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.rules import targets
from skirmish.engine.rules.sight import sees, within_reach
from skirmish.engine.state.course import Course, Heading, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    company,
    courses,
    exposure,
    prospects,
    rushing,
    sheltering,
    spacing,
    storming,
    teamwork,
    threats,
)
from skirmish.engine.terrain.rows import Hop
from skirmish.engine.vocabulary import BEST_2D6, NOTHING, Fact

NERVE: Final[i64] = 350
"""What anyone will risk for no gain. Each of two wounds halves it."""
STEELING: Final[i64] = 3
"""Rounds of waiting, or twice as many once there is fighting, that add as much again. For the fewer it is half."""
MASSED: Final[i64] = 1500
"""Fire that nobody steps into only because a friend is there."""
RASH: Final = "not walking into it"


def is_rash(fight: Fight, person: Person, hops: vec[Hop], first: i64, followers: i64) -> bool:
    """Of this turn's part of a way. If `followers` is NOTHING, they are counted."""
    picture, turn = fight.scratch.picture, fight.turn
    if fight.surprise_round or picture.enemies == picture.pinned:
        return False
    moves = courses.list_halts(fight, person, hops, first)
    halt, end = picture.halts[min(moves, turn.left())], hops[len(hops) - 1].to
    can_attack = moves < turn.left() and not turn.has_used(Fact.ATTACKED)
    if turn.has_used(Fact.ATTACKED) and leads_among_blades(fight, person, hops, first, halt):
        return True
    if is_called_for(fight, person, halt, end, can_attack):
        return False
    limit = nerve(fight, person)
    if halt == end and picture.has_gun:
        limit = nerve_for_a_shot(fight, person, end, can_attack)
    # With no gun, to turn back from the last rush would only be to make it again.
    is_charging = not picture.has_gun and halt == end and sheltering.is_a_mark(fight, person)
    is_charging = is_charging and (fight.ground.square == 0 or person.memory.closed_in >= fight.round - 2)
    if limit < 3 * NERVE and not is_charging and is_into_their_midst(fight, person, halt, can_attack):
        return True
    if not picture.has_gun and not picture.faces_guns and person.untreated == 0:
        return False
    volley = volley_on(fight, person, hops, first, halt)
    if volley + exposure.danger_at(fight, halt) <= limit:
        return False
    limit += gain_at(fight, person, end, can_attack) + fire_at(fight, person, person.spot, 0)
    if volley + fire_at(fight, person, halt, 0) <= limit:
        return False
    followers = count_followers(fight, person, end) if followers == NOTHING else followers
    # Whoever goes first takes more than their share of it.
    return 2 * volley // (2 + followers) + fire_at(fight, person, halt, followers) > limit


def leads_among_blades(fight: Fight, person: Person, hops: vec[Hop], first: i64, halt: i64) -> bool:
    """Within reach of at least two more than can strike at them now."""
    least = spacing.blades_beside(fight, person.spot) + 2
    for step in range(first, len(hops)):
        if spacing.blades_beside(fight, hops[step].to) >= least:
            return True
        if hops[step].to == halt:
            break
    return False


def is_called_for(fight: Fight, person: Person, halt: i64, end: i64, can_attack: bool) -> bool:
    """To help a friend at once, or against one enemy, unless that would only give a gunman first shot at good odds."""
    picture = fight.scratch.picture
    is_a_help = can_attack or (not picture.has_gun and teamwork.has_a_friend_in_a_melee(fight, person, end))
    is_a_help = is_a_help and halt == end and exposure.gunfire_at(fight, end) <= MASSED
    if is_a_help and is_wanted_at_hand(fight, person, end):
        return True
    if picture.enemies - picture.pinned != 1:
        return False
    if can_attack or halt != end or not picture.faces_guns:
        return True
    return 3 * exposure.danger_at(fight, halt) <= 4 * prospects.harm_at(fight, end)


def gain_at(fight: Fight, person: Person, end: i64, can_attack: bool) -> i64:
    gain = max(i64(0), prospects.harm_at(fight, end) - prospects.harm_at(fight, person.spot))
    if not can_attack:
        return gain >> 1
    # A blow is all that someone with no gun has to give.
    return gain if fight.scratch.picture.has_gun else gain + NERVE


def is_into_their_midst(fight: Fight, person: Person, spot: i64, can_attack: bool) -> bool:
    """Among twice as many as all of their own side who are at hand.

    It takes a crowd who can get at them first or, for someone with a gun, any two at arm's length.
    """
    near, beside = max(spacing.STAND_OFF, 3 * fight.ground.square), max(spacing.FEW_STEPS, 2 * fight.ground.square)
    crowd, friends = threats.weight_near(fight, spot, near), i64(0)
    is_a_crowd = not can_attack and crowd >= company.CROWD * threats.FIT
    if not is_a_crowd and fight.scratch.picture.has_gun and prospects.impatience(fight, person) == 0:
        crowd = threats.weight_near(fight, spot, 3 * fight.ground.square >> 1)
        is_a_crowd = crowd >= 2 * threats.FIT
    if not is_a_crowd or exposure.danger_at(fight, spot) == 0:
        return False
    if threats.nearest_threat(fight, spot) >= min(threats.nearest_threat(fight, person.spot), beside):
        return False
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight() and friend.untreated == 0:
            course = courses.under_way(friend, Heading.FIGHT)
            is_coming = course is not None and fight.ground.gap(friend.spot, spot) <= fight.rules.move
            is_there = fight.ground.gap(course.end if course is not None and is_coming else friend.spot, spot) <= near
            friends += i64(friend is person or is_there or is_following(fight, person, friend))
    return crowd >= 2 * friends * threats.FIT


def is_rash_to_follow(fight: Fight, person: Person, course: Course) -> bool:
    """Whoever is already part-way across open ground does better to go on, and nobody lets down a mate who has gone."""
    is_begun = course.start != person.spot and sheltering.is_under_guns(fight, person.spot)
    if is_begun or rushing.is_on(fight, person, course):
        return False
    return is_rash(fight, person, course.hops, course.next_from(person.spot), NOTHING)


def is_rash_to_go(fight: Fight, person: Person, spot: i64, followers: i64) -> bool:
    """To one that the search has reached."""
    return is_rash(fight, person, fight.scratch.paths.hops_to(fight.ground, spot), 0, followers)


def nerve(fight: Fight, person: Person) -> i64:
    """It grows with a lull, which a whole side feels alike, so that they go together in the end."""
    picture, waited = fight.scratch.picture, person.memory.rounds_waited(fight.round)
    steps = max(prospects.weariness(fight, person), waited // (2 * STEELING if fight.fighting else STEELING))
    is_the_fewer = picture.able() > threats.own_strength(fight, person)
    return (NERVE + (NERVE * steps >> i64(is_the_fewer))) >> min(i64(2), person.untreated)


def nerve_for_a_shot(fight: Fight, person: Person, end: i64, can_attack: bool) -> i64:
    limit = nerve(fight, person)
    if 2 * prospects.harm_at(fight, end) <= prospects.LONG_SHOT and prospects.weariness(fight, person) == 0:
        # The longest of shots is no help to a friend, however long they have waited to give it.
        limit = min(limit, NERVE >> 1)
    return limit >> i64(not can_attack and fight.scratch.picture.enemies > person.camp.standing)


def is_wanted_at_hand(fight: Fight, person: Person, spot: i64) -> bool:
    """They are unhurt, and would be close to a friend who is under attack, with no wall between."""
    for friend in fight.people:
        is_in_it = friend.camp is person.camp and friend.can_fight() and friend.is_set_upon(fight.round)
        if is_in_it and friend is not person and fight.ground.gap(spot, friend.spot) <= threats.POINT_BLANK:
            is_beside = sees(fight, fight.ground.lines(friend.spot), spot)
            if is_beside and exposure.danger_at(fight, friend.spot) > 0:
                return person.untreated == 0
    return False


def fire_at(fight: Fight, person: Person, spot: i64, followers: i64) -> i64:
    """Their own share, with each enemy's fire split among those of their side who are about as easy to hit.

    What they would only draw off a friend costs their side nothing, so the unhurt mind that much less.
    """
    picture, occupied, fire = fight.scratch.picture, person.camp.occupied, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        own, marks, drawn_off = exposure.chance_from(fight, threat, spot), 1 + followers, i64(0)
        for slot in range(occupied.size if own > 0 else i64(0)):
            there = occupied.spots[slot]
            friends, chance = (
                occupied.count[there] - i64(there == person.spot),
                exposure.chance_from(fight, threat, there),
            )
            marks += friends if 3 * chance >= 2 * own else i64(0)
            drawn_off = max(drawn_off, min(own, chance) if friends > 0 and person.untreated == 0 else i64(0))
        fire += (own - 2 * drawn_off // 3) * threat.weight // marks
    return fire // threats.FIT


def volley_on(fight: Fight, person: Person, hops: vec[Hop], first: i64, halt: i64) -> i64:
    """From those on overwatch who cannot see or reach them yet."""
    picture, volley = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        is_in_reach = threat.weapon.fires or within_reach(fight, threat.spot, person.spot)
        if threat.watching == 0 or (is_in_reach and sees(fight, threat.lines, person.spot)):
            continue
        for step in range(first, len(hops)):
            can_strike = threat.weapon.fires or within_reach(fight, threat.spot, hops[step].to)
            chance = exposure.chance_from(fight, threat, hops[step].to) if can_strike else i64(0)
            volley += threat.watching * chance
            if chance > 0 or hops[step].to == halt:
                break
    return volley // threats.FIT


def count_followers(fight: Fight, person: Person, end: i64) -> i64:
    """There must be room for them to fight."""
    count: i64 = 0
    for friend in fight.people:
        count += i64(friend.camp is person.camp and is_following(fight, person, friend))
    if fight.ground.square == 0 or count == 0:
        return count
    room: i64 = 0
    for hop in fight.ground.junction(end).hops:
        room += i64(prospects.harm_at(fight, hop.to) > 0 and courses.can_stop_at(fight, person, hop.to))
    return min(count, 2 * room)


def is_following(fight: Fight, person: Person, friend: Person) -> bool:
    """A friend at hand whose turn is to come, and who would go too."""
    if friend.rank <= person.rank or not friend.can_fight() or friend.readiness == 0 or friend.untreated > 0:
        return False
    if fight.ground.gap(person.spot, friend.spot) > prospects.AT_HAND:
        return False
    if (course := courses.under_way(friend, Heading.FIGHT)) is not None:
        return course.motive != Motive.SAFETY
    if friend.memory.keen_in >= fight.round - 1:
        return True
    if storming.is_under_way(person):
        return storming.would_follow(fight, friend, person)
    has_yet_to_choose = fight.round <= 1 or friend.memory.searched_in >= fight.round - 1
    is_alike = targets.has_gun(friend) == targets.has_gun(person) and friend.order_list.seeks
    return has_yet_to_choose and is_alike and targets.best_needs(fight, friend) > BEST_2D6
