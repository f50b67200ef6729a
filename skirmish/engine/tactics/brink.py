"""The last step out of shelter. With no attack to follow it, it draws all the fire that has nobody else to go at."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.picture import Threat
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, prospects, teamwork, threats
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import NEVER, Fact

STEELING: Final[i64] = 3
"""For each so many rounds of waiting, they will face one more gun."""


WITH_A_SHOT: Final[i64] = 2
"""And so many more if they could then attack. But guns that are idle are on overwatch, and fire first."""


def hops_before(fight: Fight, person: Person, trail: Trail) -> i64:
    """How many steps of a move come before it goes through a shut door, or into the enemy's sight."""
    if is_in_view(fight, person.spot):
        return trail.size
    for index in range(trail.size):
        hop = trail.hops[index]
        if is_in_view(fight, hop.to):
            return index
        if courses.is_shut(fight, hop) and threats.nearest_threat(fight, hop.to) <= 2 * fight.rules.move:
            return index
    return trail.size


def is_in_view(fight: Fight, spot: i64) -> bool:
    return exposure.danger_at(fight, spot) > 0 and exposure.door_between(fight, spot) < 0


def reason_to_stop(fight: Fight, person: Person, course: Course, trail: Trail) -> str:
    """Empty if there is none."""
    turn = fight.turn
    if trail.size == 0 or not fight.scratch.picture.faces_guns:
        return ""
    # Their last free action is better kept, if they can both move and attack in the next turn.
    if fight.surprise_round and (turn.left() > 1 or person.profile.readiness < 2):
        return ""
    if is_in_view(fight, person.spot) or not is_in_view(fight, trail.end):
        return ""
    if 2 * exposure.danger_at(fight, trail.end) < course.harm % prospects.AS_ORDERED:
        return ""
    guns = idle_guns(fight, person, trail.end)
    if turn.left() > 1 and not turn.has_used(Fact.ATTACKED):
        guns -= WITH_A_SHOT
    elif turn.taken > 0 and (guns > 0 or fight.scratch.picture.has_gun):
        return "" if teamwork.has_waited(fight, person) else "waiting to go with a shot in hand"
    since = person.memory.waiting_since
    waited = i64(0) if since == NEVER else fight.round - since
    if guns <= ready_to_go(fight, person) + waited // STEELING or prospects.weariness(fight, person) > 1:
        return ""
    return "not walking into their guns"


def idle_guns(fight: Fight, person: Person, spot: i64) -> i64:
    """How many could fire on a spot who are free to, and have none of this side to shoot at."""
    picture, weight = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        is_a_gun = threat.weapon.fires and fight.ground.gap2(spot, threat.spot) <= 4 * threat.weapon.range2
        if is_a_gun and exposure.is_open_to(fight, threat.lines, spot) and not sees_a_friend(fight, person, threat):
            weight += threat.weight
    return weight // threats.FIT


def sees_a_friend(fight: Fight, person: Person, threat: Threat) -> bool:
    occupied = person.camp.occupied
    return any([sees(fight, threat.lines, occupied.spots[slot]) for slot in range(occupied.size)])


def ready_to_go(fight: Fight, person: Person) -> i64:
    """Themselves, and each friend at hand whose turn is to come, and will bring them to a spot to fight from."""
    count: i64 = 1
    for friend in fight.people:
        if friend.camp is person.camp and friend.rank > person.rank and friend.can_fight() and friend.readiness > 0:
            course = courses.under_way(friend, Heading.FIGHT)
            if course is not None and fight.ground.gap(person.spot, friend.spot) <= prospects.AT_HAND:
                count += i64(courses.is_within(fight, friend, course, friend.readiness))
    return count
