"""Closing on the enemy: whether to move, and for what."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.scratch.outlook import UNSEEN, Outlook
from skirmish.engine.state.course import Course, Heading, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import ANY_SHOT, Order, Verb
from skirmish.engine.tactics import (
    approach,
    backing_up,
    brink,
    company,
    courses,
    detours,
    ducking,
    exposure,
    first_aid,
    fleeing,
    guarding,
    holding_back,
    joining,
    motives,
    objectives,
    posts,
    prospects,
    rallying,
    rashness,
    relief,
    rushing,
    searching,
    second_thoughts,
    sheltering,
    siting,
    sorties,
    spacing,
    standing,
    storming,
    teamwork,
    threats,
    unarmed,
    yielding,
)
from skirmish.engine.tactics.courses import SAFER
from skirmish.engine.tactics.marks import have_broken
from skirmish.engine.tactics.prospects import NO_AIM
from skirmish.engine.vocabulary import NOWHERE

CHARGING: Final[i64] = 50
"""The caution of a charge, as a share of the usual, out of 100."""


def advance(fight: Fight, person: Person, seen: Outlook, order: Order) -> bool:
    if person.camp.neutral or (fight.lies_in_wait(person) and not searching.stalks(fight, person)):
        return False
    charging = order.verb == Verb.CHARGE
    if charging and order.if_needed and not teamwork.has_a_friend_in_a_melee(fight, person):
        return False
    if objectives.must_not_leave(fight, person) or (order.if_needed and person.on_overwatch):
        return False
    if not order.keeps_post:
        person.memory.advanced_in = fight.round
    elif order.if_needed and not posts.has_cause_to_shift(fight, person, seen):
        return guarding.mans_the_place(fight, person)
    if order.if_needed and person.memory.ducked_in == fight.round and ducking.finishes(fight, person):
        return True
    if order.if_needed and person.memory.held_back_in == fight.round and sheltering.finishes(fight, person):
        return True
    is_done = max(person.memory.made_for_aim_in, person.memory.held_back_in) == fight.round
    if is_done or relief.has_made_way(fight, person):
        return False
    needs = NO_AIM if charging or order.if_needed else FAIR_SHOT if order.needs == ANY_SHOT else order.needs
    is_there = charging and seen.gap2 <= fight.ground.reach2
    if is_there and not (order.if_needed and standing.is_one_too_many(fight, person)):
        return False
    if needs != NO_AIM and standing.is_well_placed(fight, person, seen, needs):
        return False
    if order.if_needed and not charging and joining.join_a_melee(fight, person, seen):
        return True
    if order.if_needed and standing.stands_and_fights(fight, person, seen):
        return False
    is_hiding = order.if_needed and (seen.nearest == NOWHERE or seen.cover > 0) and first_aid.is_mending(fight, person)
    if is_hiding and not first_aid.is_wanted_next_door(fight, person):
        return not fight.because("seeing to their wounds")
    view = second_thoughts.view_of(fight, person, seen, order)
    if view == person.memory.settled_for and person.memory.course is None and not have_broken(fight, seen, UNSEEN - 1):
        return False
    picture = threats.take_in(fight, person)
    if order.if_needed and unarmed.hangs_back(fight, person):
        if picture.size == 0 and unarmed.tags_along(fight, person):
            return True
        person.memory.shut_out_in = fight.round
        person.memory.held_back_for += i64(len(person.arms) > 0)
        return holding_back.keep_out_of_the_open(fight, person, seen) or not fight.because("with nothing to fight with")
    # Nobody chases the broken.
    if picture.size == 0 or (order.if_needed and picture.enemies == 0):
        if order.keeps_post:
            return False
        if order.if_needed and searching.bides(fight, person):
            is_free = not person.hidden and not fight.waiting
            return is_free and searching.is_besieged(fight, person) and guarding.take_post(fight, person)
        return searching.search(fight, person)
    person.memory.sweeps, picture.keeps_post, picture.within = 0, order.keeps_post, order.within
    if order.keeps_post:
        posts.keep_to(fight, person, order.within)
        if threats.are_lost_in_the_dark(fight, person, 2 * order.within):
            return False
    if charging:
        picture.add_means(person.fists.weapon, 100, 0, NO_AIM)
        if order.if_needed:
            prospects.weigh_urgency(fight, person)
    else:
        # Against hand weapons, a gun is not carried any nearer than it need be.
        prospects.list_means(fight, person, seen, needs if picture.faces_guns or needs >= FAIR_SHOT else FAIR_SHOT)
    if order.if_needed and not charging and sheltering.runs_on(fight, person):
        return fight.because(SAFER)
    if order.if_needed and not charging and ducking.carries_on(fight, person, seen):
        return True
    if order.if_needed and not charging and guarding.goes_to_a_window(fight, person):
        return True
    course = courses.under_way(person, Heading.FIGHT)
    is_clear = course is not None and course.motive == Motive.SAFETY and exposure.danger_at(fight, person.spot) == 0
    if is_clear and first_aid.comes_first(fight, person):
        # They have found a place to see to their wounds on the way.
        course = person.memory.course = None
    if course is not None and order.if_needed and second_thoughts.has_fallen_through(fight, person, course):
        course = person.memory.course = None
    if course is not None and second_thoughts.waits_for_a_blast(fight, person, course):
        return teamwork.wait(fight, person, "waiting for the grenade to go off")
    if course is not None and second_thoughts.still_stands(fight, person, course):
        return go_on(fight, person, seen, order, course)
    return think_again(fight, person, seen, order, course, view)


def think_again(fight: Fight, person: Person, seen: Outlook, order: Order, old: Course | None, view: i64) -> bool:
    picture, charging = fight.scratch.picture, order.verb == Verb.CHARGE
    # There is no deadlock to break while the enemy are coming on.
    is_free = not order.keeps_post
    impatient = i64(0) if threats.are_coming(picture) or not is_free else prospects.impatience(fight, person)
    prospects.take_heart(fight, person, impatient)
    picture.is_fluid = detours.is_fluid(fight, person)
    prospects.allow_for_a_long_fight(fight, person.spot)
    if charging:
        picture.caution, picture.horizon = picture.caution * CHARGING // 100, 1
    as_needed = order.if_needed and not charging
    may_wait = as_needed and impatient == 0
    if may_wait and is_free and rallying.falls_back(fight, person, seen):
        return True
    if courses.has_set_out(fight, person, Heading.RALLY):
        return False
    if as_needed and first_aid.comes_first(fight, person) and prospects.harm_at(fight, person.spot) == 0:
        return holding_back.hold_back(fight, person, seen, order, "seeing to their wounds")
    may_idle = not is_free or (may_wait and holding_back.can_be_spared(fight, person, seen))
    course, was_going = course_for(fight, person, old, may_idle), old is not None
    if course is not None and not order.if_needed and only_backs_away(fight, person, course):
        course = None
    why = sorties.reason_to_stay(fight, person, course, was_going, may_wait) if course is not None and as_needed else ""
    if course is not None and why and rushing.is_on(fight, person, course):
        why = ""
    is_spare = as_needed and is_free and (course is None or why != "" or backing_up.is_astray(fight, person, course))
    with_friends = backing_up.course_for(fight, person) if is_spare else None
    if with_friends is not None and not sorties.is_hopeless(fight, person, with_friends):
        course, why = with_friends, ""
    if course is None:
        person.memory.course = None
        return holding_back.stay(fight, person, seen, order, may_idle, view)
    if why and sheltering.can_wait(fight, person, course):
        if why != sorties.NOT_ALONE:
            company.thinks_better_of_it(fight, person)
        return holding_back.hold_back(fight, person, seen, order, why)
    if as_needed and is_free and not was_going and yielding.is_certain_death(fight, person, course):
        person.memory.leaving = yielding.OUTRANGED
        return fleeing.break_off(fight, person)
    if second_thoughts.turns_back_again(fight, person, course, may_wait):
        return holding_back.hold_back(fight, person, seen, order, "not turning back again")
    take_up(fight, person, course, was_going)
    return go_on(fight, person, seen, order, course)


def only_backs_away(fight: Fight, person: Person, course: Course) -> bool:
    """That is not what an order to advance is for."""
    return course.motive == Motive.SAFETY and spacing.closes(fight, course.end, person.spot)


def go_on(fight: Fight, person: Person, seen: Outlook, order: Order, course: Course) -> bool:
    """Those who are fit and out of sight go as far as the brink before they think twice."""
    thinks_twice = order.if_needed and (person.untreated > 0 or brink.is_in_view(fight, person.spot))
    if (
        thinks_twice
        and rashness.is_rash_to_follow(fight, person, course)
        and sheltering.can_wait(fight, person, course)
    ):
        person.memory.keen_in = fight.round
        return holding_back.hold_back(fight, person, seen, order, rashness.RASH)
    return approach.go_on(fight, person, seen, course, order.if_needed)


def take_up(fight: Fight, person: Person, course: Course, was_going: bool) -> None:
    memory = person.memory
    is_in_vain = person.spot == memory.goal or memory.turned_back_in == fight.round
    memory.changes_of_mind += i64(is_in_vain and fight.scratch.picture.engaged)
    if storming.is_under_way(person) and course.motive == Motive.SAFETY:
        memory.stormed_in = fight.round
    memory.course, memory.goal = course, course.end
    memory.gave_up = memory.gave_up if was_going else person.spot
    if spacing.closes(fight, person.spot, course.end) or prospects.harm_at(fight, person.spot) == 0:
        prospects.resolve_to_go(fight, person)


def course_for(fight: Fight, person: Person, old: Course | None, may_idle: bool) -> Course | None:
    """Someone who has stayed stays while things stand as they did, and friends on one spot choose alike."""
    picture, shared = fight.scratch.picture, person.camp.memory
    if old is not None:
        # They do not lose their nerve half-way across.
        picture.caution, picture.horizon = min(picture.caution, old.caution), max(picture.horizon, old.horizon)
    old_goal = NOWHERE if old is None else old.end
    things = second_thoughts.how_things_stand(fight, person, old_goal, may_idle)
    if things == person.memory.stayed_for:
        return None
    alike = things == shared.chose_for and (shared.chose is None or shared.chose.round == fight.round)
    if (
        not alike
        or spacing.matters(fight, person)
        or picture.keeps_post
        or fight.ground.square > 0
        or len(fight.fuses) > 0
    ):
        if old is not None and fight.ground.square == 0 and not is_done_with(fight, old):
            picture.behind = old.before(person.spot)
        shared.chose_for, shared.chose = things, choose_afresh(fight, person, old_goal, may_idle)
    if shared.chose is None:
        person.memory.stayed_for = things
    return shared.chose


def choose_afresh(fight: Fight, person: Person, old_goal: i64, may_idle: bool) -> Course | None:
    goal = siting.best_spot(fight, person, old_goal, may_idle)
    is_forecast = fight.scratch.picture.storms or prospects.is_free_to_stay(fight, person)
    if goal != NOWHERE and goal != person.spot and not is_forecast and prospects.allow_for_a_long_fight(fight, goal):
        goal = siting.best_spot(fight, person, old_goal, may_idle)
    return None if goal == NOWHERE or goal == person.spot else motives.set_out(fight, person, goal)


def is_done_with(fight: Fight, course: Course) -> bool:
    """Those whom it was to get at have broken or gone, so it is no dithering to turn back."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        threat = picture.threats[index]
        if threat.worth >= threats.FIT and fight.ground.gap(course.end, threat.spot) <= 3 * fight.rules.move:
            return False
    return prospects.harm_at(fight, course.end) == 0 and (not picture.has_gun or picture.enemies < course.known)
