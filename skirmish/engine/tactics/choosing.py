"""For each action, the first order that is possible and that the rules still allow."""

from mypy_extensions import i64

from skirmish.engine.rules import initiative, melee
from skirmish.engine.rules.conditions import holds
from skirmish.engine.rules.sight import outlook
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import Gate
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Condition, Order, Verb
from skirmish.engine.tactics import (
    advancing,
    bearing,
    commanding,
    ducking,
    errands,
    evading,
    firing,
    first_aid,
    fleeing,
    objectives,
    picking_up,
    plight,
    relief,
    searching,
    sheltering,
    small_jobs,
    sneaking,
    teamwork,
    tending,
    throwing,
    travel,
    yielding,
)
from skirmish.engine.tactics.shortlists import shortlist
from skirmish.engine.vocabulary import NOTHING, Act


def choose(fight: Fight, person: Person) -> bool:
    """Fill in `fight.choice`. False ends the turn."""
    fight.because("")
    if yielding.is_finished(fight, person):
        # If they use this action to give up, it no longer matters.
        person.memory.fought_on_in = fight.round
    if person.broken:
        fled = fleeing.flee(fight, person)
        explain(fight, "broken")
        return fled
    if not person.is_aware():
        walks = sneaking.walk_the_round(fight, person)
        fight.because("")
        explain(fight, "on their round")
        return walks
    tactics = fight.directions.tactics
    if tactics is not None and person.index in tactics and tactics[person.index]():
        return fight.choice.act != Act.HOLD
    return follow_orders(fight, person, outlook(fight, person))


def follow_orders(fight: Fight, person: Person, seen: Outlook) -> bool:
    option = shortlist(fight, person, seen).first
    while option is not None:
        wanted = option.sure or applies(fight, person, option.order, option.guard)
        if wanted and follow(fight, person, seen, option.verb, option.order):
            # Many verbs may come to a move.
            if fight.choice.act != Act.MOVE or not melee.is_held(fight, person):
                count_fired(fight, option.order)
                person.memory.drew_in = fight.round if fight.choice.act == Act.READY else person.memory.drew_in
                return option.verb != Verb.HOLD
            fight.because("")
        option = option.next
    if person.memory.has_only_paused(fight.actions):
        # Nobody was worth attacking after all.
        person.memory.goes_on_at = fight.actions
        return follow_orders(fight, person, seen)
    explain(fight, "")
    return False


def explain(fight: Fight, order: str) -> None:
    if fight.logging:
        why = fight.choice.why
        fight.choice.order = f"{order}, {why}" if order and why else order


def count_fired(fight: Fight, order: Order) -> None:
    explain(fight, order.text)
    if order.written != NOTHING:
        fight.log.fired[order.written] += 1


def applies(fight: Fight, person: Person, order: Order, guard: Condition) -> bool:
    if order.gated and update_gate(fight, person, order) != Gate.OPEN:
        return False
    return holds(fight, person, guard)


def update_gates(fight: Fight, person: Person) -> None:
    """`once` and `until` are noticed at the start of each turn, even by someone who cannot act."""
    for order in person.order_list.orders:
        update_gate(fight, person, order)


def update_gate(fight: Fight, person: Person, order: Order) -> i64:
    once, until, gate = order.once, order.until, person.memory.gates[order.index]
    if gate == Gate.WAITING and (once is None or holds(fight, person, once)):
        gate = Gate.OPEN
    if gate != Gate.SHUT and until is not None and holds(fight, person, until):
        gate = Gate.SHUT
    person.memory.gates[order.index] = gate
    return gate


def follow(fight: Fight, person: Person, seen: Outlook, verb: i64, order: Order) -> bool:
    """The verbs that are tried in most turns come first."""
    if verb == Verb.ATTACK:
        return firing.attack(fight, person, seen, order)
    if verb == Verb.ADVANCE or verb == Verb.CHARGE:
        return advancing.advance(fight, person, seen, order)
    if verb == Verb.TAKE_COVER:
        if order.if_needed:
            return sheltering.keep_down(fight, person)
        return sheltering.take_cover(fight, person, seen, order.needs) or evading.goes_back(fight, person, seen)
    if verb == Verb.PULL_BACK:
        return plight.pull_back(fight, person, seen, order)
    if verb == Verb.HOLD:
        return fight.choice.take(Act.HOLD, NOTHING)
    if verb == Verb.DELAY:
        delays = initiative.can_delay(fight, person) and (not order.if_needed or waits_to_move(fight, person))
        return delays and fight.choice.take(Act.DELAY, NOTHING)
    return follow_other(fight, person, order)


def follow_other(fight: Fight, person: Person, order: Order) -> bool:
    verb = order.verb
    if verb == Verb.SUPPRESS:
        return firing.suppress(fight, person, order)
    if verb == Verb.THROW or verb == Verb.CALL_FIRE:
        return throwing.throw(fight, person, order)
    if verb == Verb.OVERWATCH:
        return firing.overwatch(fight, person, order)
    if verb == Verb.RELOAD:
        return firing.reload(fight, person, order)
    if verb == Verb.MOVE:
        aim = person.order_list.aim
        if order.to_objective and aim is not None:
            prize = aim.prize
            return objectives.make_for(fight, person, aim) if prize is None else errands.run(fight, person, aim, prize)
        return travel.follow_route(fight, person, order.index)
    if verb == Verb.EVADE:
        return evading.evade(fight, person)
    if verb == Verb.SNEAK:
        return sneaking.sneak(fight, person)
    if verb == Verb.CARRY or verb == Verb.FREE:
        return bearing.follow(fight, person, order)
    if verb == Verb.MAKE_WAY:
        return relief.make_way(fight, person)
    if verb == Verb.WITHDRAW:
        return fleeing.break_off(fight, person) if order.if_needed else fleeing.withdraw(fight, person, order)
    if verb == Verb.GIVE_ORDERS:
        return commanding.give_orders(fight, person, order)
    if verb == Verb.SEARCH:
        return small_jobs.search(fight, person, order)
    if verb == Verb.PICK_UP:
        return picking_up.pick_up(fight, person, order)
    if verb == Verb.TREAT:
        is_done = ducking.before_first_aid(fight, person, order) or first_aid.treat(fight, person, order)
        return is_done or tending.goes_to_a_friend(fight, person, order)
    if verb == Verb.OPEN or verb == Verb.CLOSE:
        return small_jobs.use_door(fight, person, order)
    if verb == Verb.WATCH:
        return fight.choice.take(Act.WATCH, NOTHING)
    if verb == Verb.RECOVER:
        return initiative.can_recover(fight, person) and fight.choice.take(Act.RECOVER, NOTHING)
    assert verb == Verb.SURRENDER, "an order has a verb that no tactic follows"
    why = yielding.reason(fight, person) if order.if_needed else ""
    return (not order.if_needed or why != "") and fight.because(why) and fight.choice.take(Act.SURRENDER, NOTHING)


def wants_boost(fight: Fight, person: Person) -> bool:
    """Asked as a round opens. Unless it is free, nobody spends their only action on going first."""
    boosts = fight.directions.boosts
    fight.because("")
    if not initiative.can_boost(fight, person):
        return False
    told = None if boosts is None else boosts(person.index)
    if told is not None:
        explain(fight, fight.directions.boost_order)
        return told
    free = initiative.boost_is_free(fight, person)
    if person.order_list.boosts and (free or person.readiness > 1):
        for order in person.order_list.orders:
            if order.verb == Verb.BOOST and applies(fight, person, order, order.guard):
                count_fired(fight, order)
                return True
    explain(fight, "every defender is surprised")
    return free


def waits_to_move(fight: Fight, person: Person) -> bool:
    """Someone who is staying put in any case has nothing to wait for."""
    if person.camp.reported.size == 0 and searching.bides(fight, person):
        return False
    return teamwork.gives_way(fight, person)
