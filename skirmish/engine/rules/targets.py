"""Whom a person can attack, and which of them is the best shot."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.kit import Arm, Weapon
from skirmish.engine.person import Person
from skirmish.engine.plans import Order, Prefer
from skirmish.engine.rules.attacks import begin_attack, cover_dm, range_dm, usable_cover
from skirmish.engine.rules.command import leads
from skirmish.engine.rules.graded import caught_out
from skirmish.engine.rules.knowledge import shows_anyone
from skirmish.engine.rules.sight import sees
from skirmish.engine.turn import NO_SHOT, UNKNOWN, Outlook
from skirmish.engine.words import NOBODY, NOTHING, NOWHERE, Purpose

PREFERRED: Final = 10_000
"""Outweighs any DM."""
OUT_OF_REACH: Final = -1_000_000


def outlook(fight: Fight, person: Person) -> Outlook:
    if fight.outlook.who != person.index or fight.outlook.changes != fight.changes:
        look_out(fight, person)
    return fight.outlook


def look_out(fight: Fight, person: Person) -> None:
    seen, here = fight.outlook, person.spot
    seen.who, seen.changes = person.index, fight.changes
    seen.size, seen.nearest, seen.needs, seen.weighed = 0, NOWHERE, UNKNOWN, NOTHING
    seen.alike = not fight.rules.graded
    lines = fight.ground.lines(here)
    for index in range(fight.fighting_camps):
        if not person.camp.opposes(fight.camps[index]):
            continue
        camp = fight.camps[index]
        seen.alike = seen.alike and camp.hidden == 0
        for slot in range(camp.occupied.size):
            there = camp.occupied.spots[slot]
            if not sees(fight, lines, there) or (camp.hidden > 0 and not shows_anyone(fight, camp, there)):
                continue
            gap2, sighted = fight.ground.gap2(here, there), seen.sighted[seen.size]
            sighted.spot, sighted.gap2, sighted.cover = there, gap2, i64(lines.cover[there])
            sighted.first, sighted.count = camp.first_at[there], camp.occupied.count[there]
            seen.size += 1
            if seen.size == 1 or gap2 < seen.gap2 or (gap2 == seen.gap2 and i64(lines.own_cover[there]) < seen.cover):
                seen.nearest, seen.gap2, seen.cover = there, gap2, i64(lines.own_cover[there])


def weigh(fight: Fight, person: Person, weapon: Weapon) -> bool:
    """Work out the DMs of this weapon against each spot in sight. False if it reaches none."""
    seen = outlook(fight, person)
    if seen.size == 0 or seen.gap2 > weapon.longest2:
        return False
    if seen.weighed != weapon.index:
        seen.weighed, seen.best_dm = weapon.index, OUT_OF_REACH
        seen.own_dm = begin_attack(fight, person, weapon).dm
        for index in range(seen.size):
            sighted = seen.sighted[index]
            sighted.dm = OUT_OF_REACH
            if sighted.gap2 <= weapon.longest2:
                sighted.dm = range_dm(fight, weapon, sighted.gap2) + cover_dm(weapon, sighted.cover)
            if sighted.dm > seen.best_dm:
                seen.best_dm, seen.best_count = sighted.dm, sighted.count
            elif sighted.dm == seen.best_dm:
                seen.best_count += sighted.count
    return True


def can_attack_with(arm: Arm) -> bool:
    return arm.rounds > 0 and not arm.weapon.grenade


def best_needs(fight: Fight, person: Person) -> i64:
    """What their best attack, with anything that they carry, needs on the dice."""
    seen = outlook(fight, person)
    if seen.needs == UNKNOWN:
        needs = needs_with(fight, person, person.fists)
        for arm in person.arms:
            needs = min(needs, needs_with(fight, person, arm))
        seen.needs = needs
    return seen.needs


def needs_with(fight: Fight, person: Person, arm: Arm) -> i64:
    if not can_attack_with(arm) or not weigh(fight, person, arm.weapon):
        return NO_SHOT
    fight.outlook.target_dm = fight.outlook.best_dm
    if not fight.outlook.alike and pick_by_person(fight, person, arm.weapon, None) == NOBODY:
        return NO_SHOT
    return needs_for_picked(fight)


def needs_for_picked(fight: Fight) -> i64:
    return fight.rules.attack_needs - fight.outlook.own_dm - fight.outlook.target_dm


def pick(fight: Fight, person: Person, weapon: Weapon, order: Order) -> i64:
    """The known enemy with the best total DM, or the one that the order prefers, with ties by lot."""
    if not weigh(fight, person, weapon):
        return NOBODY
    seen = fight.outlook
    if not seen.alike or order.prefer != Prefer.BEST or order.party is not None or order.place is not None:
        return pick_by_person(fight, person, weapon, order)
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


def pick_by_person(fight: Fight, person: Person, weapon: Weapon, order: Order | None) -> i64:
    """The long way, for when enemies on one spot are not all the same target."""
    seen = fight.outlook
    chosen: i64 = NOBODY
    best: i64 = 0
    best_lot: i64 = 0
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
    if order.prefer == Prefer.NEAREST:
        return -(gap2 >> 12) * PREFERRED
    if order.prefer == Prefer.LEADER and leads(fight, enemy):
        return PREFERRED
    if order.prefer == Prefer.GUNNER and enemy.arm.weapon.automatic:
        return PREFERRED
    return 0
