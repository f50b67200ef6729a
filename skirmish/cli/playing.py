"""What the commands that play many fights share: their options, the progress bar, and how they end."""

import inspect
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from skirmish.batch.options import MOST_RUNS, MOST_WORKERS, OptionArguments
from skirmish.cli.options import File, Json, Out, Overwrite, Report, Seed, Settings, Variant, open_scenario, whole
from skirmish.cli.terminal import complain, say, say_json

if TYPE_CHECKING:
    from skirmish.api import Scenario
    from skirmish.batch.results import Result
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

    def scenario(self) -> "Scenario":
        return open_scenario(self.file, self.settings, self.variant)

    def options(self) -> OptionArguments:
        return cast(OptionArguments, {name: getattr(self, name) for name in OptionArguments.__annotations__})

    def command(self, seed: int, run: int | str, from_step: int = 0, *more: str) -> str:
        """The command that tells one of these fights."""
        words = ["skirmish", "run", self.file, *(("--variant", self.variant) if self.variant else ())]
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


def plays(*without: str, file: Any = File) -> Callable[[Callable[..., "Result"]], Callable[..., None]]:
    """Make a command of a function that takes a `Playing`, then options of its own, and returns a result."""
    parameters = dict(inspect.signature(Playing).parameters)
    first = parameters.pop("file").replace(annotation=file)
    shared = [parameter for name, parameter in parameters.items() if name not in ("progress", "of_scenario", *without)]

    def decorate(ask: Callable[..., "Result"]) -> Callable[..., None]:
        def command(**given: Any) -> None:
            from skirmish.cli.answers import tell

            common = {parameter.name: given.pop(parameter.name) for parameter in (first, *shared)}
            resumable, page = common["out"] is not None, None
            with _stoppable(resumable), _folder_for_report(common, ask) as out, progress_bar() as progress:
                common["out"] = out
                playing = Playing(**common, progress=progress, of_scenario=file is File)
                result = ask(playing, **given)
                if playing.report and out:
                    from skirmish.api.reports import write_report

                    page = write_report(out, progress=progress)
            if playing.as_json:
                return say_json(result.data)
            tell(result.data, playing)
            if result.folder:
                say("", f"Results: {result.folder}")
            if page:
                say(f"Report: {page}")

        every = [first, *list(inspect.signature(ask).parameters.values())[1:], *shared]
        command.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in every}
        command.__doc__ = ask.__doc__
        return command

    return decorate


@contextmanager
def _folder_for_report(common: dict[str, Any], ask: Callable[..., "Result"]) -> Iterator[Path | None]:
    """A report needs stored results. Without --out they go in a new folder, which is not left behind empty."""
    if common["out"] or common["resume"] or not common["report"]:
        yield common["out"]
        return
    from skirmish.output.folder import claim_folder

    question = ask.__name__.removesuffix("_command").replace("_", "-")
    folder = claim_folder(None, f"{Path(common['file']).stem}-{question}", ())
    try:
        yield folder
    finally:
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def _stoppable(resumable: bool) -> Iterator[None]:
    """Being asked to terminate is as orderly as Ctrl-C."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        complain("Stopped. Give the same command with --resume to carry on." if resumable else "Stopped.")
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)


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
        task, drawn = bar.add_task("", total=None), 0.0

        def show(done: int, wanted: int) -> None:
            nonlocal drawn
            due = monotonic() - drawn > 0.2
            bar.update(task, completed=done, total=wanted, refresh=due)
            drawn = monotonic() if due else drawn

        yield show
