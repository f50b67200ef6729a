"""Getting through locked doors: who does it, and whether quietly."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import blasts, locks
from skirmish.engine.state.course import Course
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.rows import Hop
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import BEST_2D6, NEVER, NOBODY, NOTHING, Act

NO_WAY: Final[i64] = -1
WAYS_TO_THROW: Final = (36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1)
"""Out of 36, by what the dice need."""
WAKING_THE_HOUSE: Final[i64] = 8000
"""Centimetres that raiders will go round, sooner than force a door."""
AT_HAND: Final[i64] = 3000
PATIENCE: Final[i64] = 8
"""How near a friend must be to be left a lock, and for how many rounds with no try at it."""


def is_quiet(fight: Fight, person: Person) -> bool:
    """As far as they can tell, the enemy's guards suspect nothing."""
    if not fight.setup.guarded or fight.around.alarm_at != NOTHING or person.camp.memory.was_loud:
        return False
    for side in fight.sides:
        if fight.setup.has_guards[side.index] and fight.camps[side.camp].opposes(person.camp):
            return not fight.setup.has_guards[person.side.index]
    return False


def chance(fight: Fight, person: Person, door: i64, by_force: bool) -> i64:
    """Of one try, out of 36."""
    if (
        not person.can_fight()
        or not person.is_aware()
        or person.camp.neutral
        or not (by_force or locks.can_pick(person))
    ):
        return 0
    needs = locks.needs(fight, door, by_force) - locks.begin(fight, person, by_force).dm
    return i64(0) if needs > BEST_2D6 else i64(WAYS_TO_THROW[max(i64(0), needs)])


def uses_force(fight: Fight, person: Person, door: i64) -> bool:
    picking = chance(fight, person, door, False)
    return picking == 0 or (not is_quiet(fight, person) and chance(fight, person, door, True) > picking)


def own_cost(fight: Fight, person: Person, spot: i64, door: i64) -> i64:
    """In centimetres of walking, or NO_WAY."""
    if not locks.keeps_out(fight, person, spot, door):
        return 0
    by_force = uses_force(fight, person, door)
    ways = chance(fight, person, door, by_force)
    if ways == 0:
        return NO_WAY
    return 36 * fight.rules.move // ways + (WAKING_THE_HOUSE if by_force and is_quiet(fight, person) else i64(0))


def best_friend(fight: Fight, person: Person, spot: i64, door: i64) -> i64:
    """Whoever would be through soonest, of friends nearby who are going the same way. NOBODY if none could."""
    chosen, least = NOBODY, NO_WAY
    for friend in fight.people:
        is_with_them = friend.camp is person.camp and friend is not person and friend.can_fight()
        if is_with_them and friend.order_list.seeks and fight.ground.gap(person.spot, friend.spot) <= AT_HAND:
            cost = own_cost(fight, friend, spot, door) if friend.is_aware() else NO_WAY
            is_better = chosen == NOBODY or cost < least or (cost == least and friend.key < fight.people[chosen].key)
            if cost != NO_WAY and is_better:
                chosen, least = friend.index, cost
    return chosen


def cost_of(fight: Fight, person: Person, spot: i64, hop: Hop) -> i64:
    """What a lock adds to a step, or NO_WAY."""
    if not locks.stops(fight, person, spot, hop):
        return 0
    friend = stands_back_for(fight, person, spot, hop.door)
    return own_cost(fight, person if friend == NOBODY else fight.people[friend], spot, hop.door)


def stands_back_for(fight: Fight, person: Person, spot: i64, door: i64) -> i64:
    """A friend who would do much better, and has not kept them waiting too long. Otherwise NOBODY."""
    since = person.memory.at_a_lock_since
    has_waited = since != NEVER and fight.round > max(since, person.camp.memory.tried_a_lock_in) + PATIENCE
    friend = NOBODY if has_waited or not person.is_aware() else best_friend(fight, person, spot, door)
    if friend == NOBODY:
        return NOBODY
    own = own_cost(fight, person, spot, door)
    return friend if own == NO_WAY or 2 * own_cost(fight, fight.people[friend], spot, door) <= own else NOBODY


def steps_before_waiting(fight: Fight, person: Person, course: Course) -> i64:
    """As they near a lock that is left to a friend, they keep behind that friend. NOTHING if there is none such."""
    first, here = course.next_from(person.spot), person.spot
    for index in range(first, len(course.hops)):
        hop = course.hops[index]
        if locks.stops(fight, person, here, hop):
            friend = stands_back_for(fight, person, here, hop.door)
            if friend == NOBODY:
                return NOTHING
            costs = fight.ground.routes_to(here).costs
            nearest, steps = min(i64(costs[fight.people[friend].spot]), 2 * fight.rules.move), i64(0)
            while first + steps < index and i64(costs[course.hops[first + steps].to]) > nearest:
                steps += 1
            return steps
        here = hop.to
    person.memory.at_a_lock_since = NEVER
    return NOTHING


def wait(fight: Fight, person: Person) -> bool:
    """Always false."""
    if person.memory.at_a_lock_since == NEVER:
        person.memory.at_a_lock_since = fight.round
    person.memory.at_a_lock_in = fight.round
    return not fight.because("leaving the lock to a friend")


def open_door(fight: Fight, person: Person, door: i64) -> bool:
    """One that they stand at, in whatever way it takes. The broken can only run through."""
    if person.broken or not fight.turn.can_equip() or shields(fight, person.spot):
        return False
    if not locks.keeps_out(fight, person, person.spot, door):
        return fight.choice.take(Act.OPEN, door)
    by_force = uses_force(fight, person, door)
    return chance(fight, person, door, by_force) > 0 and fight.choice.take(
        Act.FORCE if by_force else Act.PICK_LOCK, door
    )


def shields(fight: Fight, spot: i64) -> bool:
    """A shut door is all that stands between a spot and a live grenade."""
    for fuse in fight.fuses:
        is_near = fight.ground.gap(fuse.spot, spot) <= fuse.weapon.blast and not fuse.weapon.indirect
        if is_near and i64(fight.ground.lines(fuse.spot).cover[spot]) != NO_LINE:
            return not blasts.in_danger(fight, spot)
    return False
