"""Closing in as a team, for those with guns who have only poor shots. It is weighed as if all of them went."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.course import Heading, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, detours, exposure, forecast, prospects, teamwork, threats, worth
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import BEST_2D6, NEVER

HITS_TO_FELL: Final[i64] = 3000
"""In thousandths, for each enemy."""
SHORTEST: Final[i64] = 5
LONGEST: Final[i64] = 20
"""Rounds for which a fight is expected to go on."""
MOST_COMPANY: Final[i64] = 8
RECOVERY: Final[i64] = 5
AGAIN: Final[i64] = 5
"""Rounds: in which a wound is likely to be bandaged, and before someone who has turned back will try again."""
LONG_WAY_ROUND: Final[i64] = 6
"""And for which they will give up a shot that needs 11, however long the fight has stuck."""
BEARABLE: Final[i64] = 1000
"""Thousandths of a hit for each who goes. The longest lull doubles it."""


def may_storm(fight: Fight, person: Person) -> bool:
    """Nobody goes to meet an enemy who is coming anyway, and only a lull sends the wounded."""
    picture = fight.scratch.picture
    enough = worth.FAIR_HARM + 10 if threats.has_the_numbers(fight, person) else prospects.LONG_SHOT
    if picture.keeps_post or (picture.harms[person.spot] > enough and not is_under_way(person)):
        return False
    if person.untreated > 0 and prospects.weariness(fight, person) == 0:
        return False
    if is_under_way(person):
        return True
    is_outnumbered = picture.able() > threats.own_strength(fight, person)
    if (
        (is_outnumbered or would_be_pinned(fight, person))
        and picture.impatience == 0
        and exposure.cover_at(fight, person.spot) != 0
    ):
        return False
    is_slowed = (
        fight.turn.allowance < min(i64(2), person.profile.readiness) and picture.impatience < prospects.MOST_IMPATIENCE
    )
    if is_slowed and is_outnumbered and exposure.cover_at(fight, person.spot) != 0:
        return False
    is_dug_in = prospects.DUG_IN <= exposure.cover_at(fight, person.spot) != NO_LINE
    if is_dug_in and picture.coming > 0 and picture.impatience == 0:
        return False
    if not picture.faces_guns and picture.impatience == 0 and not picture.presses_home:
        return False
    has_given_up = fight.round < person.memory.stormed_in + AGAIN and not is_stuck(fight)
    return not has_given_up and not threats.are_coming(picture)


def would_be_pinned(fight: Fight, person: Person) -> bool:
    """On a path they all share one spot, where a volley would take the only action of each."""
    picture = fight.scratch.picture
    is_a_volley = picture.faces_guns and picture.enemies >= fight.rules.shooters
    is_a_volley = is_a_volley and not (
        threats.are_pinned(picture) and person.camp.standing > picture.enemies // 2 + fight.rules.shooters - 1
    )
    return is_a_volley and fight.ground.square == 0 and person.profile.readiness == 1


def is_only_looking_on(fight: Fight, person: Person) -> bool:
    """They have an enemy in sight and in range, but could not hit. They may then do as those with a poor shot do."""
    picture = fight.scratch.picture
    if not picture.has_gun or prospects.has_an_aim(picture) or targets.best_needs(fight, person) == targets.NO_SHOT:
        return False
    return may_storm(fight, person)


def is_under_way(person: Person) -> bool:
    course = courses.under_way(person, Heading.FIGHT)
    return course is not None and course.motive == Motive.STORM


def is_a_mate_bound_for(fight: Fight, person: Person, spot: i64) -> bool:
    """Or for somewhere near it."""
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        course = courses.under_way(mate, Heading.FIGHT)
        is_near = course is not None and course.is_a_sortie and fight.ground.gap(course.end, spot) <= prospects.AT_HAND
        if is_near and mate is not person and mate.can_fight():
            return True
    return False


def set_terms(fight: Fight, person: Person) -> None:
    """All who go share the fire, and a better shot pays for as long as the fight would otherwise last."""
    picture = fight.scratch.picture
    picture.company = count_company(fight, person)
    forecast.allow_for_friends(fight, person)
    picture.unshared //= picture.company
    picture.share = min(picture.share, picture.unshared >> 1)
    hits = max(i64(1), picture.harms[person.spot] * threats.own_strength(fight, person))
    rounds = HITS_TO_FELL * picture.enemies // hits
    picture.rounds = min(LONGEST + SHORTEST * picture.impatience, max(SHORTEST, rounds) * (1 + picture.impatience))
    if 3 * picture.moving >= picture.enemies and picture.impatience == 0 and not is_under_way(person):
        picture.rounds = SHORTEST


def count_company(fight: Fight, person: Person) -> i64:
    """Themselves, those who would follow, and those who are already close to the enemy."""
    count: i64 = 1
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        if mate is not person and mate.can_fight() and mate.untreated == 0:
            is_there = mate.memory.attacked_in >= fight.round - 1 and (
                threats.nearest_threat(fight, mate.spot) <= fight.rules.move
            )
            is_going = is_under_way(mate) and fight.ground.gap(mate.spot, person.spot) <= teamwork.APART
            count += i64(is_there or is_going or would_follow(fight, mate, person))
            if count == MOST_COMPANY:
                break
    return count


def would_follow(fight: Fight, mate: Person, first: Person) -> bool:
    """Gunners stay to cover them, as does anyone with a fair shot, or with any to speak of if they cannot keep up."""
    if mate.untreated > 0 or mate.readiness == 0:
        return False
    if mate.memory.advanced_in == NEVER and fight.round > 1:
        return False
    within = teamwork.APART if teamwork.are_mates(mate, first) else prospects.AT_HAND
    if fight.ground.gap(mate.spot, first.spot) > within or mate.order_list.aim is not None:
        return False
    if mate.memory.took_cover_in == fight.round:
        return False
    keeps_up = mate.profile.readiness >= min(i64(2), first.profile.readiness)
    best = targets.NO_SHOT if mate.arm.weapon.automatic else FAIR_SHOT + 1 if keeps_up else BEST_2D6
    return targets.best_needs(fight, mate) >= best


def is_followed_to(fight: Fight, person: Person, spot: i64) -> bool:
    """It is near enough to the enemy that those who stand with this person would call it going in."""
    return threats.nearest_threat(fight, spot) + (fight.rules.move >> 1) < threats.nearest_threat(fight, person.spot)


def farthest(fight: Fight, person: Person) -> i64:
    picture, stride = fight.scratch.picture, routing.stride(fight, person)
    if targets.best_needs(fight, person) <= FAIR_SHOT and not is_under_way(person) and not picture.presses_home:
        # It is only that others matter more than those whom they could hit from here.
        return stride if picture.is_fluid and fight.ground.square > 0 else detours.FLANKING * stride
    if is_stuck(fight):
        is_long = targets.best_needs(fight, person) >= BEST_2D6
        return i64(DEAREST) if is_long else LONG_WAY_ROUND * fight.turn.allowance * stride
    if would_go_alone(fight, person):
        return fight.turn.left() * stride
    gap = threats.nearest_threat(fight, person.spot)
    return max(detours.FLANKING * stride, gap + (gap >> 1) + fight.rules.move)


def would_go_alone(fight: Fight, person: Person) -> bool:
    """Against several who can fire back, while their friends fight on from where they are."""
    picture = fight.scratch.picture
    if picture.company > 1 or picture.enemies == 1 or threats.are_pinned(picture) or is_under_way(person):
        return False
    return prospects.weariness(fight, person) == 0 and teamwork.has_friends_fighting(fight, person)


def is_straight_in(fight: Fight, person: Person, spot: i64) -> bool:
    """A short walk, or one that is mostly toward the enemy. The search must have reached it."""
    walk, picture = fight.scratch.paths.walked[spot], fight.scratch.picture
    is_pressing = picture.is_fluid and threats.nearest_threat(fight, person.spot) <= prospects.CLOSE_QUARTERS
    flanking = (i64(1) if is_pressing else detours.FLANKING) * routing.stride(fight, person)
    if walk <= flanking or spot == picture.old_goal or is_stuck(fight):
        return True
    nearer = threats.nearest_threat(fight, person.spot) - threats.nearest_threat(fight, spot)
    return walk <= nearer + (nearer >> 1) + fight.rules.move


def could_get_across(fight: Fight, person: Person, spot: i64) -> bool:
    """However impatient they are, the way must not draw many more hits than there are of them."""
    paths, picture, hits = fight.scratch.paths, fight.scratch.picture, i64(0)
    if spot == picture.old_goal:
        return True
    here, walk = exposure.danger_at(fight, person.spot), paths.walked[spot]
    while spot != paths.start:
        hits += (exposure.danger_at(fight, spot) - here) * (paths.walked[spot] - paths.walked[paths.before[spot]])
        spot = paths.before[spot]
    pace = max(i64(1), fight.turn.allowance - 1) * routing.stride(fight, person)
    if walk > RECOVERY * pace and not threats.are_pinned(picture):
        # By then the wounded will have been bandaged.
        weight = threats.total_weight(picture)
        hits = hits * max(weight, picture.enemies * threats.FIT) // max(i64(1), weight)
    return hits // pace <= picture.company * (BEARABLE + BEARABLE * picture.impatience // prospects.MOST_IMPATIENCE)


def would_be_the_stronger(fight: Fight, person: Person, spot: i64) -> bool:
    """Once they were there, with friends who stay behind counting half. Or else the trade would be much less bad."""
    picture, danger = fight.scratch.picture, exposure.danger_at(fight, spot)
    here = exposure.danger_at(fight, person.spot)
    if spot == picture.old_goal or 2 * danger <= 3 * here:
        return True
    if 2 * picture.harms[spot] * here >= 3 * picture.harms[person.spot] * danger > 0:
        return True
    guns = picture.company + max(picture.company, person.camp.standing - person.camp.untreated)
    return 50 * guns * picture.harms[spot] >= danger * (prospects.CAUTION >> picture.impatience)


def is_half_way(fight: Fight, person: Person, spot: i64) -> bool:
    """After a long walk they would then have to go on."""
    is_long = fight.scratch.paths.walked[spot] > detours.FLANKING * routing.stride(fight, person)
    return is_long and is_out_for_a_long_shot(fight, person, spot)


def is_out_for_a_long_shot(fight: Fight, person: Person, spot: i64) -> bool:
    """From cover, only to stand in the open with a poor shot."""
    picture = fight.scratch.picture
    if exposure.cover_at(fight, spot) != 0 or exposure.cover_at(fight, person.spot) == 0:
        return False
    return picture.harms[spot] <= prospects.LONG_SHOT and picture.faces_guns


def leaves_a_stronghold(fight: Fight, person: Person, spot: i64) -> bool:
    """For the open, and a shot that is only a little better. It takes a lull to make them."""
    picture = fight.scratch.picture
    if exposure.cover_at(fight, spot) != 0 or not prospects.DUG_IN <= exposure.cover_at(fight, person.spot) != NO_LINE:
        return False
    is_little = picture.harms[spot] <= 2 * picture.harms[person.spot]
    return (
        is_little and picture.faces_guns and prospects.weariness(fight, person) == 0 and not threats.are_pinned(picture)
    )


def turns_their_back(fight: Fight, person: Person, spot: i64) -> bool:
    """On a fit enemy who is close by and in sight."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        threat = picture.threats[index]
        gap = fight.ground.gap(person.spot, threat.spot)
        is_at_hand = threat.presses and gap <= prospects.AT_HAND and sees(fight, threat.lines, person.spot)
        if is_at_hand and fight.ground.gap(spot, threat.spot) > gap + fight.rules.move:
            return True
    return False


def turns_round(fight: Fight, person: Person, spot: i64) -> bool:
    """The way there begins back along the path that they are on."""
    paths = fight.scratch.paths
    while paths.before[spot] != person.spot:
        spot = paths.before[spot]
    return spot == fight.scratch.picture.behind


def will_do(fight: Fight, person: Person, spot: i64) -> bool:
    """One that the search has reached. Nobody is expected to follow a single move, so that must pay by itself."""
    picture = fight.scratch.picture
    is_a_step = fight.ground.square > 0 and fight.scratch.paths.walked[spot] <= routing.stride(fight, person)
    if is_a_step and not picture.presses_home and picture.impatience == 0 and spot != picture.old_goal:
        return False
    is_followed = is_followed_to(fight, person, spot) or picture.company == 1 or is_stuck(fight)
    if not is_followed and fight.scratch.paths.walked[spot] > routing.stride(fight, person):
        return False
    return (
        is_straight_in(fight, person, spot)
        and could_get_across(fight, person, spot)
        and not is_half_way(fight, person, spot)
        and not turns_round(fight, person, spot)
        and not turns_their_back(fight, person, spot)
    )


def is_stuck(fight: Fight) -> bool:
    """Then any way round will do."""
    is_still = not fight.scratch.picture.is_fluid and fight.round > fight.lull_began + 2
    return is_still and fight.scratch.picture.impatience >= prospects.MOST_IMPATIENCE
