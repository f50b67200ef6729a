"""Current Readiness, and the actions that it allows."""

from mypy_extensions import i64

from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.vocabulary import Awareness


def fix_for_round(fight: Fight, person: Person) -> None:
    person.was_ordered = person.ordered
    person.ordered = False
    person.heartened = person.profile.has_esprit and has_comrade(fight, person)
    work_out(fight, person)
    if not fight.rules.penalties_next_turn:
        spend_penalties(person)


def fix_for_turn(fight: Fight, person: Person) -> None:
    """The other reading: whatever has happened since their last turn counts now."""
    if fight.rules.penalties_next_turn:
        work_out(fight, person)
        spend_penalties(person)


def work_out(fight: Fight, person: Person) -> None:
    person.was_wounded = person.wounded
    person.was_suppressed = person.suppressed
    person.was_suppressed_by = person.suppressed_by
    person.readiness = add_up(fight, person, person.was_ordered)


def add_up(fight: Fight, person: Person, ordered: bool) -> i64:
    """What their Readiness would be if it were fixed now."""
    rules, task = fight.rules, fight.begin_sum()
    task.add("Readiness", person.profile.readiness)
    task.add_if(person.wounded, "wounded", rules.wounded_readiness)
    task.add_if(person.suppressed, "suppressed", rules.suppressed_readiness)
    task.add_if(ordered, "orders", rules.orders_readiness)
    task.add_if(person.heartened, "esprit de corps", rules.esprit_readiness)
    return max(task.dm, i64(0))


def spend_penalties(person: Person) -> None:
    person.wounded = False
    person.suppressed = False


def has_comrade(fight: Fight, person: Person) -> bool:
    """Whether another ally with esprit de corps is in action nearby."""
    camp = person.camp
    for slot in range(camp.occupied.size):
        spot = camp.occupied.spots[slot]
        if fight.ground.gap2(person.spot, spot) <= fight.rules.esprit_reach2:
            for each in camp.people_at(spot):
                if each != person.index and fight.people[each].profile.has_esprit:
                    return True
    return False


def allowance(fight: Fight, person: Person) -> i64:
    """How many actions they have in this round."""
    if fight.setup.guarded and (not person.is_aware() or fight.round <= person.vigil.up_after):
        return i64(person.awareness == Awareness.UNAWARE and not fight.surprise_round)
    if fight.surprise_round:
        return fight.free_actions
    if person.surprised_in == fight.round:
        return 0
    least: i64 = 0
    if person.broken:
        least = 1
    elif not fight.stress:
        least = fight.rules.calm_actions
    elif fight.ambush_round == fight.round and person.side.index == fight.setup.ambushers:
        least = fight.rules.ambusher_actions
    return max(person.readiness, least)
