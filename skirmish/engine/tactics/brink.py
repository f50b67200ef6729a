"""The last step out of shelter, and whether to stop short of it."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.picture import Threat
from skirmish.engine.state.course import Course
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, prospects, rashness, spacing, teamwork, threats
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import Fact

SHOT_IN_HAND: Final = "waiting to go with a shot in hand"


def hops_before(fight: Fight, person: Person, trail: Trail) -> i64:
    """How many steps of a move come before it goes through a shut door, or into the enemy's sight."""
    if is_in_view(fight, person.spot):
        return trail.size
    for index in range(trail.size):
        hop = trail.hops[index]
        if is_in_view(fight, hop.to):
            return i64(0) if is_better_to_wait_here(fight, person, trail, index) else index
        if courses.is_shut(fight, hop) and threats.nearest_threat(fight, hop.to) <= 2 * fight.rules.move:
            return index
    return trail.size


def is_better_to_wait_here(fight: Fight, person: Person, trail: Trail, hops: i64) -> bool:
    """On a map of positions, nobody leaves shelter to wait in the open a few steps on."""
    ground = fight.ground
    if ground.square > 0 or hops == 0 or ground.shelter[person.spot] == 0:
        return False
    stop = trail.hops[hops - 1].to
    return ground.shelter[stop] == 0 and ground.gap(person.spot, stop) <= spacing.STAND_OFF


def is_in_view(fight: Fight, spot: i64) -> bool:
    return exposure.danger_at(fight, spot) > 0 and exposure.door_between(fight, spot) < 0


def reason_to_stop(fight: Fight, person: Person, course: Course, trail: Trail) -> str:
    """Empty if there is none."""
    turn = fight.turn
    if trail.size == 0 or is_in_view(fight, person.spot) or hops_before(fight, person, trail) == trail.size:
        return ""
    # Their last free action is better kept, if they can both move and attack in the next turn.
    if fight.surprise_round and (turn.left() > 1 or person.profile.readiness < 2):
        return ""
    if (
        turn.taken > 0
        and (turn.left() == 1 or turn.has_used(Fact.ATTACKED))
        and is_worth_a_wait(fight, person, course, trail)
    ):
        return SHOT_IN_HAND
    return rashness.RASH if rashness.is_rash_to_follow(fight, person, course) else ""


def is_worth_a_wait(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    picture = fight.scratch.picture
    if not picture.faces_guns or not is_in_view(fight, trail.end) or teamwork.has_waited(fight, person):
        return False
    if 2 * exposure.danger_at(fight, trail.end) < course.harm % prospects.AS_ORDERED:
        return False
    return picture.has_gun or has_idle_guns_on(fight, person, trail.end)


def has_idle_guns_on(fight: Fight, person: Person, spot: i64) -> bool:
    """Enough to make up one fit shooter could fire on a spot, and have none of this side to shoot at."""
    picture, weight = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        is_a_gun = threat.weapon.fires and fight.ground.gap2(spot, threat.spot) <= 4 * threat.weapon.range2
        if is_a_gun and exposure.is_open_to(fight, threat.lines, spot) and not sees_a_friend(fight, person, threat):
            weight += threat.weight
    return weight >= threats.FIT


def sees_a_friend(fight: Fight, person: Person, threat: Threat) -> bool:
    occupied = person.camp.occupied
    return any([sees(fight, threat.lines, occupied.spots[slot]) for slot in range(occupied.size)])
