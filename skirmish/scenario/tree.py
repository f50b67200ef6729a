"""Text, lists and sets of keys that remember where they were written.

They are `str`, `list` and `dict`, so a value keeps its line wherever an include, a template or a default carries it.
A tree is never changed once it is built, and so its branches can be shared.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from skirmish.scenario.spelling import fold


class Origin(NamedTuple):
    file: str
    line: int | None = None


class Scalar(str):
    origin: Origin | None = None


class Items(list[Any]):
    split_number = False
    """It was written like `[2,5]`, where the comma could be part of a number."""

    def __init__(self, origin: Origin | None = None, items: Iterable[Any] = ()) -> None:
        super().__init__(items)
        self.origin = origin


class Keys(dict[Any, Any]):
    label = ""
    """What to call it in the log, when it is drawn by lot."""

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


def is_choice(node: object) -> bool:
    """Whether it is `{one_of: [...]}`. This is asked at every step of a walk, so a long set of keys is not searched."""
    return isinstance(node, dict) and len(node) <= 20 and any(fold(key) == "oneof" for key in node)


def options(node: Any) -> list[Any]:
    """Everything that a value may turn out to be: itself, unless it is a choice."""
    if not is_choice(node):
        return [node]
    items = next(value for key, value in node.items() if fold(key) == "oneof")
    return [option for item in items for option in options(item)] if isinstance(items, list) else []


def each_option(node: Any, change: Callable[[Any], Any]) -> Any:
    """The value changed, or if it is a choice, the same choice among changed options."""
    if not is_choice(node):
        return change(node)
    key = next(key for key in node if fold(key) == "oneof")
    if not isinstance(node[key], list):
        return node
    return overlaid(node, {key: Items(origin_of(node[key]), [each_option(item, change) for item in node[key]])})


def listed(node: Any) -> list[Any]:
    return node if isinstance(node, list) else [] if node is None else [node]


def size(node: Any, most: int) -> int:
    """How many values it holds when written out, counting no further than just past `most`."""
    total, waiting = 0, [node]
    while waiting and total <= most:
        node = waiting.pop()
        total += text_size(node) if isinstance(node, str) else 1
        if isinstance(node, dict):
            waiting += node.values()
        elif isinstance(node, list):
            waiting += node
    return total


def text_size(text: str) -> int:
    """A long text counts as many values."""
    return 1 + len(text) // 50
