"""One fight, once it is over."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skirmish.api.questions import FightQuestions
from skirmish.events import Event
from skirmish.output.fight import casualties, save_fight, summary
from skirmish.output.story import as_text, story
from skirmish.output.text import inert
from skirmish.play import Fate, Simulation

if TYPE_CHECKING:
    from skirmish.api.scenario import Scenario


class Fight(FightQuestions):
    """From `Scenario.run` or `Scenario.replay`, or else `Fight(simulation)`, which plays whatever is left of it."""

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

    def __repr__(self) -> str:
        return f"<Fight {self.run} of seed {self.seed}: {self.outcome or 'undecided'}, in round {self.rounds}>"

    def story(self, explain: bool = False) -> str:
        rows = as_text(story(self.events, explain), explain)
        return "\n".join(" " * indent + inert(text) for indent, text in rows).strip()

    def summary(self) -> dict[str, Any]:
        """What summary.json holds."""
        return summary(self._record)

    def casualties(self) -> list[dict[str, Any]]:
        """The rows of casualties.csv, fit for `pandas.DataFrame` or `polars.DataFrame`."""
        return casualties(self.events)

    def save(self, folder: str | os.PathLike[str] | None = None, *, overwrite: bool = False) -> Path:
        """Write the logs to a folder, by default a new one under results/, and return it."""
        return save_fight(self._record, None if folder is None else Path(folder), overwrite)

    def as_script(self) -> "Scenario":
        """The scenario with this fight as its script, to edit, replay or branch from."""
        from skirmish.api.scenario import Scenario
        from skirmish.play.transcript import as_script

        return Scenario(as_script(self._record))

    def as_roster(self) -> str:
        """The survivors as YAML, for the next scenario to `include`."""
        from skirmish.play.roster import as_roster

        return as_roster(self._record)
