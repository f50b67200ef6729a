"""Locked doors, things, captives, carrying people, and fetching."""

import pytest
from forced_dice import BLUE_FIRST, DISABLE, KILL, MISS, RED_FIRST, objection, refusal, replay

from skirmish import events as ev

THIEF = "skills: {lockpicking: 1, strength: 2}"
THROUGH = "who: Ann, move: E2"


def locked(lock):
    grid = '"#######\\n#..+.E#\\n#######"'
    names = "legend: {E: east, +: {terrain: door, name: hatch}}, areas: {west: C2}"
    return {"map": f"grid: {grid}, {names}, locks: {{hatch: {lock}}}"}


@pytest.mark.parametrize("step", [THROUGH, "who: Ann, open: hatch"])
def test_a_locked_door_keeps_people_out(step):
    assert "hatch is locked against Ann" in objection(RED_FIRST, step, **locked("locked"))


def test_a_key_opens_it_at_no_cost_and_it_stays_unlocked():
    steps = RED_FIRST, THROUGH, "who: Ann, move: B2", "round: 2", "close: hatch", "who: Bob, move: C2"
    fight = replay(*steps, Ann="carries: Iron Key", **locked("iron key"))
    assert fight.actors(ev.DoorOpened) == ["Ann", "Bob"]


def test_a_barred_door_opens_only_from_its_own_side_and_cannot_be_picked():
    assert replay(RED_FIRST, THROUGH, **locked("{barred: west}")).one(ev.DoorOpened)
    assert "cannot be picked" in objection(
        RED_FIRST, "who: Ann, pick_lock: hatch", Ann=THIEF, **locked("{barred: east}")
    )


@pytest.mark.parametrize(
    ("action", "lock", "dice", "gives"),
    [
        ("pick_lock", "locked", [4, 5], True),
        ("pick_lock", "locked", [4, 4], False),
        ("pick_lock", "{pick: 6}", [2, 3], True),
        ("force", "locked", [3, 4], True),
        ("force", "locked", [3, 3], False),
        ("force", "{barred: east}", [4, 5], True),
        ("force", "{barred: east}", [4, 4], False),
    ],
)
def test_what_a_lock_needs_and_that_only_force_is_heard(action, lock, dice, gives):
    steps = RED_FIRST, f"who: Ann, {action}: hatch, dice: {dice}"
    parts = {"Ann": THIEF, "Bob": "asleep: true", **locked(lock)}
    fight = replay(*steps, **parts)
    assert fight.one(ev.WorkedOnLock).gives == gives
    assert bool(fight.all(ev.Roused)) == (action == "force")
    assert bool(fight.all(ev.DoorOpened)) == (action == "force" and gives)
    assert replay(*steps, THROUGH, **parts) if gives else objection(*steps, THROUGH, **parts)


def test_picking_takes_the_skill():
    assert "no Lockpicking" in objection(RED_FIRST, "who: Ann, pick_lock: hatch", **locked("locked"))


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        (locked("brass key"), "There is no thing called 'brass key'. Put it under the map's `items`"),
        (locked("{barred: hatch}"), "is not a room on one side of"),
        (locked("barred"), "which side the bar is on"),
        (
            {"map": locked("{barred: west}")["map"].replace('"#######', '"#.....#\\n#.###.#').replace("C2", "C3")},
            "is not a room on one side of",
        ),
        ({"map": "locks: {gate: locked}"}, "belongs to a map that has `grid` or `file`"),
        ({"Ann": "carries: rifle"}, "That is a weapon"),
        ({"end": "objectives: [{side: red, fetch: Bob}]"}, "does not say where to bring it"),
        ({"end": "objectives: [{side: red, fetch: Bobb, to: west}]"}, "Did you mean 'Bob'?"),
    ],
)
def test_slips_are_named(parts, words):
    assert words in refusal(**parts)


def test_whoever_falls_drops_their_things_and_whoever_brings_them_back_wins():
    steps = RED_FIRST, f"who: Ann, attack: Bob, {KILL}", "who: Ann, move: gate", "round: 2", "who: Ann, pick_up: plans"
    parts = {"Bob": "at: gate, carries: plans", "Dee": "", "positions": "gate: [8, 0]"}
    parts["end"] = "objectives: [{side: red, fetch: plans, to: west}]"
    assert replay(*steps, **parts).outcome is None
    assert replay(*steps, "who: Ann, move: west", **parts).outcome == "red"


RESCUE = {"Cal": "captive: true, at: gate", "positions": "gate: [8, 0]"}


def test_a_captive_is_no_loss_and_no_target_and_acts_from_the_round_after_being_freed():
    aims = "[{side: red, protect: Cal}, {side: red, fetch: Cal, to: west}, {side: blue, when: {down: Cal}}]"
    parts = RESCUE | {"end": f"objectives: {aims}"}
    assert "has surrendered" in objection(BLUE_FIRST, "who: Bob, attack: Cal", **parts)
    steps = RED_FIRST, "who: Ann, move: gate", "who: Ann, free: Cal"
    assert objection(*steps, "who: Cal, move: west", **parts)
    assert replay(*steps, "round: 2", "who: Cal, move: west", **parts).outcome == "red"


def test_only_a_friend_within_reach_can_be_freed():
    assert "out of Ann's reach" in objection(RED_FIRST, "who: Ann, free: Cal", **RESCUE)
    assert "not a friend" in objection(BLUE_FIRST, "who: Bob, free: Cal", **RESCUE)


FELLED = BLUE_FIRST, f"who: Bob, attack: Cal, {DISABLE}", "who: Ann, carry: Cal"
YARD = {"Cal": "", "positions": "step: [5, 0], gate: [0, 10]"}


def test_the_fallen_halve_a_move_give_a_dm_and_go_along():
    assert "one move of 5 m" in objection(*FELLED, "who: Ann, move: gate", **YARD)
    fight = replay(*FELLED, "who: Ann, move: step", "round: 2", f"who: Ann, attack: Bob, {MISS}", **YARD)
    assert (fight.people["Cal"].at, fight.dms(who="Ann")) == ("step", {"carrying": -2})


def test_someone_who_is_put_down_stays_there():
    fight = replay(*FELLED, "round: 2", "who: Ann, do: put_down", "who: Ann, move: gate", **YARD)
    assert fight.people["Cal"].at == "west"


def test_a_prisoner_is_led_at_full_pace_and_can_be_fetched():
    steps = BLUE_FIRST, "who: Bob, do: surrender", "who: Ann, carry: Bob", "who: Ann, move: gate"
    end = "objectives: [{side: red, fetch: Bob, to: gate}]"
    assert replay(*steps, Bob="at: west", Dee="", end=end, **YARD).outcome == "red"


@pytest.mark.parametrize(("wound", "outcome"), [(DISABLE, "red"), (KILL, "blue")])
def test_the_living_who_are_carried_out_count_as_escaped(wound, outcome):
    steps = BLUE_FIRST, f"who: Bob, attack: Cal, {wound}", "who: Ann, carry: Cal", "who: Ann, move: step"
    assert replay(*steps, end="objectives: [{side: red, escape: step, count: 2}]", **YARD).outcome == outcome


@pytest.mark.parametrize(("carried", "care"), [(True, "physician"), (False, "none")])
def test_a_friend_who_is_carried_off_is_not_left_to_wait_on_a_lost_field(carried, care):
    steps = *FELLED[: 3 if carried else 2], "who: Ann, do: leave"
    fight = replay(*steps, red="care: physician", rules="care: {patients: 0}", **YARD)
    assert fight.all(ev.RecoveryThrown, who="Cal")[0].care == care
