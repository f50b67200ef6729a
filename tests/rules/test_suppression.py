import pytest
from forced_dice import KILL, MISS, RED_FIRST, objection, replay

from skirmish import events as ev

BURST = "weapons: [machine gun]"
SHOOTERS = ("Ann", "Cal", "Eli")
SQUAD = {"Cal": "", "Eli": ""}


def volley(*targets):
    return [f"who: {who}, attack: {target}, {MISS}" for who, target in zip(SHOOTERS, targets, strict=False)]


def test_one_automatic_weapon_suppresses_everyone_in_the_area_whatever_their_cover():
    fight = replay(RED_FIRST, *volley("Bob"), Ann=BURST, Dee="", positions="east: {at: [20, 0], cover: 3}")
    event = fight.one(ev.Suppressed)
    assert (event.who, event.by, event.cause, event.at.name) == (("Bob", "Dee"), "Ann", "burst", "east")


def test_a_burst_that_kills_its_target_still_suppresses_the_next_man():
    assert replay(RED_FIRST, f"who: Ann, attack: Bob, {KILL}", Ann=BURST, Dee="").suppressed() == ["Dee"]


def test_other_weapons_suppress_when_three_shooters_fire():
    assert replay(RED_FIRST, *volley("Bob", "Bob"), **SQUAD).suppressed() == []
    fight = replay(RED_FIRST, *volley("Bob", "Bob", "Bob"), "round: 2", **SQUAD)
    assert (fight.one(ev.Suppressed).cause, fight.readiness("Bob")) == ("shooters", [2, 1])


def test_the_number_of_shooters_is_a_setting():
    fight = replay(RED_FIRST, *volley("Bob", "Bob"), rules="suppression: {shooters: 2}", **SQUAD)
    assert fight.suppressed() == ["Bob"]


def test_the_shooters_must_be_different_people():
    again = "who: Ann, suppress: east, extra_action: true"
    assert replay(RED_FIRST, again, again, again, "who: Cal, suppress: east", Cal="").suppressed() == []


def test_the_shooters_must_fire_in_one_round():
    first, second, third = volley("Bob", "Bob", "Bob")
    assert replay(RED_FIRST, first, second, "round: 2", third, **SQUAD).suppressed() == []


def test_shots_at_different_people_in_one_area_add_up():
    assert replay(RED_FIRST, *volley("Bob", "Dee", "Bob"), Dee="", **SQUAD).suppressed() == ["Bob", "Dee"]


@pytest.mark.parametrize(("weapon", "suppressed"), [("stone", ["Bob"]), ("knife", [])])
def test_thrown_things_count_as_shots_and_blows_do_not(weapon, suppressed):
    steps = RED_FIRST, *volley("Bob", "Bob", "Bob")
    assert replay(*steps, Ann=f"at: east, weapons: [{weapon}]", **SQUAD).suppressed() == suppressed


def test_the_area_reaches_3_m():
    parts = {"Dee": "at: near", "Fay": "at: far", "positions": "near: [20, 3], far: [20, -3.1]"}
    assert replay(RED_FIRST, *volley("Bob"), Ann=BURST, **parts).suppressed() == ["Bob", "Dee"]


def test_the_area_leaves_out_what_the_shooter_has_no_line_to():
    parts = {"Dee": "at: near", "positions": "near: [20, 2]", "map": "lines: [[west, east], [east, near]]"}
    assert replay(RED_FIRST, *volley("Bob"), Ann=BURST, **parts).suppressed() == ["Bob"]


def test_shooters_are_counted_for_whoever_was_there_when_the_shot_came():
    first, second, third = volley("Bob", "Bob", "Bob")
    fight = replay(
        "round: 1, initiative: {red: 3, blue: 3}", first, "who: Dee, move: east", second, third,
        Dee="at: rear", positions="rear: [28, 0]", **SQUAD,
    )  # fmt: skip
    assert fight.suppressed() == ["Bob"]


def test_only_the_shooters_enemies_are_suppressed():
    assert replay(RED_FIRST, "who: Ann, suppress: east", Ann=BURST, Cal="at: east", Hal="").suppressed() == ["Bob"]


def test_suppress_uses_ammunition_and_throws_no_dice():
    fight = replay(RED_FIRST, "who: Ann, suppress: east", Ann=BURST)
    assert (fight.one(ev.FiredOn).target_at.name, fight.people["Ann"].shots) == ("east", 5)
    assert not fight.all(ev.Attacked | ev.Hit)


def test_suppress_needs_a_line_and_a_weapon_that_fires():
    assert "no line of fire" in objection(RED_FIRST, "who: Ann, suppress: east", map="lines: []")
    assert "the knife cannot fire" in objection(RED_FIRST, "who: Ann, suppress: east", Ann="weapons: [knife]")


def test_under_next_turn_a_shot_at_someone_still_suppressed_counts_among_the_rounds_three():
    first, second, third = volley("Bob", "Bob", "Bob")
    steps = "round: 1, initiative: {red: 3, blue: 3}", first, "who: Bob, watch: enemy", second, third
    fight = replay(*steps, Bob="readiness: 3, pinned: true", rules="readiness: {penalties: next_turn}", **SQUAD)
    assert fight.suppressed() == ["Bob"]
