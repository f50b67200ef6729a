"""Lines of fire and cover from one square to all the others.

Targets are sorted by bearing, so each barrier is tried only against those that lie in its direction. Every test is
exact and is the same from either end, which makes sight mutual. A line that so much as touches a barrier crosses it,
so none slips between two walls that meet at a corner.
"""

from array import array
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.terrain.survey import NO_LINE, Sightlines
from skirmish.ground.barriers import EYE, Barriers
from skirmish.ground.floor_plan import UNIT, Ints, Kind, Mask

NEXT_TO: Final = UNIT * 3 // 2
"""A barrier gives cover when the shot crosses it in the target's square or the next."""
HIGH_GROUND: Final = 200
NEAREST_WALLS: Final = 100
PAIRS_AT_ONCE: Final = 100_000


class Crossings(NamedTuple):
    """Each line meets its barrier `part / whole` of the way from the origin."""

    target: Ints
    barrier: Ints
    part: Ints
    whole: Ints


def _bearing(x: Ints, y: Ints) -> NDArray[np.float64]:
    """Rises from 0 to 4 round the circle. Unlike an angle, it is exactly equal for points in the same direction."""
    lean: NDArray[np.float64] = x / np.maximum(np.abs(x) + np.abs(y), 1)
    return np.where(y >= 0, 1 - lean, 3 + lean)


class Fan(NamedTuple):
    """Targets in order of bearing from an origin, with their offsets from it."""

    origin: int
    spots: Ints
    bearing: NDArray[np.float64]
    x: Ints
    y: Ints

    def only(self, wanted: Mask) -> "Fan":
        kept = np.flatnonzero(wanted[self.spots])
        return Fan(self.origin, self.spots[kept], self.bearing[kept], self.x[kept], self.y[kept])


class Sight:
    def __init__(self, x: Ints, y: Ints, floor: Ints, cover: Ints, barriers: Barriers, height_cover: int) -> None:
        self._x, self._y, self._eye = x, y, floor + EYE
        self._cover, self._height_cover = cover.astype(np.uint8), height_cover
        self._level = bool(floor.min() == floor.max())
        barriers = barriers[barriers.top >= self._eye.min()]
        blocks = barriers.of(Kind.WALL, Kind.CLIFF)
        self._walls, self._others = barriers[blocks], barriers[~blocks]

    def view(self, origin: int) -> Sightlines:
        x, y = self._x - self._x[origin], self._y - self._y[origin]
        bearing = _bearing(x, y)
        spots = np.argsort(bearing)
        fan, seen = Fan(origin, spots, bearing[spots], x[spots], y[spots]), np.ones(len(x), bool)
        for walls in self._nearest_first(origin):
            for crossed in self._crossings(fan, walls):
                seen[crossed.target] = False
            fan = fan.only(seen)

        cover, own = self._cover.copy(), np.full(len(x), self._cover[origin])
        others, doors = self._others, []
        facing = self._turn(origin, others) > 0
        for target, barrier, part, whole in self._crossings(fan, others):
            door = others.door[barrier]
            doors.append(np.stack([door[door >= 0], target[door >= 0]]))
            span = np.maximum(np.abs(x[target]), np.abs(y[target]))
            # Nothing comes between neighbours, and a low wall is no help to someone on top of it.
            worth = (others.cover[barrier] * (span >= NEXT_TO)).astype(np.uint8)
            thin = others.solid[barrier] == 0
            theirs = (span * (whole - part) < NEXT_TO * whole) & (thin | ~facing[barrier])
            ours = (span * part < NEXT_TO * whole) & (thin | facing[barrier])
            np.maximum.at(cover, target[theirs], worth[theirs])
            np.maximum.at(own, target[ours], worth[ours])
        if not self._level:
            rise = self._eye - self._eye[origin]
            cover[(rise >= HIGH_GROUND) & (cover < self._height_cover)] = self._height_cover
            own[(rise <= -HIGH_GROUND) & (own < self._height_cover)] = self._height_cover
        cover[~seen] = own[~seen] = NO_LINE
        cover[origin] = own[origin] = 0
        if not any(passed.size for passed in doors):
            return Sightlines(cover.tobytes(), own.tobytes())
        return Sightlines(cover.tobytes(), own.tobytes(), *_door_sets(np.hstack(doors), len(x)))

    def _nearest_first(self, origin: int) -> Iterator[Barriers]:
        """The walls in growing lots. The nearest hide most of the map, which the rest need then not be tried on."""
        walls = self._walls
        # On level ground, a line that meets the back of something solid has met its front already.
        useful = np.flatnonzero((not self._level) | (walls.solid == 0) | (self._turn(origin, walls) > 0))
        apart = np.abs(walls.x0 + walls.x1 - 2 * self._x[origin]) + np.abs(walls.y0 + walls.y1 - 2 * self._y[origin])
        rest, size = useful[np.argsort(apart[useful])], NEAREST_WALLS
        while len(rest):
            size = size if len(rest) > 2 * size else len(rest)
            yield walls[rest[:size]]
            rest, size = rest[size:], size * 8

    def _turn(self, origin: int, barriers: Barriers) -> Ints:
        """Above 0 where the origin is in front of a barrier, below 0 behind it, and 0 in line with it."""
        x, y = self._x[origin], self._y[origin]
        turn: Ints = (barriers.x0 - x) * (barriers.y1 - y) - (barriers.y0 - y) * (barriers.x1 - x)
        return turn

    def _crossings(self, fan: Fan, barriers: Barriers) -> Iterator[Crossings]:
        """Every meeting of a barrier with a line of the fan."""
        x, y, eye = self._x[fan.origin], self._y[fan.origin], self._eye[fan.origin]
        turn = self._turn(fan.origin, barriers)
        sign, parts = np.sign(turn), np.abs(turn)
        ends = _bearing(barriers.x0 - x, barriers.y0 - y), _bearing(barriers.x1 - x, barriers.y1 - y)
        start, end = np.where(turn > 0, *ends), np.where(turn > 0, *ends[::-1])
        first = fan.bearing.searchsorted(start, "left")
        counts = (fan.bearing.searchsorted(end, "right") + len(fan.spots) * (end < start) - first) * (turn != 0)
        along_x, along_y = (barriers.x1 - barriers.x0) * sign, (barriers.y1 - barriers.y0) * sign
        # A barrier may lie across the place where bearings start again.
        spots, target_x, target_y = (np.concatenate([column, column]) for column in (fan.spots, fan.x, fan.y))

        lot = counts.cumsum() // PAIRS_AT_ONCE
        for low, high in pairwise([0, *(np.flatnonzero(lot[1:] != lot[:-1]) + 1).tolist(), len(lot)]):
            these, sizes = slice(low, high), counts[low:high]
            place = np.arange(sizes.sum()) + (first[these] + sizes - sizes.cumsum()).repeat(sizes)
            whole = target_x[place] * along_y[these].repeat(sizes) - target_y[place] * along_x[these].repeat(sizes)
            beyond = np.flatnonzero(whole > parts[these].repeat(sizes))
            barrier, whole = np.arange(low, high).repeat(sizes)[beyond], whole[beyond]
            crossed = Crossings(spots[place[beyond]], barrier, parts[barrier], whole)
            if not self._level:
                under = (self._eye[crossed.target] - eye) * crossed.part <= (barriers.top[barrier] - eye) * whole
                crossed = Crossings(*(column[under] for column in crossed))
            yield crossed


def _door_sets(passed: Ints, spots: int) -> "tuple[array[int], list[tuple[int, ...]]]":
    """From a row of doors and a row of the targets behind them: which set each target is behind, and the sets."""
    which = np.zeros(spots, np.intc)
    sets: list[tuple[int, ...]] = [()]
    for door in np.flatnonzero(np.bincount(passed[0])).tolist():
        behind = passed[1][passed[0] == door]
        before = np.flatnonzero(np.bincount(which[behind]))
        which[behind] = len(sets) + np.searchsorted(before, which[behind])
        sets += [(*sets[index], door) for index in before]
    return array("i", which.tobytes()), sets
