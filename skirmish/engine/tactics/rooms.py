"""Indoors and out. Those who begin outside search the rooms first, and those who begin inside wait for them."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.ground import Ground
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import NOTHING, NOWHERE

STRONGHOLD: Final[i64] = 2
"""On a map of positions, this much cover stands for being indoors."""


def is_outdoors(ground: Ground, spot: i64) -> bool:
    if len(ground.survey.doors) == 0:
        return False
    if len(ground.outdoors) == 0:
        ground.outdoors = outdoors_of(ground)
    return ground.outdoors[spot]


def outdoors_of(ground: Ground) -> vec[bool]:
    """What can be reached from the map's edge with no door, window or wall to cross.

    If no door opens on that, it is all underground, and a space that is larger than all the rest stands for outdoors.
    """
    outdoors = vec[bool]([False] * ground.size)
    for spot in range(ground.size):
        if ground.edge[spot]:
            fill(ground, spot, outdoors)
    if any([outdoors[spot] for door in ground.survey.doors for spot in door.spots]):
        return outdoors
    taken = vec[bool]([outdoors[spot] for spot in range(ground.size)])
    sizes = [fill(ground, spot, taken) for spot in range(ground.size)]
    if 2 * max(sizes) > sum(sizes):
        fill(ground, sizes.index(max(sizes)), outdoors)
    return outdoors


def fill(ground: Ground, start: i64, taken: vec[bool]) -> int:
    """Mark the space that a spot is in, and say how much of it was not marked before."""
    if taken[start]:
        return 0
    taken[start], found, index = True, vec[i64]([start]), i64(0)
    while index < len(found):
        for hop in ground.junction(found[index]).hops:
            if not taken[hop.to] and hop.door == NO_DOOR and hop.moves == 0:
                taken[hop.to], found = True, append(found, hop.to)
        index += 1
    return len(found)


def is_raided(fight: Fight, camp: Camp) -> bool:
    if camp.memory.raided == NOTHING:
        camp.memory.raided = i64(is_a_raid(fight, camp, True))
    return camp.memory.raided > 0


def stays_in(fight: Fight, person: Person) -> bool:
    """They are inside a building that they defend, and do not yet have the better of the enemy."""
    if len(fight.ground.survey.doors) == 0 or person.camp.standing >= 2 * fight.scratch.picture.enemies > 0:
        return False
    return is_raided(fight, person.camp) and not is_outdoors(fight.ground, person.spot)


def is_a_raid(fight: Fight, camp: Camp, on_them: bool) -> bool:
    """Most of one camp began indoors, and most of the other outside, with orders to come on.

    That much is the setting of the fight, which both sides know.
    """
    inside, coming = i64(0), i64(0)
    for person in fight.people:
        if person.memory.began_at != NOWHERE and (person.camp is camp or person.camp.opposes(camp)):
            spot, ground = person.memory.began_at, fight.ground
            outdoors = is_outdoors(ground, spot) if ground.square > 0 else ground.shelter[spot] < STRONGHOLD
            if (person.camp is camp) == on_them:
                inside += -1 if outdoors else 1
            else:
                coming += 1 if outdoors and person.order_list.seeks else -1
    return inside > 0 and coming > 0
