"""What can go wrong, in words that a game master can act on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from heapq import nlargest
from itertools import pairwise

from skirmish.events import Event

Location = tuple[str | int, ...]
"""The keys and list indexes that lead to a value in a scenario."""

_SHORTLIST = 100


@dataclass(frozen=True)
class Problem:
    """One fault or likely slip: where it is, its cause and its remedy."""

    cause: str
    remedy: str = ""
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        where = f"{self.file}, line {self.line}" if self.line else self.file
        text = f"{self.cause} {self.remedy}".strip()
        return f"{where}: {text}" if where else text


class SkirmishError(Exception):
    """The base of every error that Skirmish raises on purpose."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class BadInput(SkirmishError):
    """A file or a value cannot be used. The command line exits with status 2."""

    _argument = ""


@contextmanager
def concerning(argument: str) -> Iterator[None]:
    """Mark bad input with the argument at fault, so that a study file can give the line of that key."""
    try:
        yield
    except BadInput as error:
        error._argument = error._argument or argument
        raise


class Disagreement(SkirmishError):
    """A script breaks the rules or expects another result. The command line exits with status 1."""

    def __init__(self, *problems: Problem, events: Sequence[Event] = ()) -> None:
        super().__init__(*problems)
        self.events = list(events)
        """The log up to the step that disagrees."""


class Fault(Exception):
    """A bad value, found by code that knows its keys but not its file or line."""

    def __init__(self, location: Location, cause: str, remedy: str = "") -> None:
        super().__init__(location, cause, remedy)
        self.location, self.cause, self.remedy = location, cause, remedy


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The nearest choice as a question, or else a short list of the choices."""
    by_folded = {choice.casefold(): choice for choice in choices}
    word, likely = word[:200].casefold(), list(by_folded)
    if len(likely) > _SHORTLIST:
        # difflib is slow on thousands of names, so it gets those that have most pairs of letters in common.
        pairs = set(map("".join, pairwise(word)))
        likely = nlargest(_SHORTLIST, likely, key=lambda choice: sum(map(choice.__contains__, pairs)))
    if close := get_close_matches(word, likely, n=1):
        return f"Did you mean '{by_folded[close[0]]}'?"
    names = list(by_folded.values())
    if not names:
        return "There are none to choose from."
    return f"Choose from: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
