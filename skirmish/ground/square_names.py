"""The lettering of a map that has no scenario yet: the name of each square, and the number of each portal."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, dist
from typing import Final

from skirmish.ground.battlefield import Drawing
from skirmish.ground.squares import square_name
from skirmish.ground.svg import INK, label, tag, text, width_of

Point = tuple[float, float]
ROOM: Final = 40
"""The pixels that a square needs, to hold its name clear of the walls."""
LONGEST_ENLARGED: Final = 100
SIZE: Final = 10
BADGE: Final = 10


def enlarged(drawing: Drawing, zoom: float) -> float:
    """A scale at which every square can be named, unless the picture would be too large to open."""
    if round(max(drawing["bounds"]) / drawing["square"]) > LONGEST_ENLARGED:
        return zoom
    return max(zoom, ROOM / float(drawing["square"]))


def names_and_numbers(drawing: Drawing, zoom: float) -> Iterator[str]:
    side, badges, lines = drawing["square"] * zoom, [], [*drawing["walls"], *drawing["low_walls"]]
    for kind, colour in (("doors", "#ffd9a8"), ("windows", "#d9f0fb")):
        for opening in drawing[kind]:
            x0, y0, x1, y1 = (part * zoom for part in opening["line"])
            badges.append(((x0 + x1) / 2, (y0 + y1) / 2, opening["name"].split()[-1], colour))
            lines.append(opening["line"])
    marks = [point for line in lines for point in _along([part * zoom for part in line])]
    marks += [(x + across, y + down) for x, y, *_ in badges for across in (-7, 0, 7) for down in (-7, 0, 7)]
    yield from _names(drawing, side, marks)
    for x, y, number, colour in badges:
        yield tag("circle", cx=x, cy=y, r=BADGE, fill=colour, stroke=INK, stroke_width=1.2)
        yield text(number, x, y, 12 if len(number) < 3 else 9, font_weight="bold")


def _along(line: list[float]) -> Iterator[Point]:
    x0, y0, x1, y1 = line
    steps = ceil(dist((x0, y0), (x1, y1)) / 5) or 1
    return ((x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps) for step in range(steps + 1))


def _names(drawing: Drawing, side: float, marks: list[Point]) -> Iterator[str]:
    """A name that would hide a wall or a number moves up or down, or else is left to be told from its neighbours'."""
    marks_in = defaultdict(list)
    for x, y in marks:
        marks_in[int(y // side), int(x // side)].append((x, y))
    step = ceil(ROOM / round(side))
    columns, rows = (round(edge / drawing["square"]) for edge in drawing["bounds"][2:])
    for row in range(0, rows, step):
        for column in range(0, columns, step):
            name, x = square_name(row, column), (column + 0.5) * side
            near = [y for at, y in marks_in[row, column] if abs(at - x) < width_of(name, SIZE) / 2 + 2]
            for y in ((row + share) * side for share in (0.5, 0.25, 0.75)):
                if all(abs(mark - y) > SIZE * 0.7 for mark in near):
                    yield label(name, x, y, SIZE, fill="#4a463f")
                    break
