"""How a batch or a study is to be run."""

import os
import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict, overload

from skirmish.errors import BadInput, Problem
from skirmish.scenario import limits
from skirmish.scenario.spelling import quoted

if TYPE_CHECKING:
    from skirmish.batch.runner import Progress

MOST_RUNS = 1_000_000_000
MOST_WORKERS = 1024


class OptionArguments(TypedDict, total=False):
    """The keyword arguments of every call that plays many fights."""

    runs: int | None
    seed: int | None
    precision: float | str | None
    workers: int | None
    engine: str
    scheduler: str | None
    out: str | os.PathLike[str] | None
    overwrite: bool
    resume: bool
    progress: "Progress | None"


@dataclass(frozen=True)
class Options:
    runs: int | None = None
    seed: int | None = None
    precision: float | None = None
    """The most that a 95% interval should reach either way: 0.005 is half a point."""
    workers: int | None = None
    engine: Literal["fast", "simpy"] = "fast"
    scheduler: str | None = None
    out: Path | None = None
    overwrite: bool = False
    resume: bool = False
    progress: "Progress | None" = None

    @classmethod
    def checked(cls, given: OptionArguments) -> "Options":
        if unknown := given.keys() - OptionArguments.__annotations__.keys():
            raise TypeError(f"Unexpected keyword argument {min(unknown)!r}")
        out = given.get("out")
        options = cls(
            runs=whole("number of runs", given.get("runs"), 1, MOST_RUNS),
            seed=whole("seed", given.get("seed"), 0, limits.SEED),
            precision=parse_precision(given.get("precision")),
            workers=whole("number of workers", given.get("workers"), 1, MOST_WORKERS),
            engine="simpy" if choice("engine", given.get("engine", "fast"), "fast", "simpy") == "simpy" else "fast",
            scheduler=given.get("scheduler"),
            out=None if out is None else Path(out).expanduser(),
            overwrite=given.get("overwrite", False),
            resume=given.get("resume", False),
            progress=given.get("progress"),
        )
        for one, other in ("runs", "precision"), ("workers", "scheduler"), ("resume", "overwrite"):
            if getattr(options, one) and getattr(options, other):
                raise BadInput(Problem(f"--{one} and --{other} cannot be used together.", "Leave one out."))
        if options.resume and options.out is None:
            raise BadInput(Problem("--resume needs the folder of the unfinished results.", "Name it with --out."))
        return options


def new_seed() -> int:
    """One that is short enough to type again."""
    return random.SystemRandom().randrange(1_000_000)


@overload
def whole(name: str, number: int, least: int, most: int) -> int: ...
@overload
def whole(name: str, number: None, least: int, most: int) -> None: ...
def whole(name: str, number: int | None, least: int, most: int) -> int | None:
    if number is not None and not (hasattr(number, "__index__") and least <= number <= most):
        raise BadInput(Problem(f"The {name} cannot be {number!r}.", f"Give a whole number from {least} to {most:,}."))
    return None if number is None else int(number)


def choice(name: str, given: str, *choices: str) -> str:
    if (word := str(given).strip().casefold()) not in choices:
        raise BadInput(Problem(f"The {name} cannot be {quoted(given)}.", f"Choose {' or '.join(choices)}."))
    return word


def parse_precision(given: float | str | None) -> float | None:
    """A fraction, or text with a per cent sign: without one, `0.5` could be either."""
    if given is None:
        return None
    fraction = given
    if isinstance(given, str):
        text = " ".join(given.casefold().split())
        found = re.fullmatch(r"(?:\u00b1|\+/?-)? ?(\d{0,3}[.,]?\d{1,6}) ?(?:[%\uff05]|per ?cent|points?)", text)
        fraction = float(found[1].replace(",", ".")) / 100 if found else 0
    if not isinstance(fraction, int | float) or not 0.0001 <= fraction <= 0.25:
        remedy = "Write a percentage from 0.01% to 25%, such as 0.5%."
        raise BadInput(Problem(f"The precision cannot be {quoted(given)}.", remedy))
    return round(fraction, 12)
