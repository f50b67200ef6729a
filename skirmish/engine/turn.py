"""The turn in hand, and the scratch paper on which its next action is worked out."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.ground import Place, Step
from skirmish.engine.kit import Arm
from skirmish.engine.words import NOBODY, NOTHING, NOWHERE, Act

NO_SHOT: Final = 2_000_000
"""What someone needs on the dice when they have nothing to attack."""
UNKNOWN: Final = -2_000_000


class Turn:
    def __init__(self) -> None:
        self.begun = False
        self.allowance: i64 = 0
        self.taken: i64 = 0
        self.acted = False
        self.attacked = False
        self.equipped = False
        self.watched = False
        self.moved = False
        self.gave_orders = False

    def begin(self, allowance: i64, taken: i64) -> None:
        self.begun = True
        self.allowance = allowance
        self.taken = taken
        self.acted = False
        self.attacked = False
        self.equipped = False
        self.watched = False
        self.moved = False
        self.gave_orders = False

    def copy_from(self, other: "Turn") -> None:
        self.begun = other.begun
        self.allowance = other.allowance
        self.taken = other.taken
        self.acted = other.acted
        self.attacked = other.attacked
        self.equipped = other.equipped
        self.watched = other.watched
        self.moved = other.moved
        self.gave_orders = other.gave_orders


class Choice:
    """The next action. Orders, scripts and Python tactics all fill in this same form."""

    def __init__(self, fists: Arm) -> None:
        self.act: i64 = Act.PASS
        self.target: i64 = NOTHING
        """A person, spot, door or item, as the act requires."""
        self.arm = fists
        self.place: Place | None = None
        self.order = ""

    def take(self, act: i64, target: i64) -> bool:
        """Always true, so that a tactic can choose and say so in one line."""
        self.act = act
        self.target = target
        return True

    def use(self, act: i64, target: i64, arm: Arm) -> bool:
        self.arm = arm
        return self.take(act, target)


class Trail:
    """The steps of the move that was last planned."""

    def __init__(self) -> None:
        self.size: i64 = 0
        self.steps = vec[Step]()

    def add(self, step: Step) -> None:
        if self.size == len(self.steps):
            self.steps = append(self.steps, step)
        else:
            self.steps[self.size] = step
        self.size += 1

    def end(self) -> i64:
        return self.steps[self.size - 1].to


class Sighted:
    """A spot where someone can see enemies."""

    def __init__(self) -> None:
        self.spot: i64 = NOWHERE
        self.first: i64 = NOBODY
        self.count: i64 = 0
        self.gap2: i64 = 0
        self.cover: i64 = 0
        self.dm: i64 = 0
        """For range and cover, with the weapon that was last weighed."""


class Outlook:
    """What one person can see, kept until anything changes."""

    def __init__(self, cast_size: int) -> None:
        self.who: i64 = NOBODY
        self.changes: i64 = 0
        self.size: i64 = 0
        self.sighted: Final = vec[Sighted]([Sighted() for _ in range(cast_size)])
        self.alike = True
        """All enemies on one spot make the same target: none is hidden, and graded surprise is not in play."""
        self.nearest: i64 = NOWHERE
        """The spot of the nearest enemy in sight."""
        self.gap2: i64 = 0
        self.cover: i64 = 0
        """Their own cover against that spot."""
        self.needs: i64 = UNKNOWN
        """What their best attack needs on the dice."""

        self.weighed: i64 = NOTHING
        """The weapon that the figures below are for."""
        self.own_dm: i64 = 0
        self.best_dm: i64 = 0
        self.best_count: i64 = 0
        self.target_dm: i64 = 0
        """Range and cover, for the target that was last picked."""
