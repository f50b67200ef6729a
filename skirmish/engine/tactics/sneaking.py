"""Before the alarm: guards keep to their round, and raiders keep quiet, and silence those who are in their way."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import fetching, graded, guards, knowledge, noise, readiness, routing, targets
from skirmish.engine.rules.attacks import is_unawares, own_dm
from skirmish.engine.rules.sight import sees, within_reach
from skirmish.engine.state.course import Course, Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Arm
from skirmish.engine.tactics import (
    breaching,
    courses,
    errands,
    escorting,
    firing,
    prospects,
    relief,
    searching,
    threats,
    travel,
)
from skirmish.engine.vocabulary import NOBODY, NOTHING, NOWHERE, Act, Awareness, Fact, Skill

IN_THE_WAY: Final[i64] = 1200
"""Centimetres within which nobody tries to slip past a guard who can see them."""
BALKED: Final[i64] = 6
"""Rounds for which someone who could not get at a guard leaves it to others."""
FAIR_BLOW: Final[i64] = 9
"""What the dice may need for a quiet attack to be worth trying."""


def walk_the_round(fight: Fight, person: Person) -> bool:
    """All that the unaware do, whatever their orders."""
    beat, memory = person.profile.beat, person.memory
    if len(beat) == 0:
        return False
    if travel.has_reached(fight, person, beat[memory.beat_leg % len(beat)]):
        memory.beat_leg += 1
    place = beat[memory.beat_leg % len(beat)]
    walks = not travel.has_reached(fight, person, place) and travel.go_to(fight, person, place)
    return walks and (fight.choice.act == Act.MOVE or fight.choice.act == Act.OPEN)


def sneak(fight: Fight, person: Person) -> bool:
    """False once there is no more to be gained by it. Until then it takes the whole turn, so that nobody shoots."""
    if not breaching.is_quiet(fight, person):
        return False
    picture = threats.take_in(fight, person)
    for enemy in fight.people:
        if enemy.is_aware() and enemy.camp.opposes(person.camp) and knowledge.in_sight_of(fight, person.camp, enemy):
            return strikes(fight, person, enemy) and fight.because("before they can shout")
    if takes_the_prize(fight, person):
        return True
    goal = goal_of(fight, person)
    picture.caution, picture.faces_guns = prospects.CAUTION, picture.size > 0
    course = None if goal == NOWHERE else courses.find(fight, person, Heading.DETOUR, goal)
    if course is None and goal != NOWHERE and not within_reach(fight, person.spot, goal):
        # There is no way, unless one of the guards has the key.
        if errands.takes_a_key(fight, person, True):
            return True
        goal = NOWHERE
    own = first_to_silence(fight, person, goal, course)
    is_first = course is not None and is_ahead(fight, person, goal)
    if is_first and own == NOBODY:
        person.camp.memory.slipped_by_in, person.camp.memory.quarry = fight.round, NOBODY
    elif not is_first and person.camp.memory.slipped_by_in >= fight.round - 1 and own != NOBODY:
        return waits(fight, person, "while a friend slips by the guard")
    mark = quarry(fight, person, own)
    if mark != NOBODY:
        stalker = stalker_of(fight, person, fight.people[mark])
        if stalker != person.index:
            return stalker != NOBODY and waits(fight, person, "while a friend deals with the guard")
        return stalks(fight, person, fight.people[mark])
    if goal == NOWHERE:
        return searching.search(fight, person) or keeps_still(fight, fight.choice.why)
    return goes_on(fight, person, goal, course) or waits(fight, person, fight.choice.why)


def is_ahead(fight: Fight, person: Person, goal: i64) -> bool:
    """They are the nearest to a thing that is to be fetched, or have it. That takes only one of them."""
    aim = person.order_list.aim
    prize = None if aim is None else aim.prize
    if prize is None or not prize.thing:
        return False
    return fetching.holds(fight, person, prize) or (
        errands.is_going_in(fight, person, prize) and errands.is_the_nearest(fight, person, goal)
    )


def takes_the_prize(fight: Fight, person: Person) -> bool:
    aim = person.order_list.aim
    prize = None if aim is None else aim.prize
    return prize is not None and errands.is_going_in(fight, person, prize) and errands.takes(fight, person, prize)


def waits(fight: Fight, person: Person, why: str) -> bool:
    return relief.steps_aside(fight, person) or keeps_still(fight, why)


def keeps_still(fight: Fight, why: str) -> bool:
    return fight.choice.take(Act.HOLD, NOTHING) and fight.because(why or "keeping quiet")


def goal_of(fight: Fight, person: Person) -> i64:
    """The spot that their objective next takes them to, if they have one."""
    aim = person.order_list.aim
    if aim is None:
        return NOWHERE
    prize = aim.prize
    if prize is not None and errands.is_going_in(fight, person, prize):
        return errands.whereabouts(fight, person, prize)
    return person.spot if travel.has_reached(fight, person, aim.place) else travel.spot_in(fight, person, aim.place)


def goes_on(fight: Fight, person: Person, goal: i64, course: Course | None) -> bool:
    aim = person.order_list.aim
    prize = None if aim is None else aim.prize
    if aim is not None and (prize is None or not errands.is_going_in(fight, person, prize)):
        if prize is not None and errands.tidies_up(fight, person, prize):
            return True
        if why := escorting.reason_to_wait(fight, person, aim):
            return not fight.because(why)
    if course is None:
        return False
    # At a move a round, they keep together.
    is_escort = aim is not None and prize is not None and escorting.counterpart(fight, person, aim) != NOBODY
    may_move = not fight.turn.moved or (errands.is_near(fight, person, goal) and not is_escort)
    if may_move and errands.takes_a_key(fight, person, False):
        return True
    return courses.follow(fight, person, course) and (may_move or fight.choice.act != Act.MOVE)


def quarry(fight: Fight, person: Person, own: i64) -> i64:
    """The whole camp keeps to one at a time, or each could wait for another."""
    memory = person.camp.memory
    if memory.quarry != NOBODY:
        guard = fight.people[memory.quarry]
        can_wait = (
            guard.awareness == Awareness.ASLEEP and own != NOBODY and fight.people[own].awareness != Awareness.ASLEEP
        )
        if is_a_known_guard(person, guard) and not can_wait:
            return memory.quarry
    memory.quarry = own
    return own


def is_a_known_guard(person: Person, enemy: Person) -> bool:
    spot = person.camp.last_seen[enemy.index]
    return spot != NOWHERE and not enemy.is_aware() and person.camp.memory.gone[enemy.index] != spot


def first_to_silence(fight: Fight, person: Person, goal: i64, course: Course | None) -> i64:
    """The nearest guard who is in the way. With no objective all are, and those who are awake come first."""
    chosen, least = NOBODY, i64(0)
    for enemy in fight.people:
        if not is_a_known_guard(person, enemy):
            continue
        spot, asleep = person.camp.last_seen[enemy.index], enemy.awareness == Awareness.ASLEEP
        if (
            goal == NOWHERE
            or spot == goal
            or (not asleep and course is not None and overlooks_the_way(fight, spot, course))
        ):
            rank = (i64(asleep) << 40 | fight.ground.gap(person.spot, spot)) * fight.ground.size + spot
            if chosen == NOBODY or rank < least or (rank == least and enemy.key < fight.people[chosen].key):
                chosen, least = enemy.index, rank
    return chosen


def overlooks_the_way(fight: Fight, spot: i64, course: Course) -> bool:
    lines = fight.ground.lines(spot)
    for hop in course.hops:
        farthest2 = min(IN_THE_WAY * IN_THE_WAY, guards.sight2_into(fight, hop.to))
        if fight.ground.gap2(spot, hop.to) <= farthest2 and sees(fight, lines, hop.to):
            return True
    return False


def quiet_arm(fight: Fight, person: Person, enemy: Person) -> Arm:
    """The surest. Someone who is wanted alive is knocked out."""
    best = person.fists
    if person.order_list.wants_alive(enemy.index):
        return best
    for arm in person.arms:
        is_quiet = targets.can_attack_with(arm) and arm.weapon.noise <= noise.LOUD
        if is_quiet and own_dm(fight, person, arm.weapon) >= own_dm(fight, person, best.weapon):
            best = arm
    return best


def blow_needs(fight: Fight, person: Person, guard: Person) -> i64:
    return targets.needs_at(fight, person, quiet_arm(fight, person, guard).weapon, fight.rules.unawares_dm)


def stalker_of(fight: Fight, person: Person, guard: Person) -> i64:
    """Whoever would do it best, and soonest. NOBODY if none of them has a fair chance of getting there and doing it."""
    chosen, least, spot = NOBODY, i64(0), person.camp.last_seen[guard.index]
    asleep = guard.awareness == Awareness.ASLEEP
    for friend in fight.people:
        if friend.camp is not person.camp or not friend.can_fight() or not friend.order_list.sneaks:
            continue
        if fight.round <= friend.memory.balked_in + BALKED:
            continue
        needs = blow_needs(fight, friend, guard)
        if needs > FAIR_BLOW or friend.load != NOBODY or readiness.allowance(fight, friend) == 0:
            continue
        if asleep or not guards.is_plain_to_see(fight, friend, spot):
            skill = needs - friend.profile.skills[Skill.STEALTH] - 2 * min(friend.profile.readiness, i64(2))
            rank = skill * fight.rules.move + i64(fight.ground.routes_to(spot).costs[friend.spot])
            if chosen == NOBODY or rank < least or (rank == least and friend.key < fight.people[chosen].key):
                chosen, least = friend.index, rank
    return chosen


def stalks(fight: Fight, person: Person, guard: Person) -> bool:
    arm, spot = quiet_arm(fight, person, guard), person.camp.last_seen[guard.index]
    is_close = spot == guard.spot and is_unawares(fight, guard, fight.ground.gap2(person.spot, spot))
    if is_close and can_hit(fight, person, guard, arm):
        return (strikes(fight, person, guard) and fight.because("to silence them")) or keeps_still(fight, "")
    if arm is not person.arm and arm is not person.fists and fight.turn.can_equip():
        return fight.choice.use(Act.READY, NOTHING, arm) and fight.because("to be quiet about it")
    # The last stretch is left for a turn in which the blow can follow.
    to_go = i64(fight.ground.routes_to(spot).costs[person.spot]) - fight.ground.square * 3 // 2
    stride, is_awake = routing.stride(fight, person), guard.awareness != Awareness.ASLEEP
    can_spring = (fight.turn.left() - 1) * stride < to_go <= (fight.turn.allowance - 1) * stride
    if is_awake and (can_spring or (fight.turn.has_used(Fact.ATTACKED) and fight.turn.allowance > 1)):
        return keeps_still(fight, "ready to spring")
    if travel.go(fight, person, travel.beside(fight, person, spot)):
        return fight.because("creeping up on the guard")
    if person.memory.at_a_lock_in == fight.round:
        return keeps_still(fight, fight.choice.why)
    for other in fight.people:
        is_at_hand = is_a_known_guard(person, other) and within_reach(fight, person.spot, other.spot)
        if is_at_hand and strikes(fight, person, other):
            return fight.because("to clear the way")
    person.memory.balked_in = fight.round
    return keeps_still(fight, "unable to get at the guard")


def can_hit(fight: Fight, person: Person, enemy: Person, arm: Arm) -> bool:
    in_range = fight.ground.gap2(person.spot, enemy.spot) <= arm.weapon.longest2
    return in_range and not enemy.hidden and sees(fight, fight.ground.lines(person.spot), enemy.spot)


def strikes(fight: Fight, person: Person, enemy: Person) -> bool:
    arm = quiet_arm(fight, person, enemy)
    if fight.turn.has_used(Fact.ATTACKED) or fight.lies_in_wait(person) or graded.caught_out(fight, person, enemy):
        return False
    if enemy.is_aware() and (arm is not person.arm or fight.ground.gap2(person.spot, enemy.spot) > fight.ground.reach2):
        return False
    return can_hit(fight, person, enemy, arm) and firing.get_ready(fight, person, arm, Act.ATTACK, enemy.index)
