"""What a report says of a batch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from skirmish.batch.findings import (
    CARE_HEADER,
    CARE_NOTE,
    CARE_TITLE,
    FATES,
    HISTORY_HEADER,
    HISTORY_NOTE,
    STUCK_TITLE,
    alarm_rows,
    ambush_rows,
    averages,
    care_row,
    cared_for,
    deaths_of,
    fates_of,
    history_row,
    idle_orders,
    recorded_outcome,
    stuck_rows,
)
from skirmish.batch.intervals import Json
from skirmish.batch.wording import chance, decimals, percent, risk, winning
from skirmish.engine.vocabulary import Effect
from skirmish.ground.battlefield import Drawing
from skirmish.report.charts import batch as charts
from skirmish.report.charts.canvas import bars, sentence
from skirmish.report.falls import falls_panels
from skirmish.report.parts import MARGINS, Panel, Section, Table, left_out
from skirmish.report.sides import colour_of

MOST_PEOPLE = 16
"""With more than this on a side, a group gets one bar."""
MOST_ROWS = 24
NEUTRAL = "#56707a"


def batch_sections(data: Json, drawing: Drawing | None) -> list[Section]:
    fates = "Each counts by their worst wound, in the fights that they were in. The wounded (WIA) can still fight."
    sections = [
        *_undecided(data),
        Section("Who wins", list(_outcomes(data))),
        *_history(data),
        Section("What becomes of each", list(_fates(data)), fates),
        Section(CARE_TITLE, list(_care(data)), CARE_NOTE),
        Section("Losses and length", list(_losses(data))),
        Section("Wounds", list(_wounds(data, drawing))),
    ]
    if unused := idle_orders(data):
        table = Table("Orders that never fired", ("Who", "Order"), unused)
        sections.append(Section("Orders", [Panel(table=table, wide=True)]))
    return [section for section in sections if section.panels]


def _undecided(data: Json) -> Iterator[Section]:
    if doubt := data.get("doubt"):
        table = Table(STUCK_TITLE, ("Side", "Who", "Most often", "Share"), stuck_rows(doubt), "<<<>")
        note = f"Run {doubt['run']} is one of them: {doubt['reason']}."
        yield Section("Fights that were not decided", [Panel(table=table, wide=True)], note)


def _outcomes(data: Json) -> Iterator[Panel]:
    runs, outcomes = data["runs"], data["outcomes"]
    figures = {winning(name): figure for name, figure in outcomes.items()}
    shares = [percent(figure["share"], runs) for figure in outcomes.values()]
    colours = [colour_of(name, data["sides"]) for name in outcomes]
    rows = [(name, f"{figure['count']:,}", chance(figure, runs)) for name, figure in figures.items()]
    yield Panel(
        bars("outcomes", "Outcomes", list(figures.items()), shares, colours),
        Table("Outcomes", ("Outcome", "Fights", "Chance"), rows, "<>>"),
        MARGINS,
    )
    endings = [
        (winning(name), reason, chance(figure, runs))
        for name, reasons in (data["wins"] | {"draw": data["draws"]}).items()
        for reason, figure in reasons.items()
    ]
    yield Panel(table=Table("How fights ended", ("Outcome", "Because", "Chance"), endings, "<<>"))
    if fates := ambush_rows(data):
        yield Panel(table=Table("The ambush", ("It was", "Chance"), fates, "<>"))
    if raised := alarm_rows(data):
        yield Panel(table=Table("The alarm", ("It was", "Chance"), raised, "<>"))


def _history(data: Json) -> Iterator[Section]:
    if not (history := data["history"]):
        return
    panels, rows, runs = [], [], data["runs"]
    for number, figure in enumerate(history["figures"], 1):
        side, measure = figure["side"], figure["measure"]
        rows.append(history_row(figure, runs))
        row = "", figure, colour_of(side, data["sides"]) if side else NEUTRAL
        title = sentence(rows[-1][0]) + ("" if figure["within"] else ": the record is unusual")
        panels.append(Panel(charts.spreads(f"history-{number}", title, measure, [row]), note=_long_tail([figure])))
    header = list(map(sentence, HISTORY_HEADER))
    table = [Panel(table=Table("The record and the simulation", header, rows, "<>>>>>>"), note=HISTORY_NOTE, wide=True)]
    notes = [f"Source: {history['source']}"] if history["source"] else []
    if history["chance"]:
        notes.insert(0, recorded_outcome(history, runs))
    panels = (
        [*table, *panels] if rows else [Panel(table=Table("The record", (), [(note,) for note in notes]), wide=True)]
    )
    yield Section("Against the record", panels, " ".join(notes) if rows else "")


def _grouped(data: Json, own: list[str]) -> dict[str, list[str]]:
    """Who shares each bar, by its label."""
    groups = defaultdict(list)
    for name in own:
        groups[data["people"][name]["member"] if len(own) > MOST_PEOPLE else name].append(name)
    return {
        names[0] if len(names) == 1 else f"{group} (each of {len(names)})": names for group, names in groups.items()
    }


def _care(data: Json) -> Iterator[Panel]:
    for number, side in enumerate(data["sides"], 1):
        if groups := _grouped(data, own := cared_for(data, side)):
            deaths = [(label, deaths_of(data, names)) for label, names in list(groups.items())[:MOST_ROWS]]
            texts = [risk(figure, data["runs"], bounds=False) for _, figure in deaths]
            title, colours = f"The chance of dying: {side}", [colour_of(side, data["sides"])] * len(deaths)
            table = Table(title, CARE_HEADER, [care_row(data, name) for name in own], "<>>>>")
            yield Panel(
                bars(f"deaths-{number}", title, deaths, texts, colours), table, left_out(len(groups), MOST_ROWS)
            )


def _fates(data: Json) -> Iterator[Panel]:
    people, fates = data["people"], data["combatants"]
    for number, side in enumerate(data["sides"], 1):
        own = [name for name, person in people.items() if person["side"] == side and person["fights"]]
        groups = _grouped(data, own)
        drawn = {label: fates_of(data, names) for label, names in list(groups.items())[:MOST_ROWS]}
        rows = {name: {fate: each["share"] for fate, each in shares.items()} for name, (shares, _) in drawn.items()}
        deaths = [risk(shares["KIA"], fights, bounds=False) for shares, fights in drawn.values()]
        ways = [
            way for way in ("fled", "surrendered", "withdrew", "escaped") if any(people[n][way]["count"] for n in own)
        ]
        cells = [
            (
                name,
                *(risk((fates[name] | people[name])[fate], people[name]["fights"]) for fate in (*Effect.NAMES, *ways)),
            )
            for name in own
        ]
        if rows:
            table = Table(f"Fates: {side}", ("", *FATES.values(), *ways), cells, "<" + ">" * 8)
            yield Panel(
                charts.stacked(f"fates-{number}", table.title, rows, deaths), table, left_out(len(groups), MOST_ROWS)
            )


def _long_tail(spreads: Iterable[Json]) -> str:
    return "The chart leaves off a few rare fights at the far end." * any(map(charts.is_cut, spreads))


def _losses(data: Json) -> Iterator[Panel]:
    sides, runs = data["sides"], data["runs"]
    colours = {side: colour_of(side, sides) for side in sides}

    def spread_table(title: str, unit: str, spreads: dict[str, Json]) -> Table:
        counts = [dict(spread["counts"]) for spread in spreads.values()]
        rows = [(n, *(percent(each.get(n, 0) / runs, runs) for each in counts)) for n in sorted(set().union(*counts))]
        return Table(title, (unit, *spreads), rows, "<" + ">" * len(spreads))

    losses = {side: figures["losses"] for side, figures in sides.items()}
    rows = [(side, spread, colours[side]) for side, spread in losses.items()]
    chart = charts.spreads(
        "losses", "Losses: the share of fights with each number", "people killed or out of the fight", rows
    )
    yield Panel(chart, spread_table("Losses", "Lost", losses), _long_tail(losses.values()))
    strength = data["strength"]
    means = [
        (n, *(f"{mean:.2f}" for mean in row)) for n, row in enumerate(zip(*strength["sides"].values(), strict=True))
    ]
    table = Table("Strength", ("Round", *sides), means, "<" + ">" * len(sides))
    note = "The chart stops once 19 fights in 20 are over." * (charts.rounds_drawn(strength) < len(means))
    yield Panel(charts.strength(strength, colours), table, note)
    chart = charts.spreads("length", "How long fights last", "rounds", [("", data["rounds"], NEUTRAL)])
    yield Panel(chart, spread_table("Length", "Rounds", {"Fights": data["rounds"]}), _long_tail([data["rounds"]]))
    yield Panel(table=Table("In the average fight", ("", *sides), averages(data), "<" + ">" * len(sides)))


def _wounds(data: Json, drawing: Drawing | None) -> Iterator[Panel]:
    runs = data["runs"]
    if not data["wounds"]["by_weapon"]:
        return
    for by in "location", "weapon":
        counts = data["wounds"][f"by_{by}"]
        if by == "weapon":
            counts = dict(sorted(counts.items(), key=lambda row: -sum(row[1].values())))
        means = {
            name: {effect: n / runs for effect, n in row.items()} for name, row in list(counts.items())[:MOST_ROWS]
        }
        rows = [(name, *(f"{row[effect]:,}" for effect in Effect.NAMES[1:])) for name, row in counts.items()]
        table = Table(f"Wounds by {by}, in all the fights", (sentence(by), *list(FATES.values())[1:]), rows, "<>>>")
        totals = [f"{total:.{max(2, decimals(total))}f}" for total in (sum(row.values()) for row in means.values())]
        chart = charts.stacked(f"wounds-by-{by}", f"Wounds by {by}", means, totals, "wounds in the average fight")
        yield Panel(chart, table, left_out(len(rows), MOST_ROWS))
    if drawing and data["falls"]:
        yield from falls_panels(data, drawing)
