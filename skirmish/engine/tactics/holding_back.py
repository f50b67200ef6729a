"""Staying out of it for now: when that will do, and how to keep safe meanwhile."""

from mypy_extensions import i64

from skirmish.engine.rules import targets
from skirmish.engine.scratch.outlook import CLOSE, UNSEEN, Outlook
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import ANY_SHOT, Order, Verb
from skirmish.engine.tactics import (
    approach,
    awaiting,
    backing_up,
    courses,
    ducking,
    exposure,
    first_aid,
    picking_up,
    prospects,
    relief,
    searching,
    sheltering,
    sorties,
    spacing,
    teamwork,
    threats,
    weapons,
    worth,
)
from skirmish.engine.tactics.courses import SAFER
from skirmish.engine.tactics.marks import have_broken
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE


def stay(fight: Fight, person: Person, seen: Outlook, order: Order, may_idle: bool, view: i64) -> bool:
    """With no spot worth going to fight from, they may still get down, see to their wounds, or open a door."""
    picture, harm = fight.scratch.picture, prospects.harm_at(fight, person.spot)
    if harm == 0:
        person.memory.shut_out(fight.round)
        fight.because("finding no spot to fight from")
    idles = may_idle and (harm == 0 or worth.is_a_poor_trade(fight, harm, exposure.danger_at(fight, person.spot)))
    if (harm == 0 or idles) and first_aid.gives_up(fight, person):
        person.memory.failed_aid = 0
        if ducking.before_first_aid(fight, person, order) or (seen.cover == 0 and gets_down(fight, person, seen)):
            return True
        if first_aid.treat(fight, person, order):
            return fight.because("with nowhere better to go")
    is_behind_a_door = harm > 0 and weapons.best_arm(fight, person, seen) is None
    if seen.nearest != NOWHERE and not is_behind_a_door:
        is_shut_out = harm == 0 and order.if_needed and order.verb != Verb.CHARGE and not picture.has_gun
        if is_shut_out and picking_up.takes_what_is_at_hand(fight, person, order):
            return True
        if idles or is_shut_out or (harm == 0 and order.if_needed and person.is_set_upon(fight.round)):
            return not is_next_in_line(fight, person) and gets_down(fight, person, seen)
        if order.if_needed and ducking.is_outgunned(fight, person, seen):
            return ducking.when_outgunned(fight, person)
        person.memory.settled_for = view if harm > 0 or fight.ground.square == 0 else i64(0)
        return False
    door = exposure.door_between(fight, person.spot)
    if door != NO_DOOR and (not picture.keeps_post or teamwork.has_a_friend_under_fire(fight, person)):
        return approach.open_up(fight, person, door)
    # Nobody that they know of can be got at, but there may be others.
    is_quiet = not picture.engaged and fight.last_shot_in < fight.round - prospects.PATIENCE
    return is_quiet and not may_idle and searching.search(fight, person)


def gets_down(fight: Fight, person: Person, seen: Outlook) -> bool:
    if fight.turn.moved or not keep_out_of_the_open(fight, person, seen):
        return False
    person.memory.held_back_in = fight.round
    return True


def is_next_in_line(fight: Fight, person: Person) -> bool:
    """With no gun, they are clear of the enemy's, or only a step from a friend's melee."""
    if fight.scratch.picture.has_gun:
        return False
    is_at_hand = threats.nearest_threat(fight, person.spot) <= threats.POINT_BLANK
    is_at_hand = is_at_hand and not person.is_set_upon(fight.round)
    return exposure.gunfire_at(fight, person.spot) == 0 or (
        is_at_hand and teamwork.has_a_friend_in_a_melee(fight, person)
    )


def can_be_spared(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Whether they may stay where they have no shot."""
    if fight.surprise_round or relief.is_expected(fight, person):
        return False
    if fight.scratch.picture.has_gun and seen.nearest == NOWHERE and teamwork.is_needed_close_by(fight, person):
        return False
    has_sat_out = person.memory.held_back_for >= backing_up.LEFT_BEHIND and person.untreated == 0
    if has_sat_out and seen.nearest == NOWHERE and teamwork.has_a_friend_under_fire(fight, person):
        return False
    is_a_mark = seen.nearest != NOWHERE and seen.cover == 0 and person.is_set_upon(fight.round)
    if is_a_mark and not fight.scratch.picture.has_gun and spacing.nearest_friend(fight, person, person.spot) > CLOSE:
        return False
    if is_a_mark and person.untreated == 0 and person.memory.has_no_way_out(fight.round):
        return False
    is_under_fire = seen.cover > 0 and person.is_set_upon(fight.round)
    if is_under_fire and person.untreated > 0 and fight.scratch.picture.has_gun:
        return True
    return teamwork.has_friends_fighting(fight, person) or awaiting.is_at_bay(fight, person, seen)


def hold_back(fight: Fight, person: Person, seen: Outlook, order: Order, why: str) -> bool:
    """They think no more of going out in this round, and get out of the open."""
    person.memory.course, person.memory.held_back_in = None, fight.round
    person.memory.held_back_for += 1
    has_no_shot = targets.best_needs(fight, person) > BEST_2D6
    if person.untreated > 0 and has_no_shot and first_aid.gives_up(fight, person):
        person.memory.failed_aid = 0
    if why == sorties.NOT_ALONE and exposure.danger_at(fight, person.spot) == 0:
        # The others may yet go with them.
        return not fight.because(why)
    if fight.scratch.picture.has_gun:
        if keep_out_of_the_open(fight, person, seen, ANY_SHOT if has_no_shot else BEST_2D6):
            return True
        return fight.because(why) and person.untreated > 0 and has_no_shot and first_aid.treat(fight, person, order)
    is_exposed = (
        person.is_set_upon(fight.round)
        or exposure.gunfire_at(fight, person.spot) > teamwork.HEAVY_FIRE >> 1
        or sheltering.is_under_guns(fight, person.spot)
    )
    hides = is_exposed and seen.gap2 > fight.ground.reach2 and sheltering.hide(fight, person)
    return fight.because(why) and hides


def keep_out_of_the_open(fight: Fight, person: Person, seen: Outlook, needs: i64 = ANY_SHOT) -> bool:
    """For someone who is leaving the fighting to others."""
    picture, is_clear = fight.scratch.picture, seen.nearest != NOWHERE and seen.gap2 > fight.ground.reach2
    if is_clear and picture.has_gun and not picture.faces_guns:
        is_at_risk = not fight.turn.moved and exposure.danger_at(fight, person.spot) > prospects.LONG_SHOT
        return is_at_risk and sheltering.keep_down(fight, person) and fight.because("to keep their distance")
    exposed = is_clear and picture.faces_guns
    exposed = exposed and (
        exposure.danger_at(fight, person.spot) > 0 or person.memory.went_for_it_in < fight.round - courses.RETHINK
    )
    if not exposed or have_broken(fight, seen, UNSEEN - 1):
        return False
    has_gun = targets.has_gun(person)
    if not has_gun and seen.cover >= prospects.DUG_IN:
        return False
    is_only_a_mark = seen.cover > 0 and person.is_set_upon(fight.round) and targets.best_needs(fight, person) > BEST_2D6
    if person.untreated == 0 and targets.best_needs(fight, person) < targets.NO_SHOT:
        is_only_a_mark = is_only_a_mark and not weapons.could_suppress(fight, person, person.arm, seen.nearest)
    if has_gun and not is_only_a_mark:
        goes = sheltering.take_cover(fight, person, seen, needs)
        is_at_risk = person.untreated > 0 or person.is_set_upon(fight.round) or sheltering.is_a_mark(fight, person)
        is_helpless = needs == ANY_SHOT and seen.cover == 0 and is_at_risk
        goes = goes or (is_helpless and sheltering.keep_down(fight, person))
    else:
        goes = sheltering.keep_down(fight, person)
    return goes and fight.because(SAFER)
