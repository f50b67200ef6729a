"""How near people go to the enemy, and when they give ground."""

import pytest
from orders.drill import stops
from orders.fights import fight, stories, told

from skirmish import events as ev

HALL = """
map:
  scale: 2
  grid: |
    ........................
    ........................
    ........................
    ........................
    ........................
sides:
  red: {members: {Ann: {at: B3, readiness: 2, weapons: [rifle]}}}
  blue:
    skills: {firearms: -9, melee: -9, brawling: -9}
    members: {Bob: {at: N3, readiness: 2, weapons: [rifle], orders: [attack]}}
end: {rounds: 6}
"""


def hall(*rows, **changes):
    return fight(HALL, **({"map__grid": "\n".join(rows)} if rows else {}), **changes)


def column(square):
    return square.rstrip("0123456789")


def test_a_gunman_who_is_caught_by_a_knife_stands_and_shoots():
    chased = hall(Ann__at="M3", Ann__skills={"firearms": -1}, Bob__weapons=["knife"], Bob__orders=["charge", "attack"])
    for story in stories(chased):
        assert not stops(story)
        assert told([story], ev.Attacked, "Ann")


@pytest.mark.parametrize(("readiness", "dashes"), [(1, False), (2, True)])
def test_the_outgunned_go_toward_the_enemy_for_cover_only_if_one_turn_will_get_them_there(readiness, dashes):
    wall = ["." * 18] * 2 + ["..........|......."] * 2 + ["." * 18]
    outgunned = hall(*wall, Ann__readiness=readiness, Ann__at="C3", Bob__at="P3:P4", Bob__count=2, end__rounds=2)
    for story in stories(outgunned):
        assert ("J" in map(column, stops(story))) == dashes


def test_a_gunman_does_not_run_past_an_enemy_to_get_behind_their_cover():
    passage = ["####################", "..........|.........", "....................", "####################"]
    played = stories(hall(*passage, Ann__at="C2", Ann__readiness=3, Ann__skills={"firearms": 1}, Bob__at="L2"))
    assert told(played, ev.Attacked, "Ann")
    assert all(column(spot.name) < "L" for move in told(played, ev.Moved, "Ann") for spot in move.through)


def test_a_gunman_gets_out_of_a_blast_on_the_side_away_from_the_enemy():
    throws = {"weapons": ["grenade"], "at": "A1", "skills": {"throwing": 9}, "orders": [{"throw": "L3"}]}
    bob = {"at": "P3", "weapons": ["rifle"], "orders": ["hold"]}
    changes = {"Ann__at": "L3", "Ann__orders": ["evade"], "blue__members": {"Bob": bob, "Cy": throws}}
    moves = told(stories(hall(**changes, end__rounds=2, rules__blast__timed=20), 20), ev.Moved, "Ann")
    assert moves
    assert all(column(move.through[-1].name) < "N" for move in moves)


def test_someone_who_has_come_out_for_a_shot_takes_cover_that_is_as_good_to_shoot_from():
    lane = fight("""
map:
  positions: {dip: [-5, 0], gap: [0, 0], hedge: {at: [0, 10], cover: 1}, knoll: [140, 5]}
  paths: [[dip, gap], [gap, hedge]]
  lines: [[gap, knoll], [hedge, knoll]]
sides:
  red: {members: {Ann: {count: 10, at: dip, readiness: 2, weapons: [rifle]}}}
  blue: {members: {Bob: {at: knoll, readiness: 3, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}}}
end: {rounds: 7}
""")
    shots = [shot for shot in told(stories(lane), ev.Attacked, "Ann") if shot.round > 4]
    assert {shot.at.name for shot in shots} == {"hedge"}


def test_an_archer_takes_up_a_hand_weapon_in_a_melee_though_it_costs_a_turn():
    changes = {"Ann__weapons": ["bow", "axe"], "Ann__readiness": 1, "Bob__weapons": ["sword"], "Bob__at": "C3"}
    assert {blow.weapon for blow in told(stories(hall(**changes)), ev.Attacked, "Ann")} == {"axe"}


WALL = """
map: {positions: {lane: [0, 0], wall: {at: [60, 0], cover: 2}}}
sides:
  red: {members: {Ann: {count: 2, at: lane, readiness: 2, weapons: [shotgun]}}}
  blue:
    skills: {firearms: -9, brawling: -9}
    members: {Bob: {count: 2, at: wall, readiness: 2, weapons: [shotgun], orders: [attack]}}
end: {rounds: 8}
"""


def test_nobody_halts_in_the_open_before_a_manned_wall():
    for story in stories(fight(WALL)):
        assert "wall" in stops(story, "Ann 1")


def test_a_defender_does_not_step_back_from_a_position_when_a_gunman_comes_in():
    entered = fight(WALL, Ann__count=1, Ann__at="wall", Bob__count=1, end__rounds=3)
    for story in stories(entered):
        assert told([story], ev.Attacked, "Ann")
        assert not told([story], ev.Moved)


@pytest.mark.parametrize(("enemies", "sallies"), [(1, True), (2, False)])
def test_nobody_leaves_good_cover_to_go_for_twice_their_number(enemies, sallies):
    changes = {"Ann__count": 1, "Ann__weapons": ["sword"], "Bob__count": enemies, "lane__cover": 2, "end__rounds": 3}
    # The shooting has begun before she first acts.
    played = stories(fight(WALL, **changes, Ann__readiness=1, Bob__skills={"leadership": 9}))
    assert bool(told(played, ev.Moved)) == sallies
