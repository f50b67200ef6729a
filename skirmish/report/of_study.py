"""What a report says of each kind of study."""

from collections.abc import Callable, Iterator

from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount, level, percent, verdict, winning
from skirmish.report.charts import studies as charts
from skirmish.report.charts.canvas import BLUE, bars, sentence
from skirmish.report.charts.factors import curves
from skirmish.report.of_advice import advised
from skirmish.report.of_sweep import swept
from skirmish.report.parts import MARGINS, Panel, Section, Table, left_out
from skirmish.report.sides import DRAW
from skirmish.studies import findings
from skirmish.studies.findings import label

MOST_CHANGES = 30
A_CHANCE, A_MEAN = {"chance": True}, {"chance": False}


def study_sections(data: Json) -> list[Section]:
    title, panels = _KINDS[data["kind"]]
    return [Section(title, list(panels(data)), " ".join(data.get("notes", ())))]


def _compared(data: Json) -> Iterator[Panel]:
    measure, runs, base = data["measure"], data["runs"], label(data, data["base"])
    names = {name: label(data, name) for name in findings.ranked_variants(data)}
    others = {name: words for name, words in names.items() if name != data["base"]}
    if differs := findings.what_differs(data):
        yield Panel(table=Table(*differs), wide=True)
    changed = [
        f"'{names[name]}' changes the winner of run {run}."
        for name, run in data.get("changed_run", {}).items()
        if run is not None
    ]
    note = " ".join([findings.CLOSE_RANKS] * (len(names) > 2) + changed)
    yield Panel(table=Table(*findings.variant_ranking(data)), note=note, wide=True)
    levels = [(words, data["levels"][name]) for name, words in names.items()]
    texts = [percent(each["value"], runs) if measure["chance"] else amount(each, bounds=False) for _, each in levels]
    colours = [BLUE if name in others else DRAW for name in names]
    yield Panel(bars("levels", sentence(measure["phrase"]), levels, texts, colours, measure["chance"]), note=MARGINS)
    title = f"The difference from '{base}', on the same dice"
    effects = [(words, data["effects"][name]) for name, words in others.items()]
    yield Panel(
        charts.differences("differences", title, effects, measure["chance"], measure["name"]),
        Table(title, ("", measure["name"], ""), [(name, *verdict(each, measure)) for name, each in effects], "<>"),
    )
    yield Panel(table=Table(*findings.losses(data)))
    losses = [
        (f"{words}: {side}", each) for name, words in others.items() for side, each in data["losses"][name].items()
    ]
    title = f"The difference in losses from '{base}'"
    yield Panel(
        charts.differences("losses", title, losses[:MOST_CHANGES], False, "people, in the average fight"),
        Table(title, ("", "Losses", ""), [(name, *verdict(each, A_MEAN)) for name, each in losses], "<>"),
        left_out(len(losses), MOST_CHANGES),
    )
    differences = [
        (words, winning(outcome), *verdict(each, A_CHANCE))
        for name, words in others.items()
        for outcome, each in data["differences"][name].items()
    ]
    yield Panel(
        table=Table(f"Each outcome against '{base}'", ("", "Outcome", "Change", ""), differences, "<<>"), wide=True
    )


def _ranked(data: Json) -> Iterator[Panel]:
    measure, changes = data["measure"], data["changes"]
    effects = [(label(data, each["name"]), each["effect"]) for each in changes[:MOST_CHANGES]]
    title = f"What each change does to {measure['phrase']}"
    chart = charts.differences("sensitivity", title, effects, measure["chance"], measure["name"])
    yield Panel(chart, note=f"{MARGINS} {left_out(len(changes), MOST_CHANGES)}".strip())
    yield Panel(table=Table(*findings.effects(data)))


def _indices(data: Json) -> Iterator[Panel]:
    drawn = data["indices"][:MOST_CHANGES]
    chart = charts.indices(data["measure"], drawn, [label(data, each["name"]) for each in drawn])
    yield Panel(chart, note=f"{MARGINS} {left_out(len(data['indices']), MOST_CHANGES)}".strip())
    yield Panel(table=Table(*findings.indices(data)), note=findings.SOBOL_NOTE)


def _solved(data: Json) -> Iterator[Panel]:
    measure, path = data["measure"], data["path"]
    search, fresh = ([(each["set"][path], each["level"]) for each in data[key]] for key in ("search", "confirmation"))
    lines = {"the search": search, "on fresh dice": fresh}
    chart = curves("search", sentence(measure["phrase"]), measure, label(data, path), lines, target=data["target"])
    yield Panel(chart, note=MARGINS)
    yield Panel(table=Table(*findings.values_tried(data)))


def _steps(data: Json) -> Iterator[Panel]:
    measure, runs = data["measure"], data["runs"]
    rows = [(step["step"], step["round"], level(step["level"], measure, runs), step["text"]) for step in data["steps"]]
    chart = charts.through_a_fight("chances", data, BLUE)
    yield Panel(chart, Table("Step by step", ("Step", "Round", measure["name"], ""), rows, "<>>"))


_KINDS: dict[str, tuple[str, Callable[[Json], Iterator[Panel]]]] = {
    "advice": ("The choices", advised),
    "compare": ("The variants, side by side", _compared),
    "what-if": ("The odds from that moment", _compared),
    "sweep": ("How the odds move", swept),
    "sensitivity": ("What matters most", _ranked),
    "sobol": ("What matters most", _indices),
    "solve": ("The search", _solved),
    "turning-points": ("Step by step", _steps),
}
