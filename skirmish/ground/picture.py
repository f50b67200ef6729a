"""A whole picture of a map: its title, coordinates, starting positions, a field of fire, and a key."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Final

from skirmish.ground import draw
from skirmish.ground.battlefield import Battlefield, Drawing
from skirmish.ground.square_names import enlarged, names_and_numbers
from skirmish.ground.squares import column_name
from skirmish.ground.svg import FAINT, FONT, INK, boxes, label, number, strokes, tag, text, width_of

Point = tuple[float, float]
MARGIN: Final = 44
SIDE_COLOURS: Final = ("#1f63a8", "#c2410c", "#2f7d4f", "#8b4a9c", "#8a6d00", "#0f766e", "#444444")
SIDE_SHAPES: Final = (
    "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "M-.88-.88h1.76v1.76h-1.76z",
    "M0-1.2 1.2 0 0 1.2-1.2 0z",
    "M0-1.25 1.15.85H-1.15z",
    "M-.55-1h1.1l.55 1-.55 1h-1.1l-.55-1z",
    "M0 1.25 1.15-.85H-1.15z",
)
COLOUR_NAMES: Final = {"blue": 0, "red": 1, "green": 2}
COVER_COLOURS: Final = ("#ffffff", "#ffe08a", "#ffb45e", "#f2825a")


@dataclass(frozen=True)
class Target:
    name: str
    at: Point
    metres: float
    cover: int
    behind_a_door: bool
    """The line passes a door that starts shut."""


@dataclass(frozen=True)
class FieldOfFire:
    name: str
    at: Point
    targets: Sequence[Target]


def field_of_fire(field: Battlefield, origin: int) -> FieldOfFire:
    def at(spot: int) -> Point:
        return field.x[spot] / 100, field.y[spot] / 100

    targets = [
        Target(field.names[spot], at(spot), metres, cover, not all(door.open for door in doors))
        for spot, metres, cover, doors in field.targets(origin)
    ]
    return FieldOfFire(field.label(origin), at(origin), targets)


def picture(
    drawing: Drawing,
    title: str = "",
    starts: Mapping[str, Sequence[Point]] = {},
    fire: FieldOfFire | None = None,
    square_names: bool = False,
) -> str:
    """A whole SVG file. `starts` has a point for each person of each side.

    `square_names` is for a map with no names of its own, and letters its squares and portals instead.
    """
    zoom = draw.pixels_per_metre(drawing)
    zoom = enlarged(drawing, zoom) if square_names else zoom
    left, top, right, bottom = (edge * zoom for edge in drawing["bounds"])
    width = max(560, ceil(right - left) + 2 * MARGIN)
    head = MARGIN + (30 if title else 0)
    tokens = list(_tokens(starts, zoom, drawing["square"] * zoom))
    taken = [at for at, _ in tokens] + ([(fire.at[0] * zoom, fire.at[1] * zoom)] if fire else [])
    body = tag(
        "g",
        draw.ground(drawing, zoom, "map"),
        *(_fire(drawing, fire, zoom) if fire else ()),
        *(token for _, token in tokens),
        _crosshair(*taken[-1]) if fire else "",
        *(names_and_numbers(drawing, zoom) if square_names else [draw.lettering(drawing, zoom, taken)]),
        *_coordinates(drawing, zoom),
        transform=f"translate({number(MARGIN - left)} {number(head - top)})",
    )

    key, x, y = [], float(MARGIN), head + ceil(bottom - top) + 28
    for mark, words in _key(drawing, list(starts), fire):
        room = 46 + width_of(words, 12) * 0.92
        if x > MARGIN and x + room > width - MARGIN / 2:
            x, y = MARGIN, y + 26
        key.append(tag("g", mark, text(words, 26, 9, 12, "start"), transform=f"translate({round(x)} {y - 9})"))
        x += room
    height = y + 28
    heading = text(title, MARGIN, 28, 19, "start", font_weight="bold") if title else ""
    page = tag("rect", width=width, height=height, fill="#fff")
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    style = {"font_family": FONT, "fill": INK, "role": "img", "aria_label": f"Map: {title}" if title else "Map"}
    return tag("svg", page, heading, body, *key, xmlns="http://www.w3.org/2000/svg", **size, **style) + "\n"


def as_png(svg: str) -> bytes:
    from resvg_py import svg_to_bytes

    return bytes(svg_to_bytes(svg_string=svg, zoom=1.5))


def _round_length(least: float) -> float:
    """The first of 1, 2, 5, 10, 20... that is long enough."""
    power = 10.0 ** floor(log10(least))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)


def _coordinates(drawing: Drawing, zoom: float) -> Iterator[str]:
    left, top, right, bottom = drawing["bounds"]
    if square := drawing["square"]:
        columns = [((n + 0.5) * square, column_name(n)) for n in range(round(right / square))]
        rows = [((n + 0.5) * square, str(n + 1)) for n in range(round(bottom / square))]
        size = min(11.0, square * zoom * 0.55)
    else:
        step, size = _round_length(70 / zoom), 11
        columns, rows = (
            [(n * step, number(n * step)) for n in range(ceil(low / step), floor(high / step) + 1)]
            for low, high in ((left, right), (top, bottom))
        )
        lines = [(x, top, x, bottom) for x, _ in columns] + [(left, y, right, y) for y, _ in rows]
        yield strokes(lines, zoom, INK, 0.6, opacity=0.1)
    yield from (text(name, x * zoom, top * zoom - 10, size, fill=FAINT) for x, name in columns)
    yield from (text(name, left * zoom - 6, y * zoom, size, "end", fill=FAINT) for y, name in rows)
    yield boxes([(left, top, right - left, bottom - top)], zoom, "none", stroke=INK, stroke_width=1.2)


def side_look(sides: Sequence[str], side: str) -> tuple[str, str]:
    """Its colour and its shape. A side called red is drawn in red; the others take the colours that are left."""
    named = {COLOUR_NAMES[name.lower()] for name in sides if name.lower() in COLOUR_NAMES}
    spare = [colour for index, colour in enumerate(SIDE_COLOURS) if index not in named]
    index = sides.index(side)
    colour = SIDE_COLOURS[COLOUR_NAMES[side.lower()]] if side.lower() in COLOUR_NAMES else spare[index % len(spare)]
    return colour, SIDE_SHAPES[index % len(SIDE_SHAPES)]


def _token(sides: Sequence[str], side: str, x: float, y: float, radius: float) -> str:
    colour, shape = side_look(sides, side)
    place = f"translate({number(x)} {number(y)}) scale({number(radius)})"
    return tag("path", d=shape, transform=place, fill=colour, stroke="#fff", stroke_width=1.4 / radius)


def _tokens(starts: Mapping[str, Sequence[Point]], zoom: float, square: float) -> Iterator[tuple[Point, str]]:
    sharing: Counter[Point] = Counter()
    for side, points in starts.items():
        for point, count in Counter(points).items():
            x, y = point[0] * zoom + 21 * sharing[point], point[1] * zoom
            sharing[point] += 1
            if not square:
                x, y = x + 15, y - 15
            token = _token(list(starts), side, x, y, min(12, square * 0.38) if square else 10)
            yield (x, y), token + (text(count, x, y, 11, fill="#fff", font_weight="bold") if count > 1 else "")


def _crosshair(x: float, y: float) -> str:
    d = f"M{number(x)} {number(y)}m-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0m-4 0h9m12 0h9m-15-15v9m0 12v9"
    return "".join(
        tag("path", d=d, fill="none", stroke=ink, stroke_width=w) for ink, w in (("#fff", 5), (draw.FIRE, 2.4))
    )


def _badge(cover: int, x: float, y: float, radius: float = 8) -> str:
    disc = tag("circle", cx=x, cy=y, r=radius, fill=COVER_COLOURS[cover], stroke=INK, stroke_width=0.7)
    return disc + text(cover, x, y, radius * 1.4, font_weight="bold")


def _fire(drawing: Drawing, fire: FieldOfFire, zoom: float) -> Iterator[str]:
    if not (square := drawing["square"]):
        positions = {position["name"] for position in drawing["positions"]}
        for target in fire.targets:
            x, y = target.at[0] * zoom, target.at[1] * zoom
            if target.name in positions:
                yield strokes([(*fire.at, *target.at)], zoom, draw.FIRE, 1.8)
            else:
                yield tag("circle", cx=x, cy=y, r=2, fill=draw.FIRE)
        yield from (_badge(t.cover, t.at[0] * zoom, t.at[1] * zoom, 10) for t in fire.targets if t.name in positions)
        return

    def square_of(at: Point) -> tuple[int, int]:
        return int(at[0] / square), int(at[1] / square)

    seen = {square_of(target.at) for target in fire.targets} | {square_of(fire.at)}
    columns, rows = (round(edge / square) for edge in drawing["bounds"][2:])
    dead = [(x, y, 1, 1) for y in range(rows) for x in range(columns) if (x, y) not in seen]
    yield boxes(dead, square * zoom, "#1d2433", opacity=0.42)
    yield boxes(
        [(*square_of(t.at), 1, 1) for t in fire.targets if t.behind_a_door], square * zoom, "#1d2433", opacity=0.2
    )
    for target in fire.targets:
        x, y = target.at[0] * zoom, target.at[1] * zoom
        if target.cover:
            yield _badge(target.cover, x, y, min(9, square * zoom * 0.38))
        elif target.behind_a_door:
            yield label("d", x, y, 10)


def _key(drawing: Drawing, sides: Sequence[str], fire: FieldOfFire | None) -> Iterator[tuple[str, str]]:
    """Each mark that the picture uses, drawn 18 pixels square, and its meaning."""
    line, box = [0, 9, 20, 9], [(0, 0, 18, 18)]
    yield from ((_token(sides, side, 9, 9, 8), side) for side in sides)
    if fire:
        yield tag("g", _crosshair(12, 12), transform="scale(.75)"), f"firing from {fire.name}"
        yield _badge(2, 9, 9), "cover against it"
        if drawing["square"]:
            yield boxes(box, 1, "#1d2433", opacity=0.42), "no line of fire"
        if any(target.behind_a_door for target in fire.targets):
            yield boxes(box, 1, "#1d2433", opacity=0.2) + label("d", 9, 9, 10), "once a door is open"
    kinds = {_meaning(kind): kind["terrain"] for kind in drawing["terrain"] if kind["terrain"] in draw.LOOKS}
    for index, (meaning, word) in enumerate(sorted(kinds.items())):
        pattern, fill = draw.swatch(word, 18, f"key{index}")
        yield pattern + boxes(box, 1, fill, stroke=FAINT, stroke_width=0.5), meaning
    positions = drawing["positions"]
    marks = [
        (drawing["walls"], strokes([line], 1, INK, 3.2), "wall"),
        (drawing["low_walls"], strokes([line], 1, draw.WALL, 2.2, stroke_dasharray="3 2"), "low object"),
        (any(not door["open"] for door in drawing["doors"]), draw.door(line, False), "door"),
        (any(door["open"] for door in drawing["doors"]), draw.door(line, True), "open door"),
        (drawing["windows"], draw.window(line), "window"),
        (drawing["cliffs"], strokes([line], 1, "#7d5420", 1.2), "change of height"),
        (any(position["cover"] for position in positions), draw.spot(9, 9, 2, 0), "best cover"),
        (
            any(p["concealment"] for p in positions),
            tag("g", draw.spot(13, 13, 0, 1), transform="scale(.7)"),
            "concealment",
        ),
        (drawing["paths"], strokes([line], 1, draw.TRACK, 9), "path"),
        (drawing["lines"], strokes([line], 1, draw.FIRE, 1, stroke_dasharray="5 4"), "line of fire"),
    ]
    yield from ((mark, meaning) for used, mark, meaning in marks if used)
    scale = f"squares of {number(drawing['square'])} m" if drawing["square"] else "coordinates in metres"
    yield strokes([(6, 0, 6, 18), (13, 0, 13, 18), (0, 6, 19, 6), (0, 13, 19, 13)], 1, FAINT, 0.8), scale


def _meaning(kind: Drawing) -> str:
    facts = [
        f"{fact} {number(kind[fact])}"
        for fact, usual in (("cover", 0), ("concealment", 0), ("slow", 1))
        if kind[fact] != usual
    ]
    word = str(kind["terrain"]).replace("_", " ")
    return f"{word}: {', '.join(facts)}" if facts else word
