"""Moving, and going out of the fight."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.actions.action import Action, Target
from skirmish.engine.actions.wording import spot_name
from skirmish.engine.rules import locks, movement, presence, routing
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOWHERE


class Move(Action):
    def objection(self, fight: Fight, person: Person) -> str:
        if fight.choice.trail.size > 0:
            return ""
        here, there = spot_name(fight, person.spot), spot_name(fight, fight.choice.target)
        return lock_at(fight, person, person.spot) or f"{person.name} has no way from {here} to {there}"

    def perform(self, fight: Fight, person: Person) -> None:
        fight.turn.moved = True
        movement.move(fight, person, fight.choice.target)


class GoOut(Action):
    def __init__(self, act: i64, name: str, how: i64) -> None:
        super().__init__(act, name, Target.NONE, 0)
        self.how: Final = how

    def perform(self, fight: Fight, person: Person) -> None:
        movement.leave(fight, person, self.how)


def lock_at(fight: Fight, person: Person, spot: i64) -> str:
    for hop in fight.ground.junction(spot).hops:
        if locks.stops(fight, person, spot, hop):
            return f"{fight.ground.survey.doors[hop.door].name} is locked against {person.name}"
    return ""


def to_stopping_short(fight: Fight, person: Person, destination: i64) -> str:
    """Empty if the planned move gets all the way, or is one of those that a vault takes."""
    end = fight.choice.trail.end
    if end == destination:
        return ""
    if lock := lock_at(fight, person, end):
        return lock
    stride = int(routing.stride(fight, person) - routing.ROUNDING) / 100
    stop, goal = spot_name(fight, end), spot_name(fight, destination)
    return f"one move of {stride:g} m takes {person.name} only as far as {stop}, not to {goal}"


def within_a_move(fight: Fight, person: Person) -> list[int]:
    """The free squares that one move can reach, by any way. `lay_out_to` can then be asked for any of them."""
    paths, stride = fight.scratch.paths, routing.stride(fight, person)
    spots: list[int] = []
    paths.begin(person.spot, 0)
    spot = paths.next()
    while spot != NOWHERE:
        spots.append(spot)
        for index, hop in enumerate(fight.ground.junction(spot).hops):
            walked = paths.walked[spot] + hop.length
            fits = hop.moves == 0 and (walked <= stride or spot == person.spot)
            if (
                fits
                and not routing.is_held_against(fight, person, hop.to)
                and not locks.stops(fight, person, spot, hop)
            ):
                paths.offer(hop.to, walked, walked, spot, index)
        spot = paths.next()
    # A vault or a drop is a move of its own.
    for index, hop in enumerate(fight.ground.junction(person.spot).hops):
        if paths.could_better(hop.to, DEAREST) and not locks.stops(fight, person, person.spot, hop):
            paths.offer(hop.to, hop.length, hop.length, person.spot, index)
            spots.append(hop.to)
    return [spot for spot in spots if presence.is_free(fight, spot)]


def lay_out_to(fight: Fight, person: Person, spot: i64) -> None:
    trail = fight.choice.trail = fight.scratch.own_trail
    trail.begin(routing.stride(fight, person))
    for hop in fight.scratch.paths.hops_to(fight.ground, spot):
        trail.add(hop)
