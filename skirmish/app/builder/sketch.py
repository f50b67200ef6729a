"""As much as can be made of a scenario's text, however far it is from being fit to fight."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from skirmish.api import Scenario
from skirmish.errors import BadInput, Fault, Problem
from skirmish.events import Entered
from skirmish.ground import Battlefield, survey
from skirmish.scenario.document import Document, parse_document
from skirmish.scenario.editing import Written
from skirmish.scenario.model.base import fields
from skirmish.scenario.model.map import Map
from skirmish.scenario.model.people import Member, Side
from skirmish.scenario.model.rules import Rules
from skirmish.scenario.reader import parse_yaml
from skirmish.scenario.shapes import opened
from skirmish.scenario.templates import inherit
from skirmish.scenario.tree import options, without
from skirmish.scenario.validation import validate

SEED = 1
"""Of every fight that the builder plays, so that the odds move only when the scenario does."""
_LAID_ON = "edits", "items", "mines", "smoke"
_BARE = (*_LAID_ON, "areas", "patches", "portals", "paths", "lines")


def keys_in(node: Any, kind: Any = Any) -> dict[str, Any]:
    """A value in its long form, if that is a set of keys. Of a choice, the first option."""
    node, _ = opened(next(iter(options(node)), None), kind)
    return node if isinstance(node, dict) else {}


class Sketch:
    """Each of `document`, `scenario` and `field` is None if the text does not get so far."""

    def __init__(self, text: str, file: Path, surveyed: Sequence[Battlefield] = ()) -> None:
        self.text, self.file, self._surveyed = text, file, surveyed
        self.problems: Sequence[Problem] = ()
        self.tree: Any = None
        self.is_yaml = False
        self.document: Document | None = None
        self.scenario: Scenario | None = None
        with self._noting():
            self.tree, self.is_yaml = parse_yaml(text, file.name), True
            self.document = parse_document(text, file.name, file.parent)
            self.scenario = Scenario(self.document, surveyed)

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.problems = error.problems

    @cached_property
    def warnings(self) -> list[Problem]:
        return self.scenario.warnings() if self.scenario else []

    def written(self) -> Written:
        """A copy of what the file itself says, to change."""
        if not self.is_yaml or not isinstance(self.tree, dict | None):
            raise BadInput(Problem("The text has a mistake that must be mended first.", "It is marked under Text."))
        return Written(self.tree)

    @cached_property
    def whole(self) -> Written:
        """With its includes and templates worked in, if they can be."""
        return Written(self.document.tree if self.document else self.tree)

    @cached_property
    def sides(self) -> dict[str, dict[str, Any]]:
        return {name: keys_in(side, Side) for name, side in keys_in(self.whole.get("sides")).items()}

    def members(self, side: str) -> dict[str, dict[str, Any]]:
        """With their side's defaults."""
        keys = self.sides.get(side, {})
        defaults = {key: value for key, value in keys.items() if key in fields(Member)}
        members = keys_in(keys.get("members"), fields(Side)["members"])
        return {name: inherit(defaults, keys_in(member, Member)) for name, member in members.items()}

    @cached_property
    def ground(self) -> dict[str, Any]:
        return keys_in(self.whole.get("map"), Map)

    @cached_property
    def _opening(self) -> tuple[Battlefield | None, Sequence[Entered]]:
        if self.scenario:
            return self.scenario._opening(SEED)
        # A slip in one area should not take the whole map away.
        for left_out in _LAID_ON, _BARE:
            with suppress(BadInput, Fault, ExceptionGroup):
                map, movement = validate(Map, without(self.ground, *left_out)), Rules().movement
                files = self.document.attachments if self.document else {}
                sides, surveyed = list(self.sides), self._surveyed
                return survey(map, sides, movement.waypoints, movement.metres, files, surveyed=surveyed), ()
        return None, ()

    @property
    def field(self) -> Battlefield | None:
        return self._opening[0]

    @property
    def starters(self) -> Sequence[Entered]:
        """Who is on the field as the first fight begins."""
        return self._opening[1]
