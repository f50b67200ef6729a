"""A map of squares, with its paths, lines of fire and cover worked out from the geometry."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import dist
from typing import Any, Self

import numpy as np

from skirmish.engine.tables.settings import centimetres
from skirmish.engine.terrain.survey import NO_DOOR, NO_ROUTE, Door, Sightlines, Way
from skirmish.errors import Fault
from skirmish.ground.barriers import gather, heights
from skirmish.ground.battlefield import Battlefield, Drawing, cheapest, refuse
from skirmish.ground.border import open_border
from skirmish.ground.floor_plan import UNIT, FloorPlan, Ints, Mask
from skirmish.ground.footing import Footing
from skirmish.ground.grid_drawing import describe
from skirmish.ground.line_edits import Runs
from skirmish.ground.sight import HIGH_GROUND, Sight
from skirmish.ground.squares import block, blocks_of, square_name
from skirmish.ground.steps import either_side, find_steps, squeeze
from skirmish.ground.text_grid import read_grid
from skirmish.ground.vtt import FILE, read_vtt
from skirmish.scenario.model.map import Map


def _read(map: Map, attachments: Mapping[str, bytes], format: int) -> FloorPlan:
    if map.file is None:
        plan = read_grid(map.grid or "", map.legend, format)
    elif map.file in attachments:
        plan = read_vtt(attachments[map.file], map, format)
    else:
        raise Fault(FILE, f"'{map.file}' did not come with the scenario.", "Keep it beside the scenario's file.")
    plan.paint(map.areas, map.patches)
    return plan


class GridField(Battlefield):
    def __init__(self, map: Map, move: float, attachments: Mapping[str, bytes], format: int) -> None:
        self.plan = plan = _read(map, attachments, format)
        self.square, stride = centimetres(map.scale), max(1, centimetres(move))
        self._height = height = heights(plan)
        self._barriers = gather(plan, height, map.corner_cover)
        room = ~plan.having("wall", "gap")
        self._footing = footing = Footing(room if plan.filled is None else room & ~plan.filled, self._barriers)
        squares = footing.squares
        if not len(squares):
            raise Fault(("map",), "The map has nowhere to stand.", "Leave some open ground.")

        self._rows, self._columns = np.divmod(squares, room.shape[1])
        self.names = [square_name(*at) for at in zip(self._rows.tolist(), self._columns.tolist(), strict=True)]
        self.x, self.y = (footing.x * self.square // UNIT).tolist(), (footing.y * self.square // UNIT).tolist()
        self.concealment = plan.layer(lambda ground: ground.concealment).flat[squares].tolist()
        self._awkward: Mask = plan.having("low", "door").flat[squares]
        floor = height.flat[squares]
        all_round = plan.layer(lambda ground: 0 if ground.form in ("low", "window") else ground.cover).flat[squares]
        high = (floor - floor.min() >= HIGH_GROUND) * map.height_cover
        self.shelter = np.max([all_round, high, footing.shelter()], axis=0).tolist()
        self._sight = Sight(footing.x, footing.y, floor, all_round, self._barriers, map.height_cover)

        self._ways = find_steps(plan, height, footing, self.square, stride)
        self._open_portals(stride)
        self.one_way = any(way.fall for ways in self._ways for way in ways)
        self.doors = self._find_doors()
        self.places = self._find_places()
        self.edge = open_border(plan, footing).tolist()

    def _open_portals(self, move: int) -> None:
        for name, portal in self.plan.portals:
            ends = tuple(either_side(portal, self._footing))
            if len(ends) == 2:
                length = round(dist(*((self.x[end], self.y[end]) for end in ends)))
                squeeze(self._ways, ends, portal, max(1, length), move)
            if name in self.plan.sources:
                self.plan.name(name, self._footing.squares[list(ends)], self.plan.sources[name])

    def _find_doors(self) -> list[Door]:
        handles: list[set[int]] = [set() for _ in self.plan.doors]
        for spot, ways in enumerate(self._ways):
            for way in ways:
                if way.door != NO_DOOR:
                    handles[way.door].add(spot)
        return [
            Door(door.name, tuple(sorted(spots)), door.open)
            for door, spots in zip(self.plan.doors, handles, strict=True)
        ]

    @property
    def door_numbers(self) -> dict[str, int]:
        copies = {name: number for number, door in enumerate(self.plan.doors) for name in door.other_names}
        return copies | super().door_numbers

    def _find_places(self) -> dict[str, tuple[int, ...]]:
        places, faults, spot_at = {}, [], self._footing.spot_at
        for name, squares in sorted(self.plan.places.items()):
            spots = self._central(spot_at.flat[squares])
            clash = block(name, spot_at.shape)
            if clash and spots != self._central(spot_at[clash].ravel()):
                cause = f"'{name}' is already the name of a square."
                faults.append(Fault(self.plan.sources[name], cause, "Give the place another name."))
            # A named wall or river is drawn with its name, but nobody can be sent there.
            if spots:
                places[name] = spots
        refuse(faults)
        return places

    def _central(self, spots: Ints) -> tuple[int, ...]:
        """The most central first. Ties go towards the middle of the map, so that mirrored areas fill alike."""
        spots = spots[spots >= 0]
        # Nobody sent to an area should end up on its fence or in its doorway.
        if not self._awkward[spots].all():
            spots = spots[~self._awkward[spots]]
        rows, columns = self._rows[spots], self._columns[spots]
        height, width = self._height.shape
        off_centre = (rows * len(spots) - rows.sum()) ** 2 + (columns * len(spots) - columns.sum()) ** 2
        down, across = np.abs(2 * rows + 1 - height), np.abs(2 * columns + 1 - width)
        return tuple(spots[np.lexsort((down, down**2 + across**2, off_centre))].tolist())

    def place(self, name: str) -> tuple[int, ...] | None:
        if spots := super().place(name):
            return spots
        part = block(name, self._height.shape)
        return (self._central(self._footing.spot_at[part].ravel()) or None) if part else None

    def runs(self, name: str) -> Runs | None:
        # Unlike a place to stand, a block here takes in its doorways and low walls.
        if part := block(name, self._height.shape):
            (rows, columns), width, before = part, self._height.shape[1], self._spots_before
            starts = range(rows.start * width, rows.stop * width, width)
            runs = (range(before[start + columns.start], before[start + columns.stop]) for start in starts)
            return [run for run in runs if run] or None
        return super().runs(name)

    @cached_property
    def _spots_before(self) -> list[int]:
        """For each square in reading order, how many of those before it can be stood in."""
        return [0, *np.cumsum(self._footing.spot_at.ravel() >= 0).tolist()]

    def shorthand(self, spots: Iterable[int], spare: Callable[[int], bool] = lambda spot: False) -> list[str]:
        strips: list[tuple[int, int, int]] = []
        ordered, last = sorted(spots), -1
        for spot, row, column in zip(
            ordered, self._rows[ordered].tolist(), self._columns[ordered].tolist(), strict=True
        ):
            joins = strips and strips[-1][0] == row and all(map(spare, range(last + 1, spot)))
            strips.append((row, strips.pop()[1] if joins else column, column))
            last = spot
        return blocks_of(strips)

    def label(self, spot: int) -> str:
        ground = self.plan.grounds[self.plan.squares.flat[self._footing.squares[spot]]]
        name = self._smallest_place.get(spot, "" if ground.word == "open" else ground.word.replace("_", " "))
        return f"{name} ({self.names[spot]})" if name and name != self.names[spot] else self.names[spot]

    @cached_property
    def _smallest_place(self) -> dict[int, str]:
        largest_first = sorted(self.places, key=lambda name: -len(self.places[name]))
        return {spot: name for name in largest_first for spot in self.places[name]}

    def ways(self, spot: int) -> Sequence[Way]:
        return self._ways[spot]

    def to_edit(self) -> Self:
        field = super().to_edit()
        field._ways = list(self._ways)
        for kept in ("_routes", "_regions"):
            vars(field).pop(kept, None)
        return field

    def set_ways(self, spot: int, ways: list[Way]) -> None:
        self._ways[spot] = ways

    def _unedited_view(self, origin: int) -> Sightlines:
        return self._sight.view(origin)

    def costs_from(self, origin: int) -> "array[int]":
        return _least_costs(self._routes[0], origin)

    def costs_to(self, destination: int) -> "array[int]":
        return _least_costs(self._routes[1], destination)

    @cached_property
    def _routes(self) -> tuple[Any, Any]:
        """The edges of `paths` as a sparse matrix, forwards and backwards."""
        from scipy.sparse import csr_array

        costs = [cheapest(ways) for ways in self._ways]
        starts = np.cumsum([0, *map(len, costs)], dtype=np.intc)
        ends = np.fromiter(chain.from_iterable(costs), np.intc)
        weights = np.fromiter((way.cost for row in costs for way in row.values()), float)
        matrix = csr_array((weights, ends, starts), shape=(len(costs), len(costs)))
        return matrix, matrix.T.tocsr()

    def region(self, spot: int) -> int:
        return self._regions[spot]

    @cached_property
    def _regions(self) -> list[int]:
        from scipy.sparse.csgraph import connected_components

        return list(connected_components(self._routes[0], directed=False)[1].tolist())

    def _features(self) -> Drawing:
        return describe(self.plan, self._height, self._barriers, self.square / 100)


def _least_costs(matrix: Any, spot: int) -> "array[int]":
    from scipy.sparse.csgraph import dijkstra

    return array("i", np.minimum(dijkstra(matrix, indices=[spot]), NO_ROUTE).astype(np.intc).tobytes())
