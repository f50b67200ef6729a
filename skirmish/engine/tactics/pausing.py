"""Whether someone who is on their way to a spot stops to attack, or runs on."""

from mypy_extensions import i64

from skirmish.engine.rules import melee, routing, targets
from skirmish.engine.rules.attacks import can_aim
from skirmish.engine.rules.sight import outlook, people_in
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.course import Course
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, forecast, prospects, threats, weapons
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import BEST_2D6, Fact


def stops_here(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """To attack, or for good."""
    may_stop = person.memory.goes_on_at != fight.actions and not dashes(fight, person, course, trail)
    if may_stop and fires_instead(fight, person, course):
        person.memory.stopped_at = fight.actions
        return True
    if would_be_stranded(fight, person, course, trail):
        person.memory.course = None
        return True
    return False


def is_exposed(fight: Fight, spot: i64, course: Course) -> bool:
    """At close quarters a shot comes before a dash."""
    worse = 2 * exposure.danger_at(fight, spot) > 3 * exposure.danger_at(fight, course.end)
    return worse and threats.nearest_threat(fight, spot) > CLOSE


def dashes(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Nobody stops in the open for a poor shot if the whole turn would take them across it."""
    left = fight.turn.left()
    if trail.size == 0 or courses.moves_to_go(fight, person, course) != left:
        return False
    shot = prospects.harm_at(fight, person.spot) % prospects.AS_ORDERED
    return forecast.is_worth_a_dash(fight, shot, fight.scratch.picture.halts[left - 1], course.end)


def would_be_stranded(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Nor do they begin with their last action what they could cross in one dash."""
    turn = fight.turn
    if turn.left() > 1 or turn.moved or not turn.has_used(Fact.ATTACKED) or trail.size == 0:
        return False
    if not courses.is_within(fight, person, course, turn.allowance):
        return False
    worse = exposure.danger_at(fight, trail.end) > exposure.danger_at(fight, person.spot)
    return worse and is_exposed(fight, trail.end, course)


def fires_instead(fight: Fight, person: Person, course: Course) -> bool:
    """Someone who can both move and attack in a turn does both, and attacks from the better of the two spots."""
    turn = fight.turn
    is_out_of_reach = not fight.scratch.picture.has_gun and outlook(fight, person).gap2 > fight.ground.reach2
    if turn.has_used(Fact.ATTACKED) or is_out_of_reach:
        return False
    if not fight.scratch.picture.has_gun and melee.is_engaged(fight, person):
        # A blow would hold them in a melee that they mean to leave.
        return False
    if turn.left() == 1 and not turn.moved:
        return keeps_a_shot_in_hand(fight, person, course)
    needs = targets.best_needs(fight, person)
    if needs > BEST_2D6 and (needs == targets.NO_SHOT or not is_worth_pinning(fight, person)):
        return False
    must_stop_to_load = person.arm.weapon.magazine == 1 and turn.allowance < 3
    if must_stop_to_load and (needs > FAIR_SHOT or is_exposed(fight, person.spot, course)):
        # The reloading would take their move, and they would never get there.
        return False
    if not courses.leaves_an_action(fight, person, course):
        # The longest of shots is not worth more time in the open.
        return needs < BEST_2D6 or not is_exposed(fight, person.spot, course) or fight.scratch.picture.pinned > 0
    here, there = prospects.harm_at(fight, person.spot), prospects.harm_at(fight, course.end)
    # On a longer way, much may happen before they get their shot.
    return there < (here if needs > FAIR_SHOT or courses.is_within(fight, person, course, 1) else 3 * here // 2)


def keeps_a_shot_in_hand(fight: Fight, person: Person, course: Course) -> bool:
    """With one action, each move costs a shot. A fair one is not given up twice, but to get out of heavy fire."""
    picture, needs = fight.scratch.picture, targets.best_needs(fight, person)
    if (
        not picture.has_gun
        or course.length_from(person.spot) <= routing.stride(fight, person)
        or threats.are_pinned(picture)
    ):
        return False
    is_pinning = person.arm.weapon.automatic and prospects.impatience(fight, person) < prospects.MOST_IMPATIENCE
    if needs > (BEST_2D6 if is_pinning else FAIR_SHOT) or person.arm.must_reload():
        return False
    return exposure.danger_at(fight, person.spot) <= 2 * exposure.danger_at(fight, course.end)


def is_worth_pinning(fight: Fight, person: Person) -> bool:
    seen = outlook(fight, person)
    for index in range(seen.size):
        if any([fight.people[each].suppressed for each in people_in(fight, seen.sighted[index])]):
            return False
    if not person.arm.weapon.automatic and has_a_gunner_on(fight, person, seen.nearest):
        return False
    return weapons.could_suppress(fight, person, person.arm, seen.nearest)


def has_a_gunner_on(fight: Fight, person: Person, spot: i64) -> bool:
    for friend in fight.people:
        is_firing = friend.camp is person.camp and friend.can_fight() and friend.memory.attacked_in >= fight.round - 1
        if (
            is_firing
            and friend.arm.weapon.automatic
            and friend.readiness > 0
            and can_aim(fight, friend, friend.arm.weapon, spot)
        ):
            return True
    return False
