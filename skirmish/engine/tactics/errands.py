"""Fetching a thing or a person: going in for them, and coming out again."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import dying, fetching, graded, knowledge, loads, locks, routing, watching
from skirmish.engine.rules.sight import outlook, people_in, within_reach
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tables.orders import Aim, Prize
from skirmish.engine.tactics import bearing, courses, objectives, prospects, stakes, teamwork, threats, travel
from skirmish.engine.vocabulary import NOBODY, NOTHING, NOWHERE, Act, Fact, Presence

FETCHING: Final = "but first for what they came to fetch"


def run(fight: Fight, person: Person, aim: Aim, prize: Prize) -> bool:
    """They fight whoever is in the way first."""
    threats.take_in(fight, person)
    if seizes(fight, person):
        return True
    if not is_going_in(fight, person, prize):
        return tidies_up(fight, person, prize) or objectives.make_for(fight, person, aim)
    goal = whereabouts(fight, person, prize)
    if goal == NOWHERE or outlook(fight, person).gap2 <= objectives.UPON_THEM * objectives.UPON_THEM:
        return False
    if takes(fight, person, prize):
        return fight.because(FETCHING)
    if objectives.is_in_trouble(fight, person) and not slips_by(fight, person, prize, goal):
        return False
    # At a move a round, they keep together.
    if (fight.turn.moved and not is_near(fight, person, goal)) or within_reach(fight, person.spot, goal):
        return objectives.keeps_to_it(fight, person, "")
    if takes_a_key(fight, person, False) or (goes_to(fight, person, goal) and fight.because(FETCHING)):
        return not objectives.keeps_to_it(fight, person, fight.choice.why)
    if person.memory.at_a_lock_in == fight.round:
        return objectives.waits(fight, person, fight.choice.why)
    return fight.turn.can_equip() and takes_a_key(fight, person, True)


def slips_by(fight: Fight, person: Person, prize: Prize, goal: i64) -> bool:
    """They leave the fight for what they came for: it is at hand, the enemy are as good as beaten, or time is short."""
    is_at_hand = outlook(fight, person).nearest == NOWHERE and is_near(fight, person, goal)
    if is_at_hand and not objectives.is_off_to_fight(fight, person):
        return True
    costs = fight.ground.routes_to(goal).costs
    rounds = (i64(costs[person.spot]) + i64(costs[prize.to.spots[0]])) // routing.stride(fight, person)
    if fight.round + rounds + 2 * objectives.TO_SPARE >= stakes.time_to_reach(fight, prize.to.spots[0]):
        return True
    is_beaten = threats.total_weight(fight.scratch.picture) < threats.FIT and person.untreated == 0
    return is_beaten and is_the_nearest(fight, person, goal) and teamwork.has_friends_fighting(fight, person)


def is_the_nearest(fight: Fight, person: Person, goal: i64) -> bool:
    """Of those of their side who are unhurt."""
    costs = fight.ground.routes_to(goal).costs
    for friend in fight.people:
        is_fit = friend.camp is person.camp and friend.can_fight() and friend.untreated == 0
        if is_fit and costs[friend.spot] < costs[person.spot]:
            return False
    return True


def is_going_in(fight: Fight, person: Person, prize: Prize) -> bool:
    """Someone who is carrying one of several takes that one out first."""
    has_one = person.load != NOBODY and person.load in prize.people and fetching.holds(fight, person, prize)
    return not has_one and not fetching.is_in_hand(fight, person.camp, prize)


def seizes(fight: Fight, person: Person) -> bool:
    """They rush an enemy who is wanted alive, if they can see no other."""
    seen, mark = outlook(fight, person), NOBODY
    if person.load != NOBODY or fight.lies_in_wait(person):
        return False
    for index in range(seen.size):
        for each in people_in(fight, seen.sighted[index]):
            if not person.order_list.wants_alive(each):
                return False
            is_nearest = seen.sighted[index].gap2 == seen.gap2 and not fight.people[each].hidden
            mark = each if is_nearest and (mark == NOBODY or fight.people[each].key < fight.people[mark].key) else mark
    if mark == NOBODY or graded.caught_out(fight, person, fight.people[mark]):
        return False
    spot = fight.people[mark].spot
    if not within_reach(fight, person.spot, spot):
        return travel.go(fight, person, travel.beside(fight, person, spot)) and fight.because("to take them alive")
    if fight.turn.has_used(Fact.ATTACKED):
        return objectives.keeps_to_it(fight, person, "")
    return fight.choice.use(Act.ATTACK, mark, person.fists) and fight.because("to take them alive")


def is_near(fight: Fight, person: Person, goal: i64) -> bool:
    return i64(fight.ground.routes_to(goal).costs[person.spot]) <= CLOSE


def goes_to(fight: Fight, person: Person, goal: i64) -> bool:
    """By the way that is least overlooked. After `threats.take_in`."""
    picture = fight.scratch.picture
    picture.caution, picture.faces_guns = prospects.CAUTION, picture.size > 0
    course = courses.find(fight, person, Heading.DETOUR, goal)
    return course is not None and courses.follow(fight, person, course)


def whereabouts(fight: Fight, person: Person, prize: Prize) -> i64:
    """Where to go for it, or NOWHERE. They have been told where it was at the start."""
    if not prize.thing:
        chosen = next_wanted(fight, person, prize)
        return NOWHERE if chosen == NOBODY else where_is(fight, person, fight.people[chosen])
    item = nearest_item(fight, person, prize.thing)
    if item != NOTHING:
        return fight.items[item].spot
    for other in fight.people:
        if other.in_action() and prize.thing in other.carried:
            return last_word_of(fight, person, other)
    return NOWHERE


def where_is(fight: Fight, person: Person, wanted: Person) -> i64:
    return (
        wanted.spot if loads.can_be_lifted(wanted) else last_word_of(fight, person, fetching.with_whom(fight, wanted))
    )


def next_wanted(fight: Fight, person: Person, prize: Prize) -> i64:
    """The nearest of the living who have yet to be got."""
    chosen, least = NOBODY, i64(0)
    for each in prize.people:
        wanted = fight.people[each]
        if dying.is_dead(fight, wanted) or fetching.is_secured(fight, person.camp, prize, wanted):
            continue
        spot = where_is(fight, person, wanted)
        if spot != NOWHERE:
            cost = i64(fight.ground.routes_to(spot).costs[person.spot])
            if chosen == NOBODY or cost < least or (cost == least and wanted.key < fight.people[chosen].key):
                chosen, least = wanted.index, cost
    return chosen


def last_word_of(fight: Fight, person: Person, enemy: Person) -> i64:
    if not enemy.in_action():
        return NOWHERE
    camp, began_at = person.camp, enemy.memory.began_at
    if camp.last_seen[enemy.index] != NOWHERE or camp.memory.has_called or began_at == NOWHERE:
        return camp.last_seen[enemy.index]
    camp.memory.has_called = knowledge.overlooks(fight, camp, began_at)
    return NOWHERE if camp.memory.has_called else began_at


def nearest_item(fight: Fight, person: Person, name: str) -> i64:
    chosen, least = NOTHING, i64(0)
    for index, item in enumerate(fight.items):
        if item.name == name and item.arm is None:
            cost = i64(fight.ground.routes_to(item.spot).costs[person.spot])
            if chosen == NOTHING or cost < least:
                chosen, least = index, cost
    return chosen


def takes(fight: Fight, person: Person, prize: Prize) -> bool:
    """If it is within reach."""
    if prize.thing:
        item = nearest_item(fight, person, prize.thing)
        return item != NOTHING and picks_up(fight, person, item)
    chosen = next_wanted(fight, person, prize)
    if chosen == NOBODY:
        return False
    wanted = fight.people[chosen]
    if (
        not loads.can_be_lifted(wanted)
        or not within_reach(fight, person.spot, wanted.spot)
        or not fight.turn.can_equip()
    ):
        return False
    if wanted.presence == Presence.SURRENDERED and wanted.camp is person.camp:
        return fight.choice.take(Act.FREE, wanted.index)
    return (
        fight.choice.take(Act.CARRY, wanted.index)
        if person.load == NOBODY
        else fight.choice.take(Act.PUT_DOWN, NOTHING)
    )


def picks_up(fight: Fight, person: Person, index: i64) -> bool:
    item = fight.items[index]
    if not within_reach(fight, person.spot, item.spot):
        return False
    if not watching.knows_of(person, item):
        return not fight.turn.has_used(Fact.WATCHED) and fight.choice.take(Act.SEARCH, NOTHING)
    return fight.turn.can_equip() and fight.choice.take(Act.PICK_UP, index)


def takes_a_key(fight: Fight, person: Person, is_needed: bool) -> bool:
    """To a door that is locked still. Unless there is no other way, it must lie in sight within two moves."""
    for door in fight.around.locked:
        lock = locks.lock_on(fight, door)
        if lock is None or not lock.key or fetching.carrier_of(fight, person.camp, lock.key) != NOBODY:
            continue
        index = nearest_item(fight, person, lock.key)
        if index == NOTHING or not watching.knows_of(person, fight.items[index]):
            continue
        spot = fight.items[index].spot
        if within_reach(fight, person.spot, spot):
            return picks_up(fight, person, index) or fight.choice.take(Act.HOLD, NOTHING)
        is_handy = i64(fight.ground.routes_to(spot).costs[person.spot]) <= 2 * fight.rules.move
        is_wanted = is_needed or (is_handy and knowledge.overlooks(fight, person.camp, spot))
        if is_wanted and goes_to(fight, person, spot):
            return fight.because("for the key")
    return False


def tidies_up(fight: Fight, person: Person, prize: Prize) -> bool:
    """On the way out, with no enemy in sight, they free or pick up any friend within a move."""
    if person.load != NOBODY:
        goes_back = prize.to.holds[person.spot] and not fetching.is_in_hand(fight, person.camp, prize)
        return goes_back and fight.turn.can_equip() and fight.choice.take(Act.PUT_DOWN, NOTHING)
    if outlook(fight, person).nearest != NOWHERE:
        return False
    other = bearing.nearest(fight, person, None, True)
    if other != NOBODY and bearing.see_to(fight, person, fight.people[other], Act.FREE):
        return True
    other = NOBODY if fetching.holds(fight, person, prize) else bearing.nearest(fight, person, None, False)
    return (
        other != NOBODY
        and not prize.to.holds[fight.people[other].spot]
        and bearing.see_to(fight, person, fight.people[other], Act.CARRY)
        and fight.because("for a fallen friend")
    )
