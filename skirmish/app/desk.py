"""What the app can be asked, as functions from JSON to JSON. They know nothing of HTTP."""

from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from pydantic import TypeAdapter

from skirmish.app import hints
from skirmish.app.commands import AnyCommand, NewGame, read_request
from skirmish.app.odds import Odds
from skirmish.app.picture import Picture, ground_of
from skirmish.app.players import PlayersScreen
from skirmish.app.referee import cast_of, kit_of, referees_screen
from skirmish.app.shelf import GAMES, Missing, Shelf
from skirmish.app.table import Table, new_game
from skirmish.errors import Problem, SkirmishError
from skirmish.play import Record
from skirmish.play.situation import Situation
from skirmish.report.sides import looks
from skirmish.scenario import limits
from skirmish.scenario.spelling import quoted

Json = dict[str, Any]
MOST_OPEN = 8
_COMMAND: TypeAdapter[AnyCommand] = TypeAdapter(AnyCommand)
_NEW_GAME = TypeAdapter(NewGame)


@dataclass
class Sitting:
    """A game that is open, and what has been worked out for its screens."""

    table: Table
    picture: Picture = field(default_factory=Picture)
    screens: dict[str, PlayersScreen] = field(default_factory=dict)
    """Those that someone has opened, by camp."""
    report: tuple[object, str] = None, ""
    """The last that was made, and of what."""
    reporting: Lock = field(default_factory=Lock)
    hint: tuple[int, Json] | None = None
    """The last request for one, with the revision that it was for."""


class Desk:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self.odds = shelf, Odds()
        self._open: dict[str, Sitting] = {}
        self._keys: dict[str, str] = {}
        self._lock = Lock()

    def scenarios(self) -> Json:
        return {"folder": str(self.shelf.folder), "scenarios": self.shelf.scenarios(), "games": self.shelf.games()}

    def scenario(self, key: str, variant: str) -> Json:
        scenario = self.shelf.scenario(key, variant)
        cast = scenario._prepared.cast
        return {
            "title": scenario.title,
            "description": scenario.description,
            "variants": scenario.variants,
            "steps": scenario.steps,
            "cast": cast_of(cast),
            "looks": looks(cast.sides),
            "warnings": self.shelf.told(SkirmishError(*scenario.warnings())),
        }

    def begin(self, body: object) -> Json:
        request = read_request(_NEW_GAME, body)
        scenario = self.shelf.scenario(request.scenario, request.variant)
        state = new_game(scenario, request)
        folder = self.shelf.new_game_folder(scenario._document.name)
        self._sitting(folder.name, folder).table.begin(state)
        return {"id": folder.name}

    def _sitting(self, name: str, folder: Path | None = None) -> Sitting:
        with self._lock:
            if (sitting := self._open.pop(name, None)) is None or folder:
                if (folder := folder or self.shelf.game_folders().get(name)) is None:
                    raise Missing(Problem(f"There is no game {quoted(name)} here.", "Choose one from the list."))
                sitting = Sitting(Table(folder))
            self._open[name] = sitting
            if len(self._open) > MOST_OPEN:
                del self._open[next(iter(self._open))]
            return sitting

    def page(self, name: str) -> Json:
        table = self._sitting(name).table
        with table.lock:
            game = table.state.line.game
            ground = ground_of(Situation(game).play.tables.battlefield, False)
            return {"title": table.state.title, "ground": ground, "kit": kit_of(game), "folder": f"{GAMES}/{name}"}

    def screen(self, name: str, whole: bool = False) -> Json:
        sitting = self._sitting(name)
        with sitting.table.lock:
            state = sitting.table.state
            called = {camp: screen.viewpoint(state.lines[0].game).names for camp, screen in sitting.screens.items()}
            aliases = {camp: {who: to for who, to in names.items() if who != to} for camp, names in called.items()}
            return referees_screen(state, sitting.picture, whole) | {"aliases": aliases}

    def carry_out(self, name: str, body: object) -> Json:
        """Raises Stale if the game has moved on."""
        sitting = self._sitting(name)
        with sitting.table.lock:
            sitting.table.carry_out(read_request(_COMMAND, body))
            if sitting.hint:
                sitting.hint = None
                self.odds.drop()
            return self.screen(name)

    def news(self, name: str, with_odds: bool, with_hint: bool = False) -> Json:
        sitting = self._sitting(name)
        with sitting.table.lock:
            state, files = sitting.table.state, sitting.table.files
            line, odds, hint = state.line, None, self._hint(sitting, with_hint)
            if with_odds and line.game.outcome is None:
                # On the game's own seed, one of the fights would be the one that is to come.
                asked: Json = {
                    "script": files.script(line),
                    "folder": str(files.folder),
                    "seed": (line.seed + 1) % limits.SEED,
                }
                # There is one reckoner, and a hint was asked for by hand.
                hinting = sitting.hint is not None and (hint is None or hint.get("sharpening", False))
                odds = self.odds.of(asked | {"from_end": True, "cells": [{}]}, asked["script"], may_wait=hinting)
        news = {"revision": state.revision, "watched": len(sitting.screens), "odds": odds}
        return news | ({"hint": hint} if with_hint else {})

    def _hint(self, sitting: Sitting, wanted: bool) -> Json | None:
        """Once one tab has asked, it is worked on until it is done or the game moves on."""
        state = sitting.table.state
        asked = state.line.game.question
        if sitting.hint and sitting.hint[0] != state.revision:
            sitting.hint = None
        if wanted and sitting.hint is None and asked and asked.kind == "action":
            sitting.hint = state.revision, hints.request_for(state.line, sitting.table.files)
        return sitting.hint and self.odds.of(sitting.hint[1], sitting.hint[1]["about"])

    def script(self, name: str) -> str:
        table = self._sitting(name).table
        with table.lock:
            return table.files.script(table.state.line)

    def roster(self, name: str) -> str:
        table = self._sitting(name).table
        with table.lock:
            return table.state.line.game.as_roster()

    def record(self, name: str) -> Record:
        table = self._sitting(name).table
        with table.lock:
            return Situation(table.state.line.game).play.record()

    def report(self, name: str, side: str | None) -> str:
        """A side's is always of the table's game, since another line could give away what is hidden in that."""
        sitting = self._sitting(name)
        with sitting.table.lock:
            state = sitting.table.state
            game, key = (state.line if side is None else state.lines[0]).game.copy(), (state.revision, side)
        # It takes a while, so a second click waits for the first.
        with sitting.reporting:
            if sitting.report[0] != key:
                with TemporaryDirectory(prefix=".", dir=sitting.table.files.folder) as scratch:
                    file = game._report(Path(scratch) / "report.html", side, state.table)
                    sitting.report = key, file.read_text("utf-8")
            return sitting.report[1]

    def players_page(self, key: str) -> Json:
        sitting, camp = self._watched(key)
        with sitting.table.lock:
            field = Situation(sitting.table.state.lines[0].game).play.tables.battlefield
            return {"title": camp, "ground": ground_of(field, True)}

    def players_screen(self, key: str, whole: bool = False) -> Json:
        sitting, camp = self._watched(key)
        with sitting.table.lock:
            screen = sitting.screens.setdefault(camp, PlayersScreen(camp))
            return screen.of(sitting.table.state.lines[0].game, whole)

    def _watched(self, key: str) -> tuple[Sitting, str]:
        if key not in self._keys:
            self._keys = dict(self.shelf.screens())
        if key in self._keys:
            sitting = self._sitting(self._keys[key])
            if camps := [camp for camp, theirs in sitting.table.state.screens.items() if theirs == key]:
                return sitting, camps[0]
        raise Missing(Problem("There is no such screen."))
