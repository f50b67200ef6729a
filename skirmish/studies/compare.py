"""`compare`: variants on the same dice, with their differences taken fight by fight."""

from collections.abc import Iterable, Mapping

from skirmish.batch.chunks import Matchup, Wants
from skirmish.batch.doubts import doubt_among, without_a_fight
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job, run_job
from skirmish.batch.measures import Measure, outcome_measures, parse_measure
from skirmish.batch.options import Options
from skirmish.batch.summary import brief_summary
from skirmish.batch.trials import Trial, play_trials, runs_for
from skirmish.batch.wording import change, level
from skirmish.errors import BadInput, Problem, concerning
from skirmish.output.alterations import alterations
from skirmish.output.text import counted
from skirmish.prepare import Prepared
from skirmish.scenario.document import Document, parse_setting
from skirmish.scenario.shapes import entry
from skirmish.scenario.spelling import fold, quoted
from skirmish.scenario.tree import plain
from skirmish.scenario.variant_slips import variant_slips
from skirmish.studies.factors import Changes
from skirmish.studies.findings import first_is, label, ranked_variants
from skirmish.studies.results import Study

Variants = Iterable[str] | Mapping[str, Changes] | None
"""Names from the file, or `PATH=VALUE`; or new variants by name; or nothing, for all in the file."""


def compare(
    prepared: Prepared, matchup: Matchup, options: Options, variants: Variants, base: str | None, measure: str | None
) -> Study:
    documents = _documents(matchup.document, variants, base or "base")
    matchups = {
        name: matchup if found is matchup.document else matchup.of_document(found, prepared)
        for name, found in documents.items()
    }
    with concerning("measure"):
        measured = parse_measure(measure, next(iter(matchups.values())).cast)
        for name, each in matchups.items():
            measured.check(each.cast, quoted(name))
    changes = plain(variants) if isinstance(variants, Mapping) else None
    question = {"variants": list(matchups), "changes": changes, "measure": measured.described()["name"]}
    slips = (slip for name in matchups if name not in (changes or ()) for slip in variant_slips(matchup.document, name))
    notes = [f"{slip.cause} {slip.remedy}".strip() for slip in slips]

    altered = {name: list(alterations(each, since=matchup.document)) for name, each in documents.items()}
    labels = {
        name: each["words"][0]
        for name in documents
        for each in altered[name]
        if "=" in name and each["variant"] is None and name not in (changes or ())
    }

    def work(job: Job) -> Json:
        found = compared(job, matchups, measured, job.seed, {"altered": altered, "labels": labels})
        return found | {"ranking": ranked_variants(found)} | ({"notes": notes} if notes else {})

    return Study(run_job("compare", question, prepared, matchup, options, work), options.out)


@concerning("variants")
def _documents(document: Document, variants: Variants, base: str) -> dict[str, Document]:
    def named(name: str) -> tuple[str, Document]:
        if isinstance(variants, Mapping) and name in variants:
            return name, document.altered(variants[name], f"variant {quoted(name)}:")
        if found := entry(document.variants, name):
            return str(found[0]), document.variant(name)
        if "=" in name:
            return name, document.altered(dict([parse_setting(name)]), "--variant")
        return "base" if fold(name) == "base" else name, document.variant(name)

    if variants is None:
        variants = ["base", *map(str, document.variants)]
    with concerning("base"):
        documents = dict([named(base)])
    documents.update(map(named, [variants] if isinstance(variants, str) else variants))
    if len(documents) < 2:
        remedy = "Write `variants:` in the scenario, or name a change with --variant PATH=VALUE."
        raise BadInput(Problem("There is nothing to compare it with.", remedy, document.source))
    return documents


def compared(job: Job, matchups: dict[str, Matchup], measure: Measure, seed: int, about: Json) -> Json:
    """Each arm, and how each differs from the first. `about` is what the summary says of them besides."""
    base, *names = matchups
    played, cast = list(matchups.values()), matchups[base].cast
    outcomes = outcome_measures(cast)
    losses = {side: Measure("losses", side) for side in cast.sides}
    wants = Wants("brief", tuple(dict.fromkeys([measure, *outcomes.values(), *losses.values()])))
    runs = runs_for(job, played, [measure], "first")
    trials = dict(zip(matchups, play_trials(job, played, wants, runs, "first", seed), strict=True))

    def differences(measures: dict[str, Measure]) -> Json:
        return {name: {key: trials[name].differences[m].estimate() for key, m in measures.items()} for name in names}

    batches = {name: brief_summary(trial.tally, matchups[name].cast, job.seed) for name, trial in trials.items()}
    found = {
        "doubt": doubt_among(list(batches.values()), [f"in '{label(about, name)}'" for name in batches], "variant"),
        "runs": runs,
        "from_step": matchups[base].start.steps,
        "measure": measure.described(),
        "base": base,
        "levels": {name: measure.estimate(trial.levels[measure]) for name, trial in trials.items()},
        "effects": {name: trials[name].differences[measure].estimate() for name in names},
        "differences": differences(outcomes),
        "losses": differences(losses),
        "changed_run": {name: _changed_run(trials[name], [measure, *outcomes.values()], outcomes) for name in names},
        "variants": batches,
    } | about
    return {"answer": _answer(found)} | found


def _changed_run(trial: Trial, measures: list[Measure], outcomes: dict[str, Measure]) -> int | None:
    """A fight with another winner, and if possible one that went the way that most such fights did."""
    for difference in (trial.differences[measure] for measure in measures if measure in outcomes.values()):
        if difference.first_run:
            return difference.first_run[1 if difference.spread[1] >= difference.spread[-1] else -1]
    return None


def _answer(found: Json) -> str:
    measure, runs, levels = found["measure"], found["runs"], found["levels"]
    base, ranked = found["base"], ranked_variants(found)
    sentences = [f"In '{label(found, base)}', {measure['phrase']} is {level(levels[base], measure, runs)}."]
    if len(ranked) > 2 and levels[ranked[0]]["value"] != levels[ranked[1]]["value"]:
        top = level(levels[ranked[0]], measure, runs)
        sentences.append(f"It came out {first_is(measure)} in '{label(found, ranked[0])}', at {top}.")
    for name, effect in ((label(found, name), found["effects"][name]) for name in ranked if name != base):
        if not effect["changed"]:
            sentences.append(f"'{name}' makes no difference to it in any of {counted(runs, 'fight')}.")
        elif effect["clear"]:
            sentences.append(f"'{name}' {'raises' if effect['value'] > 0 else 'lowers'} it: {change(effect, measure)}.")
        else:
            sentences.append(f"'{name}' is too close to call: {change(effect, measure)}.")
    for name, batch in found["variants"].items():
        sentences += without_a_fight(batch["no_attack"], runs, f"of the fights of '{label(found, name)}'")
    return " ".join(sentences)
