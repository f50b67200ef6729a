"""Where those who are besieged wait for the enemy."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.rules.sight import sees, within_reach
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, posts, prospects, rooms, sheltering, stakes, threats
from skirmish.engine.terrain.rows import Lines
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import NOWHERE

SETTLING_IN: Final[i64] = 2
"""Rounds in which a post may be taken up, and moves that they will go to it."""
A_WIDE_VIEW: Final[i64] = 40
"""Squares out of doors. Each such stretch in sight, up to three, counts as a point of cover."""


def is_settling_in(fight: Fight, person: Person) -> bool:
    """They have yet to choose a post. Those who were put on one square are where they are meant to be."""
    return fight.round <= SETTLING_IN and len(person.profile.start.spots) > 1 and not person.hidden


def mans_the_place(fight: Fight, person: Person) -> bool:
    """For someone who holds a post indoors, and has no word of the enemy."""
    if (
        not is_settling_in(fight, person)
        or person.camp.reported.size > 0
        or rooms.is_outdoors(fight.ground, person.spot)
    ):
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


def goes_to_a_window(fight: Fight, person: Person) -> bool:
    """For a defender indoors, with no cover from guns that are still some way off. After `prospects.list_means`.

    A narrow line of fire draws as little as a window does, but only until the enemy take a step.
    """
    picture, paths, ground = fight.scratch.picture, fight.scratch.paths, fight.ground
    if not is_away_from_the_walls(fight, person) or not (picture.keeps_post or rooms.stays_in(fight, person)):
        return False
    chosen, least, own = NOWHERE, DEAREST, prospects.harm_at(fight, person.spot)
    is_new = is_settling_in(fight, person)
    farthest = routing.stride(fight, person) * (min(SETTLING_IN, fight.turn.left()) if is_new else i64(1))
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] <= farthest and not rooms.is_outdoors(ground, spot):
            if ground.shelter[spot] > 0 and 0 < exposure.cover_at(fight, spot) != NO_LINE:
                harm = prospects.harm_at(fight, spot)
                score = exposure.danger_at(fight, spot) - 3 * harm + paths.walked[spot] // 10
                if harm >= max(i64(1), own) and score < least and is_open_to_them(fight, person, spot, is_new):
                    chosen, least = spot, score
            courses.spread(fight, person, spot)
        spot = paths.next()
    if not sheltering.go_to(fight, person, chosen):
        return False
    person.memory.goal, person.memory.held_back_in = chosen, fight.round
    person.memory.post = chosen if is_new else person.memory.post
    return fight.because("to fire from cover")


def is_away_from_the_walls(fight: Fight, person: Person) -> bool:
    """And free to move: indoors, unhurt, and in a fight with guns that has not come to close quarters."""
    picture, ground = fight.scratch.picture, fight.ground
    if ground.square == 0 or len(ground.survey.doors) == 0 or not picture.has_gun or not picture.faces_guns:
        return False
    if person.untreated > 0 or fight.turn.moved or ground.shelter[person.spot] > 0 or not picture.engaged:
        return False
    return not rooms.is_outdoors(ground, person.spot) and threats.nearest_threat(fight, person.spot) > CLOSE


def is_open_to_them(fight: Fight, person: Person, spot: i64, is_new: bool) -> bool:
    is_free = courses.can_stop_at(fight, person, spot) and (is_new or not posts.is_off_post(fight, person, spot))
    return is_free and not stakes.gives_up_ground(fight, person, spot) and courses.is_clear_to(fight, person, spot)
