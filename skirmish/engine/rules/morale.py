"""Morale, a house rule: heavy losses or a lost leader bring a test, and those who fail it break."""

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.person import Person
from skirmish.engine.rules.presence import is_loss, stand_down
from skirmish.engine.rules.readiness import has_comrade
from skirmish.engine.rules.throws import begin_task
from skirmish.engine.words import MILLION, NOBODY, NOTHING, NOWHERE, Purpose
from skirmish.events import MoraleTested


def test_all(fight: Fight) -> None:
    """Called as a round starts, before anyone has taken over from a lost leader."""
    for side in fight.sides:
        heavy = side.lost > side.lost_when_tested and side.lost * MILLION >= fight.rules.morale_losses * side.strength
        side.lost_when_tested = side.lost
        if not (heavy or fight.leader_lost) or fight.camps[side.camp].neutral:
            continue
        for member in fight.setup.units[side.index].members:
            person = fight.people[member]
            if not person.in_action() or person.broken:
                continue
            if heavy:
                test(fight, person, "losses")
            elif has_lost_leader(fight, side.index) or has_lost_leader(fight, person.role.team):
                test(fight, person, "leader lost")


def has_lost_leader(fight: Fight, unit: i64) -> bool:
    leader = fight.leaders[unit]
    return leader != NOBODY and is_loss(fight.people[leader].presence)


def leadership_of(fight: Fight, unit: i64) -> i64:
    if fight.leaders[unit] == NOBODY:
        return 0
    leader = fight.people[fight.leaders[unit]]
    return leader.profile.leadership if leader.in_action() and not leader.broken else 0


def test(fight: Fight, person: Person, cause: str) -> None:
    rules = fight.rules
    task = begin_task(fight, person, NOTHING)
    task.add("Readiness", person.profile.readiness)
    task.add("Leadership", max(leadership_of(fight, person.side.index), leadership_of(fight, person.role.team)))
    if person.profile.has_esprit and has_comrade(fight, person):
        task.add("esprit de corps", rules.esprit_readiness)
    if person.suppressed:
        task.add("suppressed", rules.morale_suppressed)
    held = task.throw_2d6(fight.dice, person.key, Purpose.MORALE, 0) >= rules.morale_needs
    if fight.logging:
        fight.tell(MoraleTested(person.name, cause, task.record(rules.morale_needs), held))
    if not held:
        person.broken = True
        person.goal = NOWHERE
        fight.stirred = True
        stand_down(fight, person)
