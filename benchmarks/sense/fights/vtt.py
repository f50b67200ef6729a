"""Small Universal VTT files: a building with rooms, doors, windows and pillars, in a yard."""

from itertools import pairwise
from random import Random

from benchmarks.sense.fights.floor_plan import walls_of


def building(rng: Random) -> dict:
    width, height = rng.randint(14, 24), rng.randint(11, 18)
    walls = walls_of(rng, 2, 2, width - 2, height - 2)
    entrances = rng.sample(walls[:4], rng.randint(1, 2))
    solid, portals = [], []
    for wall in walls:
        pieces = list(pairwise(wall.points))
        rng.shuffle(pieces)
        if wall in entrances or not wall.outer:
            doorway = pieces.pop()
            if wall.outer or rng.random() < 0.75:
                portals.append(_portal(doorway, closed=True))
        if wall.outer:
            portals += [_portal(pieces.pop(), closed=False) for _ in range(rng.randint(0, 2))]
        solid += pieces
    pillars = [_pillar(rng.randint(3, width - 3), rng.randint(3, height - 3)) for _ in range(rng.randint(0, 6))]
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": width, "y": height}, "pixels_per_grid": 64},
        "line_of_sight": [_line(piece) for piece in solid],
        "objects_line_of_sight": pillars,
        "portals": portals,
        "image": "",
    }


def _line(points):
    return [{"x": x, "y": y} for x, y in points]


def _portal(ends, closed):
    (x, y), (to_x, to_y) = ends
    return {"position": {"x": (x + to_x) / 2, "y": (y + to_y) / 2}, "bounds": _line(ends), "closed": closed}


def _pillar(x, y):
    return _line((x + dx, y + dy) for dx, dy in [(-0.3, -0.3), (0.3, -0.3), (0.3, 0.3), (-0.3, 0.3), (-0.3, -0.3)])
