"""A side's orders as arrows on the map, in metres."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from skirmish.batch.intervals import Json
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.ground import Battlefield
from skirmish.output.text import listed
from skirmish.prepare import Prepared
from skirmish.prepare.people import doctrine_of
from skirmish.scenario.model.people import Member
from skirmish.studies.planning.choices import Choices, enemies_of
from skirmish.studies.planning.places import middle, starts_of
from skirmish.studies.planning.tasks import Plan
from skirmish.studies.planning.writing import FOLLOW_ROUTES

CLOSE_IN = ("assault", "fire and movement", "brawl")


def arrows_of(prepared: Prepared, sides: Sequence[str]) -> list[Json]:
    """Members who go the same way share one. What is left to chance is drawn as it first falls."""
    field, enemies = prepared.battlefield, starts_of(prepared, enemies_of(prepared, sides[0]))
    spots = {name: middle(field, places[0]) for name, places in enemies.items()}
    shared: dict[tuple[str, tuple[int, ...]], list[str]] = {}
    for side, name, member in prepared.spec.members():
        if side in sides and member.count != 0:
            for kind, stops in dict.fromkeys(_of_member(field, member, middle(field, member.at or side), spots)):
                if len(set(stops)) > 1:
                    shared.setdefault((kind, stops), []).append(name)
    return [
        {
            "who": listed(names),
            "kind": kind,
            "points": _points(field, _walked(field, stops) if kind == "move" else stops),
        }
        for (kind, stops), names in shared.items()
    ]


def starts_on_map(prepared: Prepared) -> list[Json]:
    """Where each side that fights begins. Someone whose place is left to chance is in each."""
    field, cast = prepared.battlefield, prepared.cast
    found = []
    for side in (side for side, camp in zip(cast.sides, cast.outcome_of, strict=True) if camp is not None):
        there: dict[int, list[str]] = {}
        for name, places in starts_of(prepared, [side]).items():
            for place in places if name in cast.member_of else ():
                there.setdefault(middle(field, place), []).append(name)
        found += [
            {"who": listed(names), "side": side, "at": [field.x[spot] / 100, field.y[spot] / 100]}
            for spot, names in there.items()
        ]
    return found


def squares_named(plan: Plan, choices: Choices) -> list[Json]:
    """Those in its orders. The map has names of its own for other places."""
    field = choices.prepared.battlefield
    values = (part.value for task in plan for part in task.parts.values())
    names = (each for value in values for each in (value.values() if isinstance(value, dict) else [value]))
    squares = [name for name in names if isinstance(name, str) and name in field.numbers and name not in field.places]
    spots = {name: field.numbers[name] for name in squares if field.square}
    return [{"name": name, "at": [field.x[spot] / 100, field.y[spot] / 100]} for name, spot in spots.items()]


def _of_member(
    field: Battlefield, member: Member, start: int, enemies: dict[str, int]
) -> Iterator[tuple[str, tuple[int, ...]]]:
    orders = member.orders or ()
    doctrines = [doctrine_of(member, False), *(order.objects[0] for order in orders if order.verb == "doctrine")]
    places = [place for order in orders if order.verb == "move" for place in order.objects or member.route]
    if not places and any(each in FOLLOW_ROUTES for each in doctrines):
        places = list(member.route)
    stops = [start, *(middle(field, place) for place in places)]
    nearest = min(enemies.values(), key=lambda spot: field.apart(stops[-1], spot), default=stops[-1])
    closes = any(each in CLOSE_IN for each in doctrines) and not member.route
    yield "move", (*stops, *[nearest] * closes)
    for order in orders:
        target = order.objects[0] if order.objects else ""
        if order.verb in ("suppress", "attack") and (target in enemies or field.place(target)):
            yield "fire", (stops[-1], enemies.get(target, middle(field, target)))
        elif order.verb == "suppress":
            yield "fire", (stops[-1], nearest)


def _walked(field: Battlefield, stops: Sequence[int]) -> list[int]:
    """By the shortest way from each stop to the next."""
    spots = [stops[0]]
    for stop in stops[1:]:
        costs = list(field.costs_to(stop))
        while 0 < costs[spots[-1]] < NO_ROUTE:
            spots.append(min(field.ways(spots[-1]), key=lambda way: way.cost + costs[way.to]).to)
    return spots if len(spots) > 1 else list(stops)


def _points(field: Battlefield, spots: Sequence[int]) -> list[list[float]]:
    """Only where the way turns."""
    points = [(field.x[spot], field.y[spot]) for spot in spots]
    legs = [complex(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(points)]
    turns = [not (a and b) or abs(a / abs(a) - b / abs(b)) > 0.05 for a, b in pairwise(legs)]
    return [[x / 100, y / 100] for (x, y), kept in zip(points, [True, *turns, True], strict=True) if kept]
