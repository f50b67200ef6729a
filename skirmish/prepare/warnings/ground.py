"""People who are walled off, and places that cannot be walked to."""

from collections.abc import Iterator

from skirmish.engine.tables.orders import Order, Verb
from skirmish.engine.tables.setup import Role
from skirmish.engine.terrain.ground import Place
from skirmish.errors import Fault, Location
from skirmish.prepare import objectives
from skirmish.prepare.warnings.reach import Spots
from skirmish.prepare.warnings.remedies import join, nearest_place
from skirmish.prepare.warnings.scene import Scene
from skirmish.scenario.spelling import fold, quoted, snake_case

MOST_NAMED = 3
SHUT_FAST = frozenset({"locked", "barred", "bolted", "secret", "sealed"})


def cut_off(scene: Scene) -> Iterator[Fault]:
    """A whole camp that can meet no enemy, or else each member with people who cannot."""
    reach = scene.reach
    for camp in range(len(scene.setup.camps)):
        members = [role for role in scene.members if scene.camp(role) == camp]
        if not members or not (theirs := scene.range_of(scene.enemies(members[0].side))).any():
            continue
        if not reach.in_sight(own := scene.range_of(members), theirs):
            name = scene.setup.sides[members[0].side].name
            cause = f"{quoted(name)} can never meet an enemy: no path or line of fire joins them."
            yield Fault(("sides", name), cause, _bring_together(scene, own, theirs))
            continue
        for member in members:
            stranded = {
                role.name: spot
                for role in scene.groups[member.group.name]
                for spot in sorted(scene.stands[role.name])
                if not reach.in_sight(reach.on_foot(reach.only([spot])), theirs)
            }
            if stranded:
                named = [f"{quoted(name)} at {scene.field.label(spot)}" for name, spot in stranded.items()]
                if len(named) > MOST_NAMED:
                    named[MOST_NAMED - 1 :] = [f"{len(named) - MOST_NAMED + 1:,} more"]
                are = "is" if len(stranded) == 1 else "are"
                cause = f"{' and '.join(named)} {are} walled off: no enemy can be reached or seen from there."
                remedy = _bring_together(scene, reach.on_foot(reach.only(stranded.values())), theirs)
                yield Fault((*scene.where(member), "at"), cause, remedy)


def _bring_together(scene: Scene, own: Spots, theirs: Spots) -> str:
    start = nearest_place(scene, own, theirs)
    return f"Start them on the enemy's ground, such as `at: {start}`, or {join(scene, own, theirs)}."


def way_to(scene: Scene, here: Spots, place: Spots) -> str:
    """The remedy for a place that cannot be walked to."""
    instead = nearest_place(scene, place, here)
    return f"Name a place that they can reach, such as `{instead}`, or {join(scene, here, place)}."


def out_of_reach(scene: Scene) -> Iterator[Fault]:
    reach, anyone = scene.reach, scene.range_of(scene.members)
    for role in scene.members:
        blocked: dict[str, Fault] = {}
        for route, location in _journeys(scene, role):
            # A drop is one way, so each leg sets out from the last.
            here, since = scene.range_of([role]), ""
            for place in route:
                goal = reach.only(place.spots)
                if not (here & goal).any():
                    cause = f"{quoted(role.group.name)} has no way to get to {quoted(place.name)}{since}."
                    blocked.setdefault(place.name, Fault(location, cause, way_to(scene, here, goal)))
                    break
                here, since = reach.on_foot(here & goal), f" from {quoted(place.name)}"
        yield from blocked.values()
    for name, spots in scene.field.places.items() if anyone.any() else ():
        if not anyone[list(spots)].any():
            remedy = f"If anyone is meant to, {join(scene, anyone, reach.only(spots))}."
            yield Fault(_definition(scene, name), f"Nobody can reach {quoted(name)}.", remedy)


def _journeys(scene: Scene, role: Role) -> Iterator[tuple[list[Place], Location]]:
    for plan in dict.fromkeys(profile.order_list for profile in role.profiles):
        for order in plan.orders:
            if order.text.startswith(f"{objectives.SOURCE}:"):
                continue  # The objective has a warning of its own.
            if len(order.route):
                route = list(order.route)
                yield route + route[:1] * order.loop, _source(scene, role, order, route[0])
            elif order.verb in (Verb.WITHDRAW, Verb.SEARCH) and order.place:
                yield [order.place], _source(scene, role, order, order.place)
    for place in dict.fromkeys(profile.exit for profile in role.profiles):
        if place:
            yield [place], (*scene.where(role), "exit")


def _source(scene: Scene, role: Role, order: Order, place: Place) -> Location:
    if order.own_route:
        return (*scene.where(role), "route")
    for index, written in enumerate(scene.written(role).orders or ()):
        if written.verb == Verb.NAMES[order.verb] and place.name in written.objects:
            return (*scene.where(role), "orders", index)
    return scene.where(role)


def _definition(scene: Scene, place: str) -> Location:
    ground = scene.spec.map
    if ground is None or not scene.field.square:
        return ("map", "positions", place)
    if place in ground.areas:
        return ("map", "areas", place)
    return ("map", "portals" if ground.file else "legend")


def locked_doors(scene: Scene) -> Iterator[Fault]:
    for number, portal in scene.spec.map.portals.items() if scene.spec.map else ():
        is_locked = (
            any(fold(name) in map(fold, (number, f"door {number}", portal.name)) for name in scene.spec.map.locks)
            if scene.spec.map
            else False
        )
        if portal.name and not is_locked and SHUT_FAST.intersection(snake_case(portal.name).split("_")):
            cause = f"{quoted(portal.name)} is only this door's name, and anyone can open it."
            yield Fault(
                ("map", "portals", number), cause, f"To lock it, add `locks: {{{portal.name}: locked}}` to the map."
            )
