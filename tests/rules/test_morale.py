import pytest
from forced_dice import KILL, RED_FIRST, objection, play, replay

from skirmish import events as ev

MORALE = {"rules": "morale: true"}
DEE_FALLS = RED_FIRST, f"who: Ann, attack: Dee, {KILL}"
BREAKS = "round: 2, throws: {Bob: {morale: [1, 1]}}"
PAIR = {"Ann": "orders: [hold]", "Bob": "leader: true", "Dee": "", **MORALE}


def test_morale_is_off_unless_the_scenario_turns_it_on():
    assert not replay(*DEE_FALLS, "round: 2", Dee="leader: true").all(ev.MoraleTested)


@pytest.mark.parametrize(("others", "tested"), [(1, ["Bob", "Fay 1"]), (2, [])])
def test_a_side_tests_as_the_round_after_losing_a_third_begins_and_not_again_without_a_loss(others, tested):
    fight = replay(*DEE_FALLS, "round: 3", Fay=f"count: {others}", **PAIR)
    assert fight.actors(ev.MoraleTested) == fight.actors(ev.MoraleTested, round=2, cause="losses") == tested


def test_losing_a_leader_tests_those_whom_they_led():
    steps, parts = (*DEE_FALLS, "round: 2"), {"Fay": "count: 3", **MORALE}
    assert len(replay(*steps, Dee="leader: true", **parts).all(ev.MoraleTested, cause="leader lost")) == 4
    parts["Fay"] = "count: 3, readiness: 3"
    fight = replay(*steps, Dee="team: gun", Bob="team: gun, readiness: 1", **parts)
    assert fight.actors(ev.MoraleTested) == ["Bob"]


@pytest.mark.parametrize(("dice", "held"), [([4, 3], False), ([4, 4], True)])
def test_the_test_needs_7_with_readiness_leadership_wounds_and_suppression(dice, held):
    parts = PAIR | {"Ann": "weapons: [machine gun]", "Bob": "wounds: head, skills: {leadership: 2}"}
    fight = replay(*DEE_FALLS, f"round: 2, throws: {{Bob: {{morale: {dice}}}}}", **parts)
    assert fight.dms(ev.MoraleTested) == {"Readiness": 2, "Leadership": 2, "wound": -2, "suppressed": -1, "losing": -2}
    assert fight.one(ev.MoraleTested).held == held


def test_the_broken_can_only_move_flee_or_surrender():
    assert "Bob has broken" in objection(*DEE_FALLS, BREAKS, "who: Bob, attack: Ann", **PAIR)


def test_the_broken_get_one_move_even_at_readiness_0():
    steps, parts = (*DEE_FALLS, BREAKS, "who: Bob, toward: west"), PAIR | {"Bob": "readiness: 0"}
    assert replay(*steps, **parts).one(ev.Moved).who == "Bob"
    assert "has 1 action" in objection(*steps, steps[-1], **parts)


def test_the_broken_run_for_their_exit_and_are_counted_apart_from_casualties():
    fight = play(*DEE_FALLS, BREAKS, positions="rear: [50, 0]", **PAIR | {"Bob": "exit: rear, leader: true"})
    bob = fight.people["Bob"]
    assert (bob.status, bob.presence, bob.at, fight.one(ev.Left).how) == ("unhurt", "fled", "rear", "fled")
    assert fight.outcome == "red"


def test_the_broken_surrender_to_an_enemy_within_10_m():
    bob = play(*DEE_FALLS, BREAKS, positions="east: [10, 0]", **PAIR).people["Bob"]
    assert (bob.status, bob.presence) == ("unhurt", "surrendered")


@pytest.mark.parametrize(("how", "tests"), [("surrender", 1), ("flee", 1), ("leave", 0)])
def test_prisoners_and_the_fled_are_losses_and_those_who_withdraw_are_not(how, tests):
    assert len(replay(RED_FIRST, f"who: Dee, do: {how}", "round: 2", **PAIR).all(ev.MoraleTested)) == tests


def test_a_leader_lost_as_an_ambush_is_sprung_still_brings_a_test():
    ambush = "by: green, when: {down: Dee}"
    steps = RED_FIRST, f"who: Ann, attack: Dee, {KILL}", "surprise: {green: 6, red: 1, blue: 1}", "round: 3"
    fight = replay(*steps, Dee="leader: true", Fay="count: 3", Gus="at: west", surprise=ambush, **MORALE)
    assert len(fight.all(ev.MoraleTested, cause="leader lost")) == 4


def lead(fight, who):
    return {name: dm for name, dm in fight.dms(ev.MoraleTested, who=who).items() if name in ("winning", "losing")}


@pytest.mark.parametrize(
    ("parts", "dm"),
    [
        ({"Fay": "count: 2"}, {}),
        ({"Fay": ""}, {"losing": -1}),
        ({}, {"losing": -2}),
        ({"Fay": "count: 2, wounds: torso"}, {"losing": -2}),
        ({"Fay": "count: 2", "Ann": "wounds: torso"}, {"winning": 1}),
        ({"rules": "morale: {winning: 3}"}, {"losing": -6}),
        ({"rules": "morale: {winning: 0}"}, {}),
    ],
)
def test_the_dm_for_winning_or_losing_goes_by_the_share_still_fighting_with_the_wounded_as_half(parts, dm):
    assert lead(replay(*DEE_FALLS, "round: 2", **{"Dee": "leader: true", **MORALE} | parts), "Bob") == dm


def test_a_side_that_is_winning_by_double_or_more_adds_2():
    steps = *DEE_FALLS, f"who: Bob, attack: Cal, {KILL}", f"who: Fay 1, attack: Eli, {KILL}", "round: 2"
    fight = replay(*steps, Cal="", Eli="", Dee="leader: true", Fay="count: 4", **MORALE)
    assert (lead(fight, "Bob"), lead(fight, "Ann")) == ({"winning": 2}, {"losing": -2})


def test_one_side_breaking_does_not_help_the_other_at_the_same_moment():
    steps = *DEE_FALLS, f"who: Bob, attack: Cal, {KILL}", "round: 2, throws: {Ann: {morale: [1, 1]}}"
    fight = replay(*steps, Cal="", **PAIR)
    assert (fight.one(ev.MoraleTested, who="Ann").held, lead(fight, "Ann"), lead(fight, "Bob")) == (False, {}, {})


BOB_BREAKS_ALONE = *DEE_FALLS, "round: 2, throws: {Bob: {morale: [1, 1]}, Fay: {morale: [6, 6]}}"
LED_BY_BOB = {"Bob": "leader: true, skills: {leadership: 2}", "Dee": "", "Fay": "", **MORALE}


def test_a_leader_who_breaks_still_steadies_those_who_test_at_the_same_moment():
    fight = replay(*BOB_BREAKS_ALONE, **LED_BY_BOB)
    assert [(each.who, each.held) for each in fight.all(ev.MoraleTested)] == [("Bob", False), ("Fay", True)]
    assert fight.dms(ev.MoraleTested, who="Fay")["Leadership"] == 2


def test_a_leader_who_breaks_gives_up_command():
    taken = replay(*BOB_BREAKS_ALONE, **LED_BY_BOB).one(ev.TookCommand, round=2)
    assert (taken.who, taken.after) == ("Fay", "Bob")


def test_the_broken_never_take_command():
    parts = LED_BY_BOB | {"Dee": "leader: true", "Bob": "skills: {leadership: 2}"}
    assert replay(*BOB_BREAKS_ALONE, **parts).actors(ev.TookCommand, unit="blue") == ["Dee", "Fay"]
    del parts["Fay"]
    assert replay(*DEE_FALLS, BREAKS, **parts).actors(ev.TookCommand, unit="blue") == ["Dee"]


def test_the_broken_give_no_leadership_to_initiative():
    before, after = replay(*BOB_BREAKS_ALONE, **LED_BY_BOB).all(ev.Readied, who="Fay")
    assert ev.Modifier("Leadership", 2) in before.initiative_parts
    assert (before.initiative - after.initiative) == 2


@pytest.mark.parametrize(
    ("parts", "tested"),
    [
        ({}, [3]),
        ({"positions": "east: [11, 0]"}, []),
        ({"Bob": "readiness: 2"}, []),
        ({"Dee": "readiness: 2"}, []),
        ({"rules": "morale: {overrun: false}"}, []),
        ({"format": 1}, []),
    ],
    ids=["overrun", "far off", "still acting", "not outmatched", "switched off", "format 1"],
)
def test_someone_pinned_for_a_second_round_by_a_stronger_enemy_close_by_tests(parts, tested):
    usual = {"Ann": "weapons: [machine gun]", "Bob": "readiness: 1", "positions": "east: [10, 0]", **MORALE}
    burst = "who: Ann, suppress: east"
    fight = replay(RED_FIRST, burst, "round: 2", burst, "round: 3", **usual | parts)
    assert [event.round for event in fight.all(ev.MoraleTested, cause="overrun")] == tested
