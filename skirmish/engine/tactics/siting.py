"""The spot to fight from: that with the best balance of harm done, fire drawn and time taken.

Scores are in centimetres of safe walking, and the least is the best.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    bettering,
    courses,
    detours,
    exposure,
    misgivings,
    posts,
    prospects,
    queueing,
    spacing,
    storming,
    threats,
    weighing,
)
from skirmish.engine.tactics.prospects import AS_ORDERED
from skirmish.engine.tactics.worth import FAIR_HARM, cost_of_idling, worst_danger, worth_at
from skirmish.engine.vocabulary import NEVER, NOWHERE

FLEETING: Final[i64] = 3
"""Rounds in which bettering a fair shot must pay, if that costs a shot or the fight is on the move."""
WORTH_MOVING: Final[i64] = 1400
"""By how much a spot must be better than where they are, or than where they are going."""
WORTH_MOVING_AGAIN: Final[i64] = 6000
"""By how much more, for someone who has only just come. The enemy answer each move, so small gains do not last."""
GOING_BACK: Final[i64] = 6000
"""And by how much more again, if they have only just left it."""
MOST_HASTE: Final[i64] = 6
MOST_SPOTS: Final[i64] = 900
"""How many more spots are weighed once one will do."""


def best_spot(fight: Fight, person: Person, old_goal: i64, may_idle: bool) -> i64:
    """Only a spot from which they could hit someone will do, unless they `may_idle` where they are."""
    picture, move = fight.scratch.picture, fight.rules.move
    weighing.weigh_danger(fight, person)
    weighing.weigh_harm(fight, person)
    picture.worst_danger = worst_danger(fight, person)
    if prospects.is_free_to_stay(fight, person):
        return bettering.better_spot(fight, person, old_goal)
    harm, costs_a_shot = picture.harms[person.spot], fight.turn.costs_a_shot(person.arm)
    enough = AS_ORDERED if prospects.has_an_aim(picture) else i64(1)
    if harm >= FAIR_HARM and (costs_a_shot or picture.is_fluid):
        picture.horizon = min(picture.horizon, FLEETING)
    # A fight does not stand still while they walk, least of all at close quarters.
    stride = routing.stride(fight, person) if person.lame else move
    picture.haste = 2 * move // stride if harm % AS_ORDERED >= FAIR_HARM and harm >= enough else i64(0)
    if harm == 0:
        picture.haste = min(MOST_HASTE, 2 * (person.memory.changes_of_mind + i64(picture.is_fluid)))
    if fight.ground.square > 0:
        picture.halts_at = fight.turn.left() * stride
    is_near = threats.nearest_threat(fight, person.spot) <= prospects.CLOSE_QUARTERS
    picture.close = is_near and picture.horizon <= prospects.HORIZON and not picture.committed
    chosen, least = NOWHERE, DEAREST
    picture.must_walk = stride if harm > 0 else DEAREST
    if harm > 0 or may_idle:
        staying = worth_at(fight, person.spot, harm if harm > 0 else -cost_of_idling(fight, person))
        chosen, least = person.spot, -staying - WORTH_MOVING
        least -= WORTH_MOVING_AGAIN if harm > 0 and courses.is_settling(fight, person) else i64(0)
        least -= (
            harm % AS_ORDERED * move // exposure.WORTH_OF_A_MOVE + WORTH_MOVING if costs_a_shot and harm > 0 else i64(0)
        )
    list_contenders(fight, person, old_goal, least)
    if picture.contender_count > 0:
        detours.set_limits(fight, person, harm >= enough, old_goal)
        picture.farthest = min(picture.farthest, posts.longest_walk(picture))
        will_stay = chosen != NOWHERE and (harm >= enough or enough == 1)
        better = search(fight, person, least, enough, MOST_SPOTS if will_stay else DEAREST)
        must_go = (chosen == NOWHERE or (harm == 0 and not picture.has_gun)) and not picture.keeps_post
        if better == NOWHERE and must_go and picture.is_choosy and fight.ground.square > 0:
            better = detours.nearest_shot(fight, person, True)
            better = NOWHERE if better == NOWHERE or misgivings.is_beyond_all_reason(fight, person, better) else better
        chosen = chosen if better == NOWHERE else better
    if picture.keeps_post:
        return chosen
    if chosen == person.spot and harm == 0 and storming.is_only_looking_on(fight, person):
        chosen = bettering.with_the_team(fight, person, old_goal)
        if chosen != person.spot:
            return chosen
    if chosen == NOWHERE or (chosen == person.spot and harm == 0 and queueing.would_queue(fight, person)):
        return queueing.next_in_line(fight, person)
    return chosen


def search(fight: Fight, person: Person, least: i64, enough: i64, spots_left: i64) -> i64:
    """The contender with the lowest score, if that is below `least`. After one with `enough` harm, few are tried."""
    paths, picture = fight.scratch.paths, fight.scratch.picture
    spacing.mark_guarded(fight, person)
    courses.begin(fight, person, person.spot)
    for index in range(picture.contender_count):
        paths.aim_at(picture.contenders[index])
    harms, worths, has_squares = picture.harms, picture.worths, fight.ground.square > 0
    chosen, spot = NOWHERE, paths.next()
    while spot != NOWHERE and paths.at_least[spot] - picture.ceiling < least and spots_left > 0:
        cost, walked, at_least = paths.cost[spot], paths.walked[spot], paths.at_least[spot]
        if harms[spot] > 0 and spot != person.spot:
            is_stale, score = spot == picture.favourite, cost - worths[spot]
            if score < least:
                allow_for_spacing(fight, person, spot)
                score = cost + lateness(fight, walked) - worths[spot]
                score += courses.TURNING_BACK if score < least and detours.doubles_back(fight, person, spot) else i64(0)
            worths[spot] = -DEAREST
            if score < least and misgivings.will_do(fight, person, spot):
                chosen, least = spot, score
                spots_left = min(spots_left, MOST_SPOTS) if harms[spot] >= enough else spots_left
                if walked < picture.must_walk and routing.stride(fight, person) < picture.must_walk:
                    picture.must_walk, is_stale = max(routing.stride(fight, person), walked), True
                is_stale = is_stale or fight.ground.gap(person.spot, picture.favourite) - picture.ceiling >= least
            if is_stale:
                narrow(fight, person, least)
        # Among so many squares, no way on is tried unless it could be both cheap enough and soon enough.
        way = walked + at_least - cost
        is_hopeful = way <= picture.farthest and at_least + lateness(fight, way) - picture.best_worth < least
        if is_hopeful or not has_squares:
            courses.spread(fight, person, spot)
        spot, spots_left = paths.next(), spots_left - 1
    return chosen


def lateness(fight: Fight, walk: i64) -> i64:
    picture = fight.scratch.picture
    beyond = walk - picture.must_walk
    if beyond <= 0:
        return 0
    return picture.haste * beyond + (beyond * beyond // fight.rules.move if picture.close else i64(0))


def list_contenders(fight: Fight, person: Person, old_goal: i64, least: i64) -> None:
    picture = fight.scratch.picture
    harms, worths, contenders, count = picture.harms, picture.worths, picture.contenders, i64(0)
    harm, danger, worth = i64(0), i64(0), i64(0)
    is_all_free = fight.ground.square == 0 and len(fight.fuses) == 0 and fight.around.vacant is None
    # Whoever has put off the last move to a spot has already paid for it with a turn.
    loyalty = WORTH_MOVING if person.memory.waiting_since == NEVER else WORTH_MOVING_AGAIN
    is_spaced, left = i64(not spacing.matters(fight, person)), courses.just_left(fight, person)
    for index in range(picture.firing_count):
        spot = picture.firing_spots[index]
        if posts.is_off_post(fight, person, spot):
            worths[spot] = -DEAREST
            continue
        # They come zone by zone, so most are like the one before.
        if harms[spot] != harm or picture.dangers[spot] != danger:
            harm, danger, worth = harms[spot], picture.dangers[spot], worth_at(fight, spot, harms[spot])
        worths[spot] = worth + (loyalty if spot == old_goal else -GOING_BACK if spot == left else i64(0))
        if -worths[spot] < least and spot != person.spot:
            picture.spaced[spot], walk = is_spaced, fight.ground.gap(person.spot, spot)
            is_in_reach = walk + lateness(fight, walk) - worths[spot] < least
            if is_in_reach and (is_all_free or courses.can_stop_at(fight, person, spot)):
                contenders[count] = spot
                count += 1
    picture.contender_count = count
    narrow(fight, person, least)


def narrow(fight: Fight, person: Person, least: i64) -> None:
    """Drop each contender that has been weighed, or would not do even by a safe, straight walk."""
    picture, ground, here = fight.scratch.picture, fight.ground, person.spot
    contenders, worths, count = picture.contenders, picture.worths, i64(0)
    ceiling, best_worth, farthest = -DEAREST, -DEAREST, i64(0)
    for index in range(picture.contender_count):
        spot = contenders[index]
        if -worths[spot] >= least:
            continue
        walk = ground.gap(here, spot)
        late = lateness(fight, walk)
        if worths[spot] - late > max(ceiling, walk - least):
            allow_for_spacing(fight, person, spot)
        worth = worths[spot] - late
        if walk - worth < least:
            # Of equals, the farthest is likely to be weighed last.
            if worth > ceiling or (worth == ceiling and walk > farthest):
                ceiling, farthest, picture.favourite = worth, walk, spot
            contenders[count], best_worth = spot, max(best_worth, worths[spot])
            count += 1
    picture.contender_count, picture.ceiling, picture.best_worth = count, ceiling, best_worth


def allow_for_spacing(fight: Fight, person: Person, spot: i64) -> None:
    """It is slow to work out, so this is left until a spot looks like the best."""
    picture = fight.scratch.picture
    if picture.spaced[spot] == 0:
        picture.spaced[spot] = 1
        picture.worths[spot] -= spacing.cost_at(fight, person, spot)
