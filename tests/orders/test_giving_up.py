"""`surrender` and `withdraw` as needed, after wounds that are dealt with forced dice."""

import numpy as np
import pytest
from forced_dice import BLUE_FIRST, GRAZE, KILL, MISS, play, scenario

from skirmish import events as ev
from skirmish.play.player import Player
from skirmish.prepare import prepare

HARMLESS = "orders: [attack], skills: {firearms: -9}"
BLANKS = "skills: {firearms: 0}, orders: [{attack: Ann}]"
ONE_ROUND = {"end": "rounds: 1"}


def leaving(fight):
    return [(each.who, each.how, each.order.split(", ", 1)[1]) for each in fight.all(ev.Left)]


def shot_twice(*, gap=8, **others):
    steps = BLUE_FIRST, f"who: Bob, attack: Ann, {GRAZE}", f"who: Dee, attack: Ann, {GRAZE}"
    parts = {"Bob": BLANKS, "Dee": BLANKS, "Cal": "at: rear, orders: [hold]"} | others
    return play(*steps, positions=f"east: [{gap}, 0], rear: [-60, 0]", **ONE_ROUND, **parts)


@pytest.mark.parametrize("doctrine", ["default", "hold"])
def test_someone_twice_wounded_with_two_enemies_upon_them_gives_up(doctrine):
    assert leaving(shot_twice(Ann=f"doctrine: {doctrine}")) == [("Ann", "surrendered", "badly hurt and cornered")]


@pytest.mark.parametrize(
    "changes",
    [
        {"gap": 20},
        {"Cal": "orders: [hold]"},
        {"Ann": "skills: {firearms: 1}"},
        {"Ann": "doctrine: stand fast"},
        {"Eli": "arrives: 5"},
    ],
    ids=["far off", "with a friend", "a good shot", "standing fast", "help coming"],
)
def test_but_not_with_anything_to_hope_for(changes):
    assert leaving(shot_twice(**changes)) == []


@pytest.mark.parametrize(("enemies", "gives_up"), [(4, True), (3, False)])
def test_the_last_of_a_side_gives_up_to_four_when_twice_wounded(enemies, gives_up):
    steps = [f"who: Bob, attack: Cal, {KILL}", f"who: Dee, attack: Ann, {GRAZE}", f"who: Fay 1, attack: Ann, {GRAZE}"]
    fay = f"{BLANKS}, count: {enemies - 2}" if enemies > 3 else BLANKS
    steps = steps if enemies > 3 else [step.replace("Fay 1", "Fay") for step in steps]
    fight = play(
        BLUE_FIRST, *steps, Cal="", Bob=BLANKS, Dee=BLANKS, Fay=fay.replace("{attack: Ann}", "hold"), **ONE_ROUND
    )
    assert leaving(fight) == [("Ann", "surrendered", "alone and hurt, against too many")] * gives_up


OUTRANGED = {
    "positions": "east: [200, 0]",
    "weapons": "popgun: {attack: fire, harm: bullet, rating: 1, range: 5}",
    "Ann": "weapons: [popgun], readiness: 1",
    "Cal": "weapons: [popgun], readiness: 1",
    "Bob": HARMLESS,
    "Dee": HARMLESS,
    "end": "rounds: 6",
}


def outranged(dice, **changes):
    sharp = {"Bob": "orders: [hold]"}
    return play(BLUE_FIRST, f"who: Bob, attack: Cal, {dice}", **OUTRANGED | sharp | changes)


def test_the_outranged_in_the_open_leave_the_field_once_one_of_them_has_been_hit():
    fight = outranged(KILL)
    assert leaving(fight) == [("Ann", "withdrew", "with no way to hit back")]
    assert (fight.outcome, fight.people["Ann"].presence) == ("blue", "withdrew")


@pytest.mark.parametrize(
    ("dice", "changes"),
    [
        (MISS, {}),
        (f"{KILL}, dm: 9", {"positions": "west: {at: [0, 0], cover: 2}, east: [200, 0]"}),
        (KILL, {"positions": "east: [30, 0]"}),
        (KILL, {"Ann": "readiness: 1"}),
        (KILL, {"end": "rounds: 6, objectives: [{side: blue, reach: west}]"}),
    ],
    ids=["unhurt", "in cover", "near", "with a rifle", "with ground at stake"],
)
def test_but_not_otherwise(dice, changes):
    assert leaving(outranged(dice, **changes)) == []


def test_a_batch_has_them_leave_as_a_single_fight_does():
    """Nobody can hit anybody, so blue wins only if red leaves."""
    prepared = prepare(scenario(**OUTRANGED | {"Ann": "weapons: [popgun], readiness: 1, wounds: [torso]"}))
    fast, slow = (Player(prepared, engine=engine).play(1, 0, 5) for engine in ("fast", "simpy"))
    assert np.array_equal(fast.people, slow.people)
    assert 1 in fast.fights[:, 0]
