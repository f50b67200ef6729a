"""From one fight to the next: what someone comes away with, and what the days between do to it."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.rules import dying, loads
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.tables.past import Past
from skirmish.engine.tables.settings import CareSettings
from skirmish.engine.vocabulary import NOBODY, NOTHING, Effect, Harmed, Out, Presence

VICTIM: Final = 2
LOCATION: Final = 5
"""Their places in a row of the casualties."""


def past_after(fight: Fight, person: Person) -> Past:
    before = person.past()
    if person.entered < 0:
        return before
    past = Past()
    past.out = why_out(fight, person)
    if person.status != Effect.UNHURT:
        past.wounds = wounds_of(fight, person)
        past.treated = person.untreated == 0 or person.tended
        if past.out != Out.DEAD:
            past.fit_in = person.fit_in
            past.healed_in = before.healed_in if person.harmed == Harmed.NOT else person.healed_in
    past.health_lost = before.health_lost + i64(person.saved)
    past.seasoned = before.seasoned or person.gained
    past.drew, past.draws = person.drew, len(person.role.weights)
    past.arms = arms_after(person, before)
    return past


def why_out(fight: Fight, person: Person) -> i64:
    if dying.is_dead(fight, person):
        return Out.DEAD
    set_free = fight.outcome == person.camp.index and person.camp.standing > 0
    if is_taken(fight, person):
        return Out.PRISONER
    if person.presence == Presence.SURRENDERED and not set_free and not loads.is_with_friends(fight, person):
        return Out.PRISONER
    return Out.INC if person.status >= Effect.INC or person.fit_in > 0 else Out.NOT


def is_taken(fight: Fight, person: Person) -> bool:
    """An enemy has carried them off, or has hold of them and has won."""
    if person.bearer == NOBODY or loads.is_with_friends(fight, person):
        return False
    return loads.is_carried_off(fight, person) or fight.outcome == fight.people[person.bearer].camp.index


def wounds_of(fight: Fight, person: Person) -> vec[i64]:
    found = vec[i64]()
    if person.healed_after == NOTHING:
        for location in person.past().wounds:
            found = append(found, location)
    width: i64 = len(fight.scratch.wound_row)
    for row in range(max(person.healed_after, i64(0)), len(fight.casualties) // width):
        if i64(fight.casualties[row * width + VICTIM]) == person.index:
            found = append(found, i64(fight.casualties[row * width + LOCATION]))
    return found


def arms_after(person: Person, before: Past) -> vec[Arm]:
    """Their own weapons, which come before any that they picked up, and those that they left at home this time."""
    arms = vec[Arm]()
    own: i64 = min(len(person.profile.arms), len(person.arms))
    for index in range(own):
        arm = person.arms[index]
        if arm.counted():
            arms = append(arms, Arm(arm.weapon, arm.rounds))
    for index in range(len(before.arms)):
        if match_of(before.arms, index, person.arms, own) == NOTHING:
            arms = append(arms, before.arms[index])
    return arms


def count_rounds(person: Person, past: Past) -> None:
    for index in range(len(past.arms)):
        match = match_of(past.arms, index, person.arms, len(person.arms))
        if match != NOTHING:
            person.arms[match].fill(past.arms[index].rounds)


def match_of(arms: vec[Arm], index: i64, others: vec[Arm], count: i64) -> i64:
    """The same weapon among the first `count` others. It goes by name, and a second grenade is the second there too."""
    name, earlier = arms[index].weapon.name, i64(0)
    for each in range(index):
        earlier += i64(arms[each].weapon.name == name)
    for each in range(count):
        if others[each].weapon.name == name:
            if earlier == 0:
                return each
            earlier -= 1
    return NOTHING


def rested(before: Past, days: i64, resupply: bool, rules: CareSettings) -> Past:
    """Wounds that no care has settled take the longest time to heal, and never worsen."""
    heals = days > 0 and before.out != Out.DEAD and (len(before.wounds) > 0 or before.out == Out.INC)
    if not heals and not (resupply and len(before.arms) > 0):
        return before
    past = before.copy()
    if resupply:
        past.arms = vec[Arm]()
    if heals:
        fit_in = rules.most_days if past.out == Out.INC and past.fit_in == 0 else past.fit_in
        healed_in = max(fit_in, past.healed_in) if past.healed_in > 0 else fit_in + rules.most_days
        past.fit_in, past.healed_in = max(i64(0), fit_in - days), max(i64(0), healed_in - days)
        if past.out == Out.INC and past.fit_in == 0:
            past.out = Out.NOT
        if past.healed_in == 0:
            past.wounds, past.treated = vec[i64](), False
    return past
