"""The search for a way from one spot to others."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.terrain.ground import Ground
from skirmish.engine.terrain.rows import Hop
from skirmish.engine.vocabulary import NOTHING, NOWHERE

SPOT_BITS: Final = 22
LOT_BITS: Final = 10
"""An entry in the queue is one number: the least cost, then a lot that parts equal costs, then the spot."""
DEAREST: Final[i64] = (1 << 30) - 1
UNREACHED: Final[i64] = 1 << 62


class Paths:
    """A* search, a spot at a time, so that whoever runs it can judge each spot and stop early."""

    def __init__(self, x: vec[i64], y: vec[i64]) -> None:
        size = len(x)
        self.x: Final = x
        self.y: Final = y
        self.reached: Final = vec[i64]([0] * size)
        self.reached_count: i64 = 0
        self.cost: Final = vec[i64]([UNREACHED] * size)
        self.at_least: Final = vec[i64]([0] * size)
        """The cost, and the straight way on to the box."""
        self.walked: Final = vec[i64]([0] * size)
        self.before: Final = vec[i64]([0] * size)
        self.by: Final = vec[i64]([0] * size)
        """Which of the steps from the spot before leads to each."""
        self.queue = vec[i64]()
        self.waiting: i64 = 0
        self.start: i64 = NOWHERE
        self.lot: i64 = 0
        self.aimed = False
        self.west: i64 = 0
        self.east: i64 = 0
        self.north: i64 = 0
        self.south: i64 = 0
        """A box round every spot that an `aimed` search could want."""

    def begin(self, start: i64, lot: i64) -> None:
        for index in range(self.reached_count):
            self.cost[self.reached[index]] = UNREACHED
        self.reached_count = 0
        self.start, self.lot, self.waiting, self.aimed = start, lot & 0xFFFFFF | 1, 0, False
        self.offer(start, 0, 0, NOWHERE, NOTHING)

    def aim_at(self, spot: i64) -> None:
        """Widen the box. Call it before the first `next`."""
        x, y = self.x[spot], self.y[spot]
        if not self.aimed:
            self.aimed, self.west, self.east, self.north, self.south = True, x, x, y, y
        self.west, self.east = min(self.west, x), max(self.east, x)
        self.north, self.south = min(self.north, y), max(self.south, y)

    def way_on(self, spot: i64) -> i64:
        x, y = self.x[spot], self.y[spot]
        across = max(i64(0), max(self.west - x, x - self.east))
        down = max(i64(0), max(self.north - y, y - self.south))
        return max(across, down) + (min(across, down) * 3 >> 3)

    def could_better(self, spot: i64, cost: i64) -> bool:
        return cost < self.cost[spot]

    def offer(self, spot: i64, cost: i64, walked: i64, before: i64, by: i64) -> None:
        if not self.could_better(spot, cost):
            return
        at_least = cost + self.way_on(spot) if self.aimed else cost
        if at_least > DEAREST:
            return
        if self.cost[spot] == UNREACHED:
            self.reached[self.reached_count] = spot
            self.reached_count += 1
        self.at_least[spot], self.cost[spot], self.walked[spot] = at_least, cost, walked
        self.before[spot], self.by[spot] = before, by
        lot = ((spot + 1) * self.lot >> 14) & ((1 << LOT_BITS) - 1)
        entry = (at_least << LOT_BITS | lot) << SPOT_BITS | spot
        if self.waiting == len(self.queue):
            self.queue = append(self.queue, entry)
        queue, slot = self.queue, self.waiting
        self.waiting += 1
        while slot > 0 and queue[(slot - 1) >> 1] > entry:
            queue[slot] = queue[(slot - 1) >> 1]
            slot = (slot - 1) >> 1
        queue[slot] = entry

    def next(self) -> i64:
        """The cheapest spot that has not been given yet, or NOWHERE."""
        while self.waiting > 0:
            entry = self.pop()
            spot = entry & ((1 << SPOT_BITS) - 1)
            if entry >> (SPOT_BITS + LOT_BITS) == self.at_least[spot]:
                return spot
        return NOWHERE

    def hop_to(self, ground: Ground, spot: i64) -> Hop:
        """The last of the way there."""
        return ground.junction(self.before[spot]).hops[self.by[spot]]

    def hops_to(self, ground: Ground, spot: i64) -> vec[Hop]:
        """From where the search began, to a spot that it has reached."""
        hops = vec[Hop]()
        while spot != self.start:
            hops = append(hops, self.hop_to(ground, spot))
            spot = self.before[spot]
        for index in range(len(hops) // 2):
            hops[index], hops[len(hops) - 1 - index] = hops[len(hops) - 1 - index], hops[index]
        return hops

    def pop(self) -> i64:
        """heapq would make an object of every entry."""
        queue, slot = self.queue, i64(0)
        self.waiting -= 1
        least, last, size = queue[0], queue[self.waiting], self.waiting
        while 2 * slot + 1 < size:
            child = 2 * slot + 1
            # With no branch, since it could not be foreseen. Just past the end is `last`, which does no harm.
            child += i64(queue[child + 1] < queue[child])
            if queue[child] >= last:
                break
            queue[slot] = queue[child]
            slot = child
        queue[slot] = last
        return least
