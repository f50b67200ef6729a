"""What people have in hand, and in view, when they move into a fight."""

from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS

from skirmish import events as ev

HALL = f"""
map:
  scale: 1
  grid: |
    ####.###############################
    ####.###############################
    ....................................
sides:
  red: {{members: {{Ann: {{at: A3, readiness: 2, weapons: [sword]}}}}}}
  blue:
    skills: {HARMLESS}
    orders: [hold]
    members:
      Bob: {{at: E1}}
      Cy: {{at: AJ3}}
end: {{rounds: 1}}
"""


def test_a_move_ends_where_it_comes_upon_an_enemy():
    assert {stops(story)[0] for story in stories(fight(HALL))} == {"E3"}


ROAD = f"""
map: {{positions: {{lane: [0, 0], gate: [70, 0]}}}}
sides:
  red: {{members: {{Ann: {{count: 4, at: lane, readiness: 1, weapons: [musket], skills: {{firearms: 1}}}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 2, at: gate, weapons: [bow], orders: [hold]}}}}
end: {{rounds: 14}}
"""


def test_nobody_walks_up_to_the_enemy_with_an_empty_musket():
    moves = 0
    for story in stories(fight(ROAD), 20):
        is_empty = False
        for deed in deeds(story, "Ann 1"):
            assert not (is_empty and isinstance(deed, ev.Moved))
            is_empty = isinstance(deed, ev.Attacked) or (is_empty and not isinstance(deed, ev.Reloaded))
            moves += isinstance(deed, ev.Moved)
    assert moves


ROOM = f"""
map:
  scale: 2
  grid: |
    #########
    #...#...#
    #.../...#
    #...#...#
    #########
sides:
  red:
    members:
      Ann: {{at: B2, readiness: 2, weapons: [pistol]}}
      Di: {{at: F3, weapons: [pistol], skills: {HARMLESS}, orders: [attack]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: F2, weapons: [club], orders: [attack]}}}}
end: {{rounds: 3}}
"""


def test_a_gunman_steps_past_a_friend_in_a_melee_to_get_a_shot():
    assert all(told([story], ev.Attacked, "Ann") for story in stories(fight(ROOM)))


CORNER = f"""
map:
  scale: 2
  grid: |
    ........................
    .#######################
    .#######################
    .#######################
    .#######################
    .#######################
    .#######################
    .#######################
sides:
  red:
    members:
      Ann: {{at: A8, readiness: 3, weapons: [pistol]}}
      Di: {{at: C1, weapons: [pistol], skills: {HARMLESS}, orders: [attack]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: H1, weapons: [pistol], orders: [attack]}}}}
end: {{rounds: 4}}
"""


def test_a_gunman_comes_round_a_corner_with_an_action_left_to_fire():
    for story in stories(fight(CORNER, Ann__readiness=2)):
        shows = next(move.round for move in deeds(story, "Ann", ev.Moved) if move.through[-1].name.endswith("1"))
        assert deeds(story, "Ann", ev.Attacked)[0].round == shows


def test_a_leader_who_is_always_giving_orders_still_comes_round_it():
    leader = {"Ann__skills": {"leadership": 1}, "Ann__readiness": 2, "Ann__at": "A4", "Di__readiness": 0}
    assert all(told([story], ev.Moved, "Ann") for story in stories(fight(CORNER, **leader)))


def test_someone_who_breaks_far_from_the_enemy_runs_and_does_not_surrender():
    cave = fight("""
map:
  scale: 5
  grid: |
    #################
    #...........#...#
    #...........#.#.#
    #.............#.#
    #################
sides:
  red:
    members:
      Ann: {at: P4, readiness: 0, orders: [hold]}
      Di: {at: C2, readiness: 0, orders: [hold]}
  blue: {members: {Bob: {at: B2, readiness: 3, weapons: [rifle], skills: {firearms: 9}, orders: [attack]}}}
rules: {morale: {needs: 20}}
end: {rounds: 8}
""")
    assert {each.how for each in told(stories(cave, 20), ev.Left, "Ann")} == {"fled"}
