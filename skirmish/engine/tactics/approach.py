"""Each move of an advance: whether to make it now, and where to end it."""

from mypy_extensions import i64

from skirmish.engine.rules.presence import is_free
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.state.course import Course, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    awaiting,
    breaching,
    brink,
    company,
    courses,
    exposure,
    firing,
    first_aid,
    halting,
    misgivings,
    pacing,
    pausing,
    prospects,
    rooms,
    rushing,
    sheltering,
    spacing,
    teamwork,
    threats,
    weapons,
)
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import NOWHERE, Fact


def go_on(fight: Fight, person: Person, seen: Outlook, course: Course, as_needed: bool) -> bool:
    if as_needed and loads_first(fight, person, seen, course):
        return False
    if as_needed and seen.nearest == NOWHERE and firing.takes_up_their_gun(fight, person, course):
        return fight.because("before stepping out")
    trail = courses.lay_out(fight, person, course)
    if as_needed and seen.nearest != NOWHERE and pausing.stops_here(fight, person, course, trail):
        return False
    if as_needed and pacing.is_far_in_front(fight, person, course, trail):
        return teamwork.wait(fight, person, pacing.WAITING)
    is_on = as_needed and rushing.is_on(fight, person, course)
    may_wait = as_needed and not is_on
    if may_wait and would_arrive_spent(fight, person, course, trail):
        return teamwork.wait(fight, person, brink.SHOT_IN_HAND)
    if may_wait and pacing.would_fall_alone(fight, person, course):
        if not sheltering.is_under_guns(fight, person.spot):
            return teamwork.wait(fight, person, pacing.WAITING)
        if sheltering.hide(fight, person):
            person.memory.held_back_in = fight.round
            return not teamwork.wait(fight, person, "to wait for the others")
        trail = courses.lay_out(fight, person, course)
    is_stalking = not fight.scratch.picture.engaged and not fight.surprise_round and not is_on
    why = reason_to_wait(fight, person, course, trail, is_stalking) if may_wait else ""
    why = why or shorten(fight, person, course, trail, is_stalking, may_wait)
    return teamwork.wait(fight, person, why) if why else set_off(fight, person, course, trail, as_needed, is_on)


def reason_to_wait(fight: Fight, person: Person, course: Course, trail: Trail, is_stalking: bool) -> str:
    """Empty if there is none. Those who are stalking can see no enemy yet."""
    # With no gun, to wait in the open is only to be shot at.
    can_wait = fight.scratch.picture.has_gun or not sheltering.is_a_mark(fight, person)
    if can_wait and ends_among_blades(fight, person, course, trail):
        return awaiting.LETTING_THEM_COME
    if is_stalking:
        return ""
    if can_wait and pacing.would_get_there_first(fight, person, course, trail):
        return pacing.WAITING
    if pacing.leads_into_a_melee(fight, person, trail):
        return teamwork.OTHERS_FIRST
    return awaiting.LETTING_THEM_COME if lets_them_come(fight, person, trail) else ""


def shorten(fight: Fight, person: Person, course: Course, trail: Trail, is_stalking: bool, may_wait: bool) -> str:
    """End the move at the brink, or in cover. If that leaves nothing of it, say why."""
    if is_stalking:
        to_go = course.length_from(person.spot)
        if fight.turn.moved and teamwork.has_stragglers(fight, person, to_go, teamwork.STRUNG_OUT):
            return pacing.WAITING
        hops = brink.hops_before(fight, person, trail)
        if hops < trail.size and not goes_in(fight, person, to_go):
            courses.cut_short(fight, trail, hops)
            if trail.size == 0:
                return "getting ready"
    elif fight.turn.left() == 1 and trail.size > 1 and trail.end != course.end:
        end_in_cover(fight, trail)
    why = brink.reason_to_stop(fight, person, course, trail) if may_wait else ""
    if why:
        courses.cut_short(fight, trail, brink.hops_before(fight, person, trail))
    return why if trail.size == 0 else ""


def set_off(fight: Fight, person: Person, course: Course, trail: Trail, as_needed: bool, is_on: bool) -> bool:
    picture, memory = fight.scratch.picture, person.memory
    # Whoever has no gun and is about to strike gains nothing by stopping.
    strikes = trail.end == course.end and picture.engaged and not picture.has_gun
    if fight.ground.square > 0 and not strikes:
        halting.on_sight(fight, person, trail, CLOSE)
    may_lead = as_needed and course.motive != Motive.SAFETY
    is_a_plunge = may_lead and trail.size > 0 and rushing.is_a_plunge(fight, person, course)
    if is_a_plunge and not is_on and rushing.calls_for_it(fight, person, course):
        return teamwork.wait(fight, person, rushing.READY)
    if not courses.set_off(fight, person, course, trail):
        # Friends or an enemy are in the way, so they look for another next time.
        memory.course = None
        memory.shut_out(fight.round)
        return False
    if is_a_plunge or (may_lead and course.is_a_sortie):
        rushing.take_the_lead(fight, person, course)
    memory.went_for_it_in = fight.round
    if trail.size > 0 and spacing.closes(fight, person.spot, trail.end):
        memory.closed_in = fight.round
    if course.motive == Motive.SAFETY:
        memory.took_cover_in = fight.round
    return fight.because(course.why)


def loads_first(fight: Fight, person: Person, seen: Outlook, course: Course) -> bool:
    """Nobody goes on toward the enemy with an empty magazine, nor steps out on them with an empty musket."""
    is_worth_it = seen.nearest == NOWHERE or not weapons.is_slow_to_load(person.arm)
    is_empty = person.arm.must_reload() and is_worth_it and fight.turn.can_equip()
    return is_empty and fight.scratch.picture.has_gun and course.motive != Motive.SAFETY


def would_arrive_spent(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """With no attack to follow it, they put off a move into worse fire. Next turn they can make it and still attack."""
    turn = fight.turn
    if (
        not fight.scratch.picture.has_gun
        or fight.surprise_round
        or trail.size == 0
        or teamwork.has_waited(fight, person)
    ):
        return False
    if not turn.has_used(Fact.ATTACKED) and (turn.left() > 1 or turn.taken == 0):
        return False
    if not courses.is_within(fight, person, course, turn.allowance - 1):
        return False
    return 2 * exposure.danger_at(fight, course.end) > 3 * exposure.danger_at(fight, person.spot)


def would_let_them_in(fight: Fight, person: Person) -> bool:
    """Short of a lull, no guard or defender spends their last action on opening a door to several guns."""
    if fight.turn.left() > 1 or fight.surprise_round or prospects.weariness(fight, person) > 0:
        return False
    is_defending = fight.setup.has_guards[person.side.index] or rooms.is_raided(fight, person.camp)
    return is_defending and exposure.gunfire_at(fight, person.spot) > teamwork.HEAVY_FIRE


def ends_among_blades(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Their turn would end on the way: with a gun, a few steps from a hand weapon, and with none, in a crowd."""
    if fight.turn.left() > 1 or trail.size == 0 or trail.end == course.end or awaiting.is_a_stand_off(fight):
        return False
    if not spacing.can_keep_clear(fight):
        return misgivings.would_be_surrounded(fight, person, trail.end)
    if prospects.weariness(fight, person) > 0 or teamwork.has_a_friend_in_a_melee(fight, person):
        return False
    return spacing.is_toward_a_blade(fight, person, trail.end) and spacing.blades_in_reach(fight, trail.end) > 0


def goes_in(fight: Fight, person: Person, to_go: i64) -> bool:
    """Together, and with an action left to attack with if they have more than one."""
    if fight.turn.left() == 1 and fight.turn.moved:
        return False
    is_on = fight.last_shot_in >= fight.round - 1
    # One enemy is not worth waiting for stragglers, once the fight has begun.
    if is_on and fight.scratch.picture.enemies == 1 and person.untreated == 0:
        return True
    is_time = is_on or teamwork.is_our_moment(fight, person)
    return is_time and not teamwork.has_stragglers(fight, person, to_go, teamwork.GATHERED)


def open_up(fight: Fight, person: Person, door: i64) -> bool:
    is_spent = fight.turn.taken > 0 and fight.turn.left() == 1 and not teamwork.has_waited(fight, person)
    is_spent = is_spent and not teamwork.has_a_friend_under_fire(fight, person)
    is_unfit = person.untreated > 0 and fight.scratch.picture.enemies > 1 and prospects.weariness(fight, person) == 0
    if is_unfit and first_aid.treatable_dm(fight, person) > 0:
        return teamwork.wait(fight, person, "seeing to their wounds")
    if would_let_them_in(fight, person):
        return teamwork.wait(fight, person, "covering the door")
    if not fight.surprise_round and (is_spent or not (fight.scratch.picture.engaged or goes_in(fight, person, 0))):
        return teamwork.wait(fight, person, "getting ready")
    if (
        not fight.surprise_round
        and not teamwork.has_waited(fight, person)
        and teamwork.leads_from_behind(fight, person)
    ):
        return teamwork.wait(fight, person, teamwork.OTHERS_FIRST)
    return breaching.open_door(fight, person, door) and fight.because("to get at the enemy")


def lets_them_come(fight: Fight, person: Person, trail: Trail) -> bool:
    """Before a hand-to-hand fight, a last action that only brings them near gives away the first blow."""
    picture = fight.scratch.picture
    if picture.has_gun or picture.faces_guns or fight.last_shot_in >= fight.round - 1:
        return False
    if trail.size == 0 or fight.turn.left() > 1:
        return False
    is_into_them = threats.nearest_threat(fight, trail.end) <= teamwork.GATHERED and fight.turn.moved
    if is_into_them and company.is_into_a_crowd(fight, trail.end):
        return not fight.surprise_round and not teamwork.has_a_friend_in_a_melee(fight, person)
    near = threats.nearest_threat(fight, trail.end) <= (fight.turn.allowance - 1) * fight.rules.move + 300
    return near and picture.enemies > picture.pinned and not teamwork.is_our_moment(fight, person)


def end_in_cover(fight: Fight, trail: Trail) -> None:
    """A turn's last move stops at the safest spot of its second half."""
    best = trail.size
    for hops in range(trail.size - 1, (trail.size - 1) // 2, -1):
        spot = trail.hops[hops - 1].to
        safer = 3 * exposure.danger_at(fight, spot) < 2 * exposure.danger_at(fight, trail.hops[best - 1].to)
        if safer and is_free(fight, spot):
            best = hops
    courses.cut_short(fight, trail, best)
