"""Text, lists and sets of keys that remember where they were written.

They are `str`, `list` and `dict`, so a value keeps its line wherever an include, a template or a default carries it.
A tree is never changed once it is built, and so its branches can be shared.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Origin(NamedTuple):
    file: str
    line: int | None = None


class Scalar(str):
    origin: Origin | None = None


class Items(list[Any]):
    def __init__(self, origin: Origin | None = None, items: Iterable[Any] = ()) -> None:
        super().__init__(items)
        self.origin = origin


class Keys(dict[Any, Any]):
    def __init__(self, origin: Origin | None = None, entries: Any = ()) -> None:
        super().__init__(entries)
        self.origin = origin


def scalar(text: str, origin: Origin | None) -> Scalar:
    result = Scalar(text)
    result.origin = origin
    return result


def origin_of(node: object) -> Origin | None:
    return node.origin if isinstance(node, Scalar | Items | Keys) else None


def respelt(node: object, text: str) -> Scalar:
    """Other text, from the same line."""
    return scalar(text, origin_of(node))


def overlaid(under: dict[Any, Any], over: dict[Any, Any]) -> Keys:
    """The keys of both in the order of `under`, with the values and lines of `over`."""
    own = {key: key for key in over}
    result = Keys(origin_of(over) or origin_of(under), {own.get(key, key): value for key, value in under.items()})
    result.update(over)
    return result


def without(node: dict[Any, Any], *keys: str) -> Keys:
    return Keys(origin_of(node), {key: value for key, value in node.items() if key not in keys})


def plain(node: Any) -> Any:
    """A copy made of ordinary dicts, lists and strings."""
    if isinstance(node, dict):
        return {plain(key): plain(value) for key, value in node.items()}
    if isinstance(node, list | tuple):
        return [plain(item) for item in node]
    return str(node) if isinstance(node, Scalar) else node
