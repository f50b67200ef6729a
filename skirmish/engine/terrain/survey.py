"""What the engine asks of a map. A spot is a position, waypoint or square, by number; lengths are centimetres."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple, Protocol

NO_LINE: Final = 255
NO_ROUTE: Final = 1_000_000_000
NO_DOOR: Final = -1


class Way(NamedTuple):
    """One step from a spot to its neighbour."""

    to: int
    length: int
    """How much of a move it uses, slow ground included."""
    cost: int
    """Its weight in routes, above 0: the length, and more for a vault, a door or a fall."""
    moves: int = 0
    """Above 0, it takes exactly this many whole moves."""
    door: int = NO_DOOR
    fall: int = 0
    surface: int = 0
    """What a fall ends on: 1 hard, 0 ordinary, -1 soft."""


class Door(NamedTuple):
    name: str
    spots: tuple[int, ...]
    """Where one can stand to open or close it."""
    open: bool


class Sightlines(NamedTuple):
    """The lines of fire from one spot with every door open, with an entry for each spot."""

    cover: bytes
    """The cover of someone there against the origin, or NO_LINE."""
    own_cover: bytes
    """The cover of someone at the origin against a shot from there, or NO_LINE."""
    doors: Iterable[int] | None = None
    """Which of `door_sets` the line passes through. None when no line passes a door."""
    door_sets: Sequence[Sequence[int]] = ((),)
    """The first is always empty."""


class Survey(Protocol):
    """A map that answers one origin at a time. The engine caches the answers."""

    names: Sequence[str]
    x: Sequence[int]
    y: Sequence[int]
    shelter: Sequence[int]
    """The best cover that each spot gives from any direction."""
    concealment: Sequence[int]
    edge: Sequence[bool]
    """Whether one can walk off the map from each spot."""
    doors: Sequence[Door]
    square: int
    """The side of a square that holds one person, or 0 where any number can share a spot."""
    one_way: bool
    """Whether any route costs more in one direction than the other."""

    def label(self, spot: int) -> str:
        """What the story calls a spot."""

    def ways(self, spot: int) -> Sequence[Way]: ...

    def view(self, origin: int) -> Sightlines: ...

    def costs_from(self, origin: int) -> Iterable[int]:
        """The least cost to each spot, or NO_ROUTE. A buffer of 32-bit integers is copied fastest."""

    def costs_to(self, destination: int) -> Iterable[int]: ...
