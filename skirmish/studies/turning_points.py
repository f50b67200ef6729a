"""`turning-points`: the odds after each step of one fight, from many continuations."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import NormalDist

from skirmish import events as ev
from skirmish.batch.chunks import Matchup, Tactics, Wants
from skirmish.batch.intervals import Json, Z
from skirmish.batch.job import Job, run_job
from skirmish.batch.measures import Measure, parse_measure
from skirmish.batch.options import Options
from skirmish.batch.trials import play_trials, runs_for
from skirmish.batch.wording import amount, change, level
from skirmish.errors import concerning
from skirmish.play import Record
from skirmish.scenario.model.script import Step
from skirmish.studies.results import Study
from skirmish.studies.steps import scripted, step_ends, told, told_in_brief

USUAL_RUNS = 1000
MOST_TURNING_POINTS = 5
LONG_FIGHT = 400
"""With more steps than this, quiet ones are taken together unless the caller asks for all."""


def turning_points(
    record: Record,
    options: Options,
    measure: str | None = None,
    tactics: Tactics = None,
    most_points: int | None = None,
    all_steps: bool = False,
) -> Study:
    """Each step's `events` is how many of the record's events have happened once it is over.

    With more steps than `most_points`, some are taken together, and the last of them stands for the stretch.
    """
    prepared = scripted(record)
    script, matchup = prepared.spec.script, Matchup.of(prepared, tactics=tactics)
    with concerning("measure"):
        measured = parse_measure(measure, matchup.cast)
    ends = step_ends(script, record.events, matchup.cast)
    thinned = len(script) > (most_points or LONG_FIGHT) and not all_steps
    stops = _eventful(script, record.events, ends) if thinned else list(range(len(script) + 1))
    if most_points and len(stops) - 1 > most_points:
        stops = [stops[point * (len(stops) - 1) // most_points] for point in range(most_points + 1)]
    matchups = [matchup.at_step(stop) for stop in stops]
    texts = ["Start."] + [
        told(script[before], record.events[ends[before] : ends[stop]])
        if stop == before + 1
        else told_in_brief(record.events[ends[before] : ends[stop]])
        for before, stop in pairwise(stops)
    ]

    def work(job: Job) -> Json:
        runs = runs_for(job, matchups, [measured], usual=USUAL_RUNS)
        # On the fight's own seed, one of the continuations would be the fight itself.
        dice = job.other_seed("continuations")
        trials = play_trials(job, matchups, Wants(measures=(measured,)), runs, "previous", dice)
        steps: list[Json] = [
            {
                "step": number,
                "round": record.events[ends[number] - 1].round if ends[number] else 0,
                "events": ends[number],
                "text": text,
                "level": measured.estimate(trial.levels[measured]),
                "swing": trial.differences[measured].estimate() if number else None,
            }
            for number, text, trial in zip(stops, texts, trials, strict=True)
        ]
        clear = [step for step in steps[1:] if _stands_out(step["swing"], len(steps) - 1)]
        largest = sorted(clear, key=lambda step: -abs(step["swing"]["value"]))[:MOST_TURNING_POINTS]
        job.keep("The fight", record)
        return {
            "answer": _answer(steps, largest, measured, runs, record.outcome is not None),
            "runs": runs,
            "measure": measured.described(),
            "fight": {"seed": record.seed, "run": record.run, "replayed": record.replayed, "outcome": record.outcome},
            "luck": _luck(steps, record.outcome is not None),
            "turning_points": [step["step"] for step in largest],
            "notes": ["This is a long fight, so quiet steps are taken together. --all-steps parts them."] * thinned,
            "steps": steps,
        }

    question = {"measure": measured.described()["name"], "all steps": all_steps}
    return Study(run_job("turning-points", question, prepared, matchup, options, work), options.out)


def _eventful(script: Sequence[Step], events: Sequence[ev.Event], ends: list[int]) -> list[int]:
    """The moments before each round, and on either side of each step in which someone is hit, comes or goes."""
    stops = {0, len(script)}
    for before, step in enumerate(script):
        if any(
            isinstance(e, ev.Hit | ev.Entered | ev.Left | ev.Escaped | ev.Ruled)
            for e in events[ends[before] : ends[before + 1]]
        ):
            stops |= {before, before + 1}
        elif step.round is not None:
            stops.add(before)
    return sorted(stops)


def _stands_out(swing: Json, among: int) -> bool:
    """One step in twenty would seem to matter by chance alone, so the bar rises with their number (Bonferroni)."""
    error = (swing["high"] - swing["low"]) / (2 * Z)
    return bool(abs(swing["value"]) > NormalDist().inv_cdf(1 - 0.025 / among) * error)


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
