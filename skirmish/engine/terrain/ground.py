"""The map's answers, cached in flat rows as the fight asks for them."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from skirmish.engine.terrain.rows import Area, Hop, Junction, Lines, Rings, Routes
from skirmish.engine.terrain.survey import NO_LINE, Survey
from skirmish.events import Spot

CACHE_BYTES: Final = 500_000_000
"""Rows can always be worked out again, so past this size they are all thrown away."""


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
        self.at_a_door: Final = vec[bool]([False] * size)
        for door in survey.doors:
            for spot in door.spots:
                self.at_a_door[spot] = True
        self.square: Final[i64] = survey.square
        self.one_way: Final[bool] = survey.one_way
        # However large the squares, one can reach into the next, corners included.
        self.reach2: Final[i64] = max(reach**2, 2 * (survey.square + 1) ** 2)
        self.area2: Final[i64] = area**2
        self.areas: Final = vec[Area | None]([None] * size)
        self.junctions: Final = vec[Junction | None]([None] * size)
        self.views: Final = vec[Lines | None]([None] * size)
        self.outward: Final = vec[Routes | None]([None] * size)
        self.inward: Final = vec[Routes | None]([None] * size)
        self.rings: Final[dict[tuple[int, ...], Rings]] = {}
        self.cached_bytes: i64 = 0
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

    def area(self, centre: i64) -> Area:
        """The spots that fire on this one can suppress."""
        area = self.areas[centre]
        if area is not None:
            return area
        return self.survey_area(centre)

    def survey_area(self, centre: i64) -> Area:
        spots = vec[i64]()
        for spot in range(self.size):
            if self.gap2(centre, spot) <= self.area2:
                spots = append(spots, spot)
        area = Area(spots)
        self.areas[centre] = area
        return area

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
        self.make_room(2 * self.size + 4 * len(lines.doors))
        self.views[origin] = lines
        return lines

    def routes_from(self, origin: i64) -> Routes:
        routes = self.outward[origin]
        if routes is not None:
            return routes
        return self.survey_routes(origin)

    def survey_routes(self, origin: i64) -> Routes:
        self.make_room(4 * self.size)
        routes = Routes(vec[i32](self.survey.costs_from(origin)), origin)
        self.outward[origin] = routes
        return routes

    def routes_to(self, destination: i64) -> Routes:
        if not self.one_way:
            return self.routes_from(destination)
        routes = self.inward[destination]
        if routes is None:
            self.make_room(4 * self.size)
            routes = Routes(vec[i32](self.survey.costs_to(destination)), destination)
            self.inward[destination] = routes
        return routes

    def make_room(self, size: i64) -> None:
        if self.cached_bytes > CACHE_BYTES:
            for spot in range(self.size):
                self.views[spot] = None
                self.outward[spot] = None
                self.inward[spot] = None
            self.cached_bytes = 0
        self.cached_bytes += size

    def describe(self, spot: int) -> Spot:
        if spot not in self.described:
            survey = self.survey
            x, y = survey.x[spot] / 100, survey.y[spot] / 100
            self.described[spot] = Spot(survey.names[spot], survey.label(spot), x, y)
        return self.described[spot]
