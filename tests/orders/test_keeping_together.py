"""Searching, gathering and going in as a side, and what a leader spends on it."""

import pytest
from orders.drill import deeds, stops
from orders.fights import fight, stories, told

from skirmish import events as ev

HOUSE = """
map:
  grid: |
    ##################
    #.......#....#...#
    #.......#....+...#
    #.......####/#...#
    #.......#....#...#
    #......./....#...#
    ##################
sides:
  gang:
    weapons: [pistol]
    members:
      Boss: {at: M3, readiness: 3, leader: true, skills: {leadership: 1}}
      Thug: {count: 3, at: B2:C4, readiness: 1, team: thugs}
  guards: {members: {Guard: {count: 3, at: P5:Q6, readiness: 2, weapons: [rifle], doctrine: hold}}}
end: {rounds: 6}
"""


def test_a_leader_waits_at_a_door_for_people_who_are_out_of_sight_and_in_a_team_of_their_own():
    for story in stories(fight(HOUSE)):
        contact = next(index for index, event in enumerate(story) if isinstance(event, ev.Attacked))
        assert all(stops(story[:contact], f"Thug {number}")[-1][0] in "LMNO" for number in (1, 2, 3))


def test_searchers_in_a_hurry_go_no_faster_than_the_slowest():
    positions = {"west": [0, 0], "east": [300, 0], "hut": [300, 9]}
    lane = {"positions": positions, "paths": [["west", "east"], ["east", "hut"]], "lines": [["east", "hut"]]}
    party = fight(HOUSE, map=lane, Boss__at="west", Thug__at="west", Guard__at="hut", end__rounds=13)
    for story in stories(party, 5):
        assert len(stops(story, "Boss")) == len(stops(story, "Thug 1")) == 13


KNOLL = """
map:
  positions: {farm: {at: [15, 0], cover: 2}, knoll: [45, 0], wood: {at: [90, 0], cover: 1}}
  paths: [[farm, knoll], [knoll, wood]]
  lines: [[knoll, wood]]
sides:
  red: {weapons: [pistol], members: {Ann: {at: knoll, readiness: 2}, Cy: {count: 3, at: farm, readiness: 1}}}
  blue: {members: {Bob: {count: 3, at: wood, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}}}
end: {rounds: 2}
"""


@pytest.mark.parametrize(("enemies", "falls_back"), [(1, False), (3, True)])
def test_someone_alone_before_greater_numbers_falls_back_on_their_friends(enemies, falls_back):
    for story in stories(fight(KNOLL, Bob__count=enemies)):
        first = deeds(story, "Ann", ev.Moved)[0]
        assert first.through[-1].name.startswith("farm") == falls_back
        assert first.order.endswith("to rejoin the others") == falls_back


FIELD = """
map: {positions: {west: [0, 0], east: [50, 0]}}
sides:
  red: {at: west, weapons: [sword], members: {Ann: {readiness: 3}, Cy: {count: 3, readiness: 1}}}
  blue:
    at: east
    skills: {firearms: -9, melee: -9, brawling: -9}
    orders: [attack]
    members: {Bob: {count: 3, weapons: [sword]}, Di: {weapons: [pistol]}}
end: {rounds: 8}
"""


def test_a_quick_swordsman_does_not_reach_greater_numbers_long_before_the_rest():
    def arrival(story, who):
        return next(move.round for move in deeds(story, who, ev.Moved) if move.through[-1].name == "east")

    for story in stories(fight(FIELD)):
        assert arrival(story, "Cy 1") - arrival(story, "Ann") <= 1


YARD = """
map:
  scale: 2
  grid: |
    ........................
    ..##....................
    ..##....................
    ........................
    ....|...............|...
    ....|...............|...
    ....|...............|...
    ........................
sides:
  crew:
    readiness: 2
    members: {Cook: {at: F4, weapons: [knife]}, Hand: {count: 3, at: D5:D7, weapons: [rifle]}}
  guards: {members: {Guard: {count: 3, at: V5:V7, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}}}
end: {rounds: 1}
"""


@pytest.mark.parametrize(("friends", "hides"), [("rifle", True), ("knife", False)])
def test_someone_with_only_a_knife_hides_from_guns_while_friends_can_shoot(friends, hides):
    for story in stories(fight(YARD, Hand__weapons=[friends])):
        move = deeds(story, "Cook", ev.Moved)[-1]
        assert (move.through[-1].name[0] < "F") == hides
        assert move.order.endswith("waiting for a chance to close") == hides


def test_someone_with_only_a_knife_goes_for_a_gunman_within_a_move():
    assert told(stories(fight(YARD, Cook__at="R4")), ev.Attacked, "Cook")


def test_a_leader_who_could_step_up_and_strike_does_that_before_giving_spare_orders():
    changes = {"Ann__readiness": 2, "Ann__skills": {"leadership": 1}, "east__at": [10, 0], "end__rounds": 1}
    for story in stories(fight(FIELD, **changes)):
        assert [type(deed) for deed in deeds(story)] == [ev.Moved, ev.Attacked]


def test_a_leader_with_one_action_strikes_an_enemy_who_is_upon_them_before_stirring_a_friend():
    changes = {"Ann__readiness": 1, "Ann__skills": {"leadership": 1}, "Cy__readiness": 0, "blue__at": "west"}
    for story in stories(fight(FIELD, **changes, end__rounds=1)):
        assert [type(deed) for deed in deeds(story)] == [ev.Attacked]
