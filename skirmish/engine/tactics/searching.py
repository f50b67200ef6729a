"""Looking for an enemy whom nobody on the side has any word of.

Searchers go in parties. The first to set out is the guide, whose course is one move long, and the rest follow.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import knowledge, readiness
from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.paths import DEAREST, SPOT_BITS
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exploring, halting, pacing, prospects, rooms, stakes, teamwork
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import NOBODY, NOTHING, NOWHERE, Alertness

HURRY: Final[i64] = 8
IN_PAIRS: Final[i64] = 14
ALONE: Final[i64] = 36
"""Rounds without finding anyone after which searchers hurry, go in pairs, and go alone."""
LYING_LOW: Final[i64] = 10
OFF_GUARD: Final[i64] = 30
"""Rounds for which the hidden wait for the enemy to come, and for which the unwary and those indoors do."""
IN_TOUCH: Final[i64] = 4000
"""Centimetres of walking within which people of one team search together."""


def stalks(fight: Fight, person: Person) -> bool:
    """Whether ambushers go and find their enemy. Those who lie in wait do so only when nobody comes."""
    ambush = fight.setup.ambush
    if ambush is None or not ambush.on_contact:
        return False
    return not ambush.by_tactics or fight.round > LYING_LOW or rooms.is_a_raid(fight, person.camp, False)


def bides(fight: Fight, person: Person) -> bool:
    """Whether someone with no word of the enemy stays where they are for now."""
    ambush, memory = fight.setup.ambush, person.camp.memory
    if fight.lies_in_wait(person):
        return False
    if person.hidden:
        return fight.round <= memory.contact_in + LYING_LOW and fight.because("lying low")
    if has_routed_them(fight, person):
        return fight.because("the enemy have all broken")
    if expects_more(fight, person):
        return fight.because("in case there are more")
    if fight.round > OFF_GUARD:
        return False
    stalked = fight.waiting and ambush is not None and ambush.on_contact and not ambush.by_tactics
    if stalked and person.profile.alertness > (
        Alertness.ALERT if fight.setup.ambushers == NOTHING else Alertness.CAUTIOUS
    ):
        return fight.because("suspecting nothing")
    return is_besieged(fight, person) and fight.because("waiting indoors")


def expects_more(fight: Fight, person: Person) -> bool:
    """They have just dealt with an enemy close by. Nobody walks straight on to where that one came from."""
    memory = person.camp.memory
    if fight.surprise_round or fight.ground.square == 0 or memory.contact_at == NOWHERE:
        return False
    is_fresh = min(memory.contact_in, fight.last_shot_in) >= fight.round - 1 and not any(
        [at != NOWHERE for at in memory.gone]
    )
    gap = fight.ground.gap(person.spot, memory.contact_at)
    return is_fresh and gap <= (
        IN_TOUCH if knowledge.overlooks(fight, person.camp, memory.contact_at) else prospects.AT_HAND
    )


def is_besieged(fight: Fight, person: Person) -> bool:
    """They know that the enemy will come to them, and have yet to meet any."""
    is_early = person.camp.memory.contact_in == 0 and not fight.fighting and fight.round <= OFF_GUARD
    if not is_early or not rooms.is_raided(fight, person.camp):
        return False
    place = stakes.place_to_deny(fight, person)
    return place == NOWHERE or sees(fight, fight.ground.lines(person.spot), place)


def has_routed_them(fight: Fight, person: Person) -> bool:
    """Anyone can tell when a whole fight is over."""
    for enemy in fight.people:
        if enemy.camp.opposes(person.camp) and (enemy.can_fight() or enemy.camp.awaited > 0):
            return False
    return True


def search(fight: Fight, person: Person) -> bool:
    lull = fight.round - person.camp.memory.contact_in
    person.camp.memory.exploring = fight.scratch.picture.enemies == 0
    fight.scratch.picture.caution = 0
    person.memory.searched_in = fight.round
    # The longer that it has all taken, the sooner they spread out again.
    spread = lull + person.camp.memory.contact_in // 3
    guide = guide_of(fight, person, i64(1) if spread >= ALONE else i64(2) if spread >= IN_PAIRS else DEAREST)
    # Even in a hurry, the third action is kept for overwatch.
    hurry = fight.surprise_round or (lull >= HURRY and (fight.turn.allowance < 3 or fight.turn.left() > 1))
    leg = leg_of(fight, person, guide, hurry)
    if guide is not person:
        person.memory.sweeps, person.memory.sweep_began = guide.memory.sweeps, guide.memory.sweep_began
        if leg is not None and is_ahead_of(fight, person, leg):
            person.memory.course = None
            return not fight.because(pacing.WAITING)
        leg = course_to_join(fight, person, guide.spot if leg is None else leg.end)
        person.memory.course = leg
    if leg is None or leg.next_from(person.spot) == NOTHING:
        return False
    trail = courses.lay_out(fight, person, leg)
    halting.on_sight(fight, person, trail, halting.ANYONE)
    if not fight.surprise_round and stops_at_a_door(fight, person, trail):
        return teamwork.wait(fight, person, teamwork.OTHERS_FIRST)
    if courses.set_off(fight, person, leg, trail):
        return fight.because("searching" if guide is person else "keeping with the search party")
    person.memory.course = None
    if guide is person:
        hand_over(fight, guide, leg.end)
    return False


def is_ahead_of(fight: Fight, person: Person, leg: Course) -> bool:
    """The party is coming their way, so there is no need to go back for it."""
    ground = fight.ground
    if leg.aim == NOWHERE or not sees(fight, ground.lines(leg.end), person.spot):
        return False
    is_nearer = ground.gap(person.spot, leg.aim) < ground.gap(leg.end, leg.aim)
    return is_nearer and ground.gap(person.spot, leg.end) + teamwork.GATHERED < ground.gap(person.spot, leg.start)


def hand_over(fight: Fight, guide: Person, spot: i64) -> None:
    """A guide who is hemmed in by their own party leaves the lead to whoever stands where they were going."""
    ahead = guide.camp.people_at(spot)
    if len(ahead) > 0 and fight.people[ahead[0]].memory.guide == guide.index:
        for mate in fight.people:
            if mate is guide or mate.memory.guide == guide.index:
                mate.memory.guide = NOBODY if mate.index == ahead[0] else ahead[0]


def is_searching(fight: Fight, person: Person) -> bool:
    return person.can_fight() and person.memory.searched_in >= fight.round - 1


def party_size(fight: Fight, guide: Person) -> i64:
    size: i64 = 1
    for member in fight.setup.units[guide.role.side].members:
        mate = fight.people[member]
        size += 1 if mate.memory.guide == guide.index and is_searching(fight, mate) else 0
    return size


def guide_of(fight: Fight, person: Person, largest: i64) -> Person:
    """They keep to their guide, or join their team's nearest party that is no smaller than theirs, and has room."""
    if person.memory.guide != NOBODY:
        guide = fight.people[person.memory.guide]
        is_leading = is_searching(fight, guide) and guide.memory.guide == NOBODY
        if is_leading and party_size(fight, guide) <= largest and not is_far_from_the_enemy(fight, person, guide):
            return guide
        person.memory.guide = NOBODY
    own, chosen, least = party_size(fight, person), person, i64(DEAREST) << SPOT_BITS
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        if own >= largest or not teamwork.are_mates(person, mate) or not is_searching(fight, mate):
            continue
        guide = mate if mate.memory.guide == NOBODY else fight.people[mate.memory.guide]
        if guide is person or guide.memory.guide != NOBODY or not is_searching(fight, guide):
            continue
        if is_far_from_the_enemy(fight, person, guide):
            continue
        theirs = party_size(fight, guide)
        # The spot, and then the guide's own key, part equals, so that the order of the file does not.
        place = fight.ground.gap(person.spot, mate.spot) << SPOT_BITS | mate.spot
        is_nearer = place < least or (place == least and guide.key < chosen.key)
        if is_nearer and own <= theirs and own + theirs <= largest and can_join(fight, person, mate):
            chosen, least = guide, place
    person.memory.guide = NOBODY if chosen is person else chosen.index
    return chosen


def is_far_from_the_enemy(fight: Fight, person: Person, guide: Person) -> bool:
    """Nobody spends a surprise round in running back to a guide from where the enemy have been met."""
    memory = person.camp.memory
    if memory.contact_at == NOWHERE or not fight.surprise_round:
        return False
    own = fight.ground.gap(person.spot, memory.contact_at)
    return fight.ground.gap(guide.spot, memory.contact_at) > own + teamwork.GATHERED


def can_join(fight: Fight, person: Person, mate: Person) -> bool:
    """Not across a chasm, or through a window that is a long way round."""
    if fight.ground.gap2(person.spot, mate.spot) > IN_TOUCH * IN_TOUCH:
        return False
    return courses.reaches(fight, person, mate.spot, IN_TOUCH)


def leg_of(fight: Fight, asker: Person, guide: Person, hurry: bool) -> Course | None:
    """The party's move, which the first of them to act works out. None while they wait, or once they give up."""
    leg = courses.under_way(guide, Heading.SEARCH)
    if leg is not None and leg.round >= fight.round - 2:
        return leg
    has_moved = courses.has_set_out(fight, guide, Heading.SEARCH)
    if has_moved and (not hurry or asker is not guide or fight.turn.taken >= pace_of(fight, guide)):
        return None
    together = party_size(fight, guide) > 1
    if fight.round == 1 and not hurry:
        # Their team may have had no turn yet in which to join them.
        farthest = farthest_mate(fight, guide)
        if farthest > (teamwork.GATHERED if courses.is_at_a_door(fight, guide) else teamwork.STRUNG_OUT):
            teamwork.wait(fight, guide, pacing.WAITING)
            return None
        together = together or farthest > 0
    if together:
        gathers = not fight.surprise_round and courses.is_at_a_door(fight, guide)
        if teamwork.has_stragglers(fight, guide, 0, teamwork.GATHERED if gathers else teamwork.STRUNG_OUT):
            teamwork.wait(fight, guide, "gathering at the door" if gathers else pacing.WAITING)
            return None
    leg = exploring.next_leg(fight, guide, together and not fight.surprise_round)
    guide.memory.course = leg
    return leg


def pace_of(fight: Fight, guide: Person) -> i64:
    """The moves in a round that the slowest of a party can make."""
    pace = fight.turn.allowance
    for member in fight.setup.units[guide.role.side].members:
        mate = fight.people[member]
        if mate.memory.guide == guide.index and is_searching(fight, mate):
            pace = min(pace, readiness.allowance(fight, mate))
    return pace


def farthest_mate(fight: Fight, guide: Person) -> i64:
    """The walk to the farthest of their team who is near enough to join them, or 0."""
    farthest: i64 = 0
    for member in fight.setup.units[guide.role.side].members:
        mate = fight.people[member]
        if mate is not guide and teamwork.are_mates(guide, mate) and mate.can_fight() and can_join(fight, guide, mate):
            farthest = max(farthest, fight.scratch.paths.walked[mate.spot])
    return farthest


def course_to_join(fight: Fight, person: Person, mark: i64) -> Course | None:
    """To the nearest room beside where the guide will be, on the same side of any door. None if they are there."""
    paths, place = fight.scratch.paths, mark
    if fight.ground.square > 0:
        courses.begin(fight, person, mark)
        place = paths.next()
        while place != NOWHERE and (place == mark or not courses.can_stop_at(fight, person, place)):
            hops = fight.ground.junction(place).hops
            for index in range(len(hops)):
                hop = hops[index]
                beyond = courses.is_shut(fight, hop) or hop.moves > 0 or courses.is_mined(fight, person, hop.to)
                paths.offer(hop.to, paths.cost[place] + (5 if beyond else 1) * hop.cost, 0, place, index)
            place = paths.next()
    return None if place == NOWHERE else courses.find(fight, person, Heading.FOLLOW, place)


def stops_at_a_door(fight: Fight, person: Person, trail: Trail) -> bool:
    """A leader's move ends short of a shut door, which the others will open. True if that leaves no move."""
    for index in range(trail.size):
        if courses.is_shut(fight, trail.hops[index]):
            if teamwork.has_waited(fight, person) or not teamwork.leads_from_behind(fight, person):
                return False
            courses.cut_short(fight, trail, index)
            return trail.size == 0
    return False
