"""Getting much the worst of it: pulling back, giving up and leaving, after attacks that are made with forced dice."""

import numpy as np
import pytest
from forced_dice import BLUE_FIRST, GRAZE, KILL, MISS, RED_FIRST, play, scenario

from skirmish import events as ev
from skirmish.play.player import Player
from skirmish.prepare import prepare

CORNER = "scale: 2, grid: " + repr("\n".join(["." * 12, "." + "#" * 11, "." + "#" * 11])).replace("'", '"')
SHARP = "at: L1, skills: {firearms: 3}, orders: [hold]"
ONE_ROUND = {"end": "rounds: 1"}


def reasons(fight, kind=ev.Moved, who="Ann"):
    return [each.order.removeprefix("default: ") for each in fight.all(kind, who=who)]


def shot_at(dice, ann, **parts):
    parts = {"Bob": SHARP, "map": CORNER, **ONE_ROUND} | parts
    return play(BLUE_FIRST, f"who: Bob, attack: Ann, {dice}", Ann=f"at: B1, {ann}", **parts)


def test_someone_whom_a_wound_has_left_no_fair_shot_steps_out_of_sight_and_bandages():
    fight = shot_at(GRAZE, "readiness: 3")
    assert reasons(fight) == ["pull back, to see to their wounds"]
    assert fight.one(ev.Moved, who="Ann").through[-1].name in ("A2", "A3")
    assert reasons(fight, ev.Attacked) == ["pull back, with a parting shot"]
    assert fight.all(ev.GaveFirstAid, who="Ann")


@pytest.mark.parametrize(
    ("dice", "ann"),
    [(GRAZE, "skills: {firearms: 2}, orders: [pull back]"), (MISS, "orders: [pull back]")],
    ids=["with a fair shot still", "unhurt"],
)
def test_but_not_while_they_can_hit_back(dice, ann):
    assert not shot_at(dice, ann).all(ev.Moved)


def test_the_unhurt_pull_back_from_good_shooting_that_they_cannot_answer_and_not_from_bad():
    hopeless = "skills: {firearms: -3}, orders: [pull back]"
    assert reasons(shot_at(MISS, hopeless)) == ["pull back, to get out of the line of fire"]
    assert not shot_at(MISS, hopeless, Bob="at: L1, skills: {firearms: -1}, orders: [hold]").all(ev.Moved)


def test_nobody_sets_out_on_a_long_crawl_under_fire():
    far = {"Ann": "at: K1, readiness: 1, wounds: [left leg], orders: [pull back]", "Bob": SHARP.replace("L1", "X1")}
    street = CORNER.replace("." * 12, "." * 24).replace("#" * 11, "#" * 23)
    assert not play(BLUE_FIRST, f"who: Bob, attack: Ann, {MISS}", map=street, **far, **ONE_ROUND).all(ev.Moved)


def test_the_wounded_who_cannot_hit_from_below_a_wall_go_up_to_it():
    wall = {"positions": "east: {at: [5, 0], cover: 3}", "Bob": "skills: {firearms: 3}, orders: [hold]"}
    fight = play(BLUE_FIRST, f"who: Bob, attack: Ann, {GRAZE}", Ann="skills: {firearms: 1}", **wall, **ONE_ROUND)
    assert reasons(fight) == ["pull back, to where they can hit back"]
    assert fight.one(ev.Attacked, who="Ann").at.name == "east"


def test_a_batch_has_them_pull_back_as_a_single_fight_does():
    ann, bob = "at: B1, wounds: [torso], orders: [pull back]", SHARP.replace("hold", "attack")
    prepared = prepare(scenario(Ann=ann, Bob=bob, map=CORNER, end="rounds: 4"))
    fast, slow = (Player(prepared, engine=engine).play(1, 0, 20) for engine in ("fast", "simpy"))
    assert np.array_equal(fast.people, slow.people)
    assert np.array_equal(fast.fired, slow.fired)
    assert fast.fired[0] > 0


def failing_aid(rounds):
    for number in range(1, rounds + 1):
        yield f"round: {number}" if number > 1 else BLUE_FIRST
        yield f"who: Bob, attack: Ann, {MISS}"
        yield f"who: Ann, treat: Ann, {MISS}"


@pytest.mark.parametrize(("friends", "gives_up"), [({}, True), ({"Cal": "at: rear, orders: [hold]"}, False)])
def test_someone_who_is_being_shot_to_pieces_in_the_open_gives_up_unless_their_side_can_still_win(friends, gives_up):
    steps = [*failing_aid(2), "round: 3", f"who: Bob, attack: Ann, {MISS}"]
    parts = {"Ann": "wounds: [torso], readiness: 1", "Bob": "skills: {firearms: 3}, orders: [hold]", **friends}
    fight = play(*steps, positions="rear: [-90, 0]", rules="throws: {first_aid: 10}", end="rounds: 4", **parts)
    assert ("surrender as needed, badly hurt and cornered" in reasons(fight, ev.Left)) == gives_up


def test_the_last_enemy_who_is_pinned_and_riddled_is_let_up_to_surrender():
    blanks = "weapons: [rattle], orders: [{attack: dangerous}]"
    steps = [BLUE_FIRST, f"who: Bob, attack: Ann, {GRAZE}", f"who: Dee, attack: Ann, {GRAZE}"]
    parts = {"Ann": "readiness: 1, wounds: [head], doctrine: hold, skills: {firearms: 3}", "Bob": blanks, "Dee": blanks}
    rattle = "rattle: {attack: fire, harm: bullet, rating: 1, range: 100, automatic: true}"
    fight = play(*steps, weapons=rattle, end="rounds: 3", rules="throws: {first_aid: 20}", **parts)
    assert fight.people["Ann"].presence == "surrendered"


def test_nor_are_they_shot_in_the_round_in_which_they_can_at_last_do_it():
    shooter = "orders: [{attack: dangerous}]"
    steps = [BLUE_FIRST, f"who: Bob, attack: Ann, {GRAZE}", f"who: Dee, attack: Ann, {GRAZE}"]
    parts = {"Ann": "readiness: 1, wounds: [head], doctrine: hold", "Bob": shooter, "Dee": shooter}
    fight = play(*steps, end="rounds: 5", **parts)
    assert fight.people["Ann"].presence == "surrendered"
    assert {each.round for each in fight.all(ev.Attacked)} == {1}


@pytest.mark.parametrize(("enemies", "leaves"), [(4, True), (1, False)])
def test_the_last_of_a_beaten_side_slips_away_and_does_not_hide_for_ever(enemies, leaves):
    parts = {"Ann": "at: A3, weapons: [club]", "Cal": "at: B1", "Bob": SHARP}
    parts |= {"Dee": f"at: 'G1:K1', count: {enemies - 1}, orders: [overwatch]"} if enemies > 1 else {}
    fight = play(BLUE_FIRST, f"who: Bob, attack: Cal, {KILL}", map=CORNER, end="rounds: 6", **parts)
    assert ("withdraw as needed, with the fight lost" in reasons(fight, ev.Left)) == leaves


@pytest.mark.parametrize(("friend_at", "presence"), [("J2", "surrendered"), ("B2", "in action")])
def test_the_broken_who_are_cornered_give_up_unless_a_friend_is_fighting_beside_them(friend_at, presence):
    dead_end = "scale: 2, grid: " + '"' + "\\n".join(["#" * 11, "#......#..#", "#" * 11]) + '"'
    throws = "Bob 1: {morale: [1, 1]}, Bob 2: {morale: [1, 1]}, Fay: {morale: [6, 6]}"
    parts = {"Ann": "at: G2, orders: [hold]", "Bob": "at: 'C2:D2', count: 2", "Dee": "at: F2, leader: true"}
    parts |= {"Fay": f"at: {friend_at}, orders: [hold]", "blue": "orders: [hold]"}
    steps = RED_FIRST, f"who: Ann, attack: Dee, {KILL}", f"round: 2, throws: {{{throws}}}"
    fight = play(*steps, map=dead_end, rules="morale: true", end="rounds: 2", **parts)
    assert fight.people["Bob 2"].presence == presence
