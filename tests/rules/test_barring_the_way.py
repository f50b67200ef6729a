"""On a map of positions, nobody passes through an enemy."""

import pytest
from forced_dice import KILL, RED_FIRST, objection, play, replay

from skirmish import events as ev

PASS = {
    "positions": "gate: [4, 0], east: [8, 0]",
    "map": "paths: [[west, gate], [gate, east]]",
    "Bob": "at: gate, orders: [hold]",
}
TO_THE_GATE = RED_FIRST, "who: Ann, move: gate"
BOB_BREAKS = RED_FIRST, f"who: Ann, attack: Dee, {KILL}", "round: 2, throws: {Bob: {morale: [1, 1]}}"


def test_a_move_stops_where_an_enemy_stands():
    assert "only as far as 'gate'" in objection(RED_FIRST, "who: Ann, move: east", **PASS)
    moved = replay(RED_FIRST, "who: Ann, toward: east", **PASS).one(ev.Moved)
    assert [spot.name for spot in moved.through] == ["west", "gate"]


@pytest.mark.parametrize(
    ("step", "why"), [("move: east", "no way from 'gate' to 'east'"), ("move: east, via: [east]", "bars the way")]
)
def test_a_second_move_does_not_take_anyone_past(step, why):
    assert why in objection(*TO_THE_GATE, f"who: Ann, {step}", **PASS)


def test_nor_does_a_jump():
    parts = PASS | {"map": "paths: [[west, gate], {between: [gate, east], fall: 3}]"}
    assert "no way from 'gate' to 'east'" in objection(*TO_THE_GATE, "who: Ann, move: east", **parts)


def test_they_can_go_back_the_way_that_they_came():
    moved = replay(*TO_THE_GATE, "who: Ann, move: west", **PASS).all(ev.Moved)[-1]
    assert [spot.name for spot in moved.through] == ["gate", "west"]


@pytest.mark.parametrize("to", ["west", "east"])
def test_whoever_was_there_first_can_leave_either_way(to):
    assert replay(*TO_THE_GATE, f"who: Bob, move: {to}", **PASS).people["Bob"].at == to


def test_the_way_opens_when_the_enemy_falls():
    steps = *TO_THE_GATE, f"who: Ann, attack: Bob, {KILL}", "round: 2", "who: Ann, move: east"
    assert replay(*steps, Dee="", **PASS).people["Ann"].at == "east"


def test_friends_bystanders_and_the_broken_bar_nobody():
    parts = {"Cal": "at: gate", "Hal": "at: gate", "Dee": "", "rules": "morale: true", **PASS}
    assert replay(*BOB_BREAKS, "who: Ann, move: east", **parts).people["Ann"].at == "east"


@pytest.mark.parametrize("exit", ["gate", "east"])
def test_nobody_withdraws_by_an_exit_that_an_enemy_holds_or_stands_before(exit):
    parts = {"Ann": f"orders: [{{withdraw: {exit}}}]", "end": "rounds: 3", **PASS}
    fight = play(**parts)
    assert (fight.all(ev.Left), fight.people["Ann"].presence) == ([], "in action")
    left = play(**parts | {"Bob": "at: hill, orders: [hold]", "positions": f"{PASS['positions']}, hill: [0, 50]"})
    assert (left.one(ev.Left).how, left.one(ev.Left).at.name) == ("withdrew", exit)


def test_nobody_escapes_by_a_place_until_the_enemy_there_is_down():
    parts = {"Dee": "", "end": "objectives: [{side: red, escape: gate}]", **PASS}
    held = replay(*TO_THE_GATE, "end: round", **parts)
    assert (held.all(ev.Escaped), held.outcome) == ([], None)
    cleared = replay(*TO_THE_GATE, f"who: Ann, attack: Bob, {KILL}", **parts)
    assert (cleared.one(ev.Escaped).who, cleared.outcome) == ("Ann", "red")
