"""What the builder can be asked, as functions from JSON to JSON. They know nothing of HTTP."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from pydantic import TypeAdapter

from skirmish.api import Scenario
from skirmish.app.builder import edits, naming, painting, parties, people
from skirmish.app.builder.cupboard import Cupboard
from skirmish.app.builder.draft import Draft
from skirmish.app.builder.plan import fire_from, picture_of
from skirmish.app.builder.questions import Question
from skirmish.app.builder.screen import builders_screen, stamp_of
from skirmish.app.builder.sketch import SEED, Sketch
from skirmish.app.commands import read_request
from skirmish.app.odds import Odds
from skirmish.app.scripts import digest
from skirmish.app.shelf import Missing, Shelf
from skirmish.errors import BadInput, Problem
from skirmish.output.fight import save_fight
from skirmish.output.folder import REPORT
from skirmish.report.files import open_report, write_page
from skirmish.scenario.editing import Written
from skirmish.scenario.spelling import quoted
from skirmish.scenario.splice import rewritten
from skirmish.scenario.text import LINE_END

Json = dict[str, Any]
MOST_OPEN = 8
_EDIT: TypeAdapter[edits.AnyEdit] = TypeAdapter(edits.AnyEdit)
_NEW, _QUESTION = TypeAdapter(edits.NewScenario), TypeAdapter(Question)


class Workshop:
    def __init__(self, shelf: Shelf, odds: Odds) -> None:
        self.shelf, self.cupboard, self._odds = shelf, Cupboard(shelf), odds
        self._open: dict[Path, Draft] = {}
        self._lock, self._reporting = Lock(), Lock()

    @contextmanager
    def _draft(self, key: str) -> Iterator[Draft]:
        file = self.shelf.own_file(key)
        with self._lock:
            self._open[file] = draft = self._open.pop(file, None) or Draft(file)
            if len(self._open) > MOST_OPEN:
                del self._open[next(iter(self._open))]
        with draft.lock:
            yield draft

    def _sketch(self, key: str) -> Sketch:
        with self._draft(key) as draft:
            return draft.sketch

    def create(self, body: object) -> Json:
        return {"id": self.cupboard.new_scenario(read_request(_NEW, body))}

    def screen(self, key: str) -> Json:
        with self._draft(key) as draft:
            return builders_screen(draft, draft.afresh())

    def carry_out(self, key: str, body: object) -> Json:
        """Raises Stale if the file has changed since the page saw it."""
        edit = read_request(_EDIT, body)
        with self._draft(key) as draft:
            sketch = draft.as_seen(edit.seen)
            said: list[str] = []
            if isinstance(edit, edits.Rewind):
                draft.step(edit.do == "undo", sketch)
            elif isinstance(edit, edits.Retype):
                line_end = re.search(LINE_END, sketch.text)
                draft.save(edit.text.replace("\n", line_end[0] if line_end else "\n"), sketch)
            else:
                said = _make(edit, written := sketch.written(), sketch)
                text = rewritten(sketch.text, sketch.file.name, written.data)
                if isinstance(edit, edits.Rename):
                    naming.check_nothing_broke(sketch, text)
                draft.save(text, sketch)
            return builders_screen(draft, draft.sketch) | {"said": said}

    def news(self, key: str, body: object) -> Json:
        """Whether the file has changed, and the best answer so far. Work on any other question is dropped."""
        question, sketch = read_request(_QUESTION, body), self._sketch(key)
        news = {"seen": digest(sketch.text)}
        if not sketch.scenario:
            return news
        asked = {
            "script": sketch.text,
            "folder": str(sketch.file.parent),
            "seed": question.seed,
            "cells": question.cells(sketch),
        }
        variants = sketch.whole.get("variants") if question.kind == "compare" else None
        about = repr((stamp_of(sketch), asked["cells"], variants, question.plan))
        asked |= {"plan": question.plan.model_dump()} if question.plan else {}
        return news | {"odds": self._odds.of(asked | {"in_full": question.kind == "batch"}, about)}

    def stop(self) -> Json:
        self._odds.drop()
        return {}

    def fire(self, key: str, spot: str) -> Json:
        with self._draft(key) as draft:
            return fire_from(draft.sketch, spot)

    def picture(self, key: str) -> tuple[bytes, str]:
        """And its type."""
        if not (uri := picture_of(self._sketch(key))):
            raise Missing(Problem("This map has no picture."))
        kind, _, content = uri.removeprefix("data:").partition(";base64,")
        return b64decode(content), kind

    def fight(self, key: str, run: int, search: str = "", plan: int = 0) -> str:
        """The page of one of the fights that the odds come from. It goes without its chances, which are slow."""
        # A plan's changes come from the search, since changes from a browser could name any file.
        found: Json = self._odds.found(search) if search else {"plans": [{"set": {}}], "seed": SEED}
        if plan >= len(plans := found.get("plans", ())):
            raise Missing(Problem("That plan has been forgotten.", "Search again."))
        with self._draft(key) as draft:
            scenario, changes = _ready(draft.sketch), plans[plan]["set"]
            fight = (scenario.change(changes) if changes else scenario).run(found["seed"], run)
        with TemporaryDirectory(prefix=".", dir=draft.file.parent) as scratch:
            folder = save_fight(fight._record, Path(scratch))
            return write_page(open_report(folder), folder, folder / REPORT).read_text("utf-8")

    def report(self, key: str, body: object) -> Json:
        question, sketch = read_request(_QUESTION, body), self._sketch(key)
        _ready(sketch)
        if not self._reporting.acquire(blocking=False):
            raise BadInput(Problem("Another report is still being made.", "Try again when it is done."))
        try:
            folder = self.shelf.new_results_folder(f"{sketch.file.stem}-{question.kind}")
            question.write_report(sketch, folder)
        finally:
            self._reporting.release()
        return {"name": folder.name}

    def keep_party(self, key: str, side: str, name: str) -> Json:
        return {"file": self.cupboard.keep_party(name, parties.roster_of(self._sketch(key), [side]))}

    def take_map(self, key: str, name: str, content: bytes) -> Json:
        """It goes beside that scenario, or with no key, where a new one will be."""
        return {"file": self.cupboard.take_map(self.shelf.own_file(key).parent if key else None, name, content)}


def _ready(sketch: Sketch) -> Scenario:
    if not sketch.scenario:
        raise BadInput(*sketch.problems)
    return sketch.scenario


def _make(edit: edits.Change, written: Written, sketch: Sketch) -> list[str]:
    """Returns anything that came of it which the user might not expect."""
    match edit:
        case edits.Put():
            people.put(written, sketch, edit.changes)
        case edits.Rename():
            return naming.rename(written, sketch, edit)
        case edits.Remove():
            naming.remove(written, sketch, edit)
            return [f"{quoted(edit.name)} is gone. Undo takes that back."]
        case edits.Paint():
            return painting.paint(written, sketch, edit)
        case edits.Mark():
            painting.mark(written, sketch, edit)
        case edits.Lay():
            written.put(("map",), painting.new_map(edit))
        case edits.Resize():
            painting.resize(written, sketch, edit)
        case edits.AddSide():
            people.add_side(written, sketch, edit)
        case edits.AddType():
            people.add_type(written, sketch, edit)
        case edits.Place() if (apart := people.place(written, sketch, edit)) and naming.is_mentioned(sketch, edit.name):
            return [f"The orders, objectives and variants that name {quoted(edit.name)} leave {quoted(apart)} out."]
        case edits.Adopt():
            return people.adopt(written, sketch, edit)
        case edits.Bring():
            return parties.bring(written, sketch, edit)
    return []
