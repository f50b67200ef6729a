"""Text grids: fields, houses, corridors and streets."""

from itertools import pairwise
from random import Random

import numpy as np

from benchmarks.sense.fights.floor_plan import walls_of


def field(rng: Random) -> dict:
    squares = np.full((rng.randint(12, 24), rng.randint(18, 40)), ".")
    rows, columns = squares.shape
    _strew(rng, squares, "&&*%~", rng.randint(2, 7), 4)
    for _ in range(rng.randint(2, 6)):
        y, x, length, symbol = rng.randrange(rows), rng.randrange(columns), rng.randint(4, 12), rng.choice("--^^_#")
        if rng.random() < 0.5:
            squares[y, x : x + length] = symbol
        else:
            squares[y : y + length, x] = symbol.replace("-", "|")
    return _written(squares, rng.choice([2, 2, 3, 5]))


def house(rng: Random) -> dict:
    squares = np.full((rng.randint(14, 20), rng.randint(18, 28)), ".")
    rows, columns = squares.shape
    _strew(rng, squares, "&^%-", rng.randint(2, 6), 2)
    _build(rng, squares, rng.randint(2, 6), rng.randint(2, 3), columns - rng.randint(3, 5), rows - rng.randint(3, 4))
    return _written(squares, rng.choice([1.5, 2]))


def corridors(rng: Random) -> dict:
    """Rooms in solid rock, each joined to the next."""
    across, down = rng.randint(2, 4), rng.randint(2, 3)
    squares = np.full((8 * down + 1, 8 * across + 1), "#")
    middles = [
        (8 * row + 4, 8 * column + 4) for row in range(down) for column in range(across)[:: -1 if row % 2 else 1]
    ]
    short_cuts = [((y, x), (y + 8, x)) for y, x in middles if (y + 8, x) in middles and rng.random() < 0.3]
    for y, x in middles:
        squares[y - rng.randint(1, 3) : y + rng.randint(2, 3), x - rng.randint(1, 3) : x + rng.randint(2, 3)] = "."
    for (top, left), (bottom, right) in map(sorted, [*pairwise(middles), *short_cuts]):
        squares[top : bottom + 1, left : right + 1] = "."
        squares[(top + bottom) // 2, (left + right) // 2] = rng.choice("++/..")
    for y, x in middles:
        squares[y + 1, x + 1] = rng.choice("%-.")
    return _written(squares, rng.choice([1.5, 2]))


def street(rng: Random) -> dict:
    squares = np.full((20, rng.randint(24, 40)), ".")
    squares[8:12] = ":"
    _strew(rng, squares[8:12], "-%", rng.randint(2, 6), 2)
    for top in (1, 13):
        left = rng.randint(1, 3)
        while (right := left + rng.randint(4, 8)) < squares.shape[1] - 1:
            _build(rng, squares, left, top, right, top + 5)
            left = right + rng.randint(2, 4)
    return _written(squares, 2)


def _strew(rng, squares, symbols, patches, largest):
    for _ in range(patches):
        y, x = (rng.randrange(size) for size in squares.shape)
        squares[y : y + rng.randint(1, largest), x : x + rng.randint(1, largest)] = rng.choice(symbols)


def _build(rng, squares, left, top, right, bottom):
    squares[top - 1 : bottom + 2, left - 1 : right + 2] = "."
    walls = walls_of(rng, left, top, right, bottom)
    for x, y in (point for wall in walls for point in wall.points):
        squares[y, x] = "#"
    junctions = {wall.points[end] for wall in walls for end in (0, -1)}
    doors = rng.sample(walls[:4], rng.randint(1, 2))
    for wall in walls:
        free = [point for point in wall.points if point not in junctions]
        rng.shuffle(free)
        openings = [rng.choice("+++/")] if wall in doors or not wall.outer else []
        openings += "=" * rng.randint(0, 1 + len(free) // 6) if wall.outer else ""
        for (x, y), symbol in zip(free, openings, strict=False):
            squares[y, x] = symbol


def _written(squares, scale):
    return {"scale": scale, "grid": "".join("".join(row) + "\n" for row in squares)}
