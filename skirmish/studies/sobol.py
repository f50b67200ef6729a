"""Sobol indices: how much of the variation each factor explains when all vary at once."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import stats

from skirmish.batch.chunks import Matchup, Wants
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job
from skirmish.batch.measures import Measure
from skirmish.batch.options import whole
from skirmish.batch.trials import play_trials, runs_for
from skirmish.batch.wording import amount
from skirmish.errors import BadInput, Problem, concerning
from skirmish.prepare import Prepared
from skirmish.studies.factors import MOST_CELLS, shown
from skirmish.studies.findings import label
from skirmish.studies.levers import EXACT, Lever
from skirmish.studies.sweep import DESIGN_SEED, changed_arm

USUAL_SAMPLES = 64
USUAL_RUNS = 1000
RESAMPLES = 400


@concerning("sobol")
def sobol_indices(
    prepared: Prepared, matchup: Matchup, levers: list[Lever], labels: Json, measure: Measure, samples: int | None
) -> Callable[[Job], Json]:
    """Saltelli's design: two sets of points, and the first again with each factor in turn taken from the second."""
    count = len(levers)
    with concerning("samples"):
        size = 1 << ((whole("number of samples", samples, 8, MOST_CELLS) or USUAL_SAMPLES) - 1).bit_length()
    if count < 2:
        raise BadInput(Problem("Sobol indices need two factors or more.", "Add another --vary."))
    first, second = np.hsplit(stats.qmc.Sobol(2 * count, rng=DESIGN_SEED).random(size), 2)
    points = np.vstack([first, second, *(np.where(np.arange(count) == n, second, first) for n in range(count))])
    settings = [
        {path: value for lever, at in zip(levers, point, strict=True) for path, value in lever.at(at).items()}
        for point in points.tolist()
    ]
    # Whole-number factors often land on the same cell, which on the same dice need only be played once.
    cells = {shown(changes): changes for changes in settings}
    if len(cells) > MOST_CELLS:
        cause = f"This design has {len(cells):,} cells, and the limit is {MOST_CELLS:,}."
        raise BadInput(Problem(cause, "Use fewer factors or --samples."))
    base = changed_arm(prepared, matchup, EXACT, measure) if any(lever.exact for lever in levers) else matchup
    matchups = [changed_arm(prepared, base, changes, measure) for changes in cells.values()]

    def work(job: Job) -> Json:
        runs = runs_for(job, matchups[:16], [measure], usual=USUAL_RUNS)
        trials = play_trials(job, matchups, Wants(measures=(measure,)), runs)
        means = {cell: trial.levels[measure].mean() for cell, trial in zip(cells, trials, strict=True)}
        values = np.array([means[shown(changes)] for changes in settings]).reshape(count + 2, size)
        found = zip(levers, estimate_indices(values), strict=True)
        ranked: list[Json] = [{"name": lever.name} | each for lever, each in found]
        ranked.sort(key=lambda each: -each["total"]["value"])
        answer = _answer(ranked[0], label(labels, ranked[0]["name"]), measure.described())
        return {"answer": answer, "runs": runs, "samples": size, "cells": len(cells), "indices": ranked}

    return work


def estimate_indices(values: Any) -> list[Json]:
    """`values` has a row for each set of points. The intervals come from resampling its columns."""

    def indices(columns: Any) -> Any:
        if not np.ptp(columns[:2]):
            return np.zeros((2, len(columns) - 2))
        own = columns.copy()  # SciPy centres its input in place.
        results: Any = {"f_A": own[:1], "f_B": own[1:2], "f_AB": own[2:, None, :]}
        found = stats.sobol_indices(func=results, n=columns.shape[1])
        return np.stack([found.first_order, found.total_order])

    picks = np.random.default_rng(DESIGN_SEED).integers(values.shape[1], size=(RESAMPLES, values.shape[1]))
    low, high = np.quantile([indices(values[:, pick]) for pick in picks], [0.025, 0.975], axis=0)
    figures = (np.stack([indices(values), low, high]).clip(0, 1).round(6) + 0.0).T.tolist()
    return [
        {
            name: dict(zip(("value", "low", "high"), figure, strict=True))
            for name, figure in (("first", a), ("total", b))
        }
        for a, b in figures
    ]


def _answer(top: Json, name: str, measure: Json) -> str:
    if not top["total"]["value"]:
        return f"None of these factors moved {measure['phrase']}."
    total, alone = (amount(top[index], 100, unit="%") for index in ("total", "first"))
    part = f"it has a part in {total} of the rise and fall, and gives {alone} by itself"
    return f"'{name}' matters most to {measure['phrase']}: {part}."
