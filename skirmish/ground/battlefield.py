"""What every kind of map becomes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import hypot
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from skirmish.engine.terrain.survey import NO_DOOR, NO_LINE, Door, Sightlines, Way
from skirmish.errors import Fault

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.DiGraph[str]"
Drawing = dict[str, Any]
DRAWING_VERSION: Final = 1
MOST_SPOTS: Final = 40_000
SURFACES: Final = {"hard": 1, "ordinary": 0, "soft": -1}


def drop(to: int, height: int, surface: str, move: int) -> Way:
    """A jump down. It takes a move, but routes go far round to avoid it, and further for a higher one."""
    return Way(to, move, 3 * move + 20 * height, moves=1, fall=height, surface=SURFACES[surface])


def refuse(faults: Sequence[Fault]) -> None:
    """Raise whatever faults there are, all at once."""
    if len(faults) == 1:
        raise faults[0]
    if faults:
        raise ExceptionGroup("The map has faults", faults)


class Battlefield(ABC):
    """A map as the engine's Survey, as networkx graphs, and as a drawing. Graphs and drawings are in metres."""

    names: Sequence[str]
    x: Sequence[int]
    y: Sequence[int]
    shelter: Sequence[int]
    concealment: Sequence[int]
    edge: Sequence[bool]
    """Whether one could walk off the map from each spot."""
    doors: Sequence[Door] = ()
    square: int = 0
    one_way: bool = False
    places: dict[str, tuple[int, ...]]
    """The spots of each name that the user gave, the most central first."""

    @abstractmethod
    def ways(self, spot: int) -> Sequence[Way]: ...

    @abstractmethod
    def view(self, origin: int) -> Sightlines: ...

    @abstractmethod
    def costs_from(self, origin: int) -> Iterable[int]: ...

    @abstractmethod
    def costs_to(self, destination: int) -> Iterable[int]: ...

    @abstractmethod
    def label(self, spot: int) -> str:
        """What a story calls this spot."""

    @abstractmethod
    def _features(self) -> Drawing:
        """The parts of the drawing that this kind of map has."""

    @property
    def door_numbers(self) -> dict[str, int]:
        """Each door, by every name that it has."""
        return {door.name: number for number, door in enumerate(self.doors)}

    def region(self, spot: int) -> int:
        """A number that spots share when there is a way on foot between them, through doors if need be.

        It serves to tell the parts of a place apart. A position has no parts, so all of them have the same.
        """
        return 0

    @property
    def place_names(self) -> tuple[str, ...]:
        """The names that the user gave, without those of waypoints and squares."""
        return tuple(self.places)

    def place(self, name: str) -> tuple[int, ...] | None:
        """The spots of a position, area, waypoint or square, the most central first."""
        exact, folded = self._index
        return exact.get(name) or folded.get(name.casefold())

    @cached_property
    def _index(self) -> tuple[dict[str, tuple[int, ...]], dict[str, tuple[int, ...]]]:
        exact = self.places | {name: (spot,) for spot, name in enumerate(self.names)}
        return exact, {name.casefold(): exact[name] for name in sorted(exact)}

    @cached_property
    def paths(self) -> Graph:
        """Where one can walk. Edges have `metres` of a move, the `cost` that routes weigh in centimetres, and more."""
        graph = self._spots()
        for spot, name in enumerate(self.names):
            # Of a climb and a jump between the same two spots, the cheaper is written last.
            for way in sorted(self.ways(spot), key=lambda way: -way.cost):
                door = "" if way.door == NO_DOOR else self.doors[way.door].name
                facts = {"metres": way.length / 100, "cost": way.cost, "moves": way.moves, "fall": way.fall / 100}
                graph.add_edge(name, self.names[way.to], door=door, **facts)
        return graph

    @cached_property
    def lines(self) -> Graph:
        """Every line of fire, from shooter to target. On a big grid this is millions of edges: use `lines_from`."""
        return self.lines_from(*range(len(self.names)))

    def lines_from(self, *origins: int) -> Graph:
        """The lines of fire from these spots, with the target's `cover`, `metres`, and any `doors` on the way."""
        graph = self._spots()
        for origin in origins:
            for target, metres, cover, doors in self.targets(origin):
                passed = ", ".join(door.name for door in doors)
                graph.add_edge(self.names[origin], self.names[target], cover=cover, metres=metres, doors=passed)
        return graph

    def targets(self, origin: int) -> Iterator[tuple[int, float, int, list[Door]]]:
        """Each other spot in sight with every door open: its range in metres, its cover, and the doors on the way."""
        view = self.view(origin)
        doors = [[self.doors[door] for door in passed] for passed in view.door_sets]
        passes = bytes(len(view.cover)) if view.doors is None else view.doors
        for target, (cover, passed) in enumerate(zip(view.cover, passes, strict=True)):
            if cover != NO_LINE and target != origin:
                metres = round(hypot(self.x[target] - self.x[origin], self.y[target] - self.y[origin])) / 100
                yield target, metres, cover, doors[passed]

    def _spots(self) -> Graph:
        # A fight on a grid needs no graph, and networkx is slow to import.
        import networkx as nx

        graph: Graph = nx.DiGraph()
        for spot, name in enumerate(self.names):
            x, y = self.x[spot] / 100, self.y[spot] / 100
            graph.add_node(name, spot=spot, x=x, y=y, cover=self.shelter[spot], concealment=self.concealment[spot])
        return graph

    def drawing(self) -> Drawing:
        """The map as plain JSON data, in metres with y growing downward. `draw.py` needs nothing else."""
        lists = "positions paths lines terrain heights cliffs walls low_walls windows doors areas"
        blank = {"version": DRAWING_VERSION, "square": self.square / 100, "image": None}
        return blank | {key: [] for key in lists.split()} | self._features()
