"""Scenarios for the tests of batches and studies, most with odds that can be worked out by hand."""

import subprocess
import sys
from math import sqrt

from command_line import environment

import skirmish
from skirmish.scenario.document import parse_document

EVERY_HIT_KILLS = "rules: {wounds: {KIA: {head: 100, torso: 100, limbs: 100}, INC: {head: 0, torso: 0, limbs: 0}}}"

ONE_SHOT = f"""
{EVERY_HIT_KILLS}
weapons:
  pistol: {{attack: fire, harm: bullet, rating: 1, range: 50}}
  spare: {{attack: fire, harm: bullet, rating: 1}}
sides:
  red:
    members:
      Ann: {{readiness: 1, weapons: [pistol], orders: [attack]}}
  blue:
    members:
      Bob: {{readiness: 1, orders: [hold]}}
end: {{rounds: 1}}
variants:
  steady: {{pistol.dm: 1}}
  spare kit: {{weapons.spare.dm: 2}}
"""
"""Red wins if Ann throws 10 on 2d6, and otherwise it is a draw."""

HITS = {-2: 1 / 36, -1: 3 / 36, 0: 6 / 36, 1: 10 / 36, 2: 15 / 36, 3: 21 / 36, 4: 26 / 36, 5: 30 / 36}
"""The chance of that throw, by DM."""

THREE_SHOTS = (
    ONE_SHOT.replace("rounds: 1", "rounds: 3")
    + """
script:
  - {round: 1, initiative: {red: 6, blue: 1}}
  - {who: Ann, attack: Bob, dice: [1, 1], expect: {hit: false}}
  - {round: 2}
  - {who: Ann, attack: Bob, dice: [6, 6], wound: [1, 1], expect: {hit: true}}
"""
)

TWO_A_SIDE = """
weapons:
  pistol: {attack: fire, harm: bullet, rating: 1, range: 25, dm: 2, magazine: 2}
sides:
  red:
    members:
      guard: {count: 2, readiness: 2, weapons: [pistol], ammunition: 3}
  blue:
    members:
      raider: {count: 2, readiness: 1, weapons: [pistol], ammunition: 3}
variants:
  drilled: {raider.readiness: 2}
end: {rounds: 6}
"""


def scenario(text, changes=None):
    return skirmish.Scenario(parse_document(text)).change(changes or {})


def written(folder, text, name="fight.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def near(found, chance, runs):
    return abs(found - chance) <= 4.5 * sqrt(chance * (1 - chance) / runs) + 1e-9


def holds(figure, exact):
    return figure["low"] <= exact <= figure["high"]


def files_of(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def python(*arguments, env=None, **options):
    """A process that imports this same Skirmish."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen([sys.executable, *map(str, arguments)], env=environment(**env or {}), **options)


def output_of(process, given=None):
    out, errors = process.communicate(given, timeout=300)
    assert process.returncode == 0, errors
    return out


def stop_after(fights):
    """A progress callback that presses Ctrl-C."""

    def progress(done, wanted):
        if done >= fights:
            raise KeyboardInterrupt

    return progress
