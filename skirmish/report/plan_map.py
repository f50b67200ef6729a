"""One side's orders as arrows, on the part of the map that they concern."""

from cmath import phase, rect
from math import atan2, ceil, degrees, pi

from skirmish.batch.intervals import Json
from skirmish.ground import draw
from skirmish.ground.battlefield import Drawing
from skirmish.ground.squares import column_name
from skirmish.ground.svg import FONT, INK, number, tag, text
from skirmish.report.charts.canvas import BLUE, WIDTH, wrapped
from skirmish.report.parts import Chart
from skirmish.report.sides import colour_of

MOVES = (BLUE, "#1b7a4b", "#7a3fa0", "#8a5a00", "#00727a")
KEY = (
    "Letters are where people start. A dashed arrow is fire. A solid one is a move, drawn by the shortest way, though "
    "those who close with the enemy may choose another."
)
TALLEST = 460
MARGIN, NARROWEST = 4, 20
"""In squares."""

Point = tuple[float, float]


def plan_map(name: str, title: str, drawing: Drawing, plan: Json) -> Chart:
    squares = plan["squares"]
    action = [point for arrow in plan["arrows"] for point in arrow["points"]]
    drawing = _cropped(drawing, action + [each["at"] for each in (*plan["starts"], *squares)])
    left, top, right, bottom = drawing["bounds"]
    zoom = min((WIDTH - 12) / (right - left), TALLEST / (bottom - top))
    # Squares are drawn at their natural size and then shrunk, so that walls do not swamp them.
    natural = draw.pixels_per_metre(drawing) if drawing["square"] else zoom
    # Every line of fire would be taken for an order to fire.
    ground = tag("g", draw.ground(drawing | {"lines": []}, natural, name), transform=f"scale({zoom / natural:.6g})")
    shafts, marks, heads, key, y = [], [], [], [], 36 + (bottom - top) * zoom
    for place, arrow in enumerate(plan["arrows"]):
        fire = arrow["kind"] == "fire"
        colour = draw.FIRE if fire else MOVES[place % len(MOVES)]
        # A little apart, so that two along one path can both be seen.
        points = [complex(*point) * zoom for point in arrow["points"]]
        # It stops short, so that its head is not hidden by whatever it points at.
        last = points[-1] - points[-2]
        points[-1] -= rect(min(10, abs(last) / 2), phase(last))
        aside = rect(4 * ((place + 1) % 3 - 1), phase(points[1] - points[0]) + pi / 2)
        line = [((point + aside).real, (point + aside).imag) for point in points]
        shafts.append(_shaft(line, colour, fire))
        marks.append(_head(line, colour))
        heads.append(((head := points[-1] + aside - rect(4, phase(last))).real, head.imag))
        key += [_shaft(sample := [(8.0, y + 6), (40.0, y + 6)], colour, fire), _head(sample, colour)]
        y = _caption(key, arrow["who"], y)
    sides = list(dict.fromkeys(start["side"] for start in plan["starts"]))
    tokens = [(start["at"][0] * zoom, start["at"][1] * zoom) for start in plan["starts"]]
    for count, (start, token) in enumerate(zip(plan["starts"], tokens, strict=True), 1):
        colour = colour_of(start["side"], sides)
        marks.append(_token(count, *token, colour))
        key.append(_token(count, 24, y + 6, colour))
        y = _caption(key, f"{start['who']} ({start['side']})", y)
    side = drawing["square"] * zoom
    for across, down in (each["at"] for each in squares):
        box = {"x": across * zoom - side / 2, "y": down * zoom - side / 2, "width": side, "height": side}
        shafts.insert(0, tag("rect", fill="#fff", fill_opacity=0.6, stroke=INK, stroke_width=1.2, **box))
    names = _names(drawing, squares, zoom, [*tokens, *heads])
    where = f"translate({number((WIDTH - (right + left) * zoom) / 2)} {number(26 - top * zoom)})"
    height = ceil(y) + 4
    parts = tag("rect", width=WIDTH, height=height, fill="#fff"), text(title, 6, 12, 13.5, "start", font_weight="bold")
    size = {"width": WIDTH, "height": height, "viewBox": f"0 0 {WIDTH} {height}"}
    style = {"font_family": FONT, "fill": INK, "role": "img", "aria_label": title}
    board = tag("g", ground, *shafts, names, *marks, transform=where)
    return Chart(name, title, tag("svg", *parts, board, *key, xmlns="http://www.w3.org/2000/svg", **size, **style))


def _cropped(drawing: Drawing, points: list[list[float]]) -> Drawing:
    """A map of positions has little on it but the action."""
    if not (square := drawing["square"]) or not points:
        return drawing
    bounds = list(drawing["bounds"])
    for axis, values in enumerate(zip(*points, strict=True)):
        first, last = bounds[axis], bounds[axis + 2]
        span = min(last - first, max(max(values) - min(values) + 2 * MARGIN * square, NARROWEST * square))
        bounds[axis] = max(first, min(last - span, (min(values) + max(values) - span) / 2))
        bounds[axis + 2] = bounds[axis] + span
    return drawing | {"bounds": bounds}


def _names(drawing: Drawing, squares: list[Json], zoom: float, marks: list[Point]) -> str:
    """A square is lettered as an area of its own."""
    left, top, right, bottom = drawing["bounds"]
    areas = [area for area in drawing["areas"] if left <= area["at"][0] <= right and top <= area["at"][1] <= bottom]
    areas += [each | {"squares": 0} for each in squares]
    marks = [*marks, *((each["at"][0] * zoom, each["at"][1] * zoom) for each in squares)]
    return draw.lettering(
        drawing | {"areas": areas, "doors": [], "windows": [], "heights": [], "paths": []}, zoom, marks
    )


def _caption(key: list[str], words: str, y: float) -> float:
    """Returns where the next goes."""
    lines = wrapped(words, 55).splitlines()
    key += [text(line, 50, y + 6 + 15 * row, 12, "start") for row, line in enumerate(lines)]
    return y + 15 * len(lines) + 4


def _token(count: int, x: float, y: float, colour: str) -> str:
    """Lettered, since a number on a position is its cover."""
    ring = tag("circle", cx=x, cy=y, r=8, fill=colour, stroke="#fff")
    return ring + text(column_name(count - 1), x, y, 10, fill="#fff", font_weight="bold")


def _shaft(points: list[Point], colour: str, dashed: bool) -> str:
    line = {"points": " ".join(f"{number(x)},{number(y)}" for x, y in points), "fill": "none"}
    line |= {"stroke_linejoin": "round"}
    halo = tag("polyline", stroke="#fff", stroke_width=5, opacity=0.7, **line)
    return halo + tag("polyline", stroke=colour, stroke_width=2.6, stroke_dasharray="6 4" if dashed else None, **line)


def _head(points: list[Point], colour: str) -> str:
    (x0, y0), (x1, y1) = points[-2:]
    turn = f"translate({number(x1)} {number(y1)}) rotate({number(degrees(atan2(y1 - y0, x1 - x0)))})"
    return tag("path", d="M3 0-10-6-10 6z", fill=colour, stroke="#fff", stroke_width=0.8, transform=turn)
