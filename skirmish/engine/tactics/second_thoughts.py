"""When a choice of where to fight from still stands, and what would make someone think again."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.dice import mix
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.scratch.paths import SPOT_BITS
from skirmish.engine.scratch.picture import Picture
from skirmish.engine.state.course import Course
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import (
    courses,
    detours,
    first_aid,
    prospects,
    siting,
    threats,
)
from skirmish.engine.tactics.courses import RETHINK
from skirmish.engine.vocabulary import Fact

SETTLED: Final[i64] = 3
"""Someone who has stayed to fight weighs moving again in every third round, or as soon as their own view changes."""


def view_of(fight: Fight, person: Person, seen: Outlook, order: Order) -> i64:
    """A fingerprint of what would make someone who has chosen to stay and fight think again at once."""
    when = fight.round // SETTLED << 1 | i64(len(fight.fuses) > 0)
    when = (when << 1 | i64(first_aid.gives_up(fight, person))) << 2 | prospects.impatience(fight, person)
    view = (when << SPOT_BITS | person.spot) << SPOT_BITS | (seen.nearest + 1)
    own = ((order.verb << 7 | min(order.needs, i64(99))) << 10 | person.arm.weapon.index) << 8 | person.untreated
    own = (own << 1 | i64(person.arm.rounds > 0)) << 1 | i64(costs_a_shot(fight, person))
    return mix(view) ^ (own << 10 | seen.size)


def costs_a_shot(fight: Fight, person: Person) -> bool:
    """Whether a move would leave them no time to load and attack in this turn."""
    takes = 2 if person.arm.must_reload() and fight.turn.can_equip() else 1
    return fight.turn.left() <= takes and not fight.turn.has_used(Fact.ATTACKED)


def how_things_stand(fight: Fight, person: Person, old_goal: i64, may_idle: bool) -> i64:
    """A fingerprint of all that goes into the choice of a spot."""
    picture = fight.scratch.picture
    mood = ((picture.caution << 12 | picture.horizon) << 1 | i64(costs_a_shot(fight, person))) << 1 | i64(may_idle)
    mood = (mood << 1 | i64(len(fight.fuses) > 0)) << 1 | i64(courses.is_settling(fight, person))
    things = mix(threats.fingerprint(picture) ^ (mood << SPOT_BITS | person.spot))
    things = mix(things ^ (((old_goal + 1) << SPOT_BITS | (person.came_from + 1)) << 8 | len(person.camp.minefields)))
    unsettled = min(person.memory.changes_of_mind, i64(3)) << 2 | siting.restlessness(person)
    unsettled = unsettled << 1 | i64(detours.is_fluid(fight, person))
    things = mix(things ^ (courses.just_left(fight, person) << 5 | unsettled))
    if fight.obscured or fight.ground.square > 0:
        things = mix(things ^ (fight.round // RETHINK << 1 | i64(fight.round == 1)))
    return things ^ means_of(picture)


def means_of(picture: Picture) -> i64:
    things = (picture.wound_dm << 1 | i64(picture.presses_home)) << 1 | i64(picture.committed)
    things = things << 1 | i64(picture.outgunned)
    for index in range(picture.ways):
        means = picture.means[index]
        things = mix(
            things ^ (((means.weapon.index * 128 + means.liking) * 64 + means.least_dm) * 2048 + means.good_dm)
        )
    return things


def still_stands(fight: Fight, person: Person, course: Course) -> bool:
    """Someone who has set out goes on while their reason stands."""
    if not courses.can_stop_at(fight, person, course.end):
        return False
    if course.round == fight.round:
        sees_more = fight.scratch.picture.size > len(course.enemies) and fight.scratch.picture.has_gun
        return not sees_more and prospects.harm_at(fight, course.end) > 0
    is_new = fight.round < course.round + RETHINK
    if person.memory.waiting_since >= 0 and not is_new:
        return False
    if courses.is_as_foreseen(fight, course) and 2 * prospects.harm_at(fight, course.end) > course.harm:
        return True
    far_off = is_new and course.length_from(person.spot) > 4 * fight.rules.move
    is_met = fight.scratch.picture.has_gun and threats.are_coming(fight.scratch.picture)
    return far_off and not is_met and threats.danger_at(fight, person.spot) == 0
