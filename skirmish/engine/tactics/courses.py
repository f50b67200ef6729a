"""Finding a way round enemies, mines, friends and fire, and following it a move at a time.

Costs are in centimetres of safe walking. `threats.take_in` must have been called first.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from skirmish.engine.rules import blasts, routing, targets
from skirmish.engine.rules.presence import is_free
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import SHUT, Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import breaching, exposure, spacing, threats
from skirmish.engine.terrain.ground import STEP
from skirmish.engine.terrain.rows import Hop, Trail
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import BEST_2D6, NEVER, NOTHING, NOWHERE, Act, Fact, Purpose

RETHINK: Final[i64] = 4
"""Rounds after which someone thinks again, though nothing that they would notice has changed."""
SETTLING: Final[i64] = 2
"""Rounds for which a spot is given a fair trial."""
TURNING_BACK: Final[i64] = 8000
"""For giving up a path that they have started along. The enemy will have moved again by the time they are back."""
SAFER: Final = "to a safer place"
MINED: Final[i64] = 50_000
"""A known mine is worth any walk round, but can be crossed if there is none."""


def begin(fight: Fight, person: Person, start: i64) -> None:
    fight.scratch.paths.begin(start, fight.dice.lot(person.key, Purpose.ROUTE, 0))


def spread(fight: Fight, person: Person, spot: i64) -> None:
    """Carry the search on from a spot that it has reached."""
    paths, camp, picture = fight.scratch.paths, person.camp, fight.scratch.picture
    caution = picture.caution if picture.has_gun or picture.faces_guns else i64(0)
    caution = caution << 1 if person.lame else caution
    square, move, wary_of_mines = fight.ground.square, fight.rules.move, len(camp.minefields) > 0
    squares = square > 0
    if spot != paths.start and camp.reported.count[spot] > 0 and threats.holds_enemy(fight, spot):
        return
    first, so_far, walked = fight.ground.steps_from(spot), paths.cost[spot], paths.walked[spot]
    steps = fight.ground.steps
    so_far += spacing.PASSING if squares and spacing.is_guarded(fight, spot) else i64(0)
    crowded = squares and spot != person.spot and camp.holds(spot)
    sets_out = not squares and spot == person.spot
    may_be_locked = len(fight.around.locked) > 0 and fight.ground.at_a_door[spot]
    at_start = exposure.danger_at(fight, paths.start) if caution > 0 else i64(0)
    # With no gun, staying under fire is no choice, so it is a poor measure of what they can put up with.
    at_start = at_start if picture.has_gun else at_start >> 1
    for index in range(i64(steps[first - 1])):
        at = first + STEP * index
        to, cost = spot + i64(steps[at]), so_far + i64(steps[at + 1])
        if not paths.could_better(to, cost):
            continue
        length = i64(steps[at + 2])
        if squares and (crowded or camp.holds(to)):
            # A vault begins and ends on a free square. Elsewhere friends only slow one down.
            if steps[at + 3] > 0 and (crowded or to != person.spot):
                if not picture.queues and not (will_clear(fight, person, spot) and will_clear(fight, person, to)):
                    continue
                cost += move
            cost += square >> 1
            # A move that would end on a friend must stop short.
            ends_move = 0 <= move - walked - length < square
            cost += square if ends_move and camp.holds(to) else i64(0)
        if may_be_locked:
            delay = breaching.cost_of(fight, person, spot, fight.ground.junction(spot).hops[index])
            if delay == breaching.NO_WAY:
                continue
            cost += delay
        if sets_out and not routing.can_leave_for(fight, person, to):
            continue
        cost += TURNING_BACK if sets_out and to == picture.behind else i64(0)
        if caution > 0:
            # Whoever is more exposed than before draws everyone's fire. But a first move is over before they can act.
            danger = exposure.danger_at(fight, to)
            danger = (danger >> 2) + 2 * max(i64(0), danger - at_start)
            risk = length * danger * caution // (100 * exposure.WORTH_OF_A_MOVE)
            cost += risk >> 2 if walked + length <= move and not picture.watched else risk
            if walked <= picture.halts_at < walked + length:
                cost += cost_of_halting(fight, spot, at_start)
        if wary_of_mines and is_mined(fight, person, to):
            cost += MINED
        paths.offer(to, cost, walked + length, spot, index)


def will_clear(fight: Fight, person: Person, spot: i64) -> bool:
    """Any friend there is on their way somewhere, and so is worth queueing behind."""
    if spot == person.spot or not person.camp.holds(spot):
        return True
    memory = fight.people[person.camp.people_at(spot)[0]].memory
    is_moving = max(memory.set_off_in, memory.searched_in) >= fight.round - 1
    return is_moving and memory.attacked_in < fight.round - 1 and spot != memory.goal


def cost_of_halting(fight: Fight, spot: i64, at_start: i64) -> i64:
    """Where a turn runs out, they stand for a round. No friend shares the fire that they have walked into."""
    fire = max(i64(0), exposure.danger_at(fight, spot) - at_start)
    return fire * fight.rules.move // exposure.WORTH_OF_A_MOVE + spacing.cost_of_standing_near(fight, spot)


def is_mined(fight: Fight, person: Person, spot: i64) -> bool:
    if fight.setup.mined[spot]:
        for mine in fight.mines:
            if mine.spot == spot and mine.field in person.camp.minefields:
                return True
    return False


def crosses_mines(fight: Fight, person: Person, spot: i64) -> bool:
    """On the way to one that the search has reached."""
    paths = fight.scratch.paths
    while len(person.camp.minefields) > 0 and spot != paths.start:
        if is_mined(fight, person, spot):
            return True
        spot = paths.before[spot]
    return False


def can_stop_at(fight: Fight, person: Person, spot: i64) -> bool:
    """As far as they know."""
    if fight.ground.square > 0 and spot != person.spot:
        if person.camp.holds(spot) or (person.camp.reported.count[spot] > 0 and threats.holds_enemy(fight, spot)):
            return False
        if fight.camps[fight.fighting_camps].holds(spot):
            return False
    if fight.around.is_vacant(spot) and spot != person.spot:
        return False
    return len(fight.fuses) == 0 or not blasts.in_danger(fight, spot)


def course_to(fight: Fight, person: Person, heading: i64, spot: i64) -> Course:
    """A spot that the search has reached."""
    course = Course(
        heading, person.spot, fight.scratch.paths.hops_to(fight.ground, spot), fight.round, len(person.camp.minefields)
    )
    course.wounds, course.known = person.untreated, fight.scratch.picture.enemies
    course.friends = threats.own_strength(fight, person)
    for index in range(fight.scratch.picture.size):
        course.enemies = append(course.enemies, fight.scratch.picture.threats[index].spot)
    return course


def as_it_looks(fight: Fight, course: Course, why: str) -> Course:
    """With what was expected at its end, so that second thoughts can tell what has changed."""
    picture = fight.scratch.picture
    course.harm, course.caution, course.horizon = picture.harms[course.end], picture.caution, picture.horizon
    course.danger, course.why = exposure.danger_at(fight, course.end), why
    course.is_for_a_blow = not picture.has_gun
    return course


def is_as_foreseen(fight: Fight, course: Course) -> bool:
    """Every known enemy is within a few steps of where one was when the course was chosen."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        spot, foreseen = picture.threats[index].spot, False
        for then in course.enemies:
            foreseen = foreseen or fight.ground.gap2(spot, then) <= spacing.FEW_STEPS * spacing.FEW_STEPS
        if not foreseen:
            return False
    return True


def reaches(fight: Fight, person: Person, destination: i64, most: i64) -> bool:
    """Search for a way there, giving up once it would cost more than `most`."""
    paths = fight.scratch.paths
    begin(fight, person, person.spot)
    paths.aim_at(destination)
    spot = paths.next()
    while spot != NOWHERE and spot != destination and paths.at_least[spot] <= most:
        spread(fight, person, spot)
        spot = paths.next()
    return spot == destination


def find(fight: Fight, person: Person, heading: i64, destination: i64) -> Course | None:
    if destination == person.spot or not reaches(fight, person, destination, DEAREST):
        return None
    return course_to(fight, person, heading, destination)


def under_way(person: Person, heading: i64) -> Course | None:
    """Their course, if it is for this heading and they are part-way along it, and have found no mines since."""
    course = person.memory.course
    if course is None or course.heading != heading or course.minefields != len(person.camp.minefields):
        return None
    return None if course.next_from(person.spot) == NOTHING else course


def has_set_out(fight: Fight, person: Person, heading: i64) -> bool:
    """On a course for this heading, in this round."""
    course = person.memory.course
    return course is not None and course.heading == heading and course.round == fight.round


def fire_along(fight: Fight, person: Person, course: Course) -> i64:
    """The hits that the rest of a course would draw at a move a round, in thousandths."""
    hits: i64 = 0
    for index in range(course.next_from(person.spot), len(course.hops)):
        hits += exposure.danger_at(fight, course.hops[index].to) * course.hops[index].length
    return hits // fight.rules.move


def fire_at_a_run(fight: Fight, person: Person, course: Course) -> i64:
    """The same, with every action spent on moving."""
    pace = fight.turn.allowance * routing.stride(fight, person)
    return fire_along(fight, person, course) * fight.rules.move // pace


def leaves_an_action(fight: Fight, person: Person, course: Course) -> bool:
    """They would reach its end with some of this turn left."""
    return is_within(fight, person, course, fight.turn.left() - 1)


def is_within(fight: Fight, person: Person, course: Course, moves: i64) -> bool:
    """Whether so many of their moves would finish it."""
    return moves_to_go(fight, person, course) <= moves


def list_halts(fight: Fight, person: Person, hops: vec[Hop], first: i64) -> i64:
    """Where they would be after no move, one move and so on, in `picture.halts`. Returns how many moves there are."""
    halts, stride = fight.scratch.picture.halts, routing.stride(fight, person)
    halts[0], moves, left = person.spot, i64(0), i64(0)
    for index in range(first, len(hops)):
        hop = hops[index]
        if hop.moves > 0 or hop.length > left:
            for _ in range(max(i64(1), hop.moves)):
                moves = min(moves + 1, len(halts) - 1)
                halts[moves] = halts[moves - 1]
            left = i64(0) if hop.moves > 0 else stride
        halts[moves], left = hop.to, left - hop.length
    return moves


def moves_to_go(fight: Fight, person: Person, course: Course) -> i64:
    """With `picture.halts` for them."""
    first = course.next_from(person.spot)
    return list_halts(fight, person, course.hops, len(course.hops) if first == NOTHING else first)


def is_settling(fight: Fight, person: Person) -> bool:
    """They have only just come to the spot that they chose."""
    return person.spot == person.memory.goal and fight.round <= person.memory.set_off_in + SETTLING


def just_took_cover(fight: Fight, person: Person) -> bool:
    return fight.round <= person.memory.took_cover_in + SETTLING


def just_left(fight: Fight, person: Person) -> i64:
    """The spot that they have lately given up, or NOWHERE."""
    return person.memory.gave_up if fight.round <= person.memory.set_off_in + RETHINK else NOWHERE


def is_shut(fight: Fight, hop: Hop) -> bool:
    return hop.door != NO_DOOR and fight.opened_in[hop.door] == SHUT


def is_at_a_door(fight: Fight, person: Person) -> bool:
    for hop in fight.ground.junction(person.spot).hops:
        if is_shut(fight, hop):
            return True
    return False


def lay_out(fight: Fight, person: Person, course: Course) -> Trail:
    """As much of a course as one move covers. It may end on someone's square."""
    trail, here, left = fight.scratch.own_trail, person.spot, routing.stride(fight, person)
    trail.begin(left)
    for index in range(course.next_from(here), len(course.hops)):
        hop = course.hops[index]
        if not routing.fits(trail, hop, left) or not routing.can_add(fight, person, trail, trail.size, hop):
            break
        if len(fight.fuses) > 0 and runs_into_a_blast(fight, here, hop):
            break
        trail.add(hop)
        here, left = hop.to, left - hop.length
    # Someone who cannot get clear of one grenade does not run up to it, or to another.
    while len(fight.fuses) > 0 and course.heading != Heading.DETOUR and trail.size > 0:
        is_no_worse = blasts.blasts_due(fight, trail.end) <= blasts.blasts_due(fight, person.spot)
        if is_no_worse and not is_up_to_a_grenade(fight, person, trail.end):
            break
        trail.take_back()
    return trail


def is_up_to_a_grenade(fight: Fight, person: Person, spot: i64) -> bool:
    """The rules spare whoever is just round a corner from it. Nobody would count on that."""
    for fuse in fight.fuses:
        gap = fight.ground.gap(spot, fuse.spot)
        if gap <= min(spacing.FEW_STEPS, fuse.weapon.blast) and gap < fight.ground.gap(person.spot, fuse.spot):
            return not fuse.weapon.indirect
    return False


def runs_into_a_blast(fight: Fight, here: i64, hop: Hop) -> bool:
    if blasts.in_danger(fight, here):
        return False
    lets_it_in = is_shut(fight, hop) and (breaching.shields(fight, here) or breaching.shields(fight, hop.to))
    return lets_it_in or blasts.in_danger(fight, hop.to)


def cut_short(fight: Fight, trail: Trail, hops: i64) -> None:
    """To no more than so many steps, and then back to where there is room."""
    while trail.size > hops or (trail.size > 0 and not is_free(fight, trail.end)):
        trail.take_back()


def is_clear_to(fight: Fight, person: Person, spot: i64) -> bool:
    """One that the search has reached: neither a door nor the press of people would stop their first move."""
    if spot == person.spot:
        return False
    trail = lay_out(fight, person, course_to(fight, person, Heading.DETOUR, spot))
    cut_short(fight, trail, trail.size)
    return trail.end == spot or (trail.size > 0 and fight.scratch.paths.walked[spot] > routing.stride(fight, person))


def set_off(fight: Fight, person: Person, course: Course, trail: Trail) -> bool:
    """Make the move or, if the door ahead is locked or has an enemy right behind it, open it."""
    steps = breaching.steps_before_waiting(fight, person, course) if len(fight.around.locked) > 0 else NOTHING
    would_go = trail.size > 0
    cut_short(fight, trail, trail.size if steps == NOTHING else steps)
    if would_go and trail.size == 0 and steps == NOTHING:
        person.memory.blocked_in = fight.round
    if trail.size > 0:
        person.memory.waiting_since, person.memory.set_off_in = NEVER, fight.round
        person.memory.last_step_from, fight.choice.trail = person.spot, trail
        return fight.choice.take(Act.MOVE, course.end)
    if steps != NOTHING:
        return breaching.wait(fight, person)
    hop = course.hops[course.next_from(person.spot)]
    return is_shut(fight, hop) and breaching.open_door(fight, person, hop.door)


def follow(fight: Fight, person: Person, course: Course) -> bool:
    person.memory.course = course
    return set_off(fight, person, course, lay_out(fight, person, course))


def can_attack_after(fight: Fight, person: Person, course: Course) -> bool:
    """In this turn."""
    is_in_time = leaves_an_action(fight, person, course)
    return is_in_time and (fight.surprise_round or not fight.turn.has_used(Fact.ATTACKED))


def came_for_a_shot(fight: Fight, person: Person) -> bool:
    """They have just reached the spot that they chose to fight from, and have yet to make the attack that it gives."""
    memory = person.memory
    if person.spot != memory.goal or not memory.just_arrived or fight.turn.has_used(Fact.ATTACKED):
        return False
    is_fresh = memory.took_cover_in < memory.went_for_it_in >= fight.round - 1 and not person.wounded
    return is_fresh and targets.best_needs(fight, person) <= BEST_2D6
