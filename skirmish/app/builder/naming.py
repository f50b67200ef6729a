"""Renaming and removing a side, a member or a place, and whatever refers to it."""

import re
from typing import Any

from skirmish.app.builder import edits
from skirmish.app.builder.people import find_member, names_in_use
from skirmish.app.builder.sketch import Sketch, keys_in
from skirmish.errors import BadInput, Location, Problem
from skirmish.scenario.editing import Written
from skirmish.scenario.model.map import Line, Path
from skirmish.scenario.spelling import fold, quoted
from skirmish.scenario.tree import listed

_NO_NAMES = frozenset(map(fold, (
    "title", "description", "source", "note", "include", "like", "weapons", "weapon", "armour", "with", "doctrine",
    "team", "terrain", "alertness", "background", "training", "experience", "skills", "method", "rules", "grid", "file",
    "squares", "surface", "measure", "wounds", "objects", "open_portals", "verb", "pick_up", "carries", "key", "has",
)))  # fmt: skip
"""The values under these keys are never the names of people or places, whatever they are called."""
_OF_PLACES = (
    "at",
    "exit",
    "route",
    "move",
    "place",
    "near",
    "reach",
    "hold",
    "escape",
    "between",
    "paths",
    "lines",
    "to",
    "barred",
    "headlights",
    "arrived",
)
_OF_PEOPLE = (
    "side",
    "by",
    "who",
    "of",
    "allies",
    "winner",
    "laidby",
    "protect",
    "down",
    "wounded",
    "treated",
    "treat",
    "fetch",
    "carry",
    "free",
)
_KEYED_BY_NAME = frozenset(
    map(fold, ("items", "cover", "dm", "initiative", "throws", "surprise", "count", "light", "vehicles"))
)


def _location(sketch: Sketch, edit: edits.Named) -> Location:
    if edit.kind == "member":
        return find_member(sketch, edit.name)[0]
    return ("sides", edit.name) if edit.kind == "side" else ("map", _places_key(sketch), edit.name)


def _places_key(sketch: Sketch) -> str:
    return "positions" if sketch.ground.get("positions") else "areas"


def _is_only_here(written: Written, sketch: Sketch, location: Location) -> bool:
    """Whether this file alone brings it in. What an included file has would still be there without it."""
    if not written.has(*location):
        return False
    inherited = sketch.document and Written(sketch.document.written)
    return not inherited or inherited.get(*location) == written.get(*location)


def _not_here(name: str) -> BadInput:
    cause = f"{quoted(name)} comes from an included file, the grid's legend or a door."
    return BadInput(Problem(cause, "Change it in the text, or in that file."))


def rename(written: Written, sketch: Sketch, edit: edits.Rename) -> list[str]:
    location, name, is_place = _location(sketch, edit), edit.to.strip(), edit.kind == "place"
    places = set(map(fold, sketch.field.place_names)) if sketch.field else set()
    own, others = (places, names_in_use(sketch)) if is_place else (names_in_use(sketch), places)
    if not name or fold(name) in (own | others) - {fold(edit.name)}:
        raise BadInput(Problem(f"The name {quoted(name)} is in use." if name else "It needs a name.", "Give another."))
    if not _is_only_here(written, sketch, location):
        raise _not_here(edit.name)
    written.rename(location, name)
    shared = fold(edit.name) in others
    written.data = _Renaming(edit.kind, edit.name, name, shared).within(written.data, "")
    return [f"{quoted(edit.name)} named both a place and people, so a mention that could mean either is left."] * shared


def check_nothing_broke(before: Sketch, text: str) -> None:
    """An included file may know it by its old name."""
    if before.scenario and (problems := Sketch(text, before.file, [before.field] if before.field else []).problems):
        raise BadInput(Problem("It cannot be renamed from here, since that would leave this problem."), problems[0])


def is_mentioned(sketch: Sketch, member: str) -> bool:
    return bool(_Renaming("member", member, "", False).within(sketch.whole.data, "") != sketch.whole.data)


class _Renaming:
    def __init__(self, kind: str, old: str, name: str, shared: bool) -> None:
        """`shared` if the old name is also that of a thing of the other kind."""
        self._name, self._is_place, self._shared = name, kind == "place", shared
        self._whole = re.compile(re.escape(old) + (r"( \d+)?" if kind == "member" else "()"), re.IGNORECASE)
        self._in_a_path = re.compile(rf"(?<![^.]){re.escape(old)}(?![^.])", re.IGNORECASE)

    def within(self, value: Any, key: str, parent: str = "") -> Any:
        last = fold(key.rpartition(".")[2])
        if last in _NO_NAMES:
            return value
        if isinstance(value, list):
            verbs = last == "orders" or parent == "doctrines"
            return [each if verbs and isinstance(each, str) else self.within(each, key, parent) for each in value]
        if isinstance(value, dict):
            return {self._key(own, last, parent): self._under(part, own, last) for own, part in value.items()}
        own, others = (_OF_PLACES, _OF_PEOPLE) if self._is_place else (_OF_PEOPLE, _OF_PLACES)
        return self._word(value) if last in own or not (last in others or self._shared) else value

    def _under(self, value: Any, own: str, last: str) -> Any:
        """Someone may be called what a key is called."""
        return self.within(value, "" if last in ("members", "sides", "templates", "variants") else own, last)

    def _key(self, own: str, last: str, parent: str) -> str:
        if parent == "variants":
            return self._in_a_path.sub(lambda _: self._name, own)
        return str(self._word(own)) if last in _KEYED_BY_NAME else own

    def _word(self, value: Any) -> Any:
        found = isinstance(value, str) and self._whole.fullmatch(value)
        return self._name + (found[1] or "") if found else value


def remove(written: Written, sketch: Sketch, edit: edits.Remove) -> None:
    """What still names it is left, and shows as a problem. A position takes its paths and lines with it."""
    location = _location(sketch, edit)
    if not _is_only_here(written, sketch, location):
        if edit.kind != "member":
            raise _not_here(edit.name)
        written.put((*location, "count"), 0)
        return
    written.put(location, None)
    for key, kind in (("paths", Path), ("lines", Line)) if edit.kind == "place" else ():
        if links := written.get("map", key):
            ends = (map(fold, listed(keys_in(link, kind).get("between"))) for link in links)
            written.put(
                ("map", key), [link for link, two in zip(links, ends, strict=True) if fold(edit.name) not in two]
            )
