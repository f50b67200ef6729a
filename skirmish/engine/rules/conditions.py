"""The conditions that orders, arrivals, ambushes and objectives wait on, as one person's side sees them."""

from mypy_extensions import i64

from skirmish.engine.rules import fetching, knowledge, targets
from skirmish.engine.rules.presence import is_loss
from skirmish.engine.rules.sight import outlook
from skirmish.engine.rules.throws import comes_up
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.state.surroundings import Stand
from skirmish.engine.tables.orders import Condition, Party, Test
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import MILLION, NOBODY, NOTHING, NOWHERE, Alertness, Effect, Fact, Presence


def holds(fight: Fight, person: Person, condition: Condition) -> bool:
    if condition.test > Test.ANY:
        return passes(fight, person, condition) == condition.wanted
    decisive = condition.test == Test.ANY
    for index in range(len(condition.parts)):
        part = condition.parts[index]
        single = part.test > Test.ANY
        result = passes(fight, person, part) == part.wanted if single else holds(fight, person, part)
        if result == decisive:
            return decisive
    return not decisive


def passes(fight: Fight, person: Person, condition: Condition) -> bool:
    """The tests that doctrines make in every turn come first."""
    test = condition.test
    if test == Test.SHOT:
        return targets.best_needs(fight, person) <= condition.value
    if test == Test.ENEMY_WITHIN:
        # On big squares, arm's length is several metres.
        gap2 = max(condition.value * condition.value, fight.ground.reach2)
        return knowledge.sees_enemy_near(fight, person.camp, person.spot, gap2)
    if test == Test.ENEMY_SEEN:
        return knowledge.sees_enemy_near(fight, person.camp, NOWHERE, 0)
    if test == Test.IN_COVER:
        return outlook(fight, person).facts & Fact.IN_COVER != 0
    if test == Test.ENEMY_IN_SIGHT:
        return outlook(fight, person).facts & Fact.IN_SIGHT != 0
    return passes_other(fight, person, condition)


def passes_other(fight: Fight, person: Person, condition: Condition) -> bool:
    test = condition.test
    party, place = condition.party, condition.place
    if party is not None:
        return holds_of_party(fight, person, party, condition)
    if place is not None:
        return holds_of_place(fight, person, place, test)
    return holds_now(fight, person, condition)


def holds_now(fight: Fight, person: Person, condition: Condition) -> bool:
    test, value = condition.test, condition.value
    if test == Test.ROUND:
        return fight.round >= value
    if test == Test.MILLISECONDS:
        return i64(fight.moment() * 1000.0 + 0.5) >= value
    if test == Test.CHANCE:
        return comes_up(fight, condition.key, value)
    if test == Test.AMMUNITION:
        return person.arm.rounds <= value
    if test == Test.HIDDEN:
        return person.hidden
    if test == Test.UNDER_FIRE:
        return person.is_set_upon(fight.round)
    if test == Test.FIGHTING:
        return fight.fighting
    if test == Test.MY_BOUND:
        return (fight.round + person.role.half) % 2 == 0
    if test == Test.ACTIONS:
        return actions_left(fight, person) >= value
    if test == Test.MOVED:
        return fight.turn.moved and fight.turn.begun and fight.due() == person.index
    if test == Test.ATTACKED:
        return fight.turn.has_used(Fact.ATTACKED) and fight.turn.begun and fight.due() == person.index
    if test == Test.ON_GUARD:
        return is_on_guard(fight, person)
    if test == Test.LULL:
        return fight.fighting and fight.round - fight.lull_began >= value
    if test == Test.HAS_GUN:
        return targets.has_gun(person)
    if test == Test.CLOSING_IN:
        course = person.memory.course
        return course is not None and course.heading == Heading.FIGHT and course.next_from(person.spot) != NOTHING
    if test == Test.OUTNUMBERING:
        return outnumbers(fight, person.camp)
    if test == Test.ENEMY_PINNED:
        return has_them_pinned(fight, person.camp, value)
    if test >= Test.AFTER:
        return holds_of_surroundings(fight, person, condition)
    return is_so(person, test)


def holds_of_surroundings(fight: Fight, person: Person, condition: Condition) -> bool:
    test, value, around = condition.test, condition.value, fight.around
    if test == Test.AFTER:
        return fight.clock() >= value
    if test == Test.AFTER_ALARM:
        return around.alarm_at != NOTHING and fight.clock() >= around.alarm_at + value
    if test == Test.ARRIVED:
        return around.stands[value] == Stand.HERE
    return fetching.carrier_of(fight, person.camp, condition.thing) != NOBODY


def outnumbers(fight: Fight, camp: Camp) -> bool:
    return camp.standing >= 2 * knowledge.known_enemies(camp) and knowledge.sees_enemy_near(fight, camp, NOWHERE, 0)


def has_them_pinned(fight: Fight, camp: Camp, rounds: i64) -> bool:
    """All of the enemy whom it can see, and there are some."""
    is_anyone = False
    for enemy in fight.people:
        if enemy.can_fight() and enemy.camp.opposes(camp) and knowledge.in_sight_of(fight, camp, enemy):
            if enemy.memory.pinned_for < rounds:
                return False
            is_anyone = True
    return is_anyone


def is_on_guard(fight: Fight, person: Person) -> bool:
    """Only the cautious are on their guard against an ambush that has yet to be sprung."""
    alertness = person.profile.alertness
    if fight.fighting or alertness == Alertness.CAUTIOUS:
        return True
    return not fight.waiting and (fight.stress or alertness == Alertness.ALERT)


def actions_left(fight: Fight, person: Person) -> i64:
    return fight.turn.allowance - fight.turn.taken if fight.due() == person.index else person.readiness


def is_so(person: Person, test: i64) -> bool:
    if test == Test.WOUNDED:
        return person.status != Effect.UNHURT
    if test == Test.SUPPRESSED:
        return person.in_action() and (person.suppressed or person.was_suppressed)
    if test == Test.TREATED:
        return Effect.UNHURT < person.status < Effect.KIA and person.untreated == 0
    return is_loss(person.presence) and not person.captive


def holds_of_place(fight: Fight, person: Person, place: Place, test: i64) -> bool:
    if test == Test.AT:
        return place.holds[person.spot]
    if test == Test.ENEMY_AT:
        reported = person.camp.reported
        for slot in range(reported.size):
            if place.holds[reported.spots[slot]]:
                return True
        return False
    # Whether fire from a place has slackened is plain even to those who cannot see into it.
    there: i64 = 0
    pinned: i64 = 0
    for enemy in fight.people:
        if enemy.in_action() and place.holds[enemy.spot] and enemy.camp.opposes(person.camp):
            there += 1
            pinned += 1 if is_so(enemy, Test.SUPPRESSED) else 0
    return pinned > 0 and 2 * pinned >= there


def holds_of_party(fight: Fight, asker: Person, party: Party, condition: Condition) -> bool:
    test, value = condition.test, condition.value
    if party.side >= 0 and (test == Test.LOSSES or test == Test.SHARE_LOST):
        return has_lost(test, value, fight.sides[party.side].lost, fight.sides[party.side].strength)
    entered: i64 = 0
    awaited: i64 = 0
    standing: i64 = 0
    patients: i64 = 0
    matching: i64 = 0
    for member in party.members:
        person = fight.people[member]
        if person.entered < 0 or person.captive:
            awaited += 1 if person.presence == Presence.AWAITED or person.captive else 0
            continue
        entered += 1
        standing += 1 if person.in_action() else 0
        patients += 1 if Effect.UNHURT < person.status < Effect.KIA else 0
        matching += 1 if matches(fight, asker, person, condition) else 0
    if test == Test.AT:
        return matching >= value
    if test == Test.WOUNDED:
        return matching > 0
    if test == Test.SUPPRESSED:
        return matching > 0 and 2 * matching >= standing
    if test == Test.TREATED:
        return matching > 0 and matching == patients
    if test == Test.DOWN:
        return entered > 0 and standing + awaited == 0
    return has_lost(test, value, matching, entered)


def matches(fight: Fight, asker: Person, person: Person, condition: Condition) -> bool:
    """An order knows of enemies only where they were last seen, and of their wounds only while they are in sight."""
    place = condition.place
    unsure = condition.in_order and person.in_action() and person.camp.opposes(asker.camp)
    if place is not None:
        spot = asker.camp.last_seen[person.index] if unsure else person.spot
        return person.in_action() and spot != NOWHERE and place.holds[spot]
    return is_so(person, condition.test) and (not unsure or knowledge.in_sight_of(fight, asker.camp, person))


def has_lost(test: i64, value: i64, lost: i64, strength: i64) -> bool:
    return lost >= value if test == Test.LOSSES else lost > 0 and lost * MILLION >= value * strength


def holds_for_side(fight: Fight, side: i64, condition: Condition) -> bool:
    """For a trigger that belongs to no one person."""
    members = fight.setup.units[side].members
    return len(members) > 0 and holds(fight, fight.people[members[0]], condition)
