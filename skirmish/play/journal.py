"""What was done to a fight from outside, which its events alone would not give back as a script."""

from dataclasses import dataclass
from typing import Any

from skirmish.engine.state.fight import Fight
from skirmish.engine.vocabulary import Stage

Written = dict[str, Any]
"""A step of a script, or some of its keys."""
Throws = dict[str, dict[str, list[int]]]
"""Faces, by who threw them and what for."""


@dataclass(frozen=True)
class Moment:
    """How far a fight has got. `position` is the length of its log."""

    position: int
    stage: int
    rounds_past: int
    turn_of: str
    grenades: int
    """How many have gone off as this round closes."""

    @classmethod
    def of(cls, fight: Fight) -> "Moment":
        grenades = fight.beat if fight.stage == Stage.CLOSING else 0
        return cls(len(fight.log.events), fight.stage, fight.rounds_past, fight.name_of(fight.due()), grenades)


@dataclass(frozen=True)
class Interlude:
    """A ruling, or with no step only a moment that the script must mark."""

    moment: Moment
    step: Written | None


@dataclass(frozen=True)
class OnAction:
    """Rulings and the table's dice, for the action with this number among the log's choices."""

    choice: int
    keys: Written
    throws: Throws


@dataclass(frozen=True)
class BetweenTurns:
    """The table's dice, for a step of the referee's that began at this position in the log."""

    position: int
    throws: Throws
    then: Moment


Entry = Interlude | OnAction | BetweenTurns
