"""What a report is made of. The page and a notebook lay out the same parts."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from skirmish.errors import BadInput, Problem
from skirmish.output.files import write_bytes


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


def charts_in(sections: Sequence[Section]) -> dict[str, Chart]:
    return {panel.chart.name: panel.chart for section in sections for panel in section.panels if panel.chart}
