"""Matplotlib in the report's style, and the kinds of chart that batches and studies share."""

import io
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import matplotlib
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, MaxNLocator

from skirmish.batch.intervals import Json
from skirmish.ground.picture import SIDE_COLOURS
from skirmish.ground.svg import FAINT, INK
from skirmish.output.text import inert
from skirmish.report.parts import Chart

WIDTH = 440
GREY, AMBER = "#a39d90", "#f3c04d"
BLUE = SIDE_COLOURS[0]
MARKERS = "osD^hv"
DASHES = ("-", "--", "-.", ":")
LONGEST_NAME = 22
LINE = 14
"""The height of a line of lettering."""
_STYLE: dict[Any, Any] = {
    "font.size": 11.5,
    "font.sans-serif": ["Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"],
    "text.color": INK,
    # A name with two dollar signs in it is not mathematics.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "axes.edgecolor": GREY,
    "axes.labelcolor": FAINT,
    "axes.axisbelow": True,
    "axes.titlesize": 11.5,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": "#e9e5da",
    "xtick.color": GREY,
    "xtick.labelcolor": FAINT,
    "ytick.labelcolor": INK,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "legend.handlelength": 1.7,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "hatch.linewidth": 0.7,
}


class Canvas:
    def __init__(self, name: str, title: str, height: float, rows: int) -> None:
        self.name, self.title = name, title
        heading = wrapped(title, 56)
        self.figure = Figure((WIDTH / 72, (height + 16 * heading.count("\n")) / 72), dpi=72)
        FigureCanvasSVG(self.figure)
        self.figure.set_layout_engine("constrained")
        self.figure.suptitle(heading, x=0.015, ha="left", size=13.5, weight="bold")
        self.rows: list[Axes] = list(self.figure.subplots(rows, 1, sharex=True, squeeze=False)[:, 0])
        self.axes = self.rows[-1]

    def legend(self, entries: Mapping[str, Any], title: str = "") -> None:
        names, heading = [wrapped(name, 50) for name in entries], wrapped(title, 60) or None
        columns = max(1, min(len(names), 64 // (max(map(len, names)) + 6)))
        lines = -(-len(names) // columns) + bool(title) + "".join([*names, heading or ""]).count("\n")
        self.figure.set_figheight(self.figure.get_figheight() + lines * 18 / 72)
        self.figure.legend(list(entries.values()), names, loc="outside lower center", ncols=columns, title=heading)

    def chart(self) -> Chart:
        file = io.StringIO()
        # Left to itself, saving draws everything once to lay it out and then again.
        ConstrainedLayoutEngine(h_pad=0.06).execute(self.figure)
        self.figure.set_layout_engine(None)
        self.figure.savefig(file, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        # Inside a page, a style sheet would reach every other element, and the names of groups would be repeated.
        svg = re.sub(r"<style.*?</style>|(?<=<g) id=\"[^\"]*\"", "", file.getvalue(), flags=re.DOTALL)
        head = f'<svg role="img" aria-label="{escape(inert(self.title))}" stroke-linejoin="round" '
        body = re.sub(r'(width|height)="([\d.]+)pt"', r'\1="\2"', svg.partition("<svg ")[2], count=2)
        return Chart(self.name, self.title, head + re.sub(r">\n +<", "><", body))


@contextmanager
def canvas(name: str, title: str, height: float = 270, rows: int = 1) -> Iterator[Canvas]:
    """Sizes are in points. The user's own matplotlib settings are neither used nor disturbed."""
    with style.context("default"), matplotlib.rc_context(_STYLE | {"svg.hashsalt": name}), warnings.catch_warnings():
        # The letters are drawn by whatever shows the chart, in its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield Canvas(name, title, height, rows)


def wrapped(text: object, width: int = LONGEST_NAME) -> str:
    """Never cut short, since names may differ only at their ends."""
    return textwrap.fill(inert(str(text)), width)


def row_height(names: Iterable[str], width: int = LONGEST_NAME) -> int:
    """Enough for the longest."""
    return 9 + LINE * max((wrapped(name, width).count("\n") + 1 for name in names), default=1)


def sentence(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def value(figure: Json) -> float:
    return float(figure["share"] if "share" in figure else figure["value"])


def margins(figures: Sequence[Json]) -> list[list[float]]:
    """Intervals as matplotlib takes them."""
    return [[max(0, value(f) - f["low"]) for f in figures], [max(0, f["high"] - value(f)) for f in figures]]


def as_percentages(axis: Any, form: str = "{:g}%") -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda share, _: form.format(round(100 * share, 6)) if share else "0"))


def as_whole_numbers(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator(10, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))


def measure_up(axes: Axes, measure: Json) -> None:
    """A measure on the upright axis: a chance is shown from 0 to 100%."""
    axes.grid(axis="y")
    axes.tick_params(axis="y", labelcolor=FAINT)
    if measure["chance"]:
        axes.set_ylim(-0.03, 1.03)
        as_percentages(axes.yaxis)
    else:
        axes.set_ylim(bottom=0)


def series(number: int, colour: str = "") -> dict[str, Any]:
    look = {"marker": MARKERS[number % len(MARKERS)], "linestyle": DASHES[number % len(DASHES)]}
    return look | {"color": colour or SIDE_COLOURS[number % len(SIDE_COLOURS)], "markersize": 5, "linewidth": 2}


def name_rows(axes: Axes, names: Sequence[str], figures: Sequence[str] = (), width: int = LONGEST_NAME) -> None:
    """Rows from the top down, with each one's name on its left and its figure on its right."""
    axes.set_yticks(range(len(names)), [wrapped(name, width) for name in names], linespacing=1.1)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(axis="x")
    if figures:
        right = axes.secondary_yaxis("right")
        right.set_yticks(range(len(figures)), figures, weight="bold")
        right.spines["right"].set_visible(False)


def bars(
    name: str,
    title: str,
    figures: Sequence[tuple[str, Json]],
    texts: Sequence[str],
    colours: Sequence[str],
    chance: bool = True,
) -> Chart:
    """A bar for each figure, with its interval."""
    places, names, each = range(len(figures)), [name for name, _ in figures], [figure for _, figure in figures]
    with canvas(name, title, 62 + max(36, row_height(names)) * len(figures)) as page:
        page.axes.barh(places, list(map(value, each)), 0.6, color=colours)
        page.axes.errorbar(list(map(value, each)), places, xerr=margins(each), fmt="none", ecolor=INK, capsize=4)
        name_rows(page.axes, names, texts)
        if chance:
            page.axes.set_xlim(0, 1)
            as_percentages(page.axes.xaxis)
        return page.chart()
