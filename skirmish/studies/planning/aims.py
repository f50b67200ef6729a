"""What a plan is for: a measure to raise or lower, and limits on others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.batch.doubts import ONE_IN
from skirmish.batch.intervals import Json
from skirmish.batch.measures import TOLLS, Measure, parse_measure, way_for
from skirmish.errors import BadInput, Problem, concerning
from skirmish.prepare import Cast
from skirmish.scenario.spelling import quoted
from skirmish.studies.solve import parse_target

Scores = NDArray[np.int64]
"""A row for each of an aim's measures, and a column for each fight."""

UNDECIDED = Measure("undecided")


class Stage(NamedTuple):
    """How plans are judged, from loosely while searching to by the measure alone."""

    margin: float
    """The worth of the difference in losses. It tells plans apart where all win, or none does, and on few fights."""
    penalty: float
    """Of each point over a limit."""
    caution: float
    """The standard errors by which to keep inside a limit, so that it holds on other dice."""


SEARCHING, CHOOSING, JUDGING = Stage(0.4, 3, 0), Stage(0.1, 12, 1), Stage(0, 12, 1)
_WAY = re.compile(r"(?:the )?(?:(most|highest|longest)|fewest|least|lowest|shortest) (.+)", re.IGNORECASE)
_LIMIT = re.compile(r"(.+?) ?(?:(>=?|\u2265| at least | over | above )|<=?|\u2264| at most | under | below ) ?(\d.*)")


@dataclass(frozen=True)
class Limit:
    measure: Measure
    way: int
    """1 for at least, and -1 for at most."""
    bound: float

    def described(self) -> Json:
        bound = f"{100 * self.bound:.4g}%" if self.measure.is_chance else f"{self.bound:g}"
        measure, way = self.measure.described(), "least" if self.way > 0 else "most"
        return {"text": f"{measure['phrase']} is at {way} {bound}", "measure": measure, f"at_{way}": self.bound}


@dataclass(frozen=True)
class Aim:
    cast: Cast
    side: str
    measure: Measure
    way: int
    """1 to raise it, and -1 to lower it."""
    limits: tuple[Limit, ...] = ()
    scale: float = 1
    """Of the measure, so that a hundredth of it matters about as much as a point of a chance."""
    most_undecided: float = 1
    usual_wins: float = 0
    """Under the written orders."""

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        others = (Measure("wins", self.side), UNDECIDED, *(Measure("losses", side) for side in self.cast.sides))
        return tuple(dict.fromkeys([self.measure, *(limit.measure for limit in self.limits), *others]))

    def row(self, scores: Scores, measure: Measure) -> Scores:
        return np.asarray(scores[self.measures.index(measure)])

    def fitted(self, written: Scores) -> "Aim":
        """To how the written orders do. Nobody dies in a fight that never happens, so stalling gets a limit."""
        scale = 1 if self.measure.is_chance else max(1.0, 2 * float(written[0].mean()))
        pays_to_stall = self.measure.kind in (*TOLLS, "survives", "no deaths") or self.limits or self.way < 0
        most = max(1 / ONE_IN, float(self.row(written, UNDECIDED).mean()))
        most = most if pays_to_stall and self.measure.kind != "draw" else 1
        return replace(self, scale=scale, most_undecided=most, usual_wins=self._wins(written))

    def _wins(self, scores: Scores) -> float:
        return float(self.row(scores, Measure("wins", self.side)).mean())

    def each_fight(self, scores: Scores, stage: Stage) -> NDArray[np.float64]:
        worth = scores[0] * (self.way / self.scale)
        if self.measure == Measure("wins", self.side) and self.way > 0:
            for side, weight in self._weights.items():
                # One's own count only in a win. Otherwise a side that seldom wins would do best to run away.
                losses = self.row(scores, Measure("losses", side)) * (scores[0] if weight < 0 else 1)
                worth = worth + stage.margin * weight * losses
        return np.asarray(worth)

    def score(self, scores: Scores, stage: Stage = CHOOSING) -> float:
        """Higher is better."""
        over = 0.0
        # A slower plan that also wins more is not stalling.
        most_undecided = self.most_undecided + max(0, self._wins(scores) - self.usual_wins)
        for limit in (*self.limits, *[Limit(UNDECIDED, -1, most_undecided)] * (most_undecided < 1)):
            row = self.row(scores, limit.measure)
            doubt = stage.caution * row.std() / sqrt(len(row))
            over += max(0, limit.way * (limit.bound - row.mean()) + doubt) / max(1, 2 * limit.bound * (limit.bound > 1))
        return round(float(self.each_fight(scores, stage).mean() - stage.penalty * over), 9)

    def opposed(self, enemy: str) -> "Aim":
        """The enemy tries to win, or else to spoil whatever else is wanted."""
        if self.measure.kind == "wins":
            return Aim(self.cast, enemy, Measure("wins", enemy), 1)
        return Aim(self.cast, enemy, self.measure, -self.way)

    @cached_property
    def _weights(self) -> dict[str, float]:
        """Of each side's losses: as a share of one's own camp, or of the enemy."""
        cast = self.cast
        own = cast.outcome_of[cast.sides.index(self.side)]
        signs = [0 if camp is None else -1 if camp == own else 1 for camp in cast.outcome_of]
        people = [signs[side] for side in cast.side_of]
        return {side: sign / max(1, people.count(sign)) for side, sign in zip(cast.sides, signs, strict=True)}


def read_aim(cast: Cast, side: str, measure: str | None, limits: Sequence[str]) -> Aim:
    with concerning("measure"):
        text = " ".join(str(measure).split())
        try:
            measured = Measure("wins", side) if measure is None else parse_measure(text, cast)
            way = way_for(cast, side, measured)
        except BadInput:
            if not (told := _WAY.fullmatch(text)):
                raise
            measured, way = parse_measure(told[2], cast), 1 if told[1] else -1
    return Aim(cast, side, measured, way, tuple(_limit(cast, text) for text in limits))


@concerning("limits")
def _limit(cast: Cast, text: str) -> Limit:
    if not (found := _LIMIT.fullmatch(" ".join(str(text).split())[:300])):
        side = cast.sides[0]
        remedy = f"Write one such as 'nobody on {side} dies at least 90%' or 'losses of {side} at most 2'."
        raise BadInput(Problem(f"{quoted(text)} is not a limit.", remedy, "--limit"))
    measure = parse_measure(found[1], cast)
    return Limit(measure, 1 if found[2] else -1, parse_target(found[3], measure, "--limit"))
