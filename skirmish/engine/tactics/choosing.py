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
    for order in person.profile.orders:
        if is_allowed(fight, person, order.verb) and applies(fight, person, order) and follow(fight, person, order):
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
        return not turn.attacked and not fight.lies_in_wait(person)
    if verb == Verb.ADVANCE or verb == Verb.CHARGE or verb == Verb.TAKE_COVER:
        return not fight.lies_in_wait(person)
    if verb == Verb.EVADE:
        return len(fight.fuses) > 0
    if verb == Verb.GIVE_ORDERS:
        return person.profile.commands and not turn.gave_orders
    if verb == Verb.WATCH:
        return not turn.watched
    if verb == Verb.RELOAD:
        return not turn.equipped
    return verb != Verb.BOOST


def applies(fight: Fight, person: Person, order: Order) -> bool:
    if order.gated and update_gate(fight, person, order) != Gate.OPEN:
        return False
    return not order.guarded or holds(fight, person, order.guard)


def update_gates(fight: Fight, person: Person) -> None:
    """`once` and `until` are noticed at the start of each turn, even by someone who cannot act."""
    for order in person.profile.orders:
        update_gate(fight, person, order)


def update_gate(fight: Fight, person: Person, order: Order) -> i64:
    once, until, gate = order.once, order.until, person.gates[order.index]
    if gate == Gate.WAITING and (once is None or holds(fight, person, once)):
        gate = Gate.OPEN
    if gate != Gate.SHUT and until is not None and holds(fight, person, until):
        gate = Gate.SHUT
    person.gates[order.index] = gate
    return gate


def follow(fight: Fight, person: Person, order: Order) -> bool:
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
        return travel.follow_route(fight, person, order.index)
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
        for order in person.profile.orders:
            if order.verb == Verb.BOOST and applies(fight, person, order):
                count_fired(fight, order)
                return True
    explain(fight, "every defender is surprised")
    return free
