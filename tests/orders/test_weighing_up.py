"""What a move gains and loses, and when it is better to wait."""

from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS, yard

from skirmish import events as ev


def test_cover_that_costs_no_shot_is_taken_though_it_is_some_turns_off():
    rows = [*["." * 44] * 2, "." * 14 + "_" + "." * 29, *["." * 44] * 2]
    for story in stories(yard(*rows, Bob__at="AR3", Ann__skills={"firearms": -1}, end__rounds=5)):
        assert stops(story)[-1] == "O3"
        assert deeds(story, "Ann", ev.Attacked)[0].round == 1


def test_a_gunman_in_the_open_takes_the_other_side_of_the_enemys_wall():
    passage = yard(
        "#" * 20,
        "..........|.........",
        "." * 20,
        "#" * 20,
        Ann__at="C2",
        Ann__readiness=3,
        Bob__at="L2",
        end__rounds=1,
    )
    assert {stops(story)[-1][0] for story in stories(passage)} == {"J"}


def test_two_knives_do_not_charge_six_guns_down_a_passage():
    rows = ["." * 24, "." * 24, "." + "#" * 23, "." * 24]
    played = stories(
        yard(*rows, Ann__weapons=["knife"], Ann__at="B1:C1", Ann__count=2, Bob__at="U1:X2", Bob__count=6, end__rounds=3)
    )
    assert not told(played, ev.Attacked, "Ann")


def test_the_outranged_in_the_open_run_for_cover_sooner_than_cross_to_a_shot():
    moor = f"""
map:
  positions: {{rocks: {{at: [-95, 0], cover: 2}}, moor: [0, 0], ford: [220, 0], ridge: {{at: [260, 0], cover: 1}}}}
sides:
  red: {{members: {{Ann: {{at: moor, readiness: 2, weapons: [pistol]}}}}}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{count: 4, at: ridge, weapons: [rifle], orders: [attack]}}}}}}
end: {{rounds: 3}}
"""
    assert all(stops(story)[0].startswith("rocks to moor") for story in stories(fight(moor)))


def test_a_gunman_comes_up_for_a_shot_at_swordsmen_who_are_busy_with_a_friend():
    rows = ["." * 6 + "#" + "." * 3, "." * 6 + "#" + "." * 3, "." * 10, "#" * 10]
    cy = {"at": "I1", "readiness": 2, "armour": ["plate carrier"], "skills": {"brawling": -9}, "orders": ["attack"]}
    swords = {"Bob__at": "H1:J2", "Bob__count": 3, "Bob__weapons": ["sword"], "sides__red__members__Cy": cy}
    played = stories(yard(*rows, Ann__at="D1", end__rounds=1, **swords))
    assert all(deeds(story, "Ann", ev.Attacked) for story in played)


def test_a_last_action_is_not_spent_running_onto_a_row_of_spears():
    spears = {"Bob__count": 5, "Bob__weapons": ["spear"], "Bob__at": "L1:L5", "Bob__orders": ["overwatch"]}
    axes = {"Ann__weapons": ["axe"], "Ann__count": 5, "Ann__at": "B1:B5"}
    played = stories(yard(**spears, **axes, end__rounds=3), 20)
    for story in played:
        first_blow = next(each for each in story if isinstance(each, ev.Attacked))
        assert first_blow.round in {blow.round for blow in told([story], ev.Attacked, "Ann")}


def test_long_shots_from_the_open_are_given_up_for_a_long_way_round_under_cover():
    farm = f"""
map:
  positions:
    yard: [92, 23]
    rocks: {{at: [56, 34], cover: 2}}
    copse: {{at: [37, 4], cover: 1}}
    hedge: {{at: [0, 0], cover: 1}}
    bunker: {{at: [17, 32], cover: 3}}
  paths: [[yard, rocks], [rocks, copse], [copse, hedge]]
  lines: [[yard, hedge], [yard, bunker], {{between: [copse, bunker], cover: {{bunker: 0}}}}]
sides:
  red: {{members: {{Ann: {{count: 2, at: yard, readiness: 3, weapons: [musket], skills: {{firearms: 1}}}}}}}}
  blue:
    skills: {HARMLESS}
    weapons: [crossbow]
    orders: [attack, reload]
    members: {{Bob: {{at: hedge}}, Dan: {{at: bunker}}}}
end: {{rounds: 8}}
"""
    for story in stories(fight(farm)):
        assert told([story], ev.Moved, "Ann")


def test_nobody_leaves_cover_for_a_long_walk_to_a_slightly_safer_place():
    copse = f"""
map:
  positions: {{copse: {{at: [45, 0], cover: 1}}, shed: {{at: [21, -16], cover: 1}}, wall: {{at: [42, 12], cover: 2}}}}
sides:
  red: {{members: {{Ann: {{count: 5, at: copse, readiness: 1, weapons: [rifle], skills: {{firearms: 1}}}}}}}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{count: 8, at: wall, weapons: [pistol], orders: [hold]}}}}}}
end: {{rounds: 2}}
"""
    assert not told(stories(fight(copse)), ev.Moved)


def test_a_window_at_hand_is_used_though_the_enemy_are_just_beyond_it():
    rows = ["#" * 9, "#.../...#", *["#...#...#"] * 4, "#...=...#", "#...#...#", "#" * 9]
    cy = {"at": "H2", "weapons": ["rifle"], "skills": {"firearms": -9}, "readiness": 3, "orders": ["attack"]}
    crowd = {"Bob__at": "F7:G8", "Bob__count": 3, "sides__red__members__Cy": cy}
    played = stories(
        yard(*rows, Ann__at="D8", Ann__weapons=["musket"], Ann__readiness=1, map__scale=1.5, end__rounds=2, **crowd)
    )
    assert all(int(stop[1:]) > 5 for story in played for stop in stops(story))


def test_an_axeman_stays_in_his_bunker_for_as_long_as_the_guns_are_coming_on():
    heath = """
map:
  positions: {bunker: {at: [0, 0], cover: 3}, lane: [150, 0]}
sides:
  red: {members: {Ann: {at: bunker, readiness: 1, weapons: [axe]}}}
  blue: {members: {Bob: {count: 3, at: lane, readiness: 1, weapons: [revolver]}}}
end: {rounds: 13}
"""
    assert not told(stories(fight(heath)), ev.Moved, "Ann")


def test_nobody_with_a_shot_runs_round_a_loop_to_get_behind_an_enemy_close_by():
    rows = ["#" * 12, "#" + "." * 10 + "#", *["#." + "#" * 8 + ".#"] * 3, "#....." + "|" + "....#", "#" * 12]
    pinned = {"Bob__at": "F6", "Bob__readiness": 0, "Ann__readiness": 3, "Ann__skills": {}}
    played = stories(yard(*rows, Ann__at="K6", **pinned))
    assert all(stop.endswith("6") for story in played for stop in stops(story))


def test_nobody_waits_in_the_open_for_friends_when_cover_is_two_turns_off():
    field = f"""
map:
  positions: {{ditch: {{at: [-15, 0], cover: 2}}, field: [0, 0], hedge: {{at: [28, 0], cover: 2}}, farm: [110, 0]}}
  paths: [[field, hedge], [hedge, farm]]
  lines: [[ditch, farm], [field, farm], [hedge, farm]]
sides:
  red:
    weapons: [rifle]
    members:
      Ann: {{count: 2, at: field, readiness: 3}}
      Cy: {{count: 6, at: ditch, orders: [attack], skills: {HARMLESS}}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{count: 8, at: farm, weapons: [rifle], orders: [hold]}}}}}}
end: {{rounds: 2}}
"""
    assert all(told([story], ev.Moved, "Ann") for story in stories(fight(field)))


def test_a_crossbowman_with_two_actions_gets_off_open_ground_as_one_with_one_does():
    gate = f"""
map:
  positions: {{ditch: {{at: [0, 0], cover: 2}}, gate: [16, 5], wall: {{at: [5, 0], cover: 2}}}}
sides:
  red: {{members: {{Ann: {{at: gate, readiness: 2, weapons: [crossbow, sword], skills: {{melee: 2, firearms: 2}}}}}}}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{at: wall, readiness: 1, weapons: [musket, sword], orders: [hold]}}}}}}
end: {{rounds: 2}}
"""
    assert all(stops(story)[-1:] in (["ditch"], ["wall"]) for story in stories(fight(gate)))
