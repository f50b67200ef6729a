from functools import cache

import numpy as np
import pytest
from command_line import skirmish as command

import skirmish
from skirmish import events
from skirmish.play import Simulation, Start
from skirmish.play.player import Player
from skirmish.prepare import prepare
from skirmish.prepare.warnings import warnings
from skirmish.scenario import bundled
from skirmish.scenario.document import read_document

EDITIONS = [(name, variant) for name in bundled.names() for variant in (None, *read_document(name).variants)]


@cache
def prepared(name, variant=None):
    document = read_document(name)
    return prepare(document if variant is None else document.variant(variant))


def player(scenario, engine="fast"):
    return Player(scenario, start=Start(len(scenario.spec.script)), engine=engine)


def test_there_are_at_least_ten_and_the_manual_lists_each_with_its_variants():
    manual = (bundled.folder().parent / "docs" / "library.md").read_text(encoding="utf-8")
    assert len(bundled.names()) >= 10
    for name, variant in EDITIONS:
        row = next(line for line in manual.splitlines() if line.startswith(f"| `{name}`"))
        assert variant is None or variant in row


@pytest.mark.parametrize(("name", "variant"), EDITIONS)
def test_each_has_no_warning_and_gives_the_same_fights_on_both_drivers(name, variant):
    scenario = prepared(name, variant)
    assert warnings(scenario) == []
    count = 1 if len(scenario.cast.people) > 30 else 4
    fast, slow = (player(scenario, engine).play(7, 0, count) for engine in ("fast", "simpy"))
    for table in ("fights", "people", "wounds", "fired"):
        assert np.array_equal(getattr(fast, table), getattr(slow, table))


@pytest.mark.parametrize(("name", "variant"), [each for each in EDITIONS if each[1] is not None])
def test_each_variant_changes_the_fights(name, variant):
    base, other = player(prepared(name, None)), player(prepared(name, variant))
    assert any(not np.array_equal(base.play(7, run, 1).fights, other.play(7, run, 1).fights) for run in range(50))


def test_the_section_attack_does_what_its_sentence_says():
    fight = Simulation(prepared("section-attack"), 1).finish().events
    shots = [each for each in fight if isinstance(each, events.FiredOn) and each.who == "gunner"]
    pinned = next(each for each in fight if isinstance(each, events.Suppressed) and each.at.name == "barn")
    moves = [each for each in fight if isinstance(each, events.Moved)]
    assert {shot.target_at.name for shot in shots} == {"barn"}
    assert fight.index(pinned) < fight.index(moves[0])
    stops = [move.through[-1].name for move in moves]
    assert stops.index("ditch") < stops.index("culvert")
    assert "field" not in stops


@pytest.mark.parametrize("place", ["culvert", "field"])
def test_the_section_goes_after_an_enemy_who_leaves_the_barn(place):
    left = skirmish.load("section-attack", {"enemy.orders": [{"move": place}]})
    assert left.batch(runs=60, seed=1, workers=1)["outcomes"]["section"]["share"] > 0.85


def test_the_section_pulls_back_at_a_third_lost_and_no_sooner():
    scenario, pulled_back = prepared("section-attack", "veteran defenders"), 0
    section = {name for name, side in zip(scenario.cast.people, scenario.cast.side_of, strict=True) if side == 0}
    for run in range(5):
        lost = 0
        for event in Simulation(scenario, 1, run).finish().events:
            if isinstance(event, events.WentDown) and event.who in section:
                lost += 1
            elif isinstance(event, events.Action) and event.who in section:
                assert event.order.startswith("withdraw") == (lost >= len(section) / 3)
                pulled_back += isinstance(event, events.Left)
    assert pulled_back > 0


def test_the_platoon_action_has_thirty_or_more_a_side():
    sides = [person.side for person in skirmish.load("platoon-action", {"end.rounds": 1}).run(1).people.values()]
    assert (sides.count("platoon"), sides.count("garrison")) == (36, 30)


@pytest.mark.parametrize(("name", "strengths"), [("ok-corral", [4, 5]), ("brecourt-manor", [23, 60])])
def test_a_fight_from_history_has_the_recorded_strengths_and_a_batch_places_each_figure(name, strengths):
    scenario = prepared(name)
    assert np.bincount(scenario.cast.side_of).tolist() == strengths
    history = command("batch", name, "--runs", 3, "--seed", 1, "--workers", 1, "--json").json["history"]
    assert [each["recorded"] for each in history["figures"]] == [each.value for each in scenario.spec.history.figures]


@pytest.mark.parametrize("name", bundled.names())
def test_hardly_any_of_their_fights_peter_out(name):
    scenario = prepared(name)
    outcomes = player(scenario).play(7, 0, 20).fights[:, 0]
    assert (outcomes == scenario.cast.outcomes.index("draw")).sum() <= 2
