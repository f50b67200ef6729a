"""What a report says of a sweep."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from skirmish.batch.intervals import Json
from skirmish.batch.wording import winning
from skirmish.output.text import counted, listed
from skirmish.report.charts.canvas import sentence
from skirmish.report.charts.factors import MOST_NAMED, are_numbers, curves, heat_map, named
from skirmish.report.parts import MARGINS, Panel, Table
from skirmish.report.sides import colour_of
from skirmish.studies.factors import shown_value
from skirmish.studies.findings import CLOSE_RANKS, cell_ranking, label, setting

MOST_LINES, MOST_SLICES = 7, 8


def swept(data: Json) -> Iterator[Panel]:
    measure, cells, factors = data["measure"], data["cells"], data["factors"]
    if data["design"] != "grid":
        for number, factor in enumerate(factors, 1):
            points = {"": [(cell["set"][factor], cell["level"]) for cell in cells]}
            title = f"{sentence(measure['phrase'])}, by {label(data, factor)}"
            chart = curves(f"factor-{number}", title, measure, label(data, factor), points, joined=False)
            yield Panel(chart, note=_note(data, factor))
    elif len(factors) == 1:
        yield from _one_factor(data, factors[0])
    else:
        yield from _slices(data)
    yield Panel(table=Table(*cell_ranking(data)), note=CLOSE_RANKS, wide=True)


def _note(data: Json, *factors: str) -> str:
    settings = ([cell["set"][factor] for cell in data["cells"]] for factor in factors)
    crowded = any(not are_numbers(each) and len(named(each)) > MOST_NAMED for each in settings)
    return MARGINS + " There is room to name only some of the values. The table has them all." * crowded


def _one_factor(data: Json, factor: str) -> Iterator[Panel]:
    measure, cells, name, note = data["measure"], data["cells"], label(data, factor), _note(data, factor)
    sides = list(dict.fromkeys(side for cell in cells for side in cell["sides"]))
    outcomes: dict[str, list[tuple[Any, Json]]] = defaultdict(list)
    losses: dict[str, list[tuple[Any, Json]]] = defaultdict(list)
    colours = {side: colour_of(side, sides) for side in sides}
    for cell in cells:
        for outcome, figure in cell["outcomes"].items():
            outcomes[winning(outcome)].append((cell["set"][factor], figure))
            colours[winning(outcome)] = colour_of(outcome, sides)
        for side, figures in cell["sides"].items():
            losses[side].append((cell["set"][factor], figures["losses"]["mean"]))
    if measure["kind"] not in ("wins", "draw", "losses"):
        points = {"": [(cell["set"][factor], cell["level"]) for cell in cells]}
        yield Panel(curves("curves", sentence(measure["phrase"]), measure, name, points), note=note)
    for chart, title, lines in (
        ("outcomes", "The chance of each outcome", outcomes),
        ("losses", "Each side's losses in the average fight", losses),
    ):
        yield Panel(curves(chart, title, {"chance": lines is outcomes}, name, lines, colours=colours), note=note)


def _slices(data: Json) -> Iterator[Panel]:
    """Curves and a heat map of the two factors with most values, for each setting of any others."""
    measure, cells = data["measure"], data["cells"]
    names = {factor: named([cell["set"][factor] for cell in cells]) for factor in data["factors"]}
    across, down, *others = sorted(names, key=lambda factor: -len(names[factor]))
    labels = {factor: label(data, factor) for factor in (across, down)}
    drawn, note = list(names[down].values()), _note(data, across)
    if len(drawn) > MOST_LINES:
        drawn = [drawn[round(n * (len(drawn) - 1) / (MOST_LINES - 1))] for n in range(MOST_LINES)]
        note += (
            f" There is room for {MOST_LINES} of the {len(names[down])} values of {labels[down]}: {listed(drawn)}."
            " The coloured grid and the table have them all."
        )
    slices = defaultdict(list)
    for cell in cells:
        slices[tuple(shown_value(cell["set"][factor]) for factor in others)].append(cell)
    for number, own in enumerate(list(slices.values())[:MOST_SLICES], 1):
        fixed = setting(data, {factor: own[0]["set"][factor] for factor in others})
        title = sentence(measure["phrase"]) + (f", with {fixed}" if others else "")
        ending = f"-{number}" if others else ""
        lines = defaultdict(list)
        for cell in own:
            lines[names[down][shown_value(cell["set"][down])]].append((cell["set"][across], cell["level"]))
        some = {line: lines[line] for line in drawn}
        yield Panel(curves(f"curves{ending}", title, measure, labels[across], some, of=labels[down]), note=note)
        more = len(slices) - MOST_SLICES if number == MOST_SLICES else 0
        chart = heat_map(f"heat-map{ending}", title, measure, data["runs"], labels, own)
        notes = ["The small figure is how far either way the true one may lie."] * ("±" in chart.svg)
        notes += [f"The charts leave out {counted(more, 'more setting')}. The table has them all."] * (more > 0)
        yield Panel(chart, note=" ".join(notes))
