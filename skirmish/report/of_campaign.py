"""What a report says of a campaign."""

from collections.abc import Iterator

from skirmish.batch.intervals import Json
from skirmish.batch.wording import amount, percent, risk, winning
from skirmish.campaign import findings
from skirmish.report.charts import batch as charts
from skirmish.report.charts.canvas import bars, sentence
from skirmish.report.of_batch import MOST_ROWS, NEUTRAL
from skirmish.report.parts import MARGINS, Panel, Section, Table, left_out
from skirmish.report.sides import colour_of
from skirmish.scenario.bundled import CAMPAIGN
from skirmish.studies.findings import Rows

KILLER = charts.EFFECTS["INC"]["color"]


def campaign_sections(data: Json) -> list[Section]:
    typical = data["typical"]
    again = f"skirmish campaign {CAMPAIGN} --seed {data['seed']:d} --run {typical['run']:d}"
    reading = f"To read it as one story, give this in the folder of results: {again}. Add --report to watch each fight."
    return [
        Section("Who sees the end", list(_ends(data))),
        Section("Which fight is the killer", list(_tolls(data)), "A death counts for the fight that gave the wound."),
        Section("Wear and tear", [Panel(table=_table(findings.arrivals(data)), wide=True)]),
        Section("A typical run", [Panel(table=_typical(typical), wide=True)], reading),
    ]


def _table(rows: Rows) -> Table:
    return Table(rows.title, [name[:1].upper() + name[1:] for name in rows.header], rows.rows, rows.align)


def _colour(data: Json) -> str:
    return colour_of(data["party"], data["fights"][0]["sides"])


def _ends(data: Json) -> Iterator[Panel]:
    runs, people = data["runs"], data["combatants"]
    lives = [(name, person["lives"]) for name, person in people.items()][:MOST_ROWS]
    if lives:
        texts = [risk(figure, runs, bounds=False) for _, figure in lives]
        chart = bars("survival", "The chance of living to the end", lives, texts, [_colour(data)] * len(lives))
        yield Panel(chart, _table(findings.ends(data)), left_out(len(people), MOST_ROWS) or MARGINS)
    deaths = data["deaths"]
    table = Table(
        "Deaths", ("Deaths", "Runs"), [(n, percent(count / runs, runs)) for n, count in deaths["counts"]], "<>"
    )
    title = "Deaths in the party: the share of runs with each number"
    yield Panel(charts.spreads("deaths", title, "deaths", [("", deaths, _colour(data))], "run"), table)


def _tolls(data: Json) -> Iterator[Panel]:
    fights = {findings.label(number, fight): fight["party"] for number, fight in enumerate(data["fights"], 1)}
    tolls = [(name, party["deaths"]["mean"]) for name, party in fights.items()]
    colours = [KILLER if number == data["killer"] else NEUTRAL for number in range(1, len(fights) + 1)]
    texts = [amount(mean, bounds=False) for _, mean in tolls]
    table = _table(findings.tolls(data))
    yield Panel(bars("tolls", "Deaths in the party, on average", tolls, texts, colours, chance=False), table)
    wins = [(name, party["wins"]) for name, party in fights.items()]
    texts = [percent(figure["share"], data["runs"]) for _, figure in wins]
    yield Panel(
        bars("wins", f"The chance of a win for {data['party']}", wins, texts, [_colour(data)] * len(wins)), table
    )
    yield Panel(table=_table(findings.where_they_die(data)), wide=True)


def _outcome(fight: Json) -> str:
    fought = fight["party"]["after"].keys() & fight["combatants"].keys()
    when = f" in round {fight['rounds']}" if fought else ", with none of the party there"
    return sentence(winning(fight["outcome"])) + when


def _typical(run: Json) -> Table:
    fights = run["fights"]
    rows = [("Outcome", *(_outcome(each) for each in fights))]
    for name in run["combatants"]:
        states = (fight["party"]["after"].get(name) for fight in fights)
        rows.append((name, *(findings.condition(state) if state else "yet to join" for state in states)))
    header = ("", *(findings.label(number, fight) for number, fight in enumerate(fights, 1)))
    return Table(f"Run {run['run']}: the party after each fight", header, rows)
