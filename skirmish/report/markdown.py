"""A fight as an after-action report, for a forum or a campaign wiki."""

import re
from collections.abc import Iterator

from skirmish.batch.wording import BRACKETS
from skirmish.output.text import inert
from skirmish.report.contents import CREDIT, Report
from skirmish.report.of_fight import Shown
from skirmish.report.parts import Table

# Besides Markdown's own marks: what would start a list, and what forums make a link, a mention or a formula of.
_ACTIVE = re.compile(r"[\\`*_\[\]<>|#~&!$@]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)|(?<=www)\.")


def as_markdown(report: Report) -> str:
    """Of a batch, it is the typical fight."""
    return "\n\n".join(_blocks(report, report.fights[0])) + "\n"


def _blocks(report: Report, fight: Shown) -> Iterator[str]:
    yield f"# {_text(report.manifest.title)}: after-action report"
    yield from map(_text, report.altered)
    if report.manifest.description:
        yield _text(report.manifest.description)
    yield f"**{_text(fight.answer)}**"
    assert fight.fates.table
    yield from _table(fight.fates.table)
    if fight.turns and fight.chances:
        yield "## Turning points"
        yield _text(f"The largest changes in {fight.chances['measure']['phrase']}. {BRACKETS}")
        yield "\n".join(f"- **{turn.swing}**, in {turn.when}: {_text(turn.text)}" for turn in fight.turns)
    yield "## The story"
    told: list[str] = []
    for line in fight.lines:
        if line.kind == "heading":
            yield from ["\n".join(told)] if told else []
            yield f"### {_text(line.text)}"
            told = []
        else:
            text = f"**{_text(line.text)}**" if line.kind in ("wound", "outcome") else _text(line.text)
            told.append(f"- {text} *({_text(line.dice)})*" if line.dice else f"- {text}")
    yield "\n".join(told)
    if fight.casualties:
        yield from _table(fight.wounds)
        yield fight.WOUNDS_NOTE
    yield "## How it was made"
    rules = (f"{table.title}: " + "; ".join(f"{row[0]} ({row[1]})" for row in table.rows) for table in report.rules)
    facts = [f"{name}: {value}" for name, value in report.provenance]
    again = [f"To play it again: {fight.command}"] * bool(fight.command)
    yield "\n".join(f"- {_text(fact)}" for fact in (*facts, *again, *rules))
    yield f"*{CREDIT}*"


def _table(table: Table) -> Iterator[str]:
    yield f"## {table.title}"
    rows = [list(map(_text, table.header)), ["---"] * len(table.header), *(list(map(_text, row)) for row in table.rows)]
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _text(words: object) -> str:
    """Not every Markdown honours a backslash before an angle bracket, but all honour an entity."""
    entities = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
    return _ACTIVE.sub(lambda found: entities.get(found[0], f"\\{found[0]}"), inert(" ".join(str(words).split())))
