"""What is written down of a fight. Nothing that decides the fight may read it."""

from typing import Final, NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.events import Event


class Chosen(NamedTuple):
    """An action, in the words of a script."""

    position: int
    """How many events came before it."""
    who: str
    verb: str
    target: str
    weapon: str
    via: list[str]


class Log:
    def __init__(self, written_orders: i64) -> None:
        self.events: list[Event] = []
        self.choices: list[Chosen] = []
        self.idle: list[int] = []
        """Which of the events tell of someone who could have acted in their turn, and did not."""
        self.surprises: list[int] = []
        """Where surprise came. Against people who are all cautious it has no event."""
        self.fired: Final = vec[i64]([0] * written_orders)
        """How often each written order has fired. This alone is kept in a batch."""
        self.clock = -1.0
        """The time of a ruling that falls between two steps, while it is being made."""

    def length(self) -> tuple[int, int, int, int]:
        return len(self.events), len(self.choices), len(self.idle), len(self.surprises)

    def copy_from(self, other: "Log", length: tuple[int, int, int, int] | None = None) -> None:
        """As it was at some `length`, or as it is."""
        events, choices, idle, surprises = other.length() if length is None else length
        self.events, self.choices, self.idle = other.events[:events], other.choices[:choices], other.idle[:idle]
        self.surprises = other.surprises[:surprises]
