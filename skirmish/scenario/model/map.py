"""The ground."""

from typing import Literal

from skirmish.scenario.model.base import Section
from skirmish.scenario.values import Metres, Name, Whole


class Item(Section):
    find: Whole | None = None
    """What an Observation throw needs to find it. Left out, it lies in plain view."""
    ammunition: Whole | None = None
    """The rounds that come with it, if it is a weapon."""


class Position(Section):
    at: tuple[Metres, Metres]
    cover: Whole = 0
    """0 to 3, taken off shots at anyone here."""
    concealment: Whole = 0
    """Added to what it takes to spot someone hidden here."""
    items: dict[Name, Item] = {}


class Path(Section):
    """Also written `[a, b]`."""

    between: tuple[Name, Name]
    metres: Metres | None = None
    """Its length, if not the straight line."""
    moves: Whole | None = None
    """It takes exactly this many moves, as a vault does."""
    concealment: Whole = 0
    """The concealment of its waypoints."""
    fall: Metres | None = None
    """It is a drop of this height, from the first place to the second, and cannot be climbed."""
    surface: Literal["hard", "ordinary", "soft"] = "ordinary"
    """What the fall ends on."""


class Line(Section):
    """Also written `[a, b]`."""

    between: tuple[Name, Name]
    cover: dict[Name, Whole] = {}
    """The cover of either end on this line."""


class Mine(Section):
    at: Name
    """The place. In an area, each square has one."""
    weapon: Name = "mine"
    laid_by: Name | None = None
    """A side that knows where it is, and never sets it off."""


class Smoke(Section):
    at: Name
    radius: Metres = 8
    rounds: Whole | None = None
    """How long it lasts, if not for the whole fight."""


class Map(Section):
    positions: dict[Name, Position] = {}
    paths: tuple[Path, ...] | None = None
    """Where one can walk. Left out, it is all open ground."""
    lines: tuple[Line, ...] | None = None
    """Lines of fire. Left out, everyone sees everyone."""
    items: dict[Name, dict[Name, Item]] = {}
    """Things lying about, by place."""
    mines: tuple[Mine, ...] = ()
    smoke: tuple[Smoke, ...] = ()
