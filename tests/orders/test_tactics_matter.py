"""Each claim must hold with the two 99.9% intervals apart."""

from math import sqrt

import numpy as np
from orders.drill import drill

from skirmish.engine.vocabulary import Effect
from skirmish.play.player import Player
from skirmish.scenario.bundled import find

RUNS = 400

WALL = """
map:
  positions:
    start: [0, 0]
    front: {at: [15, 0], cover: 1}
    flank: {at: [0, 15], cover: 1}
    wall: {at: [30, 30], cover: 3}
  lines:
    - [front, wall]
    - {between: [flank, wall], cover: {wall: 0}}
sides:
  attackers:
    members:
      attacker: {count: 2, at: start, readiness: 2, weapons: [rifle], skills: {firearms: 1}}
  defenders:
    members:
      defender: {count: 2, at: wall, readiness: 2, weapons: [rifle], skills: {firearms: 1}, orders: [attack]}
"""

RECRUITS = """
sides:
  squad:
    members:
      sergeant: {readiness: 2, weapons: [rifle]}
      recruit: {count: 3, readiness: 0, weapons: [rifle], skills: {firearms: 1}}
  enemy:
    members:
      rifleman: {count: 2, readiness: 2, weapons: [rifle], skills: {firearms: 1}}
"""

AMBUSH = """
sides:
  targets:
    members: {target: {readiness: 2, weapons: [rifle], skills: {firearms: 5, observation: 1}, orders: [attack]}}
  ambushers: {members: {ambusher: {readiness: 2, weapons: [rifle], skills: {firearms: 5}, orders: [attack]}}}
surprise: {by: ambushers}
"""


def rows(text, changes, runs=RUNS):
    return Player(drill(changes, text)).play(1, 0, runs)


def wins(played):
    """For each fight, whether the first side won."""
    return played.fights[:, 0] == 0


def assert_clearly_more(more, less):
    def margin(sample):
        return 3.29 * np.std(sample, ddof=1) / sqrt(len(sample))

    assert np.mean(more) - margin(more) > np.mean(less) + margin(less)


def test_flanking_beats_a_frontal_attack_on_directional_cover():
    flank, front = (rows(WALL, f"attacker.orders: [{{move: {place}}}, attack]") for place in ("flank", "front"))
    assert_clearly_more(wins(flank), wins(front))


def test_left_to_themselves_attackers_find_the_flank():
    assert_clearly_more(wins(rows(WALL, "")), wins(rows(WALL, "attacker.orders: [{move: front}, attack]")))


def test_covering_fire_lowers_an_assaults_losses():
    text = find("section-attack").read_text(encoding="utf-8")
    prepared = drill("", text)
    section = np.array(prepared.cast.side_of) == 0
    uncovered = drill("", prepared.document.variant("no covering fire").to_yaml())
    losses = [
        (Player(each).play(1, 0, 150).people[:, section, 0] >= Effect.INC).sum(axis=1) for each in (uncovered, prepared)
    ]
    assert_clearly_more(*losses)


def test_a_leader_makes_recruits_of_readiness_0_fight():
    led, unled = rows(RECRUITS, "sergeant.skills.leadership: familiarity"), rows(RECRUITS, "")
    shots = 5
    assert unled.people[:, 1:4, shots].sum() == 0
    assert_clearly_more(led.people[:, 1:4, shots].sum(axis=1), [0, 0])
    assert_clearly_more(wins(led), wins(unled))


def test_relaxed_targets_fare_worse_than_unready_ones_and_those_worse_than_alert_ones():
    graded = "rules.surprise.system: graded, ambusher.graded: {agility: 1, stealth: 1}, target.alertness: "
    alert, unready, relaxed = (wins(rows(AMBUSH, graded + state, 8000)) for state in ("alert", "unready", "relaxed"))
    assert_clearly_more(alert, unready)
    assert_clearly_more(unready, relaxed)
