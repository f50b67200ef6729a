"""The map's answers, cached in flat rows as the fight asks for them."""

from collections import deque
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from skirmish.engine.terrain.rows import Hop, Junction, Lines, Rings, Routes
from skirmish.engine.terrain.survey import NO_LINE, Survey
from skirmish.events import Spot

CACHE_BYTES: Final = 200_000_000
"""Rows can always be worked out again, so past this size the oldest are thrown away."""
VIEW: Final = 0
OUTWARD: Final = 1
INWARD: Final = 2
STEP: Final[i64] = 4
"""Numbers to a step: how far its end's number is from its start's, and its cost, length and moves."""
LONGEST: Final[i64] = (1 << 30) - 1


class Place:
    """A named spot or area."""

    def __init__(self, name: str, spots: list[int], ground_size: int) -> None:
        self.name: Final = name
        self.spots: Final = vec[i64](spots)
        self.holds: Final = vec[bool]([False] * ground_size)
        for spot in spots:
            self.holds[spot] = True


class Ground:
    def __init__(self, survey: Survey, reach: int, area: int) -> None:
        size = len(survey.names)
        self.survey: Final = survey
        self.size: Final[i64] = size
        self.x: Final = vec[i64](survey.x)
        self.y: Final = vec[i64](survey.y)
        self.shelter: Final = vec[i64](survey.shelter)
        self.concealment: Final = vec[i64](survey.concealment)
        self.edge: Final = vec[bool](survey.edge)
        self.has_edge: Final[bool] = any(survey.edge)
        self.outdoors = vec[bool]()
        """Empty until it is first wanted."""
        self.at_a_door: Final = vec[bool]([False] * size)
        for door in survey.doors:
            for spot in door.spots:
                self.at_a_door[spot] = True
        self.square: Final[i64] = survey.square
        self.one_way: Final[bool] = survey.one_way
        # However large the squares, one can reach into the next, corners included.
        self.reach2: Final[i64] = max(reach**2, 2 * (survey.square + 1) ** 2)
        self.area2: Final[i64] = area**2
        self.junctions: Final = vec[Junction | None]([None] * size)
        self.steps = vec[i32]()
        self.first_step: Final = vec[i32]([0] * size)
        """Each spot's steps, after their count. Searches spend most of their time reading them."""
        self.like_steps: Final[dict[bytes, int]] = {}
        """Squares whose steps are alike share them, so that those of a large map fit in the processor's cache."""
        self.views: Final = vec[Lines | None]([None] * size)
        self.outward: Final = vec[Routes | None]([None] * size)
        self.inward: Final = vec[Routes | None]([None] * size)
        self.rings: Final[dict[tuple[int, ...], Rings]] = {}
        self.cached_bytes: i64 = 0
        """Of all the rows that there have been, and whatever was added to them."""
        self.room: i64 = CACHE_BYTES
        self.kept: Final[deque[tuple[int, int, int]]] = deque()
        """For each row, oldest first: `cached_bytes` before it was made, its kind and its spot."""
        self.described: Final[dict[int, Spot]] = {}

    def gap2(self, a: i64, b: i64) -> i64:
        """The square of the straight distance."""
        across = self.x[a] - self.x[b]
        down = self.y[a] - self.y[b]
        return across * across + down * down

    def gap(self, a: i64, b: i64) -> i64:
        """The straight distance, to within a tenth."""
        across, down = self.x[a] - self.x[b], self.y[a] - self.y[b]
        across, down = max(across, -across), max(down, -down)
        return max(across, down) + min(across, down) * 3 // 8

    def gap2_from(self, lines: Lines, spot: i64) -> i64:
        across = self.x[spot] - lines.x
        down = self.y[spot] - lines.y
        return across * across + down * down

    def junction(self, spot: i64) -> Junction:
        junction = self.junctions[spot]
        if junction is not None:
            return junction
        return self.survey_junction(spot)

    def survey_junction(self, spot: i64) -> Junction:
        junction = Junction(vec[Hop]([Hop(way) for way in self.survey.ways(spot)]))
        self.junctions[spot] = junction
        return junction

    def steps_from(self, spot: i64) -> i64:
        """Where a spot's are in `steps`, which this may replace."""
        if self.first_step[spot] == 0:
            self.list_steps(spot)
        return i64(self.first_step[spot])

    def list_steps(self, spot: i64) -> None:
        hops = self.junction(spot).hops
        own = vec[i32]([i32(len(hops))])
        for hop in hops:
            own = append(append(own, i32(hop.to - spot)), i32(min(hop.cost, LONGEST)))
            own = append(append(own, i32(min(hop.length, LONGEST))), i32(hop.moves))
        key = bytes(own)
        if key not in self.like_steps:
            self.like_steps[key] = len(self.steps) + 1
            for number in own:
                self.steps = append(self.steps, number)
        self.first_step[spot] = i32(self.like_steps[key])

    def lines(self, origin: i64) -> Lines:
        lines = self.views[origin]
        if lines is not None:
            return lines
        return self.survey_lines(origin)

    def ends_of(self, lines: Lines) -> vec[i32]:
        if len(lines.ends) == 0:
            for spot in range(self.size):
                if i64(lines.cover[spot]) != NO_LINE:
                    lines.ends = append(lines.ends, i32(spot))
            self.cached_bytes += 4 * len(lines.ends)
        return lines.ends

    def survey_lines(self, origin: i64) -> Lines:
        lines = Lines(origin, self.x[origin], self.y[origin], self.survey.view(origin))
        self.keep(VIEW, origin, 2 * self.size + 4 * len(lines.doors))
        self.views[origin] = lines
        return lines

    def routes_from(self, origin: i64) -> Routes:
        routes = self.outward[origin]
        if routes is not None:
            return routes
        return self.survey_routes(origin)

    def survey_routes(self, origin: i64) -> Routes:
        self.keep(OUTWARD, origin, 4 * self.size)
        routes = Routes(vec[i32](self.survey.costs_from(origin)), origin)
        self.outward[origin] = routes
        return routes

    def routes_to(self, destination: i64) -> Routes:
        if not self.one_way:
            return self.routes_from(destination)
        routes = self.inward[destination]
        if routes is None:
            self.keep(INWARD, destination, 4 * self.size)
            routes = Routes(vec[i32](self.survey.costs_to(destination)), destination)
            self.inward[destination] = routes
        return routes

    def keep(self, kind: int, spot: int, size: i64) -> None:
        before = self.cached_bytes
        self.make_room(size)
        self.kept.append((before, kind, spot))

    def make_room(self, size: i64) -> None:
        """Rows go one at a time, so that the next can use the same memory."""
        self.cached_bytes += size
        while self.kept and self.kept[0][0] < self.cached_bytes - self.room:
            _, kind, spot = self.kept.popleft()
            if kind == VIEW:
                self.views[spot] = None
            elif kind == OUTWARD:
                self.outward[spot] = None
            else:
                self.inward[spot] = None

    def describe(self, spot: int) -> Spot:
        if spot not in self.described:
            survey = self.survey
            x, y = survey.x[spot] / 100, survey.y[spot] / 100
            self.described[spot] = Spot(survey.names[spot], survey.label(spot), x, y)
        return self.described[spot]
