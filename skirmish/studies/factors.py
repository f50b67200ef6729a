"""What a study varies: a path, and the values that `2..6`, `10..50 step 10` or `rifle,pistol` give it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice, pairwise
from typing import Any

from skirmish.batch.wording import decimals
from skirmish.errors import BadInput, Location
from skirmish.scenario.document import Document
from skirmish.scenario.model.base import branches
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.phrasing import location_in_words
from skirmish.scenario.roll_call import idle_default
from skirmish.scenario.shapes import kind_under, refused
from skirmish.scenario.spelling import quoted
from skirmish.scenario.tree import Items, origin_of, plain
from skirmish.scenario.values import UNITS, tidy_number

Changes = dict[str, Any]
Vary = Mapping[str, Any]
"""Each path, and its values as text or as a list."""

MOST_CELLS = 10_000

_NUMBER = r"[+-]?\d{1,12}(?:[.,]\d{1,12})?"
_UNIT = rf"\+?(?: ?({'|'.join(sorted(UNITS))}))?"
_RANGE = re.compile(
    rf"({_NUMBER}){_UNIT} ?(?:\.\.\.?|\u2026|to) ?({_NUMBER}){_UNIT}(?: ?(?:step|by|:) ?({_NUMBER}){_UNIT})?"
)
_PLAIN_NUMBER = re.compile(r"[+-]?(?:0|[1-9]\d{0,14})(\.\d{1,15})?")


@dataclass(frozen=True)
class Factor:
    path: str
    """As it was written, so that one from a study file knows its line."""
    location: Location
    label: str
    """The path in words."""
    values: tuple[Any, ...]
    """Empty for a range with fractions and no step, which can be sampled but not listed."""
    span: tuple[float, float, str] | None = None
    """The ends and unit of a range in which every value, whole or not, is allowed."""
    note: str = ""

    @property
    def is_wound_figure(self) -> bool:
        """A percentage that a dice chart rounds."""
        place = self.location
        figures = ("share", "KIA", "INC", "stops_fragments", "stops_bullets")
        return len(place) > 2 and place[2] in figures and (place[:2] == ("rules", "wounds") or place[0] == "weapons")

    def listed(self) -> tuple[Any, ...]:
        if not self.values:
            raise refused(self.path, f"The range of {quoted(self.path)} needs a step.", "Write it as 0.5..2 step 0.5.")
        return self.values

    def at(self, fraction: float) -> Any:
        """The value that far, from 0 to 1, through its range."""
        if self.span is None:
            return self.values[min(len(self.values) - 1, int(fraction * len(self.values)))]
        low, high, unit = self.span
        number = Decimal(f"{low + fraction * (high - low):.{decimals(abs(high - low) / 200)}f}")
        return _value(number, unit, self.location)


def read_factors(document: Document, vary: Vary) -> list[Factor]:
    factors: dict[Location, Factor] = {}
    for path, written in vary.items():
        factor = _factor(document, path, written)
        if factor.location in factors:
            cause = f"{quoted(factors[factor.location].path)} and {quoted(path)} are the same value."
            raise refused(path, cause, "Vary it once.")
        if idle := idle_default(document.tree, factor.location):
            factor = replace(factor, note=f"{idle.cause} {idle.remedy}")
        factors[factor.location] = factor
    return list(factors.values())


def labelled(factors: Iterable[Factor]) -> dict[str, Any]:
    """For a study's summary."""
    return {"labels": {str(factor.path): factor.label for factor in factors}}


def shown(changes: Changes) -> str:
    return ", ".join(f"{path}={shown_value(value)}" for path, value in changes.items())


def shown_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {shown_value(part)}" for key, part in value.items()) + "}"
    return f"[{', '.join(map(shown_value, value))}]" if isinstance(value, list) else str(value)


def _factor(document: Document, path: str, written: Any) -> Factor:
    location = document.locate(path)
    kind: Any = Spec
    for key in location:
        kind = kind_under(kind, key)
    kinds = branches(kind)
    real, numeric = float in kinds, float in kinds or int in kinds
    if numeric and isinstance(written, str) and re.fullmatch(r"\[[^][]*\]", written):
        written = written[1:-1]
    pieces = _pieces(path, written)
    note = _comma_note(path, written, pieces, real)
    values: list[Any] = []
    span = None
    for piece in pieces:
        if not isinstance(piece, str) or not (found := _range(piece, numeric)):
            if isinstance(piece, str) and re.match(r"[\d\s+-]*\.\.(?![/\\])", piece):
                raise _refusal(path, f"cannot be {quoted(piece)}", "Write a range as 2..6, or 10..50 step 10.")
            values.append(_typed(piece))
            continue
        if any(re.search(r",\d{3}$", number or "") for number in found.group(1, 3, 5)):
            raise _refusal(path, "have a comma that may mark thousands or decimals", "Write 1000 or 1.5.")
        low, high, step = (Decimal((number or "1").replace(",", ".")) for number in found.group(1, 3, 5))
        units = set(found.group(2, 4, 6)) - {None}
        if len(units) > 1 or not step:
            raise _refusal(path, f"cannot be {quoted(piece)}", "Use one unit, and a step above 0.")
        unit, count = "".join(units), int(abs((high - low) / step)) + 1
        if real and not found[5] and len(pieces) == 1:
            span = float(low), float(high), unit
        if not found[5] and (low % 1 or high % 1 or (span and count > MOST_CELLS)):
            if span is None:
                raise _refusal(path, "need a step", "Write the range as 0.5..2 step 0.5.")
            continue
        if len(values) + count > MOST_CELLS:
            raise _refusal(path, "are too many", f"The limit is {MOST_CELLS:,}. Give the range a step.")
        values += [_value(low + n * abs(step) * (1 if high >= low else -1), unit, location) for n in range(count)]
    if len(values) > MOST_CELLS or not (values or span):
        cause = "are too many" if values else "are missing"
        raise _refusal(path, cause, f"Give 1 to {MOST_CELLS:,}, such as 2..6 or a,b.")
    label = location_in_words(document, location)
    return Factor(path, location, label, tuple({repr(value): value for value in values}.values()), span, note)


def _refusal(path: str, cause: str, remedy: str) -> BadInput:
    return refused(path, f"The values of {quoted(path)} {cause}.", remedy)


def _pieces(path: str, written: Any) -> list[Any]:
    if isinstance(written, str):
        return _split(written)
    if isinstance(written, Iterable) and not isinstance(written, Mapping):
        return list(islice(written, MOST_CELLS + 1))
    # In a file, nothing after the colon is a slip. From Python, None is a value: back to the usual.
    return [] if written is None and origin_of(path) else [written]


def _range(piece: str, numeric: bool) -> re.Match[str] | None:
    text = tidy_number(piece)
    # `2-6` could also be a name, so it is a range only of numbers.
    return _RANGE.fullmatch(re.sub(rf"^({_NUMBER}%?) ?- ?(?=\d)", r"\1..", text) if numeric else text)


def _comma_note(path: str, written: Any, pieces: list[Any], real: bool) -> str:
    """What to say when a comma between digits was taken to part two values, and could be part of a number."""
    if isinstance(written, Items) and written.split_number:
        text = ",".join(map(shown_value, written))
    elif isinstance(written, str) and not any("," in piece for piece in pieces):
        text = written
    else:
        return ""
    if not re.search(r"(?<![\w.])\d+,\d|\.\.\d+,\d", text):
        return ""
    if re.search(r"\d,0\d", text) or (real and any(_range(str(piece), True) for piece in pieces)):
        raise _refusal(
            path, "have a comma that may be part of a number", "Write 1000 or 1.5, and a space after a comma."
        )
    read = f"{path}={text} was read as {len(pieces)} values."
    if real or "%" in text:
        return f"{read} For a fraction, write a point, as in 1.5."
    return f"{read} For thousands, write no comma." if re.search(r"(?<!\d)\d{1,2},\d{3}(?!\d)", text) else ""


def _split(text: str) -> list[str]:
    """At commas outside brackets and quotes. Where some have a space after them, those within numbers are not."""
    commas, depth, in_quotes = [], 0, False
    for place, letter in enumerate(text):
        in_quotes ^= letter == '"'
        depth += 0 if in_quotes else (letter in "[{") - (letter in "]}")
        if letter in ",;" and not depth and not in_quotes:
            commas.append(place)
    clear = [place for place in commas if not re.fullmatch(r"\d,\d", text[max(0, place - 1) : place + 2])]
    cuts = [-1, *(clear if clear and re.search(r";|, ", text) else commas), len(text)]
    return [piece for start, end in pairwise(cuts) if (piece := text[start + 1 : end].strip())]


def _typed(value: Any) -> Any:
    """Numbers as numbers, so that tables and charts can use them."""
    if isinstance(value, str) and (found := _PLAIN_NUMBER.fullmatch(value)):
        return float(value) if found[1] else int(value)
    return value.item() if hasattr(value, "item") else plain(value)


def _value(number: Decimal, unit: str, location: Location) -> Any:
    value = float(number) if number % 1 else int(number)
    if 0 < value < 1 and (location[-1] == "chance" or location[-2:] == ("morale", "losses")):
        return f"{value}%"  # Bare, these are refused, as they could mean a fraction.
    return value if unit in ("", "%", "m", "s") else f"{value} {unit}"
