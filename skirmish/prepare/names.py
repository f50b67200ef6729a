"""Looking up the people, places and things that a scenario mentions. Each bad name is noted, and the work goes on."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import copy

from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.tables.orders import Party
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NOTHING
from skirmish.errors import Fault, Location, did_you_mean
from skirmish.ground import Battlefield
from skirmish.scenario import catalogue, limits
from skirmish.scenario.model.map import Item
from skirmish.scenario.model.people import Member, count_range
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import find, fold, printable, quoted

FALL, RULED = NO_WEAPONS = ("fall", "referee's ruling")
"""What else can wound. Nobody can carry these."""
MOST_COMPARISONS = 10_000
CATALOGUES = {"weapon": "weapons", "armour": "armour"}
SQUARE = re.compile(r"[A-Za-z]{1,2}[0-9]+")


def people_of(name: str, member: Member) -> list[str]:
    if member.count is None:
        return [name]
    return [f"{name} {number}" for number in range(1, count_range(member.count)[1] + 1)]


def numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


def items_of(spec: Spec) -> Iterator[tuple[str, str, Item, Location]]:
    """The place, name, details and location of everything that lies on the map."""
    if spec.map is not None:
        for place, position in spec.map.positions.items():
            for name, item in position.items.items():
                yield place, name, item, ("map", "positions", place, "items", name)
        for place, items in spec.map.items.items():
            for name, item in items.items():
                yield place, name, item, ("map", "items", place, name)


class TooManyFaults(Exception):
    """More bad names than can be reported, so there is no need to look for the rest."""


class Names:
    def __init__(self, spec: Spec, battlefield: Battlefield, faults: list[Fault]) -> None:
        self.battlefield = battlefield
        self.faults = faults
        self.sides = numbered(spec.sides)
        self.weapons = numbered(dict.fromkeys([*NO_WEAPONS, *catalogue.weapons(spec)]))
        self.doors = battlefield.door_numbers
        self.vehicles = numbered(spec.map.vehicles if spec.map else ())
        lying = (name for _, name, _, _ in items_of(spec))
        held = (name for _, _, member in spec.members() for name in member.carries)
        self.things = {fold(name): name for name in (*held, *lying) if find(name, self.weapons) is None}
        """All that are not weapons, each in one spelling."""
        self.people: dict[str, int] = {}
        self.groups: dict[str, list[int]] = {}
        self.units: dict[tuple[int, str | None], list[int]] = {(side, None): [] for side in self.sides.values()}
        """The people of each side, and then of each team, which belongs to one side."""
        for side_name, name, member in spec.members():
            side = self.sides[side_name]
            indexes = [self.people.setdefault(person, len(self.people)) for person in people_of(name, member)]
            self.groups[name] = indexes
            self.units[side, None] += indexes
            if member.team is not None:
                self.units.setdefault((side, member.team), []).extend(indexes)
        self._places: dict[str, Place] = {}
        self._surroundings: dict[Place, Place] = {}
        self._parties: dict[tuple[str, int], Party | None] = {}
        self._remedies: dict[tuple[str, str], str] = {}

    def afresh(self) -> "Names":
        """The same names with no faults noted, for a check that must not count against the next."""
        other = copy(self)
        other.faults, other._remedies = [], {}
        return other

    def refuse(self, location: Location, cause: str, remedy: str) -> None:
        self.faults.append(Fault(location, cause, remedy))

    def unknown(self, location: Location, kind: str, name: str, choices: Iterable[str]) -> None:
        if (kind, name) not in self._remedies:
            remedy = self._remedy(name, list(choices))
            if kind in CATALOGUES:
                remedy += f" `skirmish odds --catalogue` lists them all, or add your own under `{CATALOGUES[kind]}`."
            elif kind == "place" and self.battlefield.square and SQUARE.fullmatch(name):
                remedy = "That square is off the map, or cannot be stood in. `skirmish map` shows the squares' names."
            self._remedies[kind, name] = remedy
        self.refuse(location, f"There is no {kind} called {quoted(name)}.", self._remedies[kind, name])
        if len(self._remedies) > limits.PROBLEMS:
            raise TooManyFaults

    def _remedy(self, name: str, choices: list[str]) -> str:
        if "," in name:
            return f"A list needs square brackets: [{printable(name)}]."
        affordable = len(self._remedies) * len(choices) < MOST_COMPARISONS
        return did_you_mean(name, choices) if affordable else "Check its spelling."

    def index(self, kind: str, name: str, among: Mapping[str, int], location: Location) -> int:
        index = find(name, among)
        if index is None:
            self.unknown(location, kind, name, (each for each in among if each not in NO_WEAPONS))
        return NOTHING if index is None else index

    def side(self, name: str, location: Location) -> int:
        return max(0, self.index("side", name, self.sides, location))

    def weapon(self, name: str, location: Location) -> int:
        if fold(name) in map(fold, NO_WEAPONS):
            self.unknown(location, "weapon", name, (each for each in self.weapons if each not in NO_WEAPONS))
        return self.index("weapon", name, self.weapons, location)

    def thing(self, name: str, location: Location) -> str:
        if fold(name) not in self.things:
            remedy = "Put it under the map's `items`, or give it to someone with `carries`."
            if find(name, self.weapons) is not None:
                remedy = "That is a weapon, which belongs under `weapons`. Give the thing another name."
            elif self.things:
                remedy = f"{did_you_mean(name, self.things.values())} {remedy}"
            self.refuse(location, f"There is no thing called {quoted(name)}.", remedy)
        return self.things.get(fold(name), name)

    def find_place(self, name: str) -> Place | None:
        if name not in self._places and (spots := self.battlefield.place(name)):
            self._places[name] = Place(name, list(spots), len(self.battlefield.names))
        return self._places.get(name)

    def place(self, name: str, location: Location) -> Place:
        place = self.find_place(name)
        if place is None:
            self.unknown(location, "place", name, self.battlefield.place_names)
        return place or Place(name, [0], len(self.battlefield.names))

    def around(self, name: str, location: Location) -> Place:
        """A place, and everywhere close to it."""
        place = self.place(name, location)
        if place not in self._surroundings:
            import numpy as np
            from scipy.spatial import KDTree

            points = np.column_stack([self.battlefield.x, self.battlefield.y])
            gaps, _ = KDTree(points[list(place.spots)]).query(points)
            self._surroundings[place] = Place(name, np.flatnonzero(gaps <= int(CLOSE)).tolist(), len(points))
        return self._surroundings[place]

    def unit(self, side: int, team: str | None) -> Party:
        name = list(self.sides)[side] if team is None else team
        return Party(name, self.units[side, team], len(self.people), side if team is None else NOTHING)

    def find_party(self, name: str, own_side: int = NOTHING) -> Party | None:
        """A person, else a group, else a team (one's own side's first), else a side."""
        if (name, own_side) not in self._parties:
            self._parties[name, own_side] = self._party(name, own_side)
        return self._parties[name, own_side]

    def _party(self, name: str, own_side: int) -> Party | None:
        teams = sorted((key for key in self.units if key[1] is not None), key=lambda key: key[0] == own_side)
        for exact in (True, False):
            look = (lambda key, among: among.get(key)) if exact else find
            if (person := look(name, self.people)) is not None:
                return Party(list(self.people)[person], [person], len(self.people), NOTHING)
            if (group := look(name, self.groups)) is not None:
                return Party(name, group, len(self.people), NOTHING)
            if (team := look(name, {str(key[1]): key for key in teams})) is not None:
                return self.unit(*team)
            if (side := look(name, self.sides)) is not None:
                return self.unit(side, None)
        return None

    def party(self, name: str, location: Location, own_side: int = NOTHING) -> Party:
        party = self.find_party(name, own_side)
        if party is None:
            self.unknown(location, "person, group, team or side", name, self.party_names())
        return party or Party(name, [], len(self.people), NOTHING)

    def party_names(self) -> list[str]:
        return [*self.groups, *(team for _, team in self.units if team), *self.sides, *self.people]
