"""`solve`: the value that gives the odds that are wanted."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from skirmish.batch.chunks import Matchup, Wants
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job, run_job
from skirmish.batch.measures import Measure, parse_measure
from skirmish.batch.options import Options
from skirmish.batch.trials import play_trials, runs_for
from skirmish.batch.wording import level
from skirmish.errors import BadInput, Problem, concerning
from skirmish.output.text import listed
from skirmish.prepare import Prepared
from skirmish.scenario.spelling import quoted
from skirmish.scenario.values import Refusal, parse_number, parse_percent
from skirmish.studies.factors import Vary, labelled, read_factors
from skirmish.studies.findings import setting
from skirmish.studies.results import Study
from skirmish.studies.sweep import asked, changed_arm, notes

FINEST = 200
"""The steps into which a range with no step is cut."""


def solve(
    prepared: Prepared, matchup: Matchup, options: Options, vary: Vary, target: float | str, measure: str | None
) -> Study:
    with concerning("vary"):
        if len(vary) != 1:
            raise BadInput(Problem("Solving needs just one value to vary.", "Give one --vary, with a range as 1..12."))
    (factor,) = read_factors(matchup.document, vary)
    with concerning("measure"):
        measured = parse_measure(measure, matchup.cast)
    with concerning("target"):
        wanted = parse_target(target, measured, "--target")
    values = list(dict.fromkeys(factor.at(n / FINEST) for n in range(FINEST + 1)) if factor.span else factor.values)
    ends = 0, len(values) - 1

    @cache
    def arm_at(place: int) -> Matchup:
        return changed_arm(prepared, matchup, {factor.path: values[place]}, measured)

    for end in ends:
        arm_at(end)

    def work(job: Job) -> Json:
        searched: dict[int, Json] = {}
        runs = runs_for(job, [arm_at(place) for place in sorted({*ends, len(values) // 2})], [measured])

        def levels(places: list[int], runs: int, seed: int) -> dict[int, Json]:
            trials = play_trials(job, list(map(arm_at, places)), Wants(measures=(measured,)), runs, seed=seed)
            return {place: measured.estimate(t.levels[measured]) for place, t in zip(places, trials, strict=True)}

        def level_at(place: int) -> Json:
            if place not in searched:
                searched.update(levels([place], runs, job.seed))
            return searched[place]

        rising = level_at(ends[0])["value"] <= level_at(ends[1])["value"]
        low, high = _bracket(len(values), lambda place: _side(level_at(place), wanted) * (1 if rising else -1))
        near = min((p for p in sorted(searched) if low <= p <= high), key=lambda p: abs(searched[p]["value"] - wanted))
        # The search picks values for how their dice fell, so what is reported comes from other dice.
        places = sorted({low, near, high})
        fresh_runs = runs_for(job, list(map(arm_at, places)), [measured])
        fresh = levels(places, fresh_runs, job.other_seed("confirmation"))
        sides = {_side(estimate, wanted) for estimate in fresh.values()}
        nearest = min(fresh, key=lambda place: abs(fresh[place]["value"] - wanted))
        tried = sorted(searched)
        found = {
            "runs": fresh_runs,
            "from_step": matchup.start.steps,
            "measure": measured.described(),
            "path": factor.path,
            "target": wanted,
            "value": values[nearest] if _side(fresh[nearest], wanted) == 0 else None,
            "nearest": values[nearest],
            "bracket": [values[low], values[high]] if low != high else None,
            "confirmed": 0 in sides or len(sides) > 1,
            "confirmation": [{"set": {factor.path: values[p]}, "level": fresh[p]} for p in places],
            "search_runs": runs,
            "search": [{"set": {factor.path: values[p]}, "level": searched[p]} for p in tried],
            "notes": notes([factor], [{factor.path: values[p]} for p in tried], list(map(arm_at, tried)))
            + _unsteady([searched[place] for place in (tried if rising else reversed(tried))]),
        } | labelled([factor])
        return {"answer": _answer(found)} | found

    question = {"vary": asked([factor]), "target": wanted, "measure": measured.described()["name"]}
    return Study(run_job("solve", question, prepared, matchup, options, work), options.out)


def parse_target(target: float | str, measure: Measure, option: str) -> float:
    """For a chance, `70%`, `70` and `0.7` all mean the same."""
    try:
        if not measure.is_chance:
            return parse_number(target)
        percent = parse_percent(target)
    except Refusal as refusal:
        mean = f"'{measure.described()['name']}' is a mean, so give a plain number such as 2.5."
        raise BadInput(Problem(refusal.cause, refusal.remedy if measure.is_chance else mean, option)) from None
    bare = str(target).strip()[-1:].isdigit() and not any(mark in str(target) for mark in ("/", "in"))
    if bare and percent == 1:
        raise BadInput(Problem(f"The target {quoted(target)} could be 1% or 100%.", "Write the one that you mean."))
    return percent if bare and percent < 1 else round(percent / 100, 12)


def _side(estimate: Json, target: float) -> int:
    """1 when clearly above the target, -1 when clearly below it, and otherwise 0."""
    return int(estimate["low"] > target) - int(estimate["high"] < target)


def _bracket(size: int, side: Callable[[int], int]) -> tuple[int, int]:
    """The last place that is clearly short and the first that is clearly past, or else the ends of the range."""
    if side(0) > 0:
        return 0, 0
    if side(size - 1) < 0:
        return size - 1, size - 1
    reached = bisect_left(range(size), 0, key=side)
    return max(0, reached - 1), min(size - 1, bisect_left(range(size), 1, lo=reached, key=side))


def _unsteady(levels: list[Json]) -> list[str]:
    if any(later["high"] < earlier["low"] for n, earlier in enumerate(levels) for later in levels[n:]):
        return ["The measure both rises and falls in this range, so there may be other answers. A sweep shows them."]
    return []


def _answer(found: Json) -> str:
    measure, path = found["measure"], found["path"]
    target = f"{100 * found['target']:.4g}%" if measure["chance"] else f"{found['target']:g}"
    gives = {setting(found, p["set"]): level(p["level"], measure, found["runs"]) for p in found["confirmation"]}
    nearest, all_of_them = (
        setting(found, {path: found["nearest"]}),
        listed(f"{to} with {at}" for at, to in gives.items()),
    )
    aim = f"{measure['phrase']} to {target}"
    if found["value"] is not None:
        fresh = f"On fresh dice it is {gives[nearest]}."
        return f"With {nearest}, {measure['phrase']} is {target}, as near as can be told. {fresh}"
    if found["bracket"] is None:
        return f"Neither end of this range brings {aim}. The nearer is {nearest}, which gives {gives[nearest]}."
    if found["confirmed"]:
        return f"To bring {aim}, the nearest is {nearest}. On fresh dice, it is {all_of_them}."
    return f"Fresh dice did not confirm what brings {aim}: {all_of_them}. Try more runs, or a wider range."
