"""Results say which variant and changes they were played with, in words, however those were asked for."""

import json
from html import unescape
from pathlib import Path

import pytest
from command_line import skirmish

import skirmish as api

pytestmark = pytest.mark.usefixtures("empty_folder")
FEW = {"runs": 40, "seed": 1, "workers": 1}
FLAGS = ("--runs", 40, "--seed", 1, "--workers", 1)
SAID = ["With the variant 'steadier' (Ann's Readiness: 3).", "With number of guard: 3."]
STORED = [
    {"variant": "steadier", "set": {"Ann.readiness": "3"}, "words": ["Ann's Readiness: 3"]},
    {"variant": None, "set": {"guard.count": "3"}, "words": ["number of guard: 3"]},
]


def altered(folder):
    return json.loads(Path(folder, "manifest.json").read_text("utf-8")).get("altered")


def says_both(text):
    return all(sentence in unescape(text) for sentence in SAID)


def masthead(page):
    return Path(page).read_text("utf-8").partition("<header")[2].partition("</header>")[0]


@pytest.mark.parametrize(
    "command",
    [
        ("run", "--seed", 1),
        ("batch", *FLAGS),
        ("sweep", "--vary", "end.rounds=1,2", *FLAGS),
        ("sensitivity", "--vary", "end.rounds=1", *FLAGS),
        ("solve", "--vary", "end.rounds=1..3", *FLAGS),
        ("turning-points", *FLAGS),
        ("what-if", "--round", 1, "--change", "Ann.skills.firearms=2", *FLAGS),
    ],
    ids=lambda command: command[0],
)
def test_each_command_names_them(duel, command):
    changes = "--variant", "steadier", "--set", "guard.count=3"
    done = skirmish(command[0], duel, *command[1:], *changes, "--out", "out", "--report")
    assert done.out.splitlines()[1:3] == SAID, done.err
    assert altered("out") == STORED
    assert says_both(masthead("out/report.html"))


def test_a_study_file_names_them(duel):
    study = {"scenario": "duel.yaml", "question": "batch", "variant": "steadier", "set": {"guard.count": 3}}
    Path("duel.yaml").write_bytes(duel.read_bytes())
    Path("study.yaml").write_text(json.dumps(study))
    assert skirmish("study", "study.yaml", *FLAGS, "--out", "out").out.splitlines()[1:3] == SAID
    assert altered("out") == STORED


def test_python_names_them_in_pages_notebooks_and_markdown(duel):
    scenario = api.load(duel).variant("steadier").change({"guard.count": 3})
    fight, game = scenario.run(1), scenario.game(1, players=["Ann"])
    scenario.batch(**FEW, out="out")
    assert altered("out") == altered(fight.as_script().replay().save("again")) == STORED
    for shown in fight, scenario.batch(**FEW), api.read_results("out"), game.odds(**FEW):
        assert says_both(shown._repr_html_())
    assert says_both(fight.markdown())
    assert says_both(masthead(game.report("game.html")))


def test_the_plain_scenario_and_a_side_are_told_of_none(duel):
    assert altered(api.load(duel).run(1).as_script().replay().save("plain")) is None
    page = api.load(duel, {"guard.count": 3}, variant="steadier").run(1).report("red.html", side="red")
    assert [word for word in ("steadier", "number of guard") if word in page.read_text("utf-8")] == []


def test_a_value_that_was_replaced_is_not_named(duel):
    folder = api.load(duel, {"Ann.readiness": 0}).variant("steadier").run(1).save("out")
    assert [(each["variant"], each["words"]) for each in altered(folder)] == [
        ("steadier", []),
        (None, ["Ann's Readiness: 0"]),
    ]


def test_names_in_changes_stay_text(duel):
    fight = api.load(duel, {"Ann.team": "<u>a</u>"}).run(1)
    for text in masthead(fight.report("page.html")), fight._repr_html_(), fight.markdown():
        assert "<u>" not in text
        assert "Ann's team: <u>a</u>" in unescape(text)


def test_a_comparison_says_what_each_variant_changes_and_ranks_them_with_their_losses(duel):
    variants = {"crowded": {"guard.count": 6}, "alone": {"guard.count": 1, "Ann.readiness": 3}}
    study = api.load(duel, {"end.rounds": 9}).compare(variants, **FEW, out="out")
    assert list(study["variants"]) == ["base", "crowded", "alone"]
    assert study["ranking"] == ["alone", "base", "crowded"]
    assert "highest in 'alone'" in study.answer
    assert study["altered"]["base"] == []
    tables = {panel.table.title: panel.table for panel in study._sections[0].panels if panel.table}
    assert tables["What each variant changes"].rows == [
        ("crowded", "number of guard: 6"),
        ("alone", "number of guard: 1; Ann's Readiness: 3"),
    ]
    ranked = tables["Ranked by the chance of a win for red, highest first"].rows
    assert [row[:2] for row in ranked] == [("alone", 1), ("base", 2), ("crowded", 3)]
    for name, red, _ in tables["Losses in the average fight (killed or out of the fight)"].rows:
        mean = study["variants"][name]["sides"]["red"]["losses"]["mean"]["value"]
        assert float(red.split()[0]) == pytest.approx(mean, abs=0.05)


def test_a_sweep_keeps_its_cells_in_order_and_ranks_the_fewest_losses_first(duel):
    study = api.load(duel).sweep({"guard.count": [6, 1, 3]}, measure="losses of red", **FEW)
    assert [cell["set"]["guard.count"] for cell in study["cells"]] == [6, 1, 3]
    assert study["ranking"] == [1, 2, 0]


@pytest.mark.parametrize(
    "command",
    [
        ("compare", "--variant", "{path}=hold"),
        ("sweep", "--vary", "{path}=hold,assault"),
        ("sweep", "--vary", "{path}=hold,assault", "--vary", "end.rounds=1,2", "--vary", "gunner.readiness=1,2"),
        ("sweep", "--vary", "{path}=hold,assault", "--cells", 2),
        ("sensitivity", "--vary", "{path}=hold"),
        ("sensitivity", "--vary", "{path}=hold", "--vary", "end.rounds=1,2", "--sobol", "--samples", 8),
        ("solve", "--vary", "{path}=hold,assault"),
        ("what-if", "--round", 1, "--change", "{path}=hold"),
    ],
    ids=lambda command: command[0],
)
def test_no_study_shows_a_path_but_in_a_command(command):
    words = (str(word).format(path="templates.assault team.orders.3.doctrine") for word in command[1:])
    done = skirmish(command[0], "section-attack", *words, *FLAGS, "--out", "out")
    told = "\n".join(line for line in done.out.splitlines() if "skirmish run" not in line)
    assert skirmish("report", "out").status == 0, done.err
    for text in told, unescape(Path("out/report.html").read_text("utf-8")):
        assert "orders.3" not in text
        assert "doctrine in assault team's 4th order" in text
