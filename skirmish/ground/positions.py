"""A map of named positions, with the paths and lines of fire between them listed."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

import networkx as nx

from skirmish.engine.tables.settings import centimetres
from skirmish.engine.terrain.survey import NO_LINE, NO_ROUTE, Sightlines, Way
from skirmish.errors import Fault, Location, did_you_mean
from skirmish.ground.battlefield import MOST_SPOTS, Battlefield, Drawing, Graph, drop, refuse
from skirmish.ground.open_ground import open_paths, starting_positions
from skirmish.scenario import limits
from skirmish.scenario.model.map import Line, Link, Map, Path


@dataclass(frozen=True)
class Waypoint:
    ends: tuple[int, int]
    """The positions that its path joins."""
    nearer: tuple[int, ...]
    """The nearer end, or both at the middle."""


class PositionField(Battlefield):
    """Positions are the first spots, in an order that owes nothing to the file's. Waypoints follow."""

    names: list[str]
    x: list[int]
    y: list[int]
    shelter: list[int]
    concealment: list[int]

    def __init__(self, map: Map, sides: Sequence[str], waypoints: float, move: float) -> None:
        positions = map.positions or starting_positions(sides)
        self.names = sorted(positions, key=lambda name: (positions[name].at, name))
        self._positions = [positions[name] for name in self.names]
        self.x = [centimetres(position.at[0]) for position in self._positions]
        self.y = [centimetres(position.at[1]) for position in self._positions]
        self.concealment = [position.concealment for position in self._positions]
        self._named = range(len(positions))
        self.places = {name: (spot,) for spot, name in enumerate(self.names)}
        self._gap, self._move = max(1, centimetres(waypoints)), max(1, centimetres(move))
        self._twice_centre = [min(axis, default=0) + max(axis, default=0) for axis in (self.x, self.y)]

        faults: list[Fault] = []
        self._listed_paths = None if map.paths is None else self._read_paths(map.paths, faults)
        self._cover = None if map.lines is None else self._read_lines(map.lines, faults)
        refuse(faults)

        self._waypoints: list[Waypoint] = []
        self._ways: list[list[Way]] = [[] for _ in positions]
        self._backwards: dict[str, tuple[int, ...]] = {}
        for a, b, path in self._open_paths() if self._listed_paths is None else self._listed_paths:
            self._lay(a, b, path)
        for ways in self._ways:
            ways.sort()
        self.shelter = [self._best_cover(spot) for spot in self._named] + [0] * len(self._waypoints)
        self.edge = [False] * len(self.names)

    def _position(self, name: str, location: Location, faults: list[Fault]) -> int | None:
        alike = (
            [known for known in self.places if known.casefold() == name.casefold()]
            if name not in self.places
            else [name]
        )
        if len(alike) == 1:
            return self.places[alike[0]][0]
        faults.append(Fault(location, f"There is no position called '{name}'.", did_you_mean(name, self.places)))
        return None

    def _ends(self, link: Link, location: Location, faults: list[Fault]) -> tuple[int, int] | None:
        if len(faults) > limits.PROBLEMS:
            return None
        a, b = (self._position(name, location, faults) for name in link.between)
        if a is None or b is None:
            return None
        if a == b:
            faults.append(Fault(location, f"Both ends are '{self.names[a]}'.", "Name two different positions."))
            return None
        return a, b

    def _read_paths(self, paths: Sequence[Path], faults: list[Fault]) -> list[tuple[int, int, Path]]:
        found: dict[tuple[int, int, bool], tuple[int, int, Path]] = {}
        for index, path in enumerate(paths):
            location = ("map", "paths", index)
            if not (ends := self._ends(path, location, faults)):
                continue
            a, b = ends
            key = (min(ends), max(ends), False) if path.fall is None else (a, b, True)
            if key in found:
                cause = f"There is already a path between '{self.names[a]}' and '{self.names[b]}'."
                faults.append(Fault(location, cause, "Remove one, or lead the second through a position of its own."))
            found[key] = (a, b, path)
        return [found[key] for key in sorted(found)]

    def _read_lines(self, lines: Sequence[Line], faults: list[Fault]) -> list[dict[int, int]]:
        """For each position, its cover against each position that it sees."""
        cover: list[dict[int, int]] = [{} for _ in self._named]
        stated: dict[tuple[int, int], int] = {}
        for index, line in enumerate(lines):
            location = ("map", "lines", index)
            if not (ends := self._ends(line, location, faults)):
                continue
            for name, value in line.cover.items():
                end = self._position(name, (*location, "cover", name), faults)
                if end is None:
                    continue
                if end not in ends:
                    remedy = f"Give the cover of '{line.between[0]}' or '{line.between[1]}'."
                    faults.append(Fault((*location, "cover", name), f"'{name}' is not an end of this line.", remedy))
                elif stated.setdefault((end, sum(ends) - end), value) != value:
                    faults.append(Fault(location, f"This line already gives '{name}' another cover.", "Keep one."))
            for end, other in (ends, ends[::-1]):
                cover[end][other] = stated.get((end, other), self._positions[end].cover)
        return cover

    def _open_paths(self) -> Iterator[tuple[int, int, Path]]:
        for a, b in sorted(open_paths(list(zip(self.x, self.y, strict=True)), self._gap)):
            yield a, b, Path.model_construct(between=(self.names[a], self.names[b]))

    def _lay(self, a: int, b: int, path: Path) -> None:
        if path.fall is not None:
            self._ways[a].append(drop(b, centimetres(path.fall), path.surface, self._move))
            self.one_way = True
        elif path.moves:
            self._join(a, b, path.moves * self._move, path.moves)
        else:
            straight = round(dist((self.x[a], self.y[a]), (self.x[b], self.y[b])))
            length = straight if path.metres is None else centimetres(path.metres)
            steps = max(1, -(-length // self._gap))
            if len(self.names) + steps - 1 > MOST_SPOTS:
                cause = f"The paths need more than {MOST_SPOTS:,} waypoints, which is the most that a map can have."
                raise Fault(("map",), cause, "List fewer or shorter paths, or raise rules.movement.waypoints.")
            between = [self._add_waypoint(a, b, step, steps, path.concealment) for step in range(1, steps)]
            for here, there in pairwise([a, *between, b]):
                self._join(here, there, max(1, length // steps), 0)

    def _join(self, a: int, b: int, length: int, moves: int) -> None:
        self._ways[a].append(Way(b, length, length, moves))
        self._ways[b].append(Way(a, length, length, moves))

    def _add_waypoint(self, a: int, b: int, step: int, steps: int, concealment: int) -> int:
        spot = len(self.names)
        name = f"{self.names[a]} to {self.names[b]} {step}/{steps}"
        while name in self.places:
            name += "'"
        self._backwards[f"{self.names[b]} to {self.names[a]} {steps - step}/{steps}".casefold()] = (spot,)
        self.names.append(name)
        for axis, twice_centre in zip((self.x, self.y), self._twice_centre, strict=True):
            whole, rest = divmod(axis[a] * (steps - step) + axis[b] * step, steps)
            # Halves round towards the middle of the map, so that mirrored waypoints stay mirrored.
            axis.append(whole + (2 * rest > steps or (2 * rest == steps and 2 * whole < twice_centre)))
        self.concealment.append(concealment)
        self._ways.append([])
        nearer = (a, b) if 2 * step == steps else (a,) if 2 * step < steps else (b,)
        self._waypoints.append(Waypoint((a, b), nearer))
        return spot

    def _best_cover(self, position: int) -> int:
        return max([self._positions[position].cover, *(self._cover[position].values() if self._cover else ())])

    def place(self, name: str) -> tuple[int, ...] | None:
        return super().place(name) or self._backwards.get(name.casefold())

    def label(self, spot: int) -> str:
        return self.names[spot]

    def ways(self, spot: int) -> Sequence[Way]:
        return self._ways[spot]

    def view(self, origin: int) -> Sightlines:
        count = len(self._positions)
        here = Waypoint((origin, origin), (origin,)) if origin < count else self._waypoints[origin - count]
        if self._cover is None:
            seen = set(self._named)
        else:
            seen = {*here.nearer, *(other for end in here.nearer for other in self._cover[end])}
        seen.update(here.ends)

        cover = bytearray([NO_LINE]) * len(self.names)
        own_cover = bytearray(cover)
        for position in seen:
            cover[position] = self._cover_of(position, here.nearer)
            own_cover[position] = self._cover_of(origin, (position,))
        for spot, there in enumerate(self._waypoints, count):
            # An end sees all of its own paths, and so do the waypoints nearer to it.
            if not seen.isdisjoint(there.nearer) or any(end in there.ends for end in here.nearer):
                cover[spot] = 0
                own_cover[spot] = self._cover_of(origin, there.nearer)
        cover[origin] = own_cover[origin] = 0
        return Sightlines(bytes(cover), bytes(own_cover))

    def _cover_of(self, spot: int, against: Sequence[int]) -> int:
        if spot >= len(self._positions):
            return 0
        lines = self._cover[spot] if self._cover else {}
        return min((lines[end] for end in against if end in lines), default=self._positions[spot].cover)

    def costs_from(self, origin: int) -> "array[int]":
        return self._costs(self.paths, origin)

    def costs_to(self, destination: int) -> "array[int]":
        return self._costs(self.paths.reverse(copy=False) if self.one_way else self.paths, destination)

    def _costs(self, graph: Graph, spot: int) -> "array[int]":
        costs: Mapping[str, float] = nx.single_source_dijkstra_path_length(
            graph, self.names[spot], cutoff=NO_ROUTE, weight="cost"
        )
        return array("i", [int(costs.get(name, NO_ROUTE)) for name in self.names])

    def _features(self) -> Drawing:
        at = [[self.x[spot] / 100, self.y[spot] / 100] for spot in self._named]
        xs, ys = zip(*at or [[0, 0]], strict=True)
        margin = max(max(xs) - min(xs), max(ys) - min(ys), 10) * 0.12
        bounds = [min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin]
        return {
            "bounds": [round(edge, 2) for edge in bounds],
            "positions": [
                {"name": name, "at": point, "cover": self.shelter[spot], "concealment": self.concealment[spot]}
                for spot, (name, point) in enumerate(zip(self.places, at, strict=True))
            ],
            "paths": [
                {"from": at[a], "to": at[b], "moves": path.moves or 0, "fall": path.fall}
                for a, b, path in self._listed_paths or ()
            ],
            "lines": [
                {"from": at[a], "to": at[b], "cover": [cover, self._cover[b][a]]}
                for a, seen in enumerate(self._cover)
                for b, cover in sorted(seen.items())
                if a < b
            ]
            if self._cover
            else [],
        }
