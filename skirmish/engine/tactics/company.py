"""Crossing ground under fire together, or not at all."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, prospects, spacing, teamwork, threats

FORLORN: Final[i64] = 650
"""The most that a charge may draw, in thousandths of a hit for each who could join it. Twice that, once it is begun."""
RESTLESS: Final[i64] = 4
"""For each so many rounds of waiting, it may draw as much again."""
ALONE: Final[i64] = 350
"""The most that anyone will draw by going out ahead of their side."""
KEEN_FOR: Final[i64] = 3
"""Rounds for which someone who would have gone counts as ready to."""
LEAD: Final[i64] = 500
"""Centimetres by which someone may get ahead of the rest who are going in."""
CROWD: Final[i64] = 3
"""Enemies who are fit, and within a few steps of one spot, with no wall between."""
ENOUGH: Final[i64] = 4
"""So many may go, however large the side."""


def is_going_in(fight: Fight, friend: Person) -> bool:
    course = courses.under_way(friend, Heading.FIGHT)
    return course is not None and friend.memory.set_off_in >= fight.round - 1 and is_an_advance(fight, course)


def is_anyone_going_in(fight: Fight, person: Person) -> bool:
    """Of their friends."""
    for friend in fight.people:
        if friend.camp is person.camp and friend is not person and friend.can_fight() and is_going_in(fight, friend):
            return True
    return False


def is_an_advance(fight: Fight, course: Course) -> bool:
    """To a spot that is a move or more nearer to the enemy."""
    return threats.nearest_threat(fight, course.end) + fight.rules.move <= threats.nearest_threat(fight, course.start)


def is_keen(fight: Fight, friend: Person) -> bool:
    """Whoever has just made for cover will not follow, whatever they had in mind before."""
    would_go = friend.memory.keen_in > fight.round - KEEN_FOR and friend.memory.took_cover_in < fight.round
    return would_go or is_going_in(fight, friend)


def thinks_better_of_it(fight: Fight, person: Person) -> None:
    """So that nobody sets out counting on them."""
    person.memory.keen_in = min(person.memory.keen_in, fight.round - KEEN_FOR)


def would_go_alone(fight: Fight, person: Person, course: Course, patient: bool) -> bool:
    """Whoever is in the open draws all of the fire. So nobody crosses it until half of their team would go too."""
    if not is_a_sortie(fight, person, course):
        return False
    if is_an_advance(fight, course) or (prospects.harm_at(fight, person.spot) == 0):
        person.memory.keen_in = fight.round
    if is_stranded(fight, person) or joins_a_friend(fight, person, course) or is_to_safety(fight, person, course):
        return False
    able, keen, busy = i64(0), i64(0), i64(0)
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        if mate.can_fight() and teamwork.are_mates(person, mate) and is_in_the_fight(fight, person, mate):
            able += 1
            if mate is person or is_keen(fight, mate) or is_out_there(fight, mate, course):
                keen += 1
            else:
                busy += i64(mate.memory.attacked_in >= fight.round - 1)
            if keen >= ENOUGH:
                return False
    # One of two may go while the other covers them, but not out of shelter into the worst of it.
    is_sheltered = patient and exposure.cover_at(fight, person.spot) != 0
    is_rash = is_sheltered and keen == 1 < able and courses.fire_along(fight, person, course) > 2 * FORLORN
    # In the end, those who have something to shoot at are not waited for.
    return 2 * keen < able - (busy if person.memory.held_back_for >= RESTLESS else i64(0)) or is_rash


def joins_a_friend(fight: Fight, person: Person, course: Course) -> bool:
    """In cover, from the open."""
    is_to_cover = fight.ground.shelter[person.spot] == 0 and exposure.cover_at(fight, course.end) > 0
    return is_to_cover and spacing.nearest_friend(fight, person, course.end) <= spacing.IN_COMPANY


def is_to_safety(fight: Fight, person: Person, course: Course) -> bool:
    """From the open to much less fire, in two turns at most. To wait for the others would be the greater risk."""
    is_near = courses.is_within(fight, person, course, 2 * fight.turn.allowance)
    is_safer = 3 * exposure.danger_at(fight, course.end) < 2 * exposure.danger_at(fight, person.spot)
    return is_near and is_safer and exposure.cover_at(fight, person.spot) == 0


def is_out_there(fight: Fight, mate: Person, course: Course) -> bool:
    """Already fighting, and about as near to the enemy as a course leads."""
    return (
        mate.memory.attacked_in >= fight.round - 1
        and threats.nearest_threat(fight, mate.spot) <= threats.nearest_threat(fight, course.end) + LEAD
    )


def is_stranded(fight: Fight, person: Person) -> bool:
    """Already out in the open by themselves, where it is no safer to stop than to go on."""
    if exposure.cover_at(fight, person.spot) != 0 or spacing.nearest_friend(fight, person, person.spot) <= CLOSE:
        return False
    return person.camp.standing == 1 or not has_been_left(fight, person)


def has_been_left(fight: Fight, person: Person) -> bool:
    """A friend has made for cover from beside them, in this round."""
    for friend in fight.people:
        has_run = friend.camp is person.camp and friend.can_fight() and friend.memory.took_cover_in == fight.round
        if has_run and fight.ground.gap(person.spot, friend.memory.gave_up) <= CLOSE:
            return True
    return False


def is_in_the_fight(fight: Fight, person: Person, mate: Person) -> bool:
    return fight.ground.gap(person.spot, mate.spot) <= teamwork.APART or exposure.danger_at(fight, mate.spot) > 0


def is_a_sortie(fight: Fight, person: Person, course: Course) -> bool:
    """Over one turn's dash, under fire or to where the enemy are nearer than any friend. Or spent, into a crowd."""
    picture, stride = fight.scratch.picture, routing.stride(fight, person)
    pace, to_go = max(i64(1), fight.turn.allowance - 1) * stride, course.length_from(person.spot)
    if to_go <= fight.turn.left() * stride:
        return not courses.leaves_an_action(fight, person, course) and is_into_a_crowd(fight, course.end)
    cut_off = spacing.cut_off_by(fight, person, course.end) - spacing.cut_off_by(fight, person, person.spot)
    if cut_off > CLOSE and picture.enemies > picture.pinned:
        return True
    hits = courses.fire_along(fight, person, course) * fight.rules.move // pace
    if not is_an_advance(fight, course):
        hits -= exposure.danger_at(fight, person.spot) * to_go // pace
    return hits > ALONE


def is_far_behind(fight: Fight, person: Person) -> bool:
    """An enemy who comes on will be upon a friend long before they reach this person."""
    own, occupied = threats.nearest_threat(fight, person.spot), person.camp.occupied
    front = min([threats.nearest_threat(fight, occupied.spots[slot]) for slot in range(occupied.size)])
    return own > front + (front >> 1) + 2 * fight.rules.move


def is_into_a_crowd(fight: Fight, spot: i64) -> bool:
    return exposure.weight_at_hand(fight, spot) >= CROWD * threats.FIT


def is_far_ahead(fight: Fight, person: Person) -> bool:
    """Most of their side are coming on, and have several moves farther to go."""
    own, behind = threats.nearest_threat(fight, person.spot) + 3 * fight.rules.move, i64(0)
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight() and threats.nearest_threat(fight, friend.spot) > own:
            behind += i64(fight.round <= 1 or is_going_in(fight, friend))
    return 2 * behind > person.camp.standing
