"""What a search finds, and how honest it is about it."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from plan_cases import BARE, BUNKER, FLANK, STAND_OFF, TWO_DOORS
from small_fights import ONE_SHOT, scenario

import skirmish
from skirmish.batch import chunks
from skirmish.batch.chunks import Matchup
from skirmish.batch.job import Job
from skirmish.batch.measures import Measure
from skirmish.batch.options import Options
from skirmish.batch.runner import Runner
from skirmish.prepare import Ground
from skirmish.studies.planning import contest
from skirmish.studies.planning.aims import SEARCHING, UNDECIDED, read_aim
from skirmish.studies.planning.arena import Arena
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.evidence import Evidence
from skirmish.studies.planning.figures import Figures
from skirmish.studies.planning.proposals import Proposals
from skirmish.studies.planning.pruning import pruned
from skirmish.studies.planning.search import Search
from skirmish.studies.planning.shortlist import is_ahead, ranked
from skirmish.studies.planning.tasks import changed, steps_of
from skirmish.studies.planning.units import units_of
from skirmish.studies.planning.writing import as_text, waits_for_the_enemy

KEEP = f"""{BARE}
map: {{positions: {{keep: {{at: [0, 0], cover: 3}}, field: [40, 0]}}}}
sides:
  red: {{members: {{guard: {{at: keep, readiness: 2, weapons: [rifle], skills: {{firearms: 6}}, orders: [hold]}}}}}}
  blue: {{members: {{rebel: {{at: field, weapons: [rifle]}}}}}}
end: {{rounds: 30}}
"""
"""The guard has only to shoot from where he is, and it is soon over."""


@cache
def planned(text, fights=1500, **asked):
    return scenario(text).plan("red", fights=fights, seed=1, workers=1, **asked)


def wins(text, changes, side="red"):
    return scenario(text, changes).batch(runs=400, seed=99, workers=1)["outcomes"][side]["share"]


def test_it_finds_the_flank_and_orders_nothing_else():
    best = planned(FLANK)["plans"][0]
    assert "knoll" in best["text"]
    assert wins(FLANK, best["set"]) > wins(FLANK, {"scout.orders": [{"move": "knoll"}, "attack"]}) - 0.1 > 0.6
    assert best["gain"]["low"] > 0.1
    assert len(best["orders"]) <= 3
    assert [10, 10] in [arrow["points"][-1] for arrow in best["arrows"] if arrow["kind"] == "move"]


def test_it_finds_covering_fire_for_an_assault():
    best = planned(BUNKER)["plans"][0]
    covered = wins(BUNKER, best["set"])
    assert covered > 0.3
    assert wins(BUNKER, best["set"] | {"gunner.orders": ["hold"]}) < covered - 0.2
    assert wins(BUNKER, best["set"] | {"sapper.orders": ["hold"]}) < covered - 0.2


def test_it_finds_the_unwatched_door():
    best = planned(TWO_DOORS)["plans"][0]
    assert wins(TWO_DOORS, {}) < 0.6
    assert wins(TWO_DOORS, best["set"]) > 0.95


def test_its_figures_are_those_of_a_plain_comparison_on_dice_that_the_search_never_threw(monkeypatch):
    thrown, play = [], chunks.Bench.play
    monkeypatch.setattr(chunks.Bench, "play", lambda bench, chunk: thrown.append(chunk) or play(bench, chunk))
    study = scenario(FLANK).plan("red", fights=1500, seed=5, workers=1)
    reporting = [chunk.seed == 5 for chunk in thrown]
    assert reporting == sorted(reporting)
    assert sum(reporting) < len(reporting) / 2
    assert sum(chunk.count for chunk in thrown) == study["fights"] == pytest.approx(1500, rel=0.2)
    best = study["plans"][0]
    compared = scenario(FLANK).compare({"plan": best["set"]}, runs=study["runs"], seed=5)
    assert compared["levels"] == {"base": study["base"], "plan": best["level"]}
    assert compared["effects"]["plan"] == best["gain"]


def test_where_no_order_can_help_it_finds_no_gain():
    study = planned(ONE_SHOT)
    assert [(plan["set"], plan["gain"]["value"]) for plan in study["plans"]] == [({}, 0)]
    assert study.answer.startswith("Nothing clearly better")


def test_hiding_for_ever_is_not_passed_off_as_a_way_to_survive():
    hiding = scenario(STAND_OFF, {"Ann.orders": [{"move": "cellar"}]}).batch(runs=200, seed=1)
    study = planned(STAND_OFF, measure="Ann survives")
    assert hiding["combatants"]["Ann"]["KIA"]["share"] < 1 - study["base"]["high"]
    assert hiding["doubt"]
    assert max(plan["undecided"]["value"] for plan in study["plans"]) < 0.3


def test_a_limit_rules_out_the_plan_that_would_be_best_without_it():
    # The sapper cannot win without risk, and is safe behind the hedge.
    risky = BUNKER.replace("weapons: [machine gun], ", "").replace("firearms: 5", "firearms: 0")
    risky = risky.replace("who: sapper}]", "who: sapper}, {side: blue, when: round 10}]")
    free, limited = planned(risky, 1000), planned(risky, 1000, limits="nobody on red dies at least 99%")
    assert free["plans"][0]["level"]["value"] > 0.2
    assert free["plans"][0]["losses"]["value"] > 0.05
    assert limited["plans"][0]["limits"][0]["met"]
    assert limited["plans"][0]["losses"]["value"] <= 0.01


@pytest.mark.parametrize(
    ("measure", "wanted"),
    [
        ("losses of red", "lowest"),
        ("losses of blue", "highest"),
        ("Bob survives", "lowest"),
        ("most rounds", "highest"),
    ],
)
def test_a_measure_is_pushed_the_way_that_suits_the_side(measure, wanted):
    assert scenario(ONE_SHOT).plan("red", fights=1000, measure=measure, workers=1)["wanted"] == wanted


def test_those_who_are_fixed_keep_their_orders():
    study = planned(BUNKER.replace("firearms: 5", "firearms: 0"), 1000, fixed="gunner")
    paths = [path for plan in study["plans"] for path in plan["set"]]
    assert paths
    assert all(path.startswith("sapper.") for path in paths)


def test_it_chooses_where_to_start_only_when_asked():
    cut_off = FLANK.replace(", [hedge, knoll]]", "]")
    best = planned(cut_off, 1000, start_in=("shed", "knoll"))["plans"][0]
    assert best["set"]["scout.at"] == "knoll"
    assert not any(path.endswith(".at") for plan in planned(cut_off, 1000)["plans"] for path in plan["set"])


def test_the_enemy_answers_a_flank_by_leaving_the_wall():
    text = FLANK.replace("paths: [", "paths: [[wall, keep], ").replace(
        "    wall: {at", "    keep: [35, 0]\n    wall: {at"
    )
    text = text.replace("rounds: 20", "objectives: [{side: blue, when: round 20}]")
    study = planned(text, 3000, replies=1)
    best = study["plans"][0]
    assert study["written"]["reply"]["level"]["value"] < best["level"]["value"]
    reply = best["reply"]
    assert reply["set"]
    assert all("guard" in path for path in reply["set"])
    assert reply["change"]["high"] < 0
    assert wins(text, best["set"] | reply["set"]) == pytest.approx(reply["level"]["value"], abs=0.2)


def test_it_says_when_a_plan_has_learnt_where_a_hidden_enemy_is():
    hidden = FLANK.replace("at: wall,", "at: wall, hidden: true,")
    assert "have learnt where" in " ".join(planned(hidden, 1000)["notes"])
    unknown = planned(hidden.replace("at: wall,", "at: {one_of: [wall, wall, wall, shed]},"), 1000)
    assert unknown["plans"][0]["set"]
    assert "have learnt where" not in " ".join(unknown["notes"])


@pytest.mark.parametrize(
    "ask",
    [
        lambda fight: fight.plan("red", fights=1000, workers=1),
        lambda fight: fight.sweep({"guard.readiness": "1..3"}, runs=10, workers=1),
    ],
    ids=["plan", "sweep"],
)
def test_the_ground_is_prepared_once(ask, monkeypatch):
    fight, made = scenario(FLANK), []
    monkeypatch.setattr("skirmish.prepare.Ground", lambda *given: made.append(given) or Ground(*given))
    ask(fight)
    assert made == []
    fight.sweep({"wall.cover": "1..2"}, runs=10, workers=1)
    assert made


def test_a_plan_that_waits_is_said_to_need_the_enemy_to_come_on():
    text = """
    map: {positions: {keep: {at: [0, 0], cover: 3}, field: [60, 0]}}
    sides:
      red: {members: {guard: {count: 2, at: keep, readiness: 2, weapons: [rifle], orders: [charge]}}}
      blue: {members: {rebel: {count: 2, at: field, weapons: [pistol], orders: [{attack: , needs: 11}, charge]}}}
    """
    study = planned(text, 1000, fixed=())
    assert any(plan["waits"] for plan in study["plans"]) == any("--replies 1" in note for note in study["notes"])
    choices = Choices(prepared := scenario(text)._prepared, units_of(prepared, ["red"], (), ()))
    holding, rushing = (Proposals(choices, 1, False).doctrines()[number] for number in (1, 2))
    assert (waits_for_the_enemy(holding, choices), waits_for_the_enemy(rushing, choices)) == (True, False)


def shortened(text, *parts):
    """What pruning leaves of the same orders for everyone, each given as its kind and value."""
    prepared = scenario(text)._prepared
    choices = Choices(prepared, units_of(prepared, ["red"], (), ()))
    plan = changed(
        choices.as_written, range(len(choices.units)), {kind: choices.part(kind, is_) for kind, is_ in parts}
    )
    assert len(steps_of(plan)) == len(parts)
    job = Job(Options(workers=1), 1, Runner(1, None, None, None))
    arena = Arena(job, Matchup.of(prepared), choices, read_aim(prepared.cast, "red", None, ()), "pruning")
    return [as_text(each, choices) for each in pruned(Evidence(arena), [plan], 1000)]


def test_a_wait_that_outlasts_the_fight_is_told_as_holding():
    parts = ("wait", "round 20"), ("post", "field"), ("doctrine", "assault")
    assert shortened(KEEP, *parts) == ["Guard: follow the doctrine 'hold'."]


def test_an_order_that_changes_no_fight_is_pruned():
    parts = ("post", "knoll"), ("doctrine", "hold"), ("retreat", "wounded")
    assert shortened(FLANK, *parts) == ["Everyone: go to knoll, and follow the doctrine 'default'."]


def test_a_vehicle_that_has_yet_to_come_is_no_place_to_go_unless_it_is_the_way_out():
    def offered(text):
        prepared = scenario(text)._prepared
        parts = Choices(prepared, units_of(prepared, ["red"], (), ())).parts
        return " ".join(part.words for kind in parts.values() for part in kind)

    parked = FLANK.replace("  paths:", "  vehicles: {shed: {}}\n  paths:")
    late = parked.replace("shed: {}", "shed: {arrives: round 5}")
    assert "go to shed" in offered(parked)
    assert "shed" not in offered(late)
    assert "shed" not in offered(late.replace("at: wall,", "at: shed,"))
    assert "go to shed" in offered(late.replace("rounds: 20", "objectives: [{side: red, escape: shed}]"))


def test_new_starts_send_two_of_a_side_somewhere_and_leave_the_rest():
    prepared = skirmish.load("ok-corral")._prepared
    proposals = Proposals(Choices(prepared, units_of(prepared, ["Cowboys"], (), ())), 1, False)
    sent = {frozenset(n for n, task in enumerate(proposals.fresh()) if task.post) for _ in range(300)}
    assert {frozenset(pair) for pair in combinations(range(3), 2)} <= sent


def test_the_best_doctrine_is_played_to_the_end_of_the_play_off(monkeypatch):
    evidence = evidence_of(FLANK)
    fields, play = [], evidence.play
    monkeypatch.setattr(evidence, "play", lambda plans, fights: fields.append(plans) or play(plans, fights))
    search = Search(evidence, 1000)
    (best,) = search.best(1)
    assert best not in search.proposals.doctrines()
    # After the written orders and the opening, the doctrines have heats of their own, and the worse drop out.
    first, second, third = fields[2:5]
    assert set(third) < set(second) < set(first) <= set(search.ready_made)
    assert set(fields[-1]) & set(search.ready_made)


def test_running_away_scores_no_better_than_a_defeat_that_costs_the_enemy():
    aim = read_aim(scenario(FLANK)._prepared.cast, "red", None, ())
    # The rows are wins, undecided, and the losses of red and of blue.
    fled, fought = np.array([[0], [0], [0], [0]]), np.array([[0], [0], [2], [1]])
    assert aim.score(fought, SEARCHING) > aim.score(fled, SEARCHING)


def evidence_of(text):
    prepared = scenario(text)._prepared
    choices, aim = Choices(prepared, units_of(prepared, ["red"], (), ())), read_aim(prepared.cast, "red", None, ())
    job = Job(Options(workers=1), 1, Runner(1, None, None, None))
    return Evidence(Arena(job, Matchup.of(prepared), choices, aim, "search"))


def test_a_plan_that_is_ahead_only_by_the_luck_of_the_fresh_dice_is_left_out(monkeypatch):
    evidence = evidence_of(FLANK)
    arena, choices = evidence.arena, evidence.arena.choices
    everyone = range(len(choices.units))
    good, poor = (changed(choices.as_written, everyone, {"post": choices.part("post", at)}) for at in ("knoll", "shed"))
    evidence.play([choices.as_written, good, poor], 400)
    figures = Figures(arena.job, arena.matchup, choices, arena.aim, 20)
    fresh = {plan: scores.copy() for plan, scores in figures.of([choices.as_written, good, poor]).items()}
    fresh[good][0], fresh[poor][0] = np.arange(20) < 13, np.arange(20) < 14
    monkeypatch.setattr(figures, "of", lambda plans: {plan: fresh[plan] for plan in plans})
    assert ranked(figures, [good, poor], None) == [poor, good]
    assert ranked(figures, [good, poor], evidence) == [good]


def test_a_close_call_is_shown_only_if_it_is_ahead_on_all_the_fights_together(monkeypatch):
    evidence = evidence_of(FLANK)
    arena, choices = evidence.arena, evidence.arena.choices
    written = choices.as_written
    running = changed(written, range(len(written)), {"doctrine": choices.part("doctrine", "break contact")})
    evidence.play([written, running], 400)
    figures = Figures(arena.job, arena.matchup, choices, arena.aim, 20)
    fresh = {plan: scores.copy() for plan, scores in figures.of([written, running]).items()}
    fresh[written][0], fresh[running][0] = np.arange(20) < 9, np.arange(20) < 10
    monkeypatch.setattr(figures, "of", lambda plans: {plan: fresh[plan] for plan in plans})
    assert (is_ahead(figures, running, None), is_ahead(figures, running, evidence)) == (True, False)


def test_a_doctrine_that_the_search_lost_is_still_tried_on_the_fresh_dice(monkeypatch):
    monkeypatch.setattr(contest, "pruned", lambda *_: [])
    assert scenario(KEEP).plan("red", fights=2000, seed=1, workers=1)["plans"][0]["better"]


def test_it_finds_that_a_lone_brawler_should_let_them_come_and_then_go_in():
    plans = skirmish.load("pub-brawl").plan("army", fights=10_000, seed=2, workers=1)["plans"]
    first, _, then = plans[0]["text"].partition(" until half of locals are lost, ")
    assert first.endswith("fight from where they are")
    assert then.endswith("fight as they see fit.")


def test_a_slower_plan_counts_as_stalling_only_beyond_the_wins_that_it_adds():
    aim = read_aim(scenario(FLANK)._prepared.cast, "red", "losses of red", ())

    def fights(wins, undecided):
        scores = np.zeros((len(aim.measures), 100), np.int64)
        scores[aim.measures.index(Measure("wins", "red")), :wins] = 1
        scores[aim.measures.index(UNDECIDED), 100 - undecided :] = 1
        return scores

    aim = aim.fitted(fights(40, 10))
    assert aim.score(fights(60, 20), SEARCHING) == 0 > aim.score(fights(40, 20), SEARCHING)
