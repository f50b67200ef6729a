"""How far people will go for a spot, and what keeps them where they are."""

import pytest
from orders.drill import deeds, stops
from orders.fights import fight, stories, told

import skirmish
from skirmish import events as ev

HARMLESS = "{firearms: -9, melee: -9, brawling: -9, archery: -9}"

WALL = f"""
weapons: {{blanks: {{attack: fire, harm: bullet, rating: 1, range: 10, magazine: 99}}}}
map:
  scale: 3
  grid: |
    ......._.|.....
    ......._.|.....
    ......._.|.....
    ......._.|.....
    ......._.|.....
    ......&_&|.....
    ......&_&|.....
    ...............
    ...............
sides:
  red: {{members: {{Ann: {{at: H2, readiness: 2, weapons: [pistol]}}}}}}
  blue:
    skills: {HARMLESS}
    weapons: [blanks]
    readiness: 3
    members:
      Bob: {{at: K2, orders: [{{move: [K1, K2], loop: true}}]}}
      Cy: {{at: K3, orders: [{{move: [K4, K3], loop: true}}]}}
end: {{rounds: 4}}
"""


def farthest_row(prepared):
    return max(int(name[1:]) for story in stories(prepared) for name in ["H2", *stops(story)])


def test_a_long_way_round_is_only_for_an_enemy_who_is_staying_put():
    assert farthest_row(fight(WALL)) <= 5
    assert farthest_row(fight(WALL, Bob__orders=["attack"], Cy__orders=["attack"], end__rounds=20)) > 7


HEDGE = f"""
map:
  positions:
    hedge: {{at: [0, 0], cover: 1}}
    wall: {{at: [37, 2], cover: 2}}
    bunker: {{at: [44, -19], cover: 3}}
sides:
  red: {{members: {{Ann: {{count: 7, at: hedge, readiness: 1, weapons: [pistol], skills: {{firearms: 3}}}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 4, at: wall, readiness: 3, weapons: [carbine], orders: [attack]}}}}
end: {{rounds: 4}}
"""


def test_nobody_leaves_cover_for_a_long_run_to_better_cover():
    assert not [move for move in told(stories(fight(HEDGE)), ev.Moved, "Ann") if move.toward.name == "bunker"]


PLAIN = f"""
map: {{positions: {{rocks: {{at: [0, 0], cover: 2}}, barn: {{at: [180, 0], cover: 2}}}}}}
sides:
  red: {{members: {{Ann: {{count: 3, at: rocks, readiness: 1, weapons: [shotgun]}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 3, at: barn, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 40}}
"""


@pytest.mark.parametrize(("count", "deed"), [(3, ev.Left), (8, ev.Moved)])
def test_the_outranged_cross_open_ground_or_leave_only_after_the_longest_lull(count, deed):
    for story in stories(fight(PLAIN, Bob__weapons=["machine gun"], Ann__readiness=2, Ann__count=count), 4):
        first = told([story], ev.Moved | ev.Left, "Ann")[0]
        assert isinstance(first, deed)
        assert first.round > 10


DITCH = f"""
map: {{positions: {{hedge: {{at: [0, 0], cover: 1}}, ditch: {{at: [15, 0], cover: 2}}}}}}
sides:
  red:
    members: {{Ann: {{count: 4, at: hedge, readiness: 3, weapons: [bow, axe]}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 12, at: ditch, readiness: 1, weapons: [musket], orders: [hold]}}}}
end: {{rounds: 14}}
"""


def test_nobody_with_a_shot_jumps_in_among_greater_numbers_though_they_are_pinned():
    assert not [move for move in told(stories(fight(DITCH)), ev.Moved, "Ann") if move.through[-1].name == "ditch"]


DUEL = f"""
map: {{positions: {{wall: {{at: [0, 0], cover: 2}}, lane: [30, 0]}}}}
sides:
  red:
    members: {{Ann: {{at: wall, readiness: 1, weapons: [pistol, carbine], doctrine: hold}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: lane, readiness: 1, weapons: [sword], orders: [hold]}}}}
end: {{rounds: 6}}
"""


def weapons_used(story):
    return [attack.weapon for attack in deeds(story, "Ann", ev.Attacked)]


def test_a_slightly_better_gun_is_drawn_once_the_shooting_drags_on():
    used = [weapons_used(story) for story in stories(fight(DUEL, map__positions__lane=[15, 0]))]
    assert all(each[0] == "pistol" for each in used)
    assert all(each[-1] == "carbine" for each in used if len(each) > 3)
    assert max(map(len, used)) > 3


def test_a_loaded_crossbow_is_loosed_before_a_knife_is_drawn():
    prepared = fight(DUEL, Bob__at="wall", Ann__weapons=["crossbow", "knife"], Ann__readiness=2)
    assert {weapons_used(story)[0] for story in stories(prepared)} == {"crossbow"}


BUNKER = f"""
map: {{positions: {{bunker: {{at: [0, 0], cover: 2}}, rocks: {{at: [12, 0], cover: 2}}}}}}
sides:
  red:
    members:
      Ann: {{at: bunker, readiness: 1, weapons: [pistol, grenade], skills: {{throwing: 3}}}}
  blue:
    skills: {HARMLESS}
    orders: [hold]
    members:
      Bob: {{at: bunker, weapons: [pistol]}}
      Cy: {{count: 2, at: rocks, weapons: [pistol]}}
end: {{rounds: 1}}
"""


def test_no_grenade_is_thrown_with_an_enemy_who_can_act_at_arms_length():
    assert not told(stories(fight(BUNKER)), ev.Threw)
    assert told(stories(fight(BUNKER, Bob__readiness=0)), ev.Threw)


def test_no_grenade_is_thrown_at_a_fallen_friend():
    friend = "      Di: {at: rocks, readiness: 0, orders: [hold]}\n  blue:"
    killer = {
        "Bob__at": "rocks",
        "Bob__orders": [{"attack": "Di"}],
        "Bob__skills": {"firearms": 9},
        "Bob__readiness": 3,
    }
    prepared = fight(BUNKER.replace("  blue:", friend), Ann__orders=["delay"], Ann__doctrine="default", **killer)
    threw = {}
    for story in stories(prepared, 30):
        effects = [each.effect for each in story if isinstance(each, ev.Hit) and each.victim == "Di"]
        threw.setdefault(effects[-1], set()).add(bool(told([story], ev.Threw)))
    assert threw["INC"] == {False}
    assert threw["KIA"] == {True}


MINED = f"""
map:
  scale: 2
  grid: |
    ....................
    ..._................
    ....................
  mines: [{{at: "D2:N2", laid_by: blue}}]
sides:
  red:
    members:
      Ann: {{at: C2, readiness: 2, weapons: [pistol], orders: [{{take_cover: , once: round 2}}]}}
      Di: {{at: N1, orders: [{{move: N2}}]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: S2, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 3}}
"""


def test_nobody_takes_cover_on_a_mine_that_they_know_of():
    assert not told(stories(fight(MINED)), ev.Moved, "Ann")
    assert told(stories(fight(MINED, Di__orders=["hold"])), ev.Moved, "Ann")


STREET = f"""
map: {{positions: {{corner: [0, 0], porch: {{at: [35, 0], cover: 2}}}}}}
sides:
  red:
    members: {{Ann: {{at: corner, readiness: 3, weapons: [pistol], skills: {{firearms: 1}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 5, at: porch, readiness: 1, weapons: [pistol], orders: [hold]}}}}
end: {{rounds: 4}}
"""


def test_poor_shots_do_not_drive_one_person_at_five():
    assert not [move for move in told(stories(fight(STREET)), ev.Moved, "Ann") if "deadlock" in move.order]


def test_the_wounded_do_not_trade_long_shots_over_a_wall_for_ever():
    wounded = {"Ann__wounds": ["torso"], "Ann__skills": {"firearms": 2}, "Bob__count": 1, "Bob__orders": ["attack"]}
    text = STREET.replace("[35, 0]", "[8, 0]") + "rules: {throws: {first_aid: 14}}"
    for story in stories(fight(text, end__rounds=30, **wounded)):
        assert deeds(story, "Ann", ev.Moved) or story[-1].round < 30


def test_an_assault_does_not_step_out_of_cover_and_straight_back():
    moves = told([skirmish.load("brecourt-manor").run(seed=1, run=14).events], ev.Moved)
    went = {(move.who, move.round) for move in moves if move.order == "assault: move"}
    came_back = {
        (move.who, move.round) for move in moves if move.toward.name == "hedge corner" and "safer" in move.order
    }
    assert went
    assert not went & came_back
