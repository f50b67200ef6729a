"""The rooms of a building, for both text grids and map files."""

from random import Random
from typing import NamedTuple

SMALLEST = 3


class Wall(NamedTuple):
    points: list[tuple[int, int]]
    outer: bool


def walls_of(rng: Random, left: int, top: int, right: int, bottom: int) -> list[Wall]:
    """With a doorway in each inner wall, every room can be reached from every other."""
    outer = [_across(left, right, y) for y in (top, bottom)] + [_down(x, top, bottom) for x in (left, right)]
    inner = _partitions(rng, left, top, right, bottom)
    return [Wall(points, True) for points in outer] + [Wall(points, False) for points in inner]


def _across(left, right, y):
    return [(x, y) for x in range(left, right + 1)]


def _down(x, top, bottom):
    return [(x, y) for y in range(top, bottom + 1)]


def _partitions(rng, left, top, right, bottom):
    longer = max(right - left, bottom - top)
    if longer < 2 * SMALLEST or (longer < 3 * SMALLEST and rng.random() < 0.4):
        return []
    if longer == right - left:
        x = rng.randint(left + SMALLEST, right - SMALLEST)
        return [
            _down(x, top, bottom),
            *_partitions(rng, left, top, x, bottom),
            *_partitions(rng, x, top, right, bottom),
        ]
    y = rng.randint(top + SMALLEST, bottom - SMALLEST)
    return [_across(left, right, y), *_partitions(rng, left, top, right, y), *_partitions(rng, left, y, right, bottom)]
