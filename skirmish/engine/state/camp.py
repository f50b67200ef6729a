"""Sides, and the camps of allied sides that stand together and share what they know."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.course import Course
from skirmish.engine.tables.setup import Setup, SideSetup
from skirmish.engine.vocabulary import NOBODY, NOWHERE

OUTLOOKS: Final = 128
"""How many a camp keeps: a power of two. Spots whose numbers end in the same bits share one."""


def filled(size: i64, value: i64) -> vec[i64]:
    return vec[i64]([value] * size)


def copy_into(target: vec[i64], source: vec[i64]) -> None:
    for index in range(len(source)):
        target[index] = source[index]


class SpotCount:
    """How many there are at each spot, with a short list of the spots that have any.

    Scans go over that list, so a crowd in one place costs no more than one person.
    """

    def __init__(self, ground_size: i64, most: i64) -> None:
        self.size: i64 = 0
        self.spots: Final = filled(most, NOWHERE)
        self.count: Final = filled(ground_size, 0)
        self.slots: Final = filled(ground_size, 0)
        """Where each of those spots comes in the list."""

    def add(self, spot: i64) -> None:
        if self.count[spot] == 0:
            self.spots[self.size], self.slots[spot] = spot, self.size
            self.size += 1
        self.count[spot] += 1

    def remove(self, spot: i64) -> None:
        self.count[spot] -= 1
        if self.count[spot] == 0:
            self.size -= 1
            slot, last = self.slots[spot], self.spots[self.size]
            self.spots[slot], self.slots[last] = last, slot

    def copy_from(self, other: "SpotCount") -> None:
        for index in range(self.size):
            self.count[self.spots[index]] = 0
        self.size = other.size
        for index in range(other.size):
            spot = other.spots[index]
            self.spots[index], self.slots[spot] = spot, index
            self.count[spot] = other.count[spot]


class Camp:
    def __init__(self, index: i64, setup: Setup) -> None:
        ground_size, cast_size = setup.ground.size, len(setup.roles)
        self.index: Final = index
        self.neutral: Final[bool] = index == len(setup.camps)
        others = sorted({int(side.camp) for side in setup.sides} - {int(index)})
        self.others: Final = vec[i64](others)
        """Every other camp that anyone belongs to, the bystanders' included."""
        self.foes: Final = vec[i64]([each for each in others if len(setup.camps) not in (each, index)])
        self.standing: i64 = 0
        self.awaited: i64 = 0
        self.hidden: i64 = 0
        self.untreated: i64 = 0
        """How many of those in action have a wound that needs first aid."""
        self.mixed = False
        """Some of its people may be no danger to anyone: broken, running or unarmed."""
        self.threatened_in: i64 = -2
        """The last round in which one of its people made an attack that could have hit."""
        self.minefields: tuple[int, ...] = ()
        """Those that it has found."""
        self.beaten = False
        """It has failed to protect someone, and cannot win."""
        self.occupied: Final = SpotCount(ground_size, cast_size)
        self.first_at: Final = filled(ground_size, NOBODY)
        """The first of its people at each spot. Each names the next."""
        self.last_seen: Final = filled(cast_size, NOWHERE)
        self.leads: Final = SpotCount(ground_size, cast_size)
        """The spots in `last_seen`."""
        self.logged: Final = filled(cast_size, NOWHERE)
        """What the log last said that it knew of each person."""
        self.gone: Final = filled(cast_size, NOWHERE)
        """Where each enemy was last seen, if that spot has since been seen to be empty."""
        self.contact_in: i64 = 0
        """The last round in which it knew where to find an enemy."""
        self.exploring = False
        """It has been searching since it last knew where to find an enemy."""
        self.searched = False
        """Until then there is no need to copy `looked`."""
        self.looked: Final = filled(ground_size, -1)
        """The round in which its searchers last saw each spot."""
        self.chose: Course | None = None
        self.chose_for: i64 = 0
        """What the last of its people to weigh moving chose, and a fingerprint of how things stood."""

        # Not part of the state.
        self.outlooks: Final = vec[Outlook]([Outlook() for _ in range(min(ground_size, i64(OUTLOOKS)))])
        self.sight_version: i64 = index << 50
        """Goes up whenever its outlooks may be out of date.

        Each camp starts far from the others, so that someone who changes camp cannot take an old outlook for current.
        """

    def opposes(self, other: "Camp") -> bool:
        return self.index != other.index and not self.neutral and not other.neutral

    def note(self, enemy: i64, spot: i64) -> None:
        """Remember where an enemy is, or with NOWHERE forget them."""
        before = self.last_seen[enemy]
        self.gone[enemy] = NOWHERE
        if before != spot:
            if before != NOWHERE:
                self.leads.remove(before)
            if spot != NOWHERE:
                self.leads.add(spot)
            self.last_seen[enemy] = spot

    def copy_from(self, other: "Camp") -> None:
        self.sight_version += 1
        self.standing = other.standing
        self.awaited = other.awaited
        self.hidden = other.hidden
        self.untreated = other.untreated
        self.mixed = other.mixed
        self.threatened_in = other.threatened_in
        self.minefields = other.minefields
        self.beaten = other.beaten
        for index in range(self.occupied.size):
            self.first_at[self.occupied.spots[index]] = NOBODY
        self.occupied.copy_from(other.occupied)
        for index in range(self.occupied.size):
            spot = self.occupied.spots[index]
            self.first_at[spot] = other.first_at[spot]
        self.leads.copy_from(other.leads)
        copy_into(self.last_seen, other.last_seen)
        copy_into(self.logged, other.logged)
        copy_into(self.gone, other.gone)
        self.contact_in = other.contact_in
        self.exploring = other.exploring
        if self.searched or other.searched:
            copy_into(self.looked, other.looked)
        self.searched = other.searched
        self.chose = other.chose
        self.chose_for = other.chose_for


class Side:
    def __init__(self, index: i64, setup: SideSetup) -> None:
        self.index: Final = index
        self.setup: Final = setup
        self.camp: i64 = setup.camp
        self.die: i64 = 0
        self.leadership: i64 = 0
        self.standing: i64 = 0
        self.strength: i64 = 0
        """Everyone who has been on the field."""
        self.lost: i64 = 0
        self.lost_when_tested: i64 = 0

    def copy_from(self, other: "Side") -> None:
        self.camp = other.camp
        self.die = other.die
        self.leadership = other.leadership
        self.standing = other.standing
        self.strength = other.strength
        self.lost = other.lost
        self.lost_when_tested = other.lost_when_tested
