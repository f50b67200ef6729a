"""What every row of the table of actions has."""

from abc import abstractmethod
from typing import Final

from mypy_extensions import i64

from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOTHING, Act


class Target:
    """What an action is done to."""

    NONE: Final = 0
    PERSON: Final = 1
    SPOT: Final = 2
    PLACE: Final = 3
    """A spot, an area, or everywhere."""
    WEAPON: Final = 4
    ITEM: Final = 5
    DOOR: Final = 6


class Action:
    """A kind of action. Its methods take the particulars from `fight.choice`."""

    def __init__(self, act: i64, name: str, target: i64, kind: i64, dice: i64 = NOTHING, armed: bool = False) -> None:
        self.act: Final = act
        self.name: Final = name
        self.target: Final = target
        self.kind: Final = kind
        """The `Fact` that it makes true for the rest of the turn, or 0 if it may repeat."""
        self.dice: Final = dice
        """The `Purpose` of its own throw."""
        self.armed: Final = armed
        """It is done with a weapon."""
        self.counts: Final[bool] = act != Act.HOLD and act != Act.DELAY
        """It uses up one of the turn's actions."""

    def objection(self, fight: Fight, person: Person) -> str:
        """Why the rules forbid it, or empty. Orders choose only what is allowed, and are never asked."""
        return ""

    def needs(self, fight: Fight, person: Person) -> i64:
        """The total that its throw must reach, with the DMs left in the fight's task. NOTHING if it has no such."""
        return NOTHING

    def goes_ahead(self, fight: Fight, person: Person) -> bool:
        """Let anything that forestalls it happen. If it then does not go ahead, it is no action in the log."""
        return True

    @abstractmethod
    def perform(self, fight: Fight, person: Person) -> None: ...
