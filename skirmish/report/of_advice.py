"""What a report says of choices: those that are open, and those that cost most."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from skirmish.batch.intervals import Json
from skirmish.batch.wording import change, level, percent, verdict
from skirmish.output.text import counted
from skirmish.report.parts import Panel, Table


def advised(data: Json) -> Iterator[Panel]:
    measure = data["measure"]
    rows = [
        (
            each["text"] + " (as their orders would)" * each["by_orders"],
            level(each["level"], measure, data["runs"]),
            verdict(each["gap"], measure)[0] if each["gap"] else "",
            each["verdict"],
        )
        for each in data["choices"]
    ]
    note = "After each choice, everyone follows their orders."
    if data["outplayed"]:
        note += f" A search on other dice dropped {counted(len(data['outplayed']), 'other choice')}."
    header = "Choice", measure["name"], "Against the first", ""
    yield Panel(table=Table(f"What {data['who']} could do", header, rows, "<>>"), note=note, wide=True)


@dataclass(frozen=True)
class Slip:
    """A costly choice. `x` is its place on the timeline, in per cent."""

    frame: int
    x: float
    round: int
    cost: str
    chosen: str
    better: str


def slip(found: Json, frame: int, x: float) -> Slip:
    chosen, better = found["chosen"], found["better"]
    was, could = (percent(each["level"]["value"], found["runs"]) for each in (chosen, better))
    return Slip(
        frame,
        x,
        found["round"],
        change(found["cost"], found["measure"]),
        f"{found['who']} chose to {chosen['text']}, which left {found['measure']['phrase']} at {was}.",
        f"It was better to {better['text']}: {could}.",
    )


def how_judged(found: Json) -> str:
    made = counted(found["made"], "choice")
    weighed = made if found["weighed"] == found["made"] else f"{found['weighed']} of {made}"
    return (
        f"This weighs {weighed} by the odds before any dice fell, with all that the referee knew, and with everyone "
        f"following orders afterwards. It is a quick look: it can miss a costly choice, and is unlikely to see a cost "
        f"of under {counted(max(2, ceil(100 * found['margin'])), 'point')}."
    )
