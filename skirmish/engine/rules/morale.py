"""Morale, a house rule: heavy losses or a lost leader bring a test, and those who fail it break."""

from mypy_extensions import i64

from skirmish.engine.camp import Side
from skirmish.engine.fight import Fight
from skirmish.engine.person import Person
from skirmish.engine.rules import command
from skirmish.engine.rules.presence import is_loss, stand_down
from skirmish.engine.rules.readiness import has_comrade
from skirmish.engine.rules.throws import begin_task
from skirmish.engine.words import MILLION, NOBODY, NOTHING, Effect, Purpose
from skirmish.events import MoraleTested


def test_all(fight: Fight) -> None:
    """Called as a round starts, before anyone has taken over from a lost leader."""
    # Taken before anyone breaks, so that the order of the sides gives no edge.
    leads = [0] * len(fight.sides)
    for side in fight.sides:
        if (side.lost > side.lost_when_tested or fight.leader_lost) and not fight.format_1:
            leads[side.index] = lead_of(fight, side)
    broke: list[Person] = []
    for side in fight.sides:
        heavy = side.lost > side.lost_when_tested and side.lost * MILLION >= fight.rules.morale_losses * side.strength
        side.lost_when_tested = side.lost
        if not (heavy or fight.leader_lost) or fight.camps[side.camp].neutral:
            continue
        for member in fight.setup.units[side.index].members:
            person = fight.people[member]
            if not person.in_action() or person.broken:
                continue
            leaderless = has_lost_leader(fight, side.index) or has_lost_leader(fight, person.role.team)
            if (heavy or leaderless) and not test(
                fight, person, "losses" if heavy else "leader lost", leads[side.index]
            ):
                broke.append(person)
                if fight.format_1:
                    give_way(fight, person)
    # All test at one moment, so a leader's nerve counts for the rest wherever they come in the list.
    if not fight.format_1:
        for person in broke:
            give_way(fight, person)
            fight.leader_lost = fight.leader_lost or command.leads(fight, person)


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
    return leader.profile.leadership if leader.in_action() and not leader.broken else 0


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
    held = task.throw_2d6(fight.dice, person.key, Purpose.MORALE, 0) >= rules.morale_needs
    if fight.logging:
        fight.tell(MoraleTested(person.name, cause, task.record(rules.morale_needs), held))
    return held


def give_way(fight: Fight, person: Person) -> None:
    person.broken = True
    person.camp.mixed = True
    person.course = None
    person.just_arrived = False
    fight.stirred = True
    fight.discard_foes_outlooks(person.camp)
    stand_down(fight, person)
