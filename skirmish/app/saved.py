"""A game's folder: the scenario as it began, a script for each line, and what a script has no room for.

`table.json` has the answers that were given, from which the game is played again exactly, with its half-thrown dice
and all that can be undone. If they no longer give the script, because that was edited or Skirmish was, the script wins.
"""

import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from skirmish.api import Scenario
from skirmish.app.commands import Dice
from skirmish.app.lines import Line, Step, from_script
from skirmish.app.scripts import Scribe, digest, steps_in
from skirmish.errors import SkirmishError
from skirmish.output.files import read_json, reading, write_json, write_text
from skirmish.play.situation import Situation
from skirmish.scenario.document import read_document
from skirmish.scenario.text import read_text

FORMAT = 1
TABLE, SCENARIO, GAME = "table.json", "scenario.yaml", "game.yaml"
Json = dict[str, Any]


@dataclass(frozen=True)
class State:
    revision: int
    title: str
    lines: tuple[Line, ...]
    """The first is the table's, which the players see."""
    shown: int
    table: tuple[str, ...]
    dice: Dice
    screens: dict[str, str]
    """The key in the address of each camp's screen."""

    @property
    def line(self) -> Line:
        return self.lines[self.shown]

    def with_line(self, line: Line) -> "State":
        return replace(self, lines=(*self.lines[: self.shown], line, *self.lines[self.shown + 1 :]))


def read_summary(folder: Path) -> Json:
    return read_json(folder / TABLE, FORMAT)


class GameFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._scribes: dict[str, Scribe] = defaultdict(Scribe)
        self._texts: dict[str, tuple[Step | None, str]] = {}
        """What each script file holds, and the step that it ends with."""
        self._stamp: object = None

    @property
    def changed_elsewhere(self) -> bool:
        """By an editor, or by a second copy of the app."""
        return self._stamp != self._stamp_now()

    def _stamp_now(self) -> object:
        with reading(self.folder):
            files = [self.folder / name for name in (TABLE, *self._texts)]
            return [(found.st_mtime_ns, found.st_size) for found in map(os.stat, filter(Path.exists, files))]

    def script(self, line: Line) -> str:
        step, text = self._texts.get(line.file, (None, ""))
        return text if step is line.steps[line.at - 1] else self._scribes[line.start].text(line.game)

    def free_name(self, stem: str) -> str:
        return next(name for n in count(1) if not os.path.lexists(self.folder / (name := f"{stem}-{n}.yaml")))

    def write(self, state: State) -> None:
        """The answers go first. They say which script they replace, so that a write cut short can be finished."""
        self._stamp = None
        was = {file: text for file, (_, text) in self._texts.items()}
        texts = {line.file: self.script(line) for line in state.lines}
        game = state.lines[0].game
        summary = {"title": state.title, "round": Situation(game).round, "outcome": game.outcome}
        seats = {"table": state.table, "dice": state.dice, "screens": state.screens, "shown": state.shown}
        lines = [_stored(line, texts[line.file], was.get(line.file, "")) for line in state.lines]
        data = {"format": FORMAT, "revision": state.revision, **summary, **seats, "lines": lines}
        write_json(self.folder / TABLE, data, indent=None)
        for file, text in texts.items():
            if text != was.get(file):
                write_text(self.folder / file, text)
        for file in was.keys() - texts.keys():
            with suppress(OSError):
                (self.folder / file).unlink()
        self._texts = {line.file: (line.steps[line.at - 1], texts[line.file]) for line in state.lines}
        self._stamp = self._stamp_now()

    def read(self) -> State:
        data = read_summary(self.folder)
        self._stamp, self._texts = None, {}
        with reading(self.folder / TABLE):
            scenarios = {start: self._scenario(start) for start in {each["start"] for each in data["lines"]}}
            stored = tuple(_line(each, scenarios[each["start"]]) for each in data["lines"])
            lines = tuple(
                self._checked(line, each["digests"]) for line, each in zip(stored, data["lines"], strict=True)
            )
            revision = data["revision"] + (lines != stored)
            state = State(
                revision, data["title"], lines, data["shown"], tuple(data["table"]), data["dice"], data["screens"]
            )
        if lines != stored or any(step is None for step, _ in self._texts.values()):
            self.write(state)
        self._stamp = self._stamp_now()
        return state

    def _checked(self, line: Line, digests: Json) -> Line:
        file = self._inside(line.file)
        kept, played = read_text(file) if file.exists() else "", None
        with suppress(SkirmishError):
            played = self.script(line)
        self._texts[line.file] = (line.steps[line.at - 1] if played == kept else None), kept
        ours = not kept or digest(kept) in (digests["script"], digests["before"])
        if ours and played is not None and digest(steps_in(played)) == digests["steps"]:
            return line
        scenario, start = self._scenario(line.file), self.free_name("start")
        steps = from_script(scenario.steps, line.steps[line.at - 1].throwers)
        line = replace(line, start=start, scenario=scenario, steps=steps, at=len(steps))
        # Nothing is written unless the script can be played.
        self.script(line)
        write_text(self.folder / start, kept)
        return line

    def _scenario(self, name: str) -> Scenario:
        return Scenario(read_document(self._inside(name)))

    def _inside(self, name: str) -> Path:
        """Games get passed around, so one is not trusted to name only what is beside it."""
        if (file := self.folder / name).resolve().parent != self.folder.resolve() or file.suffix != ".yaml":
            raise ValueError(name)
        return file


def _stored(line: Line, script: str, before: str) -> Json:
    steps, throwers = [], None
    for step in line.steps:
        steps.append({"moves": step.moves} | ({} if step.throwers == throwers else {"throwers": step.throwers}))
        throwers = step.throwers
    own = {"name": line.name, "file": line.file, "start": line.start, "seed": line.seed, "at": line.at}
    texts = {"script": script, "steps": steps_in(script), "before": before}
    return own | {"digests": {name: digest(text) for name, text in texts.items()}, "steps": steps}


def _line(stored: Json, scenario: Scenario) -> Line:
    steps, throwers = [], tuple[str, ...]()
    for step in stored["steps"]:
        throwers = tuple(step.get("throwers", throwers))
        steps.append(Step(step["moves"], throwers))
    if not steps[0].loads or not 1 <= stored["at"] <= len(steps):
        raise ValueError(stored["at"])
    return Line(stored["name"], stored["file"], stored["start"], scenario, stored["seed"], tuple(steps), stored["at"])
