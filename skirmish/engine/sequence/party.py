"""A campaign's party in each of some runs, as it goes from fight to fight."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from skirmish.engine.rules import carrying
from skirmish.engine.state.fight import Fight
from skirmish.engine.tables.past import Past
from skirmish.engine.tables.settings import CareSettings
from skirmish.engine.vocabulary import NOBODY

PARTY_COLUMNS: Final = ("out", "wounds", "seasoned", "health_lost", "empty")
"""`empty` is 1 for someone with no rounds left for a gun."""


class Party:
    def __init__(self, size: i64, first: i64, count: i64) -> None:
        self.size: Final = size
        self.first: Final = first
        self.pasts: Final = vec[Past | None]([None] * (size * count))
        """Run by run. There is none for someone who has yet to join."""
        self.places = vec[i64]()
        """Where each of them comes among the people of the fight in hand, or NOBODY."""

    def turn_to(self, places: list[int]) -> None:
        self.places = vec[i64](places)

    def past_of(self, member: i64, run: i64) -> Past | None:
        return self.pasts[(run - self.first) * self.size + member]

    def send(self, fight: Fight, run: i64) -> None:
        """Into a fight that has yet to muster."""
        for member in range(self.size):
            if self.places[member] != NOBODY:
                fight.people[self.places[member]].bring(self.past_of(member, run))

    def take_back(self, fight: Fight, run: i64) -> None:
        for member in range(self.size):
            if self.places[member] != NOBODY:
                past = carrying.past_after(fight, fight.people[self.places[member]])
                self.pasts[(run - self.first) * self.size + member] = past

    def rest(self, days: i64, resupply: bool, rules: CareSettings) -> None:
        for index in range(len(self.pasts)):
            past = self.pasts[index]
            if past is not None:
                self.pasts[index] = carrying.rested(past, days, resupply, rules)

    def rows(self) -> vec[i32]:
        """How each stands in each run."""
        rows = vec[i32](capacity=len(self.pasts) * len(PARTY_COLUMNS))
        blank = Past()
        for each in self.pasts:
            past = blank if each is None else each
            empty = False
            for arm in past.arms:
                empty = empty or (arm.rounds == 0 and not arm.weapon.grenade)
            rows = append(append(append(rows, i32(past.out)), i32(len(past.wounds))), i32(past.seasoned))
            rows = append(append(rows, i32(past.health_lost)), i32(empty))
        return rows
