"""The charts of studies."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from matplotlib.lines import Line2D

from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount
from skirmish.ground.svg import FAINT, INK
from skirmish.report.charts.canvas import (
    AMBER,
    BLUE,
    GREY,
    as_percentages,
    canvas,
    margins,
    measure_up,
    name_rows,
    row_height,
    sentence,
    value,
    wrapped,
)
from skirmish.report.parts import Chart


def differences(name: str, title: str, rows: Sequence[tuple[str, Json]], chance: bool, unit: str = "") -> Chart:
    """Differences about zero, with their intervals. Those too close to call are hollow."""
    names, each = [name for name, _ in rows], [row for _, row in rows]
    with canvas(name, title, 84 + max(31, row_height(names, 28)) * len(rows)) as page:
        axes = page.axes
        for place, row in enumerate(each):
            colour = BLUE if row["clear"] else GREY
            axes.barh(place, row["value"], 0.6, color=colour, alpha=0.3)
            dot: dict[str, Any] = {"markerfacecolor": colour if row["clear"] else "#fff", "markeredgecolor": INK}
            axes.errorbar(row["value"], place, xerr=margins([row]), fmt="o", color=INK, capsize=4, markersize=6, **dot)
        axes.axvline(0, color=INK, linewidth=1)
        axes.use_sticky_edges = False
        name_rows(axes, names, [amount(row, 100 if chance else 1, "+", bounds=False) for row in each], 28)
        axes.set_xlabel("points added to or taken from the chance" if chance else wrapped(unit, 36))
        axes.locator_params(axis="x", nbins=5)
        if chance:
            as_percentages(axes.xaxis, "{:+g}")
        if not all(row["clear"] for row in each):
            page.legend({"too close to call": Line2D([], [], color=INK, marker="o", markerfacecolor="#fff")})
        return page.chart()


def indices(measure: Json, rows: Sequence[Json], names: Sequence[str]) -> Chart:
    height = 84 + max(38, row_height(names, 28)) * len(rows)
    with canvas("indices", f"What moves {measure['phrase']}", height) as page:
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
        name_rows(page.axes, names, width=28)
        as_percentages(page.axes.xaxis)
        page.axes.set_xlabel("share of the rise and fall in the results")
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
