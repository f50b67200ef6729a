"""Putting a gun away to join a friend's melee."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import knowledge, routing, targets
from skirmish.engine.rules.attacks import own_dm, range_dm
from skirmish.engine.rules.sight import within_reach
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.course import Course, Heading, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.tactics import company, courses, exposure, teamwork, threats, weapons
from skirmish.engine.vocabulary import NOTHING, NOWHERE, Act

JOINING: Final = "to join a melee"
RUSH: Final[i64] = 1500
"""Centimetres that they will go, if two turns are enough."""


def join_a_melee(fight: Fight, person: Person, seen: Outlook) -> bool:
    """They draw first, unless their gun is loaded."""
    course = courses.under_way(person, Heading.DETOUR)
    if course is not None and course.motive == Motive.MELEE and is_still_wanted(fight, person, seen, course):
        return courses.follow(fight, person, course) and fight.because(JOINING)
    spot = NOWHERE if fight.turn.moved else place_in_a_melee(fight, person, seen)
    if spot == NOWHERE or courses.crosses_mines(fight, person, spot):
        return False
    blade = best_blade(fight, person)
    if blade is not None and person.arm.weapon.fires and not person.arm.is_loaded() and fight.turn.can_equip():
        return fight.choice.use(Act.READY, NOTHING, blade) and fight.because(JOINING)
    course = courses.course_to(fight, person, Heading.DETOUR, spot)
    course.motive = Motive.MELEE
    return courses.follow(fight, person, course) and fight.because(JOINING)


def is_still_wanted(fight: Fight, person: Person, seen: Outlook, course: Course) -> bool:
    """Whoever has set out for one melee is not drawn off by another, nor by a shot on the way."""
    if seen.gap2 <= fight.ground.reach2 or course.round < fight.round - 1:
        return False
    threats.take_in(fight, person)
    return is_in_the_thick(fight, person, course.end) and courses.can_stop_at(fight, person, course.end)


def best_blade(fight: Fight, person: Person) -> Arm | None:
    best: Arm | None = None
    for arm in person.arms:
        is_a_blade = not arm.weapon.fires and targets.can_attack_with(arm)
        if is_a_blade and (best is None or own_dm(fight, person, arm.weapon) > own_dm(fight, person, best.weapon)):
            best = arm
    return best


def place_in_a_melee(fight: Fight, person: Person, seen: Outlook) -> i64:
    """The nearest from which to strike at an enemy who is upon a friend. NOWHERE if they do better to shoot."""
    if len(person.arms) < 2 or person.untreated > 0 or seen.gap2 <= fight.ground.reach2:
        return NOWHERE
    if not would_sooner_strike(fight, person, seen) or not teamwork.has_a_friend_in_a_melee(fight, person):
        return NOWHERE
    threats.take_in(fight, person)
    paths, farthest = fight.scratch.paths, min(RUSH, 2 * fight.turn.allowance * routing.stride(fight, person))
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] <= farthest:
            if (
                spot != person.spot
                and is_in_the_thick(fight, person, spot)
                and courses.can_stop_at(fight, person, spot)
            ):
                return spot if is_worth_the_fire(fight, person, spot) else NOWHERE
            courses.spread(fight, person, spot)
        spot = paths.next()
    return NOWHERE


def is_worth_the_fire(fight: Fight, person: Person, spot: i64) -> bool:
    """Nobody runs under more guns to strike at one enemy."""
    return exposure.gunfire_at(fight, spot) <= exposure.gunfire_at(fight, person.spot) + company.FORLORN


def would_sooner_strike(fight: Fight, person: Person, seen: Outlook) -> bool:
    """A hand weapon would be of much more help than their gun. A fair shot that is loaded goes first."""
    blade, shot, is_slow = best_blade(fight, person), targets.NO_SHOT, True
    if blade is None or (person.arm.weapon.fires and weapons.has_just_drawn(fight, person)):
        return False
    has_no_room = seen.nearest == NOWHERE and person.memory.held_back_for >= weapons.SHUT_OUT
    # The outnumbered do better to keep to a narrow way.
    has_no_room = has_no_room and person.camp.standing >= knowledge.known_enemies(person.camp)
    for arm in person.arms:
        if arm.weapon.fires and targets.can_attack_with(arm) and not has_no_room:
            # Out of sight, they expect some cover in the way.
            needs = targets.needs_at(fight, person, arm.weapon, -1)
            needs = needs if seen.nearest == NOWHERE else targets.needs_with(fight, person, seen, arm)
            is_one_shot = arm is person.arm and arm.weapon.magazine == 1
            if arm.is_loaded() and needs <= FAIR_SHOT + i64(is_one_shot):
                return False
            if fight.ground.square > 0 and fight.setup.dark_dm < 0 and arm.is_loaded():
                # In the dark, a few steps would do as much for the shot.
                needs = min(needs, targets.needs_at(fight, person, arm.weapon, range_dm(fight, arm.weapon, 0)))
            shot, is_slow = min(shot, needs), is_slow and arm.weapon.magazine == 1
    blow = targets.needs_at(fight, person, blade.weapon, 0)
    margin = weapons.MUCH_BETTER - i64(is_slow and fight.turn.allowance == 1) - i64(not person.arm.weapon.fires)
    return targets.has_gun(person) and blow <= FAIR_SHOT and blow + margin <= shot


def is_in_the_thick(fight: Fight, person: Person, spot: i64) -> bool:
    picture, friends = fight.scratch.picture, person.camp.occupied
    for index in range(picture.size):
        threat = picture.threats[index]
        is_in_reach = threat.seen and threat.worth >= threats.FIT and within_reach(fight, spot, threat.spot)
        # Against a gunman it is no melee, and not worth a whole turn's walk.
        is_in_reach = is_in_reach and (
            fight.turn.allowance > 1 or not threat.weapon.fires or threat.weapon.magazine == 1
        )
        upon: i64 = 0
        for slot in range(friends.size if is_in_reach else i64(0)):
            upon += friends.count[friends.spots[slot]] if within_reach(fight, friends.spots[slot], threat.spot) else 0
        # Against one who is already outmatched, they do better to shoot at the others.
        if upon > 0 and (threat.presses or not picture.is_pressed or upon * threats.FIT < 2 * threat.weight):
            return True
    return False
