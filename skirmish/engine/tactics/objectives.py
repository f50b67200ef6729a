"""Making for an objective: when to march, when to run for it, and when to fight first."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import knowledge, routing, targets, vehicles
from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.sight import outlook, sees
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Aim
from skirmish.engine.tactics import (
    courses,
    escorting,
    exposure,
    first_aid,
    halting,
    prospects,
    relief,
    stakes,
    teamwork,
    threats,
    travel,
)
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE, Act, Fact

WORTH_THE_RISK: Final[i64] = 250
"""The most that the way may draw, in thousandths of a hit, for someone who could fight instead."""
TO_SPARE: Final[i64] = 3
"""Rounds that are allowed for being pinned on the way, when time is running out."""
ALL_QUIET: Final[i64] = 4
"""Rounds without a shot, after which those who have found nothing better to do take their chance."""
HOME_STRAIGHT: Final[i64] = 3
"""Moves from the place, within which nobody waits for an escort."""
UPON_THEM: Final[i64] = 300


def make_for(fight: Fight, person: Person, aim: Aim) -> bool:
    if person.memory.leaving or vehicles.has_gone(fight, aim.place.spots[0]):
        return False
    picture, spot = threats.take_in(fight, person), travel.spot_in(fight, person, aim.place)
    if fight.around.is_vacant(spot) and escorting.way_to(fight, aim, person.spot) <= HOME_STRAIGHT * fight.rules.move:
        return waits_for_it(fight, person, aim)
    if travel.has_reached(fight, person, aim.place):
        if aim.prize is not None:
            return keeps_to_it(fight, person, "")
        return not is_in_trouble(fight, person) and keeps_to_it(fight, person, "")
    if aim.holds and picture.enemies > 0 and not is_free(fight, spot):
        # There is no room for them, and a fight to be had.
        return False
    picture.caution = prospects.CAUTION
    if (ward_at := escorting.ward_under_fire(fight, person, aim)) != NOWHERE:
        return turns_back_to(fight, person, ward_at)
    course = courses.find(fight, person, Heading.DETOUR, spot) if picture.size > 0 else None
    to_go = (
        i64(fight.ground.routes_from(person.spot).costs[spot]) if course is None else course.length_from(person.spot)
    )
    is_barred = (picture.size > 0 and course is None) or is_taken(fight, person, spot)
    wins_now = not is_barred and would_count(fight, person, aim, to_go)
    if not (aim.is_for(person.index) and (wins_now or is_short_of_time(fight, person, aim, spot, to_go))):
        if has_other_business(fight, person, aim, spot):
            return False
        in_trouble = is_in_trouble(fight, person)
        if in_trouble and (course is None or not breaks_off(fight, person, aim, course)):
            return False
        if course is not None and is_too_dear(fight, person, course):
            return teamwork.wait(fight, person, "the way is under the enemy's guns")
        if fight.turn.moved and to_go > CLOSE and (not in_trouble or has_a_parting_shot(fight, person)):
            # At a move a round, they keep together.
            return keeps_to_it(fight, person, "")
        is_home = escorting.must_get_there(fight, person, aim) and to_go <= HOME_STRAIGHT * fight.rules.move
        if not is_home and (why := escorting.reason_to_wait(fight, person, aim)):
            return waits(fight, person, why)
    if goes_toward(fight, person, aim, course):
        if aim.holds and fight.choice.act == Act.MOVE and fight.ground.square > 0:
            halting.on_sight(fight, person, fight.choice.trail, CLOSE)
        return not keeps_to_it(fight, person, "")
    return False


def goes_toward(fight: Fight, person: Person, aim: Aim, course: Course | None) -> bool:
    if course is not None and courses.follow(fight, person, course):
        return True
    mark = escorting.mark_to_make_for(fight, person, aim) if course is None else NOWHERE
    return (mark != NOWHERE and travel.go(fight, person, mark)) or travel.go_to(fight, person, aim.place)


def turns_back_to(fight: Fight, person: Person, ward_at: i64) -> bool:
    """An escort stays to fight for someone who is under attack. They go back if they can see neither them nor a foe."""
    if outlook(fight, person).nearest != NOWHERE or sees(fight, fight.ground.lines(ward_at), person.spot):
        return False
    is_going = fight.turn.moved or is_off_to_fight(fight, person)
    return (
        not is_going and travel.go(fight, person, ward_at) and fight.because("turning back for those whom they escort")
    )


def is_off_to_fight(fight: Fight, person: Person) -> bool:
    return courses.under_way(person, Heading.FIGHT) is not None or person.memory.went_for_it_in >= fight.round - 1


def waits_for_it(fight: Fight, person: Person, aim: Aim) -> bool:
    """For a vehicle: in the nearest cover that is a short dash from where it will stop, or else where they are."""
    ground, keeps = fight.ground, keeps_to_it(fight, person, "waiting to be picked up")
    if ground.shelter[person.spot] > 0 and not fight.around.is_vacant(person.spot):
        return keeps
    if fight.scratch.picture.enemies > 0 and (outlook(fight, person).cover > 0 or ground.square > 0):
        return keeps
    onward, outward = ground.routes_to(aim.place.spots[0]).costs, ground.routes_from(person.spot).costs
    chosen, dash = NOWHERE, HOME_STRAIGHT * fight.rules.move
    for spot in range(ground.size):
        if ground.shelter[spot] > 0 and i64(onward[spot]) <= dash and i64(outward[spot]) <= 2 * dash:
            is_open = not fight.around.is_vacant(spot) and courses.can_stop_at(fight, person, spot)
            chosen = spot if is_open and (chosen == NOWHERE or outward[spot] < outward[chosen]) else chosen
    return chosen != NOWHERE and travel.go(fight, person, chosen)


def has_other_business(fight: Fight, person: Person, aim: Aim, spot: i64) -> bool:
    """A wound to see to, a move that they are making for the sake of the fight, or an enemy who has the place."""
    if fight.scratch.picture.enemies == 0 or fight.lies_in_wait(person) or aim.prize is not None:
        return False
    if fight.turn.moved and person.memory.made_for_aim_in != fight.round:
        return True
    if first_aid.is_mending(fight, person) or is_taken(fight, person, spot):
        return True
    if not aim.holds:
        return False
    is_fighting = courses.under_way(person, Heading.FIGHT) is not None or courses.came_for_a_shot(fight, person)
    return is_fighting or threats.nearest_threat(fight, spot) <= CLOSE


def is_taken(fight: Fight, person: Person, spot: i64) -> bool:
    """On a grid, by an enemy, which leaves them nowhere in the place to stand."""
    return fight.ground.square > 0 and person.camp.reported.count[spot] > 0


def is_in_trouble(fight: Fight, person: Person) -> bool:
    picture = fight.scratch.picture
    if picture.enemies == 0 or fight.lies_in_wait(person):
        return False
    return picture.engaged or max(person.set_upon_in, person.camp.memory.threatened_in) >= fight.round - 1


def must_not_leave(fight: Fight, person: Person) -> bool:
    """They are at their objective, and either count there already or could not get back in time."""
    aim = person.order_list.aim
    if aim is None or not aim.place.holds[person.spot] or not aim.is_for(person.index):
        return False
    if aim.prize is not None or fight.around.is_vacant(person.spot):
        return False
    return not aim.holds or fight.round + TO_SPARE >= stakes.deadline(fight)


def keeps_to_it(fight: Fight, person: Person, why: str) -> bool:
    """Always false. For the rest of this turn, they go nowhere else."""
    person.memory.made_for_aim_in = fight.round
    return not fight.because(why)


def waits(fight: Fight, person: Person, why: str) -> bool:
    return keeps_to_it(fight, person, why) or relief.steps_aside(fight, person)


def would_count(fight: Fight, person: Person, aim: Aim, to_go: i64) -> bool:
    """This turn would get them there, and that is all that is asked of them."""
    if aim.holds or fight.around.is_vacant(aim.place.spots[0]) or not escorting.must_get_there(fight, person, aim):
        return False
    return to_go <= fight.turn.left() * routing.stride(fight, person)


def is_short_of_time(fight: Fight, person: Person, aim: Aim, spot: i64, to_go: i64) -> bool:
    # A place that is to be held must be cleared in any case, so they do not count on going round the enemy.
    to_go = min(to_go, i64(fight.ground.routes_from(person.spot).costs[spot])) if aim.holds else to_go
    return fight.round + to_go // routing.stride(fight, person) + TO_SPARE >= stakes.time_to_reach(fight, spot)


def breaks_off(fight: Fight, person: Person, aim: Aim, course: Course) -> bool:
    """Whether to leave a fight for it. There is no hurry to enter a place that need only be held at the end."""
    gap2 = outlook(fight, person).gap2
    if aim.prize is not None:
        # They have what they came for, and nothing to stay for.
        return gap2 > UPON_THEM * UPON_THEM or (escorting.must_get_there(fight, person, aim) and fight.turn.left() > 1)
    if gap2 <= UPON_THEM * UPON_THEM or not escorting.must_get_there(fight, person, aim):
        return False
    if escorting.is_escorted(fight, person, aim):
        is_home = course.length_from(person.spot) <= HOME_STRAIGHT * fight.rules.move
        return is_home and courses.fire_along(fight, person, course) <= WORTH_THE_RISK
    if not aim.holds:
        return True
    if not targets.has_gun(person) and (gap2 <= CLOSE * CLOSE or teamwork.has_a_friend_in_a_melee(fight, person)):
        return False
    if exposure.danger_at(fight, course.end) > exposure.danger_at(fight, person.spot):
        return False
    return is_within_two_turns(fight, person, course) and knowledge.overlooks(fight, person.camp, course.end)


def is_within_two_turns(fight: Fight, person: Person, course: Course) -> bool:
    return courses.is_within(fight, person, course, 2 * fight.turn.allowance)


def has_a_parting_shot(fight: Fight, person: Person) -> bool:
    is_last = fight.turn.left() == 1 and not fight.turn.has_used(Fact.ATTACKED)
    return is_last and targets.best_needs(fight, person) <= FAIR_SHOT


def is_too_dear(fight: Fight, person: Person, course: Course) -> bool:
    """A dash that this turn will finish is always made."""
    if courses.is_within(fight, person, course, fight.turn.left()):
        return False
    has_a_shot = targets.has_gun(person) and targets.best_needs(fight, person) <= BEST_2D6
    if not has_a_shot and is_within_two_turns(fight, person, course):
        return False
    if teamwork.has_waited(fight, person) and fight.round > fight.last_shot_in + ALL_QUIET:
        return False
    return courses.fire_along(fight, person, course) > WORTH_THE_RISK * fight.turn.allowance
