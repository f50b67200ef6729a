"""A drill square on which nobody can be hit, so that a test can say exactly what will happen and when."""

import numpy as np
import yaml

from skirmish import events
from skirmish.play import Simulation
from skirmish.play.player import Player
from skirmish.prepare import prepare
from skirmish.scenario.document import parse_document

SQUARE = """
weapons:
  blanks: {attack: fire, harm: bullet, rating: 1, range: 100, dm: -20, magazine: 30}
  rattle: {attack: fire, harm: bullet, rating: 1, range: 100, dm: -20, automatic: true}
map:
  positions:
    store: {at: [-10, 0], items: {map case: {find: 2}, club: {}}}
    yard: [0, 0]
    wall: {at: [0, 8], cover: 2}
    gate: [30, 0]
    lane: [50, 0]
  paths: [[store, yard], [yard, wall], [yard, gate], [gate, lane]]
  lines: [[yard, gate], [wall, gate], [store, yard]]
sides:
  blue:
    at: yard
    orders: [hold]
    members:
      Ann: {readiness: 2, weapons: [blanks]}
      Bob: {readiness: 1}
  red:
    at: gate
    orders: [hold]
    members:
      Xan: {readiness: 3, weapons: [blanks]}
end: {rounds: 6}
"""


def drill(changes, text=SQUARE):
    """`changes` is YAML, by path."""
    return prepare(parse_document(text).changed(yaml.safe_load(f"{{{changes}}}")))


def log(prepared, seed=1):
    return Simulation(prepared, seed).finish().events


def deeds(fight, who="Ann", kind=events.Action):
    return [event for event in fight if isinstance(event, kind) and event.who == who]


def stops(fight, who="Ann"):
    return [move.through[-1].name for move in deeds(fight, who, events.Moved)]


def times_fired(prepared, who="Ann"):
    """How often each of their written orders fired in the fight that `log` tells, on which both drivers agree."""
    fast, slow = (Player(prepared, engine=engine).play(1, 0, 1) for engine in ("fast", "simpy"))
    assert np.array_equal(fast.fired, slow.fired)
    assert np.array_equal(fast.people, slow.people)
    return [int(count) for (member, _), count in zip(prepared.cast.orders, fast.fired, strict=True) if member == who]
