"""Keeping a team together on the way to a fight, and going in at one time."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import command, knowledge, routing, targets
from skirmish.engine.rules.sight import outlook
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, threats
from skirmish.engine.vocabulary import BEST_2D6, NEVER, NOBODY, NOWHERE, Fact, Purpose

OTHERS_FIRST: Final = "letting the others go first"
GATHERED: Final[i64] = 400
STRUNG_OUT: Final[i64] = 1200
"""How many centimetres behind the rest may be: before going in, and on the way."""
HEAVY_FIRE: Final[i64] = 400
"""Thousandths of a hit in a round."""
APART: Final[i64] = 4000
"""Anyone who is farther behind than this is not waited for."""
LONGEST_WAIT: Final[i64] = 2
TO_THE_RESCUE: Final[i64] = 3000
"""Centimetres within which someone with no gun joins a friend's melee."""


def are_mates(one: Person, other: Person) -> bool:
    """Of two on one side. Someone who is in no team, as a leader may be, goes with any."""
    return one.role.team == other.role.team or one.role.team == one.role.side or other.role.team == other.role.side


def has_waited(fight: Fight, person: Person) -> bool:
    return person.memory.waiting_since != NEVER and fight.round >= person.memory.waiting_since + LONGEST_WAIT


def has_put_off_a_move(fight: Fight, person: Person) -> bool:
    """So as to make it and attack, which will take both of their actions."""
    course = courses.under_way(person, Heading.FIGHT)
    is_due = person.memory.waiting_since != NEVER and fight.turn.left() == 2 and course is not None
    return is_due and not fight.turn.has_used(Fact.ATTACKED)


def has_stragglers(fight: Fight, person: Person, to_go: i64, slack: i64, after_their_turn: bool = False) -> bool:
    """Whether any of their team is on the way, with this much farther to go than they have."""
    if has_waited(fight, person):
        return False
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        course = mate.memory.course
        if course is None or mate is person or not are_mates(person, mate) or not mate.can_fight():
            continue
        near = fight.ground.gap2(person.spot, mate.spot) <= APART * APART
        theirs = course.length_from(mate.spot)
        to_come = (
            moves_to_come(fight, mate) * fight.rules.move if after_their_turn and to_go <= fight.rules.move else i64(0)
        )
        if near and to_go + slack + to_come < theirs <= to_go + APART:
            return True
    return False


def presses_on(fight: Fight, friend: Person) -> bool:
    """They are on the attack or, in the first round, may be."""
    return fight.round <= 1 or friend.memory.advanced_in >= fight.round - 1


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
    if fight.surprise_round or outlook(fight, person).gap2 <= CLOSE * CLOSE:
        return False
    if is_about_to_go_in(fight, person):
        return leads_from_behind(fight, person) and fight.because(OTHERS_FIRST)
    if has_the_lot(fight, person) or could_rush(fight, person):
        return False
    return targets.best_needs(fight, person) > BEST_2D6 and fight.because("letting the enemy move first")


def could_rush(fight: Fight, person: Person) -> bool:
    """They have no gun, and could be upon an enemy who has one before it is fired."""
    if targets.has_gun(person) or person.camp.reported.size == 0:
        return False
    picture, dash = threats.take_in(fight, person), fight.turn.allowance * routing.stride(fight, person)
    return picture.faces_guns and picture.engaged and threats.nearest_threat(fight, person.spot) <= dash


def is_about_to_go_in(fight: Fight, person: Person) -> bool:
    """With their search party at a shut door, or held back at the brink and now free to go."""
    if person.memory.searched_in >= fight.round - 1:
        guide = person if person.memory.guide == NOBODY else fight.people[person.memory.guide]
        return guide.in_action() and courses.is_at_a_door(fight, guide)
    return person.memory.waiting_since != NEVER and has_the_lot(fight, person)


def leads_from_behind(fight: Fight, person: Person, within: i64 = STRUNG_OUT) -> bool:
    """A leader who has two or more to send ahead."""
    near: i64 = 0
    if command.is_leader(fight, person) and person.order_list.commands:
        for member in fight.setup.units[person.role.side].members:
            mate = fight.people[member]
            if mate is not person and mate.can_fight() and are_mates(person, mate) and presses_on(fight, mate):
                near += i64(fight.ground.gap(person.spot, mate.spot) <= within)
    return near >= 2


def has_a_friend_in_a_melee(fight: Fight, person: Person, beside: i64 = NOWHERE) -> bool:
    """Near enough to be helped or, if a spot is given, within a few steps of it."""
    camp = person.camp
    here = person.spot if beside == NOWHERE else beside
    within = TO_THE_RESCUE if beside == NOWHERE else threats.POINT_BLANK
    for slot in range(camp.occupied.size if fight.fighting or fight.surprise_round else 0):
        spot = camp.occupied.spots[slot]
        is_near = spot != person.spot and fight.ground.gap(here, spot) <= within
        if is_near and knowledge.is_hand_to_hand(fight, camp, spot) and knowledge.holds_out(fight, camp, spot):
            return True
    return False


def is_needed_close_by(fight: Fight, person: Person) -> bool:
    """A friend is hand to hand, or is being attacked with the enemy only a few steps from this person."""
    if has_a_friend_in_a_melee(fight, person):
        return True
    near = CLOSE if person.memory.held_back_for > 0 else threats.POINT_BLANK
    return threats.nearest_threat(fight, person.spot) <= near and has_a_friend_under_fire(fight, person)


def has_a_friend_under_fire(fight: Fight, person: Person) -> bool:
    for friend in fight.people:
        is_friend = friend.camp is person.camp and friend is not person and friend.can_fight()
        if is_friend and friend.is_set_upon(fight.round):
            return True
    return False


def has_a_gun_on_their_side(fight: Fight, person: Person) -> bool:
    return any([each.camp is person.camp and each.can_fight() and targets.has_gun(each) for each in fight.people])


def has_friends_fighting(fight: Fight, person: Person) -> bool:
    """Someone else has just attacked with some hope or, as the fight opens, is about to."""
    memory = person.camp.memory
    if (
        memory.another_threatened_in if memory.threatened_by == person.index else memory.threatened_in
    ) >= fight.round - 1:
        return True
    if fight.scratch.picture.engaged and fight.scratch.picture.has_gun and (fight.surprise_round or fight.round == 1):
        for friend in fight.people:
            is_able = friend.camp is person.camp and friend is not person and friend.can_fight()
            if is_able and targets.best_needs(fight, friend) <= BEST_2D6:
                return True
    return False


def wait(fight: Fight, person: Person, why: str) -> bool:
    """Always false: the action is left for another order."""
    if person.memory.waiting_since == NEVER:
        person.memory.waiting_since = fight.round
    return not fight.because(why)
