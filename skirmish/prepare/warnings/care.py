"""Care that cannot be given as it is written."""

from collections.abc import Iterator

from skirmish.errors import Fault
from skirmish.prepare.warnings.scene import Scene
from skirmish.scenario.spelling import quoted


def slips(scene: Scene) -> Iterator[Fault]:
    for name, side in scene.spec.sides.items():
        if side.help is not None and side.care is None:
            cause = f"{quoted(name)} has `help`, which is how soon its care comes, and no `care`."
            yield Fault(("sides", name, "help"), cause, "Add `care: first aid` or `care: physician`.")
    for role in scene.members:
        where, who, member = scene.where(role), quoted(role.group.name), scene.written(role)
        orders = [order for profile in role.profiles for order in profile.order_list.orders]
        if not scene.setup.has_care and any(order.for_the_dying and order.written >= 0 for order in orders):
            cause = f"{who} has an order to treat the dying, but without `care` the KIA are dead at once."
            yield Fault((*where, "orders"), cause, "Give their side `care`.")
        if member.fit_in and member.out is None:
            cause = f"{who} has `fit_in`, but is not out, and so will fight."
            yield Fault((*where, "fit_in"), cause, "Add `out: INC`, or take `fit_in` away.")
