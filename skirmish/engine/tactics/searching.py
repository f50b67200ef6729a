"""Looking for an enemy whom nobody on the side has any word of."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.person import SEARCHING, Person
from skirmish.engine.rules import routing
from skirmish.engine.rules.sight import sees
from skirmish.engine.survey import NO_ROUTE
from skirmish.engine.tactics.travel import go
from skirmish.engine.words import NOWHERE

SWEEPS: Final[i64] = 3
"""A search looks over the map once, goes through it twice more on foot, and then gives up."""


def search(fight: Fight, person: Person) -> bool:
    """With no idea where the enemy is, make for the nearest landmark that the side has not checked."""
    mark_landmarks(fight, person)
    while person.sweeps < SWEEPS:
        goal = next_landmark(fight, person)
        if goal != NOWHERE:
            person.goal, person.goal_for = goal, SEARCHING
            return go(fight, person, goal)
        person.sweeps += 1
        person.sweep_began = fight.round
    return False


def mark_landmarks(fight: Fight, person: Person) -> None:
    ground, camp = fight.ground, person.camp
    lines = ground.lines(person.spot)
    camp.searched = True
    for index in range(len(ground.landmarks)):
        spot = ground.landmarks[index]
        if sees(fight, lines, spot):
            camp.looked[index] = fight.round
            if ground.gap2(person.spot, spot) <= ground.reach2:
                camp.visited[index] = fight.round


def next_landmark(fight: Fight, person: Person) -> i64:
    ground = fight.ground
    checked = person.camp.looked if person.sweeps == 0 else person.camp.visited
    costs = ground.routes_from(person.spot).costs
    chosen: i64 = NOWHERE
    least: i64 = NO_ROUTE
    for index in range(len(ground.landmarks)):
        spot = ground.landmarks[index]
        cost = i64(costs[spot])
        if checked[index] >= person.sweep_began or cost == NO_ROUTE:
            continue
        if spot == person.goal and person.goal_for == SEARCHING:
            return spot
        if cost < least or (cost == least and routing.wins_lot(fight, person, spot, chosen)):
            chosen, least = spot, cost
    return chosen
