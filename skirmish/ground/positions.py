"""A map of named positions, with the paths and lines of fire between them listed."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Any, Self

import networkx as nx

from skirmish.engine.tables.settings import centimetres
from skirmish.engine.terrain.survey import NO_LINE, NO_ROUTE, Sightlines, Way
from skirmish.errors import Fault, Location, did_you_mean
from skirmish.ground.battlefield import MOST_SPOTS, Battlefield, Drawing, drop, refuse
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
    """Positions are the first spots, in an order that owes nothing to the file's. Waypoints follow.

    One networkx graph holds the steps, and another the listed lines. The engine's rows are filled from those two.
    """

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
        self._sight = None if map.lines is None else self._read_lines(map.lines, faults)
        refuse(faults)

        self._waypoints: list[Waypoint] = []
        self._steps: list[tuple[int, int, int, int]] = []
        """The ends, length and moves of each step that goes both ways."""
        self._drops: list[tuple[int, Way]] = []
        self._backwards: dict[str, tuple[int, ...]] = {}
        for a, b, path in self._open_paths() if self._listed_paths is None else self._listed_paths:
            self._lay(a, b, path)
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

    def _read_lines(self, lines: Sequence[Line], faults: list[Fault]) -> "nx.DiGraph[int]":
        """From shooter to target, with the target's cover."""
        sight: nx.DiGraph[int] = nx.empty_graph(self._named, nx.DiGraph)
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
                sight.add_edge(other, end, cover=stated.get((end, other), self._positions[end].cover))
        return sight

    def _open_paths(self) -> Iterator[tuple[int, int, Path]]:
        for a, b in sorted(open_paths(list(zip(self.x, self.y, strict=True)), self._gap)):
            yield a, b, Path.model_construct(between=(self.names[a], self.names[b]))

    def _lay(self, a: int, b: int, path: Path) -> None:
        if path.fall is not None:
            self._drops.append((a, drop(b, centimetres(path.fall), path.surface, self._move)))
            self.one_way = True
        elif path.moves:
            self._steps.append((a, b, path.moves * self._move, path.moves))
        else:
            straight = round(dist((self.x[a], self.y[a]), (self.x[b], self.y[b])))
            length = straight if path.metres is None else centimetres(path.metres)
            steps = max(1, -(-length // self._gap))
            if len(self.names) + steps - 1 > MOST_SPOTS:
                cause = f"The paths need more than {MOST_SPOTS:,} waypoints, which is the most that a map can have."
                raise Fault(("map",), cause, "List fewer or shorter paths, or raise rules.movement.waypoints.")
            between = [self._add_waypoint(a, b, step, steps, path.concealment) for step in range(1, steps)]
            for here, there in pairwise([a, *between, b]):
                self._steps.append((here, there, max(1, length // steps), 0))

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
        nearer = (a, b) if 2 * step == steps else (a,) if 2 * step < steps else (b,)
        self._waypoints.append(Waypoint((a, b), nearer))
        return spot

    def _cover_against(self, spot: int) -> dict[int, int]:
        """A position's cover on each of its listed lines, by the other end."""
        if self._sight is None or spot not in self._named:
            return {}
        return {shooter: line["cover"] for shooter, line in self._sight.pred[spot].items()}

    def _best_cover(self, position: int) -> int:
        return max([self._positions[position].cover, *self._cover_against(position).values()])

    @cached_property
    def _walks(self) -> "nx.DiGraph[int]":
        """An edge has the `cost` that routes weigh, and what is needed to make its one or two `Way`s."""
        graph: nx.DiGraph[int] = nx.empty_graph(len(self.names), nx.DiGraph)
        for a, b, length, moves in self._steps:
            graph.add_edge(a, b, cost=length, length=length, moves=moves)
            graph.add_edge(b, a, cost=length, length=length, moves=moves)
        for spot, way in self._drops:
            _add_way(graph, spot, way)
        return graph

    def place(self, name: str) -> tuple[int, ...] | None:
        return super().place(name) or self._backwards.get(name.casefold())

    def label(self, spot: int) -> str:
        return self.names[spot]

    def ways(self, spot: int) -> Sequence[Way]:
        return sorted(way for _, to, step in self._walks.edges(spot, data=True) for way in _ways_of(step, to))

    def to_edit(self) -> Self:
        field = super().to_edit()
        vars(field).pop("_walks", None)
        return field

    def set_ways(self, spot: int, ways: list[Way]) -> None:
        self._walks.remove_edges_from(list(self._walks.edges(spot)))
        for way in ways:
            _add_way(self._walks, spot, way)

    def _unedited_view(self, origin: int) -> Sightlines:
        count = len(self._positions)
        here = Waypoint((origin, origin), (origin,)) if origin < count else self._waypoints[origin - count]
        listed: dict[int, int] = {}
        if self._sight is not None:
            for _, target, line in self._sight.edges(here.nearer, data=True):
                listed[target] = min(line["cover"], listed.get(target, NO_LINE))
        seen = {*(self._named if self._sight is None else listed), *here.nearer, *here.ends}
        against, usual = self._cover_against(origin), self._positions[origin].cover if origin < count else 0

        cover = bytearray([NO_LINE]) * len(self.names)
        own_cover = bytearray(cover)
        for position in seen:
            cover[position] = listed.get(position, self._positions[position].cover)
            own_cover[position] = against.get(position, usual)
        for spot, there in enumerate(self._waypoints, count):
            # An end sees all of its own paths, and so do the waypoints nearer to it.
            if not seen.isdisjoint(there.nearer) or any(end in there.ends for end in here.nearer):
                cover[spot] = 0
                levels = against and [against[end] for end in there.nearer if end in against]
                own_cover[spot] = min(levels) if levels else usual
        cover[origin] = own_cover[origin] = 0
        return Sightlines(bytes(cover), bytes(own_cover))

    def costs_from(self, origin: int) -> "array[int]":
        return _least_costs(self._walks, origin)

    def costs_to(self, destination: int) -> "array[int]":
        return _least_costs(self._walks.reverse(copy=False) if self.one_way else self._walks, destination)

    def _features(self) -> Drawing:
        at = [self._point(spot) for spot in self._named]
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
                {"from": self._point(a), "to": self._point(b), "moves": moves, "fall": fall}
                for a, b, moves, fall in self._drawn_paths()
            ],
            "lines": [{"from": at[a], "to": at[b], "cover": covers} for a, b, covers in self._drawn_lines()],
        }

    def _point(self, spot: int) -> list[float]:
        return [self.x[spot] / 100, self.y[spot] / 100]

    def _drawn_paths(self) -> Iterator[tuple[int, int, int, float | None]]:
        if not self.edits.paths or self._listed_paths is None:
            yield from ((a, b, path.moves or 0, path.fall) for a, b, path in self._listed_paths or ())
            return
        # An edit can cut a path anywhere, so each step is drawn.
        for a, b, step in self._walks.edges(data=True):
            for way in _ways_of(step, b):
                if way.fall or a < b or way._replace(to=a) not in self.ways(b):
                    yield a, b, 0 if way.fall else way.moves, way.fall / 100 or None

    def _drawn_lines(self) -> Iterator[tuple[int, int, list[int]]]:
        """Those between positions, with the cover of each end. None are drawn where the map lists none."""
        if self._sight is None:
            return
        for a in self._named:
            # A whole view would work out every waypoint too.
            cover = bytearray([NO_LINE]) * len(self.names)
            own = bytearray(cover)
            for b, level in self._cover_against(a).items():
                own[b], cover[b] = level, self._sight[a][b]["cover"]
            view = Sightlines(bytes(cover), bytes(own))
            view = self.line_edits.laid_over(view, a) if self.line_edits else view
            for b in self._named[a + 1 :] if self.line_edits else sorted(self._sight[a]):
                if a < b and view.cover[b] != NO_LINE:
                    yield a, b, [view.own_cover[b], view.cover[b]]


def _ways_of(step: Mapping[str, Any], to: int) -> Sequence[Way]:
    """Most edges hold plain numbers, which a large map makes much faster. A drop or an edit is held whole."""
    return step.get("ways") or (Way(to, step["length"], step["cost"], step["moves"]),)


def _add_way(graph: "nx.DiGraph[int]", spot: int, way: Way) -> None:
    ways = (*_ways_of(graph[spot][way.to], way.to), way) if graph.has_edge(spot, way.to) else (way,)
    graph.add_edge(spot, way.to, ways=ways, cost=min([each.cost for each in ways]))


def _least_costs(graph: "nx.DiGraph[int]", spot: int) -> "array[int]":
    costs: Mapping[int, float] = nx.single_source_dijkstra_path_length(graph, spot, cutoff=NO_ROUTE, weight="cost")
    return array("i", [int(costs.get(other, NO_ROUTE)) for other in range(len(graph))])
