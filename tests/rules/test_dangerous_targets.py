"""Whom `attack: dangerous` picks. Bob is in cover, so that anyone else is the easier shot."""

import pytest
from forced_dice import BLUE_FIRST, KILL, RED_FIRST, play

from skirmish import events as ev

HOLD = "orders: [hold]"
GROUND = "east: {at: [20, 0], cover: 1}, yard: [20, 10], road: [20, 90]"
DEE_BREAKS = (
    RED_FIRST,
    f"who: Ann, attack: Fay, {KILL}",
    "round: 2, throws: {Bob: {morale: [6, 6]}, Dee: {morale: [1, 1]}}",
)
BROKEN = {"Fay": "", "rules": "morale: true", "end": "rounds: 2"}


def target(order, *steps, **parts):
    usual = {"Bob": HOLD, "Dee": f"at: yard, {HOLD}", "positions": GROUND, "end": "rounds: 1"}
    fight = play(*steps, Ann=f"orders: [{order}]", **usual | parts)
    return [event.target for event in fight.all(ev.Attacked, who="Ann") if event.order != "script"]


def test_among_the_dangerous_it_takes_the_best_shot():
    assert target("{attack: dangerous}", RED_FIRST) == ["Dee"]


@pytest.mark.parametrize(
    ("steps", "parts"),
    [
        (DEE_BREAKS, BROKEN),
        ((BLUE_FIRST,), {"Dee": "at: yard, orders: [{withdraw: road}]"}),
        ((RED_FIRST,), {"Dee": f"at: yard, weapons: [], {HOLD}"}),
    ],
    ids=["broken", "running", "unarmed"],
)
def test_it_passes_over_an_easier_shot_at_someone_harmless(steps, parts):
    assert target("attack", *steps, **parts) == ["Dee"]
    assert target("{attack: dangerous}", *steps, **parts) == ["Bob"]


def test_the_unarmed_are_dangerous_at_arms_length():
    assert target("{attack: dangerous}", RED_FIRST, Bob=f"at: yard, {HOLD}", Dee=f"at: west, weapons: [], {HOLD}") == [
        "Dee"
    ]


def test_among_the_harmless_the_broken_come_last():
    assert target("{attack: dangerous}", *DEE_BREAKS, Bob=f"weapons: [], {HOLD}", **BROKEN) == ["Bob"]


def test_the_broken_do_not_count_as_nearest():
    parts = BROKEN | {"positions": "yard: [15, 0]"}
    assert target("{attack: nearest}", RED_FIRST, positions=parts["positions"]) == ["Dee"]
    assert target("{attack: nearest}", *DEE_BREAKS, **parts) == ["Bob"]
