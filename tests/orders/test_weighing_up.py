"""What a move gains and loses, round by round, and whom it is worth making for."""

from orders.drill import deeds, stops
from orders.fights import fight, stories, told

from skirmish import events as ev
from skirmish.play import Simulation

HARMLESS = "{firearms: -9, melee: -9, brawling: -9}"

YARD = f"""
weapons:
  dud: {{attack: fire, harm: fragment, rating: 1, range: 50, skill: throwing, blast: 9, fuse: 1, dm: -20}}
map:
  scale: 2
  grid: |
    ........................
    ........................
    ........................
    ........................
    ........................
sides:
  red: {{members: {{Ann: {{at: B3, readiness: 2, weapons: [rifle], skills: {{firearms: 1}}}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: W3, readiness: 2, weapons: [rifle], armour: [plate carrier], orders: [attack]}}}}
end: {{rounds: 4}}
"""


def yard(*rows, **changes):
    return fight(YARD, **({"map__grid": "\n".join(rows)} if rows else {}), **changes)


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


def test_a_wounded_gunner_is_shot_at_before_an_unhurt_rifleman():
    enemy = {
        "Bob": {"at": "J2", "readiness": 2, "weapons": ["rifle"], "orders": ["hold"]},
        "Dan": {"at": "J4", "readiness": 2, "weapons": ["machine gun"], "wounds": ["torso"], "orders": ["hold"]},
    }
    played = stories(yard(blue__members=enemy, Ann__orders=[{"attack": "dangerous"}], end__rounds=1))
    assert {shot.target for shot in told(played, ev.Attacked, "Ann")} == {"Dan"}


def test_an_automatic_is_picked_up_to_pin_an_enemy_who_is_too_hard_to_hit():
    far = """
map:
  positions: {ditch: {at: [0, 0], cover: 2, items: {assault rifle: {}}}, wall: {at: [150, 0], cover: 2}}
  paths: []
  lines: [[ditch, wall]]
sides:
  red: {members: {Ann: {at: ditch, readiness: 2, weapons: [rifle], skills: {firearms: -2}}}}
  blue: {members: {Bob: {at: wall, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}}}
end: {rounds: 4}
"""
    for story in stories(fight(far)):
        assert "assault rifle" in {shot.weapon for shot in deeds(story, "Ann", ev.Attacked)}


def test_the_longer_gun_is_drawn_before_the_enemy_are_found():
    apart = yard(*["." * 11 + "#" + "." * 12] * 5, Ann__weapons=["pistol", "carbine"], end__rounds=2)
    assert len(told(stories(apart), ev.ChangedWeapon, "Ann")) == 10


def throwing_at(*marks):
    thrower = {"readiness": 3, "weapons": ["dud"], "skills": {"throwing": 20}}
    return {name: thrower | {"at": at, "orders": [{"throw": mark}]} for name, at, mark in marks}


def test_someone_who_cannot_get_clear_of_two_grenades_gets_clear_of_one():
    throwers = throwing_at(("Bob", "A2", "J2"), ("Dan", "X2", "P2"))
    runner = {"Ann__at": "M2", "Ann__readiness": 1, "Ann__orders": ["evade"], "rules__blast__timed": 99}
    played = stories(yard("#" * 24, "." * 24, "#" * 24, blue__members=throwers, end__rounds=1, **runner), 30)
    after_both = [story for story in played if sum(isinstance(each, ev.Exploded) for each in story) == 2]
    assert after_both
    assert all(stops(story) for story in after_both)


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


def test_nobody_dodges_a_grenade_by_running_in_among_the_enemy():
    track = """
weapons:
  dud: {attack: fire, harm: fragment, rating: 1, range: 50, skill: throwing, blast: 5, fuse: 1, dm: -20}
map:
  positions: {track: [0, 0], rocks: {at: [9, 0], cover: 2}}
sides:
  red: {members: {Ann: {at: rocks, readiness: 2, weapons: [rifle], orders: [evade]}}}
  blue:
    at: track
    members:
      Bob: {readiness: 3, weapons: [dud], skills: {throwing: 20}, orders: [{throw: rocks}]}
      Dan: {count: 3, weapons: [rifle], orders: [hold]}
rules: {blast: {timed: 99}}
end: {rounds: 2}
"""
    played = stories(fight(track))
    assert told(played, ev.Threw)
    assert not told(played, ev.Moved, "Ann")


def test_nobody_bandages_themselves_in_a_knife_fight_that_they_could_still_win():
    hurt = {"Ann__weapons": ["knife"], "Ann__wounds": ["torso"], "Ann__readiness": 3, "Ann__at": "V3"}
    played = stories(yard(Bob__weapons=["knife"], **hurt))
    assert told(played, ev.Attacked, "Ann")
    assert not told(played, ev.GaveFirstAid, "Ann")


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


def test_whoever_sets_out_to_bandage_a_wound_does_not_turn_back():
    lane = f"""
map:
  positions: {{dip: [-28, 0], bend: [-26, 0], lane: [0, 0], ridge: {{at: [160, 0], cover: 2}}}}
  paths: [[dip, bend], [bend, lane]]
  lines: [[lane, ridge], [bend, ridge]]
sides:
  red: {{members: {{Ann: {{at: lane, readiness: 1, weapons: [rifle], wounds: [torso]}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: ridge, readiness: 3, weapons: [rifle], orders: [{{attack: , until: {{round: 2}}}}]}}}}
end: {{rounds: 5}}
"""
    for story in stories(fight(lane)):
        assert "dip" in stops(story)


def with_her_knife_out(prepared, seed):
    """And her crossbow unloaded."""
    simulation = Simulation(prepared, seed)
    ann = next(each for each in simulation._fight.people if each.name == "Ann")
    while len(ann.arms) == 0:
        simulation.env.step()
    ann.arm.loaded, ann.arm = 0, ann.arms[1]
    return simulation.finish().events


def test_a_crossbowman_does_not_wait_with_a_knife_for_an_enemy_who_is_a_long_walk_round_a_wall():
    cy = {"at": "H3", "weapons": ["rifle"], "skills": {"firearms": -9}, "readiness": 3, "orders": ["attack"]}
    armed = {"Ann__weapons": ["crossbow", "knife"], "Ann__at": "A1", "sides__red__members__Cy": cy}
    walled = yard("." * 16, "#" * 15 + ".", "." * 16, Bob__at="C3", **armed)
    for seed in range(5):
        story = with_her_knife_out(walled, seed)
        assert stops(story)
        assert not [deed for deed in deeds(story) if deed.order.endswith(("the enemy", "to close"))]


def test_someone_who_is_keeping_their_knife_out_does_not_stop_for_a_shot():
    armed = {"Ann__weapons": ["crossbow", "knife"], "Ann__skills": {"firearms": 2}}
    facing = yard(Bob__at="I3", Bob__weapons=["knife"], Bob__orders=["hold"], end__rounds=6, **armed)
    for seed in range(5):
        assert deeds(with_her_knife_out(facing, seed), "Ann", ev.Attacked)


def test_pistols_close_in_and_shoot_in_the_dark_sooner_than_draw_knives():
    cy = {"at": "H3", "readiness": 2, "armour": ["plate carrier"], "skills": {"brawling": -9}, "orders": ["attack"]}
    armed = {"Ann__weapons": ["pistol", "knife"], "Ann__skills": {}, "Ann__at": "C3", "sides__red__members__Cy": cy}
    played = stories(yard(Bob__at="I3", Bob__weapons=["sword"], darkness=True, **armed))
    assert {attack.weapon for attack in told(played, ev.Attacked, "Ann")} == {"pistol"}


def test_someone_twice_wounded_steps_out_of_sight_to_bandage_though_they_have_a_fair_shot():
    hurt = {"Ann__wounds": ["torso", "head"], "Ann__readiness": 3, "Ann__skills": {"firearms": 2}, "Ann__at": "C2"}
    rows = ["." * 24, "." * 24, "..." + "#" * 21, "." * 24]
    played = stories(yard(*rows, Bob__at="W2", Bob__readiness=3, end__rounds=1, **hurt))
    ducks = [story for story in played if told([story], ev.Attacked)[0].who == "Bob"]
    assert ducks
    assert all(deeds(story, "Ann", ev.Moved)[-1].order.endswith("to see to their wounds") for story in ducks)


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


def test_a_swordsman_who_is_kept_waiting_takes_up_a_gun_that_lies_by_them():
    passage = """
map:
  positions: {nook: {at: [0, 0], cover: 2, items: {musket: {}}}, hall: {at: [17, 0], cover: 2}}
sides:
  red:
    at: nook
    members:
      Ann: {readiness: 2, weapons: [sword], skills: {melee: 1, firearms: 1}}
      Cy: {count: 2, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}
  blue: {members: {Bob: {count: 6, at: hall, weapons: [rifle], skills: {firearms: -9}, orders: [attack]}}}
end: {rounds: 4}
"""
    assert all(deeds(story, "Ann", ev.PickedUp) for story in stories(fight(passage)))


def test_a_window_at_hand_is_used_though_the_enemy_are_just_beyond_it():
    rows = ["#" * 9, "#.../...#", *["#...#...#"] * 4, "#...=...#", "#...#...#", "#" * 9]
    cy = {"at": "H2", "weapons": ["rifle"], "skills": {"firearms": -9}, "readiness": 3, "orders": ["attack"]}
    crowd = {"Bob__at": "F7:G8", "Bob__count": 3, "sides__red__members__Cy": cy}
    played = stories(
        yard(*rows, Ann__at="D8", Ann__weapons=["musket"], Ann__readiness=1, map__scale=1.5, end__rounds=2, **crowd)
    )
    assert all(int(stop[1:]) > 5 for story in played for stop in stops(story))


def test_the_last_who_is_too_hurt_to_hit_gives_up_once_first_aid_has_failed():
    hurt = {"Ann__wounds": ["torso"], "Ann__readiness": 1, "Ann__skills": {"firearms": -1}, "Ann__at": "B2"}
    cell = yard("#####", "#...#", "#####", Bob__at="D2", rules__throws__first_aid=10, end__rounds=8, **hurt)
    failed = [
        story
        for story in stories(cell)
        if not any(aid.throw.total >= 10 for aid in deeds(story, "Ann", ev.GaveFirstAid))
    ]
    assert failed
    for story in failed:
        assert deeds(story, "Ann", ev.Left)[0].order.endswith("too badly hurt to fight")
        assert len(deeds(story, "Ann", ev.GaveFirstAid)) == 2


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


def test_a_wounded_gunman_at_hand_is_shot_at_before_a_fit_one_far_off():
    enemy = {
        "Bob": {"at": "K3", "readiness": 2, "weapons": ["shotgun"], "orders": ["hold"]},
        "Dan": {"at": "B5", "readiness": 2, "weapons": ["shotgun"], "wounds": ["torso"], "orders": ["hold"]},
    }
    shooter = {"Ann__weapons": ["revolver"], "Ann__skills": {}, "Ann__orders": [{"attack": "dangerous"}]}
    played = stories(yard(blue__members=enemy, end__rounds=1, **shooter))
    assert {shot.target for shot in told(played, ev.Attacked, "Ann")} == {"Dan"}


def test_nobody_dodges_a_grenade_by_stepping_out_before_many_guns():
    guns = {"Dan": {"at": "P1:X1", "count": 8, "weapons": ["rifle"], "orders": ["hold"]}}
    cy = {"at": "A1", "orders": ["hold"]}
    thrower = throwing_at(("Bob", "C1", "C3"))
    hemmed_in = {"Ann__at": "C4", "Ann__readiness": 1, "Ann__orders": ["evade"], "sides__red__members__Cy": cy}
    rows = ["." * 24, "##..####################", "##..####################", "##..####################"]
    played = stories(
        yard(
            *rows,
            blue__members=guns | thrower,
            weapons__dud__blast=3,
            rules__blast__timed=99,
            end__rounds=2,
            **hemmed_in,
        )
    )
    assert told(played, ev.Threw)
    assert all(not stop.endswith("1") for story in played for stop in stops(story))


def test_the_wounded_do_not_walk_into_a_crowd_for_a_shot():
    hedge = f"""
map:
  positions: {{track: [0, 0], hedge: {{at: [9, 0], cover: 1}}}}
sides:
  red:
    at: track
    members:
      Ann: {{readiness: 2, weapons: [rifle], wounds: [torso]}}
      Cy: {{count: 5, weapons: [rifle], skills: {HARMLESS}, orders: [attack]}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{count: 5, at: hedge, weapons: [rifle], orders: [hold]}}}}}}
rules: {{throws: {{first_aid: 12}}}}
end: {{rounds: 4}}
"""
    assert not [story for story in stories(fight(hedge)) if "hedge" in stops(story)]


def test_a_good_shot_reloads_a_pistol_in_a_melee_sooner_than_draw_a_knife():
    armed = {"Ann__weapons": ["derringer", "knife"], "Ann__readiness": 1, "Ann__skills": {"firearms": 3}}
    derringer = {"attack": "fire", "harm": "bullet", "rating": 1, "range": 10, "magazine": 3}
    mob = {"Bob__at": "A2:C4", "Bob__count": 8, "Bob__weapons": ["sword"]}
    played = stories(yard(weapons__derringer=derringer, end__rounds=6, **armed, **mob))
    assert len(told(played, ev.Reloaded, "Ann")) == 10
    assert not told(played, ev.ChangedWeapon, "Ann")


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
