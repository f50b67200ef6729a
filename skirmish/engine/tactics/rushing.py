"""Going in together. One of a side decides it, and that binds those who are with them, whatever their own doubts."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import targets
from skirmish.engine.state.course import Course, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, sheltering, spacing, storming, teamwork

READY: Final = "ready to go in with the others"
A_PLUNGE: Final[i64] = 300
"""Thousandths of a hit in a round, which nobody walks into without their friends."""
ONE_FIGHT: Final[i64] = 1500
"""Centimetres within which two who go in are going in together."""


def has_the_lead(fight: Fight, mate: Person, since: i64) -> bool:
    """They have gone in, or have called for it to be done in this round, and are unhurt."""
    return since <= mate.memory.leads_in <= fight.round and mate.can_fight() and mate.untreated == 0


def is_on(fight: Fight, person: Person, course: Course) -> bool:
    """They have called for this rush, or a friend has just led the way to about the same place."""
    if person.camp.memory.went_in < fight.round - 1 or person.untreated > 0 or course.motive == Motive.SAFETY:
        return False
    if person.memory.called_in == fight.round - 1:
        return True
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        is_leading = mate is not person and has_the_lead(fight, mate, fight.round - 1)
        is_leading = is_leading and fight.ground.gap(mate.memory.goal, course.end) <= ONE_FIGHT
        if is_leading and (mate.memory.called_in == fight.round - 1 or is_out_ahead(fight, person, mate, course.end)):
            return True
    return False


def is_out_ahead(fight: Fight, person: Person, mate: Person, goal: i64) -> bool:
    """And in danger. Someone who has just drawn level has done their part."""
    lead = fight.ground.gap(person.spot, goal) - fight.ground.gap(mate.spot, goal)
    is_ahead = lead > (fight.rules.move >> 1 if fight.turn.moved else i64(0))
    return is_ahead and exposure.danger_at(fight, mate.spot) >= A_PLUNGE


def is_a_plunge(fight: Fight, person: Person, course: Course) -> bool:
    """This turn would leave them nearer to the enemy, in much more danger, and with no friend beside them."""
    moves = courses.moves_to_go(fight, person, course)
    halt = fight.scratch.picture.halts[min(moves, fight.turn.left())]
    danger = exposure.danger_at(fight, halt)
    if danger < A_PLUNGE or fight.scratch.picture.able() < 2 or not spacing.closes(fight, person.spot, halt):
        return False
    is_worse = course.is_a_sortie or 2 * danger > 3 * exposure.danger_at(fight, person.spot)
    return is_worse and spacing.nearest_friend(fight, person, halt) > spacing.IN_COMPANY


def calls_for_it(fight: Fight, person: Person, course: Course) -> bool:
    """If friends who would go too have had their turn, it is put off until the next round."""
    memory = person.memory
    if fight.surprise_round or memory.called_in >= fight.round - 1 or memory.leads_in >= fight.round - 1:
        return memory.called_in == fight.round
    is_wanted = teamwork.has_a_friend_in_a_melee(fight, person, course.end)
    if is_wanted or (person.is_set_upon(fight.round) and sheltering.is_a_mark(fight, person)):
        return False
    if fight.scratch.picture.has_gun and courses.can_attack_after(fight, person, course):
        return False
    gone, to_come = i64(0), i64(0)
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        if mate is not person and is_one_of_them(fight, person, mate):
            if mate.memory.closed_in == fight.round:
                return False
            has_acted = mate.memory.advanced_in == fight.round
            gone, to_come = gone + i64(has_acted), to_come + i64(not has_acted)
    if gone <= to_come:
        return False
    memory.called_in, memory.leads_in, memory.goal = fight.round, fight.round + 1, course.end
    person.camp.memory.went_in = fight.round
    return True


def is_one_of_them(fight: Fight, person: Person, mate: Person) -> bool:
    """Close by, armed alike, and free to follow."""
    if not mate.can_fight() or fight.ground.gap(person.spot, mate.spot) > ONE_FIGHT:
        return False
    return targets.has_gun(mate) == targets.has_gun(person) and storming.would_follow(fight, mate, person)


def take_the_lead(fight: Fight, person: Person, course: Course) -> None:
    person.memory.leads_in, person.memory.goal, person.camp.memory.went_in = fight.round, course.end, fight.round
