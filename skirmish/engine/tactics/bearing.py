"""Orders to carry the fallen and to free prisoners."""

from mypy_extensions import i64

from skirmish.engine.rules import dying, loads
from skirmish.engine.rules.sight import within_reach
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order, Party, Verb
from skirmish.engine.tactics import travel
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.engine.vocabulary import NOBODY, NOTHING, Act, Presence


def follow(fight: Fight, person: Person, order: Order) -> bool:
    frees = order.verb == Verb.FREE
    chosen = nearest(fight, person, order.party, frees) if frees or person.load == NOBODY else NOBODY
    return chosen != NOBODY and see_to(fight, person, fight.people[chosen], Act.FREE if frees else Act.CARRY)


def nearest(fight: Fight, person: Person, party: Party | None, frees: bool) -> i64:
    """Of those named, wherever they are; or else of any friends within a move."""
    chosen, least = NOBODY, i64(NO_ROUTE) if party is not None else fight.rules.move + 1
    for other in fight.people:
        is_meant = other.camp is person.camp if party is None else party.holds[other.index]
        if is_meant and is_waiting(fight, person, other, frees, party is not None):
            cost = i64(fight.ground.routes_from(person.spot).costs[other.spot])
            if cost < least or (cost == least and chosen != NOBODY and other.key < fight.people[chosen].key):
                chosen, least = other.index, cost
    return chosen


def is_waiting(fight: Fight, person: Person, other: Person, to_be_freed: bool, is_named: bool) -> bool:
    """The dead are carried only if they are named."""
    if not loads.can_be_lifted(other):
        return False
    if to_be_freed:
        return other.presence == Presence.SURRENDERED and other.camp is person.camp
    return is_named or (other.presence == Presence.DOWN and not dying.is_dead(fight, other))


def see_to(fight: Fight, person: Person, other: Person, act: i64) -> bool:
    if not within_reach(fight, person.spot, other.spot):
        return travel.go(fight, person, other.spot)
    return fight.choice.take(act, other.index) if fight.turn.can_equip() else fight.choice.take(Act.HOLD, NOTHING)
