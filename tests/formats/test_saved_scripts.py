"""A script keeps the house rules and the map reading of the format that it was written in.

The scripts in `1/scripts` were saved by the last release of format 1, and `1/endings.yaml` is what that release made of
them. Never edit or regenerate them. Saving tidies a grid, so `ragged-grid` has its scenario as typed.
"""

from pathlib import Path

import pytest
import yaml
from forced_dice import MISS, RED_FIRST, Played, objection, refusal, replay, scenario

from skirmish import events as ev
from skirmish import load
from skirmish.play import Simulation, Start
from skirmish.play.transcript import as_script
from skirmish.prepare import prepare
from skirmish.scenario.document import parse_document
from skirmish.scenario.model.scenario import FORMAT

SCRIPTS = Path(__file__).with_name("1") / "scripts"
ENDINGS = yaml.safe_load(SCRIPTS.with_name("endings.yaml").read_text("utf-8"))


def ending(fight):
    return {
        "outcome": fight.outcome,
        "rounds": fight.rounds,
        "totals": [event.throw.total for event in fight.events if hasattr(event, "throw")],
        "people": {
            name: ", ".join([fate.status, fate.presence, f"at {fate.at}", f"{fate.shots} shots", *fate.wounds])
            for name, fate in fight.people.items()
        },
    }


def carried_on(document, steps=0):
    return Played(Simulation(prepare(document), 1, start=Start(steps)).finish())


def saved_and_replayed(fight):
    text = as_script(fight.record).to_yaml()
    return yaml.safe_load(text), Played(Simulation.of_script(prepare(parse_document(text))).finish())


def ways(fight):
    return [[spot.name for spot in event.through] for event in fight.all(ev.Moved)]


def test_every_stored_script_has_its_ending():
    assert {file.stem for file in SCRIPTS.glob("*.yaml")} == set(ENDINGS)


@pytest.mark.parametrize("name", ENDINGS)
def test_a_script_of_format_1_agrees_and_ends_as_it_did(name):
    assert ending(load(SCRIPTS / f"{name}.yaml").replay()) == ENDINGS[name]


@pytest.mark.parametrize("name", ENDINGS)
def test_a_script_of_format_1_can_be_carried_on_from_halfway_and_saved_again(name, tmp_path):
    old = load(SCRIPTS / f"{name}.yaml")
    fight = old.run(1, from_step=old.steps // 2)
    fight.as_script().save(tmp_path / "again.yaml")
    assert ending(load(tmp_path / "again.yaml").replay()) == ending(fight)


# Only format 1 leaves the darkness DM on a shot at arm's length, so each shot shows which rules it was made under.
CELLAR = {"Ann": "at: east, orders: [attack]", "Bob": "orders: [hold]", "darkness": True, "end": "rounds: 2"}
SHOT = f"who: Ann, attack: Bob, {MISS}"


def shots(fight):
    return [event.throw.dm for event in fight.all(ev.Attacked)]


@pytest.mark.parametrize(("written", "dm"), [(None, -2), (1, -2), (2, 0)])
def test_a_script_that_names_no_format_is_of_format_1(written, dm):
    assert shots(replay(RED_FIRST, SHOT, format=written, **CELLAR)) == [dm]


@pytest.mark.parametrize("written", [None, 1, 2])
def test_a_scenario_with_no_script_plays_by_the_present_rules_and_is_saved_in_the_present_format(written):
    fight = carried_on(scenario(format=written, **CELLAR))
    saved, again = saved_and_replayed(fight)
    assert (saved["format"], set(shots(fight)), ending(again)) == (FORMAT, {0}, ending(fight))
    assert not [step for step in saved["script"] if "format" in step]


@pytest.mark.parametrize(("first", "then", "dms"), [(1, 2, [-2, 0, 0]), (2, 1, [0, -2, -2])])
def test_a_step_changes_the_format_from_there_on(first, then, dms):
    steps = RED_FIRST, SHOT, f"round: 2, format: {then}", SHOT, "round: 3", SHOT
    assert shots(replay(*steps, format=first, **CELLAR | {"end": "rounds: 3"})) == dms


def test_a_step_can_change_the_format_in_the_middle_of_a_turn():
    steps = RED_FIRST, SHOT, f"{SHOT}, extra_action: true, format: 2"
    assert shots(replay(*steps, format=1, **CELLAR)) == [-2, 0]


def test_a_step_cannot_name_a_format_that_is_yet_to_come():
    assert "format" in refusal(f"round: 1, format: {FORMAT + 1}")


@pytest.mark.parametrize(("steps", "dms"), [(0, [0]), (1, [0]), (2, [-2, 0])])
def test_a_script_of_format_1_is_carried_on_under_the_present_rules_and_saved_with_the_change_marked(steps, dms):
    fight = carried_on(scenario(RED_FIRST, SHOT, format=None, **CELLAR), steps)
    saved, again = saved_and_replayed(fight)
    marked = {index: step["format"] for index, step in enumerate(saved["script"]) if "format" in step}
    assert (saved["format"], marked) == (1, {steps: FORMAT})
    assert (shots(fight)[: len(dms)], ending(again)) == (dms, ending(fight))


FIELD = {"map": 'grid: ".......\\n.......\\n......."', "Ann": "at: A1", "Bob": "at: G3"}


@pytest.mark.parametrize(
    ("step", "way"),
    [
        ("move: C1", "A1 B1 C1"),
        ("move: C1, via: [A2, B3, C2, C1]", "A1 A2 B3 C2 C1"),
        ("move: C1, via: [A2, B3, C2]", "A1 A2 B3 C2 C1"),
        ("toward: G1, via: [A2, B3]", "A1 A2 B3"),
    ],
)
def test_via_gives_each_square_of_a_move_and_may_leave_out_the_last(step, way):
    assert ways(replay(RED_FIRST, f"who: Ann, {step}", **FIELD)) == [way.split()]


@pytest.mark.parametrize(
    ("step", "parts", "why"),
    [
        ("move: C1, via: [A3]", {}, "'A3' is not one step from 'A1'"),
        ("move: G1, via: [B1, C1, D1, E1, F1]", {}, "only as far as 'F1'"),
        ("move: C1, via: [B1]", {"Dee": "at: B1"}, "an enemy bars the way to 'B1'"),
        ("toward: G1, via: [B1]", {"Cal": "at: B1"}, "someone is standing on 'B1'"),
    ],
)
def test_via_is_held_to_the_rules_of_moving(step, parts, why):
    assert why in objection(RED_FIRST, f"who: Ann, {step}", **FIELD, **parts)


@pytest.mark.parametrize(
    ("step", "why"), [("attack: Bob, via: [A2]", "belongs with"), ("move: C1, via: [moon]", "moon")]
)
def test_via_needs_a_move_and_real_places(step, why):
    assert why in refusal(RED_FIRST, f"who: Ann, {step}", **FIELD)


def test_a_way_round_known_mines_is_saved_with_via_and_walked_again():
    parts = {
        "map": 'grid: "........\\n........\\n........", mines: ["C1:C2"]',
        "Ann": "at: B2, orders: [hold]",
        "Cal": "at: B1, orders: [{move: D1}]",
        "Bob": "at: H3, orders: [hold]",
    }
    fight = carried_on(scenario(RED_FIRST, "who: Ann, move: C2, wound: [3, 1]", end="rounds: 3", **parts), 2)
    saved, again = saved_and_replayed(fight)
    assert [step for step in saved["script"] if "via" in step]
    assert (ways(again), ending(again)) == (ways(fight), ending(fight))
    assert (len(again.all(ev.Exploded)), again.people["Cal"].at) == (1, "D1")


def test_surprise_that_was_held_until_a_stalemate_is_saved_where_it_fell():
    idle = {"Ann": "orders: [hold]", "Bob": "orders: [hold]", "map": "lines: []", "surprise": "by: red"}
    fight = carried_on(scenario(**idle))
    again = saved_and_replayed(fight)[1]
    assert again.one(ev.SurpriseSettled).round == fight.one(ev.SurpriseSettled).round > 0
    assert ending(again) == ending(fight)
