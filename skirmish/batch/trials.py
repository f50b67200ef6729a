"""Several matchups on the same dice, and how many fights they need."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt
from typing import Literal

import numpy as np

from skirmish.batch.chunks import Chunk, Matchup, Wants, chunks_of
from skirmish.batch.figures import Array
from skirmish.batch.intervals import Json, Spread, Z, direction
from skirmish.batch.job import Job
from skirmish.batch.measures import Measure
from skirmish.batch.options import MOST_RUNS
from skirmish.batch.tally import Tally, add
from skirmish.errors import BadInput, Problem

Against = Literal["nothing", "first", "previous"]
"""Which matchup each of the others is compared with, fight by fight."""

USUAL_RUNS = 10_000
STRIPE = 100_000
"""Every matchup plays this many fights before any plays more, which bounds the scores that wait to be paired."""


@dataclass
class Difference:
    """Of one measure between two matchups, fight by fight."""

    of_chances: bool
    spread: Spread = field(default_factory=Spread)
    first_run: dict[int, int] = field(default_factory=dict)
    """In which it went up (1), and in which it went down (-1)."""
    levels: Spread = field(default_factory=Spread)
    """Of both matchups together. It is not kept for chances."""

    def add(self, scores: Array, others: Array, first: int = 0) -> None:
        _count(self.spread, differences := scores - others)
        if not self.of_chances:
            _count(self.levels, np.concatenate([scores, others]))
        for way in {1, -1} - self.first_run.keys():
            if len(runs := np.flatnonzero(differences * way > 0)):
                self.first_run[way] = first + int(runs[0])

    def reach(self) -> float:
        """A fight that a change upsets is as good as thrown afresh, so it may move as far as fights differ anyway."""
        if self.of_chances:
            return 1.0
        variance = self.levels.variance()
        return max(self.spread.reach(), 2 * sqrt(variance) if variance else self.levels.count_reach())

    def estimate(self) -> Json:
        """`changed` is how many fights differed at all."""
        estimate = self.spread.estimate(self.reach())
        if self.of_chances:
            estimate |= {"low": max(-1.0, estimate["low"]), "high": min(1.0, estimate["high"])}
        changed = self.spread.total() - self.spread[0]
        return estimate | {"clear": bool(direction(estimate)), "changed": changed}


@dataclass
class Trial:
    """What came of one matchup."""

    levels: dict[Measure, Spread]
    differences: dict[Measure, Difference]
    tally: Tally = field(default_factory=dict)


def play_trials(
    job: Job,
    matchups: Sequence[Matchup],
    wants: Wants,
    runs: int,
    against: Against = "nothing",
    seed: int | None = None,
) -> list[Trial]:
    measures = wants.measures
    trials = [Trial({m: Spread() for m in measures}, {m: Difference(m.is_chance) for m in measures}) for _ in matchups]
    stripes = [range(first, min(runs, first + STRIPE)) for first in range(0, runs, STRIPE)]
    dice, parts = job.seed if seed is None else seed, ceil(job.parts / len(matchups))

    def chunks() -> Iterator[Chunk]:
        for stripe in stripes:
            for matchup in matchups:
                yield from chunks_of(matchup, job.options.engine, dice, stripe, wants, parts)

    reference = np.zeros((len(measures), min(runs, STRIPE)), np.int32)
    number = -1
    for chunk, harvest in job.runner.play(chunks(), runs * len(matchups)):
        offset = chunk.first % STRIPE
        number = number if offset else (number + 1) % len(matchups)
        trial, waiting = trials[number], reference[:, offset : offset + chunk.count]
        add(trial.tally, harvest.get("tally", {}))
        for row, measure in enumerate(measures):
            scores = harvest["scores"]["all"][row]
            _count(trial.levels[measure], scores)
            if number and against != "nothing":
                trial.differences[measure].add(scores, waiting[row], chunk.first)
            if not number or against == "previous":
                waiting[row] = scores
    return trials


def _count(spread: Spread, values: Array) -> None:
    distinct, counts = np.unique(values, return_counts=True)
    spread.update(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))


def runs_for(
    job: Job,
    matchups: Sequence[Matchup],
    measures: Sequence[Measure],
    against: Against = "nothing",
    usual: int = USUAL_RUNS,
) -> int:
    """The runs that were asked for, or that the precision needs: of the differences, if matchups are compared.

    A pilot on other dice sizes the job and is then thrown away. So the number of runs is independent of the fights
    that count, and their intervals cover just as they would had that number been given outright.
    """
    precision = job.options.precision
    if precision is None:
        return job.options.runs or usual
    size = max(100, ceil(10 / precision))
    pilots = play_trials(job, matchups, Wants(measures=tuple(measures)), size, against, job.other_seed("pilot"))
    paired = against != "nothing" and len(matchups) > 1
    needed = 100.0
    for pilot in pilots[paired:]:
        for measure in measures:
            difference, level = pilot.differences[measure], pilot.levels[measure]
            variance = _most_variance(difference.spread if paired else level)
            margin = precision * max(1.0, (pilots[0] if paired else pilot).levels[measure].mean())
            if measure.is_chance:
                needed = max(needed, min(variance, 1.0 if paired else 0.25) * (Z / margin) ** 2)
                continue
            # The root of margin² = Z² (variance / runs + 2 reach² / runs²), which is the interval's own formula.
            half, reach = variance * (Z / margin) ** 2 / 2, difference.reach() if paired else level.count_reach()
            needed = max(needed, half + sqrt(half**2 + 2 * (reach * Z / margin) ** 2))
    if needed > MOST_RUNS:
        raise BadInput(Problem(f"That precision needs about {needed:,.0f} runs.", "Ask for less."))
    return 100 * ceil(needed / 100)


def _most_variance(spread: Spread) -> float:
    """Three standard errors above the pilot's, with room for something that it was too small to see."""
    size, mean, variance = spread.total(), spread.mean(), spread.variance()
    fourth = sum(count * (value - mean) ** 4 for value, count in sorted(spread.items())) / size
    return variance + 3 * sqrt(max(0.0, fourth - variance**2) / size) + 9 / size
