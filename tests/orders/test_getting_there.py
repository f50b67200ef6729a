"""Where people with no orders go, and when."""

import pytest
from orders.fights import fight, shares, stories, told

from benchmarks.sense.umpire import faults_in
from skirmish import COMPILED, load
from skirmish import events as ev
from skirmish.play import Simulation

compiled_only = pytest.mark.skipif(not COMPILED, reason="Thousands of fights are too slow in plain Python.")


def test_a_door_with_an_enemy_right_behind_it_is_opened():
    rooms = fight("""
map: {grid: "...#...\\n...+...\\n...#..."}
sides:
  red: {members: {Ann: {at: D2, readiness: 2, weapons: [carbine]}}}
  blue: {members: {Bob: {at: E2, readiness: 2, weapons: [carbine], doctrine: hold}}}
""")
    assert shares(rooms, 20)[2] == 0


MINEFIELD = """
map:
  grid: |
    ...............
    ...............
    ...............
    ...............
    ...............
    ...............
  areas: {field: F1:J4}
  mines: [{at: field, laid_by: blue}]
sides:
  red: {members: {raider: {at: A2, count: 7, readiness: 2, weapons: [knife], doctrine: assault}}}
  blue: {members: {Bob: {at: O2, orders: [hold]}}}
"""


def test_after_one_mine_the_rest_go_round_and_those_with_no_room_to_strike_still_come_up():
    for story in stories(fight(MINEFIELD)):
        assert sum(isinstance(event, ev.Exploded) for event in story) == 1
        assert len({move.who for move in told([story], ev.Moved)}) == 7


def test_nobody_withdraws_through_an_enemy_in_a_corridor():
    corridor = fight("""
map: {grid: "########\\n........\\n########", areas: {gate: H2}}
sides:
  red: {members: {runner: {count: 4, at: "A2:D2", readiness: 2, orders: [{withdraw: gate}]}}}
  blue: {members: {Bob: {at: gate, weapons: [pistol], orders: [hold]}}}
""")
    assert told(stories(corridor, 1), ev.Moved)
    assert not told(stories(corridor, 1), ev.Left)


def test_an_ambush_from_good_concealment_is_sprung_on_twenty_pairs_of_eyes():
    ford = fight("""
map: {positions: {road: [-120, 0], ford: [0, 0], banks: {at: [30, 10], cover: 2, concealment: 3}}}
sides:
  ambushers: {members: {rifleman: {count: 12, at: banks, hidden: true, weapons: [rifle], doctrine: ambush}}}
  column: {members: {trooper: {count: 20, at: road, readiness: 2, weapons: [rifle], doctrine: patrol, route: [ford]}}}
surprise: {by: ambushers, when: {enemy at: ford}}
end: {rounds: 14}
""")
    assert sum(any(isinstance(event, ev.SurpriseThrown) for event in story) for story in stories(ford)) >= 8


ACROSS_A_FIELD = """
map: {positions: {w: {at: [0, 0], cover: 2}, e: {at: [200, 0], cover: 2}}}
sides:
  red: {members: {r: {count: 5, at: w, readiness: 1, weapons: [rifle], skills: {firearms: 1}}}}
  blue: {members: {b: {count: 5, at: e, readiness: 1, weapons: [rifle], skills: {firearms: 1}}}}
"""


@compiled_only
@pytest.mark.parametrize("better", [{"r__readiness": 2}, {"r__readiness": 3}, {"r__skills__leadership": 1}], ids=str)
def test_better_troops_do_better_across_an_open_field(better):
    wins, losses, _ = shares(fight(ACROSS_A_FIELD, **better), 1000)
    assert wins - losses > 0.05


def test_riflemen_close_on_the_pinned_only_as_far_as_enough_stay_to_keep_them_down():
    pinned = fight(ACROSS_A_FIELD, b__orders=["hold"], e__at=[60, 0], end__rounds=4)
    for story in stories(pinned):
        assert 0 < len({move.who for move in told([story], ev.Moved)}) <= 2


def test_holders_go_out_to_finish_a_long_fight_only_at_two_to_one():
    text = """
weapons: {blanks: {attack: fire, harm: bullet, rating: 1, range: 20, automatic: true}}
map: {positions: {post: {at: [0, 0], cover: 2}, wall: {at: [25, 0], cover: 3}}}
sides:
  red: {members: {guard: {count: 2, at: post, readiness: 2, weapons: [blanks], doctrine: hold}}}
  blue: {members: {Bob: {at: wall, readiness: 2, weapons: [rifle], orders: [hold]}}}
end: {rounds: 14}
"""
    assert min(move.round for move in told(stories(fight(text), 1), ev.Moved)) > 10
    assert not told(stories(fight(text, guard__count=1), 1), ev.Moved)


ROADSIDE = """
map: {positions: {road: [0, 0], ditch: {at: [0, 8], cover: 2}, church: {at: [120, 0], cover: 1}}}
sides:
  patrol:
    at: road
    members: {rifleman: {readiness: 3, weapons: [sniper rifle], skills: {firearms: 2}}, medic: {weapons: [pistol]}}
  partisans: {members: {sniper: {count: 2, at: church, readiness: 2, weapons: [sniper rifle], orders: [hold]}}}
end: {rounds: 2}
"""


@pytest.mark.parametrize("weapons", [["pistol"], []])
def test_someone_who_cannot_reach_the_enemy_gets_out_of_the_open(weapons):
    for story in stories(fight(ROADSIDE, medic__weapons=weapons, rifleman__skills__leadership=0), 3):
        assert [move.toward.name for move in told([story], ev.Moved, "medic")] == ["ditch"]


def test_the_unarmed_leave_swordsmen_to_their_armed_friends_but_join_a_fist_fight():
    text = """
map: {positions: {cart: [0, 0], trees: [25, 0]}}
sides:
  escort: {at: cart, members: {guard: {count: 2, weapons: [sword]}, merchant: {}}}
  bandits: {members: {bandit: {count: 3, at: trees, weapons: [axe], orders: [hold]}}}
end: {rounds: 3}
"""
    assert not told(stories(fight(text), 3), ev.Moved, "merchant")
    assert told(stories(fight(text, bandit__weapons=[]), 3), ev.Moved, "merchant")


def test_bystanders_leave_the_map_by_the_way_that_is_clear():
    lobby = fight("""
weapons: {blanks: {attack: fire, harm: bullet, rating: 1, range: 100, dm: -20, automatic: true}}
rules: {fire: {stray: 0}}
map: {grid: "...#########\\n...+........\\n...#########"}
sides:
  red: {members: {Ann: {at: J2, weapons: [blanks], orders: [attack]}}}
  blue: {members: {Bob: {at: L2, readiness: 2, orders: [hold]}}}
  public: {neutral: true, members: {customer: {count: 2, at: "F2:G2"}}}
end: {rounds: 6}
""")
    assert len(told(stories(lobby, 1), ev.Left, "customer")) == 2


def test_a_search_party_stays_together_when_its_guide_turns_a_corner():
    cellar = fight("""
map:
  grid: |
    #################
    #.......#.......#
    #.#####.#.#####.#
    #.#####...#####.#
    #.#############.#
    #...............#
    #######.#########
    #######.#########
    #################
sides:
  red: {members: {officer: {count: 3, at: "H6:H8", readiness: 2, weapons: [pistol]}}}
  blue: {members: {Bob: {at: H4, weapons: [pistol], orders: [hold]}}}
end: {rounds: 2}
""")
    for story in stories(cellar):
        assert len({move.who for move in told([story], ev.Moved) if move.order.endswith("searching")}) == 1


@pytest.mark.parametrize(
    ("name", "folly"),
    [
        ("patrol-ambush", "trades shots at arm's length"),
        ("house-clearing", "never closes on the pinned"),
        ("house-clearing", "flees on the spot"),
        ("platoon-action", "takes command while broken"),
        ("platoon-action", "surrenders to the weaker"),
    ],
)
def test_the_bundled_fights_are_free_of_the_follies_that_they_invite(name, folly):
    prepared = load(name)._prepared
    assert folly not in {fault[0] for seed in (1, 2) for fault in faults_in(Simulation(prepared, seed).finish())}
