"""Random starts from which everyone can walk to everyone else."""

from math import isqrt
from random import Random

import numpy as np

from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.ground import Battlefield
from skirmish.ground.squares import square_name

APART = 800
"""Centimetres of walking between enemies at the start, on a map that has the room."""
TRIES = 2000


def starts(rng: Random, ground: Battlefield, sizes: list[int], together: list[bool]) -> list[list[str]]:
    """For each of two sides, a place for each person."""
    for attempt in range(TRIES):
        free = _region(rng, ground)
        if ground.square and len(free) < 2 * sum(sizes):
            continue
        sides = []
        for size, as_one in zip(sizes, together, strict=True):
            places = (_together if as_one else _scattered)(rng, ground, free, size) if free else None
            if not places:
                break
            sides.append(places)
            walks = np.min([_walks(ground, spot) for place in set(places) for spot in ground.place(place)], axis=0)
            free = [spot for spot in free if walks[spot] > (APART if attempt < TRIES / 10 else 0)]
        else:
            return sides
    raise ValueError(f"The map has no room for sides of {sizes}.")


def block_at(ground: Battlefield, spot: int, rows: int, columns: int) -> str:
    """A block such as `C4:F9` around a square. It may run off the map."""
    top = max(0, ground.y[spot] // ground.square - rows // 2)
    left = max(0, ground.x[spot] // ground.square - columns // 2)
    return f"{square_name(top, left)}:{square_name(top + rows - 1, left + columns - 1)}"


def _walks(ground, spot):
    return np.array(ground.costs_from(spot))


def _region(rng, ground):
    """The squares or positions that can be walked to, and back from, one taken at random."""
    spots = range(len(ground.names)) if ground.square else [each[0] for each in ground.places.values()]
    origin = rng.choice(spots)
    joined = np.maximum(_walks(ground, origin), np.array(ground.costs_to(origin))) < NO_ROUTE
    return [spot for spot in spots if joined[spot]]


def _together(rng, ground, free, size):
    middle = rng.choice(free)
    if not ground.square:
        return [ground.names[middle]] * size
    rows, columns = (isqrt(size) + rng.randint(1, 2) for _ in range(2))
    block = block_at(ground, middle, rows, columns)
    spots, walks = ground.place(block) or (), _walks(ground, middle)
    # A block that straddles a wall is not one place.
    whole = set(spots) <= set(free) and all(walks[spot] <= (rows + columns) * ground.square for spot in spots)
    return [block] * size if whole and len(spots) >= size else None


def _scattered(rng, ground, free, size):
    """Over the part of the map that is nearest to some spot, so that the enemy has room too."""
    near = sorted(free, key=_walks(ground, rng.choice(free)).__getitem__)[: len(free) // 2 + 1]
    if not ground.square:
        return [ground.names[spot] for spot in rng.choices(near, k=size)]
    return [ground.names[spot] for spot in rng.sample(near, size)] if len(near) >= size else None
