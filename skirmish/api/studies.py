"""Study files, and results that were kept."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from skirmish.api.scenario import Fight, Scenario
from skirmish.batch.options import OptionArguments
from skirmish.errors import BadInput, Problem, concerning
from skirmish.output.files import reading
from skirmish.output.folder import SUMMARY, read_manifest
from skirmish.output.replacing import unchanged
from skirmish.scenario.tree import plain

if TYPE_CHECKING:
    from skirmish.api.campaign import CampaignOdds
    from skirmish.api.reports import Batch, Study


def run_study(file: str | os.PathLike[str], **options: Unpack[OptionArguments]) -> "Batch | Study":
    """Answer the question in a study file. `runs`, `precision` and `seed` take the place of the file's."""
    from skirmish.studies.study_file import read_study_file

    study = read_study_file(Path(file))
    given = [name for name, value in options.items() if value is not None]
    if options.get("runs") is None and options.get("precision") is None:
        options["runs"], options["precision"] = study.runs, study.precision
    if options.get("seed") is None:
        options["seed"] = study.seed
    arguments = study.arguments()
    with study.explaining(given):
        subject: Scenario | Fight
        subject = scenario = Scenario(study.document(Path(file).parent))
        if study.question in ("turning-points", "what-if"):
            subject = fight_to_study(scenario, options["seed"], arguments.pop("run", None))
        result: Batch | Study = getattr(subject, study.question.replace("-", "_"))(**arguments, **options)
    return type(result)(plain(result.data), result.folder, result._altered)


@concerning("run")
def fight_to_study(scenario: Scenario, seed: int | None, run: int | None) -> Fight:
    """The run that is named, or else the script, or else the first fight of the seed."""
    if run is None and scenario.steps:
        return scenario.replay()
    if seed is None:
        raise BadInput(Problem("There is no telling which fight is meant.", "Name it with --seed, and --run K."))
    return scenario.run(seed, run or 0)


def read_results(folder: str | os.PathLike[str]) -> "Batch | Study | CampaignOdds":
    """A batch, a study or a campaign that was kept with `out`."""
    from skirmish.api.campaign import CampaignOdds
    from skirmish.api.reports import Batch, Study
    from skirmish.batch.results import read_summary

    with unchanged(path := Path(folder).expanduser()):
        summary, altered = read_summary(path), read_manifest(path).altered
    kinds: dict[str, type[Batch | Study | CampaignOdds]] = {"batch": Batch, "campaign": CampaignOdds}
    results = kinds.get(summary["kind"], Study)(summary, path, altered)
    with reading(path / SUMMARY):
        # Making these shows whether its parts agree on who and what there is.
        _ = results.tables
    return results
