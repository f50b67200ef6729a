"""The arguments and options that commands share. Each is a type for a parameter: `seed: Seed = None`."""

import os
import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from skirmish.cli.terminal import complain
from skirmish.errors import BadInput, Problem
from skirmish.scenario import limits

if TYPE_CHECKING:
    from skirmish.api import Scenario

_SCALES = {"": 1, "k": 1000, "m": 1_000_000, "million": 1_000_000}
_WHOLE = re.compile(r"[+#]?(\d{1,3}(?:[, ]\d{3})+|\d+(?:_\d+)*)(?: ?(k|million|m)|e(\d{1,2}))?")


def whole(option: str, least: int = 0, most: int = limits.SEED) -> Callable[[str | int], int]:
    """A parser for an option's whole number, which may be written `100,000`, `100_000`, `100k` or `1e5`."""

    def parse(written: str | int) -> int:
        text = " ".join(str(written).casefold().split())
        if len(text) < 40 and (found := _WHOLE.fullmatch(text)):
            number: int = int(re.sub(r"\D", "", found[1])) * _SCALES[found[2] or ""] * 10 ** int(found[3] or 0)
            if least <= number <= most:
                return number
        span = f"from {least:,} to {most:,}"
        raise BadInput(Problem(f"{option} cannot be '{text[:40]}'.", f"Give a whole number {span}."))

    return parse


def at_home(path: Path | None) -> Path | None:
    """Windows' shells leave `~` to the program. `~name`, where there is no such user, is a plain name."""
    if path is None:
        return None
    expanded = os.path.expanduser(path)
    return path.absolute() if expanded.startswith("~") else Path(expanded)


def file_at_home(file: str | None) -> str | None:
    return file and os.path.expanduser(file)


File = Annotated[
    str,
    typer.Argument(metavar="FILE", callback=file_at_home, help="A scenario file, or the name of a bundled scenario."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="PATH=VALUE", help="Change one value, such as rifleman.count=4. May be repeated."),
]
Variant = Annotated[str | None, typer.Option("--variant", metavar="NAME", help="Use one of the scenario's variants.")]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="S", parser=whole("--seed"), help="Fix the dice. Left out, a seed is picked."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Out = Annotated[
    Path | None, typer.Option("--out", metavar="DIR", callback=at_home, help="The folder to keep the results in.")
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Replace earlier results, and any file that you name to be written.")
]
Report = Annotated[bool, typer.Option("--report", help="Also write report.html, in the folder of results.")]
FromStep = Annotated[
    str | None,
    typer.Option("--from-step", metavar="N|end", help="Play this many steps of the script, then carry on by tactics."),
]


def step_count(from_step: str | None) -> int | Literal["end"]:
    """What `--from-step` asks for, as `Scenario.run` takes it."""
    if from_step is None:
        return 0
    if from_step.strip().casefold() in ("end", "last", "all"):
        return "end"
    try:
        return whole("--from-step")(from_step)
    except BadInput as error:
        raise BadInput(Problem(error.problems[0].cause, "Give a number of steps, or 'end'.")) from None


def open_scenario(
    file: str, settings: list[str] | None = None, variant: str | None = None, warn: bool = True
) -> "Scenario":
    """The scenario that FILE, `--variant` and `--set` name between them."""
    from skirmish.api import load
    from skirmish.scenario.document import parse_setting
    from skirmish.scenario.roll_call import idle_defaults, unused_skills

    changes = dict(map(parse_setting, settings or ()))
    scenario = load(file, changes, variant=variant)
    if warn:
        # Of the slips that `check` finds, these are the ones in which something written is quietly ignored.
        document = scenario._document
        slips = [*map(document.problem, islice(unused_skills(scenario._prepared.spec), limits.PROBLEMS))]
        idle = map(document.problem, idle_defaults(document.tree) if changes else ())
        for problem in dict.fromkeys([*slips, *(each for each in idle if each.file.startswith("--set"))]):
            complain(f"Warning: {problem}")
    return scenario
