import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from command_line import TOP, environment, python, skirmish

from skirmish import events as ev
from skirmish import load
from skirmish.output.fight import read_logs
from skirmish.output.folder import read_manifest

pytestmark = pytest.mark.usefixtures("empty_folder")
BRAWL = (TOP / "scenarios" / "pub-brawl.yaml").read_text("utf-8")
EXAMPLE = TOP / "results" / "pub-brawl-example"


def duel(name):
    side = {"readiness": 2, "weapons": ["rifle"], "skills": {"firearms": 5}}
    sides = {"red": side | {"members": {name: {}}}, "blue": side | {"members": {"Bob": {}}}}
    Path("duel.yaml").write_text(json.dumps({"sides": sides}, ensure_ascii=False), "utf-8")
    return "duel.yaml"


def contents(folder):
    """Without what is kept only for a report."""
    files = (file for file in Path(folder).iterdir() if file.name not in ("report.html", "chances.json"))
    return {file.name: file.read_bytes() for file in files}


def test_the_brawl_has_the_casualties_of_the_worked_example(empty_folder):
    assert skirmish("replay", "pub-brawl", "--out", empty_folder).status == 0
    with open("casualties.csv", encoding="utf-8-sig", newline="") as log:
        wounds = [(row["round"], row["victim"], row["location"], row["effect"]) for row in csv.DictReader(log)]
    assert wounds == [
        ("0", "Merkava", "torso", "WIA"),
        ("1", "Ginger", "right leg", "WIA"),
        ("2", "Ginger", "head", "INC"),
    ]


def test_the_committed_example_is_current():
    skirmish("replay", "pub-brawl", "--out", "fresh")
    remedy = "Run: skirmish replay pub-brawl --out results/pub-brawl-example --overwrite"
    assert contents("fresh") == contents(EXAMPLE), remedy


def test_a_replay_that_disagrees_tells_the_story_so_far_and_then_why():
    Path("brawl.yaml").write_text(BRAWL.replace("dice: [6, 4]", "dice: [6, 3]"), "utf-8")
    done = skirmish("replay", "brawl.yaml")
    assert done.status == 1
    assert "with the door and misses" in done.out
    assert "Round 1" not in done.out
    assert "step 3" in done.err.lower()
    assert not Path("results").exists()
    assert json.loads(skirmish("replay", "brawl.yaml", "--json").out)["agrees"] is False


def test_a_seed_that_was_picked_is_printed_and_gives_the_same_fight():
    first = skirmish("run", "squads", "--no-logs").out
    seed = first.partition("(seed ")[2].partition(")")[0]
    assert skirmish("run", "squads", "--no-logs", "--seed", seed).out == first


def test_json_is_the_stored_summary_and_a_second_run_leaves_the_first():
    printed = [skirmish("run", "squads", "--seed", "1,000", "--run", 2, "--json").json for _ in range(2)]
    stored = [json.loads(file.read_text("utf-8")) for file in Path("results").glob("*/summary.json")]
    assert printed == stored
    assert (printed[0]["seed"], printed[0]["run"]) == (1000, 2)


def test_results_are_replaced_only_when_asked():
    skirmish("run", "squads", "--seed", 1, "--out", "out")
    before = contents("out")
    assert skirmish("run", "squads", "--seed", 2, "--out", "out").status == 2
    assert contents("out") == before
    assert skirmish("run", "squads", "--seed", 2, "--out", "out", "--overwrite").status == 0
    assert read_manifest(Path("out")).seed == 2


def test_the_stored_scenario_gives_the_stored_fight():
    first = skirmish("run", "squads", "--seed", 3, "--set", "west rifleman.count=2", "--out", "out", "--json").json
    assert skirmish("run", "out/scenario.yaml", "--seed", 3, "--json").json == first
    assert "west rifleman 3" not in first["combatants"]


@pytest.mark.parametrize("seed", range(3))
def test_the_log_is_enough_to_rebuild_positions_and_wounds(seed):
    stored = read_logs(load("squads").run(seed).save())
    people = {}
    for event in stored.events:
        if isinstance(event, ev.Entered):
            people[event.who] = {"at": event.at.name, "wounds": []}
        elif isinstance(event, ev.Moved):
            people[event.who]["at"] = event.through[-1].name
        elif isinstance(event, ev.Hit) and event.effect != "stopped":
            people[event.victim]["wounds"].append(event.location)
    assert people == {name: {"at": p["at"], "wounds": p["wounds"]} for name, p in stored.summary["combatants"].items()}


def test_a_stored_fight_is_read_and_told_without_the_rules():
    code = (
        "import sys, pathlib; from skirmish.output import fight, story;"
        "print(story.story(fight.read_logs(pathlib.Path(sys.argv[1])).events)[0].text);"
        "print([name for name in sys.modules if name.startswith(('simpy', 'skirmish.play', 'skirmish.engine.rules'))])"
    )
    assert python("-c", code, EXAMPLE).out.splitlines() == ["At the start", "[]"]


def test_a_saved_script_replays_to_the_same_end_and_is_never_overwritten():
    played = skirmish("run", "squads", "--seed", 4, "--save-script", "script.yaml", "--json").json
    replayed = skirmish("replay", "script.yaml", "--json").json
    assert (replayed["outcome"], replayed["combatants"]) == (played["outcome"], played["combatants"])
    assert skirmish("run", "squads", "--save-script", "script.yaml").status == 2


def test_a_saved_roster_has_the_survivors_and_not_the_dead():
    people = skirmish("run", "squads", "--seed", 4, "--save-roster", "roster.yaml", "--json").json["combatants"]
    sides = yaml.safe_load(Path("roster.yaml").read_text("utf-8"))["sides"]
    survivors = {name for name, person in people.items() if person["status"] != "KIA"}
    assert {name for side in sides.values() for name in side["members"]} == survivors != set(people)


@pytest.mark.parametrize("from_step", ["end", "END", "8"])
def test_a_run_can_carry_on_from_the_script(from_step):
    done = skirmish("run", "pub-brawl", "--from-step", from_step, "--seed", 1, "--json").json
    assert done["combatants"]["Ginger"]["wounds"] == ["right leg", "head"]
    assert done["outcome"] is not None


def test_explain_says_why_someone_did_nothing():
    assert "Ginger does nothing: Readiness 0" in skirmish("replay", "pub-brawl", "--explain").out
    assert "does nothing" not in skirmish("replay", "pub-brawl").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run squad", "Did you mean 'squads'?"),
        ("run squads --seed -1", "--seed"),
        ("run squads --seed 1.5", "whole number"),
        ("run squads --run 3", "needs a seed"),
        ("run squads --from-step end", "no script"),
        ("run pub-brawl --from-step 999", "999"),
        ("run pub-brawl --from-step soon", "'end'"),
        ("run squads --variant nope", "no variant"),
        ("run squads --set readiness", "PATH=VALUE"),
        ("run squads --out file", "not a folder"),
        ("run squads --out file/inside", "cannot be written"),
        ("run squads --out there --no-logs", "Leave one"),
        ("run squads --no-logs --save-script file/inside", "cannot be written"),
        ("run squads --no-logs --save-roster . --overwrite", "Name a file"),
        ("replay squads", "script"),
        ("run", "FILE"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(arguments, words):
    Path("file").touch()
    done = skirmish(*arguments.split())
    assert (done.status, done.out) == (2, "")
    assert words in done.err


def test_the_story_is_still_told_where_no_logs_can_be_kept():
    Path("results").touch()
    done = skirmish("replay", "pub-brawl")
    assert (done.status, "Round 4" in done.out, "No logs were kept" in done.err) == (0, True, True)


def test_a_name_cannot_act_on_the_terminal():
    done = skirmish("run", "squads", "--seed", "1\x1b[2J")
    assert "'1\\x1b[2j'" in done.err


def test_a_terminal_that_lacks_a_letter_shows_an_escape():
    done = python("-m", "skirmish", "run", duel("Zoë"), "--seed", 1, PYTHONIOENCODING="ascii")
    assert (done.status, "Zo\\xeb" in done.out) == (0, True)


def test_a_reader_that_stops_early_causes_no_complaint():
    command = [sys.executable, "-m", "skirmish", "run", "squads", "--explain"]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_ends_quietly(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("skirmish.cli.fight.open_scenario", interrupt)
    assert skirmish("run", "squads").status == 130


def test_a_replay_imports_no_heavy_library():
    done = python("-X", "importtime", "-m", "skirmish", "replay", "pub-brawl")
    imported = {line.rpartition("|")[2].strip() for line in done.err.splitlines()}
    assert "simpy" in imported
    assert not imported & {"numpy", "scipy", "pyarrow", "shapely", "jinja2", "matplotlib", "dask", "rich"}
