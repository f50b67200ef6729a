"""A report as one HTML file that asks the network for nothing, and as a cell of a notebook."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from skirmish.output.alterations import Altered, in_sentences
from skirmish.report.contents import CREDIT, Report
from skirmish.report.ground import backdrop
from skirmish.report.of_side import AsSeen, camps_of
from skirmish.report.parts import INTERVAL, Section

STYLES = "page.css", "tables.css", "map.css", "viewer.css", "print.css"
MAP_SCRIPTS = "tokens.js", "camera.js", "board.js", "people.js"
"""The app uses these too."""
SCRIPTS = *MAP_SCRIPTS, "viewer.js", "page.js"
ROWS_AT_FIRST = 20
"""A table that is much longer than this is folded to it."""


def as_page(report: Report) -> str:
    ground = backdrop(report.drawing)
    views = [[fight, *(AsSeen(fight.logs, camp) for camp in camps_of(fight.summary))] for fight in report.fights]
    scenes = [[view.scene for view in each] for each in views]
    data = {"ground": ground["for_script"], "looks": report.looks, "fights": scenes}
    script = f'"use strict";\n{joined("scripts", SCRIPTS)}'
    page = (
        templates()
        .get_template("page.html")
        .render(
            report=report,
            manifest=report.manifest,
            ground=ground,
            all_views=views,
            data=data,
            credit=CREDIT,
            style=joined("styles", STYLES),
            script=script,
            # The browser will run this script and no other, whatever a name may hold.
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )
    )
    return _with_one_picture(page, report.drawing["image"]["uri"]) if report.drawing["image"] else page


def _with_one_picture(page: str, uri: str) -> str:
    """A map's picture may be tens of megabytes, so the page's script hands it from its first use to the others."""
    first, picture, rest = page.partition(f'<image href="{uri}"')
    return first + picture + rest.replace(picture, "<image data-same-picture") if picture else page


def as_cell(title: str, altered: Altered, answer: str, sections: Sequence[Section], note: str = "") -> str:
    words = {"title": title, "altered": in_sentences(altered), "answer": answer, "note": note}
    return templates().get_template("notebook.html").render(sections=sections, **words)


def joined(folder: str, names: Sequence[str]) -> str:
    return "\n".join((files("skirmish.report") / folder / name).read_text("utf-8") for name in names)


def _with_small_interval(cell: object) -> object:
    found = INTERVAL.fullmatch(str(cell))
    return Markup("{} <small>{}</small>").format(*found.groups()) if found else cell


@cache
def templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("skirmish.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters["with_small_interval"] = _with_small_interval
    templates.globals["ROWS_AT_FIRST"] = ROWS_AT_FIRST
    templates.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    return templates
