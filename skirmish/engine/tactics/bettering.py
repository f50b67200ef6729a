"""Whether someone with a gun, who has a shot, should move for a better or a safer one.

On their own they make only a move that this turn will finish, or a short run off open ground. The enemy will not keep
still for anything longer, and it would draw all of their fire. To cross more ground they go with their team.

Worths are a forecast's, in thousandths of a hit.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.rules.sight import outlook
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    courses,
    detours,
    exposure,
    first_aid,
    forecast,
    misgivings,
    motives,
    posts,
    prospects,
    rashness,
    refuges,
    spacing,
    storming,
    threats,
    weapons,
    worth,
)
from skirmish.engine.vocabulary import BEST_2D6, NEVER, NOWHERE, Fact

MARGIN: Final[i64] = 200
"""By how much a spot must be better than where they are, or than where they are going."""
SECOND_MOVE: Final[i64] = 840
"""And for one that they have just left, or if they have just come. The enemy answer each move."""
ABOUT_TO_BE_RUSHED: Final[i64] = 3
ON_THE_MOVE: Final[i64] = 5
SETTLED: Final[i64] = 10
"""Rounds for which a spot can be counted on."""
GOOD_HARM: Final[i64] = 400
"""A shot so good that nobody goes nearer to better it."""
MOST_SPOTS: Final[i64] = 1500


def better_spot(fight: Fight, person: Person, old_goal: i64) -> i64:
    """Their own, if none is worth the move. `picture.storms` then says whether their team is to go too."""
    picture, may_storm = fight.scratch.picture, storming.may_storm(fight, person)
    is_keen = may_storm and (picture.presses_home or picture.impatience > 0 or storming.is_under_way(person))
    if is_keen:
        spot = with_the_team(fight, person, old_goal)
        return spot if spot != person.spot else alone(fight, person, old_goal)
    spot = alone(fight, person, old_goal)
    return spot if spot != person.spot or not may_storm else with_the_team(fight, person, old_goal)


def alone(fight: Fight, person: Person, old_goal: i64) -> i64:
    picture = fight.scratch.picture
    if fight.surprise_round and picture.harms[person.spot] >= worth.FAIR_HARM:
        # Every free action could be a fair shot.
        return person.spot
    forecast.allow_for_friends(fight, person)
    picture.rounds, farthest = rounds_ahead(fight, person), fight.turn.left() * routing.stride(fight, person)
    if not fight.surprise_round and picture.faces_guns and exposure.cover_at(fight, person.spot) == 0:
        # On a longer run the enemy would be upon them first.
        in_time = 2 * (threats.nearest_threat(fight, person.spot) - spacing.FEW_STEPS)
        farthest = max(farthest, min(in_time, detours.reach_of_cover(fight, person)))
    return best_within(fight, person, old_goal, min(farthest, posts.longest_walk(picture)))


def rounds_ahead(fight: Fight, person: Person) -> i64:
    picture = fight.scratch.picture
    if fight.ground.square > 0 and spacing.blades_in_reach(fight, person.spot) > 0:
        return ABOUT_TO_BE_RUSHED
    if picture.is_fluid:
        return ON_THE_MOVE
    is_far = picture.moving == 0 and threats.nearest_threat(fight, person.spot) >= prospects.CLOSE_QUARTERS
    return 2 * SETTLED if is_far else SETTLED


def with_the_team(fight: Fight, person: Person, old_goal: i64) -> i64:
    picture = fight.scratch.picture
    picture.storms = True
    storming.set_terms(fight, person)
    spot = best_within(fight, person, old_goal, storming.farthest(fight, person))
    picture.storms = spot != person.spot
    return spot


def best_within(fight: Fight, person: Person, old_goal: i64, farthest: i64) -> i64:
    picture = fight.scratch.picture
    picture.old_goal = old_goal
    spacing.mark_guarded(fight, person)
    courses.begin(fight, person, person.spot)
    stakes = picture.harms[person.spot] + exposure.danger_at(fight, person.spot)
    to_beat = forecast.of_going(fight, person, person.spot) + min(MARGIN, stakes)
    to_beat += min(SECOND_MOVE, 2 * stakes) if is_giving_it_a_trial(fight, person) else i64(0)
    list_contenders(fight, person, to_beat, farthest)
    if picture.contender_count == 0:
        return person.spot
    return search(fight, person, to_beat, farthest if picture.storms else min(farthest, longest_run(fight, person)))


def longest_run(fight: Fight, person: Person) -> i64:
    """This turn's moves, or a fairly straight way to any contender that is a shelter."""
    picture, stride = fight.scratch.picture, routing.stride(fight, person)
    longest = fight.turn.left() * stride
    for index in range(picture.contender_count):
        walk = 3 * fight.ground.gap(person.spot, picture.contenders[index]) // 2 + stride
        longest = walk if walk > longest and is_a_shelter(fight, person, picture.contenders[index]) else longest
    return longest


def is_giving_it_a_trial(fight: Fight, person: Person) -> bool:
    """They have only just come. But those who came out into the open for a shot may still get under cover."""
    if not courses.is_settling(fight, person):
        return False
    can_step_away = fight.ground.square > 0 and not fight.turn.costs_a_shot(person.arm)
    if can_step_away and spacing.blades_in_reach(fight, person.spot) > 0:
        return False
    is_exposed = exposure.cover_at(fight, person.spot) == 0 and person.is_set_upon(fight.round)
    return (
        fight.scratch.picture.storms
        or not is_exposed
        or fight.turn.costs_a_shot(person.arm)
        or courses.just_took_cover(fight, person)
    )


def list_contenders(fight: Fight, person: Person, to_beat: i64, farthest: i64) -> None:
    """The spots that would do if the way there were safe and straight, each with what it would then be worth."""
    picture, stride, turn = fight.scratch.picture, routing.stride(fight, person), fight.turn
    harm, danger, then, count = i64(0), i64(0), i64(0), i64(0)
    now = forecast.from_then_on(fight, person, person.spot)
    least_harm = picture.harms[person.spot] * 7 // 4 if picture.storms else i64(0)
    for index in range(picture.firing_count):
        spot = picture.firing_spots[index]
        # They come zone by zone, so most are like the one before.
        if picture.harms[spot] != harm or picture.dangers[spot] != danger:
            harm, danger, then = picture.harms[spot], picture.dangers[spot], forecast.from_then_on(fight, person, spot)
        picture.worths[spot] = -DEAREST
        if then > now and harm > least_harm and (gap := fight.ground.gap(person.spot, spot)) <= farthest:
            moves, gain = (gap + stride - 1) // stride, then - now
            for _ in range((moves - turn.left() + turn.allowance - 1) // turn.allowance):
                gain = gain * (picture.rounds - 1) // picture.rounds
            hope = now + gain - moves * forecast.BOTHER + leaning(fight, person, spot)
            hope -= harm if turn.has_used(Fact.ATTACKED) else i64(0)
            is_sound = hope > to_beat and could_do(fight, person, spot, moves)
            if is_sound:
                picture.worths[spot], picture.contenders[count] = hope, spot
                count += 1
    picture.contender_count = count


def could_do(fight: Fight, person: Person, spot: i64, moves: i64) -> bool:
    """As far as can be told before a way there is found. It would take at least so many `moves`."""
    if fight.scratch.picture.storms:
        is_sound = storming.would_be_the_stronger(fight, person, spot)
    else:
        is_sound = moves <= fight.turn.left() or is_a_shelter(fight, person, spot)
    return is_sound and courses.can_stop_at(fight, person, spot) and not posts.is_off_post(fight, person, spot)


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
                hope = forecast.of_going(fight, person, spot) + leaning(fight, person, spot)
                if hope > best:
                    hope -= doubts(fight, person, spot, hope)
                if hope > best and will_do(fight, person, spot):
                    chosen, best, untried = spot, hope, count_above(fight, hope)
        if paths.walked[spot] + paths.way_on(spot) < farthest:
            courses.spread(fight, person, spot)
        spot, spots_left = paths.next(), spots_left - 1
    return chosen


def will_do(fight: Fight, person: Person, spot: i64) -> bool:
    """One that the search has reached."""
    picture = fight.scratch.picture
    is_empty = person.arm.must_reload() and not weapons.is_slow_to_load(person.arm)
    if (is_empty or first_aid.comes_first(fight, person)) and not is_safe_enough(fight, person, spot):
        return False
    must_close = picture.presses_home and (picture.impatience > 0 or targets.best_needs(fight, person) >= BEST_2D6)
    if not must_close and spacing.is_toward_a_blade(fight, person, spot):
        return False
    if fight.surprise_round and wastes_the_surprise(fight, person, spot):
        return False
    is_sound = storming.will_do(fight, person, spot) if picture.storms else will_do_alone(fight, person, spot)
    if not is_sound or storming.leaves_a_stronghold(fight, person, spot) or misgivings.rule_out(fight, person, spot):
        return False
    return not rashness.is_rash_to_go(fight, person, spot, picture.company - 1 if picture.storms else i64(0))


def wastes_the_surprise(fight: Fight, person: Person, spot: i64) -> bool:
    """Each free action could be an attack, so a walk must be paid for by those that are left."""
    harms, left, moves = fight.scratch.picture.harms, fight.turn.left(), forecast.moves_to(fight, person, spot)
    if moves == 1 or targets.best_needs(fight, person) >= BEST_2D6:
        return False
    return (left - moves) * harms[spot] <= left * max(harms[person.spot], prospects.LONG_SHOT)


def will_do_alone(fight: Fight, person: Person, spot: i64) -> bool:
    turn, moves = fight.turn, forecast.moves_to(fight, person, spot)
    if moves > turn.left():
        is_holding_their_own = fight.scratch.picture.harms[person.spot] >= exposure.danger_at(fight, person.spot)
        if is_holding_their_own and moves > 2 * turn.allowance:
            return False
        return is_a_shelter(fight, person, spot) and refuges.is_a_safe_way(fight, person, spot)
    if is_needless(fight, person, spot):
        return False
    is_spent = moves == turn.left() or turn.has_used(Fact.ATTACKED) or person.arm.must_reload()
    is_at_risk = person.untreated > 0 or not fight.scratch.picture.presses_home
    if is_spent and is_at_risk and walks_up_to_them(fight, person, spot):
        return False
    if gives_up_a_shot_to_draw(fight, person, spot, moves):
        return False
    if moves < turn.left() or turn.has_used(Fact.ATTACKED) or exposure.cover_at(fight, spot) != 0:
        return True
    # They would give up a shot, only to stand in the open.
    picture = fight.scratch.picture
    if not picture.faces_guns and threats.are_coming(picture) and spacing.blades_in_reach(fight, person.spot) <= 1:
        return False
    is_poor = targets.best_needs(fight, person) > FAIR_SHOT
    is_spare = threats.is_left_to_others(fight, person, outlook(fight, person).nearest)
    return (
        is_poor or (is_spare and picture.harms[person.spot] < worth.FAIR_HARM) or (moves == 1 and not picture.is_fluid)
    )


def gives_up_a_shot_to_draw(fight: Fight, person: Person, spot: i64, moves: i64) -> bool:
    """A fair one, for a blow with a weapon that they would have no time to draw and use in this turn."""
    turn = fight.turn
    if turn.has_used(Fact.ATTACKED) or moves + 1 < turn.left() or not person.arm.is_loaded():
        return False
    must_draw = 2 * prospects.harm_with(fight, spot, person.arm.weapon) <= fight.scratch.picture.harms[spot]
    return must_draw and targets.best_needs(fight, person) <= FAIR_SHOT


def is_needless(fight: Fight, person: Person, spot: i64) -> bool:
    """It is nearer or far off when their shot is good, through a door when it is fair, or back while they win."""
    picture = fight.scratch.picture
    if picture.harms[person.spot] >= GOOD_HARM:
        is_far = fight.scratch.paths.walked[spot] > routing.stride(fight, person)
        is_winning = picture.harms[person.spot] > exposure.danger_at(fight, person.spot)
        if (is_far and is_winning) or spacing.closes(fight, person.spot, spot):
            return True
    if picture.harms[person.spot] >= worth.FAIR_HARM and refuges.opens_a_door(fight, spot):
        return True
    is_back = picture.presses_home and motives.is_a_step_back(fight, person, spot)
    return is_back and spacing.blades_beside(fight, person.spot) == 0


def walks_up_to_them(fight: Fight, person: Person, spot: i64) -> bool:
    """To arm's length of one who is fit, with no friend there, and with others about."""
    if fight.scratch.picture.enemies < 2 or person.camp.holds(spot) or not spacing.closes(fight, person.spot, spot):
        return False
    return threats.weight_near(fight, spot, max(spacing.FEW_STEPS, 3 * fight.ground.square >> 1)) >= threats.FIT


def is_safe_enough(fight: Fight, person: Person, spot: i64) -> bool:
    """For someone who has yet to bandage or load: safer or, once they have tried in this turn, no worse."""
    more = exposure.danger_at(fight, spot) - exposure.danger_at(fight, person.spot)
    return more < 0 or (more == 0 and not fight.turn.can_equip())


def is_a_shelter(fight: Fight, person: Person, spot: i64) -> bool:
    """For someone in the open, it has cover and much less fire."""
    is_safer = 3 * exposure.danger_at(fight, spot) <= 2 * exposure.danger_at(fight, person.spot)
    return is_safer and exposure.cover_at(fight, spot) != 0 and exposure.cover_at(fight, person.spot) == 0


def doubts(fight: Fight, person: Person, spot: i64, hope: i64) -> i64:
    """Under heavy fire every forecast is bleak, and a small gain that comes of no cover means little."""
    bleak = -hope // 6 if hope < 0 and exposure.is_exposed_to_most(fight, spot) else i64(0)
    return bleak + spacing.cost_at(fight, person, spot) * exposure.WORTH_OF_A_MOVE // fight.rules.move


def leaning(fight: Fight, person: Person, spot: i64) -> i64:
    """Whoever has put off the last move to a spot has already paid for it with a turn."""
    if spot == fight.scratch.picture.old_goal:
        return MARGIN if person.memory.waiting_since == NEVER and not storming.is_under_way(person) else SECOND_MOVE
    return -SECOND_MOVE if spot == courses.just_left(fight, person) else i64(0)


def count_above(fight: Fight, hope: i64) -> i64:
    picture, count = fight.scratch.picture, i64(0)
    for index in range(picture.contender_count):
        count += i64(picture.worths[picture.contenders[index]] > hope)
    return count
