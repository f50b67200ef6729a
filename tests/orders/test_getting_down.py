"""Getting out of harm's way, without running into more."""

from orders.drill import deeds
from orders.fights import fight, stories, told
from orders.yard import HARMLESS

from skirmish import events as ev

PASSAGE = """
weapons: {bomb: {attack: fire, skill: throwing, harm: fragment, rating: 1, range: 100, blast: 12, fuse: 1}}
rules: {blast: {timed: 20}}
map:
  scale: 2
  grid: |
    ##########################
    #........................#
    ##########################
sides:
  red: {members: {Ann: {at: B2, readiness: 1, weapons: [pistol], orders: [evade]}}}
  blue:
    skills: {throwing: 9}
    members: {Bob: {at: Y2, readiness: 3, weapons: [bomb], orders: [{throw: F2}]}}
end: {rounds: 1}
"""


def test_nobody_runs_at_a_grenade_that_they_cannot_get_past():
    fights = stories(fight(PASSAGE))
    assert told(fights, ev.Threw)
    assert not told(fights, ev.Moved, "Ann")


def test_nobody_opens_the_door_that_shields_them_from_a_grenade():
    door = PASSAGE.replace("#........................#", "#.+......................#")
    for story in stories(fight(door, Ann__at="C2", Ann__orders=[{"open": None, "once": "fighting"}], end__rounds=3)):
        kinds = [type(each) for each in story]
        assert kinds.index(ev.Exploded) < kinds.index(ev.UsedDoor)


def test_a_shut_door_does_not_stop_someone_who_is_running_from_a_grenade():
    door = PASSAGE.replace("#........................#", "#.........+..............#").replace("blast: 12", "blast: 10")
    thrower = {"Bob__at": "B2", "Bob__orders": [{"throw": "H2"}]}
    for story in stories(fight(door, Ann__at="J2", end__rounds=2, **thrower)):
        assert deeds(story, "Ann", ev.Moved)
        assert not deeds(story, "Ann", ev.UsedDoor)


MEADOW = f"""
map: {{positions: {{meadow: [0, 0], barn: {{at: [-55, 0], cover: 2}}, ford: [150, 0]}}}}
sides:
  red:
    members:
      Ann: {{at: meadow, readiness: 2, weapons: [pistol]}}
      Di: {{at: barn, weapons: [sniper rifle], skills: {{firearms: 1}}, orders: [attack]}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{count: 2, at: ford, weapons: [rifle], orders: [{{attack: Ann}}]}}}}
end: {{rounds: 3}}
"""


def test_the_outranged_run_a_long_way_for_cover():
    for story in stories(fight(MEADOW, Bob__count=8)):
        assert deeds(story, "Ann", ev.Moved)[0].toward.name == "barn"


DOORWAY = f"""
rules: {{throws: {{first_aid: 10}}}}
map:
  scale: 2
  grid: |
    ...#........
    ...=........
    ...#........
sides:
  red: {{members: {{Ann: {{at: C2, readiness: 1, wounds: [torso], weapons: [pistol]}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: G2, readiness: 3, weapons: [pistol], orders: [attack]}}}}
end: {{rounds: 14}}
"""


def test_nobody_goes_on_bandaging_under_fire_with_shelter_a_step_away():
    for story in stories(fight(DOORWAY), 20):
        shot_in = {attack.round for attack in deeds(story, "Bob", ev.Attacked)}
        assert sum(aid.round in shot_in for aid in deeds(story, "Ann", ev.GaveFirstAid)) <= 3


def test_the_lame_limp_off_open_ground_to_cover_that_is_several_moves_away():
    changes = {"Ann__wounds": ["left leg"], "Ann__weapons": ["rifle"], "Ann__skills": {"firearms": 1}, "Bob__count": 6}
    meadow = MEADOW.replace("[-55, 0]", "[-37, 0]").replace("[150, 0]", "[50, 0]")
    for story in stories(fight(meadow + "rules: {throws: {first_aid: 14}}", **changes)):
        assert deeds(story, "Ann", ev.Moved)[0].toward.name == "barn"
