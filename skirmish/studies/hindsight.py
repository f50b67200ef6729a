"""The choices that cost most in a game. Each is judged by the odds as it was made, and never by how its dice fell."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import mean

import numpy as np

from skirmish.batch.figures import Array, Figures
from skirmish.batch.intervals import Json
from skirmish.batch.measures import Measure
from skirmish.engine import COMPILED
from skirmish.play.alternatives import Alternatives
from skirmish.play.decisions import Decision
from skirmish.play.game import Made
from skirmish.play.openings import Opening
from skirmish.play.player import Player
from skirmish.studies.weighing import FEWEST_RUNS, Scales, described, dice_for, halvings, usual_measure

SEED = 0
"""The same game always gives the same figures."""
EFFORT = 2_500_000 if COMPILED else 60_000
"""To spend on one game, in actions on a small map of positions: some seconds' worth."""
ON_A_GRID, TO_BEGIN = 4, 40
"""What an action costs on a grid, and what each fight costs besides its actions."""
LEAST_FOR_EACH, FIGHTS_FOR_EACH = 100, 4000
"""Fights for each choice: a large battle has fewer choices weighed, and a game of one choice does not spend it all."""
PILOTS = 5
MOST_WEIGHED, MOST_MARKED = 60, 4
ENOUGH_FOR_ALL = 20
"""With so many runs to spare for each, every choice is a rival from the start, and not only the obvious ones."""
LEAST_COST = 0.02


class Doubt:
    """One choice, and the best that has been found to put in its place."""

    def __init__(self, made: Made) -> None:
        self.made, self.play = made, made.play
        fight, cast = self.play.fight, self.play.prepared.cast
        self.who = fight.name_of(fight.due())
        self.options = Alternatives(self.play.tables, fight, dice_for(SEED, "orders"))
        self.chosen = self.options.as_listed(made.decision) or made.decision
        self.scales = Scales(self._play, cast, self.who, usual_measure(cast, self.who), SEED)
        self.rivals = [each for each in self.options.obvious() if each != self.chosen]

    @cached_property
    def _player(self) -> Player:
        return Player(self.play.prepared, at=Opening(self.play.edition, self.play.fight))

    def _play(
        self, wanted: Sequence[tuple[Decision, range]], seed: int, measures: tuple[Measure, ...]
    ) -> Iterator[tuple[Decision, Array]]:
        for choice, runs in wanted:
            figures = self._figures(choice, seed, runs)
            yield choice, np.stack([measure.scores(figures) for measure in measures])

    def _figures(self, choice: Decision, seed: int, runs: range) -> Figures:
        return Figures(self._player.play(seed, runs.start, len(runs), choice), self.play.prepared.cast)

    def effort(self) -> float:
        """Of one fight from here. It is counted and not timed, so that every machine gives the same answer."""
        actions = self._figures(self.chosen, dice_for(SEED, "pilot"), range(4)).fights["actions"].mean()
        each = ON_A_GRID if self.play.fight.ground.square else 1
        return TO_BEGIN + each * (float(actions) - int(self.play.fight.actions))

    @cached_property
    def others(self) -> list[Decision]:
        return [each for each in self.options.worth_trying() if each != self.chosen]

    def suspicion(self, fights: int) -> float:
        """How far the best rival seems to be ahead. Only the better half of them are kept."""
        if not self.rivals:
            return 0.0
        promise = self.scales.promise([self.chosen, *self.rivals], fights // (1 + len(self.rivals)), "sifting")
        self.rivals = [each for each in promise if each != self.chosen][: (len(self.rivals) + 1) // 2]
        return promise[self.rivals[0]] - promise[self.chosen]

    def judged(self, searching: int, runs: int, among: int) -> Json:
        rivals = self.rivals[:2]
        others = self.others if searching >= FEWEST_RUNS * len(self.others) or not rivals else rivals
        better = self.scales.search(others, searching, 1, rivals).best[0]
        scores = self.scales.trial([self.chosen, better], runs)
        return {
            "who": self.who,
            "round": self.play.fight.round,
            "event": self.made.event,
            "measure": self.scales.measure.described(),
            "runs": runs,
            "chosen": described(self.chosen) | {"level": self.scales.level(scores[self.chosen])},
            "better": described(better) | {"level": self.scales.level(scores[better])},
            "cost": self.scales.gap(scores[self.chosen], scores[better], among),
        }


def hindsight(choices: Sequence[Made]) -> Json:
    """`costly` has the worst first. Only a few can be searched in full, so they are first sifted by halves."""
    affordable = int(EFFORT / mean(Doubt(each).effort() for each in _spread(choices, PILOTS)))
    doubts = list(map(Doubt, _spread(choices, min(MOST_WEIGHED, max(MOST_MARKED, affordable // LEAST_FOR_EACH)))))
    weighed = len(doubts)
    third = min(affordable, FIGHTS_FOR_EACH * weighed) // 3
    rounds = max(1, halvings(weighed, MOST_MARKED))
    share = third // rounds
    for each in doubts:
        if not each.play.fight.ground.square and share >= ENOUGH_FOR_ALL * weighed * len(each.others):
            each.rivals = each.others
    for _ in range(rounds):
        suspicion = {each: each.suspicion(share // len(doubts)) for each in doubts}
        doubts = sorted(doubts, key=suspicion.__getitem__, reverse=True)[: max(MOST_MARKED, (len(doubts) + 1) // 2)]
    doubts = [each for each in doubts if each.others]
    share = third // max(1, len(doubts))
    judged = [each.judged(share, max(20, share // 20 * 10), len(doubts)) for each in doubts]
    costly = [each for each in judged if each["cost"]["clear"] and each["cost"]["value"] <= -LEAST_COST]
    return {
        "made": len(choices),
        "weighed": weighed,
        "margin": max((each["cost"]["high"] - each["cost"]["value"] for each in judged), default=0.0),
        "costly": sorted(costly, key=lambda each: each["cost"]["value"]),
    }


def _spread(choices: Sequence[Made], most: int) -> list[Made]:
    count = min(most, len(choices))
    return [choices[number * len(choices) // count] for number in range(count)]
