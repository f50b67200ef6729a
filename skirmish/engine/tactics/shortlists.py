"""Which of someone's orders could apply at all, in the situation that they are in.

A fight has few situations, so each is worked out once. It changes no choice: it only leaves out questions whose answers
are known, and orders that would come to nothing.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import BUCKETS, Condition, Option, Order, OrderList, Shortlist, Test, Verb
from skirmish.engine.vocabulary import Fact

ALWAYS: Final = Condition(Test.ALL)
NEVER: Final = Condition(Test.ANY)


def shortlist(fight: Fight, person: Person, seen: Outlook) -> Shortlist:
    situation = fight.turn.used + seen.facts
    situation += Fact.MUST_RELOAD if person.arm.must_reload() else 0
    situation += Fact.HIDDEN if person.hidden else 0
    situation += Fact.IN_WAIT if fight.lies_in_wait(person) else 0
    situation += Fact.GRENADE_DOWN if len(fight.fuses) > 0 else 0
    situation += Fact.ARMED if person.arm.weapon.fires and person.arm.rounds > 0 else 0
    first = person.order_list.shortlists[situation & (BUCKETS - 1)]
    return first if first is not None and first.situation == situation else look_up(person.order_list, situation)


def look_up(order_list: OrderList, situation: i64) -> Shortlist:
    bucket = situation & (BUCKETS - 1)
    known = order_list.shortlists[bucket]
    if known is None:
        known = order_list.shortlists[bucket] = draw_up(order_list, situation)
    while known.situation != situation:
        if known.next is None:
            known.next = draw_up(order_list, situation)
        known = known.next
    return known


def draw_up(order_list: OrderList, situation: i64) -> Shortlist:
    first: Option | None = None
    for index in range(len(order_list.orders) - 1, -1, -1):
        order = order_list.orders[index]
        if not is_allowed(order_list, order.verb, situation):
            continue
        # Testing `once`, `until` or `chance` changes the fight, so such an order stays even if it cannot be followed.
        chancy = has_chance(order.guard)
        guard = order.guard if chancy else left_to_ask(order.guard, situation)
        if chancy or order.gated or (guard is not NEVER and could_follow(order, situation)):
            first = Option(order, guard, first)
    return Shortlist(situation, first)


def is_so(situation: i64, fact: i64) -> bool:
    return situation & fact != 0


def is_allowed(order_list: OrderList, verb: i64, situation: i64) -> bool:
    """If not, the order's conditions are not even asked."""
    if verb <= Verb.OVERWATCH:
        return not is_so(situation, Fact.ATTACKED) and not is_so(situation, Fact.IN_WAIT)
    if verb == Verb.TAKE_COVER or verb == Verb.PULL_BACK:
        return not is_so(situation, Fact.IN_WAIT)
    if verb == Verb.EVADE:
        return is_so(situation, Fact.GRENADE_DOWN)
    if verb == Verb.GIVE_ORDERS:
        return order_list.commands and not is_so(situation, Fact.GAVE_ORDERS)
    if verb == Verb.WATCH:
        return not is_so(situation, Fact.WATCHED)
    if verb == Verb.RELOAD:
        return not is_so(situation, Fact.EQUIPPED)
    return verb != Verb.BOOST


def could_follow(order: Order, situation: i64) -> bool:
    if order.verb == Verb.ATTACK or order.verb == Verb.MAKE_WAY or order.verb == Verb.PULL_BACK:
        return is_so(situation, Fact.IN_SIGHT)
    if order.verb == Verb.RELOAD and order.if_needed:
        return is_so(situation, Fact.MUST_RELOAD)
    if order.verb == Verb.PICK_UP and not order.item and is_so(situation, Fact.ARMED):
        return is_so(situation, Fact.IN_SIGHT)
    if order.verb == Verb.SURRENDER and order.if_needed:
        return not is_so(situation, Fact.ARMED) or is_so(situation, Fact.IN_SIGHT)
    return True


def has_chance(condition: Condition) -> bool:
    return condition.test == Test.CHANCE or any([has_chance(part) for part in condition.parts])


def left_to_ask(condition: Condition, situation: i64) -> Condition:
    """ALWAYS, NEVER, or the condition without the tests that the situation answers."""
    if condition.test > Test.ANY:
        answer = answer_to(condition, situation)
        return condition if answer is None else ALWAYS if answer == condition.wanted else NEVER
    decisive, idle = (ALWAYS, NEVER) if condition.test == Test.ANY else (NEVER, ALWAYS)
    parts = [left_to_ask(part, situation) for part in condition.parts]
    parts = [part for part in parts if part is not idle]
    if decisive in parts:
        return decisive
    return idle if not parts else parts[0] if len(parts) == 1 else Condition(condition.test, parts=parts)


def answer_to(condition: Condition, situation: i64) -> bool | None:
    test = condition.test
    if test == Test.IN_COVER:
        return is_so(situation, Fact.IN_COVER)
    if test == Test.ENEMY_IN_SIGHT:
        return is_so(situation, Fact.IN_SIGHT)
    if test == Test.ATTACKED:
        return is_so(situation, Fact.ATTACKED)
    if test == Test.HIDDEN:
        return is_so(situation, Fact.HIDDEN)
    if test == Test.SHOT and not is_so(situation, Fact.IN_SIGHT):
        return False
    if test == Test.ENEMY_WITHIN and condition.value <= CLOSE and not is_so(situation, Fact.ENEMY_CLOSE):
        return False
    return None
