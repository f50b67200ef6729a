"""Small pieces of English, and users' text made harmless."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby

# Control codes, line breaks and the marks that reverse text. Joiners stay, as some scripts need them.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """The text, with anything that a terminal would act on shown as an escape."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def spans(numbers: Iterable[int], joint: str) -> list[str]:
    """Rising numbers, with three or more in a row as one: `1-3`, `5`, `6`."""
    found: list[str] = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        found += [f"{run[0]}{joint}{run[-1]}"] if len(run) > 2 else run
    return found


def counted(number: float, noun: str, plural: str = "") -> str:
    """`1 round`, or `1,200 rounds`."""
    return f"{number:,.10g} {noun if number == 1 else plural or noun + 's'}"


def percent(chance: Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < Fraction(1, 2000):
        return "under 0.1%"
    if Fraction(1999, 2000) <= chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}" if 0 < chance < 1 else f"{float(chance):.0%}"
