"""Going to places, and following routes."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.sight import within_reach
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import Gate
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, threats
from skirmish.engine.terrain.ground import Place
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.engine.vocabulary import Act

WORTH_OF_SHELTER: Final = 200
"""Centimetres that someone will go further into an area for each point of cover."""


def go(fight: Fight, person: Person, destination: i64) -> bool:
    """By the shortest way, unless known mines, a lock, an enemy or a press of friends are in it."""
    course = courses.under_way(person, Heading.DETOUR)
    if course is not None and course.end == destination and courses.follow(fight, person, course):
        return True
    clear = routing.plan(fight, person, destination)
    if person.spot == destination or (clear and not is_obstructed(fight, person, destination)):
        return clear and fight.choice.take(Act.MOVE, destination)
    threats.take_in(fight, person)
    course = courses.find(fight, person, Heading.DETOUR, destination)
    if course is not None and courses.follow(fight, person, course):
        return True
    if (course is not None and len(person.camp.minefields) > 0) or len(fight.around.locked) > 0:
        return False
    return routing.plan(fight, person, destination) and fight.choice.take(Act.MOVE, destination)


def is_obstructed(fight: Fight, person: Person, destination: i64) -> bool:
    ground, camp = fight.ground, person.camp
    if len(camp.minefields) > 0 or len(fight.around.locked) > 0:
        return True
    if camp.reported.size == 0:
        return False
    onward, outward = ground.routes_to(destination).costs, ground.routes_from(person.spot).costs
    for slot in range(camp.reported.size):
        last_seen = camp.reported.spots[slot]
        if last_seen != destination and i64(outward[last_seen]) + i64(onward[last_seen]) <= i64(onward[person.spot]):
            return True
    return False


def spot_in(fight: Fight, person: Person, place: Place) -> i64:
    """The nearest spot of a place that has room, favouring cover. If it is full, its middle."""
    if len(place.spots) == 1:
        return place.spots[0]
    costs = fight.ground.routes_from(person.spot).costs
    chosen = place.spots[0]
    least: i64 = NO_ROUTE
    for spot in place.spots:
        cost = i64(costs[spot]) - WORTH_OF_SHELTER * fight.ground.shelter[spot]
        if cost < least and i64(costs[spot]) != NO_ROUTE and is_free(fight, spot):
            chosen, least = spot, cost
    return chosen


def go_to(fight: Fight, person: Person, place: Place) -> bool:
    spot = spot_in(fight, person, place)
    return (routing.plan_jump(fight, person, spot) and fight.choice.take(Act.MOVE, spot)) or go(fight, person, spot)


def has_reached(fight: Fight, person: Person, place: Place) -> bool:
    return place.holds[person.spot] or routing.is_crowded_out(fight, person, place)


def beside(fight: Fight, person: Person, spot: i64) -> i64:
    """The nearest free square from which to strike at another. On a map of positions, that spot itself."""
    if fight.ground.square == 0:
        return spot
    costs, chosen = fight.ground.routes_from(person.spot).costs, spot
    for hop in fight.ground.junction(spot).hops:
        is_good = is_free(fight, hop.to) and within_reach(fight, hop.to, spot)
        if is_good and (chosen == spot or costs[hop.to] < costs[chosen]):
            chosen = hop.to
    return chosen


def tick_off(fight: Fight, person: Person, index: i64) -> i64:
    """The leg of an order's route that comes next. A finished route stays finished, unless it loops."""
    order = person.order_list.orders[index]
    leg = person.memory.legs[index]
    for _ in range(len(order.route)):
        if leg >= len(order.route) or not has_reached(fight, person, order.route[leg]):
            break
        leg = i64(0) if order.loop and leg + 1 == len(order.route) else leg + 1
    person.memory.legs[index] = leg
    return leg


def tick_off_routes(fight: Fight, person: Person) -> None:
    """After any move, whoever chose it, so that a fight picked up from a script does not walk its route again.

    Nor does someone who changes doctrine part-way along their own route go back to its start.
    """
    if person.in_action():
        for index in range(len(person.order_list.orders)):
            order = person.order_list.orders[index]
            if order.own_route or (
                not order.guarded and (order.once is None or person.memory.gates[index] != Gate.WAITING)
            ):
                tick_off(fight, person, index)


def follow_route(fight: Fight, person: Person, index: i64) -> bool:
    route = person.order_list.orders[index].route
    leg = tick_off(fight, person, index)
    return leg < len(route) and go_to(fight, person, route[leg])
