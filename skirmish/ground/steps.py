"""The steps from each square to its neighbours."""

from collections.abc import Iterator
from copy import copy
from math import hypot
from typing import Final

import numpy as np

from skirmish.engine.terrain.survey import NO_DOOR, Way
from skirmish.ground.barriers import Barriers, beside
from skirmish.ground.battlefield import drop
from skirmish.ground.floor_plan import UNIT, Barrier, FloorPlan, Ints, Kind, Mask
from skirmish.ground.footing import SHUFFLES, Footing, touching

STRIDE: Final = 100
"""The greatest change of height, in centimetres, that is just a step."""
CLIMB: Final = 200
"""The greatest that can be climbed, in a whole move."""


class Steps:
    """The ways out of each spot. A large map has too many to keep as objects, so they are rows of a table."""

    def __init__(self, starts: Ints, table: Ints, spots: int) -> None:
        order = np.argsort(starts, kind="stable")
        self._starts, self._table = starts[order], table[order]
        self._firsts: list[int] = self._starts.searchsorted(np.arange(spots + 1)).tolist()
        self._changed: dict[int, list[Way]] = {}

    def __getitem__(self, spot: int) -> list[Way]:
        if spot in self._changed:
            return self._changed[spot]
        return list(map(Way._make, self._table[self._firsts[spot] : self._firsts[spot + 1]].tolist()))

    def __setitem__(self, spot: int, ways: list[Way]) -> None:
        self._changed[spot] = ways

    def copy(self) -> "Steps":
        steps = copy(self)
        steps._changed = dict(self._changed)
        return steps

    def columns(self, *fields: str) -> list[Ints]:
        """The spot from which each way starts, and then those fields of it."""
        kept = ~np.isin(self._starts, list(self._changed))
        rows = [(spot, *way) for spot, ways in self._changed.items() for way in ways]
        starts, *changed = np.array(rows, np.int64).reshape(-1, 1 + len(Way._fields)).T
        columns = (np.append(self._table[kept, at], changed[at]) for at in map(Way._fields.index, fields))
        return [np.append(self._starts[kept], starts), *columns]


def find_steps(plan: FloorPlan, height: Ints, footing: Footing, square: int, move: int) -> Steps:
    """A step costs the same in both directions, unless it is a drop."""
    spots, spot_at = footing.squares, footing.spot_at
    starts, tables = [], []
    # Each end of a step may be a quarter of a square from the middle.
    spot_near, near = footing.within(UNIT * 3 // 2)
    floor, stairs = height.flat[spots], plan.having("stairs").flat[spots]
    slow = plan.layer(lambda ground: ground.slow).flat[spots]
    for across, down in SHUFFLES:
        to = beside(spot_at, down, across, -1).flat[spots]
        blocked, vault, climbed_on, door = _in_the_way(footing, to, spot_near, near)
        if across and down:
            # No cutting corners: the two squares on either side must be open, and all four much of a height.
            blocked |= (np.minimum(beside(spot_at, down, 0, -1), beside(spot_at, 0, across, -1)) < 0).flat[spots]
            four = [beside(height, *side, 0) for side in ((0, 0), (down, 0), (0, across), (down, across))]
            blocked |= (np.ptp(four, axis=0) > STRIDE).flat[spots]
        rise = floor[to] - floor
        sheer = (np.abs(rise) > CLIMB) & ~stairs & ~stairs[to]
        blocked |= (to < 0) | (sheer & (rise > 0))
        whole = (np.abs(rise) > STRIDE) | (vault == 2) | climbed_on
        apart = np.sqrt((footing.x[to] - footing.x) ** 2 + (footing.y[to] - footing.y) ** 2) * square / UNIT
        walk = np.maximum(1, np.rint(apart * (slow + slow[to]) / 2)).astype(np.int64)
        cost = walk + np.where(np.abs(rise) > STRIDE, 2, vault) * move // 2 + (door != NO_DOOR) * square
        table = np.stack(np.broadcast_arrays(to, np.where(whole, move, walk), cost, whole, door, 0, 0), axis=1)
        for spot in np.flatnonzero(~blocked & sheer).tolist():
            surface = plan.grounds[plan.squares.flat[spots[to[spot]]]].surface
            table[spot] = drop(int(to[spot]), -int(rise[spot]), surface, move)._replace(door=int(door[spot]))
        starts.append(np.flatnonzero(~blocked))
        tables.append(table[~blocked])
    return Steps(np.concatenate(starts), np.concatenate(tables), len(spots))


def _in_the_way(footing: Footing, to: Ints, spot: Ints, near: Barriers) -> tuple[Mask, Ints, Mask, Ints]:
    """For each spot's step: whether it is barred, the half moves of its vault, whether it mounts one, and its door."""
    touched, facing = touching(footing.x[spot], footing.y[spot], footing.x[to[spot]], footing.y[to[spot]], near)
    spot, near, facing = spot[touched], near[touched], facing[touched]
    blocked, climbed_on = np.zeros(len(to), bool), np.zeros(len(to), bool)
    vault, door = np.zeros(len(to), np.int64), np.full(len(to), NO_DOOR)
    blocked[spot[near.of(Kind.WALL)]] = True
    # Getting on to a low wall takes the move and getting off is a step, but routes share the cost between the two.
    low = near.of(Kind.LOW, Kind.WINDOW)
    np.maximum.at(vault, spot[low], 2 - near.solid[low])
    climbed_on[spot[low & facing]] = True
    np.maximum.at(door, spot, near.door)
    blocked[spot[(near.door != NO_DOOR) & (near.door != door[spot])]] = True
    return blocked, vault, climbed_on, door


def either_side(portal: Barrier, footing: Footing) -> Iterator[int]:
    """On each side of a door or window in a thin wall, the nearest spot from which one can walk up to it."""
    x, y = (portal.x0 + portal.x1) // 2, (portal.y0 + portal.y1) // 2
    along_x, along_y = portal.x1 - portal.x0, portal.y1 - portal.y0
    apart = (footing.x - x) ** 2 + (footing.y - y) ** 2
    close = np.flatnonzero(apart <= (2 * UNIT) ** 2)
    nearby = footing.near(close)
    barriers = nearby[~nearby.of(Kind.CORNER)]
    for side in (1, -1):
        reach = side * UNIT / 8 / hypot(along_x, along_y)
        sill_x, sill_y = np.array([x - round(along_y * reach)]), np.array([y + round(along_x * reach)])
        if (touching(sill_x, sill_y, 2 * x - sill_x, 2 * y - sill_y, barriers)[0] & barriers.of(Kind.WALL)).any():
            return
        for spot in close[np.argsort(apart[close], kind="stable")].tolist():
            start_x, start_y = footing.x[[spot]], footing.y[[spot]]
            ahead = side * (along_x * (start_y[0] - y) - along_y * (start_x[0] - x)) > 0
            if ahead and not touching(start_x, start_y, sill_x, sill_y, barriers)[0].any():
                yield spot
                break


def squeeze(ways: Steps, ends: tuple[int, ...], portal: Barrier, length: int, move: int) -> None:
    """Join the two sides of a portal, which may be too narrow for any straight step between squares."""
    for start, end in (ends, ends[::-1]):
        if all(way.to != end for way in ways[start]):
            through_door = Way(end, length, 2 * length, door=portal.door)
            over_sill = Way(end, move, length + move, moves=1)
            ways[start] = [*ways[start], through_door if portal.kind == Kind.DOOR else over_sill]
