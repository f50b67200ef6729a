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
    "sweep --vary pistol.dm=0..1 --measure rounds": "pistol's DM  rank  rounds",
    "sensitivity --vary pistol.dm=3": "pistol's DM: 3",
    "sensitivity --sobol --samples 8 --vary pistol.dm=0..1 --vary end.rounds=2..3": "with others",
    "solve --vary pistol.dm=-2..4 --target 70%": "on fresh dice",
    "turning-points": "Turning points",
    "turning-points --run 3": "Start.",
    "what-if --step 4 --dice 1,1": "'what if' lowers it",
    "what-if --run 3 --round 1 --change pistol.dm=4": "pistol's DM: 4",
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
    base, variant = (shlex.split(line)[1:] for line in re.findall(r"^  (skirmish run .*)", told, re.MULTILINE))
    assert skirmish(*base, "--json").json["outcome"] != skirmish(*variant, "--json").json["outcome"]


def test_a_setting_wins_over_a_variant_in_compare_as_it_does_in_run(empty_folder):
    written(empty_folder, TWO_A_SIDE.replace("{raider.readiness: 2}", "{raider.readiness: 2, guard.count: 1}"))
    options = "fight.yaml", "--set", "red.guard.count=3", "--runs", 50, "--seed", 1, "--json"
    compared, alone = skirmish("compare", *options).json, skirmish("batch", *options, "--variant", "drilled").json
    assert "guard 3" in alone["combatants"]
    assert compared["variants"]["drilled"]["combatants"] == alone["combatants"]
    assert [note.split(",")[0] for note in compared["notes"]] == [
        "The variant 'drilled' does not change guard.count here"
    ]


def test_a_large_cast_is_shown_by_group_and_unused_orders_are_listed(empty_folder):
    changes = "--set", "guard.count=40", "--set", "raider.orders=[hold, attack]", "--set", "end.rounds=1"
    told = skirmish("batch", written(empty_folder, TWO_A_SIDE), *changes, "--runs", 5, "--seed", 1).out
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
        (STUDY.replace("runs: 100", "runs: 0"), "line 9: runs: 0 is out of range"),
        (STUDY.replace("runs: 100", "precision: 1"), "line 9: .*percentage"),
        (STUDY + "precision: 5%", "line 11: `runs` and `precision`"),
        (STUDY.replace("seed: 3", "seed: -3"), "line 10: seed"),
        (STUDY.replace("fight", "fihgt"), "line 2: There is no file"),
        (STUDY + "variant: stedy", "line 11: There is no variant"),
        (STUDY.replace("end.rounds: 2", "end.runds: "), "line 4: .*names nothing"),
        (STUDY.replace("0..1", "[0, 999]"), "line 6: dm: 999 is out of range"),
        (STUDY.replace("0..1", ""), "line 6: .*are missing"),
        (STUDY.replace("Bob", "Rob"), "line 8: .*not a measure"),
        (STUDY + "cells: 1", "line 11: The number of cells"),
        (STUDY + "from_step: 1", "line 11: .*no script"),
        (STUDY.replace("Sweep", "sensitivity") + "samples: 8", "line 11: `samples` is for Sobol indices. Add `sobol`"),
        ("scenario: fight\nquestion: solve\nvary: {pistol.dm: 0..1}\ntarget: lots", "line 4: 'lots'"),
        ("scenario: fight\nquestion: compare\nvariants: steady\nbase: stedy", "line 4: There is no variant"),
        ("scenario: fight\nquestion: turning points", "line 2: .*Name it with `seed`"),
        ("scenario: fight\nquestion: what if\nseed: 1\nstep: 99\ndice: [6, 6]", "line 4: The step cannot be 99"),
        ("scenario: fight\nquestion: what if\nseed: 1\nstep: 2\ndice: [7, 6]", "line 5: Step 2 has a 7"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_faulty_study_file_names_its_line(tmp_path, text, message):
    written(tmp_path, ONE_SHOT)
    done = skirmish("study", written(tmp_path, text, "study.yaml"))
    assert done.status == 2
    assert re.search(message, done.err)


def test_a_bad_option_is_not_blamed_on_the_study_file(tmp_path):
    written(tmp_path, ONE_SHOT)
    done = skirmish("study", written(tmp_path, STUDY, "study.yaml"), "--precision", "1")
    assert done.err.startswith("The precision cannot be '1'.")


def test_a_list_that_could_hold_a_decimal_comma_is_answered_with_a_note(empty_folder):
    written(empty_folder, ONE_SHOT)
    written(empty_folder, STUDY.replace("pistol.dm: 0..1", "pistol.range: [2,5]"), "study.yaml")
    assert "pistol.range=2,5 was read as 2 values" in skirmish("study", "study").out


def test_a_what_if_from_a_file_records_what_it_changed(tmp_path):
    written(tmp_path, THREE_SHOTS)
    text = "scenario: fight\nquestion: what-if\nruns: 5\nround: 2\nchange: {Ann.weapons: [spare]}"
    run_study(written(tmp_path, text, "study.yaml"), out=tmp_path / "out")
    assert '"spare"' in (tmp_path / "out/manifest.json").read_text()
