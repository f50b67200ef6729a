"""Who has the thing, or the people, that an objective is to fetch."""

from mypy_extensions import i64

from skirmish.engine.rules import dying, loads
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Prize
from skirmish.engine.vocabulary import NOBODY, Presence


def is_in_hand(fight: Fight, camp: Camp, prize: Prize) -> bool:
    """All that is left is to bring it out."""
    if prize.thing:
        return carrier_of(fight, camp, prize.thing) != NOBODY
    secured = [each for each in prize.people if is_secured(fight, camp, prize, fight.people[each])]
    return len(secured) >= needed(fight, prize)


def needed(fight: Fight, prize: Prize) -> i64:
    if prize.count > 0:
        return prize.count
    return max(1, len([each for each in prize.people if fight.people[each].presence != Presence.ABSENT]))


def is_secured(fight: Fight, camp: Camp, prize: Prize, wanted: Person) -> bool:
    return is_delivered(fight, camp, prize, wanted) or keeper_of(fight, camp, wanted) != NOBODY


def keeper_of(fight: Fight, camp: Camp, wanted: Person) -> i64:
    """One of the camp in action, or NOBODY. A friend who is free keeps themselves, and the dead are no prize."""
    person = with_whom(fight, wanted)
    return person.index if is_one_of(person, camp) and not dying.is_dead(fight, wanted) else NOBODY


def with_whom(fight: Fight, wanted: Person) -> Person:
    return wanted if wanted.bearer == NOBODY else fight.people[wanted.bearer]


def is_delivered(fight: Fight, camp: Camp, prize: Prize, wanted: Person) -> bool:
    """They have been put down at the place, or have got away with the camp."""
    person = with_whom(fight, wanted)
    has_left = person.camp is camp and person.presence == Presence.ESCAPED
    lies_there = loads.can_be_lifted(wanted) and prize.to.holds[wanted.spot]
    return (has_left or lies_there) and not dying.is_dead(fight, wanted)


def is_lost(fight: Fight, camp: Camp, prize: Prize) -> bool:
    """Too few of the people are left alive, and on the field."""
    left: i64 = 0
    for each in prize.people:
        wanted = fight.people[each]
        person = with_whom(fight, wanted)
        has_gone = person.camp is not camp and (person.presence == Presence.FLED or person.presence == Presence.ESCAPED)
        left += i64(not has_gone and wanted.presence != Presence.ABSENT and not dying.is_dead(fight, wanted))
    return not prize.thing and left < needed(fight, prize)


def carrier_of(fight: Fight, camp: Camp, thing: str) -> i64:
    for person in fight.people:
        if is_one_of(person, camp) and thing in person.carried:
            return person.index
    return NOBODY


def holds(fight: Fight, person: Person, prize: Prize) -> bool:
    """There may be several things of one name, and any will do."""
    if prize.thing:
        return prize.thing in person.carried
    return any([keeper_of(fight, person.camp, fight.people[each]) == person.index for each in prize.people])


def is_one_of(person: Person, camp: Camp) -> bool:
    return person.in_action() and person.camp is camp
