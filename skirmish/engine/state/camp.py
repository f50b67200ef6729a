"""Sides, and the camps of allied sides that stand together and share what they know."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.scratch.kept import KeptForCamp
from skirmish.engine.state.memory import CampMemory
from skirmish.engine.state.numbers import copy_into, filled
from skirmish.engine.tables.setup import Setup, SideSetup
from skirmish.engine.vocabulary import NOWHERE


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
        self.unaware: i64 = 0
        self.untreated: i64 = 0
        """How many of those in action have a wound that needs first aid."""
        self.minefields: tuple[int, ...] = ()
        """Those that it has found."""
        self.beaten = False
        """It has failed to protect someone, and cannot win."""
        self.occupied: Final = SpotCount(ground_size, cast_size)
        self.by_spot: Final = vec[vec[i64]]([vec[i64]()] * ground_size)
        """Its people in action. Each row is replaced and never changed, so copies of a fight share them."""
        self.last_seen: Final = filled(cast_size, NOWHERE)
        self.reported: Final = SpotCount(ground_size, cast_size)
        """The spots in `last_seen`."""
        self.logged: Final = filled(cast_size, NOWHERE)
        """What the log last said that it knew of each person."""
        self.noticed: set[tuple[str, str]] = set()
        """And of everything else, by kind and name. It is replaced and never changed."""

        self.memory: Final = CampMemory(ground_size, cast_size)
        self.kept: Final = KeptForCamp(index)

    def opposes(self, other: "Camp") -> bool:
        return self.index != other.index and not self.neutral and not other.neutral

    def holds(self, spot: i64) -> bool:
        return self.occupied.count[spot] > 0

    def people_at(self, spot: i64) -> vec[i64]:
        """The last to come is first."""
        return self.by_spot[spot]

    def put(self, person: i64, spot: i64) -> None:
        people = append(vec[i64](capacity=self.occupied.count[spot] + 1), person)
        for each in self.by_spot[spot]:
            people = append(people, each)
        self.by_spot[spot] = people
        self.occupied.add(spot)

    def lift(self, person: i64, spot: i64) -> None:
        left = self.occupied.count[spot] - 1
        others = vec[i64](capacity=left) if left > 0 else vec[i64]()
        for each in self.by_spot[spot]:
            if each != person:
                others = append(others, each)
        self.by_spot[spot] = others
        self.occupied.remove(spot)

    def note(self, enemy: i64, spot: i64) -> None:
        """Remember where an enemy is, or with NOWHERE forget them."""
        before = self.last_seen[enemy]
        self.memory.gone[enemy] = NOWHERE
        if before != spot:
            if before != NOWHERE:
                self.reported.remove(before)
            if spot != NOWHERE:
                self.reported.add(spot)
            self.last_seen[enemy] = spot

    def copy_from(self, other: "Camp") -> None:
        self.standing = other.standing
        self.awaited = other.awaited
        self.hidden = other.hidden
        self.unaware = other.unaware
        self.untreated = other.untreated
        self.minefields = other.minefields
        self.beaten = other.beaten
        for index in range(self.occupied.size):
            self.by_spot[self.occupied.spots[index]] = vec[i64]()
        self.occupied.copy_from(other.occupied)
        for index in range(self.occupied.size):
            spot = self.occupied.spots[index]
            self.by_spot[spot] = other.by_spot[spot]
        self.reported.copy_from(other.reported)
        copy_into(self.last_seen, other.last_seen)
        copy_into(self.logged, other.logged)
        self.noticed = other.noticed
        self.memory.copy_from(other.memory)


class Side:
    def __init__(self, index: i64, setup: SideSetup) -> None:
        self.index: Final = index
        self.setup: Final = setup
        self.name: Final = setup.name
        self.key: Final = setup.key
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
