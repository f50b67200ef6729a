"""What a fight is told from outside: by a script, the referee or a tactic written in Python."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from skirmish.engine.vocabulary import NOBODY, NOTHING


class Ruling:
    """The referee's word on one person's action."""

    def __init__(self) -> None:
        self.who: i64 = NOBODY
        self.dm: i64 = 0
        self.waived: list[str] = []
        self.location: i64 = NOTHING
        self.effect: i64 = NOTHING


class Directions:
    def __init__(self) -> None:
        self.ruling: Final = Ruling()
        self.tactics: dict[int, Callable[[], bool]] | None = None
        """By person. Each fills in the fight's choice, or is false to leave it to their orders."""
        self.boosts: Callable[[int], bool | None] | None = None
        """Whether a person boosts their initiative. None leaves it to their orders."""
        self.boost_order = "script"
        """What the log gives as the order behind that."""
        self.open_ended = False
        """There is no telling what will be chosen next, so no stalemate is called."""
