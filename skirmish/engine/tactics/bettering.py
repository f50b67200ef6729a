"""Whether someone with a gun, who has a shot, should move for a better or a safer one.

Worths are a forecast's, in thousandths of a hit.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing
from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, detours, exposure, forecast, misgivings, prospects, spacing, threats
from skirmish.engine.vocabulary import NEVER, NOWHERE, Fact

MARGIN: Final[i64] = 200
"""By how much a spot must be better than where they are, or than where they are going."""
SECOND_MOVE: Final[i64] = 840
"""And for one that they have just left, or if they have just come. The enemy answer each move."""
ON_THE_MOVE: Final[i64] = 5
ABOUT_TO_BE_RUSHED: Final[i64] = 3
"""Rounds for which a spot can be counted on."""
MOST_MOVES: Final[i64] = 6
MOST_SPOTS: Final[i64] = 1500


def better_spot(fight: Fight, person: Person, old_goal: i64) -> i64:
    """Their own, if none is worth the move."""
    picture = fight.scratch.picture
    picture.horizon = rounds_ahead(fight, person)
    picture.fair_share = picture.worst_danger * picture.caution // 100 if is_mopping_up(fight, person) else i64(0)
    spacing.mark_guarded(fight, person)
    courses.begin(fight, person, person.spot)
    stakes = picture.harms[person.spot] + exposure.danger_at(fight, person.spot)
    to_beat = forecast.of_going(fight, person, person.spot) + min(MARGIN, stakes)
    to_beat += SECOND_MOVE if courses.is_settling(fight, person) else i64(0)
    farthest = MOST_MOVES * routing.stride(fight, person) if fight.ground.square > 0 else DEAREST
    if old_goal != NOWHERE:
        farthest = max(farthest, 2 * fight.ground.gap(person.spot, old_goal))
    list_contenders(fight, person, old_goal, to_beat, farthest)
    if picture.contender_count == 0:
        return person.spot
    detours.set_limits(fight, person, True, old_goal)
    return search(fight, person, to_beat, farthest)


def rounds_ahead(fight: Fight, person: Person) -> i64:
    picture = fight.scratch.picture
    if fight.ground.square > 0 and spacing.blades_in_reach(fight, person.spot) > 0:
        return ABOUT_TO_BE_RUSHED
    rounds = min(picture.horizon, ON_THE_MOVE) if picture.is_fluid else picture.horizon * 13 // 10
    is_settled = picture.moving == 0 and threats.nearest_threat(fight, person.spot) >= prospects.CLOSE_QUARTERS
    return 2 * rounds if is_settled else rounds


def is_mopping_up(fight: Fight, person: Person) -> bool:
    """All whom they can see are past hitting back, while others fire on a friend."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        threat = picture.threats[index]
        if threat.urgency > prospects.ELSEWHERE and sees(fight, threat.lines, person.spot):
            return False
    return picture.is_pressed


def list_contenders(fight: Fight, person: Person, old_goal: i64, to_beat: i64, farthest: i64) -> None:
    """The spots that would do if the way there were safe and straight, each with what it would then be worth."""
    picture, stride, turn = fight.scratch.picture, routing.stride(fight, person), fight.turn
    harm, danger, then, count = i64(0), i64(0), i64(0), i64(0)
    now = forecast.from_then_on(fight, person, person.spot)
    for index in range(picture.firing_count):
        spot = picture.firing_spots[index]
        # They come zone by zone, so most are like the one before.
        if picture.harms[spot] != harm or picture.dangers[spot] != danger:
            harm, danger, then = picture.harms[spot], picture.dangers[spot], forecast.from_then_on(fight, person, spot)
        picture.worths[spot] = -DEAREST
        if then > now and (gap := fight.ground.gap(person.spot, spot)) <= farthest:
            moves, gain = (gap + stride - 1) // stride, then - now
            for _ in range((moves - turn.left() + turn.allowance - 1) // turn.allowance):
                gain = gain * (picture.horizon - 1) // picture.horizon
            hope = now + gain - moves * forecast.BOTHER + leaning(fight, person, spot, old_goal)
            hope -= harm if turn.has_used(Fact.ATTACKED) else i64(0)
            if hope > to_beat and courses.can_stop_at(fight, person, spot):
                picture.worths[spot], picture.contenders[count] = hope, spot
                count += 1
    picture.contender_count = count


def search(fight: Fight, person: Person, best: i64, farthest: i64) -> i64:
    paths, picture = fight.scratch.paths, fight.scratch.picture
    for index in range(picture.contender_count):
        paths.aim_at(picture.contenders[index])
    chosen, spots_left, untried = person.spot, MOST_SPOTS, picture.contender_count
    spot = paths.next()
    while spot != NOWHERE and spots_left > 0 and untried > 0:
        if picture.harms[spot] > 0 and picture.worths[spot] > best:
            picture.worths[spot], untried = -DEAREST, untried - 1
            if paths.walked[spot] <= farthest:
                worth = forecast.of_going(fight, person, spot) + leaning(fight, person, spot, picture.old_goal)
                if worth > best:
                    worth -= doubts(fight, person, spot, worth)
                if worth > best and misgivings.will_do(fight, person, spot):
                    chosen, best, untried = spot, worth, count_above(fight, worth)
        if paths.walked[spot] + paths.way_on(spot) < farthest:
            courses.spread(fight, person, spot)
        spot, spots_left = paths.next(), spots_left - 1
    return chosen


def doubts(fight: Fight, person: Person, spot: i64, worth: i64) -> i64:
    """Under heavy fire every forecast is bleak, and a small gain that comes of no cover means little."""
    bleak = -worth // 6 if worth < 0 and exposure.is_exposed_to_most(fight, spot) else i64(0)
    return bleak + spacing.cost_at(fight, person, spot) * courses.WORTH_OF_A_MOVE // fight.rules.move


def leaning(fight: Fight, person: Person, spot: i64, old_goal: i64) -> i64:
    """Whoever has put off the last move to a spot has already paid for it with a turn."""
    if spot == old_goal:
        return MARGIN if person.memory.waiting_since == NEVER else SECOND_MOVE
    return -SECOND_MOVE if spot == courses.just_left(fight, person) else i64(0)


def count_above(fight: Fight, worth: i64) -> i64:
    picture, count = fight.scratch.picture, i64(0)
    for index in range(picture.contender_count):
        count += i64(picture.worths[picture.contenders[index]] > worth)
    return count
