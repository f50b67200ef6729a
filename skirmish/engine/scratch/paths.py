"""The search for a way from one spot to others."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from skirmish.engine.terrain.ground import Ground
from skirmish.engine.terrain.rows import Hop
from skirmish.engine.vocabulary import NOTHING, NOWHERE

SPOT_BITS: Final = 22
LOT_BITS: Final = 10
"""An entry in the queue is one number: the least cost, then a lot that parts equal costs, then the spot."""
DEAREST: Final[i64] = (1 << 30) - 1
STEP: Final[i64] = 4
"""Numbers to a step: its end, cost, length and moves."""


class Paths:
    """A* search, a spot at a time, so that whoever runs it can judge each spot and stop early."""

    def __init__(self, x: vec[i64], y: vec[i64]) -> None:
        size = len(x)
        self.x: Final = x
        self.y: Final = y
        self.search: i64 = 0
        self.reached_in: Final = vec[i64]([0] * size)
        self.cost: Final = vec[i64]([0] * size)
        self.at_least: Final = vec[i64]([0] * size)
        """The cost, and the straight way on to the box."""
        self.walked: Final = vec[i64]([0] * size)
        self.before: Final = vec[i64]([0] * size)
        self.by: Final = vec[i64]([0] * size)
        """Which of the steps from the spot before leads to each."""
        self.steps = vec[i32]()
        self.first_step: Final = vec[i32]([0] * size)
        """Each spot's steps, after their count. Searches spend most of their time here, and objects are scattered."""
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
        self.search += 1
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

    def steps_from(self, ground: Ground, spot: i64) -> i64:
        """Where a spot's are in `steps`, which this may replace."""
        if self.first_step[spot] == 0:
            self.copy_steps(ground, spot)
        return i64(self.first_step[spot])

    def copy_steps(self, ground: Ground, spot: i64) -> None:
        hops = ground.junction(spot).hops
        steps = append(self.steps, i32(len(hops)))
        self.first_step[spot] = i32(len(steps))
        for hop in hops:
            steps = append(append(steps, i32(hop.to)), i32(min(hop.cost, DEAREST)))
            steps = append(append(steps, i32(min(hop.length, DEAREST))), i32(hop.moves))
        self.steps = steps

    def could_better(self, spot: i64, cost: i64) -> bool:
        return self.reached_in[spot] != self.search or cost < self.cost[spot]

    def offer(self, spot: i64, cost: i64, walked: i64, before: i64, by: i64) -> None:
        if not self.could_better(spot, cost):
            return
        at_least = cost + self.way_on(spot) if self.aimed else cost
        if at_least > DEAREST:
            return
        self.at_least[spot] = at_least
        self.reached_in[spot], self.cost[spot], self.walked[spot] = self.search, cost, walked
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

    def hops_to(self, ground: Ground, spot: i64) -> vec[Hop]:
        """From where the search began, to a spot that it has reached."""
        hops = vec[Hop]()
        while spot != self.start:
            hops = append(hops, ground.junction(self.before[spot]).hops[self.by[spot]])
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
            if child + 1 < size and queue[child + 1] < queue[child]:
                child += 1
            if queue[child] >= last:
                break
            queue[slot] = queue[child]
            slot = child
        queue[slot] = last
        return least
