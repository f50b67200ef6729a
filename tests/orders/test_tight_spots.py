"""Corridors, doors and corners, where friends and walls leave little room."""

import pytest
from forced_dice import KILL, RED_FIRST, play
from orders.fights import fight, stories, told

from skirmish import events as ev
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import NOWHERE

BLANKS = "blanks: {attack: fire, harm: bullet, rating: 1, range: 100, dm: -20}"

PASSAGE = """
weapons: {bomb: {attack: fire, skill: throwing, harm: fragment, rating: 1, range: 100, blast: 15, fuse: 2}}
rules: {blast: {timed: 20}}
map:
  grid: |
    ##############################
    #............................#
    ##############################
sides:
  red:
    members:
      Ann: {at: M2, readiness: 2, orders: [evade]}
      sluggard: {count: 5, at: "H2:L2", orders: [hold]}
  blue:
    skills: {throwing: 9}
    members: {Bob: {at: AC2, readiness: 3, weapons: [bomb], orders: [{throw: N2, until: round 2}]}}
end: {rounds: 2}
"""


def test_someone_whose_friends_block_the_short_way_from_a_grenade_takes_the_long_one():
    fights = stories(fight(PASSAGE))
    assert told(fights, ev.CaughtInBlast, "sluggard")
    assert not told(fights, ev.CaughtInBlast, "Ann")


DEAD_END = f"""
weapons: {{{BLANKS}}}
map:
  grid: |
    ##########################
    #.########################
    #........................#
    ########################.#
    ########################.#
    ##########################
sides:
  red:
    weapons: [blanks]
    members:
      scout: {{at: B3, readiness: 2}}
      soldier: {{count: 8, at: "C3:J3", readiness: 1}}
  blue: {{members: {{Bob: {{at: Y5, weapons: [blanks], orders: [hold]}}}}}}
end: {{rounds: 20}}
"""


def test_a_party_that_has_filled_a_dead_end_behind_its_guide_turns_round():
    for story in stories(fight(DEAD_END), 4):
        assert min(each.round for each in story if isinstance(each, ev.Sighting)) <= 9


CORNER = r'grid: "..............\n#######.######\n..............", scale: 2'


@pytest.mark.parametrize(("readiness", "steps_out"), [(1, True), (2, False)])
def test_a_last_free_action_is_not_spent_stepping_into_view_by_someone_who_could_step_and_fire_next_turn(
    readiness, steps_out
):
    fight = play(
        f"surprise: {{red: {5 - readiness}, blue: 1}}",
        map=CORNER,
        Ann=f"at: A3, readiness: {readiness}",
        Cal="at: A1, readiness: 3, orders: [hold]",
        Bob="at: N1, readiness: 2, orders: [hold]",
        surprise="by: red",
        end="rounds: 1",
    )
    assert fight.one(ev.SurpriseSettled).free_actions == 2
    assert any(move.through[-1].name.endswith("1") for move in fight.all(ev.Moved, who="Ann", round=0)) == steps_out


def test_someone_who_has_broken_does_not_stop_to_open_a_door_that_friends_are_packed_behind():
    fight = play(
        RED_FIRST,
        f"who: Ann, attack: Dee, {KILL}",
        "round: 2, throws: {Bob: {morale: [1, 1]}}",
        map=r'grid: "###################\n#.........+........\n###################"',
        Ann="at: B2, orders: [hold]",
        Bob="at: K2, team: a, readiness: 1",
        Dee="at: I2, team: a, leader: true",
        Fay='count: 6, at: "L2:Q2", orders: [hold], conditions: {steady: 9}',
        rules="morale: true",
        end="rounds: 3",
    )
    assert not fight.one(ev.MoraleTested, who="Bob").held
    assert not fight.all(ev.UsedDoor)


def test_a_move_of_no_steps_does_not_end_where_the_last_one_did():
    ground = fight(PASSAGE).editions[0].setup.ground
    trail = Trail()
    trail.add(ground.junction(0).hops[0])
    trail.begin(1000)
    assert trail.end == NOWHERE
