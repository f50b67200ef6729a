import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from small_fights import HITS, ONE_SHOT, TWO_A_SIDE, near, scenario

from skirmish import BadInput
from skirmish.scenario.document import parse_document
from skirmish.scenario.reader import parse_yaml
from skirmish.studies.factors import MOST_CELLS, read_factors

RUNS = 3000


@pytest.fixture(scope="module")
def compared():
    return scenario(ONE_SHOT).compare(runs=RUNS, seed=1)


def test_a_better_shot_on_the_same_dice_wins_every_fight_that_the_worse_one_does(compared):
    difference = compared["differences"]["steady"]["red"]
    assert near(difference["value"], HITS[1] - HITS[0], RUNS)
    assert difference["changed"] == round(difference["value"] * RUNS)
    assert compared["losses"]["steady"]["blue"] == difference
    assert "'steady' raises it" in compared.answer


def test_a_weapon_that_nobody_carries_makes_a_difference_of_exactly_nothing(compared):
    assert {difference["value"] for difference in compared["differences"]["spare kit"].values()} == {0}
    assert compared["changed_run"]["spare kit"] is None
    assert "'spare kit' makes no difference" in compared.answer


def test_the_interval_of_a_difference_of_chances_stays_within_what_is_possible():
    sure = scenario(ONE_SHOT).compare({"sure": {"Ann.skills.firearms": 30}}, runs=2, seed=1)
    difference = sure["differences"]["sure"]["red"]
    assert -1 <= difference["low"] < difference["value"] <= difference["high"] == 1


def test_the_run_that_is_named_really_has_another_winner(compared):
    fight, run = scenario(ONE_SHOT), compared["changed_run"]["steady"]
    assert (fight.run(1, run).outcome, fight.variant("steady").run(1, run).outcome) == ("draw", "red")


def test_a_variant_is_the_batch_of_that_variant(compared):
    batch = scenario(ONE_SHOT).variant("steady").batch(runs=RUNS, seed=1)
    assert all(compared["variants"]["steady"][key] == batch[key] for key in ("outcomes", "combatants", "actions"))


def test_pairs_stay_in_step_across_stripes(compared, monkeypatch):
    monkeypatch.setattr("skirmish.batch.trials.STRIPE", 700)
    assert scenario(ONE_SHOT).compare(runs=RUNS, seed=1).data == compared.data


def test_a_new_name_gives_new_dice_and_is_too_close_to_call():
    other = {"Cat": {"readiness": 1, "weapons": ["pistol"], "orders": ["attack"]}}
    fight = scenario(ONE_SHOT)
    studies = [fight.compare({"Cat": {"red.members": other}}, runs=300, seed=seed) for seed in range(10)]
    assert sum("too close to call" in study.answer for study in studies) >= 8


def test_any_variant_can_be_the_base_and_a_change_needs_no_name():
    study = scenario(ONE_SHOT).compare(["pistol.dm=-1"], base="steady", runs=RUNS, seed=1)
    assert list(study["variants"]) == ["steady", "pistol.dm=-1"]
    assert near(-study["effects"]["pistol.dm=-1"]["value"], HITS[1] - HITS[-1], RUNS)


@pytest.mark.parametrize(
    ("measure", "exact"),
    [
        ("Red", 11 / 36),
        ("red wins", 11 / 36),
        ("a win for red", 11 / 36),
        ("blue's losses", 11 / 36),
        ("bob survives", 25 / 36),
        ("nobody on blue dies", 25 / 36),
        ("no-deaths:red", 1),
        ("draw", 25 / 36),
        ("length", 1 + 5 / 6),
    ],
)
def test_each_measure_has_its_exact_value_over_two_shots(measure, exact):
    study = scenario(ONE_SHOT, {"end.rounds": 2}).compare(["spare kit"], measure=measure, runs=1500, seed=2)
    assert near(study["levels"]["base"]["value"] - int(exact), exact % 1, 1500)


def test_a_measure_must_name_someone_who_is_in_every_cell():
    with pytest.raises(BadInput, match="Did you mean 'Bob'"):
        scenario(ONE_SHOT).compare(measure="Bobb survives")
    with pytest.raises(BadInput, match=r"no 'guard 2' in the scenario with guard\.count=1"):
        scenario(TWO_A_SIDE).sweep({"guard.count": "1..2"}, measure="guard 2 survives")


def test_a_grid_has_every_combination_with_its_exact_odds():
    study = scenario(ONE_SHOT).sweep({"pistol.dm": "0..2", "end.rounds": [1, 3]}, runs=1000, seed=1)
    rows = study.tables["cells"]
    assert [(row["pistol.dm"], row["end.rounds"]) for row in rows] == [(d, r) for d in range(3) for r in (1, 3)]
    assert all(near(row["value"], 1 - (1 - HITS[row["pistol.dm"]]) ** row["end.rounds"], 1000) for row in rows)
    assert study.answer.partition(". It is lowest")[0].endswith("with pistol's DM: 2 and round limit: 3")


def test_a_latin_hypercube_uses_each_stretch_of_each_range_once():
    vary = {"pistol.dm": "-2..5", "end.rounds": "1..8", "pistol.range": "40..120"}
    cells = [cell["set"] for cell in scenario(ONE_SHOT).sweep(vary, cells=8, runs=10, seed=1)["cells"]]
    assert sorted(cell["pistol.dm"] for cell in cells) == list(range(-2, 6))
    assert sorted(cell["end.rounds"] for cell in cells) == list(range(1, 9))
    assert sorted((cell["pistol.range"] - 40) // 10 for cell in cells) == list(range(8))


def test_a_sweep_that_the_chart_flattens_says_so():
    def swept(chart, values):
        fight = scenario(TWO_A_SIDE, {"rules.wounds.chart": chart})
        return fight.sweep({"rules.wounds.KIA.torso": values}, runs=100, seed=1)

    flat = swept("d66", "39..41")
    assert "in every case" in flat.answer
    assert "rounds some values of 'wounds to the torso that kill'" in flat["notes"][0]
    assert swept("exact", "39..41")["notes"] == swept("d66", [10, 70])["notes"] == []


DOCUMENT = parse_document(ONE_SHOT)


def factor(path, values):
    return read_factors(DOCUMENT, {path: values})[0]


@pytest.mark.parametrize(
    ("path", "written", "values"),
    [
        ("pistol.dm", "-1..+2", (-1, 0, 1, 2)),
        ("pistol.dm", "3 to 1", (3, 2, 1)),
        ("pistol.dm", "1,2,5..6", (1, 2, 5, 6)),
        ("pistol.dm", "1\u20133", (1, 2, 3)),
        ("pistol.dm", "[1, 3]", (1, 3)),
        ("Ann.team", "1-3", ("1-3",)),
        ("rules.throws.attack", "8+..10+", (8, 9, 10)),
        ("pistol.range", "10 Yds to 11 Yds", ("10 yds", "11 yds")),
        ("rules.morale.losses", "0%..1% step 0.5%", (0, "0.5%", 1)),
        ("pistol.dm", range(2), (0, 1)),
        ("pistol.range", "0.1..0.3 step 0.1", (0.1, 0.2, 0.3)),
        ("pistol.range", "10 yd..30 yd step 10", ("10 yd", "20 yd", "30 yd")),
        ("pistol.range", "1,5; 2,5", ("1,5", "2,5")),
        ("rules.morale.losses", "10%..50% by 20%", (10, 30, 50)),
        ("Ann.weapons", "[pistol, spare],[spare]", ("[pistol, spare]", "[spare]")),
        ("rules.wounds.chart", "d66, exact", ("d66", "exact")),
    ],
)
def test_values_are_read_as_people_write_them(path, written, values):
    assert factor(path, written).listed() == values


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["pistol.range", "pistol.dm", "Ann.team"]),
    st.lists(st.sampled_from([*'0259,;.-+ %[]{":', "..", " step ", " to ", "yd", "\u0663"]), max_size=8).map("".join),
)
def test_any_values_are_listed_or_refused(path, written):
    try:
        answered = 1 <= len(factor(path, written).listed()) <= MOST_CELLS
    except BadInput as error:
        answered = path in str(error)
    assert answered


def test_a_decimal_comma_is_never_silently_two_numbers():
    for path, written in (
        ("pistol.range", "1,5"),
        ("Ann.ammunition", "1,500"),
        ("pistol.range", parse_yaml("[2,5]", "")),
    ):
        assert "read as 2 values" in factor(path, written).note
    for path, written in ("pistol.range", "1.5,2.5"), ("pistol.dm", "1,5"), ("pistol.range", parse_yaml("[2, 5]", "")):
        assert factor(path, written).note == ""
    for unclear in ("1,000", "0,5..2", "1,500..2,000"):
        with pytest.raises(BadInput, match="comma"):
            factor("pistol.range", unclear)


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({}, "something to vary"),
        ({"pistol.dm": ""}, "missing"),
        ({"pistol.dm": "1.."}, "Write a range"),
        ({"pistol.dm": "1..5 step 0"}, "step above 0"),
        ({"pistol.range": "0.5..2"}, "needs a step"),
        ({"end.rounds": "1..999999999999"}, "too many"),
        ({"end.rounds": "1..200", "pistol.range": "1..200"}, "40,000 cells"),
        ({"pistol.dm": "1", "weapons.pistol.dm": "2"}, "the same value"),
        ({"Ann.readiness": "2..4"}, "readiness=4"),
    ],
)
def test_a_sweep_that_cannot_be_played_is_refused_before_anything_is_written(tmp_path, vary, message):
    with pytest.raises(BadInput, match=message):
        scenario(ONE_SHOT).sweep(vary, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
