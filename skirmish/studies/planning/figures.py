"""What is reported of the chosen plans. It is all from the job's own dice, which the search never saw."""

from collections.abc import Sequence

import numpy as np

from skirmish.batch.chunks import Matchup
from skirmish.batch.intervals import Json, Spread
from skirmish.batch.job import Job
from skirmish.batch.measures import Measure
from skirmish.batch.trials import Difference
from skirmish.prepare import prepare_again
from skirmish.studies.planning.aims import UNDECIDED, Aim, Limit, Scores
from skirmish.studies.planning.arena import Changes, play_changes
from skirmish.studies.planning.arrows import arrows_of, squares_named, starts_on_map
from skirmish.studies.planning.choices import Choices
from skirmish.studies.planning.clock import ENDING, time_ran_out
from skirmish.studies.planning.tasks import Plan, steps_of, without
from skirmish.studies.planning.writing import as_changes, as_text, who, with_short_paths, words_of

FEWEST_RUNS = 20


def level_of(aim: Aim, scores: Scores, measure: Measure) -> Json:
    return measure.estimate(Spread(aim.row(scores, measure).tolist()))


class Figures:
    def __init__(self, job: Job, matchup: Matchup, choices: Choices, aim: Aim, runs: int) -> None:
        self.job, self.matchup, self.choices, self.aim, self.runs = job, matchup, choices, aim, max(FEWEST_RUNS, runs)
        self._played: dict[str, Scores] = {}

    def play(self, arms: Sequence[Changes], runs: int | None = None) -> list[Scores]:
        """The aim's rows, and then those of ENDING. No fight is played twice."""
        measures, runs = (*self.aim.measures, *ENDING), runs or self.runs
        had = {repr(arm): self._played.get(repr(arm), np.zeros((len(measures), 0), np.int64)) for arm in arms}
        due = {repr(arm): (arm, dice) for arm in arms if (dice := range(had[repr(arm)].shape[1], runs))}
        found = play_changes(self.job, self.matchup, list(due.values()), measures, self.job.seed)
        self._played |= {key: np.hstack([had[key], scores]) for key, scores in zip(due, found, strict=True)}
        return [self._played[repr(arm)][:, :runs] for arm in arms]

    def of(self, plans: Sequence[Plan], runs: int | None = None) -> dict[Plan, Scores]:
        return dict(zip(plans, self.play([as_changes(plan, self.choices) for plan in plans], runs), strict=True))

    def levels(self, scores: Scores) -> Json:
        aim, wins = self.aim, Measure("wins", self.aim.side)
        by_the_clock = aim.row(scores, wins) * time_ran_out(self.choices.prepared, aim.side, scores[-len(ENDING) :])
        return {
            "level": level_of(aim, scores, aim.measure),
            "wins": level_of(aim, scores, wins),
            "clock": wins.estimate(Spread(by_the_clock.tolist())),
            "losses": level_of(aim, scores, Measure("losses", aim.side)),
            "undecided": level_of(aim, scores, UNDECIDED),
            "limits": [_kept(limit, level_of(aim, scores, limit.measure)) for limit in aim.limits],
        }

    def difference(self, scores: Scores, other: Scores, measure: Measure | None = None) -> Json:
        """On as many fights as they share."""
        measure = measure or self.aim.measure
        difference = Difference(measure.is_chance)
        difference.add(self.aim.row(scores, measure)[: other.shape[1]], self.aim.row(other, measure))
        return difference.estimate()

    def worth(self, plan: Plan, runs: int) -> list[Json]:
        """What the plan loses without each of its orders. One that seems to change nothing gets all the fights."""
        scores, steps, found = self.of([plan])[plan], steps_of(plan), []
        few = self.of([without(plan, [step]) for step in steps], runs)
        for step in steps:
            less = few[shorter := without(plan, [step])]
            if not self.difference(scores, less)["changed"]:
                less = self.of([shorter])[shorter]
            words = words_of(step.units, plan, self.choices)[step.kind]
            about = {"who": who(step.units, plan, self.choices), "text": words}
            found.append(about | {"worth": self.difference(scores, less), "runs": less.shape[1]})
        return found

    def typical_run(self, scores: Scores, taken: Sequence[int]) -> int:
        """With the usual result, and losses near the usual. Logs are kept by run, so no two plans share one."""
        gaps = np.abs(scores - np.median(scores, axis=1, keepdims=True)) / (scores.std(axis=1, keepdims=True) + 1e-9)
        order = np.argsort(np.round(gaps.sum(axis=0) + 10 * gaps[0], 6), kind="stable")
        return next(int(run) for run in order.tolist() if run not in taken)


def _kept(limit: Limit, level: Json) -> Json:
    """It is `sure` if the whole interval is on one side of the bound."""
    inside = {end: limit.way * (level[end] - limit.bound) >= 0 for end in ("value", "low", "high")}
    return {"level": level, "met": inside["value"], "sure": inside["low"] == inside["high"]}


def described(plan: Plan, choices: Choices, against: Changes) -> Json:
    """`against` is the other side's changes."""
    changes, prepared = as_changes(plan, choices), choices.prepared
    changed = prepare_again(prepared, prepared.document.changed(against | changes))
    on_map = {"arrows": arrows_of(changed, choices.sides), "starts": starts_on_map(changed)}
    on_map["squares"] = squares_named(plan, choices)
    return {"text": as_text(plan, choices), "set": with_short_paths(changes, prepared.document)} | on_map
