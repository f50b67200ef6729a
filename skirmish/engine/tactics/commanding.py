"""When to spend an action on giving orders."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import command, melee, readiness, routing, targets
from skirmish.engine.rules.sight import outlook
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import courses, first_aid, plight, teamwork
from skirmish.engine.tactics.weapons import best_arm, moves_to_a_blow
from skirmish.engine.vocabulary import BEST_2D6, NOTHING, NOWHERE, Act, Fact

A_SQUAD: Final[i64] = 3
"""Friends who are suppressed, whom orders would help more than the longest of shots."""


def give_orders(fight: Fight, person: Person, order: Order) -> bool:
    wanted = would_help(fight, person) if order.if_needed else command.would_be_heard(fight, person)
    return wanted and fight.choice.take(Act.GIVE_ORDERS, NOTHING)


def would_help(fight: Fight, speaker: Person) -> bool:
    """Someone who has had no orders would hear. A last action goes on that only if it gains more than an attack."""
    if not fight.stress or fight.waiting:
        return False
    # A burst that pins the enemy is worth more than an action for a friend.
    is_gunner = speaker.arm.weapon.automatic and speaker.arm.rounds > 0 and outlook(fight, speaker).nearest != NOWHERE
    if is_gunner and (fight.turn.left() == 1 or fight.surprise_round) and not fight.turn.has_used(Fact.ATTACKED):
        return False
    if teamwork.has_put_off_a_move(fight, speaker) or has_to_keep_moving(fight, speaker):
        return False
    is_busy = has_to_load(fight, speaker) or has_to_draw(fight, speaker) or has_to_bandage(fight, speaker)
    left = fight.turn.left() - (moves_to_a_blow(fight, speaker) or i64(is_busy))
    left += i64(has_only_moved(fight, speaker))
    is_done = speaker.on_overwatch and fight.turn.has_used(Fact.ATTACKED) and speaker.memory.advanced_in == fight.round
    # A search goes at one move a round, so orders would only leave the speaker behind.
    spare = (left > 1 or is_done) and speaker.camp.reported.size > 0 and not speaker.camp.memory.exploring
    # Every free action could be an attack.
    spare = spare and not (fight.surprise_round and targets.best_needs(fight, speaker) <= BEST_2D6)
    stirred, heard = i64(0), i64(0)
    for slot in range(speaker.camp.occupied.size):
        for each in command.in_earshot(fight, speaker, slot):
            ally = fight.people[each]
            heeds = each != speaker.index and not ally.ordered and not ally.broken and ally.is_aware()
            if heeds and spare and not is_drawing_ahead(fight, speaker, ally):
                return True
            heard += i64(heeds and ally.suppressed)
            if heard >= A_SQUAD and left == 1 and targets.best_needs(fight, speaker) >= BEST_2D6:
                return True
            if heeds and would_gain_an_attack(fight, ally):
                stirred += 1
                if left > 1 or (fight.turn.left() == 1 and is_worth_an_attack(fight, speaker, ally, stirred)):
                    return True
                if stirred > 1 and has_to_load(fight, speaker) and not melee.is_engaged(fight, speaker):
                    return True
    return False


def has_to_keep_moving(fight: Fight, speaker: Person) -> bool:
    """Under fire, their last actions are for getting across, closing with the enemy or pulling back."""
    turn = fight.turn
    is_on_the_way = (
        not targets.has_gun(speaker) if turn.moved else courses.under_way(speaker, Heading.FIGHT) is not None
    )
    if turn.left() == 1 and is_on_the_way and speaker.memory.fire_drawn(fight.round) > 0:
        return True
    return turn.left() < 3 and speaker.order_list.pulls_back and plight.wants_to_go(fight, speaker)


def has_only_moved(fight: Fight, speaker: Person) -> bool:
    """It brought them no attack, and did not leave them in the open with one more move to go."""
    if fight.turn.taken != 1 or not fight.turn.moved:
        return False
    course = speaker.memory.course
    is_crossing = course is not None and 0 < course.length_from(speaker.spot) <= routing.stride(fight, speaker)
    if is_crossing and outlook(fight, speaker).nearest != NOWHERE:
        return False
    return targets.best_needs(fight, speaker) > BEST_2D6


def would_gain_an_attack(fight: Fight, ally: Person) -> bool:
    """Orders would give them their only action, or the second that a slow weapon takes."""
    # The fire that suppressed them in the last round is still to come in this one.
    expected = i64(ally.was_suppressed and not ally.suppressed and ally.set_upon_in < fight.round)
    without = max(i64(0), readiness.add_up(fight, ally, False) - expected)
    takes = 2 if ally.arm.weapon.magazine == 1 and targets.best_needs(fight, ally) <= BEST_2D6 else 1
    return without < takes and without < readiness.add_up(fight, ally, True) - expected


def has_to_load(fight: Fight, speaker: Person) -> bool:
    """Before or after a shot in this turn."""
    is_due = speaker.arm.must_reload() or (speaker.arm.weapon.magazine == 1 and speaker.arm.rounds > 1)
    return is_due and fight.turn.can_equip() and outlook(fight, speaker).nearest != NOWHERE


def has_to_bandage(fight: Fight, speaker: Person) -> bool:
    """Their own wound has left them no fair attack."""
    is_due = fight.turn.can_equip() and first_aid.treatable_dm(fight, speaker) > 0
    return is_due and FAIR_SHOT < targets.best_needs(fight, speaker) < targets.NO_SHOT


def has_to_draw(fight: Fight, speaker: Person) -> bool:
    if len(speaker.arms) < 2 or fight.turn.left() != 2 or fight.turn.has_used(Fact.ATTACKED):
        return False
    arm = best_arm(fight, speaker, outlook(fight, speaker))
    return arm is not None and arm is not speaker.arm and arm is not speaker.fists


def is_worth_an_attack(fight: Fight, speaker: Person, ally: Person, stirred: i64) -> bool:
    """Their own last action, for one each for so many friends. Nobody only shouts at an enemy who is upon them."""
    if fight.turn.has_used(Fact.ATTACKED):
        return True
    needs = targets.best_needs(fight, speaker)
    if outlook(fight, speaker).gap2 <= fight.ground.reach2:
        return needs > BEST_2D6
    return stirred > 1 or needs > BEST_2D6 or (needs == BEST_2D6 and targets.best_needs(fight, ally) < needs)


def is_drawing_ahead(fight: Fight, speaker: Person, ally: Person) -> bool:
    """Orders would hurry them on, and cost the speaker the move that would have kept up."""
    own, theirs, move = speaker.memory.course, ally.memory.course, fight.rules.move
    own_way = i64(0) if own is None else own.length_from(speaker.spot)
    their_way = i64(0) if theirs is None else theirs.length_from(ally.spot)
    if own_way > 0 or theirs is None or their_way == 0:
        return their_way <= own_way - move
    return fight.ground.gap(speaker.spot, theirs.end) > their_way + move
