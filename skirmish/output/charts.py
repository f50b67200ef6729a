"""The wound charts as tables to read."""

from collections.abc import Callable, Iterable

from skirmish.output.origins import estimates
from skirmish.output.text import listed
from skirmish.prepare.charts import wound_bands
from skirmish.scenario.model.rules import Rules, Wounds

CHARTS = {
    "d66": "two dice, read in order",
    "d100": "percentile dice",
    "d66_simple": "one die for the location, then one for the effect",
    "exact": "the percentages unrounded, as shares of all hits (a house rule)",
}
EFFECTS = ("KIA", "INC", "WIA")
COLUMNS = ("location", *EFFECTS, "armour stops fragments", "armour stops bullets")
Span = tuple[int, int]


def chart_rows(wounds: Wounds) -> list[tuple[str, ...]]:
    faces, bands = wound_bands(wounds)

    def shown(spans: Iterable[Span]) -> str:
        spans = _joined(spans)
        if wounds.chart == "exact":
            return f"{sum(last - first + 1 for first, last in spans) / faces:.2%}" if spans else ""
        return ", ".join(_span(span, str if wounds.chart == "d100" else _d66) for span in spans)

    rows = []
    for location in dict.fromkeys(band.location for band in bands):
        here = [band for band in bands if band.location == location]
        effects = (shown((b.first, b.last) for b in here if b.effect == effect) for effect in EFFECTS)
        fragments = shown((band.first + band.fragments_pass, band.last) for band in here)
        bullets = shown((band.first + band.bullets_pass, band.last) for band in here)
        rows.append((location, *effects, fragments, bullets))
    return rows


def estimates_note(rules: Rules) -> str:
    """To be shown wherever a chart is."""
    figures = [
        f"{region.removesuffix('s')} {effect} {setting.value:g}%"
        for setting in estimates(rules)
        for effect, region in [setting.path.split(".")[-2:]]
    ]
    if not figures:
        return "The scenario gives its own figures in place of all of Skirmish's estimates."
    return f"Some figures behind the chart are estimates, not the game's own: {listed(figures)}."


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for first, last in (span for span in spans if span[0] <= span[1]):
        joined.append((joined.pop()[0] if joined and joined[-1][1] + 1 == first else first, last))
    return joined


def _span(span: Span, label: Callable[[int], str]) -> str:
    first, last = span
    return label(first) if first == last else f"{label(first)}{', ' if last == first + 1 else '-'}{label(last)}"


def _d66(face: int) -> str:
    first, second = divmod(face - 1, 6)
    return f"{first + 1}{second + 1}"
