"""Laying out a move: as far along the cheapest route as a stride allows."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.rules import blasts, loads, locks, presence
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.ground import Place
from skirmish.engine.terrain.rows import Hop, Routes, Trail
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.engine.vocabulary import NOWHERE, Alertness, Purpose

ROUNDING: Final = 3
"""Centimetres of grace, since each step's length is rounded."""

CROWD: Final = 3
"""How many squares from a full place is near enough."""


def stride(fight: Fight, person: Person) -> i64:
    full = fight.rules.limp if person.lame else fight.rules.move
    if loads.is_laden(fight, person):
        full = full * fight.rules.load_pace // 100
    if not fight.fighting and person.profile.alertness == Alertness.CAUTIOUS and not fight.format_1:
        return full * fight.rules.cautious_pace // 100 + ROUNDING
    return full + ROUNDING


def plan(fight: Fight, person: Person, destination: i64) -> bool:
    """Lay out one move toward a spot in `fight.choice.trail`. False if no step can be taken."""
    routes = fight.ground.routes_to(destination)
    fight.choice.trail = walk(fight, person, routes)
    if fight.ground.square > 0:
        find_room(fight, person, routes)
    else:
        stop_at_the_enemy(fight, person)
    return fight.choice.trail.size > 0


def stop_at_the_enemy(fight: Fight, person: Person) -> None:
    trail = fight.choice.trail
    for index in range(trail.size):
        if not can_add(fight, person, trail, index, trail.hops[index]):
            # The trail may be one that is kept for later fights.
            fight.choice.trail = trail.copy()
            while fight.choice.trail.size > index:
                fight.choice.trail.take_back()
            return


def can_add(fight: Fight, person: Person, trail: Trail, taken: i64, hop: Hop) -> bool:
    """Whether a step can follow the first `taken` of a trail. Nobody passes through the enemy, or a locked door."""
    if fight.ground.square > 0:
        here = person.spot if taken == 0 else trail.hops[taken - 1].to
        return not is_held_against(fight, person, hop.to) and not locks.stops(fight, person, here, hop)
    if fight.format_1:
        return True
    if taken > 0:
        return not is_barred(fight, person, trail.hops[taken - 1].to)
    return can_leave_for(fight, person, hop.to)


def can_leave_for(fight: Fight, person: Person, spot: i64) -> bool:
    """Someone who has walked in among the enemy at a position can only go back the way that they came."""
    return person.came_from == NOWHERE or person.came_from == spot or not is_barred(fight, person, person.spot)


def is_barred(fight: Fight, person: Person, spot: i64) -> bool:
    """Whether there is an enemy at a spot who will stop them."""
    for foe in person.camp.foes:
        for each in fight.camps[foe].people_at(spot):
            if not fight.people[each].broken and fight.people[each].is_aware():
                return True
    return False


def is_crowded_out(fight: Fight, person: Person, place: Place) -> bool:
    """They are close to a place that has no room which they could get to."""
    if fight.ground.square == 0 or fight.ground.gap(person.spot, place.spots[0]) > CROWD * fight.ground.square:
        return False
    costs = fight.ground.routes_from(person.spot).costs
    for spot in place.spots:
        if i64(costs[spot]) != NO_ROUTE and presence.is_free(fight, spot):
            return False
    return i64(costs[place.spots[0]]) <= CROWD * fight.ground.square


def fits(trail: Trail, hop: Hop, left: i64) -> bool:
    """The first step is always possible, however long. A vault or a drop is a move of its own."""
    return trail.size == 0 or (hop.length <= left and hop.moves == 0 and trail.hops[0].moves == 0)


def plan_jump(fight: Fight, person: Person, destination: i64) -> bool:
    """Routes avoid falls, but someone who is sent straight to the foot of a drop takes it."""
    for hop in fight.ground.junction(person.spot).hops:
        if hop.to == destination and hop.fall > 0 and presence.is_free(fight, destination):
            if not can_add(fight, person, fight.scratch.spare_trail, 0, hop):
                return False
            fight.choice.trail = fight.scratch.spare_trail
            fight.choice.trail.begin(0)
            fight.choice.trail.add(hop)
            return True
    return False


def walk(fight: Fight, person: Person, routes: Routes) -> Trail:
    """One move along some routes. Where nothing can stand in the way, it is kept for every later fight."""
    if fight.ground.square > 0 or len(fight.fuses) > 0:
        return lay_out(fight, person, routes)
    slot = 2 * person.spot + (1 if person.lame else 0)
    trail = routes.moves[slot] if len(routes.moves) > 0 else None
    # Scenarios whose rules differ may share their ground.
    if trail is not None and trail.stride == stride(fight, person):
        return trail
    return lay_out_and_keep(fight, person, routes, slot)


def lay_out_and_keep(fight: Fight, person: Person, routes: Routes, slot: i64) -> Trail:
    trail = lay_out(fight, person, routes)
    if not trail.by_lot:
        if len(routes.moves) == 0:
            fight.ground.make_room(16 * fight.ground.size)
            routes.moves = vec[Trail | None]([None] * (2 * fight.ground.size))
        if routes.moves[slot] is None:
            fight.ground.make_room(200)
        routes.moves[slot] = trail.copy()
    return trail


def lay_out(fight: Fight, person: Person, routes: Routes) -> Trail:
    trail, here, left = fight.scratch.spare_trail, person.spot, stride(fight, person)
    trail.begin(left)
    wary = len(fight.fuses) > 0
    while here != routes.end and i64(routes.costs[here]) != NO_ROUTE:
        hop = next_hop(fight, person, here, routes)
        if hop is None or not fits(trail, hop, left) or locks.stops(fight, person, here, hop):
            break
        if wary and blasts.in_danger(fight, hop.to) and not blasts.in_danger(fight, here):
            break
        trail.add(hop)
        if hop.moves > 0:
            break
        here, left = hop.to, left - hop.length
    return trail


def next_hop(fight: Fight, person: Person, here: i64, routes: Routes) -> Hop | None:
    """The cheapest step that gets nearer; of equals the straightest, and then by lot."""
    chosen: Hop | None = None
    least: i64 = NO_ROUTE
    for hop in fight.ground.junction(here).hops:
        onward = i64(routes.costs[hop.to])
        if onward >= i64(routes.costs[here]):
            continue
        cost = onward + hop.cost
        if cost > least or is_held_against(fight, person, hop.to):
            continue
        if chosen is None or cost < least or is_better(fight, person, hop.to, chosen.to, routes.end):
            chosen, least = hop, cost
    return chosen


def is_better(fight: Fight, person: Person, spot: i64, other: i64, destination: i64) -> bool:
    straighter = fight.ground.gap2(other, destination) - fight.ground.gap2(spot, destination)
    if straighter != 0:
        return straighter > 0
    fight.scratch.spare_trail.by_lot = True
    return wins_lot(fight, person, spot, other)


def wins_lot(fight: Fight, person: Person, spot: i64, other: i64) -> bool:
    return fight.dice.lot(person.key, Purpose.ROUTE, spot) > fight.dice.lot(person.key, Purpose.ROUTE, other)


def is_held_against(fight: Fight, person: Person, spot: i64) -> bool:
    """One can squeeze past an ally or a bystander on a square, but not an enemy."""
    if fight.ground.square > 0:
        for foe in person.camp.foes:
            if fight.camps[foe].holds(spot):
                return True
    return False


def find_room(fight: Fight, person: Person, routes: Routes) -> None:
    """If the move would end on someone, end it beside them instead, or further back."""
    trail, left = fight.choice.trail, fight.choice.trail.stride
    for index in range(trail.size):
        left -= trail.hops[index].length if trail.hops[index].moves == 0 else i64(0)
    while trail.size > 0 and not presence.is_free(fight, trail.end):
        left += trail.take_back().length
        before = person.spot if trail.size == 0 else trail.end
        aside: Hop | None = None
        least = i64(routes.costs[before if trail.size == 0 or presence.is_free(fight, before) else person.spot])
        for hop in fight.ground.junction(before).hops:
            onward = i64(routes.costs[hop.to])
            is_a_step = hop.moves == 0 and hop.length <= left and not locks.stops(fight, person, before, hop)
            if onward < least and is_a_step and presence.is_free(fight, hop.to):
                aside, least = hop, onward
        if aside is not None:
            trail.add(aside)
