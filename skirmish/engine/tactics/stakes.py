"""What a place that is to be held means to those who fight over it. Both sides know what the fight is about."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Goal
from skirmish.engine.vocabulary import NOWHERE

LAST_ROUNDS: Final[i64] = 12
"""Before the end, in which a side that stands to lose the place grows bolder."""


def place_to_deny(fight: Fight, person: Person) -> i64:
    """A spot of the place that the enemy have only to hold, or NOWHERE."""
    for objective in fight.setup.objectives:
        place, owner = objective.place, fight.camps[fight.sides[objective.side].camp]
        if objective.goal == Goal.HOLD and place is not None and owner.opposes(person.camp):
            return person.spot if place.holds[person.spot] else place.spots[0]
    return NOWHERE


def haste(fight: Fight, person: Person) -> i64:
    """It grows as a lull does, while time runs out with the enemy in the place, and none of this camp."""
    for objective in fight.setup.objectives:
        place = objective.place
        if objective.goal != Goal.HOLD or place is None or (late := fight.round + LAST_ROUNDS - deadline(fight)) <= 0:
            continue
        is_theirs = any([person.camp.reported.count[spot] > 0 for spot in place.spots])
        if is_theirs and not any([person.camp.holds(spot) for spot in place.spots]):
            return 1 + late // 2
    return 0


def is_nothing_to_stay_for(fight: Fight, person: Person) -> bool:
    """For the beaten. They may yet slip through to a place, or outlast a clock, but they will not take a place."""
    for objective in fight.setup.objectives:
        place = objective.place
        if objective.goal != Goal.HOLD or place is None or any([person.camp.holds(spot) for spot in place.spots]):
            return False
    return True


def deadline(fight: Fight) -> i64:
    """The first round whose end could settle the fight."""
    last = fight.last_round()
    for objective in fight.setup.objectives:
        last = min(last, objective.until) if objective.until > 0 else last
    return last
