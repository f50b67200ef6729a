"""Whom a person can attack, and what each shot needs."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.attacks import cover_dm, is_unawares, light_dm, own_dm, range_dm, usable_cover
from skirmish.engine.rules.graded import caught_out
from skirmish.engine.rules.sight import outlook, people_in
from skirmish.engine.scratch.outlook import Outlook, Sighted
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm, Weapon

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
            dm += light_dm(fight, weapon, sighted.gap2, sighted.spot)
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
    kept = fight.kept
    if kept.best_shot_of != person.index or kept.best_shot_at != kept.changes:
        seen = outlook(fight, person)
        needs = needs_with(fight, person, seen, person.fists)
        for arm in person.arms:
            needs = min(needs, needs_with(fight, person, seen, arm))
        kept.best_shot_of, kept.best_shot_at, kept.best_shot_needs = person.index, kept.changes, needs
    return kept.best_shot_needs


def needs_with(fight: Fight, person: Person, seen: Outlook, arm: Arm) -> i64:
    if not weigh(fight, seen, arm.weapon) or not can_attack_with(arm):
        return NO_SHOT
    best = seen.best_dm if seen.alike else best_by_person(fight, person, seen, arm.weapon)
    return NO_SHOT if best == OUT_OF_REACH else needs_at(fight, person, arm.weapon, best)


def best_by_person(fight: Fight, person: Person, seen: Outlook, weapon: Weapon) -> i64:
    """The long way, for when enemies on one spot are not all the same target."""
    best = OUT_OF_REACH
    for index in range(seen.size):
        for each in people_in(fight, seen.sighted[index]):
            best = max(best, dm_against(fight, person, fight.people[each], weapon, seen.sighted[index]))
    return best


def dm_against(fight: Fight, person: Person, enemy: Person, weapon: Weapon, sighted: Sighted) -> i64:
    """For range and cover, or OUT_OF_REACH if they cannot be attacked. The weapon must have been weighed."""
    if sighted.dm == OUT_OF_REACH or enemy.hidden or caught_out(fight, person, enemy):
        return OUT_OF_REACH
    unawares = fight.rules.unawares_dm if is_unawares(fight, enemy, sighted.gap2) else i64(0)
    return sighted.dm + unawares - cover_dm(weapon, sighted.cover - usable_cover(fight, enemy, person, sighted.cover))


def needs_at(fight: Fight, person: Person, weapon: Weapon, target_dm: i64) -> i64:
    return fight.rules.attack_needs - own_dm(fight, person, weapon) - target_dm
