"""How soon a drawn map with 40 a side is ready to fight on, and in how much memory.

    python benchmarks/big_map.py [SIDE]

Each trial is a new process, timed from its start until it has loaded the scenario and worked out a first route and a
first field of fire. Nothing is kept on disk, so a later trial differs from the first only by the system's own caches.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from every_map import peak_megabytes

PLOT = 12
HOUSE = ["###+####", "#......#", "=...#..#", "#...+..=", "#...#..#", "##=###+#"]
FIELD = ["^^^^.^^^^", ".........", "..111....", ".12221.%%", "..111..%%", ".........", "----.----"]
WOOD = [".&&&&...", "&&&&&&..", "&&&&&**.", ".&&&**..", "........", "________"]


def scenario(side=60):
    """A village of houses, fields and woods, with a company's worth of people at either end."""
    dice = random.Random(1)
    rows = [["."] * side for _ in range(side)]
    for top in range(0, side - PLOT + 1, PLOT):
        for left in range(0, side - PLOT + 1, PLOT):
            for down, row in enumerate(dice.choice([HOUSE, HOUSE, FIELD, WOOD]), top + 3):
                rows[down][left + 2 : left + 2 + len(row)] = row
    rows[:2], rows[-2:] = ["N" * side] * 2, ["S" * side] * 2
    riflemen = {"count": 40, "readiness": 2, "weapons": ["rifle"]}
    return {
        "title": f"A village of {side} by {side} squares",
        "map": {"grid": "\n".join(map("".join, rows)), "legend": {"N": "north road", "S": "south road"}},
        "sides": {
            end: {"members": {f"{end} rifleman": {"at": f"{end} road", **riflemen}}} for end in ("north", "south")
        },
    }


def _milliseconds_each(row, spots):
    start = time.perf_counter()
    for spot in spots:
        row(spot)
    return 1000 * (time.perf_counter() - start) / len(spots)


def _trial(file, started):
    import skirmish

    simulation = skirmish.load(file).simulation(seed=1)
    field = simulation.battlefield
    field.costs_from(0), field.view(0)
    figures = {"ready, s": time.time() - float(started), "memory when ready, MB": peak_megabytes()}
    start = time.perf_counter()
    simulation.finish()
    figures |= {"first fight, s": time.perf_counter() - start, "memory after it, MB": peak_megabytes()}
    spots = range(0, len(field.names), max(1, len(field.names) // 100))
    figures["a field of fire, ms"] = _milliseconds_each(field.view, spots)
    figures["the routes from a square, ms"] = _milliseconds_each(field.costs_from, spots)
    print(json.dumps(figures))


def measure(side=60, trials=4):
    """For each figure, its value in the first trial and its median in the rest. Only Linux reports memory."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "village.yaml")
        file.write_text(json.dumps(scenario(side)))
        first, *rest = (
            json.loads(subprocess.check_output([sys.executable, __file__, "--trial", file, str(time.time())]))
            for _ in range(trials)
        )
    return {name: (value, median(trial[name] for trial in rest)) for name, value in first.items()}


def main(side=60):
    print(f"{side} by {side} squares, 40 a side\n\n{'':30}{'first':>8}{'later':>8}")
    for name, (first, later) in measure(side).items():
        print(f"{name:30}{first:8.1f}{later:8.1f}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--trial"]:
        _trial(*sys.argv[2:])
    else:
        main(*map(int, sys.argv[1:]))
