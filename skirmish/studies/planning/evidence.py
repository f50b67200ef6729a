"""What all the fights so far say of any plan, played or not. Plans that have orders in common do much alike.

It is a Gaussian process. A dozen fights say little of one plan, but a hundred plans' dozens say much of each order.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.studies.planning.aims import JUDGING, SEARCHING, Scores, Stage
from skirmish.studies.planning.arena import Arena
from skirmish.studies.planning.tasks import Plan, length_of

Floats = NDArray[np.float64]

# Down to SHARED_LUCK, these are rounded from a fit by likelihood to searches of the benchmark's cases, seeds 1 and 2.
OF_A_UNIT, OF_THE_SIDE = 0.2, 0.06
"""How unlike an order makes two plans: in that these people have it, and in that anyone has."""
WEIGHTS = {"team": 0.03, "wait": 0.3, "via": 0.4, "pace": 0.25, "fire": 0.5, "retreat": 0.4, "doctrine": 0.5}
"""Of each kind of order, beside one that says where to be."""
AFTER_A_WAIT = 0.5
"""The fight may be over before those who wait do anything else."""
WIDENING, LEAST_SPREAD = 1.7, 0.0025
"""From the variance between the plans that were played to that between all plans."""
QUIRKS = 0.005
"""The share of the differences between plans that no other plan tells of."""
SHARED_LUCK = 0.9
"""How far plans that are alike have the same luck on the same dice."""

OUTSIDE_CHANCE = 2.5
"""Standard errors."""
LEAST_NOISE = 0.01
COST_OF_A_STEP = 0.003
"""Of two plans that do as well, the shorter is better."""
EVEN_ODDS = 0.25
"""The variance of a fight that could go either way."""
THRIFT = 0.025
"""A step's cost while searching, in standard deviations between plans. Idle orders would hide the useful ones."""


class Fit(NamedTuple):
    """Of the plans that have been played."""

    level: float
    spread: float
    """The variance between plans."""
    noise: float
    root: Floats
    """The Cholesky factor of their scores' covariance."""
    surprises: Floats
    """Their scores less the level, divided by the root."""


class Belief(NamedTuple):
    """About some plans."""

    scores: Floats
    merits: Floats
    """The scores, less the cost of each plan's length."""
    doubts: Floats
    """Their covariance."""
    noise: float
    """The variance of one fight."""


class Evidence:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.played: dict[Plan, Scores] = {}
        self._throws: list[tuple[list[Plan], int]] = []
        """The plans that shared each lot of dice, and how many fights it was."""
        self._fits: dict[Stage, Fit] = {}
        self._columns: dict[object, int] = {}
        self._traits: dict[Plan, dict[int, float]] = {}

    def play(self, plans: Sequence[Plan], fights: int) -> dict[Plan, Scores]:
        """On new dice."""
        self._add(found := self.arena.play(plans, self.arena.new_dice(fights)))
        return found

    def _add(self, found: Mapping[Plan, Scores]) -> None:
        for plan, scores in found.items():
            self.played[plan] = np.hstack([self.played[plan], scores]) if plan in self.played else scores
        self._throws.append((list(found), next(iter(found.values())).shape[1]))
        self._fits.clear()

    def pooled_with(self, found: Mapping[Plan, Scores]) -> dict[Plan, float]:
        """The merit of each, from all that is known and from these other fights, which shared their dice."""
        both = Evidence(self.arena)
        both.played, both._throws = dict(self.played), list(self._throws)
        both._add({plan: scores[: len(self.arena.aim.measures)] for plan, scores in found.items()})
        return dict(zip(found, both._belief(list(found), JUDGING).merits.round(6).tolist(), strict=True))

    def might_beat(self, plan: Plan, other: Plan) -> bool:
        scores, _, doubts, _ = self._belief([plan, other], JUDGING)
        return bool(scores[0] + OUTSIDE_CHANCE * sqrt(max(0, doubts.trace() - 2 * doubts[0, 1])) > scores[1])

    def expected(self, plans: Sequence[Plan], stage: Stage) -> Floats:
        return self._belief(plans, stage).scores

    def play_in_it(self) -> float:
        """From 0 to 1. Where one side nearly always wins, a point is hard to come by, and is worth a longer plan."""
        return _play_in(self._fit(JUDGING).noise) if self.played else 1

    def ranked(self, plans: Sequence[Plan], stage: Stage) -> list[Plan]:
        """The best first."""
        merits = self._belief(plans, stage).merits
        return [plans[place] for place in np.argsort(-merits.round(6), kind="stable")]

    def promising(self, field: list[Plan], plans: list[Plan], most: int, fights: int, daring: float) -> list[Plan]:
        """To join the field: those likeliest to beat its first, by their merit and so many standard errors of it."""
        if not most or not plans:
            return []
        everyone = [*field, *plans]
        _, merits, doubts, noise = self._belief(everyone, SEARCHING)
        doubts = doubts - doubts[:1] - doubts[:, :1] + doubts[0, 0]
        chosen = []
        for place in range(len(field) + min(most, len(plans))):
            hopes = merits + daring * np.sqrt(doubts.diagonal().clip(0))
            best = place if place < len(field) else int(hopes.round(6).argmax())
            chosen.append(everyone[best])
            # Its fights will tell of those like it, so the next is something else.
            doubts -= np.outer(doubts[best], doubts[best]) / (doubts[best, best] + noise / fights)
            merits[best] = -np.inf
        return chosen[len(field) :]

    def _belief(self, plans: Sequence[Plan], stage: Stage) -> Belief:
        from scipy.linalg import solve_triangular

        level, spread, noise, root, surprises = self._fit(stage)
        prior, known = _prior(spread, self._likeness([*self.played, *plans], len(plans))), len(self.played)
        told = solve_triangular(root, prior[:known], lower=True)
        scores = level + surprises @ told
        cost = max(COST_OF_A_STEP * _play_in(noise), THRIFT * sqrt(spread) * (stage == SEARCHING))
        merits = scores - cost * np.array([length_of(plan) for plan in plans])
        return Belief(scores, merits, prior[known:] - told.T @ told, noise)

    def _fit(self, stage: Stage) -> Fit:
        if stage not in self._fits:
            self._fits[stage] = self._fitted(stage)
        return self._fits[stage]

    def _fitted(self, stage: Stage) -> Fit:
        from scipy.linalg import cholesky, solve_triangular

        aim, plans = self.arena.aim, list(self.played)
        scores = np.array([aim.score(each, stage) for each in self.played.values()])
        runs = np.array([each.shape[1] for each in self.played.values()])
        noises = [aim.each_fight(each, stage).var() for each in self.played.values()]
        noise = max(LEAST_NOISE, float(np.average(noises, weights=runs)))
        spread = WIDENING * max(scores.var() - np.mean(noise / runs), scores.var() / 4, LEAST_SPREAD)
        alike = self._likeness(plans, len(plans))
        luck = self._shared_dice() / np.outer(runs, runs)
        luck *= SHARED_LUCK * alike + (1 - SHARED_LUCK) * np.eye(len(plans))
        root = cholesky(_prior(spread, alike) + noise * luck, lower=True)
        return Fit(scores.mean(), spread, noise, root, solve_triangular(root, scores - scores.mean(), lower=True))

    def _shared_dice(self) -> Floats:
        """How many fights each two plans have had on the same dice."""
        places = {plan: place for place, plan in enumerate(self.played)}
        shared = np.zeros((len(places), len(places)))
        for plans, fights in self._throws:
            rows = [places[plan] for plan in plans]
            shared[np.ix_(rows, rows)] += fights
        return shared

    def _likeness(self, plans: Sequence[Plan], last: int) -> Floats:
        """Of each to each of the last so many, from 1 down to 0."""
        traits = [self._traits_of(plan) for plan in plans]
        columns, where = np.unique(np.array([column for each in traits for column in each], int), return_inverse=True)
        table = np.zeros((len(plans), len(columns)))
        rows = np.repeat(np.arange(len(plans)), list(map(len, traits)))
        table[rows, where] = [weight for each in traits for weight in each.values()]
        own = (table**2).sum(axis=1)
        apart = own[:, None] + own[-last:] - 2 * table @ table[-last:].T
        numbers: dict[Plan, int] = {}
        number = np.array([numbers.setdefault(plan, len(numbers)) for plan in plans])
        return np.asarray((1 - QUIRKS) * np.exp(-apart) + QUIRKS * (number[:, None] == number[-last:]))

    def _traits_of(self, plan: Plan) -> dict[int, float]:
        if plan not in self._traits:
            choices = self.arena.choices
            traits: defaultdict[object, float] = defaultdict(float)
            for place, (unit, task) in enumerate(zip(choices.units, plan, strict=True)):
                stays = not (task.start or task.via) and task.route == [unit.member.at]
                for kind, part in task._replace(doctrine=task.doctrine or choices.kept(unit)).parts.items():
                    if stays and kind in ("post", "pace"):
                        continue
                    weight = WEIGHTS.get(kind, 1) * (AFTER_A_WAIT if task.wait and kind != "wait" else 1)
                    share = weight * unit.size / sum(choices.sizes)
                    for trait in kind, (kind, part):
                        traits[place, trait] += OF_A_UNIT * share
                    traits[kind, part] = max(traits[kind, part], OF_THE_SIDE * weight)
                if task.wait:
                    # Until then, they hold.
                    share = WEIGHTS["doctrine"] * (1 - AFTER_A_WAIT) * unit.size / sum(choices.sizes)
                    traits[place, ("doctrine", choices.part("doctrine", "hold"))] += OF_A_UNIT * share
            columns = self._columns
            self._traits[plan] = {columns.setdefault(key, len(columns)): sqrt(size) for key, size in traits.items()}
        return self._traits[plan]


def _play_in(noise: float) -> float:
    return sqrt(min(1, noise / EVEN_ODDS))


def _prior(spread: float, likeness: Floats) -> Floats:
    # The 1 is for the level of them all, which is unknown too.
    return spread * (1 + likeness)
