"""When people wait, and when they have waited long enough."""

import pytest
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


CORNER = """
map:
  positions: {door: [0, 0], hall: [-3, 0], street: [15, 0]}
  paths: [[door, hall], [door, street]]
  lines: [[door, street]]
sides:
  red: {members: {Ann: {at: door, readiness: 3, weapons: [pistol], skills: {firearms: 0}, wounds: [torso]}}}
  blue:
    skills: {firearms: -9, melee: -9, brawling: -9, leadership: 9}
    members: {Bob: {count: 2, at: street, readiness: 2, weapons: [rifle], orders: [attack]}}
end: {rounds: 3}
"""


def test_the_wounded_duck_out_of_a_losing_fight_and_stay_until_they_are_bandaged():
    for story in stories(fight(CORNER)):
        done = deeds(story)
        ducked = next(index for index, deed in enumerate(done) if deed.order.endswith("to see to their wounds"))
        later = next((deed for deed in done[ducked + 1 :] if isinstance(deed, ev.Moved)), None)
        assert later is None or any(aid.treated for aid in deeds(story, kind=ev.GaveFirstAid))


@pytest.mark.parametrize(("enemies", "waits"), [(1, False), (3, True)])
def test_one_who_is_left_against_many_waits_for_them_round_the_corner(enemies, waits):
    orders = [{"move": "hall", "unless": {"round": 2}}, {"hold": None, "unless": {"round": 2}}, {"doctrine": "default"}]
    changes = {"map__positions__street": [10, 0], "Ann__wounds": [], "Ann__orders": orders, "Bob__count": enemies}
    played = stories(fight(CORNER, **changes))
    assert all(move.round == 1 for move in told(played, ev.Moved, "Ann")) == waits


def test_free_actions_are_used_to_get_into_the_fight():
    lookout = {"at": "door", "weapons": ["rifle"], "orders": ["attack"], "skills": {"tactics": 9}}
    raid = fight(
        CORNER, Ann__at="hall", Ann__wounds=[], sides__red__members__Cy=lookout, Bob__count=8, surprise={"by": "red"}
    )
    raids = 0
    for story in stories(raid):
        if any(each.round == 0 for each in deeds(story, "Cy")):
            assert isinstance(deeds(story)[0], ev.Moved)
            raids += 1
    assert raids


def test_a_searcher_opens_a_door_that_has_an_enemy_right_behind_it_before_trying_the_next():
    cells = fight("""
map:
  scale: 1.5
  grid: |
    #######
    #.....#
    ##+#+##
    #..#..#
    #######
sides:
  red: {members: {Ann: {at: B2, weapons: [pistol], orders: [advance]}}}
  blue: {members: {Bob: {at: C3, orders: [hold]}}}
end: {rounds: 2}
""")
    for story in stories(cells):
        assert told([story], ev.Sighting, "Bob")


def test_the_badly_wounded_do_not_limp_out_of_cover_for_the_longest_of_shots():
    dug_in = {"map__positions__lane": {"at": [15, 0], "cover": 2}, "Bob__weapons": ["rifle"], "Bob__orders": ["attack"]}
    dug_in |= {"Bob__count": 2, "Ann__readiness": 3}
    played = stories(fight(FIELD, **dug_in, Ann__wounds=["left leg"], Ann__skills={"firearms": 0}, end__rounds=4))
    assert not told(played, ev.Moved, "Ann")


def test_those_who_cannot_get_through_a_door_do_not_queue_in_the_line_of_fire():
    jam = fight(
        """
map:
  scale: 2
  grid: |
    ......#.....
    ......#.....
    ....../.....
    ......#.....
    ......#.....
sides:
  red:
    weapons: [club]
    skills: {melee: -1}
    members: {Cy: {at: G3, orders: [hold]}, Ann: {at: A3, readiness: 2}}
  blue:
    skills: {firearms: -9, melee: -9, brawling: -9}
    orders: [attack]
    members: {Bob: {at: H3, weapons: [club]}, Di: {at: L3, weapons: [crossbow]}}
end: {rounds: 5}
""",
        Cy__orders=["attack"],
        Bob__armour={"head": 3, "torso": 3, "limbs": 3},
    )
    for story in stories(jam):
        if not told([story], ev.WentDown):
            assert not [shot for shot in told([story], ev.Attacked, "Di") if shot.target == "Ann" and shot.round > 2]
            assert stops(story)[-1][1:] != "3"


@pytest.mark.parametrize("readiness", [1, 2])
def test_nobody_waits_for_ever_for_an_enemy_who_has_neither_fired_nor_come_on(readiness):
    standing_about = f"""
    map: {{scale: 2, grid: "{"." * 17}\\n{"." * 17}\\n{"." * 17}"}}
    darkness: true
    sides:
      red: {{members: {{Ann: {{at: A2, weapons: [musket], readiness: {readiness}, skills: {{firearms: -1}}}}}}}}
      blue: {{members: {{Bob: {{count: 3, at: "P1:P3", weapons: [club], readiness: 2, orders: [attack]}}}}}}
    end: {{rounds: 25}}
    """
    assert all(told([story], ev.Attacked, "Ann") for story in stories(fight(standing_about), 4))
