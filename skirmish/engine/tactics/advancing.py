"""Closing on the enemy: to a good firing position, or to arm's length."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.kit import Weapon
from skirmish.engine.outlook import CLOSE, Outlook
from skirmish.engine.person import Person
from skirmish.engine.plans import ANY_SHOT, Order, Verb
from skirmish.engine.rows import Routes
from skirmish.engine.rules import attacks, knowledge, routing, targets
from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.sight import sees, within_reach
from skirmish.engine.survey import NO_ROUTE
from skirmish.engine.tactics import dead_ground
from skirmish.engine.tactics.searching import search
from skirmish.engine.tactics.travel import go, nearest_lead
from skirmish.engine.tactics.vantages import firing_position
from skirmish.engine.words import BEST_2D6, NOWHERE

FAIR_SHOT: Final[i64] = 10
"""What a firing position must offer on the dice, unless the order says otherwise."""


def advance(fight: Fight, person: Person, seen: Outlook, order: Order) -> bool:
    if person.camp.neutral:
        return False
    weapon = None if order.verb == Verb.CHARGE else best_firearm(person)
    needs = FAIR_SHOT if order.needs == ANY_SHOT else order.needs
    if weapon is not None:
        needs = within_their_powers(fight, person, weapon, needs)
        if is_well_placed(fight, person, seen, needs):
            return False
    if weapon is None or not keeps_goal(fight, person, seen, needs):
        on_foot = weapon is None
        if not (
            set_goal(fight, person, weapon, needs, nearest_lead(fight, person, on_foot))
            or set_goal(fight, person, weapon, needs, nearest_lead(fight, person, not on_foot))
        ):
            return search(fight, person)
        person.sweeps = 0
        person.sweep_began = fight.round
    if person.goal == person.spot:
        return False
    return make_for_goal(fight, person, seen, weapon is not None) or get_a_shot(fight, person, seen)


def within_their_powers(fight: Fight, person: Person, weapon: Weapon, needs: i64) -> i64:
    """The wounded and the unskilled settle for the best that they can do, since going closer will not improve it."""
    best = fight.rules.attack_needs - attacks.own_dm(fight, person, weapon)
    return best if needs < best <= BEST_2D6 else needs


def is_well_placed(fight: Fight, person: Person, seen: Outlook, needs: i64) -> bool:
    """With a good shot at an enemy close by, nobody turns their back to look for cover."""
    if seen.nearest == NOWHERE or (seen.cover == 0 and seen.gap2 > CLOSE * CLOSE):
        return False
    return targets.best_needs(fight, person) <= needs


def make_for_goal(fight: Fight, person: Person, seen: Outlook, by_bounds: bool) -> bool:
    ground = fight.ground
    covered = dead_ground.covered_routes(fight, person)
    stage: i64 = NOWHERE
    if by_bounds and seen.nearest != NOWHERE and fight.turn.taken + 1 >= fight.turn.allowance:
        routes = ground.routes_to(person.goal) if covered is None else covered
        stage = cover_on_the_way(fight, person, seen.nearest, routes)
    if stage == NOWHERE and covered is not None:
        stage = dead_ground.next_stage(fight, person, covered)
    if stage == NOWHERE and not is_free(fight, person.goal):
        stage = room_beside(fight, person, person.goal)
        if stage == NOWHERE and would_lose_their_shot(fight, person):
            return False
    return (stage != NOWHERE and go(fight, person, stage)) or go(fight, person, person.goal)


def room_beside(fight: Fight, person: Person, spot: i64) -> i64:
    """A free square beside a taken one that one move reaches, so that attackers gather round instead of queueing."""
    costs = fight.ground.routes_from(person.spot).costs
    chosen: i64 = NOWHERE
    least = 2 * routing.stride(fight, person)  # doors add to a cost
    for step in fight.ground.junction(spot).steps:
        cost = i64(costs[step.to])
        if cost > least or not is_free(fight, step.to) or not within_reach(fight, spot, step.to):
            continue
        better = chosen == NOWHERE or cost < least or routing.wins_lot(fight, person, step.to, chosen)
        if better and gets_to(fight, person, step.to):
            chosen, least = step.to, cost
    return chosen


def would_lose_their_shot(fight: Fight, person: Person) -> bool:
    """By crowding up behind their friends, when they can shoot from where they are."""
    ground, goal = fight.ground, person.goal
    if ground.gap2(person.spot, goal) > ground.nearby * ground.nearby or targets.best_needs(fight, person) > BEST_2D6:
        return False
    return routing.plan(fight, person, goal) and not sees(fight, ground.lines(goal), fight.trail.end)


def gets_to(fight: Fight, person: Person, spot: i64) -> bool:
    """In one move. Setting out for a square that an enemy bars the way to would only mean coming back."""
    return routing.plan(fight, person, spot) and fight.trail.end == spot


def get_a_shot(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Someone who is held up behind their friends, with nobody in sight, looks for anywhere to shoot from."""
    weapon = best_firearm(person)
    if weapon is None or seen.nearest != NOWHERE:
        return False
    spot = firing_position(fight, person, weapon, BEST_2D6, person.goal_for)
    return spot != NOWHERE and gets_to(fight, person, spot) and go(fight, person, spot)


def best_firearm(person: Person) -> Weapon | None:
    best: Weapon | None = None
    for arm in person.arms:
        if arm.weapon.fires and targets.can_attack_with(arm) and (best is None or arm.weapon.range2 > best.range2):
            best = arm.weapon
    return best


def keeps_goal(fight: Fight, person: Person, seen: Outlook, needs: i64) -> bool:
    """Someone who has set out goes on while their reason stands. Choosing afresh at every step makes people pace."""
    if person.goal == NOWHERE or person.goal_for < 0 or person.camp.leads.count[person.goal_for] == 0:
        return False
    if person.goal == person.spot:
        return targets.best_needs(fight, person) <= needs
    if person.goal == person.goal_for:
        return seen.nearest == NOWHERE
    return is_free(fight, person.goal)


def set_goal(fight: Fight, person: Person, weapon: Weapon | None, needs: i64, lead: i64) -> bool:
    """False if there is no getting at the enemy there."""
    if lead == NOWHERE:
        return False
    in_view = sees(fight, fight.ground.lines(person.spot), lead)
    gone = in_view and not knowledge.shows_enemy(fight, person.camp, lead)
    if gone and (lead == person.spot or not can_walk_to(fight, person, lead)):
        knowledge.forget_those_gone(fight, person.camp, lead)
        return False
    goal: i64 = NOWHERE
    if weapon is not None and not gone:
        goal = firing_position(fight, person, weapon, needs, lead)
    if goal == NOWHERE and not gone and within_reach(fight, person.spot, lead):
        goal = person.spot
    if goal == NOWHERE and can_walk_to(fight, person, lead):
        goal = lead
    if goal != NOWHERE:
        person.goal, person.goal_for = goal, lead
    return goal != NOWHERE


def can_walk_to(fight: Fight, person: Person, spot: i64) -> bool:
    return i64(fight.ground.routes_from(person.spot).costs[spot]) != NO_ROUTE


def cover_on_the_way(fight: Fight, person: Person, threat: i64, to_goal: Routes) -> i64:
    """Somewhere to end the turn in cover that still gains half a move, for someone whom the enemy can see."""
    ground, stride = fight.ground, routing.stride(fight, person)
    if ground.shelters_near(person.spot).least > stride or i64(to_goal.costs[person.spot]) <= stride:
        return NOWHERE
    onward = to_goal.costs
    costs, lines = ground.routes_from(person.spot).costs, ground.lines(threat)
    chosen: i64 = NOWHERE
    least = i64(onward[person.spot]) - stride // 2 + 1
    for spot in ground.shelters_near(person.spot).spots:
        gains = i64(costs[spot]) <= stride and i64(onward[spot]) < least
        if gains and i64(lines.cover[spot]) > 0 and is_free(fight, spot):
            chosen, least = spot, i64(onward[spot])
    return chosen
