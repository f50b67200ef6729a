"""Results that can show themselves: as a page, as charts, and in a notebook."""

import os
from functools import cached_property
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Self

from skirmish.batch import results as batches
from skirmish.batch.wording import BRACKETS
from skirmish.errors import BadInput, Disagreement, Problem
from skirmish.output.alterations import alterations
from skirmish.output.fight import read_logs, read_told
from skirmish.output.folder import CHANCES, PLANS, REPORT, SCENARIO, read_manifest, read_map, refuse_to_replace_page
from skirmish.output.lock import locked
from skirmish.output.replacing import unchanged
from skirmish.play import Simulation, Start
from skirmish.prepare import Prepared, prepare, prepare_again
from skirmish.scenario.document import read_document
from skirmish.studies import results as studies

if TYPE_CHECKING:
    from skirmish.batch.runner import Progress
    from skirmish.report.parts import Chart, Section


class Showable(batches.Result):
    @classmethod
    def _of(cls, result: batches.Result, played: Prepared) -> Self:
        return cls(result.data, result.folder, alterations(played.document))

    @property
    def charts(self) -> "dict[str, Chart]":
        """By name. Each has `svg`, `png()` and `save(file)`."""
        from skirmish.report.parts import charts_in

        return charts_in(self._sections)

    def report(self, file: str | os.PathLike[str] | None = None) -> Path:
        """Write the report of results that were kept with `out`, by default in their folder, and say where."""
        if self.folder is None:
            raise BadInput(Problem("A report is made from kept results.", "Ask again with `out=` and a folder."))
        return write_report(self.folder, None if file is None else Path(file))

    @cached_property
    def _sections(self) -> "list[Section]":
        from skirmish.report.contents import sections_of

        return sections_of(self.data, read_map(self.folder) if self.folder else None)

    def _repr_html_(self) -> str:
        from skirmish.report.page import as_cell

        return as_cell(self.data["title"], self._altered, str(self), self._sections, BRACKETS)


class Batch(Showable, batches.Batch):
    """The odds of a scenario, from many fights."""


class Study(Showable, studies.Study):
    """The answer to one question."""


def write_report(folder: Path, file: Path | None = None, progress: "Progress | None" = None) -> Path:
    """For results that have just been made. A fight under tactics written in Python may go without its chances."""
    from skirmish.report.files import open_report, write_page

    if file is None:
        refuse_to_replace_page(file := folder / REPORT)
    with unchanged(folder):
        add_chances(folder, progress, in_haste=True)
        return write_page(open_report(folder), folder, file)


def add_chances(folder: Path, progress: "Progress | None" = None, in_haste: bool = False) -> list[int]:
    """Store the chance of winning through each kept fight. Returns the runs that no longer play as they were logged.

    `in_haste`, the fights share a few seconds' work, which goes to the first of them first.
    """
    with unchanged(folder):
        places = _lacking_chances(folder)
    if not places:
        return []
    with locked(folder):
        return _store_chances(folder, places, progress, in_haste)


def _lacking_chances(folder: Path) -> dict[Path, str | None]:
    """The folder of each such fight, and the plan that it was played under."""
    places: dict[Path, str | None] = {folder: None}
    if read_manifest(folder).kind != "fight":
        if batches.read_summary(folder)["kind"] == "turning-points":
            return {}
        places = batches.plans_of_examples(folder)
    return {place: plan for place, plan in places.items() if not (place / CHANCES).exists()}


def _planning_side(folder: Path) -> str | None:
    if read_manifest(folder).kind != "study":
        return None
    summary = batches.read_summary(folder)
    return str(summary["side"]) if summary["kind"] == "plan" else None


def _store_chances(
    folder: Path, places: dict[Path, str | None], progress: "Progress | None", in_haste: bool
) -> list[int]:
    from skirmish.studies.chances import REPORT_WORK, effort_for, store_chances

    work, usual = REPORT_WORK if in_haste else inf, 0
    written, changed = prepare(read_document(folder / SCENARIO)), []
    side = _planning_side(folder)
    for place, plan in places.items():
        prepared = prepare_again(written, read_document(folder / PLANS).variant(plan)) if plan else written
        actions = read_told(place)["actions"]
        # A batch's first fight is its typical one.
        usual = usual or actions
        if (effort := effort_for(prepared, actions, work, usual)) is None:
            continue
        logs = read_logs(place)
        seed, run, steps = (logs.summary[key] for key in ("seed", "run", "from_step"))
        try:
            if logs.summary["replayed"]:
                fight = Simulation.of_script(prepared, seed).finish()
            else:
                fight = Simulation(prepared, seed, run, start=Start(steps)).finish()
        except Disagreement:
            fight = None
        # A script has what people did, but not the orders behind it.
        outline = list(map(type, logs.events)) if logs.summary.get("ruled") else None
        if fight and (fight.events == logs.events or list(map(type, fight.events)) == outline):
            store_chances(fight, place, progress, effort=effort, side=side)
            work -= effort.work
        else:
            changed.append(run)
    return changed
