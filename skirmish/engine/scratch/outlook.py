"""What can be seen of the enemy from one spot. Everyone of a camp who stands there shares it."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.vocabulary import NOTHING, NOWHERE

UNSEEN: Final[i64] = 1 << 62
"""The squared distance to an enemy who cannot be seen: beyond the reach of any weapon."""
CLOSE: Final[i64] = 1000
"""Centimetres, at which an enemy is close."""


class Sighted:
    """A spot in sight that one enemy camp holds. If all who are there are hidden, its `gap2` is UNSEEN."""

    def __init__(self) -> None:
        self.spot: i64 = NOWHERE
        self.camp: i64 = NOTHING
        self.count: i64 = 0
        self.gap2: i64 = 0
        self.cover: i64 = 0
        self.dm: i64 = 0
        """For range and cover, with the weapon that was last weighed."""


class Outlook:
    def __init__(self) -> None:
        self.spot: i64 = NOWHERE
        self.sight_version: i64 = 0
        self.size: i64 = 0
        self.sighted = vec[Sighted]()
        self.alike = True
        """All enemies on one spot make the same target: none is hidden, and graded surprise is not in play."""
        self.nearest: i64 = NOWHERE
        """The spot of the nearest enemy in sight."""
        self.gap2: i64 = UNSEEN
        self.cover: i64 = 0
        """One's own cover against that spot."""
        self.facts: i64 = 0

        self.weighed: i64 = NOTHING
        """The weapon that the figures below are for."""
        self.best_dm: i64 = 0
        self.best_count: i64 = 0
        self.target_dm: i64 = 0
        """Range and cover, for the target that was last picked."""

    def is_current(self, spot: i64, sight_version: i64) -> bool:
        return self.sight_version == sight_version and self.spot == spot

    def add(self) -> Sighted:
        if self.size == len(self.sighted):
            self.sighted = append(self.sighted, Sighted())
        self.size += 1
        return self.sighted[self.size - 1]
