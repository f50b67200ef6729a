"""Dice and `one_of` in the set-up, as every way that they can fall."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Any, Literal, NamedTuple, get_origin

from skirmish.errors import Location
from skirmish.scenario import limits
from skirmish.scenario.model.base import branches
from skirmish.scenario.model.people import Member, Side
from skirmish.scenario.shapes import kind_under, opened, path_text, refused
from skirmish.scenario.spelling import fold, quoted
from skirmish.scenario.tree import Items, Keys, is_choice, origin_of, respelt
from skirmish.scenario.values import Refusal, dice_totals, parse_dice, parse_number, tidy_number
from skirmish.scenario.writer import one_line

_THROW = re.compile(r"([+-]?)(\d* ?d ?\d+(?: ?[+-] ?\d+)?)( ?[a-z%]*)")


class Way(NamedTuple):
    chance: Fraction
    drawn: dict[str, str]
    node: Any


def is_random(node: Any) -> bool:
    """Whether anything in it looks like dice or a choice. Only its type can tell `d100` the chart from the die."""
    if isinstance(node, dict):
        return is_choice(node) or any(map(is_random, node.values()))
    if isinstance(node, list):
        return any(map(is_random, node))
    return isinstance(node, str) and len(node) < 40 and _THROW.fullmatch(tidy_number(node)) is not None


def whole_weights(ways: list[Way], node: Any) -> list[int]:
    total = math.lcm(*(way.chance.denominator for way in ways))
    if total > limits.WEIGHT:
        remedy = f"Use fewer dice or rounder weights: the odds must be whole parts of at most {limits.WEIGHT:,}."
        raise refused(node, "The chances here are too fine.", remedy)
    return [int(way.chance * total) for way in ways]


class Lottery:
    def __init__(self, most: int, remedy: str, fixed: Callable[[Location], bool] = lambda location: False) -> None:
        self.most, self.remedy, self.fixed = most, remedy, fixed

    def ways(self, node: Any, kind: Any, location: Location) -> list[Way]:
        """Every combination, the first of each choice first."""
        certain = [Way(Fraction(1), {}, node)]
        if self.fixed(location) or not is_random(node):
            return certain
        if is_choice(node):
            return self._choice(node, kind, location)
        allowed = branches(kind)
        inside, kind = opened(node, kind)
        if isinstance(inside, str):
            # A skill is a keyword or else a number.
            numeric = {int, float} & set(allowed if get_origin(kind) is Literal else branches(kind))
            return self._throw(inside, location) if numeric else certain
        parts: dict[Any, list[Way]] = {}
        count = 1
        for key, value in inside.items() if isinstance(inside, dict) else enumerate(inside):
            if kind in (Member, Side) and key == "count" and not is_choice(value):
                continue  # The engine throws these, since people then come and go.
            ways = self.ways(value, kind_under(kind, key), (*location, key))
            if ways[0].drawn:
                parts[key] = ways
                count *= len(ways)
                self._check(count, key if origin_of(key) else value)
        return (
            [_together(inside, dict(zip(parts, ways, strict=True))) for ways in product(*parts.values())]
            if parts
            else certain
        )

    def _check(self, count: int, node: Any) -> None:
        if count > self.most:
            raise refused(node, f"The dice and choices can fall in more than {self.most:,} ways.", self.remedy)

    def _choice(self, node: dict[str, Any], kind: Any, location: Location) -> list[Way]:
        keys = {fold(key): value for key, value in node.items()}
        listed, example = keys["oneof"], "Write it as {one_of: [a, b], weights: [2, 1]}."
        if len(keys) < len(node) or keys.keys() - {"oneof", "weights"}:
            raise refused(node, "Only `weights` can stand beside `one_of`.", example)
        if not isinstance(listed, list) or not listed:
            raise refused(node, "`one_of` needs a list to choose from.", example)
        ways = []
        for option, chance in zip(listed, _chances(keys.get("weights"), len(listed), node), strict=True):
            if chance:
                drawn = {path_text(location): getattr(option, "label", "") or one_line(option)}
                ways += [
                    Way(chance * way.chance, drawn | way.drawn, way.node) for way in self.ways(option, kind, location)
                ]
                self._check(len(ways), node)
        return ways

    def _throw(self, text: str, location: Location) -> list[Way]:
        match = _THROW.fullmatch(tidy_number(text))
        assert match
        try:
            count, sides, plus = parse_dice(match[2])
        except Refusal as refusal:
            raise refused(text, refusal.cause, refusal.remedy) from None
        self._check(count * (sides - 1) + 1, text)
        if sides**count > limits.WEIGHT:
            raise refused(
                text, f"{quoted(text)} is too many dice.", f"They may fall in at most {limits.WEIGHT:,} ways."
            )
        sign = -1 if match[1] == "-" else 1
        values = {f"{sign * total + plus}{match[3]}": ways for total, ways in dice_totals(count, sides).items()}
        path = path_text(location)
        return [
            Way(Fraction(ways, sides**count), {path: value}, respelt(text, value)) for value, ways in values.items()
        ]


def _chances(weights: Any, count: int, node: Any) -> list[Fraction]:
    if weights is None:
        return [Fraction(1, count)] * count
    if not isinstance(weights, list) or len(weights) != count:
        raise refused(node, f"`weights` needs a list of {count} numbers, one for each choice.")
    try:
        numbers = [
            Fraction(str(parse_number(weight.rstrip("% ") if isinstance(weight, str) else weight)))
            for weight in weights
        ]
    except Refusal as refusal:
        raise refused(weights, f"weights: {refusal.cause}", refusal.remedy) from None
    total = sum(numbers)
    if min(numbers) < 0 or not total:
        raise refused(weights, "No weight can be below 0, and one must be above it.")
    return [number / total for number in numbers]


def _together(node: Any, parts: dict[Any, Way]) -> Way:
    copy = Keys(origin_of(node), node) if isinstance(node, dict) else Items(origin_of(node), node)
    chance, drawn = Fraction(1), {}
    for key, way in parts.items():
        copy[key] = way.node
        chance *= way.chance
        drawn.update(way.drawn)
    return Way(chance, drawn, copy)
