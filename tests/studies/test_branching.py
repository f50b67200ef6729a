"""Turning points and what-ifs, on three shots that each kill one time in six."""

from itertools import pairwise
from textwrap import dedent

import pytest
from small_fights import HITS, ONE_SHOT, THREE_SHOTS, TWO_A_SIDE, near, scenario

from skirmish import BadInput, events
from skirmish.batch.results import read_examples

RUNS = 2000


def with_shots_left(shots, dm=0):
    return 1 - (1 - HITS[dm]) ** shots


@pytest.fixture(scope="module")
def fight():
    return scenario(THREE_SHOTS).replay()


def test_the_chance_after_each_step_is_the_exact_one(fight, tmp_path):
    study = fight.turning_points(runs=RUNS, seed=1, out=tmp_path)
    exact = [*map(with_shots_left, (3, 3, 2, 2)), 1]
    assert all(near(row["value"], chance, RUNS) for row, chance in zip(study.tables["steps"], exact, strict=True))
    assert study["turning_points"] == [4, 2]
    assert near(study["luck"]["value"], 1 - exact[0], RUNS)
    assert "Step 4, in round 2" in study.answer
    assert read_examples(tmp_path)[0].logs.events == fight.events


@pytest.mark.parametrize("run", range(4))
def test_any_run_has_turning_points_that_follow_its_log_to_its_end(run):
    fight = scenario(TWO_A_SIDE).run(1, run)
    steps = fight.turning_points(runs=20, seed=1)["steps"]
    assert (steps[-1]["level"]["value"], steps[-1]["events"]) == (fight.outcome == "red", len(fight.events))
    for before, step in pairwise(steps):
        assert sum(isinstance(e, events.Action) for e in fight.events[before["events"] : step["events"]]) <= 1
        assert step["text"]


def test_a_long_fight_has_its_quiet_steps_taken_together_and_the_same_odds_at_the_rest(monkeypatch):
    monkeypatch.setattr("skirmish.studies.turning_points.LONG_FIGHT", 5)
    fight = scenario(TWO_A_SIDE).run(1, 0)
    every, some = (fight.turning_points(runs=20, seed=1, all_steps=wanted)["steps"] for wanted in (True, False))
    assert len(some) < len(every)
    assert all(step["level"] == every[step["step"]]["level"] for step in some)
    hits = [step for step in every if "(WIA)" in step["text"] or "(KIA)" in step["text"]]
    assert hits
    assert all(step in some for step in hits)


def levels(fight, **branch):
    study = fight.what_if(runs=RUNS, seed=1, **branch)
    return study["levels"]["original"]["value"], study["levels"]["what if"]["value"]


def test_a_hit_can_become_a_miss_and_a_miss_a_hit(fight):
    original, other = levels(fight, step=4, dice=[1, 2])
    assert original == 1
    assert near(other, with_shots_left(1), RUNS)
    original, other = levels(fight, step=2, dice=[5, 5])
    assert near(original, with_shots_left(2), RUNS)
    assert other == 1


def test_a_choice_with_no_dice_is_thrown_afresh_in_each_continuation(fight):
    assert near(levels(fight, step=2, instead="attack: Bob, dm: 2")[1], 1 - (1 - HITS[2]) * (5 / 6) ** 2, RUNS)


def test_a_wound_can_be_chosen(fight):
    assert near(levels(fight, step=4, wound={"location": "head", "effect": "WIA"})[1], with_shots_left(1), RUNS)


def test_a_value_can_change_as_a_round_begins_and_leaves_the_past_alone(fight):
    original, other = levels(fight, round=2, change={"pistol.dm": 2})
    assert near(original, with_shots_left(2), RUNS)
    assert near(other, with_shots_left(2, dm=2), RUNS)
    assert levels(fight, from_step="end", change={"pistol.dm": -9}) == (1, 1)


def test_a_throw_of_any_run_can_change():
    shots = scenario(THREE_SHOTS)
    fight = next(fight for run in range(100) if (fight := shots.run(1, run)).rounds == 1)
    original, other = levels(fight, step=2, dice=[1, 1])
    assert original == 1
    assert near(other, with_shots_left(2), RUNS)


def test_a_batch_can_start_from_a_step():
    batch = scenario(THREE_SHOTS).batch(from_step=2, runs=RUNS, seed=1)
    assert near(batch["outcomes"]["red"]["share"], with_shots_left(2), RUNS)


@pytest.mark.parametrize(
    ("branch", "message"),
    [
        ({"step": 2}, "Nothing is changed"),
        ({"dice": [6, 6]}, "Which step"),
        ({"step": 9, "dice": [6, 6]}, "from 1 to 4"),
        ({"step": 1, "dice": [6]}, "not a person's action"),
        ({"step": 2, "dice": [7, 1]}, "7"),
        ({"step": 2, "instead": {"attack": "Zed"}}, "Zed"),
        ({"change": {"pistol.dm": 1}}, "one moment"),
        ({"round": 7, "change": {"pistol.dm": 1}}, "from 1 to 2"),
    ],
)
def test_a_branch_that_makes_no_sense_is_refused(fight, branch, message):
    with pytest.raises(BadInput, match=message):
        fight.what_if(**branch)


def test_an_order_given_in_mid_fight_waits_for_its_own_condition():
    fight = scenario(THREE_SHOTS.replace("orders: [attack]", "orders: [{attack: , once: round 1}]")).replay()
    study = fight.what_if(round=2, change={"Ann.orders": "[{attack: , once: round 9}]"}, runs=RUNS, seed=1)
    assert study["levels"]["what if"]["value"] == 0 < study["levels"]["original"]["value"]


def test_a_change_in_mid_fight_reaches_the_mines_that_are_already_laid():
    text = """
    weapons: {trap: {attack: fire, harm: fragment, rating: 2, blast: 1}}
    map: {positions: {a: [0, 0], b: [15, 0]}, mines: [{at: b, weapon: trap}]}
    sides:
      red: {members: {Ann: {at: a, orders: [{move: b}]}}}
      blue: {members: {Bob: {at: a, orders: [hold]}}}
    end: {rounds: 3}
    """
    fight = scenario(dedent(text)).run(1)
    study = fight.what_if(round=2, change={"trap.blast": 50}, measure="losses of blue", runs=200, seed=1)
    assert study["levels"]["original"]["value"] == 0 < study["levels"]["what if"]["value"]


def test_those_who_tie_with_a_changed_step_still_have_their_turns():
    firing_squad = scenario(ONE_SHOT).change({"Ann.count": 4})
    study = firing_squad.run(1).what_if(step=2, dice=[1, 1], runs=RUNS, seed=1)
    assert near(study["levels"]["what if"]["value"], with_shots_left(3), RUNS)
