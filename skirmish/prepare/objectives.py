"""The orders that an objective gives to people who have none of their own."""

from typing import NamedTuple

from skirmish.engine.tables.orders import Aim, Party, Prize
from skirmish.engine.tables.setup import is_a_few
from skirmish.engine.terrain.ground import Place
from skirmish.prepare.names import Names
from skirmish.scenario.model.orders import Condition, Order
from skirmish.scenario.model.scenario import Objective, Spec
from skirmish.scenario.spelling import find, fold

SOURCE = "objective"
"""The doctrine of those who have none, and what the story names as the source of these orders."""
MEDIC = "medic"

Written = list[dict[str, object]]


class Briefing(NamedTuple):
    orders: tuple[Order, ...] = ()
    aim: Aim | None = None


class Aims:
    def __init__(self, spec: Spec, names: Names, camps: list[list[str]]) -> None:
        self.names = names
        self.camps = {names.sides[side]: number for number, camp in enumerate(camps) for side in camp}
        owned = [(side, each) for each in spec.end.objectives if (side := find(each.side, names.sides)) is not None]
        self.places = [
            (
                side,
                objective,
                name,
                Aim(
                    place,
                    self._party(objective.who, side),
                    objective.hold is not None,
                    prize_of(names, objective, side, place) or _captives(spec, names, objective, side, place),
                ),
            )
            for side, objective in owned
            if (name := objective.reach or objective.escape or objective.hold or objective.to) is not None
            and (place := names.find_place(name)) is not None
        ]
        self.waiting = {side for side, objective in owned if objective.when and is_only_a_time(objective.when)}
        """The sides that win if nothing happens."""
        self.wards = [
            (side, objective, party) for side, objective in owned if (party := self._party(objective.protect, side))
        ]

    def of(self, group: str, side: int) -> Briefing:
        """They make for their side's first place, or else guard any of an enemy's that they start by."""
        own = [(objective, place, aim) for owner, objective, place, aim in self.places if owner == side]
        # With no place of their own to go to, they escort those who have one.
        own.sort(key=lambda each: not self._is_in(each[2].party, group))
        orders: Written = []
        if own:
            orders = _make_for(own[0][1], stays=own[0][0].escape is None and own[0][0].fetch is None)
        elif not self._is_a_ward(group, side):
            for owner, objective, place, _ in self.places:
                if self.camps.get(owner) != self.camps.get(side) and objective.fetch is None:
                    # Only someone who is in a place keeps an enemy from holding it.
                    orders += _guard({"until": {"not": {"at" if objective.hold else "near": place}}})
        if self._is_a_ward(group, side):
            orders += _stay({}, "keep safe")
        elif not own and side in self.waiting:
            orders += _stay({})
        elif not own and any(
            owner == side and (objective.until or objective.after) for owner, objective, _ in self.wards
        ):
            orders += _stay({"until": "fighting"})
        elif own and (party := own[0][2].party) and self._is_in(party, group) and self._is_a_few(party, side):
            orders += _stay({"unless": "has_gun"}, "keep safe")
        return Briefing(tuple(map(Order.model_validate, orders)), own[0][2] if own else None)

    def of_a_medic(self, group: str, side: int) -> Briefing:
        """They keep with the others, but the dying come first."""
        orders, aim = self.of(group, side)
        first = map(Order.model_validate, [{"evade": None}, {"treat": "dying"}] if orders else [])
        return Briefing((*first, *orders), aim)

    def _party(self, who: str | None, side: int) -> Party | None:
        return self.names.find_party(who, side) if who else None

    def _is_in(self, party: Party | None, group: str) -> bool:
        return party is None or all(party.holds[person] for person in self.names.groups[group])

    def _is_a_ward(self, group: str, side: int) -> bool:
        return any(self._is_in(party, group) and self._is_a_few(party, side) for _, _, party in self.wards)

    def _is_a_few(self, party: Party, side: int) -> bool:
        return is_a_few(party, self.names.unit(side, None))


def prize_of(names: Names, objective: Objective, side: int, to: Place) -> Prize | None:
    parties = [names.find_party(name, side) for name in objective.wanted]
    if parties and None not in parties:
        people = sorted({each for party in parties if party for each in party.members})
        return Prize("", people, objective.number if "count" in objective.model_fields_set else 0, to)
    thing = names.things.get(fold(objective.wanted[0])) if len(parties) == 1 else None
    return None if thing is None else Prize(thing, [], 1, to)


def _captives(spec: Spec, names: Names, objective: Objective, side: int, to: Place) -> Prize | None:
    """Those who must be freed before enough people can get to the place."""
    party = names.find_party(objective.who, side) if objective.who else names.unit(side, None)
    if party is None:
        return None
    captives = (name for _, name, member in spec.members() if member.captive)
    held = [each for name in captives for each in names.groups[name] if party.holds[each]]
    count = (objective.number or len(party.members)) - (len(party.members) - len(held))
    return Prize("", held, count, to) if held and count > 0 else None


def is_only_a_time(when: Condition) -> bool:
    return bool(when.model_fields_set) and when.model_fields_set <= {"round", "seconds", "after"}


def _make_for(place: str, stays: bool) -> Written:
    # `hold` would send them out after a beaten enemy, and these orders would call them straight back.
    quiet: dict[str, object] = {"if": {"at": place, "lull": 10}, "unless": "enemy_in_sight"}
    staying = [{"doctrine": "keep watch", **quiet}, {"hold": None, **quiet}, *_stay({"if": {"at": place}})]
    return [{"sneak": None}, *(staying if stays else []), {"evade": None}, {"move": place, "loop": True}]


def _guard(when: dict[str, object]) -> Written:
    """Guards do not sit out a fight that is just round the corner."""
    round_the_corner = {"enemy_within": 15, "enemy_in_sight": False, "fighting": True}
    return [{"evade": None, **when}, {"advance": "as needed", "if": round_the_corner, **when}, *_stay(when)]


def _stay(when: dict[str, object], doctrine: str = "hold") -> Written:
    return [{"doctrine": doctrine, **when}, {"hold": None, **when}]
