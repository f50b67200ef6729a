"""What every kind of map becomes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from math import hypot
from typing import TYPE_CHECKING, Any, Final, Self, TypeAlias

from skirmish.engine.terrain.survey import NO_LINE, Door, Sightlines, Way
from skirmish.errors import Fault
from skirmish.ground.line_edits import LineEdits, Runs
from skirmish.scenario.model.edits import Edits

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


def cheapest(ways: Iterable[Way]) -> dict[int, Way]:
    """The way to each neighbour. Of a climb and a jump to the same one, the cheaper counts."""
    return {way.to: way for way in sorted(ways, key=lambda way: -way.cost)}


def refuse(faults: Sequence[Fault]) -> None:
    """Raise whatever faults there are, all at once."""
    if len(faults) == 1:
        raise faults[0]
    if faults:
        raise ExceptionGroup("The map has faults", faults)


class Battlefield(ABC):
    """A map as the engine's Survey, and as a drawing in metres."""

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
    made_from: object
    """Equal for battlefields that differ in nothing but their edits."""
    edits: Edits = Edits.model_construct()
    spot_edits: Mapping[str, Mapping[int, int]] = {"cover": {}, "concealment": {}}
    """The values that the edits give, by spot."""
    line_edits: LineEdits | None = None
    _unedited: "Battlefield | None" = None

    @property
    def unedited(self) -> "Battlefield":
        return self._unedited or self

    def to_edit(self) -> Self:
        """A copy that shares whatever edits cannot change."""
        field = copy(self)
        field._unedited = self
        return field

    @abstractmethod
    def ways(self, spot: int) -> Sequence[Way]: ...

    @abstractmethod
    def set_ways(self, spot: int, ways: list[Way]) -> None:
        """Only on a copy from `to_edit`, before any route is asked for."""

    @abstractmethod
    def _unedited_view(self, origin: int) -> Sightlines: ...

    def view(self, origin: int) -> Sightlines:
        view = self._unedited_view(origin)
        return self.line_edits.laid_over(view, origin) if self.line_edits else view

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

    def shows(self, name: str) -> bool:
        """Whether the map has it, even if nobody can stand there."""
        return self.place(name) is not None

    @cached_property
    def _index(self) -> tuple[dict[str, tuple[int, ...]], dict[str, tuple[int, ...]]]:
        exact = self.places | {name: (spot,) for spot, name in enumerate(self.names)}
        return exact, {name.casefold(): exact[name] for name in sorted(exact)}

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each spot, by its own name."""
        return {name: spot for spot, name in enumerate(self.names)}

    def runs(self, name: str) -> Runs | None:
        """The spots that an edit means by a name."""
        spots = self.place(name)
        return None if spots is None else [range(spot, spot + 1) for spot in spots]

    def shorthand(self, spots: Iterable[int], spare: Callable[[int], bool] = lambda spot: False) -> list[str]:
        """Few names, whose `runs` are these spots. They may take in others that are `spare`."""
        return [self.names[spot] for spot in sorted(spots)]

    def apart(self, a: int, b: int) -> int:
        return round(hypot(self.x[a] - self.x[b], self.y[a] - self.y[b]))

    def targets(self, origin: int) -> Iterator[tuple[int, float, int, list[Door]]]:
        """Each other spot in sight with every door open: its range in metres, its cover, and the doors on the way."""
        view = self.view(origin)
        doors = [[self.doors[door] for door in passed] for passed in view.door_sets]
        passes = bytes(len(view.cover)) if view.doors is None else view.doors
        for target, (cover, passed) in enumerate(zip(view.cover, passes, strict=True)):
            if cover != NO_LINE and target != origin:
                yield target, self.apart(origin, target) / 100, cover, doors[passed]

    def drawing(self) -> Drawing:
        """The map as plain JSON data, in metres with y growing downward. `draw.py` needs nothing else."""
        lists = "positions paths lines terrain heights cliffs walls low_walls windows doors areas"
        blank = {"version": DRAWING_VERSION, "square": self.square / 100, "image": None}
        return blank | {key: [] for key in lists.split()} | self._features()
