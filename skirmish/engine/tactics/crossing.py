"""Whether a way round is any safer than the straight one.

The search for a spot counts fire by the metre. But people are shot at where a turn leaves them, so a way that only
skirts the enemy's best range may cost them a round in the open, and the first blow.
"""

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.state.course import Course
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure


def straighten(fight: Fight, person: Person, course: Course) -> Course:
    """This course, or the shortest to its end if that would draw no more fire."""
    picture, length = fight.scratch.picture, course.length_from(person.spot)
    if fight.ground.square == 0 or length <= fight.ground.gap(person.spot, course.end) + fight.ground.square:
        return course
    if not picture.faces_guns or courses.fire_along(fight, person, course) == 0:
        return course
    caution, picture.caution = picture.caution, 0
    straight = courses.find(fight, person, course.heading, course.end)
    picture.caution = caution
    if straight is None or straight.length_from(person.spot) >= length:
        return course
    return straight if fire_at_halts(fight, person, straight) <= fire_at_halts(fight, person, course) else course


def fire_at_halts(fight: Fight, person: Person, course: Course) -> i64:
    """The hits that they would draw before they could attack from its end, in thousandths."""
    stride, left, walked = routing.stride(fight, person), fight.turn.left(), i64(0)
    hits, worst, here = i64(0), i64(0), person.spot
    for hop in course.hops:
        if walked > 0 and walked + hop.length > stride:
            walked, left = 0, left - 1
        if left <= 0:
            hits, left = hits + exposure.danger_at(fight, here), fight.turn.allowance
        walked, here = stride if hop.moves > 0 else walked + hop.length, hop.to
        worst = max(worst, exposure.danger_at(fight, here))
    hits += exposure.danger_at(fight, here) if left == 1 else i64(0)
    return hits + (worst if fight.scratch.picture.watched else i64(0))
