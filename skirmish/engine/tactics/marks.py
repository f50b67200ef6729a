"""What an order allows as a weapon, and as a spot to fire on."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules.knowledge import overlooks, shows_enemy
from skirmish.engine.rules.sight import people_in
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.tables.orders import Order
from skirmish.engine.terrain.ground import Place
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import NOTHING, Purpose

LOTS: Final = 65536


def suits(arm: Arm, order: Order) -> bool:
    return arm.rounds > 0 and (order.weapon == NOTHING or order.weapon == arm.weapon.index)


def is_wanted(fight: Fight, person: Person, order: Order, last_seen: i64) -> bool:
    """Whether a spot where enemies were last seen is in the order's place, and has any of those that it names."""
    place, party = order.place, order.party
    if place is not None and not place.holds[last_seen] and not is_a_way_into(fight, last_seen, place):
        return False
    if party is None:
        return True
    for member in party.members:
        if person.camp.last_seen[member] == last_seen:
            return True
    return False


def is_a_way_into(fight: Fight, spot: i64, place: Place) -> bool:
    """A square at one of its windows or doors."""
    hops = fight.ground.junction(spot).hops
    is_an_opening = fight.ground.square > 0 and any([hop.moves > 0 or hop.door != NO_DOOR for hop in hops])
    return is_an_opening and any([place.holds[hop.to] for hop in hops])


def with_lot(fight: Fight, person: Person, spot: i64, score: i64) -> i64:
    """A spot's score, with a lot below it to part equals."""
    return score * LOTS + fight.dice.lot(person.key, Purpose.TARGET, spot) % LOTS


def is_seen_empty(fight: Fight, person: Person, last_seen: i64) -> bool:
    return not shows_enemy(fight, person.camp, last_seen) and overlooks(fight, person.camp, last_seen)


def have_broken(fight: Fight, seen: Outlook, gap2: i64) -> bool:
    """All who are in sight, and so near."""
    for index in range(seen.size):
        if seen.sighted[index].gap2 <= gap2:
            for each in people_in(fight, seen.sighted[index]):
                if not fight.people[each].broken:
                    return False
    return True
