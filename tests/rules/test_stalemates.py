"""A fight is called off only when playing on would come to nothing."""

from forced_dice import play

from skirmish import events as ev
from skirmish.engine.sequence import stalemate
from skirmish.engine.tactics import courses, first_aid, searching, second_thoughts, teamwork

STILL = {"Ann": "orders: [hold]", "Bob": "orders: [hold]"}


def test_two_quiet_rounds_end_it():
    fight = play(**STILL)
    assert (fight.rounds, fight.reason) == (2, "nobody can or will attack")


def test_hopeless_fire_is_quiet_and_the_longest_of_shots_is_not():
    assert play(Ann="conditions: {drunk: -3}, orders: [attack]", Bob=STILL["Bob"]).reason == "nobody can hit"
    assert play(Ann="conditions: {drunk: -2}, orders: [attack]", Bob=STILL["Bob"], end="rounds: 999").outcome == "red"


def test_a_long_wait_that_ends_in_something_is_no_stalemate():
    waits = "conditions: {drunk: -3}, orders: [{surrender: null, if: {lull: 150}}, attack]"
    fight = play(Ann=waits, Bob=STILL["Bob"], end="rounds: 200")
    assert (fight.outcome, fight.rounds) == ("blue", 151)


def test_nor_is_smoke_that_will_clear():
    smoke = "smoke: [{at: east, radius: 3, rounds: 90}]"
    fight = play(Ann="skills: {firearms: 9}, orders: [attack]", Bob=STILL["Bob"], map=smoke)
    assert fight.all(ev.Attacked)[0].round == 91


def test_the_look_ahead_outlasts_every_wait_of_the_tactics():
    waits = searching.ALONE, searching.OFF_GUARD, searching.LYING_LOW, first_aid.SPELL_OF_AID, teamwork.LONGEST_WAIT
    assert max(*waits, second_thoughts.SETTLED, courses.RETHINK) < stalemate.LOOK_AHEAD
