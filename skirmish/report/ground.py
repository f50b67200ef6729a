"""The stored map, as the viewer's backdrop and as a heat map of where people fell."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from skirmish.batch.intervals import Json
from skirmish.ground import draw
from skirmish.ground.battlefield import Drawing
from skirmish.ground.svg import FAINT, FONT, INK, boxes, number, tag, text
from skirmish.report.parts import Chart

WIDTH = 440
HEAT = ("#fdd884", "#fba64a", "#ec6a32", "#c22f28", "#6e0f2a")


def backdrop(drawing: Drawing) -> Json:
    """Doors are apart from the rest, to be opened and shut, and names are left for the viewer to place."""
    left, top, right, bottom = drawing["bounds"]
    zoom = draw.pixels_per_metre(drawing) * (1 if drawing["square"] else 0.55)
    doors = [
        {"name": door["name"], "open": door["open"]}
        | {
            f"when_{state}": draw.door([part * zoom for part in door["line"]], state == "open")
            for state in ("open", "shut")
        }
        for door in drawing["doors"]
    ]
    names = [
        {
            "name": each["name"] + (f" (cover {each['cover']})" if each["cover"] else ""),
            "at": each["at"],
            "kind": "position",
        }
        for each in drawing["positions"]
    ]
    names += [
        {"name": area["name"], "at": area["at"], "kind": "area"}
        for area in sorted(drawing["areas"], key=lambda area: -area["squares"])
    ]
    # Every line of fire would be taken for a shot.
    bare: Drawing = drawing | {"doors": [], "lines": []}
    return {
        "svg": draw.ground(bare, zoom, "ground"),
        "box": " ".join(number(part * zoom) for part in (left, top, right - left, bottom - top)),
        "shape": number((right - left) / (bottom - top)),
        "doors": doors,
        "square": drawing["square"],
        "for_script": {"bounds": drawing["bounds"], "square": drawing["square"], "zoom": zoom, "names": names},
    }


def with_doors_shut(drawing: Drawing) -> Drawing:
    """As a side has the map before it has seen any of them."""
    return drawing | {"doors": [door | {"open": False} for door in drawing["doors"]]}


def where_they_fell(drawing: Drawing, falls: Sequence[Json], runs: int) -> Chart:
    left, top, right, bottom = drawing["bounds"]
    if not drawing["square"]:
        room = 0.1 * max(right - left, bottom - top)
        left, top, right, bottom = left - room, top - room, right + room, bottom + room
        drawing = drawing | {"bounds": [left, top, right, bottom], "lines": []}
    zoom = min((WIDTH - 12) / (right - left), (420 if drawing["square"] else 300) / (bottom - top))
    most = max(fall["count"] for fall in falls)
    height = ceil((bottom - top) * zoom) + 80
    # Lines and patterns are drawn at their natural size and then shrunk, so that walls do not swamp small squares.
    natural = draw.pixels_per_metre(drawing) if drawing["square"] else zoom
    names_only: Drawing = drawing | {"heights": [], "doors": [], "windows": [], "paths": []}
    small = 0.75 if drawing["square"] else 1
    body = tag(
        "g",
        tag("g", draw.ground(drawing, natural, "falls"), transform=f"scale({zoom / natural:.6g})"),
        *_heat(drawing, falls, zoom, most, runs),
        tag("g", draw.lettering(names_only, zoom / small), transform=f"scale({small})"),
        transform=f"translate({number((WIDTH - (right + left) * zoom) / 2)} {number(30 - top * zoom)})",
    )
    step = 56
    key = [boxes([(n * step, 0, step, 10)], 1, shade) for n, shade in enumerate(HEAT)]
    key += [
        text(f"{most / runs * (n / len(HEAT)) ** 2:.2g}", n * step, 21, 10.5, fill=FAINT) for n in range(len(HEAT) + 1)
    ]
    key.append(text("falls a fight", -12, 5, 11.5, "end", fill=FAINT))
    title = "Where people fell"
    parts = (
        tag("rect", width=WIDTH, height=height, fill="#fff"),
        text(title, 6, 12, 13.5, "start", font_weight="bold"),
        body,
        tag("g", *key, transform=f"translate(116 {height - 36})"),
    )
    size = {"width": WIDTH, "height": height, "viewBox": f"0 0 {WIDTH} {height}"}
    style = {"font_family": FONT, "fill": INK, "role": "img", "aria_label": title}
    return Chart("falls", title, tag("svg", *parts, xmlns="http://www.w3.org/2000/svg", **size, **style))


def _heat(drawing: Drawing, falls: Sequence[Json], zoom: float, most: int, runs: int) -> Iterator[str]:
    square = drawing["square"]
    if square:
        yield boxes([drawing["bounds"]], zoom, "#fff", opacity=0.45)
    for fall in sorted(falls, key=lambda fall: fall["count"]):
        # By the square root, or a few bad places would leave all the rest the palest shade.
        heat = sqrt(fall["count"] / most)
        shade = HEAT[min(len(HEAT) - 1, int(heat * len(HEAT)))]
        if square:
            box = fall["x"] - square / 2, fall["y"] - square / 2, square, square
            yield boxes([box], zoom, shade, opacity=min(0.92, 0.15 + 4 * heat))
            continue
        x, y, radius = fall["x"] * zoom, fall["y"] * zoom, 4 + 10 * heat
        yield tag("circle", cx=x, cy=y, r=radius, fill=shade, stroke="#fff", stroke_width=1)
        if heat >= 0.6:
            yield text(f"{fall['count'] / runs:.2g}", x, y, 10, font_weight="bold", fill="#fff")
