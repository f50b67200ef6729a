"""Laying out a move: as far along the cheapest route as a stride allows."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.person import Person
from skirmish.engine.rows import Lines, Routes, Step, Trail
from skirmish.engine.rules import blasts, presence
from skirmish.engine.survey import NO_LINE, NO_ROUTE
from skirmish.engine.words import NOBODY, NOWHERE, Purpose

ROUNDING: Final = 3
"""Centimetres of grace, since each step's length is rounded."""
IN_THE_OPEN: Final[i64] = 3
"""To someone who is keeping out of a gun's fire, a metre in front of it is this many, less one for each of cover."""


def stride(fight: Fight, person: Person) -> i64:
    return (fight.rules.limp if person.lame else fight.rules.move) + ROUNDING


def plan(fight: Fight, person: Person, destination: i64) -> bool:
    """Lay out one move toward a spot in `fight.trail`. False if no step can be taken."""
    routes = fight.ground.routes_to(destination)
    fight.trail = walk(fight, person, routes)
    if fight.ground.square > 0:
        find_room(fight, person, routes)
    return fight.trail.size > 0


def plan_jump(fight: Fight, person: Person, destination: i64) -> bool:
    """Routes avoid falls, but someone who is sent straight to the foot of a drop takes it."""
    for step in fight.ground.junction(person.spot).steps:
        if step.to == destination and step.fall > 0 and presence.is_free(fight, destination):
            fight.trail = fight.spare_trail
            fight.trail.begin(0)
            fight.trail.add(step)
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
    trail, here, left = fight.spare_trail, person.spot, stride(fight, person)
    trail.begin(left)
    wary = len(fight.fuses) > 0 and routes.gun == NOWHERE
    while here != routes.end and i64(routes.costs[here]) != NO_ROUTE:
        step = next_step(fight, person, here, routes)
        # The first step is always possible, however long. A vault or a drop is a move of its own.
        if step is None or (trail.size > 0 and (step.length > left or step.moves > 0)):
            break
        if wary and blasts.in_danger(fight, step.to) and not blasts.in_danger(fight, here):
            break
        trail.add(step)
        if step.moves > 0:
            break
        here, left = step.to, left - step.length
    return trail


def next_step(fight: Fight, person: Person, here: i64, routes: Routes) -> Step | None:
    """The cheapest step that gets nearer; of equals the straightest, and then by lot."""
    gun = None if routes.gun == NOWHERE else fight.ground.lines(routes.gun)
    chosen: Step | None = None
    least: i64 = NO_ROUTE
    for step in fight.ground.junction(here).steps:
        onward = i64(routes.costs[step.to])
        if onward >= i64(routes.costs[here]):
            continue
        cost = onward + (step.cost if gun is None else exposure(gun, step.to) * step.cost)
        if cost > least or (is_held_against(fight, person, step.to) if gun is None else step.fall > 0):
            continue
        if chosen is None or cost < least or is_better(fight, person, step.to, chosen.to, routes.end):
            chosen, least = step, cost
    return chosen


def exposure(gun: Lines, spot: i64) -> i64:
    cover = i64(gun.cover[spot])
    if cover == NO_LINE or cover >= IN_THE_OPEN or (len(gun.doors) > 0 and gun.doors[spot] != 0):
        return 1
    return IN_THE_OPEN - cover


def is_better(fight: Fight, person: Person, spot: i64, other: i64, destination: i64) -> bool:
    straighter = fight.ground.gap2(other, destination) - fight.ground.gap2(spot, destination)
    if straighter != 0:
        return straighter > 0
    fight.spare_trail.by_lot = True
    return wins_lot(fight, person, spot, other)


def wins_lot(fight: Fight, person: Person, spot: i64, other: i64) -> bool:
    return fight.dice.lot(person.key, Purpose.ROUTE, spot) > fight.dice.lot(person.key, Purpose.ROUTE, other)


def is_held_against(fight: Fight, person: Person, spot: i64) -> bool:
    """One can squeeze past an ally or a bystander on a square, but not an enemy."""
    if fight.ground.square > 0:
        for foe in person.camp.foes:
            if fight.camps[foe].first_at[spot] != NOBODY:
                return True
    return False


def find_room(fight: Fight, person: Person, routes: Routes) -> None:
    """If the move would end on someone, end it beside them instead, or further back."""
    trail, left = fight.trail, fight.trail.stride
    for index in range(trail.size):
        left -= trail.steps[index].length if trail.steps[index].moves == 0 else i64(0)
    while trail.size > 0 and not presence.is_free(fight, trail.end):
        left += trail.take_back().length
        before = person.spot if trail.size == 0 else trail.end
        aside: Step | None = None
        least = i64(routes.costs[before if trail.size == 0 or presence.is_free(fight, before) else person.spot])
        for step in fight.ground.junction(before).steps:
            onward = i64(routes.costs[step.to])
            if onward < least and step.moves == 0 and step.length <= left and presence.is_free(fight, step.to):
                aside, least = step, onward
        if aside is not None:
            trail.add(aside)
