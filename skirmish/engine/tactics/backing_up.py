"""Joining a friend who is going in, or who is fighting, for someone who has nothing better to do."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.scratch.paths import DEAREST, SPOT_BITS
from skirmish.engine.state.course import Course, Heading, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    brink,
    company,
    courses,
    detours,
    exposure,
    misgivings,
    prospects,
    queueing,
    rooms,
    rushing,
    spacing,
    storming,
    teamwork,
    threats,
    travel,
    weighing,
    worth,
)
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE

WITH_THEM: Final = "going in with the others"
BESIDE_THEM: Final = "to stand by the others"
SAT_OUT: Final[i64] = 4
"""Rounds of a friend's fight, after which a shot that could only pin the enemy is worth going for."""
LEFT_BEHIND: Final[i64] = 6
PINNING: Final[i64] = 2
"""By how much such a shot may be too poor to hit."""


def course_for(fight: Fight, person: Person) -> Course | None:
    picture = fight.scratch.picture
    if person.untreated > 0 or fight.surprise_round or person.order_list.aim is not None:
        return None
    if (mate := mate_going_in(fight, person)) is not None:
        goal = mate.memory.goal
        course = course_near(fight, person, goal, WITH_THEM)
        if course is None and is_left_behind(fight, person):
            return course_after(fight, person, goal)
        if (
            course is not None
            and picture.harms[person.spot] > 0
            and storming.is_out_for_a_long_shot(fight, person, course.end)
        ):
            return None
        if course is not None and gets_there_first(fight, person, mate, course):
            return None
        if course is not None:
            course.motive = Motive.STORM if picture.has_gun else course.motive
        return course
    has_sat_out = person.memory.held_back_for >= (SAT_OUT if picture.has_gun else SAT_OUT >> 1)
    far = prospects.CLOSE_QUARTERS if rooms.stays_in(fight, person) else prospects.AT_HAND
    is_far_off = threats.nearest_threat(fight, person.spot) > far and exposure.danger_at(fight, person.spot) == 0
    if not (has_sat_out or is_far_off) or targets.best_needs(fight, person) <= BEST_2D6:
        return None
    if (friend_at := nearest_fighter(fight, person)) == NOWHERE:
        return None
    is_far = threats.nearest_threat(fight, person.spot) > prospects.AT_HAND
    if not picture.has_gun or not has_sat_out:
        return course_behind(fight, person, friend_at) if is_far else None
    # From here on, a spot from which they could only help to pin the enemy counts as having a shot.
    if person.camp.standing >= fight.rules.shooters:
        picture.accept_worse_shots(PINNING)
    course = None if prospects.harm_at(fight, person.spot) > 0 else course_near(fight, person, friend_at, BESIDE_THEM)
    if course is None or courses.fire_along(fight, person, course) > company.FORLORN * fight.turn.allowance:
        return course_behind(fight, person, friend_at) if is_far else None
    course.motive = Motive.COMPANY
    return None if storming.is_out_for_a_long_shot(fight, person, course.end) else course


def is_astray(fight: Fight, person: Person, course: Course) -> bool:
    """A mate is going in, and this would take them somewhere else, and for more than this turn."""
    if course.motive == Motive.SAFETY or courses.is_within(fight, person, course, fight.turn.left()):
        return False
    return not rushing.is_on(fight, person, course) and mate_going_in(fight, person) is not None


def gets_there_first(fight: Fight, person: Person, mate: Person, course: Course) -> bool:
    """With a gun, in among a crowd, while the mate whom they follow is still more than a move from it."""
    is_behind = fight.ground.gap(mate.spot, course.end) > routing.stride(fight, mate)
    return is_behind and fight.scratch.picture.has_gun and company.is_into_a_crowd(fight, course.end)


def course_behind(fight: Fight, person: Person, friend_at: i64) -> Course | None:
    """As far toward a friend as they can go, out of the enemy's fire."""
    is_with_them = fight.ground.gap(person.spot, friend_at) <= fight.rules.move
    if is_with_them or not courses.reaches(fight, person, friend_at, DEAREST):
        return None
    spot = queueing.place_behind(fight, person, friend_at)
    is_on = spot != NOWHERE and not detours.doubles_back(fight, person, spot)
    course = courses.course_to(fight, person, Heading.FIGHT, spot) if is_on else None
    if course is None or courses.fire_along(fight, person, course) > company.ALONE:
        return None
    course.motive, course.why = Motive.COMPANY, BESIDE_THEM
    return course


def is_left_behind(fight: Fight, person: Person) -> bool:
    """In the open, with no shot. They then go after the others, however late."""
    return exposure.cover_at(fight, person.spot) == 0 and targets.best_needs(fight, person) > BEST_2D6


def course_after(fight: Fight, person: Person, goal: i64) -> Course | None:
    """To where a mate is going, though it is still too far off for their own gun."""
    spot = travel.beside(fight, person, goal)
    is_far = threats.nearest_threat(fight, spot) > prospects.AT_HAND and fight.scratch.picture.has_gun
    course = courses.find(fight, person, Heading.FIGHT, spot) if is_far else None
    if course is None or not company.is_an_advance(fight, course) or courses.crosses_mines(fight, person, spot):
        return None
    if detours.doubles_back(fight, person, spot):
        return None
    course.motive, course.why = Motive.COMPANY, WITH_THEM
    return course


def mate_going_in(fight: Fight, person: Person) -> Person | None:
    """None too if this person is of more use where they are."""
    picture = fight.scratch.picture
    is_left = is_left_behind(fight, person)
    since = fight.round - (LEFT_BEHIND if is_left else i64(1))
    if person.camp.memory.went_in < since or (threats.are_pinned(picture) and not is_left):
        return None
    if fight.round < person.memory.stormed_in + storming.AGAIN:
        return None
    chosen: Person | None = None
    least = i64(DEAREST) << SPOT_BITS << 1
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        if mate is person or not rushing.has_the_lead(fight, mate, since):
            continue
        # The spot parts equals, so that the order of the file does not.
        goal = mate.memory.goal
        place = (threats.nearest_threat(fight, goal) << SPOT_BITS | goal) << 1
        place |= i64(not brink.is_in_view(fight, mate.spot))
        is_in = place < least and storming.is_followed_to(fight, person, goal)
        if is_in and storming.would_follow(fight, person, mate):
            chosen, least = mate, place
    return chosen


def nearest_fighter(fight: Fight, person: Person) -> i64:
    """The spot of a friend who is attacking, while any is being attacked."""
    nearest, least = NOWHERE, i64(DEAREST) << SPOT_BITS
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight() and friend.memory.attacked_in >= fight.round - 1:
            place = fight.ground.gap(person.spot, friend.spot) << SPOT_BITS | friend.spot
            if place < least and friend is not person:
                nearest, least = friend.spot, place
    return nearest if teamwork.has_a_friend_under_fire(fight, person) else NOWHERE


def course_near(fight: Fight, person: Person, mark: i64, why: str) -> Course | None:
    """To the best spot within a move of a mark that has a better shot. With a gun, they go no nearer than that."""
    weighing.weigh_danger(fight, person)
    weighing.weigh_harm(fight, person)
    paths, picture, move = fight.scratch.paths, fight.scratch.picture, fight.rules.move
    farthest = 3 * fight.ground.gap(person.spot, mark) // 2 + 2 * move
    front = threats.nearest_threat(fight, mark) - spacing.FEW_STEPS if picture.has_gun else i64(0)
    chosen, least = NOWHERE, DEAREST
    spacing.mark_guarded(fight, person)
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] + fight.ground.gap(spot, mark) <= farthest:
            harm = picture.harms[spot]
            is_near = fight.ground.gap(spot, mark) <= move and threats.nearest_threat(fight, spot) >= front
            if is_near and harm > picture.harms[person.spot] and courses.can_stop_at(fight, person, spot):
                score = paths.cost[spot] - worth.worth_at(fight, spot, harm) + spacing.cost_at(fight, person, spot)
                if (
                    score < least
                    and not detours.doubles_back(fight, person, spot)
                    and not misgivings.rule_out(fight, person, spot)
                ):
                    chosen, least = spot, score
            courses.spread(fight, person, spot)
        spot = paths.next()
    if chosen == NOWHERE or courses.crosses_mines(fight, person, chosen):
        return None
    return courses.as_it_looks(fight, courses.course_to(fight, person, Heading.FIGHT, chosen), why)
