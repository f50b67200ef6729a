import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from command_line import TOP
from forced_dice import BLUE_FIRST, GRAZE, MISS, RED_FIRST, replay

from skirmish import events as ev
from skirmish.prepare.charts import wound_bands, wound_odds
from skirmish.scenario.model.kit import Armour, Weapon
from skirmish.scenario.model.rules import Wounds

ROWS = re.findall(
    r"^\| (Head|Torso|\w+ arm|\w+ leg) \|(.*)\|$", (TOP / "docs/rules.md").read_text("utf-8"), re.MULTILINE
)
PRINTED = {location.lower(): cells.replace(",", "").split("|") for location, cells in ROWS}
"""The manual's d66 chart: KIA, INC, WIA, and where armour stops fragments and bullets."""
D66 = [10 * first + second for first, second in product(range(1, 7), repeat=2)]
SHOOT = "who: Ann, attack: Bob, dice: [6, 6], "
ARMOURED = "armour: {head: 2, torso: 2, limbs: 2}"


def throws(cell):
    spans = [(int(span[:2]), int(span[-2:])) for span in cell.split()]
    return [throw for throw in D66 if any(first <= throw <= last for first, last in spans)]


def printed(throw, harm, armoured):
    for location, (*effects, fragments, bullets) in PRINTED.items():
        for effect, cell in zip(("KIA", "INC", "WIA"), effects, strict=True):
            if throw in throws(cell):
                if armoured and throw in throws(fragments if harm in ("fragment", "blunt") else bullets):
                    return location, "stopped"
                return location, "INC" if (effect, harm) == ("KIA", "blunt") else effect
    raise AssertionError(throw)


@pytest.mark.parametrize("harm", ["bullet", "blade", "fragment", "blunt"])
@pytest.mark.parametrize("armour", [1, 2])
def test_every_throw_of_the_d66_gives_what_the_manuals_table_does(harm, armour):
    steps = [
        f"who: Ann, attack: Bob {n}, dice: [6, 6], wound: [{throw // 10}, {throw % 10}], extra_action: true"
        for n, throw in enumerate(D66, 1)
    ]
    bob = f"count: 36, armour: {{head: {armour}, torso: {armour}, limbs: {armour}}}"
    fight = replay(RED_FIRST, *steps, Bob=bob, weapons=f"gun: {{attack: fire, harm: {harm}, rating: 2, range: 50}}")
    assert [(hit.location, hit.effect) for hit in fight.all(ev.Hit)] == [printed(t, harm, armour == 2) for t in D66]


def test_armour_counts_only_in_its_own_region():
    hits = [
        replay(RED_FIRST, SHOOT + f"wound: {dice}", Bob="armour: {torso: 3}").one(ev.Hit) for dice in ([3, 4], [4, 3])
    ]
    assert [(hit.location, hit.effect) for hit in hits] == [("torso", "stopped"), ("right arm", "WIA")]


def test_a_stopped_hit_is_no_wound_at_all():
    fight = replay(RED_FIRST, SHOOT + "wound: [3, 4]", f"who: Bob, attack: Ann, {MISS}", "round: 2", Bob=ARMOURED)
    assert (fight.dms(), fight.readiness("Bob")) == ({}, [2, 2])
    assert (fight.people["Bob"].status, fight.people["Bob"].wounds) == ("unhurt", ())


def test_a_blunt_weapon_knocks_out_where_another_would_kill():
    fight = replay(RED_FIRST, SHOOT + "wound: [1, 1]", Ann="at: east, weapons: [club]")
    assert (fight.one(ev.Hit).knocked_out, fight.people["Bob"].status, fight.outcome) == (True, "INC", "red")


@pytest.mark.parametrize(("rules", "dm"), [("", -2), ("wounds: {stack: true}", -4), ("wounds: {dm: -1}", -1)])
def test_the_wounded_fight_on_at_minus_2_which_a_second_wound_does_not_deepen(rules, dm):
    steps = RED_FIRST, SHOOT + "wound: [3, 1]", f"who: Cal, attack: Bob, {GRAZE}", f"who: Bob, attack: Ann, {MISS}"
    assert replay(*steps, Cal="", rules=rules).dms() == {"wound": dm}


@pytest.mark.parametrize(("dice", "dms"), [([3, 4], {"wound": -2}), ([4, 4], {})])
def test_first_aid_on_8_or_more_lifts_the_dm(dice, dms):
    steps = BLUE_FIRST, f"who: Dee, treat: Bob, dice: {dice}", f"who: Bob, attack: Ann, {MISS}"
    fight = replay(*steps, Bob="wounds: torso", Dee="")
    assert (fight.dms(), fight.people["Bob"].status, fight.one(ev.GaveFirstAid).treated) == (dms, "WIA", not dms)


def test_first_aid_adds_the_better_of_first_aid_and_physician_and_ones_own_wound():
    ann = "wounds: torso, skills: {first_aid: 1, physician: 3}"
    assert replay(RED_FIRST, "who: Ann, treat: Ann", Ann=ann).dms(ev.GaveFirstAid) == {"Physician": 3, "wound": -2}


def test_a_new_wound_brings_the_dm_back():
    steps = RED_FIRST, SHOOT + "wound: [3, 1]", f"who: Bob, attack: Ann, {MISS}"
    assert replay(*steps, Bob="wounds: head, treated: true").dms() == {"wound": -2}


def cells(chart, **settings):
    sizes = Counter()
    for band in wound_bands(Wounds(chart=chart, **settings))[1]:
        sizes[band.location, band.effect] = band.last - band.first + 1
    return [tuple(sizes[location, effect] for effect in ("KIA", "INC", "WIA")) for location in PRINTED]


def test_the_d100_chart_rounds_each_share_half_up():
    assert cells("d100") == [(9, 3, 9), (8, 3, 10), (0, 2, 13), (0, 2, 12), (0, 2, 13), (0, 2, 12)]


def test_the_simple_chart_takes_each_share_as_a_sixth():
    assert cells("d66_simple") == [(3, 1, 2), (2, 1, 3), *[(0, 1, 5)] * 4]


def test_an_effect_gets_cells_only_as_far_as_there_is_room():
    assert cells("d100", KIA={"limbs": 100}, INC={"limbs": 0})[2:4] == [(15, 0, 0), (14, 0, 0)]


@pytest.mark.parametrize(("harm", "stopped"), [("fragment", (0.25, 0.75, 0.375)), ("bullet", (0.04, 0.25, 0.125))])
def test_the_exact_chart_uses_the_percentages_unrounded(harm, stopped):
    odds = wound_odds(
        Wounds(chart="exact"), Weapon(attack="fire", harm=harm, rating=1), Armour(head=1, torso=1, limbs=1)
    )
    regions = (("head", 0.21, 0.44), ("torso", 0.21, 0.40), ("left leg", 0.145, 0.03))
    assert sum(odds.values()) == 1
    for (location, share, killed), stops in zip(regions, stopped, strict=True):
        expected = [share * stops, share * (1 - stops) * killed, share * (1 - stops) * 0.14]
        assert [float(odds[location, effect]) for effect in ("stopped", "KIA", "INC")] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("chart", "wound", "result"),
    [
        ("d100", 9, ("head", "KIA")),
        ("d100", 10, ("head", "INC")),
        ("d100", 100, ("left leg", "WIA")),
        ("d66_simple", [2, 3], ("torso", "INC")),
        ("exact", 210_000_001, ("torso", "KIA")),
    ],
)
def test_a_hit_throws_on_the_chart_that_the_rules_name(chart, wound, result):
    hit = replay(RED_FIRST, SHOOT + f"wound: {wound}", rules=f"wounds: {{chart: {chart}}}").one(ev.Hit)
    assert (hit.chart, (hit.location, hit.effect)) == (chart, result)


def test_a_weapon_may_have_its_own_shares():
    mine = Weapon(attack="fire", harm="fragment", rating=3, share={"head": 0, "torso": 20, "limbs": 80}, legs=100)
    by_location = Counter()
    for (location, _), chance in wound_odds(Wounds(chart="d100"), mine, Armour()).items():
        by_location[location] += chance
    assert by_location == {"torso": Fraction(1, 5), "right leg": Fraction(2, 5), "left leg": Fraction(2, 5)}


@pytest.mark.parametrize(
    ("fall", "ann", "dice", "wounds"),
    [
        ("fall: 3", "", [4, 5], 1),
        ("fall: 8.9", "", [4, 5], 2),
        ("fall: 6, surface: hard", "", [4, 5], 3),
        ("fall: 6, surface: soft", "", [4, 5], 1),
        ("fall: 6", "conditions: {drunk: -3}", [6, 6], 1),
        ("fall: 6", "skills: {breakfall: 1}", [4, 5], 1),
        ("fall: 3, surface: soft", "", [5, 5], 0),
    ],
)
def test_a_fall_gives_a_blunt_wound_for_each_3_m(fall, ann, dice, wounds):
    fight = replay(RED_FIRST, f"who: Ann, {fall}, dice: {dice}, wound: {[3, 1] * wounds}", Ann=ann)
    assert (fight.one(ev.Fell).wounds, fight.people["Ann"].wounds, fight.actions) == (wounds, ("torso",) * wounds, 0)


def test_a_fall_of_under_3_m_does_no_harm_even_on_a_hard_surface():
    assert not replay(RED_FIRST, "who: Ann, fall: 2.9, surface: hard").all(ev.Fell | ev.Hit)


def test_a_drop_on_the_map_is_a_fall_which_cannot_kill():
    step = "who: Ann, move: east, throws: {Ann: {breakfall: [1, 1], wound: [1, 1]}}"
    fight = replay(RED_FIRST, step, map="paths: [{between: [west, east], fall: 4}]")
    hit = fight.one(ev.Hit)
    assert (hit.attacker, hit.weapon, hit.effect, hit.at.name, fight.outcome) == ("", "fall", "INC", "east", "blue")
