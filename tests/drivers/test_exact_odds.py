"""Batches against answers that owe nothing to the engine: enumerations, icepool and closed forms."""

import json
from fractions import Fraction
from math import sqrt
from pathlib import Path

import pytest
from forced_dice import scenario
from icepool import d6, d20

from skirmish.engine import COMPILED
from skirmish.engine.sequence.ledger import FIGHT_COLUMNS, PERSON_COLUMNS
from skirmish.engine.vocabulary import Effect, Presence
from skirmish.play import Start
from skirmish.play.player import Player
from skirmish.prepare import prepare
from skirmish.scenario.document import document_from_data, read_document

EXACT = Path(__file__).parent / "exact"
ANSWERS = json.loads((EXACT / "answers.json").read_text())
RUNS = 40_000 if COMPILED else 600
HOLD = "orders: [hold]"
DEADLY = "wounds: {KIA: {head: 100, torso: 100, limbs: 100}, INC: {head: 0, torso: 0, limbs: 0}}"


class Batch:
    def __init__(self, document, runs=RUNS, steps=0):
        prepared = prepare(document)
        self.cast, self.rows = prepared.cast, Player(prepared, start=Start(steps)).play(1, 0, runs)

    def column(self, name):
        return self.rows.fights[:, FIGHT_COLUMNS.index(name)]

    def won(self, outcome):
        return self.column("outcome") == self.cast.outcomes.index(outcome)

    def of(self, who, column):
        return self.rows.people[:, self.cast.people.index(who), PERSON_COLUMNS.index(column)]

    def ended(self, who, status):
        return self.of(who, "status") == Effect.NAMES.index(status)


def agrees(happened, chance, what=""):
    """Within four and a half standard errors, which a right answer misses once in 150,000."""
    chance, runs = float(chance), len(happened)
    allowed = 4.5 * sqrt(chance * (1 - chance) / runs) + (1 / runs if 0 < chance < 1 else 0)
    assert abs(happened.mean() - chance) <= allowed, f"{what}: {happened.mean():.4f} against {chance:.4f}"


def reaches(needs, die=2 @ d6):
    return (die >= needs).probability(True)


@pytest.mark.parametrize("name", ANSWERS)
def test_small_fights_give_the_odds_that_enumeration_does(name):
    batch = Batch(read_document(EXACT / f"{name}.yaml"))
    for key, chance in ANSWERS[name].items():
        kind, *names = key.split(".")
        agrees(batch.won(*names) if kind == "outcomes" else batch.ended(*names), chance, key)


SHOOTERS = {"Ann": "readiness: 3, orders: [attack]", "Bob": "readiness: 1, orders: [attack]"}
HIT = Fraction(1, 6)
FIRST_WINS = 1 / (2 - HIT)
ANN_FIRST = (d6 + 3 > d6 + 1).probability(True) + (d6 + 3 == d6 + 1).probability(True) / 2


@pytest.mark.parametrize("reading", ["", "initiative: {die: per_person}", "initiative: {throw: every_round}"])
def test_a_duel_gives_its_closed_form_under_each_reading_of_initiative(reading):
    batch = Batch(scenario(rules=f"{DEADLY}, {reading}", **SHOOTERS))
    agrees(batch.won("red"), ANN_FIRST * FIRST_WINS + (1 - ANN_FIRST) * (1 - FIRST_WINS))
    agrees(batch.column("rounds") == 1, 1 - (1 - HIT) ** 2)


def test_under_simultaneous_results_going_first_is_worth_nothing():
    batch = Batch(scenario(rules=f"{DEADLY}, round: {{results: simultaneous}}", **SHOOTERS))
    for outcome, chance in (("red", 5), ("blue", 5), ("draw", 1)):
        agrees(batch.won(outcome), Fraction(chance, 11), outcome)


def test_opposed_surprise_gives_as_many_free_shots_as_the_difference():
    batch = Batch(
        scenario(Ann="orders: [suppress], skills: {stealth: 1}", Bob=HOLD, surprise="by: red", end="rounds: 1")
    )
    free = (d6 + 1 - d6).clip(0, None)
    for shots in free.outcomes():
        agrees(batch.of("Ann", "shots") == shots + 1, free.probability(shots), shots)


@pytest.mark.parametrize(("alertness", "divisor"), [("alert", 1), ("unready", 2), ("relaxed", 5)])
def test_graded_surprise_takes_away_round_1_as_often_as_the_checks_say(alertness, divisor):
    bob = f"alertness: {alertness}, orders: [suppress], graded: {{awareness: 6}}"
    batch = Batch(scenario(Ann=HOLD, Bob=bob, rules="surprise: graded", surprise="by: red", end="rounds: 1"))
    difficulty = d20.map(lambda face: 0 if face == 1 else 6 + face)
    check = d20.map(lambda face: -1 if face == 1 else (18 + face) // divisor)
    agrees(batch.of("Bob", "shots") == 0, (check < difficulty).probability(True))


@pytest.mark.parametrize(
    ("chart", "killed"),
    [("d66", Fraction(6, 36)), ("d66_simple", Fraction(5, 36)), ("d100", 0.17), ("exact", 0.21 * 0.84 + 0.58 * 0.03)],
)
def test_one_shot_kills_as_often_as_its_chart_says(chart, killed):
    ann = "orders: [attack], skills: {firearms: 3}"
    batch = Batch(scenario(Ann=ann, Bob=HOLD, rules=f"wounds: {{chart: {chart}}}", end="rounds: 1"))
    agrees(batch.ended("Bob", "KIA"), reaches(7) * killed)
    agrees(batch.ended("Bob", "unhurt"), 1 - reaches(7))


def test_a_grenade_must_land_and_then_hit_and_the_cover_that_it_lands_in_is_no_help():
    ground = {"positions": "east: {at: [20, 0], cover: 2}", "map": "paths: []"}
    batch = Batch(scenario(Ann="weapons: [grenade], orders: [throw]", Bob=HOLD, **ground))
    agrees(~batch.ended("Bob", "unhurt"), reaches(8) * reaches(7))


def test_a_fall_wounds_unless_it_is_broken():
    ground = "paths: [{between: [west, east], fall: 3}]"
    batch = Batch(scenario(Ann="orders: [{move: east}], skills: {breakfall: 1}", Bob=HOLD, map=ground))
    agrees(batch.ended("Ann", "unhurt"), reaches(9))


def test_morale_breaks_on_its_throw():
    steps = "round: 1, initiative: {red: 6, blue: 1}", "who: Dee, do: flee"
    batch = Batch(scenario(*steps, Ann=HOLD, Bob=HOLD, Dee="", rules="morale: true"), steps=2)
    # With half of its people gone and none of the enemy's, his side is losing badly.
    agrees(batch.of("Bob", "presence") == Presence.FLED, 1 - reaches(5 + 2))


def test_a_novice_who_fires_gains_experience_one_time_in_six():
    agrees(Batch(scenario(Ann="experience: false, orders: [suppress]", Bob=HOLD)).of("Ann", "gained") == 1, HIT)


def test_a_count_of_2d3_has_its_spread():
    batch = Batch(scenario(Ann=HOLD, Bob=f"count: 2d3, {HOLD}", end="rounds: 1"))
    for number in range(1, 7):
        agrees(batch.of(f"Bob {number}", "presence") == Presence.IN_ACTION, reaches(number, 2 @ ((d6 + 1) // 2)))


def mirror(*names):
    def side(name):
        return {
            "members": {f"{name}man": {"count": 3, "readiness": 2, "weapons": ["rifle"], "skills": {"firearms": 3}}}
        }

    return document_from_data({"sides": {name: side(name) for name in names}})


@pytest.mark.parametrize("names", [("red", "blue"), ("blue", "red"), ("aardvark", "zebra"), ("a", "b", "c")])
def test_neither_order_in_the_file_nor_names_give_an_edge(names):
    batch = Batch(mirror(*names), RUNS // 4)
    decided = ~batch.won("draw")
    assert decided.mean() > 0.9
    for name in names:
        agrees(batch.won(name)[decided], 1 / len(names), name)
    for number in (1, 2, 3):
        hurt = [~batch.ended(f"{names[0]}man {each}", "unhurt") for each in (number, number % 3 + 1)]
        agrees(hurt[0][hurt[0] != hurt[1]], 0.5, number)
