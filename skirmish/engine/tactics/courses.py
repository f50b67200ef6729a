"""Finding a way round enemies, mines, friends and fire, and following it a move at a time.

Costs are in centimetres of safe walking. `threats.take_in` must have been called first.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.rules import blasts, routing
from skirmish.engine.rules.presence import is_free
from skirmish.engine.state.course import Course
from skirmish.engine.state.fight import SHUT, Fight
from skirmish.engine.state.person import NEVER, Person
from skirmish.engine.tactics import threats
from skirmish.engine.terrain.rows import Hop, Trail
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import NOBODY, NOTHING, NOWHERE, Act, Purpose

WORTH_OF_A_MOVE: Final[i64] = 140
"""The time that a move takes is worth this many thousandths of a hit."""
RETHINK: Final[i64] = 4
"""Rounds after which someone thinks again, though nothing that they would notice has changed."""
FEW_STEPS: Final[i64] = 320
MINED: Final[i64] = 50_000
"""A known mine is worth any walk round, but can be crossed if there is none."""


def begin(fight: Fight, person: Person, start: i64) -> None:
    fight.paths.begin(start, fight.dice.lot(person.key, Purpose.ROUTE, 0))


def spread(fight: Fight, person: Person, spot: i64) -> None:
    """Carry the search on from a spot that it has reached."""
    paths, camp, picture = fight.paths, person.camp, fight.picture
    caution = picture.caution if picture.has_gun or picture.faces_guns else i64(0)
    squares = fight.ground.square > 0
    if spot != paths.start and camp.leads.count[spot] > 0 and threats.holds_enemy(fight, spot):
        return
    steps, so_far, walked = fight.ground.junction(spot).steps, paths.cost[spot], paths.walked[spot]
    crowded = squares and spot != person.spot and camp.first_at[spot] != NOBODY
    at_start = threats.danger_at(fight, paths.start) if caution > 0 else i64(0)
    # With no gun, staying under fire is no choice, so it is a poor measure of what they can put up with.
    at_start = at_start if picture.has_gun else at_start >> 1
    for index in range(len(steps)):
        step = steps[index]
        cost = so_far + step.cost
        if not paths.could_better(step.to, cost):
            continue
        if squares and (crowded or camp.first_at[step.to] != NOBODY):
            # A vault begins and ends on a free square. Elsewhere friends only slow one down.
            if step.moves > 0 and (crowded or step.to != person.spot):
                continue
            cost += fight.ground.square >> 1
            # A move that would end on a friend must stop short.
            ends_move = 0 <= fight.rules.move - walked - step.length < fight.ground.square
            cost += fight.ground.square if ends_move and camp.first_at[step.to] != NOBODY else i64(0)
        if not squares and spot == person.spot and not routing.can_leave_for(fight, person, step.to):
            continue
        if caution > 0:
            # Whoever is more exposed than before draws everyone's fire. But a first move is over before they can act.
            danger = threats.danger_at(fight, step.to)
            danger = (danger >> 2) + 2 * max(i64(0), danger - at_start)
            risk = step.length * danger * caution // (100 * WORTH_OF_A_MOVE)
            cost += risk >> 2 if walked + step.length <= fight.rules.move else risk
        if len(camp.minefields) > 0 and is_mined(fight, person, step.to):
            cost += MINED
        paths.offer(step.to, cost, walked + step.length, spot, index)


def is_mined(fight: Fight, person: Person, spot: i64) -> bool:
    if fight.setup.mined[spot]:
        for mine in fight.mines:
            if mine.spot == spot and mine.field in person.camp.minefields:
                return True
    return False


def can_stop_at(fight: Fight, person: Person, spot: i64) -> bool:
    """As far as they know."""
    if fight.ground.square > 0 and spot != person.spot:
        if person.camp.first_at[spot] != NOBODY or threats.holds_enemy(fight, spot):
            return False
        if fight.camps[fight.fighting_camps].first_at[spot] != NOBODY:
            return False
    return len(fight.fuses) == 0 or not blasts.in_danger(fight, spot)


def steps_to(fight: Fight, spot: i64) -> vec[Hop]:
    """From where the search began."""
    paths, steps = fight.paths, vec[Hop]()
    while spot != paths.start:
        steps = append(steps, fight.ground.junction(paths.before[spot]).steps[paths.by[spot]])
        spot = paths.before[spot]
    for index in range(len(steps) // 2):
        steps[index], steps[len(steps) - 1 - index] = steps[len(steps) - 1 - index], steps[index]
    return steps


def course_to(fight: Fight, person: Person, heading: i64, spot: i64) -> Course:
    """A spot that the search has reached."""
    course = Course(heading, person.spot, steps_to(fight, spot), fight.round, len(person.camp.minefields))
    for index in range(fight.picture.size):
        course.enemies = append(course.enemies, fight.picture.threats[index].spot)
    return course


def is_as_foreseen(fight: Fight, course: Course) -> bool:
    """Every known enemy is within a few steps of where one was when the course was chosen."""
    picture = fight.picture
    for index in range(picture.size):
        spot, foreseen = picture.threats[index].spot, False
        for then in course.enemies:
            foreseen = foreseen or fight.ground.gap2(spot, then) <= FEW_STEPS * FEW_STEPS
        if not foreseen:
            return False
    return True


def reaches(fight: Fight, person: Person, destination: i64) -> bool:
    """Search for a way there."""
    begin(fight, person, person.spot)
    fight.paths.aim_at(destination)
    spot = fight.paths.next()
    while spot != NOWHERE and spot != destination:
        spread(fight, person, spot)
        spot = fight.paths.next()
    return spot != NOWHERE


def find(fight: Fight, person: Person, heading: i64, destination: i64) -> Course | None:
    if destination == person.spot or not reaches(fight, person, destination):
        return None
    return course_to(fight, person, heading, destination)


def under_way(person: Person, heading: i64) -> Course | None:
    """Their course, if it is for this errand and they are part-way along it, and have found no mines since."""
    course = person.course
    if course is None or course.heading != heading or course.minefields != len(person.camp.minefields):
        return None
    return None if course.next_from(person.spot) == NOTHING else course


def is_shut(fight: Fight, step: Hop) -> bool:
    return step.door != NO_DOOR and fight.opened_in[step.door] == SHUT


def lay_out(fight: Fight, person: Person, course: Course) -> Trail:
    """As much of a course as one move covers. It may end on someone's square."""
    trail, here, left = fight.own_trail, person.spot, routing.stride(fight, person)
    trail.begin(left)
    for index in range(course.next_from(here), len(course.steps)):
        step = course.steps[index]
        if not routing.fits(trail, step, left) or not routing.can_add(fight, person, trail, trail.size, step):
            break
        if len(fight.fuses) > 0 and blasts.in_danger(fight, step.to) and not blasts.in_danger(fight, here):
            break
        trail.add(step)
        here, left = step.to, left - step.length
    return trail


def cut_short(fight: Fight, trail: Trail, steps: i64) -> None:
    """To no more than so many steps, and then back to where there is room."""
    while trail.size > steps or (trail.size > 0 and not is_free(fight, trail.end)):
        trail.take_back()


def set_off(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Make the move or, if an enemy turns out to be right behind the door ahead, open it."""
    cut_short(fight, trail, trail.size)
    if trail.size > 0:
        person.waiting_since = NEVER
        fight.trail = trail
        return fight.choice.take(Act.MOVE, course.end)
    step = course.steps[course.next_from(person.spot)]
    return is_shut(fight, step) and fight.turn.can_equip() and fight.choice.take(Act.OPEN, step.door)


def follow(fight: Fight, person: Person, course: Course) -> bool:
    person.course = course
    return set_off(fight, person, course, lay_out(fight, person, course))
