"""Results that can show themselves: as a page, as charts, and in a notebook."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from skirmish.batch import results as batches
from skirmish.batch.wording import BRACKETS
from skirmish.errors import BadInput, Disagreement, Problem
from skirmish.output.alterations import alterations
from skirmish.output.fight import read_logs
from skirmish.output.folder import CHANCES, PLANS, REPORT, SCENARIO, read_manifest, read_map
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

    add_chances(folder, progress)
    return write_page(open_report(folder), folder, file or folder / REPORT)


def add_chances(folder: Path, progress: "Progress | None" = None) -> list[int]:
    """Store the chance of winning through each kept fight. Returns the runs that no longer play as they were logged."""
    from skirmish.studies.chances import store_chances

    manifest = read_manifest(folder)
    places: dict[Path, str | None] = {folder: None}
    if manifest.kind != "fight":
        if batches.read_summary(folder)["kind"] == "turning-points":
            return []
        places = {batches.log_folder(folder, each.run): each.plan for each in batches.read_examples(folder)}
    if not (places := {place: plan for place, plan in places.items() if not (place / CHANCES).exists()}):
        return []
    written, changed = prepare(read_document(folder / SCENARIO)), []
    for place, plan in places.items():
        prepared = prepare_again(written, read_document(folder / PLANS).variant(plan)) if plan else written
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
            store_chances(fight, place, progress)
        else:
            changed.append(run)
    return changed
