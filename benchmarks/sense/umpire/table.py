"""The table as a game master sees it: the map, and the figures as the log has left them."""

from functools import lru_cache
from math import ceil, dist, log2

from benchmarks.sense.umpire.figure import Figure
from skirmish import events
from skirmish.engine.tables.kit import Arm
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import Skill

BEST_THROW = 12
OUT_OF_REACH = 100
TOGETHER = 12
"""Metres."""


@lru_cache(maxsize=1000)
def view_from(ground, spot):
    return ground.view(spot)


def needed(attack):
    """What an attack needed on the dice."""
    return attack.throw.needs - attack.throw.dm


def is_covered(attack):
    return any(each.name == "cover" and each.value for each in attack.throw.modifiers)


def chance(needs):
    return sum(one + other >= needs for one in range(1, 7) for other in range(1, 7)) / 36


class Table:
    def __init__(self, prepared, edition):
        tables = prepared.editions[edition]
        self.ground, self.spec, self.setup = tables.battlefield, tables.edition.spec, tables.setup
        self.number = {name: spot for spot, name in enumerate(self.ground.names)}
        self.weapons = {weapon.name: weapon for weapon in self.setup.weapons}
        self.camps = {side.name: side.camp for side in self.setup.sides}
        self.open_doors = {door.name for door in self.ground.doors if door.open}
        self.figures, self.drawn, self.smoke, self.round = {}, {}, 0, 0

    def metres(self, a, b):
        return dist((self.ground.x[a], self.ground.y[a]), (self.ground.x[b], self.ground.y[b])) / 100

    def cover(self, shooter, target):
        """None when there is no line, or it is too dark to see so far."""
        if self.spec.darkness and self.metres(shooter, target) > self.spec.rules.darkness.sight:
            return None
        view = view_from(self.ground, shooter)
        doors = () if view.doors is None else view.door_sets[view.doors[target]]
        shut = any(self.ground.doors[door].name not in self.open_doors for door in doors)
        return None if view.cover[target] == NO_LINE or shut else view.cover[target]

    def touches(self, a, b):
        return self.metres(a, b) <= max(2, 1.42 * self.ground.square / 100) and self.cover(a, b) is not None

    def is_free(self, spot):
        return not self.ground.square or all(each.spot != spot for each in self.figures.values())

    def people(self, side):
        return [each for each in self.figures.values() if each.side == side]

    def opposed(self, one, other):
        neutral = self.spec.sides[one.side].neutral or self.spec.sides[other.side].neutral
        return self.camps[one.side] != self.camps[other.side] and not neutral

    def enemies(self, figure):
        """Those who are still fighting, and are not hidden."""
        return [
            each for each in self.figures.values() if self.opposed(figure, each) and not (each.hidden or each.broken)
        ]

    def in_sight(self, figure):
        """Smoke is not traced: while there is any, nobody is blamed for what they might have seen."""
        enemies = [] if self.smoke else self.enemies(figure)
        return [each for each in enemies if self.cover(figure.spot, each.spot) is not None]

    def beside(self, figure):
        return [each for each in self.enemies(figure) if self.touches(figure.spot, each.spot)]

    def needs_at_best(self, figure, weapon):
        """What they need on the dice, point blank."""
        rules, skills = self.spec.rules, figure.profile.skills
        dm = skills[weapon.skill] + weapon.dm + figure.profile.conditions_dm + figure.wounded * rules.wounds.dm
        dm += self.spec.darkness * rules.darkness.dm if weapon.fires else skills[Skill.STRENGTH]
        return rules.throws.attack - dm

    def needs(self, figure, weapon, target):
        cover, gap2 = self.cover(figure.spot, target.spot), (100 * self.metres(figure.spot, target.spot)) ** 2
        if not weapon.fires:
            return self.needs_at_best(figure, weapon) if self.touches(figure.spot, target.spot) else OUT_OF_REACH
        if cover is None or gap2 > weapon.longest2:
            return OUT_OF_REACH
        if self.spec.darkness and self.touches(figure.spot, target.spot):
            cover += self.spec.rules.darkness.dm
        doublings = ceil(log2(max(1, round(gap2) / weapon.range2)) / 2)
        return self.needs_at_best(figure, weapon) + cover - doublings * self.spec.rules.fire.range_dm

    def follow(self, event):
        self.round = event.round
        figure = self.figures.get(event.who) if isinstance(getattr(event, "who", None), str) else None
        match event:
            case events.Drawn():
                self.drawn[event.who] = event.values
            case events.Entered():
                self._enter(event)
            case events.Readied():
                figure.readiness = event.readiness
            case events.Revealed() if figure:
                figure.hidden = False
            case events.Moved() if len(event.through) > 1:
                figure.spot, figure.moved_in = self.number[event.through[-1].name], event.round
            case events.Attacked() | events.FiredOn() if arm := figure.arms.get(event.weapon):
                spent = min(arm.loaded, arm.weapon.uses)
                arm.loaded, arm.rounds, figure.in_hand = arm.loaded - spent, arm.rounds - spent, event.weapon
            case events.Reloaded() if arm := figure.arms.get(event.weapon):
                arm.fill(arm.rounds)
                figure.in_hand = event.weapon
            case events.ChangedWeapon():
                figure.in_hand = event.weapon
            case events.PickedUp() if event.item in self.weapons:
                # The log does not say what is in it, so it counts as empty.
                figure.arms[event.item], figure.in_hand = Arm(self.weapons[event.item], 0), event.item
            case events.Dropped() if figure:
                figure.arms.pop(event.weapon, None)
            case events.Hit(effect="WIA") if victim := self.figures.get(event.victim):
                victim.wounded, victim.lame = True, victim.lame or "leg" in event.location
            case events.GaveFirstAid(treated=True) if event.patient in self.figures:
                self.figures[event.patient].wounded = False
            case events.MoraleTested(held=False):
                figure.broken = True
            case events.DoorOpened() | events.UsedDoor(open=True):
                self.open_doors.add(event.door)
            case events.UsedDoor():
                self.open_doors.discard(event.door)
            case events.SmokeRose() | events.SmokeCleared():
                self.smoke += 1 if isinstance(event, events.SmokeRose) else -1
            case events.WentDown() | events.Left() | events.Escaped():
                self.figures.pop(event.who, None)

    def _enter(self, event):
        role = next(role for role in self.setup.roles if role.name == event.who)
        profile = next(each for each in role.profiles if each.drawn == self.drawn.get(event.who, {}))
        figure = Figure(
            name=event.who,
            side=event.side,
            team=event.team,
            spot=self.number[event.at.name],
            doctrine=event.orders[-1].removeprefix("doctrine ") if event.orders else "",
            hidden=event.hidden,
            profile=profile,
            arms={arm.weapon.name: Arm(arm.weapon, arm.rounds) for arm in profile.arms},
            in_hand=event.weapons[0] if event.weapons else "",
            wounded=bool(event.wounds) and not profile.past.treated,
            lame=any("leg" in wound for wound in event.wounds),
        )
        for other in self.people(event.side):
            alike = (other.team, other.doctrine) == (figure.team, figure.doctrine)
            if (
                alike
                and self.metres(other.spot, figure.spot) <= TOGETHER
                and self.cover(other.spot, figure.spot) is not None
            ):
                other.comrades.append(figure)
                figure.comrades.append(other)
        self.figures[event.who] = figure
