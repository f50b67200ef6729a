"""Both sides know of a place that is to be held, and fight for it until they are beaten."""

import pytest
from forced_dice import KILL, RED_FIRST, play
from orders.drill import deeds, stops
from orders.fights import stories
from orders.yard import yard

from skirmish import events as ev

OPEN = "." * 24


def to_be_held(side, area, rounds):
    return {"map__areas": {"goal": area}, "end__objectives": [{"side": side, "hold": "goal"}], "end__rounds": rounds}


HOUSE = [row + "." * 19 for row in ("#####", "#...#", "#...#", "#...#", "##+##", ".....", ".....")]


@pytest.mark.parametrize(("place", "go_out"), [("T1", True), ("B4", False)], ids=["out of sight", "in the room"])
def test_those_indoors_do_not_wait_while_the_enemy_hold_a_place_that_they_cannot_see(place, go_out):
    bob = {"Bob__at": "T1", "Bob__orders": [{"hold": None, "unless": "enemy_seen"}, {"doctrine": "default"}]}
    for story in stories(yard(*HOUSE, Ann__at="C2", **bob, **to_be_held("blue", place, 20)), 5):
        assert bool(deeds(story, kind=ev.Attacked)) == go_out


@pytest.mark.parametrize(("rounds", "closes"), [(14, True), (30, False)], ids=["time is short", "time in hand"])
def test_those_with_no_fair_shot_close_in_on_a_place_that_the_enemy_hold_as_time_runs_out(rounds, closes):
    rows = [".|" + "." * 58 + "|."] * 3
    far = yard(*rows, Ann__at="A2", Ann__skills={"firearms": 0}, Bob__at="BJ2", **to_be_held("blue", "BJ2", rounds))
    for story in stories(far, 3):
        assert bool(stops([event for event in story if event.round <= 6])) == closes


@pytest.mark.parametrize(("place", "waits"), [("P9", False), ("A1", True)], ids=["nearer the enemy", "behind them"])
def test_those_with_no_gun_let_the_enemy_come_only_if_the_place_to_be_held_will_bring_them(place, waits):
    ann = {"Ann__at": "B1", "Ann__weapons": ["sword"]}
    bob = {"Bob__at": "X8:X9", "Bob__count": 2, "Bob__weapons": ["sword"], "Bob__orders": [{"move": "goal"}]}
    for story in stories(yard(*[OPEN] * 9, **ann, **bob, **to_be_held("blue", place, 20)), 5):
        assert deeds(story)[0].order.endswith("letting the enemy come" if waits else "to get at the enemy")


SHED = ["." * 8 + row + "." * 11 for row in (".....", "#####", "#...#", "#...#", "#...#", "#.###", ".....")]


def test_whoever_marches_on_a_place_to_be_held_halts_on_coming_upon_an_enemy_in_it():
    people = {"Ann__at": "B7", "Ann__readiness": 3, "Bob__at": "L3", "Bob__orders": ["hold"]}
    for story in stories(yard(*SHED, **people, **to_be_held("red", "J3:L4", 20)), 5):
        before_the_shot = story[: story.index(deeds(story, kind=ev.Attacked)[0])]
        assert stops(before_the_shot)[-1] == "J6"


FIELD = 'scale: 2, areas: {goal: M9}, grid: "' + r"\n".join([OPEN] * 9) + '"'
FREE_TO_GO = "orders: [{withdraw: as needed}]"


def rout(**parts):
    """Two of blue are killed at once, and the rest face nine guns with no shot that can hit."""
    return play(
        RED_FIRST,
        f"who: Ann, attack: Dee 1, {KILL}",
        f"who: Eli, attack: Dee 2, {KILL}",
        map=FIELD,
        blue="skills: {firearms: -9, brawling: -9}",
        Ann="at: B3, orders: [hold]",
        Cal="count: 7, at: A1:A7, orders: [hold]",
        Eli="at: B4, orders: [hold]",
        Dee="count: 2, at: R4:R5",
        **parts,
    )


@pytest.mark.parametrize(
    ("objective", "at", "leaves"),
    [
        ("side: red, hold: goal", "R3", True),
        ("side: blue, hold: goal", "R3", True),
        ("side: blue, hold: goal", "M9", False),
        ("side: red, reach: goal", "R3", False),
    ],
    ids=["the enemy's to hold", "theirs to hold", "they are in it", "to be reached"],
)
def test_the_beaten_leave_only_if_all_that_is_at_stake_is_a_place_to_hold_that_they_are_not_in(objective, at, leaves):
    played = rout(Bob=f"at: {at}, {FREE_TO_GO}", end=f"rounds: 12, objectives: [{{{objective}}}]")
    assert [left.order.endswith("with the fight lost") for left in played.all(ev.Left, who="Bob")] == [True] * leaves


def test_when_one_of_a_beaten_side_leaves_so_does_the_other():
    # Fay is too close to the enemy to be the first to think of going.
    played = rout(Bob="at: R3", Fay=f"at: F3, {FREE_TO_GO}", end="rounds: 12")
    first, second = played.all(ev.Left)
    assert (first.who, second.who) == ("Bob", "Fay")
    assert second.order.endswith("with the fight lost")
    assert second.round <= first.round + 1
