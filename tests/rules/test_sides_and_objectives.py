from collections import Counter

import pytest
from forced_dice import BLUE_FIRST, GRAZE, KILL, MISS, RED_FIRST, play, replay, scenario

from skirmish import events as ev
from skirmish.play import Simulation
from skirmish.prepare import prepare

KILL_BOB = f"who: Ann, attack: Bob, {KILL}"
MISS_BOB = f"who: Ann, attack: Bob, {MISS}"
HOLD = "orders: [hold]"
GATE = "gate: [0, 8]"


def aims(*objectives):
    return {"end": f"objectives: [{', '.join(f'{{{each}}}' for each in objectives)}]", "positions": GATE}


def test_a_side_wins_the_moment_that_it_reaches_its_place():
    fight = replay(RED_FIRST, "who: Ann, move: gate", **aims("side: red, reach: gate"))
    ended = fight.one(ev.Ended)
    assert (ended.outcome, ended.reason, ended.objective) == ("red", "an objective decided it", "red to reach gate")


@pytest.mark.parametrize("aim", ["count: 2", "who: Cal"])
def test_an_objective_can_say_who_or_how_many(aim):
    steps, parts = (RED_FIRST, "who: Ann, move: gate"), {"Cal": "", **aims(f"side: red, reach: gate, {aim}")}
    assert replay(*steps, **parts).outcome is None
    assert replay(*steps, "who: Cal, move: gate", **parts).outcome == "red"


def test_those_who_escape_leave_the_field_and_the_last_of_them_wins():
    steps = RED_FIRST, "who: Ann, move: gate", "who: Cal, move: gate"
    fight = replay(*steps, Cal="", **aims("side: red, escape: gate, count: 2"))
    assert (fight.actors(ev.Escaped), fight.people["Ann"].presence, fight.outcome) == (["Ann", "Cal"], "escaped", "red")


def test_a_place_is_held_if_the_side_and_no_enemy_is_there_as_the_round_ends():
    parts = aims("side: red, hold: west, until: 2")
    assert replay(RED_FIRST, "round: 2", **parts).outcome is None
    assert replay(RED_FIRST, "round: 2", "end: round", **parts).outcome == "red"
    assert replay(RED_FIRST, "round: 2", "end: round", Bob="at: west", **parts).outcome is None


def test_holding_out_is_no_stalemate():
    fight = play(Ann=HOLD, Bob=HOLD, **aims("side: red, hold: west, until: 30"))
    assert (fight.outcome, fight.rounds) == ("red", 30)


def test_a_side_loses_with_the_person_that_it_protects_and_wins_if_they_last():
    parts = {"Dee": "", **aims("side: blue, protect: Bob, until: 1")}
    fight = replay(RED_FIRST, KILL_BOB, **parts)
    assert (fight.outcome, fight.one(ev.Ended).objective) == ("red", "failed: blue to protect Bob until round 1")
    assert replay(RED_FIRST, f"who: Ann, attack: Bob, {GRAZE}", "end: round", **parts).outcome == "blue"


def test_a_side_wins_when_its_condition_holds():
    assert (
        replay(RED_FIRST, f"who: Ann, attack: Bob, {GRAZE}", **aims("side: red, when: {wounded: Bob}")).outcome == "red"
    )


def test_enemies_who_meet_or_fail_their_objectives_at_one_moment_draw():
    assert (
        replay(
            RED_FIRST, "end: round", **aims("side: red, hold: west, until: 1", "side: blue, hold: east, until: 1")
        ).outcome
        == "draw"
    )
    fight = replay(
        RED_FIRST, KILL_BOB, f"who: Bob, attack: Ann, {KILL}", "end: round", Cal="", Dee="",
        rules="round: {results: simultaneous}", **aims("side: red, protect: Ann", "side: blue, protect: Bob"),
    )  # fmt: skip
    assert fight.outcome == "draw"


def test_allies_hear_each_others_orders_and_win_together():
    steps = "round: 1, initiative: {red: 6, blue: 1, green: 1}", "who: Ann, do: give_orders", KILL_BOB
    fight = replay(*steps, Ann="skills: {leadership: 1}", Gus="", green="allies: [red]")
    assert (fight.one(ev.GaveOrders).to, fight.outcome) == (("Gus",), "red + green")


def test_bystanders_are_nobodys_target_and_do_not_keep_a_fight_going():
    fight = play(Ann="skills: {firearms: 9}, orders: [attack]", Bob=HOLD, Hal=f"at: gate, {HOLD}", positions=GATE)
    assert ({each.target for each in fight.all(ev.Attacked)}, fight.outcome) == ({"Bob"}, "red")


@pytest.mark.parametrize(("throws", "victim"), [("stray: 17, wound: [3, 1]", "Hal"), ("stray: 18", "")])
def test_a_miss_hits_a_bystander_in_the_area_about_one_time_in_six(throws, victim):
    fight = replay(RED_FIRST, f"{MISS_BOB}, throws: {{Ann: {{{throws}}}}}", Hal="")
    assert (fight.one(ev.Strayed).victim, fight.people["Hal"].status) == (victim, "WIA" if victim else "unhurt")


def test_neither_a_hit_nor_a_miss_elsewhere_strays():
    assert not replay(RED_FIRST, f"who: Ann, attack: Bob, {GRAZE}", Hal="").all(ev.Strayed)
    assert not replay(RED_FIRST, MISS_BOB, Hal="at: west").all(ev.Strayed)


def test_bystanders_join_a_side_as_the_round_after_their_trigger_begins():
    parts = {"Hal": "at: gate", "crowd": "joins: {side: blue, when: {wounded: Bob}}", "positions": GATE}
    fight = replay(RED_FIRST, f"who: Ann, attack: Bob, {GRAZE}", "round: 2", f"who: Hal, attack: Ann, {KILL}", **parts)
    assert (fight.one(ev.Joined).round, fight.outcome) == (2, "blue")


def test_bystanders_who_are_about_to_join_keep_a_beaten_side_in_the_fight():
    parts = {"Hal": "", "crowd": "joins: {side: blue, when: {down: Bob}}"}
    assert replay(RED_FIRST, KILL_BOB, "round: 2", f"who: Hal, attack: Ann, {KILL}", **parts).outcome == "blue"
    parts["crowd"] = "joins: {side: blue, when: {wounded: Ann}}"
    assert replay(RED_FIRST, KILL_BOB, **parts).outcome == "red"


def test_reinforcements_come_as_the_round_after_their_trigger_begins():
    fight = replay(RED_FIRST, "round: 2", KILL_BOB, "round: 3", Dee="arrives: {when: {down: Bob}}")
    assert fight.one(ev.Entered, who="Dee").round == 3


def test_reinforcements_who_wait_on_each_other_come_a_round_apart_whatever_their_order():
    after = "arrives: {{at: {{who: {}, place: east}}}}".format
    for first, second in (("Dee", "Fay"), ("Fay", "Dee")):
        fight = replay(RED_FIRST, "round: 4", **{first: "arrives: 2", second: after(first)})
        assert fight.one(ev.Entered, who=second).round == 3


def test_a_groups_count_is_thrown_as_it_comes_in():
    fight = replay(RED_FIRST, "round: 2, throws: {Dee: {count: [2, 1]}}", Dee="count: 2d3-1, arrives: 2")
    assert (fight.one(ev.Counted).dice, fight.actors(ev.Entered, round=2)) == ((2, 1), ["Dee 1", "Dee 2"])
    assert "Dee 3" not in fight.people


def test_a_side_whose_count_comes_to_nobody_is_out_at_once():
    fight = replay("end: round, throws: {Bob: {count: 1}}", Bob="count: 1d2-1")
    assert (fight.outcome, fight.rounds) == ("red", 0)


def logs(count, **parts):
    prepared = prepare(scenario(**{"end": "rounds: 1", "Ann": HOLD, "Bob": HOLD} | parts))
    return [Simulation(prepared, 1, run).finish().events for run in range(count)]


def test_reinforcements_by_a_throw_come_together_and_it_is_thrown_each_round():
    fights = logs(200, Dee=f"count: 2, arrives: {{chance: 50%}}, {HOLD}", end="rounds: 2")
    came = Counter(tuple(e.round for e in log if isinstance(e, ev.Entered) and e.reinforcement) for log in fights)
    assert set(came) == {(1, 1), (2, 2), ()}
    assert (came[1, 1], came[2, 2]) == (pytest.approx(100, abs=28), pytest.approx(50, abs=25))


def test_each_person_of_a_group_draws_for_themselves_and_the_log_says_what():
    (log,) = logs(1, Bob=f"count: 300, readiness: {{one_of: [1, 3], weights: [2, 1]}}, {HOLD}")
    entered = {each.who: each.readiness for each in log if isinstance(each, ev.Entered) and each.side == "blue"}
    assert {each.who: [*each.values.values()] for each in log if isinstance(each, ev.Drawn)} == {
        who: [str(readiness)] for who, readiness in entered.items()
    }
    assert Counter(entered.values())[3] == pytest.approx(100, abs=33)


def test_chance_outside_the_members_is_drawn_once_a_fight():
    covers = Counter()
    for log in logs(60, Ann="orders: [attack]", positions="east: {at: [20, 0], cover: 1d2}"):
        (drawn,) = (each for each in log if isinstance(each, ev.Drawn))
        (shot,) = (each for each in log if isinstance(each, ev.Attacked))
        covers[*drawn.values.values(), shot.throw.dm] += 1
    assert set(covers) == {("1", -1), ("2", -2)}


def test_a_fight_against_the_clock_needs_no_enemy_to_be_left():
    fight = replay(BLUE_FIRST, "who: Ann, move: gate", red="allies: [blue]", **aims("side: red, reach: gate"))
    assert fight.outcome == "red + blue"
