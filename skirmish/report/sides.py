"""The colour and shape of each side, the same on the map and in every chart."""

from collections.abc import Iterable

from skirmish.ground.picture import side_look

DRAW = "#a39d90"


def looks(sides: Iterable[str]) -> dict[str, dict[str, str]]:
    names = list(sides)
    return {side: dict(zip(("colour", "shape"), side_look(names, side), strict=True)) for side in names}


def colour_of(outcome: str, sides: Iterable[str]) -> str:
    """Of a side, or of allies by the first of them. Anything else is grey."""
    names = list(sides)
    side = next((side for side in (outcome, *outcome.split(" + ")) if side in names), None)
    return DRAW if side is None else side_look(names, side)[0]
