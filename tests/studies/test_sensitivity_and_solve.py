import numpy as np
import pytest
from small_fights import HITS, ONE_SHOT, TWO_A_SIDE, holds, near, scenario

from skirmish import BadInput
from skirmish.studies.sobol import estimate_indices


def test_changes_are_ranked_by_their_exact_worth():
    study = scenario(ONE_SHOT).sensitivity({"weapons.spare.dm": 1, "pistol.dm": [-1, 2]}, runs=2000, seed=1)
    effects = {change["name"]: change["effect"]["value"] for change in study["changes"]}
    assert list(effects) == ["pistol.dm=2", "pistol.dm=-1", "weapons.spare.dm=1"]
    assert near(effects["pistol.dm=2"], HITS[2] - HITS[0], 2000)
    assert near(-effects["pistol.dm=-1"], HITS[0] - HITS[-1], 2000)
    assert effects["weapons.spare.dm=1"] == 0


def test_a_wound_figure_is_measured_on_the_exact_chart_where_the_dice_chart_would_hide_it():
    fight = scenario(ONE_SHOT, {"rules.wounds": None, "pistol.dm": 8})
    change = {"rules.wounds.KIA.torso": 44}
    assert fight.compare({"more": change}, measure="Bob survives", runs=500, seed=1)["effects"]["more"]["changed"] == 0
    (found,) = fight.sensitivity(change, measure="Bob survives", runs=8000, seed=1)["changes"]
    assert found["exact_chart"]
    assert near(-found["effect"]["value"], 0.21 * 0.04, 8000)


def test_the_usual_changes_help_the_side_that_is_measured():
    study = scenario(TWO_A_SIDE).sensitivity(measure="blue wins", runs=600, seed=1)
    effects = {row["change"]: row for row in study.tables["changes"]}
    for gain in ("blue: one more raider", "blue: fighting skills +1", "red: one fewer guard", "blue: Readiness +1"):
        assert effects[gain]["effect_low"] > 0
    assert sum(row["exact_chart"] for row in effects.values()) == 8


def test_the_usual_changes_leave_alone_what_is_left_to_chance():
    fight = scenario(TWO_A_SIDE, {"guard.count": "1d3", "guard.readiness": "1d3"})
    names = [change["name"] for change in fight.sensitivity(runs=5, seed=1)["changes"]]
    assert [name for name in names if name.startswith("red") and ("Readiness" in name or "more" in name)] == []


def test_sobol_indices_are_near_those_worked_out_from_the_exact_odds():
    odds = np.array([[1 - (1 - HITS[dm]) ** rounds for rounds in (1, 2)] for dm in (0, 1, 2, 3)])
    exact = {"pistol.dm": odds.mean(axis=1).var() / odds.var(), "end.rounds": odds.mean(axis=0).var() / odds.var()}
    vary = {"end.rounds": "1..2", "weapons.spare.dm": "0..1", "pistol.dm": "0..3"}
    study = scenario(ONE_SHOT).sensitivity(vary, sobol=True, samples=128, runs=2000, seed=1)
    indices = {each["name"]: each for each in study["indices"]}
    assert list(indices) == ["pistol.dm", "end.rounds", "weapons.spare.dm"]
    assert {name: indices[name]["first"]["value"] for name in exact} == pytest.approx(exact, abs=0.07)
    assert all(holds(indices[name]["first"], index) for name, index in exact.items())
    assert indices["weapons.spare.dm"]["total"] == {"value": 0, "low": 0, "high": 0}


def test_a_measure_that_never_moves_has_indices_of_nothing():
    assert {each["total"]["high"] for each in estimate_indices(np.full((4, 8), 0.3))} == {0}


def solved(vary, target, **more):
    return scenario(ONE_SHOT).solve(vary, target, **{"runs": 2000, "seed": 1} | more)


@pytest.mark.parametrize("target", ["50%", 50, 0.5, "1/2"])
def test_a_target_between_two_values_gives_their_bracket(target):
    study = solved({"pistol.dm": "-2..5"}, target)
    assert (study["value"], study["bracket"], study["confirmed"]) == (None, [2, 3], True)


def test_a_target_that_a_value_meets_gives_that_value_from_other_dice_than_found_it():
    study = solved({"pistol.dm": "5..-2"}, HITS[1])
    assert (study["nearest"], study["bracket"]) == (1, [2, 0])
    searched = {row["pistol.dm"]: row["value"] for row in study.tables["search"]}
    fresh = {row["pistol.dm"]: row["value"] for row in study.tables["confirmation"]}
    assert all(near(value, HITS[dm], 2000) for dm, value in fresh.items())
    assert fresh != {dm: searched[dm] for dm in fresh}


def test_a_range_of_real_numbers_is_searched_in_few_steps():
    # A sure hit that is KIA or nothing worse than WIA: Bob survives unless the torso, 21% of wounds, kills.
    wounds = {"chart": "exact", "KIA": {"head": 0, "limbs": 0}, "INC": {"head": 0, "torso": 0, "limbs": 0}}
    fight = scenario(ONE_SHOT, {"rules.wounds": wounds, "pistol.dm": 8})
    study = fight.solve({"rules.wounds.KIA.torso": "0..100"}, "87.4%", measure="Bob survives", runs=3000, seed=1)
    assert study["nearest"] == pytest.approx(60, abs=13)
    assert study["bracket"][0] < study["nearest"] < study["bracket"][1]
    assert len(study["search"]) < 20


def test_a_target_out_of_reach_says_so():
    study = solved({"pistol.dm": "-2..1"}, "90%")
    assert (study["value"], study["bracket"], study["nearest"], study["confirmed"]) == (None, None, 1, False)
    assert study.answer.startswith("Neither end of this range")


@pytest.mark.parametrize("target", ["1", "150%", "lots"])
def test_an_unclear_target_is_refused(target):
    with pytest.raises(BadInput, match="target"):
        solved({"pistol.dm": "0..1"}, target)
