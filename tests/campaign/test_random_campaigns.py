"""Campaigns of random scenarios."""

import json
from random import Random

import pytest
from drivers.random_scenarios import Builder

import skirmish


@pytest.mark.parametrize("number", range(12 if skirmish.COMPILED else 4))
def test_both_drivers_and_the_story_of_each_run_agree(tmp_path, number):
    builder, fights = Builder(random := Random(number)), []
    for name in "abc":
        data = builder.scenario() | ({"darkness": {"one_of": [False, True]}} if name == "b" else {})
        for member in data["sides"]["red"]["members"].values():
            member.pop("count", None)
        (tmp_path / f"{name}.yaml").write_text(json.dumps(data), "utf-8")
        rest = {"days": random.choice((0, 8, 20)), "resupply": random.random() < 0.3} if fights else {}
        fights.append({"scenario": f"{name}.yaml", **rest})
    (file := tmp_path / "war.yaml").write_text(json.dumps({"party": "red", "fights": fights}), "utf-8")
    war = skirmish.load_campaign(file)
    odds = war.batch(runs=6, seed=number, workers=1)
    assert odds.data == war.batch(runs=6, seed=number, workers=1, engine="simpy").data
    runs = [war.run(number, run) for run in range(6)]
    for name, person in odds["combatants"].items():
        died = sum(run.summary()["combatants"][name]["dies"] for run in runs)
        assert died == person["dies"]["count"] == sum(each["count"] for each in person["dies_in"])
    assert all("At the end of the campaign" in run.story(explain=True) for run in runs)
