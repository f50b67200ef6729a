"""Rulings that are steps of their own: in a script, in a game and from a SimPy process."""

import re

import pytest
import yaml
from command_line import skirmish
from drivers.games import check_saved
from forced_dice import (
    BLUE_FIRST,
    DISABLE,
    KILL,
    LAME,
    MISS,
    RED_FIRST,
    keys,
    objection,
    refusal,
    replay,
    scenario,
)

from skirmish import BadInput, Decision, Disagreement, Fight, Scenario, load
from skirmish import events as ev
from skirmish.play.roster import as_roster

HEAD = {"location": "head", "effect": "INC"}
HUT = r'grid: "..#..\n..+..\n..#.."'
STILL = {"Ann": "orders: [hold]", "Bob": "orders: [hold]"}


def game(*steps, players=("Ann",), table_dice=False, **parts):
    return Scenario(scenario(*steps, **parts)).game(1, players=players, table_dice=table_dice, from_step=len(steps))


def test_a_wound_takes_effect_at_once_and_is_nobodys_doing():
    fight = replay(RED_FIRST, "who: Bob, wound: {location: head, effect: INC}", rules="round: {results: simultaneous}")
    hit = fight.one(ev.Hit)
    assert (hit.attacker, hit.weapon, hit.dice, fight.outcome) == ("", "referee's ruling", (), "red")
    assert fight.one(ev.Ruled).ruling == "INC in the head"


def test_healing_lifts_the_dm_the_limp_and_the_loss_of_readiness():
    steps = f"who: Bob, attack: Ann, {LAME}", "who: Ann, heal: true", f"who: Ann, attack: Bob, {MISS}", "round: 2"
    fight = replay(BLUE_FIRST, *steps, "who: Ann, toward: east")
    assert (fight.dms(who="Ann"), fight.readiness("Ann")) == ({}, [2, 2])
    assert (fight.people["Ann"].status, fight.people["Ann"].wounds) == ("unhurt", ())
    assert fight.people["Ann"].at == replay(RED_FIRST, "who: Ann, toward: east").people["Ann"].at


def test_the_healed_get_up_with_their_weapon_unless_it_was_taken():
    down = BLUE_FIRST, f"who: Bob, attack: Ann, {DISABLE}"
    fight = replay(*down, "who: Ann, heal: true", "round: 2", f"who: Ann, attack: Bob, {MISS}", Cal="")
    assert (fight.all(ev.Attacked)[-1].weapon, fight.fight.items, fight.fight.sides[0].lost) == ("gun", [], 0)
    robbed = replay(*down, "who: Cal, pick_up: gun", "who: Ann, heal: true", Cal="")
    assert robbed.one(ev.Rearmed).weapons == ()


def test_someone_who_is_put_somewhere_sets_off_no_overwatch_and_is_seen():
    parts = {"positions": "cellar: [40, 0]", "map": "lines: [[west, east]]", "Bob": "at: cellar"}
    fight = replay(RED_FIRST, "who: Ann, overwatch: everywhere", "who: Bob, put: east", **parts)
    assert (fight.people["Bob"].at, fight.all(ev.Attacked)) == ("east", [])
    assert fight.all(ev.Sighting, who="Bob")[-1].in_sight


def test_putting_brings_in_the_awaited_and_brings_back_the_fled():
    fight = replay(RED_FIRST, "who: Cal, put: east", "who: Ann, do: flee", "who: Ann, put: west", Cal="arrives: 9")
    assert [fight.people[name].presence for name in ("Ann", "Cal")] == ["in action"] * 2


def test_a_taken_square_gives_the_one_beside_it():
    assert replay("who: Ann, put: E1", map=HUT, Ann="at: A1", Bob="at: E1").people["Ann"].at in ("D1", "E2")


@pytest.mark.parametrize(("how", "presence", "lost"), [("surrendered",) * 2 + (1,), ("removed", "withdrew", 0)])
def test_taking_someone_out(how, presence, lost):
    fight = replay(RED_FIRST, f"who: Bob, out: {how}")
    assert (fight.people["Bob"].presence, fight.fight.sides[1].lost) == (presence, lost)
    assert (fight.outcome, fight.actions) == ("red", 0)


def test_kit_changes_weapons_and_rounds():
    kit = "who: Ann, kit: {weapons: [pistol, gun], ammunition: {pistol: 1}}"
    steps = RED_FIRST, kit, f"who: Ann, attack: Bob, {MISS}", "round: 2"
    assert "pistol has nothing left" in objection(*steps, "who: Ann, attack: Bob")


def test_armour_that_is_given_stops_what_their_own_would():
    def effects(*ruling, **parts):
        shots = (f"who: Bob, attack: Ann, dice: [6, 6], wound: [{a}, {b}]" for a in (2, 3) for b in range(1, 7))
        return [replay(BLUE_FIRST, *ruling, shot, **parts).one(ev.Hit).effect for shot in shots]

    assert effects("who: Ann, kit: {armour: {torso: 3}}") == effects(Ann="armour: {torso: 3}") != effects()


def test_revealing_and_doors_open_up_a_shot():
    parts = {"map": HUT, "Ann": "at: A2", "Bob": "at: E2, hidden: true"}
    steps = RED_FIRST, "who: Bob, reveal: true"
    assert "no line of fire" in objection(*steps, "who: Ann, attack: Bob", **parts)
    door = replay(RED_FIRST, **parts).battlefield.doors[0].name
    assert replay(*steps, f"open: {door}", f"who: Ann, attack: Bob, {KILL}", **parts).outcome == "red"


def test_those_who_are_added_act_from_the_next_round_and_are_in_no_other_fight():
    add = "add: Zed, side: blue, as: {at: east, count: 2, readiness: 3, weapons: [gun]}"
    assert "no turn in it" in objection(RED_FIRST, add, "who: Zed 1, do: give_orders")
    steps = RED_FIRST, add, BLUE_FIRST.replace("round: 1", "round: 2"), f"who: Zed 2, attack: Ann, {KILL}"
    assert replay(*steps).outcome == "blue"
    written = Scenario(scenario(*steps))
    assert list(written.run(1).people) == ["Ann", "Bob"]
    odds = written.batch(runs=200, seed=1, workers=1, from_step=2)
    assert (
        odds["outcomes"]["blue"]["share"]
        > 0.8
        > written.batch(runs=200, seed=1, workers=1)["outcomes"]["blue"]["share"]
    )


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("who: Ann, heal: true", "Ann has no wound to heal"),
        ("who: Ann, reveal: true", "Ann is not hidden"),
        ("who: Ann, kit: {ammunition: {rifle: 3}}", "no weapon for that ammunition"),
        ("end: grenade", "no grenade is due"),
    ],
)
def test_a_ruling_that_changes_nothing_disagrees(step, cause):
    assert cause in objection(RED_FIRST, step)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("add: Bob, side: blue, as: {at: west}", "already someone called 'Bob'"),
        ("add: Zed, side: rde, as: {at: west}", "Did you mean 'red'"),
        ("add: Zed, as: {at: west}", "which side"),
        ("add: Zed, side: red, as: {at: wset}", "Did you mean 'west'"),
        ("add: Zed, side: red, as: {at: west, readyness: 2}", "Did you mean 'readiness'"),
        ("who: Ann, kit: {weapons: [pistl]}", "Did you mean 'pistol'"),
        ("who: Ann, put: west, heal: true", "2 jobs"),
        ("who: Ann, remove: true", "out: removed"),
        ("who: Ann, wound: left arm", "a location and an effect"),
        ("heal: true", "whom it is about"),
        ("who: Ann, heal: true, dm: 2", "belongs with an action"),
    ],
)
def test_a_ruling_that_cannot_be_read_is_refused_alike_in_a_script_and_in_a_game(step, cause):
    assert cause in refusal(RED_FIRST, step)
    played = game(RED_FIRST)
    with pytest.raises(BadInput, match=cause):
        played.rule(keys(step))


def test_no_number_of_wrong_names_spoils_a_game():
    played = game(RED_FIRST)
    for number in range(60):
        with pytest.raises(BadInput, match=f"no person.* called 'Anne{number}'"):
            played.rule({"who": f"Anne{number}", "heal": True})
    with pytest.raises(BadInput, match="no place called 'nowhere0'"):
        played.rule({"who": "Ann", "move": "east", "via": [f"nowhere{number}" for number in range(60)]})
    played.rule({"who": "Bob", "wound": HEAD})
    assert played.outcome == "red"


def test_a_ruling_can_end_the_game_and_be_taken_back():
    played = game(RED_FIRST)
    question = played.question
    played.rule({"who": "Bob", "wound": HEAD})
    played.rule({"note": "Well, that was quick."})
    assert (played.question, played.outcome, played.as_script().replay().outcome) == (None, "red", "red")
    with pytest.raises(BadInput, match="the fight is over"):
        played.rule({"who": "Bob", "heal": True})
    played.undo()
    played.undo()
    assert (played.question, played.people()["Bob"].status) == (question, "unhurt")


def test_a_ruling_comes_before_an_action_that_is_waiting_for_dice():
    played = game(RED_FIRST, table_dice=True, Dee="")
    played.answer(Decision("attack", "Bob"))
    played.rule({"who": "Ann", "wound": {"location": "left arm", "effect": "WIA"}})
    assert (played.question.purpose, played.question.needs) == ("attack", 12)
    played.rule({"who": "Bob", "out": "fled"})
    assert (played.question.kind, played.question.actions_left) == ("action", 2)


def test_an_action_can_carry_a_dm_and_still_be_thrown_at_the_table():
    played = game(RED_FIRST, table_dice=True, Bob="orders: [hold]")
    with pytest.raises(BadInput, match="no such modifier"):
        played.rule({"who": "Ann", "attack": "Bob", "waive": ["covr"]})
    with pytest.raises(BadInput, match=r"it is Ann's turn.*write `put`"):
        played.rule({"who": "Bob", "move": "west"})
    played.rule({"who": "Ann", "attack": "Bob", "dm": 4, "wound": HEAD})
    assert played.question.needs == 6
    missed = played.copy()
    missed.answer(5)
    played.answer(6)
    assert (played.as_script().replay().outcome, missed.as_script().replay().people["Bob"].status) == ("red", "unhurt")


def test_someone_who_is_added_to_a_players_side_is_asked_and_a_grenade_that_is_given_is_thrown():
    played = game(RED_FIRST, players=["red"], Bob="readiness: 3, skills: {throwing: 6}")
    played.rule({"add": "Zed", "side": "red", "as": {"at": "west", "readiness": 3}})
    played.rule({"who": "Bob", "kit": {"weapons": ["gun", "grenade"]}})
    played.rule({"who": "red", "kit": {"armour": {"head": 3, "torso": 3, "limbs": 3}}})
    played.rule({"who": "Bob", "kit": {"ammunition": {"gun": 0}}})
    while played.question.who != "Zed":
        played.answer(Decision("hold"))
    assert any(isinstance(event, ev.Threw) for event in played.events)


def test_a_game_is_saved_mid_turn_and_loaded_where_it_stood(tmp_path):
    played = game(RED_FIRST, players=["red"], Cal="", Bob="orders: [hold]")
    played.answer(Decision("hold"))
    played.answer(Decision("watch"))
    played.as_script().save(tmp_path / "game.yaml")
    loaded = load(tmp_path / "game.yaml").game(players=["red"], from_step="end")
    assert (loaded.question, loaded.question.actions_left) == (played.question, 1)


def test_a_replay_names_those_who_could_have_acted_and_were_left_out():
    steps = "who: Ann, watch: enemy", "round: 2, idle: [Ann]", "who: Bob, do: hold", "round: 4"
    fight = replay(RED_FIRST, *steps, Dee="readiness: 0")
    assert fight.left_out == {"Bob": [1, 3], "Ann": [3]}


def run_with(process, **parts):
    simulation = Scenario(scenario(**parts)).simulation(1)
    simulation.env.process(process(simulation))
    return Fight(simulation)


def test_a_process_sets_off_a_timed_bomb():
    def bomb(simulation):
        simulation.rule({"note": "Something is ticking."})
        yield simulation.env.timeout(7.5)
        simulation.rule({"who": "blue", "wound": HEAD, "note": "the bomb goes off"})

    fight = run_with(bomb, **STILL)
    assert (fight.outcome, fight.seconds, fight.casualties()[0]["seconds"]) == ("red", 7.5, 7.5)
    assert fight.as_script().replay().people == fight.people


def test_an_interrupted_combatant_loses_one_turn():
    def flash(simulation):
        yield simulation.env.timeout(5.9)
        simulation.processes["Ann"].interrupt("dazzled")

    watching = "orders: [{watch: null, if: {chance: 100%}}]"
    fight = run_with(flash, Ann=watching, Bob=watching, end="rounds: 3")
    assert [event.round for event in fight.events if isinstance(event, ev.Watched) and event.who == "Ann"] == [1, 3]
    assert "dazzled; interrupted" in fight.story()
    assert [event.reason for event in fight.events if isinstance(event, ev.Idled)] == ["interrupted"]


def test_an_interruption_in_mid_turn_loses_only_the_rest_of_it():
    steps = RED_FIRST, "who: Ann, watch: enemy", "who: Ann, interrupt: true"
    assert "none is left" in objection(*steps, "who: Ann, attack: Bob")
    assert replay(*steps, "round: 2", f"who: Ann, attack: Bob, {KILL}").outcome == "red"


def test_a_combatants_process_ends_when_they_fall_and_they_have_another_once_healed():
    seen = []

    def surgeon(simulation):
        yield simulation.env.timeout(1)
        simulation.rule({"who": "Ann", "wound": HEAD})
        yield simulation.processes["Ann"]
        simulation.processes["Ann"].interrupt()
        simulation.rule({"who": "Ann", "heal": True})
        seen.append((simulation.env.now, simulation.processes["Ann"].is_alive))

    fight = run_with(surgeon, Ann="orders: [attack]", Bob="orders: [hold]", Cal="orders: [hold]")
    assert (seen, fight.outcome) == ([(1, True)], "red")


def test_a_prisoner_who_is_moved_is_still_one_until_rallied():
    steps = RED_FIRST, "who: Bob, out: surrendered", "who: Bob, put: west"
    prisoner = replay(*steps, Dee="").people["Bob"]
    assert (prisoner.at, prisoner.presence) == ("west", "surrendered")
    fight = replay(*steps, "who: Bob, rally: true", f"who: Bob, attack: Ann, {KILL}", Dee="")
    assert (fight.outcome, fight.one(ev.Attacked).weapon) == ("blue", "gun")


def test_the_broken_can_be_rallied():
    steps = RED_FIRST, f"who: Ann, attack: Dee, {KILL}", "round: 2, throws: {Bob: {morale: [1, 1]}}"
    parts = {"Dee": "", "rules": "morale: {enabled: true}"}
    assert "has broken" in objection(*steps, "who: Bob, attack: Ann", **parts)
    assert replay(*steps, "who: Bob, rally: true", f"who: Bob, attack: Ann, {KILL}", **parts).outcome == "blue"


def test_a_process_can_interrupt_before_the_fight_begins_and_have_the_last_word():
    def process(simulation):
        simulation.processes["Ann"].interrupt("asleep")
        yield simulation.done
        simulation.rule({"note": "the end"})

    rulings = [event.ruling for event in run_with(process, **STILL).events if isinstance(event, ev.Ruled)]
    assert rulings == ["asleep; interrupted, and so loses a turn", "the end"]


def test_a_fight_with_rulings_is_kept_so_that_its_own_command_gives_it_again(tmp_path, monkeypatch):
    def bomb(simulation):
        yield simulation.env.timeout(7.5)
        simulation.rule({"who": "Bob", "wound": HEAD})

    fight = run_with(bomb, **STILL)
    monkeypatch.chdir(fight.save(tmp_path / "kept"))
    command = re.search(r"skirmish (run scenario.yaml[^`\n]*)", fight.markdown())[1]
    assert "Victory goes to red" in skirmish(*command.split(), "--no-logs").out
    assert "no longer plays" not in skirmish("report", ".", "--chances", together=True).out


def test_someone_who_is_added_can_be_changed_by_path_or_left_out():
    add = "add: Zed, side: blue, as: {at: east, readiness: 1}"
    written = Scenario(scenario(RED_FIRST, add, "round: 2"))
    changed = written.change({"Zed.readiness": 3, "Zed.skills.firearms": 2, "Zed.weapons": "gun"})
    zed = [event for event in changed.replay().events if isinstance(event, ev.Entered)][-1]
    assert (zed.readiness, zed.weapons) == (3, ("gun",))
    study = changed.replay().what_if(step=2, instead="note: no Zed", runs=300, seed=1, workers=1)
    assert study["differences"]["what if"]["red"]["low"] > 0


def test_what_if_changes_the_dice_of_overwatch():
    steps = "who: Ann, overwatch: everywhere", "who: Bob, toward: west, throws: {Ann: {attack: [1, 1]}}"
    fight = Scenario(scenario(RED_FIRST, *steps)).replay()
    with pytest.raises(BadInput, match="--instead 'throws: "):
        fight.what_if(step=3, dice=[6, 6])
    study = fight.what_if(step=3, instead="throws: {Ann: {attack: [6, 6], wound: [1, 1]}}", runs=50, seed=1, workers=1)
    assert study["variants"]["what if"]["outcomes"]["red"]["share"] == 1


def test_a_study_says_when_it_is_its_own_change_that_the_script_cannot_follow():
    written = Scenario(scenario(RED_FIRST, "who: Ann, watch: enemy", f"who: Ann, attack: Bob, {MISS}"))
    with pytest.raises(Disagreement, match="one of the changes that this study tries"):
        written.compare({"slow": {"Ann.readiness": 1}}, from_step="end", runs=20, seed=1, workers=1)


def test_ties_who_have_yet_to_act_when_a_script_stops_are_not_left_out():
    assert [replay(RED_FIRST, f"who: {name}, watch: enemy", Cal="").left_out for name in ("Ann", "Cal")] == [{}, {}]
    assert replay(RED_FIRST, "who: Ann, watch: enemy", "who: Bob, watch: enemy", Cal="").left_out == {"Cal": [1]}


def test_a_note_on_holding_is_kept_in_the_script():
    played = Scenario(scenario(RED_FIRST)).game(1, players=["Ann", "Bob"], from_step=1)
    with pytest.raises(BadInput, match="none is made"):
        played.rule({"who": "Ann", "do": "hold", "dm": 2})
    played.rule({"who": "Ann", "do": "hold", "note": "she prays"})
    assert "she prays" in check_saved(played).replay().story()


def test_a_survivor_keeps_the_armour_that_the_referee_gave():
    fight = replay(RED_FIRST, "who: Ann, kit: {armour: [helmet]}", Ann="armour: [ballistic vest]")
    survivor = yaml.safe_load(as_roster(fight.record))["sides"]["red"]["members"]["Ann"]
    assert survivor["armour"] == {"head": 2, "torso": 0, "limbs": 0}
