"""Orders for small jobs: searching a place, and doors."""

from mypy_extensions import i64

from skirmish.engine.rules import equipping, watching
from skirmish.engine.rules.sight import within_reach
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order, Verb
from skirmish.engine.tactics import breaching
from skirmish.engine.tactics.travel import go, go_to, has_reached
from skirmish.engine.vocabulary import NOTHING, NOWHERE, Act, Fact


def search(fight: Fight, person: Person, order: Order) -> bool:
    """For as long as there is anything left to find."""
    place = order.place
    for item in fight.items:
        if watching.knows_of(person, item):
            continue
        if place is not None and not place.holds[item.spot]:
            continue
        if within_reach(fight, person.spot, item.spot):
            return not fight.turn.has_used(Fact.WATCHED) and fight.choice.take(Act.SEARCH, NOTHING)
        if place is not None:
            return go(fight, person, item.spot) if has_reached(fight, person, place) else go_to(fight, person, place)
    return False


def use_door(fight: Fight, person: Person, order: Order) -> bool:
    """The door named, going to it if need be; or else one that they stand beside."""
    opening = order.verb == Verb.OPEN
    for index, door in enumerate(fight.ground.survey.doors):
        if equipping.is_open(fight, index) == opening or (order.door != NOTHING and order.door != index):
            continue
        if person.spot in door.spots:
            if opening:
                return breaching.open_door(fight, person, index)
            blocked = equipping.is_blocked(fight, index)
            return not blocked and fight.turn.can_equip() and fight.choice.take(Act.CLOSE, index)
        if order.door == index:
            costs = fight.ground.routes_from(person.spot).costs
            nearest: i64 = NOWHERE
            for spot in door.spots:
                if nearest == NOWHERE or costs[spot] < costs[nearest]:
                    nearest = spot
            return nearest != NOWHERE and go(fight, person, nearest)
    return False
