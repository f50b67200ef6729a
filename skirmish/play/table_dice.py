"""Dice that people throw themselves.

A throw can come in the middle of an action, where a fight cannot be copied. So one that has no answer stops the step,
and the step is played again from a copy once it has.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from skirmish.engine.state.fight import Fight
from skirmish.engine.vocabulary import Purpose
from skirmish.play.journal import Throws


class Call(NamedTuple):
    """One throw. Its first three parts are the key of its first die."""

    thrower: int
    purpose: int
    first: int
    dice: int
    sides: int


class Unthrown(Exception):
    def __init__(self, call: Call) -> None:
        self.call = call


def thrower_name(fight: Fight, key: int) -> str:
    throwers = [(each.key, each.name) for each in fight.people] + [(each.key, each.name) for each in fight.sides]
    return dict(throwers + [(each.key, each.name) for each in fight.setup.groups])[key]


def keys_of(fight: Fight, players: Collection[int]) -> frozenset[int]:
    """Players throw for themselves, and for their side or group when it throws as one."""
    people = [fight.people[each] for each in players]
    return frozenset(key for each in people for key in (each.key, each.side.key, each.role.group.key))


def from_the_seed(fight: Fight, call: Call) -> tuple[int, ...]:
    return tuple(fight.dice.pick(call.thrower, call.purpose, call.first + n, call.sides) for n in range(call.dice))


@contextmanager
def table_dice(fight: Fight, asked: Collection[int], answers: Mapping[Call, tuple[int, ...]]) -> Iterator[Throws]:
    """Gives every throw that did not come from the seed, filled in as the fight makes them."""
    thrown: Throws = {}

    def hand_in(*parts: int) -> None:
        call = Call(*parts)
        given = fight.dice.given.setdefault((call.thrower, call.purpose), [])
        if len(given) < call.dice:
            if call not in answers and call.thrower not in asked:
                return
            if call not in answers and call.sides > 1:
                raise Unthrown(call)
            given[:] = answers.get(call) or from_the_seed(fight, call)
        own = thrown.setdefault(thrower_name(fight, call.thrower), {})
        own.setdefault(Purpose.NAMES[call.purpose], []).extend(given[: call.dice])

    fight.dice.scripted, fight.dice.table = True, hand_in
    try:
        yield thrown
    finally:
        fight.dice.scripted, fight.dice.table, fight.dice.given = False, None, {}
