"""A report as one HTML file that asks the network for nothing, and as a cell of a notebook."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from skirmish.report.contents import CREDIT, Report
from skirmish.report.ground import backdrop
from skirmish.report.parts import Section
from skirmish.report.sides import looks

STYLES = "page.css", "viewer.css", "print.css"
SCRIPTS = "tokens.js", "camera.js", "board.js", "people.js", "viewer.js", "page.js"
_INTERVAL = re.compile(r"(.+) (\([-+\d.]+ to [-+\d.]+\))")


def as_page(report: Report) -> str:
    ground = backdrop(report.drawing)
    sides = dict.fromkeys(side for fight in report.fights for side in fight.summary["sides"])
    data = {"ground": ground["for_script"], "looks": looks(sides), "fights": [fight.scene for fight in report.fights]}
    script = f'"use strict";\n{_joined("scripts", SCRIPTS)}'
    return (
        _templates()
        .get_template("page.html")
        .render(
            report=report,
            manifest=report.manifest,
            ground=ground,
            data=data,
            credit=CREDIT,
            style=_joined("styles", STYLES),
            script=script,
            # The browser will run this script and no other, whatever a name may hold.
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )
    )


def as_cell(title: str, answer: str, sections: Sequence[Section]) -> str:
    return _templates().get_template("notebook.html").render(title=title, answer=answer, sections=sections)


def _joined(folder: str, names: Sequence[str]) -> str:
    return "\n".join((files("skirmish.report") / folder / name).read_text("utf-8") for name in names)


def _with_small_interval(cell: object) -> object:
    found = _INTERVAL.fullmatch(str(cell))
    return Markup("{} <small>{}</small>").format(*found.groups()) if found else cell


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("skirmish.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters["with_small_interval"] = _with_small_interval
    templates.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    return templates
