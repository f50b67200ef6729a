"""What the commands that play many fights share: their options and the progress bar."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING, Annotated, cast

import typer

from skirmish.batch.options import MOST_RUNS, MOST_WORKERS, OptionArguments
from skirmish.cli.options import File, Json, Out, Overwrite, Report, Seed, Settings, Variant, open_scenario, whole
from skirmish.output.text import inert

if TYPE_CHECKING:
    from skirmish.api import Scenario
    from skirmish.batch.runner import Progress

Runs = Annotated[
    int | None, typer.Option("--runs", metavar="N", parser=whole("--runs", 1, MOST_RUNS), help="How many fights.")
]
Precision = Annotated[
    str | None, typer.Option("--precision", metavar="P%", help="Choose the runs, for intervals within P either way.")
]
Workers = Annotated[
    int | None,
    typer.Option(
        "--workers",
        metavar="W",
        parser=whole("--workers", 1, MOST_WORKERS),
        help="How many processes. Left out, all cores for a job that is worth it.",
    ),
]
Engine = Annotated[str, typer.Option("--engine", metavar="fast|simpy", help="Both give the same fights.")]
Scheduler = Annotated[str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")]
Resume = Annotated[bool, typer.Option("--resume", help="Finish the unfinished results in --out.")]


@dataclass(frozen=True)
class Playing:
    """The options that every such command has."""

    file: File
    runs: Runs = None
    precision: Precision = None
    seed: Seed = None
    settings: Settings = None
    variant: Variant = None
    workers: Workers = None
    engine: Engine = "fast"
    scheduler: Scheduler = None
    out: Out = None
    overwrite: Overwrite = False
    resume: Resume = False
    report: Report = False
    as_json: Json = False
    progress: "Progress | None" = None
    of_scenario: bool = True
    """FILE is a scenario, and not a study file."""
    afterwards: list[Callable[[], None]] = field(default_factory=list)
    """What is left to do once the answer is told, and so cannot lose it by failing."""

    def scenario(self) -> "Scenario":
        return open_scenario(self.file, self.settings, self.variant)

    def options(self) -> OptionArguments:
        return cast(OptionArguments, {name: getattr(self, name) for name in OptionArguments.__annotations__})

    def command(self, seed: int, run: int | str, from_step: int = 0, *more: str, verb: str = "run") -> str:
        """The command that tells one of these fights."""
        words = ["skirmish", verb, self.file, *(("--variant", self.variant) if self.variant else ())]
        words += [word for setting in self.settings or () for word in ("--set", setting)]
        words += [
            *more,
            *(("--from-step", str(from_step)) if from_step else ()),
            "--seed",
            str(seed),
            "--run",
            str(run),
        ]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


@contextmanager
def progress_bar() -> Iterator["Progress | None"]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    count = progress.TextColumn("{task.completed:,} fights")
    columns = progress.BarColumn(), progress.TaskProgressColumn(), count, progress.TimeRemainingColumn()
    # A thread to redraw the bar would keep the workers from being forked.
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task, drawn, told = bar.add_task("", total=None), 0.0, ""

        def show(done: int, wanted: int) -> None:
            nonlocal drawn
            due = monotonic() - drawn > 0.2
            bar.update(task, completed=done, total=wanted, refresh=due)
            drawn = monotonic() if due else drawn

        def tell(news: str) -> None:
            nonlocal told
            # A search's figure drifts as it plays on, and only a new plan is news.
            if told != (told := news.partition(": ")[2]):
                bar.console.print(inert(news), markup=False, highlight=False, emoji=False, style="dim")

        show.tell = tell  # type: ignore[attr-defined]
        yield show
