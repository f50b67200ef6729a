"""A process that works out the odds from the end of a script, and sharpens them until it is given another.

It reads a JSON request from each line of its input and writes a JSON answer on each line of its output. It ends when
its input does, and so never outlives the app.
"""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from queue import Queue
from threading import Thread
from time import perf_counter
from typing import Any

from skirmish.batch import tally
from skirmish.batch.chunks import Bench, Chunk, Matchup, Wants
from skirmish.batch.summary import brief_summary
from skirmish.batch.wording import percent
from skirmish.errors import SkirmishError
from skirmish.play import Start
from skirmish.prepare import Prepared, prepare, prepare_again
from skirmish.scenario.document import parse_document

Json = dict[str, Any]
MOST_RUNS, MOST_SECONDS = 4000, 20.0
FIRST_RUNS = 10
CHUNK_SECONDS = 0.15
"""About the longest that a newer request waits."""


def sharpening(prepared: Prepared, seed: int) -> Iterator[Json]:
    """The same fights as `batch --from-step end` plays on that seed."""
    matchup, bench = Matchup.of(prepared, Start(len(prepared.spec.script))), Bench()
    bench.set_up(matchup, prepared)
    total: tally.Tally = {}
    began, done, size, more = perf_counter(), 0, FIRST_RUNS, True
    while more:
        before = perf_counter()
        tally.add(total, bench.play(Chunk(matchup, "fast", seed, done, size, Wants("brief")))["tally"])
        done += size
        size = max(1, min(MOST_RUNS - done, 4 * size, int(size * CHUNK_SECONDS / (perf_counter() - before))))
        more = done < MOST_RUNS and perf_counter() - began < MOST_SECONDS
        summary = brief_summary(total, prepared.cast, seed)
        yield {
            "runs": done,
            "sharpening": more,
            "outcomes": {name: _figure(share, done) for name, share in summary["outcomes"].items()},
            "killed": {name: _figure(fate["KIA"], done) for name, fate in summary["combatants"].items()},
        }


def _figure(share: Json, runs: int) -> Json:
    words = percent(share["share"] or 0, min(runs, 1000))
    return {"share": share["share"], "low": share["low"], "high": share["high"], "words": words}


def _listen(requests: "Queue[Json]") -> None:
    for line in sys.stdin:
        requests.put(json.loads(line))
    os._exit(0)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    requests: Queue[Json] = Queue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    last: Prepared | None = None
    while True:
        request = requests.get()
        if not requests.empty():
            continue
        try:
            document = parse_document(request["script"], "game", Path(request["folder"]))
            same_map = last is not None and last.document.attachments == document.attachments
            last = prepare_again(last, document) if last and same_map else prepare(document)
            for odds in sharpening(last, request["seed"]):
                print(json.dumps(odds | {"key": request["key"]}), flush=True)
                if not requests.empty():
                    break
        except SkirmishError as error:
            print(json.dumps({"key": request["key"], "problem": str(error)}), flush=True)


if __name__ == "__main__":
    main()
