"""Getting clear of a grenade, and when that would be worse."""

from forced_dice import BLUE_FIRST, play
from orders.drill import stops
from orders.fights import fight, stories, told
from orders.yard import yard

from skirmish import events as ev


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


def test_someone_within_two_blasts_does_not_run_onto_one_grenade_to_be_clear_of_the_other():
    fight = play(
        BLUE_FIRST,
        "who: Bob, throw: north, dice: [3, 3], dm: 2",
        "who: Dee, throw: south, dice: [3, 3], dm: 2",
        positions="north: [0, 5], south: [0, -5]",
        map="paths: [[west, north], [west, south]]",
        weapons="bomb: {attack: fire, harm: fragment, rating: 1, range: 50, skill: throwing, blast: 6, fuse: 1}",
        Ann="orders: [evade]",
        Bob="weapons: [bomb], skills: {throwing: 0}, orders: [hold]",
        Dee="weapons: [bomb], skills: {throwing: 0}, orders: [hold]",
        end="rounds: 2",
    )
    assert [(each.landed.name, each.timed) for each in fight.all(ev.Threw)] == [("north", False), ("south", False)]
    assert fight.all(ev.Moved) == []
