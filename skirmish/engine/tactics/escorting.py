"""When only some of a side must get to a place, the rest go ahead of them, and stay near."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import fetching
from skirmish.engine.rules.sight import sees
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Aim
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.engine.vocabulary import NOBODY, NOWHERE

AHEAD: Final[i64] = 800
"""Centimetres by which an escort leads before waiting."""
IN_TOUCH: Final[i64] = 4000
"""Nobody waits for someone who is farther behind than this."""


def way_to(fight: Fight, aim: Aim, spot: i64) -> i64:
    return i64(fight.ground.routes_to(aim.place.spots[0]).costs[spot])


def must_get_there(fight: Fight, person: Person, aim: Aim) -> bool:
    prize = aim.prize
    return aim.is_for(person.index) if prize is None else fetching.holds(fight, person, prize)


def counterpart(fight: Fight, person: Person, aim: Aim) -> i64:
    """The foremost escort of someone who must get there, or the hindmost of those whom an escort goes with."""
    chosen, best, is_escort = NOBODY, i64(0), not must_get_there(fight, person, aim)
    if aim.party is not None or aim.prize is not None:
        for member in fight.setup.units[person.role.side].members:
            other = fight.people[member]
            if other.can_fight() and other.order_list.aim is aim and must_get_there(fight, other, aim) == is_escort:
                way = way_to(fight, aim, other.spot)
                # The spot parts equals, so that the order of the file does not.
                rank = (way if is_escort else -way) * fight.ground.size + other.spot
                if chosen == NOBODY or rank > best:
                    chosen, best = member, rank
    return chosen


def is_escorted(fight: Fight, person: Person, aim: Aim) -> bool:
    return must_get_there(fight, person, aim) and counterpart(fight, person, aim) != NOBODY


def mark_to_make_for(fight: Fight, person: Person, aim: Aim) -> i64:
    """For an escort on a grid, a spot some way ahead of their charge, so that both take one route. Else NOWHERE."""
    other = NOBODY if must_get_there(fight, person, aim) else counterpart(fight, person, aim)
    if other == NOBODY or fight.ground.square == 0:
        return NOWHERE
    spot = fight.people[other].spot
    until = way_to(fight, aim, spot) - IN_TOUCH // 2 - AHEAD
    if until <= 0 or way_to(fight, aim, spot) >= NO_ROUTE or way_to(fight, aim, person.spot) <= until + AHEAD:
        return NOWHERE
    while way_to(fight, aim, spot) > until:
        spot = next_toward(fight, aim, spot)
    return spot


def next_toward(fight: Fight, aim: Aim, spot: i64) -> i64:
    chosen, least = NOWHERE, i64(NO_ROUTE)
    for hop in fight.ground.junction(spot).hops:
        if (way := way_to(fight, aim, hop.to) + hop.cost) < least:
            chosen, least = hop.to, way
    return chosen


def reason_to_wait(fight: Fight, person: Person, aim: Aim) -> str:
    """Empty if there is none."""
    other = counterpart(fight, person, aim)
    if other == NOBODY:
        return ""
    own_way, their_way = way_to(fight, aim, person.spot), way_to(fight, aim, fight.people[other].spot)
    if not must_get_there(fight, person, aim):
        return "waiting for those whom they escort" if own_way + AHEAD < their_way <= own_way + IN_TOUCH else ""
    is_coming = fight.people[other].memory.made_for_aim_in >= fight.round - 1 or fight.round <= 1
    is_behind = their_way > 0 and own_way <= their_way <= own_way + IN_TOUCH
    return (
        "letting the escort go first"
        if is_coming and is_behind and not aim.place.holds[fight.people[other].spot]
        else ""
    )


def ward_under_fire(fight: Fight, person: Person, aim: Aim) -> i64:
    """The spot of someone whom they escort, who is under attack and is not getting away. Otherwise NOWHERE."""
    other = NOBODY if must_get_there(fight, person, aim) else counterpart(fight, person, aim)
    if other == NOBODY:
        return NOWHERE
    ward = fight.people[other]
    is_behind = way_to(fight, aim, ward.spot) > way_to(fight, aim, person.spot)
    is_held_up = ward.readiness == 0 or is_behind
    return ward.spot if is_held_up and ward.set_upon_in >= fight.round - 2 else NOWHERE


def straying(fight: Fight, person: Person, spot: i64) -> i64:
    """How much farther a spot would take them from whom they escort or protect, or else from their objective."""
    aim = person.order_list.aim
    other = NOBODY if aim is None or must_get_there(fight, person, aim) else counterpart(fight, person, aim)
    for member in fight.setup.wards:
        ward = fight.people[member]
        if ward.side is person.side and ward is not person and ward.in_action():
            other = member if other == NOBODY or ward.spot > fight.people[other].spot else other
    if other == NOBODY:
        is_bound = aim is not None and (aim.prize is None or must_get_there(fight, person, aim))
        return (
            i64(0)
            if aim is None or not is_bound
            else max(i64(0), way_to(fight, aim, spot) - way_to(fight, aim, person.spot))
        )
    there = fight.people[other].spot
    return max(i64(0), fight.ground.gap(there, spot) - max(AHEAD, fight.ground.gap(there, person.spot)))


def matters_more(fight: Fight, person: Person, enemy: Person, spot: i64) -> bool:
    """An enemy whose loss would win the fight, or who can fire from that spot on a friend whose loss loses it."""
    for member in fight.setup.wards:
        ward = fight.people[member]
        if ward is enemy:
            return True
        is_ours = ward.camp is person.camp and ward.in_action()
        if is_ours and ward.is_set_upon(fight.round) and sees(fight, fight.ground.lines(spot), ward.spot):
            return True
    return False
