"""Surprise that has no trigger, between sides that start out of each other's sight."""

import pytest
from forced_dice import MISS, RED_FIRST, objection, play, replay

from skirmish import events as ev

RED_WINS = "surprise: {red: 6, blue: 3}"
APART = {
    "positions": "corner: [8, 0]",
    "map": "paths: [[west, corner], {between: [corner, east], moves: 1}], lines: [[corner, east]]",
    "surprise": "by: red",
}
HOLD = "orders: [hold]"


def rounds(fight):
    return [(each.round, each.surprise) for each in fight.all(ev.RoundBegan)]


@pytest.mark.parametrize("by", ["red", "chance"])
def test_surprise_is_thrown_at_once_only_if_the_sides_start_in_sight(by):
    assert replay("round: 1", surprise=f"by: {by}").one(ev.SurpriseSettled).round == 0
    assert not replay("round: 3", **APART | {"surprise": f"by: {by}"}).all(ev.SurpriseThrown)


@pytest.mark.parametrize("by", ["red", "chance"])
@pytest.mark.parametrize("mover", ["Ann", "Bob"])
def test_surprise_is_held_until_either_side_comes_into_sight(mover, by):
    steps, parts = (RED_FIRST, "round: 2", f"who: {mover}, move: corner"), APART | {"surprise": f"by: {by}"}
    if mover == "Bob":
        parts["map"] = "paths: [{between: [corner, east], moves: 1}], lines: [[corner, west]]"
    assert "surprise comes next" in objection(*steps, f"who: {mover}, watch: enemy", **parts)
    fight = replay(*steps, RED_WINS, f"who: Ann, attack: Bob, {MISS}", **parts)
    assert rounds(fight) == [(1, False), (2, False), (3, True)]
    assert (fight.one(ev.SurpriseSettled).free_actions, fight.one(ev.Attacked).round) == (3, 3)


@pytest.mark.parametrize("step", ["who: Ann, move: corner", "who: Bob, move: west"])
def test_meeting_brings_the_surprise_throw_and_does_not_blow_the_ambush(step):
    ground = "paths: [[west, corner], {between: [west, east], moves: 1}], lines: [[corner, east]]"
    fight = replay(RED_FIRST, step, RED_WINS, **APART | {"map": ground})
    assert (fight.all(ev.Glanced | ev.AmbushBlown), fight.one(ev.Revealed).cause) == ([], "ambush")


def test_held_surprise_is_sprung_before_a_stalemate_is_called():
    fight = play(Ann=HOLD, Bob=HOLD, **APART)
    assert 2 <= fight.one(ev.SurpriseSettled).round < fight.one(ev.Ended).round
    assert (fight.outcome, fight.record.fight.stalemate) == ("draw", True)


def test_a_written_trigger_that_never_comes_is_not_sprung_at_a_stalemate():
    fight = play(Ann=HOLD, Bob=HOLD, **APART | {"surprise": "by: red, when: enemy seen"})
    assert (fight.all(ev.SurpriseThrown), fight.outcome) == ([], "draw")


@pytest.mark.parametrize(("before", "played"), [((), [(0, True)]), ((RED_FIRST,), [(1, False), (2, True)])])
def test_a_script_can_throw_held_surprise_without_waiting(before, played):
    fight = replay(*before, RED_WINS, "who: Ann, move: corner", f"who: Ann, attack: Bob, {MISS}", **APART)
    assert (rounds(fight), fight.one(ev.SurpriseSettled).side) == (played, "red")


def test_a_script_must_wait_for_a_written_trigger_and_cannot_throw_surprise_twice():
    assert "no surprise to throw" in objection(RED_WINS, **APART | {"surprise": "by: red, when: enemy seen"})
    assert "no surprise to throw" in objection(RED_WINS, RED_WINS, **APART)


@pytest.mark.parametrize(("format", "sprung"), [(2, True), (1, False)])
def test_an_enemy_who_walks_right_up_to_an_ambusher_springs_the_ambush_early(format, sprung):
    parts = {"positions": "bend: [0, 40]", "surprise": "by: red, when: {at: {who: Bob, place: bend}}"}
    steps = RED_FIRST, "who: Bob, toward: west", "who: Bob, move: west", *([RED_WINS] if sprung else [])
    fight = replay(*steps, format=format, **parts)
    assert (bool(fight.all(ev.SurpriseSettled)), bool(fight.all(ev.AmbushBlown))) == (sprung, not sprung)


def test_an_enemy_who_runs_through_the_place_of_an_ambush_springs_it():
    parts = {
        "positions": "bend: [20, 4], wood: [20, 8]",
        "map": "paths: [[east, bend], [bend, wood]]",
        "surprise": "by: red, when: {at: {who: blue, place: bend, count: 2}}",
        "Dee": "",
    }
    one_through = RED_FIRST, "who: Bob, move: wood"
    assert not replay(*one_through, "round: 2", **parts).all(ev.SurpriseThrown)
    fight = replay(*one_through, "round: 2", "who: Dee, move: wood", RED_WINS, **parts)
    assert (fight.one(ev.SurpriseSettled).side, fight.people["Dee"].at) == ("red", "wood")
