"""A row of a roster, as the keys of a member."""

import re
from typing import Any, get_origin

from skirmish.errors import BadInput
from skirmish.scenario import catalogue
from skirmish.scenario.model.base import branches, item_kind
from skirmish.scenario.model.people import Member
from skirmish.scenario.reader import parse_yaml, tree_from_data
from skirmish.scenario.shapes import keys_of
from skirmish.scenario.sheet_headings import Column
from skirmish.scenario.spelling import fold, keyword, quoted
from skirmish.scenario.tree import Keys, Origin, is_choice, plain
from skirmish.scenario.values import Refusal, tidy_number

# With what Excel writes for TRUE and FALSE in its commonest other languages.
_TICKS = dict.fromkeys(("x", "\u2713", "\u2714", "\u2611", "\u2705", "wahr", "vrai", "verdadero"), "true")
_TICKS |= dict.fromkeys(("\u2610", "falsch", "faux", "falso"), "false")
_LEVELS = {"expert": "expertise", "familiar": "familiarity"}
_EXAMPLES = {
    "skills": "firearms: expertise, stealth: +1",
    "conditions": "drunk: -3",
    "graded": "agility: 2",
    "ammunition": "rifle: 30, grenade: 2",
    "armour": "head: 1, torso: 2",
}
_BETWEEN_ITEMS = re.compile(r"[,;|\n]")
_JOINED = re.compile(r"[/+&]| and ")
_PAIR = re.compile(
    r"(?P<name>.+?)(?: ?[:=] ?| ?\(| - (?=[a-z])| x?|(?=\+))"
    r"(?P<value>(?:[+\-\u2013\u2212] ?)?\d+|\d*d\d+(?:[+-]\d+)?|expert(?:ise)?|familiar(?:ity)?)\)?",
    re.IGNORECASE,
)


def is_blank(text: str) -> bool:
    """Whether it only says that there is nothing to say."""
    return fold(text) in ("", "n/a", "na", "null", "nan")


def member_from(cells: list[tuple[Column, str]], origin: Origin) -> Keys:
    """The values are left for validation, as those of a YAML file are."""
    member: dict[str, Any] = {}
    weapons = {column.number: text for column, text in cells if column.key == "weapons" and column.number}
    # `Weapon 1` is in hand, wherever its column stands.
    for column, text in sorted(cells, key=lambda cell: cell[0].number):
        if column.key == "ammunition" and column.number in weapons:
            column = column._replace(part=weapons[column.number])
        if (value := _value(column, re.sub(r"^([+-]?\d+)[.,]00?$", r"\1", text))) is not None:
            member[column.key] = _joined(column.key, member[column.key], value) if column.key in member else value
    return Keys(origin, tree_from_data(member, origin))


def names_kit(text: str) -> str | None:
    """`weapons` or `armour`, if it lists something of the catalogue's."""
    return next((key for key in ("weapons", "armour") if any(_in_catalogue(key, item) for item in _items(text))), None)


def _in_catalogue(key: str, item: str) -> bool:
    return keyword(item, catalogue.written().get(key, ())) is not None


def _items(text: str) -> list[str]:
    return [item for part in _BETWEEN_ITEMS.split(text) if not is_blank(item := part.strip(" \u2022"))]


def _value(column: Column, text: str) -> Any:
    key, word = column.key, fold(text)
    kinds = branches(keys_of(Member)[key])
    if word in ("none", "no", "false") and key in ("weapons", "armour", "wounds") and not column.part:
        return []
    if word == "none" and key not in ("training", "experience"):
        return None
    if key == "ammunition" and word in ("unlimited", "\u221e"):
        return None
    if text.startswith(("[", "{")):
        value = _as_yaml(key, text)
    elif key == "arrives" and ":" in text:
        value = _as_yaml(key, f"{{{text}}}")
    elif key == "orders":
        value = _as_yaml(key, f"[{', '.join(_items(text))}]")
    elif column.part:
        value = _LEVELS.get(word, text)
    elif column.level:
        value = dict.fromkeys(_items(text), column.level)
    elif _is_keyed(key, text):
        value = _pairs(key, text)
    elif any(map(item_kind, kinds)):
        value = [name for item in _items(text) for name in _apart(key, item)]
    else:
        value = _TICKS.get(word.rstrip("\ufe0f"), text.lower()) if kinds == [bool] else " ".join(text.split())
    return {column.part: value} if column.part else value


def _is_keyed(key: str, text: str) -> bool:
    if key == "armour":
        return ":" in text or re.match(r"(?i)(head|torso|limbs)\W+\d", text) is not None
    if key == "ammunition":
        return re.match(r"[^\W\d]{2}|.*:", text) is not None
    return key == "graded" or get_origin(keys_of(Member)[key]) is dict


def _apart(key: str, item: str) -> list[str]:
    """`rifle and knife` is two weapons, but a scenario's own `sword and shield` is one."""
    parts = [part.strip() for part in _JOINED.split(item)]
    return parts if all(_in_catalogue(key, part) for part in parts) else [item]


def _as_yaml(key: str, text: str) -> Any:
    try:
        return plain(parse_yaml(text, "", numbered=False))
    except BadInput as error:
        raise Refusal(f"{key}: {error.problems[0].cause}", error.problems[0].remedy) from None


def _pairs(key: str, text: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for item in _items(text):
        if len(item) < 200 and (match := _PAIR.fullmatch(item)):
            name, value = match["name"].strip(), tidy_number(match["value"])
        else:
            name, _, value = map(str.strip, item.partition(":"))
        if not name or not value:
            # `Stealth-1` is a level of 1 in some games.
            cause = "could be plus or minus" if re.search(r"\w-\d+$", item) else "needs a name and a value"
            raise Refusal(f"{key}: {quoted(item)} {cause}.", f"Write them as `{_EXAMPLES[key]}`.")
        pairs = _joined(key, pairs, {name: _LEVELS.get(value, value)})
    return pairs


def _joined(key: str, first: Any, second: Any) -> Any:
    """What two columns, such as `Weapon 1` and `Weapon 2`, come to."""
    if isinstance(first, list) and isinstance(second, list):
        return first + second
    if not all(isinstance(value, dict) and not is_choice(value) for value in (first, second)):
        if [] in (first, second):
            return first or second
        raise Refusal(f"Two columns give {key} in ways that cannot be put together.", "Empty one of the cells.")
    for name in second:
        if keyword(name, first):
            raise Refusal(f"{key}: {quoted(name)} is given twice.", "Keep one of them.")
    return first | second
