"""Whom a person can attack, and which of them is the best shot."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.attacks import cover_dm, own_dm, range_dm, usable_cover
from skirmish.engine.rules.command import leads
from skirmish.engine.rules.graded import caught_out
from skirmish.engine.rules.sight import outlook
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm, Weapon
from skirmish.engine.tables.orders import Order, Prefer
from skirmish.engine.tactics import menace
from skirmish.engine.vocabulary import NOBODY, Purpose

PREFERRED: Final = 10_000
"""Outweighs any DM."""
LAST: Final = 1 << 40
"""Farther than any distance."""
OUT_OF_REACH: Final[i64] = -1_000_000
NO_SHOT: Final[i64] = 2_000_000
"""What someone needs on the dice when they have nothing to attack."""


def weigh(fight: Fight, seen: Outlook, weapon: Weapon) -> bool:
    """Work out the DMs of this weapon against each spot in sight. False if it reaches none."""
    if seen.gap2 > weapon.longest2:
        return False
    if seen.weighed != weapon.index:
        weigh_afresh(fight, seen, weapon)
    return True


def weigh_afresh(fight: Fight, seen: Outlook, weapon: Weapon) -> None:
    best, count = OUT_OF_REACH, i64(0)
    for index in range(seen.size):
        sighted = seen.sighted[index]
        dm = OUT_OF_REACH
        if sighted.gap2 <= weapon.longest2:
            dm = range_dm(fight, weapon, sighted.gap2) + cover_dm(weapon, sighted.cover)
        sighted.dm = dm
        # How many enemies share the best DM.
        count = (count if dm <= best else i64(0)) + (sighted.count if dm >= best else i64(0))
        best = max(best, dm)
    seen.weighed, seen.best_dm, seen.best_count = weapon.index, best, count


def can_attack_with(arm: Arm) -> bool:
    return arm.rounds > 0 and not arm.weapon.grenade


def has_gun(person: Person) -> bool:
    for arm in person.arms:
        if arm.weapon.fires and can_attack_with(arm):
            return True
    return False


def best_needs(fight: Fight, person: Person) -> i64:
    """What their best attack, with anything that they carry, needs on the dice."""
    if fight.best_shot.who != person.index or fight.best_shot.changes != fight.changes:
        seen = outlook(fight, person)
        needs = needs_with(fight, person, seen, person.fists)
        for arm in person.arms:
            needs = min(needs, needs_with(fight, person, seen, arm))
        fight.best_shot.who, fight.best_shot.changes, fight.best_shot.needs = person.index, fight.changes, needs
    return fight.best_shot.needs


def needs_with(fight: Fight, person: Person, seen: Outlook, arm: Arm) -> i64:
    if not weigh(fight, seen, arm.weapon) or not can_attack_with(arm):
        return NO_SHOT
    if seen.alike:
        return needs_at(fight, person, arm.weapon, seen.best_dm)
    if pick_by_person(fight, person, seen, arm.weapon, None) == NOBODY:
        return NO_SHOT
    return needs_at(fight, person, arm.weapon, seen.target_dm)


def needs_at(fight: Fight, person: Person, weapon: Weapon, target_dm: i64) -> i64:
    return fight.rules.attack_needs - own_dm(fight, person, weapon) - target_dm


def pick(fight: Fight, person: Person, seen: Outlook, weapon: Weapon, order: Order) -> i64:
    """The known enemy with the best total DM, or the one that the order prefers, with ties by lot.

    It is NOBODY if the shot is worse than the order will take.
    """
    if not weigh(fight, seen, weapon):
        return NOBODY
    by_dm = order.prefer == Prefer.BEST or (order.prefer == Prefer.DANGEROUS and menace.is_a_crowd(fight, person, seen))
    if not seen.alike or not by_dm or order.party is not None or order.place is not None:
        target = pick_by_person(fight, person, seen, weapon, order)
        return target if needs_at(fight, person, weapon, seen.target_dm) <= order.needs else NOBODY
    if needs_at(fight, person, weapon, seen.best_dm) > order.needs:
        return NOBODY
    seen.target_dm = seen.best_dm
    nth = fight.dice.die(person.key, Purpose.TARGET, person.attacks, seen.best_count) - 1
    index: i64 = 0
    while seen.sighted[index].dm != seen.best_dm or nth >= seen.sighted[index].count:
        if seen.sighted[index].dm == seen.best_dm:
            nth -= seen.sighted[index].count
        index += 1
    each = seen.sighted[index].first
    for _ in range(nth):
        each = fight.people[each].next_here
    return each


def pick_by_person(fight: Fight, person: Person, seen: Outlook, weapon: Weapon, order: Order | None) -> i64:
    """The long way, for when enemies on one spot are not all the same target."""
    chosen: i64 = NOBODY
    best: i64 = 0
    best_lot: i64 = 0
    needs = needs_at(fight, person, weapon, 0)
    by_menace = order is not None and order.prefer == Prefer.DANGEROUS
    pinning = menace.worth_of_pinning(fight, person, weapon) if by_menace else i64(0)
    for index in range(seen.size):
        sighted = seen.sighted[index]
        each = NOBODY if sighted.dm == OUT_OF_REACH else sighted.first
        while each != NOBODY:
            enemy = fight.people[each]
            each = enemy.next_here
            if enemy.hidden or caught_out(fight, person, enemy) or (order is not None and not is_named(order, enemy)):
                continue
            cover = usable_cover(fight, enemy, person, sighted.cover)
            dm = range_dm(fight, weapon, sighted.gap2) + cover_dm(weapon, cover)
            if by_menace:
                score = dm + menace.worth_of_attacking(fight, enemy, sighted.gap2, needs - dm, pinning)
            else:
                score = dm if order is None else dm + liking(fight, order, enemy, sighted.gap2)
            if chosen != NOBODY and score < best:
                continue
            lot = fight.dice.lot(person.key, Purpose.TARGET, enemy.key ^ person.attacks)
            if chosen == NOBODY or score > best or lot > best_lot:
                chosen, best, best_lot, seen.target_dm = enemy.index, score, lot, dm
    return chosen


def is_named(order: Order, enemy: Person) -> bool:
    party, place = order.party, order.place
    return (party is None or party.holds[enemy.index]) and (place is None or place.holds[enemy.spot])


def liking(fight: Fight, order: Order, enemy: Person, gap2: i64) -> i64:
    """What an order adds to a target's DM, in choosing."""
    if order.prefer == Prefer.NEAREST:
        return -((gap2 >> 12) + (i64(LAST) if enemy.broken else 0)) * PREFERRED
    if order.prefer == Prefer.LEADER and leads(fight, enemy):
        return PREFERRED
    if order.prefer == Prefer.GUNNER and enemy.arm.weapon.automatic:
        return PREFERRED
    return 0
