"""Reads a fight's events as a game master would, and lists whatever looks stupid. It never asks the tactics."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from math import dist

from skirmish import events
from skirmish.engine.survey import NO_LINE

FIGHTING = (events.Attacked, events.FiredOn, events.Threw, events.Reloaded, events.ChangedWeapon, events.PickedUp)
GETTING_AWAY = ("withdraw", "evade", "broken")
PRESSING_ON = ("default", "assault", "fire and movement", "brawl")
PATIENCE = 3
"""How many turns running a thing must go on before it is called stupid."""


@lru_cache(maxsize=1000)
def view_from(ground, spot):
    return ground.view(spot)


@dataclass
class Figure:
    side: str
    spot: int
    doctrine: str
    hidden: bool
    readiness: int = 0
    lame: bool = False
    stops: list = field(default_factory=list)
    """Where their moves have ended since the enemy last changed anything."""
    shot_at_from: int | None = None
    runs: dict = field(default_factory=lambda: defaultdict(int))


class Umpire:
    def __init__(self, record):
        self.ground, self.sides = record.battlefield, record.prepared.spec.sides
        self.number = {name: spot for spot, name in enumerate(self.ground.names)}
        self.open_doors = {door.name for door in self.ground.doors if door.open}
        self.figures, self.faults, self.smoke = {}, [], 0
        self.turn, self.who, self.beside = [], None, []
        for event in record.events:
            self.read(event)

    def metres(self, a, b):
        return dist((self.ground.x[a], self.ground.y[a]), (self.ground.x[b], self.ground.y[b])) / 100

    def cover(self, shooter, target):
        """None when there is no line."""
        view = view_from(self.ground, shooter)
        doors = () if view.doors is None else view.door_sets[view.doors[target]]
        shut = any(self.ground.doors[door].name not in self.open_doors for door in doors)
        return None if view.cover[target] == NO_LINE or shut else view.cover[target]

    def enemies(self, figure):
        if self.sides[figure.side].neutral:
            return []
        others = [each for each in self.figures.values() if each.side != figure.side and not each.hidden]
        return [each for each in others if not self.sides[each.side].neutral]

    def touches(self, a, b):
        return self.metres(a, b) <= max(2, 1.5 * self.ground.square / 100) and self.cover(a, b) is not None

    def is_free(self, spot):
        return not self.ground.square or all(each.spot != spot for each in self.figures.values())

    def call(self, fault, who):
        self.faults.append((fault, who, self.round))

    def keep_count(self, fault, so):
        runs = self.figures[self.who].runs
        runs[fault] = runs[fault] + 1 if so else 0
        if runs[fault] == PATIENCE:
            self.call(fault, self.who)

    def read(self, event):
        own_turn = isinstance(event, events.Action | events.Idled) and not getattr(event, "overwatch", False)
        if isinstance(event, events.RoundBegan) or (own_turn and event.who != self.who):
            self.end_turn()
        self.round = event.round
        if own_turn:
            if self.who is None:
                self.who, figure = event.who, self.figures[event.who]
                self.beside = [each for each in self.enemies(figure) if self.touches(figure.spot, each.spot)]
            self.turn.append(event)
        match event:
            case events.Entered():
                doctrine = event.orders[-1].removeprefix("doctrine ") if event.orders else ""
                self.figures[event.who] = Figure(event.side, self.number[event.at.name], doctrine, event.hidden)
            case events.Readied():
                self.figures[event.who].readiness = event.readiness
            case events.Revealed():
                self.figures[event.who].hidden = False
            case events.Moved():
                self.moved(event)
            case events.Attacked(how="fire"):
                covered = any(each.name == "cover" and each.value for each in event.throw.modifiers)
                self.figures[event.target].shot_at_from = None if covered else self.number[event.at.name]
            case events.Hit() if "leg" in event.location:
                self.figures[event.victim].lame = True
            case events.DoorOpened() | events.UsedDoor(open=True):
                self.open_doors.add(event.door)
            case events.SmokeRose() | events.SmokeCleared():
                self.smoke += 1 if isinstance(event, events.SmokeRose) else -1
            case events.WentDown() | events.Left() | events.Escaped():
                self.things_changed(self.figures.pop(event.who))
            case events.Exploded():
                self.things_changed(None)

    def things_changed(self, mover):
        for figure in self.figures.values():
            if mover is None or figure.side != mover.side:
                figure.stops, figure.shot_at_from = [], None

    def moved(self, event):
        figure = self.figures[event.who]
        *way, end = [self.number[spot.name] for spot in event.through]
        if not way:
            return
        figure.spot, figure.shot_at_from = end, None
        self.things_changed(figure)
        figure.stops.append((way[0], end))
        if figure.stops.count((way[0], end)) == 2 and figure.stops[-4:].count((way[0], end)) == 2:
            self.call("paces", event.who)
        if not any(word in event.order for word in GETTING_AWAY) and not figure.hidden:
            seen = [each for each in self.enemies(figure) if self.cover(way[0], each.spot) is not None]
            passed = [each for each in seen if any(self.touches(spot, each.spot) for spot in way)]
            if passed and not self.smoke and not any(self.metres(end, each.spot) <= 5 for each in seen):
                self.call("walks past an enemy", event.who)

    def end_turn(self):
        figure = self.figures.get(self.who)
        acts = [each for each in self.turn if isinstance(each, events.Action)]
        if figure and figure.readiness > 0 and not figure.hidden and not self.smoke:
            fought = any(isinstance(each, (*FIGHTING, events.GaveOrders)) for each in acts)
            ran = any(word in each.order for each in acts for word in GETTING_AWAY)
            still = not any(isinstance(each, events.Moved) for each in acts)
            if any(each in self.figures.values() for each in self.beside) and not fought and not ran:
                self.call("ignores an enemy at arm's length", self.who)
            self.keep_count("stands in the open beside cover", still and self.has_better_place(figure))
            self.keep_count("jams", not acts and figure.doctrine in PRESSING_ON and self.has_way_in(figure))
        self.turn, self.who = [], None

    def has_better_place(self, figure):
        """Free cover from whoever is shooting at them, within a move, from which they can see as much.

        Cover that comes only from the edge of a doorway further off does not count: `take cover` does not look for it.
        """
        shooter, enemies = figure.shot_at_from, self.enemies(figure)
        if shooter is None or figure.doctrine not in ("default", "hold", "ambush", "patrol"):
            return False
        if any(self.metres(figure.spot, each.spot) <= 10 for each in enemies):
            return False
        costs, reach = self.ground.costs_from(figure.spot), 500 if figure.lame else 1000
        seen = [each.spot for each in enemies if self.cover(figure.spot, each.spot) is not None]
        if not seen or any(self.cover(enemy, figure.spot) for enemy in seen):
            return False
        return any(
            self.is_free(spot)
            and all(self.cover(enemy, spot) for enemy in (shooter, *seen))
            and all(self.cover(spot, enemy) <= self.cover(figure.spot, enemy) for enemy in seen)
            and all(self.metres(spot, enemy) <= self.metres(figure.spot, enemy) for enemy in seen)
            for spot, cost in enumerate(costs)
            if cost <= reach and self.ground.shelter[spot] > 0
        )

    def has_way_in(self, figure):
        """A free square beside an enemy that they could walk to in one move, past their friends."""
        enemies = [each.spot for each in self.enemies(figure)]
        costs, edge = {figure.spot: 0}, [figure.spot]
        for spot in edge:
            for way in self.ground.ways(spot):
                cost = costs[spot] + way.length
                if way.to not in enemies and not way.moves and cost < costs.get(way.to, 500 if figure.lame else 1000):
                    costs[way.to] = cost
                    edge.append(way.to)
        return any(self.is_free(spot) and self.touches(spot, enemy) for spot in costs for enemy in enemies)


def faults_in(record):
    """Each as (what, who, round)."""
    return Umpire(record).faults
