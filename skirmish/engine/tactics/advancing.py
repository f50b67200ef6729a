"""Closing on the enemy: when to think of moving, and when to keep to a course."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.course import SPOT_BITS, Course, Errand
from skirmish.engine.dice import mix
from skirmish.engine.fight import Fight
from skirmish.engine.outlook import CLOSE, Outlook
from skirmish.engine.person import Person
from skirmish.engine.picture import Picture
from skirmish.engine.plans import ANY_SHOT, Order, Verb
from skirmish.engine.rules import targets
from skirmish.engine.survey import NO_DOOR
from skirmish.engine.tactics import approach, courses, prospects, searching, siting, threats, weapons
from skirmish.engine.tactics.prospects import NO_AIM
from skirmish.engine.words import BEST_2D6, NOBODY, NOWHERE, Fact

FAIR_SHOT: Final[i64] = 10
"""What a plain `advance` looks for on the dice."""
POINT_BLANK: Final[i64] = 500
RETHINK: Final[i64] = 4
"""Rounds after which someone thinks again, though nothing that they would notice has changed."""
SETTLED: Final[i64] = 3
"""Someone who has stayed to fight weighs moving again in every third round, or as soon as their own view changes."""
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
    view = view_of(fight, person, seen, order)
    if view == person.settled_for and person.course is None:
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
    if seen.nearest != NOWHERE:
        person.settled_for = view
        return False
    door = threats.door_between(fight, person.spot)
    if door != NO_DOOR:
        return approach.open_up(fight, person, door)
    # Nobody that they know of can be got at, but there may be others.
    return not picture.engaged and not may_idle and searching.search(fight, person)


def view_of(fight: Fight, person: Person, seen: Outlook, order: Order) -> i64:
    """A fingerprint of what would make someone who has chosen to stay and fight think again at once."""
    view = (fight.round // SETTLED << SPOT_BITS | person.spot) << SPOT_BITS | (seen.nearest + 1)
    own = ((order.verb << 7 | min(order.needs, i64(99))) << 10 | person.arm.weapon.index) << 8 | person.untreated
    return mix(view) ^ (((own << 1 | i64(person.arm.rounds > 0)) << 1 | i64(costs_a_shot(fight))) << 10 | seen.size)


def costs_a_shot(fight: Fight) -> bool:
    return fight.turn.left() == 1 and not fight.turn.has_used(Fact.ATTACKED)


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
    # There is no outrunning a sword at the price of a shot.
    last_chance = (
        fight.turn.left() == 1 and seen.gap2 <= CLOSE * CLOSE and targets.best_needs(fight, person) <= BEST_2D6
    )
    if last_chance and (seen.gap2 <= POINT_BLANK * POINT_BLANK or weapons.has_blade_near(fight, seen, CLOSE * CLOSE)):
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
    things = chosen_for + picture.states + 1009 * picture.caution + 100_003 * picture.horizon + 10_000_019 * person.spot
    things += 13 * means_of(picture) + 17 * i64(costs_a_shot(fight)) + 53 * i64(may_idle)
    if fight.obscured or fight.ground.square > 0:
        things += 1_000_003 * (fight.round // RETHINK)
    if course is None and has_stayed_for(fight, person, things):
        return None
    goal = siting.best_spot(fight, person, NOWHERE if course is None else course.end, costs_a_shot(fight), may_idle)
    if goal == NOWHERE or goal == person.spot:
        person.stayed_for = things
        return None
    course = courses.course_to(fight, person, Errand.FIGHT, goal)
    course.chosen_for, course.caution, course.horizon = chosen_for, picture.caution, picture.horizon
    course.why = reason_for(fight, person, goal)
    return course


def means_of(picture: Picture) -> i64:
    things: i64 = 0
    for index in range(picture.ways):
        means = picture.means[index]
        things = mix(
            things ^ (((means.weapon.index * 128 + means.liking) * 64 + means.least_dm) * 2048 + means.good_dm)
        )
    return things >> 16


def has_stayed_for(fight: Fight, person: Person, things: i64) -> bool:
    """Whether they, or a friend on the same spot, have already weighed just this."""
    each = person.camp.first_at[person.spot]
    while each != NOBODY and fight.people[each].stayed_for != things:
        each = fight.people[each].next_here
    return each != NOBODY


def still_stands(fight: Fight, person: Person, course: Course, chosen_for: i64) -> bool:
    if course.round == fight.round:
        return course.chosen_for == chosen_for or prospects.harm_at(fight, course.end) > 0
    if person.waiting_since >= 0 and fight.round >= course.round + RETHINK:
        return False
    far_off = fight.round < course.round + RETHINK and threats.danger_at(fight, person.spot) == 0
    return course.chosen_for == chosen_for or (far_off and course.length_from(person.spot) > 4 * fight.rules.move)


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
