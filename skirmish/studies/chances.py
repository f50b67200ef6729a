"""The chance of winning through a fight, stored beside its logs so that a report need play nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf, prod
from pathlib import Path

from skirmish.batch.intervals import Json
from skirmish.batch.options import Options
from skirmish.batch.runner import Progress
from skirmish.batch.wording import winning
from skirmish.engine import COMPILED
from skirmish.output.files import write_json
from skirmish.output.folder import CHANCES
from skirmish.play import Record
from skirmish.play.game import Made
from skirmish.prepare import Prepared
from skirmish.studies.hindsight import hindsight
from skirmish.studies.turning_points import turning_points

QUICK_ACTIONS, QUICK_PEOPLE = 50, 12
MOST_STEPS = 150
"""A fight of more actions than this gets a point for each stretch, and not for each step."""
STRETCHES = 20
FEWEST_RUNS, MOST_RUNS = 200, 500
ACTIONS = 2_000_000
"""About how many to spend on one fight."""
REPORT_WORK = 3_000_000
"""The most that a report spends on all of its fights, in actions among a few people on a small map: under 10 s."""
ON_SQUARES, SLOW_SPOTS, SLOW_PEOPLE = 5, 300, 300
"""An action takes about this many times as long on squares, and as long again for each so many spots or people."""
COARSER = (STRETCHES, FEWEST_RUNS), (STRETCHES, 100), (10, 100), (10, 50)
"""Points and runs, for when the usual are too much work."""
LEAST_SWING = 0.02
"""Among many steps, a few seem to move the odds a little by chance alone."""


def is_quick(record: Record) -> bool:
    """Whether its chances take so little time that they need not be asked for."""
    return COMPILED and record.actions <= QUICK_ACTIONS and len(record.people) <= QUICK_PEOPLE


@dataclass(frozen=True)
class Effort:
    """How finely to follow one fight."""

    points: int
    runs: int
    work: float


def effort_for(prepared: Prepared, actions: int, work: float = REPORT_WORK, usual: int = 0) -> Effort | None:
    """The finest that this much work affords, if any. It never depends on the clock, so neither do the figures.

    `usual` is the actions of a typical fight, if that is known.
    """
    field, people = prepared.battlefield, len(prepared.cast.people)
    ground = (ON_SQUARES if field.square else 1) + len(field.names) // SLOW_SPOTS
    # On average half of a fight is still to come, and one that happened to be short will mostly go on for longer.
    each = (max(actions, usual) - actions / 2) * ground * (1 + people / SLOW_PEOPLE)
    points = actions if actions <= MOST_STEPS else STRETCHES
    affordable = ACTIONS // max(1, points * actions) // 100 * 100
    runs = max(FEWEST_RUNS, min(MOST_RUNS, affordable)) if COMPILED else FEWEST_RUNS // 4
    sizes = [(points, runs), *((min(points, fewer), min(runs, less)) for fewer, less in COARSER)]
    return next((Effort(*size, cost) for size in sizes if (cost := prod(size) * each) <= work), None)


def store_chances(
    record: Record,
    folder: Path,
    progress: Progress | None = None,
    choices: Sequence[Made] = (),
    effort: Effort | None = None,
    side: str | None = None,
) -> None:
    """Of a win for `side`, or else the first, unless nobody can win or it is too much work.

    The same fight always gives the same figures.
    """
    effort = effort or effort_for(record.prepared, record.actions, inf if choices else REPORT_WORK)
    if effort is None or len(record.prepared.cast.outcomes) < 2:
        return
    options = Options(runs=effort.runs, seed=record.seed, workers=1, progress=progress)
    most = 2 * MOST_STEPS if effort.points == record.actions else effort.points
    found = turning_points(record, options, side and winning(side), most_points=most).data
    large = {step["step"] for step in found["steps"][1:] if abs(step["swing"]["value"]) >= LEAST_SWING}
    kept: Json = {key: found[key] for key in ("format", "runs", "measure", "steps")}
    if choices:
        kept["choices"] = hindsight(choices)
        large -= _chosen(found["steps"], kept["choices"]["costly"])
    write_json(folder / CHANCES, kept | {"turning_points": [step for step in found["turning_points"] if step in large]})


def _chosen(steps: list[Json], costly: list[Json]) -> set[int]:
    """The steps whose swing was more a choice than luck. A turn that was ended early shows in the step after it."""
    return {
        step["step"]
        for before, step in pairwise(steps)
        for choice in costly
        if before["events"] <= choice["event"] < max(step["events"], before["events"] + 1)
        and abs(step["swing"]["value"]) < 2 * abs(choice["cost"]["value"])
    }
