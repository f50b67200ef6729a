"""Whether to go out under fire at all, once the best spot has been chosen."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import equipping, routing, targets
from skirmish.engine.rules.attacks import own_dm
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.course import Course, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    awaiting,
    company,
    courses,
    exposure,
    first_aid,
    prospects,
    rooms,
    sheltering,
    spacing,
    storming,
    teamwork,
    threats,
    worth,
)
from skirmish.engine.tactics.company import ALONE, FORLORN, RESTLESS
from skirmish.engine.vocabulary import NOWHERE

NOT_ALONE: Final = "not going out alone"
HOPELESS: Final[i64] = 1000
FAR: Final[i64] = 4
"""Thousandths of a hit for each of their side, on a way of over so many moves."""
PAST_HOPE: Final[i64] = 3000
"""And at which they would sooner run for cover, or leave the field."""
CROWD: Final[i64] = 4
"""Enemies, into whom even one move from shelter is a charge to be weighed."""


def reason_to_stay(fight: Fight, person: Person, course: Course, was_going: bool, patient: bool) -> str:
    """Empty if there is none."""
    if course.motive != Motive.ANY:
        # It has been weighed round by round, but as if the enemy kept still.
        waits = patient and awaiting.is_better(fight, person, course, was_going)
        return awaiting.LETTING_THEM_COME if waits else ""
    if not was_going and is_hopeless(fight, person, course):
        return "not crossing so much open ground"
    if not patient:
        # A lull is no reason to go alone, while friends have something to shoot at.
        is_careful = not was_going and fight.scratch.picture.has_gun and teamwork.has_friends_fighting(fight, person)
        return NOT_ALONE if is_careful and company.would_go_alone(fight, person, course, False) else ""
    if is_too_hurt(fight, person, course):
        return "seeing to their wounds"
    if is_suicidal(fight, person, course):
        return "waiting for the enemy to come nearer"
    if is_needed(fight, person, course):
        return ""
    if holds_out(fight, person, course):
        return "holding out against greater numbers"
    if not fight.scratch.picture.has_gun:
        if fight.surprise_round:
            return ""
        if awaiting.gains_by_waiting(fight, person, course):
            return awaiting.LETTING_THEM_COME
        return "waiting for a chance to close" if is_forlorn(fight, person, course, was_going) else ""
    if awaiting.is_better(fight, person, course, was_going):
        return awaiting.LETTING_THEM_COME
    if was_going:
        return ""
    if is_not_worth_it(fight, person, course) or is_out_to_be_pinned(fight, person, course):
        return "waiting for the enemy to come nearer"
    return NOT_ALONE if company.would_go_alone(fight, person, course, True) else ""


def is_too_hurt(fight: Fight, person: Person, course: Course) -> bool:
    """To go into more fire for the longest of shots, while first aid has a fair chance."""
    if person.untreated == 0 or 2 * course.harm > prospects.LONG_SHOT or not fight.scratch.picture.has_gun:
        return False
    needs = fight.rules.first_aid_needs - equipping.begin_first_aid(fight, person).dm
    return (
        first_aid.treatable_dm(fight, person) > 0
        and needs <= FAIR_SHOT
        and course.danger > exposure.danger_at(fight, person.spot)
    )


def is_suicidal(fight: Fight, person: Person, course: Course) -> bool:
    """Into massed fire, for long shots that would give back less than half of it."""
    if course.danger <= HOPELESS + 2 * exposure.danger_at(fight, person.spot) or awaiting.is_a_stand_off(fight):
        return False
    if is_to_a_friend_in_a_fight(fight, person, course):
        return False
    guns = prospects.friends_in_the_fight(fight, person)
    return (
        fight.scratch.picture.has_gun and course.harm <= prospects.LONG_SHOT and course.danger > 2 * guns * course.harm
    )


def is_needed(fight: Fight, person: Person, course: Course) -> bool:
    """They have sat out a friend's fight for long enough, and could join in at a fair risk. Waiting makes more fair."""
    waited = person.memory.held_back_for
    if not fight.scratch.picture.has_gun or waited == 0 or prospects.harm_at(fight, person.spot) > 0:
        return False
    if 2 * course.harm < prospects.LONG_SHOT or not teamwork.has_a_friend_under_fire(fight, person):
        return False
    if courses.can_attack_after(fight, person, course):
        return True
    is_far = course.length_from(person.spot) > FAR * fight.rules.move
    if is_far or (
        exposure.cover_at(fight, course.end) == 0 and threats.nearest_threat(fight, course.end) > prospects.AT_HAND
    ):
        return False
    hits = courses.fire_along(fight, person, course) // fight.turn.allowance + exposure.danger_at(fight, course.end)
    return hits <= ALONE * min(RESTLESS, waited)


def is_hopeless(fight: Fight, person: Person, course: Course) -> bool:
    """Outranged, to leave shelter for a crossing that none would finish. Only the longest lull drives them to it."""
    dash = min(FAR * fight.rules.move, fight.turn.allowance * routing.stride(fight, person))
    length = course.length_from(person.spot)
    if length <= dash:
        return False
    if exposure.cover_at(fight, person.spot) == 0 and not courses.just_took_cover(fight, person):
        return should_run_for_cover(fight, person, course)
    if prospects.weariness(fight, person) >= prospects.MOST_IMPATIENCE or not fight.scratch.picture.has_gun:
        return False
    if awaiting.is_a_stand_off(fight):
        return False
    here = exposure.danger_at(fight, person.spot)
    if here >= HOPELESS and 3 * course.danger < 2 * here:
        return False
    is_long = length > FAR * fight.rules.move
    if not is_long and teamwork.has_a_friend_in_a_melee(fight, person):
        return False
    hits = courses.fire_along(fight, person, course) + 2 * exposure.danger_at(fight, course.end)
    fit = max(i64(1), person.camp.standing - person.camp.untreated)
    return (
        hits > HOPELESS * (person.camp.standing if is_long else 2 * fit) and prospects.harm_at(fight, person.spot) == 0
    )


def should_run_for_cover(fight: Fight, person: Person, course: Course) -> bool:
    """Outranged in the open, with cover much nearer than a shot, which is far past hope."""
    if not fight.scratch.picture.has_gun or prospects.harm_at(fight, person.spot) > 0 or fight.ground.square > 0:
        return False
    is_the_fewer = fight.scratch.picture.enemies > person.camp.standing
    company = prospects.friends_in_the_fight(fight, person)
    if courses.fire_along(fight, person, course) <= (HOPELESS if is_the_fewer else PAST_HOPE) * company:
        return False
    return sheltering.best_cover(fight, person, False, False) != NOWHERE or sheltering.has_a_hiding_place(fight, person)


def holds_out(fight: Fight, person: Person, course: Course) -> bool:
    """Whether they would be leaving good cover, where nobody can get at them yet, at odds of two to three."""
    picture, shelter = fight.scratch.picture, fight.ground.shelter
    if 3 * threats.own_strength(fight, person) > 2 * picture.able():
        return False
    if awaiting.is_a_stand_off(fight) or (fight.surprise_round and teamwork.has_a_friend_in_a_melee(fight, person)):
        return False
    if shelter[person.spot] < prospects.DUG_IN or threats.nearest_threat(fight, person.spot) <= CLOSE:
        return False
    is_shot_at = not picture.has_gun and person.is_set_upon(fight.round)
    if sheltering.is_under_guns(fight, person.spot) or (is_shot_at and courses.can_attack_after(fight, person, course)):
        return False
    if company.is_anyone_going_in(fight, person):
        return False
    is_for_a_shot = shelter[course.end] > 0 and picture.has_gun and prospects.harm_at(fight, person.spot) == 0
    if is_for_a_shot and courses.fire_along(fight, person, course) <= ALONE >> 1:
        # Any cover will do, if they are there well before the enemy.
        return threats.nearest_threat(fight, course.end) <= 2 * course.length_from(person.spot)
    return shelter[course.end] < prospects.DUG_IN or threats.holds_enemy(fight, course.end)


def is_forlorn(fight: Fight, person: Person, course: Course, was_going: bool) -> bool:
    """Whether someone with no gun would be charging into more than they can face, while friends could shoot."""
    length = course.length_from(person.spot)
    if sheltering.is_under_guns(fight, person.spot) and courses.can_attack_after(fight, person, course):
        return False
    if length <= 2 * fight.rules.move and teamwork.has_a_friend_in_a_melee(fight, person):
        return False
    if length <= fight.rules.move:
        is_a_crowd = threats.weight_near(fight, course.end, fight.rules.move) >= CROWD * threats.FIT
        if not is_a_crowd or exposure.danger_at(fight, person.spot) > 0:
            return False
    if person.untreated > 0 and courses.fire_at_a_run(fight, person, course) > 2 * FORLORN:
        return True
    is_sheltered = not was_going and not sheltering.is_under_guns(fight, person.spot)
    if is_sheltered and courses.fire_at_a_run(fight, person, course) > FORLORN and company.is_far_ahead(fight, person):
        return True
    guns, going, is_shooting = i64(0), i64(0), person.camp.memory.threatened_in >= fight.round - 1
    is_begun = was_going
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight():
            if not targets.has_gun(friend) or company.is_going_in(fight, friend):
                going += 1
                is_begun = is_begun or (company.is_going_in(fight, friend) and not targets.has_gun(friend))
            else:
                guns += i64(is_shooting or teamwork.presses_on(fight, friend))
    if guns < going:
        return is_into_too_many_guns(fight, person, course, is_begun)
    hits = exposure.danger_at(fight, course.end) + courses.fire_along(fight, person, course)
    hits -= course.harm if courses.can_attack_after(fight, person, course) else i64(0)
    most = FORLORN * going * (2 if is_begun else 1)
    return hits > most + most * person.memory.held_back_for // RESTLESS


def is_into_too_many_guns(fight: Fight, person: Person, course: Course, is_begun: bool) -> bool:
    """Outnumbered, and each of them would be hit on the way. They do better to wait round a corner."""
    picture = fight.scratch.picture
    if picture.able() <= person.camp.standing or fight.ground.square == 0:
        return False
    if awaiting.is_a_stand_off(fight):
        return False
    hits = exposure.gunfire_at(fight, course.end) + courses.fire_at_a_run(fight, person, course)
    return picture.faces_guns and hits > HOPELESS * person.camp.standing * (3 if is_begun else 2) // 2


def is_not_worth_it(fight: Fight, person: Person, course: Course) -> bool:
    """To leave shelter for the longest of shots, into heavy fire or, wounded, through it. Let the enemy come nearer."""
    if not fight.fighting or prospects.harm_at(fight, person.spot) > 0:
        return False
    is_worse = exposure.danger_at(fight, course.end) > exposure.danger_at(fight, person.spot)
    if exposure.cover_at(fight, person.spot) == 0 and not (person.untreated > 0 and is_worse):
        return False
    if teamwork.is_needed_close_by(fight, person):
        return False
    if person.untreated == 0 and is_to_a_friend_in_a_fight(fight, person, course):
        return False
    if person.untreated > 0 and fight.rules.attack_needs - own_dm(fight, person, person.arm.weapon) > FAIR_SHOT:
        if exposure.danger_at(fight, course.end) > 3 * course.harm:
            return True
        return courses.fire_along(fight, person, course) * fight.rules.move > ALONE * routing.stride(fight, person)
    if exposure.cover_at(fight, course.end) != 0:
        return False
    danger = exposure.danger_at(fight, course.end)
    if course.harm <= prospects.LONG_SHOT and danger > 2 * course.harm and rooms.stays_in(fight, person):
        return True
    is_long = course.length_from(person.spot) > fight.turn.allowance * fight.rules.move
    if (is_long or course.harm <= prospects.LONG_SHOT) and not fight.surprise_round:
        return worth.is_out_of_proportion(fight, course.harm, danger)
    return worth.is_a_poor_trade(fight, course.harm, danger)


def is_out_to_be_pinned(fight: Fight, person: Person, course: Course) -> bool:
    """From cover, to stand in the open where they would never get to fire."""
    is_into_the_open = exposure.cover_at(fight, person.spot) > 0 and exposure.cover_at(fight, course.end) == 0
    if not is_into_the_open or not storming.would_be_pinned(fight, person) or awaiting.is_a_stand_off(fight):
        return False
    return not is_to_a_friend_in_a_fight(fight, person, course)


def is_to_a_friend_in_a_fight(fight: Fight, person: Person, course: Course) -> bool:
    is_to_a_friend = spacing.nearest_friend(fight, person, course.end) <= spacing.FEW_STEPS
    return is_to_a_friend and teamwork.has_friends_fighting(fight, person)
