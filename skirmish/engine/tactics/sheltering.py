"""Getting out of harm's way: into cover, away from a grenade, or off the field."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.ground import Place
from skirmish.engine.outlook import CLOSE, Outlook
from skirmish.engine.person import HOLDING, RUNNING, Person
from skirmish.engine.plans import ANY_SHOT, Order
from skirmish.engine.rules import attacks, blasts, knowledge, routing
from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.sight import outlook, sees
from skirmish.engine.survey import NO_LINE, NO_ROUTE
from skirmish.engine.tactics.advancing import best_firearm, gets_to
from skirmish.engine.tactics.travel import go, go_to, has_reached
from skirmish.engine.tactics.vantages import WORTH_OF_COVER
from skirmish.engine.words import NOTHING, NOWHERE, Act

OUT_OF_SIGHT: Final[i64] = 4
"""Better than any cover."""


def cover_at(fight: Fight, person: Person, spot: i64) -> i64:
    """The cover that a spot has from the nearest enemy known to overlook it."""
    lines, leads = fight.ground.lines(spot), person.camp.leads
    cover: i64 = OUT_OF_SIGHT if leads.size > 0 else fight.ground.shelter[spot]
    least: i64 = -1
    for slot in range(leads.size):
        lead = leads.spots[slot]
        if sees(fight, lines, lead):
            gap2 = fight.ground.gap2(spot, lead)
            if least < 0 or gap2 < least or (gap2 == least and i64(lines.own_cover[lead]) < cover):
                cover, least = i64(lines.own_cover[lead]), gap2
    return cover


def take_cover(fight: Fight, person: Person, seen: Outlook, order: Order) -> bool:
    """For someone in the open: the best cover within two moves, or with `needs`, one move and a shot from it."""
    ground = fight.ground
    threat = seen.nearest
    keeps_shot = order.needs != ANY_SHOT
    if keeps_shot and threat == NOWHERE:
        return find_a_window(fight, person, order.needs)
    if (seen.cover if threat != NOWHERE else cover_at(fight, person, person.spot)) > 0:
        return False
    farthest = routing.stride(fight, person) if keeps_shot else ground.nearby
    return ground.shelters_near(person.spot).least <= farthest and go_to_cover(fight, person, threat, order, farthest)


def go_to_cover(fight: Fight, person: Person, threat: i64, order: Order, farthest: i64) -> bool:
    ground, keeps_shot = fight.ground, order.needs != ANY_SHOT
    costs = ground.routes_from(person.spot).costs
    chosen: i64 = NOWHERE
    least: i64 = NO_ROUTE
    for spot in ground.shelters_near(person.spot).spots:
        cost = i64(costs[spot])
        if cost > farthest or cost - WORTH_OF_COVER * ground.shelter[spot] >= least or not is_free(fight, spot):
            continue
        if threat != NOWHERE and i64(ground.lines(threat).cover[spot]) == 0:
            continue
        if keeps_shot and not has_shot_from(fight, person, spot, threat, order.needs):
            continue
        if person.camp.neutral and is_close(fight, person, spot):
            continue
        cover = min(cover_at(fight, person, spot), ground.shelter[spot])
        if cover > 0 and cost - WORTH_OF_COVER * cover < least and (not keeps_shot or gets_to(fight, person, spot)):
            chosen, least = spot, cost - WORTH_OF_COVER * cover
    return chosen != NOWHERE and go(fight, person, chosen)


def find_a_window(fight: Fight, person: Person, needs: i64) -> bool:
    """For someone who can see nobody: cover within a move, with a shot at an enemy whom their side can see.

    It must be in their own room and near their post, or one window after another would lead them away.
    """
    ground, camp = fight.ground, person.camp
    if (
        person.goal_for != HOLDING
        or person.goal == NOWHERE
        or ground.gap2(person.spot, person.goal) > 4 * CLOSE * CLOSE
    ):
        person.goal, person.goal_for = person.spot, HOLDING
    costs, shelters = ground.routes_from(person.spot).costs, ground.shelters_near(person.spot).spots
    chosen: i64 = NOWHERE
    least = routing.stride(fight, person) + 1
    for slot in range(camp.leads.size):
        lead = camp.leads.spots[slot]
        lines = ground.lines(lead)
        for spot in shelters:
            cover = i64(lines.cover[spot])
            if cover == NO_LINE or cover == 0 or i64(costs[spot]) >= least or not is_free(fight, spot):
                continue
            if ground.gap2(person.goal, spot) > CLOSE * CLOSE or not sees(fight, ground.lines(person.spot), spot):
                continue
            if not knowledge.sees_enemy_at(fight, camp, lead):
                break
            if has_shot_from(fight, person, spot, lead, needs):
                chosen, least = spot, i64(costs[spot])
    return chosen != NOWHERE and go(fight, person, chosen)


def has_shot_from(fight: Fight, person: Person, spot: i64, target: i64, needs: i64) -> bool:
    weapon = best_firearm(person)
    if weapon is None:
        return False
    lines, gap2 = fight.ground.lines(target), fight.ground.gap2(spot, target)
    if gap2 > weapon.longest2 or not sees(fight, lines, spot):
        return False
    dm = attacks.own_dm(fight, person, weapon) + attacks.range_dm(fight, weapon, gap2)
    return fight.rules.attack_needs - dm + i64(lines.own_cover[spot]) <= needs


def evade(fight: Fight, person: Person) -> bool:
    if not blasts.in_danger(fight, person.spot):
        return False
    costs = fight.ground.routes_from(person.spot).costs
    chosen: i64 = NOWHERE
    least: i64 = NO_ROUTE
    for spot in range(fight.ground.size):
        if i64(costs[spot]) < least and is_free(fight, spot) and not blasts.in_danger(fight, spot):
            chosen, least = spot, i64(costs[spot])
    return chosen != NOWHERE and go(fight, person, chosen)


def withdraw(fight: Fight, person: Person, order: Order) -> bool:
    """Off the field by the place named, or by their exit. With neither, only away from the enemy."""
    exit = order.place or person.profile.exit
    return run_away(fight, person) if exit is None else leave_by(fight, person, exit, Act.LEAVE)


def leave_by(fight: Fight, person: Person, exit: Place, act: i64) -> bool:
    return fight.choice.take(act, NOTHING) if has_reached(fight, person, exit) else go_to(fight, person, exit)


def run_away(fight: Fight, person: Person) -> bool:
    """To the landmark farthest from the enemy, of those that they can reach first. Once safe, they lie low."""
    under_way = person.goal_for == RUNNING and person.goal != NOWHERE
    if under_way and gets_there_first(fight, person, person.goal) and go(fight, person, person.goal):
        return True
    person.goal = NOWHERE
    if person.camp.leads.size == 0 or is_safe(fight, person):
        return False
    chosen: i64 = NOWHERE
    farthest = clearance2(fight, person, person.spot) * 3 // 2  # a few metres more are not worth getting up for
    for spot in fight.ground.landmarks:
        gap2 = clearance2(fight, person, spot)
        if gap2 > farthest and gets_there_first(fight, person, spot) and is_free(fight, spot):
            chosen, farthest = spot, gap2
    person.goal, person.goal_for = chosen, RUNNING
    return chosen != NOWHERE and go(fight, person, chosen)


def is_safe(fight: Fight, person: Person) -> bool:
    """Out of sight, or for a bystander in any cover, and not close to the enemy."""
    cover = cover_at(fight, person, person.spot)
    return (cover == OUT_OF_SIGHT or (cover > 0 and person.camp.neutral)) and not is_close(fight, person, person.spot)


def is_close(fight: Fight, person: Person, spot: i64) -> bool:
    return 0 <= clearance2(fight, person, spot) <= CLOSE * CLOSE


def clearance2(fight: Fight, person: Person, spot: i64) -> i64:
    leads = person.camp.leads
    least: i64 = -1
    for slot in range(leads.size):
        gap2 = fight.ground.gap2(spot, leads.spots[slot])
        if least < 0 or gap2 < least:
            least = gap2
    return least


def gets_there_first(fight: Fight, person: Person, spot: i64) -> bool:
    costs, leads = fight.ground.routes_to(spot).costs, person.camp.leads
    for slot in range(leads.size):
        if costs[leads.spots[slot]] < costs[person.spot]:
            return False
    return i64(costs[person.spot]) != NO_ROUTE


def flee(fight: Fight, person: Person) -> bool:
    """Someone who has broken gives up to an enemy close by. Otherwise they run for their exit, or out of sight."""
    seen = outlook(fight, person)
    if seen.nearest != NOWHERE and seen.gap2 <= fight.rules.surrender_reach2:
        return fight.choice.take(Act.SURRENDER, NOTHING)
    exit = person.profile.exit
    if exit is not None and leave_by(fight, person, exit, Act.FLEE):
        return True
    if is_watched(fight, person) and run_away(fight, person):
        return True
    return fight.choice.take(Act.FLEE, NOTHING)


def is_watched(fight: Fight, person: Person) -> bool:
    for foe in person.camp.foes:
        if knowledge.overlooks(fight, fight.camps[foe], person.spot):
            return True
    return False
