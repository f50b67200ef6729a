"""Which weapon to use."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.rules.attacks import own_dm
from skirmish.engine.rules.sight import outlook, people_in, sees
from skirmish.engine.rules.throws import begin_task
from skirmish.engine.scratch.outlook import CLOSE, UNSEEN, Outlook
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm, Weapon
from skirmish.engine.tactics import breaching, courses, teamwork, threats
from skirmish.engine.tactics.marks import have_broken
from skirmish.engine.vocabulary import BEST_2D6, NEVER, NOWHERE, Fact, Harm

MUCH_BETTER: Final[i64] = 2
"""On the dice. A weapon that is this much better is worth a whole turn to draw."""
SHUT_OUT: Final[i64] = 2
"""Rounds of finding no way into a melee, after which they would sooner shoot."""
WORTH_THROWING: Final = 9
"""Grenades are few, so none goes at an enemy on a throw that needs more than this."""


def best_arm(fight: Fight, person: Person, seen: Outlook) -> Arm | None:
    """The best for the range, allowing for the time that it takes to draw and load. None if nothing reaches."""
    in_melee = targets.has_gun(person) and is_in_melee(fight, seen)
    at_hand, has_time = seen.gap2 <= fight.ground.reach2, fight.turn.left() > 1
    if at_hand and have_broken(fight, seen, fight.ground.reach2):
        at_hand = have_broken(fight, seen, UNSEEN - 1)
    # A turn is well spent on a better gun if it would go on reloading anyway, or the shooting is dragging on.
    if not at_hand:
        has_time = has_time or person.arm.must_reload() or person.memory.poor_shots >= 2
        has_time = has_time or targets.needs_with(fight, person, seen, person.arm) > BEST_2D6
    best: Arm | None = None
    least = targets.NO_SHOT
    best_needs = targets.NO_SHOT
    for arm in person.arms:
        needs = targets.needs_with(fight, person, seen, arm)
        if needs == targets.NO_SHOT or keeps_blade(fight, person, seen, arm) or not (at_hand or arm.weapon.fires):
            continue
        # In halves of a point on the dice. Shots that cannot hit are alike, unless the time is free.
        cost = 2 * (needs if needs <= BEST_2D6 else max(BEST_2D6 + MUCH_BETTER, needs + 1 if has_time else i64(0)))
        cost += i64(0) if arm is person.arm else i64(1) if has_time else 2 * MUCH_BETTER - 1
        is_loaded = arm is person.arm and arm.weapon.magazine == 1 and not arm.must_reload()
        if arm.weapon.fires and not is_loaded and (in_melee or (at_hand and arm.weapon.harm == Harm.BLADE)):
            # Nobody goes on drawing a bow at arm's length, though they loose a shot that is ready.
            cost += 4 if arm.weapon.harm == Harm.BLADE else 2
        if arm.must_reload():
            is_a_delay = in_melee or arm is not person.arm
            cost += 8 if at_hand and is_slow_to_load(arm) else 4 if in_melee and not has_time else 2 * i64(is_a_delay)
        if cost < least:
            best, least, best_needs = arm, cost, needs
    if at_hand and prefers_fists(fight, person, seen, best, best_needs):
        return person.fists
    return best


def arm_to_wait_with(fight: Fight, person: Person, arm: Arm) -> Arm:
    """This gun, or a longer one if the enemy may be beyond its range. With them close, none that needs loading."""
    if len(person.arms) == 1 or outlook(fight, person).nearest != NOWHERE:
        return arm
    if threats.take_in(fight, person).size == 0 and breaching.is_quiet(fight, person):
        return arm
    gap = min(DEAREST, threats.nearest_threat(fight, person.spot))
    if holds_a_blade(person) and ((gap <= CLOSE and is_slow_to_load(arm)) or is_too_slow_here(fight, person, arm)):
        return person.arm
    for other in person.arms:
        is_gun = other.weapon.fires and not other.weapon.grenade and other.rounds > 0 and not other.must_reload()
        is_longer = other.weapon.range2 > arm.weapon.range2 < gap * gap
        if is_gun and is_longer and own_dm(fight, person, other.weapon) >= own_dm(fight, person, arm.weapon):
            arm = other
    return arm


def keeps_blade(fight: Fight, person: Person, seen: Outlook, arm: Arm) -> bool:
    """With the enemy a few steps off, nobody puts a hand weapon away for a bow, or a gun that will take time."""
    if not holds_a_blade(person) or not arm.weapon.fires:
        return False
    if has_just_drawn(fight, person) and seen.gap2 <= 4 * CLOSE * CLOSE:
        return True
    if (
        person.memory.drew_in >= fight.round - 1
        and arm.must_reload()
        and teamwork.has_a_friend_in_a_melee(fight, person)
    ):
        return True
    if person.memory.held_back_for >= SHUT_OUT and seen.gap2 > fight.ground.reach2:
        return False
    if not person.order_list.seeks and seen.gap2 > fight.ground.reach2:
        # They will not go to the enemy, so it is of use only against one who will come to them.
        return is_slow_to_load(arm) and has_blade_near(fight, seen, CLOSE * CLOSE)
    if seen.gap2 > CLOSE * CLOSE:
        return is_slow_to_load(arm) and has_blade_near(fight, seen, 2 * CLOSE * CLOSE)
    return is_too_slow(fight, arm, has_blade_near(fight, seen, CLOSE * CLOSE))


def has_just_drawn(fight: Fight, person: Person) -> bool:
    """With their only action, and have yet to use it. To change again would be to do nothing at all."""
    memory = person.memory
    return fight.turn.allowance == 1 and memory.attacked_in < memory.drew_in >= fight.round - 2


def would_keep_blade(fight: Fight, person: Person, arm: Arm) -> bool:
    """Once they had gone round the corner, and found the enemy as close as they are known to be."""
    is_free = holds_a_blade(person) and arm.weapon.fires and person.memory.held_back_for < SHUT_OUT
    return is_free and is_too_slow_here(fight, person, arm)


def is_too_slow_here(fight: Fight, person: Person, arm: Arm) -> bool:
    """For any enemy who is known to be close by, in sight or not."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        threat = picture.threats[index]
        if fight.ground.gap(person.spot, threat.spot) > CLOSE or not is_too_slow(fight, arm, not threat.weapon.fires):
            continue
        # Through a wall is not close.
        if i64(fight.ground.routes_from(threat.spot).costs[person.spot]) <= 2 * CLOSE:
            return True
    return False


def holds_a_blade(person: Person) -> bool:
    return not person.arm.weapon.fires and person.arm is not person.fists


def is_too_slow(fight: Fight, gun: Arm, against_a_blade: bool) -> bool:
    """To change to, with an enemy close by."""
    return is_slow_to_load(gun) or (against_a_blade and (fight.turn.allowance == 1 or gun.weapon.harm == Harm.BLADE))


def prefers_fists(fight: Fight, person: Person, seen: Outlook, arm: Arm | None, needs: i64) -> bool:
    """They are for those with nothing better, and for the trained brawler."""
    if arm is None:
        return True
    skills = person.profile.skills
    useless = needs > BEST_2D6 or (is_slow_to_load(arm) and is_in_melee(fight, seen))
    if not useless and skills[person.fists.weapon.skill] <= max(i64(0), skills[arm.weapon.skill]):
        return False
    punch = targets.needs_with(fight, person, seen, person.fists)
    return punch <= BEST_2D6 and (useless or punch <= needs - MUCH_BETTER)


def is_slow_to_load(arm: Arm) -> bool:
    return arm.must_reload() and arm.weapon.magazine <= 2


def is_in_melee(fight: Fight, seen: Outlook) -> bool:
    """An enemy at arm's length has a hand weapon out, or their fists."""
    return seen.gap2 <= fight.ground.reach2 and has_blade_near(fight, seen, fight.ground.reach2)


def has_blade_near(fight: Fight, seen: Outlook, gap2: i64) -> bool:
    for index in range(seen.size):
        if seen.sighted[index].gap2 > gap2:
            continue
        for each in people_in(fight, seen.sighted[index]):
            enemy = fight.people[each]
            if not enemy.hidden and not enemy.broken and (not enemy.arm.weapon.fires or is_slow_to_load(enemy.arm)):
                return True
    return False


def moves_to_a_blow(fight: Fight, person: Person) -> i64:
    """For someone with no gun who could move and strike in this turn. Otherwise 0."""
    if (holds_a_blade(person) or not targets.has_gun(person)) and not fight.turn.has_used(Fact.ATTACKED):
        gap2, stride = outlook(fight, person).gap2, routing.stride(fight, person)
        if gap2 == UNSEEN and (course := courses.under_way(person, Heading.FIGHT)) is not None:
            to_go = course.length_from(person.spot) + fight.ground.square
            gap2 = to_go * to_go
        elif gap2 == UNSEEN and person.camp.reported.size > 0:
            threats.take_in(fight, person)
            to_go = threats.nearest_threat(fight, person.spot)
            gap2 = to_go * to_go
        for moves in range(1, fight.turn.left()):
            if fight.ground.reach2 < gap2 <= moves * moves * stride * stride:
                return moves
    return 0


def could_pin(fight: Fight, person: Person) -> bool:
    """A burst does so however badly it is aimed."""
    arm, seen = person.arm, outlook(fight, person)
    if not arm.weapon.automatic or not arm.is_loaded() or seen.gap2 > arm.weapon.longest2:
        return False
    for index in range(seen.size):
        if any([not fight.people[each].suppressed for each in people_in(fight, seen.sighted[index])]):
            return True
    return False


def could_suppress(fight: Fight, person: Person, arm: Arm, spot: i64) -> bool:
    """With a burst, or with enough friends who can fire on the same spot."""
    if not arm.weapon.fires or arm.weapon.automatic:
        return arm.weapon.fires
    camp, lines, guns = person.camp, fight.ground.lines(spot), i64(1)
    # Once they have begun, they count only those who have joined in.
    since = fight.round - 2 if fight.round - 2 <= person.memory.attacked_in < fight.round else NEVER
    for slot in range(camp.occupied.size):
        there = camp.occupied.spots[slot]
        if sees(fight, lines, there):
            for each in camp.people_at(there):
                friend = fight.people[each]
                if friend is not person and friend.memory.attacked_in >= since:
                    guns += i64(joins_a_volley(fight, person, friend, spot))
                if guns >= fight.rules.shooters:
                    return True
    return guns >= fight.rules.shooters


def joins_a_volley(fight: Fight, person: Person, friend: Person, spot: i64) -> bool:
    """They have fired in this round, or have yet to take their turn and could."""
    weapon = friend.arm.weapon
    if not weapon.fires or friend.broken or fight.ground.gap2(friend.spot, spot) > weapon.longest2:
        return False
    if friend.memory.attacked_in == fight.round:
        aimed_at = friend.memory.aimed_at
        return aimed_at != NOWHERE and fight.ground.gap2(aimed_at, spot) <= fight.ground.area2
    is_to_come = fight.surprise_round or friend.readiness > i64(friend.arm.must_reload())
    return is_to_come and friend.rank > person.rank


def throw_dm(fight: Fight, person: Person, weapon: Weapon) -> i64:
    return begin_task(fight, person, weapon.skill).dm
