"""A map of squares as it was drawn, whether in text or on a virtual tabletop."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.errors import Fault, Location
from skirmish.ground.battlefield import Drawing, refuse
from skirmish.ground.squares import block, square_name
from skirmish.ground.terrain import Form, Ground
from skirmish.scenario.model.map import Area

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

UNIT: Final = 256
"""Geometry is done in whole numbers, this many to a square, so that it is exactly the same from either end."""
SKY: Final = 200_000
MOST_SQUARES: Final = 40_000
LONGEST_SIDE: Final = 500


class Kind(IntEnum):
    WALL = 0
    CLIFF = 1
    DOOR = 2
    WINDOW = 3
    LOW = 4
    CORNER = 5


class Barrier(NamedTuple):
    """A straight piece of something that a step or a shot may cross."""

    x0: int
    y0: int
    x1: int
    y1: int
    kind: int
    cover: int = 0
    top: int = SKY
    """A line of fire higher than this, in centimetres, passes over."""
    door: int = NO_DOOR
    solid: int = 0
    """1 if it is the face of something solid, which lies on its left as one looks along it on the page."""


class Doorway(NamedTuple):
    name: str
    open: bool
    other_names: tuple[str, ...] = ()
    """Those of its copies."""


@dataclass
class FloorPlan:
    squares: Ints
    """For each row and column, an index into `grounds`."""
    grounds: list[Ground]
    places: dict[str, Ints] = field(default_factory=dict)
    """The squares of each name, counted across and then down."""
    sources: dict[str, Location] = field(default_factory=dict)
    """Where each name was given."""
    barriers: list[Barrier] = field(default_factory=list)
    """Those that do not follow from the squares."""
    beyond: list[Barrier] = field(default_factory=list)
    """Walls just off the map, which only shut in its border."""
    doors: list[Doorway] = field(default_factory=list)
    portals: list[tuple[str, Barrier]] = field(default_factory=list)
    """Doors, windows and openings in thin walls, by name. One may have several, its own first."""
    filled: Mask | None = None
    """Squares taken up by an object."""
    image: Callable[[], Drawing | None] | None = None
    """Called only to draw it, since a picture may be most of a large file."""

    def layer(self, fact: Callable[[Ground], Any]) -> NDArray[Any]:
        """One fact about every square."""
        return np.array([fact(ground) for ground in self.grounds])[self.squares]

    def having(self, *forms: Form) -> Mask:
        return self.layer(lambda ground: ground.form in forms)

    def name(self, name: str, squares: Ints, source: Location) -> None:
        """Add squares to a named place."""
        self.places[name] = np.union1d(self.places.get(name, squares), squares)
        self.sources.setdefault(name, source)

    def paint(self, areas: Mapping[str, Area], patches: Sequence[Area]) -> None:
        """Name the areas and alter their ground. Where two overlap, the smaller lies on top, and patches on both."""
        faults: list[Fault] = []
        found = {name: self._squares_of(area, ("map", "areas", name), faults) for name, area in areas.items()}
        unnamed = [self._squares_of(patch, ("map", "patches", n), faults) for n, patch in enumerate(patches)]
        refuse(faults)
        for name in sorted(found, key=lambda name: (-len(found[name]), name)):
            self.name(name, found[name], ("map", "areas", name))
            self._alter(found[name], areas[name])
        for squares, patch in zip(unnamed, patches, strict=True):
            self._alter(squares, patch)

    def _squares_of(self, area: Area, location: Location, faults: list[Fault]) -> Ints:
        shape = self.squares.shape
        inside = np.zeros(shape, bool)
        for text in area.squares:
            if part := block(text, shape):
                inside[part] = True
            else:
                last = square_name(shape[0] - 1, shape[1] - 1)
                remedy = f"Write one square, such as A1, or two corners: the whole map is A1:{last}."
                faults.append(Fault(location, f"'{text}' is not on the map.", remedy))
        return np.flatnonzero(inside)

    def _alter(self, squares: Ints, area: Area) -> None:
        before, which = np.unique(self.squares.flat[squares], return_inverse=True)
        after = [self._painted(self.grounds[index], area) for index in before]
        self.squares.flat[squares] = np.array(after, np.int64)[which]

    def _painted(self, ground: Ground, area: Area) -> int:
        # Raising or roughening a house must not knock down its walls or alter its windows.
        if ground.form == "ground" or area.terrain is not None:
            ground = ground.altered(area)
        if ground not in self.grounds:
            self.grounds.append(ground)
        return self.grounds.index(ground)


def check_size(rows: int, columns: int, location: Location) -> None:
    if rows * columns > MOST_SQUARES or max(rows, columns) > LONGEST_SIDE:
        cause = (
            f"The map is {columns:,} by {rows:,} squares. "
            f"The largest has {MOST_SQUARES:,} squares, such as 200 by 200, and no side over {LONGEST_SIDE}."
        )
        raise Fault(location, cause, "Crop it, or draw it with fewer and larger squares.")
