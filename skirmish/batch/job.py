"""One batch or study from start to finish: its seed, its runner, and its folder if it has one."""

import json
import shutil
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from skirmish.batch import fingerprints
from skirmish.batch.chunks import Matchup
from skirmish.batch.intervals import Json
from skirmish.batch.options import Options, new_seed
from skirmish.batch.pools import Pool
from skirmish.batch.results import FORMAT, LOGS, SUMMARY, log_folder, read_summary
from skirmish.batch.runner import Runner
from skirmish.batch.store import ChunkStore
from skirmish.errors import BadInput, Problem
from skirmish.output.fight import command_to_repeat, write_logs
from skirmish.output.fight import summary as fight_summary
from skirmish.output.files import write_json
from skirmish.output.folder import MANIFEST, Kind, Manifest, claim_folder, read_manifest, write_folder, write_manifest
from skirmish.output.text import listed
from skirmish.play import Record
from skirmish.prepare import Prepared

CHUNKS = "chunks"
PARTS = 16


@dataclass(frozen=True)
class Job:
    options: Options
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
) -> Json:
    """What `work` finds, which has at least `runs`. `question` is all that decides it besides the matchup and options.

    `work` must ask for the same chunks whenever it is given the same results. That is all that resuming needs.
    """
    out = options.out
    earlier = read_manifest(out) if out and not options.overwrite and (out / MANIFEST).exists() else None
    seed = options.seed
    if seed is None:
        seed = earlier.seed if earlier else new_seed()
    manifest = None
    if out:
        asked = {"command": kind, "seed": seed, "runs": options.runs, "precision": options.precision} | question
        details = {
            "question": json.loads(json.dumps(asked, default=str)),
            "scenario": fingerprints.of_matchup(matchup),
            "engine": fingerprints.of_engine(),
            "finished": False,
        }
        names = (SUMMARY, CHUNKS, LOGS, *files)
        holds: Kind = "batch" if kind == "batch" else "study"
        manifest = Manifest.of(holds, matchup.document, prepared.spec, seed, 0, names, **details)
        if earlier and options.resume:
            _check_unchanged(earlier, manifest, matchup, out)
            if earlier.details.get("finished"):
                shutil.rmtree(out / CHUNKS, ignore_errors=True)
                return read_summary(out)
        elif earlier and earlier.details.get("finished") is False:
            remedy = "Add --resume to finish them, or --overwrite to start again."
            raise BadInput(Problem("This folder holds unfinished results.", remedy, str(out)))

    store = ChunkStore(out / CHUNKS) if out else None
    with closing(Runner(options.workers, _cluster(options), store, options.progress)) as runner:
        if out and manifest:
            if not (earlier and options.resume):
                claim_folder(out, kind, manifest.files, options.overwrite)
            write_folder(out, manifest, matchup.document, prepared.battlefield)
        runner.bench.set_up(matchup, prepared)
        job = Job(options, seed, runner)
        found = work(job)
    title = prepared.spec.title or matchup.document.name
    summary = {"format": FORMAT, "kind": kind, "title": title, "answer": "", "runs": 0, "seed": seed} | found
    if out and manifest:
        write_json(out / SUMMARY, summary)
        details = manifest.details | job.details | {"finished": True}
        write_manifest(out, replace(manifest, runs=found["runs"], details=details))
        shutil.rmtree(out / CHUNKS, ignore_errors=True)
    return summary


def _cluster(options: Options) -> Pool | None:
    if options.scheduler is None:
        return None
    from skirmish.batch.cluster import Cluster

    return Cluster(options.scheduler)


def _check_unchanged(earlier: Manifest, now: Manifest, matchup: Matchup, out: Path) -> None:
    before, asked = earlier.details.get("question", {}), now.details["question"]
    if matchup.tactics:
        cause = "there is no telling whether a tactic written in Python has changed"
    elif earlier.details.get("engine") != now.details["engine"]:
        cause = f"the engine has changed, from {earlier.details.get('engine')} to {now.details['engine']}"
    elif changed := [key for key in asked if before.get(key) != asked[key]]:
        were = (f"{key} {'left out' if before.get(key) is None else before[key]}" for key in changed)
        cause = f"they were begun with {listed(were)}"
    elif earlier.details.get("scenario") != now.details["scenario"]:
        cause = "the scenario has changed since they were begun"
    else:
        return
    remedy = "Ask for just what was asked before, or start again with --overwrite."
    raise BadInput(Problem(f"These results cannot be resumed: {cause}.", remedy, str(out)))
