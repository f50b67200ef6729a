"""For each action, the first order that is possible and that the rules still allow."""

from mypy_extensions import i64

from skirmish.engine import actions
from skirmish.engine.fight import Fight
from skirmish.engine.person import Gate, Person
from skirmish.engine.plans import Order, Verb
from skirmish.engine.rules import initiative
from skirmish.engine.rules.conditions import holds
from skirmish.engine.tactics import advancing, errands, firing, sheltering, travel
from skirmish.engine.words import NOTHING, Act


def choose(fight: Fight, person: Person) -> bool:
    """Fill in `fight.choice`. False ends the turn."""
    if person.broken:
        explain(fight, "broken")
        return sheltering.flee(fight, person)
    if len(fight.minds) > 0 and person.index in fight.minds and fight.minds[person.index](fight, person):
        return fight.choice.act != Act.PASS
    orders = person.profile.orders
    for index in range(len(orders)):
        order = orders[index]
        if is_allowed(fight, person, order.verb) and applies(fight, person, index) and follow(fight, person, index):
            count_fired(fight, order)
            return order.verb != Verb.HOLD
    explain(fight, "")
    return False


def explain(fight: Fight, order: str) -> None:
    if fight.logging:
        fight.choice.order = order


def count_fired(fight: Fight, order: Order) -> None:
    explain(fight, order.text)
    if order.written != NOTHING:
        fight.fired[order.written] += 1


def is_allowed(fight: Fight, person: Person, verb: i64) -> bool:
    """The quick tests, which spare an order's conditions from being worked out."""
    turn = fight.turn
    if verb <= Verb.OVERWATCH:
        return not turn.attacked and not lies_in_wait(fight, person)
    if verb == Verb.ADVANCE or verb == Verb.CHARGE or verb == Verb.TAKE_COVER:
        return not lies_in_wait(fight, person)
    if verb == Verb.EVADE:
        return len(fight.fuses) > 0
    if verb == Verb.GIVE_ORDERS:
        return person.profile.commands and not turn.gave_orders
    if verb == Verb.WATCH:
        return not turn.watched
    if verb == Verb.RELOAD:
        return not turn.equipped
    return verb != Verb.BOOST


def lies_in_wait(fight: Fight, person: Person) -> bool:
    return fight.waiting and person.side.index == fight.setup.ambushers


def applies(fight: Fight, person: Person, index: i64) -> bool:
    order = person.profile.orders[index]
    if person.profile.latches and update_gate(fight, person, index) != Gate.OPEN:
        return False
    guard = order.guard
    return guard is None or holds(fight, person, guard)


def update_gates(fight: Fight, person: Person) -> None:
    """`once` and `until` are noticed at the start of each turn, even by someone who cannot act."""
    for index in range(len(person.profile.orders)):
        update_gate(fight, person, index)


def update_gate(fight: Fight, person: Person, index: i64) -> i64:
    order = person.profile.orders[index]
    once, until, gate = order.once, order.until, person.gates[index]
    if gate == Gate.WAITING and (once is None or holds(fight, person, once)):
        gate = Gate.OPEN
    if gate != Gate.SHUT and until is not None and holds(fight, person, until):
        gate = Gate.SHUT
    person.gates[index] = gate
    return gate


def follow(fight: Fight, person: Person, index: i64) -> bool:
    order = person.profile.orders[index]
    verb = order.verb
    if verb == Verb.ATTACK:
        return firing.attack(fight, person, order)
    if verb == Verb.ADVANCE or verb == Verb.CHARGE:
        return advancing.advance(fight, person, order)
    if verb == Verb.TAKE_COVER:
        return sheltering.take_cover(fight, person, order)
    if verb == Verb.SUPPRESS:
        return firing.suppress(fight, person, order)
    if verb == Verb.THROW:
        return firing.throw(fight, person, order)
    if verb == Verb.OVERWATCH:
        return firing.overwatch(fight, person, order)
    if verb == Verb.RELOAD:
        return firing.reload(fight, person, order)
    if verb == Verb.MOVE:
        return travel.follow_route(fight, person, index)
    if verb == Verb.EVADE:
        return sheltering.evade(fight, person)
    if verb == Verb.WITHDRAW:
        return sheltering.withdraw(fight, person, order)
    if verb == Verb.GIVE_ORDERS:
        return errands.give_orders(fight, person, order)
    if verb == Verb.SEARCH:
        return errands.search(fight, person, order)
    if verb == Verb.PICK_UP:
        return errands.pick_up(fight, person, order)
    if verb == Verb.TREAT:
        return errands.treat(fight, person, order)
    if verb == Verb.OPEN or verb == Verb.CLOSE:
        return errands.use_door(fight, person, order)
    if verb == Verb.WATCH:
        return fight.choice.take(Act.WATCH, NOTHING)
    if verb == Verb.RECOVER:
        return actions.can_recover(fight, person) and fight.choice.take(Act.RECOVER, NOTHING)
    if verb == Verb.DELAY:
        return actions.can_delay(fight, person) and fight.choice.take(Act.DELAY, NOTHING)
    return fight.choice.take(Act.SURRENDER if verb == Verb.SURRENDER else Act.PASS, NOTHING)


def wants_boost(fight: Fight, person: Person) -> bool:
    """Asked as a round opens. Unless it is free, nobody spends their only action on going first."""
    boosters = fight.boosters
    if not initiative.can_boost(fight, person):
        return False
    if boosters is not None:
        explain(fight, "script")
        return person.index in boosters
    free = initiative.boost_is_free(fight, person)
    if person.profile.boosts and (free or person.readiness > 1):
        for index in range(len(person.profile.orders)):
            if person.profile.orders[index].verb == Verb.BOOST and applies(fight, person, index):
                count_fired(fight, person.profile.orders[index])
                return True
    explain(fight, "every defender is surprised")
    return free
