from fractions import Fraction

import pytest
from command_line import skirmish
from icepool import d


def exactly(figure):
    return Fraction(figure["fraction"])


def effects(*arguments):
    return {name: exactly(figure) for name, figure in skirmish("odds", *arguments, "--json").json["effects"].items()}


@pytest.mark.parametrize(
    ("arguments", "dice", "needs"),
    [
        ("2d6", 2 @ d(6), 10),
        ("-2", 2 @ d(6) - 2, 10),
        ("--dm +1", 2 @ d(6) + 1, 10),
        ("2D6-2 --needs 8+", 2 @ d(6) - 2, 8),
        ("3d8+1 --dm 2 --needs 17", 3 @ d(8) + 3, 17),
        ("d66 --needs 41", 10 * d(6) + d(6), 41),
        ("1D66+3 --needs 20", 10 * d(6) + d(6) + 3, 20),
        ("9+2d6 --needs 17", 2 @ d(6) + 9, 17),
        ("d% --needs 76", d(100), 76),
        ("d00 --needs 76", d(100), 76),
        ("2d6+d4-1+2", 2 @ d(6) + d(4) + 1, 10),
        ("14-2d6", 14 - 2 @ d(6), 10),
        ("d20 --needs 21", d(20), 21),
        ("2d6 --set rules.throws.attack=8", 2 @ d(6), 8),
    ],
)
def test_the_odds_of_a_throw_agree_with_icepool(arguments, dice, needs):
    assert exactly(skirmish("odds", *arguments.split(), "--json").json) == dice.probability(">=", needs)


def test_a_hit_has_the_cells_of_the_d66_chart():
    assert {name: chance * 36 for name, chance in effects("rifle").items()} == dict(KIA=6, INC=6, WIA=24, stopped=0)


def test_armour_works_only_when_it_is_rated_for_the_weapon():
    assert effects("rifle", "ballistic vest")["stopped"] == 0
    assert effects("pistol", "Ballistic-Vest")["stopped"] == Fraction(2, 36)
    assert effects("shotgun", "head=2,torso=2")["stopped"] == Fraction(8, 36)
    assert effects("shotgun", "3")["stopped"] == Fraction(16, 36)


def test_a_dm_gives_the_odds_of_the_whole_attack():
    assert effects("rifle", "--dm", 0)["KIA"] == Fraction(1, 6) * Fraction(1, 6)


def test_a_scenarios_blunt_weapon_never_kills():
    assert effects("gin bottle", "--scenario", "pub-brawl")["INC"] == Fraction(12, 36)


def test_a_weapon_may_have_a_name_that_looks_like_dice():
    gun = "weapons={d30 gun: {attack: fire, harm: bullet, rating: 3}}"
    assert effects("d30 gun", "--set", gun)["KIA"] == Fraction(1, 6)


def test_the_d66_chart_is_the_one_in_the_rules():
    assert [list(row.values()) for row in skirmish("chart", "D66", "--json").json["charts"]["d66"]] == [
        ["head", "11-13", "14", "15-22", "13, 22", ""],
        ["torso", "23-25", "26", "31-34", "24-26, 32-34", "25, 34"],
        ["right arm", "", "35", "36-43", "42, 43", "43"],
        ["left arm", "", "44", "45-52", "51, 52", "52"],
        ["right leg", "", "53", "54-61", "56, 61", "61"],
        ["left leg", "", "62", "63-66", "65, 66", "66"],
    ]


@pytest.mark.parametrize("arguments", ["chart", "chart exact", "chart --json", "odds rifle", "odds rifle --json"])
def test_the_estimates_are_named_wherever_the_chart_is_used(arguments):
    assert "torso KIA 40%, limb KIA 3%, head INC 14% and limb INC 14%" in skirmish(*arguments.split()).out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("odds rifel", "Did you mean 'rifle'?"),
        ("odds rifle helmut", "Did you mean 'helmet'?"),
        ("odds rifle torso=7", "0 to 3"),
        ("odds 8", "a target or a DM"),
        ("odds 2d6 8", "--needs"),
        ("odds 2d6kh1", "cannot be read as dice"),
        ("odds 3d6!", "cannot be read as dice"),
        ("odds 4dF", "cannot be read as dice"),
        ("odds 2d", "cannot be read as dice"),
        ("odds 2d6>=8", "--needs"),
        ("odds 0d6", "cannot be thrown"),
        ("odds 99d99", "too big"),
        ("odds --dm lots", "--dm"),
        ("chart d20", "no chart"),
    ],
)
def test_a_question_that_has_no_answer_says_why(arguments, words):
    done = skirmish(*arguments.split())
    assert (done.status, words in done.err) == (2, True), done.err
