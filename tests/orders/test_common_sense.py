"""People finish what they have begun, and see to the nearest danger first."""

from itertools import takewhile

import pytest
from forced_dice import BLUE_FIRST, KILL, MISS, RED_FIRST, play
from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS, yard

from skirmish import events as ev


@pytest.mark.parametrize("readiness", [1, 2])
def test_someone_who_came_for_a_shot_takes_it_before_giving_first_aid(readiness):
    farm = fight(f"""
map:
  positions: {{yard: [-5, 0], wall: {{at: [0, 0], cover: 2}}, hedge: {{at: [40, 0], cover: 1}}}}
  paths: [[yard, wall]]
  lines: [[wall, hedge]]
sides:
  red:
    members:
      Ann: {{at: yard, readiness: {readiness}, weapons: [carbine], skills: {{medicine: 1}}}}
      Cy: {{at: wall, weapons: [], wounds: [torso], orders: [hold]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: hedge, readiness: 2, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 2}}
""")
    assert {tuple(type(each) for each in deeds(story)[:2]) for story in stories(farm)} == {(ev.Moved, ev.Attacked)}


@pytest.mark.parametrize("weapon", ["crossbow", "musket"])
def test_nobody_steps_out_on_an_unseen_enemy_with_an_empty_weapon(weapon):
    corner = 'scale: 2, grid: "............\\n##.#########\\n##.........."'
    # Her orders put the advance before loading.
    ann = f"at: A1, readiness: 1, weapons: [{weapon}], orders: [attack, {{advance: as needed}}, reload]"
    others = {"Bob": "at: F1, orders: [hold]", "Cal": "at: C3, orders: [hold]", "Dee": "at: L3, orders: [hold]"}
    played = play(RED_FIRST, f"who: Ann, attack: Bob, {KILL}", Ann=ann, map=corner, end="rounds: 3", **others)
    assert [type(each) for each in played.all(ev.Action, who="Ann")][:3] == [ev.Attacked, ev.Reloaded, ev.Moved]


def test_someone_who_stops_for_a_shot_that_is_not_worth_taking_walks_on():
    muskets = {"Ann__count": 4, "Ann__at": "A1:A5", "Ann__readiness": 3, "Ann__weapons": ["musket"]}
    clubs = {"Bob": {"at": "O3", "readiness": 2, "weapons": ["club"], "doctrine": "stand fast"}}
    night = yard(Ann__skills={"firearms": -1}, blue__members=clubs, darkness=True, end__rounds=3, **muskets)
    for story in stories(night, 5):
        assert told([story], ev.Attacked, "Ann")
        on_the_way = takewhile(lambda deed: not isinstance(deed, ev.Attacked), told([story], ev.Action, "Ann"))
        assert {type(deed) for deed in on_the_way} == {ev.Moved}


def test_an_enemy_at_arms_length_is_attacked_before_a_poor_far_shot():
    blue = {
        "Bob": {"at": "C3", "weapons": ["knife"], "wounds": ["torso", "head"], "orders": ["hold"]},
        "Dan": {"at": "T3", "readiness": 2, "weapons": ["rifle"], "orders": ["hold"]},
    }
    played = stories(yard(blue__members=blue, Ann__weapons=["pistol"], Ann__readiness=1, end__rounds=1))
    assert {shot.target for shot in told(played, ev.Attacked, "Ann")} == {"Bob"}


def test_an_enemy_on_the_other_side_of_a_wall_does_not_stop_first_aid():
    red = {
        "Ann": {"at": "A1", "readiness": 2, "weapons": ["rifle"], "skills": {"medicine": 2}},
        "Cy": {"at": "B1", "weapons": [], "wounds": ["torso"], "orders": ["hold"]},
        "Di": {"at": "F3", "weapons": [], "orders": ["hold"]},
    }
    bob = {"Bob__at": "C2", "Bob__weapons": ["club"], "Bob__orders": ["hold"]}
    played = stories(yard("..#...", ".#....", "#.....", red__members=red, end__rounds=1, **bob))
    assert all(deeds(story, "Ann", ev.GaveFirstAid) for story in played)


@pytest.mark.parametrize(("skill", "friend_at", "fires"), [(0, "east", False), (4, "east", True), (0, "west", True)])
def test_a_poor_burst_is_not_fired_into_a_melee_that_a_friend_is_in(skill, friend_at, fires):
    field = fight(f"""
map: {{positions: {{west: {{at: [0, 0], cover: 2}}, east: [45, 0]}}}}
sides:
  red:
    members:
      Ann: {{at: west, readiness: 2, weapons: [submachine gun], skills: {{firearms: {skill}}}}}
      Cy: {{at: {friend_at}, weapons: [sword], orders: [hold]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: east, readiness: 2, weapons: [pistol], orders: [attack]}}}}
end: {{rounds: 1}}
""")
    assert {bool(deeds(story, "Ann", ev.Attacked)) for story in stories(field)} == {fires}


def test_a_gunner_who_cannot_fire_into_a_melee_moves_up():
    field = fight(f"""
map: {{positions: {{west: [0, 0], east: [42, 0]}}}}
sides:
  red:
    members:
      Ann: {{at: west, readiness: 2, weapons: [submachine gun], skills: {{firearms: 0}}}}
      Cy: {{at: east, weapons: [sword], orders: [hold]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 3, at: east, readiness: 2, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 3}}
""")
    assert all(deeds(story, "Ann", ev.Moved) for story in stories(field))


@pytest.mark.parametrize("weapon", ["sword", "pistol"])
def test_a_run_for_shelter_is_finished_in_the_same_turn(weapon):
    field = fight(f"""
map:
  positions: {{barn: {{at: [-12, 0], cover: 2}}, field: [0, 0], wall: {{at: [40, 0], cover: 2}}}}
  paths: [[barn, field], [field, wall]]
  lines: [[field, wall], [barn, wall]]
sides:
  red:
    readiness: 2
    members:
      Ann: {{at: field, weapons: [{weapon}]}}
      Cy: {{at: barn, count: 2, weapons: [rifle], orders: [attack]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: wall, count: 5, readiness: 2, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 1}}
""")
    # A volley that comes first leaves her only one action.
    begun = [story for story in stories(field) if len(deeds(story)) == 2]
    assert begun
    assert all(stops(story)[-1] == "barn" for story in begun)


def test_a_gunman_with_no_shot_keeps_away_from_blades():
    road = fight(f"""
map:
  positions: {{rear: [-30, 0], front: [0, 0], hedge: {{at: [8, 0], cover: 1}}}}
  paths: [[rear, front], [front, hedge]]
sides:
  red:
    members:
      Ann: {{at: front, readiness: 1, weapons: [musket], skills: {{firearms: -2}}}}
      Cy: {{at: rear, count: 2, readiness: 2, weapons: [rifle], orders: [attack]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: hedge, count: 5, readiness: 1, weapons: [sword], orders: [hold]}}}}
end: {{rounds: 2}}
""")
    for story in stories(road):
        assert stops(story)
        assert all(stop.startswith("rear") for stop in stops(story))


@pytest.mark.parametrize(("friend_at", "presence"), [("rear", "surrendered"), ("west", "in action")])
def test_the_riddled_give_up_to_two_enemies_close_by_if_no_friend_is_near(friend_at, presence):
    ann = "readiness: 3, wounds: [head, torso, left arm], skills: {firearms: 1}"
    parts = {"Ann": ann, "Cal": f"at: {friend_at}, orders: [hold]", "Dee": "", "blue": "orders: [hold]"}
    ground = "east: [6, 0], rear: [-60, 0]"
    played = play(BLUE_FIRST, f"who: Bob, attack: Ann, {MISS}", positions=ground, end="rounds: 1", **parts)
    assert played.people["Ann"].presence == presence


@pytest.mark.parametrize(("metres", "gives_orders"), [(20, True), (150, False)])
def test_a_leader_gives_no_orders_for_slow_guns_that_cannot_hit(metres, gives_orders):
    field = fight(f"""
map: {{positions: {{west: {{at: [0, 0], cover: 2}}, east: {{at: [{metres}, 0], cover: 2}}}}}}
sides:
  red:
    at: west
    readiness: 1
    members:
      Ann: {{weapons: [sword], skills: {{leadership: 1}}}}
      Cy: {{count: 3, weapons: [musket], skills: {{firearms: 1}}, orders: [hold]}}
  blue: {{members: {{Bob: {{at: east, weapons: [rifle], orders: [hold]}}}}}}
end: {{rounds: 2}}
""")
    assert {bool(deeds(story, "Ann", ev.GaveOrders)) for story in stories(field)} == {gives_orders}
