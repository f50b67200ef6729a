"""Making for an objective, with an eye to the guns that are known to cover the way."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import courses, prospects, teamwork, threats, travel

WORTH_THE_RISK: Final[i64] = 250
"""The most that the way may draw, in thousandths of a hit, for someone who could shoot instead."""
TO_SPARE: Final[i64] = 3
"""Rounds that are allowed for being pinned on the way, when time is running out."""
ALL_QUIET: Final[i64] = 4
"""Rounds without a shot, after which those who have found nothing better to do take their chance."""


def make_for(fight: Fight, person: Person, order: Order) -> bool:
    picture, place = threats.take_in(fight, person), order.route[0]
    if not picture.faces_guns or travel.has_reached(fight, person, place):
        return travel.follow_route(fight, person, order.index)
    picture.caution = prospects.CAUTION
    course = courses.find(fight, person, Heading.DETOUR, travel.spot_in(fight, person, place))
    if course is None:
        return travel.follow_route(fight, person, order.index)
    if is_too_dear(fight, person, course):
        return teamwork.wait(fight, person, "the way is under the enemy's guns")
    return courses.follow(fight, person, course) or travel.follow_route(fight, person, order.index)


def is_too_dear(fight: Fight, person: Person, course: Course) -> bool:
    """A dash that this turn will finish is always made, and so is one that cannot wait."""
    to_go, stride = course.length_from(person.spot), routing.stride(fight, person)
    if to_go <= fight.turn.left() * stride or not targets.has_gun(person):
        return False
    is_quiet = teamwork.has_waited(fight, person) and fight.round > fight.last_shot_in + ALL_QUIET
    if is_quiet or fight.round + to_go // stride + TO_SPARE >= deadline(fight):
        return False
    return courses.fire_along(fight, person, course) > WORTH_THE_RISK * fight.turn.allowance


def deadline(fight: Fight) -> i64:
    """The first round whose end could settle the fight."""
    last = fight.setup.round_limit
    for objective in fight.setup.objectives:
        last = min(last, objective.until) if objective.until > 0 else last
    return last
