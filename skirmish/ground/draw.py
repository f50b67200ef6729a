"""A battlefield's `drawing()` as SVG. Every kind of ground has its own mark, so nothing rests on colour."""

import re
from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist
from typing import Final

from skirmish.errors import BadInput, Problem
from skirmish.ground.battlefield import DRAWING_VERSION, Drawing
from skirmish.ground.svg import FAINT, PAPER, boxes, label, number, strokes, tag, text, width_of

WALL: Final = "#3d3a36"
TRACK: Final = "#d8c9a3"
FIRE: Final = "#b3402a"
LOOKS: Final = {
    # The fill, the colour of the mark, and the mark on a square ten units wide.
    "open": ("#ebe3cb", "#8d8467", "M3 7 7 3"),
    "road": ("#e2d8c0", "#b3a684", "M2 3h.1M7 7h.1"),
    "wall": (WALL, WALL, ""),
    "low_wall": ("#c4bcad", "#6b655b", "M0 2.5H10M0 7.5H10M3 2.5v5M8 0v2.5M8 7.5V10"),
    "hedge": ("#8fb07c", "#3d5f33", "M1 4.5l2-3 2 3M5 8.5l2-3 2 3"),
    "ditch": ("#cdb78f", "#7c6235", "M1.5 3l2 4h3l2-4"),
    "rubble": ("#ddd6ca", "#756d62", "M1.5 4.5l1.5-2.5 1.5 2.5zM6 6h2.2v2.2H6z"),
    "trees": ("#c3d8ae", "#466b37", "M5 6.5a2.4 2.4 0 1 1 .01 0V9"),
    "brush": ("#dfe7c2", "#69873f", "M5 7.5V3.5M5 7.5 3 4.5M5 7.5l2-3"),
    "mud": ("#ddd0b8", "#8a7553", "M1.5 3.5h3M5.5 6.5h3"),
    "water": ("#b5d4e6", "#4a83a8", "M0 5q2.5-3 5 0t5 0"),
    "stairs": ("#e6dfd0", "#57524a", "M1.5 8.5h2.3V6.2h2.3V3.9h2.4V1.5"),
}
_IMAGE: Final = re.compile(r"data:image/(png|jpeg|webp);base64,[A-Za-z0-9+/=]+")


def pixels_per_metre(drawing: Drawing) -> float:
    """The scale at which the map's lettering and lines are of a natural size."""
    if drawing.get("version") != DRAWING_VERSION:
        raise BadInput(Problem("This map was stored by another version of Skirmish.", "Upgrade Skirmish to draw it."))
    left, top, right, bottom = drawing["bounds"]
    fitted = float(min(960 / (right - left), 800 / (bottom - top)))
    # A whole number of pixels to a square keeps the edges crisp.
    return (
        float(min(56, max(16, round(fitted * drawing["square"]))) / drawing["square"]) if drawing["square"] else fitted
    )


def ground(drawing: Drawing, zoom: float, key: str) -> str:
    """All but the lettering, in pixels."""
    left, top, right, bottom = (edge * zoom for edge in drawing["bounds"])
    frame = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    parts = _squares(drawing, zoom, key) if drawing["square"] else _positions(drawing, zoom)
    clip = tag("clipPath", tag("rect", **frame), id=f"{key}-edge")
    return clip + tag("g", tag("rect", fill=PAPER, **frame), *parts, clip_path=f"url(#{key}-edge)")


def swatch(word: str, side: float, key: str) -> tuple[str, str]:
    """The pattern for a kind of ground, and the fill that uses it."""
    fill, colour, mark = LOOKS[word]
    drawn = tag("path", d=mark, fill="none", stroke=colour, stroke_width=0.6, stroke_linecap="round") if mark else ""
    tile = tag("rect", x=-1, y=-1, width=12, height=12, fill=fill), drawn
    size = {"width": side, "height": side, "viewBox": "0 0 10 10", "patternUnits": "userSpaceOnUse"}
    return tag("pattern", *tile, id=f"{key}-{word}", **size), f"url(#{key}-{word})"


def _squares(drawing: Drawing, zoom: float, key: str) -> Iterator[str]:
    square, (_, _, width, height) = drawing["square"], drawing["bounds"]
    side, image = square * zoom, drawing["image"]
    if image and _IMAGE.fullmatch(image["uri"]):
        box = dict(zip(("x", "y", "width", "height"), (part * zoom for part in image["box"]), strict=True))
        yield tag("image", href=image["uri"], preserveAspectRatio="none", opacity=0.85, **box)
    for word in LOOKS:
        if patches := [box for kind in drawing["terrain"] if kind["terrain"] == word for box in kind["boxes"]]:
            pattern, fill = swatch(word, side, key)
            yield pattern + boxes(patches, zoom, fill, opacity=0.6 if image else None)
    highest = max((abs(level["metres"]) for level in drawing["heights"]), default=0)
    for level in drawing["heights"]:
        tint = "#a8712c" if level["metres"] > 0 else "#3f5566"
        yield boxes(level["boxes"], zoom, tint, opacity=0.08 + 0.22 * abs(level["metres"]) / highest)
    across = [(x * square, 0, x * square, height) for x in range(1, round(width / square))]
    down = [(0, y * square, width, y * square) for y in range(1, round(height / square))]
    yield strokes(across + down, zoom, WALL, 0.6, opacity=0.16)
    yield strokes(drawing["cliffs"], zoom, "#7d5420", 1.2)
    for area in drawing["areas"]:
        if image:
            yield strokes(area["outline"], zoom, "#fff", 2.5, opacity=0.55)
        yield strokes(area["outline"], zoom, "#55427a", 1.3, stroke_dasharray="4 3", opacity=0.8)
    yield strokes(drawing["walls"] + drawing["low_walls"], zoom, "#fff", 6, stroke_linecap="round", opacity=0.8)
    yield strokes(drawing["walls"], zoom, "#1c1b19", 3.2, stroke_linecap="round")
    yield strokes(drawing["low_walls"], zoom, WALL, 2.2, stroke_dasharray="3 2")
    for opening in drawing["windows"]:
        yield window([part * zoom for part in opening["line"]])
    for opening in drawing["doors"]:
        yield door([part * zoom for part in opening["line"]], opening["open"])


def window(line: Sequence[float]) -> str:
    return strokes([line], 1, "#1f5673", 7) + strokes([line], 1, "#d9f0fb", 4.6) + strokes([line], 1, "#1f5673", 1)


def door(line: Sequence[float], is_open: bool) -> str:
    if is_open:
        return strokes([line], 1, "#8a4b16", 4, stroke_dasharray="2 3")
    return strokes([line], 1, "#40230a", 7) + strokes([line], 1, "#d08a3e", 4)


def _positions(drawing: Drawing, zoom: float) -> Iterator[str]:
    yield strokes(([*path["from"], *path["to"]] for path in drawing["paths"]), zoom, TRACK, 9, stroke_linecap="round")
    fire = ([*line["from"], *line["to"]] for line in drawing["lines"])
    yield strokes(fire, zoom, FIRE, 1, stroke_dasharray="5 4", opacity=0.55)
    for path in drawing["paths"]:
        (x0, y0), (x1, y1) = path["from"], path["to"]
        if path["fall"] or path["moves"]:
            turn = f"translate({number((x0 + x1) / 2 * zoom)} {number((y0 + y1) / 2 * zoom)})"
            turn += f" rotate({number(degrees(atan2(y1 - y0, x1 - x0)))})"
            mark = "M-4-7 4 0-4 7" if path["fall"] else "M-2-8V8M2-8V8"
            yield tag("path", d=mark, transform=turn, fill="none", stroke=WALL, stroke_width=2)
    for position in drawing["positions"]:
        yield spot(position["at"][0] * zoom, position["at"][1] * zoom, position["cover"], position["concealment"])


def spot(x: float, y: float, cover: int, concealment: int) -> str:
    """A position: the more cover, the heavier its ring."""
    ring = tag("circle", cx=x, cy=y, r=9, fill="#fff", stroke=WALL, stroke_width=1.2 + 1.1 * cover)
    leaves = tag("circle", cx=x, cy=y, r=15, fill="#c3d8ae", stroke="#466b37", stroke_dasharray="2 2")
    return (leaves if concealment else "") + ring + (text(cover, x, y, 11, font_weight="bold") if cover else "")


class Lettering:
    """Puts each name in the first of a few nearby places that is free and on the map."""

    def __init__(self, bounds: Sequence[float], taken: Sequence[Sequence[float]]) -> None:
        self._bounds = bounds
        self._taken = [(x - 10, y - 10, x + 10, y + 10) for x, y in taken]

    def put(self, words: str, x: float, y: float, gap: float, size: float = 13, **style: object) -> str:
        half, (left, top, right, bottom) = width_of(words, size) / 2, self._bounds
        shifts = [(0, gap), (0, -gap), (half + gap, 0), (-half - gap, 0)]
        shifts += [(0, way * (gap + further)) for further in (16, 24, 32) for way in (-1, 1)]
        shifts += [(way * (half + gap + 12), down) for down in (0, -16, 16) for way in (1, -1)]
        shifts += [(0, way * (gap + further)) for further in (40, 48) for way in (-1, 1)]
        tries = [
            (max(left + half, min(right - half, x + across)), max(top + 9, min(bottom - 9, y + down)))
            for across, down in shifts
        ]

        def clashes(at: tuple[float, float]) -> int:
            return sum(
                at[0] + half > x0 and at[0] - half < x1 and at[1] + size / 2 > y0 and at[1] - size / 2 < y1
                for x0, y0, x1, y1 in self._taken[-400:]
            )

        x, y = min(tries, key=clashes)
        self._taken.append((x - half, y - size / 2, x + half, y + size / 2))
        return label(words, x, y, size, "middle", **style)


def lettering(drawing: Drawing, zoom: float, tokens: Sequence[Sequence[float]] = ()) -> str:
    """Names and heights, in pixels, keeping clear of `tokens`."""
    points = [[part * zoom for part in position["at"]] for position in drawing["positions"]]
    names = Lettering([edge * zoom for edge in drawing["bounds"]], [*points, *tokens])
    side = drawing["square"] * zoom
    parts = [
        names.put(position["name"], x, y, 25 if position["concealment"] else 21, font_weight="600")
        for position, (x, y) in zip(drawing["positions"], points, strict=True)
    ]
    for area in sorted(drawing["areas"], key=lambda area: area["squares"]):
        gap = 0 if area["squares"] > 2 else side / 2 + 9
        parts.append(names.put(area["name"], area["at"][0] * zoom, area["at"][1] * zoom, gap, font_weight="600"))
    for opening in drawing["doors"] + drawing["windows"]:
        x0, y0, x1, y1 = (part * zoom for part in opening["line"])
        if opening["portal"]:
            upright = abs(y1 - y0) > abs(x1 - x0)
            x = (x0 + x1) / 2 + upright * (width_of(opening["name"], 11) / 2 + 6)
            parts.append(names.put(opening["name"], x, (y0 + y1) / 2, 0 if upright else 13, 11))
    for level in drawing["heights"]:
        x, y, width, height = (part * zoom for part in max(level["boxes"], key=lambda box: box[2]))
        words = f"{number(level['metres'])} m"
        parts.append(names.put(words, x + width / 2, y + height / 2, 0, 10, fill="#6b4516", font_style="italic"))
    for path in drawing["paths"]:
        (x0, y0), (x1, y1) = path["from"], path["to"]
        if (path["fall"] or path["moves"]) and dist((x0, y0), (x1, y1)) * zoom > 60:
            words = f"{number(path['fall'])} m drop" if path["fall"] else f"{path['moves']} move"
            words += "s" if not path["fall"] and path["moves"] > 1 else ""
            parts.append(names.put(words, (x0 + x1) / 2 * zoom, (y0 + y1) / 2 * zoom, 16, 11, fill=FAINT))
    return "".join(parts)
