"""Grenades, smoke and calls for fire: whether, and where."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.rules import blasts, targets
from skirmish.engine.rules.attacks import can_aim
from skirmish.engine.rules.knowledge import overlooks
from skirmish.engine.rules.sight import outlook, people_in, sees
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Weapon
from skirmish.engine.tables.orders import Order, Verb
from skirmish.engine.tactics import menace, threats, weapons
from skirmish.engine.tactics.marks import is_seen_empty, is_wanted, suits, with_lot
from skirmish.engine.terrain.survey import NO_DOOR
from skirmish.engine.vocabulary import BEST_2D6, NOTHING, NOWHERE, Act, Effect, Presence

BUNCH: Final[i64] = 3
"""Enemies in one blast, who are worth any throw that could be made, since a miss lands among them too."""


def throw(fight: Fight, person: Person, order: Order) -> bool:
    """Smoke is thrown only when the order names it, and one at a time unless it names the place too.

    Calling for fire is aimed in the same way.
    """
    calls = order.verb == Verb.CALL_FIRE
    for arm in person.arms:
        weapon = arm.weapon
        if (
            weapon.grenade
            and weapon.indirect == calls
            and suits(arm, order)
            and (weapon.blast > 0 or order.weapon != NOTHING)
        ):
            if weapon.blast == 0 and order.place is None and smoke_is_coming(fight, person):
                continue
            spot = aim_grenade(fight, person, order, weapon)
            if spot != NOWHERE:
                return fight.choice.use(Act.CALL_FIRE if calls else Act.THROW, spot, arm)
    return False


def smoke_is_coming(fight: Fight, person: Person) -> bool:
    for fuse in fight.fuses:
        if fuse.weapon.smoke > 0 and fight.people[fuse.thrower].camp is person.camp:
            return True
    return False


def aim_grenade(fight: Fight, person: Person, order: Order, weapon: Weapon) -> i64:
    reported, place = person.camp.reported, order.place
    chosen: i64 = NOWHERE
    best: i64 = 0
    for slot in range(reported.size):
        last_seen = reported.spots[slot]
        if not (is_wanted(fight, person, order, last_seen) and is_good_mark(fight, person, weapon, last_seen)):
            continue
        dm = i64(0) if weapon.indirect else blasts.begin_throw(fight, person, weapon, last_seen).dm
        caught = caught_by(fight, person, weapon, last_seen)
        worst = BEST_2D6 if caught >= BUNCH and not weapon.indirect else weapons.WORTH_THROWING
        if (place is None and fight.rules.throw_needs - dm > worst) or is_seen_empty(fight, person, last_seen):
            continue
        if place is None and weapon.blast > 0 and is_among_the_fallen(fight, person, weapon, last_seen):
            continue
        if place is None and order.weapon == NOTHING and would_be_wasted(fight, person, weapon, caught):
            continue
        if (
            place is None
            and order.weapon == NOTHING
            and caught < BUNCH
            and might_go_astray(fight, person, weapon, last_seen)
        ):
            continue
        score = with_lot(fight, person, last_seen, max(caught, reported.count[last_seen]) + dm)
        if chosen == NOWHERE or score > best:
            chosen, best = last_seen, score
    if chosen != NOWHERE:
        return chosen
    if place is not None:
        for spot in place.spots:
            if is_good_mark(fight, person, weapon, spot):
                return spot
    elif weapon.blast == 0 and reported.size > 0 and is_good_mark(fight, person, weapon, person.spot):
        return person.spot
    return NOWHERE


def caught_by(fight: Fight, person: Person, weapon: Weapon, mark: i64) -> i64:
    """How many enemies are thought to be in its blast, but for those who are seen not to be worth it."""
    camp, caught = person.camp, i64(0)
    for slot in range(camp.reported.size):
        spot = camp.reported.spots[slot]
        if blasts.in_blast(fight, weapon, mark, spot):
            caught += camp.reported.count[spot]
            for foe in camp.foes:
                enemy = fight.camps[foe]
                if (enemy.memory.mixed or enemy.untreated > 0) and overlooks(fight, camp, spot):
                    caught -= sum(
                        [i64(is_not_worth_it(fight, person, fight.people[each])) for each in enemy.people_at(spot)]
                    )
    return caught


def is_not_worth_it(fight: Fight, person: Person, enemy: Person) -> bool:
    """They have broken, or are hurt again and again while there is a fair shot to be had."""
    return enemy.broken or (threats.is_spent(enemy) and targets.best_needs(fight, person) <= FAIR_SHOT)


def would_be_wasted(fight: Fight, person: Person, weapon: Weapon, caught: i64) -> bool:
    """A grenade is not for one enemy when there is a good shot to be had, nor for any with another at arm's length."""
    if caught <= 0:
        return True
    if weapon.indirect:
        return False
    if caught == 1 and are_giving_up(fight, person):
        return True
    needs = targets.best_needs(fight, person)
    return (needs <= BEST_2D6 and is_beset(fight, person)) or (needs <= weapons.WORTH_THROWING and caught < 2)


def are_giving_up(fight: Fight, person: Person) -> bool:
    for enemy in fight.people:
        if enemy.can_fight() and enemy.camp.opposes(person.camp) and not menace.may_give_up(fight, person, enemy):
            return False
    return True


def might_go_astray(fight: Fight, person: Person, weapon: Weapon, mark: i64) -> bool:
    """A near miss would catch a friend, and they could shoot instead."""
    if weapon.indirect or weapon.blast == 0 or targets.best_needs(fight, person) > BEST_2D6:
        return False
    occupied, lines = person.camp.occupied, fight.ground.lines(mark)
    for slot in range(occupied.size):
        spot = occupied.spots[slot]
        if 2 * fight.ground.gap(mark, spot) <= 3 * weapon.blast and sees(fight, lines, spot):
            return True
    return False


def is_beset(fight: Fight, person: Person) -> bool:
    """An enemy at arm's length is neither pinned nor broken."""
    seen = outlook(fight, person)
    for index in range(seen.size if seen.gap2 <= fight.ground.reach2 else 0):
        if seen.sighted[index].gap2 <= fight.ground.reach2:
            for each in people_in(fight, seen.sighted[index]):
                if fight.people[each].readiness > 0 and not fight.people[each].broken:
                    return True
    return False


def is_among_the_fallen(fight: Fight, person: Person, weapon: Weapon, mark: i64) -> bool:
    """The rules spare those who are down, but nobody would throw at a friend who is still alive."""
    for friend in fight.people:
        is_lying = friend.presence == Presence.DOWN and friend.status == Effect.INC and friend.spot != NOWHERE
        if is_lying and friend.camp is person.camp and blasts.in_blast(fight, weapon, mark, friend.spot):
            return True
    return False


def is_good_mark(fight: Fight, person: Person, weapon: Weapon, spot: i64) -> bool:
    """In reach, with no friend or bystander in the blast, and no grenade or smoke there already."""
    if not can_aim(fight, person, weapon, spot):
        return False
    if weapon.indirect and not sees(fight, fight.ground.lines(person.spot), spot):
        return False
    for fuse in fight.fuses:
        if fuse.weapon.indirect and fight.people[fuse.thrower].camp is not person.camp:
            continue
        radius = max(fuse.weapon.blast, fuse.weapon.smoke) + fuse.scatter
        if fight.ground.gap2(fuse.spot, spot) <= radius * radius:
            return False
    if weapon.blast == 0:
        for cloud in fight.clouds:
            if fight.ground.gap2(cloud.spot, spot) <= cloud.radius * cloud.radius:
                return False
    for camp in fight.camps:
        if not camp.opposes(person.camp):
            for slot in range(camp.occupied.size):
                if is_too_near(fight, weapon, spot, camp.occupied.spots[slot]):
                    return False
    return True


def is_too_near(fight: Fight, weapon: Weapon, mark: i64, friend_at: i64) -> bool:
    """In the blast, or only just round a corner from it."""
    if weapon.indirect:
        return blasts.is_danger_close(fight, weapon, mark, friend_at)
    if fight.ground.square > 0 and fight.ground.gap2(mark, friend_at) <= weapon.blast * weapon.blast:
        for hop in fight.ground.junction(mark).hops:
            if hop.door == NO_DOOR and blasts.in_blast(fight, weapon, hop.to, friend_at):
                return True
    return blasts.in_blast(fight, weapon, mark, friend_at)
