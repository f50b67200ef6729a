"""Weapons that no order can use, or that have no rounds."""

from collections.abc import Iterator

from skirmish.engine.tables.kit import Weapon
from skirmish.engine.tables.orders import Order, Verb
from skirmish.engine.tables.setup import Profile, Role
from skirmish.engine.vocabulary import NOTHING, Out
from skirmish.errors import Fault
from skirmish.prepare.warnings.remedies import add_order, as_yaml
from skirmish.prepare.warnings.scene import Scene
from skirmish.scenario.spelling import fold, quoted

ATTACKS = (Verb.ATTACK, Verb.SUPPRESS, Verb.THROW, Verb.CALL_FIRE, Verb.OVERWATCH)
KEEPING_OUT = (Verb.HOLD, Verb.WITHDRAW, Verb.SURRENDER)


def unused(scene: Scene) -> Iterator[Fault]:
    for role in scene.members:
        if _is_excused(scene, role):
            continue
        verbs = {order.verb for profile in role.profiles for order in profile.order_list.orders}
        where, name, idle = scene.where(role), quoted(role.group.name), _idle(role)
        if idle and verbs.isdisjoint(ATTACKS):
            cause = f"{name} has no order to attack, so will never use {' or '.join(quoted(w.name) for w in idle)}."
            order = _order_for(min(idle, key=lambda weapon: weapon.grenade))
            yield Fault((*where, "orders"), cause, f"{add_order(scene, role, order)}, or take away their weapons.")
            continue
        # Kit that a side or a template gives to everyone need not suit them all.
        alike = [other for other in scene.members if other.side == role.side and _kit(other) == _kit(role)]
        for weapon in idle:
            if all(weapon in _idle(other) for other in alike):
                why = " Smoke is thrown only by an order that names it." if weapon.grenade and not weapon.blast else ""
                cause = f"{name} carries {quoted(weapon.name)}, and none of their orders can use it.{why}"
                # A plain attack is nearly always possible, so it would shut out the others.
                position = "first" if weapon.grenade else "after the other attacks"
                remedy = f"{add_order(scene, role, _order_for(weapon), position)}, or take it away."
                yield Fault((*where, "weapons"), cause, remedy)


def empty(scene: Scene) -> Iterator[Fault]:
    for role in scene.members:
        guns = [
            arm.weapon.name
            for profile in role.profiles
            for arm in profile.arms
            if arm.rounds == 0 and not arm.weapon.grenade and profile.past.out == Out.NOT
        ]
        # A gun that is empty only when the dice fall so is meant.
        if always := [name for name in dict.fromkeys(guns) if guns.count(name) >= len(role.profiles)]:
            cause = f"{quoted(role.group.name)} starts with no rounds for {' or '.join(map(quoted, always))}."
            yield Fault((*scene.where(role), "ammunition"), cause, "Raise their `ammunition`, or take the weapon away.")


def _is_excused(scene: Scene, role: Role) -> bool:
    """Bystanders, those who are told to keep out of it or to run for an objective, and those whom a script plays."""
    orders = [order for profile in role.profiles for order in profile.order_list.orders]
    goals = {fold(goal.reach or goal.escape) for goal in scene.spec.end.objectives if goal.reach or goal.escape}
    scripted = {fold(step.who) for step in scene.spec.script if step.who}
    return (
        scene.final_camp(role.side) == len(scene.setup.camps)
        or all(each.verb in KEEPING_OUT or any(fold(place.name) in goals for place in each.route) for each in orders)
        or any(fold(each.name) in scripted for each in scene.groups[role.group.name])
    )


def _kit(role: Role) -> list[Weapon]:
    return list(dict.fromkeys(arm.weapon for profile in role.profiles for arm in profile.arms))


def _idle(role: Role) -> list[Weapon]:
    used = {
        arm.weapon
        for profile in role.profiles
        for arm in profile.arms
        if any(_uses(order, arm.weapon, profile) for order in profile.order_list.orders)
    }
    return [weapon for weapon in _kit(role) if weapon not in used]


def _uses(order: Order, weapon: Weapon, profile: Profile) -> bool:
    if order.weapon not in (NOTHING, weapon.index):
        return False
    if not weapon.grenade:
        waits = order.verb == Verb.OVERWATCH and (weapon.fires or weapon is profile.arms[0].weapon)
        return order.verb == Verb.ATTACK or waits or (order.verb == Verb.SUPPRESS and weapon.fires)
    if order.verb == (Verb.CALL_FIRE if weapon.indirect else Verb.THROW):
        return weapon.blast > 0 or order.weapon == weapon.index
    is_a_bomb = weapon.blast > 0 and not weapon.indirect
    return order.verb == Verb.ATTACK and is_a_bomb and all(arm.weapon.grenade for arm in profile.arms)


def _order_for(weapon: Weapon) -> str:
    if weapon.grenade:
        verb = "call_fire" if weapon.indirect else "throw"
        return verb if weapon.blast else f"{{{verb}: , with: {as_yaml(weapon.name)}}}"
    return "attack"
