"""Keys and keywords, however they are spelt."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

AMERICAN = {
    "armor": "armour", "armored": "armoured", "meter": "metre", "meters": "metres", "center": "centre",
    "color": "colour", "defense": "defence", "maneuver": "manoeuvre", "neighbor": "neighbour", "towards": "toward",
    "barreled": "barrelled", "sawed": "sawn",
}  # fmt: skip
_GAPS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")


@lru_cache(maxsize=32_768)
def snake_case(text: str) -> str:
    """`First Aid`, `first-aid` and `first_aid` are all `first_aid`; `armor` is `armour`."""
    return "_".join(AMERICAN.get(word, word) for word in _GAPS.split(text.casefold()) if word)


T = TypeVar("T")


def fold(text: object) -> str:
    """What is left of a key or keyword without its case, gaps and spelling."""
    return _folded(str(text))


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    return snake_case(text).replace("_", "")


def keyword(text: object, choices: Iterable[str]) -> str | None:
    """The choice that the text means, if any."""
    folded = fold(text)
    return next((choice for choice in choices if fold(choice) == folded), None)


def quoted(value: object) -> str:
    """A user's value, short and safe to print."""
    if isinstance(value, dict):
        return "a set of keys"
    if isinstance(value, list | tuple):
        return "a list"
    if value is None:
        return "an empty value"
    text = str(value)
    return f"'{printable(text if len(text) <= 60 else text[:57] + '...')}'"


def printable(text: str) -> str:
    if text.isprintable():
        return str(text)
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def find(name: str, among: Mapping[str, T]) -> T | None:
    """As written, or else whatever the case, spaces and hyphens."""
    if name in among:
        return among[name]
    return next((value for key, value in among.items() if fold(key) == fold(name)), None)
