"""Getting away from a grenade."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import blasts, readiness, routing, targets
from skirmish.engine.rules.presence import is_free
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, first_aid, sheltering, spacing, teamwork, threats, travel
from skirmish.engine.vocabulary import NOWHERE, Act

A_SURE_HIT: Final[i64] = 1000
MAKING_ROOM: Final[i64] = 4
"""What it costs, in squares of walking, to stop one square too soon for a friend who has yet to get clear."""
BUNCHED: Final[i64] = 500
"""And in centimetres, for each friend but the first whom the next grenade would catch with them."""
TOO_NEAR: Final[i64] = 6
"""And for each by which they would stop with it still at their feet, or run up to it on the way."""
BLOCKED: Final[i64] = 20_000
"""And if a door or the press of people would cut the first move short."""
AT_THEIR_FEET: Final[i64] = 500
"""Centimetres within which they run from a grenade even if they cannot get clear."""


def evade(fight: Fight, person: Person) -> bool:
    """Whoever cannot get clear in time, even of one grenade out of several, fights on, unless it is at their feet."""
    if not blasts.in_danger(fight, person.spot):
        return False
    threats.take_in(fight, person)
    paths, dash = fight.scratch.paths, fight.turn.left() * routing.stride(fight, person)
    course = courses.under_way(person, Heading.DETOUR)
    is_clear = course is not None and course.round == fight.round and courses.can_stop_at(fight, person, course.end)
    if (
        course is not None
        and is_clear
        and fight.scratch.picture.enemies <= course.known
        and courses.follow(fight, person, course)
    ):
        return True
    farthest = dash + turns_to_come(fight, person) * readiness.allowance(fight, person) * routing.stride(fight, person)
    behind = friends_in_danger(fight, person) if fight.ground.square > 0 else i64(0)
    chosen, least = NOWHERE, DEAREST
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE and paths.cost[spot] < least:
        if paths.walked[spot] <= (farthest if chosen == NOWHERE else dash):
            halt = first_clear(fight, person, spot)
            if courses.can_stop_at(fight, person, spot) and not is_worse_than_the_blast(fight, person, halt):
                score = (
                    paths.cost[spot] + cost_of_dodging_to(fight, person, halt) + cost_of_blocking(fight, spot, behind)
                )
                score += TOO_NEAR * nearness_to_a_fuse(fight, person, spot) if score < least else i64(0)
                score += BUNCHED * friends_in_one_blast(fight, person, spot) if score < least else i64(0)
                score += BLOCKED if score < least and not courses.is_clear_to(fight, person, spot) else i64(0)
                if score < least:
                    chosen, least = spot, score
            courses.spread(fight, person, spot)
        spot = paths.next()
    if chosen == NOWHERE and len(fight.fuses) > 1:
        chosen = lesser_evil(fight, person, dash)
    if dives := chosen == NOWHERE:
        chosen = dive(fight, person, dash)
    if not sheltering.go_to(fight, person, chosen):
        return not fight.because("unable to get clear of the blast in time")
    if person.memory.driven_from == NOWHERE:
        person.memory.driven_from = person.spot
    # If they cannot get clear in this turn, they do not run at it.
    end = fight.choice.trail.end
    gets_there = paths.walked[chosen] <= dash and (fight.turn.left() > 1 or end == chosen)
    if fight.choice.act != Act.MOVE or (gets_there and not dives):
        return True
    if not blasts.in_danger(fight, end) or gap_to_a_fuse(fight, end) > gap_to_a_fuse(fight, person.spot):
        return True
    person.memory.course = None
    return False


def goes_back(fight: Fight, person: Person, seen: Outlook) -> bool:
    """To the post from which a grenade drove them, for someone who stays put, and can see nobody from here."""
    post = person.memory.driven_from
    if post == NOWHERE or seen.nearest != NOWHERE or len(fight.fuses) > 0 or first_aid.treatable_dm(fight, person) > 0:
        return False
    if post == person.spot or person.memory.advanced_in >= fight.round - 1:
        person.memory.driven_from = NOWHERE
        return False
    threats.take_in(fight, person)
    is_lost = exposure.danger_at(fight, post) > teamwork.HEAVY_FIRE or not courses.can_stop_at(fight, person, post)
    return not is_lost and travel.go(fight, person, post) and fight.because("back to their post")


def is_worse_than_the_blast(fight: Fight, person: Person, spot: i64) -> bool:
    """With a gun, to run out before many more of the enemy's, or in among them. The broken go no nearer."""
    if person.broken and spacing.closes(fight, person.spot, spot):
        return True
    near = threats.weight_near(fight, spot, spacing.FEW_STEPS)
    # On a map of positions, all who share a spot will run the same way.
    running = person.camp.occupied.count[person.spot]
    is_nearer = near > threats.weight_near(fight, person.spot, spacing.FEW_STEPS)
    is_among_them = is_nearer and near >= 2 * running * threats.FIT
    more_fire = (exposure.gunfire_at(fight, spot) - exposure.gunfire_at(fight, person.spot)) // running
    most = A_SURE_HIT << i64(spacing.nearest_friend(fight, person, spot) <= spacing.FEW_STEPS)
    return (is_among_them or more_fire > most) and targets.has_gun(person)


def first_clear(fight: Fight, person: Person, spot: i64) -> i64:
    """Where they would in fact stop, on the way to one that the search has reached: the first move that is enough."""
    paths, halt = fight.scratch.paths, spot
    while paths.walked[halt] > routing.stride(fight, person):
        halt = paths.before[halt]
    return spot if blasts.in_danger(fight, halt) else halt


def lesser_evil(fight: Fight, person: Person, dash: i64) -> i64:
    """Of the spots that the search has reached, the nearest of those that the fewest blasts will. Or NOWHERE."""
    paths, chosen, fewest = fight.scratch.paths, NOWHERE, blasts.blasts_due(fight, person.spot)
    berth = gap_to_a_fuse(fight, person.spot) >> 1
    for index in range(paths.reached_count):
        spot = paths.reached[index]
        if paths.walked[spot] <= dash and is_free(fight, spot) and not is_worse_than_the_blast(fight, person, spot):
            # The rules make no odds of how near one is, but nobody runs onto a grenade.
            due = blasts.blasts_due(fight, spot) if gap_to_a_fuse(fight, spot) >= berth else fewest + 1
            if due < fewest or (due == fewest and chosen != NOWHERE and paths.cost[spot] < paths.cost[chosen]):
                chosen, fewest = spot, due
    return chosen


def dive(fight: Fight, person: Person, dash: i64) -> i64:
    """Nobody stays right beside a grenade, though they cannot get clear. Cover from it comes first. Or NOWHERE."""
    paths, chosen, own = fight.scratch.paths, NOWHERE, gap_to_a_fuse(fight, person.spot)
    if own > AT_THEIR_FEET or any([fuse.weapon.indirect for fuse in fight.fuses]):
        return NOWHERE
    best, lines = own + fight.ground.square, fight.ground.lines(fight.fuses[0].spot)
    for index in range(paths.reached_count):
        spot = paths.reached[index]
        if paths.walked[spot] <= dash and is_free(fight, spot) and not threats.holds_enemy(fight, spot):
            score = gap_to_a_fuse(fight, spot) + AT_THEIR_FEET * min(i64(3), i64(lines.cover[spot]))
            is_better = score > best or (score == best and chosen != NOWHERE and paths.cost[spot] < paths.cost[chosen])
            is_away = gap_to_a_fuse(fight, spot) > own and not spacing.closes(fight, person.spot, spot)
            if is_better and is_away and not is_worse_than_the_blast(fight, person, spot):
                chosen, best = spot, score
    return chosen


def turns_to_come(fight: Fight, person: Person) -> i64:
    """After this one, and before the last that could reach them goes off."""
    turns: i64 = 0
    for fuse in fight.fuses:
        if fuse.weapon.indirect or blasts.in_blast(fight, fuse.weapon, fuse.spot, person.spot):
            turns = max(turns, fuse.round - fight.round)
    return turns


def gap_to_a_fuse(fight: Fight, spot: i64) -> i64:
    least: i64 = DEAREST
    for fuse in fight.fuses:
        least = min(least, fight.ground.gap(spot, fuse.spot))
    return least


def nearness_to_a_fuse(fight: Fight, person: Person, spot: i64) -> i64:
    """Of one that the search has reached, and of the way there. A corner would spare them, but nobody counts on it."""
    paths, own = fight.scratch.paths, min(AT_THEIR_FEET, gap_to_a_fuse(fight, person.spot))
    at_the_end, on_the_way = max(i64(0), AT_THEIR_FEET - gap_to_a_fuse(fight, spot)), i64(0)
    while spot != paths.start:
        on_the_way, spot = max(on_the_way, own - gap_to_a_fuse(fight, spot)), paths.before[spot]
    return at_the_end + 2 * on_the_way


def friends_in_danger(fight: Fight, person: Person) -> i64:
    occupied, count = person.camp.occupied, i64(0)
    for slot in range(occupied.size):
        count += i64(occupied.spots[slot] != person.spot and blasts.in_danger(fight, occupied.spots[slot]))
    return count


def friends_in_one_blast(fight: Fight, person: Person, spot: i64) -> i64:
    """Of those who are already clear, less one."""
    occupied, count, radius = person.camp.occupied, i64(0), min(fight.fuses[0].weapon.blast, spacing.STAND_OFF)
    for slot in range(occupied.size):
        there = occupied.spots[slot]
        if fight.ground.gap(spot, there) <= radius and not blasts.in_danger(fight, there):
            count += occupied.count[there]
    return max(i64(0), count - 1)


def cost_of_blocking(fight: Fight, spot: i64, behind: i64) -> i64:
    """The first to run go on far enough to leave a square for each of the rest."""
    paths = fight.scratch.paths
    while behind > 0 and not blasts.in_danger(fight, paths.before[spot]):
        spot, behind = paths.before[spot], behind - 1
    return MAKING_ROOM * behind * fight.ground.square


def cost_of_dodging_to(fight: Fight, person: Person, spot: i64) -> i64:
    """For someone with a gun: a round of the fire there, and being nearer to the enemy."""
    if not targets.has_gun(person):
        return 0
    nearer = threats.nearest_threat(fight, person.spot) - threats.nearest_threat(fight, spot)
    fire = exposure.danger_at(fight, spot) * fight.rules.move // exposure.WORTH_OF_A_MOVE
    return fire + 3 * max(i64(0), nearer) + spacing.cost_of_crowding(fight, spot)
