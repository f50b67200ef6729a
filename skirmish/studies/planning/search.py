"""Local search from several plans at once. Of each generation's many ideas, only the most promising are played."""

from collections.abc import Callable, Iterable, Sequence
from math import sqrt

from skirmish.studies.planning.aims import CHOOSING, SEARCHING, Scores
from skirmish.studies.planning.evidence import Evidence
from skirmish.studies.planning.proposals import Proposals
from skirmish.studies.planning.tasks import Plan, really_differ

WIDTH, IDEAS = 16, 200
"""The plans that are played in a generation, and the new ones that they are picked from."""
ON_RECORD, NEWCOMERS = 3, 9
"""Places in a generation that are kept for the best by their own fights alone, and for plans not yet played."""
EXPLORING = 0.8
"""The part of the search in which newcomers have their places."""
RESTARTS = 0.2
"""The share of ideas that owe nothing to the plans so far."""
MOST_HEATS = 1000
"""Beyond this, more fights make longer heats. It bounds the work of weighing the evidence."""
OPENING, PLAY_OFF = 0.2, 0.15
"""Shares of the fights."""
DARING = 2.5
"""At first, the standard errors by which a plan is given the benefit of the doubt."""
FINALISTS = 8
KNOCK_OUT = 2, 2, 3
"""Heats for the ready-made plans, of which the better half go on each time."""


class Search:
    def __init__(self, evidence: Evidence, fights: int, tell: Callable[[Plan, Scores], None] | None = None) -> None:
        """`tell` is given the best so far."""
        self.evidence, self.arena, self.fights, self.tell = evidence, evidence.arena, fights, tell
        self.heat = max(6, round(sqrt(fights) / 5), fights // MOST_HEATS)
        """How many fights a plan is given at a time."""
        arena, aim = self.arena, self.arena.aim
        self.proposals = Proposals(arena.choices, arena.seed, aim.measure.kind != "wins" or bool(aim.limits))
        doctrines = [plan for plan in self.proposals.doctrines() if not self._is_as_written(plan)]
        self.ready_made = [*doctrines, *self.proposals.counter_attacks()]
        """What anyone would try, but for the doctrine that they have."""

    def best(self, most: int, known: Sequence[Plan] = ()) -> list[Plan]:
        """Up to so many plans that really differ, the best first. `known` are plans to start from."""
        arena, evidence, proposals, written = self.arena, self.evidence, self.proposals, self.arena.choices.as_written
        arena.aim = arena.aim.fitted(evidence.play([written], 4 * self.heat)[written])
        width = int(OPENING * self.fights / self.heat)
        opening = [*proposals.textbook()[: width * 3 // 4], *(proposals.fresh() for _ in range(width))]
        evidence.play([written, *known, *proposals.doctrines(), *list(dict.fromkeys(opening))[:width]], self.heat)
        self._try_the_ready_made()
        searching = (1 - PLAY_OFF) * self.fights
        while arena.spent + WIDTH * self.heat / 2 < searching:
            evidence.play(self._generation(arena.spent / searching), self.heat)
        return self._play_off(most)

    def best_ready_made(self) -> list[Plan]:
        """The best first."""
        return self.evidence.ranked(self.ready_made, CHOOSING) if self.ready_made else []

    def _try_the_ready_made(self) -> None:
        """One heat is too few to find the best, and it is the plan that all others must beat."""
        field = self.ready_made
        for heats in KNOCK_OUT if field else ():
            self.evidence.play(field, heats * self.heat)
            field = self._by_record(field)[: (len(field) + 1) // 2]

    def _by_record(self, plans: Iterable[Plan]) -> list[Plan]:
        return sorted(plans, key=lambda plan: -self.arena.aim.score(self.evidence.played[plan], SEARCHING))

    def _generation(self, progress: float) -> list[Plan]:
        evidence, played = self.evidence, self.evidence.played
        ranked = evidence.ranked(list(played), SEARCHING)
        if self.tell:
            self.tell(ranked[0], played[ranked[0]])
        # One order can ruin a plan, so a good one may be marked down for its neighbours. Its own record gets a say.
        on_record = self._by_record(ranked[1:])[:ON_RECORD]
        chosen, new = [ranked[0], *on_record], self._offspring(ranked, on_record)
        daring = DARING * (1 - progress / 2)
        # Where every plan so far does alike, the evidence sees no point in new ones. It is often wrong.
        chosen += evidence.promising(chosen, new, NEWCOMERS if progress < EXPLORING else 0, self.heat, daring)
        others = [plan for plan in (*ranked[:IDEAS], *new) if plan not in chosen]
        return chosen + evidence.promising(chosen, others, WIDTH - len(chosen), self.heat, daring)

    def _distinct(self, ranked: Iterable[Plan], most: int) -> list[Plan]:
        chosen: list[Plan] = []
        for plan in ranked:
            if len(chosen) < most and all(really_differ(plan, other, self.arena.choices.sizes) for other in chosen):
                chosen.append(plan)
        return chosen

    def _offspring(self, ranked: list[Plan], on_record: list[Plan]) -> list[Plan]:
        proposals, dice, lines = self.proposals, self.proposals.dice, self._distinct(ranked, FINALISTS)
        parents = [*ranked[:1] * 2, *ranked[:3], *lines[:5], *on_record]
        ideas = (
            proposals.fresh() if dice.random() < RESTARTS else proposals.near(dice.choice(parents), lines)
            for _ in range(IDEAS)
        )
        return [plan for plan in dict.fromkeys(ideas) if plan not in self.evidence.played]

    def _play_off(self, most: int) -> list[Plan]:
        arena, evidence = self.arena, self.evidence
        ranked = evidence.ranked(list(evidence.played), CHOOSING)
        # A doctrine shares the blame for every idle order that was added to it, so the best is played to the end.
        plain = self.best_ready_made()[:1]
        field = list(dict.fromkeys([*ranked[:3], *plain, *self._distinct(ranked, most + 1), *ranked]))
        field, left = field[:FINALISTS], max(self.fights - arena.spent, self.fights // 10)
        for _ in range(2):
            evidence.play(field, max(self.heat, left // (2 * len(field))))
            field = evidence.ranked(field, CHOOSING)
            field = list(dict.fromkeys([*field[:3], *self._distinct(field, most), *plain]))
        return self._distinct(evidence.ranked(field, CHOOSING), most)

    def _is_as_written(self, plan: Plan) -> bool:
        choices = self.arena.choices
        return all(task.doctrine == choices.kept(unit) for unit, task in zip(choices.units, plan, strict=True))
