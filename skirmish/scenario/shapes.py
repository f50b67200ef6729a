"""Walking a tree by the types of the models, which is how short forms and spellings are seen through."""

from contextlib import suppress
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from skirmish.errors import BadInput, Location, Problem
from skirmish.scenario.model.base import (
    Section,
    branch_for,
    fields,
    is_section,
    item_kind,
    shaped,
    spellings,
    with_keys,
)
from skirmish.scenario.model.people import Member, Side
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.model.script import Step
from skirmish.scenario.spelling import fold, printable
from skirmish.scenario.tree import Origin, is_choice, options, origin_of
from skirmish.scenario.values import Refusal


@cache
def keys_of(model: type[BaseModel]) -> dict[str, Any]:
    """The keys that a file may write in a section, including those that are worked in before validation."""
    if model is Spec:
        return fields(Spec) | {"templates": dict[str, Member], "include": Any, "shared": bool}
    if model is Side:
        return fields(Side) | keys_of(Member) | {"include": Any}
    if model is Step:
        return fields(Step) | {"as": Member}
    return fields(model) | ({"like": tuple[str, ...]} if model is Member else {})


@cache
def spellings_of(model: type[BaseModel]) -> dict[str, str]:
    return spellings(Member if model is Side else model) | spellings(model) | {fold(key): key for key in keys_of(model)}


def _opened(node: Any, kind: Any) -> Any:
    if not is_section(kind):
        return shaped(node, kind)
    if not issubclass(kind, Section):
        return node
    if kind in (Spec, Side, Member) and isinstance(node, dict):
        node = with_keys(node, spellings_of(kind))
    return (Member if kind is Side else kind).opened(node)


def opened(node: Any, kind: Any) -> tuple[Any, Any]:
    """One level of a value in its long form, and the type that suits it. A fault is left for validation to find."""
    kind = branch_for(node, kind)
    if not is_choice(node):
        with suppress(Refusal):
            node = _opened(node, kind)
    return node, kind


def opened_or_refused(node: Any, kind: type[Section]) -> Any:
    try:
        return node if is_choice(node) else _opened(node, kind)
    except Refusal as refusal:
        raise refused(find(node, Any, refusal.at), refusal.cause, refusal.remedy) from None


def refused(where: object, cause: str, remedy: str = "") -> BadInput:
    """An error at a node of a tree, or at an origin."""
    origin = where if isinstance(where, Origin) else origin_of(where)
    return BadInput(Problem(cause, remedy, *(origin or Origin(""))))


def kind_under(kind: Any, key: str | int) -> Any:
    """The type of what a key or index leads to, or Any if the models do not know it."""
    if is_section(kind):
        return keys_of(kind).get(spellings_of(kind).get(fold(key), ""), Any)
    if (item := item_kind(kind)) is not None:
        return item
    arguments = get_args(kind)
    if get_origin(kind) is dict:
        return arguments[1]
    return arguments[key] if get_origin(kind) is tuple and isinstance(key, int) and key < len(arguments) else Any


def entry(node: Any, key: str | int) -> tuple[Any, Any] | None:
    """The key as the tree has it, and its value."""
    if isinstance(node, list | tuple):
        return (key, node[key]) if isinstance(key, int) and 0 <= key < len(node) else None
    if not isinstance(node, dict):
        return None
    if key in node:
        return next(own for own in node if own == key), node[key]
    return next(((own, value) for own, value in node.items() if fold(own) == fold(key)), None)


def trace(node: Any, kind: Any, location: Location) -> tuple[Origin | None, int]:
    """Where the value, or its nearest parent, was written, and how many of the keys were found."""
    origin = origin_of(node)
    for depth, key in enumerate(location):
        if is_choice(node):
            found = [trace(option, kind, location[depth:]) for option in options(node)]
            inner, steps = max(found, key=lambda result: result[1], default=(None, 0))
            return inner or origin, depth + steps
        node, kind = opened(node, kind)
        if isinstance(node, str) and isinstance(key, int) and "\n" in node and origin and origin.line:
            return Origin(origin.file, origin.line + 1 + key), depth + 1  # A line of a block of text.
        if (step := entry(node, key)) is None:
            return origin, depth
        own, node = step
        origin = (origin_of(node) if isinstance(node, str) else None) or origin_of(own) or origin_of(node) or origin
        kind = kind_under(kind, key)
    return origin, len(location)


def find(node: Any, kind: Any, location: Location) -> Origin | None:
    return trace(node, kind, location)[0]


def path_text(location: Location) -> str:
    return printable(".".join(map(str, location)))
