"""Play generated fights with logs, and count what a game master would call stupid."""

from typing import NamedTuple

from benchmarks.sense import targets
from benchmarks.sense.fights import generate
from benchmarks.sense.run import Run
from benchmarks.sense.umpire import KINDS, faults_in
from skirmish.play import Simulation


class Folly(NamedTuple):
    kind: str
    number: int
    map: str
    seed: int
    who: str
    round: int


def play(run: Run, number: int) -> list[Folly]:
    """The first of each kind in one fight."""
    fight = generate(run.seed, number, run.maps, run.doctrines)
    run.keep(f"fight {number}", fight, fight.scenario)
    first = {}
    for kind, who, round_ in faults_in(Simulation(fight.site.prepare(fight.scenario), fight.seed).finish()):
        first.setdefault(kind, Folly(kind, number, fight.site.name, fight.seed, who, round_))
    return list(first.values())


def report(run: Run) -> list[str]:
    """Prints the figures, and returns the targets that were missed."""
    fights, missed = run.each(play, run.numbers), []
    print(f"{'Fights with each folly':34}{'in all':>7}{'per 100':>9}{'limit':>7}")
    for kind in KINDS:
        found = [folly for fight in fights for folly in fight if folly.kind == kind]
        rate, limit = 100 * len(found) / len(fights), targets.FOLLIES[kind]
        print(f"{kind:34}{len(found):7}{rate:9.1f}{limit:7}{'  MISSED' if rate > limit else ''}")
        for each in found[: run.examples]:
            print(f"    fight {each.number} ({each.map}), --seed {each.seed}: {each.who}, round {each.round}")
        if rate > limit:
            missed.append(kind)
    print(f"{sum(map(bool, fights))} of {len(fights)} fights have at least one.")
    return missed
