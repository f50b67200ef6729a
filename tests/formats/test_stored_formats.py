"""Files that an earlier release wrote must open in every later one.

Never edit or regenerate the folder `1`: a new format gets a new folder. No test needs a seed to play as it did.
"""

import json
import shutil
from pathlib import Path

import pytest
from command_line import skirmish

from skirmish import events, load, read_results
from skirmish.output.fight import read_logs
from skirmish.scenario.document import read_document
from skirmish.scenario.resolve import resolve


@pytest.fixture(autouse=True)
def _a_copy(empty_folder):
    shutil.copytree(Path(__file__).with_name("1"), empty_folder, dirs_exist_ok=True)


def spec_of(file):
    return resolve(read_document(file)).spec


@pytest.mark.parametrize("folder", [".", "fight", "batch", "study"])
def test_a_scenario_means_what_it_did(folder):
    spec = spec_of(f"{folder}/scenario.yaml")
    zoe = spec.sides["red"].members["Zoë"]
    assert (zoe.readiness, zoe.weapons, zoe.armour, zoe.at) == (2, ("musket",), ("helmet",), "bank")
    assert [order.verb for order in zoe.orders] == ["move", "attack"]
    assert (spec.weapons["musket"].range, spec.rules.wounds.chart, spec.end.rounds) == (32.004, "d100", 2)
    assert set(load(f"{folder}/scenario.yaml", variant="green").run(1).people) == {"Zoë", "raider 1", "raider 2"}


def test_a_roster_can_be_included():
    Path("next.yaml").write_text("include: roster.yaml")
    sides = spec_of("next.yaml").sides
    assert sides["red"].members["Zoë"].ammunition == {"musket": 4}
    assert sides["blue"].members["raider 2"].wounds == ("left_leg",)
    assert skirmish("check", "next.yaml").status == 0


def test_a_saved_script_keeps_its_steps_and_dice():
    step = spec_of("script.yaml").script[1]
    assert (step.who, step.attack, step.dice, step.wound) == ("Zoë", "raider 2", (6, 1), (95,))
    assert load("script.yaml").steps == 9


def test_a_fight_keeps_its_log():
    logs = read_logs(Path("fight"))
    assert (logs.summary["outcome"], logs.summary["combatants"]["raider 1"]["status"]) == ("draw", "WIA")
    assert sum(isinstance(event, events.Attacked) for event in logs.events) == 5


def test_a_batch_and_a_study_keep_their_figures():
    batch, study = read_results("batch"), read_results("study")
    assert (batch["runs"], batch["outcomes"]["draw"]["count"], len(study["cells"])) == (3, 3, 2)
    assert any(batch.tables.values())
    assert any(study.tables.values())


def test_a_study_file_asks_the_same_question():
    answer = skirmish("study", "study.yaml", "--workers", 1, "--json").json
    assert (answer["kind"], answer["runs"], answer["seed"], len(answer["cells"])) == ("sweep", 3, 1, 2)


@pytest.mark.parametrize(("folder", "words"), [("fight", "raider 2"), ("batch", "3 fights"), ("study", "musket.dm")])
def test_stored_results_make_a_report(folder, words):
    done = skirmish("report", folder)
    assert done.status == 0, done.err
    assert words in Path(folder, "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    "file", ["fight/manifest.json", "fight/summary.json", "fight/map.json", "batch/summary.json", "study/summary.json"]
)
def test_a_newer_or_damaged_file_is_refused(file):
    text = Path(file).read_text("utf-8")
    newer = json.loads(text) | {"version" if file.endswith("map.json") else "format": 999}
    for content, remedy in (json.dumps(newer), "Upgrade"), (text[: len(text) // 2], "damaged"), ("[]", "damaged"):
        Path(file).write_text(content, "utf-8")
        done = skirmish("report", Path(file).parent)
        assert (done.status, remedy in done.err) == (2, True), done.err
