"""What a report says of each kind of study."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount, chance, level, percent, verdict, winning
from skirmish.report.charts import studies as charts
from skirmish.report.charts.canvas import bars, sentence
from skirmish.report.parts import Panel, Section, Table
from skirmish.report.sides import DRAW, colour_of
from skirmish.studies.factors import shown, shown_value

MOST_LINES, MOST_SLICES, MOST_CHANGES = 7, 8, 30
A_CHANCE, A_MEAN = {"chance": True}, {"chance": False}


def study_sections(data: Json) -> list[Section]:
    title, panels = _KINDS[data["kind"]]
    return [Section(title, list(panels(data)), " ".join(data.get("notes", ())))]


def _outcomes(title: str, headings: Sequence[str], rows: Sequence[tuple[Sequence[object], Json]], runs: int) -> Table:
    """Each row is its first cells, and a batch."""
    outcomes = list(dict.fromkeys(name for _, batch in rows for name in batch["outcomes"]))
    cells = [
        (*first, *(chance(batch["outcomes"][name], runs) if name in batch["outcomes"] else "" for name in outcomes))
        for first, batch in rows
    ]
    return Table(title, (*headings, *map(winning, outcomes)), cells, "<" * len(headings) + ">" * len(outcomes))


def _compared(data: Json) -> Iterator[Panel]:
    measure, runs, base, levels = data["measure"], data["runs"], data["base"], data["levels"]
    if "moment" in data:
        changes = [("what if", f"{path} becomes {shown_value(value)}.") for path, value in data["change"].items()]
        yield Panel(table=Table(f"Step {data['from_step']}", (), [*data["moment"].items(), *changes]), wide=True)
    texts = [
        percent(each["value"], runs) if measure["chance"] else amount(each, bounds=False) for each in levels.values()
    ]
    colours = [DRAW if name == base else charts.BLUE for name in levels]
    rows = [(name, level(each, measure, runs)) for name, each in levels.items()]
    yield Panel(
        bars("levels", sentence(measure["phrase"]), levels, texts, colours, measure["chance"]),
        Table(sentence(measure["phrase"]), ("", measure["name"]), rows, "<>"),
    )
    title = f"The difference from '{base}', on the same dice"
    effects = [(name, *verdict(effect, measure)) for name, effect in data["effects"].items()]
    yield Panel(
        charts.differences("differences", title, data["effects"], measure["chance"], measure["name"]),
        Table(title, ("", measure["name"], ""), effects, "<>"),
    )
    losses = {f"{name}: {side}": each for name, sides in data["losses"].items() for side, each in sides.items()}
    title = f"The difference in losses from '{base}'"
    yield Panel(
        charts.differences("losses", title, dict(list(losses.items())[:MOST_CHANGES]), False, "people a fight"),
        Table(title, ("", "Losses", ""), [(name, *verdict(each, A_MEAN)) for name, each in losses.items()], "<>"),
    )
    changed = [
        f"'{name}' changes the winner of run {run}."
        for name, run in data.get("changed_run", {}).items()
        if run is not None
    ]
    batches = [((name,), batch) for name, batch in data["variants"].items()]
    yield Panel(table=_outcomes("Outcomes", ("",), batches, runs), note=" ".join(changed))
    differences = [
        (name, winning(outcome), *verdict(each, A_CHANCE))
        for name, outcomes in data["differences"].items()
        for outcome, each in outcomes.items()
    ]
    yield Panel(
        table=Table(f"Each outcome against '{base}'", ("", "Outcome", "Change", ""), differences, "<<>"), wide=True
    )


def _swept(data: Json) -> Iterator[Panel]:
    measure, runs, cells, factors = data["measure"], data["runs"], data["cells"], data["factors"]
    title = sentence(measure["phrase"])
    if data["design"] != "grid":
        for number, factor in enumerate(factors, 1):
            points = {"": [(cell["set"][factor], cell["level"]) for cell in cells]}
            yield Panel(
                charts.curves(f"factor-{number}", f"{title}, by {factor}", measure, factor, points, joined=False)
            )
    elif len(factors) == 1:
        yield from _one_factor(data, factors[0])
    else:
        yield from _slices(data)
    extra = measure["kind"] not in ("wins", "draw")
    rows = [
        ((*map(shown_value, cell["set"].values()), *[level(cell["level"], measure, runs)] * extra), cell)
        for cell in cells
    ]
    yield Panel(table=_outcomes("Every cell", (*factors, *[measure["name"]] * extra), rows, runs), wide=True)


def _one_factor(data: Json, factor: str) -> Iterator[Panel]:
    measure, cells = data["measure"], data["cells"]
    sides = list(dict.fromkeys(side for cell in cells for side in cell["sides"]))
    outcomes: dict[str, list[tuple[Any, Json]]] = defaultdict(list)
    losses: dict[str, list[tuple[Any, Json]]] = defaultdict(list)
    colours = {side: colour_of(side, sides) for side in sides}
    for cell in cells:
        for name, figure in cell["outcomes"].items():
            outcomes[winning(name)].append((cell["set"][factor], figure))
            colours[winning(name)] = colour_of(name, sides)
        for side, figures in cell["sides"].items():
            losses[side].append((cell["set"][factor], figures["losses"]["mean"]))
    if measure["kind"] not in ("wins", "draw", "losses"):
        points = {"": [(cell["set"][factor], cell["level"]) for cell in cells]}
        yield Panel(charts.curves("curves", sentence(measure["phrase"]), measure, factor, points))
    yield Panel(charts.curves("outcomes", "The chance of each outcome", A_CHANCE, factor, outcomes, colours=colours))
    yield Panel(charts.curves("losses", "The mean losses of each side", A_MEAN, factor, losses, colours=colours))


def _slices(data: Json) -> Iterator[Panel]:
    """Curves and a heat map of the two factors with most values, for each setting of any others."""
    measure, cells = data["measure"], data["cells"]
    sizes = {factor: len({shown_value(cell["set"][factor]) for cell in cells}) for factor in data["factors"]}
    across, down, *others = sorted(sizes, key=lambda factor: -sizes[factor])
    slices = defaultdict(list)
    for cell in cells:
        slices[shown({factor: cell["set"][factor] for factor in others})].append(cell)
    for number, (setting, own) in enumerate(list(slices.items())[:MOST_SLICES], 1):
        title = sentence(measure["phrase"]) + (f", with {setting}" if others else "")
        ending = f"-{number}" if others else ""
        lines = defaultdict(list)
        for cell in own:
            lines[shown_value(cell["set"][down])].append((cell["set"][across], cell["level"]))
        some = dict(list(lines.items())[:: -(-len(lines) // MOST_LINES)])
        note = "Shading and whiskers are 95% intervals."
        if number == MOST_SLICES < len(slices):
            note += f" The table has the other {len(slices) - MOST_SLICES} settings."
        yield Panel(charts.curves(f"curves{ending}", title, measure, across, some, of=down), note=note)
        yield Panel(charts.heat_map(f"heat-map{ending}", title, measure, data["runs"], across, down, own))


def _ranked(data: Json) -> Iterator[Panel]:
    measure = data["measure"]
    effects = {each["name"]: each["effect"] for each in data["changes"][:MOST_CHANGES]}
    title = f"What each change does to {measure['phrase']}"
    yield Panel(charts.differences("sensitivity", title, effects, measure["chance"], measure["name"]))
    rows = [(each["name"], *verdict(each["effect"], measure)) for each in data["changes"]]
    yield Panel(table=Table("Every change, the largest first", ("Change", measure["name"], ""), rows, "<>"))


def _indices(data: Json) -> Iterator[Panel]:
    yield Panel(charts.indices(data["measure"], data["indices"][:MOST_CHANGES]))
    rows = [(each["name"], *(amount(each[i], 100, unit="%") for i in ("first", "total"))) for each in data["indices"]]
    yield Panel(table=Table("Sobol indices", ("Factor", "By itself", "With others"), rows, "<>>"))


def _solved(data: Json) -> Iterator[Panel]:
    measure, path = data["measure"], data["path"]
    search, fresh = ([(each["set"][path], each["level"]) for each in data[key]] for key in ("search", "confirmation"))
    lines = {"the search": search, "on fresh dice": fresh}
    yield Panel(charts.curves("search", sentence(measure["phrase"]), measure, path, lines, target=data["target"]))
    confirmed = {shown_value(setting): level(each, measure, data["runs"]) for setting, each in fresh}
    rows = [
        (shown_value(setting), level(each, measure, data["search_runs"]), confirmed.get(shown_value(setting), ""))
        for setting, each in search
    ]
    yield Panel(table=Table("The values tried", (path, measure["name"], "On fresh dice"), rows, "<>>"))


def _steps(data: Json) -> Iterator[Panel]:
    measure, runs = data["measure"], data["runs"]
    rows = [(step["step"], step["round"], level(step["level"], measure, runs), step["text"]) for step in data["steps"]]
    chart = charts.through_a_fight("chances", data, charts.BLUE)
    yield Panel(chart, Table("Step by step", ("Step", "Round", measure["name"], ""), rows, "<>>"))


_KINDS: dict[str, tuple[str, Callable[[Json], Iterator[Panel]]]] = {
    "compare": ("The variants, side by side", _compared),
    "what-if": ("The odds from that moment", _compared),
    "sweep": ("How the odds move", _swept),
    "sensitivity": ("What matters most", _ranked),
    "sobol": ("What matters most", _indices),
    "solve": ("The search", _solved),
    "turning-points": ("Step by step", _steps),
}
