"""A move: as far along the shortest route as a stride allows."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.ground import Routes, Step
from skirmish.engine.person import Person
from skirmish.engine.rules import blasts, equipping, falls, knowledge, overwatch, presence, watching
from skirmish.engine.survey import NO_DOOR, NO_ROUTE
from skirmish.engine.words import NOBODY, NOWHERE, Presence, Purpose
from skirmish.events import DoorOpened, Left, Moved

ROUNDING: Final = 3
"""Centimetres of grace, since each step's length is rounded."""


def stride(fight: Fight, person: Person) -> i64:
    return (fight.rules.limp if person.lame else fight.rules.move) + ROUNDING


def plan(fight: Fight, person: Person, destination: i64) -> bool:
    """Lay out one move toward a spot in `fight.trail`. False if no step can be taken."""
    trail = fight.trail
    trail.size = 0
    routes = fight.ground.routes_to(destination)
    here, left = person.spot, stride(fight, person)
    if i64(routes.costs[here]) == NO_ROUTE:
        return False
    while here != destination:
        step = next_step(fight, person, here, destination, routes)
        # The first step is always possible, however long. A vault or a drop is a move of its own.
        if step is None or (trail.size > 0 and (step.length > left or step.moves > 0)):
            break
        if len(fight.fuses) > 0 and blasts.in_danger(fight, step.to) and not blasts.in_danger(fight, here):
            break
        trail.add(step)
        if step.moves > 0:
            break
        here, left = step.to, left - step.length
    if fight.ground.square > 0:
        find_room(fight, person, routes, left)
    return trail.size > 0


def plan_jump(fight: Fight, person: Person, destination: i64) -> bool:
    """Routes avoid falls, but someone who is sent straight to the foot of a drop takes it."""
    for step in fight.ground.junction(person.spot).steps:
        if step.to == destination and step.fall > 0 and presence.is_free(fight, destination):
            fight.trail.size = 0
            fight.trail.add(step)
            return True
    return False


def next_step(fight: Fight, person: Person, here: i64, destination: i64, routes: Routes) -> Step | None:
    """The cheapest step that gets nearer; of equals the straightest, and then by lot."""
    ground = fight.ground
    chosen: Step | None = None
    least: i64 = NO_ROUTE
    for step in ground.junction(here).steps:
        onward = i64(routes.costs[step.to])
        if onward >= i64(routes.costs[here]) or step.cost + onward > least:
            continue
        if ground.square > 0 and is_held_against(fight, person, step.to):
            continue
        if chosen is None or step.cost + onward < least or is_better(fight, person, step.to, chosen.to, destination):
            chosen, least = step, step.cost + onward
    return chosen


def is_better(fight: Fight, person: Person, spot: i64, other: i64, destination: i64) -> bool:
    straighter = fight.ground.gap2(other, destination) - fight.ground.gap2(spot, destination)
    return straighter > 0 if straighter != 0 else wins_lot(fight, person, spot, other)


def wins_lot(fight: Fight, person: Person, spot: i64, other: i64) -> bool:
    return fight.dice.lot(person.key, Purpose.ROUTE, spot) > fight.dice.lot(person.key, Purpose.ROUTE, other)


def is_held_against(fight: Fight, person: Person, square: i64) -> bool:
    """One can squeeze past an ally or a bystander, but not an enemy."""
    for index in range(fight.fighting_camps):
        camp = fight.camps[index]
        if camp.first_at[square] != NOBODY and person.camp.opposes(camp):
            return True
    return False


def find_room(fight: Fight, person: Person, routes: Routes, left: i64) -> None:
    """If the move would end on someone, end it beside them instead, or further back."""
    trail = fight.trail
    while trail.size > 0 and not presence.is_free(fight, trail.end()):
        trail.size -= 1
        left += trail.steps[trail.size].length
        before = person.spot if trail.size == 0 else trail.end()
        aside: Step | None = None
        least = i64(routes.costs[before if trail.size == 0 or presence.is_free(fight, before) else person.spot])
        for step in fight.ground.junction(before).steps:
            onward = i64(routes.costs[step.to])
            if onward < least and step.moves == 0 and step.length <= left and presence.is_free(fight, step.to):
                aside, least = step, onward
        if aside is not None:
            trail.add(aside)


def move(fight: Fight, person: Person, destination: i64) -> None:
    """Walk the planned trail. Overwatch and mines are met at every step, so running through is no safer."""
    trail = fight.trail
    fight.stirred = True
    presence.stand_down(fight, person)
    event: Moved | None = None
    if fight.logging:
        event = Moved(person.name, [fight.where(person)], fight.ground.describe(destination))
        fight.tell_action(event)
    if not is_across(person, trail.steps[0]):
        if event is not None:
            event.crossing = (person.crossed, trail.steps[0].moves)
        return
    for index in range(trail.size):
        step = trail.steps[index]
        if event is not None:
            event.through.append(fight.ground.describe(step.to))
        if not take_step(fight, person, step):
            break
    if person.in_action():
        knowledge.look_around(fight, person, person.next_here == NOBODY)
        knowledge.forget_those_gone(fight, person.camp, person.spot)
        watching.after_moving(fight, person)


def is_across(person: Person, step: Step) -> bool:
    """Count a move along a path that takes several. They stay at its start until the last."""
    person.crossed = person.crossed + 1 if person.crossing == step.to else i64(1)
    if person.crossed < step.moves:
        person.crossing = step.to
        return False
    person.crossing = NOWHERE
    return True


def take_step(fight: Fight, person: Person, step: Step) -> bool:
    """False if the move ends here."""
    if step.door != NO_DOOR and not equipping.is_open(fight, step.door):
        if fight.logging:
            fight.tell(DoorOpened(person.name, fight.ground.survey.doors[step.door].name))
        equipping.swing_door(fight, step.door, True)
    alone = presence.is_free(fight, step.to)
    presence.lift(fight, person)
    presence.stand(person, step.to)
    fight.changes += 1
    if step.fall > 0:
        falls.fall(fight, person, step.fall, step.surface)
    shaken = len(fight.mines) > 0 and person.in_action() and blasts.tread(fight, person)
    overwatch.on_showing(fight, person)
    return person.in_action() and not (shaken and alone)


def leave(fight: Fight, person: Person, how: i64) -> None:
    """Withdraw, flee or surrender."""
    if fight.logging:
        fight.tell_action(Left(person.name, fight.where(person), Presence.NAMES[how]))
    presence.take_out(fight, person, how)
