"""What someone brings to a fight from those before it."""

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.tables.kit import Arm
from skirmish.engine.vocabulary import Out


class Past:
    """It is filled in once and never changed after, so copies of a fight share it."""

    def __init__(self) -> None:
        self.out: i64 = Out.NOT
        self.wounds = vec[i64]()
        """The location of each."""
        self.treated = False
        self.fit_in: i64 = 0
        self.healed_in: i64 = 0
        """Days until they can fight, and until their wounds are gone. Each is 0 unless it has been settled."""
        self.health_lost: i64 = 0
        self.seasoned = False
        """They have gained experience."""
        self.arms = vec[Arm]()
        """Those whose rounds have been counted since the last resupply."""
        self.drew: i64 = 0
        self.draws: i64 = 0
        """Which of how many profiles they turned out to have."""

    def copy(self) -> "Past":
        other = Past()
        other.out, other.wounds, other.treated = self.out, self.wounds, self.treated
        other.fit_in, other.healed_in, other.health_lost = self.fit_in, self.healed_in, self.health_lost
        other.seasoned, other.arms, other.drew, other.draws = self.seasoned, self.arms, self.drew, self.draws
        return other
