"""What a report says of a search for plans: each in words, as arrows on the map, and what its orders are worth."""

from cmath import phase, rect
from collections.abc import Iterator
from math import atan2, ceil, degrees, pi

from skirmish.batch.intervals import Json
from skirmish.batch.wording import level
from skirmish.ground import draw
from skirmish.ground.battlefield import Drawing
from skirmish.ground.squares import column_name
from skirmish.ground.svg import FONT, INK, number, tag, text
from skirmish.report.charts.canvas import BLUE, WIDTH, wrapped
from skirmish.report.parts import Chart, Panel, Section, Table
from skirmish.report.sides import colour_of
from skirmish.studies.planning import findings

MOVES = (BLUE, "#1b7a4b", "#7a3fa0", "#8a5a00", "#00727a")
KEY = (
    "Letters are where people start. A dashed arrow is fire. A solid one is a move, drawn by the shortest way, though "
    "those who close with the enemy may choose another."
)
TALLEST = 460


def plan_sections(data: Json, drawing: Drawing | None) -> list[Section]:
    ranking = Panel(table=Table(*findings.ranking(data)), note=findings.method(data), wide=True)
    return [
        Section("The plans, side by side", [ranking], " ".join(data["notes"])),
        *(Section(findings.title_of(plan), list(_panels(data, plan, drawing)), plan["text"]) for plan in data["plans"]),
    ]


def _panels(data: Json, plan: Json, drawing: Drawing | None) -> Iterator[Panel]:
    name = plan["name"].replace(" ", "-")
    if drawing:
        yield Panel(_map(name, f"{findings.title_of(plan)}, on the map", drawing, plan), note=KEY)
    if plan["orders"]:
        yield Panel(table=Table(*findings.worth(data, plan)), note=findings.WORTH)
    if reply := plan.get("reply"):
        title, measure = f"The enemy's best reply to {plan['name']}", data["measure"]
        rows = [("Their orders", reply["text"]), (measure["name"], level(reply["level"], measure, data["runs"]))]
        if drawing and reply["set"]:
            yield Panel(_map(f"{name}-reply", title, drawing, reply), note=KEY)
        yield Panel(table=Table(title, (), rows))


def _map(name: str, title: str, drawing: Drawing, plan: Json) -> Chart:
    left, top, right, bottom = drawing["bounds"]
    zoom = min((WIDTH - 12) / (right - left), TALLEST / (bottom - top))
    # Squares are drawn at their natural size and then shrunk, so that walls do not swamp them.
    natural = draw.pixels_per_metre(drawing) if drawing["square"] else zoom
    # Every line of fire would be taken for an order to fire.
    ground = tag("g", draw.ground(drawing | {"lines": []}, natural, name), transform=f"scale({zoom / natural:.6g})")
    marks, key, y = [], [], 36 + (bottom - top) * zoom
    for place, arrow in enumerate(plan["arrows"]):
        fire = arrow["kind"] == "fire"
        colour = draw.FIRE if fire else MOVES[place % len(MOVES)]
        # A little apart, so that two along one path can both be seen.
        points = [complex(*point) * zoom for point in arrow["points"]]
        # It stops short, so that its head is not hidden by whatever it points at.
        last = points[-1] - points[-2]
        points[-1] -= rect(min(10, abs(last) / 2), phase(last))
        aside = rect(4 * ((place + 1) % 3 - 1), phase(points[1] - points[0]) + pi / 2)
        marks.append(_arrow([((point + aside).real, (point + aside).imag) for point in points], colour, fire))
        key.append(_arrow([(8, y + 6), (40, y + 6)], colour, fire))
        y = _caption(key, arrow["who"], y)
    sides = list(dict.fromkeys(start["side"] for start in plan["starts"]))
    tokens = [(start["at"][0] * zoom, start["at"][1] * zoom) for start in plan["starts"]]
    for count, (start, token) in enumerate(zip(plan["starts"], tokens, strict=True), 1):
        colour = colour_of(start["side"], sides)
        marks.append(_token(count, *token, colour))
        key.append(_token(count, 24, y + 6, colour))
        y = _caption(key, f"{start['who']} ({start['side']})", y)
    names = draw.lettering(drawing | {"doors": [], "windows": [], "heights": [], "paths": []}, zoom, tokens)
    where = f"translate({number((WIDTH - (right + left) * zoom) / 2)} {number(26 - top * zoom)})"
    height = ceil(y) + 4
    parts = tag("rect", width=WIDTH, height=height, fill="#fff"), text(title, 6, 12, 13.5, "start", font_weight="bold")
    size = {"width": WIDTH, "height": height, "viewBox": f"0 0 {WIDTH} {height}"}
    style = {"font_family": FONT, "fill": INK, "role": "img", "aria_label": title}
    board = tag("g", ground, *marks, names, transform=where)
    return Chart(name, title, tag("svg", *parts, board, *key, xmlns="http://www.w3.org/2000/svg", **size, **style))


def _caption(key: list[str], words: str, y: float) -> float:
    """Returns where the next goes."""
    lines = wrapped(words, 55).splitlines()
    key += [text(line, 50, y + 6 + 15 * row, 12, "start") for row, line in enumerate(lines)]
    return y + 15 * len(lines) + 4


def _token(count: int, x: float, y: float, colour: str) -> str:
    """Lettered, since a number on a position is its cover."""
    ring = tag("circle", cx=x, cy=y, r=8, fill=colour, stroke="#fff")
    return ring + text(column_name(count - 1), x, y, 10, fill="#fff", font_weight="bold")


def _arrow(points: list[tuple[float, float]], colour: str, dashed: bool) -> str:
    (x0, y0), (x1, y1) = points[-2:]
    line = {"points": " ".join(f"{number(x)},{number(y)}" for x, y in points), "fill": "none"}
    line |= {"stroke_linejoin": "round"}
    turn = f"translate({number(x1)} {number(y1)}) rotate({number(degrees(atan2(y1 - y0, x1 - x0)))})"
    return (
        tag("polyline", stroke="#fff", stroke_width=5, opacity=0.7, **line)
        + tag("polyline", stroke=colour, stroke_width=2.6, stroke_dasharray="6 4" if dashed else None, **line)
        + tag("path", d="M3 0-10-6-10 6z", fill=colour, stroke="#fff", stroke_width=0.8, transform=turn)
    )
