"""Making reports: the command, the flag, the Python calls and what is stored for them."""

import json
import re
import shutil
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from command_line import skirmish
from markdown_it import MarkdownIt

import skirmish as api
from skirmish import load
from skirmish.engine import COMPILED
from skirmish.output.story import story
from skirmish.report.scenes import initials, scene
from skirmish.scenario import bundled

pytestmark = pytest.mark.usefixtures("empty_folder")
AWKWARD = Path(__file__).parent / "awkward.yaml"


@pytest.fixture
def brawl(results):
    return Path(shutil.copytree(results("brawl"), "brawl"))


def test_a_report_is_made_from_the_stored_results_with_no_scenario_to_play(brawl):
    first = (brawl / "report.html").read_bytes()
    (brawl / "scenario.yaml").unlink()
    (brawl / "report.html").unlink()
    assert skirmish("report", brawl, "--json").json == {"report": "brawl/report.html"}
    assert (brawl / "report.html").read_bytes() == first


def test_missing_chances_are_named_and_can_be_added(brawl):
    chances = (brawl / "chances.json").read_bytes()
    (brawl / "chances.json").unlink()
    skirmish("report", brawl)
    assert "skirmish report . --chances" in (brawl / "report.html").read_text("utf-8")
    skirmish("report", brawl, "--chances")
    assert (brawl / "chances.json").read_bytes() == chances
    assert "--chances" not in (brawl / "report.html").read_text("utf-8")


def test_chances_are_not_added_to_a_fight_that_now_plays_differently(brawl):
    (brawl / "chances.json").unlink()
    log = brawl / "events.jsonl"
    log.write_text(log.read_text("utf-8").replace('"dice": [1, 4]', '"dice": [4, 1]'), "utf-8")
    done = skirmish("report", brawl, "--chances")
    assert (done.status, (brawl / "chances.json").exists()) == (0, False)
    assert "no longer plays as it was logged" in done.err


def test_a_short_fight_kept_with_out_has_its_chances_and_overwriting_removes_them(brawl):
    skirmish("replay", "pub-brawl", "--out", "kept")
    assert Path("kept/chances.json").exists() == COMPILED
    api.load("pub-brawl").run(1).save(brawl, overwrite=True)
    assert not {"chances.json", "report.html"} & {file.name for file in brawl.iterdir()}


def test_a_long_fight_gets_a_point_for_each_stretch(duel, monkeypatch):
    monkeypatch.setattr("skirmish.studies.chances.MOST_STEPS", 1)
    monkeypatch.setattr("skirmish.studies.chances.STRETCHES", 2)
    outcome = skirmish("run", duel, "--seed", 1, "--out", "long", "--report", "--json").json["outcome"]
    first, _, last = json.loads(Path("long/chances.json").read_text())["steps"]
    assert 0 < first["level"]["value"] < 1
    assert last["level"]["value"] == (outcome == "red")
    assert re.match("Killed: |Out of the fight: |Wounded: ", last["text"])


def test_without_out_the_flag_makes_a_folder_but_leaves_none_after_an_error(duel):
    assert skirmish("compare", duel, "--variant", "nonesuch", "--report").status == 2
    assert list(Path("results").iterdir()) == []
    assert skirmish("compare", duel, "--runs", 20, "--report", "--json").json["runs"] == 20
    assert Path("results/duel-compare/report.html").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("report", "nowhere"), "not a folder of results"),
        (("report", "brawl", "--markdown", "brawl/summary.json"), "already exists"),
        (("report", "brawl", "--out", "brawl/summary.json"), "already exists"),
        (("run", "pub-brawl", "--report", "--no-logs"), "Leave one of them out"),
    ],
)
def test_what_cannot_be_done_is_refused(brawl, arguments, cause):
    done = skirmish(*arguments)
    assert done.status == 2
    assert cause in done.err


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [("map.json", '{"version": 1}', "damaged"), ("chances.json", '{"format": 99}', "Upgrade")],
)
def test_damaged_or_newer_results_are_refused(brawl, file, content, cause):
    (brawl / file).write_text(content)
    done = skirmish("report", brawl)
    assert done.status == 2
    assert cause in done.err


def test_a_batch_is_reported_without_its_rows_and_its_charts_are_saved_with_names_as_text(results):
    folder = Path(shutil.copytree(results("awkward"), "awkward", ignore=shutil.ignore_patterns("*.parquet", "*.html")))
    assert skirmish("report", folder, "--charts", "charts").status == 0
    assert (folder / "report.html").read_bytes() == (results("awkward") / "report.html").read_bytes()
    assert {file.stem for file in Path("charts").glob("*.png")} == {file.stem for file in Path("charts").glob("*.svg")}
    assert Path("charts/falls.png").read_bytes().startswith(b"\x89PNG")
    assert "</svg><u>here" in ElementTree.parse("charts/falls.svg").getroot().itertext()
    assert "</script><u>Ann" in ElementTree.parse("charts/fates-1.svg").getroot().itertext()


def test_the_markdown_tells_the_whole_story_with_names_as_text():
    fight = api.load(AWKWARD).run(1)
    tokens = MarkdownIt().enable("table").parse(fight.markdown())
    parts = [child for token in tokens for child in token.children or [token]]
    assert not [part.type for part in parts if part.type.startswith(("html", "link", "image", "code"))]
    text = "".join(part.content for part in parts)
    assert all(line.text in text for line in story(fight.events))
    cells = [token.children[0].content for before, token in pairwise(tokens) if before.type == "td_open"]
    assert set(fight.people) <= set(cells)


def test_results_show_themselves_in_a_notebook(duel):
    scenario = api.load(duel)
    compared = scenario.compare(runs=30, seed=1)
    cell = compared._repr_html_()
    assert cell.count("<img") == len(compared.charts) == 3
    assert "<table>" in cell
    assert "<script" not in api.load(AWKWARD).run(1)._repr_html_()
    with pytest.raises(api.BadInput, match="out="):
        compared.report()
    with pytest.raises(api.BadInput, match="SVG or PNG"):
        compared.charts["levels"].save("levels.jpg")


def test_python_writes_the_same_page_as_the_command(results):
    page = api.load("pub-brawl").replay().report("brawl.html")
    assert page.read_bytes() == (results("brawl") / "report.html").read_bytes()


def test_python_reports_on_kept_results(results):
    page = api.read_results(results("solve")).report("again.html")
    assert page.read_bytes() == (results("solve") / "report.html").read_bytes()


@pytest.mark.parametrize("name", [name for name in bundled.names() if name != "platoon-action"])
def test_the_last_frame_of_a_fight_is_how_the_engine_left_it(name):
    fight = api.load(name).run(1)
    found = scene(fight.events, story(fight.events))
    states = [{} for _ in found["people"]]
    for frame in found["frames"]:
        for number, changes in frame.get("people", {}).items():
            states[number] |= changes
    assert {
        person["name"]: (state["status"], state["presence"], len(state["wounds"]))
        for person, state in zip(found["people"], states, strict=True)
    } == {
        who: (fate.status, fate.presence, len(fate.wounds))
        for who, fate in fight.people.items()
        if fate.presence != "awaited"
    }


def test_no_two_people_on_a_side_share_a_mark():
    marks = initials(["Cpl. Merkava", "Max", "M", "rifleman 1", "runner 1", "Wyatt Earp", "?", "??"])
    assert len(set(marks.values())) == len(marks)
    assert [marks[name] for name in ("Cpl. Merkava", "rifleman 1", "Wyatt Earp")] == ["M", "r1", "WE"]


def test_those_whose_place_was_drawn_by_lot_are_on_the_map_from_the_start():
    fight = load("squads", {"west rifleman.at": {"one_of": list(load("squads")._prepared.battlefield.places)[:2]}}).run(
        1
    )
    shown = scene(fight.events, story(fight.events))
    assert len(shown["frames"][0]["people"]) == len(shown["people"])


def test_a_report_spends_only_so_much_on_chances_and_the_rest_can_be_asked_for(monkeypatch):
    played = api.load("squads", {"end.rounds": 1}).batch(runs=10, seed=1, out="out")
    typical = Path(f"out/logs/run-{played['typical']['run']}")
    actions = json.loads((typical / "summary.json").read_text())["actions"]
    monkeypatch.setattr("skirmish.studies.chances.COARSER", [(4, 10)])
    monkeypatch.setattr("skirmish.studies.chances.REPORT_WORK", 4 * 10 * actions * 0.6)
    assert "skirmish report . --chances" in played.report().read_text("utf-8")
    assert list(Path("out").rglob("chances.json")) == [typical / "chances.json"]
    chances = json.loads((typical / "chances.json").read_text())
    assert (len(chances["steps"]) <= 1 + 4 < actions, chances["runs"]) == (True, 10)
    assert skirmish("report", "out", "--chances").status == 0
    assert "--chances" not in Path("out/report.html").read_text("utf-8")
