"""The least cost from one square to all the others."""

from collections.abc import Iterable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from skirmish.engine.terrain.survey import NO_ROUTE


class Network:
    def __init__(self, firsts: Iterable[int], ends: Iterable[int], costs: Iterable[int], band: i64) -> None:
        """The steps from a spot are those from its entry in `firsts` up to the next. Few cost less than `band`."""
        self.firsts: Final = vec[i32](firsts)
        self.ends: Final = vec[i32](ends)
        self.costs: Final = vec[i32](costs)
        self.band: Final = band

    def least_costs(self, origin: i64) -> vec[i32]:
        """Dijkstra's search with no heap: it takes a band of costs at a time, and goes back to a spot if it must."""
        firsts, ends, costs, size = self.firsts, self.ends, self.costs, len(self.firsts) - 1
        least, is_waiting = vec[i32]([NO_ROUTE] * size), vec[u8](bytes(size))
        waiting, later = vec[i32]([0] * size), vec[i32]([0] * size)
        least[origin], waiting[0] = 0, i32(origin)
        count, lowest = i64(1), i64(0)
        while count > 0:
            limit, left = lowest + self.band, i64(0)
            lowest = NO_ROUTE
            for index in range(count):
                spot = i64(waiting[index])
                so_far = i64(least[spot])
                if so_far > limit:
                    later[left], lowest = waiting[index], min(lowest, so_far)
                    left += 1
                    continue
                is_waiting[spot] = 0
                for step in range(i64(firsts[spot]), i64(firsts[spot + 1])):
                    end, cost = i64(ends[step]), so_far + i64(costs[step])
                    if cost < i64(least[end]):
                        least[end], lowest = i32(cost), min(lowest, cost)
                        if is_waiting[end] == 0:
                            is_waiting[end], later[left] = 1, ends[step]
                            left += 1
            waiting, later, count = later, waiting, left
        return least
