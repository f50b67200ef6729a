"""The orders that an objective gives to people who have none of their own."""

from skirmish.prepare.names import Names, find
from skirmish.scenario.model.orders import Order
from skirmish.scenario.model.scenario import Objective, Spec

SOURCE = "objective"
"""What the story names in place of a doctrine."""
TROUBLE = ("enemy_seen", "under_fire")


class Aims:
    def __init__(self, spec: Spec, names: Names, camps: list[list[str]]) -> None:
        self.names = names
        self.camps = {names.sides[side]: number for number, camp in enumerate(camps) for side in camp}
        self.objectives = [
            (side, objective, place)
            for objective in spec.end.objectives
            if (side := find(objective.side, names.sides)) is not None
            and (place := objective.reach or objective.escape or objective.hold) is not None
            and names.find_place(place) is not None
        ]

    def of(self, group: str, side: int) -> tuple[Order, ...]:
        """They make for the place of their side's first objective, and guard any of an enemy's that they start by."""
        own = [
            _make_for(place, stays=objective.escape is None, holds=objective.hold is not None)
            for owner, objective, place in self.objectives
            if owner == side and self._concerns(objective, group, side)
        ]
        guarding = [
            order
            for owner, objective, place in self.objectives
            if self.camps.get(owner) != self.camps.get(side)
            # Only someone who is in a place keeps an enemy from holding it.
            for order in _stay({"until": {"not": {"at" if objective.hold else "near": place}}})
        ]
        return tuple(map(Order.model_validate, own[0] if own else guarding))

    def _concerns(self, objective: Objective, group: str, side: int) -> bool:
        party = self.names.find_party(objective.who, side) if objective.who else None
        return party is None or all(party.holds[person] for person in self.names.groups[group])


def _make_for(place: str, stays: bool, holds: bool) -> list[dict[str, object]]:
    move = {"move": place, "loop": True}
    # `hold` would send them out after a beaten enemy, and these orders would call them straight back.
    quiet: dict[str, object] = {"if": {"at": place, "lull": 10}, "unless": "enemy_in_sight"}
    staying = [{"doctrine": "keep watch", **quiet}, {"hold": None, **quiet}, *_stay({"if": {"at": place}})]
    charging = [{"has_gun": False, "enemy_within": 10}] if holds else []
    return [
        *(staying if stays else []),
        {"evade": None},
        move | {"if": {"near": place}, "unless": {"any": [{"enemy_within": 3}, *charging]}},
        # At a move a round, they keep together.
        move | {"unless": {"any": ["moved", *TROUBLE]}},
        {"doctrine": "keep watch", "if": "moved", "unless": {"any": TROUBLE}},
        {"hold": None, "if": "moved", "unless": {"any": TROUBLE}},
    ]


def _stay(when: dict[str, object]) -> list[dict[str, object]]:
    return [{"doctrine": "hold", **when}, {"hold": None, **when}]
