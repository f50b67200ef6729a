"""From random placings on each map, count the draws of a side with no orders against `default` and `hold`."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.sense import targets
from benchmarks.sense.fights import meeting
from benchmarks.sense.fights.sites import KINDS, site_of
from benchmarks.sense.run import Results, Run

ENEMIES = ("default", "hold")
FIGHTS = 20
MORE_FIGHTS = 200
"""For a placing with any draws, since 20 cannot tell 5% from 15%."""


class Placing(NamedTuple):
    map: str
    enemy: str
    number: int
    seed: int
    draws: float
    """Per cent."""


def play(run: Run, job: tuple[str | Path, int]) -> list[Placing]:
    """A generated kind of map is drawn afresh for each placing."""
    kind, number = job
    site = site_of(kind, run.seed, number)
    fight, found = meeting(Random(f"placing {run.seed} {site.name} {number}"), site), []
    sides = fight.scenario["sides"]
    for enemy in ENEMIES:
        scenario = fight.scenario | {"sides": sides | {"blue": sides["blue"] | {"doctrine": enemy}}}
        run.keep(f"{site.name} {number} {enemy}", fight, scenario)
        results = Results(fight, scenario)
        drawn = results.first(FIGHTS) == 0
        if drawn.any() and not drawn.all():
            drawn = results.first(MORE_FIGHTS) == 0
        found.append(Placing(site.name, enemy, number, fight.seed, 100 * drawn.mean()))
    return found


def report(run: Run) -> list[str]:
    """Prints the figures, and returns the targets that were missed."""
    missed = []
    print(f"Limits: {targets.DRAWS_ON_A_MAP}% overall, and {targets.DRAWS_FROM_A_PLACING}% from any placing.")
    print(f"{'Map':14}{'against':9}{'draws':>7}{'worst':>7}  placings over the limit")
    for kind in run.maps or KINDS:
        for placings in zip(*run.each(play, [(kind, number) for number in run.numbers]), strict=True):
            overall = sum(each.draws for each in placings) / len(placings)
            ranked = sorted(placings, key=lambda each: -each.draws)
            worst, bad = ranked[0], [each for each in ranked if each.draws > targets.DRAWS_FROM_A_PLACING]
            named = ", ".join(f"{each.number} ({each.draws:.0f}%, --seed {each.seed})" for each in bad[: run.examples])
            print(f"{worst.map:14}{worst.enemy:9}{overall:6.1f}%{worst.draws:6.0f}%  {len(bad)}{named and ': '}{named}")
            if bad or overall > targets.DRAWS_ON_A_MAP:
                missed.append(f"{worst.map} against {worst.enemy}")
    return missed
