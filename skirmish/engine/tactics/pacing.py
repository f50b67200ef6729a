"""When someone on their way to the enemy waits for friends who are coming up behind."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    company,
    courses,
    exposure,
    prospects,
    sheltering,
    sorties,
    spacing,
    storming,
    teamwork,
    threats,
)
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import NEVER

WAITING: Final = "waiting for the others"


def is_far_in_front(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """So far that they wait even in a rush."""
    return runs_ahead(fight, person, course) or leaves_them_behind(fight, person, course, trail)


def would_get_there_first(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    to_go = course.length_from(person.spot)
    return (
        outruns_the_others(fight, person, to_go)
        or would_arrive_early(fight, person, trail)
        or draws_ahead_on_the_march(fight, person, to_go)
        or would_arrive_alone(fight, person, course, trail)
    )


def runs_ahead(fight: Fight, person: Person, course: Course) -> bool:
    """Whether a second move would take them on toward guns, with no attack to follow, and ahead of most of the rest."""
    if not fight.turn.moved or not fight.scratch.picture.faces_guns or fight.surprise_round:
        return False
    if courses.can_attack_after(fight, person, course) or exposure.danger_at(fight, course.end) < company.ALONE:
        return False
    own, behind, abreast = fight.ground.gap(person.spot, course.end), i64(0), i64(0)
    is_nearly_there = courses.is_within(fight, person, course, fight.turn.left() + 1)
    is_no_place_to_stop = is_nearly_there and sheltering.is_under_guns(fight, person.spot)
    if is_no_place_to_stop or not company.is_an_advance(fight, course):
        return False
    for member in fight.setup.units[person.role.side].members:
        mate = fight.people[member]
        if (
            mate is not person
            and mate.can_fight()
            and teamwork.are_mates(person, mate)
            and is_coming(fight, person, mate)
        ):
            theirs = fight.ground.gap(mate.spot, course.end) - teamwork.moves_to_come(fight, mate) * fight.rules.move
            is_behind = theirs > own + spacing.FEW_STEPS
            behind, abreast = behind + i64(is_behind), abreast + i64(not is_behind)
    return behind > abreast + i64(abreast > 0) and not teamwork.has_a_friend_in_a_melee(fight, person)


def is_coming(fight: Fight, person: Person, mate: Person) -> bool:
    """Or is bound to, once their turn comes."""
    is_to_come = mate.memory.advanced_in < fight.round and mate.rank > person.rank and not targets.has_gun(mate)
    return company.is_keen(fight, mate) or (is_to_come and storming.would_follow(fight, mate, person))


def leaves_them_behind(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """With no attack to follow and nobody to help, a second move would take them far on toward the enemy, alone."""
    if (
        not fight.turn.moved
        or fight.surprise_round
        or trail.size == 0
        or courses.can_attack_after(fight, person, course)
    ):
        return False
    if exposure.danger_at(fight, person.spot) > prospects.LONG_SHOT or not spacing.closes(
        fight, person.spot, trail.end
    ):
        return False
    is_with_them = False
    for friend in fight.people:
        if friend.camp is person.camp and friend is not person and friend.can_fight():
            to_come = teamwork.moves_to_come(fight, friend) * fight.rules.move
            if fight.ground.gap(friend.spot, trail.end) - to_come <= prospects.AT_HAND or friend.is_set_upon(
                fight.round
            ):
                return False
            is_with_them = is_with_them or fight.ground.gap(friend.spot, person.spot) <= 2 * fight.rules.move
    return is_with_them


def would_fall_alone(fight: Fight, person: Person, course: Course) -> bool:
    """With no gun, they would reach a crowd with no blow left, over a round before any friend who is on the way."""
    to_go, stride = course.length_from(person.spot), routing.stride(fight, person)
    if fight.scratch.picture.has_gun or not (fight.turn.left() - 1) * stride < to_go <= fight.turn.left() * stride:
        return False
    if (
        not company.is_into_a_crowd(fight, course.end)
        or teamwork.has_waited(fight, person)
        or teamwork.has_a_friend_in_a_melee(fight, person)
    ):
        return False
    is_followed = False
    for friend in fight.people:
        theirs = courses.under_way(friend, Heading.FIGHT)
        if theirs is not None and friend.camp is person.camp and friend is not person and friend.can_fight():
            moves = teamwork.moves_to_come(fight, friend) + 1
            if courses.is_within(fight, friend, theirs, moves):
                return False
            is_followed = True
    return is_followed


def would_arrive_early(fight: Fight, person: Person, trail: Trail) -> bool:
    """Out of any fire, to come within a rush of greater numbers while most of their side are still far behind."""
    picture, berth = fight.scratch.picture, 2 * fight.rules.move
    if picture.faces_guns or trail.size == 0 or 2 * picture.enemies < person.camp.standing:
        return False
    if not threats.nearest_threat(fight, trail.end) <= berth < threats.nearest_threat(fight, person.spot):
        return False
    return company.is_far_ahead(fight, person) and not teamwork.has_a_friend_under_fire(fight, person)


def draws_ahead_on_the_march(fight: Fight, person: Person, to_go: i64) -> bool:
    """In sight of the enemy, but far off and under little fire, the quick keep to the pace of the slow."""
    if not fight.turn.moved or fight.surprise_round or to_go <= sorties.FAR * fight.rules.move:
        return False
    if exposure.danger_at(fight, person.spot) > prospects.LONG_SHOT or teamwork.has_a_friend_under_fire(fight, person):
        return False
    if person.camp.memory.threatened_in >= fight.round - 1:
        return False
    return teamwork.has_stragglers(fight, person, to_go, teamwork.STRUNG_OUT)


def outruns_the_others(fight: Fight, person: Person, to_go: i64) -> bool:
    """With no fire to cross, nothing is gained by reaching a hand-to-hand fight first, and alone."""
    if fight.scratch.picture.faces_guns or not fight.turn.moved or person.camp.memory.threatened_in >= fight.round - 1:
        return False
    if fight.surprise_round or teamwork.has_a_friend_in_a_melee(fight, person):
        return False
    occupied, abreast = person.camp.occupied, i64(0)
    for slot in range(occupied.size):
        spot = occupied.spots[slot]
        abreast += occupied.count[spot] if fight.ground.gap(person.spot, spot) <= fight.rules.move else i64(0)
    is_outnumbered = abreast <= fight.scratch.picture.enemies
    return is_outnumbered and teamwork.has_stragglers(fight, person, to_go, teamwork.GATHERED, True)


def leads_into_a_melee(fight: Fight, person: Person, trail: Trail) -> bool:
    """Whether a leader would be the first among the enemy, with no action left for a blow."""
    picture = fight.scratch.picture
    if picture.has_gun or picture.faces_guns or trail.size == 0 or fight.turn.left() > 1:
        return False
    if threats.nearest_threat(fight, trail.end) > teamwork.GATHERED or teamwork.has_waited(fight, person):
        return False
    is_followed = teamwork.leads_from_behind(fight, person, teamwork.APART)
    return is_followed and not teamwork.has_a_friend_in_a_melee(fight, person)


def would_arrive_alone(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Whether a move toward a hand-to-hand fight would leave them outnumbered, with friends still coming."""
    picture, move = fight.scratch.picture, fight.rules.move
    if (fight.surprise_round and fight.turn.left() > 1) or trail.size == 0 or picture.enemies - picture.pinned < 2:
        return False
    # Until the last stretch, they keep going at a move a round.
    if not fight.turn.moved and threats.nearest_threat(fight, trail.end) > move:
        return False
    is_overdue = not fight.turn.moved and teamwork.has_waited(fight, person)
    if picture.has_gun and threats.nearest_threat(fight, course.end) > teamwork.GATHERED:
        return False
    # Under the same guns either way, there is nothing to wait for.
    gunfire = exposure.gunfire_at(fight, person.spot)
    if 3 * gunfire > 2 * exposure.danger_at(fight, trail.end):
        return False
    can_strike = courses.leaves_an_action(fight, person, course)
    if (
        can_strike
        and gunfire > 0
        and 2 * exposure.gunfire_at(fight, course.end) > exposure.danger_at(fight, course.end)
    ):
        return False
    is_last_stretch = threats.nearest_threat(fight, person.spot) <= move
    is_in_the_open = exposure.cover_at(fight, person.spot) == 0
    if (gunfire > teamwork.HEAVY_FIRE and is_last_stretch) or (
        4 * gunfire > 3 * teamwork.HEAVY_FIRE and is_in_the_open
    ):
        return False
    gap, abreast, behind = threats.nearest_threat(fight, trail.end), i64(1), False
    for friend in fight.people:
        if friend.camp is not person.camp or friend is person or not friend.can_fight():
            continue
        theirs = threats.nearest_threat(fight, friend.spot)
        if theirs <= teamwork.GATHERED or (theirs <= gap and (theirs <= move or friend.is_set_upon(fight.round))):
            return False
        # With no guns to wait under, there is time for anyone who is in fact on the way.
        is_on_the_way = not picture.faces_guns and friend.memory.closed_in >= fight.round - 1
        gap_to_them = fight.ground.gap(person.spot, friend.spot)
        is_near = (
            gap_to_them <= 2 * teamwork.APART if is_on_the_way else gap_to_them <= teamwork.APART and not is_overdue
        )
        # Nobody stands under fire for a friend who will stop short and shoot.
        will_join = picture.has_gun or gunfire == 0 or not targets.has_gun(friend)
        if is_near and will_join and teamwork.presses_on(fight, friend) and is_closing(fight, friend):
            keeps_up = theirs - teamwork.moves_to_come(fight, friend) * move <= gap + teamwork.GATHERED
            abreast, behind = abreast + i64(keeps_up), behind or not keeps_up
    return behind and abreast * threats.FIT < threats.weight_near(fight, course.end, 2 * move)


def is_closing(fight: Fight, friend: Person) -> bool:
    has_yet_to_choose = friend.memory.advanced_in == NEVER
    if friend.readiness == 0 or friend.memory.shut_out_in >= fight.round - 1:
        return False
    return has_yet_to_choose or not targets.has_gun(friend) or courses.under_way(friend, Heading.FIGHT) is not None
