"""What a report is made of. The page and a notebook lay out the same parts."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from skirmish.errors import BadInput, Problem
from skirmish.ground.svg import width_of
from skirmish.output.files import write_bytes

MARGINS = "Shading and thin lines show where the true figure very likely lies."
INTERVAL = re.compile(r"(.+) (\([-+\d.]+ to [-+\d.]+\))")
"""A figure, and its brackets."""


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    svg: str = field(repr=False)

    def png(self) -> bytes:
        from matplotlib import get_data_path
        from resvg_py import svg_to_bytes

        # A server may have no fonts of its own.
        fonts = [str(Path(get_data_path(), "fonts", "ttf", f"DejaVuSans{weight}.ttf")) for weight in ("", "-Bold")]
        return bytes(svg_to_bytes(svg_string=self.svg, zoom=3, font_files=fonts))

    def save(self, file: str | os.PathLike[str]) -> None:
        """As SVG or PNG, by the file's ending."""
        path = Path(file)
        if path.suffix.lower() not in (".svg", ".png"):
            raise BadInput(Problem("A chart is saved as SVG or PNG.", "End its name with .svg or .png.", str(path)))
        write_bytes(path, self.png() if path.suffix.lower() == ".png" else self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its heading. `align` has `>` for each column of figures."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    align: str = ""

    @property
    def needs(self) -> float:
        """A generous guess, in rem, at the least width in which it reads well."""
        columns = zip_longest(self.header, *self.rows, fillvalue="")
        widths = (max([0.9 * _least_width(heading), *map(_least_width, cells)]) for heading, *cells in columns)
        return round(sum(0.7 + width for width in widths), 1)

    @property
    def is_broad(self) -> bool:
        """Too wide or too long for one column of a printed page."""
        return self.needs > 25 or len(self.rows) > 20


def _least_width(cell: object) -> float:
    """Brackets are small, and are kept on one line. Long text needs more room than its longest word."""
    text = str(cell)
    if found := INTERVAL.fullmatch(text):
        return max(_least_width(found[1]), width_of(found[2], 0.64))
    return max([min(8, len(text) / 7), *(width_of(word, 0.85) for word in text.split())])


@dataclass(frozen=True)
class Panel:
    """A chart, a table, or a chart with its figures folded away beneath it."""

    chart: Chart | None = None
    table: Table | None = None
    note: str = ""
    wide: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    panels: Sequence[Panel]
    note: str = ""


def left_out(rows: int, drawn: int) -> str:
    """A chart never drops a row without saying so."""
    return f"The chart has room for {drawn} of the {rows:,} rows. The table has them all." if rows > drawn else ""


def charts_in(sections: Sequence[Section]) -> dict[str, Chart]:
    return {panel.chart.name: panel.chart for section in sections for panel in section.panels if panel.chart}
