"""What a scenario's own file says, as plain data to read and change by the long forms of its keys."""

from typing import Any

from skirmish.errors import BadInput, Location, Problem
from skirmish.scenario.model.base import is_section
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.reader import tree_from_data
from skirmish.scenario.shapes import kind_under, opened, spellings_of
from skirmish.scenario.spelling import fold
from skirmish.scenario.tree import Origin, is_choice, plain

_BLANK = object()


class Written:
    """A short form is spelt out only when a change needs it, and a key keeps the spelling that it has."""

    def __init__(self, tree: Any) -> None:
        self.data: dict[str, Any] = plain(tree) if isinstance(tree, dict) else {}

    def get(self, *location: str | int) -> Any:
        """In its long form, one level deep. None if it is not there."""
        value: Any = self.data
        kind: Any = Spec
        for key in location:
            value, kind = opened(value, kind)
            if (own := _key_in(value, key, kind)) is None:
                return None
            value, kind = value[own], kind_under(kind, key)
        return None if value is None else plain(opened(value, kind)[0])

    def has(self, *location: str | int) -> bool:
        return _key_in(self.get(*location[:-1]), location[-1], Any) is not None

    def put(self, location: Location, value: Any) -> None:
        """None takes the value out. A place past the end of a list adds to it."""
        if value is not None or self.has(*location):
            self.data = _changed(self.data, Spec, location, plain(tree_from_data(value, Origin(""))))

    def blank(self, location: Location) -> None:
        """Write the key with no value, which undoes what a side or a template gives."""
        self.data = _changed(self.data, Spec, location, _BLANK)

    def rename(self, location: Location, name: str) -> None:
        named = self.get(*location[:-1])
        old = _key_in(named, location[-1], Any)
        self.put(location[:-1], {name if key == old else key: value for key, value in named.items()})


def _key_in(value: Any, key: str | int, kind: Any) -> Any:
    """The key as it is written, if it is there."""
    if isinstance(key, int):
        return key if isinstance(value, list) and 0 <= key < len(value) else None
    if not isinstance(value, dict):
        return None
    if key in value:
        return key
    if is_section(kind):
        return next((own for own in value if spellings_of(kind).get(fold(own)) == key), None)
    return next((own for own in value if fold(own) == fold(key)), None)


def _changed(value: Any, kind: Any, location: Location, new: Any) -> Any:
    if not location:
        return new
    if is_choice(value):
        raise BadInput(Problem("This is left to chance, so a part of it cannot be changed here.", "Edit the text."))
    key, rest = location[0], location[1:]
    empty: Any = [] if isinstance(key, int) else {}
    long, kind = opened(empty if value is None else value, kind)
    in_short_form = _key_in(value, key, kind) is None and _key_in(long, key, kind) is not None
    if not isinstance(value, type(empty)) or in_short_form or (isinstance(key, int) and long != value):
        value = plain(long) if isinstance(long, type(empty)) else empty
    own = _key_in(value, key, kind)
    inner = _changed(None if own is None else value[own], kind_under(kind, key), rest, new)
    if isinstance(key, int):
        return [*value[:key], *([] if inner is None else [inner]), *value[key + 1 :]]
    if inner is None:
        return {each: part for each, part in value.items() if each != own}
    return value | {own or key: None if inner is _BLANK else inner}
