"""A throw as it is typed for `odds`: a sum of dice and numbers, such as 2d6+1, 9+2d6, d66 or d%."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Final

from skirmish.errors import BadInput, Problem
from skirmish.scenario.spelling import quoted

MOST_DICE, MOST_FACES = 30, 100
D66: Final = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
_TERM: Final = r"(?:(\d{0,9}) ?d ?(\d{1,9}|%)|(\d{1,9}))"
_SUM: Final = re.compile(rf"(?:[+-] ?)?{_TERM}(?: ?[+-] ?{_TERM})*")
_LIKE_DICE: Final = re.compile(r"(?<![^\W\d])d ?(?:[\d%]|f\b)|\d ?d\b")


@dataclass(frozen=True)
class Throw:
    dice: tuple[tuple[int, int], ...] = ((2, 6),)
    """How many of each kind, below 0 if they are taken away, and the number after the d."""
    plus: int = 0

    def __str__(self) -> str:
        dice = "".join(f"{count:+}d{kind}" for count, kind in self.dice).removeprefix("+")
        return f"{dice}{self.plus:+}" if self.plus else dice

    def ways(self, needs: int) -> tuple[int, int]:
        """In how many ways it comes to at least this, and in how many it can fall."""
        totals = Counter({self.plus: 1})
        for count, kind in self.dice:
            faces = [face if count > 0 else -face for face in (D66 if kind == 66 else range(1, kind + 1))]
            for _ in range(abs(count)):
                before, totals = totals, Counter()
                for total, ways in before.items():
                    totals.update({total + face: ways for face in faces})
        return sum(ways for total, ways in totals.items() if total >= needs), totals.total()


def looks_like_dice(text: str) -> bool:
    from skirmish.scenario.values import tidy_number

    return _LIKE_DICE.search(tidy_number(text)) is not None


def read_throw(text: str) -> Throw:
    from skirmish.scenario.values import tidy_number

    written = tidy_number(text)
    if not _SUM.fullmatch(written):
        remedy = (
            "Write dice and numbers with + or - between them, such as 2d6+1, d66 or d%, and the target as --needs 8. "
            "Dice cannot be kept, dropped, thrown again or multiplied."
        )
        raise BadInput(Problem(f"{quoted(text)} cannot be read as dice.", remedy))
    dice, plus = [], 0
    for sign, count, kind, number in re.findall(rf"([+-]?){_TERM}", written.replace(" ", "")):
        if number:
            plus += int(sign + number)
        else:
            dice.append((int(sign + (count or "1")), 100 if kind in ("%", "00") else int(kind)))
    if not all(count and kind for count, kind in dice):
        raise BadInput(Problem(f"{quoted(text)} cannot be thrown.", "Throw at least one die, of at least one face."))
    if sum(abs(count) for count, _ in dice) > MOST_DICE or any(kind > MOST_FACES for _, kind in dice):
        remedy = f"Throw up to {MOST_DICE} dice of up to {MOST_FACES} faces."
        raise BadInput(Problem(f"{quoted(text)} is too big.", remedy))
    return Throw(tuple(dice), plus)
