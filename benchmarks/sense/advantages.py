"""Check that no advantage hurts, and that the way a fight is written does not move its odds."""

from collections.abc import Callable
from statistics import NormalDist, fmean
from typing import NamedTuple

from benchmarks.sense import targets
from benchmarks.sense.fights import generate
from benchmarks.sense.run import Results, Run
from benchmarks.sense.variants import ADVANTAGES, rewritten, with_advantage

STAGES = (200, 800, 3200)
"""How many fights in all, going on to the next only while it looks bad."""
Z_95 = 1.96
Z_BEYOND_DOUBT = 5


class Gap(NamedTuple):
    """A variant's wins less losses, less those of the base, in points."""

    mean: float
    error: float
    fights: int


class Case(NamedTuple):
    change: str
    number: int
    map: str
    side: str
    seed: int
    first: Gap
    """Means are taken from this, since stopping early on good results would flatter them."""
    last: Gap
    bad: bool


def compare(base: Results, variant: Results, in_doubt: Callable[[Gap], bool]) -> tuple[Gap, Gap]:
    gaps = []
    for fights in STAGES:
        differences = variant.first(fights) - base.first(fights)
        gaps.append(Gap(differences.mean(), differences.std(ddof=1) / fights**0.5, fights))
        if not in_doubt(gaps[-1]):
            break
    return gaps[0], gaps[-1]


def hurts(gap: Gap, z: float = Z_95) -> bool:
    return gap.mean + z * gap.error < -targets.LOSS_FROM_AN_ADVANTAGE


def may_hurt(gap: Gap) -> bool:
    return hurts(gap, -1) and not hurts(gap, Z_BEYOND_DOUBT)


def moves(gap: Gap, comparisons: int) -> bool:
    """If nothing truly moves, at most one whole run in twenty says that something does (Bonferroni)."""
    return abs(gap.mean) > gap.error * NormalDist().inv_cdf(1 - 0.025 / (comparisons * len(STAGES)))


def may_move(gap: Gap) -> bool:
    return 1.5 * gap.error < abs(gap.mean) < Z_BEYOND_DOUBT * gap.error


def play(run: Run, number: int) -> list[Case]:
    fight, side = generate(run.seed, number, run.maps, run.doctrines), ("red", "blue")[number % 2]
    base, ways, cases = Results(fight, fight.scenario, side), rewritten(fight.scenario), []
    run.keep(f"fight {number}", fight, fight.scenario)
    for change, scenario in ({name: with_advantage(fight, side, name) for name in ADVANTAGES} | ways).items():
        # Those at Readiness 3 can have no more.
        if change in ways or scenario != fight.scenario:
            run.keep(f"fight {number} {change}", fight, scenario)
            first, last = compare(base, Results(fight, scenario, side), may_move if change in ways else may_hurt)
            bad = moves(last, len(ways) * run.count) if change in ways else hurts(last)
            cases.append(Case(change, number, fight.site.name, side, fight.seed, first, last, bad))
    return cases


def report(run: Run) -> list[str]:
    """Prints the figures, and returns the targets that were missed."""
    cases, missed = [case for fight in run.each(play, run.numbers) for case in fight], []
    print(f"{'Wins less losses, in points':28}{'fights':>7}{'mean gain':>11}{'bad':>5}")
    for change in dict.fromkeys(case.change for case in cases):
        tried = [case for case in cases if case.change == change]
        bad = [case for case in tried if case.bad]
        print(f"{change:28}{len(tried):7}{fmean(case.first.mean for case in tried):+11.1f}{len(bad):5}")
        for case in bad:
            gap = f"{case.last.mean:+.1f} +/- {Z_95 * case.last.error:.1f} over {case.last.fights}"
            print(f"    fight {case.number} ({case.map}), --seed {case.seed}: {case.side} {gap}")
        if bad:
            missed.append(change)
    return missed
