"""The turn in hand."""

from mypy_extensions import i64

from skirmish.engine.tables.kit import Arm
from skirmish.engine.vocabulary import Fact


class Turn:
    def __init__(self) -> None:
        self.begun = False
        self.allowance: i64 = 0
        self.taken: i64 = 0
        self.used: i64 = 0
        """The kinds of action that are spent, as a sum of `Fact`s."""
        self.acted = False
        self.moved = False
        self.broke_away = False
        self.held = False
        self.was_on_overwatch = False

    def begin(self, allowance: i64, taken: i64) -> None:
        self.begun = True
        self.allowance = allowance
        self.taken = taken
        self.used = 0
        self.acted = False
        self.moved = False
        self.broke_away = False
        self.held = False

    def left(self) -> i64:
        return self.allowance - self.taken

    def has_used(self, kind: i64) -> bool:
        return self.used & kind != 0

    def can_equip(self) -> bool:
        return not self.has_used(Fact.EQUIPPED)

    def costs_a_shot(self, arm: Arm) -> bool:
        """Whether a move would leave no time to load and attack."""
        takes = 2 if arm.must_reload() and self.can_equip() else 1
        return self.left() <= takes and not self.has_used(Fact.ATTACKED)

    def copy_from(self, other: "Turn") -> None:
        self.begun = other.begun
        self.allowance = other.allowance
        self.taken = other.taken
        self.used = other.used
        self.acted = other.acted
        self.moved = other.moved
        self.broke_away = other.broke_away
        self.held = other.held
        self.was_on_overwatch = other.was_on_overwatch
