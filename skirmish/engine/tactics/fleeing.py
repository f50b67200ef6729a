"""Getting away: withdrawing under orders, and what people do once they have broken."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import morale, routing, vehicles
from skirmish.engine.rules.sight import outlook, sees
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import courses, evading, exposure, prospects, threats, travel, yielding
from skirmish.engine.terrain.ground import Place
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import NOTHING, NOWHERE, Act

CLEAR_AWAY: Final[i64] = 3000
"""Centimetres from the enemy at which someone who is out of sight has got away."""
WIDE_BERTH: Final[i64] = 500
"""Nobody runs closer than this to an enemy to get past them."""
WORTH_HIDING: Final[i64] = 4000
WORTH_LEAVING: Final[i64] = 10_000
WORTH_GETTING_UP: Final[i64] = 300
"""Centimetres that someone will run to be out of sight, and to be off the map; and the least gain worth a move."""
MOST_SPOTS: Final[i64] = 1500


def withdraw(fight: Fight, person: Person, order: Order) -> bool:
    """Off the field by the place named, or by their exit. With neither, only away from the enemy."""
    exit = order.place or person.profile.exit
    if exit is not None:
        going = leave_by(fight, person, exit, Act.LEAVE)
    elif person.camp.neutral and person.side.setup.joins_when is None and fight.ground.has_edge:
        going = get_out(fight, person)
    else:
        going = threats.take_in(fight, person).size > 0 and run_away(fight, person, False)
    if going and not person.camp.neutral:
        person.memory.running, person.camp.memory.mixed = True, True
    return going


def break_off(fight: Fight, person: Person) -> bool:
    """From a lost cause, and for good, unless an enemy comes close enough to be fought."""
    memory, seen = person.memory, outlook(fight, person)
    if not memory.leaving:
        memory.leaving = yielding.reason_to_leave(fight, person, seen)
    elif seen.gap2 <= threats.POINT_BLANK * threats.POINT_BLANK:
        memory.leaving = ""
    if not memory.leaving:
        return False
    threats.take_in(fight, person)
    memory.running, person.camp.memory.mixed = True, True
    fight.because(memory.leaving)
    if get_away(fight, person, seen, Act.LEAVE):
        return True
    # They can get no farther off.
    if seen.nearest == NOWHERE and is_safe(fight, person):
        return fight.choice.take(Act.LEAVE, NOTHING)
    # With no way off, they are not to turn about in every round.
    person.camp.memory.gained_in = (
        fight.round if memory.leaving == yielding.CALLED_OFF else person.camp.memory.gained_in
    )
    gives_up, memory.leaving = memory.leaving == yielding.BEATEN and person.order_list.gives_up, ""
    return gives_up and fight.choice.take(Act.SURRENDER, NOTHING)


def get_out(fight: Fight, person: Person) -> bool:
    """Bystanders who will never join in leave the map if they can do so safely."""
    if fight.ground.edge[person.spot]:
        return fight.choice.take(Act.LEAVE, NOTHING)
    if threats.take_in(fight, person).size == 0:
        return False
    return run_away(fight, person, True) or not fight.because("keeping their head down")


def leave_by(fight: Fight, person: Person, exit: Place, act: i64) -> bool:
    """Not while an enemy holds it, nor by a vehicle that is not there."""
    if vehicles.has_gone(fight, exit.spots[0]):
        return False
    if fight.around.is_vacant(exit.spots[0]) and travel.has_reached(fight, person, exit):
        return not fight.because("waiting to be picked up")
    if travel.has_reached(fight, person, exit):
        if not routing.is_barred(fight, person, person.spot if exit.holds[person.spot] else exit.spots[0]):
            return fight.choice.take(act, NOTHING)
        fight.because("the enemy holds the way out")
    return not exit.holds[person.spot] and travel.go_to(fight, person, exit)


def run_away(fight: Fight, person: Person, for_good: bool) -> bool:
    """To somewhere out of sight and far from the enemy. Those who are not leaving `for_good` lie low once safe."""
    course = courses.under_way(person, Heading.RUN)
    if course is not None and courses.is_as_foreseen(fight, course) and courses.follow(fight, person, course):
        return True
    refuge = NOWHERE if not for_good and is_safe(fight, person) else best_refuge(fight, person, for_good)
    if refuge == NOWHERE:
        return False
    return courses.follow(fight, person, courses.course_to(fight, person, Heading.RUN, refuge))


def is_safe(fight: Fight, person: Person) -> bool:
    """Out of sight, or for a bystander in any cover, and not close to the enemy."""
    cover = exposure.cover_at(fight, person.spot)
    hidden = cover == NO_LINE or (cover > 0 and person.camp.neutral)
    return hidden and threats.nearest_threat(fight, person.spot) > CLOSE


def safety_at(fight: Fight, person: Person, spot: i64, for_good: bool) -> i64:
    """In centimetres of running."""
    if for_good and fight.ground.edge[spot]:
        # From there they are gone, so one edge is as good as another.
        return WORTH_HIDING + 3 * CLEAR_AWAY + WORTH_LEAVING
    cover, clearance = exposure.cover_at(fight, spot), threats.nearest_threat(fight, spot)
    safety = 3 * min(clearance, CLEAR_AWAY if for_good or cover > 0 else 3 * CLEAR_AWAY)
    return safety + (WORTH_HIDING if cover == NO_LINE or (cover > 0 and person.camp.neutral) else i64(0))


def best_refuge(fight: Fight, person: Person, for_good: bool) -> i64:
    paths = fight.scratch.paths
    fight.scratch.picture.caution = prospects.CAUTION >> 1 if fight.ground.square > 0 else i64(0)
    berth = min(WIDE_BERTH, threats.nearest_threat(fight, person.spot))
    # Someone who is already well clear has only to go on, and any step will do.
    is_clear = for_good and threats.nearest_threat(fight, person.spot) >= CLEAR_AWAY and is_safe(fight, person)
    chosen = NOWHERE
    best = safety_at(fight, person, person.spot, for_good) + (-fight.rules.move if is_clear else WORTH_GETTING_UP)
    courses.begin(fight, person, person.spot)
    spot, spots_left = paths.next(), MOST_SPOTS
    safest = WORTH_HIDING + (3 * CLEAR_AWAY + WORTH_LEAVING if for_good else 9 * CLEAR_AWAY)
    safest -= WORTH_LEAVING if for_good and not fight.ground.has_edge else i64(0)
    while spot != NOWHERE and spots_left > 0 and safest - paths.cost[spot] > best:
        if threats.nearest_threat(fight, spot) >= berth:
            score = safety_at(fight, person, spot, for_good) - paths.cost[spot]
            if score > best and spot != person.spot and courses.can_stop_at(fight, person, spot):
                chosen, best = spot, score
            courses.spread(fight, person, spot)
        spot, spots_left = paths.next(), spots_left - 1
    return chosen


def flee(fight: Fight, person: Person) -> bool:
    """Someone who has broken gives up to a stronger enemy close by, or else runs. The cornered surrender or cower."""
    seen = outlook(fight, person)
    if seen.gap2 <= fight.rules.surrender_reach2 and morale.is_outmatched(fight, person, seen):
        return fight.choice.take(Act.SURRENDER, NOTHING)
    if evading.evade(fight, person):
        return True
    threats.take_in(fight, person)
    if get_away(fight, person, seen, Act.FLEE):
        return True
    if not has_friends_fighting(fight, person):
        slips_off = person.memory.just_arrived and is_safe(fight, person)
        return fight.choice.take(Act.FLEE if slips_off else Act.SURRENDER, NOTHING)
    if seen.gap2 <= fight.rules.surrender_reach2 and not has_a_friend_at_hand(fight, person):
        return fight.choice.take(Act.SURRENDER, NOTHING)
    return not fight.because("cowering")


def get_away(fight: Fight, person: Person, seen: Outlook, act: i64) -> bool:
    """The next move off the field, or the act of leaving it. False if they are cornered."""
    exit = person.profile.exit
    if exit is not None and is_clear_of_the_enemy(fight, person, exit) and leave_by(fight, person, exit, act):
        return True
    if has_got_away(fight, person, seen):
        return fight.choice.take(act, NOTHING)
    if run_away(fight, person, True):
        return True
    # A map of positions is only a sketch, and anyone who is not at close quarters can run off it.
    return fight.ground.square == 0 and seen.gap2 > fight.rules.surrender_reach2 and fight.choice.take(act, NOTHING)


def is_clear_of_the_enemy(fight: Fight, person: Person, exit: Place) -> bool:
    """Whether their next move toward an exit would not take them in among the enemy."""
    if exit.holds[person.spot] or not routing.plan(fight, person, travel.spot_in(fight, person, exit)):
        return True
    trail, berth = fight.choice.trail, min(WIDE_BERTH, threats.nearest_threat(fight, person.spot))
    for index in range(trail.size):
        if threats.nearest_threat(fight, trail.hops[index].to) < berth:
            return False
    return True


def has_got_away(fight: Fight, person: Person, seen: Outlook) -> bool:
    if fight.ground.edge[person.spot]:
        return True
    if seen.nearest != NOWHERE:
        return False
    return fight.ground.square == 0 or (
        person.memory.just_arrived and threats.nearest_threat(fight, person.spot) >= CLEAR_AWAY
    )


def has_friends_fighting(fight: Fight, person: Person) -> bool:
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight():
            return True
    return person.camp.awaited > 0


def has_a_friend_at_hand(fight: Fight, person: Person) -> bool:
    """One who is still fighting, in sight and close by."""
    lines = fight.ground.lines(person.spot)
    for friend in fight.people:
        is_near = (
            friend.camp is person.camp and friend.can_fight() and fight.ground.gap(person.spot, friend.spot) <= CLOSE
        )
        if is_near and sees(fight, lines, friend.spot):
            return True
    return False
