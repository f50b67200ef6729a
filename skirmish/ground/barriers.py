"""Everything that can lie across a step or a shot, as straight pieces."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.ground.floor_plan import UNIT, Barrier, Doorway, FloorPlan, Ints, Kind, Mask
from skirmish.ground.squares import square_name

EYE: Final = 150
"""Lines of fire run from eye to eye, this many centimetres above the ground."""
WALL_HEIGHT: Final = 300
OVER_LOW_COVER: Final = EYE + 25
"""A shot that comes down so steeply as to be this high at a low wall is not hindered by it."""
CORNER_REACH: Final = UNIT * 9 // 20
"""Under half a square, so that a shot straight along a wall is not hindered by its corners."""
NEXT_TO: Final = UNIT * 3 // 2
"""A barrier gives cover when the shot crosses it in the target's square or the next."""
POST: Final = UNIT // 16
SIDES: Final = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Barriers:
    """Barriers as columns of numbers."""

    def __init__(self, table: Sequence[Barrier] | Ints) -> None:
        self.table = np.asarray(table, np.int64).reshape(-1, len(Barrier._fields))
        self.x0, self.y0, self.x1, self.y1, self.kind, self.cover, self.top, self.door, self.solid = self.table.T.copy()

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, which: Ints | Mask) -> "Barriers":
        return Barriers(self.table[which])

    def of(self, *kinds: Kind) -> Mask:
        return np.isin(self.kind, kinds)


def beside(layer: NDArray[Any], down: int, across: int, outside: Any) -> NDArray[Any]:
    """What each square's neighbour in one direction holds."""
    rows, columns = layer.shape
    return np.pad(layer, 1, constant_values=outside)[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]


def heights(plan: FloorPlan) -> Ints:
    """The floor of each square, or the top of its wall."""
    given, unset = plan.layer(lambda ground: ground.height or 0), plan.layer(lambda ground: ground.height is None)
    wall = plan.having("wall")
    built = plan.having("door", "window", "low", "stairs") & unset
    floor = np.where(wall | built, np.nan, given)
    around = [beside(floor, *side, np.nan) for side in SIDES]
    level = np.where(plan.having("stairs"), np.fmin.reduce(around), np.fmax.reduce(around))
    lowest = 0 if (wall | built).all() else np.nanmin(floor)
    floor = np.where(built, np.nan_to_num(level, nan=lowest), floor)
    footing = np.fmax.reduce([beside(floor, down, across, np.nan) for down in (-1, 0, 1) for across in (-1, 0, 1)])
    top = np.where(unset, np.nan_to_num(footing, nan=lowest) + WALL_HEIGHT, given)
    return np.where(wall, top, floor).astype(np.int64)


def patches(mask: Mask, alike: Ints | None = None) -> list[Ints]:
    """The groups of squares that join edge to edge, and hold the same in `alike`, in reading order."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    number, joins = np.arange(mask.size).reshape(mask.shape), []
    for side in SIDES[1:3]:
        joined = mask & beside(mask, *side, False)
        if alike is not None:
            joined &= alike == beside(alike, *side, -1)
        joins.append([number[joined], beside(number, *side, 0)[joined]])
    here, there = np.hstack(joins)
    graph = coo_array((np.ones(len(here)), (here, there)), shape=(mask.size, mask.size))
    labels: Ints = connected_components(graph, directed=False)[1].astype(np.int64)
    squares = number[mask][np.argsort(labels[number[mask]], kind="stable")]
    groups = np.split(squares, np.flatnonzero(np.diff(labels[squares])) + 1) if len(squares) else []
    return sorted(groups, key=lambda group: int(group[0]))


def faces(side: tuple[int, int], showing: Mask, *facts: Any) -> Iterator[Barrier]:
    """The edges on one side of some squares, joined where they run on. `facts` are a Barrier's from `kind` on."""
    down, across = side
    rows, columns = np.nonzero(showing) if down else np.nonzero(showing.T)[::-1]
    lines, places = (rows, columns) if down else (columns, rows)
    table = np.stack([lines, *(np.broadcast_to(fact, showing.shape)[rows, columns] for fact in facts)], axis=1)
    breaks = np.flatnonzero((np.diff(places) != 1) | np.diff(table, axis=0).any(axis=1)) + 1
    for first, after in zip([0, *breaks], [*breaks, len(table)], strict=True) if len(table) else ():
        line, *rest = table[first].tolist()
        edge = (line + (down + across > 0)) * UNIT
        start, end = int(places[first]) * UNIT, int(places[after - 1] + 1) * UNIT
        if down < 0 or across > 0:
            start, end = end, start
        yield Barrier(start, edge, end, edge, *rest) if down else Barrier(edge, start, edge, end, *rest)


def gather(plan: FloorPlan, height: Ints, corner_cover: int) -> Barriers:
    """All of a plan's barriers. Doors drawn as squares are added to its doors."""
    wall, low = plan.having("wall"), plan.having("low")
    cover = plan.layer(lambda ground: ground.cover)
    found = [*plan.barriers, *_openings(plan, height, cover)]
    for side in SIDES:
        higher = height > beside(height, *side, height.max())
        found += faces(side, higher, np.where(wall, Kind.WALL, Kind.CLIFF), 0, height, NO_DOOR, 1)
        bare = low & ~beside(wall | low, *side, True)
        found += faces(side, bare, Kind.LOW, cover, height + OVER_LOW_COVER, NO_DOOR, 1)
    if corner_cover:
        for x, y, top in list(_corners([piece for piece in found if piece.kind == Kind.WALL])):
            found += _cross(x, y, CORNER_REACH, Kind.CORNER, corner_cover, top)
    # Walls drawn by hand often stop a hair short of each other. A post at each loose end seals the crack.
    ends = Counter(end for piece in plan.barriers if piece.kind != Kind.LOW for end in (piece[:2], piece[2:4]))
    found += [piece for (x, y), count in ends.items() if count == 1 for piece in _cross(x, y, POST, Kind.WALL)]
    return Barriers(found)


def _cross(x: int, y: int, reach: int, *facts: int) -> list[Barrier]:
    return [Barrier(x - reach, y, x + reach, y, *facts), Barrier(x, y - reach, x, y + reach, *facts)]


def _corners(walls: Sequence[Barrier]) -> Iterator[tuple[int, int, int]]:
    """Where a wall ends, or turns by more than 45 degrees."""
    arms = defaultdict(list)
    for wall in walls:
        arms[wall.x0, wall.y0].append((wall.x1 - wall.x0, wall.y1 - wall.y0, wall.top))
        arms[wall.x1, wall.y1].append((wall.x0 - wall.x1, wall.y0 - wall.y1, wall.top))
    for (x, y), meeting in arms.items():
        (ax, ay, _), (bx, by, _) = meeting[0], meeting[-1]
        if len(meeting) <= 2 and -(ax * bx + ay * by) < abs(ax * by - ay * bx):
            yield x, y, min(top for _, _, top in meeting)


def _openings(plan: FloorPlan, height: Ints, cover: Ints) -> Iterator[Barrier]:
    """Doors and windows drawn as squares. Each sits in its outer face, so that whoever stands there is indoors."""
    opening, wall = plan.having("door", "window"), plan.having("wall")
    if not opening.any():
        return
    door = np.full(wall.shape, NO_DOOR)
    for patch in patches(plan.having("door"), plan.squares):
        door.flat[patch] = len(plan.doors)
        named = [name for name, squares in plan.places.items() if np.array_equal(squares, patch)]
        name = min(named, default=f"door at {square_name(*divmod(int(patch[0]), wall.shape[1]))}")
        plan.doors.append(Doorway(name, plan.grounds[plan.squares.flat[patch[0]]].word == "open_door"))

    # Of two sides, the outer is the one that reaches the edge of the map, or else the larger.
    rim = ~np.pad(np.ones_like(wall)[1:-1, 1:-1], 1)[: wall.shape[0], : wall.shape[1]]
    extent = np.zeros(wall.shape, np.int64)
    for patch in patches(~wall & ~opening):
        extent.flat[patch] = len(patch) + wall.size * rim.flat[patch].any()
    kind = np.where(door == NO_DOOR, Kind.WINDOW, Kind.DOOR)
    around = np.array([beside(extent, *side, 0) for side in SIDES])
    largest, smallest = around.max(axis=0), np.where(around > 0, around, 2 * wall.size).min(axis=0)
    inner = np.zeros_like(extent)
    # An opening several squares wide or deep is judged as a whole. With no inner side, it has a face on both.
    for patch in patches(opening):
        least = smallest.flat[patch].min()
        inner.flat[patch] = least if least < largest.flat[patch].max() else 0
    for side, beyond in zip(SIDES, around, strict=True):
        facts = kind, np.where(door == NO_DOOR, cover, 0), height + WALL_HEIGHT, door, 0
        yield from faces(side, opening & (beyond > inner), *facts)
