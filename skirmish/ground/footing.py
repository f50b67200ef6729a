"""Where one stands in each square, and which barriers lie close by."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from skirmish.ground.barriers import NEXT_TO, Barriers
from skirmish.ground.floor_plan import UNIT, Ints, Kind, Mask

ELBOW_ROOM: Final = UNIT // 8
SHUFFLES: Final = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
RING: Final = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if 2 in (abs(x), abs(y))]


def touching(x0: Ints, y0: Ints, x1: Ints, y1: Ints, barriers: Barriers) -> tuple[Mask, Mask]:
    """Whether each line crosses or touches its barrier, and whether it starts in front of it."""
    along_x, along_y = barriers.x1 - barriers.x0, barriers.y1 - barriers.y0
    start = np.sign(along_x * (y0 - barriers.y0) - along_y * (x0 - barriers.x0))
    end = np.sign(along_x * (y1 - barriers.y0) - along_y * (x1 - barriers.x0))
    left = np.sign((x1 - x0) * (barriers.y0 - y0) - (y1 - y0) * (barriers.x0 - x0))
    right = np.sign((x1 - x0) * (barriers.y1 - y0) - (y1 - y0) * (barriers.x1 - x0))
    return (start * end < 0) & (left * right <= 0), start > 0


class Footing:
    """The spots are the squares with room to stand, in reading order."""

    def __init__(self, room: Mask, barriers: Barriers) -> None:
        room = room.copy()
        barriers = barriers[~barriers.of(Kind.CLIFF)]
        square, barrier = _neighbours(room.shape, barriers)
        rows, columns = np.divmod(np.arange(room.size), room.shape[1])
        x, y = columns * UNIT + UNIT // 2, rows * UNIT + UNIT // 2
        thin = ((barriers.solid == 0) & ~barriers.of(Kind.CORNER))[barrier]
        room.flat[_shuffle(x, y, square[thin], barriers[barrier[thin]])] = False

        self.squares = np.flatnonzero(room)
        self.x, self.y = x[self.squares], y[self.squares]
        self.spot_at: Ints = np.full(room.shape, -1)
        self.spot_at[room] = np.arange(len(self.squares))
        wanted = room.flat[square]
        self._barriers, self._near = barriers, barrier[wanted]
        self._near_spot: Ints = self.spot_at.flat[square[wanted]]
        """Each barrier within two squares of a spot is numbered in `_near`, beside that spot here."""

    def near(self, spots: Ints) -> Barriers:
        return self._barriers[self._near[np.isin(self._near_spot, spots)]]

    def within(self, reach: int) -> tuple[Ints, Barriers]:
        """Pairs of a spot and a barrier, leaving out none that come this close both across and down."""
        spot, near, every = self._near_spot, self._near, self._barriers
        for at, one, other in ((self.x, every.x0, every.x1), (self.y, every.y0, every.y1)):
            low, high = np.minimum(one, other) - reach, np.maximum(one, other) + reach
            close = (low[near] <= at[spot]) & (at[spot] <= high[near])
            spot, near = spot[close], near[close]
        return spot, every[near]

    def shelter(self) -> Ints:
        """The best cover that barriers give each spot, trying sixteen directions."""
        best = np.zeros(len(self.x), np.int64)
        spot, near = self.within(NEXT_TO - 1)
        x, y, reach = self.x[spot], self.y[spot], NEXT_TO // 2 - 1
        wall = near.of(Kind.WALL)
        for across, down in RING:
            touched, facing = touching(x, y, x + across * reach, y + down * reach, near)
            clear = np.ones(len(best), bool)
            clear[spot[touched & wall]] = False
            covered = touched & (facing | (near.solid == 0)) & clear[spot]
            np.maximum.at(best, spot[covered], near.cover[covered])
        return best


def _neighbours(shape: tuple[int, ...], barriers: Barriers) -> tuple[Ints, Ints]:
    """Pairs of a square and a barrier that comes within two squares of it."""
    along_x, along_y = barriers.x1 - barriers.x0, barriers.y1 - barriers.y0
    samples = np.maximum(np.abs(along_x), np.abs(along_y)) * 2 // UNIT + 2
    barrier = np.repeat(np.arange(len(barriers)), samples)
    step = np.arange(len(barrier)) - np.repeat(np.cumsum(samples) - samples, samples)
    column = (barriers.x0[barrier] + along_x[barrier] * step // (samples[barrier] - 1)) // UNIT
    row = (barriers.y0[barrier] + along_y[barrier] * step // (samples[barrier] - 1)) // UNIT
    down, across = np.mgrid[-2:3, -2:3].reshape(2, -1, 1)
    row, column = row + down, column + across
    on_map = (row >= 0) & (row < shape[0]) & (column >= 0) & (column < shape[1])
    pairs = np.sort(((row * shape[1] + column) * len(barriers) + barrier)[on_map])
    return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(1, len(barriers)))


def _clearance(x: Ints, y: Ints, square: Ints, near: Barriers) -> NDArray[np.float64]:
    """The square of the distance from each point to its nearest barrier."""
    along_x, along_y = near.x1 - near.x0, near.y1 - near.y0
    off_x, off_y = x[square] - near.x0, y[square] - near.y0
    share = np.clip((off_x * along_x + off_y * along_y) / (along_x**2 + along_y**2), 0, 1)
    least = np.full(len(x), float(UNIT**2))
    np.minimum.at(least, square, (off_x - share * along_x) ** 2 + (off_y - share * along_y) ** 2)
    return least


def _shuffle(x: Ints, y: Ints, square: Ints, near: Barriers) -> Ints:
    """Where a thin wall runs through the middle of a square, stand to one side. Returns the squares with no room."""
    best = _clearance(x, y, square, near)
    cramped = best < ELBOW_ROOM**2
    square, near = square[cramped[square]], near[cramped[square]]
    middle_x, middle_y = x.copy(), y.copy()
    for across, down in SHUFFLES if cramped.any() else ():
        try_x, try_y = middle_x + across * UNIT // 4, middle_y + down * UNIT // 4
        clearance = _clearance(try_x, try_y, square, near)
        better = cramped & (clearance > best + 1)
        x[better], y[better], best[better] = try_x[better], try_y[better], clearance[better]
    return np.flatnonzero(best < ELBOW_ROOM**2 / 4)
