"""Keeping a team together on the way to a fight, and going in at one time."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import targets
from skirmish.engine.rules.sight import outlook
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.course import Course
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import threats
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import BEST_2D6, NEVER, Purpose

GATHERED: Final[i64] = 400
STRUNG_OUT: Final[i64] = 1200
"""How many centimetres behind the rest may be: before going in, and on the way."""
APART: Final[i64] = 4000
"""Anyone who is farther behind than this is not waited for."""
LONGEST_WAIT: Final[i64] = 2
CROWD: Final[i64] = 3 * threats.FIT
FORLORN: Final[i64] = 650
"""The most that a charge may draw, in thousandths of a hit for each who could join it. Twice that, once it is begun."""


def has_waited(fight: Fight, person: Person) -> bool:
    return person.memory.waiting_since != NEVER and fight.round >= person.memory.waiting_since + LONGEST_WAIT


def has_stragglers(fight: Fight, person: Person, to_go: i64, slack: i64) -> bool:
    """Whether any of their team is on the way, with this much farther to go than they have."""
    if has_waited(fight, person):
        return False
    for member in fight.setup.units[person.role.team].members:
        mate = fight.people[member]
        course = mate.memory.course
        if course is None or mate is person or mate.role.team != person.role.team or not mate.can_fight():
            continue
        near = fight.ground.gap2(person.spot, mate.spot) <= APART * APART
        if near and to_go + slack < course.length_from(mate.spot) <= to_go + APART:
            return True
    return False


def would_arrive_alone(fight: Fight, person: Person, trail: Trail) -> bool:
    """Whether a second move would take someone with no gun up to a crowd, ahead of friends who are coming too."""
    picture, ground = fight.scratch.picture, fight.ground
    if picture.has_gun or not fight.turn.moved or fight.surprise_round or trail.size == 0:
        return False
    crowd: i64 = 0
    for index in range(picture.size):
        threat = picture.threats[index]
        crowd += threat.weight if ground.gap(trail.end, threat.spot) <= fight.rules.move else i64(0)
    if crowd < CROWD or threats.nearest_threat(fight, person.spot) <= fight.rules.move // 2:
        return False
    coming = False
    for friend in fight.people:
        if friend.camp is person.camp and friend is not person and friend.can_fight():
            if threats.nearest_threat(fight, friend.spot) <= fight.rules.move:
                return False
            near = ground.gap(person.spot, friend.spot) <= 2 * STRUNG_OUT
            presses_on = fight.round == 1 or friend.memory.advanced_in >= fight.round - 1
            # Someone has to be first, so they wait only for those who have yet to move, or are well behind.
            behind = friend.memory.set_off_in < fight.round or ground.gap(person.spot, friend.spot) > GATHERED
            coming = coming or (near and presses_on and behind and not targets.has_gun(friend))
    return coming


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
    move = fight.rules.move
    if fight.scratch.picture.has_gun or course.length_from(person.spot) <= move:
        return False
    guns, blades = i64(0), i64(0)
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight():
            if targets.has_gun(friend):
                guns += 1
            else:
                blades += 1
    if guns < blades:
        return False
    hits = threats.danger_at(fight, course.end)
    for index in range(course.next_from(person.spot), len(course.hops)):
        hits += threats.danger_at(fight, course.hops[index].to) * course.hops[index].length // move
    return hits > FORLORN * blades * (2 if was_going else 1)


def wait(fight: Fight, person: Person, why: str) -> bool:
    """Always false: the action is left for another order."""
    if person.memory.waiting_since == NEVER:
        person.memory.waiting_since = fight.round
    return not fight.because(why)
