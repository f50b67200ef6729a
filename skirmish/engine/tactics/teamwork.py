"""Keeping a team together on the way to a fight, and going in at one time."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import targets
from skirmish.engine.rules.sight import outlook
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import BEST_2D6, NEVER, Purpose

GATHERED: Final[i64] = 400
STRUNG_OUT: Final[i64] = 1200
"""How many centimetres behind the rest may be: before going in, and on the way."""
APART: Final[i64] = 4000
"""Anyone who is farther behind than this is not waited for."""
LONGEST_WAIT: Final[i64] = 2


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


def wait(fight: Fight, person: Person, why: str) -> bool:
    """Always false: the action is left for another order."""
    if person.memory.waiting_since == NEVER:
        person.memory.waiting_since = fight.round
    return not fight.because(why)
