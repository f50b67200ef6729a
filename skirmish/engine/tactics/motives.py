"""What a move to a chosen spot is for, as the other tactics and the log will know it."""

from mypy_extensions import i64

from skirmish.engine.state.course import Course, Heading, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    backing_up,
    company,
    courses,
    crossing,
    exposure,
    prospects,
    rashness,
    spacing,
    storming,
    threats,
)
from skirmish.engine.tactics.courses import SAFER


def set_out(fight: Fight, person: Person, goal: i64) -> Course:
    """To one that the search has reached."""
    picture = fight.scratch.picture
    way = crossing.straighten(fight, person, courses.course_to(fight, person, Heading.FIGHT, goal))
    course = courses.as_it_looks(fight, way, in_words(fight, person, goal))
    if is_only_safer(fight, person, goal):
        course.motive = Motive.SAFETY
    elif picture.storms:
        course.motive = Motive.STORM
        # The pinned stay so only while the rest go on firing.
        course.is_a_sortie = not courses.is_within(fight, person, course, 1) and not threats.are_pinned(picture)
    elif prospects.is_free_to_stay(fight, person):
        course.motive = Motive.SHOT
    else:
        course.is_a_sortie = company.is_an_advance(fight, course) and company.is_a_sortie(fight, person, course)
        # Whoever dares it only because others will follow must be followed.
        course.is_a_sortie = course.is_a_sortie or rashness.is_rash(fight, person, course.hops, 0, 0)
    return course


def in_words(fight: Fight, person: Person, goal: i64) -> str:
    picture = fight.scratch.picture
    has_a_shot = picture.harms[person.spot] > 0
    if picture.harms[goal] == 0:
        return "to back up the others"
    if not picture.has_gun:
        return "to take on another" if has_a_shot else "to get at the enemy"
    if not has_a_shot and not picture.storms:
        return "to get a shot" if picture.engaged else "to find the enemy"
    if not picture.storms and is_a_step_back(fight, person, goal):
        return "to keep their distance"
    if is_only_safer(fight, person, goal) or is_mostly_safer(fight, person, goal):
        return SAFER
    if picture.storms and storming.is_a_mate_bound_for(fight, person, goal):
        return backing_up.WITH_THEM
    if threats.are_pinned(picture):
        return "to close on an enemy who is pinned"
    if picture.impatience > 0:
        return "to break the deadlock"
    return "to close in" if picture.storms and spacing.closes(fight, person.spot, goal) else "for a better shot"


def is_a_step_back(fight: Fight, person: Person, goal: i64) -> bool:
    near, far = threats.nearest_threat(fight, person.spot), threats.nearest_threat(fight, goal)
    return fight.scratch.picture.has_gun and near * near <= fight.ground.reach2 < far * far


def is_only_safer(fight: Fight, person: Person, goal: i64) -> bool:
    harms = fight.scratch.picture.harms
    return 0 < harms[goal] <= harms[person.spot] and not is_a_step_back(fight, person, goal)


def is_mostly_safer(fight: Fight, person: Person, goal: i64) -> bool:
    harms = fight.scratch.picture.harms
    spared = exposure.danger_at(fight, person.spot) - exposure.danger_at(fight, goal)
    is_nearer = spacing.closes(fight, person.spot, goal) and exposure.weight_at_hand(fight, goal) > 0
    return not is_nearer and harms[person.spot] > 0 and spared > 3 * (harms[goal] - harms[person.spot]) > 0
