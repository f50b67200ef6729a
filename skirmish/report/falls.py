"""Where each side's people fell: a map for each, and a table of the worst places."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt

from skirmish.batch.intervals import Json
from skirmish.batch.wording import decimals
from skirmish.ground import draw
from skirmish.ground.battlefield import Drawing
from skirmish.ground.squares import column_name
from skirmish.ground.svg import FAINT, FONT, INK, boxes, number, strokes, tag, text, width_of
from skirmish.output.text import counted
from skirmish.report.charts.canvas import WIDTH, wrapped
from skirmish.report.parts import Chart, Panel, Table
from skirmish.report.sides import colour_of

HEAT = ("#fdd884", "#fba64a", "#ec6a32", "#c22f28", "#6e0f2a")
MOST_PLACES = 8
"""In the table, for each side."""
MOST_FIGURES = 6
"""On each map of positions."""
TITLE, UNIT = "Where people fell", "people in 100 fights"
MEANING = "To fall is to be killed or put out of the fight. The figures are how many fell there in every 100 fights."
_WAYPOINT = re.compile(r"(.+) \d+/\d+'*")


@dataclass(frozen=True)
class Place:
    """A position, a whole path or a square. `ends` is two points for a path, and otherwise one."""

    name: str
    ends: tuple[tuple[float, float], ...]


def falls_panels(data: Json, drawing: Drawing) -> list[Panel]:
    runs, falls = data["runs"], data["falls"]
    points = {position["name"]: tuple(position["at"]) for position in drawing["positions"]}
    places = [_place(fall, points) for fall in falls]
    counts: dict[str, Counter[Place]] = {side: Counter() for side in data["sides"]}
    for fall, place in zip(falls, places, strict=True):
        for side, count in fall["sides"].items():
            counts[side][place] += count
    fell = {side: own for side, own in counts.items() if own}
    colours = {side: colour_of(side, data["sides"]) for side in fell}
    table = _worst_places(falls, places, fell, runs, bool(drawing["square"]))
    return [Panel(_maps(drawing, fell, colours, runs), note=MEANING), table]


def _place(fall: Json, points: dict[str, tuple[float, float]]) -> Place:
    spot = fall["spot"]
    if spot not in points and (waypoint := _WAYPOINT.fullmatch(spot)):
        # A position's own name may have "to" in it.
        for start in points:
            if waypoint[1].startswith(f"{start} to ") and (end := waypoint[1].removeprefix(f"{start} to ")) in points:
                return Place(f"between {start} and {end}", (points[start], points[end]))
    return Place(spot, ((fall["x"], fall["y"]),))


def _in_100(count: float, runs: int) -> str:
    figure = 100 * count / runs
    return f"{figure:,.{decimals(figure)}f}"


def _worst_places(
    falls: Sequence[Json], places: Sequence[Place], fell: dict[str, Counter[Place]], runs: int, squares: bool
) -> Panel:
    """The squares of an area or a terrain count together, and the worst of them is named."""
    areas = {place: fall["label"].removesuffix(f" ({fall['spot']})") for fall, place in zip(falls, places, strict=True)}
    rows, left_out = [], 0
    for side, own in fell.items():
        groups: dict[str, Counter[Place]] = defaultdict(Counter)
        for place, count in own.items():
            groups[areas[place] if squares else place.name][place] = count
        for name, group in sorted(groups.items(), key=lambda each: -each[1].total())[:MOST_PLACES]:
            worst = max(group, key=group.__getitem__).name
            where = name if worst == name else f"{name} ({'most at ' * (len(group) > 1)}{worst})"
            rows.append((side, where, _in_100(group.total(), runs)))
        left_out += max(0, len(groups) - MOST_PLACES)
    note = f"This leaves out {counted(left_out, 'place')} where fewer fell." if left_out else ""
    return Panel(table=Table("The worst places", ("Side", "Where", "Fell in 100 fights"), rows, "<<>"), note=note)


def _maps(drawing: Drawing, fell: dict[str, Counter[Place]], colours: dict[str, str], runs: int) -> Chart:
    """One under another, on one scale of shades."""
    left, top, right, bottom = drawing["bounds"]
    square = drawing["square"]
    if not square:
        room = 0.06 * max(right - left, bottom - top)
        left, top, right, bottom = left - room, top - room, right + room, bottom + room
        # A position's cover is drawn as a number, which here would be read as a count.
        bare = [position | {"cover": 0} for position in drawing["positions"]]
        drawing = drawing | {"bounds": [left, top, right, bottom], "lines": [], "positions": bare}
    ruler = 22 if square else 0
    zoom = min((WIDTH - 12 - ruler) / (right - left), (400 if square else 260) / (bottom - top))
    most = max(max(own.values()) for own in fell.values())
    # Lines and patterns are drawn at their natural size and then shrunk, so that walls do not swamp small squares.
    natural = draw.pixels_per_metre(drawing) if square else zoom
    ground = tag("g", draw.ground(drawing, natural, "falls"), id="falls-map", transform=f"scale({zoom / natural:.6g})")
    parts, y = [tag("defs", ground), text(TITLE, 6, 12, 13.5, "start", font_weight="bold")], 24.0
    for side, own in fell.items():
        for line in wrapped(side, 60).splitlines():
            parts.append(text(line, 6, y + 10, 12, "start", font_weight="bold", fill=colours[side]))
            y += 15
        y += 7 + ruler / 2
        marks = (_on_squares if square else _on_positions)(drawing, own, zoom, most, runs)
        place = f"translate({number((WIDTH + ruler - (right + left) * zoom) / 2)} {number(y - top * zoom)})"
        parts.append(tag("g", tag("use", href="#falls-map"), *marks, transform=place))
        y += (bottom - top) * zoom + 8
    height = ceil(y) + 40
    parts.append(tag("g", *_key(most, runs), transform=f"translate(136 {height - 34})"))
    size = {"width": WIDTH, "height": height, "viewBox": f"0 0 {WIDTH} {height}"}
    style = {"font_family": FONT, "fill": INK, "role": "img", "aria_label": TITLE}
    paper = tag("rect", width=WIDTH, height=height, fill="#fff")
    return Chart("falls", TITLE, tag("svg", paper, *parts, xmlns="http://www.w3.org/2000/svg", **size, **style))


def _heat(count: int, most: int) -> tuple[float, str]:
    """By the square root, or a few bad places would leave all the rest the palest shade."""
    heat = sqrt(count / most)
    return heat, HEAT[min(len(HEAT) - 1, int(heat * len(HEAT)))]


def _key(most: int, runs: int) -> Iterator[str]:
    step = 56
    yield text(UNIT, -12, 5, 11.5, "end", fill=FAINT)
    yield from (boxes([(n * step, 0, step, 10)], 1, shade) for n, shade in enumerate(HEAT))
    for n in range(len(HEAT) + 1):
        yield text(_in_100(most * (n / len(HEAT)) ** 2, runs), n * step, 21, 10.5, fill=FAINT)


def _on_squares(drawing: Drawing, own: Counter[Place], zoom: float, most: int, runs: int) -> Iterator[str]:
    square, (_, _, width, height) = drawing["square"], drawing["bounds"]
    yield boxes([drawing["bounds"]], zoom, "#fff", opacity=0.45)
    for place, count in own.items():
        ((x, y),), (heat, shade) = place.ends, _heat(count, most)
        yield boxes([(x - square / 2, y - square / 2, square, square)], zoom, shade, opacity=min(0.92, 0.3 + 4 * heat))
    names_only: Drawing = drawing | {"heights": [], "doors": [], "windows": [], "paths": []}
    worst, count = own.most_common(1)[0]
    x, y = (part * zoom for part in worst.ends[0])
    side, small = square * zoom, 0.75
    yield tag("g", draw.lettering(names_only, zoom / small, [(x / small, y / small)]), transform=f"scale({small})")
    yield boxes([(x - side / 2, y - side / 2, side, side)], 1, "none", stroke=INK, stroke_width=1.5)
    columns, rows = round(width / square), round(height / square)
    for n in range(0, columns, ceil((width_of(column_name(columns - 1), 10) + 4) / side)):
        yield text(column_name(n), (n + 0.5) * side, -8, 10, fill=FAINT)
    for n in range(0, rows, ceil(11 / side)):
        yield text(n + 1, -4, (n + 0.5) * side, 10, "end", fill=FAINT)
    yield text(f"worst square: {worst.name}, with {_in_100(count, runs)}", width * zoom, -23, 10.5, "end", fill=FAINT)


def _on_positions(drawing: Drawing, own: Counter[Place], zoom: float, most: int, runs: int) -> Iterator[str]:
    # Paths first, since positions lie on their ends.
    for place, count in reversed(own.most_common()):
        if len(place.ends) > 1:
            heat, shade = _heat(count, most)
            yield strokes([(*place.ends[0], *place.ends[1])], zoom, shade, 3 + 7 * heat, stroke_linecap="round")
    for position in drawing["positions"]:
        yield draw.spot(position["at"][0] * zoom, position["at"][1] * zoom, 0, 0)
    figured, taken = dict(own.most_common(MOST_FIGURES)), []
    for place, count in reversed(own.most_common()):
        (heat, shade), figure = _heat(count, most), _in_100(count, runs)
        x, y = (sum(parts) / len(parts) * zoom for parts in zip(*place.ends, strict=True))
        if place in figured:
            half = max(11, width_of(figure, 10.5) / 2 + 3)
            yield tag("rect", x=x - half, y=y - 11, width=2 * half, height=22, rx=11, fill=shade, stroke="#fff")
            yield text(figure, x, y, 10.5, font_weight="bold", fill="#fff" if heat >= 0.6 else INK)
            taken.append((x, y))
        elif len(place.ends) == 1:
            yield tag("circle", cx=x, cy=y, r=8, fill=shade)
    yield draw.lettering(drawing | {"paths": []}, zoom, taken)
