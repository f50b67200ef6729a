"""A member's priority list, with doctrines written out and names looked up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from librt.vecs import vec

from skirmish.engine.tables.orders import ANY_SHOT, Condition, Order, OrderList, Prefer, Test, Verb
from skirmish.engine.tables.settings import centimetres
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NOTHING
from skirmish.errors import Location
from skirmish.prepare import objectives
from skirmish.prepare.conditions import Conditions, Viewpoint, joined, negated
from skirmish.prepare.names import Names, numbered
from skirmish.prepare.wording import order_text
from skirmish.scenario import catalogue
from skirmish.scenario.model import orders as written
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.spelling import find, fold, quoted

MOST_ORDERS = 500
PLACE_VERBS = ("overwatch", "withdraw", "search")
AS_NEEDED = (
    "give_orders", "reload", "advance", "charge", "take_cover", "delay", "surrender", "overwatch", "withdraw",
)  # fmt: skip
AIMED_VERBS = ("attack", "suppress", "throw", "call_fire")


@dataclass(frozen=True)
class Context:
    """What an order takes from the doctrine orders that led to it."""

    view: Viewpoint
    member: Member
    commands: bool
    location: Location
    chain: tuple[str, ...] = ()
    number: int = NOTHING
    guards: tuple[Condition, ...] = ()
    once: tuple[Condition, ...] = ()
    until: tuple[Condition, ...] = ()


class TooManyOrders(Exception):
    pass


class Orders:
    def __init__(self, spec: Spec, names: Names, conditions: Conditions, numbers: dict[tuple[str, str], int]) -> None:
        self.spec, self.names, self.conditions, self.numbers = spec, names, conditions, numbers
        self.doctrines = catalogue.doctrines(spec)
        self.pointless: set[str] = set()
        """Verbs that can never apply in this scenario, and are left out of doctrines."""
        self.spent = 0
        self.latest: tuple[object, OrderList] | None = None
        self.shared_plans: dict[tuple[bool, str | None], OrderList] = {}

    def of(self, context: Context, doctrine: str | None, aims: objectives.Briefing) -> OrderList:
        """A member's draws mostly share one plan, and so does everyone with a doctrine that names nobody."""
        member, commands = context.member, context.commands
        plain = not member.orders and not member.route and not aims.orders
        if plain and (commands, doctrine) in self.shared_plans:
            return self.shared_plans[commands, doctrine]
        key = context.view, member.orders, member.route, commands, doctrine, aims
        if self.latest is None or self.latest[0] != key:
            self.conditions.view_mattered = False
            self.latest = key, OrderList(self.listed(context, doctrine, aims), commands, aims.aim)
            if plain and not self.conditions.view_mattered and not self.names.faults:
                self.shared_plans[commands, doctrine] = self.latest[1]
        return self.latest[1]

    def listed(self, context: Context, doctrine: str | None, aims: objectives.Briefing) -> list[Order]:
        member, view, location = context.member, context.view, context.location
        built: list[Order] = []
        self.spent = 0
        try:
            for index, order in enumerate(member.orders or ()):
                number = self.numbers.setdefault((view.owner, order_text(order)), len(self.numbers))
                built += self.expand(order, replace(context, number=number), (*location, "orders", index))
            for order in aims.orders:
                built += self.expand(order, replace(context, chain=(objectives.SOURCE,)), location)
            if doctrine is not None:
                built += self.doctrine(doctrine, context, (*location, "doctrine"))
        except TooManyOrders:
            cause = f"{quoted(view.owner)} has more than {MOST_ORDERS} orders, once doctrines are written out."
            self.names.refuse(location, cause, "Use fewer.")
        return built

    def doctrine(self, name: str, context: Context, location: Location) -> Iterator[Order]:
        found = find(name, {each: each for each in self.doctrines})
        if found is None:
            self.names.unknown(location, "doctrine", name, self.doctrines)
        elif found in context.chain:
            loop = " to ".join(map(quoted, (*context.chain, found)))
            cause = f"The orders of {quoted(context.view.owner)} go round in a loop, from {loop}."
            self.names.refuse(location, cause, f"Take out the order `doctrine: {found}`.")
        else:
            inner = replace(context, chain=(*context.chain, found))
            for index, order in enumerate(self.doctrines[found]):
                yield from self.expand(order, inner, ("doctrines", found, index))

    def expand(self, order: written.Order, context: Context, location: Location) -> Iterator[Order]:
        self.spent += 1
        if self.spent > MOST_ORDERS:
            raise TooManyOrders
        has_nowhere_to_go = order.verb == "move" and not order.objects and not context.member.route
        if context.chain and (
            order.verb in self.pointless or has_nowhere_to_go or (order.verb == "give_orders" and not context.commands)
        ):
            return

        def test(condition: written.Condition | None, key: str) -> tuple[Condition, ...]:
            return () if condition is None else (self.conditions.build(condition, context.view, (*location, key)),)

        guards = (*context.guards, *test(order.if_, "if"), *map(negated, test(order.unless, "unless")))
        once, until = context.once + test(order.once, "once"), context.until + test(order.until, "until")
        if order.verb == "doctrine":
            yield from self.doctrine(
                order.objects[0], replace(context, guards=guards, once=once, until=until), location
            )
            return
        text = f"{context.chain[0]}: {order_text(order, False)}" if context.chain else order_text(order)
        built = Order(
            Verb.NAMES.index(order.verb),
            text,
            guard=joined(Test.ALL, list(guards)),
            once=joined(Test.ALL, list(once)) if once else None,
            until=joined(Test.ANY, list(until)) if until else None,
        )
        built.written = context.number
        built.needs = ANY_SHOT if order.needs is None else order.needs
        built.keeps_post, built.within = order.within is not None, centimetres(order.within or 0)
        built.loop = order.loop
        if order.with_ is not None:
            built.weapon = self.names.weapon(order.with_, (*location, "with"))
        if order.verb == "move":
            self.set_route(built, order, context, location)
        elif order.objects:
            self.set_object(built, order.verb, order.objects[0], context.view, (*location, "objects"))
        yield built

    def set_route(self, built: Order, order: written.Order, context: Context, location: Location) -> None:
        route, where = order.objects, (*location, "objects")
        if not route:
            route, where = context.member.route, (*context.location, "route")
            built.own_route = True
        if not route:
            self.names.refuse(location, "This does not say where to move.", "Write `move: barn`, or give a `route`.")
        built.to_objective = context.chain == (objectives.SOURCE,)
        built.route = vec[Place]([self.names.place(name, (*where, index)) for index, name in enumerate(route)])

    def set_object(self, built: Order, verb: str, name: str, view: Viewpoint, location: Location) -> None:
        names = self.names
        if verb in AS_NEEDED and fold(name) == fold("as needed"):
            built.if_needed = True
        elif verb in AIMED_VERBS:
            self.set_aim(built, verb, name, view, location)
        elif verb in PLACE_VERBS:
            built.place = names.place(name, location)
        elif verb == "treat" and fold(name) in ("dying", "thedying") and names.find_party(name, view.side) is None:
            built.for_the_dying = True
        elif verb in ("treat", "carry", "free"):
            mine = fold(name) == written.ME
            built.party = None if mine else self.conditions.who(name, view, location)
        elif verb == "pick_up":
            built.item = find(name, {each: each for each in self.things()}) or ""
            if not built.item:
                names.unknown(location, "item or weapon", name, self.things())
        elif verb in ("open", "close"):
            built.door = names.index("door", name, names.doors, location)
        else:
            remedy = f"Write `{verb}`" + (f" or `{verb}: as needed`." if verb in AS_NEEDED else " alone.")
            names.refuse(location, f"`{verb}` cannot take {quoted(name)}.", remedy)

    def set_aim(self, built: Order, verb: str, name: str, view: Viewpoint, location: Location) -> None:
        names = self.names
        self.conditions.view_mattered = True
        party, place = names.find_party(name, view.side), names.find_place(name)
        prefer = find(name, numbered(Prefer.NAMES)) if verb == "attack" else None
        if party is not None and (place is None or verb == "attack"):
            built.party = party
        elif place is not None:
            built.place = place
        elif prefer is not None:
            built.prefer = prefer
        elif verb in ("throw", "call_fire") and (weapon := find(name, names.weapons)) is not None:
            built.weapon = weapon
        else:
            choices = [
                *(Prefer.NAMES if verb == "attack" else ()),
                *names.battlefield.place_names,
                *names.party_names(),
            ]
            names.unknown(location, "place, person, group, team or side", name, choices)

    def things(self) -> list[str]:
        return [*self.names.things.values(), *self.names.weapons]
