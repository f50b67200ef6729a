"""Where people start."""

from collections import Counter, defaultdict
from fractions import Fraction

from skirmish.engine.terrain.ground import Place
from skirmish.errors import Location
from skirmish.prepare.names import Names
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import quoted


class Starts:
    def __init__(self, spec: Spec, names: Names) -> None:
        self.spec, self.names, self.field = spec, names, names.battlefield
        self._known: dict[tuple[str, str], Place] = {}
        self._others: dict[str, dict[int, Fraction]] = {}

    def of(self, name: str, member: Member, side: str, where: Location) -> Place:
        """Their place, without any squares that are cut off from its main part, as those in solid rock are."""
        place = self.names.place(self._place_name(name, member, side, where), (*where, "at"))
        if self.spec.plays_as == 1 or len(place.spots) == 1:
            return place
        if (side, place.name) not in self._known:
            self._known[side, place.name] = self._main_part(place, side)
        return self._known[side, place.name]

    def _place_name(self, name: str, member: Member, side: str, where: Location) -> str:
        """With no `at`, a place named after the side, which is all that there is when there is no map."""
        if member.at is not None or self.names.find_place(side):
            return member.at or side
        places = self.field.place_names or self.field.names[:1]
        self.names.refuse(where, f"{quoted(name)} has nowhere to start.", f"Add a place, such as `at: {places[0]}`.")
        return places[0]

    def _main_part(self, place: Place, side: str) -> Place:
        """The part in the region that holds most of this place and of the other sides' places together."""
        shares = self._shares(place)
        if len(shares) == 1:
            return place
        others = self._shares_of_others(side)
        # Every side settles a tie in the same way, so that they still meet.
        main = max(sorted(shares), key=lambda region: shares[region] + others.get(region, 0))
        spots = [spot for spot in place.spots if self.field.region(spot) == main]
        return Place(place.name, spots, len(self.field.names))

    def _shares(self, place: Place) -> dict[int, Fraction]:
        """How much of a place lies in each region."""
        counts = Counter(map(self.field.region, place.spots))
        return {region: Fraction(count, len(place.spots)) for region, count in counts.items()}

    def _shares_of_others(self, side: str) -> dict[int, Fraction]:
        """The same, on average, of the places where the other sides that fight start."""
        if side not in self._others:
            written = {
                member.at or name
                for name, other in self.spec.sides.items()
                if name != side and not other.neutral
                for member in other.members.values()
            }
            places = [place for name in written if (place := self.names.find_place(name))]
            shares = self._others.setdefault(side, defaultdict(Fraction))
            for place in places:
                for region, share in self._shares(place).items():
                    shares[region] += share / len(places)
        return self._others[side]
