"""The next action."""

from mypy_extensions import i64

from skirmish.engine.tables.kit import Arm
from skirmish.engine.terrain.ground import Place
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import NOTHING, Act


class Choice:
    """Orders, scripts, players and Python tactics all fill in this same form."""

    def __init__(self, fists: Arm) -> None:
        self.act: i64 = Act.HOLD
        self.target: i64 = NOTHING
        """A person, spot, door or item, as the act requires."""
        self.arm = fists
        self.place: Place | None = None
        self.trail = Trail()
        """The move that was last laid out."""
        self.order = ""
        self.why = ""
        """What an order that can mean several things meant this time."""

    def take(self, act: i64, target: i64) -> bool:
        """Always true, so that a tactic can choose and say so in one line."""
        self.act = act
        self.target = target
        return True

    def use(self, act: i64, target: i64, arm: Arm) -> bool:
        self.arm = arm
        return self.take(act, target)
