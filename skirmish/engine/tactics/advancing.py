"""Closing on the enemy: to the spot with the best balance of harm done, fire drawn and time taken."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.course import DEAREST, Course, Errand
from skirmish.engine.fight import Fight
from skirmish.engine.outlook import CLOSE, Outlook
from skirmish.engine.person import Person
from skirmish.engine.plans import ANY_SHOT, Order, Verb
from skirmish.engine.rules import targets
from skirmish.engine.survey import NO_DOOR
from skirmish.engine.tactics import approach, courses, prospects, searching, threats, weapons
from skirmish.engine.tactics.prospects import AS_ORDERED, NO_AIM
from skirmish.engine.words import BEST_2D6, NOBODY, NOWHERE, Fact

FAIR_SHOT: Final[i64] = 10
"""What a plain `advance` looks for on the dice."""
FAIR_HARM: Final[i64] = 160
CLOSE_QUARTERS: Final[i64] = 4000
POINT_BLANK: Final[i64] = 500
WORTH_MOVING: Final[i64] = 1400
"""Centimetres by which a spot must be better than where they are, or than where they are going."""
IDLE: Final[i64] = 120
"""What it costs in each round to leave the fighting to their friends, in thousandths of a hit."""
MOST_SPOTS: Final[i64] = 900
"""How many more spots are weighed once one will do."""
RETHINK: Final[i64] = 4
"""Rounds after which someone thinks again, though nothing that they would notice has changed."""
CHARGING: Final[i64] = 50
"""The caution of a charge, as a share of the usual, out of 100."""


def advance(fight: Fight, person: Person, seen: Outlook, order: Order) -> bool:
    if person.camp.neutral or (fight.lies_in_wait(person) and not searching.stalks(fight)):
        return False
    charging = order.verb == Verb.CHARGE
    needs = NO_AIM if charging or order.if_needed else FAIR_SHOT if order.needs == ANY_SHOT else order.needs
    if charging and seen.gap2 <= fight.ground.reach2:
        return False
    if needs != NO_AIM and is_well_placed(fight, person, seen, needs):
        return False
    if order.if_needed and stands_and_fights(fight, person, seen):
        return False
    picture = threats.take_in(fight, person)
    if picture.size == 0:
        return not (order.if_needed and searching.bides(fight, person)) and searching.search(fight, person)
    person.sweeps = 0
    impatient = prospects.impatience(fight, person)
    prospects.take_heart(fight, person, impatient)
    if charging:
        picture.add_means(person.fists.weapon, 100, 0, NO_AIM)
        picture.caution, picture.horizon = picture.caution * CHARGING // 100, 1
    else:
        prospects.list_means(fight, person, seen, needs)
    may_idle = order.if_needed and impatient == 0 and person.camp.threatened_in >= fight.round - 1
    course = course_for(fight, person, order, may_idle)
    person.course = course
    if course is not None:
        return approach.go_on(fight, person, seen, course, order.if_needed)
    door = NO_DOOR if seen.nearest != NOWHERE else threats.door_between(fight, person.spot)
    if door != NO_DOOR:
        return approach.open_up(fight, person, door)
    # Nobody that they know of can be got at, but there may be others.
    return not picture.engaged and not may_idle and searching.search(fight, person)


def is_well_placed(fight: Fight, person: Person, seen: Outlook, needs: i64) -> bool:
    """With a good shot at an enemy close by, nobody turns their back to look for cover."""
    if seen.nearest == NOWHERE or (seen.cover == 0 and seen.gap2 > CLOSE * CLOSE):
        return False
    return targets.best_needs(fight, person) <= needs and (targets.has_gun(person) or seen.gap2 <= fight.ground.reach2)


def stands_and_fights(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Whether it is no time to think of moving."""
    if seen.nearest == NOWHERE:
        return False
    attacked, at_hand = fight.turn.has_used(Fact.ATTACKED), seen.gap2 <= fight.ground.reach2
    if at_hand and not is_beaten_off(fight, seen):
        # Only someone who will go on shooting steps back, and only with an action to spare.
        arm = weapons.best_arm(fight, person, seen)
        if arm is not None and targets.needs_with(fight, person, seen, arm) <= BEST_2D6:
            return not arm.weapon.fires or (fight.turn.left() == 1 and not attacked)
    if attacked:
        return False
    if fight.turn.left() == 1 and seen.gap2 <= CLOSE * CLOSE and targets.best_needs(fight, person) <= BEST_2D6:
        # There is no outrunning a sword at the price of a shot.
        if seen.gap2 <= POINT_BLANK * POINT_BLANK or weapons.has_blade_near(fight, seen, CLOSE * CLOSE):
            return targets.best_needs(fight, person) <= FAIR_SHOT + 1
    # A spot is tried before it is given up, or two enemies could circle each other for ever.
    arrived = person.just_arrived and courses.under_way(person, Errand.FIGHT) is None
    return arrived and targets.best_needs(fight, person) <= BEST_2D6


def is_beaten_off(fight: Fight, seen: Outlook) -> bool:
    """Everyone at arm's length has broken."""
    for index in range(seen.size):
        each = seen.sighted[index].first if seen.sighted[index].gap2 <= fight.ground.reach2 else NOBODY
        while each != NOBODY:
            if not fight.people[each].broken:
                return False
            each = fight.people[each].next_here
    return True


def course_for(fight: Fight, person: Person, order: Order, may_idle: bool) -> Course | None:
    """Someone who has set out goes on while their reason stands, and someone who has stayed stays."""
    picture = fight.picture
    chosen_for = picture.places + 7 * person.untreated + 101 * order.verb
    course = courses.under_way(person, Errand.FIGHT)
    if course is not None:
        if courses.can_stop_at(fight, person, course.end) and still_stands(fight, person, course, chosen_for):
            return course
        # They do not lose their nerve half-way across.
        picture.caution, picture.horizon = min(picture.caution, course.caution), max(picture.horizon, course.horizon)
    costs_a_shot = fight.turn.left() == 1 and not fight.turn.has_used(Fact.ATTACKED)
    things = chosen_for + picture.states + 1009 * picture.caution + 100_003 * picture.horizon + 10_000_019 * person.spot
    things += 13 * picture.ways + 17 * i64(costs_a_shot) + 53 * i64(may_idle) + 211 * min(order.needs, i64(99))
    if fight.obscured or fight.ground.square > 0:
        things += 1_000_003 * (fight.round // RETHINK)
    if course is None and things == person.stayed_for:
        return None
    goal = best_spot(fight, person, NOWHERE if course is None else course.end, costs_a_shot, may_idle)
    if goal == NOWHERE or goal == person.spot:
        person.stayed_for = things
        return None
    course = courses.course_to(fight, person, Errand.FIGHT, goal)
    course.chosen_for, course.caution, course.horizon = chosen_for, picture.caution, picture.horizon
    course.why = reason_for(fight, person, goal)
    return course


def still_stands(fight: Fight, person: Person, course: Course, chosen_for: i64) -> bool:
    if course.round == fight.round:
        return course.chosen_for == chosen_for or prospects.harm_at(fight, course.end) > 0
    if person.waiting_since >= 0 and fight.round >= course.round + RETHINK:
        return False
    far_off = fight.round < course.round + RETHINK and threats.danger_at(fight, person.spot) == 0
    return course.chosen_for == chosen_for or (far_off and course.length_from(person.spot) > 4 * fight.rules.move)


def worth_at(fight: Fight, spot: i64, harm: i64) -> i64:
    """Of standing there for the rounds ahead, in centimetres of safe walking."""
    picture = fight.picture
    # Whoever fights hand to hand must stand where the enemy is, and cannot be choosy.
    fire = threats.danger_at(fight, spot) * picture.caution // (100 if picture.has_gun or harm <= 0 else 400)
    return (harm - fire) * picture.horizon * fight.rules.move // courses.WORTH_OF_A_MOVE


def best_spot(fight: Fight, person: Person, old_goal: i64, costs_a_shot: bool, may_idle: bool) -> i64:
    """Only a spot from which they could hit someone will do, unless they `may_idle` where they are."""
    paths, picture, move = fight.paths, fight.picture, fight.rules.move
    most = prospects.most_harm(fight)
    ceiling = most * picture.horizon * move // courses.WORTH_OF_A_MOVE + WORTH_MOVING
    harm = prospects.harm_at(fight, person.spot)
    # A fight does not stand still while they walk, least of all at close quarters.
    haste = 2 if harm % AS_ORDERED >= FAIR_HARM and (harm >= AS_ORDERED or most < AS_ORDERED) else 0
    close = picture.horizon <= prospects.HORIZON and threats.nearest_threat(fight, person.spot) <= CLOSE_QUARTERS
    chosen, least, spots_left = NOWHERE, DEAREST, DEAREST
    must_walk = move
    if harm > 0 or may_idle:
        staying = worth_at(fight, person.spot, harm if harm > 0 else -cost_of_idling(fight, person))
        chosen, least = person.spot, -staying - WORTH_MOVING
        least -= harm % AS_ORDERED * move // courses.WORTH_OF_A_MOVE if costs_a_shot else 0
        spots_left = MOST_SPOTS if harm >= AS_ORDERED or most < AS_ORDERED else DEAREST
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE and paths.cost[spot] - ceiling < least and spots_left > 0 and most > 0:
        harm = 0 if spot == person.spot else prospects.harm_at(fight, spot)
        if harm > 0:
            score = paths.cost[spot] - worth_at(fight, spot, harm) - (WORTH_MOVING if spot == old_goal else 0)
            must_walk = max(move, paths.walked[spot]) if chosen == NOWHERE else must_walk
            beyond = max(i64(0), paths.walked[spot] - must_walk)
            score += haste * beyond + (beyond * beyond // move if close else 0)
            if score < least and courses.can_stop_at(fight, person, spot) and not is_spoken_for(fight, person, spot):
                chosen, least = spot, score
                if harm >= AS_ORDERED or most < AS_ORDERED:
                    spots_left = min(spots_left, MOST_SPOTS)
        courses.spread(fight, person, spot)
        spot, spots_left = paths.next(), spots_left - 1
    return chosen


def cost_of_idling(fight: Fight, person: Person) -> i64:
    """Nobody leaves a friend to take fire alone that they could share."""
    occupied, worst = person.camp.occupied, i64(0)
    for slot in range(occupied.size):
        worst = max(worst, threats.danger_at(fight, occupied.spots[slot]))
    return IDLE + (worst - threats.danger_at(fight, person.spot)) * fight.picture.caution // 100


def is_spoken_for(fight: Fight, person: Person, spot: i64) -> bool:
    """Whether a friend who is nearer is making for that square."""
    if fight.ground.square > 0:
        camp = person.camp
        for slot in range(camp.occupied.size):
            friend = fight.people[camp.first_at[camp.occupied.spots[slot]]]
            course = friend.course
            if course is not None and course.end == spot and friend is not person and friend.readiness > 0:
                return (
                    course.round >= fight.round - 1 and 0 < course.length_from(friend.spot) <= fight.paths.walked[spot]
                )
    return False


def reason_for(fight: Fight, person: Person, goal: i64) -> str:
    picture = fight.picture
    harm = prospects.harm_at(fight, person.spot)
    if harm == 0:
        return "to get a shot" if picture.has_gun else "to get at the enemy"
    if prospects.harm_at(fight, goal) <= harm:
        return "to a safer place"
    if 4 * picture.pinned >= 3 * picture.enemies:
        return "to close on an enemy who is pinned"
    return "to break the deadlock" if picture.horizon > prospects.HORIZON else "for a better shot"
