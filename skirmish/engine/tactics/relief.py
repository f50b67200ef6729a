"""Making way in a doorway or a corridor, for a friend who would do much better there."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import melee, routing, targets
from skirmish.engine.rules.attacks import own_dm
from skirmish.engine.rules.sight import outlook, sees
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, exposure, prospects, sheltering, threats, weapons
from skirmish.engine.vocabulary import BEST_2D6, NOBODY, NOWHERE, Fact

KEPT_WAITING: Final[i64] = 2
"""Rounds in which a friend has found no way into the fight, and which they are then given to take over."""


def make_way(fight: Fight, person: Person) -> bool:
    if fight.ground.square == 0 or fight.turn.moved or not fight.fighting or person.arm.weapon.automatic:
        return False
    # One gap is enough. And nothing holds them against a gunman, so they can strike first.
    can_do_both = (
        fight.turn.left() > 1 and not fight.turn.has_used(Fact.ATTACKED) and not melee.is_engaged(fight, person)
    )
    needs = targets.best_needs(fight, person)
    if person.camp.memory.made_way_in == fight.round or (
        can_do_both and needs <= BEST_2D6 and person.order_list.attacks
    ):
        return False
    if not FAIR_SHOT <= needs < targets.NO_SHOT or (friend := relief_for(fight, person)) == NOBODY:
        return False
    threats.take_in(fight, person)
    prospects.list_means(fight, person, outlook(fight, person), prospects.NO_AIM)
    if not sheltering.go_to(fight, person, out_of_the_way(fight, person)):
        return False
    person.memory.made_way_in = person.camp.memory.made_way_in = fight.round
    person.camp.memory.made_way_at, person.camp.memory.made_way_for = person.spot, friend
    return True


def relief_for(fight: Fight, person: Person) -> i64:
    """The best of the friends who would do much better in their place, or NOBODY."""
    chosen, best = NOBODY, i64(0)
    seen, own = outlook(fight, person), own_dm(fight, person, person.arm.weapon)
    is_doing_well = person.untreated == 0 and targets.best_needs(fight, person) <= FAIR_SHOT
    for friend in fight.people:
        if friend.camp is not person.camp or friend is person or not friend.can_fight() or friend.readiness == 0:
            continue
        weapon, memory = friend.arm.weapon, friend.memory
        is_idle = memory.shut_out_in >= fight.round - 1 and memory.attacked_in <= fight.round - KEPT_WAITING
        if not is_idle or courses.under_way(friend, Heading.FIGHT) is not None or seen.gap2 > weapon.longest2:
            continue
        is_near = fight.ground.gap(person.spot, friend.spot) <= routing.stride(fight, friend)
        if is_near and sees(fight, fight.ground.lines(person.spot), friend.spot) and friend.arm.rounds > 0:
            gain = own_dm(fight, friend, weapon) - own
            is_best = chosen == NOBODY or gain > best or (gain == best and friend.key < fight.people[chosen].key)
            is_better = is_best and gain >= weapons.MUCH_BETTER + i64(is_doing_well)
            if is_better and targets.best_needs(fight, friend) > BEST_2D6 and is_in_time(fight, person, friend):
                chosen, best = friend.index, gain
    return chosen


def is_in_time(fight: Fight, person: Person, friend: Person) -> bool:
    """In a melee, the enemy will be through a gap that is not filled in this round. Only the wounded risk that."""
    is_behind = person.untreated > 0 and fight.ground.gap2(person.spot, friend.spot) <= fight.ground.reach2
    return is_behind or friend.rank > person.rank or not melee.is_engaged(fight, person)


def out_of_the_way(fight: Fight, person: Person) -> i64:
    """The safest spot within a move that is of no use to fight from."""
    paths, chosen, least = fight.scratch.paths, NOWHERE, DEAREST
    here = exposure.danger_at(fight, person.spot)
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] <= routing.stride(fight, person):
            danger = exposure.danger_at(fight, spot)
            score = paths.cost[spot] + danger * fight.rules.move // exposure.WORTH_OF_A_MOVE
            is_clear = spot != person.spot and danger <= here and prospects.harm_at(fight, spot) == 0
            if is_clear and score < least and courses.can_stop_at(fight, person, spot):
                chosen, least = spot, score
            courses.spread(fight, person, spot)
        spot = paths.next()
    return chosen


def steps_aside(fight: Fight, person: Person) -> bool:
    """For someone who is only waiting, in a queue that is too long for a friend to get past."""
    if fight.ground.square == 0 or fight.turn.moved:
        return False
    way = [spot for friend in fight.people for spot in blocked_way(fight, person, friend)]
    if person.spot not in way and not may_bar_a_window(fight, person, person.spot):
        return False
    paths, stride = fight.scratch.paths, routing.stride(fight, person)
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] <= stride:
            if (
                spot not in way
                and not may_bar_a_window(fight, person, spot)
                and courses.can_stop_at(fight, person, spot)
            ):
                course = courses.course_to(fight, person, Heading.DETOUR, spot)
                return courses.follow(fight, person, course) and fight.because("to let a friend by")
            courses.spread(fight, person, spot)
        spot = paths.next()
    return False


def may_bar_a_window(fight: Fight, person: Person, spot: i64) -> bool:
    """A vault needs a free square to land on, and without one a friend may have only a locked door to go by."""
    if len(fight.around.locked) == 0 or not any([hop.moves > 0 for hop in fight.ground.junction(spot).hops]):
        return False
    friends = [each for each in fight.people if each.camp is person.camp and each is not person and each.in_action()]
    return any([each.memory.at_a_lock_in >= fight.round - 1 for each in friends])


def blocked_way(fight: Fight, person: Person, friend: Person) -> list[int]:
    """The squares of a move that the friend has just been unable to make."""
    course = courses.under_way(friend, Heading.DETOUR)
    if course is None or friend is person or friend.camp is not person.camp or not friend.in_action():
        return []
    if friend.memory.blocked_in < fight.round - 1:
        return []
    first = course.next_from(friend.spot)
    last = min(len(course.hops), first + routing.stride(fight, friend) // fight.ground.square)
    return [course.hops[index].to for index in range(first, last)]


def has_made_way(fight: Fight, person: Person) -> bool:
    """Until they are attacked where they have gone to, or the friend who took over falls."""
    made_way_in = person.memory.made_way_in
    is_lately = fight.round <= made_way_in + KEPT_WAITING and person.memory.fire_in <= made_way_in
    return is_lately and fight.people[person.camp.memory.made_way_for].can_fight()


def is_expected(fight: Fight, person: Person) -> bool:
    """A friend has just made way, so this is no time to stand by."""
    return fight.round <= person.camp.memory.made_way_in + 1
