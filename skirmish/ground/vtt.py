"""Universal VTT files: .dd2vtt, .df2vtt and .uvtt. There is no specification, so this follows real exports.

A plain picture is read as one that has no walls of its own.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise
from math import dist, floor
from typing import Annotated, Any, Final

import numpy as np
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from skirmish.errors import Fault
from skirmish.ground.battlefield import Drawing, refuse
from skirmish.ground.floor_plan import UNIT, Barrier, Doorway, FloorPlan, Kind, Mask, check_size
from skirmish.ground.portals import Corner, Opening, fitted
from skirmish.ground.terrain import OPEN, TERRAINS
from skirmish.scenario.model.map import Map, Portal, Terrain, Wall
from skirmish.scenario.text import PICTURE_SUFFIXES

FILE: Final = ("map", "file")
AGAIN: Final = "Export the map again as Universal VTT."
SIGNATURE: Final = 16
"""The bytes at the start of a picture that tell its kind."""
MOST_PIECES: Final = 50_000
MOST_LENGTH: Final = 50_000
BORDER: Final = UNIT // 2
"""A wall this far off the map may be the one that was drawn round it."""
Squares = Annotated[float, Field(ge=-2000, le=2000)]
NoneIsEmpty = BeforeValidator(lambda value: value or [])


class _Point(BaseModel):
    x: Squares
    y: Squares


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: Annotated[list[_Point], Field(fail_fast=True, min_length=2)]
    closed: bool = True


_Outlines = Annotated[list[Annotated[list[_Point], Field(fail_fast=True)]], Field(fail_fast=True), NoneIsEmpty]


class _Export(BaseModel):
    resolution: _Resolution
    line_of_sight: _Outlines = []
    objects_line_of_sight: _Outlines = []
    portals: Annotated[list[_Portal], Field(fail_fast=True, max_length=2000), NoneIsEmpty] = []
    image: Any = None

    def corner(self, point: _Point) -> Corner:
        origin = self.resolution.map_origin
        return round((point.x - origin.x) * UNIT), round((point.y - origin.y) * UNIT)


def read_vtt(content: bytes, map: Map, format: int) -> FloorPlan:
    export = _contents(content, map)
    size = export.resolution.map_size
    # A part square at the edge counts if its middle is on the map.
    rows, columns = floor(size.y + 0.5), floor(size.x + 0.5)
    if min(rows, columns) < 1:
        raise Fault(FILE, f"'{map.file}' is {size.x:g} by {size.y:g} squares, so it has no room for anyone.", AGAIN)
    check_size(rows, columns, FILE)
    plan = FloorPlan(np.zeros((rows, columns), np.int64), [OPEN], filled=np.zeros((rows, columns), bool))
    box = [0, 0, round(size.x * map.scale, 2), round(size.y * map.scale, 2)]
    plan.image = cache(partial(_picture, export.image, box))

    lines = [[export.corner(point) for point in line] for line in export.line_of_sight]
    lines += [_corners(wall) for wall in map.walls if wall.terrain == "wall"]
    walls = [piece for line in lines for piece in _pieces(line, Kind.WALL, 0, plan, BORDER)]
    outlines = [[export.corner(point) for point in line] for line in export.objects_line_of_sight]
    outlines = [] if map.objects == "open" else [[*line, line[0]] if len(line) > 2 else line for line in outlines]
    kind, cover = Kind.WALL if map.objects == "wall" else Kind.LOW, TERRAINS[map.objects].cover
    objects = [piece for outline in outlines for piece in _pieces(outline, kind, cover, plan)]
    for wall in (wall for wall in map.walls if wall.terrain == "low_wall"):
        objects += _pieces(
            _corners(wall), Kind.LOW, TERRAINS["low_wall"].altered(Terrain(cover=wall.cover)).cover, plan
        )
    openings = [*_openings(export, map, plan), *_drawn_openings(map, len(export.portals))]
    drawn = [(piece[:2], piece[2:4]) for piece in (*walls, *objects) if _on_map(piece, plan)]
    length = sum(dist(*ends) for ends in (*drawn, *(opening.ends for opening in openings))) / UNIT
    if len(drawn) > MOST_PIECES or length > MOST_LENGTH:
        cause = f"'{map.file}' has more than {MOST_PIECES:,} pieces of wall, or {MOST_LENGTH:,} squares' length of it."
        raise Fault(FILE, cause, "Crop the map, or leave out its objects with `objects: open`.")
    if format > 1:
        openings, walls = fitted(openings, walls)
    for piece in (*walls, *objects):
        (plan.barriers if _on_map(piece, plan) else plan.beyond).append(piece)
    for opening in openings:
        _add_opening(opening, plan)
    for outline in outlines:
        if plan.filled is not None and len(outline) > 3:
            _fill(outline, plan.filled)
    return plan


def _contents(content: bytes, map: Map) -> _Export:
    if not _is_picture(map.file or ""):
        if map.size:
            raise Fault(("map", "size"), f"'{map.file}' has a size of its own.", "Take out `size`.")
        return _parse(content, map.file)
    if not _data_uri(content[:SIGNATURE]):
        raise Fault(FILE, f"'{map.file}' is not a PNG, JPEG or WebP picture.", "Save it again as one of those.")
    if not map.size or min(map.size) < 1:
        raise Fault(FILE, f"How many squares is '{map.file}' across and down?", "Add a size, such as `size: [30, 20]`.")
    return _Export(resolution=_Resolution(map_size=_Point(x=map.size[0], y=map.size[1])), image=content)


def _is_picture(name: str) -> bool:
    return name.strip().lower().endswith(PICTURE_SUFFIXES)


def without_picture(name: str, content: bytes) -> bytes:
    """A file that gives the same fights, and may be a thousandth of the size."""
    if _is_picture(name):
        return content[:SIGNATURE]
    try:
        return json.dumps(json.loads(content) | {"image": None}).encode()
    except (ValueError, TypeError, RecursionError):
        return content  # Whoever uses it will say what is wrong.


def _picture(image: object, box: list[float]) -> Drawing | None:
    uri = _data_uri(image) if isinstance(image, bytes) else _embedded(image)
    return {"uri": uri, "box": box} if uri else None


def _corners(wall: Wall) -> list[Corner]:
    return [(round(x * UNIT), round(y * UNIT)) for x, y in wall.along]


def _drawn_openings(map: Map, portals: int) -> list[Opening]:
    """They are numbered on from the file's own."""
    drawn = [wall for wall in map.walls if wall.terrain not in ("wall", "low_wall") and len(set(_corners(wall))) == 2]
    return [
        Opening((start, end), {number: Portal(**wall.model_dump(exclude={"along"}))}, wall.terrain)
        for number, wall in enumerate(drawn, portals + 1)
        for start, end in [_corners(wall)]
    ]


def portals_in(content: bytes, map: Map) -> list[tuple[list[float], str]]:
    """The ends of each of a file's own portals, in squares, and what it is if the scenario does not say."""
    export = _contents(content, map)
    return [
        ([part / UNIT for end in _ends(export, each) for part in end], "door" if each.closed else map.open_portals)
        for each in export.portals
    ]


def _parse(content: bytes, name: str | None) -> _Export:
    try:
        return _Export.model_validate(json.loads(content))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = ".".join(str(key) for key in first["loc"])
        reason = f"{where}: {first['msg'].lower()}" if where else "it is not a JSON object"
    except json.JSONDecodeError as error:
        reason = f"its JSON breaks off or goes wrong at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError):
        reason = "it is not JSON"
    raise Fault(FILE, f"'{name}' is not a Universal VTT map ({reason}).", AGAIN)


def _embedded(text: object) -> str | None:
    """The picture as a data URI. Anything else, such as a file's name, is left alone: it is never opened."""
    if not isinstance(text, str):
        return None
    try:
        return _data_uri(b64decode("".join(text.rpartition("base64,")[2].split()), validate=True))
    except ValueError:
        return None


def _data_uri(data: bytes) -> str | None:
    signs = {
        "png": data.startswith(b"\x89PNG\r\n\x1a\n") and data[12:16] == b"IHDR",
        "jpeg": data.startswith(b"\xff\xd8\xff"),
        "webp": data.startswith(b"RIFF") and data[8:12] == b"WEBP",
    }
    return next((f"data:image/{form};base64,{b64encode(data).decode()}" for form in signs if signs[form]), None)


def _pieces(line: Sequence[Corner], kind: Kind, cover: int, plan: FloorPlan, margin: int = 0) -> list[Barrier]:
    """The straight pieces of a line, without those wholly off one side of the map."""
    pieces = (Barrier(*a, *b, kind, cover) for a, b in pairwise(line) if a != b)
    return [piece for piece in pieces if _on_map(piece, plan, margin)]


def _on_map(piece: Barrier, plan: FloorPlan, margin: int = 0) -> bool:
    rows, columns = plan.squares.shape
    return (
        min(max(piece.x0, piece.x1), max(piece.y0, piece.y1)) >= -margin
        and min(piece.x0, piece.x1) <= columns * UNIT + margin
        and min(piece.y0, piece.y1) <= rows * UNIT + margin
    )


def _openings(export: _Export, map: Map, plan: FloorPlan) -> list[Opening]:
    """One for each portal that is on the map, or at its border."""
    count = len(export.portals)
    remedy = f"`skirmish map` shows them, numbered 1 to {count}." if count else "It has no doors or windows."
    unknown = [key for key in map.portals if key not in {str(number + 1) for number in range(count)}]
    refuse([Fault(("map", "portals", key), f"'{map.file}' has no portal '{key}'.", remedy) for key in unknown])
    openings = []
    for number, found in enumerate(export.portals, 1):
        if _pieces(ends := _ends(export, found), Kind.DOOR, 0, plan, BORDER):
            said = {number: map.portals.get(str(number), Portal())}
            openings.append(Opening(ends, said, "door" if found.closed else map.open_portals))
    return openings


def _ends(export: _Export, portal: _Portal) -> tuple[Corner, Corner]:
    first, *others = (export.corner(point) for point in portal.bounds)
    # An outline that comes back to its start has no last point to go by.
    return first, others[-1] if others[-1] != first else max(others, key=partial(dist, first))


def _add_opening(opening: Opening, plan: FloorPlan) -> None:
    ground = TERRAINS[opening.word]
    kind = {"door": Kind.DOOR, "window": Kind.WINDOW, "wall": Kind.WALL}.get(ground.form)
    if kind is None:
        return
    covers = [said.cover for said in opening.portals.values() if said.cover is not None and kind == Kind.WINDOW]
    piece = Barrier(*opening.ends[0], *opening.ends[1], kind, max(covers, default=ground.cover))
    if not _on_map(piece, plan):
        plan.beyond.append(piece)
        return
    given = {said.name: number for number, said in opening.portals.items() if said.name}
    names = [*given, *(f"{ground.form} {number}" for number, said in opening.portals.items() if not said.name)]
    if kind == Kind.DOOR:
        piece = piece._replace(door=len(plan.doors))
        plan.doors.append(Doorway(names[0], ground.word == "open_door", tuple(names[1:])))
    plan.barriers.append(piece)
    if kind != Kind.WALL:
        plan.portals += [(name, piece) for name in given or names[:1]]
    for name, number in given.items():
        plan.sources.setdefault(name, ("map", "portals", str(number)))


def _fill(outline: list[Corner], filled: Mask) -> None:
    """Mark the squares whose middles lie inside an outline, by the even-odd rule."""
    rows, columns = filled.shape
    crossings: dict[int, list[float]] = {}
    for (x0, y0), (x1, y1) in pairwise(outline):
        for row in range(max(0, min(y0, y1) // UNIT), min(rows, max(y0, y1) // UNIT + 1)):
            y = row * UNIT + UNIT // 2
            if (y0 > y) != (y1 > y):
                crossings.setdefault(row, []).append(x0 + (x1 - x0) * (y - y0) / (y1 - y0))
    for row, found in crossings.items():
        edges = [min(columns, max(0, floor(x / UNIT + 0.5))) for x in sorted(found)]
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            filled[row, left:right] = True
