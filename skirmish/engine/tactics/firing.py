"""Orders that use a weapon."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import targets
from skirmish.engine.rules.attacks import can_aim, range_dm
from skirmish.engine.rules.sight import outlook, sees
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.state.course import Course
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm, Weapon
from skirmish.engine.tables.orders import Order, Prefer
from skirmish.engine.tactics import (
    courses,
    first_aid,
    joining,
    menace,
    prospects,
    spacing,
    targeting,
    threats,
    throwing,
    unarmed,
    weapons,
)
from skirmish.engine.tactics.marks import is_seen_empty, is_wanted, suits, with_lot
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import BEST_2D6, NEVER, NOBODY, NOTHING, NOWHERE, Act, Purpose

CHARGE: Final[i64] = 2000
"""Centimetres from which an enemy with a hand weapon may be expected to charge."""
LAST_SHOTS: Final[i64] = 10
"""Attacks that someone whose ammunition is counted keeps for a fair shot, or an enemy close by."""
LETTING_UP: Final = "giving the enemy a chance to surrender"
LIFTING: Final = "holding their fire, with friends among the enemy"


def get_ready(fight: Fight, person: Person, arm: Arm, act: i64, target: i64) -> bool:
    """Choose the act, or first the equip action that it needs."""
    in_hand = arm is person.arm or arm is person.fists
    if in_hand and not arm.must_reload():
        return fight.choice.use(act, target, arm)
    if not fight.turn.can_equip():
        return False
    if in_hand:
        return fight.choice.use(Act.RELOAD, NOTHING, arm)
    return fight.choice.use(Act.READY, NOTHING, loaded_twin(person, arm))


def loaded_twin(person: Person, arm: Arm) -> Arm:
    """Of several alike, a loaded one is drawn first. A script names only the kind, and takes it so."""
    if not arm.is_loaded():
        for other in person.arms:
            if other.weapon is arm.weapon and other is not person.arm and other.is_loaded():
                return other
    return arm


def attack(fight: Fight, person: Person, seen: Outlook, order: Order) -> bool:
    """With the weapon that the order names, or else their best. A grenade will do for someone with nothing else."""
    arm = person.arm
    if seen.nearest == NOWHERE:
        return False
    if len(person.arms) == 1 and arm is not person.fists and seen.gap2 > fight.ground.reach2:
        return attack_with(fight, person, seen, order, arm)
    best = weapons.best_arm(fight, person, seen) if order.weapon == NOTHING else None
    if (
        (best is None or best is person.fists)
        and has_only_grenades(person, order)
        and throwing.throw(fight, person, order)
    ):
        return True
    if best is not None:
        if attack_with(fight, person, seen, order, best):
            return True
        if order.party is None and order.place is None and fight.turn.can_equip():
            return False
    # Their best cannot be drawn in this turn, or may not reach whoever the order names.
    if attack_with(fight, person, seen, order, arm):
        return True
    is_free = order.weapon == NOTHING and order.party is None and order.place is None
    for other in person.arms:
        if (
            other is not arm
            and not (is_free and weapons.keeps_blade(fight, person, seen, other))
            and attack_with(fight, person, seen, order, other)
        ):
            return True
    return order.weapon != NOTHING and attack_with(fight, person, seen, order, person.fists)


def has_only_grenades(person: Person, order: Order) -> bool:
    for arm in person.arms:
        if suits(arm, order) and not arm.weapon.grenade:
            return False
    return len(person.arms) > 0


def attack_with(fight: Fight, person: Person, seen: Outlook, order: Order, arm: Arm) -> bool:
    if arm.weapon.grenade or not suits(arm, order):
        return False
    target = targeting.pick(fight, person, seen, arm.weapon, order)
    if target == NOBODY:
        return False
    any_shot = order.prefer == Prefer.DANGEROUS and order.needs > BEST_2D6
    if order.prefer == Prefer.DANGEROUS and not any_shot and menace.can_wait(fight, person, fight.people[target]):
        return False
    if order.prefer == Prefer.DANGEROUS and menace.may_give_up(fight, person, fight.people[target]):
        is_over = fight.people[target].camp.memory.threatened_in < fight.round - 1
        why = LETTING_UP if is_over else "sparing someone who may give up"
        return not fight.because(why)
    if order.prefer == Prefer.DANGEROUS:
        if arm is not person.fists and person.order_list.wants_alive(target):
            return not fight.because("they are wanted alive")
        if arm.counted() and is_worth_saving(fight, person, seen, arm, fight.people[target]):
            return not fight.because("saving their few rounds for a better shot")
        needs = targets.needs_at(fight, person, arm.weapon, seen.target_dm)
        if menace.would_rake_a_friend(fight, person, arm.weapon, fight.people[target].spot, needs):
            return not fight.because(LIFTING)
        if first_aid.has_struck_in_vain(fight, person, needs):
            return first_aid.before_all_else(fight, person)
    hopeless = any_shot and targets.needs_at(fight, person, arm.weapon, seen.target_dm) > BEST_2D6
    enemy = fight.people[target]
    if hopeless and person.arm.weapon.fires and arm.weapon.range2 > person.arm.weapon.range2 and not arm.must_reload():
        return get_ready(fight, person, arm, Act.ATTACK, target)
    if hopeless and enemy.suppressed:
        return not fight.because("with no chance of a hit, and the enemy pinned already")
    if hopeless and (arm.weapon.magazine == 1 or person.hidden or is_no_threat_yet(fight, person, enemy)):
        return False
    if hopeless and (enemy.broken or not weapons.could_suppress(fight, person, arm, enemy.spot)):
        return False
    person.memory.aimed_at = enemy.spot
    return get_ready(fight, person, arm, Act.ATTACK, target) and fight.because("to pin them" if hopeless else "")


def is_no_threat_yet(fight: Fight, person: Person, enemy: Person) -> bool:
    """With a hand weapon, standing still and far from anyone, there is nothing to pin them for."""
    if enemy.arm.weapon.fires or enemy.memory.set_off_in >= fight.round - 1:
        return False
    return menace.gap2_to(fight, person, enemy) > CHARGE * CHARGE


def is_worth_saving(fight: Fight, person: Person, seen: Outlook, arm: Arm, target: Person) -> bool:
    is_far = fight.ground.gap2(person.spot, target.spot) > CLOSE * CLOSE
    is_long_odds = targets.needs_at(fight, person, arm.weapon, seen.target_dm) >= BEST_2D6
    return is_far and is_long_odds and arm.rounds <= LAST_SHOTS * arm.weapon.uses


def firearm(person: Person, order: Order) -> Arm | None:
    if person.arm.weapon.fires and suits(person.arm, order):
        return person.arm
    for arm in person.arms:
        if arm.weapon.fires and not arm.weapon.grenade and suits(arm, order):
            return arm
    return None


def aim_into(fight: Fight, person: Person, weapon: Weapon, place: Place) -> i64:
    """Any spot in a place that the weapon can reach, by lot, so that fire rakes the whole of it."""
    chosen: i64 = NOWHERE
    highest: i64 = -1
    for spot in place.spots:
        lot = fight.dice.lot(person.key, Purpose.TARGET, spot)
        if lot > highest and can_aim(fight, person, weapon, spot):
            chosen, highest = spot, lot
    return chosen


def suppress(fight: Fight, person: Person, order: Order) -> bool:
    """On the spot with the most enemies last seen, or failing that anywhere in the place named."""
    arm = firearm(person, order)
    if arm is None:
        return False
    reported, place = person.camp.reported, order.place
    chosen: i64 = NOWHERE
    best: i64 = -1
    for slot in range(reported.size):
        last_seen = reported.spots[slot]
        score = with_lot(fight, person, last_seen, reported.count[last_seen])
        wanted = score > best and is_wanted(fight, person, order, last_seen)
        if wanted and can_aim(fight, person, arm.weapon, last_seen) and not is_seen_empty(fight, person, last_seen):
            chosen, best = last_seen, score
    if chosen == NOWHERE and place is not None:
        chosen = aim_into(fight, person, arm.weapon, place)
    if chosen == NOWHERE:
        return False
    if threats.is_upon_a_friend(fight, person, chosen):
        return not fight.because(LIFTING)
    if menace.all_may_give_up(fight, person, chosen):
        return not fight.because(LETTING_UP)
    return get_ready(fight, person, arm, Act.SUPPRESS, chosen)


def overwatch(fight: Fight, person: Person, order: Order) -> bool:
    place = order.place
    arm = firearm(person, order) or person.arm
    if person.on_overwatch or arm.rounds == 0 or (place is not None and not sees_any_of(fight, person, place)):
        return False
    fight.choice.place = place
    at_best = targets.needs_at(fight, person, arm.weapon, range_dm(fight, arm.weapon, 0))
    is_a_waste = at_best >= BEST_2D6 if arm.weapon.magazine == 1 else at_best > BEST_2D6 and not arm.weapon.automatic
    has_only_paused = person.memory.has_only_paused(fight.actions)
    if order.if_needed and (is_a_waste or has_only_paused or unarmed.can_only_punch(person)):
        return False
    if order.if_needed and (seen := outlook(fight, person)).nearest != NOWHERE and targets.has_gun(person):
        return awaits_a_charge(fight, person, seen) and get_ready(fight, person, person.arm, Act.OVERWATCH, NOTHING)
    if order.weapon == NOTHING and arm.weapon.fires and fight.turn.can_equip():
        arm = weapons.arm_to_wait_with(fight, person, arm)
    return get_ready(fight, person, arm, Act.OVERWATCH, NOTHING)


def awaits_a_charge(fight: Fight, person: Person, seen: Outlook) -> bool:
    """With what is in their hand. Against guns that are in sight it would only go off at the first of them to fire."""
    if person.arm.rounds == 0 or person.arm is person.fists or seen.gap2 > CHARGE * CHARGE:
        return False
    if not person.arm.weapon.fires:
        return weapons.has_blade_near(fight, seen, CHARGE * CHARGE)
    return targets.best_needs(fight, person) > BEST_2D6 and not threats.take_in(fight, person).faces_guns


def sees_any_of(fight: Fight, person: Person, place: Place) -> bool:
    lines = fight.ground.lines(person.spot)
    for spot in place.spots:
        if sees(fight, lines, spot):
            return True
    return False


def reload(fight: Fight, person: Person, order: Order) -> bool:
    arm = person.arm
    wanted = arm.must_reload() if order.if_needed else arm.can_reload()
    if wanted and order.if_needed and (seen := outlook(fight, person)).nearest != NOWHERE:
        at_hand = seen.gap2 <= fight.ground.reach2
        best = weapons.best_arm(fight, person, seen) if at_hand or len(person.arms) > 1 else arm
        is_ready = best is not None and best is not arm and best is not person.fists and not best.must_reload()
        if best is not None and is_ready and order.weapon == NOTHING:
            return fight.choice.use(Act.READY, NOTHING, best)
        if first_aid.comes_before_loading(fight, person, seen):
            return first_aid.before_all_else(fight, person)
        wanted = (best is arm or not at_hand) and not would_sooner_draw(fight, person, seen)
    return wanted and suits(arm, order) and fight.choice.use(Act.RELOAD, NOTHING, arm)


def takes_up_their_gun(fight: Fight, person: Person, course: Course) -> bool:
    """For someone who is about to step into view for a shot, with a hand weapon out or a much worse gun."""
    if len(person.arms) < 2 or not fight.scratch.picture.has_gun or fight.surprise_round or not fight.turn.can_equip():
        return False
    is_to_close_quarters = threats.nearest_threat(fight, course.end) <= spacing.FEW_STEPS
    if is_to_close_quarters or not courses.is_within(fight, person, course, fight.turn.left()):
        return False
    best = person.arm
    most = 2 * prospects.harm_with(fight, course.end, best.weapon) if best.weapon.fires else i64(-1)
    for arm in person.arms:
        harm = prospects.harm_with(fight, course.end, arm.weapon)
        if arm.weapon.fires and targets.can_attack_with(arm) and harm > max(most, i64(0)):
            best, most = arm, harm
    return best is not person.arm and fight.choice.use(Act.READY, NOTHING, loaded_twin(person, best))


def would_sooner_draw(fight: Fight, person: Person, seen: Outlook) -> bool:
    """A hand weapon, to join a melee, than load a slow gun."""
    if person.memory.advanced_in == NEVER or not weapons.is_slow_to_load(person.arm):
        return False
    return joining.place_in_a_melee(fight, person, seen) != NOWHERE
