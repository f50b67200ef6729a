import pytest
from forced_dice import GRAZE, MISS, RED_FIRST, objection, play, replay

from skirmish import events as ev

BY_RED = "by: red"
SHOOT = "who: Ann, attack: Bob, "
EVEN = "surprise: {red: 3, blue: 3}"


def settled(fight):
    event = fight.one(ev.SurpriseSettled)
    return event.side, event.free_actions


def test_ambushers_add_stealth_and_targets_observation_with_conditions_and_the_scenarios_dms():
    skills = "skills: {stealth: 3, observation: 1}, conditions: {tired: -1}"
    fight = replay(EVEN, Ann=skills, Bob=skills, surprise="by: red, dm: {red: 2, blue: 1}")
    assert fight.dms(ev.SurpriseThrown, side="red") == {"Readiness": 2, "Stealth": 3, "tired": -1, "scenario": 2}
    assert fight.dms(ev.SurpriseThrown, side="blue") == {"Readiness": 2, "Observation": 1, "tired": -1, "scenario": 1}
    assert settled(fight) == ("red", 3)


@pytest.mark.parametrize(("red", "result"), [(5, ("red", 2)), (3, ("", 0)), (2, ("blue", 1))])
def test_the_higher_side_gets_the_difference_and_a_tie_gives_none(red, result):
    assert settled(replay(f"surprise: {{red: {red}, blue: 3}}", surprise=BY_RED)) == result


def test_ambushers_use_their_worst_total_and_targets_their_best():
    fight = replay(EVEN, Cal="readiness: 3, conditions: {drunk: -3}", Dee="skills: {observation: 1}", surprise=BY_RED)
    assert (fight.actors(ev.SurpriseThrown), settled(fight)) == (["Cal", "Dee"], ("blue", 3))


def test_by_tactics_ambushers_use_their_leaders_total():
    leader = "readiness: 1, leader: true, skills: {tactics: 3, stealth: 1}, conditions: {tired: -1}"
    fight = replay(EVEN, Cal=leader, surprise="by: red, method: tactics")
    assert fight.dms(ev.SurpriseThrown, who="Cal") == {"Readiness": 1, "Tactics": 3, "tired": -1}


@pytest.mark.parametrize(("alertness", "dm"), [("cautious", 1), ("alert", 0), ("unready", -1), ("relaxed", -2)])
def test_only_a_targets_total_includes_alertness(alertness, dm):
    fight = replay(EVEN, Ann=f"alertness: {alertness}", Bob=f"alertness: {alertness}", surprise=BY_RED)
    assert [each.throw.total for each in fight.all(ev.SurpriseThrown)] == [5, 5 + dm]


@pytest.mark.parametrize(
    ("observation", "alertness", "dms"),
    [
        ("always", "alert", {"Observation": 2}),
        ("scouting", "alert", {}),
        ("scouting", "cautious", {"Observation": 2, "cautious": 1}),
    ],
)
def test_observation_can_be_kept_for_those_who_are_scouting(observation, alertness, dms):
    parts = {"Ann": "skills: {stealth: 1}", "Bob": f"alertness: {alertness}, skills: {{observation: 2}}"}
    fight = replay(EVEN, surprise=BY_RED, rules=f"surprise: {{observation: {observation}}}", **parts)
    assert fight.dms(ev.SurpriseThrown, side="blue") == {"Readiness": 2, **dms}
    assert fight.dms(ev.SurpriseThrown, side="red") == {"Readiness": 2, "Stealth": 1}


def test_free_actions_are_round_0_whatever_ones_readiness_and_kinds_may_repeat():
    steps = "surprise: {red: 6, blue: 2}", SHOOT + MISS, SHOOT + MISS
    fight = replay(*steps, RED_FIRST, Ann="readiness: 0", surprise=BY_RED)
    assert [each.round for each in fight.all(ev.Attacked)] == [0, 0]
    assert 6 <= fight.one(ev.RoundBegan, surprise=False).seconds < 7
    assert "has 2 actions" in objection(*steps, SHOOT, Ann="readiness: 0", surprise=BY_RED)


def test_the_losers_do_nothing_in_round_0():
    assert "no free actions" in objection("surprise: {red: 6, blue: 2}", "who: Bob, attack: Ann", surprise=BY_RED)


def test_each_winner_takes_all_the_free_actions_highest_readiness_first():
    watch = "orders: [watch]"
    fight = play("surprise: {red: 5, blue: 3}", Ann=watch, Cal=f"readiness: 3, {watch}", Bob=watch, surprise=BY_RED)
    assert fight.actors(round=0) == ["Cal", "Cal", "Ann", "Ann"]


def test_the_wounds_suppression_and_orders_of_round_0_count_in_round_1():
    fight = replay(
        "surprise: {red: 6, blue: 1}", SHOOT + GRAZE, "who: Ann, do: give_orders", RED_FIRST,
        Ann="weapons: [machine gun], skills: {leadership: 1}", Cal="", surprise=BY_RED,
    )  # fmt: skip
    assert (fight.readiness("Bob"), fight.readiness("Cal")) == ([0], [3])


def test_sides_that_meet_by_chance_each_use_their_best_total_with_no_stealth():
    fight = replay(EVEN, Ann="skills: {stealth: 3}", Cal="skills: {observation: 1}", surprise="by: chance")
    assert (fight.dms(ev.SurpriseThrown, side="red"), settled(fight)) == (
        {"Readiness": 2, "Observation": 1},
        ("red", 1),
    )


def test_once_surprise_is_thrown_the_ambushers_are_known():
    assert replay(EVEN, Ann="hidden: true", surprise=BY_RED).one(ev.Revealed).cause == "ambush"


def test_ambushers_who_lose_the_throw_are_spotted_and_spring_nothing():
    assert (
        replay("surprise: {red: 1, blue: 6}", Ann="hidden: true", surprise=BY_RED).one(ev.Revealed).cause == "spotted"
    )


def test_allied_targets_who_win_by_the_same_margin_draw_lots():
    parts = {"Gus": "", "green": "allies: [blue]", "surprise": BY_RED, "end": "rounds: 1"}
    winners = {settled(play("surprise: {red: 1, blue: 4, green: 4}", seed=0, **parts))}
    for seed in range(8):
        winners.add(settled(replay(f"surprise: {{red: 1, blue: 4, green: 4}}, seed: {seed}", **parts)))
    assert winners == {("blue", 3), ("green", 3)}


TRIGGER = {"surprise": "by: red, when: {at: {who: Bob, place: bend}}", "positions": "bend: [10, 0]"}


def test_ambushers_lie_hidden_and_hold_their_fire_while_recruits_walk_up_to_the_trigger():
    fight = play(
        Bob="at: far, readiness: 0, orders: [{move: bend}]", **TRIGGER | {"positions": "bend: [10, 0], far: [40, 0]"}
    )
    surprise = fight.one(ev.SurpriseSettled)
    before = [each for each in fight.all(ev.Action) if each.seconds < surprise.seconds]
    assert [each.round for each in before if isinstance(each, ev.Moved)] == [1, 2, 3]
    assert not [each for each in before if isinstance(each, ev.Attacked)]
    assert fight.one(ev.Entered, who="Ann").hidden


def test_a_trigger_cuts_the_round_short_and_the_free_actions_are_the_next_round():
    steps = RED_FIRST, "who: Bob, move: bend"
    assert "surprise comes next" in objection(*steps, "who: Bob, move: east", **TRIGGER)
    fight = replay(*steps, "surprise: {red: 4, blue: 3}", SHOOT + MISS, "round: 3", **TRIGGER)
    assert [(each.round, each.surprise) for each in fight.all(ev.RoundBegan)] == [(1, False), (2, True), (3, False)]


def test_an_ambush_that_is_spotted_before_its_trigger_is_blown():
    fight = replay(RED_FIRST, "who: Bob, watch: enemy, dice: [4, 4]", "who: Bob, move: bend", "round: 3", **TRIGGER)
    assert fight.one(ev.AmbushBlown).side == "red"
    assert not fight.all(ev.SurpriseThrown)
