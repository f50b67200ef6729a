"""What is known of the map from one spot, in native numbers. Every fight on that ground shares it."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from skirmish.engine.terrain.survey import NO_DOOR, Sightlines, Way
from skirmish.engine.vocabulary import NOWHERE


class Hop:
    """From a spot to its neighbour: a `Way`, in native numbers."""

    def __init__(self, way: Way) -> None:
        self.to: Final[i64] = way.to
        self.length: Final[i64] = way.length
        self.cost: Final[i64] = way.cost
        self.moves: Final[i64] = way.moves
        self.door: Final[i64] = way.door
        self.fall: Final[i64] = way.fall
        self.surface: Final[i64] = way.surface


class Junction:
    def __init__(self, hops: vec[Hop]) -> None:
        self.hops: Final = hops


class Trail:
    """The steps of one move."""

    def __init__(self) -> None:
        self.size: i64 = 0
        self.hops = vec[Hop]()
        self.stride: i64 = 0
        self.by_lot = False
        """A tie was broken by lot, so it cannot be kept."""
        self.plain = True
        """No step is a vault, or has a door or a fall."""
        self.end: i64 = NOWHERE

    def begin(self, stride: i64) -> None:
        self.size, self.stride, self.by_lot, self.plain, self.end = 0, stride, False, True, NOWHERE

    def add(self, hop: Hop) -> None:
        if self.size == len(self.hops):
            self.hops = append(self.hops, hop)
        else:
            self.hops[self.size] = hop
        self.size += 1
        self.end = hop.to
        self.plain = self.plain and hop.moves == 0 and hop.door == NO_DOOR and hop.fall == 0

    def take_back(self) -> Hop:
        self.size -= 1
        self.end = self.hops[self.size - 1].to if self.size > 0 else NOWHERE
        return self.hops[self.size]

    def copy(self) -> "Trail":
        trail = Trail()
        trail.begin(self.stride)
        for index in range(self.size):
            trail.add(self.hops[index])
        return trail


class Routes:
    """The costs between one spot, the `end`, and every other."""

    def __init__(self, costs: vec[i32], end: i64) -> None:
        self.costs: Final = costs
        self.end: Final = end
        self.moves = vec[Trail | None]()
        """The move from each spot, at a stride and at a limp, where it is the same in every fight."""


class Zone:
    """Spots that are alike as seen from one origin: in cover both ways, in doors between, and in ring of distance."""

    def __init__(self, first: i64, gap2: i64, cover: i64, own_cover: i64, behind_doors: bool) -> None:
        self.first: Final = first
        self.gap2: Final = gap2
        self.cover: Final = cover
        self.own_cover: Final = own_cover
        self.behind_doors: Final = behind_doors
        self.spots = vec[i32]()


class Rings:
    """The squared distances beyond which something changes for a weapon. Nothing happens beyond the last."""

    def __init__(self, edges: tuple[int, ...]) -> None:
        self.edges: Final = vec[i64](edges)


class Zoning:
    def __init__(self, rings: Rings, zones: vec[Zone]) -> None:
        self.rings: Final = rings
        self.zones: Final = zones


class Lines:
    """A `Sightlines`, in native numbers."""

    def __init__(self, origin: i64, x: i64, y: i64, view: Sightlines) -> None:
        self.origin: Final = origin
        self.x: Final = x
        self.y: Final = y
        self.cover: Final = vec[u8](view.cover)
        self.own_cover: Final = vec[u8](view.own_cover)
        self.ends = vec[i32]()
        """The spots that have a line, once `Ground.ends_of` has listed them."""
        self.zonings = vec[Zoning]()
        self.doors: Final = vec[i32]() if view.doors is None else vec[i32](view.doors)
        self.door_sets: Final = vec[vec[i64]]([vec[i64](doors) for doors in view.door_sets])
