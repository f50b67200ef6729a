"""Whoever goes in is followed, and nobody gets there alone."""

import pytest
from forced_dice import BLUE_FIRST, play
from orders.drill import deeds, stops
from orders.fights import fight, stories, told
from orders.yard import HARMLESS, yard

from skirmish import events as ev


def first_round(story, kind, who):
    return min(each.round for each in told([story], kind, who))


def test_a_step_into_view_that_is_dared_only_with_followers_is_followed():
    ground = "west: {at: [0, 0], cover: 2}, gate: [6, 0], east: {at: [16, 0], cover: 2}"
    ways = "paths: [[west, gate], [gate, east]], lines: [[gate, east]]"
    mate, lookout = "readiness: 1, weapons: [pistol]", "at: gate, weapons: [], orders: [hold]"
    red = {"Ann": "weapons: [pistol], skills: {firearms: 2}", "Cal": f"count: 2, {mate}", "Eli": lookout}
    bob = f"count: 3, weapons: [rifle], skills: {HARMLESS}, orders: [overwatch]"
    for seed in range(5):
        played = play(BLUE_FIRST, seed=seed, positions=ground, map=ways, end="rounds: 2", Bob=bob, **red)
        assert set(played.actors(ev.Moved)) == {"Ann", "Cal 1", "Cal 2"}


@pytest.mark.parametrize(("apart", "follows"), [(8, True), (20, False)])
def test_another_team_goes_in_too_if_it_is_close_by(apart, follows):
    field = fight(f"""
map:
  positions:
    hedge: {{at: [0, 0], cover: 1}}
    ditch: {{at: [0, {apart}], cover: 1}}
    bunker: {{at: [45, 0], cover: 2}}
sides:
  red:
    weapons: [pistol]
    members:
      Ann: {{at: hedge, team: left, readiness: 2, skills: {{firearms: 2}}}}
      Cy: {{at: ditch, team: right, count: 2, readiness: 1, skills: {{firearms: 1}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: bunker, count: 2, readiness: 2, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 2}}
""")
    for story in stories(field):
        assert bool(stops(story) and stops(story, "Cy 1") and stops(story, "Cy 2")) == follows


def test_someone_with_a_pistol_is_not_left_in_the_open_when_the_rifles_go_forward():
    field = fight(f"""
map:
  positions: {{field: [0, 0], rocks: {{at: [50, 0], cover: 2}}, bunker: {{at: [130, 0], cover: 2}}}}
sides:
  red:
    at: field
    readiness: 2
    members:
      Ann: {{count: 3, weapons: [rifle], skills: {{firearms: 1}}}}
      Cy: {{weapons: [pistol]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: bunker, count: 4, readiness: 2, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 2}}
""")
    first_moves = [deeds(story, "Cy", ev.Moved)[0] for story in stories(field)]
    assert sum(move.order.endswith("going in with the others") for move in first_moves) > 5


def test_a_swordsman_who_is_far_ahead_waits_for_the_rest():
    road = fight(f"""
map:
  positions: {{rear: [-50, 0], front: [0, 0], far: [35, 0]}}
  paths: [[rear, front], [front, far]]
sides:
  red:
    weapons: [sword]
    members: {{Ann: {{at: front, readiness: 3}}, Cy: {{at: rear, count: 3, readiness: 2}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: far, count: 3, readiness: 2, weapons: [sword], orders: [hold]}}}}
end: {{rounds: 9}}
""")
    for story in stories(road):
        assert first_round(story, ev.Attacked, "Cy") <= first_round(story, ev.Attacked, "Ann") + 1


# Di, on the hill, tells the others who is in the hut.
HUT = f"""
map:
  positions:
    lane: {{at: [-20, 0], cover: 1}}
    yard: {{at: [-6, 0], cover: 1}}
    hut: {{at: [0, 0], cover: 3}}
    hill: [0, 60]
  paths: [[lane, yard], [yard, hut]]
  lines: [[hill, hut]]
sides:
  red:
    members:
      Cy: {{at: yard, readiness: 3, weapons: [pistol]}}
      Di: {{at: hill, weapons: [], orders: [hold]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: hut, count: 3, readiness: 2, weapons: [rifle], orders: [attack]}}}}
end: {{rounds: 4}}
"""


@pytest.mark.parametrize(("enemies", "goes_in"), [(1, True), (2, False)])
def test_a_gunman_does_not_go_alone_to_arms_length_of_two(enemies, goes_in):
    played = stories(fight(HUT, Bob__count=enemies, Cy__weapons=["rifle"], end__rounds=2))
    assert {"hut" in stops(story, "Cy") for story in played} == {goes_in}


def test_a_gunman_does_not_get_in_among_a_crowd_before_the_mates_whom_he_follows():
    swords = {"at": "lane", "count": 3, "readiness": 1, "weapons": ["sword"], "skills": {"melee": 2}}
    for story in stories(fight(HUT, sides__red__members__Ann=swords)):
        entries = [move for move in told([story], ev.Moved) if move.through[-1].name == "hut"]
        assert any(move.who.startswith("Ann") and move.round == entries[0].round for move in entries)


def test_the_larger_side_presses_a_stalled_fight_home_though_people_are_still_being_hurt():
    # Dan hits someone on the hill in nearly every round, so there is never a lull.
    field = fight(f"""
weapons: {{darts: {{attack: fire, harm: blunt, rating: 1, range: 100}}}}
map:
  positions: {{hedge: {{at: [0, 0], cover: 2}}, bunker: {{at: [60, 0], cover: 3}}, hill: [-400, 0], mound: [-400, 20]}}
  paths: [[hedge, bunker]]
  lines: [[hedge, bunker], [hill, mound]]
sides:
  red:
    members:
      Ann: {{at: hedge, count: 3, readiness: 1, weapons: [pistol]}}
      Cy: {{at: hill, count: 15, readiness: 0, weapons: [], orders: [hold]}}
  blue:
    skills: {HARMLESS}
    members:
      Bob: {{at: bunker, count: 2, readiness: 2, weapons: [rifle], orders: [attack]}}
      Dan: {{at: mound, readiness: 1, weapons: [darts], skills: {{firearms: 9}}, orders: [{{attack: Cy}}]}}
end: {{rounds: 36}}
""")
    for story in stories(field, 3):
        assert first_round(story, ev.Moved, "Ann") > 12
        assert "bunker" in [shot.at.name for shot in told([story], ev.Attacked, "Ann")]


def test_a_search_party_goes_through_a_door_at_which_a_friend_is_standing():
    house = fight(f"""
map:
  scale: 2
  grid: |
    ...##...
    ....+...
    ...##...
sides:
  red:
    weapons: [pistol]
    members:
      Ann: {{at: B2, readiness: 2}}
      Cy: {{at: C2, readiness: 2}}
      Di: {{at: D2, orders: [hold]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: F1, weapons: [club], orders: [hold]}}}}
end: {{rounds: 4}}
""")
    assert all(told([story], ev.Attacked) for story in stories(house, 4))


@pytest.mark.parametrize(("wounds", "helps"), [(["torso"], True), ([], False)])
def test_the_unarmed_help_a_wounded_friend_in_a_melee_within_a_move(wounds, helps):
    cy = {"at": "E3", "weapons": ["sword"], "wounds": wounds, "skills": {"melee": -9}, "orders": ["attack"]}
    ann = {"Ann__at": "C3", "Ann__weapons": [], "Ann__skills": {}}
    bob = {"Bob__at": "F3", "Bob__weapons": ["knife"], "Bob__armour": []}
    played = stories(yard(sides__red__members__Cy=cy, end__rounds=2, **ann, **bob))
    assert {bool(stops(story)) for story in played} == {helps}
