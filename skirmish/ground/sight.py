"""Lines of fire and cover from one square to all the others.

Targets are sorted by bearing, so each barrier is tried only against those that lie in its direction. Every test is
exact and is the same from either end, which makes sight mutual. A line that so much as touches a barrier crosses it,
so none slips between two walls that meet at a corner.
"""

from array import array
from collections.abc import Iterator
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.survey import NO_LINE, View
from skirmish.ground.barriers import EYE, Barriers
from skirmish.ground.plan import UNIT, Ints, Kind

NEXT_TO: Final = UNIT * 3 // 2
"""A barrier gives cover when the shot crosses it in the target's square or the next."""
HIGH_GROUND: Final = 200
PAIRS_AT_ONCE: Final = 200_000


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


class Sight:
    def __init__(self, x: Ints, y: Ints, floor: Ints, cover: Ints, barriers: Barriers, height_cover: int) -> None:
        self._x, self._y, self._eye = x, y, floor + EYE
        self._cover, self._height_cover = cover.astype(np.uint8), height_cover
        self._level = bool(floor.min() == floor.max())
        barriers = barriers[barriers.top >= self._eye.min()]
        blocks = barriers.of(Kind.WALL, Kind.CLIFF)
        self._walls, self._others = barriers[blocks], barriers[~blocks]

    def view(self, origin: int) -> View:
        x, y = self._x - self._x[origin], self._y - self._y[origin]
        bearing = _bearing(x, y)
        targets = np.argsort(bearing)
        seen = np.ones(len(x), bool)
        for crossed in self._crossings(origin, self._walls, targets, bearing, fronts_only=self._level):
            seen[crossed.target] = False

        cover, own = self._cover.copy(), np.full(len(x), self._cover[origin])
        others, doors = self._others, []
        for target, barrier, part, whole in self._crossings(origin, others, targets[seen[targets]], bearing):
            door = others.door[barrier]
            doors.append(np.stack([door, target])[:, door >= 0])
            span = np.maximum(np.abs(x[target]), np.abs(y[target]))
            # Nothing comes between neighbours, and a low wall is no help to someone on top of it.
            worth = np.where(span >= NEXT_TO, others.cover[barrier], 0).astype(np.uint8)
            thin, facing = others.solid[barrier] == 0, self._turn(origin, others)[barrier] > 0
            theirs = (span * (whole - part) < NEXT_TO * whole) & (thin | ~facing)
            ours = (span * part < NEXT_TO * whole) & (thin | facing)
            np.maximum.at(cover, target[theirs], worth[theirs])
            np.maximum.at(own, target[ours], worth[ours])
        if not self._level:
            rise = self._eye - self._eye[origin]
            cover[(rise >= HIGH_GROUND) & (cover < self._height_cover)] = self._height_cover
            own[(rise <= -HIGH_GROUND) & (own < self._height_cover)] = self._height_cover
        cover[~seen] = own[~seen] = NO_LINE
        cover[origin] = own[origin] = 0
        if not any(passed.size for passed in doors):
            return View(cover.tobytes(), own.tobytes())
        return View(cover.tobytes(), own.tobytes(), *_door_sets(np.hstack(doors), len(x)))

    def _turn(self, origin: int, barriers: Barriers) -> Ints:
        """Above 0 where the origin is in front of a barrier, below 0 behind it, and 0 in line with it."""
        x, y = self._x[origin], self._y[origin]
        turn: Ints = (barriers.x0 - x) * (barriers.y1 - y) - (barriers.y0 - y) * (barriers.x1 - x)
        return turn

    def _crossings(
        self, origin: int, barriers: Barriers, targets: Ints, bearing: NDArray[np.float64], fronts_only: bool = False
    ) -> Iterator[Crossings]:
        """Every meeting of a barrier with the line to one of `targets`, which are in order of bearing."""
        if not len(barriers):
            return
        x, y, eye = self._x[origin], self._y[origin], self._eye[origin]
        turn = self._turn(origin, barriers)
        sign, parts = np.sign(turn), np.abs(turn)
        ends = _bearing(barriers.x0 - x, barriers.y0 - y), _bearing(barriers.x1 - x, barriers.y1 - y)
        start, end = np.where(turn > 0, *ends), np.where(turn > 0, *ends[::-1])
        first = np.searchsorted(bearing[targets], start, "left")
        counts = np.searchsorted(bearing[targets], end, "right") + len(targets) * (end < start) - first
        counts[(turn == 0) | (fronts_only & (turn < 0) & (barriers.solid == 1))] = 0
        along_x, along_y = (barriers.x1 - barriers.x0) * sign, (barriers.y1 - barriers.y0) * sign
        twice_round = np.concatenate([targets, targets])
        target_x, target_y = self._x[twice_round] - x, self._y[twice_round] - y

        batches = np.flatnonzero(np.diff(np.cumsum(counts) // PAIRS_AT_ONCE)) + 1
        for batch in np.split(np.arange(len(barriers)), batches):
            sizes = counts[batch]
            barrier = np.repeat(batch, sizes)
            place = np.arange(len(barrier)) + np.repeat(first[batch] + sizes - np.cumsum(sizes), sizes)
            whole = target_x[place] * along_y[barrier] - target_y[place] * along_x[barrier]
            beyond = np.flatnonzero(whole > parts[barrier])
            barrier, whole = barrier[beyond], whole[beyond]
            crossed = Crossings(twice_round[place[beyond]], barrier, parts[barrier], whole)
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
