"""The ground: named positions, a grid drawn as text, or a file: a Universal VTT export or a plain picture."""

from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args

from pydantic import model_validator

from skirmish.scenario.model.base import Section
from skirmish.scenario.model.edits import Edits
from skirmish.scenario.model.orders import Condition
from skirmish.scenario.model.rules import Target
from skirmish.scenario.spelling import keyword
from skirmish.scenario.values import (
    DM,
    Ammunition,
    Between,
    Concealment,
    Distance,
    Length,
    Level,
    Metres,
    Name,
    Number,
    Refusal,
    Rounds,
    Whole,
    says,
)

Surface = Literal["hard", "ordinary", "soft"]
TerrainWord = Literal[
    "open", "road", "wall", "door", "open_door", "window", "low_wall", "hedge", "ditch", "rubble", "trees", "brush",
    "mud", "water", "stairs",
]  # fmt: skip
PortalWord = Literal["door", "open_door", "window", "open", "wall"]
LightWord = Literal["day", "lit", "dusk", "dim", "night", "dark", "pitch black"]
WallWord = Literal["wall", "low_wall", "door", "open_door", "window", "open"]
Squares = Annotated[Number, Between(0, 500)]
Height = Annotated[Metres, Between(-1000, 1000)]


Part = TypeVar("Part", bound=Section)


class Item(Section):
    find: DM | None = None
    """What an Observation throw needs to find it. Left out, it lies in plain view."""
    ammunition: Ammunition | None = None
    """The rounds that come with it, if it is a weapon."""


class Position(Section):
    """Also written `[x, y]`."""

    at: tuple[Metres, Metres]
    """Its x and y. Maps are drawn with y growing down the page."""
    cover: Level = 0
    """0 to 3, taken off shots at anyone here."""
    concealment: Concealment = 0
    """Added to what it takes to spot someone hidden here."""
    items: dict[Name, Item] = {}
    """Things lying here."""


class Link(Section):
    between: tuple[Name, Name]
    """The two positions."""


class Path(Link):
    """Also written `[a, b]`."""

    metres: Length | None = None
    """Its length, if not the straight line."""
    moves: Annotated[Whole, Between(1, 100)] | None = None
    """It takes exactly this many moves, as a vault does."""
    concealment: Concealment = 0
    """The concealment of its waypoints."""
    fall: Annotated[Metres, Between(0, 1000, above=True)] | None = None
    """It is a drop of this height, from the first place to the second, and cannot be climbed."""
    surface: Surface = "ordinary"
    """What the fall ends on."""

    @model_validator(mode="after")
    def _falls_in_one_move(self) -> Self:
        if self.fall is not None and self.moves not in (None, 1):
            raise Refusal("A fall always takes one move.", "Give the climb back up a path of its own.", ("moves",))
        return self


class Line(Link):
    """Also written `[a, b]`."""

    cover: dict[Name, Level] = {}
    """The cover of either end on this line."""


class Terrain(Section):
    terrain: TerrainWord | None = None
    """What it is. The other keys alter that."""
    cover: Level | None = None
    """For anyone here; or, for a low wall, hedge or window, for anyone close behind it."""
    concealment: Concealment | None = None
    """Added to what it takes to spot someone hidden here."""
    slow: Annotated[Number, Between(1, 10)] | None = None
    """How many times as long it takes to cross."""
    height: Height | None = None
    """The height of the ground, or of a wall's top."""
    surface: Surface | None = None
    """What a fall here ends on."""


class Symbol(Terrain):
    """Also written as one word: a terrain, or else the name of a place."""

    name: Name | None = None
    """The place that these squares make up."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if not isinstance(written, str | int):
            return written
        return {"terrain" if keyword(written, get_args(TerrainWord)) else "name": written}


class Area(Terrain):
    """Also written as its squares alone."""

    squares: tuple[Name, ...]
    """Single squares such as `C4`, and blocks such as `C4:F9`."""

    synonyms: ClassVar[dict[str, str]] = {"at": "squares", "square": "squares"}

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return {"squares": written} if isinstance(written, str | list | tuple) else written


class Portal(Section):
    """Also written as one word: what it is, or else its name."""

    terrain: PortalWord | None = None
    """What it is, if not what the file suggests."""
    name: Name | None = None
    """A name for it, and for the squares on either side."""
    cover: Level | None = None
    """The cover behind it, if it is a window."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if not isinstance(written, str):
            return written
        return {"terrain" if keyword(written, get_args(PortalWord)) else "name": written}


class Wall(Section):
    """A thin wall, door or window, drawn on a file's map. Also written as its corners alone."""

    along: tuple[tuple[Squares, Squares], ...]
    """Its corners, each so many squares across and down from the map's top left."""
    terrain: WallWord = "wall"
    """What it is. `open` makes a gap in any wall under it."""
    name: Name | None = None
    """For a door or window, and the squares on either side."""
    cover: Level | None = None
    """The cover behind a window or a low wall."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return {"along": written} if isinstance(written, list | tuple) else written

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if len(set(self.along)) < 2:
            raise Refusal("A wall needs two corners or more.", "Write each wall as `- [[0, 0], [4, 0]]`.")
        if len(self.along) > 2 and self.terrain not in ("wall", "low_wall"):
            raise Refusal("A door, window or gap has just two ends.", "Write one for each straight piece.")
        return self


class Mine(Section):
    """Also written as its place alone."""

    at: Name
    """The place. In an area, each square has one."""
    weapon: Name = "mine"
    """What goes off."""
    laid_by: Name | None = None
    """A side that knows where it is, and never sets it off."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return {"at": written} if isinstance(written, str) else written


class Smoke(Section):
    """Also written as its place alone."""

    at: Name
    """The place at its middle."""
    radius: Distance = 8
    """How far it spreads."""
    rounds: Rounds | None = None
    """How long it lasts, if not for the whole fight."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        return {"at": written} if isinstance(written, str) else written


class Lock(Section):
    """Also written `locked`, or as the name of its key."""

    key: Name | None = None
    """The thing that opens it."""
    barred: Name | None = None
    """The room from which it is barred. Anyone there can open it, and it cannot be picked."""
    pick: Target | Literal["never"] | None = None
    """What picking it needs, if not as usual."""
    force: Target | Literal["never"] | None = None
    """What forcing it needs, if not as usual."""

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if keyword(written, ("barred",)):
            raise Refusal("This does not say which side the bar is on.", "Name that room, as in {barred: hall}.")
        if keyword(written, ("locked",)) or says(written, True):
            return {}
        return {"key": written} if isinstance(written, str) else written


class Vehicle(Section):
    """It stands on the place that has its name."""

    cover: Level = 2
    """[H] The cover of anyone in it."""
    arrives: Condition | None = None
    """It comes at the start of the first round in which this holds, with everyone who starts in it."""
    leaves: Condition | None = None
    """It goes at the start of the first later round in which this holds."""
    headlights: Name | None = None
    """A place that it lights while it is there."""


_KEYS_OF_SQUARES = ("locks", "scale", "areas", "patches", "corner_cover", "height_cover")
_KEYS_OF_KIND = {
    "positions": ("paths", "lines"),
    "grid": ("legend", *_KEYS_OF_SQUARES),
    "file": ("size", "walls", "portals", "open_portals", "objects", *_KEYS_OF_SQUARES),
}


class Map(Section):
    """One of `positions`, `grid` or `file`, with the keys that go with it."""

    positions: dict[Name, Position] = {}
    """Places to stand, by name."""
    paths: tuple[Path, ...] | None = None
    """Where one can walk. Left out, it is all open ground."""
    lines: tuple[Line, ...] | None = None
    """Lines of fire. Left out, everyone sees everyone."""
    grid: str | None = None
    """The map drawn as text, with a character for each square."""
    legend: dict[str, Symbol] = {}
    """What the grid's characters mean, beyond those built in."""
    file: str | None = None
    """A Universal VTT file (.dd2vtt, .df2vtt or .uvtt) or a picture (.png, .jpg or .webp), beside the scenario."""
    size: tuple[Squares, Squares] | None = None
    """How many squares a picture is across, and how many down."""
    walls: tuple[Wall, ...] = ()
    """Walls, doors and windows, added to any that the file has."""
    portals: dict[Name, Portal] = {}
    """The file's doors and windows, by the numbers that `skirmish map` shows."""
    open_portals: PortalWord = "window"
    """What the file's portals are when it does not mark them closed."""
    objects: Literal["wall", "low_wall", "open"] = "wall"
    """What the outlines of the file's objects are."""
    scale: Annotated[Metres, Between(0.25, 100)] = 2
    """The side of a square."""
    areas: dict[Name, Area] = {}
    """Named squares, and any change to their ground."""
    patches: tuple[Area, ...] = ()
    """Changes to the ground that have no name. They lie on top of the areas, and later ones on earlier ones."""
    corner_cover: Level = 1
    """[H] The cover of someone close behind the corner of a wall."""
    height_cover: Level = 1
    """[H] The cover of someone 2 m or more above the shooter."""
    items: dict[Name, dict[Name, Item]] = {}
    """Things lying about, by place."""
    mines: tuple[Mine, ...] = ()
    """Mines and booby traps."""
    smoke: tuple[Smoke, ...] = ()
    """Smoke that is there from the start."""
    locks: dict[Name, Lock] = {}
    """Doors that are locked or barred, by name."""
    light: dict[Name, LightWord] = {}
    """Places whose light is not that of the rest. Later ones lie on top."""
    vehicles: dict[Name, Vehicle] = {}
    """Places that are vehicles, by name."""
    edits: Edits | None = None
    """Changes to its cover, lines of fire and paths, once they are worked out. `with_graphs` writes them."""

    synonyms: ClassVar[dict[str, str]] = {"key": "legend", "places": "areas"}

    def with_vehicles(self) -> "Map":
        """With each vehicle's cover given to its place."""
        cover = {name.casefold(): {"cover": vehicle.cover} for name, vehicle in self.vehicles.items()}

        def covered(name: str | None, place: Part) -> Part:
            return place.model_copy(update=cover.get((name or "").casefold(), {}))

        places = {
            key: {name: covered(name, each) for name, each in getattr(self, key).items()}
            for key in ("positions", "areas")
        }
        legend = {symbol: covered(each.name, each) for symbol, each in self.legend.items()}
        return self.model_copy(update={**places, "legend": legend})

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        given = [key for key, field in Map.model_fields.items() if getattr(self, key) != field.default]
        kinds = [kind for kind in _KEYS_OF_KIND if kind in given]
        if len(kinds) > 1:
            remedy = "Keep one. On a grid or a file, name places under `areas`."
            raise Refusal(f"A map cannot have both `{kinds[0]}` and `{kinds[1]}`.", remedy, (kinds[0],))
        for key in given:
            homes = [kind for kind, keys in _KEYS_OF_KIND.items() if key in keys]
            if homes and (kinds or ["positions"])[0] not in homes:
                needed = " or ".join(f"`{kind}`" for kind in homes)
                raise Refusal(f"`{key}` belongs to a map that has {needed}.", "Take it out.", (key,))
        return self
