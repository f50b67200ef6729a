"""What people do for each other's sake, and what they will not do alone."""

import pytest
from orders.drill import deeds
from orders.fights import fight, stories, told

from skirmish import events as ev

HARMLESS = {"firearms": -9, "melee": -9, "brawling": -9}

RIDGE = """
map:
  positions: {truck: {at: [0, 0], cover: 2}, ridge: {at: [70, 0], cover: 2}}
sides:
  patrol:
    at: truck
    readiness: 2
    members:
      Medic: {weapons: [pistol]}
      soldier: {count: 4, weapons: [rifle], skills: {firearms: 2}}
  rebels:
    skills: {firearms: -9}
    members: {rebel: {count: 3, at: ridge, readiness: 3, weapons: [rifle], armour: [plate carrier], orders: [attack]}}
end: {rounds: 4}
"""


def test_someone_with_a_pistol_does_not_cross_open_ground_while_the_rifles_stay():
    assert not told(stories(fight(RIDGE)), ev.Moved, "Medic")
    assert told(stories(fight(RIDGE, soldier__weapons=["pistol"], end__rounds=20), 3), ev.Moved, "Medic")


def test_someone_whose_gun_cannot_reach_picks_up_one_that_can():
    armed = fight(RIDGE, truck__items={"rifle": {}}, ridge__cover=0, soldier__count=0)
    for story in stories(armed, 3):
        assert {shot.weapon for shot in deeds(story, "Medic", ev.Attacked)} == {"rifle"}


def test_the_fit_are_shot_before_the_wounded():
    members = {"Ash": {"wounds": ["torso"]}, "Bo": {}}
    rebels = {name: {"at": "ridge", "weapons": ["rifle"], "orders": ["hold"], **own} for name, own in members.items()}
    for story in stories(fight(RIDGE, rebels__members=rebels, soldier__count=1)):
        assert deeds(story, "soldier 1", ev.Attacked)[0].target == "Bo"


def test_a_wounded_enemy_who_can_be_hit_comes_before_a_fit_one_who_cannot():
    rebels = {"Ash": {"at": "rock", "wounds": ["torso"]}, "Bo": {"at": "ridge"}}
    changes = {
        "map__positions__rock": {"at": [15, 0], "cover": 1},
        "rebels__members": {name: own | {"weapons": ["rifle"], "orders": ["hold"]} for name, own in rebels.items()},
        "soldier__weapons": ["pistol"],
        "soldier__skills": {},
        "patrol__doctrine": "stand fast",
    }
    assert {shot.target for shot in told(stories(fight(RIDGE, **changes, end__rounds=1)), ev.Attacked, "Medic")} >= {
        "Ash"
    }


HOUSE = """
map:
  grid: |
    ..................
    ..#######+######..
    ..#......#.....#..
    ..#......+.....#..
    ..#......#.....#..
    ..###+##########..
    ..................
    ..................
sides:
  police:
    at: E7:H8
    readiness: 2
    weapons: [pistol]
    members:
      Inspector: {readiness: 3, skills: {leadership: 1}}
      constable: {count: 3}
  gang: {members: {thug: {count: 2, at: N3:O5, weapons: [pistol]}}}
end: {rounds: 6}
"""


def before_contact(story):
    return story[: next(index for index, event in enumerate(story) if isinstance(event, ev.Attacked))]


def test_those_outside_go_straight_in_and_those_inside_wait_for_them():
    for story in map(before_contact, stories(fight(HOUSE))):
        assert all(move.order.endswith("to stand guard") for move in told([story], ev.Moved, "thug"))
        assert told([story], ev.DoorOpened)[0].round <= 2


def test_those_inside_do_not_wait_for_an_enemy_who_will_never_come():
    assert all(told([story], ev.Moved, "thug") for story in stories(fight(HOUSE, police__doctrine="hold"), 3))


def test_a_leader_is_not_the_first_through_a_door():
    for story in stories(fight(HOUSE)):
        assert told([story], ev.DoorOpened)[0].who != "Inspector"


def test_raiders_with_a_plan_do_not_lie_in_wait_outside():
    for story in stories(fight(HOUSE, surprise={"by": "police", "method": "tactics"}), 3):
        assert told([story], ev.DoorOpened)[0].round <= 3


DOORWAY = """
map:
  grid: |
    ....#..
    .......
    ....#..
sides:
  party:
    weapons: [sword]
    members:
      Squire: {at: E2, wounds: [torso], skills: {first aid: -9}}
      Knight: {at: A2, readiness: 2, skills: {melee: 1}}
  guards: {members: {guard: {at: F2, readiness: 3, weapons: [club], skills: {melee: -9}, orders: [attack]}}}
end: {rounds: 6}
"""


def test_someone_wounded_in_a_doorway_makes_way_for_a_fit_friend():
    played = [story for story in stories(fight(DOORWAY), 20) if not told([story], ev.WentDown)]
    assert played
    assert all(deeds(story, "Knight", ev.Attacked) for story in played)
    assert not told(stories(fight(DOORWAY, Knight__skills={"melee": -1})), ev.Moved, "Squire")


YARD = """
map: {positions: {porch: [0, 0], gate: [24, 0], lane: [60, 0]}}
sides:
  farm:
    members:
      Tom: {at: porch, readiness: 2, weapons: [axe]}
      Ma: {at: porch, readiness: 2, weapons: [shotgun], skills: {firearms: -9}}
  mob: {skills: {melee: -9}, members: {brute: {count: 3, at: lane, weapons: [club], doctrine: brawl}}}
end: {rounds: 3}
"""


def test_the_fewer_let_an_enemy_with_no_guns_come_to_them():
    assert not told(stories(fight(YARD)), ev.Moved, "Tom")
    assert told(stories(fight(YARD, Ma__count=0, brute__count=1)), ev.Moved, "Tom")


@pytest.mark.parametrize("doctrine", ["default", "hold"])
def test_someone_with_no_gun_joins_a_friends_melee(doctrine):
    melee = fight(
        YARD,
        Ma__at="gate",
        Ma__orders=["attack"],
        brute__at="gate",
        mob__skills=HARMLESS,
        brute__doctrine="stand fast",
        Tom__doctrine=doctrine,
    )
    assert all(deeds(story, "Tom", ev.Attacked) for story in stories(melee, 5))


def test_the_helpless_give_up_to_a_gun():
    alone = fight(
        YARD,
        Tom__weapons=[],
        Ma__count=0,
        brute__weapons=["rifle"],
        mob__skills=HARMLESS,
        brute__doctrine="hold",
        brute__at="gate",
        brute__orders=["suppress"],
        brute__count=1,
    )
    for story in stories(alone, 5):
        assert [left.how for left in deeds(story, "Tom", ev.Left)] == ["surrendered"]


def test_nobody_chases_the_broken_or_shoots_one_who_could_give_up():
    changes = {"rules": {"morale": {"needs": 99}}, "brute__at": "gate", "Ma__skills": {"firearms": 9}, "end__rounds": 8}
    broke = 0
    for story in stories(fight(YARD, **changes)):
        broken = set()
        for event in story:
            if isinstance(event, ev.MoraleTested) and not event.held:
                broken.add(event.who)
            elif isinstance(event, ev.Attacked) and event.target in broken and not event.overwatch:
                assert abs(event.at.x - event.target_at.x) > 10
            elif isinstance(event, ev.Moved) and event.who in ("Tom", "Ma"):
                assert not broken
        broke += bool(broken)
    assert broke


def test_no_grenade_is_thrown_with_a_friend_just_round_the_corner_from_it():
    text = """
map: {scale: 2, grid: "..............\\n......#.......\\n......#......."}
sides:
  red:
    members:
      Ann: {at: N1, weapons: [grenade], skills: {throwing: 9}, orders: [throw]}
      Cy: {at: F1, orders: [hold]}
  blue: {members: {Bob: {at: H2, orders: [hold]}}}
end: {rounds: 1}
"""
    assert not told(stories(fight(text), 1), ev.Threw)
    assert told(stories(fight(text, Cy__at="A3"), 1), ev.Threw)


def test_ambushers_who_are_still_hidden_dive_away_from_a_grenade():
    text = """
map: {positions: {bush: [0, 0], rock: [-9, 0], lane: [12, 0]}}
sides:
  red: {members: {Ann: {at: bush, hidden: true, weapons: [rifle], skills: {firearms: 3}, doctrine: ambush}}}
  blue: {members: {Bob: {at: lane, weapons: [grenade], orders: [{throw: bush}]}}}
end: {rounds: 1}
"""
    for story in stories(fight(text, Bob__skills={"throwing": 9, "leadership": 9}, rules__blast__timed=20), 3):
        assert deeds(story)[0].order == "ambush: evade"
