"""What can be walked to, and seen, from where."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.terrain.survey import NO_LINE, NO_ROUTE
from skirmish.ground import Battlefield

Spots = NDArray[np.bool_]
"""A flag for each spot of the map."""

MOST_VIEWS = 300
"""From more squares than this, sight is tried only from their edges and their cover, which includes high ground."""


class Reach:
    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self._ranges: list[tuple[Spots, Spots]] = []
        """Spots that all lead to one another, and everywhere that they lead."""
        self._sights: dict[tuple[bytes, bytes, bool], bool] = {}

    def only(self, spots: Iterable[int] = ()) -> Spots:
        flags = np.zeros(len(self.field.names), np.bool_)
        flags[list(spots)] = True
        return flags

    def union(self, parts: Iterable[Spots]) -> Spots:
        flags = self.only()
        for part in parts:
            flags |= part
        return flags

    def costs_from(self, spot: int) -> NDArray[np.int64]:
        return np.fromiter(self.field.costs_from(spot), np.int64)

    def costs_to(self, spot: int) -> NDArray[np.int64]:
        return np.fromiter(self.field.costs_to(spot), np.int64)

    def on_foot(self, starts: Spots) -> Spots:
        """Everywhere that can be walked to from any of these."""
        reached = self.only()
        while (left := starts & ~reached).any():
            reached |= self._range_of(int(left.argmax()))
        return reached

    def _range_of(self, spot: int) -> Spots:
        for joined, known in self._ranges:
            if joined[spot]:
                return known
        reached: Spots = self.costs_from(spot) != NO_ROUTE
        self._ranges.append((reached & (self.costs_to(spot) != NO_ROUTE) if self.field.one_way else reached, reached))
        return reached

    def in_sight(self, some: Spots, others: Spots, doors_open: bool = True) -> bool:
        """Whether any line of fire joins them, with every door open or else as it starts."""
        if (some & others).any():
            return True
        key = some.tobytes(), others.tobytes(), doors_open
        if key not in self._sights:
            fewer, more = sorted((some, others), key=np.count_nonzero)
            self._sights[key] = any((self._view(spot, doors_open) & more).any() for spot in self._lookouts(fewer))
        return self._sights[key]

    def _lookouts(self, spots: Spots) -> list[int]:
        field = self.field
        every: list[int] = np.flatnonzero(spots).tolist()
        if not field.square or len(every) <= MOST_VIEWS:
            return every
        return [spot for spot in every if field.shelter[spot] or sum(spots[way.to] for way in field.ways(spot)) < 8]

    def _view(self, spot: int, doors_open: bool) -> Spots:
        view = self.field.view(spot)
        seen: Spots = np.frombuffer(view.cover, np.uint8) != NO_LINE
        if not doors_open and view.doors is not None:
            clear = np.array([all(self.field.doors[door].open for door in doors) for doors in view.door_sets])
            seen &= clear[np.fromiter(view.doors, np.intp)]
        return seen

    def nearest(self, some: Spots, others: Spots) -> tuple[int, int]:
        """A spot of each, as close as any two are. Neither is a waypoint, if that can be helped."""
        from scipy.spatial import KDTree

        these, those = (np.flatnonzero(x & self._named if (x & self._named).any() else x) for x in (some, others))
        points = np.column_stack((self.field.x, self.field.y))
        gaps, which = KDTree(points[those]).query(points[these])
        best = int(np.argmin(gaps))
        return int(these[best]), int(those[np.asarray(which)[best]])

    @cached_property
    def _named(self) -> Spots:
        return ~self.only() if self.field.square else self.only(spots[0] for spots in self.field.places.values())
