"""Play generated fights with logs, and count what a game master would call stupid."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.sense import targets
from benchmarks.sense.fights import generate
from benchmarks.sense.run import Run
from benchmarks.sense.umpire import KINDS, faults_in, habits
from skirmish.play import Simulation


class Folly(NamedTuple):
    kind: str
    number: int
    map: str
    seed: int
    who: str
    round: int


def play(run: Run, number: int) -> tuple[list[Folly], Counter]:
    """The first folly of each kind in one fight, and the count of each habit."""
    fight = generate(run.seed, number, run.maps, run.doctrines)
    run.keep(f"fight {number}", fight, fight.scenario)
    record, first = Simulation(fight.site.prepare(fight.scenario), fight.seed).finish(), {}
    for kind, who, round_ in faults_in(record):
        first.setdefault(kind, Folly(kind, number, fight.site.name, fight.seed, who, round_))
    return list(first.values()), habits.habits_in(record.prepared, record.events, record.edition)


def report(run: Run) -> list[str]:
    """Prints the figures, and returns the targets that were missed."""
    fights, counts = zip(*run.each(play, run.numbers), strict=True)
    return report_follies(run, fights) + report_habits(counts)


def report_follies(run: Run, fights: Sequence[list[Folly]]) -> list[str]:
    missed = []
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


def report_habits(counts: Sequence[Counter]) -> list[str]:
    missed = []
    print(f"\n{'Times that each habit is seen':34}{'in all':>7}{'per 100':>9}{'limit':>7}")
    for kind in habits.KINDS:
        total, limit = sum(each[kind] for each in counts), targets.HABITS[kind]
        # A single fight may show a habit many times, so a few fights say nothing.
        is_over = 100 * total > limit * max(len(counts), targets.FEWEST_FIGHTS)
        print(f"{kind:34}{total:7}{100 * total / len(counts):9.1f}{limit:7}{'  MISSED' if is_over else ''}")
        if is_over:
            missed.append(kind)
    return missed
