"""Morale, a house rule: heavy losses, a lost leader or being overrun bring a test, and those who fail it break."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import command
from skirmish.engine.rules.presence import is_loss, stand_down
from skirmish.engine.rules.readiness import has_comrade
from skirmish.engine.rules.sight import outlook, people_in
from skirmish.engine.rules.throws import begin_task, throw_task
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.camp import Side
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import MILLION, NOBODY, NOTHING, Effect, Purpose
from skirmish.events import MoraleTested

UNKNOWN: Final[i64] = 9


def test_all(fight: Fight) -> None:
    """Called as a round starts, before anyone has taken over from a lost leader."""
    broke: list[Person] = []
    for side in fight.sides:
        heavy = side.lost > side.lost_when_tested and side.lost * MILLION >= fight.rules.morale_losses * side.strength
        side.lost_when_tested = side.lost
        lead: i64 = UNKNOWN
        for member in fight.setup.units[side.index].members:
            person = fight.people[member]
            cause = cause_to_test(fight, person, heavy) if person.can_fight() and not person.camp.neutral else ""
            if cause == "":
                continue
            if lead == UNKNOWN:
                lead = i64(0) if fight.format_1 else lead_of(fight, side)
            if not test(fight, person, cause, lead):
                broke.append(person)
                if fight.format_1:
                    give_way(fight, person)
    # All test at one moment, so neither the order of the sides nor a leader's place in the list gives an edge.
    if not fight.format_1:
        for person in broke:
            give_way(fight, person)
            fight.leader_lost = fight.leader_lost or command.is_leader(fight, person)


def cause_to_test(fight: Fight, person: Person, heavy: bool) -> str:
    if not person.is_aware():
        return ""
    if heavy:
        return "losses"
    if fight.leader_lost and (has_lost_leader(fight, person.side.index) or has_lost_leader(fight, person.role.team)):
        return "leader lost"
    return "overrun" if fight.rules.morale_overrun and not fight.format_1 and is_overrun(fight, person) else ""


def is_overrun(fight: Fight, person: Person) -> bool:
    """Unable to act in the last round, suppressed again, and with a stronger enemy close by."""
    if not person.suppressed or not person.was_suppressed or person.readiness > 0:
        return False
    seen = outlook(fight, person)
    return seen.gap2 <= fight.rules.surrender_reach2 and is_outmatched(fight, person, seen)


def is_outmatched(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Whether the enemies in sight who will fight are a match for them and the friends around them."""
    enemies: i64 = 0
    for index in range(seen.size):
        for each in people_in(fight, seen.sighted[index]):
            enemy = fight.people[each]
            enemies += 0 if enemy.broken or enemy.hidden else 1
    occupied, friends = person.camp.occupied, i64(0)
    for slot in range(occupied.size):
        spot = occupied.spots[slot]
        friends += (
            occupied.count[spot] if fight.ground.gap2(person.spot, spot) <= fight.rules.surrender_reach2 else i64(0)
        )
    return enemies >= friends


def lead_of(fight: Fight, side: Side) -> i64:
    """By how many steps a side is winning, from -2 to 2. It goes by the share of each that is still fighting.

    Someone who is wounded counts as half. One share half as large again as the other is a step, and double is two.
    """
    camp = fight.camps[side.camp]
    own_left, own, their_left, theirs = 0, 0, 0, 0
    for person in fight.people:
        if person.entered >= 0:
            left = 0 if not person.can_fight() else 1 if person.status == Effect.WIA else 2
            if person.camp is camp:
                own_left, own = own_left + left, own + 1
            elif person.camp.opposes(camp):
                their_left, theirs = their_left + left, theirs + 1
    ours, others = own_left * theirs, their_left * own
    return steps_ahead(ours, others) - steps_ahead(others, ours)


def steps_ahead(share: int, other: int) -> i64:
    return 0 if share <= other else 2 if share >= 2 * other else 1 if 2 * share >= 3 * other else 0


def has_lost_leader(fight: Fight, unit: i64) -> bool:
    leader = fight.leaders[unit]
    return leader != NOBODY and is_loss(fight.people[leader].presence)


def leadership_of(fight: Fight, unit: i64) -> i64:
    if fight.leaders[unit] == NOBODY:
        return 0
    leader = fight.people[fight.leaders[unit]]
    return leader.profile.leadership if leader.in_action() and not leader.broken else i64(0)


def test(fight: Fight, person: Person, cause: str, lead: i64) -> bool:
    rules = fight.rules
    task = begin_task(fight, person, NOTHING)
    task.add("Readiness", person.profile.readiness)
    task.add("Leadership", max(leadership_of(fight, person.side.index), leadership_of(fight, person.role.team)))
    if person.profile.has_esprit and has_comrade(fight, person):
        task.add("esprit de corps", rules.esprit_readiness)
    if person.suppressed:
        task.add("suppressed", rules.morale_suppressed)
    task.add("winning" if lead > 0 else "losing", lead * rules.morale_winning)
    held = throw_task(fight, person, Purpose.MORALE, 0, rules.morale_needs) >= rules.morale_needs
    if fight.logging:
        fight.tell(MoraleTested(person.name, cause, task.record(rules.morale_needs), held))
    return held


def give_way(fight: Fight, person: Person) -> None:
    person.broken = True
    person.camp.memory.mixed = True
    person.memory.lost_their_way()
    fight.people_changed(person.camp)
    stand_down(fight, person)
