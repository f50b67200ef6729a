"""When it is no time to think of moving."""

from mypy_extensions import i64

from skirmish.engine.rules import melee, targets
from skirmish.engine.rules.sight import within_reach
from skirmish.engine.scratch.outlook import CLOSE, UNSEEN, Outlook
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT, POOR_SHOTS
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import (
    courses,
    prospects,
    teamwork,
    threats,
    weapons,
)
from skirmish.engine.tactics.marks import have_broken
from skirmish.engine.tactics.second_thoughts import SETTLED
from skirmish.engine.vocabulary import BEST_2D6, NOWHERE, Fact


def is_well_placed(fight: Fight, person: Person, seen: Outlook, needs: i64) -> bool:
    """With a good shot at an enemy close by, nobody turns their back to look for cover."""
    if seen.nearest == NOWHERE or (seen.cover == 0 and seen.gap2 > CLOSE * CLOSE):
        return False
    return targets.best_needs(fight, person) <= needs and (targets.has_gun(person) or seen.gap2 <= fight.ground.reach2)


def stands_and_fights(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Whether it is no time to think of moving."""
    if seen.nearest == NOWHERE or have_broken(fight, seen, UNSEEN - 1):
        return False
    attacked, at_hand = fight.turn.has_used(Fact.ATTACKED), seen.gap2 <= fight.ground.reach2
    if at_hand and not targets.has_gun(person) and have_broken(fight, seen, fight.ground.reach2):
        return False
    if at_hand and not have_broken(fight, seen, fight.ground.reach2):
        if is_one_too_many(fight, person):
            return False
        # Only someone who will go on shooting steps back, and only with an action to spare.
        arm = weapons.best_arm(fight, person, seen)
        if arm is not None and targets.needs_with(fight, person, seen, arm) <= BEST_2D6:
            if not arm.weapon.fires or melee.is_engaged(fight, person) or is_dug_in(fight, person):
                return True
            # A gunman would only follow them again.
            if has_just_stepped_back(fight, person) and not weapons.is_in_melee(fight, seen):
                return True
            return not attacked and fight.turn.left() == 1
    if not at_hand and not person.arm.weapon.fires and weapons.best_arm(fight, person, seen) is None:
        return False
    is_caught = person.untreated > 0 and seen.cover == 0 and person.is_set_upon(fight.round)
    if is_caught and not at_hand and person.arm.must_reload() and fight.turn.left() == 1:
        return False
    # Nobody walks up to the enemy with an empty musket.
    can_load = weapons.is_slow_to_load(person.arm) and fight.turn.can_equip() and seen.gap2 > CLOSE * CLOSE
    is_settled = person.memory.poor_shots < POOR_SHOTS and (seen.cover > 0 or fight.round % SETTLED > 0)
    if can_load and is_settled and targets.best_needs(fight, person) <= BEST_2D6:
        return True
    if attacked:
        return False
    is_left_alone = not person.is_set_upon(fight.round) and teamwork.has_a_friend_in_a_melee(fight, person)
    if person.memory.poor_shots >= POOR_SHOTS and (
        is_left_alone or not weapons.has_blade_near(fight, seen, CLOSE * CLOSE)
    ):
        return is_trying_it(fight, person)
    is_near = seen.gap2 <= prospects.AT_HAND * prospects.AT_HAND
    if fight.turn.left() == 1 and is_near and weapons.could_pin(fight, person):
        return True
    # There is no outrunning a sword at the price of a shot.
    last_chance = (
        fight.turn.left() == 1 and seen.gap2 <= CLOSE * CLOSE and targets.best_needs(fight, person) <= BEST_2D6
    )
    last_chance = last_chance and not is_a_move_from_cover(fight, person, seen)
    if last_chance and (
        seen.gap2 <= threats.POINT_BLANK * threats.POINT_BLANK or weapons.has_blade_near(fight, seen, CLOSE * CLOSE)
    ):
        return targets.best_needs(fight, person) <= FAIR_SHOT + 1
    return is_trying_it(fight, person)


def is_one_too_many(fight: Fight, person: Person) -> bool:
    """With no gun. Two friends are seeing to each enemy at arm's length, who is hurt, while others press on."""
    if person.camp.standing < 3 or targets.has_gun(person) or targets.best_needs(fight, person) >= BEST_2D6:
        return False
    if fight.turn.allowance == 1 and fight.round < person.memory.set_off_in + courses.RETHINK:
        return False
    picture = threats.take_in(fight, person)
    # Only to get at guns is it worth a blow.
    if not picture.faces_guns and not fight.turn.has_used(Fact.ATTACKED):
        return False
    for index in range(picture.size):
        threat = picture.threats[index]
        if within_reach(fight, person.spot, threat.spot) and not prospects.is_seen_to(fight, person, threat):
            return False
    return True


def is_a_move_from_cover(fight: Fight, person: Person, seen: Outlook) -> bool:
    """In the open, on their way to it."""
    course = courses.under_way(person, Heading.FIGHT)
    if course is None or seen.cover > 0 or fight.ground.shelter[course.end] < prospects.DUG_IN:
        return False
    return courses.is_within(fight, person, course, 1)


def is_trying_it(fight: Fight, person: Person) -> bool:
    """A spot is tried before it is given up, or two enemies could circle each other for ever."""
    arrived = person.memory.just_arrived and courses.under_way(person, Heading.FIGHT) is None
    return arrived and targets.best_needs(fight, person) <= BEST_2D6


def has_just_stepped_back(fight: Fight, person: Person) -> bool:
    left = courses.just_left(fight, person)
    return left != NOWHERE and fight.ground.gap2(left, person.spot) <= fight.ground.reach2


def is_dug_in(fight: Fight, person: Person) -> bool:
    """To step back from a position would be to hand its cover to the enemy."""
    return fight.ground.square == 0 and fight.ground.shelter[person.spot] >= prospects.DUG_IN
