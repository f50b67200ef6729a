"""`sweep`: every combination of some values, or a Latin hypercube of them."""

from collections import defaultdict
from itertools import product
from math import prod

from skirmish.batch.chunks import Matchup, Wants
from skirmish.batch.doubts import doubt_among
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job, run_job
from skirmish.batch.measures import Measure, parse_measure
from skirmish.batch.options import Options, whole
from skirmish.batch.summary import brief_summary
from skirmish.batch.trials import play_trials, runs_for
from skirmish.batch.wording import level
from skirmish.errors import BadInput, Problem, concerning
from skirmish.prepare import Prepared
from skirmish.prepare.charts import wound_bands
from skirmish.scenario.resolve import resolve
from skirmish.studies.factors import MOST_CELLS, Changes, Factor, Vary, labelled, read_factors, shown
from skirmish.studies.findings import ranks, setting
from skirmish.studies.results import Study

DESIGN_SEED = 0
"""Where a design's points fall does not depend on the dice, so two seeds of one study can be set side by side."""


def sweep(
    prepared: Prepared, matchup: Matchup, options: Options, vary: Vary, cells: int | None, measure: str | None
) -> Study:
    if not vary:
        raise BadInput(Problem("A sweep needs something to vary.", "Add --vary PATH=2..6, or --vary PATH=a,b."))
    factors = read_factors(matchup.document, vary)
    with concerning("measure"):
        measured = parse_measure(measure, matchup.cast)
    with concerning("cells"):
        size = whole("number of cells", cells, 2, MOST_CELLS)
    settings = _grid(factors) if size is None else _hypercube(factors, size)
    matchups = [changed_arm(prepared, matchup, changes, measured) for changes in settings]

    labels = labelled(factors)

    def work(job: Job) -> Json:
        runs = runs_for(job, matchups, [measured])
        trials = play_trials(job, matchups, Wants("brief", (measured,)), runs)
        found = [
            {"set": changes, "level": measured.estimate(trial.levels[measured])}
            | brief_summary(trial.tally, each.cast, job.seed)
            for changes, each, trial in zip(settings, matchups, trials, strict=True)
        ]
        return {
            "answer": _answer(found, labels, measured.described(), runs),
            "doubt": doubt_among(found, [f"with {setting(labels, changes)}" for changes in settings], "case"),
            "runs": runs,
            "from_step": matchup.start.steps,
            "measure": measured.described(),
            "design": "grid" if size is None else "latin hypercube",
            "factors": [factor.path for factor in factors],
            "notes": notes(factors, settings, matchups, sampled=size is not None),
            "cells": found,
            "ranking": list(ranks([cell["level"] for cell in found], measured.described())),
        } | labels

    question = {"vary": asked(factors), "cells": size, "measure": measured.described()["name"]}
    return Study(run_job("sweep", question, prepared, matchup, options, work), options.out)


def asked(factors: list[Factor]) -> list[object]:
    """For the manifest."""
    return [[factor.path, factor.span or factor.values] for factor in factors]


@concerning("vary")
def changed_arm(prepared: Prepared, matchup: Matchup, changes: Changes, measure: Measure) -> Matchup:
    changed = matchup.of_document(matchup.document.changed(changes, "--vary"), prepared)
    measure.check(changed.cast, f"the scenario with {shown(changes)}")
    return changed


@concerning("vary")
def _grid(factors: list[Factor]) -> list[Changes]:
    values = [factor.listed() for factor in factors]
    if (size := prod(map(len, values))) > MOST_CELLS:
        cause = f"This grid has {size:,} cells, and the limit is {MOST_CELLS:,}."
        raise BadInput(Problem(cause, "Use fewer values, or sample it with --cells 200."))
    return [dict(zip((factor.path for factor in factors), cell, strict=True)) for cell in product(*values)]


def _hypercube(factors: list[Factor], size: int) -> list[Changes]:
    from scipy.stats import qmc

    points = sorted(qmc.LatinHypercube(len(factors), rng=DESIGN_SEED).random(size).tolist())
    return [{factor.path: factor.at(at) for factor, at in zip(factors, point, strict=True)} for point in points]


def notes(factors: list[Factor], settings: list[Changes], matchups: list[Matchup], sampled: bool = False) -> list[str]:
    """What the user may not expect: how values were read, and where a dice chart rounds them together."""
    found = [factor.note for factor in factors if factor.note]
    figures = [factor for factor in factors if factor.is_wound_figure]
    if not figures:
        return found
    charts = [_chart(matchup) for matchup in matchups]
    for factor in figures:
        alike: dict[str, set[str]] = defaultdict(set)
        for changes, chart in zip(settings, charts, strict=True):
            if chart:
                others = "" if sampled else shown({path: v for path, v in changes.items() if path != factor.path})
                alike[others + ("" if sampled else chart)].add(str(changes[factor.path]))
        if any(len(values) > 1 for values in alike.values()):
            found.append(
                f"The dice chart {'may round' if sampled else 'rounds'} some values of '{factor.label}' alike,"
                " which flattens the results. Add --set rules.wounds.chart=exact to tell them apart."
            )
    return found


def _chart(matchup: Matchup) -> str:
    """Its wound charts as text, or nothing if they are exact."""
    spec = resolve(matchup.document).spec
    weapons = [None, *(weapon for weapon in spec.weapons.values() if weapon.share)]
    wounds = spec.rules.wounds
    return "" if wounds.chart == "exact" else repr([wound_bands(wounds, weapon) for weapon in weapons])


def _answer(cells: list[Json], labels: Json, measure: Json, runs: int) -> str:
    lowest, highest = (end(cells, key=lambda cell: cell["level"]["value"]) for end in (min, max))
    low, high = (level(cell["level"], measure, runs) for cell in (lowest, highest))
    subject = f"T{measure['phrase'][1:]}"
    if lowest["level"]["value"] == highest["level"]["value"]:
        return f"{subject} is {low} in every case."
    least, most = (setting(labels, cell["set"]) for cell in (lowest, highest))
    answer = f"{subject} is highest, at {high}, with {most}. It is lowest, at {low}, with {least}."
    overlap = lowest["level"]["high"] >= highest["level"]["low"]
    return f"{answer} Those brackets overlap, so the difference may be chance." if overlap else answer
