"""The app's pages, pictures and shared scripts."""

from functools import cache
from io import BytesIO
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, PackageLoader

from skirmish.api import Scenario
from skirmish.report.ground import backdrop
from skirmish.report.page import MAP_SCRIPTS, joined, templates

SHARED = "arrow, Board, columnName, condition, html, personCard, refill, svg, tokenIcon"
"""What the app's modules take from the report's scripts."""


@cache
def _templates() -> Environment:
    return templates().overlay(loader=ChoiceLoader([PackageLoader("skirmish.app"), PackageLoader("skirmish.report")]))


def page(name: str, **parts: Any) -> str:
    return _templates().get_template(f"{name}.html").render(**parts)


def map_script() -> str:
    return f"{joined('scripts', MAP_SCRIPTS)}\nexport {{ {SHARED} }};\n"


def map_style() -> str:
    return joined("styles", ("page.css", "map.css"))


def thumbnail(scenario: Scenario | None) -> str:
    """Blank for one that cannot be played."""
    ground = scenario and backdrop(scenario._prepared.battlefield.drawing())
    return (
        _templates().get_template("thumbnail.svg").render(ground=ground or {"box": "0 0 1 1", "svg": "", "doors": ()})
    )


def code_for(address: str) -> bytes:
    """A QR code, for a phone's camera."""
    picture = BytesIO()
    segno.make_qr(address).save(picture, kind="svg", scale=5, light="#fff")
    return picture.getvalue()
