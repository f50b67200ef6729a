"""How far out of their way someone will go for a spot, while the fight is on the move.

A spot is good only while the enemy stay where they are. So a long way round is for those who are staying put.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import exposure, prospects, queueing, spacing, teamwork, threats
from skirmish.engine.vocabulary import NOWHERE, Fact

FLANKING: Final[i64] = 3
"""Moves out of their way that someone will go to better a shot, until the longest lull."""
LONG_QUEUE: Final[i64] = 2
"""Rounds of being kept out after which they will go farther round, and for which that grows if the enemy move."""
TO_COVER: Final[i64] = 5
"""Moves that someone will go to get off open ground."""


def is_fluid(fight: Fight, person: Person) -> bool:
    """A third of the enemy are on the move, or the two sides have met at close quarters."""
    picture = fight.scratch.picture
    if threats.are_pinned(picture):
        return False
    if 3 * picture.moving >= picture.enemies:
        return True
    if fight.ground.square == 0 or prospects.weariness(fight, person) > 0:
        return False
    if teamwork.has_a_friend_in_a_melee(fight, person):
        return True
    is_met = picture.engaged or fight.last_shot_in >= fight.round - 1
    return is_met and threats.nearest_threat(fight, person.spot) <= prospects.AT_HAND


def set_limits(fight: Fight, person: Person, has_a_shot: bool, old_goal: i64) -> None:
    picture = fight.scratch.picture
    picture.any_way, picture.farthest, picture.old_goal = longest_detour(fight, person, has_a_shot), DEAREST, old_goal
    picture.is_choosy = picture.any_way < DEAREST
    if picture.is_choosy:
        picture.farthest = max(picture.any_way, threats.nearest_threat(fight, person.spot) + fight.rules.move)
    if picture.is_choosy and old_goal != NOWHERE:
        picture.farthest = max(picture.farthest, 2 * fight.ground.gap(person.spot, old_goal))


def longest_detour(fight: Fight, person: Person, has_a_shot: bool) -> i64:
    """A move or two or, with no shot, somewhat more than the nearest shot would take."""
    picture, stride = fight.scratch.picture, routing.stride(fight, person)
    hurries = picture.is_fluid or (not picture.engaged and fight.fighting)
    if has_a_shot and not picture.has_gun:
        return 2 * stride
    if has_a_shot:
        is_close = fight.ground.square > 0 and threats.nearest_threat(fight, person.spot) <= spacing.FEW_STEPS
        return (2 * stride if fight.turn.left() > 2 else stride) if hurries or is_close else DEAREST
    if picture.harms[person.spot] > 0 and (fight.ground.square == 0 or not hurries):
        # Their order is for a better shot than this, however far it is, but not the long way round.
        return 2 * (threats.nearest_threat(fight, person.spot) + stride)
    is_on = is_joined(fight, person) or (fight.ground.square > 0 and threats.has_the_numbers(fight, person))
    nearest = nearest_shot(fight, person, not is_on)
    if nearest == NOWHERE:
        return DEAREST
    walk, dash = fight.scratch.paths.walked[nearest], min(i64(2), fight.turn.allowance) * stride
    if not hurries and fight.ground.square == 0:
        # There are few ways to choose from, and few places to stop.
        return walk + max(walk, prospects.CLOSE_QUARTERS * 2) + kept_out_for(fight, person) * dash
    if fight.surprise_round and fight.ground.square > 0:
        # Each move would cost a free attack.
        return walk + (stride >> 1)
    slack = (
        (walk >> 1) + dash
        if not hurries and not is_on
        else max(stride >> i64(not person.camp.holds(nearest)), walk >> 2)
    )
    moves = fight.turn.left() - 1 + (fight.turn.allowance if is_cut_off(fight, person) else i64(0))
    return max(walk + slack + kept_out_for(fight, person) * dash, moves * stride)


def is_cut_off(fight: Fight, person: Person) -> bool:
    """From a friend's melee, in which they would tip the balance. That is worth one more turn's walk."""
    is_more = threats.own_strength(fight, person) > fight.scratch.picture.enemies
    return is_more and person.memory.held_back_for > 0 and teamwork.has_a_friend_in_a_melee(fight, person)


def is_joined(fight: Fight, person: Person) -> bool:
    """The fight is, on a grid. They then wait behind a friend, for about as long as it would take to go round."""
    is_met = fight.scratch.picture.engaged or fight.last_shot_in >= fight.round - 1
    return fight.ground.square > 0 and is_met and prospects.weariness(fight, person) == 0


def kept_out_for(fight: Fight, person: Person) -> i64:
    """Rounds, beyond the first few, for which the straight way has been blocked or too dangerous.

    The outnumbered do better to keep to a narrow way. A fight on the move would be elsewhere before they got far round.
    """
    picture, rounds = fight.scratch.picture, person.memory.rounds_waited(fight.round)
    if prospects.weariness(fight, person) == 0:
        rounds = min(rounds, fight.round - person.memory.went_for_it_in - 1)
    rounds = max(i64(0), rounds - LONG_QUEUE)
    if prospects.weariness(fight, person) > 0 or (picture.moving == 0 and person.camp.standing > picture.enemies):
        return rounds
    return min(LONG_QUEUE, rounds) >> i64(picture.enemies > person.camp.standing)


def is_too_far(fight: Fight, person: Person, spot: i64) -> bool:
    picture, walk = fight.scratch.picture, fight.scratch.paths.walked[spot]
    gap = threats.nearest_threat(fight, person.spot)
    nearer = gap - threats.nearest_threat(fight, spot)
    if spot == picture.old_goal and (not picture.is_fluid or walk <= 2 * picture.any_way):
        return False
    if walk > picture.any_way:
        return walk > nearer + (fight.rules.move >> 1)
    # By the time that they could fire down a long line of sight, an enemy close by will have left it.
    is_away = gap <= prospects.AT_HAND and nearer < -spacing.FEW_STEPS and picture.harms[person.spot] == 0
    is_late = (
        walk > (fight.turn.left() - 1) * routing.stride(fight, person) or picture.harms[spot] < prospects.LONG_SHOT
    )
    return is_away and is_late and picture.has_gun and fight.ground.square > 0 and kept_out_for(fight, person) == 0


def reach_of_cover(fight: Fight, person: Person) -> i64:
    """A map of positions has none between them, so there even the lame will go a fair way."""
    return TO_COVER * (fight.rules.move if fight.ground.square == 0 else routing.stride(fight, person))


def outlasts_the_turn(fight: Fight, person: Person, spot: i64) -> bool:
    """The walk to one that the search has reached."""
    return fight.scratch.paths.walked[spot] > fight.turn.left() * routing.stride(fight, person)


def worst_on_the_way(fight: Fight, spot: i64) -> i64:
    paths, danger = fight.scratch.paths, i64(0)
    while spot != paths.start:
        danger, spot = max(danger, exposure.danger_at(fight, spot)), paths.before[spot]
    return danger


def nearest_shot(fight: Fight, person: Person, must_be_free: bool) -> i64:
    """The nearest spot that has one, by the shortest way, whatever the fire."""
    picture = fight.scratch.picture
    caution, picture.caution = picture.caution, 0
    spacing.mark_guarded(fight, person)
    picture.queues = not must_be_free
    spot = queueing.nearest_firing_spot(fight, person, must_be_free)
    picture.caution, picture.queues = caution, False
    return spot


def doubles_back(fight: Fight, person: Person, spot: i64) -> bool:
    """The way to one that the search has reached undoes their last move, and this turn will bring no attack for it."""
    memory, paths = person.memory, fight.scratch.paths
    if memory.set_off_in < fight.round - 1 or not memory.just_arrived or person.wounded or person.was_wounded:
        return False
    came = fight.ground.gap(memory.last_step_from, person.spot)
    is_in_time = paths.walked[spot] <= (fight.turn.left() - 1) * routing.stride(fight, person)
    if came <= spacing.FEW_STEPS or (is_in_time and not fight.turn.has_used(Fact.ATTACKED)):
        return False
    while spot != paths.start:
        if 2 * fight.ground.gap(memory.last_step_from, spot) <= came:
            return True
        spot = paths.before[spot]
    return False
