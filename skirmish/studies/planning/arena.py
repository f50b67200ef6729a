"""Playing many plans on shared dice."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np

from skirmish.batch.chunks import Matchup, Wants, chunks_of
from skirmish.batch.job import Job
from skirmish.batch.measures import Measure
from skirmish.studies.planning.aims import Aim, Scores
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.tasks import Plan
from skirmish.studies.planning.writing import as_changes

Changes = dict[str, Any]
CHUNKS_WANTED = 6
"""Each chunk of a plan may have to prepare it again, so plans are divided only when there are few."""


def play_changes(
    job: Job, matchup: Matchup, arms: Sequence[tuple[Changes, range]], measures: tuple[Measure, ...], seed: int
) -> list[Scores]:
    """Each arm is some changes to the scenario, and the runs to play."""
    wants, parts = Wants(measures=measures), ceil(min(job.parts, CHUNKS_WANTED) / max(1, len(arms)))
    matchups = [matchup.with_changes(changes) for changes, _ in arms]
    chunks = (
        chunk
        for each, (_, runs) in zip(matchups, arms, strict=True)
        for chunk in chunks_of(each, job.options.engine, seed, runs, wants, parts)
    )
    found = {each.key: [np.zeros((len(measures), 0), np.int64)] for each in matchups}
    for chunk, harvest in job.runner.play(chunks, sum(len(runs) for _, runs in arms)):
        found[chunk.matchup.key].append(harvest["scores"]["all"].astype(np.int64))
    return [np.hstack(pieces) for pieces in found.values()]


class Arena:
    """One side's search. `against` is the enemy's orders, as changes, and the fights are shared among them."""

    def __init__(
        self, job: Job, matchup: Matchup, choices: Choices, aim: Aim, name: str, against: Sequence[Changes] = ({},)
    ) -> None:
        self.job, self.matchup, self.choices, self.aim, self.against = job, matchup, choices, aim, against
        self.seed = job.other_seed(name)
        self.spent = self._thrown = 0

    def new_dice(self, runs: int) -> range:
        self._thrown += runs
        return range(self._thrown - runs, self._thrown)

    def play(self, plans: Sequence[Plan], runs: range) -> dict[Plan, Scores]:
        changes, ways = {plan: as_changes(plan, self.choices) for plan in plans}, len(self.against)
        shares = [runs[len(runs) * way // ways : len(runs) * (way + 1) // ways] for way in range(ways)]
        arms = [
            (enemy | own, share) for own in changes.values() for enemy, share in zip(self.against, shares, strict=True)
        ]
        scores = play_changes(self.job, self.matchup, arms, self.aim.measures, self.seed)
        self.spent += len(changes) * len(runs)
        return {plan: np.hstack(scores[ways * place : ways * (place + 1)]) for place, plan in enumerate(changes)}
