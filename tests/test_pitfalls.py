"""Faults that users of similar tools have met, each as a small scenario put through the public API."""

import pytest
from small_fights import EVERY_HIT_KILLS, TWO_A_SIDE, near, scenario

from skirmish import events as ev


def test_two_watchers_who_could_set_each_other_off_fire_once_each_and_the_clock_moves_on():
    fight = scenario("""
        templates: {watcher: {readiness: 3, weapons: rifle, conditions: {blind: -9}, orders: overwatch}}
        sides:
          red: {members: {Ann: {like: watcher}, Cal: {like: watcher, orders: [{attack: , if: {round: 2}}]}}}
          blue: {members: {Bob: {like: watcher}}}
        end: 2
    """).run(seed=1)
    reactions = [event.who for event in fight.events if isinstance(event, ev.Attacked) and event.overwatch]
    assert sorted(reactions) == ["Ann", "Bob"]
    assert (fight.outcome, fight.rounds) == ("draw", 2)


@pytest.mark.parametrize("names", [("red", "blue"), ("blue", "red"), ("zebra", "aardvark")], ids=" v ".join)
def test_the_first_side_has_no_edge_even_where_the_first_to_fire_wins(names):
    """Here a tie in initiative that went by the order of the file would be worth eight points."""
    three = "{count: 3, readiness: 3, weapons: rifle, skills: {firearms: 9}, orders: attack}"
    sides = "".join(f"\n  {name}: {{members: {{{name}s: {three}}}}}" for name in names)
    outcomes = scenario(f"{EVERY_HIT_KILLS}\nsides:{sides}").batch(runs=3000, seed=1, workers=1)["outcomes"]
    assert all(near(outcomes[name]["share"], 0.5, 3000) for name in names)


def test_sight_is_mutual_past_a_diagonal_wall_and_round_a_corner():
    lines = scenario("""
        map:
          grid: |
            ....#....
            ...#.....
            ..#...##.
            ......#..
            .........
        sides: {red: {members: {Ann: {at: A1}}}, blue: {members: {Bob: {at: I5}}}}
    """).lines
    assert set(lines.edges) == {(target, shooter) for shooter, target in lines.edges}
    assert [lines.has_edge(*ends) for ends in (("A1", "A5"), ("C2", "D3"), ("H4", "F2"))] == [True, False, False]


def test_a_batch_waits_for_a_whole_side_that_arrives_in_round_3():
    batch = scenario(TWO_A_SIDE, {"blue.arrives": 3}).batch(runs=200, seed=1)
    assert batch["rounds"]["middle"][0] >= 3
    assert batch["outcomes"]["blue"]["count"] > 0


def test_three_sides_share_out_every_fight_and_their_differences_cancel():
    sides = "".join(f"\n  {side}: {{members: {{{side}s: {{count: 2, weapons: rifle}}}}}}" for side in "abc")
    study = scenario(f"sides:{sides}").compare(["as.count=3"], runs=100, seed=1)
    for batch in study["variants"].values():
        assert sum(outcome["share"] for outcome in batch["outcomes"].values()) == pytest.approx(1)
    differences = study["differences"]["as.count=3"]
    assert differences["a"]["value"] > 0
    assert sum(difference["value"] for difference in differences.values()) == pytest.approx(0, abs=1e-9)


def test_a_weapon_that_nobody_carries_changes_no_fight_and_gets_no_weight():
    fight, changes = scenario(TWO_A_SIDE), {"rifle.dm": 3, "weapons.sling": "{attack: fire, harm: blunt, rating: 1}"}
    variants = fight.compare({"idle": changes}, runs=100, seed=1)["variants"]
    assert variants["idle"] == variants["base"]
    (ranked,) = fight.sensitivity({"rifle.dm": 3}, runs=100, seed=1)["changes"]
    assert (ranked["effect"]["value"], ranked["effect"]["changed"], ranked["effect"]["clear"]) == (0, 0, False)
