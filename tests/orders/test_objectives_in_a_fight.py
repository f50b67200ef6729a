"""The fight in hand comes before an objective that can wait, and a fight that is lost is left by the shortest way."""

import pytest
from forced_dice import KILL, RED_FIRST, play
from orders.drill import deeds, stops
from orders.fights import stories
from orders.yard import yard

from skirmish import events as ev

OPEN = "." * 24
POOR_PISTOL = {"Ann__weapons": ["pistol"], "Ann__skills": {"firearms": -1}}


def red_is_to(verb, square, rounds=14):
    objectives = [{"side": "red", verb: "goal"}]
    return {"map__areas": {"goal": square}, "end__objectives": objectives, "end__rounds": rounds}


def after_stepping_out(story):
    """What Ann did once her first move for a shot was over."""
    done = deeds(story)
    start = next(index for index, each in enumerate(done) if each.order.endswith("to get a shot"))
    return next(each for each in done[start:] if not each.order.endswith("to get a shot"))


def test_whoever_steps_out_for_a_shot_takes_it_before_making_for_the_place_to_be_held():
    rows = [".......#" + "." * 16] * 3 + ["." * 17 + "|......"] * 2
    ann = {"Ann__at": "D4", "Ann__readiness": 3, **POOR_PISTOL}
    for story in stories(yard(*rows, Bob__at="R3", **ann, **red_is_to("hold", "M1")), 5):
        assert isinstance(after_stepping_out(story), ev.Attacked)


def test_whoever_steps_out_for_a_shot_takes_it_when_the_enemy_stands_on_the_square_to_be_reached():
    ann = {"Ann__at": "C2", "Ann__readiness": 1, **POOR_PISTOL}
    for story in stories(yard(Bob__at="S1", **ann, **red_is_to("reach", "S1")), 5):
        assert isinstance(after_stepping_out(story), ev.Attacked)


@pytest.mark.parametrize(("rounds", "marches"), [(20, False), (4, True)], ids=["time in hand", "time is short"])
def test_those_who_are_to_hold_a_place_march_up_to_an_enemy_beside_it_only_if_time_is_short(rounds, marches):
    guarded = yard(Ann__skills={"firearms": 0}, Bob__at="M3", Bob__orders=["hold"], **red_is_to("hold", "K3", rounds))
    for story in stories(guarded, 5):
        early = [event for event in story if event.round <= 3]
        assert ("K3" in stops(early)) == marches
        assert deeds(early, kind=ev.Attacked)


@pytest.mark.parametrize(("rounds", "runs"), [(20, False), (4, True)], ids=["time in hand", "time is short"])
def test_the_wounded_leave_cover_under_fire_for_the_place_to_be_held_only_if_time_is_short(rounds, runs):
    rows = [OPEN, OPEN, "....|" + "." * 19, OPEN, OPEN]
    ann = {"Ann__at": "D3", "Ann__wounds": ["torso"]}
    for story in stories(yard(*rows, Bob__at="R3", **ann, **red_is_to("hold", "G1", rounds)), 5):
        assert stops([event for event in story if event.round <= 3]) == (["G1"] if runs else [])


FIELD = 'scale: 2, grid: "' + r"\n".join([OPEN] * 9) + '"'
LOSS = RED_FIRST, f"who: Ann, attack: Dee, {KILL}"


def test_someone_who_has_broken_runs_for_the_nearest_edge():
    played = play(
        *LOSS,
        "round: 2, throws: {Bob: {morale: [1, 1]}}",
        map=FIELD,
        Ann="at: B3, orders: [hold]",
        Bob="at: I3, team: a",
        Dee="at: I4, team: a, leader: true",
        rules="morale: true",
        end="rounds: 6",
    )
    assert stops(played.events, "Bob") == ["I1"]
    assert played.one(ev.Left, who="Bob").how == "fled"


def test_someone_who_leaves_a_lost_fight_goes_by_the_nearest_edge():
    played = play(
        *LOSS,
        map=FIELD,
        Ann="at: B3, orders: [hold]",
        Cal="count: 5, at: A1:A5, orders: [hold]",
        Bob="at: I3, skills: {firearms: -9}, orders: [{withdraw: as needed}]",
        Dee="at: I4",
        end="rounds: 6",
    )
    assert stops(played.events, "Bob") == ["I1"]
    assert played.one(ev.Left, who="Bob").order.endswith("with the fight lost")


RIVER = ["...@@@@@@@@@@@@@@@@@@..."] * 5
HOUSE = [row + ".@@@@@@@@@@@@@@@..." for row in ("#####", "#...#", "+...=", "#...#", "#####")]


def test_the_fewer_call_off_an_attack_that_is_getting_nowhere():
    stalled = yard(*RIVER, Ann__skills={"firearms": -9}, Bob__count=2, Bob__at="W2:W3", end__rounds=30)
    for story in stories(stalled, 3):
        (left,) = deeds(story, kind=ev.Left)
        assert (left.how, left.order) == ("withdrew", "default: withdraw as needed, calling off the attack")
        assert left.round > 20


@pytest.mark.parametrize(("start", "leaves"), [("D3", False), ("F3", True)], ids=["defender", "began outside"])
def test_those_who_defend_a_house_are_content_with_a_fight_that_is_getting_nowhere(start, leaves):
    bob = {"Bob__count": 2, "Bob__at": "W2:W3", "Bob__orders": ["attack", "advance"]}
    for story in stories(yard(*HOUSE, Ann__at=start, Ann__skills={"firearms": -9}, end__rounds=30, **bob), 3):
        assert bool(deeds(story, kind=ev.Left)) == leaves
        assert leaves or story[-1].round == 30
