"""People who cannot act, and orders that they cannot follow."""

from collections.abc import Iterable, Iterator

from skirmish.engine.tables.orders import Verb
from skirmish.engine.tables.setup import Role
from skirmish.engine.vocabulary import Skill
from skirmish.errors import Fault
from skirmish.prepare.warnings.scene import Scene
from skirmish.scenario.spelling import fold, quoted


def slips(scene: Scene) -> Iterator[Fault]:
    about = {"unarmed", *_carried(scene.members), *(fold(item.name) for item in scene.setup.items)}
    # A route that comes from a side or template may be meant for only some who have it.
    followed = [scene.written(role).route for role in scene.members if _follows_route(role)]
    for role in scene.members:
        where, name, member = scene.where(role), quoted(role.group.name), scene.written(role)
        if _never_acts(scene, role):
            cause = f"{name} has Readiness 0 and nobody to give them orders, so can never act under stress."
            leader = "give a friend `skills: {leadership: familiarity}`"
            yield Fault(where, cause, f"Raise `readiness`, {leader}, or write `orders: [hold]` if that is meant.")
        if member.route and member.route not in followed and not member.unaware:
            cause = f"{name} has a route, but neither their orders nor their doctrine follow it."
            yield Fault((*where, "route"), cause, "Add the order `move`, or use the doctrine `patrol` or `assault`.")
        if _waits_in_plain_view(scene, role):
            cause = f"{name} has the doctrine `ambush`, but nothing hides them, so the enemy will see them as they lie."
            remedy = "Give them `hidden: true`, or their side the `surprise`. If they are to be seen, use `hold`."
            yield Fault((*where, "doctrine"), cause, remedy)
        for index, order in enumerate(member.orders or ()):
            if order.verb == "give_orders" and not any(each.order_list.commands for each in role.profiles):
                cause = f"{name} cannot give orders without Leadership, or an expertise in Presence."
                yield Fault((*where, "orders", index), cause, "Add `leadership: familiarity` to their skills.")
            ends_the_list = order.verb == "hold" and not (order.if_ or order.unless or order.once or order.until)
            if ends_the_list and index + 1 < len(member.orders or ()):
                cause = f"`hold` is always possible, so {name} will never follow the orders after it."
                yield Fault((*where, "orders", index), cause, "Put it last, or give it an `if`.")
            if order.with_ is not None and fold(order.with_) not in about:
                cause = f"{name} has no {quoted(order.with_)}, and there is none to pick up."
                yield Fault((*where, "orders", index), cause, "Add it to their `weapons`.")
        for weapon in member.ammunition if isinstance(member.ammunition, dict) else ():
            # Ammunition that a side gives to everyone need not suit them all.
            if fold(weapon) not in _carried(other for other in scene.members if other.side == role.side):
                cause = f"{name} has ammunition for {quoted(weapon)}, and does not carry one."
                yield Fault((*where, "ammunition", weapon), cause, "Add it to their `weapons`.")


def _carried(roles: Iterable[Role]) -> set[str]:
    return {fold(arm.weapon.name) for role in roles for profile in role.profiles for arm in profile.arms}


def _follows_route(role: Role) -> bool:
    return any(order.own_route for each in role.profiles for order in each.order_list.orders)


def _waits_in_plain_view(scene: Scene, role: Role) -> bool:
    member = scene.written(role)
    is_an_ambush = member.doctrine is not None and fold(member.doctrine) == "ambush"
    return is_an_ambush and not member.hidden and scene.spec.surprise is None


def _never_acts(scene: Scene, role: Role) -> bool:
    profiles = role.profiles
    holds = all(order.verb == Verb.HOLD for profile in profiles for order in profile.order_list.orders)
    if holds or not scene.fights(role) or any(each.readiness for each in profiles):
        return False
    if scene.setup.ambushers == role.side:
        return False
    allies = [other for other in scene.setup.roles if scene.camp(other) == scene.camp(role)]
    comrades = [other for other in allies if any(each.skills[Skill.ESPRIT] > 0 for each in other.profiles)]
    if len(comrades) > 1 and role in comrades:
        return False
    return not any(profile.order_list.commands and profile.readiness for other in allies for profile in other.profiles)
