"""A map of squares, with its paths, lines of fire and cover worked out from the geometry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from math import dist
from typing import Any, Self, cast

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32

from skirmish.engine.tables.settings import centimetres
from skirmish.engine.terrain.network import Network
from skirmish.engine.terrain.survey import NO_DOOR, NO_ROUTE, Door, Sightlines, Way
from skirmish.engine.terrain.tiles import HIGH_GROUND, Tiles
from skirmish.errors import Fault
from skirmish.ground.barriers import EYE, NEXT_TO, gather, heights
from skirmish.ground.battlefield import Battlefield, Drawing, refuse
from skirmish.ground.border import open_border
from skirmish.ground.floor_plan import UNIT, FloorPlan, Ints, Kind, Mask
from skirmish.ground.footing import Footing
from skirmish.ground.grid_drawing import describe
from skirmish.ground.line_edits import Runs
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
        self._eyes, self._all_round, self._height_cover = floor + EYE, all_round, map.height_cover

        self._ways = find_steps(plan, height, footing, self.square, stride)
        self._open_portals(stride)
        self.one_way = bool(self._ways.columns("fall")[1].any())
        self.doors = self._find_doors()
        self.places = self._find_places()
        self.edge = open_border(plan, footing).tolist()

    def __getstate__(self) -> dict[str, Any]:
        """The engine's objects cannot be pickled. A copy makes its own, so its routes follow its edits."""
        return {name: value for name, value in vars(self).items() if not isinstance(value, Tiles | Network)}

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
        starts, doors = self._ways.columns("door")
        for spot, door in zip(starts[doors != NO_DOOR].tolist(), doors[doors != NO_DOOR].tolist(), strict=True):
            handles[door].add(spot)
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

    def shows(self, name: str) -> bool:
        named = name.casefold() in map(str.casefold, self.plan.places)
        return named or block(name, self._height.shape) is not None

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
        field._ways = self._ways.copy()
        vars(field).pop("_regions", None)
        return field

    def set_ways(self, spot: int, ways: list[Way]) -> None:
        self._ways[spot] = ways

    def _unedited_view(self, origin: int) -> Sightlines:
        return cast(GridField, self.unedited)._sight.view(origin)

    @cached_property
    def _sight(self) -> Tiles:
        x, y, cover = self._footing.x.tolist(), self._footing.y.tolist(), bytes(self._all_round.tolist())
        tiles = Tiles(x, y, self._eyes.tolist(), cover, self._height_cover, UNIT, NEXT_TO)
        tiles.put_up(self._barriers.table.tolist(), self._barriers.of(Kind.WALL, Kind.CLIFF).tolist())
        return tiles

    def costs_from(self, origin: int) -> "vec[i32]":
        return self._outward.least_costs(origin)

    def costs_to(self, destination: int) -> "vec[i32]":
        return self._inward.least_costs(destination)

    @cached_property
    def _outward(self) -> Network:
        return self._network(*self._ways.columns("to", "cost"))

    @cached_property
    def _inward(self) -> Network:
        starts, ends, costs = self._ways.columns("to", "cost")
        return self._network(ends, starts, costs)

    def _network(self, starts: Ints, ends: Ints, costs: Ints) -> Network:
        order = np.argsort(starts, kind="stable")
        rows = starts[order].searchsorted(np.arange(len(self.names) + 1)), ends[order], costs[order].clip(0, NO_ROUTE)
        firsts, to, cost = (row.astype(np.int32) for row in rows)
        return Network(firsts, to, cost, self.square)

    def region(self, spot: int) -> int:
        return self._regions[spot]

    @cached_property
    def _regions(self) -> list[int]:
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        starts, ends = self._ways.columns("to")
        graph = coo_array((np.ones(len(starts)), (starts, ends)), shape=(len(self.names),) * 2)
        return list(connected_components(graph, directed=False)[1].tolist())

    def _features(self) -> Drawing:
        return describe(self.plan, self._height, self._barriers, self.square / 100)
