"""`skirmish plan`: what it prints, keeps and saves, and what it refuses."""

import shlex
from html import unescape
from random import Random

import pytest
from command_line import skirmish as command
from plan_cases import FLANK, RIVER
from small_fights import files_of, scenario, stop_after, written

import skirmish
from skirmish.batch import chunks
from skirmish.batch.results import read_examples
from skirmish.output.fight import read_chances
from skirmish.prepare import prepare_again
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.figures import described
from skirmish.studies.planning.proposals import Proposals
from skirmish.studies.planning.saving import save_plans
from skirmish.studies.planning.units import units_of

QUICK = "--side", "red", "--fights", 1000, "--seed", 1, "--workers", 1
A_PLAN = {"set": {"scout.orders": [{"move": "knoll"}, {"hold": None, "until": "round 2"}]}}


def test_the_report_has_each_plan_with_its_map_and_a_fight_that_can_be_played_again(empty_folder, monkeypatch):
    file = written(empty_folder, FLANK.replace("scout:", "<i>scout:"))
    plans = command("plan", file, *QUICK, "--json", "--out", "out", "--report", "--save", "copy.yaml").json["plans"]
    page = (empty_folder / "out/report.html").read_text("utf-8")
    assert "<i>scout" not in page
    assert "&lt;i&gt;scout" in page
    assert page.count('data-chart="plan-') == len(plans)
    assert skirmish.load("copy.yaml").variants == tuple(plan["name"] for plan in plans)
    assert [row["text"] for row in skirmish.read_results("out").tables["plans"]] == [plan["text"] for plan in plans]
    monkeypatch.chdir("out")
    for plan, example in zip(plans, read_examples(empty_folder / "out"), strict=True):
        again = command(*shlex.split(example.command)[1:], "--json", "--no-logs").json
        assert again["combatants"] == example.logs.summary["combatants"]
        assert (empty_folder / f"out/logs/run-{plan['run']}/chances.json").exists()


def test_the_fight_to_watch_has_the_odds_of_the_side_that_planned(empty_folder):
    asked = "--side", "blue", *QUICK[2:], "--json", "--out", "out", "--report"
    best = command("plan", written(empty_folder, FLANK), *asked).json["plans"][0]
    assert read_chances(empty_folder / f"out/logs/run-{best['run']}")["measure"]["name"] == "win for blue"


def test_a_study_file_asks_the_same_question_and_the_terminal_tells_each_plan(empty_folder):
    written(empty_folder, FLANK)
    asked = "scenario: fight\nquestion: plan\nside: red\nfights: 1000\nseed: 1\nlimits: [red losses under 1.9]"
    found = command("study", written(empty_folder, asked, "study.yaml"), "--workers", 1, "--json").json
    told = command("plan", "fight.yaml", *QUICK, "--limit", "losses of red<=1.9").out
    best = found["plans"][0]["text"]
    assert (best in found["answer"], told.count(best)) == (True, 1)
    assert found["answer"].replace(f" {best}", "") in told
    assert all(order["text"] in told for plan in found["plans"] for order in plan["orders"])


def test_it_is_the_same_on_two_workers_and_when_resumed(tmp_path, monkeypatch):
    fight, asked = scenario(FLANK), {"fights": 1000, "seed": 3}
    whole = fight.plan("red", **asked, workers=2, out=tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        fight.plan("red", **asked, workers=1, out=tmp_path / "broken", progress=stop_after(500))
    sizes, play = [], chunks.Bench.play
    monkeypatch.setattr(chunks.Bench, "play", lambda bench, chunk: sizes.append(chunk.count) or play(bench, chunk))
    assert fight.plan("red", **asked, workers=1, out=tmp_path / "broken", resume=True).data == whole.data
    assert sum(sizes) <= whole["fights"] - 500
    assert files_of(tmp_path / "broken") == files_of(tmp_path / "whole")


def test_progress_knows_the_whole_from_the_start_and_hears_of_the_best_so_far():
    counts, news = [], []

    def progress(done, wanted):
        counts.append((done, wanted))

    progress.tell = news.append
    study = scenario(FLANK).plan("red", fights=1000, seed=1, workers=1, progress=progress)
    assert (counts[0], counts[-1]) == ((0, 1000), (study["fights"],) * 2)
    assert news[-1].startswith("Best so far for red")


def test_saving_in_the_scenarios_own_file_only_adds_to_it(tmp_path):
    text = f"{FLANK}variants:\n  Plan 1: {{guard.count: 1}}   # mine\n"
    file = written(tmp_path, text)
    searched = skirmish.load(file, {"guard.readiness": 2})
    assert save_plans(searched._document, [A_PLAN], file) == ["plan 2"]
    assert file.read_text("utf-8").startswith(text)
    assert skirmish.load(file, variant="plan 2").run(1).events == searched.change(A_PLAN["set"]).run(1).events


def test_a_copy_keeps_the_comments_and_the_map(tmp_path):
    inn, plan = skirmish.load("coaching-inn"), {"set": {"footpad.doctrine": "hold"}}
    save_plans(inn._document, [plan], file := tmp_path / "inn.yaml")
    assert "# there is no time to load again" in file.read_text("utf-8")
    assert skirmish.load(file, variant="plan 1").run(1).events == inn.change(plan["set"]).run(1).events


@pytest.mark.parametrize(
    ("file", "says"), [("copy.yaml", "worked into the scenario itself"), ("fight.yaml", "Each of them includes")]
)
def test_saving_says_where_a_variant_has_gone(empty_folder, file, says):
    written(empty_folder, f"{FLANK}variants:\n  wary: {{guard.readiness: 2}}\n")
    told = " ".join(command("plan", "fight.yaml", *QUICK, "--variant", "wary", "--save", file).out.split())
    assert says in told
    assert "the changes of the variant 'wary'" in told


@pytest.mark.parametrize("place", ["F2", "F1:F3", "Pool"])
def test_nobody_can_start_in_a_river(empty_folder, place):
    done = command("plan", written(empty_folder, RIVER), *QUICK, "--start-in", place)
    assert f"Nobody can stand at '{place}'" in done.err


def test_a_study_file_is_blamed_only_for_what_it_says(empty_folder):
    written(empty_folder, FLANK)
    asked = "scenario: fight\nquestion: plan\nside: red\n"
    told = command("study", written(empty_folder, asked, "study.yaml"), "--runs", 100).err
    assert "--runs" in told
    assert "study.yaml" not in told
    assert "study.yaml" in command("study", written(empty_folder, f"{asked}runs: 100", "study.yaml")).err


def test_the_terminal_and_the_report_give_the_sites_and_the_reply_to_the_written_orders(empty_folder):
    asked = "--start-in", "shed", "--replies", 1, "--out", "out", "--report"
    told = command("plan", written(empty_folder, FLANK), *QUICK, *asked).out
    for text in told, unescape((empty_folder / "out/report.html").read_text("utf-8")):
        assert "The enemy's best reply to the written orders" in text
        assert "The best start in each place" in text


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ((), "--side: red, blue"),
        (("--side", "rde"), "Did you mean"),
        (("--side", "red", "--fights", "5"), "from 1000"),
        (("--side", "red", "--fixed", "scuot"), "Did you mean"),
        (("--side", "red", "--fixed", "scout 1"), "nobody on 'red'"),
        (("--side", "red", "--fixed", "guard"), "keeps their orders anyway"),
        (("--side", "red", "--start-in", "moon"), "no place called 'moon'"),
        (("--side", "red", "--limit", "few dead"), "is not a limit"),
        (("--side", "red", "--replies", "9"), "from 0 to 5"),
        (("--side", "red", "--save", "notes.txt", "--overwrite"), "already exists"),
    ],
)
def test_a_bad_question_is_refused_before_any_search(empty_folder, options, says):
    notes = written(empty_folder, "my notes", "notes.txt")
    done = command("plan", written(empty_folder, FLANK), *options)
    assert (done.status, done.out, notes.read_text("utf-8")) == (2, "", "my notes")
    assert says in done.err


@pytest.mark.parametrize("name", ["section-attack", "sentry", "first-responder", "coaching-inn"])
def test_whatever_is_proposed_can_be_played_and_keeps_the_sides_strength(name):
    prepared = skirmish.load(name)._prepared
    for side in prepared.cast.sides[:2]:
        choices = Choices(prepared, units_of(prepared, [side], (), ()), prepared.battlefield.place_names[:1])
        proposals, plan = Proposals(choices, Random(name).getrandbits(32), True), choices.as_written
        for _ in range(4):
            for _ in range(4):
                plan = proposals.near(plan, [proposals.fresh()])
            changed = prepare_again(prepared, prepared.document.changed(described(plan, choices, {})["set"]))
            assert sorted(changed.cast.side_of) == sorted(prepared.cast.side_of)


def test_a_group_that_an_objective_names_is_never_divided():
    def sizes(text):
        return [unit.size for unit in units_of(scenario(text)._prepared, ["red"], (), ())]

    assert sizes(FLANK) == [1, 1]
    assert sizes(FLANK.replace("rounds: 20", "objectives: [{side: blue, when: {down: scout}}]")) == [2]
