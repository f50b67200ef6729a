import pytest
from forced_dice import GRAZE, MISS, RED_FIRST, Played, play, replay, scenario

from skirmish import events as ev
from skirmish.errors import BadInput, Disagreement
from skirmish.play import Simulation, Start
from skirmish.play.player import Player
from skirmish.play.transcript import as_script, step_at_round
from skirmish.prepare import prepare
from skirmish.scenario.document import parse_document, read_document

SHOOT = "who: Ann, attack: Bob, "
DUEL = {"Ann": "orders: [attack]", "Bob": "orders: [attack]"}


def branch(document, steps, run=0, before=None):
    return Played(Simulation(prepare(document), 1, run, start=Start(steps, before)).finish())


def deeds(record):
    kept = ev.Attacked | ev.Hit | ev.Suppressed | ev.Ended
    return [(type(e), e.seconds, getattr(e, "throw", None)) for e in record.events if isinstance(e, kept)]


@pytest.mark.parametrize(("name", "steps"), [("squads", 0), ("pub-brawl", 0), ("pub-brawl", 7), ("pub-brawl", 14)])
def test_a_saved_fight_replays_from_its_text_throw_for_throw(name, steps):
    fight = branch(read_document(name), steps, run=3)
    again = Simulation.of_script(prepare(parse_document(as_script(fight.record).to_yaml()))).finish()
    assert (deeds(again), again.people) == (deeds(fight), fight.people)


def test_a_saved_fight_can_be_edited():
    saved = as_script(branch(scenario(**DUEL), 0).record)
    first = saved.data["script"][1]
    edited = [saved.data["script"][0], {**first, "dice": [6, 6], "wound": [1, 1]}]
    again = Simulation.of_script(prepare(saved.changed({"script": edited}))).finish()
    assert (again.people[first["attack"]].status, again.rounds) == ("KIA", 1)


def test_without_a_step_to_start_from_the_script_is_ignored():
    assert deeds(branch(scenario(RED_FIRST, SHOOT + GRAZE, **DUEL), 0)) == deeds(branch(scenario(**DUEL), 0))


def test_every_fight_from_a_step_shares_its_past_and_has_its_own_future():
    fights = [branch(scenario(RED_FIRST, SHOOT + GRAZE, **DUEL), 2, run) for run in range(6)]
    assert {(each.all(ev.Hit)[0].dice, each.readiness("Bob")[1:2] in ([], [1])) for each in fights} == {((3, 1), True)}
    assert len({str(deeds(each)) for each in fights}) == 6


def test_a_fight_can_be_picked_up_in_the_middle_of_a_turn():
    fight = branch(scenario(RED_FIRST, SHOOT + MISS, Ann="orders: [attack, watch]", Bob="orders: [hold]"), 2)
    assert [(type(each), each.order) for each in fight.all(ev.Action, round=1)] == [
        (ev.Attacked, "script"),
        (ev.Watched, "watch"),
    ]


def searches(*steps, seed=None):
    document = scenario(*steps, end="rounds: 1", Ann="orders: [hold]", Bob="orders: [hold]")
    prepared = prepare(document if seed is None else document.changed({"seed": seed}))
    fights = (Played(Simulation(prepared, 1, run, start=Start(len(steps))).finish()) for run in range(25))
    return {fight.one(ev.Watched).throw.total for fight in fights}


def test_dice_that_a_script_leaves_out_differ_from_fight_to_fight_unless_it_names_a_seed():
    assert len(searches(RED_FIRST, "who: Ann, watch: enemy")) > 4
    assert len(searches(RED_FIRST, "who: Ann, watch: enemy", seed=5)) == 1


def test_left_out_dice_that_fall_against_the_script_are_thrown_again():
    assert searches(RED_FIRST, "who: Ann, watch: enemy, expect: {total: 11}") == {11}


def test_a_script_that_no_dice_can_save_disagrees(monkeypatch):
    monkeypatch.setattr("skirmish.play.openings.ATTEMPTS", 20)
    with pytest.raises(Disagreement, match="Step 2 disagrees"):
        searches(RED_FIRST, "who: Ann, watch: enemy, expect: {total: 13}")


def test_a_value_can_change_in_mid_fight():
    before = scenario(RED_FIRST, SHOOT + MISS, **DUEL)
    after = before.changed({"Ann.skills.firearms": 3, "Ann.weapons": ["rifle"]})
    first, second = branch(after, 2, before=before).all(ev.Attacked, who="Ann")[:2]
    assert [(each.weapon, each.throw.dm) for each in (first, second)] == [("gun", 0), ("rifle", 3)]


def test_who_is_in_a_fight_cannot_change_once_it_has_begun():
    before = scenario(RED_FIRST, **DUEL)
    with pytest.raises(BadInput, match="cannot change once it has begun"):
        Player(prepare(before.changed({"Bob.count": 2})), start=Start(1, before))


def test_a_round_is_found_by_the_steps_before_it():
    spec = prepare(read_document("pub-brawl")).spec
    assert [step_at_round(spec, number) for number in range(4)] == [0, 3, 5, 8]
    with pytest.raises(BadInput, match="no round 9"):
        step_at_round(spec, 9)


def test_a_walk_round_a_drop_is_not_saved_as_a_jump():
    ground = "paths: [{between: [west, east], fall: 6}, [west, stairs], [stairs, east]]"
    parts = {"Ann": "weapons: [], orders: [charge]", "Bob": "orders: [hold]", "map": ground}
    fight = branch(scenario(positions="east: [6, 0], stairs: [3, 3]", **parts), 0)
    again = Simulation.of_script(prepare(as_script(fight.record))).finish()
    assert again.people == fight.people
    assert (fight.people["Ann"].at, [each for each in again.events if isinstance(each, ev.Fell)]) == ("east", [])


def test_a_branch_keeps_its_order_among_ties_when_it_is_saved():
    """Whether an idle watcher's turn came before the enemy moved decides whether they fire."""
    steps = "round: 1, initiative: {red: 3, blue: 3}", "who: Ann, overwatch: everywhere", "round: 2"
    document = scenario(*steps, Ann="orders: [hold]", Bob="orders: [{move: west}]", end="rounds: 2")
    fights = [branch(document, 3, run) for run in range(8)]
    assert {len(each.all(ev.Attacked)) for each in fights} == {0, 1}
    for fight in fights:
        assert deeds(Simulation.of_script(prepare(as_script(fight.record))).finish()) == deeds(fight)


@pytest.mark.parametrize("first", ["Ann", "Bob"])
def test_someone_tied_keeps_their_turn_when_a_script_stops_in_mid_round(first):
    other = "Bob" if first == "Ann" else "Ann"
    steps = "round: 1, initiative: {red: 3, blue: 3}", f"who: {first}, attack: {other}, {MISS}"
    document = scenario(*steps, Ann="orders: [watch]", Bob="orders: [watch]", end="rounds: 1")
    assert Simulation.of_script(prepare(document)).finish().actions == 1
    for run in range(4):
        fight = branch(document, 2, run)
        assert fight.all(ev.Watched, who=other)
        again = Simulation.of_script(prepare(as_script(fight.record))).finish()
        assert (deeds(again), again.actions) == (deeds(fight), fight.actions)


def test_surprise_that_nobody_throws_for_is_still_a_step_of_the_script():
    apart = {"positions": "cellar: [40, 0]", "map": "lines: [[west, east]]", "Bob": "at: cellar, alertness: cautious"}
    still = {"red": "orders: [hold]", "blue": "orders: [hold]"}
    fight = play(rules="surprise: {system: graded}", surprise="by: red", **apart, **still)
    assert not fight.all(ev.AmbushLaid)
    assert [step.job for step in prepare(as_script(fight.record)).spec.script].count("surprise") == 1


def test_of_several_like_weapons_the_loaded_one_is_drawn():
    shot = f"who: Ann, attack: Bob, {MISS}"
    steps = RED_FIRST, shot, "who: Ann, ready: musket", "round: 2", shot, "who: Ann, ready: musket", "round: 3", shot
    assert replay(*steps, Ann="weapons: [musket, musket, musket]").people["Ann"].shots == 3


@pytest.mark.parametrize(("penalties", "listed"), [("next_turn", True), ("next_round", False)])
def test_a_turn_with_no_actions_keeps_its_place_in_a_script_if_it_spends_penalties(penalties, listed):
    parts = {
        "Ann": "weapons: [rattle], skills: {firearms: -9}, orders: [attack]",
        "Bob": "readiness: 1, orders: [attack]",
    }
    rattle = "rattle: {attack: fire, harm: bullet, rating: 1, range: 100, automatic: true}"
    pinning = scenario(weapons=rattle, rules=f"readiness: {{penalties: {penalties}}}", end="rounds: 3", **parts)
    fight = branch(pinning, 0)
    assert fight.all(ev.Idled, who="Bob")
    saved = as_script(fight.record)
    assert any("Bob" in step.get("idle", ()) for step in saved.data["script"]) == listed
    assert deeds(Simulation.of_script(prepare(saved)).finish()) == deeds(fight)
