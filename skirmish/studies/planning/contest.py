"""Sharing out the fights: between searching, pruning and reporting, and between a side and the enemy's replies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from skirmish.batch.chunks import Matchup
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job
from skirmish.batch.wording import amount
from skirmish.studies.planning.aims import JUDGING, Aim, Scores
from skirmish.studies.planning.arena import Arena, Changes
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.evidence import Evidence
from skirmish.studies.planning.figures import Figures, described, level_of
from skirmish.studies.planning.pruning import pruned
from skirmish.studies.planning.search import Search
from skirmish.studies.planning.tasks import Plan, steps_of
from skirmish.studies.planning.writing import as_changes, as_text, waits_for_the_enemy

MOST_PLANS = 3
PRUNING, LEVELS, WORTH = 0.12, 0.1, 0.08
"""Shares of the fights. The search has the rest."""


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

    def found(self, fights: int) -> Json:
        choosing = fights * (1 - LEVELS - WORTH)
        # The side searches in each turn. The enemy replies in each, and in the last to every plan, as written too.
        each = int(choosing / (2 * self.turns - 1 + MOST_PLANS / 2) if self.enemy else choosing)
        plans = self._plans(each, 0, [])
        for turn in range(1, self.turns):
            self._reply(plans[0], each, f"reply {turn}")
            plans = self._plans(each, turn, plans)
        arms = (1 + len(plans)) * (2 if self.enemy else 1)
        figures = Figures(self.job, self.matchup, self.aim, int(fights * LEVELS / arms))
        written, *scores = figures.play([as_changes(plan, self.own) for plan in (self.own.as_written, *plans)])
        played = dict(zip(plans, scores, strict=True))
        plans = self._worth_telling(figures, played, written) or [self.own.as_written]
        played[self.own.as_written] = written
        for_worth = int(fights * WORTH / max(1, sum(len(steps_of(plan)) for plan in plans)))
        told: list[Json] = []
        for number, plan in enumerate(plans, 1):
            about: Json = {"name": f"plan {number}"} | described(plan, self.own, {}) | figures.levels(played[plan])
            about["gain"] = figures.difference(played[plan], written)
            about["orders"] = figures.worth(plan, self.own, played[plan], for_worth)
            about["run"] = figures.typical_run(played[plan], [each["run"] for each in told])
            about["waits"] = waits_for_the_enemy(plan, self.own)
            told.append(about)
        base = figures.levels(written)
        answered = dict(zip(plans, told, strict=True))
        for plan, about in ({self.own.as_written: base} | answered).items() if self.enemy else ():
            share = each * MOST_PLANS // (2 * len({self.own.as_written, *plans}))
            about["reply"] = self._answered(figures, plan, played[plan], share, about.get("name", "as written"))
        return {"runs": figures.runs, "tried": self.tried, "base": base["level"], "written": base, "plans": told}

    def _answered(self, figures: Figures, plan: Plan, scores: Scores, fights: int, name: str) -> Json:
        assert self.enemy
        changes = as_changes(plan, self.own)
        reply = described(self._reply(plan, fights, name), self.enemy, changes)
        (against,) = figures.play([changes | reply["set"]])
        return reply | figures.levels(against) | {"change": figures.difference(against, scores)}

    def _worth_telling(self, figures: Figures, played: dict[Plan, Scores], written: Scores) -> list[Plan]:
        """The best first."""

        def merit(scores: Scores) -> tuple[bool, float]:
            met = all(limit["met"] for limit in figures.levels(scores)["limits"])
            return met, float(self.aim.each_fight(scores, JUDGING).mean()) if met else self.aim.score(scores, JUDGING)

        ranked = sorted(played, key=lambda plan: merit(played[plan]), reverse=True)
        if self.turns > 1:
            return ranked  # They were fitted to the enemy's replies, and may rightly do worse against these orders.
        gains = {plan: figures.difference(scores, written) for plan, scores in played.items()}
        better = [plan for plan in ranked if merit(played[plan]) > merit(written)]
        sure = [plan for plan in better if gains[plan]["clear"] or not merit(written)[0]]
        # These dice are few, so the search's own choice stands unless they clearly refute it.
        first = next(iter(played))
        return sure or better[:1] or [first] * bool(gains[first]["changed"] and not gains[first]["clear"])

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
        best = Search(evidence, fights - pruning, partial(self._tell, arena)).best(most, known)
        short = pruned(evidence, best, pruning)
        self.tried += len(evidence.played)
        return short or [arena.choices.as_written]

    def _tell(self, arena: Arena, plan: Plan, scores: Scores) -> None:
        aim = arena.aim
        scale, unit = (100, "%") if aim.measure.is_chance else (1, "")
        about = amount(level_of(aim, scores, aim.measure), scale, unit=unit, bounds=False)
        self.job.tell(f"Best so far for {aim.side}, at about {about}: {as_text(plan, arena.choices)}")
