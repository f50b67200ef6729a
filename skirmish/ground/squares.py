"""Squares are named as in a spreadsheet: C4 is the third across and the fourth down."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

_SQUARE = r"\s*([A-Za-z]{1,3})([0-9]{1,4})\s*"
_BLOCK = re.compile(f"{_SQUARE}(?:(?::|-|to|\\.\\.){_SQUARE})?")


def column_name(column: int) -> str:
    more, letter = divmod(column, 26)
    return (column_name(more - 1) if more else "") + ascii_uppercase[letter]


def square_name(row: int, column: int) -> str:
    return f"{column_name(column)}{row + 1}"


def _column(letters: str) -> int:
    return (
        sum(26**place * (ascii_uppercase.index(letter) + 1) for place, letter in enumerate(letters.upper()[::-1])) - 1
    )


def block(text: str, shape: tuple[int, ...]) -> tuple[slice, slice] | None:
    """The rows and columns of `C4` or `C4:F9`, if that is what the text is and it lies on the map."""
    if not (match := _BLOCK.fullmatch(text)):
        return None
    top, bottom = sorted((int(match[2]) - 1, int(match[4] or match[2]) - 1))
    left, right = sorted((_column(match[1]), _column(match[3] or match[1])))
    if top < 0 or bottom >= shape[0] or right >= shape[1]:
        return None
    return slice(top, bottom + 1), slice(left, right + 1)


def blocks_of(strips: Iterable[tuple[int, int, int]]) -> list[str]:
    """From the row, first column and last column of each strip, top first: blocks, joining those that line up."""
    tops: dict[tuple[int, int, int], int] = {}
    for row, left, right in strips:
        tops[row, left, right] = tops.pop((row - 1, left, right), row)
    corners = ((square_name(top, left), square_name(bottom, right)) for (bottom, left, right), top in tops.items())
    return [first if first == last else f"{first}:{last}" for first, last in corners]
