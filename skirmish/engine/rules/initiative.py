"""Who goes first."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.rules.command import can_lead
from skirmish.engine.rules.readiness import allowance
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Purpose
from skirmish.events import Boosted, Delayed, InitiativeThrown, Recovered

LOTS: Final = 1 << 28
PEOPLE: Final = 1 << 14
"""Precedence is one number: the score, then a lot that only ever parts equal scores, then whose it is."""
FEW: Final = 32


def throw(fight: Fight) -> None:
    """Throw whatever dice this round needs, and find each side's Leadership."""
    rules = fight.rules
    for side in fight.sides:
        side.leadership = -LOTS
    again = rules.throw_every_round or (fight.newcomers and not rules.graded)
    own_die = rules.graded or rules.die_per_person
    for rank in range(fight.turns):
        person = fight.people[fight.agenda[rank]]
        leadership = person.profile.leadership if can_lead(fight, person) else min(person.profile.leadership, i64(0))
        person.side.leadership = max(person.side.leadership, leadership)
        if own_die and (again or person.die == 0):
            person.die = throw_die(fight, person.name, person.key, 20 if rules.graded else 6)
    if not own_die:
        for side in fight.sides:
            if side.standing > 0 and (again or side.die == 0):
                side.die = throw_die(fight, side.name, side.key, 6)
    fight.newcomers = False


def throw_die(fight: Fight, name: str, key: i64, sides: i64) -> i64:
    face = fight.dice.throw(key, Purpose.INITIATIVE, 0, sides)
    if fight.logging:
        fight.tell(InitiativeThrown(name, face, sides))
    return face


def work_out(fight: Fight, person: Person, boosted: bool) -> None:
    rules = fight.rules
    task = fight.begin_sum()
    task.add("die", person.die if rules.graded or rules.die_per_person else person.side.die)
    if rules.graded:
        task.add("Agility", person.profile.scores.agility * rules.agility_factor)
        if person.slowed:
            task.add("slowed", task.dm // rules.slowed_divisor - task.dm)
    task.add("Readiness", person.readiness)
    task.add("Leadership", person.side.leadership)
    if boosted:
        task.add("boost", task.dm * (rules.boost_factor - 1))
    person.initiative = task.dm


def boost_is_free(fight: Fight, person: Person) -> bool:
    return fight.free_boost_round == fight.round and person.side.index == fight.setup.ambushers


def can_boost(fight: Fight, person: Person) -> bool:
    return (
        fight.rules.graded
        and person.profile.scores.tactics > 0
        and not person.broken
        and person.is_aware()
        and allowance(fight, person) > 0
    )


def boost(fight: Fight, person: Person) -> None:
    """Pay for doubled initiative with an action, unless every defender is surprised."""
    free = boost_is_free(fight, person)
    person.boost_cost = 0 if free else 1
    fight.actions += 1
    if fight.logging:
        fight.tell_action(Boosted(person.name, free))


def can_delay(fight: Fight, person: Person) -> bool:
    return not person.delayed and not fight.turn.acted


def delay(fight: Fight, person: Person) -> None:
    """Put the whole turn off to the end of the round. Overwatch lasts until then."""
    if fight.turn.was_on_overwatch and not fight.format_1:
        person.on_overwatch = True
        fight.watchers += 1
    person.delayed = True
    person.rank = fight.turns
    fight.agenda[fight.turns] = person.index
    fight.turns += 1
    fight.turn.allowance = 0
    if fight.logging:
        fight.tell(Delayed(person.name, fight.choice.order))


def can_recover(fight: Fight, person: Person) -> bool:
    return person.slowed and fight.turn.taken == 0


def recover(fight: Fight, person: Person) -> None:
    """Spend the whole round to throw again, not halved."""
    person.die = fight.dice.throw(person.key, Purpose.INITIATIVE, 1, 20)
    person.slowed = False
    fight.turn.taken = fight.turn.allowance
    if fight.logging:
        fight.tell_action(Recovered(person.name, person.die))


def line_up(fight: Fight, first: i64) -> None:
    """Put the turns from rank `first` on in order: highest initiative first, and ties by lot."""
    agenda, end = fight.agenda, fight.on_time
    for rank in range(first, end):
        person = fight.people[agenda[rank]]
        lot = fight.dice.lot(person.key, Purpose.TURN, 0) & (LOTS - 1)
        person.precedence = (person.initiative * LOTS + lot) * PEOPLE + person.index
        agenda[rank] = person.precedence
    if end - first <= FEW:
        sort_few(agenda, first, end)
    else:
        sort_many(agenda, first, end)
    for rank in range(first, end):
        agenda[rank] &= PEOPLE - 1
        fight.people[agenda[rank]].rank = rank


def sort_few(numbers: vec[i64], first: i64, end: i64) -> None:
    """Highest first. The built-in sort would make an object of every number, and this has no branch to guess."""
    for index in range(first + 1, end):
        moving = numbers[index]
        for slot in range(first, index):
            there = numbers[slot]
            numbers[slot] = max(there, moving)
            moving = min(there, moving)
        numbers[index] = moving


def sort_many(numbers: vec[i64], first: i64, end: i64) -> None:
    """A Shell sort."""
    gap = (end - first) // 24 + 1
    while gap > 0:
        for index in range(first + gap, end):
            moving, slot = numbers[index], index
            while slot - gap >= first and numbers[slot - gap] < moving:
                numbers[slot] = numbers[slot - gap]
                slot -= gap
            numbers[slot] = moving
        gap = i64(0) if gap == 1 else gap // 3 + 1
