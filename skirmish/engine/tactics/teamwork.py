"""Keeping a team together on the way to a fight, and going in at one time."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import targets
from skirmish.engine.rules.sight import outlook
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, prospects, threats
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import BEST_2D6, NEVER, Purpose

GATHERED: Final[i64] = 400
STRUNG_OUT: Final[i64] = 1200
"""How many centimetres behind the rest may be: before going in, and on the way."""
APART: Final[i64] = 4000
"""Anyone who is farther behind than this is not waited for."""
LONGEST_WAIT: Final[i64] = 2
FORLORN: Final[i64] = 650
"""The most that a charge may draw, in thousandths of a hit for each who could join it. Twice that, once it is begun."""


def are_mates(one: Person, other: Person) -> bool:
    """Of two on one side. Someone who is in no team, as a leader may be, goes with any."""
    return one.role.team == other.role.team or one.role.team == one.role.side or other.role.team == other.role.side


def has_waited(fight: Fight, person: Person) -> bool:
    return person.memory.waiting_since != NEVER and fight.round >= person.memory.waiting_since + LONGEST_WAIT


def has_stragglers(fight: Fight, person: Person, to_go: i64, slack: i64) -> bool:
    """Whether any of their team is on the way, with this much farther to go than they have."""
    if has_waited(fight, person):
        return False
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        course = mate.memory.course
        if course is None or mate is person or not are_mates(person, mate) or not mate.can_fight():
            continue
        near = fight.ground.gap2(person.spot, mate.spot) <= APART * APART
        if near and to_go + slack < course.length_from(mate.spot) <= to_go + APART:
            return True
    return False


def presses_on(fight: Fight, friend: Person) -> bool:
    """They are on the attack or, in the first round, may be."""
    return fight.round <= 1 or friend.memory.advanced_in >= fight.round - 1


def would_arrive_alone(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Whether a move toward a hand-to-hand fight would leave them outnumbered, with friends still coming."""
    picture, move = fight.scratch.picture, fight.rules.move
    if fight.surprise_round or trail.size == 0 or picture.enemies - picture.pinned < 2:
        return False
    # Until the last stretch, they keep going at a move a round.
    if not fight.turn.moved and (has_waited(fight, person) or threats.nearest_threat(fight, trail.end) > move):
        return False
    if picture.has_gun and threats.nearest_threat(fight, course.end) > GATHERED:
        return False
    # Under the same guns either way, there is nothing to wait for.
    if picture.faces_guns and 3 * threats.danger_at(fight, person.spot) > 2 * threats.danger_at(fight, trail.end):
        return False
    gap, abreast, behind = threats.nearest_threat(fight, trail.end), i64(1), False
    for friend in fight.people:
        if friend.camp is not person.camp or friend is person or not friend.can_fight():
            continue
        theirs = threats.nearest_threat(fight, friend.spot)
        if theirs <= GATHERED:
            return False
        if presses_on(fight, friend) and fight.ground.gap(person.spot, friend.spot) <= APART and is_closing(friend):
            keeps_up = theirs - moves_to_come(fight, friend) * move <= gap + GATHERED
            abreast, behind = abreast + i64(keeps_up), behind or not keeps_up
    return behind and abreast * threats.FIT < threats.weight_near(fight, course.end, 2 * move)


def is_closing(friend: Person) -> bool:
    has_yet_to_choose = friend.memory.advanced_in == NEVER
    return has_yet_to_choose or not targets.has_gun(friend) or courses.under_way(friend, Heading.FIGHT) is not None


def moves_to_come(fight: Fight, friend: Person) -> i64:
    """In this round. Someone with a gun will spend an action on it, if they have one to spare."""
    if friend.memory.advanced_in == fight.round:
        return 0
    return friend.readiness - i64(friend.readiness > 1 and targets.has_gun(friend))


def is_our_moment(fight: Fight, person: Person) -> bool:
    """In each round it falls to one camp, by lot.

    So all of a team go in the same round. And whoever shows themselves first is shot at first, which must not be the
    price of a better initiative.
    """
    if fight.surprise_round or has_waited(fight, person):
        return True
    return has_the_lot(fight, person)


def has_the_lot(fight: Fight, person: Person) -> bool:
    return fight.dice.lot(0, Purpose.ROUTE, 0) % fight.fighting_camps == person.camp.index


def gives_way(fight: Fight, person: Person) -> bool:
    """While nobody can be hit, the camp that has the lot moves first, and the others delay."""
    for camp in fight.camps:
        if camp.memory.threatened_in >= fight.round - 1:
            return False
    if fight.surprise_round or has_the_lot(fight, person) or outlook(fight, person).gap2 <= CLOSE * CLOSE:
        return False
    return targets.best_needs(fight, person) > BEST_2D6 and fight.because("letting the enemy move first")


def has_friends_fighting(fight: Fight, person: Person) -> bool:
    """Their side has just attacked with some hope or, as the fight opens, is about to."""
    if person.camp.memory.threatened_in >= fight.round - 1:
        return True
    if fight.scratch.picture.engaged and fight.scratch.picture.has_gun and (fight.surprise_round or fight.round == 1):
        for friend in fight.people:
            is_able = friend.camp is person.camp and friend is not person and friend.can_fight()
            if is_able and targets.best_needs(fight, friend) <= BEST_2D6:
                return True
    return False


def hangs_back(fight: Fight, person: Person) -> bool:
    """Someone with no weapon and no training keeps out of an armed fight, while most of their friends are armed."""
    if len(person.arms) > 0 or person.profile.skills[person.fists.weapon.skill] > 0:
        return False
    picture, armed = fight.scratch.picture, i64(0)
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight():
            armed += 1 if len(friend.arms) > 0 else -1
    faces_arms = picture.size == 0
    for index in range(picture.size):
        faces_arms = faces_arms or picture.threats[index].weapon is not person.fists.weapon
    return faces_arms and armed >= 0


def is_forlorn(fight: Fight, person: Person, course: Course, was_going: bool) -> bool:
    """Whether someone with no gun would be charging into more than they can face, while friends could shoot."""
    if fight.scratch.picture.has_gun or course.length_from(person.spot) <= fight.rules.move:
        return False
    guns, blades, is_shooting = i64(0), i64(0), person.camp.memory.threatened_in >= fight.round - 1
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight():
            if targets.has_gun(friend):
                guns += i64(is_shooting or presses_on(fight, friend))
            else:
                blades += 1
    if guns < blades:
        return False
    hits = threats.danger_at(fight, course.end) + courses.fire_along(fight, person, course)
    return hits > FORLORN * blades * (2 if was_going else 1)


def holds_out(fight: Fight, person: Person, course: Course) -> bool:
    """Whether they would be leaving good cover, where nobody can get at them yet, for twice their side's number."""
    picture, shelter = fight.scratch.picture, fight.ground.shelter
    if 2 * person.camp.standing > picture.enemies - picture.pinned or not fight.fighting:
        return False
    if shelter[person.spot] < prospects.DUG_IN or threats.nearest_threat(fight, person.spot) <= CLOSE:
        return False
    return shelter[course.end] < prospects.DUG_IN or threats.holds_enemy(fight, course.end)


def wait(fight: Fight, person: Person, why: str) -> bool:
    """Always false: the action is left for another order."""
    if person.memory.waiting_since == NEVER:
        person.memory.waiting_since = fight.round
    return not fight.because(why)
