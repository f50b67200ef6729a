"""Advice, and the choices that cost most, in fights so small that the truth is known."""

import re
from itertools import product
from statistics import mean

import numpy as np
import pytest
from forced_dice import RED_FIRST, scenario

import skirmish
from skirmish import BadInput, Decision, Scenario
from skirmish.batch.measures import Measure
from skirmish.studies.hindsight import hindsight
from skirmish.studies.weighing import Scales

SHOT, HOLD = Decision("attack", "Bob"), Decision("hold")
ONE_ACTION = "readiness: 1, orders: [hold]"
FIELD = r'grid: "a.......\n........\n........\n...g....\n.......b", legend: {a: west, b: east, g: goal}'


def game(seed=1, table_dice=False, steps=(RED_FIRST,), **parts):
    """Ann has one action, and then the fight is over."""
    parts = {"Ann": f"{ONE_ACTION}, skills: {{firearms: 4}}", "Bob": ONE_ACTION, "end": "rounds: 1"} | parts
    return Scenario(scenario(*steps, **parts)).game(seed, players="Ann", table_dice=table_dice, from_step=len(steps))


def race(**more):
    return game(map=FIELD, end="rounds: 1, objectives: [{side: red, reach: goal}]", **more)


def decision(choice):
    return Decision(choice["verb"], choice["target"], choice["weapon"])


def exactly(played):
    """Red's chance, over every way that the dice can fall."""
    if played.question is None:
        return played.outcome == "red"
    falls = [played.copy() for _ in range(36)]
    if played.question.purpose not in ("attack", "wound"):
        falls[0].answer(None)
        return exactly(falls[0])
    for each, faces in zip(falls, product(range(1, 7), repeat=2), strict=True):
        each.answer(list(faces))
    return mean(map(exactly, falls))


@pytest.fixture(scope="module")
def worth_of_the_shot():
    played = game(table_dice=True)
    played.answer(SHOT)
    return exactly(played)


def test_the_only_way_to_win_comes_first_with_its_true_chance(worth_of_the_shot):
    advice = game().advice(runs=2000, seed=1)
    first, *rest = advice["choices"]
    assert (advice.kind, advice["verdict"], decision(first)) == ("advice", "best", SHOT)
    assert first["level"]["value"] == pytest.approx(worth_of_the_shot, abs=0.04)
    assert {(each["verdict"], each["level"]["value"]) for each in rest} == {("worse", 0)}
    assert [decision(each) for each in rest if each["by_orders"]] == [HOLD]
    assert advice.answer.startswith("Ann does best to attack Bob")


def test_the_one_square_that_wins_is_found_and_every_choice_is_accounted_for():
    played = race()
    advice = played.advice(runs=100, seed=1)
    listed = [decision(each) for key in ("choices", "outplayed", "untried") for each in advice[key]]
    assert sorted(listed, key=repr) == sorted(played.question.choices, key=repr)
    assert (advice["verdict"], advice["choices"][0]["level"]["value"]) == ("best", 1)
    played.answer(listed[0])
    assert played.outcome == "red"


def test_their_orders_come_first_unless_something_is_clearly_better():
    played = game(Ann="readiness: 1, orders: [watch]", Bob=f"{ONE_ACTION}, count: 2")
    first = played.advice(runs=20, seed=1)["choices"][0]
    assert (first["verb"], first["by_orders"]) == ("watch", True)


def test_where_no_choice_matters_it_says_so():
    advice = game(Ann=f"{ONE_ACTION}, weapons: []").advice(runs=100, seed=1)
    assert advice["verdict"] == "no difference"
    assert advice.answer.startswith("No choice of Ann's makes any difference")


def test_the_first_of_many_equal_choices_is_neither_flattered_nor_called_better():
    cast = Scenario(scenario())._prepared.cast

    def tossing(wanted, seed, measures):
        for choice, runs in wanted:
            tosses = np.random.default_rng([seed, int(choice.target)]).integers(2, size=runs.stop)
            yield choice, tosses[np.newaxis, runs.start :]

    moves, firsts, clear = [Decision("move", str(n)) for n in range(40)], [], 0
    for seed in range(60):
        scales = Scales(tossing, cast, "Ann", Measure("draw"), seed)
        first, *rest = scales.trial(scales.search(moves, 1200, 4, ()).best, 100).values()
        firsts.append(first.mean())
        clear += any(scales.gap(each, first, len(rest))["clear"] for each in rest)
    # By the search's own figures, it would be about 0.58.
    assert mean(firsts) == pytest.approx(0.5, abs=0.025)
    assert clear <= 8


def test_two_ways_to_win_are_too_close_to_call():
    aims = "rounds: 1, objectives: [{side: red, reach: left}, {side: red, reach: right}]"
    played = game(positions="left: [0, 2], right: [2, 0]", end=aims)
    advice = played.advice(runs=20, seed=1)
    assert advice["verdict"] == "too close to call"
    assert {each["target"] for each in advice["choices"] if each["verdict"] != "worse"} == {"left", "right"}


def test_the_games_seed_and_next_dice_change_nothing():
    games = [game(seed, Bob="readiness: 1") for seed in range(6)]
    found = [each.advice(runs=100, seed=0).data for each in games]
    assert found == [found[0]] * len(games)
    for seed, each in enumerate(games):
        untouched = game(seed, Bob="readiness: 1")
        each.answer(SHOT)
        untouched.answer(SHOT)
        assert each.events == untouched.events
    assert len({repr(each.events) for each in games}) > 1


def test_workers_and_engine_change_nothing():
    ways = {"workers": 1}, {"workers": 2}, {"workers": 1, "engine": "simpy"}
    alone, *others = (game(Bob="readiness: 1").advice(runs=30, seed=2, **way).data for way in ways)
    assert others == [alone, alone]


def test_another_measure_gives_other_advice():
    played = game(Bob="readiness: 3, skills: {firearms: 6}", Ann=ONE_ACTION)
    first = played.advice(measure="Ann survives", runs=300, seed=1)["choices"][0]
    assert (first["verb"] in ("leave", "surrender"), first["level"]["value"]) == (True, 1)


@pytest.mark.parametrize("measure", ["losses of blue", "Bob survives"])
def test_a_measure_of_the_enemy_is_pushed_the_way_that_suits_whoever_chooses(measure):
    assert game().advice(measure=measure, runs=100, seed=1)["choices"][0]["verb"] == "attack"


def test_nobody_is_advised_to_vanish_from_the_middle_of_the_field():
    assert "leave" in [each["verb"] for each in game().advice(runs=20, seed=1)["untried"]]


def test_a_boost_is_weighed_on_the_initiative_that_was_thrown():
    """Only by doubling a 4 does Ann reach the goal before Bob."""
    runner = "readiness: 2, at: west, orders: [{move: goal}]"
    aims = "rounds: 1, objectives: [{side: red, reach: goal}, {side: blue, reach: goal}]"
    parts = {"positions": "goal: [2, 0]", "end": aims, "rules": "surprise: {system: graded}"}
    played = game(steps=(), table_dice=["Ann", "Bob"], Ann=f"{runner}, graded: {{tactics: 3}}", Bob=runner, **parts)
    while played.question.kind == "dice":
        played.answer(4 if played.question.who in ("red", "Ann") else 5)
    advice = played.advice(runs=50, seed=1)
    assert [(each["verb"], each["level"]["value"]) for each in advice["choices"]] == [("boost", 1), ("hold", 0)]


def test_it_is_refused_when_there_is_nothing_to_choose():
    played = game(table_dice=True)
    with pytest.raises(BadInput, match="not a measure"):
        played.advice(measure="glory")
    played.answer(SHOT)
    with pytest.raises(BadInput, match="throw dice"):
        played.advice()
    while played.question:
        played.answer(None)
    with pytest.raises(BadInput, match="over"):
        played.advice()


def test_it_can_be_kept_and_reported(tmp_path):
    advice = game().advice(runs=200, seed=1, out=tmp_path / "advice")
    assert advice.data == game().advice(runs=200, seed=1).data
    assert skirmish.read_results(tmp_path / "advice").tables["choices"][0]["text"] == "attack Bob"
    assert "attack Bob" in advice.report().read_text("utf-8")


def test_a_wasted_shot_is_a_costly_choice_and_a_missed_one_is_not(worth_of_the_shot):
    played = game(table_dice=True)
    played.answer(SHOT)
    assert played._choices_made() == []
    played.answer([1, 1])
    assert hindsight(played._choices_made())["costly"] == []
    played.undo()
    played.undo()
    played.answer(HOLD)
    (costly,) = hindsight(played._choices_made())["costly"]
    assert (decision(costly["chosen"]), decision(costly["better"])) == (HOLD, SHOT)
    assert costly["cost"]["value"] == pytest.approx(-worth_of_the_shot, abs=0.07)


def test_a_run_the_wrong_way_is_judged_as_the_move_that_it_began_with():
    played = race()
    played.rule({"who": "Ann", "toward": "H1"})
    (costly,) = hindsight(played._choices_made())["costly"]
    assert (costly["chosen"]["target"], costly["better"]["target"]) == (played.people()["Ann"].at, "D4")
    assert costly["cost"]["value"] == -1


def test_the_report_marks_a_choice_apart_from_the_luck_but_not_for_a_side(tmp_path):
    played = game(Ann="readiness: 1, skills: {firearms: 4}")
    played.answer(Decision("surrender"))
    whole, theirs = (played.report(tmp_path / f"{side}.html", side=side).read_text("utf-8") for side in (None, "red"))
    assert re.search(r"Ann chose to surrender, .* at 0%\. It was better to attack Bob", whole)
    assert "No one moment clearly moved the odds" in whole
    assert not re.search("cost most|chose to|was better", theirs)


@pytest.mark.parametrize(("bob", "is_tried"), [("E1", False), ("C1", True)])
def test_a_grenade_is_tried_only_where_an_enemy_could_be_caught_by_it(bob, is_tried):
    wall = r'grid: "...#..\n...#..\n...#..", scale: 5'
    played = game(map=wall, Ann=f"{ONE_ACTION}, at: A1, weapons: [grenade]", Bob=f"{ONE_ACTION}, at: {bob}")
    advice = played.advice(runs=5, seed=1)
    assert any(each.verb == "throw" for each in played.question.choices)
    assert any(each["verb"] == "throw" for each in (*advice["choices"], *advice["outplayed"])) == is_tried
