"""Looking for the hidden: range, one at a time, looks that stand, and the cautious."""

import pytest
from forced_dice import MISS, RED_FIRST, objection, replay

from skirmish import events as ev

HIDDEN = "hidden: true"
FAILS = "who: Ann, watch: enemy, dice: [1, 1]"
SURE = "watch: enemy, dice: [6, 6]"


def finds(fight):
    return [event.found for event in fight.all(ev.Watched)]


@pytest.mark.parametrize(
    ("metres", "setting", "needs"),
    [(20, "", 8), (21, "", 9), (40, "", 9), (41, "", 10), (81, "", 11), (50, "spotting_range: 50", 8),
     (20, "spotting_range: 10 yd", 10)],
)  # fmt: skip
def test_spotting_needs_1_more_beyond_20_m_and_again_for_each_doubling(metres, setting, needs):
    parts = {"Bob": HIDDEN, "positions": f"east: [{metres}, 0]", "rules": f"surprise: {{{setting}}}"}
    short, enough = (
        replay(RED_FIRST, f"who: Ann, watch: enemy, dice: [5, {n - 5}]", **parts) for n in (needs - 1, needs)
    )
    assert (finds(short), finds(enough)) == ([()], [("Bob",)])


@pytest.mark.parametrize(("alertness", "dm"), [("cautious", 1), ("unready", -1), ("relaxed", -2)])
def test_alertness_counts_in_a_watch(alertness, dm):
    assert replay(RED_FIRST, FAILS, Ann=f"alertness: {alertness}", Bob=HIDDEN).dms(ev.Watched) == {"alertness": dm}


def test_a_glance_goes_to_the_enemy_with_the_best_chance_at_their_range():
    step = "who: Ann, move: yard, throws: {Bob: {watch: [4, 4]}}"
    far = {"Dee": "at: hill, skills: {observation: 1}", "positions": "yard: [5, 0], hill: [60, 0]"}
    glance = replay(RED_FIRST, step, Ann=HIDDEN, **far).one(ev.Glanced)
    assert (glance.who, glance.throw.needs, glance.noticed) == ("Bob", 8, True)


def test_one_look_finds_only_the_easiest_to_see_and_the_next_look_finds_another():
    parts = {"Cal": "", "Bob": f"{HIDDEN}, skills: {{stealth: 1}}", "Dee": HIDDEN}
    fight = replay(RED_FIRST, f"who: Ann, {SURE}", f"who: Cal, {SURE}", **parts)
    assert finds(fight) == [("Dee",), ("Bob",)]
    assert [(each.who, each.by) for each in fight.all(ev.Revealed, cause="spotted")] == [("Dee", "Ann"), ("Bob", "Cal")]


def test_which_of_equals_is_found_is_by_lot():
    fights = (replay(f"{RED_FIRST}, seed: {n}", f"who: Ann, {SURE}", Bob=HIDDEN, Dee=HIDDEN) for n in range(10))
    assert {fight.one(ev.Watched).found for fight in fights} == {("Bob",), ("Dee",)}


@pytest.mark.parametrize(
    ("cal", "found"),
    [("", ()), ("alertness: unready", ()), ("skills: {observation: 1}", ("Bob",)), ("at: near", ("Bob",))],
)
def test_a_failed_look_stands_for_the_side_until_someone_has_a_better_chance(cal, found):
    fight = replay(RED_FIRST, FAILS, f"who: Cal, {SURE}", Cal=cal, Bob=HIDDEN, positions="east: [30, 0], near: [15, 0]")
    assert (finds(fight), tuple(fight.actors(ev.Revealed))) == ([(), found], found)


def test_a_failed_look_no_longer_stands_once_the_hider_moves():
    parts = {"Bob": HIDDEN, "positions": "east: {at: [20, 0], concealment: 1}, bush: {at: [18, 2], concealment: 1}"}
    again = "round: 2", f"who: Ann, {SURE}"
    assert finds(replay(RED_FIRST, FAILS, *again, **parts)) == [(), ()]
    assert finds(replay(RED_FIRST, FAILS, "who: Bob, move: bush", *again, **parts)) == [(), ("Bob",)]


@pytest.mark.parametrize(("setting", "rounds"), [("", 10), ("spotting_again: 2", 2)])
def test_a_failed_look_can_be_tried_again_after_10_rounds_however_many_came_between(setting, rounds):
    steps = f"round: {rounds}", f"who: Ann, {SURE}", f"round: {rounds + 1}", f"who: Ann, {SURE}"
    fight = replay(RED_FIRST, FAILS, *steps, Bob=HIDDEN, rules=f"surprise: {{{setting}}}")
    assert (finds(fight), fight.one(ev.Revealed).round) == ([(), (), ("Bob",)], rounds + 1)


CAUTIOUS = {"Ann": "alertness: cautious", "positions": "near: [2, 0], nearer: [4, 0]"}


@pytest.mark.parametrize(("dice", "noticed"), [([3, 3], False), ([3, 4], True)])
def test_the_cautious_get_a_free_look_as_they_move(dice, noticed):
    fight = replay(RED_FIRST, f"who: Ann, move: near, throws: {{Ann: {{watch: {dice}}}}}", Bob=HIDDEN, **CAUTIOUS)
    look = fight.one(ev.Glanced)
    assert (look.who, look.hider, look.throw.needs, look.noticed, fight.actions) == ("Ann", "Bob", 8, noticed, 1)
    assert fight.actors(ev.Revealed, cause="spotted", by="Ann") == ["Bob"] * noticed


def test_the_cautious_get_no_second_look_while_the_first_stands():
    steps = "who: Ann, move: near, throws: {Ann: {watch: [1, 1]}}", "who: Ann, move: nearer"
    assert len(replay(RED_FIRST, *steps, Bob=HIDDEN, **CAUTIOUS).all(ev.Glanced)) == 1


@pytest.mark.parametrize("parts", [{"Ann": ""}, {"rules": "surprise: {system: graded}"}, {"map": "lines: []"}])
def test_there_is_no_free_look_for_the_merely_alert_or_under_graded_surprise_or_without_a_line(parts):
    fight = replay("who: Ann, move: near", Bob=f"{HIDDEN}, skills: {{stealth: 3}}", **CAUTIOUS | parts)
    assert (fight.people["Ann"].at, fight.all(ev.Glanced)) == ("near", [])


ROAD = {"map": 'grid: "............"', "Ann": "at: A1, alertness: cautious", "Bob": "at: L1"}


@pytest.mark.parametrize(
    ("setting", "square"),
    [("", "C1"), ("cautious_pace: 80%", "E1"), ("cautious_pace: 100", "F1"), ("system: graded", "F1")],
)
def test_the_cautious_go_at_half_pace_under_opposed_surprise(setting, square):
    fight = replay("who: Ann, toward: K1", rules=f"surprise: {{{setting}}}", **ROAD)
    assert fight.one(ev.Moved).through[-1].name == fight.people["Ann"].at == square


def test_the_cautious_go_at_full_pace_once_the_fighting_starts():
    assert "one move of 5 m" in objection(RED_FIRST, "who: Ann, move: F1", **ROAD)
    assert replay(RED_FIRST, f"who: Ann, attack: Bob, {MISS}", "who: Ann, move: F1", **ROAD).people["Ann"].at == "F1"


def test_one_camps_failed_look_does_not_stand_for_another():
    fight = replay(
        "round: 1, initiative: {red: 6, blue: 1, green: 3}", FAILS, f"who: Gus, {SURE}", Gus="at: west", Bob=HIDDEN
    )
    assert finds(fight) == [(), ("Bob",)]
