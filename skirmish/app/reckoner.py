"""A process that works out the odds of a scenario, and sharpens them until it is given another.

It reads a JSON request from each line of its input and writes a JSON answer on each line of its output. It ends when
its input does, and so never outlives the app. A request has the scenario's `script`, and one or more `cells`: each is a
`variant` of it, or some `changes` to it.
A request to `advise` someone is for a hint, one with a `plan` is for a search, and an empty one only stops the last.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import Queue
from threading import Thread
from time import perf_counter
from typing import Any

from skirmish.app import hints, planner
from skirmish.batch import tally
from skirmish.batch.chunks import Bench, Chunk, Matchup, Wants, prepare_beside
from skirmish.batch.summary import brief_summary, full_summary
from skirmish.batch.wording import percent
from skirmish.errors import SkirmishError
from skirmish.play import Start
from skirmish.prepare import Prepared
from skirmish.report.sides import colour_of
from skirmish.scenario.document import Document, parse_document

Json = dict[str, Any]
MOST_RUNS, MOST_SECONDS = 4000, 20.0
FIRST_RUNS = 10
CHUNK_SECONDS = 0.15
"""About the longest that a newer request waits."""


class Cell:
    """The same fights as `batch` plays on that seed."""

    def __init__(self, prepared: Prepared, request: Json) -> None:
        self._prepared, self._seed, self._in_full = prepared, request["seed"], request.get("in_full", False)
        self._matchup = Matchup.of(prepared, Start(len(prepared.spec.script) * request.get("from_end", False)))
        self._bench, self._tally = Bench(), tally.Tally()
        self._bench.set_up(self._matchup, prepared)

    def play(self, first: int, count: int) -> Json:
        """Returns the odds from all its fights so far."""
        chunk = Chunk(self._matchup, "fast", self._seed, first, count, Wants("full" if self._in_full else "brief"))
        tally.add(self._tally, self._bench.play(chunk)["tally"])
        cast, runs = self._prepared.cast, first + count
        if self._in_full:
            summary = full_summary(self._tally, self._prepared, self._seed)
        else:
            summary = brief_summary(self._tally, cast, self._seed)
        return {key: summary.get(key) for key in ("doubt", "ambush", "falls", "typical", "best")} | {
            "outcomes": {name: _figure(share, runs) for name, share in summary["outcomes"].items()},
            "colours": {name: colour_of(name, cast.sides) for name in cast.outcomes},
            "killed": {
                name: _figure(fate.get("dies", fate["KIA"]), runs) for name, fate in summary["combatants"].items()
            },
            "losses": {name: side["losses"]["mean"]["value"] for name, side in summary["sides"].items()},
            "rounds": summary["rounds"]["median"],
        }


def _figure(share: Json, runs: int) -> Json:
    words = percent(share["share"] or 0, min(runs, 1000))
    return {"share": share["share"], "low": share["low"], "high": share["high"], "words": words}


class Dropped(Exception):
    """A newer request is waiting."""


class Reckoner:
    def __init__(self) -> None:
        self._last: Prepared | None = None

    def _prepared(self, document: Document) -> Prepared:
        self._last = prepare_beside(self._last, document)
        return self._last

    def _cell(self, document: Document, cell: Json, request: Json) -> Cell | Json:
        """One that cannot be played does not stop the others."""
        try:
            prepared = self._prepared(document.variant(cell.get("variant", "base")).changed(cell.get("changes", {})))
        except SkirmishError as error:
            return {"problem": " ".join(each.cause for each in error.problems)}
        return Cell(prepared, request)

    def work_on(self, request: Json, say: Callable[[Json], None], check: Callable[[], None]) -> None:
        """`check` raises Dropped once a newer request is waiting."""
        folder = Path(request["folder"])
        if "plan" in request:
            planner.search(self._prepared(parse_document(request["script"], "game", folder)), request, say, check)
            return
        if "advise" in request:
            scripts = [self._prepared(parse_document(each, "game", folder)) for each in request["scripts"]]
            answers: Iterator[Json | None] = hints.sharpening(request["advise"], scripts, lambda done, wanted: check())
        else:
            answers = self._sharpening(request)
        for odds in answers:
            if odds:
                say(odds)
            check()

    def _sharpening(self, request: Json) -> Iterator[Json | None]:
        """None between one cell and the next, where it can be dropped too."""
        document, cells = parse_document(request["script"], "game", Path(request["folder"])), []
        for each in request["cells"]:
            cells.append(self._cell(document, each, request))
            yield None
        began, done, size, more = perf_counter(), 0, FIRST_RUNS, True
        while more:
            before, found = perf_counter(), []
            for cell in cells:
                found.append(cell.play(done, size) if isinstance(cell, Cell) else cell)
                yield None
            done += size
            affordable = size * CHUNK_SECONDS * len(cells) ** 0.5 / (perf_counter() - before)
            size = max(1, min(MOST_RUNS - done, 4 * size, int(affordable)))
            more = done < MOST_RUNS and perf_counter() - began < MOST_SECONDS
            yield {"runs": done, "sharpening": more, "cells": found}


def _listen(requests: "Queue[Json]") -> None:
    for line in sys.stdin:
        requests.put(json.loads(line))
    os._exit(0)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    requests: Queue[Json] = Queue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    reckoner = Reckoner()

    def check() -> None:
        if not requests.empty():
            raise Dropped

    def say(news: Json) -> None:
        try:
            print(json.dumps(news | {"key": request["key"]}), flush=True)
        except OSError:
            # The app has gone, and the listener has yet to find out.
            os._exit(0)

    while True:
        if not (request := requests.get()) or not requests.empty():
            continue
        try:
            with suppress(Dropped):
                reckoner.work_on(request, say, check)
        except SkirmishError as error:
            say({"cells": [{"problem": str(error)}]})


if __name__ == "__main__":
    main()
