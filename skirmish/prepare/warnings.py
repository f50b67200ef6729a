"""Likely slips: things that the rules allow, and that nobody is likely to have meant."""

from collections.abc import Iterable, Iterator

from skirmish.engine.plans import Test, Verb
from skirmish.engine.setup import Profile, Role
from skirmish.engine.survey import NO_LINE, NO_ROUTE
from skirmish.engine.words import Skill
from skirmish.errors import Fault, Location, Problem
from skirmish.prepare import Prepared, Tables
from skirmish.scenario.model.people import Member
from skirmish.scenario.roll_call import idle_defaults, unused_skills
from skirmish.scenario.words import fold, quoted


def warnings(prepared: Prepared) -> list[Problem]:
    slips = Slips(prepared.editions[0])
    faults = [
        *slips.of_people(),
        *unused_skills(slips.spec),
        *slips.of_ground(),
        *slips.of_arrivals(),
        *slips.of_objectives(),
        *idle_defaults(prepared.document.tree),
    ]
    return list(dict.fromkeys(map(prepared.document.problem, faults)))


def _carried(roles: Iterable[Role]) -> set[str]:
    return {fold(arm.weapon.name) for role in roles for profile in role.profiles for arm in profile.arms}


class Slips:
    def __init__(self, tables: Tables) -> None:
        self.spec, self.setup, self.field = tables.edition.spec, tables.setup, tables.battlefield
        self.members = [role for role in self.setup.roles if role.number == 1]
        self.weapons_about = {"unarmed", *_carried(self.members), *(fold(item.name) for item in self.setup.items)}
        self.ranges: dict[int, set[int]] = {}

    def where(self, role: Role) -> Location:
        return ("sides", self.setup.sides[role.side].name, "members", role.group.name)

    def camp(self, role: Role) -> int:
        return self.setup.sides[role.side].camp

    def fights(self, role: Role) -> bool:
        return self.camp(role) < len(self.setup.camps)

    def range_of(self, role: Role) -> set[int]:
        """Every spot that they could walk to."""
        spots: set[int] = set()
        for start in {profile.start.spots[0] for profile in role.profiles}:
            if start not in self.ranges:
                costs = self.field.costs_from(start)
                self.ranges[start] = {spot for spot, cost in enumerate(costs) if cost != NO_ROUTE}
            spots |= self.ranges[start]
        return spots

    def of_people(self) -> Iterator[Fault]:
        for role in self.members:
            where, name, profile = self.where(role), quoted(role.group.name), role.profiles[0]
            member = self.spec.sides[str(where[1])].members[role.group.name]
            if self.never_acts(role):
                cause = f"{name} has Readiness 0 and nobody to give them orders, so can never act under stress."
                yield Fault(
                    where, cause, "Raise `readiness`, add a leader, or write `orders: [hold]` if that is meant."
                )
            for index, order in enumerate(member.orders or ()):
                if order.verb == "give_orders" and not any(each.plan.commands for each in role.profiles):
                    cause = f"{name} cannot give orders without Leadership, or an expertise in Presence."
                    yield Fault((*where, "orders", index), cause, "Add `leadership: familiarity` to their skills.")
                ends_the_list = order.verb == "hold" and not (order.if_ or order.unless or order.once or order.until)
                if ends_the_list and index + 1 < len(member.orders or ()):
                    cause = f"`hold` is always possible, so {name} will never follow the orders after it."
                    yield Fault((*where, "orders", index), cause, "Put it last, or give it an `if`.")
            yield from self.of_routes(role, profile)
            yield from self.of_kit(role, member)

    def of_kit(self, role: Role, member: Member) -> Iterator[Fault]:
        where, name = self.where(role), quoted(role.group.name)
        for weapon in member.ammunition if isinstance(member.ammunition, dict) else ():
            # Ammunition that a side gives to everyone need not suit them all.
            if fold(weapon) not in _carried(other for other in self.members if other.side == role.side):
                cause = f"{name} has ammunition for {quoted(weapon)}, and does not carry one."
                yield Fault((*where, "ammunition", weapon), cause, "Add it to their `weapons`.")
        for index, order in enumerate(member.orders or ()):
            if order.with_ is not None and fold(order.with_) not in self.weapons_about:
                cause = f"{name} has no {quoted(order.with_)}, and there is none to pick up."
                yield Fault((*where, "orders", index), cause, "Add it to their `weapons`.")

    def of_objectives(self) -> Iterator[Fault]:
        for index, objective in enumerate(self.spec.end.objectives):
            if (objective.until or 0) > self.spec.end.rounds:
                cause = f"This objective is judged after the last round, which is {self.spec.end.rounds}."
                yield Fault(("end", "objectives", index, "until"), cause, "Raise `end.rounds`.")

    def never_acts(self, role: Role) -> bool:
        profiles = role.profiles
        holds = all(order.verb == Verb.HOLD for profile in profiles for order in profile.plan.orders)
        if holds or not self.fights(role) or any(each.readiness for each in profiles):
            return False
        if self.setup.ambushers == role.side:
            return False
        allies = [other for other in self.setup.roles if self.camp(other) == self.camp(role)]
        comrades = [other for other in allies if any(each.skills[Skill.ESPRIT] > 0 for each in other.profiles)]
        if len(comrades) > 1 and role in comrades:
            return False
        return not any(profile.plan.commands and profile.readiness for other in allies for profile in other.profiles)

    def of_routes(self, role: Role, profile: Profile) -> Iterator[Fault]:
        goals = [place for order in profile.plan.orders for place in order.route]
        goals += [order.place for order in profile.plan.orders if order.verb == Verb.WITHDRAW and order.place]
        for place in [*goals, *filter(None, [profile.exit])]:
            if self.range_of(role).isdisjoint(place.spots):
                cause = f"{quoted(role.group.name)} has no way to get to {quoted(place.name)}."
                yield Fault(self.where(role), cause, "Add a path, or name another place.")

    def of_ground(self) -> Iterator[Fault]:
        ranges: dict[int, set[int]] = {}
        for role in self.members:
            ranges.setdefault(self.camp(role), set()).update(self.range_of(role))
        anyone = set().union(*ranges.values())
        for name in self.field.place_names:
            if anyone.isdisjoint(self.field.place(name) or ()):
                yield Fault(("map", "positions", name), f"Nobody can reach {quoted(name)}.", "Add a path to it.")
        camps = [camp for camp in range(len(self.setup.camps)) if camp in ranges]
        for camp in camps:
            enemies = set().union(*(ranges[other] for other in camps if other != camp))
            if len(camps) > 1 and not self.can_meet(ranges[camp], enemies):
                name = next(side.name for side in self.setup.sides if side.camp == camp)
                cause = f"{quoted(name)} can never meet an enemy: no path or line of fire joins them."
                yield Fault(("sides", name), cause, "Add a path or a line to the map.")

    def can_meet(self, own: set[int], enemies: set[int]) -> bool:
        if not own.isdisjoint(enemies):
            return True
        fewer, more = sorted((own, enemies), key=len)
        covers = (self.field.view(spot).cover for spot in fewer)
        return any(cover[other] != NO_LINE for cover in covers for other in more)

    def of_arrivals(self) -> Iterator[Fault]:
        """Triggers that wait on each other never go off."""
        waits_for: dict[str, set[str]] = {}
        for role in self.members:
            arrives = role.profiles[0].arrives
            if arrives is not None and arrives.party is not None and arrives.wanted:
                waits_for[role.group.name] = {self.setup.roles[each].group.name for each in arrives.party.members}
            if (
                arrives is not None
                and arrives.test == Test.ROUND
                and arrives.wanted
                and arrives.value > self.setup.round_limit
            ):
                cause = f"{quoted(role.group.name)} arrives after the last round."
                yield Fault((*self.where(role), "arrives"), cause, "Raise `end.rounds`, or bring them sooner.")
        while freed := [name for name, others in waits_for.items() if not others <= waits_for.keys()]:
            for name in freed:
                del waits_for[name]
        for role in self.members:
            if others := waits_for.get(role.group.name):
                cause = (
                    f"{quoted(role.group.name)} can never arrive: they wait on {quoted(min(others))}, who waits too."
                )
                yield Fault((*self.where(role), "arrives"), cause, "Have one of them start on the field.")
