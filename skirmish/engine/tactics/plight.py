"""Getting much the worst of it where they stand, and what to do about it.

It goes by the attacks that have in fact been made on them. They look only for what is at hand: a place out of sight,
better cover, or a step from which to hit back. A long crawl under fire would be worse than staying.
Figures are in thousandths of a hit.
"""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import melee, routing, targets
from skirmish.engine.rules.sight import outlook
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.state.course import Course, Heading, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT, WORST_OF_IT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Order
from skirmish.engine.tactics import (
    bettering,
    courses,
    ducking,
    exposure,
    firing,
    first_aid,
    forecast,
    misgivings,
    next_moves,
    objectives,
    prospects,
    rashness,
    refuges,
    sheltering,
    spacing,
    stakes,
    threats,
    weapons,
    weighing,
)
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE, Fact

SWAMPED: Final[i64] = 650
"""Fire from which the wounded pull back even though they have a fair shot."""
ROUNDS: Final[i64] = 6
"""For which a spot is weighed."""


def is_losing(fight: Fight, person: Person, seen: Outlook) -> bool:
    is_hurt = person.untreated > 0
    # It costs the wounded nothing to move with an action that they have to spare.
    is_free = is_hurt and fight.turn.allowance > 1 and (fight.turn.left() > 1 or fight.turn.taken > 0)
    if not is_under(fight, person, WORST_OF_IT // 3 if is_free else WORST_OF_IT):
        return False
    needs = targets.best_needs(fight, person)
    is_swamped = is_hurt and targets.has_gun(person) and person.memory.fire_drawn(fight.round) >= SWAMPED
    has_just_come = fight.turn.moved and person.memory.just_arrived and needs <= BEST_2D6
    if (needs <= FAIR_SHOT and not is_swamped) or has_just_come or courses.came_for_a_shot(fight, person):
        return False
    if not targets.has_gun(person):
        # Half-way through a charge, it is no safer to turn back.
        dash = (fight.turn.left() + 1) * routing.stride(fight, person)
        return is_hurt and (seen.gap2 > dash * dash or (seen.gap2 <= fight.ground.reach2 and needs > BEST_2D6))
    if is_hurt:
        return not weapons.could_pin(fight, person) or is_under(fight, person, 3 * WORST_OF_IT)
    if needs <= BEST_2D6 and not is_under(fight, person, 2 * WORST_OF_IT):
        return False
    is_staying = courses.under_way(person, Heading.FIGHT) is None
    return is_staying and (needs >= BEST_2D6 or seen.cover == 0) and not weapons.could_pin(fight, person)


def is_under(fight: Fight, person: Person, fire: i64) -> bool:
    """The wounded who have no fair shot do not wait to find out how well the enemy shoot."""
    if person.memory.fire_drawn(fight.round) >= fire:
        return True
    if person.untreated == 0 or not person.is_set_upon(fight.round) or targets.best_needs(fight, person) <= FAIR_SHOT:
        return False
    threats.take_in(fight, person)
    return rashness.fire_at(fight, person, person.spot, 0) >= fire


def wants_to_go(fight: Fight, person: Person) -> bool:
    """And has not already found that there is nowhere to go."""
    return person.memory.cornered_in < fight.round - 1 and is_losing(fight, person, outlook(fight, person))


def pull_back(fight: Fight, person: Person, seen: Outlook, order: Order) -> bool:
    if seen.nearest == NOWHERE:
        return False
    memory, course = person.memory, courses.under_way(person, Heading.DETOUR)
    is_going = course is not None and is_pulling_back(fight, person, course)
    if not (is_going or is_losing(fight, person, seen)) or fight.surprise_round:
        return False
    picture = threats.take_in(fight, person)
    prospects.list_means(fight, person, seen, prospects.NO_AIM)
    if course is None or not is_going or not is_still_better(fight, person, course):
        if is_on_their_way(fight, person) or memory.cornered_in == fight.round:
            return False
        is_free = picture.faces_guns and not is_chased(fight, person) and not melee.is_engaged(fight, person)
        course = way_out(fight, person) if is_free and not objectives.must_not_leave(fight, person) else None
    if course is None:
        memory.cornered_in = fight.round
        return False
    memory.course = course
    if has_a_parting_shot(fight, person, course) and firing.attack(fight, person, seen, order):
        return fight.because("with a parting shot")
    if bandages_on_the_way(fight, person, course):
        return first_aid.before_all_else(fight, person)
    return courses.follow(fight, person, course) and set_off(fight, person, course)


def is_pulling_back(fight: Fight, person: Person, course: Course) -> bool:
    return course.motive == Motive.PLIGHT and max(course.round, person.memory.set_off_in) >= fight.round - 2


def is_chased(fight: Fight, person: Person) -> bool:
    """They have just been found again, and to run once more would take all of their turn."""
    has_one_action = fight.turn.taken == 0 and fight.turn.left() == 1
    return has_one_action and fight.round <= person.memory.ducked_in + first_aid.MENDING


def bandages_on_the_way(fight: Fight, person: Person, course: Course) -> bool:
    """If this turn will not get them there in any case."""
    if fight.turn.left() < 2 or not fight.turn.can_equip() or first_aid.treatable_dm(fight, person) == 0:
        return False
    return courses.moves_to_go(fight, person, course) > fight.turn.left()


def set_off(fight: Fight, person: Person, course: Course) -> bool:
    """Always true."""
    memory = person.memory
    if hits_back_from(fight, person, course.end):
        memory.held_back_in, memory.goal = fight.round, course.end
        return fight.because("to where they can hit back")
    memory.took_cover_in = fight.round
    return ducking.lie_low(fight, person)


def hits_back_from(fight: Fight, person: Person, spot: i64) -> bool:
    least = prospects.LONG_SHOT >> i64(person.untreated == 0)
    return prospects.harm_at(fight, spot) >= max(least, prospects.harm_at(fight, person.spot) + 1)


def has_a_parting_shot(fight: Fight, person: Person, course: Course) -> bool:
    """It would not delay them, and they will have no better."""
    if fight.turn.has_used(Fact.ATTACKED) or not person.arm.is_loaded() or not person.order_list.attacks:
        return False
    if targets.best_needs(fight, person) > BEST_2D6 or hits_back_from(fight, person, course.end):
        return False
    return courses.moves_to_go(fight, person, course) < fight.turn.left()


def loss_at(fight: Fight, spot: i64) -> i64:
    """In a round. A hit given counts double, since it also slackens the enemy's fire."""
    return exposure.danger_at(fight, spot) - 2 * prospects.harm_at(fight, spot)


def is_still_better(fight: Fight, person: Person, course: Course) -> bool:
    is_better = loss_at(fight, course.end) < loss_at(fight, person.spot) or course.round == fight.round
    return is_better and courses.can_stop_at(fight, person, course.end)


def is_on_their_way(fight: Fight, person: Person) -> bool:
    """To somewhere better, for another reason."""
    course = courses.under_way(person, Heading.FIGHT) or courses.under_way(person, Heading.DETOUR)
    return course is not None and person.memory.set_off_in >= fight.round - 1 and is_still_better(fight, person, course)


def way_out(fight: Fight, person: Person) -> Course | None:
    """To the spot where they would lose least, the way included, if that is a third less than here."""
    weighing.weigh_danger(fight, person)
    weighing.weigh_harm(fight, person)
    paths, stride = fight.scratch.paths, routing.stride(fight, person)
    dash, here = fight.turn.left() * stride, exposure.danger_at(fight, person.spot)
    most_moves = fight.turn.left() + moves_to_spare(fight, person)
    farthest = most_moves * stride
    chosen, least = NOWHERE, ROUNDS * (loss_at(fight, person.spot) - here // 3)
    is_helpless = fight.scratch.picture.has_gun and prospects.harm_at(fight, person.spot) == 0
    fight.scratch.picture.caution = prospects.CAUTION
    spacing.mark_guarded(fight, person)
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] <= farthest:
            loss = ROUNDS * loss_at(fight, spot) + paths.walked[spot] // 5
            loss += here - loss_at(fight, spot) if paths.walked[spot] > dash else i64(0)
            # To be able to hit back at all is worth a step, if there is nothing better.
            if is_helpless and paths.walked[spot] <= stride and prospects.harm_at(fight, spot) > 0:
                loss -= ROUNDS * here // 2
            if loss < least and spot != person.spot:
                loss += doubts(fight, person, spot, here)
                if loss < least and will_do(fight, person, spot, most_moves):
                    chosen, least = spot, loss
            courses.spread(fight, person, spot)
        spot = paths.next()
    if chosen == NOWHERE:
        return None
    course = courses.course_to(fight, person, Heading.DETOUR, chosen)
    course.motive = Motive.PLIGHT
    return course


def moves_to_spare(fight: Fight, person: Person) -> i64:
    """After this turn. The wounded may take one more to get out of the open, and those that first aid leaves them."""
    if person.untreated == 0 or fight.round <= person.memory.ducked_in + first_aid.MENDING:
        return 0
    return max(i64(exposure.is_exposed_to_most(fight, person.spot)), person.profile.readiness - 1)


def will_do(fight: Fight, person: Person, spot: i64, most_moves: i64) -> bool:
    """One that the search has reached."""
    if not courses.can_stop_at(fight, person, spot) or stakes.gives_up_ground(fight, person, spot):
        return False
    moves = forecast.moves_to(fight, person, spot)
    if moves > most_moves or courses.crosses_mines(fight, person, spot) or misgivings.runs_past(fight, person, spot):
        return False
    is_open = sheltering.is_in_their_sights(fight, spot)
    if hits_back_from(fight, person, spot) and (is_open or spacing.closes(fight, person.spot, spot)):
        is_in_time = moves < fight.turn.left() or (moves == 1 and targets.best_needs(fight, person) > BEST_2D6)
        is_sound = is_in_time and not bettering.walks_up_to_them(fight, person, spot)
        is_sound = is_sound and (fight.ground.square == 0 or not is_deeper_in(fight, person, spot, moves))
    else:
        is_near = fight.scratch.paths.walked[spot] <= spacing.FEW_STEPS
        is_sound = not is_open and (is_near or refuges.is_a_safe_way(fight, person, spot))
    if not is_sound or spacing.is_toward_a_blade(fight, person, spot) or not courses.is_clear_to(fight, person, spot):
        return False
    hops = fight.scratch.paths.hops_to(fight.ground, spot)
    return rashness.volley_on(fight, person, hops, 0, spot) <= exposure.danger_at(fight, person.spot) >> 1


def is_deeper_in(fight: Fight, person: Person, spot: i64, moves: i64) -> bool:
    """To hit back is worth one move, and not in among several of the enemy."""
    near = threats.weight_near(fight, spot, spacing.STAND_OFF)
    return moves > 1 or near >= max(2 * threats.FIT, threats.weight_near(fight, person.spot, spacing.STAND_OFF) + 1)


def doubts(fight: Fight, person: Person, spot: i64, here: i64) -> i64:
    """A hiding place is worth less if a step would bring it into view, or it is near the enemy and far from friends."""
    doubt = spacing.cost_of_leaving(fight, person, spot) // 10
    doubt += next_moves.ROUNDS * next_moves.fire_after_a_move(fight, spot)
    if exposure.danger_at(fight, spot) == 0:
        doubt += here if ducking.is_a_step_from_view(fight, spot) else i64(0)
        doubt += 2 * here if spacing.closes(fight, person.spot, spot) else i64(0)
    return doubt
