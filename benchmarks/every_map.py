"""Batches, reports and sweeps that each begin in a new process, with nothing yet worked out about the map.

The measures of `speed.py` use these. Times are the processor's, and memory is the peak of the whole process.
"""

import base64
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

TOWNS = Path(__file__).parent / "towns"
RIFLEMEN = {"count": 9, "readiness": 2, "weapons": ["rifle"], "skills": {"firearms": "familiarity"}}


def _process(*arguments):
    """What Python prints when given these, and its seconds. Windows does not count those of another process."""
    with tempfile.TemporaryDirectory() as folder:
        command, before = [sys.executable, *map(str, arguments)], os.times()
        printed = subprocess.check_output(command, cwd=folder, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
        after = os.times()
    return printed, after.children_user + after.children_system - before.children_user - before.children_system


def batch(scenario, runs):
    """Its actions a second once the scenario is loaded, and the megabytes and seconds of the whole process."""
    printed, seconds = _process(Path(__file__).resolve(), scenario, runs)
    return *map(float, printed.split()), seconds


def command(*arguments):
    """The seconds of a whole command, on one worker, with its results kept."""
    return _process("-m", "skirmish", *arguments, "--seed", 1, "--workers", 1, "--out", "results")[1]


def nine_a_side(file, folder):
    """A scenario on a tabletop's map, with the sides at the two ends of a long walk through its largest part."""
    from skirmish.ground import survey
    from skirmish.scenario.model.map import Map

    field = survey(Map(file=file.name), [], 5, 10, {file.name: file.read_bytes()})
    regions = list(map(field.region, range(len(field.names))))
    ((largest, _),) = Counter(regions).most_common(1)
    spots = [spot for spot, region in enumerate(regions) if region == largest]
    one = max(spots, key=list(field.costs_from(spots[0])).__getitem__)
    other = max(spots, key=list(field.costs_from(one)).__getitem__)
    # A scenario may name only files that lie beside it.
    shutil.copyfile(file, Path(folder, file.name))
    return _scenario(Path(folder, file.name), field.names[one], field.names[other])


def with_a_picture(megabytes, folder):
    """A scenario in a yard with one wall, whose map file holds a picture of this size."""
    picture = b"\x89PNG\r\n\x1a\n" + random.Random(1).randbytes(megabytes * 750_000) if megabytes else b""
    export = {
        "resolution": {"map_size": {"x": 20, "y": 20}, "pixels_per_grid": 100},
        "line_of_sight": [[{"x": 10, "y": 5}, {"x": 10, "y": 15}]],
        "image": base64.b64encode(picture).decode(),
    }
    (file := Path(folder, f"yard-{megabytes}.dd2vtt")).write_text(json.dumps(export))
    return _scenario(file, "B10", "S10")


def _scenario(file, red, blue):
    ends = {"red": red, "blue": blue}
    sides = {side: {"members": {f"{side} rifleman": {"at": at, **RIFLEMEN}}} for side, at in ends.items()}
    (scenario := file.with_suffix(".yaml")).write_text(
        json.dumps({"format": 2, "map": {"file": file.name}, "sides": sides})
    )
    return scenario


def peak_megabytes():
    """On Linux alone. `getrusage` would count the peak of the parent too."""
    status = Path("/proc/self/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024 if status.exists() else float("nan")


def _trial(file, runs):
    import skirmish

    scenario = skirmish.load(file)
    start = time.process_time()
    actions = scenario.batch(runs=int(runs), seed=1, workers=1)["actions"]
    print(actions / (time.process_time() - start), peak_megabytes())


if __name__ == "__main__":
    _trial(*sys.argv[1:])
