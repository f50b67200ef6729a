"""Position maps, from a back yard to a valley."""

from itertools import combinations
from math import dist
from random import Random

COVER = {
    "lane": 0, "yard": 0, "meadow": 0, "track": 0, "ford": 0, "gate": 0, "cart": 1, "copse": 1, "hedge": 1,
    "shed": 1, "wall": 2, "ditch": 2, "barn": 2, "rocks": 2, "bunker": 3,
}  # fmt: skip


def open_ground(rng: Random) -> dict:
    size = 10 * 30 ** rng.random()
    names = rng.sample(list(COVER), rng.randint(3, 5 if size < 25 else 10))
    points = [[0, 0], [round(size), 0]]
    while len(points) < len(names):
        point = [round(rng.uniform(0, size)), round(rng.uniform(-0.4, 0.4) * size)]
        if all(dist(point, other) >= max(3, size / 12) for other in points):
            points.append(point)
    return {"positions": {name: {"at": at, "cover": COVER[name]} for name, at in zip(names, points, strict=True)}}


def paths_and_lines(rng: Random) -> dict:
    positions = open_ground(rng)["positions"]
    pairs = sorted(combinations(positions, 2), key=lambda pair: dist(*(positions[name]["at"] for name in pair)))
    joined, paths = {next(iter(positions))}, []
    while len(joined) < len(positions):
        paths.append(next(pair for pair in pairs if len(joined.intersection(pair)) == 1))
        joined.update(paths[-1])
    paths += [pair for pair in pairs[: 2 * len(positions)] if pair not in paths and rng.random() < 0.4]
    lines = []
    for near, far in pairs:
        if rng.random() < (0.9 if (near, far) in paths else 0.4):
            flanked = positions[far]["cover"] and rng.random() < 0.25
            lines.append({"between": [near, far], "cover": {far: 0}} if flanked else [near, far])
    return {"positions": positions, "paths": [list(pair) for pair in paths], "lines": lines or [list(paths[0])]}
