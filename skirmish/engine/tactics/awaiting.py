"""When it is better to let the enemy come than to go and meet them."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.course import Course
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    company,
    courses,
    exposure,
    first_aid,
    prospects,
    rashness,
    spacing,
    stakes,
    teamwork,
    threats,
)
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import NOWHERE

LETTING_THEM_COME: Final = "letting the enemy come"
WAIT_AND_SEE: Final[i64] = 10
"""Rounds for which anyone waits for an enemy who has neither fired nor come on."""


def is_a_stand_off(fight: Fight) -> bool:
    return not fight.fighting and fight.round > WAIT_AND_SEE and not threats.are_coming(fight.scratch.picture)


def is_at_bay(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Out of sight of twice their number, who are close by and will come looking. Or of any whom they just ducked."""
    picture = fight.scratch.picture
    if not fight.fighting or not picture.has_gun or seen.nearest != NOWHERE:
        return False
    if first_aid.has_just_ducked(fight, person) and picture.enemies > 1:
        return True
    is_near = threats.nearest_threat(fight, person.spot) <= prospects.AT_HAND
    return is_near and picture.able() >= 2 * threats.own_strength(fight, person)


def is_better(fight: Fight, person: Person, course: Course, was_going: bool) -> bool:
    """Than taking a course, for someone with a gun."""
    if is_a_stand_off(fight):
        return False
    return is_worth_waiting(fight, person, course, was_going) or walks_into_trouble(fight, person, course)


def is_worth_waiting(fight: Fight, person: Person, course: Course, was_going: bool) -> bool:
    """For someone with a gun: nobody goes to meet an enemy who is coming anyway, unless it is to better cover."""
    picture = fight.scratch.picture
    if not spacing.closes(fight, person.spot, course.end):
        return False
    if fight.surprise_round and (picture.faces_guns or courses.can_attack_after(fight, person, course)):
        return False
    if not threats.are_coming(picture) and not must_come(fight, person):
        return False
    is_wanted = (
        teamwork.has_a_friend_under_fire(fight, person)
        or (picture.faces_guns and teamwork.has_friends_fighting(fight, person))
        or company.is_far_behind(fight, person)
    )
    if is_wanted and (2 * prospects.harm_at(fight, person.spot) <= prospects.LONG_SHOT):
        return False
    if not picture.faces_guns:
        return exposure.cover_at(fight, person.spot) != NO_LINE
    return not was_going and exposure.cover_at(fight, person.spot) > max(i64(0), exposure.cover_at(fight, course.end))


def walks_into_trouble(fight: Fight, person: Person, course: Course) -> bool:
    """With no attack to make on arriving: up to a hand weapon, or into heavy fire from an enemy on the move."""
    picture, turn = fight.scratch.picture, fight.turn
    length, stride = course.length_from(person.spot), routing.stride(fight, person)
    if fight.surprise_round:
        return False
    if would_be_rushed(fight, person, course.end):
        return True
    if courses.can_attack_after(fight, person, course):
        return False
    is_a_charge = not picture.faces_guns and threats.are_coming(picture)
    is_rash = is_a_charge and spacing.is_toward_a_blade(fight, person, course.end, 2 * fight.rules.move)
    if is_rash or (not picture.faces_guns and picture.enemies > 1 and is_too_late(fight, person, length)):
        return not teamwork.has_a_friend_under_fire(fight, person)
    here, there = exposure.danger_at(fight, person.spot), exposure.danger_at(fight, course.end)
    if there <= here or not (fight.fighting or picture.moving > 0):
        return False
    if spacing.is_toward_a_blade(fight, person, course.end) and not teamwork.has_a_friend_in_a_melee(fight, person):
        return True
    steps_out = here == 0 and length <= stride and turn.allowance == 1
    is_overdue = person.memory.held_back_for > 0 and teamwork.has_a_friend_under_fire(fight, person)
    steps_out = steps_out and not is_overdue and not rashness.is_wanted_at_hand(fight, person, course.end)
    return steps_out and picture.moving > 0 and 2 * there > 5 * course.harm


def is_too_late(fight: Fight, person: Person, length: i64) -> bool:
    """On a grid, to go looking for a shot by a way that is longer than the enemy have to come."""
    is_long = length > max(fight.rules.move, threats.nearest_threat(fight, person.spot))
    return is_long and fight.ground.square > 0 and prospects.harm_at(fight, person.spot) == 0


def would_be_rushed(fight: Fight, person: Person, spot: i64) -> bool:
    """By three or more whom a wall or a doorway now keeps off."""
    if (
        fight.ground.square == 0
        or spacing.blades_in_reach(fight, spot) < spacing.blades_in_reach(fight, person.spot) + 3
    ):
        return False
    return spacing.nearest_friend(fight, person, spot) > threats.nearest_threat(fight, spot)


def must_come(fight: Fight, person: Person) -> bool:
    """As a fight opens, the first move is for those with no guns, or those in the open who face someone dug in."""
    picture, shelter = fight.scratch.picture, fight.ground.shelter
    if fight.round > 1:
        return False
    if not picture.faces_guns:
        return True
    if shelter[person.spot] < prospects.DUG_IN:
        return False
    return all([shelter[picture.threats[index].spot] == 0 for index in range(picture.size)])


def gains_by_waiting(fight: Fight, person: Person, course: Course) -> bool:
    """With no gun against them, and the enemy coming on, they keep their place and the first blow.

    That is worth it if they are the fewer, or have friends who can shoot meanwhile.
    """
    picture = fight.scratch.picture
    if picture.faces_guns or person.order_list.aim is not None or teamwork.has_a_friend_in_a_melee(fight, person):
        return False
    if company.is_far_behind(fight, person):
        return False
    place = stakes.place_to_deny(fight, person)
    if place != NOWHERE and threats.nearest_threat(fight, place) < fight.ground.gap(person.spot, place):
        # The enemy are making for that, and not for them.
        return False
    has_guns, is_coming = teamwork.has_a_gun_on_their_side(fight, person), False
    for other in fight.people:
        if other.can_fight() and other.camp is not person.camp and person.camp.last_seen[other.index] == other.spot:
            is_coming = is_coming or other.memory.set_off_in >= fight.round - 1 or fight.round == 1
    is_outnumbered = picture.enemies > person.camp.standing
    return is_coming and (is_outnumbered or (has_guns and not courses.can_attack_after(fight, person, course)))
