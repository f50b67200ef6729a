import pytest
from orders.drill import deeds, drill, log, times_fired

from skirmish import events
from skirmish.scenario.model.orders import Condition

LATER = [3, 4, 5, 6]
FIRE = "Xan.orders: [{attack: Ann, once: round 3, until: round 4}]"
BURST = "Xan.weapons: [rattle], Xan.orders: [{suppress: yard, once: round 3, until: round 4}]"
ENTERS = "Xan.arrives: 3"
GIVES_UP = "Bob.readiness: 3, Bob.orders: [{surrender: , once: round 3}]"
MEDIC = "Bob.readiness: 3, Bob.skills.first aid: 9, Bob.orders: [{treat: , once: round 3}]"

# The condition, what brings it about, what else Ann does, and the rounds in which it holds for her. She goes last.
CONDITIONS = {
    "round": ("round 3", "", "", LATER),
    "seconds": ("{seconds: 12}", "", "", LATER),
    "after": ("12 s", "", "", LATER),
    "alarm": ("alarm", f"{ENTERS}, Xan.unaware: true", "", LATER),
    "after_alarm": ("{after alarm: 12 s}", "Xan.unaware: true", "", LATER),
    "arrived": ("{arrived: wall}", "map.vehicles: {wall: {arrives: 3}}", "", LATER),
    "has": ("{has: torch}", "Bob.carries: torch, Bob.arrives: 3", "", LATER),
    "wounded": ("{wounded: Bob}", "Bob.arrives: 3, Bob.wounds: [torso]", "", LATER),
    "suppressed": ("suppressed", BURST, "", [3, 4]),
    "down": ("{down: Bob}", GIVES_UP, "", LATER),
    "treated": ("treated", f"Ann.wounds: [torso], {MEDIC}", "", LATER),
    "losses": ("{losses: half}", GIVES_UP, "", LATER),
    "at": ("{at: wall}", "", "{move: wall, once: round 3},", LATER),
    "near": ("{near: store}", "Ann.at: wall", "{move: yard, once: round 3},", LATER),
    "enemy_seen": ("enemy seen", f"{ENTERS}, Ann.at: store", "", LATER),
    "enemy_in_sight": ("enemy in sight", "Ann.at: store", "{move: yard, once: round 3},", LATER),
    "enemy_within": ("{enemy within: 10}", "Xan.orders: [{move: yard, once: round 3}]", "", LATER),
    "enemy_at": ("{enemy at: gate}", ENTERS, "", LATER),
    "ammunition": ("{ammunition: 2}", "Ann.ammunition: 5", "attack,", LATER),
    "shot": ("{shot: 30}", "gate.cover: 1, Xan.orders: [{move: yard, once: round 3}]", "", LATER),
    "in_cover": ("in cover", "", "{move: wall, once: round 3},", LATER),
    "hidden": ("hidden", "Ann.hidden: true", "{attack: , once: round 3},", [1, 2]),
    "under_fire": ("under fire", FIRE, "", [3, 4]),
    "fighting": ("fighting", FIRE, "", LATER),
    "my_bound": ("my bound", "", "", [2, 4, 6]),
    "moved": ("moved", "", "{move: wall, once: round 3},", [3]),
    "attacked": ("attacked", "", "{attack: , once: round 3},", LATER),
    "on_guard": ("on guard", f"Ann.alertness: relaxed, {ENTERS}", "", LATER),
    "has_gun": ("has gun", "Ann.ammunition: 3", "attack,", [1, 2]),
    "outnumbering": ("outnumbering", "Bob.arrives: 3", "", LATER),
    "enemy_pinned": ("{enemy pinned: 2}", "Xan.readiness: 1, Bob.weapons: [rattle], Bob.orders: [attack]", "", LATER),
    "closing_in": ("closing in", "", "{charge: , once: round 3, unless: moved},", [3, 4]),
    "lull": ("{lull: 2}", FIRE, "", [5, 6]),
    "actions": ("{actions: 2}", "", "{attack: , once: round 3},", [1, 2]),
    "all": ("[round 3, my bound]", "", "", [4, 6]),
    "any": ("{any: [round 5, my bound]}", "", "", [2, 4, 5, 6]),
    "not_": ("{not: round 3}", "", "", [1, 2]),
}


def rounds_of(test, setting="", before="", word="if"):
    """The rounds in which Ann watches, with this test on the order. Red's Leadership puts it first."""
    orders = f"[{before} {{watch: , {word}: {test}}}, {{hold: , if: round 6}}]"
    prepared = drill(f"Ann.orders: {orders}, Xan.skills.leadership: 9, {setting}")
    rounds = [event.round for event in deeds(log(prepared), kind=events.Watched)]
    assert times_fired(prepared)[-2] == len(rounds)
    return rounds


def test_every_condition_has_a_test():
    assert {*CONDITIONS, "chance"} == set(Condition.model_fields)


@pytest.mark.parametrize("name", CONDITIONS)
def test_a_condition_holds_in_the_right_rounds_and_as_often_in_a_batch(name):
    test, setting, before, rounds = CONDITIONS[name]
    assert rounds_of(test, setting, before) == rounds


def test_a_chance_is_thrown_afresh_each_round():
    assert 70 < len(rounds_of("{chance: 25%}", "end.rounds: 400")) < 130  # 100, give or take 3.5 standard errors


@pytest.mark.parametrize(
    ("word", "rounds"), [("if", [3, 4]), ("unless", [1, 2, 5, 6]), ("once", LATER), ("until", [1, 2])]
)
def test_if_and_unless_forget_while_once_and_until_remember(word, rounds):
    assert rounds_of("under fire", FIRE, word=word) == rounds


@pytest.mark.parametrize("whom", ["gate", "red"])
def test_an_enemy_or_their_position_can_be_pinned(whom):
    gunner = "Bob.readiness: 3, Bob.weapons: [rattle], Bob.orders: [{suppress: gate, once: round 3, until: round 4}]"
    assert rounds_of(f"{{pinned: {whom}}}", gunner) == [3, 4]


def test_a_team_counts_its_own_losses():
    assert rounds_of("{losses: {of: my team, at least: 1}}", f"Ann.team: left, Bob.team: left, {GIVES_UP}") == LATER
    assert rounds_of("{losses: {of: my team, at least: 1}}", f"Ann.team: left, Bob.team: right, {GIVES_UP}") == []


@pytest.mark.parametrize("test", ["{at: {who: Xan, place: gate}}", "{wounded: Xan}", "{enemy within: 40}"])
def test_an_order_cannot_tell_anything_of_a_hidden_enemy(test):
    hidden = "Xan.hidden: true, Xan.skills.stealth: 20, Xan.wounds: [torso]"
    assert rounds_of(test, f"{hidden}, {FIRE}") == LATER


def test_a_trigger_is_the_referees_and_knows_all():
    fight = log(drill("Xan.hidden: true, Bob.arrives: {at: {who: Xan, place: gate}}"))
    assert deeds(fight, "Bob", events.Entered)


def test_the_halves_of_a_team_do_not_depend_on_the_order_of_its_members():
    def bounds(*members):
        people = ", ".join(f"{name}: {{readiness: {readiness}}}" for name, readiness in members)
        fight = log(drill(f"blue.members: {{{people}}}, blue.orders: [{{watch: , if: my bound}}]"))
        return {name: deeds(fight, name)[0].round for name, _ in members}

    team = [("Ann", 3), ("Bob", 2), ("Cal", 1)]
    assert bounds(*team) == bounds(team[1], team[0], team[2]) == {"Ann": 2, "Bob": 1, "Cal": 2}
