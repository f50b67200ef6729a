"""When people wait, and when they have waited long enough."""

from orders.drill import deeds, stops
from orders.fights import fight, stories, told

from skirmish import events as ev

FIELD = """
map: {positions: {wall: {at: [0, 0], cover: 2}, lane: [150, 0]}}
sides:
  red: {members: {Ann: {at: wall, readiness: 2, weapons: [pistol]}}}
  blue:
    skills: {firearms: -9, melee: -9, brawling: -9}
    members: {Bob: {at: lane, readiness: 2, weapons: [pistol], orders: [charge]}}
end: {rounds: 5}
"""


def test_a_gunman_in_cover_does_not_go_out_to_meet_an_enemy_who_is_coming():
    assert not told(stories(fight(FIELD)), ev.Moved, "Ann")
    assert told(stories(fight(FIELD, Bob__orders=["hold"])), ev.Moved, "Ann")


HOUSE = """
map:
  scale: 2
  grid: |
    ..........................
    ..............########....
    ..............#......#....
    ..............#......+....
    ..............#...-..#....
    ..............########....
    ..........................
sides:
  red: {members: {Ann: {at: A1, weapons: [pistol]}}}
  blue: {members: {Bob: {at: P3, readiness: 2, weapons: [pistol]}}}
end: {rounds: 3}
"""


def test_those_who_wait_indoors_take_cover_first_and_do_not_put_off_their_turns():
    for story in stories(fight(HOUSE)):
        assert [move.order for move in deeds(story, "Bob", ev.Moved)] == ["default: advance as needed, to stand guard"]
        assert not deeds(story, "Bob", ev.Delayed)


COPSE = """
map: {positions: {copse: {at: [0, 0], cover: 2}, road: [25, 0]}}
sides:
  red:
    at: copse
    members:
      Ann: {readiness: 2, weapons: [sword]}
      Cy: {readiness: 2, weapons: [rifle], skills: {firearms: 0}, orders: [attack]}
  blue:
    at: road
    skills: {firearms: -9, melee: -9, brawling: -9}
    members: {Bob: {count: 2, readiness: 2, weapons: [rifle], orders: [hold]}}
end: {rounds: 12}
"""


def test_a_swordsman_waits_for_a_chance_to_close_but_not_for_ever():
    for story in stories(fight(COPSE), 6):
        assert 1 < deeds(story, "Ann", ev.Moved)[0].round <= 8


WINDOW = """
map:
  scale: 2
  grid: |
    .###########.#########
    ./.........#.#.......#
    .#.........#.#.......#
    .#.........=.+.......#
    .###########.#########
    ......................
sides:
  red: {at: I3:K4, weapons: [pistol], members: {Ann: {count: 4, readiness: 3}}}
  blue: {members: {Bob: {at: U2, orders: [hold]}}}
end: {rounds: 4}
"""


def test_searchers_queue_at_a_window_rather_than_go_round_by_the_door():
    moves = [move for move in told(stories(fight(WINDOW)), ev.Moved, "Ann") if "search" in move.order]
    ways = {spot.name for move in moves for spot in move.through}
    assert "L4" in ways
    assert "B2" not in ways


BRAWL = """
map: {scale: 2, grid: "..................\\n..................\\n.................."}
sides:
  red:
    weapons: [sword]
    members:
      Ann: {at: C2, readiness: 3, leader: true, skills: {leadership: 1}}
      Cy: {count: 3, at: B1:B3, readiness: 1}
  blue: {members: {Bob: {at: R2, readiness: 1, weapons: [sword], orders: [attack]}}}
end: {rounds: 1}
"""


def test_a_leader_does_not_arrive_first_with_no_action_left_to_strike():
    for story in stories(fight(BRAWL), 20):
        assert not [stop for stop in stops(story) if stop.startswith("Q")]
