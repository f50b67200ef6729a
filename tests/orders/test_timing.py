"""Who moves first, and what a last action is spent on."""

import pytest
from orders.drill import deeds, drill, log, times_fired
from orders.fights import fight, shares, stories, told

from skirmish import events as ev

DELAY = "Ann.orders: [{delay: as needed}]"


def test_out_of_contact_people_delay_in_the_rounds_when_the_enemy_has_the_lot():
    apart = drill(f"{DELAY}, Xan.at: lane, Xan.orders: [{{delay: as needed}}, watch], end.rounds: 1")
    rounds = [[each.who for each in story if isinstance(each, ev.Delayed)] for story in stories(apart, 20)]
    assert {tuple(each) for each in rounds} == {("Ann",), ("Xan",)}
    assert times_fired(apart) == [rounds[1].count("Ann")]


@pytest.mark.parametrize("setting", ["Ann.weapons: [rifle]", "Xan.at: store"])
def test_nobody_with_a_shot_or_an_enemy_close_by_needs_to_delay(setting):
    assert not told(stories(drill(f"{DELAY}, {setting}")), ev.Delayed)


@pytest.mark.parametrize(("weapon", "deed"), [("blanks", ev.GaveOrders), ("rattle", ev.FiredOn)])
def test_a_leader_keeps_a_last_action_for_a_burst(weapon, deed):
    setting = "Ann.readiness: 1, Ann.skills.leadership: 1, Ann.orders: [{give_orders: as needed}, suppress]"
    story = log(drill(f"{setting}, Ann.weapons: [{weapon}], Bob.readiness: 0, Xan.orders: [{{attack: Bob}}]"))
    assert isinstance(next(each for each in deeds(story) if each.round == 2), deed)


GAP = """
map:
  positions: {hedge: [0, 0], wall: {at: [18, 0], cover: 3}, barn: {at: [9, 45], cover: 1}}
  paths: [[hedge, wall]]
sides:
  red: {members: {Ann: {at: hedge, readiness: 2, weapons: [rifle], skills: {firearms: 1}}}}
  blue: {members: {Bob: {at: barn, weapons: [machine gun], orders: [hold], skills: {firearms: -20}}}}
"""


def test_a_gap_that_one_turn_would_cross_is_crossed_without_stopping_to_shoot():
    played = stories(fight(GAP))
    assert told(played, ev.Moved, "Ann")
    assert {shot.at.name for shot in told(played, ev.Attacked, "Ann")} <= {"hedge", "wall"}


def test_a_pause_after_a_friend_has_fallen_is_not_called_a_stalemate():
    scattered = fight("""
map: {positions: {gate: [0, 0], lane: [60, 0]}}
sides:
  red: {members: {Bob: {at: gate, readiness: 1, weapons: [axe], skills: {melee: 2}}}}
  blue:
    members:
      Tom: {at: gate, readiness: 0, orders: [hold]}
      Sal: {at: lane, count: 2, readiness: 2, weapons: [club]}
""")
    assert shares(scattered, 50)[2] == 0
