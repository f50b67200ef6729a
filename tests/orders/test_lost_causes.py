"""Nobody keeps to a choice that is plainly getting them nowhere."""

import pytest
from orders.drill import deeds, stops
from orders.fights import fight, stories, told

from skirmish import events as ev

HARMLESS = "{firearms: -9, melee: -9, brawling: -9, archery: -9}"
NO_AID = "rules: {throws: {first_aid: 14}}"

FIELD = f"""
map:
  positions: {{hedge: {{at: [0, 0], cover: 1}}, bunker: {{at: [60, 0], cover: 3}}}}
sides:
  red: {{members: {{Ann: {{at: hedge, readiness: 2, weapons: [musket], skills: {{firearms: 1}}}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: bunker, readiness: 3, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 6}}
"""


def test_the_wounded_bandage_sooner_than_load_for_a_shot_that_cannot_hit():
    friends = {"count": 2, "at": "hedge", "readiness": 2, "weapons": ["rifle"], "orders": ["attack"]}
    text = FIELD.replace("cover: 1", "cover: 0") + "rules: {throws: {first_aid: 10}}"
    played = stories(fight(text, Ann__wounds=["torso"], sides__red__members__Cy=friends))
    for story in played:
        tries = deeds(story, "Ann", ev.GaveFirstAid)
        assert tries[0].treated or [each.round for each in tries[:2]] == [1, 2]


def test_nobody_goes_on_firing_to_pin_when_too_few_have_joined_in():
    friends = {"count": 2, "at": "hedge", "weapons": ["rifle"], "orders": ["hold"]}
    alone = {"Ann__orders": [{"attack": "dangerous"}], "Ann__weapons": ["rifle"], "Ann__skills": {}}
    for story in stories(fight(FIELD, sides__red__members__Cy=friends, **alone)):
        assert [shot.round for shot in deeds(story, "Ann", ev.Attacked) if shot.round <= 3] == [1]


def test_someone_with_a_pistol_does_not_stand_for_ever_a_step_outside_a_bunker():
    near = FIELD.replace("[60, 0]", "[4, 0]").replace("cover: 1", "cover: 0")
    shot = {"Ann__readiness": 1, "Ann__weapons": ["pistol"], "Ann__skills": {"firearms": 2}, "end__rounds": 12}
    for story in stories(fight(near, Bob__count=2, Bob__readiness=1, **shot)):
        assert "bunker" in stops(story) or story[-1].round < 8


def test_nobody_runs_alone_into_a_crowd_with_no_shot_left():
    near = FIELD.replace("[60, 0]", "[25, 0]")
    party = {"Ann__readiness": 3, "Ann__weapons": ["pistol"], "Ann__skills": {}, "end__rounds": 1}
    friends = {"count": 3, "at": "hedge", "weapons": ["pistol"], "orders": ["hold"]}
    played = stories(fight(near, Bob__count=8, Bob__orders=["hold"], sides__red__members__Cy=friends, **party))
    assert not told(played, ev.Moved, "Ann")


def test_cover_is_not_left_for_open_ground_that_is_just_out_of_range():
    text = f"""
map: {{positions: {{copse: [-80, 0], cart: {{at: [0, 0], cover: 1}}, meadow: [118, 0]}}}}
sides:
  red: {{members: {{Ann: {{at: cart, count: 3, readiness: 1, weapons: [pistol], skills: {{firearms: 2}}}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: meadow, count: 9, readiness: 3, weapons: [shotgun], orders: [attack]}}}}
end: {{rounds: 2}}
"""
    assert not [move for move in told(stories(fight(text)), ev.Moved, "Ann") if move.order.endswith("safer place")]


@pytest.mark.parametrize(("gunners", "leaves"), [(2, True), (0, False)])
def test_the_outranged_leave_in_the_end_sooner_than_walk_to_certain_death(gunners, leaves):
    far = FIELD.replace("[60, 0]", "[200, 0]")
    guns = {"Bob__weapons": ["machine gun"], "Bob__count": gunners} if gunners else {"Bob__weapons": ["shotgun"]}
    for story in stories(fight(far, end__rounds=30, Ann__weapons=["revolver"], **guns), 4):
        assert bool(stops(story)) != leaves
        assert [each.how for each in deeds(story, "Ann", ev.Left)] == ["withdrew"] * leaves


BRAWL = f"""
map: {{positions: {{west: [0, 0], east: [14, 0]}}}}
sides:
  red: {{members: {{Ann: {{at: west, readiness: 1, doctrine: hold}}}}}}
  blue: {{skills: {HARMLESS}, members: {{Bob: {{at: east, readiness: 1, weapons: [knife], doctrine: brawl}}}}}}
end: {{rounds: 2}}
"""


@pytest.mark.parametrize(("changes", "waits"), [({}, False), ({"Ann__skills": {"brawling": 1}}, True)])
def test_only_a_trained_brawler_stands_ready_with_bare_hands_unless_told_to(changes, waits):
    assert bool(told(stories(fight(BRAWL, **changes)), ev.OverwatchSet, "Ann")) == waits
    assert told(stories(fight(BRAWL, Ann__orders=["overwatch"])), ev.OverwatchSet, "Ann")


def test_someone_who_cannot_yet_hit_a_swordsman_keeps_overwatch_for_the_charge():
    ditch = BRAWL.replace("east: [14, 0]", "east: {at: [16, 0], cover: 3}")
    assert told(stories(fight(ditch, Ann__weapons=["musket"], Bob__orders=["hold"])), ev.OverwatchSet, "Ann")
    armed = {"Ann__weapons": ["musket"], "Bob__orders": ["hold"], "Bob__weapons": ["rifle"]}
    assert not told(stories(fight(ditch, **armed)), ev.OverwatchSet, "Ann")


def test_a_swordsman_who_can_reach_the_enemy_and_strike_does_that_before_orders_or_first_aid():
    friend = {"at": "west", "wounds": ["torso"], "orders": ["hold"]}
    leader = {
        "Ann__readiness": 3,
        "Ann__weapons": ["sword"],
        "Ann__skills": {"leadership": 1},
        "Ann__doctrine": "default",
    }
    still = {"Bob__orders": ["hold"], "Bob__weapons": ["musket"], "end__rounds": 1}
    for story in stories(fight(BRAWL, sides__red__members__Cy=friend, **leader, **still)):
        assert deeds(story, "Ann", ev.Attacked)


HOUSE = f"""
map:
  scale: 2
  grid: |
    ##########################
    #...#....................#
    #...+....................#
    #...#....................#
    ####################.#####
    #........................#
    ##########################
sides:
  red: {{members: {{Ann: {{at: F3, readiness: 3, weapons: [rifle], skills: {{firearms: 9}}}}}}}}
  blue:
    skills: {HARMLESS}
    members:
      Bob: {{at: V3, readiness: 0, orders: [hold]}}
      Di: {{at: B6, readiness: 0, orders: [hold]}}
rules: {{wounds: {{chart: d66}}}}
end: {{rounds: 12}}
"""


def test_searchers_wait_for_more_and_then_go_to_where_an_enemy_fell():
    played = [story for story in stories(fight(HOUSE), 20) if told([story], ev.WentDown, "Bob")]
    assert played
    for story in played:
        fell = told([story], ev.WentDown, "Bob")[0].round
        assert not [move for move in deeds(story, "Ann", ev.Moved) if fell <= move.round <= fell + 1]
