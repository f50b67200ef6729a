"""Whether a condition can ever come to hold, and if not, why."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from skirmish.engine.tables.orders import Condition, Party, Test, Verb
from skirmish.engine.tables.setup import Role
from skirmish.engine.terrain.ground import Place
from skirmish.prepare.warnings.ground import way_to
from skirmish.prepare.warnings.haunts import SEEKING, Haunts, Mood, open_orders
from skirmish.prepare.warnings.reach import Spots
from skirmish.prepare.warnings.remedies import add_order, as_yaml
from skirmish.prepare.warnings.scene import Scene
from skirmish.scenario.spelling import quoted

OF_ENEMIES = (Test.ENEMY_SEEN, Test.ENEMY_AT, Test.PLACE_SUPPRESSED)
OF_LOSSES = (Test.DOWN, Test.LOSSES, Test.SHARE_LOST)


class Obstacle(NamedTuple):
    cause: str
    """A clause, to follow a colon."""
    remedy: str


class Prospects:
    """For a fight that only the `present` members ever enter. A `lurking` mood is that of ambushers yet to strike."""

    def __init__(self, scene: Scene, haunts: Haunts, present: list[Role], lurking: Mood | None = None) -> None:
        self.scene, self.haunts, self.present, self.lurking = scene, haunts, present, lurking

    def obstacle(self, condition: Condition, side: int, last_round: int) -> Obstacle | None:
        """What keeps a side's trigger from holding by that round."""
        test, value, setup = condition.test, condition.value, self.scene.setup
        if test in (Test.ALL, Test.ANY):
            found = [self.obstacle(part, side, last_round) for part in condition.parts]
            return None if test == Test.ANY and None in found else next(filter(None, found), None)
        if not condition.wanted:
            return None
        if test == Test.ROUND and value > last_round:
            cause = f"it waits for round {value}, and the fight ends with round {setup.round_limit}"
            return Obstacle(cause, f"Raise `end.rounds` above {value}, or name an earlier round.")
        if test == Test.MILLISECONDS:
            seconds = int(value) / 1000
            if (rounds := int(seconds / self.scene.spec.rules.round.seconds)) > setup.round_limit + 1:
                cause = f"it waits for {seconds:g} seconds, and the fight ends with round {setup.round_limit}"
                return Obstacle(cause, f"Raise `end.rounds` above {rounds + 1}, or name an earlier time.")
        if test in OF_ENEMIES:
            return self._of_enemies(condition, side)
        if condition.party is not None:
            return self._of_party(condition, condition.party)
        return self._peace(side) if test == Test.FIGHTING else None

    def way_there(self, party: Party, place: Place, count: int) -> Obstacle | None:
        """What keeps so many of a party from getting to a place, if not all at once."""
        roles = self._people(party)
        if len(roles) < count:
            return self._too_few(party, count)
        return self._way_there(roles, quoted(party.name), place, count)

    def _way_there(self, roles: list[Role], who: str, place: Place, count: int) -> Obstacle | None:
        scene, goal = self.scene, self.scene.reach.only(place.spots)
        firsts = [scene.groups[role.group.name][0] for role in roles]
        members, name = list(dict.fromkeys(firsts)), quoted(place.name)
        able = [member for member in members if (scene.range_of([member]) & goal).any()]
        if (few := sum(first in able for first in firsts)) < count:
            cause = f"only {few} of {who} can get to {name}" if few else f"{who} has no way to get to {name}"
            barred = scene.range_of(member for member in members if member not in able)
            return Obstacle(cause, way_to(scene, barred, goal))
        bound = [member for member in able if (self._haunts([member]) & goal).any()]
        if (few := sum(first in bound for first in firsts)) < count:
            cause = f"orders take only {few} of {who} to {name}" if few else f"no order takes {who} to {name}"
            idle = next(member for member in able if member not in bound)
            return Obstacle(cause, f"{add_order(scene, idle, f'{{move: {as_yaml(place.name)}}}')}.")
        return None

    def _of_party(self, condition: Condition, party: Party) -> Obstacle | None:
        test, place, roles = condition.test, condition.place, self._people(party)
        if place is not None:
            if self.scene.field.square and len(place.spots) < condition.value:
                cause = f"{quoted(place.name)} has room for {len(place.spots)}, and it takes {condition.value}"
                return Obstacle(cause, "Lower the `count`, or name a larger place.")
            return self.way_there(party, place, condition.value)
        needed = condition.value if test == Test.LOSSES else max(1, len(party.members)) if test == Test.DOWN else 1
        if len(roles) < needed:
            return self._too_few(party, needed)
        if not roles or not needed or (test not in OF_LOSSES and any(_starts_hurt(role) for role in roles)):
            return None
        # Those who walk off the field count as down, and they may surrender, with no shot fired.
        verbs = {order.verb for role in roles for order in open_orders(role, self._mood(role))}
        leaves = self.scene.setup.objectives or not verbs.isdisjoint((Verb.WITHDRAW, Verb.SURRENDER))
        mishaps = self.scene.setup.mines or self.scene.field.one_way
        return None if mishaps or (leaves and test in OF_LOSSES) else self._peace(roles[0].side)

    def _too_few(self, party: Party, needed: int) -> Obstacle:
        name, size, present = quoted(party.name), len(party.members), self._people(party)
        if size < needed:
            cause = f"it takes {needed} of {name}, which has {size}"
            return Obstacle(cause, f"Ask for no more than {size}, or add people." if size else "Name someone else.")
        absent = next(role for role in (self.scene.setup.roles[each] for each in party.members) if role not in present)
        cause = f"it waits on {quoted(absent.group.name)}, who is kept waiting too"
        return Obstacle(cause, f"Have {quoted(absent.group.name)} start on the field, or name only those who do.")

    def _of_enemies(self, condition: Condition, side: int) -> Obstacle | None:
        scene, name = self.scene, quoted(self.scene.setup.sides[side].name)
        own = [role for role in self.present if scene.final_camp(role.side) == scene.final_camp(side)]
        enemies = [role for role in scene.enemies(side) if role in self.present]
        # Anyone can place a shooter by the sound: even bystanders, and those who have yet to come.
        heard = condition.test == Test.ENEMY_AT and not self._quiet
        if heard and scene.setup.sides[side].camp == len(scene.setup.camps):
            return None
        if not enemies:
            return Obstacle(f"{name} has no enemy on the field", "Use another condition, such as `round 2`.")
        if condition.place is not None:
            people = [role for member in enemies for role in scene.groups[member.group.name]]
            if found := self._way_there(people, "the enemy", condition.place, 1):
                return found
        if condition.test == Test.PLACE_SUPPRESSED:
            return self._peace(side)
        if heard:
            return None
        if not own:
            return Obstacle(f"{name} has nobody on the field to see an enemy", "Have one of them start on the field.")
        theirs = self._haunts(enemies)
        if condition.place is not None:
            theirs &= scene.reach.only(condition.place.spots)
        if scene.reach.in_sight(self._haunts(own), theirs, self._doors_open or not self._quiet):
            return None
        if condition.place is None:
            return Obstacle("no order brings anyone into sight of an enemy", self._seek(side))
        place, enemy = condition.place.name, scene.setup.sides[enemies[0].side].name
        remedy = f"Write `at: {{who: {as_yaml(enemy)}, place: {as_yaml(place)}}}`, which needs no witness."
        return Obstacle(f"nobody of {name} will have {quoted(place)} in sight", remedy)

    def _peace(self, side: int) -> Obstacle | None:
        if not self._quiet:
            return None
        if self._apart:
            return Obstacle("no order brings anyone into sight of an enemy, so nobody attacks", self._seek(side))
        return Obstacle("the ambushers hold their fire until then", "Use another condition, such as `enemy seen`.")

    def _seek(self, side: int) -> str:
        scene = self.scene
        for role in sorted(self.present, key=lambda role: role.side != side):
            if scene.fights(role) and (scene.range_of([role]) & scene.starts(scene.enemies(role.side))).any():
                goal = next(e for e in scene.enemies(role.side) if (scene.range_of([role]) & scene.starts([e])).any())
                return f"{add_order(scene, role, f'{{move: {as_yaml(goal.profiles[0].start.name)}}}')}."
        return "Start someone where they can see an enemy."

    def _people(self, party: Party) -> list[Role]:
        present = {role.group for role in self.present}
        return [role for role in (self.scene.setup.roles[each] for each in party.members) if role.group in present]

    def _haunts(self, members: Iterable[Role]) -> Spots:
        return self.scene.reach.union(self.haunts.of(member, self._mood(member)) for member in members)

    def _mood(self, role: Role) -> Mood:
        return self._calm_mood(role) if self._quiet else Mood.FIGHTING

    def _calm_mood(self, role: Role) -> Mood:
        return self.lurking if self.lurking and role.side == self.scene.setup.ambushers else Mood.UNAWARE

    @cached_property
    def _quiet(self) -> bool:
        """Whether no attack is ever made. To see an ambusher is to end the ambush, so that starts none before it."""
        scene = self.scene
        orders = (order for role in scene.members for order in open_orders(role, self._calm_mood(role)))
        if scene.spec.script or any(order.verb in (Verb.SUPPRESS, Verb.THROW) and order.place for order in orders):
            return False
        others = {scene.final_camp(role.side) for role in scene.members if role.side != scene.setup.ambushers}
        return self._apart or bool(self.lurking and len(others - {len(scene.setup.camps)}) <= 1)

    @cached_property
    def _apart(self) -> bool:
        """Whether no two enemies ever have a line to each other."""
        scene, camps = self.scene, range(len(self.scene.setup.camps))
        haunts = {camp: scene.reach.only() for camp in camps}
        for role in scene.members:
            if (camp := scene.final_camp(role.side)) in haunts:
                haunts[camp] |= self.haunts.of(role, self._calm_mood(role))
        return not any(scene.reach.in_sight(haunts[a], haunts[b], self._doors_open) for a in camps for b in camps[:a])

    @cached_property
    def _doors_open(self) -> bool:
        """Whether anyone might open one before any fighting."""
        scene = self.scene
        moves = any(
            (self.haunts.of(role, self._calm_mood(role)) != scene.starts([role])).any() for role in scene.members
        )
        verbs = {order.verb for role in scene.members for order in open_orders(role, self._calm_mood(role))}
        return moves or not verbs.isdisjoint((Verb.OPEN, *SEEKING))


def _starts_hurt(role: Role) -> bool:
    return any(len(profile.past.wounds) or profile.pinned for profile in role.profiles)
