"""The way that someone has chosen to go."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.terrain.rows import Hop
from skirmish.engine.vocabulary import NOTHING, NOWHERE


class Heading:
    """What a course is for."""

    FIGHT: Final = 0
    SEARCH: Final = 1
    FOLLOW: Final = 2
    DETOUR: Final = 3
    RUN: Final = 4
    RALLY: Final = 5


class Motive:
    """What someone wants of a course, where that changes how they keep to it."""

    ANY: Final = 0
    SAFETY: Final = 1
    COMPANY: Final = 2
    MELEE: Final = 3
    HIDING: Final = 4
    SHOT: Final = 5
    STORM: Final = 6
    PLIGHT: Final = 7


class Course:
    """It never changes once someone has it, so copies of a fight share it."""

    def __init__(self, heading: i64, start: i64, hops: vec[Hop], round: i64, minefields: i64) -> None:
        self.heading: Final = heading
        self.start: Final = start
        self.hops: Final = hops
        self.end: Final[i64] = hops[len(hops) - 1].to
        self.round: Final = round
        self.minefields: Final = minefields
        """How many were known when it was chosen."""
        self.aim: i64 = NOWHERE
        """The spot that a search wants to see."""
        self.enemies = vec[i64]()
        """Where they were thought to be when it was chosen."""
        self.harm: i64 = 0
        self.danger: i64 = 0
        """What could then be done from its end, and the fire there."""
        self.caution: i64 = 0
        self.horizon: i64 = 0
        self.wounds: i64 = 0
        """How many untreated ones they had when they chose it."""
        self.known: i64 = 0
        self.friends: i64 = 0
        """How many enemies they then knew of, and how many of their own camp could fight."""
        self.is_a_sortie = False
        """It leads toward the enemy, under fire, and their mates are expected to follow."""
        self.is_for_a_blow = False
        """It was chosen as by someone with no gun."""
        self.motive: i64 = Motive.ANY
        self.why = ""
        """The same, in words for the log."""

    def next_from(self, spot: i64) -> i64:
        """Which step comes next for someone at a spot. NOTHING if they are at its end, or have left it."""
        for index in range(len(self.hops) - 1, -1, -1):
            if self.hops[index].to == spot:
                return NOTHING if index == len(self.hops) - 1 else index + 1
        return i64(0) if spot == self.start else NOTHING

    def before(self, spot: i64) -> i64:
        """The spot from which it came to this one, or NOWHERE."""
        step = self.next_from(spot)
        return NOWHERE if step <= 0 else self.start if step == 1 else self.hops[step - 2].to

    def length_from(self, spot: i64) -> i64:
        first, length = self.next_from(spot), i64(0)
        if first != NOTHING:
            for index in range(first, len(self.hops)):
                length += self.hops[index].length
        return length
