"""One batch or study from start to finish: its seed, its runner, and its folder if it has one."""

import json
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from skirmish.batch import fingerprints
from skirmish.batch.chunks import Matchup
from skirmish.batch.intervals import Json
from skirmish.batch.options import Options, new_seed
from skirmish.batch.pools import Pool
from skirmish.batch.results import FORMAT, check_sizes, log_folder, read_summary, seals
from skirmish.batch.runner import Runner
from skirmish.batch.store import ChunkStore
from skirmish.errors import BadInput, Problem, SkirmishError
from skirmish.output.fight import command_to_repeat, write_logs
from skirmish.output.fight import summary as fight_summary
from skirmish.output.files import write_json
from skirmish.output.folder import (
    CHUNKS,
    LOGS,
    MANIFEST,
    SUMMARY,
    Kind,
    Manifest,
    read_manifest,
    remove_chunks,
    write_folder,
    write_manifest,
)
from skirmish.output.replacing import UNFINISHED, abandon, begin, finish, held
from skirmish.output.text import listed
from skirmish.play import Record
from skirmish.prepare import Prepared

PARTS = 16


@dataclass(frozen=True)
class Job:
    options: Options
    """Its `out` is where to write, which is not where the results end up if they are to replace others."""
    seed: int
    runner: Runner
    details: Json = field(default_factory=dict)
    """For the manifest."""

    @property
    def parts(self) -> int:
        """Even a small job is divided, unless there is nobody to share, keep or watch its parts."""
        alone = self.options.workers == 1 and self.options.out is None and self.options.progress is None
        return 1 if alone else PARTS

    def other_seed(self, purpose: str) -> int:
        """Dice that have nothing to do with those of the job's own fights."""
        return int(fingerprints.digest([self.seed, purpose])[:15], 16)

    def tell(self, news: str) -> None:
        """Pass on how the work stands, if whatever shows its progress has a `tell` too."""
        if tell := getattr(self.options.progress, "tell", None):
            tell(news)

    def keep(self, label: str, record: Record, plan: str | None = None) -> None:
        """Store a fight's whole log, since a later engine might play it differently. `plan` is a variant in PLANS."""
        if self.options.out is None:
            return
        write_logs(log_folder(self.options.out, record.run), record)
        example = {"label": label, "run": record.run, "command": command_to_repeat(fight_summary(record), plan)}
        self.details.setdefault("examples", []).append(example | ({"plan": plan} if plan else {}))


def run_job(
    kind: str,
    question: Json,
    prepared: Prepared,
    matchup: Matchup,
    options: Options,
    work: Callable[[Job], Json],
    files: Iterable[str] = (),
    label: Callable[[Manifest], Manifest] = lambda manifest: manifest,
) -> Json:
    """What `work` finds, which has at least `runs`. `question` is all that decides it besides the matchup and options.

    `work` must ask for the same chunks whenever it is given the same results. That is all that resuming needs.
    `label` amends the manifest of results that are of more than the one scenario.
    """
    names = (SUMMARY, CHUNKS, LOGS, *files)

    def play(seed: int, folder: Path | None, pool: Pool | None) -> tuple[Json, Json]:
        """The summary, and details for the manifest."""
        runner = Runner(options.workers, pool, ChunkStore(folder / CHUNKS) if folder else None, options.progress)
        with closing(runner):
            runner.bench.set_up(matchup, prepared)
            found = work(job := Job(replace(options, out=folder), seed, runner))
        title = prepared.spec.title or matchup.document.name
        summary = {"format": FORMAT, "kind": kind, "title": title, "answer": "", "runs": 0, "seed": seed}
        return summary | found, job.details

    def manifest_with(seed: int) -> Manifest:
        seed = seed if options.seed is None else options.seed
        asked = {"command": kind, "seed": seed, "runs": options.runs, "precision": options.precision} | question
        details = {
            "question": json.loads(json.dumps(asked, default=str)),
            "scenario": fingerprints.of_matchup(matchup),
            "engine": fingerprints.of_engine(),
            "finished": False,
        }
        holds: Kind = "batch" if kind == "batch" else "study"
        return label(Manifest.of(holds, matchup.document, prepared.spec, seed, 0, names, **details))

    if (out := options.out) is None:
        with _cluster(options) as pool:
            return play(new_seed() if options.seed is None else options.seed, None, pool)[0]
    with held(out):
        if resumed := _to_resume(out, options, matchup, manifest_with):
            folder, manifest = resumed
        else:
            manifest = manifest_with(new_seed())
        if manifest.details.get("finished"):
            summary = read_summary(folder)
            check_sizes(folder)
        else:
            with _cluster(options) as pool:
                if not resumed:
                    folder = begin(out, manifest.files, options.overwrite)
                try:
                    write_folder(folder, manifest, matchup.document, prepared.battlefield)
                    summary, details = play(manifest.seed, folder, pool)
                except SkirmishError:
                    if not any((folder / CHUNKS).glob("*.npz")):
                        abandon(folder, out)
                    raise
            write_json(folder / SUMMARY, summary)
            details = manifest.details | details | {"finished": True} | seals(folder)
            write_manifest(folder, replace(manifest, runs=summary["runs"], details=details))
        remove_chunks(folder)
        finish(folder, out)
    return summary


def _cluster(options: Options) -> AbstractContextManager[Pool | None]:
    if options.scheduler is None:
        return nullcontext()
    from skirmish.batch.cluster import Cluster

    return closing(Cluster(options.scheduler))


def _to_resume(
    out: Path, options: Options, matchup: Matchup, manifest_with: Callable[[int], Manifest]
) -> tuple[Path, Manifest] | None:
    """Where these same results were begun, if they were: perhaps to replace others."""
    if options.overwrite:
        return None
    begun = {folder: read_manifest(folder) for folder in (out / UNFINISHED, out) if (folder / MANIFEST).exists()}
    if not options.resume and any(each.details.get("finished") is False for each in begun.values()):
        remedy = "Add --resume to finish them, or --overwrite to start again."
        raise BadInput(Problem("This folder holds unfinished results.", remedy, str(out)))
    if not (options.resume and begun):
        return None
    changes = {folder: _change(earlier, manifest_with(earlier.seed), matchup) for folder, earlier in begun.items()}
    for folder, change in changes.items():
        if not change:
            return folder, begun[folder]
    remedy = "Ask for just what was asked before, or start again with --overwrite."
    raise BadInput(Problem(f"These results cannot be resumed: {next(iter(changes.values()))}.", remedy, str(out)))


def _change(earlier: Manifest, now: Manifest, matchup: Matchup) -> str:
    """Why the one cannot be carried on as the other, or nothing."""
    before, asked = earlier.details.get("question", {}), now.details["question"]
    if matchup.tactics:
        return "there is no telling whether a tactic written in Python has changed"
    if earlier.details.get("engine") != now.details["engine"]:
        return f"the engine has changed, from {earlier.details.get('engine')} to {now.details['engine']}"
    if changed := [key for key in asked if before.get(key) != asked[key]]:
        were = (f"{key} {'left out' if before.get(key) is None else before[key]}" for key in changed)
        return f"they were begun with {listed(were)}"
    if earlier.details.get("scenario") != now.details["scenario"]:
        return "the scenario has changed since they were begun"
    return ""
