"""What a place that is to be held or reached means to those who fight over it. Both sides know of it."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Test
from skirmish.engine.vocabulary import NOWHERE

LAST_ROUNDS: Final[i64] = 12
"""Before the end, in which a side that stands to lose the place grows bolder."""


def place_to_deny(fight: Fight, person: Person) -> i64:
    """A spot of the place that the enemy have only to hold, or NOWHERE."""
    for objective in fight.setup.objectives:
        place, owner = objective.to_hold, fight.camps[fight.sides[objective.side].camp]
        if place is not None and owner.opposes(person.camp):
            return person.spot if place.holds[person.spot] else place.spots[0]
    return NOWHERE


def haste(fight: Fight, person: Person) -> i64:
    """It grows as a lull does, while time runs out with the enemy in the place, and none of this camp."""
    for objective in fight.setup.objectives:
        place = objective.to_hold
        if place is None or (late := fight.round + LAST_ROUNDS - deadline(fight)) <= 0:
            continue
        is_theirs = any([person.camp.reported.count[spot] > 0 for spot in place.spots])
        if is_theirs and not any([person.camp.holds(spot) for spot in place.spots]):
            return 1 + late // 2
    return 0


def is_nothing_to_stay_for(fight: Fight, person: Person) -> bool:
    """For the beaten. They may yet slip through to a place, or outlast a clock, but they will not take a place."""
    for objective in fight.setup.objectives:
        place = objective.to_hold
        if place is None or any([person.camp.holds(spot) for spot in place.spots]):
            return False
    return True


def deadline(fight: Fight) -> i64:
    """The first round whose end could settle the fight."""
    last = fight.last_round()
    for objective in fight.setup.objectives:
        last = min(last, objective.until) if objective.until > 0 else last
    return last


def time_to_reach(fight: Fight, spot: i64) -> i64:
    """The deadline, or the last round before a vehicle there is due to leave."""
    last = deadline(fight)
    for vehicle in fight.setup.scenery.vehicles:
        leaves = vehicle.leaves
        if leaves is not None and leaves.wanted and leaves.test == Test.ROUND and vehicle.place.holds[spot]:
            last = min(last, leaves.value - 1)
    return last


def gives_up_ground(fight: Fight, person: Person, spot: i64) -> bool:
    """Nobody steps off the place that they are to reach or hold for the sake of cover."""
    aim = person.order_list.aim
    if aim is not None and aim.is_for(person.index) and aim.place.holds[person.spot] and not aim.place.holds[spot]:
        return True
    for objective in fight.setup.objectives:
        place = objective.to_hold
        is_theirs = objective.party.holds[person.index]
        if is_theirs and place is not None and place.holds[person.spot] and not place.holds[spot]:
            return True
    return False
