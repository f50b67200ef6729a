"""`batch`: the odds of one scenario."""

from contextlib import ExitStack

from skirmish.batch import tally
from skirmish.batch.chunks import Matchup, Wants, chunks_of
from skirmish.batch.intervals import Json
from skirmish.batch.job import Job, run_job
from skirmish.batch.measures import outcome_measures
from skirmish.batch.options import Options, choice
from skirmish.batch.results import Batch, row_file_names
from skirmish.batch.summary import full_summary
from skirmish.batch.trials import runs_for
from skirmish.output.folder import CHUNKS
from skirmish.play import Simulation
from skirmish.prepare import Prepared


def run_batch(prepared: Prepared, matchup: Matchup, options: Options, rows: str = "parquet") -> Batch:
    """`rows` is the form of the files with a row for each fight and each wound, if there is a folder."""
    form = choice("form of rows", rows, "parquet", "csv", "none")

    def work(job: Job) -> Json:
        out = job.options.out
        runs = runs_for(job, [matchup], list(outcome_measures(matchup.cast).values()))
        total: tally.Tally = {}
        with ExitStack() as stack:
            add_rows = None
            if out and form != "none":
                from skirmish.batch.row_files import row_files

                add_rows = stack.enter_context(row_files(out, out / CHUNKS, prepared, form))
            wants = Wants("full", rows=add_rows is not None)
            chunks = chunks_of(matchup, options.engine, job.seed, range(runs), wants, job.parts)
            for chunk, harvest in job.runner.play(chunks, runs):
                tally.add(total, harvest["tally"])
                if add_rows:
                    add_rows(chunk, harvest)
        summary: Json = full_summary(total, prepared, job.seed) | {"from_step": matchup.start.steps}
        if out:
            undecided = [("Undecided", summary["doubt"]["run"])] if summary["doubt"] else []
            for label, run in (*examples(summary), *undecided):
                job.keep(
                    label, Simulation(prepared, job.seed, run, start=matchup.start, tactics=matchup.tactics).finish()
                )
        return summary

    return Batch(run_job("batch", {"rows": form}, prepared, matchup, options, work, row_file_names(form)), options.out)


def examples(summary: Json) -> list[tuple[str, int]]:
    """The fights worth reading, each with its label."""
    best = [(f"Best for {side}", fight["run"]) for side, fight in summary["best"].items()]
    return [("Typical", summary["typical"]["run"]), *best]
