"""Closing on the enemy: to a good firing position, or to arm's length, or in search of them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.fight import Fight
from skirmish.engine.ground import Ground, Lines, Routes, Vantage
from skirmish.engine.kit import Weapon
from skirmish.engine.outlook import CLOSE, Outlook
from skirmish.engine.person import SEARCHING, Person
from skirmish.engine.plans import ANY_SHOT, Order, Verb
from skirmish.engine.rules import attacks, knowledge, routing, targets
from skirmish.engine.rules.presence import is_free
from skirmish.engine.rules.sight import sees, within_reach
from skirmish.engine.survey import NO_ROUTE
from skirmish.engine.tactics import dead_ground
from skirmish.engine.tactics.travel import go, nearest_lead
from skirmish.engine.words import BEST_2D6, NOWHERE

FAIR_SHOT: Final[i64] = 10
"""What a firing position must offer on the dice, unless the order says otherwise."""
WORTH_OF_COVER: Final[i64] = 1200
WORTH_OF_DM: Final[i64] = 800
"""Centimetres that someone will walk for each point."""
SWEEPS: Final[i64] = 3
"""A search looks over the map once, goes through it twice more on foot, and then gives up."""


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


def firing_position(fight: Fight, person: Person, weapon: Weapon, needs: i64, lead: i64) -> i64:
    """The spot with the best balance of walk, cover and shot, which is how a flank gets found."""
    ground, lines = fight.ground, fight.ground.lines(lead)
    worst_dm = fight.rules.attack_needs - needs - attacks.own_dm(fight, person, weapon)
    if ground.square > 0 or fight.obscured:
        return weigh_positions(fight, person, weapon, worst_dm, lines).spot
    # Where nothing fills a spot or blocks a line, the answer holds for every fight.
    known = lines.vantages[person.spot] if len(lines.vantages) > 0 else None
    last: Vantage | None = None
    while known is not None:
        if known.weapon is weapon and known.worst_dm == worst_dm:
            return known.spot
        last, known = known, known.next
    known = weigh_positions(fight, person, weapon, worst_dm, lines)
    if not known.by_lot:
        keep(ground, lines, person.spot, last, known)
    return known.spot


def keep(ground: Ground, lines: Lines, origin: i64, last: Vantage | None, vantage: Vantage) -> None:
    if len(lines.vantages) == 0:
        ground.make_room(8 * ground.size)
        lines.vantages = vec[Vantage | None]([None] * ground.size)
    ground.make_room(100)
    if last is None:
        lines.vantages[origin] = vantage
    else:
        last.next = vantage


def weigh_positions(fight: Fight, person: Person, weapon: Weapon, worst_dm: i64, lines: Lines) -> Vantage:
    ground, lead = fight.ground, lines.origin
    costs = ground.routes_from(person.spot).costs
    by_lot = False
    chosen: i64 = NOWHERE
    least: i64 = NO_ROUTE
    for end in ground.ends_of(lines):
        spot = i64(end)
        dm, cost = -i64(lines.own_cover[spot]), i64(costs[spot])
        score = cost - WORTH_OF_COVER * i64(lines.cover[spot]) - WORTH_OF_DM * dm
        if score > least or dm < worst_dm or cost == NO_ROUTE:
            continue
        gap2 = ground.gap2(spot, lead)
        ranged = attacks.range_dm(fight, weapon, gap2)
        score -= WORTH_OF_DM * ranged
        if gap2 > weapon.longest2 or dm + ranged < worst_dm or score > least or not sees(fight, lines, spot):
            continue
        if spot == person.spot or is_free(fight, spot):
            by_lot = score == least
            if score < least or routing.wins_lot(fight, person, spot, chosen):
                chosen, least = spot, score
    return Vantage(weapon, worst_dm, chosen, by_lot)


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


def search(fight: Fight, person: Person) -> bool:
    """With no idea where the enemy is, make for the nearest landmark that the side has not checked."""
    mark_landmarks(fight, person)
    while person.sweeps < SWEEPS:
        goal = next_landmark(fight, person)
        if goal != NOWHERE:
            person.goal, person.goal_for = goal, SEARCHING
            return go(fight, person, goal)
        person.sweeps += 1
        person.sweep_began = fight.round
    return False


def mark_landmarks(fight: Fight, person: Person) -> None:
    ground, camp = fight.ground, person.camp
    lines = ground.lines(person.spot)
    camp.searched = True
    for index in range(len(ground.landmarks)):
        spot = ground.landmarks[index]
        if sees(fight, lines, spot):
            camp.looked[index] = fight.round
            if ground.gap2(person.spot, spot) <= ground.reach2:
                camp.visited[index] = fight.round


def next_landmark(fight: Fight, person: Person) -> i64:
    ground = fight.ground
    checked = person.camp.looked if person.sweeps == 0 else person.camp.visited
    costs = ground.routes_from(person.spot).costs
    chosen: i64 = NOWHERE
    least: i64 = NO_ROUTE
    for index in range(len(ground.landmarks)):
        spot = ground.landmarks[index]
        cost = i64(costs[spot])
        if checked[index] >= person.sweep_began or cost == NO_ROUTE:
            continue
        if spot == person.goal and person.goal_for == SEARCHING:
            return spot
        if cost < least or (cost == least and routing.wins_lot(fight, person, spot, chosen)):
            chosen, least = spot, cost
    return chosen
