"""People, places and things, as a sentence would name them."""

import re
from collections.abc import Iterable
from math import hypot

from skirmish.events import Spot
from skirmish.output.text import counted, listed, spans

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")
_WAYPOINT = re.compile(r"(.+?) to (.+) (\d+)/\d+")
_SQUARE = re.compile(r"[A-Z]+[0-9]+")
_ARTICLES = {"the", "a", "an", "his", "her", "their", "our", "my"}
_PREPOSITIONS = {
    "above", "across", "among", "at", "behind", "below", "beneath", "beside", "between", "beyond", "by", "in", "inside",
    "near", "on", "opposite", "outside", "over", "under", "up", "down",
}  # fmt: skip
_ADVERBS = {"inside", "outside", "upstairs", "downstairs", "indoors", "outdoors"}


def names(people: Iterable[str]) -> str:
    """`Ann and rifleman 1-3, 5`, rather than every name in full."""
    groups: dict[str, list[int]] = {}
    alone: dict[str, bool] = {}
    for person in people:
        if numbered := _NUMBERED.fullmatch(person):
            groups.setdefault(numbered[1], []).append(int(numbered[2]))
            alone[f"{numbered[1]} "] = False
        else:
            alone[person] = True
    parts = [name if whole else name + _numbers(groups[name[:-1]], len(alone) == 1) for name, whole in alone.items()]
    return listed(parts)


def as_named(people: Iterable[str]) -> list[str]:
    """In the order in which `names` gives them."""
    groups: dict[str, dict[int, str]] = {}
    for person in people:
        numbered = _NUMBERED.fullmatch(person)
        group, number = (f"{numbered[1]} ", int(numbered[2])) if numbered else (person, 0)
        groups.setdefault(group, {})[number] = person
    return [group[number] for group in groups.values() for number in sorted(group)]


def _numbers(numbers: list[int], last: bool) -> str:
    parts = spans(sorted(set(numbers)), "-")
    return listed(parts) if last else ", ".join(parts)


def the(name: str) -> str:
    """`the barn`, but `Hill 60`, `C4` and `the old mill` as they are."""
    first = name.split(" ")[0]
    common = first.islower() and len(first) > 1 and first not in _ARTICLES
    return f"the {name}" if common and (" at " in name or not name[-1].isdigit()) else name


def a(name: str) -> str:
    if name.split(" ")[0] in _ARTICLES or not name[:1].islower():
        return name
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"


def place(where: Spot | str, preposition: str = "at") -> str:
    """`at the barn`, `toward the barn`, and for a name that says where already, just `behind the bar`."""
    name = where if isinstance(where, str) else where.label
    if waypoint := _WAYPOINT.fullmatch(name):
        name = f"between {_noun(waypoint[1])} and {_noun(waypoint[2])}"
    if _says_where(name) and preposition in ("at", "to"):
        return name
    return f"{preposition} {_noun(name)}".strip()


def area(spot: Spot) -> str:
    """`hall`, for any square of it, such as `hall (M9)`."""
    return spot.label.removesuffix(f" ({spot.name})")


def is_square(spot: Spot) -> bool:
    return bool(_SQUARE.fullmatch(spot.name))


def is_waypoint(spot: Spot) -> bool:
    return bool(_WAYPOINT.fullmatch(spot.label))


def ahead(before: Spot, spot: Spot) -> str:
    """The position that someone is facing, or is at, after a step between two spots."""
    here, last = _WAYPOINT.fullmatch(spot.label), _WAYPOINT.fullmatch(before.label)
    if here is None:
        return spot.label
    onward = before.label == here[1] if last is None else int(last[3]) < int(here[3])
    return here[2] if onward else here[1]


def _noun(name: str) -> str:
    return f"the spot {name}" if _says_where(name) else the(name)


def _says_where(name: str) -> bool:
    first, *rest = name.split(" ")
    return name in _ADVERBS or (first in _PREPOSITIONS and bool(rest) and (rest[0] in _ARTICLES or first == "between"))


def sentence(text: str) -> str:
    """With a capital, unless it starts with a name like `d'Artagnan`, and a full stop."""
    start = text[:1].upper() if text.split(" ")[0].islower() else text[:1]
    return start + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def mending(fit_in: int, healed_in: int) -> str:
    """`fit to fight in 9 days and healed in 20`."""
    if not fit_in:
        return f"healed in {counted(healed_in, 'day')}"
    return f"fit to fight in {counted(fit_in, 'day')} and healed in {healed_in}"


def metres_between(here: Spot, there: Spot) -> float:
    return hypot(there.x - here.x, there.y - here.y)
