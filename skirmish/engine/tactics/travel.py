"""Going to places, and following routes."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.ground import Place
from skirmish.engine.person import Gate, Person
from skirmish.engine.rules import routing
from skirmish.engine.rules.presence import is_free
from skirmish.engine.survey import NO_ROUTE
from skirmish.engine.words import NOWHERE, Act

WORTH_OF_SHELTER: Final = 200
"""Centimetres that someone will go further into an area for each point of cover."""
CROWD: Final = 3
"""How many squares from a full place is near enough."""


def go(fight: Fight, person: Person, destination: i64) -> bool:
    return routing.plan(fight, person, destination) and fight.choice.take(Act.MOVE, destination)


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
    if place.holds[person.spot]:
        return True
    if fight.ground.square == 0:
        return False
    spot = spot_in(fight, person, place)
    near = i64(fight.ground.routes_from(person.spot).costs[spot]) <= CROWD * fight.ground.square
    return near and not is_free(fight, spot)


def tick_off(fight: Fight, person: Person, index: i64) -> i64:
    """The leg of an order's route that comes next. A finished route stays finished, unless it loops."""
    order = person.plan.orders[index]
    leg = person.legs[index]
    for _ in range(len(order.route)):
        if leg >= len(order.route) or not has_reached(fight, person, order.route[leg]):
            break
        leg = i64(0) if order.loop and leg + 1 == len(order.route) else leg + 1
    person.legs[index] = leg
    return leg


def tick_off_routes(fight: Fight, person: Person) -> None:
    """After any move, whoever chose it, so that a fight picked up from a script does not walk its route again.

    Nor does someone who changes doctrine part-way along their own route go back to its start.
    """
    if person.in_action():
        for index in range(len(person.plan.orders)):
            order = person.plan.orders[index]
            if order.own_route or (not order.guarded and (order.once is None or person.gates[index] != Gate.WAITING)):
                tick_off(fight, person, index)


def follow_route(fight: Fight, person: Person, index: i64) -> bool:
    route = person.plan.orders[index].route
    leg = tick_off(fight, person, index)
    return leg < len(route) and go_to(fight, person, route[leg])


def nearest_lead(fight: Fight, person: Person, on_foot: bool) -> i64:
    """The nearest spot where an enemy was last seen, in a straight line or on foot, with ties by lot."""
    ground, leads = fight.ground, person.camp.leads
    chosen: i64 = NOWHERE
    least: i64 = 0
    for slot in range(leads.size):
        lead = leads.spots[slot]
        far = i64(ground.routes_from(person.spot).costs[lead]) if on_foot else ground.gap2(person.spot, lead)
        if on_foot and far == NO_ROUTE:
            continue
        if chosen == NOWHERE or far < least or (far == least and routing.wins_lot(fight, person, lead, chosen)):
            chosen, least = lead, far
    return chosen
