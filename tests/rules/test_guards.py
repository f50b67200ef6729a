"""People who are unaware or asleep, what they see and hear, and the alarm."""

import pytest
from forced_dice import BLUE_FIRST, GRAZE, MISS, RED_FIRST, objection, play, replay

from skirmish import events as ev
from skirmish.output.story import story_text

UNAWARE, ASLEEP = "unaware: true", "asleep: true"
CREEPER = "weapons: [knife, gun], skills: {stealth: 1}"
BLIND = "throws: {Bob: {watch: [1, 1]}}"
STAB = "who: Ann, attack: Bob, dice: [3, 3], wound: [3, 1]"
WALLED = {"map": "lines: []"}


def roused(fight):
    return [(each.who, each.cause) for each in fight.all(ev.Roused)]


def test_someone_in_plain_sight_is_seen_with_no_throw():
    fight = replay(RED_FIRST, Bob=UNAWARE)
    assert (roused(fight), fight.all(ev.Glanced)) == ([("Bob", "saw")], [])


@pytest.mark.parametrize(
    ("parts", "needs"),
    [
        ({"Ann": "skills: {stealth: 2}"}, 10),
        ({"Ann": "hidden: true"}, 8),
        ({"positions": "west: {at: [0, 0], concealment: 1}"}, 9),
        ({"darkness": True}, 10),
        ({"map": "light: {west: dusk}"}, 9),
    ],
    ids=str,
)
def test_anyone_else_takes_a_throw(parts, needs):
    def looks(total):
        dice = f"[{total // 2}, {total - total // 2}]"
        return roused(replay(f"{RED_FIRST}, throws: {{Bob: {{watch: {dice}}}}}", Bob=UNAWARE, **parts))

    assert (looks(needs), looks(needs - 1)) == ([("Bob", "saw")], [])


def test_a_guard_throws_again_only_when_someone_has_moved():
    steps = f"{RED_FIRST}, {BLIND}", "round: 2", "round: 3", f"who: Ann, move: gate, {BLIND}"
    fight = replay(*steps, Ann=CREEPER, Bob=UNAWARE, positions="gate: [5, 0]")
    assert [each.round for each in fight.all(ev.Glanced)] == [1, 3]


def test_a_guard_in_the_light_cannot_see_far_into_the_dark():
    parts = {"darkness": True, "map": "light: {east: lit}", "positions": "west: [-40, 0]"}
    fight = replay(RED_FIRST, "who: Ann, suppress: east", Bob=UNAWARE, **parts)
    assert (fight.all(ev.Glanced), roused(fight)) == ([], [("Bob", "attacked")])


def test_a_sleeper_sees_nothing_and_tells_their_side_nothing():
    fight = replay(
        RED_FIRST, "end: round", Bob=ASLEEP, Dee="at: cellar", positions="cellar: [40, 0]", map="lines: [[west, east]]"
    )
    assert roused(fight) == fight.all(ev.Sighting, who="Ann") == []
    assert "asleep" in objection(BLUE_FIRST, "who: Bob, move: west", Bob=ASLEEP)


def test_the_unaware_only_walk_their_round_whatever_their_orders():
    parts = {"positions": "gate: [28, 0]", "end": "rounds: 4", "Ann": "orders: [hold]", **WALLED}
    fight = play(Bob=f"{UNAWARE}, route: [gate, east], orders: [surrender]", **parts)
    assert [each.through[-1].name for each in fight.all(ev.Moved)] == ["gate", "east", "gate", "east"]
    assert "suspects nothing" in objection(BLUE_FIRST, "who: Bob, do: surrender", Bob=UNAWARE, **WALLED)


@pytest.mark.parametrize(("rules", "effect"), [("", "INC"), ("guards: {felled: false}", "WIA")])
def test_a_blow_on_a_sleeper_is_easier_and_fells_them(rules, effect):
    fight = replay(RED_FIRST, STAB, Ann=CREEPER, Bob=f"{ASLEEP}, at: west", Dee=ASLEEP, rules=rules)
    assert (fight.dms()["unawares"], fight.one(ev.Hit).effect) == (4, effect)
    assert roused(fight) == [("Bob", "attacked")] * (effect == "WIA")


def test_a_shot_from_farther_off_is_like_any_other():
    fight = replay(RED_FIRST, f"who: Ann, attack: Bob, {GRAZE}", Bob=ASLEEP)
    assert ("unawares" in fight.dms(), fight.one(ev.Hit).effect) == (False, "WIA")


@pytest.mark.parametrize(
    ("weapon", "metres", "state", "lines", "hears"),
    [
        ("gun", 400, UNAWARE, "[[west, far]]", True),
        ("gun", 401, UNAWARE, "[[west, far]]", False),
        ("gun", 200, UNAWARE, "[]", True),
        ("gun", 201, UNAWARE, "[]", False),
        ("gun", 100, ASLEEP, "[]", True),
        ("gun", 101, ASLEEP, "[]", False),
        ("knife", 1.5, UNAWARE, "[]", True),
        ("knife", 2, UNAWARE, "[]", False),
        ("silenced pistol", 5, UNAWARE, "[]", True),
        ("silenced pistol", 6, UNAWARE, "[]", False),
    ],
)
def test_noise_carries_by_distance_and_half_as_far_through_walls_or_to_sleepers(weapon, metres, state, lines, hears):
    parts = {"positions": f"far: [{metres}, 1e-9]", "map": f"lines: {lines}", "darkness": True}
    people = {"Ann": f"weapons: [{weapon}]", "Bob": f"{ASLEEP}, at: west", "Dee": f"{state}, at: far"}
    assert roused(replay(RED_FIRST, STAB, **people, **parts)) == [("Dee", "heard")] * hears


def test_the_alarm_is_passed_on_and_sleepers_take_a_round_to_get_up():
    people = {"Bob": UNAWARE, "Dee": f"{ASLEEP}, at: hut", "Fay": f"{ASLEEP}, at: barn"}
    parts = people | {"positions": "hut: [40, 0], barn: [60, 0]", "map": "lines: [[west, east]]"}
    fight = replay(BLUE_FIRST, "round: 3", "who: Dee, do: delay", **parts)
    assert [(each.who, each.first) for each in fight.all(ev.RaisedAlarm)] == [("Bob", True), ("Dee", False)]
    assert roused(fight) == [("Bob", "saw"), ("Dee", "heard"), ("Fay", "heard")]
    assert "getting up" in objection(BLUE_FIRST, "round: 2", "who: Dee, move: east", **parts)


def test_a_guard_who_is_felled_before_their_turn_has_told_nobody():
    kill = "who: Ann, attack: Bob, dice: [6, 6], wound: [1, 1]"
    people = {"Ann": "weapons: [knife]", "Bob": f"{UNAWARE}, at: west", "Dee": UNAWARE}
    fight = replay(RED_FIRST, kill, "round: 3", **people, **WALLED)
    assert (roused(fight), fight.all(ev.RaisedAlarm)) == ([("Bob", "saw")], [])
    assert fight.all(ev.Sighting, who="Ann")[-1].at is None


def test_a_body_that_is_found_raises_the_alarm_and_that_brings_help():
    steps = RED_FIRST, STAB, "who: Ann, move: ditch", "who: Dee, move: west", "round: 5"
    people = {
        "Ann": CREEPER,
        "Bob": f"{ASLEEP}, at: west",
        "Dee": f"{UNAWARE}, at: gate",
        "Fay": "arrives: {after alarm: 12 s}",
    }
    fight = replay(*steps, **people, positions="ditch: [-9, 0], gate: [9, 0]", **WALLED)
    assert roused(fight) == [("Dee", "found")]
    assert (fight.one(ev.RaisedAlarm).round, fight.one(ev.Entered, who="Fay").round) == (2, 4)
    assert "Dee finds Bob lying there." in story_text(fight.events)


def test_the_referee_can_rouse_anyone():
    assert roused(replay(RED_FIRST, "who: Bob, rouse: true", Bob=ASLEEP)) == [("Bob", "ruling")]
    assert "neither unaware nor asleep" in objection(RED_FIRST, "who: Ann, rouse: true")


def test_surprise_rouses_those_who_can_see_the_ambushers_and_not_sleepers():
    fight = replay("surprise: {red: 6, blue: 1}", Ann=CREEPER, Bob=UNAWARE, Dee=ASLEEP, surprise="by: red")
    assert roused(fight) == [("Bob", "saw")]


def test_a_miss_rouses_its_target():
    assert roused(replay(RED_FIRST, f"who: Ann, attack: Bob, {MISS}", Ann=CREEPER, Bob=f"{ASLEEP}, at: west")) == [
        ("Bob", "attacked")
    ]
