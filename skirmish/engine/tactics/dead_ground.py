"""Getting somewhere without crossing the front of an automatic weapon."""

from heapq import heappop, heappush
from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from skirmish.engine.fight import Fight
from skirmish.engine.ground import Ground
from skirmish.engine.person import Person
from skirmish.engine.rows import Lines, Routes
from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.routing import exposure, stride, walk
from skirmish.engine.survey import NO_ROUTE
from skirmish.engine.words import NOBODY, NOWHERE

HORIZON: Final[i64] = 10_000
"""Centimetres from their goal at which people begin to pick their way."""


def covered_routes(fight: Fight, person: Person) -> Routes | None:
    """The costs to their goal that allow for the gun, if they know of one and have more than a move to go."""
    camp, ground = person.camp, fight.ground
    # They keep to one gun while it stays put. Heeding whichever fired last would send them to and fro.
    if person.shuns == NOWHERE or camp.leads.count[person.shuns] == 0:
        person.shuns = NOWHERE if camp.gunner == NOBODY else camp.last_seen[camp.gunner]
    if person.shuns == NOWHERE or ground.gap2(person.spot, person.goal) > HORIZON * HORIZON:
        return None
    if i64(ground.routes_from(person.spot).costs[person.goal]) <= stride(fight, person):
        return None
    gun = ground.lines(person.shuns)
    if len(gun.ways_round) == 0:
        ground.make_room(8 * ground.size)
        gun.ways_round = vec[Routes | None]([None] * ground.size)
    routes = gun.ways_round[person.goal]
    if routes is None:
        ground.make_room(4 * ground.size)
        routes = survey_ways_round(ground, gun, person.goal)
        gun.ways_round[person.goal] = routes
    return routes if i64(routes.costs[person.spot]) != NO_ROUTE else None


def survey_ways_round(ground: Ground, gun: Lines, goal: i64) -> Routes:
    """Dijkstra's search, outward from the goal. A queue entry is a cost and a spot in one number."""
    costs = vec[i32]([NO_ROUTE] * ground.size)
    costs[goal] = 0
    queue: list[int] = [goal]
    while queue:
        entry: i64 = heappop(queue)
        cost, spot = entry // ground.size, entry % ground.size
        if cost > i64(costs[spot]):
            continue
        times = exposure(gun, spot)
        for step in ground.junction(spot).steps:
            further = cost + times * step.cost
            if further < i64(costs[step.to]) and step.fall == 0 and ground.gap2(goal, step.to) <= HORIZON * HORIZON:
                costs[step.to] = i32(further)
                heappush(queue, further * ground.size + step.to)
    return Routes(costs, goal, gun.origin)


def next_stage(fight: Fight, person: Person, routes: Routes) -> i64:
    """The farthest free spot along the covered way that one move reaches."""
    trail = walk(fight, person, routes)
    if trail.size > 0 and is_free(fight, trail.end):
        return trail.end
    for index in range(trail.size - 2, -1, -1):
        if is_free(fight, trail.steps[index].to):
            return trail.steps[index].to
    return NOWHERE
