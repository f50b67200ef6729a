"""Choices played out on the same dice: a search for the best, and then a fair trial on dice that it never saw."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import ceil, log2
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from skirmish.batch import fingerprints
from skirmish.batch.figures import Array
from skirmish.batch.intervals import Json, Spread, Z, direction
from skirmish.batch.measures import Measure, way_for
from skirmish.batch.trials import Difference
from skirmish.play.decisions import Decision
from skirmish.prepare import Cast

Playing = Callable[[Sequence[tuple[Decision, range]], int, tuple[Measure, ...]], Iterable[tuple[Decision, Array]]]
"""Plays some runs after each choice on one seed. It gives their scores in order, with a row for each measure."""

MOST_OF_A_KIND = 8
"""A hundred moves are first thinned among themselves, or the luckiest of them would crowd out the one good shot."""
FEWEST_RUNS, ENOUGH_TO_TELL_APART = 2, 40


class Searched(NamedTuple):
    best: list[Decision]
    """Best first."""
    dropped: list[Decision]
    worst: Decision


def usual_measure(cast: Cast, who: str) -> Measure:
    """A bystander has nothing to win."""
    side = cast.side_of[cast.people.index(who)]
    return Measure("survives", who) if cast.outcome_of[side] is None else Measure("wins", cast.sides[side])


def dice_for(seed: int, purpose: str) -> int:
    """Never those of a game, even one with the same seed."""
    return int(fingerprints.digest([seed, "advice", purpose])[:15], 16)


class Scales:
    """It keeps every score, so that asking again with more runs plays only the new ones."""

    def __init__(self, playing: Playing, cast: Cast, who: str, measure: Measure, seed: int) -> None:
        self._playing, self.measure, self._seed = playing, measure, seed
        self._scores: dict[tuple[str, Decision], Array] = {}
        self.way = way_for(cast, cast.sides[cast.side_of[cast.people.index(who)]], measure)
        """Which is the better for whoever chooses."""
        self._worth = {measure: self.way}
        if measure.kind == "wins" and self.way > 0:
            # A few wins and defeats say little, so the search also heeds the price. The trial does not.
            own = cast.outcome_of[cast.sides.index(measure.who)]
            camps = [(side, camp) for side, camp in zip(cast.sides, cast.outcome_of, strict=True) if camp is not None]
            self._worth = {measure: 2 * len(cast.people)}
            self._worth |= {Measure("losses", side): -1 if camp == own else 1 for side, camp in camps}

    @property
    def fights(self) -> int:
        return sum(scores.shape[1] for scores in self._scores.values())

    def _played(self, choices: Sequence[Decision], dice: str, runs: int) -> list[Array]:
        none = np.zeros((len(self._worth), 0), np.int64)
        parts = {choice: [self._scores.get((dice, choice), none)] for choice in choices}
        wanted = [(choice, left) for choice, (had,) in parts.items() if (left := range(had.shape[1], runs))]
        for choice, scores in self._playing(wanted, dice_for(self._seed, dice), tuple(self._worth)):
            parts[choice].append(scores)
        self._scores |= {(dice, choice): np.hstack(scores) for choice, scores in parts.items()}
        return [self._scores[dice, choice][:, :runs] for choice in choices]

    def promise(self, choices: Sequence[Decision], runs: int, dice: str = "search") -> dict[Decision, float]:
        """Best first, with equals in the order given. The figures flatter the first, so they are never shown."""
        weights, runs = np.array(list(self._worth.values())), max(FEWEST_RUNS, runs)
        means = [
            int((weights @ scores).sum()) / runs / abs(int(weights[0])) for scores in self._played(choices, dice, runs)
        ]
        return dict(sorted(zip(choices, means, strict=True), key=lambda pair: -pair[1]))

    def search(self, choices: Sequence[Decision], fights: int, keep: int, spared: Sequence[Decision]) -> Searched:
        """Successive halving, in about so many fights. Those that are `spared` last, with the `keep` best others."""
        kinds = Counter(each.verb for each in choices if each not in spared)
        size = sum(min(count, MOST_OF_A_KIND) for count in kinds.values())
        rounds = 1 + halvings(size, keep) + sum(halvings(count, MOST_OF_A_KIND) for count in kinds.values())
        # Half of each round's fights were played in the round before.
        share, thinned = 2 * fights // (rounds + 2), list[Decision]()
        for verb in kinds:
            alike = [each for each in choices if each.verb == verb and each not in spared]
            thinned += self._halve(alike, share, MOST_OF_A_KIND, (), "heats")[1]
        field = [*spared, *(each for each in choices if each not in thinned and each not in spared)]
        *_, worst = self.promise(field, share // len(field))
        left, dropped = self._halve(field, share, keep, spared, "search")
        runs = share // max(len(left), keep)
        ranked = list(self.promise(left, runs))
        unlike = {*spared, *self._unlike([*spared, *ranked], runs, "search")}
        alike = [each for each in ranked if each not in unlike]
        return Searched([each for each in ranked if each in unlike], alike + dropped + thinned, worst)

    def _halve(
        self, left: list[Decision], share: int, keep: int, spared: Sequence[Decision], dice: str
    ) -> tuple[list[Decision], list[Decision]]:
        dropped: list[Decision] = []
        while len(left) - len(spared) > keep:
            runs = share // len(left)
            ranked = [each for each in self.promise(left, runs, dice) if each not in spared]
            unlike = [each for each in self._unlike([*spared, *ranked], runs, dice) if each not in spared]
            kept = unlike[: max(keep, ceil(len(ranked) / 2))]
            dropped = [each for each in ranked if each not in kept] + dropped
            left = [each for each in left if each not in dropped]
        return left, dropped

    def _unlike(self, choices: list[Decision], runs: int, dice: str) -> list[Decision]:
        """One of each set that came to the same in every fight, or four ways to waste an action could fill the list."""
        if runs < ENOUGH_TO_TELL_APART:
            return choices
        firsts: dict[bytes, Decision] = {}
        for choice, scores in zip(choices, self._played(choices, dice, runs), strict=True):
            firsts.setdefault(scores.tobytes(), choice)
        return list(firsts.values())

    def trial(self, choices: Sequence[Decision], runs: int) -> dict[Decision, Array]:
        """The measure in each fight."""
        return {choice: scores[0] for choice, scores in zip(choices, self._played(choices, "trial", runs), strict=True)}

    def level(self, scores: Array) -> Json:
        return self.measure.estimate(Spread(scores.tolist()))

    def gap(self, scores: Array, others: Array, among: int) -> Json:
        """One gap in twenty would seem clear by chance alone, so it is widened for their number (Bonferroni)."""
        difference = Difference(self.measure.is_chance)
        difference.add(scores, others)
        gap = difference.spread.estimate(difference.reach())
        margin = (gap["high"] - gap["value"]) * NormalDist().inv_cdf(1 - 0.025 / max(1, among)) / Z
        most = 1.0 if self.measure.is_chance else float("inf")
        gap |= {
            "low": round(max(-most, gap["value"] - margin), 12),
            "high": round(min(most, gap["value"] + margin), 12),
        }
        return gap | {"clear": bool(direction(gap)), "changed": int(np.count_nonzero(scores - others))}


def halvings(count: int, down_to: int) -> int:
    return ceil(log2(count / down_to)) if count > down_to else 0


_DEEDS = {
    "move": "move to", "throw": "throw at", "overwatch": "keep overwatch on", "ready": "change to",
    "hold": "end the turn", "treat": "give first aid to", "delay": "wait until last", "leave": "leave the field",
    "watch": "watch for the hidden", "boost": "double their initiative", "recover": "get over the surprise",
    "call_fire": "call fire on", "pick_lock": "pick the lock of", "put_down": "put down their load",
}  # fmt: skip


def described(choice: Decision, boosting: bool = False) -> Json:
    """The arguments of its `Decision`, and its `text`, such as `move to the barn`."""
    deed = (
        "do not boost" if boosting and choice.verb == "hold" else _DEEDS.get(choice.verb, choice.verb.replace("_", " "))
    )
    target = choice.target or "all in sight" * (choice.verb == "overwatch")
    weapon = choice.weapon and ("unarmed" if choice.weapon == "unarmed" else f"with {choice.weapon}")
    text = " ".join(filter(None, [deed, target, weapon]))
    return {"verb": choice.verb, "target": choice.target, "weapon": choice.weapon, "text": text}
