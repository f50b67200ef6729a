"""Figures in words, with no more digits than their intervals can bear."""

from math import ceil, floor, log10, sqrt

from skirmish.batch.intervals import Json, Z

MOST_DECIMALS = 6
BRACKETS = "Brackets show where the true figure very likely lies. More fights narrow them."


def winning(outcome: str) -> str:
    """`win for red`. There is no verb, since a side's name may be singular or plural."""
    return outcome if outcome == "draw" else f"win for {outcome}"


def decimals(margin: float) -> int:
    """Enough to show the first digit of a margin of error."""
    return min(MOST_DECIMALS, max(0, -floor(log10(margin)))) if margin > 0 else 0


def decimals_for(runs: int) -> int:
    """For percentages of this many fights."""
    return decimals(50 * Z / sqrt(max(1, runs)))


def percent(fraction: float, runs: int) -> str:
    """What happened even once is never 0%, and what failed even once is never 100%."""
    return _percent(fraction, decimals_for(runs))


def _percent(fraction: float, places: int) -> str:
    step = 10.0**-places
    if fraction in (0, 1):
        return f"{fraction:.0%}"
    if 100 * fraction <= step / 2:
        return f"<{step:.{places}f}%"
    if 100 * fraction >= 100 - step / 2:
        return f">{100 - step:.{places}f}%"
    return f"{100 * fraction:.{places}f}%"


def _bounds(figure: Json, scale: int, places: int, sign: str = "") -> str:
    """Rounded outward, so that an interval never shrinks to a point."""
    unit = 10**places
    low, high = floor(round(figure["low"] * scale * unit, 6)), ceil(round(figure["high"] * scale * unit, 6))
    ends = [f"{end / unit:{sign}.{places}f}" for end in (low, high)]
    if not figure.get("share", figure.get("value")):
        # Beside an exact 0, trailing zeros line up with nothing.
        ends = [end.rstrip("0").rstrip(".") if places else end for end in ends]
    whole = {0: "0"} | ({100 * unit: "100"} if scale == 100 and not sign else {})
    return f"{whole.get(low, ends[0])} to {whole.get(high, ends[1])}"


def chance(figure: Json, runs: int) -> str:
    """`51.2% (50.2 to 52.2)`."""
    value = figure["share"] if "share" in figure else figure["value"]
    return f"{percent(value, runs)} ({_bounds(figure, 100, decimals_for(runs))})"


def risk(figure: Json, runs: int, bounds: bool = True) -> str:
    """As `chance`, but however small it is, it has a figure: `0.3% (0.1 to 0.7)`."""
    places = max(decimals_for(runs), decimals(100 * figure["share"]))
    return _percent(figure["share"], places) + (f" ({_bounds(figure, 100, places)})" if bounds else "")


def amount(figure: Json, scale: int = 1, sign: str = "", unit: str = "", bounds: bool = True) -> str:
    """`3.41 (3.38 to 3.44)`."""
    places = decimals(scale * (figure["high"] - figure["low"]) / 2)
    clearance = scale * max(figure["low"], -figure["high"])
    while sign and places < MOST_DECIMALS and 0 < clearance < 10**-places:
        places += 1  # Or a difference that is clear of zero would be shown as reaching it.
    rounded = round(scale * figure["value"], places)
    value = f"{rounded:{sign}.{places}f}" if rounded else f"{0:.{places * bool(figure['value'])}f}"
    return f"{value}{unit} ({_bounds(figure, scale, places, sign)})" if bounds else f"{value}{unit}"


def level(figure: Json, measure: Json, runs: int) -> str:
    """The value of a measure, whether it is a chance or a mean."""
    return chance(figure, runs) if measure["chance"] else amount(figure)


def change(difference: Json, measure: Json) -> str:
    """`+8.1 points (+7.5 to +8.7)`, or for a mean `-0.41 (-0.44 to -0.38)`."""
    if not measure["chance"]:
        return amount(difference, 1, "+")
    return amount(difference, 100, "+", " points").replace("+1 points", "+1 point").replace("-1 points", "-1 point")


def verdict(difference: Json, measure: Json) -> tuple[str, str]:
    """A difference, and what to make of it."""
    if not difference["changed"]:
        return "0", "the same in every fight"
    return change(difference, measure), "" if difference["clear"] else "too close to call"
