"""A battlefield's paths and lines of fire as networkx graphs, filled from the answers that the engine gets."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import Any, Final, Self, cast

from skirmish.engine.terrain.survey import NO_DOOR, NO_LINE, Sightlines
from skirmish.ground.battlefield import Battlefield, Graph, cheapest
from skirmish.ground.lazy_graph import Edges, Facts, LazyGraph

KEPT_SPOTS: Final = 13_000_000
"""In all the views that a graph keeps. It is enough for every view of a grid of 60 by 60."""
_IN_SIGHT: Final = bytes([1] * NO_LINE + [0])


def node_facts(field: Battlefield, spot: int) -> Facts:
    x, y = field.x[spot] / 100, field.y[spot] / 100
    return {"spot": spot, "x": x, "y": y, "cover": field.shelter[spot], "concealment": field.concealment[spot]}


class Answers(ABC):
    """The `Source` of a graph's edges."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def graph(self) -> LazyGraph:
        nodes = {name: node_facts(self.field, spot) for spot, name in enumerate(self.field.names)}
        return LazyGraph.over(nodes, Edges(self))

    def ends(self, node: str, outward: bool) -> Sequence[str]:
        spot = self.field.numbers.get(node)
        return () if spot is None else [self.field.names[end] for end in self.neighbours(spot, outward)]

    def has(self, start: str, end: str) -> bool:
        a, b = self.field.numbers.get(start), self.field.numbers.get(end)
        return a is not None and b is not None and self.joins(a, b)

    def facts(self, start: str, end: str) -> Facts:
        return self.describe(self.field.numbers[start], self.field.numbers[end])

    @abstractmethod
    def neighbours(self, spot: int, outward: bool) -> Sequence[int]: ...

    @abstractmethod
    def joins(self, a: int, b: int) -> bool: ...

    @abstractmethod
    def describe(self, a: int, b: int) -> Facts: ...


class Paths(Answers):
    def neighbours(self, spot: int, outward: bool) -> Sequence[int]:
        return list(cheapest(self.field.ways(spot))) if outward else self._starts[spot]

    @cached_property
    def _starts(self) -> list[list[int]]:
        starts: list[list[int]] = [[] for _ in self.field.names]
        for spot in range(len(starts)):
            for end in {way.to for way in self.field.ways(spot)}:
                starts[end].append(spot)
        return starts

    def joins(self, a: int, b: int) -> bool:
        return any(way.to == b for way in self.field.ways(a))

    def describe(self, a: int, b: int) -> Facts:
        way = cheapest(way for way in self.field.ways(a) if way.to == b)[b]
        door = "" if way.door == NO_DOOR else self.field.doors[way.door].name
        return {"door": door, "metres": way.length / 100, "cost": way.cost, "moves": way.moves, "fall": way.fall / 100}


class Lines(Answers):
    def __init__(self, field: Battlefield) -> None:
        super().__init__(field)
        self._views: dict[int, Sightlines] = {}

    def view(self, origin: int) -> Sightlines:
        if origin not in self._views:
            if len(self._views) * len(self.field.names) > KEPT_SPOTS:
                del self._views[next(iter(self._views))]
            view = self.field.view(origin)
            # The engine's own rows cannot be pickled, and a graph must be.
            doors = None if view.doors is None else array("i", bytes(view.doors))
            self._views[origin] = view._replace(doors=doors)
        return self._views[origin]

    def neighbours(self, spot: int, outward: bool) -> Sequence[int]:
        ends = list(compress(range(len(self.field.names)), self.view(spot).cover.translate(_IN_SIGHT)))
        ends.remove(spot)
        return ends

    def _line(self, a: int, b: int) -> tuple[int, Sightlines, int]:
        """Its cover, and a view that has it, with its place there. Sight is mutual, so either end's will do."""
        if b in self._views and a not in self._views:
            return self._views[b].own_cover[a], self._views[b], a
        view = self.view(a)
        return view.cover[b], view, b

    def joins(self, a: int, b: int) -> bool:
        return a != b and self._line(a, b)[0] != NO_LINE

    def describe(self, a: int, b: int) -> Facts:
        cover, view, far = self._line(a, b)
        passed = () if view.doors is None else view.door_sets[cast(Sequence[int], view.doors)[far]]
        doors = ", ".join([self.field.doors[door].name for door in passed])
        return {"cover": cover, "metres": self.field.apart(a, b) / 100, "doors": doors}


def paths_of(field: Battlefield) -> Graph:
    """Where one can walk, as a new graph that is the caller's to edit."""
    return Paths(field).graph()


def lines_of(field: Battlefield, origin: int | None = None) -> Graph:
    """The same of the lines of fire, from shooter to target: all of them, or those from one spot."""
    graph = Lines(field).graph()
    if origin is not None:
        lines = list(graph.edges(field.names[origin], data=True))
        graph.clear_edges()
        graph.add_edges_from(lines)
    return graph
