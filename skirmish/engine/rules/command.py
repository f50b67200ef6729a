"""Leaders, and giving orders."""

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import NOBODY, Awareness, Purpose, Skill
from skirmish.events import GaveOrders, TookCommand


def can_lead(fight: Fight, person: Person) -> bool:
    return person.in_action() and (not person.broken or fight.format_1) and person.awareness != Awareness.ASLEEP


def leader_of(fight: Fight, unit: i64) -> i64:
    """Who should lead a side or team now. A leader in action gives way only to a better one who has just arrived."""
    before = fight.leaders[unit]
    stays = before != NOBODY and can_lead(fight, fight.people[before])
    if stays and not (fight.newcomers and fight.round > 0):
        return before
    best: i64 = before if stays else NOBODY
    for member in fight.setup.units[unit].members:
        person = fight.people[member]
        if not can_lead(fight, person) or (stays and person.entered != fight.round):
            continue
        if best == NOBODY or outranks(fight, person, fight.people[best], best == before):
            best = member
    return best


def appoint_leaders(fight: Fight) -> None:
    for unit in range(len(fight.leaders)):
        before, best = fight.leaders[unit], leader_of(fight, unit)
        fight.leaders[unit] = best
        if fight.logging and best != NOBODY and best != before and not fight.people[best].camp.neutral:
            fight.tell(TookCommand(fight.name_of(best), fight.setup.units[unit].name, fight.name_of(before)))


def outranks(fight: Fight, person: Person, other: Person, other_leads: bool) -> bool:
    """Whoever is marked as leader, then the best Leadership, then Readiness, then Tactics, then by lot."""
    own, theirs = person.profile, other.profile
    if own.leader != theirs.leader:
        return own.leader
    if own.leadership != theirs.leadership:
        return own.leadership > theirs.leadership
    if own.readiness != theirs.readiness:
        return own.readiness > theirs.readiness
    if own.skills[Skill.TACTICS] != theirs.skills[Skill.TACTICS]:
        return own.skills[Skill.TACTICS] > theirs.skills[Skill.TACTICS]
    if other_leads:
        return False
    return fight.dice.lot(person.key, Purpose.COMMAND, 0) > fight.dice.lot(other.key, Purpose.COMMAND, 0)


def is_leader(fight: Fight, person: Person) -> bool:
    return fight.leaders[person.side.index] == person.index or fight.leaders[person.role.team] == person.index


def in_earshot(fight: Fight, speaker: Person, slot: i64) -> vec[i64]:
    """The allies on one of the camp's occupied spots, if orders carry that far. The speaker may be one."""
    spot = speaker.camp.occupied.spots[slot]
    heard = fight.ground.gap2(speaker.spot, spot) <= fight.rules.orders_reach2
    return speaker.camp.people_at(spot) if heard else vec[i64]()


def would_be_heard(fight: Fight, speaker: Person) -> bool:
    for slot in range(speaker.camp.occupied.size):
        for each in in_earshot(fight, speaker, slot):
            if each != speaker.index:
                return True
    return False


def give_orders(fight: Fight, speaker: Person) -> None:
    heard: list[str] | None = [] if fight.logging else None
    for slot in range(speaker.camp.occupied.size):
        for each in in_earshot(fight, speaker, slot):
            ally = fight.people[each]
            if each != speaker.index:
                ally.ordered = True
                if heard is not None:
                    heard.append(ally.name)
    speaker.useful = True
    if heard is not None:
        fight.tell_action(GaveOrders(speaker.name, tuple(sorted(heard))))
