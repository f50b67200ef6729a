"""What counts against moving to a spot, beyond the fire that it draws: being too near the enemy, or cut off.

Costs are in centimetres of safe walking. They never count against staying, so they steer a move without causing one.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import threats

STAND_OFF: Final[i64] = 600
"""Centimetres that someone with a gun likes to keep from an enemy who is free to act."""
IN_COMPANY: Final[i64] = 600
"""Centimetres within which nobody is cut off from a friend."""
CROWDING: Final[i64] = 10
STRAYING: Final[i64] = 8
"""What each centimetre too near the enemy costs, and each by which a friend is farther off than they are."""
PASSING: Final[i64] = 6000
"""For each step on from a square beside an enemy."""


def matters(fight: Fight) -> bool:
    """On a map of positions there is no choice of squares, and whoever has no gun must go in among the enemy."""
    return fight.ground.square > 0 and fight.scratch.picture.has_gun


def mark_guarded(fight: Fight) -> None:
    """The rules let someone with a gun run right past an enemy, but nobody would."""
    picture = fight.scratch.picture
    if matters(fight):
        for index in range(picture.size):
            if picture.threats[index].hits_back:
                for hop in fight.ground.junction(picture.threats[index].spot).hops:
                    picture.guarded_in[hop.to] = picture.number


def is_guarded(fight: Fight, spot: i64) -> bool:
    return fight.scratch.picture.guarded_in[spot] == fight.scratch.picture.number and spot != fight.scratch.paths.start


def is_toward_the_guns(fight: Fight, person: Person, spot: i64) -> bool:
    """Whether someone outgunned would be going a good part of the way to the enemy, and not in one turn's dash."""
    if not fight.scratch.picture.outgunned:
        return False
    gap = threats.nearest_threat(fight, spot)
    nearer = 4 * gap < 3 * threats.nearest_threat(fight, person.spot)
    dash = fight.turn.allowance * routing.stride(fight, person)
    return nearer and (gap < STAND_OFF or fight.scratch.paths.walked[spot] > dash)


def cost_at(fight: Fight, person: Person, spot: i64) -> i64:
    picture = fight.scratch.picture
    if not matters(fight):
        return 0
    cost = cost_of_crowding(fight, spot)
    if picture.enemies - picture.pinned > 1 and person.camp.standing > 1:
        cost += STRAYING * max(i64(0), cut_off_by(fight, person, spot) - cut_off_by(fight, person, person.spot))
    return cost


def cost_of_crowding(fight: Fight, spot: i64) -> i64:
    picture, cost = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        if threat.hits_back and threats.is_open_to(fight, threat.lines, spot):
            cost += CROWDING * max(i64(0), STAND_OFF - fight.ground.gap(spot, threat.spot))
    return cost


def cost_of_standing_near(fight: Fight, spot: i64) -> i64:
    """For a turn that ends on the way to somewhere else."""
    if not fight.scratch.picture.has_gun or threats.danger_at(fight, spot) == 0:
        return 0
    return 2 * CROWDING * max(i64(0), STAND_OFF - threats.nearest_threat(fight, spot))


def cut_off_by(fight: Fight, person: Person, spot: i64) -> i64:
    """How much farther the nearest friend is than the nearest enemy."""
    occupied, nearest = person.camp.occupied, DEAREST
    for slot in range(occupied.size):
        if occupied.spots[slot] != person.spot:
            nearest = min(nearest, fight.ground.gap(spot, occupied.spots[slot]))
    return max(i64(0), nearest - max(IN_COMPANY, threats.nearest_threat(fight, spot)))
