"""The charts of studies."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D

from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount, percent
from skirmish.ground.picture import SIDE_COLOURS
from skirmish.ground.svg import FAINT, INK
from skirmish.report.charts.canvas import (
    AMBER,
    GREY,
    as_percentages,
    as_whole_numbers,
    canvas,
    margins,
    measure_up,
    name_rows,
    sentence,
    series,
    value,
    wrapped,
)
from skirmish.report.parts import Chart
from skirmish.studies.factors import shown_value

BLUE = SIDE_COLOURS[0]
Points = Sequence[tuple[Any, Json]]
"""Values of a factor, each with the level of the measure there."""


def differences(name: str, title: str, rows: Mapping[str, Json], chance: bool, unit: str = "") -> Chart:
    """Differences about zero, with their intervals. Those too close to call are hollow."""
    each = list(rows.values())
    with canvas(name, title, 84 + 31 * len(rows)) as page:
        axes = page.axes
        for place, row in enumerate(each):
            colour = BLUE if row["clear"] else GREY
            axes.barh(place, row["value"], 0.6, color=colour, alpha=0.3)
            dot: dict[str, Any] = {"markerfacecolor": colour if row["clear"] else "#fff", "markeredgecolor": INK}
            axes.errorbar(row["value"], place, xerr=margins([row]), fmt="o", color=INK, capsize=4, markersize=6, **dot)
        axes.axvline(0, color=INK, linewidth=1)
        axes.use_sticky_edges = False
        name_rows(axes, list(rows), [amount(row, 100 if chance else 1, "+", bounds=False) for row in each], 28)
        axes.set_xlabel("percentage points" if chance else unit)
        axes.locator_params(axis="x", nbins=5)
        if chance:
            as_percentages(axes.xaxis, "{:+g}")
        if not all(row["clear"] for row in each):
            page.legend({"too close to call": Line2D([], [], color=INK, marker="o", markerfacecolor="#fff")})
        return page.chart()


def _is_number(setting: Any) -> bool:
    return isinstance(setting, int | float) and not isinstance(setting, bool)


def _along(axes: Axes, factor: str, settings: Sequence[Any]) -> dict[str, float]:
    """Lay a factor along the foot of a chart, and say where each of its values is."""
    axes.set_xlabel(wrapped(factor, 60))
    if all(map(_is_number, settings)):
        if len(set(settings)) <= 10 and all(len(f"{setting:g}") < 5 for setting in settings):
            axes.set_xticks(sorted(set(settings)))
        elif all(isinstance(setting, int) for setting in settings):
            as_whole_numbers(axes.xaxis)
        return {shown_value(setting): setting for setting in settings}
    names = list(dict.fromkeys(map(shown_value, settings)))
    every = -(-len(names) // 10)
    width = max(4, 56 // len(names[::every]))
    axes.set_xticks(range(0, len(names), every), [wrapped(name, width, 3) for name in names[::every]])
    axes.set_xlim(-0.5, len(names) - 0.5)
    return {name: place for place, name in enumerate(names)}


def curves(
    name: str,
    title: str,
    measure: Json,
    factor: str,
    lines: Mapping[str, Points],
    *,
    of: str = "",
    colours: Mapping[str, str] = {},
    joined: bool = True,
    target: float | None = None,
) -> Chart:
    """A measure against one factor. `of` is what tells the lines apart."""
    settings = [setting for points in lines.values() for setting, _ in points]
    with canvas(name, title, 290) as page:
        axes, entries = page.axes, {}
        places = _along(axes, factor, settings)
        for number, (label, points) in enumerate(lines.items()):
            points = sorted(points, key=lambda point: places[shown_value(point[0])])
            x, levels = [places[shown_value(setting)] for setting, _ in points], [level for _, level in points]
            look: dict[str, Any] = series(number, colours.get(label, "")) | {"markersize": 5 if len(x) < 30 else 3}
            if joined and len(x) > 1 and all(map(_is_number, settings)):
                low, high = ([level[end] for level in levels] for end in ("low", "high"))
                axes.fill_between(x, low, high, color=look["color"], alpha=0.2, linewidth=0)
            else:
                look["linestyle"] = "none"
                axes.errorbar(x, list(map(value, levels)), margins(levels), fmt="none", ecolor=look["color"], lw=1)
            (entries[label],) = axes.plot(x, list(map(value, levels)), **look)
        if target is not None:
            entries["target"] = axes.axhline(target, color=INK, linewidth=1, linestyle="--")
        measure_up(axes, measure)
        if len(entries) > 1:
            page.legend(entries, of)
        return page.chart()


def heat_map(name: str, title: str, measure: Json, runs: int, across: str, down: str, cells: Sequence[Json]) -> Chart:
    """Each cell says its value, and how far its interval reaches, if there is room."""
    columns, rows = (list(dict.fromkeys(shown_value(cell["set"][path]) for cell in cells)) for path in (across, down))
    levels = {(shown_value(cell["set"][across]), shown_value(cell["set"][down])): cell["level"] for cell in cells}
    values = [[levels[column, row]["value"] for column in columns] for row in rows]
    top = 1 if measure["chance"] else max(map(max, values)) or 1
    shades = LinearSegmentedColormap.from_list("levels", ["#f8f5ea", "#c3dbea", "#86b3d9", BLUE, "#0e2c4f"])
    lettered = len(columns) <= 9 and len(rows) <= 12
    with canvas(name, title, min(520, max(290, 90 + 38 * len(rows)))) as page:
        axes = page.axes
        edges = ([place - 0.5 for place in range(len(names) + 1)] for names in (columns, rows))
        mesh = axes.pcolormesh(
            *edges, values, cmap=shades, vmin=0, vmax=top, edgecolor="#fff", linewidth=lettered * 1.5
        )
        for axis, names, path in (axes.xaxis, columns, across), (axes.yaxis, rows, down):
            every = -(-len(names) // 12)
            width = 14 if axis is axes.yaxis else max(4, 50 // len(names[::every]))
            axis.set_ticks(range(0, len(names), every), [wrapped(each, width) for each in names[::every]], color=INK)
            axis.set_label_text(wrapped(path, 40))
        axes.spines["bottom"].set_visible(False)
        axes.tick_params(length=0)
        for (column, row), level in levels.items() if lettered else ():
            ink: dict[str, Any] = {"color": "#fff" if level["value"] > 0.63 * top else INK, "ha": "center"}
            at, reach = (columns.index(column), rows.index(row)), max(map(max, margins([level])))
            shown = percent(level["value"], min(runs, 1000)) if measure["chance"] else amount(level, bounds=False)
            margin = f"±{100 * reach:.1f}" if measure["chance"] else f"±{reach:.2g}"
            axes.annotate(shown, at, (0, 1), textcoords="offset points", weight="bold", **ink)
            axes.annotate(margin, at, (0, -11), textcoords="offset points", size=9.5, **ink)
        if not lettered:
            key = page.figure.colorbar(mesh, aspect=30)
            key.outline.set_visible(False)
            if measure["chance"]:
                as_percentages(key.ax.yaxis)
        return page.chart()


def indices(measure: Json, rows: Sequence[Json]) -> Chart:
    with canvas("indices", f"What moves {measure['phrase']}", 84 + 38 * len(rows)) as page:
        entries = {}
        looks: dict[str, tuple[str, float, dict[str, Any]]] = {
            "by itself": ("first", -0.19, {"color": "#cfe0ef", "hatch": "///", "edgecolor": BLUE, "linewidth": 0}),
            "with others": ("total", 0.19, {"color": BLUE}),
        }
        for label, (key, shift, look) in looks.items():
            each, places = [row[key] for row in rows], [place + shift for place in range(len(rows))]
            entries[label] = page.axes.barh(
                places, list(map(value, each)), 0.36, xerr=margins(each), ecolor=INK, **look
            )
        name_rows(page.axes, [row["name"] for row in rows], width=28)
        as_percentages(page.axes.xaxis)
        page.axes.set_xlabel("share of the variation")
        page.legend(entries)
        return page.chart()


def through_a_fight(name: str, data: Json, colour: str) -> Chart:
    """The measure after each step, with the turning points lettered from the largest."""
    steps, measure = data["steps"], data["measure"]
    x, levels = [step["step"] for step in steps], [step["level"] for step in steps]
    with canvas(name, f"{sentence(measure['phrase'])}, through the fight") as page:
        axes = page.axes
        low, high = ([level[end] for level in levels] for end in ("low", "high"))
        axes.fill_between(x, low, high, color=colour, alpha=0.2, linewidth=0)
        axes.plot(x, list(map(value, levels)), color=colour, linewidth=2)
        for letter, number in zip(ascii_uppercase, data["turning_points"], strict=False):
            at = number, value(levels[x.index(number)])
            axes.plot(*at, "o", markersize=15, markerfacecolor=AMBER, markeredgecolor=INK, clip_on=False)
            axes.text(*at, letter, ha="center", va="center_baseline", size=10, weight="bold")
        starts = {step["round"]: step["step"] for step in reversed(steps)}
        ticks: dict[int, str] = {}
        for round_, start in sorted(starts.items()):
            if not ticks or start - max(ticks) >= x[-1] / 16:
                ticks[start] = str(round_)
        axes.set_xticks(list(ticks), list(ticks.values()))
        axes.set_xlabel("round", color=FAINT)
        measure_up(axes, measure)
        if measure["chance"]:
            axes.set_ylim(-0.06, 1.06)
        return page.chart()
