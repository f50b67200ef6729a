"""Paths and their values as a game master would say them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from skirmish.errors import BadInput, Location
from skirmish.scenario.changes import value_tree
from skirmish.scenario.document import Document
from skirmish.scenario.model.orders import Order
from skirmish.scenario.rule_names import rule_in_words
from skirmish.scenario.shapes import entry, opened
from skirmish.scenario.tree import Origin, plain

# `{who}` is a person, group, side or template, and `{whose}` its possessive. Other keys read "Ann's weapons".
_OF_PEOPLE = {
    "count": "number of {who}",
    "readiness": "{whose} Readiness",
    "at": "{whose} starting place",
    "like": "{whose} template",
    "leader": "{who} as leader",
    "hidden": "{who} hidden at the start",
    "unaware": "{who} unaware at the start",
    "asleep": "{who} asleep at the start",
    "captive": "{who} captive at the start",
    "carries": "what {who} carries",
    "pinned": "{who} pinned at the start",
    "wounds": "{whose} wounds at the start",
    "treated": "{whose} wounds treated",
    "healed_in": "days until {whose} wounds heal",
    "out": "why {who} is out",
    "fit_in": "days until {who} is fit",
    "help": "{whose} wait for help",
    "arrives": "{whose} arrival",
    "neutral": "{who} as bystanders",
    "joins": "{whose} joining in",
    "graded": "{whose} scores for graded surprise",
}
_NAMED_PARTS = {
    "skills": "{} skill",
    "armour": "{} armour",
    "ammunition": "{} ammunition",
    "conditions": "'{}' DM",
    "graded": "{} for graded surprise",
}
_OF_THE_FIGHT: dict[Location, str] = {
    ("end", "rounds"): "round limit",
    ("end", "objectives"): "objectives",
    ("surprise", "by"): "ambushing side",
    ("surprise", "method"): "method of ambush",
    ("surprise", "when"): "trigger of the ambush",
    ("map", "edits"): "edits to the map",
}
_KEYS = {"dm": "DM", "at": "place", "objects": "target", "if": "condition", "with": "weapon", "verb": "action"}
_IN_AN_ORDER = {"move": "route", "doctrine": "doctrine"}
_TOO_LONG_TO_SAY = (("script",), ("map",), ("map", "grid"), ("map", "edits"), ("sides",))


def path_in_words(document: Document, path: str) -> str:
    """`number of guard`, or `Ann's Readiness`. A path that names nothing is given back as it is."""
    location = _located(document, path)
    return location_in_words(document, location) if location else str(path)


def change_in_words(document: Document, path: str, value: Any) -> str:
    """`Ann's Readiness: 3`."""
    location = _located(document, path)
    return setting_in_words(document, location, value) if location else f"{path}: {value_in_words(value)}"


def _located(document: Document, path: str) -> Location:
    try:
        return document.locate(path)
    except BadInput:
        return ()


def setting_in_words(document: Document, location: Location, value: Any) -> str:
    what = location_in_words(document, location)
    if value is not None and location in _TOO_LONG_TO_SAY:
        return f"{what}: changed"
    if _as_data(value) is None and (isinstance(location[-1], int) or location[-2:-1] == ("members",)):
        return f"{what}: left out"
    return f"{what}: {value_in_words(value)}"


def location_in_words(document: Document, location: Location) -> str:
    match location:
        case ("sides", _, "members", str(who), *rest) | ("sides", str(who), *rest):
            return _of_people(document, location, who, rest)
        case ("templates", str(who), *rest):
            return _of_people(document, location, f"{who} template" if _is_in_the_fight(document, who) else who, rest)
        case ("rules", *rest):
            return rule_in_words(".".join(map(str, rest)))
        case ("weapons" | "armour", str(name), *rest) if rest:
            return f"{_possessive(name)} {_inner(rest)}{' rating' * (location[0] == 'armour')}"
        case ("doctrines", str(name), *rest):
            return _of_list(document, location, f"the {name} doctrine's", "order", rest) if rest else f"{name} doctrine"
        case ("map", "positions" | "areas" | "portals" | "legend", str(name), *rest) if rest:
            return f"{_inner(rest)} {'at' if rest[0] in ('cover', 'concealment', 'items') else 'of'} {name}"
        case ("end", "objectives", int(), *_):
            return _of_list(document, location, "the", "objective", location[2:])
        case ("surprise", "dm", str(side)):
            return f"{_possessive(side)} surprise DM"
    return _OF_THE_FIGHT.get(location) or _inner(location)


def _is_in_the_fight(document: Document, name: str) -> bool:
    """Whether a side, person or group has the name too."""
    sides = document.tree.get("sides")
    members = [entry(side, "members") for side in sides.values()] if isinstance(sides, dict) else []
    return any(entry(names, name) for names in (sides, *(found[1] for found in members if found)))


def _of_people(document: Document, location: Location, who: str, rest: Sequence[str | int]) -> str:
    whose = _possessive(who)
    match rest:
        case []:
            return who
        case [str(key)] if key in _OF_PEOPLE:
            return _OF_PEOPLE[key].format(who=who, whose=whose)
        case [str(key), str(name)] if key in _NAMED_PARTS:
            return f"{whose} {_NAMED_PARTS[key].format(_spaced(name))}"
        case ["orders", int(), *_]:
            return _of_list(document, location, whose, "order", rest[1:])
        case ["weapons", int(index)]:
            return f"{whose} {_ordinal(index)} weapon"
        case ["arrives", *parts]:
            return f"{whose} arrival ({_inner(parts)})"
    return f"{whose} {_inner(rest)}"


def _of_list(document: Document, location: Location, whose: str, noun: str, rest: Sequence[str | int]) -> str:
    """`rest` begins with a place in the list."""
    item = f"{whose} {_ordinal(int(rest[0]))} {noun}"
    if list(rest[1:]) == ["objects"]:
        return f"{_object_of_order(document, location[:-1])} in {item}"
    return f"{item} ({_inner(rest[1:])})" if rest[1:] else item


def _object_of_order(document: Document, location: Location) -> str:
    order: Any = document.written if location[0] == "templates" else document.tree
    for key in location:
        order = found[1] if (found := entry(order, key)) else None
    verb = entry(opened(order, Order)[0], "verb")
    return _IN_AN_ORDER.get(str(verb and verb[1]), _KEYS["objects"])


def _inner(keys: Sequence[str | int]) -> str:
    """Keys that have no phrase of their own, in order. `mines.0` is the 1st of the mines."""
    words: list[str] = []
    for key in keys:
        if isinstance(key, int):
            words.append(f"{_ordinal(key)} of the {words.pop()}" if words else _ordinal(key))
        else:
            words.append(_KEYS.get(key) or _spaced(key))
    return " ".join(words)


def _ordinal(index: int) -> str:
    number = index + 1
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") and not name.endswith("ss") else f"{name}'s"


def _spaced(word: str) -> str:
    return word.replace("_", " ") if re.fullmatch(r"[a-z][a-z\d]*(_[a-z]+)+", word) else word


def value_in_words(value: Any) -> str:
    """Of data, or of text as `--set` takes it."""
    return _said(_as_data(value))


def _as_data(value: Any) -> Any:
    with suppress(BadInput):
        return plain(value_tree(value, Origin("")))
    return str(value)


def _said(value: Any, inside: bool = False) -> str:
    if value is None:
        return "not set"
    if not isinstance(value, dict | list):
        return {"true": "yes", "false": "no"}.get(value) or _spaced(value)
    if isinstance(value, dict):
        words = ", ".join(
            _spaced(key) + ("" if part is None else f" {_said(part, True)}") for key, part in value.items()
        )
    else:
        words = (", then " if any(isinstance(part, dict) for part in value) else ", ").join(map(_said, value))
    return f"({words})" if inside and len(value) > 1 else words or "none"
