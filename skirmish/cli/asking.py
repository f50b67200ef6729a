"""Making a command of a question that takes many fights: playing them, stopping, and telling the answer."""

import inspect
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skirmish.cli.options import File
from skirmish.cli.playing import Playing, progress_bar
from skirmish.cli.terminal import complain, say, say_json

if TYPE_CHECKING:
    from skirmish.batch.results import Result


def plays(*without: str, file: Any = File) -> Callable[[Callable[..., "Result"]], Callable[..., None]]:
    """Make a command of a function that takes a `Playing`, then options of its own, and returns a result."""
    parameters = dict(inspect.signature(Playing).parameters)
    first = parameters.pop("file").replace(annotation=file)
    left_out = ("progress", "of_scenario", "afterwards", *without)
    shared = [parameter for name, parameter in parameters.items() if name not in left_out]

    def decorate(ask: Callable[..., "Result"]) -> Callable[..., None]:
        def command(**given: Any) -> None:
            from skirmish.cli.answers import tell

            common = {parameter.name: given.pop(parameter.name) for parameter in (first, *shared)}
            page = None
            with _stoppable(common), _folder_for_report(common, ask) as out, progress_bar() as progress:
                common["out"] = out
                playing = Playing(**common, progress=progress, of_scenario=file is File)
                result = ask(playing, **given)
                if playing.report and out:
                    from skirmish.api.reports import write_report

                    page = write_report(out, progress=progress)
            if playing.as_json:
                say_json(result.data)
            else:
                tell(result.data, result._altered, playing)
                if result.folder:
                    say("", f"Results: {result.folder}")
                if page:
                    say(f"Report: {page}")
            for job in playing.afterwards:
                job()

        every = [first, *list(inspect.signature(ask).parameters.values())[1:], *shared]
        command.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in every}
        command.__doc__ = ask.__doc__
        return command

    return decorate


@contextmanager
def _folder_for_report(common: dict[str, Any], ask: Callable[..., "Result"]) -> Iterator[Path | None]:
    """A report needs stored results. Without --out they go in a new folder, which is not left behind empty."""
    from skirmish.output.folder import REPORT, claim_folder, refuse_to_replace_page

    if common["out"] and common["report"]:
        refuse_to_replace_page(common["out"] / REPORT)
    if common["out"] or common["resume"] or not common["report"]:
        yield common["out"]
        return
    question = ask.__name__.removesuffix("_command").replace("_", "-")
    folder = claim_folder(None, f"{Path(common['file']).stem}-{question}", ())
    try:
        yield folder
    finally:
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def _stoppable(common: dict[str, Any]) -> Iterator[None]:
    """Being asked to terminate is as orderly as Ctrl-C."""
    resumable = common["out"] is not None
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        resume = "--resume in place of --overwrite" if common["overwrite"] else "--resume"
        complain(f"Stopped. Give the same command with {resume} to carry on." if resumable else "Stopped.")
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)
