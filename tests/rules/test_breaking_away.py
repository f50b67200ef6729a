"""To move out of a melee takes the round's attack."""

import pytest
from forced_dice import BLUE_FIRST, GRAZE, KILL, MISS, RED_FIRST, objection, replay

from skirmish import events as ev
from skirmish.output.story import story

YARD = {"positions": "gate: [8, 0], lane: [16, 0]"}
KNIFE = "at: west, weapons: [knife]"
STRIKE, STEP = f"who: Ann, attack: Bob, {MISS}", "who: Ann, move: gate"


@pytest.mark.parametrize("weapons", ["[knife]", "[]", "[stone]"])
def test_nobody_strikes_and_steps_back(weapons):
    assert "is in a melee" in objection(RED_FIRST, STRIKE, STEP, Bob=f"at: west, weapons: {weapons}", **YARD)


def test_nor_steps_back_and_then_shoots():
    assert "given up this round's attack" in objection(RED_FIRST, STEP, STRIKE, Bob=KNIFE, **YARD)


def test_someone_who_breaks_away_can_keep_running_and_the_story_says_so():
    fight = replay(RED_FIRST, STEP, "who: Ann, move: lane", Bob=KNIFE, **YARD)
    assert [move.breaks_away for move in fight.all(ev.Moved)] == [True, False]
    assert "Ann breaks away to the gate." in [line.text for line in story(fight.events, explain=True)]


@pytest.mark.parametrize(
    "parts",
    [
        {"Bob": "at: west"},
        {"Bob": f"{KNIFE}, readiness: 0"},
        {"Bob": KNIFE, "rules": "movement: {breaking_away: false}"},
        {"Bob": KNIFE, "format": 1},
    ],
    ids=["a gunman", "someone who cannot act", "with the rule off", "in a script of format 1"],
)
def test_it_costs_nothing_to_step_back_from(parts):
    assert not replay(RED_FIRST, STRIKE, STEP, **parts, **YARD).one(ev.Moved).breaks_away


def test_whoever_fells_their_enemy_is_free_to_go():
    assert replay(RED_FIRST, f"who: Ann, attack: Bob, {KILL}", STEP, Bob=KNIFE, Dee="", **YARD).one(ev.Moved)


def test_someone_can_still_close_and_strike_in_one_turn():
    steps = BLUE_FIRST, "who: Bob, move: west", f"who: Bob, attack: Ann, {GRAZE}"
    assert replay(*steps, Ann="weapons: [club]", Bob="at: gate, weapons: [knife]", **YARD).one(ev.Hit).victim == "Ann"
