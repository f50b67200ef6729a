"""The charts of a batch."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from skirmish.batch.findings import FATES
from skirmish.batch.intervals import Json
from skirmish.ground.svg import FAINT, INK
from skirmish.report.charts.canvas import (
    as_percentages,
    as_whole_numbers,
    canvas,
    measure_up,
    name_rows,
    row_height,
    series,
    wrapped,
)
from skirmish.report.parts import Chart

MOST_BARS = 40
EFFECTS: dict[str, dict[str, Any]] = {
    # Darker is worse, so that they keep their order in grey.
    "KIA": {"color": "#3a1512"},
    "INC": {"color": "#c2452d"},
    "WIA": {"color": "#f6cf8a", "hatch": "///", "edgecolor": "#c58b2a", "linewidth": 0},
    "unhurt": {"color": "#e6e9e2"},
}


def stacked(
    name: str, title: str, rows: Mapping[str, Mapping[str, float]], figures: Sequence[str], scale: str = ""
) -> Chart:
    """Each row's shares by effect, with its chance of death beside it. With a `scale`, they are counts and a total."""
    with canvas(name, title, 82 + row_height(rows) * len(rows)) as page:
        axes, ends, entries = page.axes, [0.0] * len(rows), {}
        for effect, look in EFFECTS.items():
            if effect not in next(iter(rows.values())):
                continue
            shares = [row[effect] for row in rows.values()]
            entries[FATES[effect]] = axes.barh(range(len(rows)), shares, 0.74, ends, **look)
            if not scale:
                plate = {"facecolor": look["color"], "edgecolor": "none", "pad": 0.5} if "hatch" in look else None
                ink = "#fff" if effect in ("KIA", "INC") else INK
                for place, (end, share) in enumerate(zip(ends, shares, strict=True)):
                    if share >= 0.095:
                        at = end + share / 2, place
                        axes.text(
                            *at, f"{share:.0%}", size=10, ha="center", va="center_baseline", color=ink, bbox=plate
                        )
            ends = [end + share for end, share in zip(ends, shares, strict=True)]
        name_rows(axes, list(rows), figures)
        axes.set_xlim(0, max(ends) * 1.03 if scale else 1)
        if scale:
            axes.set_xlabel(scale)
        else:
            as_percentages(axes.xaxis)
            axes.set_title(" ")
            axes.annotate("killed", (1, 1), (4, 3), xycoords="axes fraction", textcoords="offset points", weight="bold")
        page.legend(entries)
        return page.chart()


def spreads(name: str, title: str, unit: str, rows: Sequence[tuple[str, Json, str]], of: str = "fight") -> Chart:
    """Histograms on one scale. Each row is a heading, a spread and a colour. A spread may have what was `recorded`."""
    values = [value for _, spread, _ in rows for value in _extent(spread)]
    step = -(-(max(values) - min(values) + 1) // MOST_BARS)
    with canvas(name, title, 110 + sum(86 + row_height([row[0]], 50) for row in rows), len(rows)) as page:
        for axes, (heading, spread, colour) in zip(page.rows, rows, strict=True):
            _histogram(axes, spread, colour, step)
            # The empty line leaves the aside a line of its own.
            axes.set_title(wrapped(heading, 50) + "\n" * bool(heading), color=colour)
            usual = "middling {of}: {}; 19 {of}s in 20: {} to {}".format(spread["median"], *spread["middle"], of=of)
            axes.set_title(usual, **_ASIDE)
        page.axes.set_xlim(
            min(values) // step * step - 0.5 - step / 4, (max(values) // step + 1) * step - 0.5 + step / 4
        )
        page.axes.set_xlabel(unit + (f", in steps of {step}" if step > 1 else ""))
        as_whole_numbers(page.axes.xaxis)
        return page.chart()


_ASIDE: dict[str, Any] = {"loc": "right", "color": FAINT, "weight": "normal", "size": 10.5}


def _extent(spread: Json) -> list[int]:
    """The longest one fight in 500 is left off, as a rare long tail would squeeze the rest into a corner."""
    counts = spread["counts"]
    beyond, rare = sum(count for _, count in counts), sum(count for _, count in counts) / 500
    for last, count in counts:  # noqa: B007
        if (beyond := beyond - count) <= rare:
            break
    return [counts[0][0], last, spread.get("recorded", last)]


def is_cut(spread: Json) -> bool:
    return bool(spread["counts"][-1][0] > max(_extent(spread)))


def _histogram(axes: Axes, spread: Json, colour: str, step: int) -> None:
    fights, shares = sum(count for _, count in spread["counts"]), Counter[int]()
    for value, count in spread["counts"]:
        shares[value // step * step] += count
    shown = {
        start: count / fights for start, count in shares.items() if start <= max(_extent(spread)) + step * MOST_BARS
    }
    axes.bar([start + (step - 1) / 2 for start in shown], list(shown.values()), step * 0.86, color=colour)
    measure_up(axes, {"chance": False})
    as_percentages(axes.yaxis)
    axes.locator_params(axis="y", nbins=4)
    if "recorded" in spread:
        recorded, (first, last, _) = spread["recorded"], _extent(spread)
        axes.set_ylim(top=max(shown.values()) * 1.3)
        axes.axvline(recorded, color="#fff", linewidth=4)
        axes.axvline(recorded, color=INK, linewidth=1.8, linestyle=(0, (3, 1.5)))
        way = -1 if recorded > (first + last) / 2 else 1
        words = f"recorded: {'about ' * spread['about']}{recorded}"
        place: dict[str, Any] = {"xycoords": ("data", "axes fraction"), "textcoords": "offset points", "va": "top"}
        axes.annotate(words, (recorded, 1), (5 * way, -2), ha="left" if way > 0 else "right", weight="bold", **place)


def rounds_drawn(strength: Json) -> int:
    """Once all but one fight in 20 are over, little more happens."""
    return max(2, 1 + sum(1 for share in strength["fighting"] if share > 0.05))


def strength(data: Json, colours: Mapping[str, str]) -> Chart:
    rounds = rounds_drawn(data)
    with canvas("strength", "Strength by round: how many are in action, on average") as page:
        entries = {}
        for number, (side, means) in enumerate(data["sides"].items()):
            look: dict[str, Any] = series(number, colours[side]) | {"markevery": max(1, rounds // 14), "clip_on": False}
            (entries[side],) = page.axes.plot(means[:rounds], **look)
        measure_up(page.axes, {"chance": False})
        page.axes.set_xlabel("at the end of round")
        as_whole_numbers(page.axes.xaxis)
        page.legend(entries)
        return page.chart()
