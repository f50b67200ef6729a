"""One fight, once it is over."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from skirmish.api.questions import FightQuestions
from skirmish.events import Event
from skirmish.output.fight import casualties, save_fight, summary
from skirmish.output.story import story_text
from skirmish.play import Fate, Record, Simulation

if TYPE_CHECKING:
    from skirmish.play.game import Made
    from skirmish.report.contents import Report


class FightPlayed(FightQuestions):
    """All of a `Fight` but what gives a `Scenario`."""

    def __init__(self, simulation: Simulation) -> None:
        self._record = record = simulation.finish()
        self.seed: int = record.seed
        self.run: int = record.run
        self.outcome: str | None = record.outcome
        """The winner, `draw`, or None when a script stopped before the end."""
        self.reason: str = record.reason
        self.rounds: int = record.rounds
        self.actions: int = record.actions
        self.seconds: float = record.seconds
        self.people: dict[str, Fate] = record.people
        self.events: list[Event] = record.events
        self.left_out: dict[str, list[int]] = record.left_out
        """In a replay: those who could have acted and are not in the script, with the rounds."""

    def __repr__(self) -> str:
        return f"<Fight {self.run} of seed {self.seed}: {self.outcome or 'undecided'}, in round {self.rounds}>"

    def story(self, explain: bool = False) -> str:
        return story_text(self.events, explain)

    def summary(self) -> dict[str, Any]:
        """What summary.json holds."""
        return summary(self._record)

    def casualties(self) -> list[dict[str, Any]]:
        """The rows of casualties.csv, fit for `pandas.DataFrame` or `polars.DataFrame`."""
        return casualties(self.events)

    def save(self, folder: str | os.PathLike[str] | None = None, *, overwrite: bool = False) -> Path:
        """Write the logs to a folder, by default a new one under results/, and return it."""
        return save_fight(self._record, None if folder is None else Path(folder), overwrite)

    def report(self, file: str | os.PathLike[str], *, side: str | None = None) -> Path:
        """Write the page with the replay viewer, and return where it is. With a `side`, it has only what that knew."""
        return report_of(self._record, Path(file), side)

    def markdown(self) -> str:
        """An after-action report, for a forum or a campaign wiki."""
        from skirmish.report.markdown import as_markdown

        return as_markdown(self._in_brief())

    def _repr_html_(self) -> str:
        from skirmish.report.page import as_cell

        report = self._in_brief()
        return as_cell(report.manifest.title, report.manifest.altered, report.answer, report.fights[0].sections())

    def _in_brief(self) -> "Report":
        from skirmish.report.files import open_report

        with TemporaryDirectory() as temporary:
            self._store_quick_chances(folder := self.save(temporary))
            return open_report(folder)

    def _store_quick_chances(self, folder: Path) -> None:
        from skirmish.studies.chances import is_quick, store_chances

        if is_quick(self._record):
            store_chances(self._record, folder)

    def as_roster(self) -> str:
        """The survivors as YAML, for the next scenario to `include`."""
        from skirmish.play.roster import as_roster

        return as_roster(self._record)


def report_of(
    record: Record, file: Path, side: str | None, choices: "Sequence[Made]" = (), chosen: bool = False
) -> Path:
    from skirmish.report.files import open_report, write_page
    from skirmish.studies.chances import store_chances

    with TemporaryDirectory() as temporary:
        folder = save_fight(record, Path(temporary), chosen=chosen)
        if side is None:
            store_chances(record, folder, choices=choices)
        return write_page(open_report(folder, side), folder, file)
