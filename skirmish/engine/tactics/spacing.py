"""What counts against moving to a spot, beyond the fire that it draws: being too near the enemy, or cut off.

Costs are in centimetres of safe walking. They never count against staying, so they steer a move without causing one.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.rules.sight import within_reach
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.scratch.picture import Threat
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import POOR_SHOTS
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import escorting, exposure, next_moves, rooms, threats

FEW_STEPS: Final[i64] = 320
STAND_OFF: Final[i64] = 600
"""Centimetres that someone with a gun likes to keep from an enemy who is free to act."""
WALLED_OFF: Final[i64] = 2
"""Cover behind which they mind a gunman much less, as at a window."""
IN_COMPANY: Final[i64] = 600
"""Centimetres within which nobody is cut off from a friend."""
CROWDING: Final[i64] = 10
STRAYING: Final[i64] = 8
"""What each centimetre too near the enemy costs, and each by which a friend is farther off than they are."""
BACKING_OFF: Final[i64] = 3
"""For each centimetre away from a gunman who is not close. A shot through three doorways is soon lost."""
OFF_THE_MARK: Final[i64] = 10
"""And for each away from their objective."""
GOING_OUTSIDE: Final[i64] = 12_000
"""For leaving a building that they defend."""
NO_COVER: Final[i64] = 4000
"""For a defender. The middle of a room may draw as little fire as its window, until the enemy take a step."""
RUSHED: Final[i64] = 5000
"""For each enemy but the first who could be upon them in a move."""
FLEETING: Final[i64] = 6000
"""For a shot that a step of the enemy's would spoil."""
PASSING: Final[i64] = 6000
"""For each step on from a square beside an enemy."""


def matters(fight: Fight, person: Person) -> bool:
    return (
        can_keep_clear(fight)
        or person.order_list.aim is not None
        or len(fight.setup.wards) > 0
        or rooms.stays_in(fight, person)
    )


def can_keep_clear(fight: Fight) -> bool:
    """On a map of positions there is no choice of squares, and whoever has no gun must go in among the enemy."""
    return fight.ground.square > 0 and fight.scratch.picture.has_gun


def mark_guarded(fight: Fight, person: Person) -> None:
    """The rules let a gunman run right past an enemy. Nobody would, but after a wait, and if a friend is on them."""
    picture, memory = fight.scratch.picture, person.memory
    has_waited = memory.held_back_for > 1 or memory.poor_shots >= POOR_SHOTS
    if can_keep_clear(fight):
        for index in range(picture.size):
            threat = picture.threats[index]
            if threat.hits_back and not (has_waited and threat.is_tied_up and threat.weapon.fires):
                for hop in fight.ground.junction(threat.spot).hops:
                    if not (has_waited and person.camp.holds(hop.to)):
                        picture.guarded_in[hop.to] = picture.number


def is_guarded(fight: Fight, spot: i64) -> bool:
    return fight.scratch.picture.guarded_in[spot] == fight.scratch.picture.number and spot != fight.scratch.paths.start


def closes(fight: Fight, start: i64, end: i64) -> bool:
    return threats.nearest_threat(fight, end) + FEW_STEPS < threats.nearest_threat(fight, start)


def is_toward_the_guns(fight: Fight, person: Person, spot: i64) -> bool:
    """Whether someone outgunned would be going a good part of the way to the enemy, and not in one turn's dash."""
    if not fight.scratch.picture.outgunned:
        return False
    gap = threats.nearest_threat(fight, spot)
    nearer = 4 * gap < 3 * threats.nearest_threat(fight, person.spot)
    dash = fight.turn.allowance * routing.stride(fight, person)
    return nearer and (gap < STAND_OFF or fight.scratch.paths.walked[spot] > dash)


def is_into_their_arms(fight: Fight, person: Person, spot: i64) -> bool:
    """Shelter that close to the enemy is lost at their first step, and none is any use against a hand weapon."""
    berth = STAND_OFF + (FEW_STEPS >> 1) if fight.scratch.picture.faces_guns else 2 * fight.rules.move
    own = threats.nearest_threat(fight, person.spot) - (fight.ground.square >> 1)
    is_nearer = threats.nearest_threat(fight, spot) < min(own, berth if fight.ground.square > 0 else STAND_OFF)
    return is_nearer or is_toward_a_blade(fight, person, spot)


def could_rush(threat: Threat) -> bool:
    return not threat.weapon.fires and not threat.is_tied_up


def is_toward_a_blade(fight: Fight, person: Person, spot: i64, within: i64 = STAND_OFF) -> bool:
    """Nearer to an enemy with a hand weapon than they are now, and than they would like."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        threat = picture.threats[index]
        berth = min(within, fight.ground.gap(person.spot, threat.spot))
        if threat.hits_back and could_rush(threat) and fight.ground.gap(spot, threat.spot) < berth:
            return True
    return False


def cost_at(fight: Fight, person: Person, spot: i64) -> i64:
    picture, cost = fight.scratch.picture, OFF_THE_MARK * escorting.straying(fight, person, spot)
    if picture.placed_in != picture.number:
        picture.placed_in, picture.stays_in = picture.number, rooms.stays_in(fight, person)
        picture.own_gap = threats.nearest_threat(fight, person.spot)
        picture.own_cut_off = cut_off_by(fight, person, person.spot)
        picture.own_risk = next_moves.fire_after_a_move(fight, person.spot)
    cost += GOING_OUTSIDE if picture.stays_in and rooms.is_outdoors(fight.ground, spot) else i64(0)
    if not can_keep_clear(fight):
        return cost
    gap = threats.nearest_threat(fight, spot)
    cost += cost_of_crowding(fight, spot) if gap < STAND_OFF else i64(0)
    cost += RUSHED * max(i64(0), blades_in_reach(fight, spot) - 1) if gap <= fight.rules.move else i64(0)
    cost += BACKING_OFF * max(i64(0), gap - max(2 * STAND_OFF, picture.own_gap)) if picture.faces_guns else i64(0)
    cost += cost_of_next_moves(fight, person, spot)
    if (picture.keeps_post or picture.stays_in) and picture.faces_guns and exposure.cover_at(fight, spot) == 0:
        cost += NO_COVER if exposure.cover_at(fight, person.spot) != 0 else i64(0)
    if picture.enemies - picture.pinned > 1 and person.camp.standing > 1:
        cost += STRAYING * friends_beyond(fight, person, spot, max(IN_COMPANY, gap) + picture.own_cut_off)
    return cost


def cost_of_next_moves(fight: Fight, person: Person, spot: i64) -> i64:
    """The enemy's. Someone who has already come to a spot for nothing wants a shot that will still be there."""
    picture = fight.scratch.picture
    risk = max(
        i64(0),
        next_moves.fire_after_a_move(fight, spot) - (picture.own_risk if picture.harms[person.spot] > 0 else i64(0)),
    )
    cost = risk * picture.caution * next_moves.ROUNDS * fight.rules.move // (100 * exposure.WORTH_OF_A_MOVE)
    is_wary = person.memory.changes_of_mind > 0 and fight.turn.allowance == 1
    return cost + FLEETING if is_wary and next_moves.is_fleeting(fight, spot) else cost


def cost_of_crowding(fight: Fight, spot: i64) -> i64:
    picture, cost = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        if threat.hits_back and exposure.is_open_to(fight, threat.lines, spot):
            berth = FEW_STEPS if threat.is_tied_up and not threat.weapon.fires else STAND_OFF
            is_walled_off = i64(threat.lines.cover[spot]) >= WALLED_OFF and threat.weapon.fires
            too_near = max(i64(0), berth - fight.ground.gap(spot, threat.spot))
            cost += CROWDING * (too_near >> 2 if is_walled_off else too_near)
    return cost


def blades_in_reach(fight: Fight, spot: i64) -> i64:
    """How many with hand weapons could be upon a square in one move, whether they can see it or not."""
    picture, weight = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        is_near = could_rush(threat) and fight.ground.gap(spot, threat.spot) <= fight.rules.move
        if is_near and i64(fight.ground.routes_from(threat.spot).costs[spot]) <= fight.rules.move:
            weight += threat.weight
    return weight // threats.FIT


def blades_beside(fight: Fight, spot: i64) -> i64:
    """How many with hand weapons, who are fit, could strike at a spot from where they are."""
    picture, weight = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        is_beside = not threat.weapon.fires and within_reach(fight, spot, threat.spot)
        weight += threat.weight if is_beside and exposure.is_open_to(fight, threat.lines, spot) else i64(0)
    return weight // threats.FIT


def cost_of_standing_near(fight: Fight, spot: i64) -> i64:
    """For a turn that ends on the way to somewhere else."""
    if not fight.scratch.picture.has_gun or exposure.danger_at(fight, spot) == 0:
        return 0
    return 2 * CROWDING * max(i64(0), STAND_OFF - threats.nearest_threat(fight, spot))


def cost_of_leaving(fight: Fight, person: Person, spot: i64) -> i64:
    """Their friends, for someone who only wants to keep out of the fire."""
    if person.camp.standing < 2:
        return 0
    own = max(IN_COMPANY, nearest_friend(fight, person, person.spot))
    return STRAYING * friends_beyond(fight, person, spot, own)


def nearest_friend(fight: Fight, person: Person, spot: i64) -> i64:
    return friends_beyond(fight, person, spot, 0)


def friends_beyond(fight: Fight, person: Person, spot: i64, gap: i64) -> i64:
    """How much farther than `gap` the nearest friend is, or 0."""
    occupied, nearest = person.camp.occupied, DEAREST
    for slot in range(occupied.size):
        if occupied.spots[slot] != person.spot or occupied.count[person.spot] > 1:
            nearest = min(nearest, fight.ground.gap(spot, occupied.spots[slot]))
            if nearest <= gap:
                break
    return max(i64(0), nearest - gap)


def cut_off_by(fight: Fight, person: Person, spot: i64) -> i64:
    """How much farther the nearest friend is than the nearest enemy."""
    return friends_beyond(fight, person, spot, max(IN_COMPANY, threats.nearest_threat(fight, spot)))
