"""`turning-points`: the odds after each step of one fight, from many continuations."""

from itertools import pairwise

from skirmish.batch.chunks import Arm, Tactics, Wants
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job, run_job
from skirmish.batch.measures import Measure, parse_measure
from skirmish.batch.options import Options
from skirmish.batch.trials import play_trials, runs_for
from skirmish.batch.wording import amount, change, level
from skirmish.play import Record
from skirmish.studies.results import Study
from skirmish.studies.steps import scripted, step_ends, told, told_in_brief

USUAL_RUNS = 1000
MOST_TURNING_POINTS = 5


def turning_points(
    record: Record,
    options: Options,
    measure: str | None = None,
    tactics: Tactics = None,
    most_points: int | None = None,
) -> Study:
    """Each step's `events` is how many of the record's events have happened once it is over.

    With more steps than `most_points`, evenly spaced ones each stand for the stretch that they end.
    """
    prepared = scripted(record)
    script, arm = prepared.spec.script, Arm.of(prepared, tactics=tactics)
    measured = parse_measure(measure, arm.cast)
    points = min(len(script), most_points or len(script))
    numbers = [point * len(script) // max(1, points) for point in range(points + 1)]
    arms = list(map(arm.at_step, numbers))
    ends = step_ends(script, record.events, arm.cast)
    texts = {0: "Start."}
    for last, number in pairwise(numbers):
        events = record.events[ends[last] : ends[number]]
        texts[number] = told(script[last], events) if number == last + 1 else told_in_brief(events)

    def work(job: Job) -> Json:
        runs = runs_for(job, arms, [measured], usual=USUAL_RUNS)
        # On the fight's own seed, one of the continuations would be the fight itself.
        dice = job.other_seed("continuations")
        trials = play_trials(job, arms, Wants(measures=(measured,)), runs, "previous", dice)
        steps: list[Json] = [
            {
                "step": number,
                "round": record.events[ends[number] - 1].round if ends[number] else 0,
                "events": ends[number],
                "text": texts[number],
                "level": measured.estimate(trial.levels[measured]),
                "swing": trial.differences[measured].estimate() if number else None,
            }
            for number, trial in zip(numbers, trials, strict=True)
        ]
        clear = [step for step in steps[1:] if step["swing"]["clear"]]
        largest = sorted(clear, key=lambda step: -abs(step["swing"]["value"]))[:MOST_TURNING_POINTS]
        job.keep("The fight", record)
        return {
            "answer": _answer(steps, largest, measured, runs, record.outcome is not None),
            "runs": runs,
            "measure": measured.described(),
            "fight": {"seed": record.seed, "run": record.run, "replayed": record.replayed, "outcome": record.outcome},
            "luck": _luck(steps, record.outcome is not None),
            "turning_points": [step["step"] for step in largest],
            "steps": steps,
        }

    question = {"measure": measured.described()["name"]}
    return Study(run_job("turning-points", question, prepared, arm, options, work), options.out)


def _luck(steps: list[Json], over: bool) -> Json:
    """How far the fight ended from what could be expected. Once it is over, only the start is uncertain."""
    start, end = steps[0]["level"], steps[-1]["level"]
    low, high = (end["value"], end["value"]) if over else (end["low"], end["high"])
    return {"value": end["value"] - start["value"], "low": low - start["high"], "high": high - start["low"]}


def _answer(steps: list[Json], largest: list[Json], measured: Measure, runs: int, over: bool) -> str:
    measure = measured.described()
    start, end = (level(step["level"], measure, runs) for step in (steps[0], steps[-1]))
    if over:
        final = steps[-1]["level"]
        end = f"{final['value']:.0%}" if measure["chance"] else amount(final, bounds=False)
    answer = (
        f"At the start, {measure['phrase']} was {start}, and {'at the end' if over else 'where the script stops'} "
        f"{end}: the dice and the choices were worth {change(_luck(steps, over), measure)}."
    )
    if not largest:
        return f"{answer} No one step clearly moved it."
    top = largest[0]
    moved = f"Step {top['step']}, in round {top['round']}, moved it most, by {change(top['swing'], measure)}"
    return f"{answer} {moved}: {top['text']}"
