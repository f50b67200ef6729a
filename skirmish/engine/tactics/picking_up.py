"""What to pick up, and how far to go for it."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import melee, routing, targets, watching
from skirmish.engine.rules.attacks import own_dm
from skirmish.engine.rules.sight import outlook, sees, within_reach
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm, Item, Weapon
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import courses, exposure, teamwork, threats, unarmed
from skirmish.engine.tactics.backing_up import SAT_OUT
from skirmish.engine.tactics.travel import go
from skirmish.engine.tactics.weapons import MUCH_BETTER, SHUT_OUT
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.engine.vocabulary import BEST_2D6, NOTHING, NOWHERE, Act

FIREARM: Final[i64] = 10
"""Worth more than any rating."""
FETCHING: Final[i64] = 3
"""Moves that someone will go for a gun, once they have sat out a few rounds for want of one."""


def worth(arm: Arm | None) -> i64:
    """A firearm beats a hand weapon, which beats none."""
    if arm is None or not targets.can_attack_with(arm):
        return 0
    return (FIREARM if arm.weapon.fires else i64(0)) + arm.weapon.rating


def pick_up(fight: Fight, person: Person, order: Order) -> bool:
    """The thing named, wherever it lies; or else a weapon within a move that is of a better kind than their own."""
    if len(fight.items) == 0:
        return False
    if not order.item and (fetched := came_for(fight, person)) != NOTHING:
        return take_up(fight, person, fetched)
    own: i64 = 0
    for each in person.arms:
        own = max(own, worth(each))
    if (not order.item and own >= FIREARM and not has_no_fair_shot(fight, person)) or has_item(person, order.item):
        return False
    chosen: i64 = NOTHING
    best: i64 = 0
    no_better: Weapon | None = None
    for index, item in enumerate(fight.items):
        arm = item.arm
        # In a crowd, most of the fallen had the same gun.
        if (arm is not None and arm.weapon is no_better) or not watching.knows_of(person, item):
            continue
        if arm is not None and not order.item and min(own, worth(arm)) >= FIREARM and not is_better(fight, person, arm):
            no_better = arm.weapon
            continue
        # On a large map routes are slow to find, and most things are not wanted however near they lie.
        if not is_wanted(fight, person, order, item, own, 0):
            continue
        cost = i64(fight.ground.routes_from(person.spot).costs[item.spot])
        if cost != NO_ROUTE and is_wanted(fight, person, order, item, own, cost):
            score = (worth(item.arm) + 1) * NO_ROUTE - cost
            if score > best:
                chosen, best = index, score
    if chosen == NOTHING:
        return False
    item = fight.items[chosen]
    is_far = fight.ground.gap(person.spot, item.spot) > routing.stride(fight, person)
    has_hidden = person.memory.held_back_in == fight.round
    is_careful = own > 0 or is_far or has_hidden or is_one_of_the_few(fight, person)
    if not order.item and is_careful and is_too_risky(fight, person, item.spot):
        return False
    if within_reach(fight, person.spot, item.spot):
        return take_up(fight, person, chosen)
    if not go(fight, person, item.spot):
        return False
    gets_there = fight.choice.act == Act.MOVE and within_reach(fight, fight.choice.trail.end, item.spot)
    if item.arm is not None and not order.item and gets_there and fight.turn.left() > 1 and fight.turn.can_equip():
        person.memory.fetching, person.memory.held_back_in = item.arm.weapon.index, fight.round
        return True
    # One gun is given up for another only if that can be done in this turn.
    return order.item != "" or item.arm is None or own < FIREARM


def is_one_of_the_few(fight: Fight, person: Person) -> bool:
    """They came with no weapon, and have friends with guns to do the fighting."""
    return len(person.arms) == 0 and teamwork.has_a_gun_on_their_side(fight, person)


def takes_what_is_at_hand(fight: Fight, person: Person, order: Order) -> bool:
    """For someone who is about to hide, and would otherwise come back for it."""
    return person.order_list.picks_up and pick_up(fight, person, order) and fight.choice.act == Act.PICK_UP


def is_too_risky(fight: Fight, person: Person, spot: i64) -> bool:
    """A better gun is not worth a shot at an enemy close by, nor a walk into more fire."""
    is_close = outlook(fight, person).gap2 <= CLOSE * CLOSE and targets.best_needs(fight, person) <= BEST_2D6
    if is_close and (
        fight.turn.costs_a_shot(person.arm) or (targets.has_gun(person) and melee.is_engaged(fight, person))
    ):
        return True
    if within_reach(fight, person.spot, spot):
        return False
    if is_close and outlook(fight, person).gap2 <= fight.ground.reach2:
        return True
    threats.take_in(fight, person)
    here = exposure.danger_at(fight, person.spot)
    most = min(here, teamwork.HEAVY_FIRE) if targets.has_gun(person) else here + (here >> 1)
    is_needed = (
        len(person.arms) > 0 and not unarmed.is_armed(person) and teamwork.has_a_friend_under_fire(fight, person)
    )
    return exposure.danger_at(fight, spot) > most + (2 * teamwork.HEAVY_FIRE if is_needed else i64(0))


def came_for(fight: Fight, person: Person) -> i64:
    """The item within reach that they have walked to in this turn, or NOTHING."""
    if person.memory.held_back_in == fight.round and outlook(fight, person).nearest != NOWHERE:
        for index, item in enumerate(fight.items):
            is_it = item.arm is not None and item.arm.weapon.index == person.memory.fetching and worth(item.arm) > 0
            if is_it and watching.knows_of(person, item) and within_reach(fight, person.spot, item.spot):
                return index
    return NOTHING


def take_up(fight: Fight, person: Person, item: i64) -> bool:
    if not fight.turn.can_equip():
        return False
    # Their way was chosen for what they carried before.
    person.memory.course, person.memory.fetching = None, NOTHING
    return fight.choice.take(Act.PICK_UP, item)


def has_no_fair_shot(fight: Fight, person: Person) -> bool:
    return outlook(fight, person).nearest != NOWHERE and targets.best_needs(fight, person) > FAIR_SHOT


def has_item(person: Person, name: str) -> bool:
    for arm in person.arms:
        if arm.rounds > 0 and arm.weapon.name == name:
            return True
    return name in person.carried


def is_better(fight: Fight, person: Person, gun: Arm) -> bool:
    """Than their own, against the enemy in sight."""
    needs = targets.needs_with(fight, person, outlook(fight, person), gun)
    own_needs = targets.best_needs(fight, person)
    if needs <= BEST_2D6 and (needs + MUCH_BETTER <= own_needs or own_needs > BEST_2D6):
        return True
    # A burst pins, even if it cannot hit.
    bursts = gun.weapon.automatic and needs < targets.NO_SHOT and (needs <= own_needs or own_needs > BEST_2D6)
    return bursts and not any([each.weapon.automatic and each.rounds > 0 for each in person.arms])


def is_wanted(fight: Fight, person: Person, order: Order, item: Item, own: i64, cost: i64) -> bool:
    arm = item.arm
    if order.item != "":
        return item.name == order.item and (arm is None or arm.rounds > 0)
    if arm is None or (own > 0 and not arm.weapon.fires) or worth(arm) == 0:
        return False
    is_idle = own < FIREARM and arm.weapon.fires and person.memory.held_back_for >= SAT_OUT
    if cost > (FETCHING if is_idle else i64(1)) * routing.stride(fight, person):
        return False
    if arm.weapon.fires and own >= FIREARM:
        # Out of the enemy's sight they would no longer want it.
        return sees(fight, fight.ground.lines(outlook(fight, person).nearest), item.spot)
    if arm.weapon.fires:
        if own > 0 and own_dm(fight, person, arm.weapon) + MUCH_BETTER < own_dm(fight, person, person.arm.weapon):
            return False
        is_left_out = person.memory.shut_out_in >= fight.round - 1 or person.memory.held_back_for >= SHUT_OUT
        is_left_out = is_left_out and courses.under_way(person, Heading.FIGHT) is None
        if own == 0 or (is_left_out and not melee.is_engaged(fight, person)):
            return True
        return not (is_enemy_near(fight, person, person.spot) or is_enemy_near(fight, person, item.spot))
    # A skilled brawler is better off without a bottle.
    return own_dm(fight, person, arm.weapon) >= own_dm(fight, person, person.fists.weapon)


def is_enemy_near(fight: Fight, person: Person, spot: i64) -> bool:
    """In sight or not, or a step round a corner would change their mind."""
    threats.take_in(fight, person)
    return threats.nearest_threat(fight, spot) <= 2 * CLOSE
