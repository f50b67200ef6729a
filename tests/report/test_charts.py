"""Charts give the figures that matter, cut no name short, and say what they leave out."""

from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

import skirmish as api
from skirmish.batch.intervals import share
from skirmish.batch.wording import risk

FEW = {"runs": 20, "seed": 1, "workers": 1}


def texts(chart):
    return [each.text for each in ElementTree.fromstring(chart.svg).iter("{http://www.w3.org/2000/svg}text")]


def panels(result):
    return {(each.chart and each.chart.name) or each.table.title: each for s in result._sections for each in s.panels}


@pytest.mark.parametrize(
    ("count", "runs", "words"),
    [
        (0, 200, "0% (0 to 2)"),
        (1, 200, "0.5% (0 to 2.8)"),
        (1, 10_000, "0.01% (0 to 0.06)"),
        (50, 200, "25% (19 to 32)"),
    ],
)
def test_a_small_chance_has_a_figure(count, runs, words):
    assert risk(share(count, runs), runs) == words


def test_the_fates_chart_gives_each_chance_of_death():
    batch = api.load(Path(__file__).with_name("ford.yaml"), {"guard.count": 2}).batch(runs=1000, seed=1, workers=1)
    own = [name for name, person in batch["people"].items() if person["side"] == "the relief column"]
    deaths = [batch["combatants"][name]["KIA"] for name in own]
    assert any(0 < death["share"] < 0.05 for death in deaths)
    wanted = Counter(risk(death, 1000, bounds=False) for death in deaths)
    assert wanted <= Counter(texts(batch.charts["fates-1"]))


def test_long_names_that_differ_only_at_their_ends_are_whole(duel):
    teams = [
        f"the second section of the third platoon of the relief column, known as {end}" for end in ("Abel", "Baker")
    ]
    scenario = api.load(duel)
    studies = (
        scenario.sensitivity({"Ann.team": teams}, **FEW),
        scenario.sweep({"Ann.team": teams}, **FEW),
        scenario.sweep({"guard.team": teams, "Ann.weapons": ["rifle", "pistol", "shotgun"]}, **FEW),
        scenario.compare({team: {"Ann.readiness": 3} for team in teams}, **FEW),
    )
    for chart in (chart for study in studies for chart in study.charts.values()):
        assert all(team in " ".join(texts(chart)) for team in teams), chart.name


def test_a_sweep_says_which_lines_it_draws_and_keeps_both_ends(duel):
    study = api.load(duel).sweep({"guard.count": "1..9", "end.rounds": "1..8"}, **FEW)
    assert "7 of the 8 values of round limit: 1, 2, 3, 5, 6, 7 and 8." in panels(study)["curves"].note
    assert texts(study.charts["curves"])[-7:] == list("1235678")
    assert "7 of the 8 values" in study._repr_html_()


def test_a_ranking_says_how_many_changes_its_chart_leaves_out(duel):
    study = api.load(duel).sensitivity({"end.rounds": "1..32"}, **FEW)
    assert "30 of the 32 rows" in panels(study)["sensitivity"].note


def test_falls_are_shown_by_side_with_a_path_as_one_place_and_no_cover(results):
    batch = api.read_results(results("ford"))
    assert sum(fall["spot"].endswith("/12") for fall in batch["falls"]) > 1
    counts = Counter()
    for fall in batch["falls"]:
        place = "between way to town and mill (old)" if fall["spot"].endswith("/12") else fall["spot"]
        counts.update({(side, place): count for side, count in fall["sides"].items()})
    rows = panels(batch)["The worst places"].table.rows
    assert {(side, place): float(figure) for side, place, figure in rows} == pytest.approx(
        {key: 100 * count / batch["runs"] for key, count in counts.items()}, abs=0.5
    )
    lettering = texts(batch.charts["falls"])
    maps = lettering[: lettering.index("people in 100 fights")]
    assert [text for text in maps if text in batch["sides"]] == list(dict.fromkeys(side for side, _, _ in rows))
    assert sorted(text for text in maps if text[0].isdigit()) == sorted(figure for _, _, figure in rows)


def test_a_map_of_squares_names_its_rows_and_columns(tmp_path):
    batch = api.load("coaching-inn").batch(**FEW, out=tmp_path, rows="none")
    lettering = set(texts(batch.charts["falls"]))
    assert all({fall["spot"][0], fall["spot"][1:]} <= lettering for fall in batch["falls"])
