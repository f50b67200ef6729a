"""Care and a campaign against answers worked out here, in fractions, from the manual's words alone."""

from fractions import Fraction
from itertools import product
from math import ceil, sqrt

import pytest
import yaml

import skirmish

RUNS = 200_000 if skirmish.COMPILED else 4000
CHART = {"KIA": Fraction(6, 36), "INC": Fraction(6, 36), "WIA": Fraction(24, 36)}
NEEDS, DM = {"WIA": 4, "INC": 7, "KIA": 10}, {"none": 0, "first aid": 1, "physician": 3}
MINUTES = {"WIA": (24 * 60, 168 * 60), "INC": (60, 6 * 60)}
"""By itself, and with first aid."""
LIVES = [ceil(Fraction(10 * n, 11)) for n in range(1, 12)]
LIVES += [10 + ceil(Fraction(50 * n, 23)) for n in range(1, 24)] + [60 + 20 * n for n in range(1, 10)]
"""The minutes of the 43 faces that are not death at once."""


def makes(needs):
    return Fraction(sum(a + b >= needs for a, b in product(range(1, 7), repeat=2)), 36)


def ends(state, care, wait, aided, clock=0):
    """The chance of mending at each state, by the state and whether any care reached the wound. The rest die."""
    if state != "KIA":
        aided = aided or (care != "none" and wait <= clock + MINUTES[state][0])
        clock += MINUTES[state][aided]
    given = "physician" if care == "physician" and wait <= clock else "first aid" if aided else "none"
    mends = makes(NEEDS[state] - DM[given]) if state != "KIA" or given == "physician" else 0
    worse = {} if state == "KIA" else ends("INC" if state == "WIA" else "KIA", care, wait, aided, clock)
    return {(state, given != "none"): mends} | {key: (1 - mends) * chance for key, chance in worse.items()}


def after(effect, care, wait, first_aid):
    """`first_aid` is the chance that a friend's succeeds."""
    found = {}
    for aided, chance in (True, first_aid), (False, 1 - first_aid):
        lives = [(max(life, 240) if aided else life, Fraction(1, 100)) for life in LIVES]
        for clock, weight in lives if effect == "KIA" else [(0, 1)]:
            for key, mends in ends(effect, care, wait, aided, clock).items():
                found[key] = found.get(key, 0) + chance * weight * mends
    return found


def assert_agrees(figure, exact):
    assert abs(figure["share"] - exact) <= 4 * sqrt(exact * (1 - exact) / RUNS), (figure, float(exact))


def fight(red, members):
    """Bob always shoots first, at Ann, and hits on 6 or more. There is one round."""
    bob = {
        "readiness": 3,
        "weapons": ["gun"],
        "skills": {"firearms": 4, "leadership": 9},
        "orders": [{"attack": "Ann"}],
    }
    return yaml.safe_dump(
        {
            "weapons": {"gun": {"attack": "fire", "harm": "bullet", "rating": 2, "range": 100}},
            "sides": {"red": red | {"members": members}, "blue": {"members": {"Bob": bob}}},
            "end": {"rounds": 1},
        }
    )


@pytest.mark.parametrize("care", DM)
@pytest.mark.parametrize("wait", [5, 90, 600])
def test_the_chance_of_dying_with_a_friend_at_hand(tmp_path, care, wait):
    members = {"Ann": {"orders": ["hold"]}, "Cal": {"orders": ["hold"], "skills": {"first aid": 1}}}
    (file := tmp_path / "shot.yaml").write_text(fight({"care": care, "help": f"{wait} minutes"}, members))
    odds = skirmish.load(file).batch(runs=RUNS, seed=1, workers=1)
    lives = {effect: sum(after(effect, care, wait, makes(7) * (care != "none")).values()) for effect in CHART}
    assert_agrees(odds["combatants"]["Ann"]["dies"], makes(6) * sum(CHART[e] * (1 - lives[e]) for e in CHART))
    assert_agrees(odds["combatants"]["Ann"]["KIA"], makes(6) * CHART["KIA"])
    assert_agrees(odds["people"]["Ann"]["saved"], makes(6) * CHART["KIA"] * lives["KIA"])


@pytest.mark.parametrize("care", ["none", "physician"])
def test_a_campaign_of_two_fights(tmp_path, care):
    """Ann is shot at, and ten days later is shot at again and fires back. When she falls, the field is lost."""
    for name, orders in ("first", ["hold"]), ("second", ["attack"]):
        ann = {"weapons": ["gun"], "skills": {"firearms": 3}, "orders": orders}
        (tmp_path / f"{name}.yaml").write_text(fight({"care": care}, {"Ann": ann}))
    (file := tmp_path / "both.yaml").write_text("party: red\nfights: [first.yaml, {scenario: second.yaml, days: 10}]")
    odds = skirmish.load_campaign(file).batch(runs=RUNS, seed=2, workers=1)

    hit, own_aid = makes(6), makes(10) * (care != "none")
    mends = {
        "WIA": after("WIA", care, 30, own_aid),
        "INC": after("INC", care, 150, 0),
        "KIA": after("KIA", care, 150, 0),
    }
    dies = hit * sum(CHART[effect] * (1 - sum(mends[effect].values())) for effect in CHART)
    # Half of the 7 to 14 days of a step are 10 or fewer, and two steps never are.
    steady, shaky = 1 - hit, Fraction(0)
    for effect in CHART:
        for (state, treated), chance in mends[effect].items():
            half = hit * CHART[effect] * chance / 2
            steady += half * (state == "WIA") + half * treated
            shaky += half * (not treated)
    wins = (1 - hit) * (steady * makes(7) + shaky * makes(9)) + hit * CHART["WIA"] * (steady + shaky) * makes(9)
    wins *= CHART["KIA"] + CHART["INC"]

    ann, second = odds["combatants"]["Ann"], odds["fights"][1]
    assert_agrees(ann["dies_in"][0], dies)
    assert_agrees(ann["dies_in"][1], (steady + shaky) * dies)
    assert_agrees(ann["dies"], dies + (steady + shaky) * dies)
    assert_agrees(second["party"]["nobody_fit"], 1 - steady - shaky)
    assert_agrees(second["outcomes"]["red"], wins)
