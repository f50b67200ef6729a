"""What comes first: who moves, and what a scarce action is spent on."""

import pytest
from orders.drill import deeds, drill, log, times_fired
from orders.fights import fight, shares, stories, told

from skirmish import events as ev

DELAY = "Ann.orders: [{delay: as needed}]"


def test_out_of_contact_people_delay_in_the_rounds_when_the_enemy_has_the_lot():
    apart = drill(f"{DELAY}, Xan.at: lane, Xan.orders: [{{delay: as needed}}, watch], end.rounds: 1")
    rounds = [[each.who for each in story if isinstance(each, ev.Delayed)] for story in stories(apart, 20)]
    assert {tuple(each) for each in rounds} == {("Ann",), ("Xan",)}
    assert times_fired(apart) == [rounds[1].count("Ann")]


@pytest.mark.parametrize("setting", ["Ann.weapons: [rifle]", "Xan.at: store"])
def test_nobody_with_a_shot_or_an_enemy_close_by_needs_to_delay(setting):
    assert not told(stories(drill(f"{DELAY}, {setting}")), ev.Delayed)


@pytest.mark.parametrize(("weapon", "deed"), [("blanks", ev.GaveOrders), ("rattle", ev.FiredOn)])
def test_a_leader_keeps_a_last_action_for_a_burst(weapon, deed):
    setting = "Ann.readiness: 1, Ann.skills.leadership: 1, Ann.orders: [{give_orders: as needed}, suppress]"
    story = log(drill(f"{setting}, Ann.weapons: [{weapon}], Bob.readiness: 0, Xan.orders: [{{attack: Bob}}]"))
    assert isinstance(next(each for each in deeds(story) if each.round == 2), deed)


GAP = """
map:
  positions: {hedge: [0, 0], wall: {at: [18, 0], cover: 3}, barn: {at: [9, 45], cover: 1}}
  paths: [[hedge, wall]]
sides:
  red: {members: {Ann: {at: hedge, readiness: 2, weapons: [rifle], skills: {firearms: 1}}}}
  blue: {members: {Bob: {at: barn, weapons: [machine gun], orders: [hold], skills: {firearms: -20}}}}
"""


def test_a_gap_that_one_turn_would_cross_is_crossed_without_stopping_to_shoot():
    played = stories(fight(GAP))
    assert told(played, ev.Moved, "Ann")
    assert {shot.at.name for shot in told(played, ev.Attacked, "Ann")} <= {"hedge", "wall"}


def test_a_pause_after_a_friend_has_fallen_is_not_called_a_stalemate():
    scattered = fight("""
map: {positions: {gate: [0, 0], lane: [60, 0]}}
sides:
  red: {members: {Bob: {at: gate, readiness: 1, weapons: [axe], skills: {melee: 2}}}}
  blue:
    members:
      Tom: {at: gate, readiness: 0, orders: [hold]}
      Sal: {at: lane, count: 2, readiness: 2, weapons: [club]}
""")
    assert shares(scattered, 50)[2] == 0


def test_swordsmen_take_up_the_guns_at_their_feet_before_they_set_out():
    yard = fight("""
map:
  positions: {wall: {at: [0, 0], items: {musket: {}}}, track: [3, 9], barn: {at: [47, 0], cover: 2}}
  paths: [[wall, track], [track, barn]]
  lines: [[wall, barn]]
sides:
  red: {members: {Cy: {at: wall, readiness: 2, weapons: [sword], skills: {firearms: 3}}}}
  blue: {members: {Quin: {at: barn, weapons: [musket], orders: [hold]}}}
""")
    assert isinstance(deeds(log(yard), "Cy")[0], ev.PickedUp)


def test_someone_with_a_pistol_fires_at_a_swordsman_before_stepping_back():
    setting = "Ann.weapons: [pistol], Ann.skills.firearms: 1, Ann.orders: [], Ann.doctrine: default, Xan.at: yard"
    assert isinstance(deeds(log(drill(f"{setting}, Xan.weapons: [sword]")))[0], ev.Attacked)


MELEE = """
map: {grid: "........#...........\\n........#...........\\n...................."}
sides:
  red:
    members:
      Ida: {at: S1, readiness: 1, weapons: [club], armour: {head: 3, torso: 3, limbs: 3}}
      Ann: {at: A1, readiness: 2, weapons: [club], skills: {melee: 3, first aid: -2}}
  blue: {members: {Ray: {at: T1, readiness: 1, weapons: [club], armour: {head: 3, torso: 3, limbs: 3}}}}
end: {rounds: 8}
"""


def test_a_good_fighter_out_of_sight_of_a_friends_fight_joins_it_in_spite_of_a_wound():
    long_ones = [story for story in stories(fight(MELEE, Ann__wounds=["torso"])) if story[-1].round == 8]
    assert min(len(deeds(story, kind=ev.Moved)) for story in long_ones) >= 3


def test_a_spearman_thirty_metres_from_his_friends_fight_keeps_coming():
    field = fight("""
map: {positions: {ditch: [0, 0], lane: [35, 0]}}
sides:
  red:
    members:
      Ida: {at: ditch, readiness: 1, weapons: [club]}
      Ann: {at: lane, readiness: 1, weapons: [spear], arrives: 2}
  blue: {members: {Ray: {at: ditch, weapons: [club], orders: [hold], armour: {head: 3, torso: 3, limbs: 3}}}}
end: {rounds: 8}
""")
    assert {bool(deeds(story, kind=ev.Attacked)) for story in stories(field) if story[-1].round == 8} == {True}


def test_nobody_leaves_cover_for_the_longest_of_shots_while_a_friend_has_a_fair_one():
    lane = fight("""
map: {positions: {rocks: {at: [0, 0], cover: 2}, cart: {at: [103, 0], cover: 1}}}
sides:
  red: {members: {Bob: {count: 3, at: rocks, weapons: [shotgun], orders: [hold]}}}
  blue:
    skills: {firearms: 3}
    members: {Ray: {at: cart, readiness: 1, weapons: [rifle]}, Sal: {at: cart, readiness: 3, weapons: [revolver]}}
end: {rounds: 1}
""")
    assert not told(stories(lane), ev.Moved, "Sal")


MARCH = """
map: {positions: {yard: [0, 0], bunker: [235, 0]}}
sides:
  red: {members: {Ann: {at: bunker, count: 3, readiness: 1, weapons: [knife], orders: [hold]}}}
  blue:
    at: yard
    readiness: 2
    weapons: [sword]
    members: {Quin: {skills: {leadership: 1}}, Ray: {count: 3}}
"""


def test_a_leader_does_not_hurry_his_people_on_and_so_fall_behind_them():
    for story in stories(fight(MARCH)):
        arrived = {}
        for move in told([story], ev.Moved):
            if move.through[-1].name == "bunker":
                arrived.setdefault(move.who, move.round)
        assert arrived["Quin"] <= min(arrived.values()) + 1


def test_three_to_one_storm_a_gunman_whom_they_cannot_hit_from_anywhere_else():
    bunker = """
map: {positions: {hedge: {at: [0, 0], cover: 1}, bunker: {at: [20, 0], cover: 3}}}
sides:
  red: {members: {Ann: {at: hedge, count: 4, readiness: 2, weapons: [rifle], skills: {firearms: 1}}}}
  blue: {members: {Bob: {at: bunker, readiness: 2, weapons: [rifle], orders: [{attack: }]}}}
end: {rounds: 3}
"""
    assert all("bunker" in {shot.at.name for shot in told([s], ev.Attacked, "Ann")} for s in stories(fight(bunker), 3))


SPRUNG = "surprise: {by: blue, dm: {blue: 6}}, Ann.skills.leadership: 1, Ann.orders: [{give_orders: as needed}, attack]"


@pytest.mark.parametrize("setting", ["Ann.weapons: [rifle]", "Ann.weapons: [machine gun], Bob.readiness: 0"])
def test_a_leader_who_has_a_shot_does_not_spend_the_surprise_on_orders(setting):
    story = log(drill(f"{SPRUNG}, {setting}, Xan.count: 5"))
    assert isinstance(deeds(story)[0], ev.Attacked)


def test_a_hurried_searcher_with_three_actions_keeps_one_for_overwatch():
    ridge = fight("""
map:
  positions: {camp: [0, 0], bend: [300, 0], ridge: [300, 300]}
  paths: [[camp, bend], [bend, ridge]]
  lines: [[bend, ridge]]
sides:
  red: {members: {Ann: {at: camp, readiness: 3, weapons: [rifle]}}}
  blue: {members: {Bob: {at: ridge, weapons: [rifle], orders: [hold]}}}
end: {rounds: 10}
""")
    last = [type(each) for each in deeds(log(ridge)) if each.round == 10 and not isinstance(each, ev.Delayed)]
    assert last == [ev.Moved, ev.Moved, ev.OverwatchSet]


def test_nobody_stays_longer_in_the_open_for_a_shot_that_needs_twelve():
    field = fight("""
map: {positions: {ditch: [0, 0], wall: {at: [60, 0], cover: 3}, hedge: {at: [100, 36], cover: 1}}}
sides:
  red: {members: {Ann: {at: ditch, count: 2, readiness: 2, weapons: [rifle], skills: {firearms: 0}}}}
  blue: {members: {Bob: {at: hedge, count: 3, weapons: [rifle], orders: [hold]}}}
end: {rounds: 6}
""")
    assert {shot.throw.needs - shot.throw.dm for shot in told(stories(field), ev.Attacked, "Ann")} == {11}


DOORWAY = """
weapons: {foil: {attack: melee, harm: blunt, rating: 1, dm: -1}}
map:
  grid: |
    ...............
    ...............
    .#####.########
    ....##.########
    ###.##.########
    ###.##.########
    ###.##.########
    ###.##.########
    ###.##.########
    ###.##.########
    ###.##.########
    ###....########
sides:
  red:
    weapons: [foil]
    members:
      Ann: {at: G3, readiness: 1, orders: [attack]}
      Cal: {at: G6, readiness: 1}
  blue: {members: {Bob: {at: G2, readiness: 1, weapons: [foil], orders: [attack]}}}
end: {rounds: 3}
"""


def test_someone_slow_waits_behind_a_friend_in_a_doorway_and_does_not_walk_right_round():
    played = [story for story in stories(fight(DOORWAY), 20) if ev.Hit not in map(type, story)]
    assert played
    assert {move.through[-1].name for move in told(played, ev.Moved, "Cal")} <= {"G4", "G5"}


def test_the_one_who_is_left_in_the_open_joins_the_others_in_cover():
    stray = fight("""
map:
  positions: {meadow: [0, 0], barn: {at: [-8, 16], cover: 2}, yard: [55, 0]}
sides:
  red: {readiness: 2, weapons: [rifle], members: {Ann: {at: meadow}, Cal: {at: barn, count: 4}}}
  blue: {members: {Bob: {at: yard, count: 2, readiness: 1, weapons: [rifle], orders: [attack]}}}
end: {rounds: 2}
""")
    assert "barn" in {move.toward.name for move in told(stories(stray), ev.Moved, "Ann")}
