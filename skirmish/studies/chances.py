"""The chance of winning through a fight, stored beside its logs so that a report need play nothing."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from skirmish.batch.intervals import Json
from skirmish.batch.options import Options
from skirmish.batch.runner import Progress
from skirmish.engine import COMPILED
from skirmish.output.files import write_json
from skirmish.output.folder import CHANCES
from skirmish.play import Record
from skirmish.play.game import Made
from skirmish.studies.hindsight import hindsight
from skirmish.studies.turning_points import turning_points

QUICK_ACTIONS, QUICK_PEOPLE = 50, 12
MOST_STEPS = 150
"""A fight of more actions than this gets a point for each stretch, and not for each step."""
STRETCHES = 20
FEWEST_RUNS, MOST_RUNS = 200, 500
ACTIONS = 2_000_000
"""About how many to spend on one fight."""
LEAST_SWING = 0.02
"""Among many steps, a few seem to move the odds a little by chance alone."""


def is_quick(record: Record) -> bool:
    """Whether its chances take so little time that they need not be asked for."""
    return COMPILED and record.actions <= QUICK_ACTIONS and len(record.people) <= QUICK_PEOPLE


def store_chances(record: Record, folder: Path, progress: Progress | None = None, choices: Sequence[Made] = ()) -> None:
    """Unless there is no side to win it. The same fight always gives the same figures."""
    if len(record.prepared.cast.outcomes) < 2:
        return
    points = record.actions if record.actions <= MOST_STEPS else STRETCHES
    affordable = ACTIONS // max(1, points * record.actions) // 100 * 100
    runs = max(FEWEST_RUNS, min(MOST_RUNS, affordable)) if COMPILED else FEWEST_RUNS // 4
    options = Options(runs=runs, seed=record.seed, workers=1, progress=progress)
    most = 2 * MOST_STEPS if record.actions <= MOST_STEPS else STRETCHES
    found = turning_points(record, options, most_points=most).data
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
