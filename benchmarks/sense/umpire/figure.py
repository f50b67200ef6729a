"""What the log has told of one person."""

from dataclasses import dataclass, field

from skirmish.engine.tables.kit import Arm
from skirmish.engine.tables.setup import Profile

PRESSING_ON = ("default", "assault", "fire and movement", "brawl")


@dataclass(eq=False)
class Figure:
    name: str
    side: str
    team: str
    spot: int
    doctrine: str
    hidden: bool
    profile: Profile
    arms: dict[str, Arm]
    in_hand: str
    readiness: int = 0
    """In this round."""
    wounded: bool = False
    """And not yet treated."""
    lame: bool = False
    broken: bool = False
    moved_in: int = -1
    """The round of their last move."""
    comrades: list["Figure"] = field(default_factory=list, repr=False)
    """Those of their team who started beside them, under the same doctrine."""

    @property
    def presses_on(self) -> bool:
        return self.doctrine in PRESSING_ON and not self.broken

    @property
    def stride(self) -> int:
        return 500 if self.lame else 1000

    def weapons(self) -> list[Arm]:
        """Those that they could attack with, without reloading."""
        return [arm for arm in self.arms.values() if arm.is_loaded() and not arm.weapon.grenade]

    def holds_a_gun(self) -> bool:
        return self.in_hand in self.arms and self.arms[self.in_hand].weapon.fires
