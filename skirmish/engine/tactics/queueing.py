"""Waiting behind friends who have every spot to fight from."""

from mypy_extensions import i64

from skirmish.engine.rules.sight import sees
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, prospects, rooms, spacing, threats
from skirmish.engine.vocabulary import NOWHERE


def would_queue(fight: Fight, person: Person) -> bool:
    """Of someone with no shot: they close up behind a melee, and behind any fight that they are far from."""
    picture = fight.scratch.picture
    if not picture.has_gun and not picture.faces_guns:
        return True
    is_far = threats.nearest_threat(fight, person.spot) > (
        prospects.AT_HAND if picture.contender_count == 0 else prospects.CLOSE_QUARTERS
    )
    return is_far and exposure.danger_at(fight, person.spot) == 0 and not rooms.stays_in(fight, person)


def next_in_line(fight: Fight, person: Person) -> i64:
    """For when friends have every spot."""
    if fight.scratch.picture.firing_count == 0 or fight.ground.square == 0:
        return NOWHERE
    spot = place_behind(fight, person, nearest_firing_spot(fight, person))
    # Nobody walks round to the back of another queue.
    farthest = 2 * threats.nearest_threat(fight, person.spot) + (fight.rules.move >> 1)
    is_in_one = spot != NOWHERE and fight.scratch.paths.walked[spot] > farthest
    is_in_one = is_in_one and (
        threats.nearest_threat(fight, person.spot) <= prospects.AT_HAND or is_behind_a_friend(fight, person)
    )
    return NOWHERE if is_in_one else spot


def is_behind_a_friend(fight: Fight, person: Person) -> bool:
    occupied, lines = person.camp.occupied, fight.ground.lines(person.spot)
    for slot in range(occupied.size):
        spot = occupied.spots[slot]
        is_near = spot != person.spot and fight.ground.gap(person.spot, spot) <= fight.rules.move
        if is_near and fight.scratch.picture.harms[spot] > 0 and sees(fight, lines, spot):
            return True
    return False


def nearest_firing_spot(fight: Fight, person: Person, must_be_free: bool = False) -> i64:
    paths, picture = fight.scratch.paths, fight.scratch.picture
    courses.begin(fight, person, person.spot)
    for index in range(picture.firing_count):
        paths.aim_at(picture.firing_spots[index])
    spot = paths.next() if picture.firing_count > 0 else NOWHERE
    while spot != NOWHERE and (
        picture.harms[spot] == 0 or (must_be_free and not courses.can_stop_at(fight, person, spot))
    ):
        courses.spread(fight, person, spot)
        spot = paths.next()
    return spot


def place_behind(fight: Fight, person: Person, spot: i64) -> i64:
    """The last that is free and out of gunfire, on the way to one that the search has reached. Not only a few steps."""
    paths = fight.scratch.paths
    # Nobody can fire on them in a surprise round, and with no gun they had best be at hand when it ends.
    minds = fight.scratch.picture.has_gun or not fight.surprise_round
    while spot != NOWHERE and (
        (minds and exposure.gunfire_at(fight, spot) > 0)
        or not courses.can_stop_at(fight, person, spot)
        or is_spoken_for(fight, person, spot)
    ):
        spot = paths.before[spot]
    return NOWHERE if spot == NOWHERE or paths.walked[spot] <= spacing.FEW_STEPS else spot


def is_spoken_for(fight: Fight, person: Person, spot: i64) -> bool:
    """Whether a friend who is nearer is making for that square, or it has just been left for another."""
    if fight.ground.square > 0:
        camp = person.camp
        if spot == camp.memory.made_way_at and fight.round <= camp.memory.made_way_in + 1:
            relief = fight.people[camp.memory.made_way_for]
            if relief is person or (relief.can_fight() and relief.untreated == 0):
                return relief is not person
        for slot in range(camp.occupied.size):
            friend = fight.people[camp.people_at(camp.occupied.spots[slot])[0]]
            course = friend.memory.course
            if course is not None and course.end == spot and friend is not person and friend.readiness > 0:
                is_nearer = 0 < course.length_from(friend.spot) <= fight.scratch.paths.walked[spot]
                if is_nearer and course.round >= fight.round - 1:
                    return True
    return False
