"""Getting into cover."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.outlook import CLOSE, Outlook
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.course import Course, Heading, Motive
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import ANY_SHOT
from skirmish.engine.tactics import (
    company,
    courses,
    detours,
    exposure,
    first_aid,
    posts,
    prospects,
    refuges,
    spacing,
    stakes,
    teamwork,
    threats,
    worth,
)
from skirmish.engine.terrain.survey import NO_LINE
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE

WORTH_OF_COVER: Final[i64] = 1200
"""Centimetres that someone will walk for each point, when they do not know where the enemy is."""
TO_A_POSITION: Final[i64] = 8
"""Moves that the outranged will run for cover, on a map that has none between positions. More, if far off."""


def take_cover(fight: Fight, person: Person, seen: Outlook, needs: i64) -> bool:
    """For someone in the open: the best cover within two moves, or with `needs`, one move and a shot from it.

    With `needs` and nobody in sight, it is a window or a door frame with a shot at an enemy whom their side can see.
    """
    keeps_shot = needs != ANY_SHOT
    if seen.nearest != NOWHERE and seen.cover > 0:
        return False
    if person.memory.made_for_aim_in == fight.round or is_crossing(fight, person, keeps_shot):
        return False
    if (keeps_shot and is_dodging(fight, person)) or courses.came_for_a_shot(fight, person):
        return False
    if seen.nearest == NOWHERE and (first_aid.lies_low(fight, person) or person.memory.held_back_in == fight.round):
        return False
    picture = threats.take_in(fight, person)
    if keeps_shot:
        if not picture.engaged or threats.are_lost_in_the_dark(fight, person, routing.stride(fight, person)):
            return False
        prospects.list_means(fight, person, seen, needs)
    elif seen.nearest == NOWHERE and cover_at(fight, person.spot) > 0:
        return False
    prospects.take_heart(fight, person, 0)
    picture.caution = max(picture.caution, i64(1))
    posts.keep_to(fight, person, 2 * CLOSE)
    goes = go_to(fight, person, best_cover(fight, person, keeps_shot, seen.nearest == NOWHERE))
    person.memory.took_cover_in = fight.round if goes else person.memory.took_cover_in
    return goes


def go_to(fight: Fight, person: Person, spot: i64, motive: i64 = Motive.ANY) -> bool:
    """One that the search has reached, if any. No shelter is worth a known mine."""
    if spot == NOWHERE or courses.crosses_mines(fight, person, spot):
        return False
    course = courses.course_to(fight, person, Heading.DETOUR, spot)
    course.motive = motive
    return courses.follow(fight, person, course)


def finishes(fight: Fight, person: Person) -> bool:
    """A way to shelter that they have begun in this turn."""
    course = courses.under_way(person, Heading.DETOUR)
    if course is None or course.round < fight.round or course.motive != Motive.ANY:
        return False
    return courses.follow(fight, person, course) and fight.because(courses.SAFER)


def runs_on(fight: Fight, person: Person) -> bool:
    """A run for cover is finished, while that is still much safer."""
    course = courses.under_way(person, Heading.DETOUR)
    if (
        course is None
        or person.memory.took_cover_in < fight.round - 1
        or not courses.can_stop_at(fight, person, course.end)
    ):
        return False
    is_safer = 3 * exposure.danger_at(fight, course.end) < 2 * exposure.danger_at(fight, person.spot)
    return is_safer and course.round == person.memory.took_cover_in and courses.follow(fight, person, course)


def is_crossing(fight: Fight, person: Person, keeps_shot: bool) -> bool:
    """Someone who has chosen to cross open ground does not dive back to their old cover."""
    is_busy = fight.turn.costs_a_shot(person.arm) or person.memory.set_off_in >= fight.round - 1
    if keeps_shot and is_busy and stands_by_choice(fight, person) and courses.is_settling(fight, person):
        return True
    course = courses.under_way(person, Heading.FIGHT)
    if course is None or course.round < fight.round - courses.RETHINK:
        return False
    return course.start != person.spot or course.round == fight.round


def is_dodging(fight: Fight, person: Person) -> bool:
    """The enemy have just stepped round their last cover. To move again would cost another shot, for as little."""
    has_just_come = courses.just_took_cover(fight, person) and courses.under_way(person, Heading.DETOUR) is None
    return has_just_come and fight.turn.costs_a_shot(person.arm) and targets.best_needs(fight, person) <= BEST_2D6


def stands_by_choice(fight: Fight, person: Person) -> bool:
    return person.spot == person.memory.goal and person.memory.advanced_in >= fight.round - 1


def cover_at(fight: Fight, spot: i64) -> i64:
    return exposure.cover_at(fight, spot) if fight.scratch.picture.size > 0 else fight.ground.shelter[spot]


def best_cover(fight: Fight, person: Person, keeps_shot: bool, unseen: bool) -> i64:
    paths, ground = fight.scratch.paths, fight.ground
    is_outranged = ground.square == 0 and not unseen and targets.best_needs(fight, person) > BEST_2D6
    farthest = (i64(1) if keeps_shot else i64(2)) * routing.stride(fight, person)
    if is_outranged and not keeps_shot and targets.best_needs(fight, person) < targets.NO_SHOT:
        farthest = 2 * farthest
    elif is_outranged and not keeps_shot and targets.has_gun(person):
        farthest = max(TO_A_POSITION * routing.stride(fight, person), threats.nearest_threat(fight, person.spot) >> 1)
    chosen, least = NOWHERE, DEAREST
    spacing.mark_guarded(fight, person)
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] <= farthest and not spacing.is_guarded(fight, spot):
            # One window after another would lead a defender away from their post.
            near = not keeps_shot or ground.gap2(person.memory.post, spot) <= CLOSE * CLOSE
            near = near and (not (keeps_shot and unseen) or sees(fight, ground.lines(person.memory.post), spot))
            if near and spot != person.spot and gives_cover(fight, person, spot, keeps_shot, unseen):
                score = paths.cost[spot] - worth.worth_at(fight, spot, prospects.harm_at(fight, spot))
                score -= WORTH_OF_COVER * ground.shelter[spot] if fight.scratch.picture.size == 0 else i64(0)
                score += spacing.cost_at(fight, person, spot)
                if score < least and (unseen or refuges.is_a_safe_way(fight, person, spot)):
                    chosen, least = spot, score
            courses.spread(fight, person, spot)
        spot = paths.next()
    return chosen


def gives_cover(fight: Fight, person: Person, spot: i64, keeps_shot: bool, unseen: bool) -> bool:
    cover = cover_at(fight, spot)
    if cover == 0 or not courses.can_stop_at(fight, person, spot) or stakes.gives_up_ground(fight, person, spot):
        return False
    if not unseen and exposure.danger_at(fight, spot) > exposure.danger_at(fight, person.spot):
        return False
    if not unseen and spacing.is_toward_the_guns(fight, person, spot):
        return False
    if not unseen and spacing.is_into_their_arms(fight, person, spot):
        return False
    if keeps_shot and exposure.is_exposed_to_most(fight, spot):
        return False
    if keeps_shot:
        harm = prospects.harm_at(fight, spot)
        return cover != NO_LINE and harm >= prospects.AS_ORDERED and (unseen or is_a_gain(fight, person, spot, harm))
    if person.camp.neutral and threats.nearest_threat(fight, spot) <= CLOSE:
        return False
    return cover != NO_LINE or fight.ground.shelter[spot] > 0


def is_a_gain(fight: Fight, person: Person, spot: i64, harm: i64) -> bool:
    """Cover is not worth a much worse shot. Whoever is in the open draws all of the fire, so none of it is shared."""
    spared = exposure.danger_at(fight, person.spot) - exposure.danger_at(fight, spot)
    # Whoever came out for this shot would only come out again.
    allowed = i64(0) if stands_by_choice(fight, person) else spared
    return spared > 0 and allowed >= prospects.harm_at(fight, person.spot) - harm


def is_under_guns(fight: Fight, spot: i64) -> bool:
    return is_in_their_sights(fight, spot) and exposure.danger_at(fight, spot) > 0


def is_a_mark(fight: Fight, person: Person) -> bool:
    return is_under_guns(fight, person.spot) and exposure.gunfire_at(fight, person.spot) > teamwork.HEAVY_FIRE


def is_in_their_sights(fight: Fight, spot: i64) -> bool:
    """To be just out of range is no shelter. The enemy need only walk on."""
    return fight.scratch.picture.faces_guns and exposure.cover_at(fight, spot) == 0


def keep_down(fight: Fight, person: Person) -> bool:
    """For someone who must not be hit: out of the enemy's sight if it can be done, or else into better cover."""
    picture = threats.take_in(fight, person)
    picture.caution, picture.horizon = prospects.CAUTION, prospects.HORIZON
    for index in range(picture.size):
        # They do not count on a friend to keep a gunman busy.
        picture.threats[index].is_tied_up = (
            picture.threats[index].is_tied_up and not picture.threats[index].weapon.fires
        )
    return exposure.danger_at(fight, person.spot) > 0 and hide(fight, person)


def can_wait(fight: Fight, person: Person, course: Course) -> bool:
    """It is no safer than to go on, for those who are under fire, cannot hit back, and have nowhere to hide."""
    gap, dash = threats.nearest_threat(fight, person.spot), fight.turn.allowance * routing.stride(fight, person)
    if fight.scratch.picture.has_gun:
        is_much_worse = 2 * course.harm <= prospects.LONG_SHOT and course.danger > 2 * exposure.danger_at(
            fight, person.spot
        )
        is_much_worse = is_much_worse or (
            company.is_into_a_crowd(fight, course.end) and not courses.can_attack_after(fight, person, course)
        )
        if prospects.harm_at(fight, person.spot) > 0 or person.untreated > 0 or is_much_worse:
            return True
        is_near = course.length_from(person.spot) <= 2 * dash and is_under_guns(fight, person.spot)
        if person.memory.has_no_way_out(fight.round):
            return not (is_near or courses.can_attack_after(fight, person, course))
        return not is_near or not is_a_mark(fight, person) or has_a_hiding_place(fight, person)
    if exposure.gunfire_at(fight, person.spot) <= teamwork.HEAVY_FIRE >> 1:
        return True
    if fight.turn.taken > 0 and not fight.turn.moved and not is_under_guns(fight, person.spot):
        # A whole turn's dash will do better.
        return True
    if gap <= routing.stride(fight, person) and is_under_guns(fight, person.spot) and person.untreated == 0:
        is_committed = person.memory.closed_in == fight.round or courses.can_attack_after(fight, person, course)
        return not is_committed and has_a_hiding_place(fight, person)
    is_alone = spacing.nearest_friend(fight, person, person.spot) > prospects.AT_HAND
    if not is_alone and teamwork.has_a_gun_on_their_side(fight, person):
        return True
    if gap > (dash if not is_a_mark(fight, person) else 2 * dash if person.untreated > 0 else 4 * dash):
        return True
    return has_a_hiding_place(fight, person)


def has_a_hiding_place(fight: Fight, person: Person) -> bool:
    spot = hiding_place(fight, person)
    return spot != NOWHERE and 2 * exposure.danger_at(fight, spot) <= exposure.danger_at(fight, person.spot)


def hide(fight: Fight, person: Person) -> bool:
    return go_to(fight, person, hiding_place(fight, person))


def hiding_place(fight: Fight, person: Person) -> i64:
    """The safest spot at hand that is out of sight or has cover, and that keeps clear of the enemy."""
    farthest = 2 * routing.stride(fight, person)
    if exposure.cover_at(fight, person.spot) != 0:
        farthest = min(farthest, fight.turn.left() * routing.stride(fight, person))
    elif teamwork.has_a_friend_in_a_melee(fight, person) and not targets.has_gun(person):
        farthest = routing.stride(fight, person)
    elif fight.ground.square == 0 if targets.has_gun(person) else person.untreated == 0:
        farthest = detours.reach_of_cover(fight, person)
    paths, berth = fight.scratch.paths, min(spacing.STAND_OFF, threats.nearest_threat(fight, person.spot))
    has_only_blades = len(person.arms) > 0 and not any([arm.weapon.fires for arm in person.arms])
    if has_only_blades and person.untreated == 0 and person.is_set_upon(fight.round):
        # Just round a corner from the enemy is where they would want to be.
        berth = min(berth, fight.rules.move >> 2)
    chosen, least = NOWHERE, -worth.worth_at(fight, person.spot, 0)
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE and paths.cost[spot] < least:
        if paths.walked[spot] <= farthest and threats.nearest_threat(fight, spot) >= berth:
            score = paths.cost[spot] - worth.worth_at(fight, spot, 0) + spacing.cost_of_leaving(fight, person, spot)
            is_shelter = (
                score < least
                and not is_in_their_sights(fight, spot)
                and not stakes.gives_up_ground(fight, person, spot)
            )
            if is_shelter and courses.can_stop_at(fight, person, spot) and refuges.is_a_safe_way(fight, person, spot):
                chosen, least = spot, score
            courses.spread(fight, person, spot)
        spot = paths.next()
    return NOWHERE if chosen == person.spot else chosen
