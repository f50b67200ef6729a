import json
import re
import shlex

import pytest
from command_line import skirmish
from small_fights import ONE_SHOT, THREE_SHOTS, TWO_A_SIDE, scenario, written

from skirmish import read_results, run_study

COMMANDS = {
    "batch --from-step 2": "Why draws were draws",
    "compare --variant steady": "'steady' against 'base'",
    "sweep --vary pistol.dm=0..1 --measure rounds": "pistol.dm  rounds",
    "sensitivity --vary pistol.dm=3": "pistol.dm=3",
    "sensitivity --sobol --samples 8 --vary pistol.dm=0..1 --vary end.rounds=2..3": "with others",
    "solve --vary pistol.dm=-2..4 --target 70%": "on fresh dice",
    "turning-points": "Turning points",
    "turning-points --run 3": "Start.",
    "what-if --step 4 --dice 1,1": "'what if' lowers it",
    "what-if --run 3 --round 1 --change pistol.dm=4": "pistol.dm becomes 4",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_answers_in_words_in_json_on_disk_and_in_tables(empty_folder, command):
    name, *more = command.split()
    asked = name, written(empty_folder, THREE_SHOTS), *more, "--runs", 100, "--seed", 1
    data, told = skirmish(*asked, "--json").json, skirmish(*asked, "--out", "out")
    assert data["answer"] in told.out
    assert COMMANDS[command] in told.out
    kept = read_results("out")
    assert kept.data == data == json.loads((empty_folder / "out" / "summary.json").read_text("utf-8"))
    tables = [table for table in kept.tables.values() if table]
    assert tables
    for table in tables:
        assert len({tuple(row) for row in table}) == 1
        assert all(isinstance(cell, str | int | float | None) for row in table for cell in row.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("batch --runs 0", "--runs cannot be"),
        ("batch --engine quick", "fast or simpy"),
        ("batch --rows xlsx", "parquet or csv"),
        ("batch --runs 10 --precision 1%", "cannot be used together"),
        ("batch --resume", "--out"),
        ("compare --variant stedy", "Did you mean 'steady'"),
        ("compare --measure victory", "not a measure"),
        ("sweep --vary pistol.dm", "--vary: 'pistol.dm' is not PATH=VALUE"),
        ("sweep --vary pistol.dm=1 --vary pistol.dm=2", "given twice"),
        ("solve", "just one value"),
        ("sensitivity --samples 8", "--sobol"),
        ("turning-points", "which fight"),
        ("what-if --seed 1 --step 2 --dice six", "--dice cannot be"),
    ],
)
def test_bad_options_get_a_message_and_status_2(empty_folder, arguments, message):
    name, *more = arguments.split()
    done = skirmish(name, written(empty_folder, ONE_SHOT), *more)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_the_commands_that_are_printed_play_the_fights_that_they_name(empty_folder):
    written(empty_folder, TWO_A_SIDE)
    told = skirmish("compare", "fight.yaml", "--set", "guard.count=3", "--runs", 200, "--seed", 1).out
    base, variant = (shlex.split(line)[1:] for line in re.findall(r"skirmish run .*", told))
    assert skirmish(*base, "--json").json["outcome"] != skirmish(*variant, "--json").json["outcome"]


def test_a_setting_wins_over_a_variant_in_compare_as_it_does_in_run(empty_folder):
    written(empty_folder, TWO_A_SIDE.replace("{raider.readiness: 2}", "{raider.readiness: 2, guard.count: 1}"))
    options = "fight.yaml", "--set", "red.guard.count=3", "--runs", 50, "--seed", 1, "--json"
    compared, alone = skirmish("compare", *options).json, skirmish("batch", *options, "--variant", "drilled").json
    assert "guard 3" in alone["combatants"]
    assert compared["variants"]["drilled"]["combatants"] == alone["combatants"]
    assert [note.split(",")[0] for note in compared["notes"]] == ["'drilled' does not change guard.count here"]


def test_a_large_cast_is_shown_by_group_and_unused_orders_are_listed(empty_folder):
    changes = "--set", "guard.count=40", "--set", "raider.orders=[hold, attack]", "--set", "end.rounds=1"
    told = skirmish("batch", written(empty_folder, TWO_A_SIDE), *changes, "--runs", 5).out
    assert "guard (each of 40)" in told
    assert re.search(r"Orders that never fired\n +raider +attack\n", told)


STUDY = """
scenario: fight
question: Sweep
set: {end.rounds: 2}
vary:
  pistol.dm: 0..1
  Ann.weapons: [[pistol], [spare]]
measure: Bob survives
runs: 100
seed: 3
"""


def test_a_study_file_asks_what_the_call_asks_and_finds_its_scenario_beside_it(empty_folder):
    (home := empty_folder / "elsewhere").mkdir()
    written(home, ONE_SHOT)
    study = written(home, STUDY, "study.yaml")
    vary = {"pistol.dm": [0, 1], "Ann.weapons": [["pistol"], ["spare"]]}
    expected = scenario(ONE_SHOT, {"end.rounds": 2}).sweep(vary, measure="Bob survives", runs=100, seed=3)
    assert skirmish("study", study, "--json").json["cells"] == expected["cells"]
    assert run_study(study, precision="20%")["seed"] == 3
    assert run_study(study, runs=7)["runs"] == 7


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ("question: batch\nfrom_step: end", "batch"),
        ("question: compare\nvariants: steady", "compare"),
        ("question: compare\nvariants: {wild: {pistol.dm: -2}}", "compare"),
        ("question: sensitivity\nvary: {pistol.dm: 2}", "sensitivity"),
        ("question: solve\nvary: {pistol.dm: 0..2}\ntarget: 60%", "solve"),
        ("question: turning points\nrun: 2", "turning-points"),
        ("question: what-if\nstep: 4\ndice: [6, 5]\nwound: [2, 2]", "what-if"),
    ],
)
def test_every_question_can_be_a_file(tmp_path, keys, kind):
    written(tmp_path, THREE_SHOTS)
    assert run_study(written(tmp_path, f"scenario: fight.yaml\nruns: 20\nseed: 1\n{keys}", "s.yaml"))["kind"] == kind


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STUDY.replace("measure", "mesure"), "line 8: .*Did you mean 'measure'"),
        (STUDY + "target: 50%", "line 11: `target` is not for sweep"),
        (STUDY.replace("pistol.dm", "pistle.dm"), "line 6: .*names nothing"),
        (STUDY + "format: 2", "Upgrade Skirmish"),
        ("scenario: fight\nquestion: solve", "needs `vary`"),
        (ONE_SHOT, "not a study"),
    ],
)
def test_a_faulty_study_file_names_its_line(tmp_path, text, message):
    written(tmp_path, ONE_SHOT)
    done = skirmish("study", written(tmp_path, text, "study.yaml"))
    assert done.status == 2
    assert re.search(message, done.err)
