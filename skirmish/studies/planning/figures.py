"""What is reported of the chosen plans. It is all from the job's own dice, which the search never saw."""

from collections.abc import Sequence

import numpy as np

from skirmish.batch.chunks import Matchup
from skirmish.batch.intervals import Json, Spread
from skirmish.batch.job import Job
from skirmish.batch.measures import Measure
from skirmish.batch.trials import Difference
from skirmish.prepare import prepare_again
from skirmish.studies.planning.aims import UNDECIDED, Aim, Scores
from skirmish.studies.planning.arena import Changes, play_changes
from skirmish.studies.planning.arrows import arrows_of, starts_on_map
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.tasks import Plan, steps_of, without
from skirmish.studies.planning.writing import as_changes, as_text, who, with_short_paths

FEWEST_RUNS = 20


def level_of(aim: Aim, scores: Scores, measure: Measure) -> Json:
    return measure.estimate(Spread(aim.row(scores, measure).tolist()))


class Figures:
    def __init__(self, job: Job, matchup: Matchup, aim: Aim, runs: int) -> None:
        self.job, self.matchup, self.aim, self.runs = job, matchup, aim, max(FEWEST_RUNS, runs)

    def play(self, arms: Sequence[Changes], runs: int | None = None) -> list[Scores]:
        dice = range(runs or self.runs)
        return play_changes(self.job, self.matchup, [(arm, dice) for arm in arms], self.aim.measures, self.job.seed)

    def levels(self, scores: Scores) -> Json:
        aim = self.aim
        limits = [(limit, level_of(aim, scores, limit.measure)) for limit in aim.limits]
        return {
            "level": level_of(aim, scores, aim.measure),
            "wins": level_of(aim, scores, Measure("wins", aim.side)),
            "losses": level_of(aim, scores, Measure("losses", aim.side)),
            "undecided": level_of(aim, scores, UNDECIDED),
            "limits": [{"level": at, "met": limit.way * (at["value"] - limit.bound) >= 0} for limit, at in limits],
        }

    def difference(self, scores: Scores, other: Scores) -> Json:
        """On as many fights as they share."""
        difference = Difference(self.aim.measure.is_chance)
        difference.add(scores[0, : other.shape[1]], other[0])
        return difference.estimate()

    def worth(self, plan: Plan, choices: Choices, scores: Scores, runs: int) -> list[Json]:
        """What the plan loses without each of its orders."""
        steps = steps_of(plan)
        arms = [as_changes(without(plan, [step]), choices) for step in steps]
        return [
            {"who": who(units, plan, choices), "text": plan[units[0]].parts[kind].words}
            | {"worth": self.difference(scores, less)}
            for (units, kind), less in zip(steps, self.play(arms, min(self.runs, max(FEWEST_RUNS, runs))), strict=True)
        ]

    def typical_run(self, scores: Scores, taken: Sequence[int]) -> int:
        """With the usual result, and losses near the usual. Logs are kept by run, so no two plans share one."""
        gaps = np.abs(scores - np.median(scores, axis=1, keepdims=True)) / (scores.std(axis=1, keepdims=True) + 1e-9)
        order = np.argsort(np.round(gaps.sum(axis=0) + 10 * gaps[0], 6), kind="stable")
        return next(int(run) for run in order.tolist() if run not in taken)


def described(plan: Plan, choices: Choices, against: Changes) -> Json:
    """`against` is the other side's changes."""
    changes, prepared = as_changes(plan, choices), choices.prepared
    changed = prepare_again(prepared, prepared.document.changed(against | changes))
    on_map = {"arrows": arrows_of(changed, choices.sides), "starts": starts_on_map(changed)}
    return {"text": as_text(plan, choices), "set": with_short_paths(changes, prepared.document)} | on_map
