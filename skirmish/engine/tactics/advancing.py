"""Closing on the enemy: whether to move, and for what."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import melee, targets
from skirmish.engine.scratch.outlook import CLOSE, UNSEEN, Outlook
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import ANY_SHOT, Order, Verb
from skirmish.engine.tactics import (
    approach,
    backing_up,
    company,
    courses,
    crossing,
    detours,
    ducking,
    first_aid,
    joining,
    objectives,
    posts,
    prospects,
    rallying,
    relief,
    searching,
    second_thoughts,
    sheltering,
    siting,
    sorties,
    spacing,
    teamwork,
    threats,
    unarmed,
    weapons,
)
from skirmish.engine.tactics.courses import SAFER
from skirmish.engine.tactics.marks import have_broken
from skirmish.engine.tactics.prospects import NO_AIM
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE, Fact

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
    person.memory.advanced_in = fight.round
    if max(person.memory.made_for_aim_in, person.memory.held_back_in) == fight.round or relief.has_made_way(
        fight, person
    ):
        return False
    needs = NO_AIM if charging or order.if_needed else FAIR_SHOT if order.needs == ANY_SHOT else order.needs
    if charging and seen.gap2 <= fight.ground.reach2:
        return False
    if needs != NO_AIM and is_well_placed(fight, person, seen, needs):
        return False
    if order.if_needed and not charging and joining.join_a_melee(fight, person, seen):
        return True
    if order.if_needed and stands_and_fights(fight, person, seen):
        return False
    is_hiding = order.if_needed and seen.nearest == NOWHERE and first_aid.is_mending(fight, person)
    if is_hiding and not first_aid.is_wanted_next_door(fight, person):
        return not fight.because("seeing to their wounds")
    view = second_thoughts.view_of(fight, person, seen, order)
    if view == person.memory.settled_for and person.memory.course is None and not have_broken(fight, seen, UNSEEN - 1):
        return False
    picture = threats.take_in(fight, person)
    if order.if_needed and unarmed.hangs_back(fight, person):
        return keep_out_of_the_open(fight, person, seen) or not fight.because("with nothing to fight with")
    # Nobody chases the broken.
    if picture.size == 0 or (order.if_needed and picture.enemies == 0):
        if order.if_needed and searching.bides(fight, person):
            is_free = not person.hidden and not fight.waiting
            return is_free and searching.is_besieged(fight, person) and posts.take_post(fight, person)
        return searching.search(fight, person)
    person.memory.sweeps = 0
    if charging:
        picture.add_means(person.fists.weapon, 100, 0, NO_AIM)
    else:
        prospects.list_means(fight, person, seen, needs)
    if order.if_needed and not charging and sheltering.runs_on(fight, person):
        return fight.because(SAFER)
    course = courses.under_way(person, Heading.FIGHT)
    if course is not None and course.why == SAFER and threats.danger_at(fight, person.spot) == 0:
        # They have found one on the way.
        course = person.memory.course = None
    if course is not None and second_thoughts.still_stands(fight, person, course):
        return approach.go_on(fight, person, seen, course, order.if_needed)
    # There is no deadlock to break while the enemy are coming on.
    impatient = i64(0) if threats.are_coming(picture) else prospects.impatience(fight, person)
    prospects.take_heart(fight, person, impatient)
    picture.is_fluid = detours.is_fluid(fight, person)
    prospects.allow_for_a_long_fight(fight, person.spot)
    if charging:
        picture.caution, picture.horizon = picture.caution * CHARGING // 100, 1
    as_needed = order.if_needed and not charging
    may_wait = as_needed and impatient == 0
    if may_wait and (ducking.when_losing(fight, person, seen) or rallying.falls_back(fight, person, seen)):
        return True
    if courses.has_set_out(fight, person, Heading.RALLY):
        return False
    may_idle = may_wait and can_be_spared(fight, person, seen)
    was_going, course = course is not None, course_for(fight, person, course, may_idle)
    why = sorties.reason_to_stay(fight, person, course, was_going, may_wait) if course is not None and as_needed else ""
    if as_needed and (course is None or why) and (with_friends := backing_up.course_for(fight, person)) is not None:
        course, why = with_friends, ""
    why = "" if why and not picture.has_gun and sheltering.is_caught_in_the_open(fight, person) else why
    if (
        course is not None
        and as_needed
        and not why
        and second_thoughts.turns_back_again(fight, person, course, may_wait)
    ):
        why = "not turning back again"
    if why:
        return hold_back(fight, person, seen, order, why)
    person.memory.course = course
    if course is not None:
        is_in_vain = person.spot == person.memory.goal or person.memory.turned_back_in == fight.round
        person.memory.changes_of_mind += i64(is_in_vain and picture.engaged)
        person.memory.goal = course.end
        person.camp.memory.went_in = fight.round if course.is_a_sortie else person.camp.memory.went_in
        person.memory.gave_up = person.memory.gave_up if was_going else person.spot
        return approach.go_on(fight, person, seen, course, order.if_needed)
    harm = prospects.harm_at(fight, person.spot)
    if harm == 0:
        person.memory.shut_out(fight.round)
    idles = may_idle and (harm == 0 or siting.is_a_poor_trade(fight, harm, threats.danger_at(fight, person.spot)))
    if (harm == 0 or idles) and first_aid.gives_up(fight, person):
        person.memory.failed_aid = 0
        if ducking.before_first_aid(fight, person, order) or (
            seen.cover == 0 and not fight.turn.moved and keep_out_of_the_open(fight, person, seen)
        ):
            person.memory.held_back_in = fight.round
            return True
        if first_aid.treat(fight, person, order):
            return fight.because("with nowhere better to go")
    if seen.nearest != NOWHERE:
        if idles or (harm == 0 and as_needed and not picture.has_gun):
            if is_next_in_line(fight, person) or fight.turn.moved or not keep_out_of_the_open(fight, person, seen):
                return False
            person.memory.held_back_in = fight.round
            return True
        person.memory.settled_for = view if harm > 0 or fight.ground.square == 0 else i64(0)
        return False
    door = threats.door_between(fight, person.spot)
    if door != NO_DOOR:
        return approach.open_up(fight, person, door)
    # Nobody that they know of can be got at, but there may be others.
    return not picture.engaged and not may_idle and searching.search(fight, person)


def is_next_in_line(fight: Fight, person: Person) -> bool:
    """With no gun, they are clear of the enemy's, or only a step from a friend's melee."""
    if fight.scratch.picture.has_gun:
        return False
    is_at_hand = threats.nearest_threat(fight, person.spot) <= threats.POINT_BLANK
    return threats.gunfire_at(fight, person.spot) == 0 or (
        is_at_hand and teamwork.has_a_friend_in_a_melee(fight, person)
    )


def can_be_spared(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Whether they may stay where they have no shot."""
    if fight.surprise_round or relief.is_expected(fight, person):
        return False
    if fight.scratch.picture.has_gun and seen.nearest == NOWHERE and teamwork.is_needed_close_by(fight, person):
        return False
    is_under_fire = seen.cover > 0 and person.attacked_in >= fight.round - 1
    if is_under_fire and person.untreated > 0 and fight.scratch.picture.has_gun:
        return True
    return teamwork.has_friends_fighting(fight, person) or sorties.is_at_bay(fight, person, seen)


def hold_back(fight: Fight, person: Person, seen: Outlook, order: Order, why: str) -> bool:
    """They think no more of going out in this round, and get out of the open."""
    person.memory.course, person.memory.held_back_in = None, fight.round
    person.memory.held_back_for += 1
    has_no_shot = targets.best_needs(fight, person) > BEST_2D6
    if person.untreated > 0 and has_no_shot:
        person.memory.failed_aid = 0
    if fight.scratch.picture.has_gun:
        if keep_out_of_the_open(fight, person, seen, ANY_SHOT if has_no_shot else BEST_2D6):
            return True
        return fight.because(why) and person.untreated > 0 and has_no_shot and first_aid.treat(fight, person, order)
    is_shot_at = person.attacked_in >= fight.round - 1 and seen.gap2 > fight.ground.reach2
    hides = (is_shot_at or sheltering.is_under_guns(fight, person.spot)) and sheltering.hide(fight, person)
    return fight.because(why) and hides


def keep_out_of_the_open(fight: Fight, person: Person, seen: Outlook, needs: i64 = ANY_SHOT) -> bool:
    """For someone who is leaving the fighting to others."""
    exposed = seen.nearest != NOWHERE and seen.gap2 > fight.ground.reach2 and fight.scratch.picture.faces_guns
    if not exposed:
        return False
    has_gun = targets.has_gun(person)
    if not has_gun and seen.cover >= prospects.DUG_IN:
        return False
    is_only_a_mark = (
        seen.cover > 0 and person.attacked_in >= fight.round - 1 and targets.best_needs(fight, person) > BEST_2D6
    )
    if person.untreated == 0 and targets.best_needs(fight, person) < targets.NO_SHOT:
        is_only_a_mark = is_only_a_mark and not weapons.could_suppress(fight, person, person.arm, seen.nearest)
    if has_gun and not is_only_a_mark:
        goes = sheltering.take_cover(fight, person, seen, needs)
    else:
        goes = sheltering.keep_down(fight, person)
    return goes and fight.because(SAFER)


def is_well_placed(fight: Fight, person: Person, seen: Outlook, needs: i64) -> bool:
    """With a good shot at an enemy close by, nobody turns their back to look for cover."""
    if seen.nearest == NOWHERE or (seen.cover == 0 and seen.gap2 > CLOSE * CLOSE):
        return False
    return targets.best_needs(fight, person) <= needs and (targets.has_gun(person) or seen.gap2 <= fight.ground.reach2)


def stands_and_fights(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Whether it is no time to think of moving."""
    if seen.nearest == NOWHERE or have_broken(fight, seen, UNSEEN - 1):
        return False
    attacked, at_hand = fight.turn.has_used(Fact.ATTACKED), seen.gap2 <= fight.ground.reach2
    if at_hand and not have_broken(fight, seen, fight.ground.reach2):
        # Only someone who will go on shooting steps back, and only with an action to spare.
        arm = weapons.best_arm(fight, person, seen)
        if arm is not None and targets.needs_with(fight, person, seen, arm) <= BEST_2D6:
            if not arm.weapon.fires or melee.is_engaged(fight, person) or is_dug_in(fight, person):
                return True
            # A gunman would only follow them again.
            if has_just_stepped_back(fight, person) and not weapons.is_in_melee(fight, seen):
                return True
            return not attacked and fight.turn.left() == 1
    if not at_hand and not person.arm.weapon.fires and weapons.best_arm(fight, person, seen) is None:
        return False
    is_caught = person.untreated > 0 and seen.cover == 0 and person.attacked_in >= fight.round - 1
    if is_caught and not at_hand and person.arm.must_reload() and fight.turn.left() == 1:
        return False
    # Nobody walks up to the enemy with an empty musket.
    can_load = weapons.is_slow_to_load(person.arm) and fight.turn.can_equip() and seen.gap2 > CLOSE * CLOSE
    if can_load and targets.best_needs(fight, person) <= BEST_2D6:
        return True
    if attacked:
        return False
    if person.memory.poor_shots >= prospects.POOR_SHOTS and not weapons.has_blade_near(fight, seen, CLOSE * CLOSE):
        return is_trying_it(fight, person)
    is_near = seen.gap2 <= prospects.AT_HAND * prospects.AT_HAND
    if fight.turn.left() == 1 and is_near and weapons.could_pin(fight, person):
        return True
    # There is no outrunning a sword at the price of a shot.
    last_chance = (
        fight.turn.left() == 1 and seen.gap2 <= CLOSE * CLOSE and targets.best_needs(fight, person) <= BEST_2D6
    )
    if last_chance and (
        seen.gap2 <= threats.POINT_BLANK * threats.POINT_BLANK or weapons.has_blade_near(fight, seen, CLOSE * CLOSE)
    ):
        return targets.best_needs(fight, person) <= FAIR_SHOT + 1
    return is_trying_it(fight, person)


def is_trying_it(fight: Fight, person: Person) -> bool:
    """A spot is tried before it is given up, or two enemies could circle each other for ever."""
    arrived = person.memory.just_arrived and courses.under_way(person, Heading.FIGHT) is None
    return arrived and targets.best_needs(fight, person) <= BEST_2D6


def has_just_stepped_back(fight: Fight, person: Person) -> bool:
    left = courses.just_left(fight, person)
    return left != NOWHERE and fight.ground.gap2(left, person.spot) <= fight.ground.reach2


def is_dug_in(fight: Fight, person: Person) -> bool:
    """To step back from a position would be to hand its cover to the enemy."""
    return fight.ground.square == 0 and fight.ground.shelter[person.spot] >= prospects.DUG_IN


def course_for(fight: Fight, person: Person, old: Course | None, may_idle: bool) -> Course | None:
    """Someone who has stayed stays while things stand as they did, and friends on one spot choose alike."""
    picture, camp = fight.scratch.picture, person.camp
    if old is not None:
        # They do not lose their nerve half-way across.
        picture.caution, picture.horizon = min(picture.caution, old.caution), max(picture.horizon, old.horizon)
    old_goal = NOWHERE if old is None else old.end
    things = second_thoughts.how_things_stand(fight, person, old_goal, may_idle)
    if things == person.memory.stayed_for:
        return None
    alike = things == camp.memory.chose_for and (camp.memory.chose is None or camp.memory.chose.round == fight.round)
    if not alike or spacing.matters(fight, person) or fight.ground.square > 0 or len(fight.fuses) > 0:
        picture.behind = (
            NOWHERE if old is None or fight.ground.square > 0 or is_done_with(fight, old) else old.before(person.spot)
        )
        goal = siting.best_spot(fight, person, old_goal, fight.turn.costs_a_shot(person.arm), may_idle)
        if goal != NOWHERE and goal != person.spot and prospects.allow_for_a_long_fight(fight, goal):
            goal = siting.best_spot(fight, person, old_goal, fight.turn.costs_a_shot(person.arm), may_idle)
        camp.memory.chose_for, camp.memory.chose = (
            things,
            None if goal == NOWHERE or goal == person.spot else set_out(fight, person, goal),
        )
    if camp.memory.chose is None:
        person.memory.stayed_for = things
    return camp.memory.chose


def is_done_with(fight: Fight, course: Course) -> bool:
    """Those whom it was to get at have broken or gone, so it is no dithering to turn back."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        threat = picture.threats[index]
        if threat.worth >= threats.FIT and fight.ground.gap(course.end, threat.spot) <= 3 * fight.rules.move:
            return False
    return prospects.harm_at(fight, course.end) == 0 and not picture.has_gun


def set_out(fight: Fight, person: Person, goal: i64) -> Course:
    picture = fight.scratch.picture
    course = crossing.straighten(fight, person, courses.course_to(fight, person, Heading.FIGHT, goal))
    course.harm, course.caution, course.horizon = picture.harms[goal], picture.caution, picture.horizon
    course.danger, course.why = threats.danger_at(fight, goal), reason_for(fight, person, goal)
    course.is_a_sortie = company.is_an_advance(fight, course) and company.is_a_sortie(fight, person, course)
    return course


def reason_for(fight: Fight, person: Person, goal: i64) -> str:
    picture = fight.scratch.picture
    harm = picture.harms[person.spot]
    if picture.harms[goal] == 0:
        return "to back up the others"
    if harm == 0:
        return "to get a shot" if picture.has_gun else "to get at the enemy"
    near, far = threats.nearest_threat(fight, person.spot), threats.nearest_threat(fight, goal)
    if picture.has_gun and near * near <= fight.ground.reach2 < far * far:
        return "to keep their distance"
    if picture.harms[goal] <= harm:
        return SAFER
    if threats.are_pinned(picture):
        return "to close on an enemy who is pinned"
    return "to break the deadlock" if prospects.impatience(fight, person) > 0 else "for a better shot"
