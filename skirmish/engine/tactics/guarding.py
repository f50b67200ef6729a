"""Where those who are besieged wait for the enemy."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.rules.sight import sees, within_reach
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, rooms, sheltering, threats
from skirmish.engine.terrain.rows import Lines
from skirmish.engine.vocabulary import NOWHERE

SETTLING_IN: Final[i64] = 2
"""Rounds in which a post may be taken up, and moves that they will go to it."""
A_WIDE_VIEW: Final[i64] = 40
"""Squares out of doors. Each such stretch in sight, up to three, counts as a point of cover."""


def mans_the_place(fight: Fight, person: Person) -> bool:
    """For someone who holds a post. If they were put on one square, that is where they are meant to be."""
    if person.hidden or len(person.profile.start.spots) == 1 or fight.round > SETTLING_IN:
        return False
    if person.camp.reported.size > 0 or rooms.is_outdoors(fight.ground, person.spot):
        return False
    threats.take_in(fight, person)
    return take_post(fight, person)


def take_post(fight: Fight, person: Person) -> bool:
    """In the room that they are in."""
    paths, ground = fight.scratch.paths, fight.ground
    if ground.square == 0 or fight.round > SETTLING_IN or worth_as_a_post(fight, person, person.spot) > 0:
        return False
    chosen, least, farthest = NOWHERE, DEAREST, min(SETTLING_IN, fight.turn.left()) * routing.stride(fight, person)
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] <= farthest and sees(fight, ground.lines(person.spot), spot):
            if (
                not rooms.is_outdoors(ground, spot)
                and not ground.at_a_door[spot]
                and courses.can_stop_at(fight, person, spot)
            ):
                worth = worth_as_a_post(fight, person, spot)
                score = paths.cost[spot] - sheltering.WORTH_OF_COVER * worth
                if worth > 0 and score < least:
                    chosen, least = spot, score
            courses.spread(fight, person, spot)
        spot = paths.next()
    return sheltering.go_to(fight, person, chosen) and fight.because("to stand guard")


def worth_as_a_post(fight: Fight, person: Person, spot: i64) -> i64:
    """With a gun it is cover, best with a door or a wide view. With none it is beside a door. Otherwise 0."""
    ground = fight.ground
    if not targets.has_gun(person):
        return i64(
            any([ground.at_a_door[hop.to] and within_reach(fight, spot, hop.to) for hop in ground.junction(spot).hops])
        )
    if ground.shelter[spot] == 0:
        return 0
    lines = ground.lines(spot)
    covers_a_door = any([sees(fight, lines, each) for door in ground.survey.doors for each in door.spots])
    return ground.shelter[spot] + 2 * i64(covers_a_door) + width_of_view(fight, lines)


def width_of_view(fight: Fight, lines: Lines) -> i64:
    outside: i64 = 0
    for end in fight.ground.ends_of(lines):
        outside += i64(rooms.is_outdoors(fight.ground, i64(end)) and sees(fight, lines, i64(end)))
        if outside == 3 * A_WIDE_VIEW:
            break
    return outside // A_WIDE_VIEW
