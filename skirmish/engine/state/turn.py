"""The turn in hand, and the scratch paper on which its next action is worked out."""

from mypy_extensions import i64

from skirmish.engine.tables.kit import Arm
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NOBODY, NOTHING, Act, Fact


class Turn:
    def __init__(self) -> None:
        self.begun = False
        self.allowance: i64 = 0
        self.taken: i64 = 0
        self.used: i64 = 0
        """The kinds of action that are spent, as a sum of `Fact`s."""
        self.acted = False
        self.moved = False

    def begin(self, allowance: i64, taken: i64) -> None:
        self.begun = True
        self.allowance = allowance
        self.taken = taken
        self.used = 0
        self.acted = False
        self.moved = False

    def left(self) -> i64:
        return self.allowance - self.taken

    def has_used(self, kind: i64) -> bool:
        return self.used & kind != 0

    def can_equip(self) -> bool:
        return not self.has_used(Fact.EQUIPPED)

    def copy_from(self, other: "Turn") -> None:
        self.begun = other.begun
        self.allowance = other.allowance
        self.taken = other.taken
        self.used = other.used
        self.acted = other.acted
        self.moved = other.moved


class Choice:
    """The next action. Orders, scripts and Python tactics all fill in this same form."""

    def __init__(self, fists: Arm) -> None:
        self.act: i64 = Act.PASS
        self.target: i64 = NOTHING
        """A person, spot, door or item, as the act requires."""
        self.arm = fists
        self.place: Place | None = None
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


class BestShot:
    """What someone's best attack needs on the dice, kept until anything changes."""

    def __init__(self) -> None:
        self.who: i64 = NOBODY
        self.changes: i64 = 0
        self.needs: i64 = 0
