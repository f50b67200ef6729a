"""Play random valid scenarios, and report any crash, broken invariant or difference between the drivers.

    python benchmarks/soak.py --scenarios 100000
    python benchmarks/soak.py --show 4711          # print one scenario, and check it with a traceback

Every scenario is checked at each step, played on both drivers, and copied part-way. One in `--thorough` is also saved
as a script, replayed, branched from, played with a random Python tactic, and played as a game with random answers and
rulings.

Reading a scenario costs more than fighting it. So each family of 100 shares a map and 8 parents, which are read once,
and each scenario takes its rules, weapons, surprise, ending, light and every side from any of those.
"""

import argparse
import gc
import os
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import Any

TOP = Path(__file__).parent.parent
sys.path[:0] = [str(TOP), str(TOP / "tests")]

from drivers import games, invariants  # noqa: E402
from drivers.random_scenarios import Builder  # noqa: E402

from skirmish import Scenario  # noqa: E402
from skirmish.engine import STATE  # noqa: E402
from skirmish.prepare import prepare, prepare_editions  # noqa: E402
from skirmish.scenario.document import document_from_data  # noqa: E402
from skirmish.scenario.resolve import Edition, resolve  # noqa: E402

FAMILY = 100
PARENTS = 8
PARTS = ("rules", "weapons", "surprise", "end", "darkness", "light")


class Family:
    def __init__(self, number: int) -> None:
        builder = Builder(Random(f"family {number}"))
        self.written = [builder.scenario() for _ in range(PARENTS)]
        self.document = document_from_data(self.written[0])
        self.editions = [resolve(document_from_data(each)).editions[0] for each in self.written]
        self.grounds: dict[str, Any] = {}

    def child(self, random: Random) -> tuple[dict[str, Any], Edition]:
        """Each part, and each side, from any of the parents: as it would be written, and as it would be read."""
        written, editions = self.written, self.editions
        parts = {part: random.randrange(PARENTS) for part in PARTS}
        sides = {side: random.randrange(PARENTS) for side in written[0]["sides"]}
        data = {"map": written[0].get("map")} | {part: written[each].get(part) for part, each in parts.items()}
        data["sides"] = {side: written[each]["sides"][side] for side, each in sides.items()}
        read = {part: getattr(editions[each].spec, part) for part, each in parts.items()}
        read["sides"] = {side: editions[each].spec.sides[side] for side, each in sides.items()}
        draws = {
            name: editions[each].draws[name]
            for side, each in sides.items()
            for name in editions[each].draws.keys() & read["sides"][side].members
        }
        return data, Edition(1, {}, editions[0].spec.model_copy(update=read), draws)


family = lru_cache(maxsize=1)(Family)


def check(number: int, thorough: int) -> int:
    """Scenario `number`, on that seed. Returns the actions in its fight."""
    random, parents = Random(number), family(number // FAMILY)
    data, edition = parents.child(random)
    if number % thorough == 0:
        prepared = prepare(document_from_data(data))
    else:
        prepared = prepare_editions(parents.document, [edition], parents.grounds)
    record = invariants.check_drivers(prepared, number, 0)
    invariants.check_stalemate(record)
    invariants.check_copies(record, random.randint(0, record.actions + 2 * record.rounds))
    if number % thorough == 0:
        invariants.check_branch(invariants.check_saved(record), random.random(), number)
        invariants.check_saved(invariants.check_tactics(prepared, number, random))
        scenario = Scenario(prepared.document)
        games.check_left_to_itself(scenario, number)
        games.check_random_play(scenario, number, random)
        games.check_ruled_simulation(scenario, number, random)
    return record.actions


def attempt(number: int, thorough: int) -> tuple[int, str, str]:
    """The actions, and for a failure where it was raised and what it said."""
    try:
        return check(number, thorough), "", ""
    except Exception as error:
        # SimPy raises a copy of whatever a process raised.
        frame = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
        return 0, f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}", str(error)[:300]


def collect_seldom() -> None:
    """At the usual pace, looking for garbage takes a fifth of the time."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scenarios", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--thorough", type=int, default=100, metavar="N")
    parser.add_argument("--show", type=int, metavar="NUMBER")
    options = parser.parse_args()
    if options.show is not None:
        data, _ = family(options.show // FAMILY).child(Random(options.show))
        print(document_from_data(data).to_yaml(), flush=True)
        check(options.show, 1)
        return 0

    numbers = range(options.first, options.first + options.scenarios)
    began, actions, failures = time.perf_counter(), 0, Counter[str]()
    with ProcessPoolExecutor(options.workers, initializer=collect_seldom) as pool:
        results = pool.map(partial(attempt, thorough=options.thorough), numbers, chunksize=FAMILY)
        for number, (taken, where, message) in zip(numbers, results, strict=True):
            actions += taken
            if (done := number + 1 - options.first) % max(FAMILY, len(numbers) // 50) == 0:
                print(f"{done:,} done in {time.perf_counter() - began:.0f} s", file=sys.stderr, flush=True)
            if where:
                failures[where] += 1
                if failures[where] <= 5:
                    print(f"Scenario {number}: {where}: {message}", flush=True)
    seconds = time.perf_counter() - began
    print(f"{len(numbers):,} scenarios, {actions:,} actions, {failures.total():,} failures. Engine: {STATE}.")
    print(f"{seconds:.0f} s on {options.workers} workers: {len(numbers) / seconds:.0f} scenarios a second.")
    for where, count in failures.most_common():
        print(f"{count:7,}  {where}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
