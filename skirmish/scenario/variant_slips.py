"""Where a variant does something other than what it seems to."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from skirmish.errors import BadInput, Location, Problem
from skirmish.scenario.document import Document
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.shapes import entry, kind_under, opened
from skirmish.scenario.spelling import printable, quoted
from skirmish.scenario.tree import is_choice, origin_of


def variant_slips(document: Document, name: str) -> Iterator[Problem]:
    """For a variant that loads. A name that is not one of the file's has none."""
    if (found := entry(document.variants, name)) is None:
        return
    before, overrides = document.overrides or (document, {})
    changes = opened(found[1], dict[str, Any])[0]
    fixed = [location for _, location in _located(before, overrides)]
    for path, location in _located(before, changes):
        origin, variant, shown = origin_of(path) or (), f"The variant {quoted(name)}", printable(path)
        if any(location[: len(each)] == each for each in fixed):
            yield Problem(f"{variant} does not change {shown} here, as the value that was set wins.", "", *origin)
        elif lost := _lost(before, location, changes[path]):
            cause = f"{variant} replaces all of {quoted(path)}, and so drops: {printable(', '.join(lost))}."
            yield Problem(cause, f"To change one value, write its path, as in `{shown}.{printable(lost[0])}`.", *origin)


def _located(document: Document, paths: Iterable[str]) -> Iterator[tuple[str, Location]]:
    for path in paths:
        # One that an earlier change brings into being is not there to find.
        with suppress(BadInput):
            yield path, document.locate(path)


def _lost(document: Document, location: Location, value: Any) -> list[str]:
    """`Ann: {readiness: 2}` looks like one change, but is a new Ann with no weapons. The same goes for `rules`."""
    is_member = len(location) == 4 and location[0] == "sides" and location[2] == "members"
    if not (is_member or location == ("rules",)) or not isinstance(value, dict) or is_choice(value):
        return []
    node: Any = document.written
    kind: Any = Spec
    for key in location:
        node, kind = opened(node, kind)
        node, kind = step[1] if (step := entry(node, key)) else None, kind_under(kind, key)
    old, new = opened(node, kind)[0], opened(value, kind)[0]
    if not isinstance(old, dict) or is_choice(old):
        return []
    lost = [key for key in old if key not in new]
    # Whoever repeats a value, or writes more than they leave out, means to replace the whole.
    meant = len(new) > len(lost) or any(key in old and old[key] == given for key, given in new.items())
    return [] if meant else lost
