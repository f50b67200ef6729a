"""What a game asks, and what it takes for an answer."""

import copy

import pytest
from forced_dice import BLUE_FIRST, RED_FIRST, scenario

import skirmish
from skirmish import BadInput, Decision, Scenario
from skirmish import events as ev

YARD = r'grid: "........\n........\n..#.....\n........"'


def game(*steps, players=("Ann",), table_dice=False, seed=1, **parts):
    return Scenario(scenario(*steps, **parts)).game(seed, players=players, table_dice=table_dice, from_step=len(steps))


def last(game, kind):
    return [event for event in game.events if isinstance(event, kind)][-1]


def asked(game):
    return game.question.who, game.question.purpose, game.question.dice


def test_a_player_is_asked_for_each_action_and_the_rest_follow_their_orders():
    played = game(BLUE_FIRST, Bob="orders: [watch]")
    assert (played.question.kind, played.question.who, played.question.actions_left) == ("action", "Ann", 2)
    assert last(played, ev.Action).who == "Bob"
    played.answer(Decision("watch"))
    assert (played.question.actions_left, last(played, ev.Action).order) == (1, "player")
    assert Decision("search") not in played.question.choices
    played.answer(Decision("hold"))
    assert played.question.round == 2


def test_with_no_players_it_is_over_at_once():
    squads = skirmish.load("squads")
    assert (squads.game(3).question, squads.game(3).events) == (None, squads.run(3).events)


def test_a_choice_says_what_it_needs_and_the_throw_bears_it_out():
    played = game(
        RED_FIRST, Ann="skills: {firearms: 3}, conditions: {drunk: -1}", positions="east: {at: [20, 0], cover: 1}"
    )
    (shot,) = [choice for choice in played.question.choices if choice == Decision("attack", "Bob")]
    assert (shot.needs, shot.chance) == (9, 10 / 36)
    played.answer(shot)
    assert last(played, ev.Attacked).throw.modifiers == shot.modifiers
    assert [(each.name, each.value) for each in shot.modifiers] == [("Firearms", 3), ("drunk", -1), ("cover", -1)]


def test_first_aid_and_grenades_say_what_they_need_too():
    played = game(RED_FIRST, Ann="wounds: head, weapons: [gun, grenade], skills: {first_aid: 3}")
    needs = {(each.verb, each.target): each.needs for each in played.question.choices}
    played.answer(Decision("treat"))
    throw = last(played, ev.GaveFirstAid).throw
    assert needs["treat", "Ann"] == throw.needs - throw.dm
    assert needs["throw", "east"] is not None
    assert needs["watch", ""] is None


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Decision("attack", "Dee"), "Dee is hidden"),
        (Decision("attack", "Bob", "pistol"), "not in Ann's hand"),
        (Decision("atack", "Bob"), "Did you mean 'attack'"),
        (Decision("move", "eats"), "Did you mean 'east'"),
        (Decision("watch", "Bob"), "takes no target"),
        (Decision("flee"), "has not broken"),
        (Decision("attack", 3), "by their names"),
        ([3, 4], "is no decision"),
        ("attack", "is no decision"),
    ],
)
def test_a_bad_answer_says_why_and_changes_nothing(answer, cause):
    played = game(RED_FIRST, Ann="weapons: [gun, pistol]", Dee="hidden: true")
    question, events = played.question, played.events
    with pytest.raises(BadInput, match=cause):
        played.answer(answer)
    assert (played.question, played.events) == (question, events)
    assert answer not in question.choices


def test_another_spelling_of_a_choice_is_taken():
    played = game(RED_FIRST)
    assert Decision("attack", "bob", "Gun") in played.question.choices
    played.answer(Decision("attack", "bob", "Gun"))
    assert last(played, ev.Attacked).target == "Bob"


def test_on_a_grid_the_moves_are_the_squares_within_reach_even_round_an_enemy():
    played = game(RED_FIRST, map=YARD, Ann="at: A1", Bob="at: B1, orders: [hold]")
    moves = {choice.target for choice in played.question.choices if choice.verb == "move"}
    assert {"C1", "A4"} <= moves
    assert not {"A1", "B1", "C3", "H4"} & moves
    for square in moves:
        moved = played.copy()
        moved.answer(Decision("move", square))
        assert moved.people()["Ann"].at == moved.as_script().replay().people["Ann"].at == square
    with pytest.raises(BadInput, match="one move cannot take Ann to 'H4'"):
        played.answer(Decision("move", "H4"))


def test_the_table_throws_for_an_attack_and_then_for_its_wound():
    played = game(RED_FIRST, table_dice=True)
    played.answer(Decision("attack", "Bob"))
    assert (*asked(played), played.question.needs, played.question.choices) == ("Ann", "attack", (6, 6), 10, [])
    played.answer(11)
    assert asked(played) == ("Ann", "wound", (6, 6))
    assert [event.hit for event in played.question.so_far if isinstance(event, ev.Attacked)] == [True]
    with pytest.raises(BadInput, match="each die matters"):
        played.answer(2)
    played.answer([1, 1])
    assert (last(played, ev.Attacked).throw.dice, played.people()["Bob"].status) == ((6, 5), "KIA")


@pytest.mark.parametrize("answer", [[7, 1], [3], [3, 3, 3], 13, 1, 6.5, "9", True, [True, 2], Decision("hold")])
def test_dice_that_could_not_have_fallen_are_refused(answer):
    played = game(RED_FIRST, table_dice=True)
    played.answer(Decision("attack", "Bob"))
    with pytest.raises(BadInput, match="Ann is to throw 2d6 for attack"):
        played.answer(answer)


def test_overwatch_interrupts_an_enemys_move_with_a_question():
    played = game(RED_FIRST, table_dice=True, Bob="orders: [{move: west}]")
    played.answer(Decision("overwatch"))
    played.answer(Decision("hold"))
    assert asked(played) == ("Ann", "attack", (6, 6))
    played.answer([6, 6])
    played.answer([1, 1])
    assert last(played, ev.Attacked).overwatch
    assert played.as_script().replay().people == played.people()
    assert played.people()["Bob"].status == "KIA"


def test_a_blast_asks_its_victim_and_morale_asks_those_who_are_left():
    steps = BLUE_FIRST, "who: Bob, throw: west, dice: [6, 6]"
    parts = {
        "Bob": "weapons: [grenade], orders: [hold]",
        "Cal": "at: hill, orders: [hold]",
        "positions": "hill: [0, 60]",
    }
    rules = "morale: {enabled: true}, blast: {timed: 9}"
    played = game(*steps, players=["red"], table_dice=True, rules=rules, **parts)
    purposes = []
    while played.question.purpose != "morale":
        purposes += [asked(played)[:2]] * (played.question.kind == "dice")
        played.answer({"blast": 12, "wound": [1, 1], "": Decision("hold")}[played.question.purpose])
    assert (purposes, played.question.who) == ([("Ann", "blast"), ("Ann", "wound")], "Cal")
    played.answer(2)
    assert not last(played, ev.MoraleTested).held
    assert {choice.verb for choice in played.question.choices} == {"move", "flee", "surrender", "hold"}
    assert played.as_script().replay().people == played.people()


def test_a_players_side_throws_its_own_surprise_and_initiative():
    played = game(table_dice=True, surprise="by: blue")
    assert asked(played) == ("red", "surprise", (6,))
    played.answer(6)
    while played.question.kind == "action":
        played.answer(Decision("hold"))
    assert asked(played) == ("red", "initiative", (6,))


def test_a_player_chooses_whether_to_boost():
    played = game(Ann="graded: {tactics: 3}", rules="surprise: {system: graded}")
    assert played.question.choices == [Decision("boost"), Decision("hold")]
    played.answer(Decision("boost"))
    assert last(played, ev.Boosted).order == "player"


def test_players_who_keep_still_are_not_called_a_stalemate():
    parts = {"Ann": "orders: [hold]", "Bob": "orders: [hold]"}
    played = game(**parts)
    for _ in range(10):
        played.answer(Decision("hold"))
    assert played.question.round == 11
    played.answer(None)
    played.answer(None)
    assert played.outcome == "draw"


def test_undo_goes_all_the_way_back_and_a_copy_keeps_its_own_past():
    played, past = skirmish.load("squads").game(1, players=["west"], table_dice=True), []
    while played.question:
        past.append((played.question, len(played.events)))
        played.answer(None)
    finished = copy.deepcopy(played)
    for before in reversed(past):
        played.undo()
        assert (played.question, len(played.events)) == before
    with pytest.raises(BadInput, match="nothing to take back"):
        played.undo()
    with pytest.raises(BadInput, match="is over"):
        finished.answer(None)
    assert len(past) > 100


def test_an_unknown_player_is_named():
    with pytest.raises(BadInput, match="Did you mean 'Ann'"):
        game(players=["Anne"])


def test_the_odds_go_from_here_and_count_the_dice_that_are_already_thrown():
    played = game(RED_FIRST, table_dice=True, Ann="orders: [hold]", Bob="orders: [hold]", end="rounds: 1")

    def bob_unhurt():
        return played.odds(runs=600, seed=1, workers=1)["combatants"]["Bob"]["unhurt"]

    assert bob_unhurt()["share"] == 1
    played.answer(Decision("attack", "Bob"))
    assert bob_unhurt()["low"] < 30 / 36 < bob_unhurt()["high"] < 1
    played.answer(10)
    assert bob_unhurt()["share"] == 0
    killed = played.odds(runs=600, seed=1, workers=1)["combatants"]["Bob"]["KIA"]["share"]
    assert 0.05 < killed < 0.5


def test_the_odds_can_be_asked_between_the_counts_of_two_groups():
    played = game(players=["red", "blue"], table_dice=True, Cal="count: 1d6", Dee="count: 1d6")
    played.answer(6)
    assert asked(played) == ("Dee", "count", (6,))
    assert played.odds(runs=200, seed=1, workers=1)["outcomes"]["red"]["share"] > 0.7


def test_overwatch_is_offered_behind_a_door_but_not_behind_a_wall():
    played = game(RED_FIRST, map=r'grid: "..#..\n..+..\n..#.."', Ann="at: A2", Bob="at: E3, orders: [hold]")
    watched = {choice.target for choice in played.question.choices if choice.verb == "overwatch"}
    assert {"", "E2"} <= watched
    assert "D1" not in watched
    with pytest.raises(BadInput, match="no line of fire"):
        played.answer(Decision("overwatch", "D1"))


def test_the_seats_can_change_in_the_middle_of_a_game():
    played = game(RED_FIRST)
    played.seat(["Bob"], table_dice=["Ann"])
    played.answer(Decision("attack", "Bob"))
    assert asked(played) == ("Ann", "attack", (6, 6))
    played.answer([1, 1])
    while played.question.kind == "dice":
        assert played.question.who == "Ann"
        played.answer([1, 1][: len(played.question.dice)])
    assert played.question.who == "Bob"
    with pytest.raises(BadInput, match="Bobby"):
        played.seat(["Bobby"])


def test_the_report_of_a_game_does_not_pass_it_off_as_a_run_of_its_seed(tmp_path):
    played = game(end="rounds: 1")
    played.answer(Decision("hold"))
    page = played.report(tmp_path / "report.html").read_text("utf-8")
    assert ("As it was played" in page, "--from-step" in page) == (True, True)
