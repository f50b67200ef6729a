"""What a side's own log has in place of all that it cannot see. These are in no stored log."""

from dataclasses import dataclass
from typing import Final

from skirmish.events import Event, Spot, Throw

UNSEEN: Final = "someone unseen"
NO_THROW: Final = Throw((), 0, (), 0)
"""Another side's dice are not shown."""
NOWHERE_KNOWN: Final = Spot("", "", 0, 0)


@dataclass(slots=True)
class Appeared(Event):
    """Someone of another side, as they look."""

    who: str
    side: str
    at: Spot
    status: str
    presence: str
    state: str = ""
    """`unaware` or `asleep`, if they are."""


@dataclass(slots=True)
class Vanished(Event):
    """`at` is where they were last seen or heard, or None once that place has been found empty."""

    who: str
    at: Spot | None


@dataclass(slots=True)
class Heard(Event):
    """Every place where there is known to be someone who has never been seen."""

    places: tuple[Spot, ...]


@dataclass(slots=True)
class DoorSeen(Event):
    door: str
    open: bool
