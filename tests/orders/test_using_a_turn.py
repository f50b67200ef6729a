"""Nothing plain is left undone, and no action goes on what cannot help."""

import pytest
from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS, yard

from skirmish import events as ev


def kinds(story, who="Ann", round=1):
    return [type(each) for each in deeds(story, who) if each.round == round]


def test_a_leader_who_can_reach_the_enemy_and_strike_does_so_before_giving_orders():
    rows = ["#" * 8, "#......#", "######.#", "#......#", "#" * 8]
    leader = {"Ann__at": "F2", "Ann__weapons": ["sword"], "Ann__skills": {"melee": 1, "leadership": 1}}
    lookout = {"at": "B4", "weapons": ["sword"], "orders": ["hold"]}
    played = stories(yard(*rows, Bob__at="F4", Bob__weapons=["club"], sides__red__members__Cy=lookout, **leader))
    assert all(kinds(story) == [ev.Moved, ev.Attacked] for story in played)


def test_a_musket_that_has_been_fired_in_a_melee_is_changed_for_the_sword_in_the_same_turn():
    arms = {"Ann__at": "V3", "Ann__weapons": ["musket", "sword"], "Ann__skills": {"firearms": 3}}
    played = stories(yard(Bob__weapons=["knife"], Bob__count=2, Bob__at="W3:W4", end__rounds=1, **arms))
    assert all(kinds(story) == [ev.Attacked, ev.ChangedWeapon] for story in played)


def test_nobody_fires_a_crossbow_that_cannot_hit():
    three = {"Ann__count": 3, "Ann__at": "B2:B4", "Ann__weapons": ["crossbow"], "Ann__skills": {"firearms": -3}}
    assert not told(stories(yard(Ann__orders=[{"attack": "dangerous"}], **three)), ev.Attacked, "Ann")


def test_those_who_are_one_too_many_round_a_wounded_enemy_go_on_to_the_guns():
    ring = f"""
map: {{scale: 2, grid: "..........\\n..........\\n..........\\n..........\\n.........."}}
sides:
  red:
    readiness: 2
    weapons: [knife]
    skills: {{melee: 1}}
    members: {{Ann: {{at: A2}}, Cy: {{at: B1}}, Di: {{at: B3}}, Ed: {{at: C1}}}}
  blue:
    skills: {HARMLESS}
    orders: [attack]
    members:
      Bob: {{at: B2, readiness: 2, weapons: [knife], wounds: [torso]}}
      Dan: {{at: "J2:J3", count: 2, readiness: 2, weapons: [rifle]}}
end: {{rounds: 3}}
"""
    moves = told(stories(fight(ring), 20), ev.Moved, "Ed")
    assert any(move.breaks_away for move in moves)


def test_a_gunman_with_an_action_to_spare_keeps_away_from_a_slow_swordsman():
    swordsman = {"Bob__weapons": ["sword"], "Bob__readiness": 1, "Bob__orders": ["attack", "charge"], "Bob__at": "X3"}
    played = stories(yard(Ann__at="Q3", Ann__weapons=["pistol"], Ann__skills={}, end__rounds=3, **swordsman))
    assert not told(played, ev.Attacked, "Bob")


WATCHED = ["#" * 14, "#..#.........#", "#..#.........#", "#............#", "#" * 14]


@pytest.mark.parametrize(("watchers", "crosses"), [(1, True), (5, False)])
def test_nobody_steps_out_before_many_who_are_on_overwatch(watchers, crosses):
    guns = {"Bob__count": watchers, "Bob__at": "K2:M4", "Bob__orders": ["overwatch"], "Bob__readiness": 3}
    lookout = {"at": "E4", "weapons": [], "readiness": 1, "orders": ["hold"]}
    ann = {"Ann__at": "C2", "Ann__orders": [{"hold": None, "until": "round 2"}], "Ann__doctrine": "default"}
    played = stories(yard(*WATCHED, sides__red__members__Cy=lookout, **ann, **guns))
    assert bool(told(played, ev.Attacked, "Ann")) == crosses


@pytest.mark.parametrize(("skill", "takes_cover"), [(1, False), (4, True)])
def test_an_enemy_who_has_shown_that_they_shoot_well_is_feared_more(skill, takes_cover):
    lane = f"""
weapons: {{blanks: {{attack: fire, harm: bullet, rating: 1, range: 100, skill: archery, dm: -5}}}}
map:
  positions: {{lane: [0, 0], bush: {{at: [0, 9], cover: 1}}, ridge: [60, 0]}}
sides:
  red: {{members: {{Ann: {{at: lane, readiness: 1, weapons: [rifle], skills: {{firearms: 1}}}}}}}}
  blue:
    members:
      Bob:
        at: ridge
        readiness: 3
        weapons: [blanks]
        skills: {{archery: {skill}}}
        orders: [{{suppress: lane, until: round 2}}]
end: {{rounds: 1}}
"""
    assert any(stops(story) for story in stories(fight(lane))) == takes_cover


def test_spare_actions_go_on_stepping_over_to_bandage_a_friend():
    hurt = {"at": "B5", "weapons": ["rifle"], "wounds": ["torso"], "orders": ["hold"]}
    for story in stories(yard(Ann__at="B1", Ann__readiness=3, sides__red__members__Cy=hurt, end__rounds=1)):
        if not any(isinstance(each, ev.WentDown) for each in story):
            assert kinds(story) == [ev.Attacked, ev.Moved, ev.GaveFirstAid]
            assert deeds(story)[1].order.endswith("to bandage a friend")


def test_nobody_sets_out_across_the_open_counting_on_a_friend_who_has_just_run_for_cover():
    outranged = """
map:
  positions: {ridge: {at: [0, 0], cover: 2}, field: [70, 0], wall: {at: [78, 5], cover: 2}, gully: [80, -6]}
  paths: [[ridge, field], [field, wall], [field, gully]]
  lines: [[ridge, field], [ridge, wall], [field, wall], [field, gully]]
sides:
  red: {members: {Ann: {count: 4, at: field, readiness: 1, weapons: [revolver]}}}
  blue: {members: {Bob: {count: 3, at: ridge, readiness: 2, weapons: [rifle], skills: {firearms: 1}}}}
end: {rounds: 1}
"""
    for story in stories(fight(outranged), 20):
        moves = [each for each in told([story], ev.Moved) if each.who.startswith("Ann")]
        assert sum(each.order.endswith("to get a shot") for each in moves) != 1
