"""Local search from several plans at once. Each generation is a race by successive halving, on its own dice."""

from collections.abc import Callable, Iterable, Sequence
from math import sqrt

import numpy as np

from skirmish.studies.planning.aims import SEARCHING, Scores
from skirmish.studies.planning.arena import Arena
from skirmish.studies.planning.proposals import Proposals
from skirmish.studies.planning.tasks import Plan, really_differ, steps_of

WIDTH = 32
"""New plans in a generation. The first has twice as many."""
HEATS = ((1, 0.35), (2, 0.4), (4, 0))
"""The length of each heat of a race, and the share of the field that goes on from it."""
COST = 3.3
"""Of a race, in first heats for each new plan."""
FINALISTS = 8
COST_OF_A_STEP = 0.002
"""Of two plans that do as well, the shorter is better."""
CAUTION = 1.0
"""Standard errors by which a plan is marked down, so that a lucky newcomer does not displace a proven one."""
LEAST_SPREAD = 0.1


class Search:
    def __init__(self, arena: Arena, fights: int, tell: Callable[[Plan, Scores], None] | None = None) -> None:
        """`tell` is given the best so far."""
        self.arena, self.fights, self.tell = arena, fights, tell
        self.heat = max(6, round(sqrt(fights) / 7))
        self.played: dict[Plan, Scores] = {}
        self.standing: dict[Plan, float] = {}
        """Of each plan that has finished a race."""
        aim = arena.aim
        self.proposals = Proposals(arena.choices, arena.seed, aim.measure.kind != "wins" or bool(aim.limits))

    def best(self, most: int, known: Sequence[Plan] = ()) -> list[Plan]:
        """Up to so many plans that really differ, the best first. `known` are plans to start from."""
        arena, proposals, written = self.arena, self.proposals, self.arena.choices.as_written
        searching = round(0.85 * self.fights)
        arena.aim = arena.aim.fitted(arena.play([written], arena.new_dice(4 * self.heat))[written])
        width = min(2 * WIDTH, self._affordable(searching // 2))
        opening = [*proposals.textbook()[: width * 3 // 4], *(proposals.fresh() for _ in range(width))]
        self._race([written, *known], list(dict.fromkeys(opening))[:width], proposals.doctrines())
        while (width := min(WIDTH, self._affordable(searching - arena.spent))) >= WIDTH // 4:
            # Other lines of thought get their chance early, and the best one gets the end.
            leaders = self._distinct(self._ranked(), 3 if arena.spent < 0.6 * searching else 2)
            leaders = list(dict.fromkeys([*leaders, *self._ranked()[:2]]))
            if not (new := self._offspring(leaders, width)):
                break
            self._race(leaders, new)
        return self._play_off(most)

    def _affordable(self, fights: int) -> int:
        return max(0, int(fights / (COST * self.heat)))

    def _ranked(self) -> list[Plan]:
        return sorted(self.standing, key=lambda plan: -self.standing[plan])

    def _distinct(self, ranked: Iterable[Plan], most: int) -> list[Plan]:
        chosen: list[Plan] = []
        for plan in ranked:
            if len(chosen) < most and all(really_differ(plan, other, self.arena.choices.sizes) for other in chosen):
                chosen.append(plan)
        return chosen

    def _offspring(self, leaders: list[Plan], width: int) -> list[Plan]:
        proposals, good = self.proposals, self._ranked()[:FINALISTS]
        weights = [2.5, *[1] * (len(leaders) - 1)]
        restarts = 0.3 if self.arena.spent < self.fights / 2 else 0.1
        new: dict[Plan, None] = {}
        for _ in range(20 * width):
            (parent,) = proposals.dice.choices(leaders, weights)
            plan = proposals.fresh() if proposals.dice.random() < restarts else proposals.near(parent, good)
            if plan not in self.played and len(new) < width:
                new[plan] = None
        return list(new)

    def _race(self, leaders: Sequence[Plan], new: Sequence[Plan], seeded: Sequence[Plan] = ()) -> None:
        """Leaders run every heat, and the seeded at least two."""
        arena, aim = self.arena, self.arena.aim
        field = [plan for plan in dict.fromkeys([*seeded, *new]) if plan not in leaders]
        race: dict[Plan, Scores] = {}
        for number, (length, share) in enumerate(HEATS):
            for plan, scores in arena.play([*leaders, *field], arena.new_dice(length * self.heat)).items():
                _add(race, plan, scores)
                _add(self.played, plan, scores)
            if share:
                # A change that changes no fight is no new plan.
                unlike = {race[plan].tobytes(): plan for plan in sorted(field, key=lambda plan: -len(steps_of(plan)))}
                for plan in leaders:
                    unlike.pop(race[plan].tobytes(), None)
                ranked = sorted(unlike.values(), key=lambda plan: -aim.score(race[plan], SEARCHING))
                field = list(dict.fromkeys([*ranked[: max(2, round(share * len(field)))], *(() if number else seeded)]))
        for plan in (*leaders, *field):
            scores = self.played[plan]
            error = max(LEAST_SPREAD, float(aim.each_fight(scores, SEARCHING).std())) / sqrt(scores.shape[1])
            self.standing[plan] = round(aim.score(scores, SEARCHING) - CAUTION * error - _length(plan), 9)
        if self.tell:
            self.tell(best := self._ranked()[0], self.played[best])

    def _play_off(self, most: int) -> list[Plan]:
        """On new dice, which count double, as the earlier ones chose the finalists."""
        arena, ranked = self.arena, self._ranked()
        ready_made = [plan for plan in ranked if plan in (arena.choices.as_written, *self.proposals.doctrines())]
        field = list(dict.fromkeys([*ranked[:3], *self._distinct(ranked, most + 1), *ready_made[:1], *ranked]))
        field, left = field[:FINALISTS], max(self.fights - arena.spent, self.fights // 10)
        scores: dict[Plan, Scores] = {}
        for _ in range(2):
            for plan, more in arena.play(field, arena.new_dice(max(self.heat, left // (2 * len(field))))).items():
                _add(scores, plan, more)
                _add(self.played, plan, more)
            field.sort(
                key=lambda plan: _length(plan) - arena.aim.score(self.played[plan]) - arena.aim.score(scores[plan])
            )
            field = list(dict.fromkeys([*field[:3], *self._distinct(field, most)]))
        return self._distinct(field, most)


def _length(plan: Plan) -> float:
    return COST_OF_A_STEP * len(steps_of(plan))


def _add(kept: dict[Plan, Scores], plan: Plan, scores: Scores) -> None:
    kept[plan] = np.hstack([kept[plan], scores]) if plan in kept else scores
