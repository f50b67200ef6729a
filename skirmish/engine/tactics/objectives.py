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
    """A dash that this turn will finish is always made."""
    if course.length_from(person.spot) <= fight.turn.left() * routing.stride(fight, person):
        return False
    if not targets.has_gun(person) or (
        teamwork.has_waited(fight, person) and fight.round > fight.last_shot_in + ALL_QUIET
    ):
        return False
    return courses.fire_along(fight, person, course) > WORTH_THE_RISK
