"""`sensitivity`: changes ranked by what they are worth, one at a time or as Sobol indices."""

from collections.abc import Callable

from skirmish.batch.chunks import Matchup, Wants
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job, run_job
from skirmish.batch.measures import Measure, parse_measure
from skirmish.batch.options import Options
from skirmish.batch.trials import play_trials, runs_for
from skirmish.batch.wording import change, level
from skirmish.errors import BadInput, Problem, concerning
from skirmish.output.text import counted
from skirmish.prepare import Prepared
from skirmish.studies.factors import Vary, read_factors
from skirmish.studies.findings import label
from skirmish.studies.levers import EXACT, Lever, usual_levers
from skirmish.studies.results import Study
from skirmish.studies.sweep import asked, changed_arm

ON_EXACT = "Wound figures are measured on the exact chart, since a dice chart rounds small changes away."


def sensitivity(
    prepared: Prepared,
    matchup: Matchup,
    options: Options,
    vary: Vary | None,
    measure: str | None,
    sobol: bool = False,
    samples: int | None = None,
) -> Study:
    with concerning("samples"):
        if samples is not None and not sobol:
            raise BadInput(Problem("--samples is for Sobol indices.", "Add --sobol, or leave it out."))
    factors = read_factors(matchup.document, vary or {})
    with concerning("measure"):
        measured = parse_measure(measure, matchup.cast)
    notes = [factor.note for factor in factors if factor.note]
    levers = list(map(Lever.of, factors)) or _possible(
        prepared, usual_levers(prepared, measured), matchup, measured, notes
    )
    if any(lever.exact for lever in levers):
        notes.append(ON_EXACT)
    labels = {"labels": {name: words for lever in levers for name, words in lever.labels(matchup.document).items()}}
    if sobol:
        from skirmish.studies.sobol import sobol_indices

        find = sobol_indices(prepared, matchup, levers, labels, measured, samples)
    else:
        find = _one_at_a_time(prepared, matchup, levers, labels, measured)
    common = {"from_step": matchup.start.steps, "measure": measured.described(), "notes": notes} | labels
    question = {"vary": asked(factors), "measure": measured.described()["name"], "samples": samples}
    kind = "sobol" if sobol else "sensitivity"
    return Study(run_job(kind, question, prepared, matchup, options, lambda job: find(job) | common), options.out)


def _possible(
    prepared: Prepared, levers: list[Lever], matchup: Matchup, measure: Measure, notes: list[str]
) -> list[Lever]:
    """Nobody asked for these, so one that the scenario does not allow is left out, with a note."""
    possible = []
    for lever in levers:
        try:
            for changes in lever.settings.values():
                changed_arm(prepared, matchup, changes, measure)
            possible.append(lever)
        except BadInput as error:
            name = lever.labels(matchup.document).get(lever.name, lever.name)
            notes.append(f"'{name}' was left out. {error.problems[0].cause}")
    return possible


def _one_at_a_time(
    prepared: Prepared, matchup: Matchup, levers: list[Lever], labels: Json, measure: Measure
) -> Callable[[Job], Json]:
    groups = []
    for exact in sorted({lever.exact for lever in levers}):
        base = changed_arm(prepared, matchup, EXACT, measure) if exact else matchup
        settings = [setting for lever in levers if lever.exact == exact for setting in lever.settings.items()]
        groups.append(
            (exact, settings, [base, *(changed_arm(prepared, base, changes, measure) for _, changes in settings)])
        )

    def work(job: Job) -> Json:
        runs = max(runs_for(job, matchups, [measure], "first") for _, _, matchups in groups)
        levels: list[Json] = []
        ranked: list[Json] = []
        for exact, settings, matchups in groups:
            base, *trials = play_trials(job, matchups, Wants(measures=(measure,)), runs, "first")
            levels.append(measure.estimate(base.levels[measure]))
            for (name, changes), trial in zip(settings, trials, strict=True):
                found = {
                    "level": measure.estimate(trial.levels[measure]),
                    "effect": trial.differences[measure].estimate(),
                }
                ranked.append({"name": name, "set": changes, "exact_chart": exact, "base": levels[-1]} | found)
        ranked.sort(key=lambda each: -abs(each["effect"]["value"]))
        answer = _answer(levels[0], ranked, labels, measure.described(), runs)
        return {"answer": answer, "runs": runs, "level": levels[0], "changes": ranked}

    return work


def _answer(base: Json, ranked: list[Json], labels: Json, measure: Json, runs: int) -> str:
    clear = [each for each in ranked if each["effect"]["clear"]]
    sentences = [f"As it stands, {measure['phrase']} is {level(base, measure, runs)}."]
    for each, words in zip(clear, ("The largest effect is from", "Next is"), strict=False):
        sentences.append(f"{words} '{label(labels, each['name'])}': {change(each['effect'], measure)}.")
    if unclear := len(ranked) - len(clear):
        sentences.append(f"Of {counted(len(ranked), 'change')}, {unclear} made no clear difference.")
    return " ".join(sentences)
