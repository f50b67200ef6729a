"""First aid: whom to treat, and when it is not worth the time."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import dying, equipping, knowledge, routing, targets
from skirmish.engine.rules.attacks import own_dm
from skirmish.engine.rules.sight import outlook, within_reach
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT, SPELL_OF_AID, WORST_OF_IT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import courses, exposure, teamwork, threats, weapons
from skirmish.engine.tactics.travel import go
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.engine.vocabulary import BEST_2D6, NEVER, NOBODY, NOTHING, NOWHERE, Act, Fact

MOST_TRIES: Final[i64] = 4
"""After so many failures at first aid, or half as many with anyone under fire, it is left for a spell."""
VAIN_BLOWS: Final[i64] = 4
"""As `poor_shots` counts them. After so many, they will bandage themselves even at arm's length."""
MENDING: Final[i64] = 3
"""Rounds for which someone stays out of sight to bandage a wound, and then stays in the fight if that fails."""


def treat(fight: Fight, person: Person, order: Order) -> bool:
    """Any of those named, going to them if need be; or else an ally within reach, and last of all oneself."""
    party = order.party
    if order.for_the_dying:
        return save_the_dying(fight, person)
    if not (is_free_to_treat(fight, person) if party is None else could_succeed(fight, person)):
        return False
    patient = patient_at_hand(fight, person) if party is None else nearest_patient(fight, person, order)
    if patient == NOBODY or (party is None and is_needed_elsewhere(fight, person)):
        return False
    if not within_reach(fight, person.spot, fight.people[patient].spot):
        return go(fight, person, fight.people[patient].spot)
    return fight.turn.can_equip() and fight.choice.take(Act.TREAT, patient)


def is_free_to_treat(fight: Fight, person: Person) -> bool:
    is_wanted = person.camp.untreated > 0 and fight.turn.can_equip()
    return is_wanted and not has_better_to_do(fight, person) and could_succeed(fight, person)


def has_better_to_do(fight: Fight, person: Person) -> bool:
    """Never with an action that is left once they have attacked and thought of moving."""
    if fight.turn.has_used(Fact.ATTACKED):
        if outlook(fight, person).gap2 <= fight.ground.reach2 and 0 < person.memory.poor_shots < VAIN_BLOWS:
            return True
        return person.memory.advanced_in < fight.round and gives_up(fight, person)
    if teamwork.has_put_off_a_move(fight, person) or courses.came_for_a_shot(fight, person):
        return True
    if 0 < weapons.moves_to_a_blow(fight, person) == fight.turn.left() - 1 and person.untreated == 0:
        return True
    has_help = person.camp.memory.gave_aid_in == fight.round and fight.turn.costs_a_shot(person.arm)
    if has_help and person.untreated == 0 and targets.best_needs(fight, person) <= BEST_2D6:
        return True
    is_last_action = fight.turn.left() == 1 and person.is_set_upon(fight.round)
    if is_last_action and would_sooner_rush(fight, person):
        return True
    if is_last_action and has_just_ducked(fight, person) and targets.best_needs(fight, person) <= BEST_2D6:
        return True
    return (
        gives_up(fight, person)
        or (is_last_action and person.memory.poor_shots < VAIN_BLOWS and weapons.could_pin(fight, person))
        or is_wanted_next_door(fight, person)
    )


def would_sooner_rush(fight: Fight, person: Person) -> bool:
    """With no gun, than be shot to pieces in the open by an enemy who is a move or two away."""
    seen, dash = outlook(fight, person), 2 * routing.stride(fight, person)
    if targets.has_gun(person) or seen.cover > 0 or not fight.ground.reach2 < seen.gap2 <= dash * dash:
        return False
    return person.memory.advanced_in < fight.round and person.memory.fire_drawn(fight.round) >= WORST_OF_IT


def has_just_ducked(fight: Fight, person: Person) -> bool:
    """They have lately got out of sight once, so if they are found they fight."""
    return fight.round <= person.memory.ducked_in + 2 * MENDING and courses.under_way(person, Heading.DETOUR) is None


def is_wanted_next_door(fight: Fight, person: Person) -> bool:
    """They have had a try, and could still have better than the longest of shots at whoever is upon a friend."""
    if person.memory.failed_aid == 0 or person.memory.advanced_in == NEVER or outlook(fight, person).nearest != NOWHERE:
        return False
    if fight.rules.attack_needs - own_dm(fight, person, person.arm.weapon) >= BEST_2D6 or fight.turn.left() < 2:
        return False
    if person.memory.is_kept_out(fight.round):
        return False
    is_close = knowledge.sees_enemy_near(fight, person.camp, person.spot, CLOSE * CLOSE)
    return is_close and teamwork.has_a_friend_under_fire(fight, person)


def save_the_dying(fight: Fight, person: Person) -> bool:
    """They go only where it is safe enough, or no worse than where they are, and stay until it is done."""
    friends = [each for each in fight.people if each.camp is person.camp and each.untreated > 0]
    waiting = [each for each in friends if dying.is_dying(fight, each) and equipping.needs_first_aid(fight, each)]
    if not waiting or not could_succeed(fight, person):
        return False
    threats.take_in(fight, person)
    most = max(fight.rules.care.medic_risk, exposure.danger_at(fight, person.spot))
    costs = fight.ground.routes_from(person.spot).costs
    nearest = sorted([(i64(costs[each.spot]), each.dies_at, each.key, each.index) for each in waiting])
    for cost, _, _, index in nearest:
        spot = fight.people[index].spot
        if is_pressed(fight, person, spot):
            continue
        if within_reach(fight, person.spot, spot):
            if fight.turn.can_equip():
                return fight.choice.take(Act.TREAT, index)
            return fight.choice.take(Act.HOLD, NOTHING)
        if cost != NO_ROUTE and exposure.danger_at(fight, spot) <= most:
            return go(fight, person, spot) and exposure.danger_at(fight, fight.choice.trail.end) <= most
    return False


def could_succeed(fight: Fight, person: Person) -> bool:
    return BEST_2D6 + equipping.begin_first_aid(fight, person).dm >= fight.rules.first_aid_needs


def is_needed_elsewhere(fight: Fight, person: Person) -> bool:
    """Someone who can fight well in spite of a wound does not give whole turns to it while their friends fight on."""
    if (
        fight.turn.allowance > 1
        or person.camp.memory.threatened_in < fight.round - 1
        or person.memory.advanced_in == NEVER
    ):
        return False
    if is_mending(fight, person) or (person.untreated == 0 and person.memory.shut_out_in >= fight.round - 1):
        return False
    return own_dm(fight, person, person.arm.weapon) >= 0 and outlook(fight, person).nearest == NOWHERE


def is_mending(fight: Fight, person: Person) -> bool:
    """Whoever has ducked out of the fight stays for a few tries."""
    is_due = person.untreated > 0 and fight.round <= person.memory.ducked_in + MENDING
    return is_due and not gives_up(fight, person) and could_succeed(fight, person)


def comes_first(fight: Fight, person: Person) -> bool:
    """With a gun, and no fair shot to be had anywhere until their wound is treated."""
    if person.untreated == 0 or not person.arm.weapon.fires or treatable_dm(fight, person) == 0:
        return False
    if is_wanted_next_door(fight, person):
        return False
    return is_mending(fight, person) or targets.needs_at(fight, person, person.arm.weapon, 0) > FAIR_SHOT


def has_struck_in_vain(fight: Fight, person: Person, needs: i64) -> bool:
    """Round after round, for a double six. With one action they would otherwise never get to their wound."""
    if person.memory.poor_shots < 2 * VAIN_BLOWS or fight.turn.allowance > 1 or not fight.turn.can_equip():
        return False
    return needs == BEST_2D6 and treatable_dm(fight, person) > 0


def comes_before_loading(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Whoever must load after every shot would otherwise never see to a wound."""
    is_free = person.memory.advanced_in != NEVER and seen.gap2 > fight.ground.reach2
    if not is_free or not weapons.is_slow_to_load(person.arm):
        return False
    is_shot_at = person.is_set_upon(fight.round) and not fight.turn.has_used(Fact.ATTACKED)
    worth_firing = FAIR_SHOT + i64(is_shot_at)
    if seen.gap2 <= CLOSE * CLOSE:
        worth_firing = BEST_2D6 if person.memory.failed_aid >= MOST_TRIES >> 1 else FAIR_SHOT + 1
    return targets.best_needs(fight, person) > worth_firing and treatable_dm(fight, person) > 0


def before_all_else(fight: Fight, person: Person) -> bool:
    """Always true. They treat themselves, in place of what their order is for."""
    return fight.choice.take(Act.TREAT, person.index) and fight.because("but first seeing to their wounds")


def lies_low(fight: Fight, person: Person) -> bool:
    """Whoever has ducked out does not go back to a window until they are bandaged, or have given that up."""
    return person.untreated > 0 and person.memory.ducked_in != NEVER and treatable_dm(fight, person) > 0


def patient_at_hand(fight: Fight, person: Person) -> i64:
    """The best fighter first. Nobody bandages a friend at sword's point."""
    camp, chosen, best = person.camp, NOBODY, i64(0)
    if is_mending(fight, person):
        return person.index
    for slot in range(camp.occupied.size):
        spot = camp.occupied.spots[slot]
        if within_reach(fight, person.spot, spot):
            for each in camp.people_at(spot):
                friend = fight.people[each]
                if each != person.index and friend.untreated > 0 and not is_pressed(fight, person, spot):
                    dm = own_dm(fight, friend, friend.arm.weapon)
                    if chosen == NOBODY or dm > best or (dm == best and friend.key < fight.people[chosen].key):
                        chosen, best = each, dm
    return person.index if chosen == NOBODY and person.untreated > 0 else chosen


def is_pressed(fight: Fight, person: Person, patient_at: i64) -> bool:
    is_beset = outlook(fight, person).gap2 <= fight.ground.reach2
    return is_beset or knowledge.is_hand_to_hand(fight, person.camp, patient_at)


def nearest_patient(fight: Fight, person: Person, order: Order) -> i64:
    party = order.party
    assert party is not None
    costs = fight.ground.routes_from(person.spot).costs
    chosen: i64 = NOBODY
    least: i64 = NO_ROUTE
    for member in party.members:
        patient = fight.people[member]
        if equipping.needs_first_aid(fight, patient) and i64(costs[patient.spot]) < least:
            chosen, least = member, i64(costs[patient.spot])
    return chosen


def treatable_dm(fight: Fight, person: Person) -> i64:
    """What first aid would give back, if their orders let them try it and it could work."""
    if (
        person.untreated == 0
        or not person.order_list.treats
        or gives_up(fight, person)
        or not could_succeed(fight, person)
    ):
        return 0
    return -fight.rules.wound_dm * (person.untreated if fight.rules.wounds_stack else i64(1))


def gives_up(fight: Fight, person: Person) -> bool:
    """Someone on the attack goes on as they are, if they could still have better than the longest of shots."""
    failures = person.memory.failed_aid
    if failures < MOST_TRIES >> 1 or fight.round >= person.memory.began_aid_in + SPELL_OF_AID:
        return False
    is_urgent = person.is_set_upon(fight.round) or teamwork.has_a_friend_under_fire(fight, person)
    if failures < MOST_TRIES and not is_urgent:
        return False
    if person.memory.advanced_in == NEVER:
        return False
    at_best = targets.needs_at(fight, person, person.arm.weapon, 0)
    return person.arm.weapon.automatic or at_best < BEST_2D6 or (at_best == BEST_2D6 and failures >= MOST_TRIES + 2)
