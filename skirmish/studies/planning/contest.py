"""Sharing out the fights: between searching, pruning and reporting, and between a side and the enemy's replies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from skirmish.batch.chunks import Matchup
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job
from skirmish.batch.wording import amount
from skirmish.studies.planning.aims import JUDGING, SEARCHING, Aim, Scores
from skirmish.studies.planning.arena import Arena, Changes, play_changes
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.evidence import Evidence
from skirmish.studies.planning.figures import FEWEST_RUNS, Figures, described, level_of
from skirmish.studies.planning.pruning import pruned
from skirmish.studies.planning.search import Search
from skirmish.studies.planning.shortlist import (
    MOST_PLANS,
    clearly_better,
    in_order,
    is_ahead,
    ranked,
    without_idle_orders,
    without_repeats,
)
from skirmish.studies.planning.sites import best_sites
from skirmish.studies.planning.tasks import Plan, steps_of
from skirmish.studies.planning.telling import told
from skirmish.studies.planning.writing import as_changes, as_text

PRUNING, LEVELS, WORTH = 0.12, 0.1, 0.08
"""Shares of the fights. The search has the rest."""
SITING = 0.2
"""The share that goes to the places to start in, if there are any to choose between."""
CLOSE_CALL = 0.06
"""The share that is added to LEVELS if no plan is clearly better. Most of it comes out of WORTH."""
CROSSING = 0.25
"""Of the fights for the enemy's last replies, the share for trying each against every plan."""


@dataclass
class Contest:
    job: Job
    matchup: Matchup
    aim: Aim
    own: Choices
    enemy: Choices | None
    """If they are to reply."""
    turns: int
    tried: int = 0
    answers: list[Plan] = field(default_factory=list)
    """The enemy's replies so far."""
    evidence: Evidence | None = None
    """Of the side's search, if that was against the written orders alone."""

    def found(self, fights: int) -> Json:
        written, siting = self.own.as_written, Arena(self.job, self.matchup, self.own, self.aim, "sites")
        sites = best_sites(siting, int(fights * SITING))
        choosing = max(fights * (1 - LEVELS - WORTH) - siting.spent, fights / 2)
        # The side searches in each turn. The enemy replies in each, and in the last to every plan, as written too.
        each = int(choosing / (2 * self.turns - 1 + MOST_PLANS / 2) if self.enemy else choosing)
        plans = self._plans(each, 0, list(sites.values()))
        for turn in range(1, self.turns):
            self._reply(plans[0], each, f"reply {turn}")
            plans = self._plans(each, turn, plans)
        arms = len({written, *plans}) * (2 if self.enemy else 1) + len(sites)
        figures = Figures(self.job, self.matchup, self.own, self.aim, int(fights * LEVELS / arms))
        found = [plan for plan in (*plans, *sites.values()) if plan != written]
        plans = ranked(figures, found, self.evidence)[:MOST_PLANS]
        if self.turns > 1:
            # They were fitted to the enemy's replies, and may rightly do worse against these orders.
            plans = [without_repeats(plan, self.own) for plan in plans]
            for_worth = _runs_each(figures, plans, fights * WORTH)
        else:
            plans, for_worth = self._borne_out(figures, plans, fights, len(sites))
        replies = self._worst_replies([written, *plans], each * MOST_PLANS // 2) if self.enemy else {}
        replies = {plan: self._if_it_tells(figures, plan, reply) for plan, reply in replies.items()}
        return {"tried": self.tried} | told(figures, plans, for_worth, replies, sites)

    def _borne_out(self, figures: Figures, plans: list[Plan], fights: int, sites: int) -> tuple[list[Plan], int]:
        """Those that are clearly better than the written orders, and the runs for each worth.

        If the first is not, it gets more fights, and is then kept if it is ahead at all and no other is clearly so.
        """
        sure, for_worth = _clearly_better(figures, plans), fights * WORTH
        if plans and plans[0] not in sure:
            plans = [plans[0], *sure]
            figures.runs += int(fights * CLOSE_CALL / ((1 + len(plans)) * (2 if self.enemy else 1) + sites))
            for_worth /= 2
            sure = _clearly_better(figures, plans) or plans[:1] * is_ahead(figures, plans[0], self.evidence)
        runs = _runs_each(figures, sure, for_worth)
        short = [without_idle_orders(figures, plan, runs) for plan in sure]
        return in_order(figures, ranked(figures, short, self.evidence)), runs

    def _worst_replies(self, plans: Sequence[Plan], fights: int) -> dict[Plan, Json]:
        """A reply that was found for one plan may be the worst for another too, so each meets them all."""
        assert self.enemy
        for number, plan in enumerate(plans):
            self._reply(plan, int(fights * (1 - CROSSING) / len(plans)), f"last reply {number}")
        replies = list(dict.fromkeys([self.enemy.as_written, *self.answers]))
        dice = range(max(FEWEST_RUNS, int(fights * CROSSING / (len(plans) * len(replies)))))
        worst = {}
        for plan in plans:
            own = as_changes(plan, self.own)
            arms = [(own | as_changes(reply, self.enemy), dice) for reply in replies]
            played = play_changes(self.job, self.matchup, arms, self.aim.measures, self.job.other_seed("crossing"))
            # Where the measure cannot tell them apart, the losses do.
            results = [[self.aim.each_fight(each, stage).mean() for stage in (JUDGING, SEARCHING)] for each in played]
            worst[plan] = described(replies[results.index(min(results))], self.enemy, own)
        return worst

    def _if_it_tells(self, figures: Figures, plan: Plan, reply: Json) -> Json:
        """A reply that does the enemy more harm than good on the fresh dice gives way to their own orders."""
        assert self.enemy
        own = as_changes(plan, self.own)
        against, without = (
            self.aim.each_fight(each, JUDGING).mean() for each in figures.play([own | reply["set"], own])
        )
        return reply if against <= without else described(self.enemy.as_written, self.enemy, own)

    def _plans(self, fights: int, turn: int, known: Sequence[Plan]) -> list[Plan]:
        """Against all that the enemy has been seen to do, so that a plan does not merely beat their last reply."""
        against = [{}, *(as_changes(answer, self.enemy) for answer in self.answers if self.enemy)]
        arena = Arena(self.job, self.matchup, self.own, self.aim, f"search {turn}", against)
        return self._searched(arena, fights, MOST_PLANS, known)

    def _reply(self, plan: Plan, fights: int, name: str) -> Plan:
        assert self.enemy
        against: list[Changes] = [as_changes(plan, self.own)]
        arena = Arena(self.job, self.matchup, self.enemy, self.aim.opposed(self.enemy.sides[0]), name, against)
        (reply,) = self._searched(arena, fights, 1, list(dict.fromkeys(self.answers)))
        self.answers.append(reply)
        return reply

    def _searched(self, arena: Arena, fights: int, most: int, known: Sequence[Plan]) -> list[Plan]:
        pruning = int(fights * PRUNING / (1 - LEVELS - WORTH))
        evidence = Evidence(arena)
        search = Search(evidence, fights - pruning, partial(self._tell, arena))
        plans = pruned(evidence, search.best(most, known), pruning) or [arena.choices.as_written]
        self.tried += len(evidence.played)
        if arena.choices is self.own and self.turns <= 1:
            self.evidence = evidence
            # Anyone would have tried a doctrine, so the fresh dice get a say before the likeliest are passed over.
            plain = [
                each for each in search.best_ready_made() if each not in plans and evidence.might_beat(each, plans[0])
            ]
            plans += plain[: most + 1 - len(plans)]
        return plans

    def _tell(self, arena: Arena, plan: Plan, scores: Scores) -> None:
        aim = arena.aim
        scale, unit = (100, "%") if aim.measure.is_chance else (1, "")
        about = amount(level_of(aim, scores, aim.measure), scale, unit=unit, bounds=False)
        self.job.tell(f"Best so far for {aim.side}, at about {about}: {as_text(plan, arena.choices)}")


def _clearly_better(figures: Figures, plans: Sequence[Plan]) -> list[Plan]:
    """Than the written orders."""
    played = figures.of([written := figures.choices.as_written, *plans])
    return [plan for plan in plans if clearly_better(figures, played[plan], played[written])]


def _runs_each(figures: Figures, plans: Sequence[Plan], fights: float) -> int:
    """For the worth of each order."""
    return min(figures.runs, max(FEWEST_RUNS, int(fights / max(1, sum(len(steps_of(plan)) for plan in plans)))))
