"""Rejoining friends, for someone who would otherwise face twice their number."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.scratch.paths import SPOT_BITS
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, prospects, spacing, teamwork
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import BEST_2D6, NEVER, NOWHERE

FARTHEST: Final[i64] = 6000
"""Centimetres that someone will walk to a friend."""
LONGEST_RALLY: Final[i64] = 6
RALLY_AGAIN: Final[i64] = 25
"""Rounds that a side gives to gathering, and after which it may do so again."""


def falls_back(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Toward the nearest friend who is not with them, if there is a safe way."""
    memory = person.camp.memory
    is_under_way = fight.round < memory.rallied_in + LONGEST_RALLY
    is_due = memory.rallied_in == NEVER or fight.round >= memory.rallied_in + RALLY_AGAIN
    if not (is_under_way or is_due) or must_stay(fight, person, seen):
        return False
    friend = friend_to_join(fight, person)
    if friend == NOWHERE:
        return False
    # The nearest friend may change as they go, or once they have come to one.
    has_set_out = courses.has_set_out(fight, person, Heading.RALLY)
    if fight.turn.moved and not has_set_out:
        return False
    course = (
        courses.under_way(person, Heading.RALLY) if has_set_out else courses.find(fight, person, Heading.RALLY, friend)
    )
    if course is None or not is_safe(fight, person, course) or not courses.follow(fight, person, course):
        return False
    memory.rallied_in = memory.rallied_in if is_under_way else fight.round
    return fight.because("to rejoin the others")


def must_stay(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Nobody gives up a surprise or a good position, turns their back at close quarters, or leaves friends fighting."""
    if fight.surprise_round or person.hidden or teamwork.has_friends_fighting(fight, person):
        return True
    if seen.nearest == NOWHERE:
        is_going = (
            courses.under_way(person, Heading.FIGHT) is not None
            or person.memory.went_for_it_in > fight.round - courses.RETHINK
        )
        return is_going or fight.scratch.picture.engaged or person.camp.memory.threatened_in >= fight.round - 1
    if seen.gap2 <= CLOSE * CLOSE:
        return True
    return targets.best_needs(fight, person) <= BEST_2D6 and (seen.cover > 0 or not fight.scratch.picture.faces_guns)


def friend_to_join(fight: Fight, person: Person) -> i64:
    """Their spot, or NOWHERE if there are friends enough here, or too few elsewhere to matter."""
    picture = fight.scratch.picture
    if 2 * person.camp.occupied.count[person.spot] > picture.able():
        return NOWHERE
    nearest, least, here, elsewhere = NOWHERE, FARTHEST << SPOT_BITS, i64(0), i64(0)
    for friend in fight.people:
        if friend.camp is not person.camp or not friend.can_fight():
            continue
        # Two who made for each other's places would only pass on the way.
        course = None if friend is person else courses.under_way(friend, Heading.RALLY)
        spot = friend.spot if course is None or course.round < fight.round - 1 else course.end
        gap = fight.ground.gap(person.spot, spot)
        if is_with(fight, person, spot, gap):
            here += 1
            if 2 * here > picture.able():
                return NOWHERE
        elif gap < FARTHEST and teamwork.presses_on(fight, friend):
            elsewhere += 1
            # The spot parts equals, so that the order of the file does not.
            if gap << SPOT_BITS | spot < least:
                nearest, least = spot, gap << SPOT_BITS | spot
    return nearest if elsewhere >= here else NOWHERE


def is_with(fight: Fight, person: Person, spot: i64, gap: i64) -> bool:
    """Close by, or able to see the same enemy."""
    if gap <= spacing.IN_COMPANY or (gap <= prospects.AT_HAND and sees(fight, fight.ground.lines(person.spot), spot)):
        return True
    return exposure.cover_at(fight, spot) != NO_LINE


def is_safe(fight: Fight, person: Person, course: Course) -> bool:
    """No worse than where they stand, and out of danger by the end of this turn."""
    danger, walked = exposure.danger_at(fight, person.spot), i64(0)
    dash = fight.turn.left() * routing.stride(fight, person)
    for index in range(course.next_from(person.spot), len(course.hops)):
        hop = course.hops[index]
        walked += hop.length
        if exposure.danger_at(fight, hop.to) > (danger if walked + hop.length <= dash else i64(0)):
            return False
    return walked <= FARTHEST
