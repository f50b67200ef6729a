"""Which enemy to attack."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.command import is_leader
from skirmish.engine.rules.sight import people_in
from skirmish.engine.rules.targets import OUT_OF_REACH, dm_against, needs_at, weigh
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Weapon
from skirmish.engine.tables.orders import Order, Prefer
from skirmish.engine.tactics import menace
from skirmish.engine.vocabulary import BEST_2D6, NOBODY, Purpose

PREFERRED: Final = 10_000
"""Outweighs any DM."""
LAST: Final = 1 << 40
"""Farther than any distance."""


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
    nth = fight.dice.pick(person.key, Purpose.TARGET, person.attacks, seen.best_count) - 1
    index: i64 = 0
    while seen.sighted[index].dm != seen.best_dm or nth >= seen.sighted[index].count:
        if seen.sighted[index].dm == seen.best_dm:
            nth -= seen.sighted[index].count
        index += 1
    return people_in(fight, seen.sighted[index])[nth]


def pick_by_person(fight: Fight, person: Person, seen: Outlook, weapon: Weapon, order: Order) -> i64:
    """The long way, for when enemies on one spot are not all the same target."""
    chosen: i64 = NOBODY
    best: i64 = 0
    best_lot: i64 = 0
    needs = needs_at(fight, person, weapon, 0)
    by_menace = order.prefer == Prefer.DANGEROUS
    pinning = menace.worth_of_pinning(fight, person, weapon) if by_menace else i64(0)
    for index in range(seen.size):
        sighted = seen.sighted[index]
        if sighted.dm == OUT_OF_REACH:
            continue
        for each in people_in(fight, sighted):
            enemy = fight.people[each]
            dm = dm_against(fight, person, enemy, weapon, sighted)
            if dm == OUT_OF_REACH or not is_named(order, enemy) or (by_menace and BEST_2D6 <= order.needs < needs - dm):
                continue
            if by_menace and menace.would_rake_a_friend(fight, person, weapon, enemy.spot, needs - dm):
                score = dm
            elif by_menace:
                score = dm + menace.worth_of_attacking(fight, person, enemy, sighted.gap2, needs - dm, pinning)
            else:
                score = dm + liking(fight, order, enemy, sighted.gap2)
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
        return -((gap2 >> 12) + (i64(LAST) if enemy.broken else i64(0))) * PREFERRED
    if order.prefer == Prefer.LEADER and is_leader(fight, enemy):
        return PREFERRED
    if order.prefer == Prefer.GUNNER and enemy.arm.weapon.automatic:
        return PREFERRED
    return 0
