"""Single values as people write them: `+2`, `10+`, `25%`, `35 yd`, `2D6`, `yes`.

Each type reads text, or the Python value itself. Bound one with `Annotated[Whole, Between(0, 3)]`.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from skirmish.errors import Location
from skirmish.scenario import limits
from skirmish.scenario.spelling import fold, quoted


class Refusal(ValueError):
    """What a validator raises. `at` leads from the value being validated to the part that is wrong."""

    def __init__(self, cause: str, remedy: str = "", at: Location = ()) -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause, self.remedy, self.at = cause, remedy, at


class WrongShape(Refusal):
    """A list or a set of keys, where one value belongs."""


@dataclass(frozen=True)
class Between:
    """The bounds of a number. With `above`, the low one is itself too low."""

    low: float
    high: float
    above: bool = False

    def check(self, number: float | None) -> float | None:
        if number is None or (self.low <= number <= self.high and not (self.above and number == self.low)):
            return number
        span = f"above {self.low:,} and at most" if self.above else f"from {self.low:,} to"
        shown = f"{number:g}" if isinstance(number, float) else number
        raise Refusal(f"{shown} is out of range.", f"It must be {span} {self.high:,}.")

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self.check, handler(source))


_SIGNS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\uff0d", "-") | {"\uff0b": "+"})
_NUMBER = re.compile(r"([+-]?) ?(\d{1,30}(?:[.,]\d{0,30})?|[.,]\d{1,30})(e[+-]?\d{1,2})? ?(\D*)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DICE = re.compile(r"(\d{0,9}) ?d ?(\d{1,9})(?: ?([+-]) ?(\d{1,9}))?")
_FRACTION = re.compile(r"(\d{1,9}) ?(?:/|\u2044|in) ?(\d{1,9})")
# Escapes and direction overrides could rewrite what a terminal shows.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def _units(*sizes: tuple[float, str]) -> dict[str, float]:
    return {"": 1} | {word: size for size, words in sizes for word in words.split()}


_LENGTHS = _units(
    (1, "m metre metres meter meters"),
    (1000, "km"),
    (0.01, "cm"),
    (0.9144, "yd yds yard yards"),
    (0.3048, "ft foot feet ' \u2019 \u2032"),
)
_TIMES = _units((1, "s sec secs second seconds"), (60, "min mins minute minutes"))
_WAITS = _TIMES | _units((3600, "h hr hrs hour hours"), (86_400, "day days"), (604_800, "week weeks"))
_SPANS = (86_400, "day"), (3600, "hour"), (60, "minute")
_DAYS = _units((1, "day days"), (7, "week weeks"))
_PERCENTS = _units((1, "% \uff05 percent pc"))
UNITS = {*_LENGTHS, *_WAITS, *_PERCENTS} - {""}
_COUNTS = _units((1, "+ round rounds ormore"), (1000, "k"), (1_000_000, "million"))
_SHARES = {
    "half": 50, "ahalf": 50, "\u00bd": 50, "third": 100 / 3, "athird": 100 / 3, "onethird": 100 / 3, "\u2153": 100 / 3,
    "twothirds": 200 / 3, "\u2154": 200 / 3, "quarter": 25, "aquarter": 25, "onequarter": 25, "\u00bc": 25,
    "threequarters": 75, "\u00be": 75, "all": 100,
}  # fmt: skip
_FLAGS = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(("false", "no", "off", "n", "0"), False)


def _single(value: object, wanted: str) -> str:
    if value is None or isinstance(value, dict | list | tuple):
        raise WrongShape(f"This needs {wanted}, not {quoted(value)}.")
    return str(value)


def tidy_number(text: str) -> str:
    """In lower case, with plain signs and single spaces."""
    return " ".join(text.translate(_SIGNS).lower().split())


def _measure(value: object, wanted: str, units: dict[str, float], remedy: str) -> tuple[str, float]:
    """The digits as Python writes them, and the size of the unit."""
    match = _NUMBER.fullmatch(tidy_number(_single(value, wanted)))
    if not match or (unit := match[4].replace(" ", "").removesuffix(".")) not in units:
        raise Refusal(f"{quoted(value)} is not {wanted}.", remedy)
    digits = match[2]
    if isinstance(value, str) and _THOUSANDS.fullmatch(digits) and ("," in digits or units is _COUNTS):
        small, large = digits.replace(",", ".").rstrip("0").rstrip("."), re.sub("[.,]", "", digits)
        raise Refusal(f"{quoted(value)} could be {small} or {large}.", "Write the one that you mean.")
    return match[1] + digits.replace(",", ".") + (match[3] or ""), units[unit]


def _amount(value: object, wanted: str, units: dict[str, float], remedy: str) -> float:
    digits, size = _measure(value, wanted, units, remedy)
    return float(digits) if size == 1 else round(float(digits) * size, 9)


def parse_whole(value: object) -> int:
    remedy = "Write one such as 3, +2 or 10+."
    digits, size = _measure(value, "a whole number", _COUNTS, remedy)
    if digits.lstrip("+-").isdecimal():
        return int(digits) * int(size)
    number = float(digits) * size
    if not number.is_integer() or abs(number) > 2**53:
        raise Refusal(f"{quoted(value)} is not a whole number.", remedy)
    return int(number)


def parse_number(value: object) -> float:
    return _amount(value, "a number", {"": 1}, "Write one such as 2 or 0.5.")


def parse_metres(value: object) -> float:
    metres = _amount(value, "a distance", _LENGTHS, "Write one such as 30, 30 m, 35 yd or 6 ft.")
    Between(-limits.METRES, limits.METRES).check(metres)
    return metres


def parse_seconds(value: object) -> float:
    if clock := re.fullmatch(r"(\d{1,4}):([0-5]\d)", _single(value, "a time").strip()):
        return int(clock[1]) * 60.0 + int(clock[2])
    seconds = _amount(value, "a time", _TIMES, "Write one such as 6, 30 s, 2 min or 1:30.")
    Between(0, limits.SECONDS).check(seconds)
    return seconds


def parse_wait(value: object) -> float:
    """Seconds. Text needs its unit, since a bare number could be of any."""
    remedy = "Write one such as 20 minutes, 2 hours or 3 days."
    if len(parts := _parts_of_a_time(value)) > 1 and is_time(value):
        return parse_wait(f"{sum(map(parse_wait, parts))} seconds")
    seconds = _amount(value, "a time", _WAITS, remedy)
    if seconds and isinstance(value, str) and tidy_number(value)[-1].isdecimal():
        raise Refusal(f"{quoted(value)} could be minutes, hours or days.", remedy)
    if not 0 <= seconds <= limits.DAYS * 86_400:
        raise Refusal(f"{quoted(value)} is out of range.", f"It must be from 0 to {limits.DAYS:,} days.")
    return seconds


def parse_timer(value: object) -> float:
    if (seconds := parse_wait(value)) > 86_400:
        raise Refusal(f"{quoted(value)} is too long to wait within one fight.", "The most is 24 hours.")
    return seconds


def _parts_of_a_time(value: object) -> list[str]:
    """Two, for `1 hour 30 minutes`."""
    return re.split(r"(?<=[a-z]),? (?:and )?(?=\d)", value.strip()) if isinstance(value, str) else []


def is_time(value: object) -> bool:
    """Whether it is a number with a unit of time, or several."""
    if len(parts := _parts_of_a_time(value)) > 1:
        return all(map(is_time, parts))
    match = _NUMBER.fullmatch(tidy_number(value)) if isinstance(value, str) else None
    return match is not None and match[4].replace(" ", "").removesuffix(".") in _WAITS.keys() - {""}


def parse_days(value: object) -> int:
    days = _amount(value, "a number of days", _DAYS, "Write one such as 3, 10 days or 2 weeks.")
    if not days.is_integer():
        raise Refusal(f"{quoted(value)} is not a whole number of days.", "Round it. Less than a day is 0.")
    Between(0, limits.DAYS).check(days)
    return int(days)


def parse_percent(value: object) -> float:
    text = tidy_number(_single(value, "a percentage"))
    if not text.startswith("-") and fold(text) in _SHARES:
        return float(_SHARES[fold(text)])
    if (fraction := _FRACTION.fullmatch(text)) and int(fraction[2]):
        percent = 100 * int(fraction[1]) / int(fraction[2])
    else:
        percent = _amount(value, "a percentage", _PERCENTS, "Write one such as 25%, 1/3, 1 in 6 or half.")
    Between(0, 100).check(percent)
    return percent


def refuse_bare_fraction(written: dict[str, Any], key: str) -> None:
    """For a percentage that nobody would set so low, where `0.5` is more likely to mean a half."""
    if isinstance(value := written.get(key), str) and re.fullmatch(r"0?[.,]0*[1-9]\d*", value):
        cause = f"{quoted(value)} could be a fraction or a percentage."
        raise Refusal(cause, "Write it with a % sign, or as 1 in 2.", (key,))


def parse_flag(value: object) -> bool:
    flag = _FLAGS.get(_single(value, "yes or no").strip().lower())
    if flag is None:
        raise Refusal(f"{quoted(value)} is not yes or no.", "Write yes, no, true or false.")
    return flag


def parse_text(value: object) -> str:
    text = unicodedata.normalize("NFC", _single(value, "text"))
    if control := _CONTROL.search(text):
        raise Refusal(f"{quoted(text)} has a control character, U+{ord(control[0]):04X}.", "Take it out.")
    return str(text)


def parse_name(value: object) -> str:
    name = parse_text(_single(value, "a name").strip())
    if not name:
        raise Refusal("A name cannot be empty.")
    if "\n" in name or "\t" in name:
        raise Refusal(f"The name {quoted(name)} has a tab or a line break.", "Take it out.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"The name {quoted(name)} is too long.", f"The limit is {limits.NAME_LENGTH} characters.")
    return name


def says(value: object, flag: bool) -> bool:
    """Whether it is `true` or `false`, where a name could also stand. `No` is a name, but `no` is not."""
    words = ("true", "True", "TRUE", "yes") if flag else ("false", "False", "FALSE", "no")
    return value is flag or value in words


def is_whole(value: object) -> bool:
    try:
        parse_whole(value)
    except Refusal:
        return False
    return True


def is_dice(value: object) -> bool:
    return isinstance(value, str) and _DICE.fullmatch(tidy_number(value)) is not None


def parse_dice(text: str) -> tuple[int, int, int]:
    """`2D6+1` is (2, 6, 1): how many dice, their sides, and what is added."""
    match = _DICE.fullmatch(tidy_number(_single(text, "dice")))
    if not match:
        raise Refusal(f"{quoted(text)} is not dice.", "Write them as d6, 2d6 or 1d3+1.")
    count, sides, plus = int(match[1] or 1), int(match[2]), int(match[3] + match[4]) if match[3] else 0
    if not (1 <= count <= limits.DICE and 1 <= sides <= limits.DIE_SIDES):
        remedy = f"Throw 1 to {limits.DICE} dice, of 1 to {limits.DIE_SIDES} sides."
        raise Refusal(f"{quoted(text)} cannot be thrown.", remedy)
    return count, sides, plus


def dice_totals(count: int, sides: int) -> Counter[int]:
    """In how many ways the dice can come to each total, lowest first."""
    totals = Counter({0: 1})
    for _ in range(count):
        before, totals = totals, Counter()
        for total, ways in before.items():
            totals.update(dict.fromkeys(range(total + 1, total + sides + 1), ways))
    return totals


def dice_text(value: Any) -> str:
    count, sides, plus = parse_dice(value)
    return f"{count}d{sides}{plus:+}" if plus else f"{count}d{sides}"


Text = Annotated[str, BeforeValidator(parse_text)]
Name = Annotated[str, BeforeValidator(parse_name)]
Flag = Annotated[bool, BeforeValidator(parse_flag)]
Whole = Annotated[int, BeforeValidator(parse_whole)]
Number = Annotated[float, BeforeValidator(parse_number)]
Metres = Annotated[float, BeforeValidator(parse_metres)]
"""Of either sign, as a coordinate is."""
Seconds = Annotated[float, BeforeValidator(parse_seconds)]
Wait = Annotated[float, BeforeValidator(parse_wait)]
Timer = Annotated[float, BeforeValidator(parse_timer)]
"""Both are in seconds."""
Days = Annotated[int, BeforeValidator(parse_days)]
Percent = Annotated[float, BeforeValidator(parse_percent)]
"""From 0 to 100."""
Dice = Annotated[str, BeforeValidator(dice_text)]

Distance = Annotated[Metres, Between(0, limits.METRES)]
Length = Annotated[Metres, Between(0, limits.METRES, above=True)]
Level = Annotated[Whole, Between(0, 3)]
"""Readiness, cover or armour."""
Concealment = Annotated[Whole, Between(0, 10)]
DM = Annotated[Whole, Between(-limits.DM, limits.DM)]
Rounds = Annotated[Whole, Between(0, limits.ROUNDS)]
Ammunition = Annotated[Whole, Between(0, limits.AMMUNITION)]
Headcount = Annotated[Whole, Between(1, limits.PEOPLE)]
Seed = Annotated[Whole, Between(0, limits.SEED)]
"""Or the number of a run."""


def duration(seconds: float) -> str:
    """Such as `90 minutes` or `2 hours`."""
    size, unit = next((each for each in _SPANS if seconds >= 2 * each[0] or seconds == each[0]), (1, "second"))
    count = round(seconds / size, 1)
    return f"{count:g} {unit}{'' if count == 1 else 's'}"
