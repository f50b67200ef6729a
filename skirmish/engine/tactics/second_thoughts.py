"""When a choice of where to fight from still stands, and what would make someone think again."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.dice import mix
from skirmish.engine.rules import blasts
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.scratch.paths import SPOT_BITS
from skirmish.engine.scratch.picture import Picture
from skirmish.engine.state.course import Course, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import (
    courses,
    exposure,
    first_aid,
    prospects,
    spacing,
    storming,
    teamwork,
    threats,
    worth,
)
from skirmish.engine.tactics.courses import RETHINK
from skirmish.engine.vocabulary import NEVER, Fact

SETTLED: Final[i64] = 3
"""Someone who has stayed to fight weighs moving again in every third round, or as soon as their own view changes."""


def view_of(fight: Fight, person: Person, seen: Outlook, order: Order) -> i64:
    """A fingerprint of what would make someone who has chosen to stay and fight think again at once."""
    when = fight.round // SETTLED << 1 | i64(len(fight.fuses) > 0 or person.camp.memory.went_in >= fight.round - 1)
    when = (when << 1 | i64(first_aid.gives_up(fight, person))) << 2 | prospects.impatience(fight, person)
    when = when << 1 | i64(courses.is_settling(fight, person))
    view = (when << SPOT_BITS | person.spot) << SPOT_BITS | (seen.nearest + 1)
    own = ((order.verb << 7 | min(order.needs, i64(99))) << 10 | person.arm.weapon.index) << 8 | person.untreated
    own = (own << 1 | i64(person.arm.rounds > 0)) << 1 | i64(fight.turn.costs_a_shot(person.arm))
    return mix(mix(view) ^ (order.within + i64(order.keeps_post))) ^ (own << 10 | seen.size)


def how_things_stand(fight: Fight, person: Person, old_goal: i64, may_idle: bool) -> i64:
    """A fingerprint of all that goes into the choice of a spot."""
    picture = fight.scratch.picture
    mood = ((picture.caution << 12 | picture.horizon) << 1 | i64(fight.turn.costs_a_shot(person.arm))) << 1 | i64(
        may_idle
    )
    mood = (mood << 1 | i64(len(fight.fuses) > 0)) << 1 | i64(courses.is_settling(fight, person))
    things = mix(threats.fingerprint(picture) ^ (mood << SPOT_BITS | person.spot))
    things = mix(things ^ (((old_goal + 1) << SPOT_BITS | (person.came_from + 1)) << 8 | len(person.camp.minefields)))
    unsettled = min(person.memory.changes_of_mind, i64(3)) << 2 | worth.restlessness(person)
    unsettled = (unsettled << 1 | i64(picture.is_fluid)) << 1 | i64(person.memory.waiting_since == NEVER)
    unsettled = unsettled << 1 | i64(courses.just_took_cover(fight, person))
    unsettled = (unsettled << 1 | i64(storming.is_under_way(person))) << 3 | min(fight.turn.allowance, i64(7))
    things = mix(things ^ (courses.just_left(fight, person) << 11 | unsettled))
    if fight.obscured or fight.ground.square > 0:
        things = mix(things ^ (fight.round // RETHINK << 1 | i64(fight.round == 1)))
    if fight.ground.square > 0 and person.memory.shut_out_in >= fight.round - 1:
        things = mix(things ^ friends_at_hand(fight, person))
    return things ^ means_of(picture)


def friends_at_hand(fight: Fight, person: Person) -> i64:
    """A fingerprint of their squares, for someone who is waiting for one."""
    occupied, things = person.camp.occupied, i64(0)
    for slot in range(occupied.size):
        spot = occupied.spots[slot]
        things ^= mix(spot + 1) if fight.ground.gap2(person.spot, spot) <= CLOSE * CLOSE else i64(0)
    return things


def means_of(picture: Picture) -> i64:
    things = i64(picture.presses_home) << 1 | i64(picture.committed)
    things = mix((things << 1 | i64(picture.outgunned)) ^ (picture.within + i64(picture.keeps_post)) << 3)
    for index in range(picture.size):
        things ^= mix(picture.threats[index].spot << 7 | picture.threats[index].urgency)
    for index in range(picture.ways):
        means = picture.means[index]
        things = mix(
            things ^ (((means.weapon.index * 128 + means.liking) * 64 + means.least_dm) * 2048 + means.good_dm)
        )
        things = mix(things ^ means.edge)
    return things


def turns_back_again(fight: Fight, person: Person, course: Course, patient: bool) -> bool:
    """In the same turn or, out of danger, for the second time. The enemy are moving as fast as they are."""
    memory = person.memory
    is_at_once = memory.set_off_in == fight.round and not fight.surprise_round
    if memory.set_off_in < fight.round - 1 or (exposure.danger_at(fight, person.spot) > 0 and not is_at_once):
        return False
    came, trail = fight.ground.gap(memory.last_step_from, person.spot), courses.lay_out(fight, person, course)
    if came <= spacing.FEW_STEPS or trail.size == 0 or 2 * fight.ground.gap(memory.last_step_from, trail.end) > came:
        return False
    is_again = patient and fight.round <= memory.turned_back_in + RETHINK
    if (is_again or is_at_once) and not courses.can_attack_after(fight, person, course):
        return True
    memory.turned_back_in = fight.round
    return False


def is_overtaken(fight: Fight, person: Person, course: Course) -> bool:
    """They have come upon as good a shot as they set out for, or its end has become much more dangerous."""
    if not fight.scratch.picture.has_gun or person.spot == course.start:
        return False
    if course.round < fight.round and exposure.danger_at(fight, course.end) > 2 * course.danger + prospects.LONG_SHOT:
        return exposure.danger_at(fight, person.spot) > 0
    harm = prospects.harm_at(fight, person.spot)
    if harm > course.harm and fight.turn.has_used(Fact.ATTACKED) and course.motive == Motive.ANY:
        return True
    is_as_good = harm >= worth.FAIR_HARM and harm >= course.harm
    return is_as_good and 2 * exposure.danger_at(fight, person.spot) <= 3 * exposure.danger_at(fight, course.end)


def has_fallen_through(fight: Fight, person: Person, course: Course) -> bool:
    """Of a way toward the enemy: there prove to be twice as many, or a third of their own side have gone since."""
    if course.motive == Motive.SAFETY or not spacing.closes(fight, person.spot, course.end):
        return False
    is_outmatched = fight.scratch.picture.enemies >= 2 * course.known and fight.scratch.picture.enemies > 2
    return is_outmatched or 3 * threats.own_strength(fight, person) <= 2 * course.friends


def has_been_reached(fight: Fight, course: Course) -> bool:
    """An enemy has come to within arm's length of the square from which they meant to shoot."""
    gap = threats.nearest_threat(fight, course.end)
    if not spacing.can_keep_clear(fight) or gap * gap > fight.ground.reach2:
        return False
    return all([fight.ground.gap2(then, course.end) > fight.ground.reach2 for then in course.enemies])


def waits_for_a_blast(fight: Fight, person: Person, course: Course) -> bool:
    """The end of their way is barred only until a grenade has gone off. Under heavy fire they cannot stand about."""
    if len(fight.fuses) == 0 or not blasts.in_danger(fight, course.end) or blasts.in_danger(fight, person.spot):
        return False
    is_fresh = fight.round <= max(course.round, person.memory.set_off_in) + courses.SETTLING
    return (
        is_fresh
        and exposure.danger_at(fight, person.spot) < teamwork.HEAVY_FIRE
        and prospects.harm_at(fight, course.end) > 0
    )


def still_stands(fight: Fight, person: Person, course: Course) -> bool:
    """Someone who has set out goes on while their reason stands."""
    picture, to_go = fight.scratch.picture, course.length_from(person.spot)
    if not courses.can_stop_at(fight, person, course.end) or (course.is_for_a_blow and picture.has_gun):
        return False
    if is_overtaken(fight, person, course) or (course.motive == Motive.STORM and person.untreated > course.wounds):
        return False
    is_to_shelter = course.motive == Motive.SAFETY and fight.ground.shelter[course.end] > 0
    if is_to_shelter and to_go <= fight.turn.left() * fight.rules.move:
        is_safer = exposure.danger_at(fight, course.end) <= exposure.danger_at(fight, person.spot)
        return is_safer or fight.ground.square == 0
    if course.round < fight.round and has_been_reached(fight, course):
        return False
    if course.round == fight.round:
        has_changed = picture.size > len(course.enemies) or (
            picture.enemies < course.known and person.spot == course.start
        )
        return not has_changed and (course.motive == Motive.COMPANY or prospects.harm_at(fight, course.end) > 0)
    is_new = fight.round < course.round + RETHINK
    if person.memory.waiting_since >= 0 and not is_new:
        return False
    has_fired = picture.has_gun and person.memory.attacked_in >= fight.round - 1
    if course.motive == Motive.ANY and has_fired and prospects.harm_at(fight, person.spot) >= worth.FAIR_HARM:
        # They set out for want of a shot, and now have one.
        return False
    is_as_good = course.motive == Motive.COMPANY or 2 * prospects.harm_at(fight, course.end) > course.harm
    if courses.is_as_foreseen(fight, course) and is_as_good:
        return True
    if exposure.danger_at(fight, person.spot) > 0 or (picture.has_gun and threats.are_coming(picture)):
        return False
    is_far_off = threats.nearest_threat(fight, person.spot) > prospects.CLOSE_QUARTERS
    return is_new and is_far_off and to_go > 4 * fight.rules.move
