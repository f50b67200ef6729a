"""Whom a person can attack, and which of them is the best shot."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.kit import Arm, Weapon
from skirmish.engine.person import Person
from skirmish.engine.plans import Order, Prefer
from skirmish.engine.rules.attacks import begin_attack, cover_dm, range_dm
from skirmish.engine.rules.command import leads
from skirmish.engine.rules.graded import caught_out
from skirmish.engine.rules.knowledge import shows_anyone
from skirmish.engine.rules.sight import sees
from skirmish.engine.turn import NO_SHOT, UNKNOWN, Outlook
from skirmish.engine.words import NOBODY, NOWHERE, Purpose

PREFERRED: Final = 10_000
"""Outweighs any DM."""


def outlook(fight: Fight, person: Person) -> Outlook:
    seen = fight.outlook
    if seen.who != person.index or seen.changes != fight.changes:
        look_from(fight, person, person.spot)
        seen.who = person.index
        seen.changes = fight.changes
    return seen


def look_from(fight: Fight, person: Person, here: i64) -> None:
    seen = fight.outlook
    seen.nearest = NOWHERE
    seen.needs = UNKNOWN
    lines = fight.ground.lines(here)
    for index in range(fight.fighting_camps):
        camp = fight.camps[index]
        if not person.camp.opposes(camp):
            continue
        for slot in range(camp.occupied.size):
            there = camp.occupied.spots[slot]
            if sees(fight, lines, there) and shows_anyone(fight, camp, there):
                gap2, cover = fight.ground.gap2(here, there), i64(lines.own_cover[there])
                if seen.nearest == NOWHERE or gap2 < seen.gap2 or (gap2 == seen.gap2 and cover < seen.cover):
                    seen.nearest, seen.gap2, seen.cover = there, gap2, cover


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
    if not can_attack_with(arm) or pick(fight, person, arm.weapon, None) == NOBODY:
        return NO_SHOT
    return needs_for_picked(fight, person, arm.weapon)


def needs_for_picked(fight: Fight, person: Person, weapon: Weapon) -> i64:
    return fight.rules.attack_needs - begin_attack(fight, person, weapon).dm - fight.outlook.target_dm


def pick(fight: Fight, person: Person, weapon: Weapon, order: Order | None) -> i64:
    """The known enemy with the best total DM, or the one that the order prefers, with ties by lot."""
    seen = outlook(fight, person)
    if seen.nearest == NOWHERE or seen.gap2 > weapon.longest2:
        return NOBODY
    lines = fight.ground.lines(person.spot)
    choosy = order is not None and (order.prefer != Prefer.BEST or order.party is not None or order.place is not None)
    alike = not choosy and not fight.rules.graded
    chosen: i64 = NOBODY
    best: i64 = 0
    best_lot: i64 = 0
    for index in range(fight.fighting_camps):
        camp = fight.camps[index]
        if not person.camp.opposes(camp):
            continue
        for slot in range(camp.occupied.size):
            there = camp.occupied.spots[slot]
            if not sees(fight, lines, there):
                continue
            gap2 = fight.ground.gap2(person.spot, there)
            if gap2 > weapon.longest2:
                continue
            ranged, cover = range_dm(fight, weapon, gap2), i64(lines.cover[there])
            each = camp.first_at[there]
            while each != NOBODY:
                enemy = fight.people[each]
                each = enemy.next_here
                dm = ranged + cover_dm(fight, person, enemy, weapon, cover)
                if alike and chosen != NOBODY and dm < best:
                    break
                if enemy.hidden or (not alike and caught_out(fight, person, enemy)):
                    continue
                score = dm
                if order is not None and choosy:
                    if not is_named(order, enemy):
                        continue
                    score += liking(fight, order, enemy, gap2)
                if chosen != NOBODY and score < best:
                    continue
                lot = 0 if order is None else fight.dice.lot(person.key, Purpose.TARGET, enemy.key ^ person.attacks)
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
