import pytest
from forced_dice import BLUE_FIRST, DISABLE, GRAZE, KILL, MISS, RED_FIRST, objection, play, replay

from skirmish import events as ev

SHOOT = "who: Ann, attack: Bob, "
HOLD = "orders: [hold]"
BLIND = "lines: []"


@pytest.mark.parametrize(("rules", "seconds"), [("", 6), ("round: {seconds: 10}", 10)])
def test_a_round_is_6_seconds(rules, seconds):
    first, second = replay(RED_FIRST, "round: 2", rules=rules).all(ev.RoundBegan)
    assert first.seconds < 1
    assert second.seconds - first.seconds == pytest.approx(seconds)


def test_a_person_has_as_many_actions_as_current_readiness():
    steps = RED_FIRST, SHOOT + MISS, "who: Ann, watch: enemy", "who: Ann, toward: east"
    assert replay(*steps, Ann="readiness: 3").actions == 3
    assert "Ann has 2 actions in this round, and none is left" in objection(*steps)


def test_at_readiness_0_a_person_does_nothing():
    assert "Ann has no actions in this round (Readiness 0)" in objection(RED_FIRST, SHOOT, Ann="readiness: 0")


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        (f"attack: Bob, {MISS}", "attack: Bob", "attack"),
        ("suppress: east", "overwatch: east", "attack"),
        ("overwatch: east", "throw: east", "attack"),
        ("watch: enemy", "watch: search", "watch"),
        ("ready: knife", "treat: Cal", "equip"),
        ("do: give_orders", "do: give_orders", "give orders"),
    ],
)
def test_each_action_is_of_a_different_kind(first, second, kind):
    parts = {"Ann": "weapons: [gun, knife, grenade], skills: {leadership: 1}", "Cal": "wounds: head"}
    assert f"already taken the '{kind}' action" in objection(
        RED_FIRST, f"who: Ann, {first}", f"who: Ann, {second}", **parts
    )


def test_moving_may_repeat():
    assert replay(RED_FIRST, "who: Ann, toward: east", "who: Ann, move: east").people["Ann"].at == "east"


def test_initiative_is_the_sides_die_and_best_leadership_plus_ones_own_current_readiness():
    fight = replay(
        "round: 1, initiative: {red: 2, blue: 4}", f"who: Bob, attack: Cal, {KILL}", "round: 2",
        Ann="readiness: 1, pinned: true", Cal="skills: {leadership: expertise}", Eli="skills: {leadership: 1}",
    )  # fmt: skip
    assert [fight.initiative(who) for who in ("Ann", "Eli", "Bob")] == [[5, 4], [7, 5], [6, 6]]
    assert [(each.who, each.die) for each in fight.all(ev.InitiativeThrown)] == [("red", 2), ("blue", 4)]


def test_the_highest_initiative_goes_first():
    orders = "orders: [watch]"
    fight = play(BLUE_FIRST, Ann=orders, Bob=orders, Cal=f"readiness: 3, {orders}", end="rounds: 1")
    assert fight.actors() == ["Bob", "Cal", "Ann"]


def test_all_sides_throw_again_when_anyone_arrives():
    fight = replay(RED_FIRST, "round: 3, initiative: {red: 2, blue: 5}", "round: 4", Cal="arrives: 3")
    assert (fight.initiative("Ann"), fight.initiative("Bob")) == ([8, 8, 4, 4], [3, 3, 7, 7])


def test_another_reading_is_a_die_for_each_person():
    step = "round: 1, initiative: {Ann: 1, Cal: 5, Bob: 3}"
    fight = replay(step, "round: 2", Cal="", rules="initiative: {die: per_person}")
    assert [fight.initiative(who) for who in ("Ann", "Cal", "Bob")] == [[3, 3], [7, 7], [5, 5]]


def test_another_reading_is_a_throw_every_round():
    fight = replay(RED_FIRST, "round: 2, initiative: {red: 1, blue: 2}", rules="initiative: {throw: every_round}")
    assert (fight.initiative("Ann"), fight.initiative("Bob")) == ([8, 3], [3, 4])


def test_ties_are_drawn_by_lot_afresh_each_round():
    orders = "orders: [{watch: , unless: {round: 99}}]"
    fight = play("round: 1, initiative: {red: 3, blue: 3}", Ann=orders, Bob=orders, end="rounds: 40")
    assert 8 < fight.actors()[::2].count("Ann") < 32


def test_results_apply_at_once():
    assert "Bob is down" in objection(RED_FIRST, SHOOT + KILL, "who: Bob, attack: Ann", Dee="")


def test_under_simultaneous_results_wounds_take_effect_as_the_round_ends():
    steps = RED_FIRST, SHOOT + KILL, f"who: Bob, attack: Ann, {DISABLE}", "end: round"
    fight = replay(*steps, rules="round: {results: simultaneous}")
    assert fight.dms(who="Bob") == {}
    assert (fight.outcome, fight.reason) == ("draw", "no side is left in action")
    assert [(each.who, each.effect) for each in fight.all(ev.WentDown)] == [("Bob", "KIA"), ("Ann", "INC")]


def test_a_simultaneous_wound_counts_in_the_next_round():
    steps = RED_FIRST, SHOOT + GRAZE, "round: 2", f"who: Bob, attack: Ann, {MISS}"
    fight = replay(*steps, rules="round: {results: simultaneous}")
    assert (fight.readiness("Bob"), fight.dms()) == ([2, 1], {"wound": -2})


@pytest.mark.parametrize(
    ("ann", "cal"),
    [
        ("readiness: 3, skills: {leadership: 3}", "readiness: 0, leader: true"),
        ("readiness: 3", "readiness: 0, skills: {leadership: 1}"),
        ("readiness: 2", "readiness: 3"),
    ],
)
def test_the_leader_is_the_one_marked_or_else_has_the_best_leadership_and_then_readiness(ann, cal):
    assert replay(RED_FIRST, Ann=ann, Cal=cal).one(ev.TookCommand, unit="red").who == "Cal"


def test_the_next_best_takes_over_a_side_and_a_team_from_a_fallen_leader():
    fight = replay(
        BLUE_FIRST, f"who: Bob, attack: Ann, {KILL}", "round: 2",
        Ann="team: gun, leader: true", Cal="team: gun, readiness: 1", Eli="readiness: 3",
    )  # fmt: skip
    successors = [(each.unit, each.who, each.after) for each in fight.all(ev.TookCommand, round=2)]
    assert successors == [("red", "Eli", "Ann"), ("gun", "Cal", "Ann")]


def test_a_newcomer_takes_command_only_if_they_are_better():
    fight = replay(RED_FIRST, "round: 3", Cal="arrives: 2, count: 5", Eli="arrives: 3, leader: true")
    assert [(each.round, each.who) for each in fight.all(ev.TookCommand, unit="red")] == [(0, "Ann"), (3, "Eli")]


def test_until_there_is_stress_everyone_has_an_action():
    steps = RED_FIRST, "who: Ann, toward: east"
    assert replay(*steps, Ann="readiness: 0", map=BLIND).actions == 1
    assert "no actions" in objection(*steps, Ann="readiness: 0", map=BLIND, rules="readiness: {calm: 0}")


@pytest.mark.parametrize(
    ("steps", "parts"),
    [
        ([BLUE_FIRST, "who: Bob, toward: west", "who: Bob, toward: west"], {}),
        ([BLUE_FIRST, "who: Bob, suppress: east"], {}),
        (["surprise: {red: 3, blue: 1}", BLUE_FIRST], {"surprise": "by: blue"}),
    ],
    ids=["an enemy in sight", "an attack", "surprise"],
)
def test_stress_begins_with(steps, parts):
    assert "no actions" in objection(*steps, "who: Ann, toward: east", Ann="readiness: 0", map=BLIND, **parts)


def test_a_delayed_turn_comes_at_the_end_of_the_round():
    fight = replay(RED_FIRST, "who: Ann, do: delay", f"who: Bob, attack: Ann, {MISS}", SHOOT + MISS, "round: 2")
    assert (fight.one(ev.Delayed).who, fight.actors(), fight.actions) == ("Ann", ["Bob", "Ann"], 2)
    assert fight.initiative("Ann") == [8, 8]


@pytest.mark.parametrize("first", ["do: delay", "watch: enemy"])
def test_a_turn_is_delayed_whole_and_only_once(first):
    assert "only once in a round, and only before" in objection(RED_FIRST, f"who: Ann, {first}", "who: Ann, do: delay")


def test_the_fight_ends_the_moment_that_no_two_hostile_sides_are_left():
    fight = replay(RED_FIRST, SHOOT + DISABLE)
    assert (fight.outcome, fight.reason, fight.rounds) == ("red", "no enemy is left in action", 1)
    assert fight.one(ev.Ended).seconds == fight.one(ev.Attacked).seconds == fight.seconds


def test_of_three_hostile_sides_two_fight_on():
    steps = "round: 1, initiative: {red: 6, blue: 1, green: 1}", SHOOT + KILL
    assert replay(*steps, Gus="").outcome is None
    assert replay(*steps, f"who: Gus, attack: Ann, {KILL}", Gus="").outcome == "green"


def test_the_fight_waits_for_a_side_that_arrives_late():
    fight = play(Ann=HOLD, Bob="arrives: 5, skills: {firearms: 9}, orders: [attack]")
    assert (fight.one(ev.Entered, who="Bob").round, fight.one(ev.Entered, who="Bob").reinforcement) == (5, True)
    assert fight.outcome == "blue"


def test_a_side_whose_reinforcements_can_never_come_is_out():
    fight = play(RED_FIRST, SHOOT + KILL, Ann=HOLD, Dee="arrives: {down: Ann}")
    assert (fight.outcome, fight.people["Dee"].presence) == ("red", "awaited")
    assert fight.rounds < 5


@pytest.mark.parametrize(("end", "rounds"), [("", 100), ("rounds: 3", 3)])
def test_the_round_limit_gives_a_draw(end, rounds):
    pacing = "orders: [{move: [east, west], loop: true}]"
    fight = play(Ann=pacing, Bob=HOLD, end=end)
    assert (fight.outcome, fight.reason, fight.rounds) == ("draw", "the round limit was reached", rounds)


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"Ann": "readiness: 0", "Bob": "readiness: 0"}, "nobody can act"),
        (dict.fromkeys(("Ann", "Bob"), "skills: {firearms: -3}, orders: [attack]"), "nobody can hit"),
        ({"Ann": HOLD, "Bob": HOLD}, "nobody can or will attack"),
        ({"map": "paths: [], lines: []"}, "nobody can or will attack"),
        (
            {"Ann": "orders: [withdraw]", "Bob": HOLD, "map": "paths: [[west, cell]]", "positions": "cell: [-8, 0]"},
            "nobody can or will attack",
        ),
    ],
    ids=["Readiness 0", "hopeless shots", "both hold", "no way to meet", "one flees in a sealed room"],
)
def test_once_nothing_can_change_the_draw_is_prompt_and_has_its_reason(parts, reason):
    fight = play(**parts)
    assert (fight.outcome, fight.reason, fight.one(ev.Ended).reason) == ("draw", reason, reason)
    assert fight.rounds <= 4


def test_a_lull_before_a_timed_order_is_no_stalemate():
    fight = play(Ann="skills: {firearms: 9}, orders: [{attack: , if: {round: 20}}]", Bob=HOLD)
    assert (fight.outcome, fight.all(ev.Attacked)[0].round) == ("red", 20)


def test_under_simultaneous_results_a_surrender_wins_nothing_for_someone_about_to_fall():
    steps = BLUE_FIRST, f"who: Bob, attack: Ann, {KILL}", "who: Bob, do: surrender", "end: round"
    assert replay(*steps, rules="round: {results: simultaneous}").outcome == "draw"


def test_hopeless_fire_is_no_stalemate_while_a_tie_could_put_it_under_overwatch():
    parts = {"Ann": "conditions: {blind: -9}, orders: [attack]", "Bob": "orders: [delay, overwatch]"}
    fights = [play("round: 1, initiative: {red: 3, blue: 3}", seed=seed, **parts) for seed in range(12)]
    assert all(fight.all(ev.Attacked, overwatch=True) for fight in fights)


def test_hopeless_fire_is_no_stalemate_while_another_order_of_turns_would_lift_its_suppression():
    parts = {
        "weapons": "rattle: {attack: fire, harm: bullet, rating: 1, range: 100, dm: -20, automatic: true}",
        "Ann": "weapons: [rattle], orders: [attack]",
        "Bob": "pinned: true, skills: {firearms: 9}, orders: [{attack: , if: {actions: 2}}]",
        "rules": "readiness: {penalties: next_turn}, initiative: {throw: every_round}",
    }
    assert all(play(seed=seed, **parts).all(ev.Attacked, who="Bob") for seed in range(12))


def test_hopeless_fire_is_no_stalemate_while_another_target_stands_among_bystanders():
    parts = {"Ann": "conditions: {blind: -9}, orders: [attack]", "Bob": HOLD, "positions": "north: [0, 20]"}
    crowd = {"Dee": f"at: north, {HOLD}", "Hal": f"at: north, {HOLD}"}
    assert all(play(seed=seed, **parts, **crowd).all(ev.Strayed) for seed in range(40))


def test_under_next_turn_esprit_de_corps_is_still_fixed_as_the_round_begins():
    esprit = "skills: {esprit_de_corps: familiarity}"
    parts = {"Ann": f"readiness: 1, {esprit}", "Cal": f"at: far, {esprit}", "positions": "far: [-35, 0]"}
    steps = RED_FIRST, "who: Cal, toward: west", "who: Ann, watch: enemy, expect: {actions: 1}"
    assert replay(*steps, rules="readiness: {penalties: next_turn}", **parts).actors() == ["Cal", "Ann"]
