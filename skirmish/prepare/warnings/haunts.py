"""Where people's orders could take them. In any doubt it errs towards more, so what is left out is as good as sure."""

from enum import Enum
from itertools import pairwise

import numpy as np

from skirmish.engine.tables.orders import Condition, Order, Test, Verb
from skirmish.engine.tables.setup import Role
from skirmish.engine.terrain.ground import Place
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.prepare.warnings.reach import Spots
from skirmish.prepare.warnings.scene import Scene

SHOOTING = (Test.FIGHTING, Test.UNDER_FIRE)
SEEING = (Test.ENEMY_SEEN, Test.ENEMY_IN_SIGHT, Test.ENEMY_WITHIN, Test.ENEMY_AT, Test.SHOT)
SEEKING = (Verb.ADVANCE, Verb.CHARGE)
DODGING = (Verb.TAKE_COVER, Verb.EVADE, Verb.PICK_UP)


class Mood(Enum):
    """How far the fight has come for someone."""

    UNAWARE = "has seen no enemy"
    WAITING = "is an ambusher who stays put, and may see the enemy"
    STALKING = "is an ambusher who goes to find the enemy"
    FIGHTING = "is in the fight"


def open_orders(role: Role, mood: Mood) -> list[Order]:
    """Those whose conditions can hold."""
    false = () if mood is Mood.FIGHTING else (*SHOOTING, *SEEING) if mood is Mood.UNAWARE else SHOOTING
    plans = dict.fromkeys(profile.order_list for profile in role.profiles)
    return [o for plan in plans for o in plan.orders if _may_hold(o.guard, false) and _may_hold(o.once, false)]


def _may_hold(condition: Condition | None, false: tuple[int, ...]) -> bool:
    if condition is None:
        return True
    if condition.test in (Test.ALL, Test.ANY):
        return (all if condition.test == Test.ALL else any)(_may_hold(part, false) for part in condition.parts)
    return not (condition.wanted and condition.test in false)


class Haunts:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.two_moves = 2 * scene.setup.rules.move
        self._known: dict[tuple[Role, Mood], Spots] = {}

    def of(self, member: Role, mood: Mood) -> Spots:
        if (member, mood) not in self._known:
            self._known[member, mood] = self._work_out(member, mood)
        return self._known[member, mood]

    def _work_out(self, member: Role, mood: Mood) -> Spots:
        scene, fighting = self.scene, mood is Mood.FIGHTING
        exits = {profile.exit for profile in member.profiles}
        routes: set[tuple[Place, ...]] = set()
        roams, dodges = bool(scene.spec.script), False
        for order in open_orders(member, mood):
            if len(order.route):
                routes.add((*order.route, *[order.route[0]] * order.loop))
            elif order.verb == Verb.WITHDRAW:
                ways_out = {order.place} if order.place else exits
                routes |= {(place,) for place in ways_out if place}
                roams |= None in ways_out and mood is not Mood.UNAWARE
            elif order.verb in SEEKING:
                roams |= mood is not Mood.WAITING
            elif order.verb > Verb.OVERWATCH and (order.place or order.party or order.item or order.door >= 0):
                roams = True
            elif order.verb in DODGING:
                fetches = order.verb == Verb.PICK_UP and bool(scene.setup.items)
                dodges |= fighting or fetches or (order.verb == Verb.TAKE_COVER and mood is Mood.UNAWARE)
        if fighting and scene.setup.rules.morale:
            routes |= {(place,) for place in exits if place}
        if roams or len(routes) > 1:
            return scene.range_of([member])
        stray = self.two_moves if dodges else 0
        return self._along(member, routes.pop(), stray) if routes else self._around(member, stray)

    def _around(self, member: Role, stray: int) -> Spots:
        reach, starts = self.scene.reach, self.scene.starts([member])
        if not stray:
            return starts
        return reach.union(reach.costs_from(spot) <= stray for spot in np.flatnonzero(starts).tolist())

    def _along(self, member: Role, route: tuple[Place, ...], stray: int) -> Spots:
        """Everywhere on a way that is not much longer than the shortest, between any spots of the places."""
        scene, reach = self.scene, self.scene.reach
        stops = [np.flatnonzero(scene.starts([member])).tolist(), *(list(place.spots) for place in route)]
        passed = reach.only()
        for here, there in pairwise(stops):
            out, back = reach.costs_from(here[0]), reach.costs_to(there[0])
            length, widths = int(out[there[0]]), int(out[here].max() + back[there].max())
            if max(length, widths) >= NO_ROUTE:
                return scene.range_of([member])
            passed |= out + back <= length + length // 4 + 2 * (widths + stray) + self.two_moves
        return passed
