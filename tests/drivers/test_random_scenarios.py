"""Invariants on random valid scenarios. benchmarks/soak.py checks the same on as many as you like."""

import pickle
from collections import Counter
from random import Random

import pytest
from command_line import TOP, python
from drivers import games, invariants
from drivers.random_scenarios import DOCTRINES, VERBS, Builder
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skirmish import Scenario
from skirmish import events as ev
from skirmish.engine import COMPILED
from skirmish.output.log import KINDS
from skirmish.play import Simulation
from skirmish.prepare import prepare
from skirmish.scenario.document import document_from_data
from skirmish.scenario.model.base import fields
from skirmish.scenario.model.orders import Condition

# Hypothesis favours small choices, which shrink well, and true randomness makes the busier fights.
scenarios = (st.randoms() | st.randoms(use_true_random=True)).map(lambda random: Builder(random).scenario())
seeds = st.integers(0, 2**63 - 2)


def examples(count):
    return settings(
        max_examples=count if COMPILED else count // 3,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def prepared(data):
    return prepare(document_from_data(data))


@examples(60)
@given(scenarios, seeds, st.integers(0, 60))
def test_every_step_keeps_the_rules_and_every_way_of_playing_gives_one_fight(data, seed, step):
    ready = prepared(data)
    record = invariants.check_drivers(ready, seed, 0)
    invariants.check_players(ready, seed, 1, 2)
    invariants.check_copies(record, step)
    invariants.check_stalemate(record)


@examples(24)
@given(scenarios, seeds, st.integers(0, 10))
def test_any_fight_saved_as_a_script_replays_to_the_same_end_and_so_does_any_branch_from_it(data, seed, tenths):
    saved = invariants.check_saved(Simulation(prepared(data), seed).finish())
    invariants.check_branch(saved, tenths / 10, seed)


@examples(24)
@given(scenarios, seeds)
def test_a_python_tactic_is_held_to_the_rules_and_sees_only_what_its_side_knows(data, seed):
    invariants.check_saved(invariants.check_tactics(prepared(data), seed, Random(seed)))


@examples(24)
@given(scenarios, seeds)
def test_a_game_that_is_left_to_itself_is_the_fight_of_its_seed(data, seed):
    games.check_left_to_itself(Scenario(document_from_data(data)), seed)


@examples(30)
@given(scenarios, seeds)
def test_any_answers_and_rulings_can_be_given_copied_saved_and_taken_back(data, seed):
    games.check_random_play(Scenario(document_from_data(data)), seed, Random(seed))


@examples(20)
@given(scenarios, seeds)
def test_processes_can_rule_and_interrupt_at_any_time(data, seed):
    games.check_ruled_simulation(Scenario(document_from_data(data)), seed, Random(seed))


def test_the_builder_uses_every_verb_condition_and_doctrine():
    written = repr([Builder(Random(number)).scenario() for number in range(400)])
    assert [word for word in (*VERBS, *DOCTRINES, *fields(Condition)) if repr(word) not in written] == []


SAMPLE = """
import pickle, sys
sys.path.insert(0, "tests")
from drivers.test_random_scenarios import COMPILED, sample
pickle.dump((COMPILED, sample()), open(sys.argv[1], "wb"))
"""


def sample():
    fights = [prepared(Builder(Random(number)).scenario()) for number in range(40)]
    return [Simulation(each, 2**63 - 1 - number, number).finish().events for number, each in enumerate(fights)]


@pytest.mark.skipif(not COMPILED, reason="the engine is not compiled, so there is nothing to compare it with")
def test_compiled_and_interpreted_give_the_same_logs(tmp_path, monkeypatch):
    monkeypatch.chdir(TOP)
    done = python("-c", SAMPLE, tmp_path / "logs", SKIRMISH_INTERPRETED="1", PYTHONHASHSEED="7")
    assert done.status == 0, done.err
    compiled, logs = pickle.loads((tmp_path / "logs").read_bytes())
    assert not compiled
    assert logs == sample()
    seen = Counter(type(event) for log in logs for event in log)
    assert len(seen) > len(KINDS) * 2 // 3, "the sample is too tame to show much"
    assert seen[ev.Hit] > 20


def test_the_soak_runs(monkeypatch):
    monkeypatch.chdir(TOP)
    done = python("benchmarks/soak.py", "--scenarios", 6, "--workers", 1)
    assert (done.status, "6 scenarios" in done.out, " 0 failures" in done.out) == (0, True, True), done.out + done.err
