"""What a report says of a search for plans: each in words, as arrows on the map, and what its orders are worth."""

from collections.abc import Iterator

from skirmish.batch.intervals import Json
from skirmish.batch.wording import level
from skirmish.ground.battlefield import Drawing
from skirmish.report.parts import Panel, Section, Table
from skirmish.report.plan_map import KEY, plan_map
from skirmish.studies.planning import findings


def plan_sections(data: Json, drawing: Drawing | None) -> list[Section]:
    tables = [Panel(table=Table(*findings.ranking(data)), note=findings.method(data), wide=True)]
    if data["sites"]:
        tables.append(Panel(table=Table(*findings.sites(data)), wide=True))
    replies = [
        Section(f"{findings.REPLY} {name}", list(_reply(data, name, reply, drawing)))
        for name, reply in findings.replies(data)
    ]
    return [
        Section("The plans, side by side", tables, " ".join(data["notes"])),
        *(Section(findings.title_of(plan), list(_panels(data, plan, drawing)), plan["text"]) for plan in data["plans"]),
        *replies,
    ]


def _panels(data: Json, plan: Json, drawing: Drawing | None) -> Iterator[Panel]:
    if drawing:
        title = f"{findings.title_of(plan)}, on the map"
        yield Panel(plan_map(plan["name"].replace(" ", "-"), title, drawing, plan), note=KEY)
    if plan["orders"]:
        yield Panel(table=Table(*findings.worth(data, plan)), note=findings.worth_note(data))


def _reply(data: Json, name: str, reply: Json, drawing: Drawing | None) -> Iterator[Panel]:
    measure = data["measure"]
    if drawing and reply["arrows"]:
        title = f"The reply to {name}, on the map"
        yield Panel(plan_map(f"{name.replace(' ', '-')}-reply", title, drawing, reply), note=KEY)
    rows = [("Their orders", reply["text"]), (measure["name"], level(reply["level"], measure, data["runs"]))]
    yield Panel(table=Table(f"What the reply does to {name}", (), rows))
