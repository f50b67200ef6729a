"""The places on a map that are worth a plan's attention."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.terrain.survey import NO_LINE, NO_ROUTE
from skirmish.errors import BadInput, Problem, concerning, did_you_mean
from skirmish.ground import Battlefield
from skirmish.prepare import Prepared
from skirmish.scenario.spelling import fold, quoted

MOST_NAMED, MOST_DOORS, MOST_WATCHED, MOST_STARTS = 24, 8, 8, 24
FIRING_SQUARES, OTHER_SQUARES, MOST_WAYS = 8, 6, 3
FEWEST_STARTS = 3
"""In each area, however many are named."""
NEXT_DOOR = 3
"""In steps."""
WORTH_OF_A_LINE = 4
"""In points of cover."""
COST_OF_BEING_SEEN = 20
"""How many steps out of sight are as bad as one in it."""


def starts_of(prepared: Prepared, sides: Sequence[str]) -> dict[str, list[str]]:
    """Each member's starting places, however the scenario's dice fall."""
    found: dict[str, dict[str, None]] = {}
    for tables in prepared.editions:
        for side, name, member in tables.edition.spec.members():
            if side in sides:
                drawn = [draw.member for draw in tables.edition.draws.get(name, ())] or [member]
                found.setdefault(name, {}).update(dict.fromkeys(each.at or side for each in drawn))
    return {name: list(places) for name, places in found.items()}


def on_every_map(prepared: Prepared, names: Iterable[str]) -> list[str]:
    # `move: cover` is an order to take cover, whatever the map says.
    usable = (name for name in dict.fromkeys(names) if fold(name) != "cover")
    return [name for name in usable if all(field.place(name) for field in prepared.battlefields)]


def there_from_the_start(prepared: Prepared, names: Iterable[str]) -> list[str]:
    """Not in a vehicle that has yet to come."""
    field, maps = prepared.battlefield, (tables.edition.spec.map for tables in prepared.editions)
    late = {name for map in maps if map for name, vehicle in map.vehicles.items() if vehicle.arrives is not None}
    away = {spot for name in late for spot in field.place(name) or ()}
    return [name for name in names if not away.issuperset(field.place(name) or ())]


def middle(field: Battlefield, name: str) -> int:
    return (field.place(name) or (0,))[0]


def in_words(field: Battlefield, name: str) -> str:
    return field.label(field.numbers[name]) if name in field.numbers and name not in field.places else name


def places_to_go(prepared: Prepared, own: Sequence[str], enemy: Sequence[str], goals: Sequence[str]) -> list[str]:
    """Those that can be reached, with objectives and the best firing positions first."""
    field = prepared.battlefield
    homes = [middle(field, name) for name in own][:MOST_WATCHED]
    costs = np.min([np.fromiter(field.costs_from(spot), np.int64) for spot in homes], axis=0)
    reached = costs < NO_ROUTE
    watchers = [middle(field, name) for name in enemy][:MOST_WATCHED]
    worth = _worth(field, watchers, costs)
    named = [name for name in field.place_names if reached[list(field.places[name])].any()]
    found = sorted(named, key=lambda name: -worth[middle(field, name)])[:MOST_NAMED]
    if field.square:
        firing = _spread(field, np.flatnonzero(reached & (worth > 1)), worth, FIRING_SQUARES)
        targets = [middle(field, name) for name in (*goals, *enemy)][:MOST_WATCHED] or homes

        def how_far(spot: int) -> int:
            return min(field.apart(spot, target) for target in targets)

        # The outer side of a door, so that whoever goes on from there goes through it.
        doors = [max(spots, key=how_far) for door in field.doors if (spots := [s for s in door.spots if reached[s]])]
        doors.sort(key=how_far)
        sheltered = np.array(field.shelter, float) - costs / costs[reached].max(initial=1)
        others = _spread(field, np.flatnonzero(reached), sheltered, OTHER_SQUARES)
        squares = [field.names[spot] for spot in (*doors[:MOST_DOORS], *others)]
        first = [*_unseen_ways(field, homes[0], targets[:MOST_WAYS], watchers), *firing[:3]]
        found = [*(field.names[spot] for spot in first), *found, *(field.names[spot] for spot in firing), *squares]
    return on_every_map(prepared, [*goals, *there_from_the_start(prepared, found)])


def _worth(field: Battlefield, enemies: Sequence[int], costs: NDArray[np.int64]) -> NDArray[np.float64]:
    """Of each spot to fire from: the better of the cover, for the less walking."""
    edges = [np.zeros(len(field.names))]
    for view in map(field.view, enemies):
        mine, theirs = (np.frombuffer(row, np.uint8).astype(float) for row in (view.cover, view.own_cover))
        edges.append(np.where(theirs == NO_LINE, 0, WORTH_OF_A_LINE + np.where(mine == NO_LINE, 3, mine) - theirs))
    walk = costs / costs[costs < NO_ROUTE].max(initial=1)
    return np.asarray(np.max(edges, axis=0) + np.mean(edges, axis=0) / 2 - walk)


def _unseen_ways(field: Battlefield, home: int, targets: Sequence[int], watchers: Sequence[int]) -> Iterator[int]:
    """For each target, the place to go by, so as to be least seen by the watchers."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    size = len(field.names)
    seen = sum((np.frombuffer(field.view(spot).cover, np.uint8) != NO_LINE for spot in watchers), np.zeros(size))
    danger = 1 + COST_OF_BEING_SEEN * seen
    ways = [(spot, way.to, way.cost) for spot in range(size) for way in field.ways(spot)]
    starts, ends, lengths = np.array(ways, np.int32).reshape(-1, 3).T

    def routes(costs: NDArray[np.float64], origin: int, outward: bool = True) -> NDArray[np.int32]:
        graph = csr_array((costs, (starts, ends) if outward else (ends, starts)), (size, size))
        return np.asarray(dijkstra(graph, indices=[origin], return_predecessors=True)[1][0])

    safest, shortest = routes(lengths * danger[ends], home), routes(lengths.astype(float), home)
    for target in targets:
        # People take the shortest way to each stop, so a stop on the safest way may still be reached by another.
        onward = routes(lengths.astype(float), target, outward=False)
        risks = {spot: danger[_way(shortest, spot) + _way(onward, spot)[1:]].sum() for spot in _way(safest, target)}
        if (best := min(risks, key=risks.__getitem__)) != target:
            yield best


def _way(before: NDArray[np.int32], spot: int) -> list[int]:
    """Back to where the routes begin."""
    way = [spot]
    while before[way[-1]] >= 0:
        way.append(int(before[way[-1]]))
    return way


def _spread(field: Battlefield, spots: NDArray[np.intp], worth: NDArray[np.float64], most: int) -> list[int]:
    """The best of them, no two close together."""
    x, y = np.array(field.x), np.array(field.y)
    gap = np.hypot(np.ptp(x[spots]), np.ptp(y[spots])) / (most + 1) if len(spots) > most else 0
    chosen: list[int] = []
    while len(spots) and len(chosen) < most:
        chosen.append(best := int(spots[worth[spots].argmax()]))
        spots = spots[np.hypot(x[spots] - x[best], y[spots] - y[best]) > gap]
    return chosen


@concerning("start_in")
def places_to_start(prepared: Prepared, areas: Sequence[str], enemy: Sequence[str]) -> dict[str, list[str]]:
    """For each place that is named: the position itself, or a spread of the area's squares."""
    field, found = prepared.battlefield, dict[str, list[str]]()
    watched = [middle(field, name) for name in enemy][:MOST_WATCHED]
    for name in areas:
        spots = list(field.place(name) or ())
        if not spots and field.shows(name):
            raise BadInput(Problem(f"Nobody can stand at {quoted(name)}.", "Choose open ground.", "--start-in"))
        if len(spots) > (most := max(FEWEST_STARTS, MOST_STARTS // len(areas))):
            worth = _worth(field, watched, np.zeros(len(field.names), np.int64)) + np.array(field.shelter) / 2
            spots = _spread(field, np.unique(spots), worth, most)
        found[name] = on_every_map(prepared, (field.names[spot] for spot in spots))
        if not found[name] or not on_every_map(prepared, [name]):
            remedy = did_you_mean(name, field.place_names)
            raise BadInput(Problem(f"There is no place called {quoted(name)}.", remedy, "--start-in"))
    return found


def neighbours(field: Battlefield, names: Sequence[str]) -> dict[str, frozenset[str]]:
    """For each place, those of them that are a few steps away. Positions are never so close."""
    middles = {name: middle(field, name) for name in names}
    found = {}
    for name, spot in middles.items():
        close = {spot}
        for _ in range(NEXT_DOOR if field.square else 0):
            close |= {way.to for each in close for way in field.ways(each)}
        found[name] = frozenset(other for other in names if middles[other] in close)
    return found
