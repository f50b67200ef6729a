"""The charts of a measure against the values that a study tried."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount, percent
from skirmish.ground.svg import INK
from skirmish.report.charts.canvas import (
    BLUE,
    LINE,
    as_percentages,
    as_whole_numbers,
    canvas,
    margins,
    measure_up,
    name_rows,
    row_height,
    series,
    value,
    wrapped,
)
from skirmish.report.parts import Chart
from skirmish.scenario.phrasing import value_in_words
from skirmish.studies.factors import shown_value

Points = Sequence[tuple[Any, Json]]
"""Values of a factor, each with the level of the measure there."""
MOST_NAMED = 40
"""Values that are not numbers, along one edge of a chart."""


def are_numbers(settings: Sequence[Any]) -> bool:
    return all(isinstance(setting, int | float) and not isinstance(setting, bool) for setting in settings)


def named(settings: Sequence[Any]) -> dict[str, str]:
    """Each value once, in words. Any that would read the same are left as they were written."""
    words = {shown_value(setting): value_in_words(setting) for setting in settings}
    return words if len(set(words.values())) == len(words) else {written: written for written in words}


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
    """A measure against one factor. `of` is what tells the lines apart.

    Numbers go along the foot. Other values go down the side, where there is room for their names.
    """
    settings = [setting for points in lines.values() for setting, _ in points]
    numbers, names = are_numbers(settings), {} if are_numbers(settings) else named(settings)
    every = -(-len(names) // MOST_NAMED) or 1
    rows = list(names.values())[::every]
    heading = wrapped(factor, 60)
    height = 290 if numbers else 84 + len(rows) * max(row_height(rows), 10 + 9 * len(lines))
    with canvas(name, title, height + LINE * heading.count("\n")) as page:
        axes, entries = page.axes, {}
        places = {written: place / every for place, written in enumerate(names)}
        for number, (label, points) in enumerate(lines.items()):
            look = series(number, colours.get(label, "")) | {"markersize": 5 if len(points) < 30 else 3}
            if numbers:
                entries[label] = _line(axes, sorted(points, key=lambda point: point[0]), look, joined)
            else:
                shift = (number - (len(lines) - 1) / 2) * 0.7 / len(lines) / every
                entries[label] = _dots(axes, [(places[shown_value(at)] + shift, level) for at, level in points], look)
        if target is not None:
            entries["target"] = (axes.axhline if numbers else axes.axvline)(target, color=INK, lw=1, linestyle="--")
        if numbers:
            _number_foot(axes, heading, settings)
            measure_up(axes, measure)
        else:
            _name_side(axes, heading, rows, measure)
        if len(entries) > 1:
            page.legend(entries, of)
        return page.chart()


def _line(axes: Axes, points: Points, look: dict[str, Any], joined: bool) -> Any:
    x, levels = [setting for setting, _ in points], [level for _, level in points]
    if joined and len(x) > 1:
        low, high = ([level[end] for level in levels] for end in ("low", "high"))
        axes.fill_between(x, low, high, color=look["color"], alpha=0.2, linewidth=0)
    else:
        look["linestyle"] = "none"
        axes.errorbar(x, list(map(value, levels)), margins(levels), fmt="none", ecolor=look["color"], lw=1)
    return axes.plot(x, list(map(value, levels)), **look)[0]


def _dots(axes: Axes, points: Points, look: dict[str, Any]) -> Any:
    y, levels = [place for place, _ in points], [level for _, level in points]
    axes.errorbar(list(map(value, levels)), y, xerr=margins(levels), fmt="none", ecolor=look["color"], lw=1)
    look["linestyle"] = "none"
    return axes.plot(list(map(value, levels)), y, **look)[0]


def _number_foot(axes: Axes, heading: str, settings: Sequence[float]) -> None:
    axes.set_xlabel(heading)
    if len(set(settings)) <= 10 and all(len(f"{setting:g}") < 5 for setting in settings):
        axes.set_xticks(sorted(set(settings)))
    elif all(isinstance(setting, int) for setting in settings):
        as_whole_numbers(axes.xaxis)


def _name_side(axes: Axes, heading: str, rows: Sequence[str], measure: Json) -> None:
    name_rows(axes, rows)
    axes.set_title(heading, loc="right", weight="normal")
    if measure["chance"]:
        axes.set_xlim(-0.03, 1.03)
        as_percentages(axes.xaxis)
    else:
        axes.set_xlim(left=0)


def heat_map(
    name: str, title: str, measure: Json, runs: int, factors: Mapping[str, str], cells: Sequence[Json]
) -> Chart:
    """`factors` is two paths with their labels. Each cell says its value and its margin, if there is room."""
    settings = {path: [cell["set"][path] for cell in cells] for path in factors}
    names = {path: named(settings[path]) for path in factors}
    # The wordier factor goes down the side.
    across, down = sorted(
        factors, key=lambda path: 0 if are_numbers(settings[path]) else len("".join(names[path].values()))
    )
    columns, rows = list(names[across]), list(names[down])
    levels = {(shown_value(cell["set"][across]), shown_value(cell["set"][down])): cell["level"] for cell in cells}
    values = [[levels[column, row]["value"] for column in columns] for row in rows]
    top = 1 if measure["chance"] else max(map(max, values)) or 1
    shades = LinearSegmentedColormap.from_list("levels", ["#f8f5ea", "#c3dbea", "#86b3d9", BLUE, "#0e2c4f"])
    steps = {path: -(-len(names[path]) // (12 if are_numbers(settings[path]) else MOST_NAMED)) for path in factors}
    feet, sides = (list(names[path].values())[:: steps[path]] for path in (across, down))
    room = 54 - min(18, max(map(len, sides)))
    upright = any(len(word) > room // len(feet) for foot in feet for word in foot.split())
    feet = [wrapped(foot, max(24, len(foot) * len(feet) // 20 + 1) if upright else room // len(feet)) for foot in feet]
    foot_height = max(6 * max(map(len, foot.split("\n"))) if upright else LINE * foot.count("\n") for foot in feet)
    lettered = len(columns) * 5 <= room + 4 and len(rows) <= 12
    height = max(290, 90 + len(sides) * max(36 if lettered else 0, row_height(sides, 18)))
    with canvas(name, title, height + foot_height) as page:
        axes = page.axes
        edges = ([place - 0.5 for place in range(len(each) + 1)] for each in (columns, rows))
        mesh = axes.pcolormesh(
            *edges, values, cmap=shades, vmin=0, vmax=top, edgecolor="#fff", linewidth=lettered * 1.5
        )
        axes.set_xticks(range(0, len(columns), steps[across]), feet, color=INK, rotation=90 * upright)
        axes.set_yticks(range(0, len(rows), steps[down]), [wrapped(side, 18) for side in sides])
        axes.set_xlabel(wrapped(factors[across], 40))
        axes.set_ylabel(wrapped(factors[down], 36))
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
