"""What a study asks about: one whole number from each fight."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from skirmish.batch.figures import Array, Figures
from skirmish.batch.intervals import Json, Spread, share
from skirmish.batch.tally import UNDECIDED
from skirmish.engine.vocabulary import Reason
from skirmish.errors import BadInput, Problem, did_you_mean
from skirmish.prepare import Cast
from skirmish.scenario.spelling import fold, quoted

Kind = Literal[
    "wins", "draw", "losses", "deaths", "hits", "survives", "no deaths", "rounds", "seconds", "undecided", "alarm",
    "objective",
]  # fmt: skip

TOLLS = ("losses", "deaths", "hits")
"""A side would have fewer of these."""
_WHOLE_FIGHT: dict[str, Kind] = {
    "draw": "draw", "draws": "draw", "rounds": "rounds", "length": "rounds", "seconds": "seconds", "time": "seconds",
    "alarm": "alarm", "thealarm": "alarm",
}  # fmt: skip
_PHRASES: dict[Kind, str] = {
    "wins": r"(.+) wins?|(?:a )?wins?(?: ?: ?| for )(.+)",
    "losses": r"(.+?)(?:['\u2019]s?)? losses|losses(?: ?: ?| of | for )(.+)",
    "deaths": r"(.+?)(?:['\u2019]s?)? deaths|deaths(?: ?: ?| of | for | on | among )(.+)",
    "hits": r"hits(?: ?: ?| on )(.+)|hits taken by (.+)",
    "survives": r"(.+) (?:survives|lives|survival)|surviv(?:es|al) ?: ?(.+)",
    "no deaths": r"(?:nobody|no[ -]one) (?:on|in) (.+) dies|no[ _-]deaths ?: ?(.+)",
}
_NAMES: dict[Kind, tuple[str, str]] = {
    "wins": ("win for {}", "the chance of a win for {}"),
    "draw": ("draw", "the chance of a draw"),
    "losses": ("losses of {}", "the mean losses of {}"),
    "deaths": ("deaths of {}", "the mean deaths of {}"),
    "hits": ("hits on {}", "the mean hits on {}"),
    "survives": ("{} survives", "the chance that {} survives"),
    "no deaths": ("nobody on {} dies", "the chance that nobody on {} dies"),
    "rounds": ("rounds", "the mean length in rounds"),
    "seconds": ("seconds", "the mean length in seconds"),
    "alarm": ("alarm", "the chance that the alarm is raised"),
    "undecided": ("undecided", "the chance that a fight is never decided"),
    "objective": ("objective", "the chance that an objective decides a fight"),
}


@dataclass(frozen=True)
class Measure:
    """It holds names and not numbers, since a variant may have other people and sides."""

    kind: Kind
    who: str = ""

    @property
    def is_chance(self) -> bool:
        return self.kind not in (*TOLLS, "rounds", "seconds")

    def described(self) -> Json:
        name, phrase = (text.format(self.who) for text in _NAMES[self.kind])
        return {"name": name, "phrase": phrase, "kind": self.kind, "who": self.who, "chance": self.is_chance}

    def estimate(self, spread: Spread) -> Json:
        if not self.is_chance:
            return spread.count_estimate()
        chance = share(spread[1], spread.total())
        return {"value": chance["share"], "low": chance["low"], "high": chance["high"]}

    def check(self, cast: Cast, where: str) -> None:
        if self.who and self.who not in (cast.people if self.kind == "survives" else cast.sides):
            cause = f"'{self.described()['name']}' cannot be measured: there is no {quoted(self.who)} in {where}."
            raise BadInput(Problem(cause, "Choose another measure."))

    def scores(self, figures: Figures) -> Array:
        cast, outcome = figures.cast, figures.fights["outcome"]
        if self.kind == "draw":
            return np.equal(outcome, len(cast.outcomes) - 1).astype(np.int8)
        if self.kind == "alarm":
            return figures.fights["alarm"].astype(np.int8)
        if self.kind == "undecided":
            return np.isin(figures.fights["reason"], UNDECIDED).astype(np.int8)
        if self.kind == "objective":
            return np.equal(figures.fights["reason"], Reason.OBJECTIVE).astype(np.int8)
        if self.kind in ("rounds", "seconds"):
            return figures.seconds if self.kind == "seconds" else figures.fights["rounds"]
        if self.kind == "survives":
            return np.asarray(~figures.dies[cast.people.index(self.who)], np.int8)
        if self.who not in cast.sides:
            return np.zeros(figures.count, np.int8)
        side = cast.sides.index(self.who)
        if self.kind in TOLLS:
            return np.asarray(figures.by_side(self.kind)[side])
        met = outcome == cast.outcome_of[side] if self.kind == "wins" else figures.by_side("deaths")[side] == 0
        return np.asarray(met, np.int8)


def outcome_measures(cast: Cast) -> dict[str, Measure]:
    """The chance of each outcome, by its name."""
    winners = enumerate(cast.outcomes[:-1])
    wins = {name: Measure("wins", cast.sides[cast.outcome_of.index(number)]) for number, name in winners}
    return wins | {cast.outcomes[-1]: Measure("draw")}


def parse_measure(text: str | None, cast: Cast) -> Measure:
    """Left out, it is the chance of a win for the first side."""
    outcomes = outcome_measures(cast)
    if text is None:
        return next(iter(outcomes.values()))
    text = " ".join(str(text).split())
    fighters = [side for side, outcome in zip(cast.sides, cast.outcome_of, strict=True) if outcome is not None]
    names = {"wins": [*fighters, *cast.outcomes[:-1]], "survives": list(cast.people)}
    remedy = (
        f"Write one such as 'win for {cast.sides[0]}', 'losses of {cast.sides[0]}', '{cast.people[0]} survives', "
        f"'nobody on {cast.sides[0]} dies', 'deaths of {cast.sides[0]}', 'hits on {cast.sides[0]}', 'draw', 'rounds' "
        "or 'seconds'."
    )
    if fold(text) in _WHOLE_FIGHT:
        return Measure(_WHOLE_FIGHT[fold(text)])
    readings: list[tuple[Kind, str]] = [("wins", text)] if _named(text, names["wins"]) else []
    for kind, pattern in _PHRASES.items():
        if len(text) < 200 and (found := re.fullmatch(pattern, text, re.IGNORECASE)):
            readings.append((kind, found[1] or found[2]))
    for kind, who in readings:
        choices = names.get(kind, cast.sides)
        if name := _named(who, choices):
            return Measure(kind, name) if kind != "wins" or name in cast.sides else outcomes[name]
        remedy = f"Nobody that it fits is called {quoted(who)}. {did_you_mean(who, choices)}"
    raise BadInput(Problem(f"{quoted(text)} is not a measure.", remedy))


def _named(text: str, names: Sequence[str]) -> str | None:
    return text if text in names else next((name for name in names if fold(name) == fold(text)), None)


def way_for(cast: Cast, side: str, measure: Measure) -> int:
    """1 if more of it is good for the side, and otherwise -1. Bystanders are to be spared."""
    if not measure.who:
        return 1 if measure.kind == "draw" else -1
    whose = (
        cast.side_of[cast.people.index(measure.who)] if measure.kind == "survives" else cast.sides.index(measure.who)
    )
    friendly = cast.outcome_of[whose] in (None, cast.outcome_of[cast.sides.index(side)])
    return 1 if friendly != (measure.kind in TOLLS) else -1
