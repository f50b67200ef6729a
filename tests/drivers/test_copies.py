"""A fight's state is all in the engine, and `copy_from` takes every bit of it."""

from random import Random

import pytest
from drivers.invariants import new_fight
from drivers.random_scenarios import Builder

from skirmish.engine.sequence import flow, turns
from skirmish.engine.state.camp import Camp, Side, SpotCount
from skirmish.engine.state.fight import Fight, Quiet
from skirmish.engine.state.memory import CampMemory, Memory
from skirmish.engine.state.person import Person
from skirmish.engine.state.surroundings import Surroundings, Vigil
from skirmish.engine.state.turn import Turn
from skirmish.engine.tables.kit import Arm, Fuse, Item
from skirmish.engine.vocabulary import Stage
from skirmish.prepare import prepare
from skirmish.scenario.document import document_from_data

NOT_STATE = {"dice", "logging", "log", "directions", "format_1", "choice", "scratch", "kept", "spare"}
"""Dice, listeners, scratch paper and answers kept for speed. Any other attribute must be copied."""
MUTABLE = (Fight, Camp, Side, Person, Turn, Arm, Item, Fuse, Memory, CampMemory, Quiet, Surroundings, Vigil)


def state(thing):
    """Plain values for whatever can change. Anything else is shared, and must be the very same object."""
    if isinstance(thing, SpotCount):
        spots = list(thing.spots)[: thing.size]
        return spots, list(thing.count), [thing.slots[spot] for spot in spots]
    if isinstance(thing, MUTABLE):
        names = [name for name in dir(thing) if not name.startswith("_") and not callable(getattr(thing, name))]
        values = {name: getattr(thing, name) for name in names if name not in NOT_STATE}
        if isinstance(thing, Person):
            values["shooters"] = list(thing.shooters)[: thing.shooter_count]
            values["camp"], values["side"] = thing.camp.index, thing.side.index
        return {name: state(value) for name, value in values.items()}
    return (
        [state(each) for each in thing] if isinstance(thing, list) or "vec" in type(thing).__name__.lower() else thing
    )


def differences(own, other, path="fight"):
    if isinstance(own, dict):
        return [each for name in own for each in differences(own[name], other[name], f"{path}.{name}")]
    if isinstance(own, list) and len(own) == len(other):
        return [each for pair in zip(own, other, strict=True) for each in differences(*pair, path)]
    return [] if own == other else [path]


@pytest.mark.parametrize("number", range(25))
def test_every_attribute_is_copied_over_whatever_was_there(number):
    prepared = prepare(document_from_data(Builder(Random(number)).scenario()))
    fight = new_fight(prepared, 1, 0, True)
    copy, steps = Fight(fight.setup, False), 0
    while fight.stage != Stage.OVER:
        if steps % 13 == 0:
            flow.rekey(copy, 2, steps)
            flow.play_out(copy)
            copy.copy_from(fight)
            assert differences(state(fight), state(copy)) == []
        flow.step(fight)
        steps += 1
    copy.copy_from(fight)
    assert differences(state(fight), state(copy)) == []


def test_the_comparison_sees_a_difference_deep_inside():
    prepared = prepare(document_from_data({"sides": {name: {"members": [name], "weapons": "rifle"} for name in "ab"}}))
    fight, copy = (new_fight(prepared, 1, 0, False) for _ in range(2))
    flow.step(fight)
    copy.copy_from(fight)
    copy.people[1].arms[0].loaded -= 1
    assert "fight.people.arms.loaded" in differences(state(fight), state(copy))


def rules_state(thing):
    """Without what the tactics remember."""
    if isinstance(thing, dict):
        return {name: rules_state(value) for name, value in thing.items() if name not in ("memory", "quiet")}
    return [rules_state(each) for each in thing] if isinstance(thing, list) else thing


@pytest.mark.parametrize("number", range(12))
def test_choosing_changes_nothing_that_the_rules_go_by(number):
    prepared = prepare(document_from_data(Builder(Random(number)).scenario()))
    fight, checked = new_fight(prepared, 1, 0, False), 0
    while fight.stage != Stage.OVER and checked < 40:
        if fight.stage != Stage.TURNS:
            flow.step(fight)
            continue
        person = fight.people[fight.due()]
        if not fight.turn.begun:
            turns.begin(fight, person)
        before = rules_state(state(fight))
        decided = turns.decide(fight, person)
        assert differences(before, rules_state(state(fight))) == []
        turns.carry_on(fight, person, decided)
        checked += 1
