"""What a camp knows: every enemy who is not hidden and whom any of its people can see, and where each was last seen."""

from mypy_extensions import i64

from skirmish.engine.rules.sight import outlook, people_in, sees, shows_anyone, within_reach
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.rows import Trail
from skirmish.engine.vocabulary import NOBODY, NOTHING, NOWHERE, Ambushed
from skirmish.events import AmbushBlown, Revealed


def look_around(fight: Fight, person: Person, first_here: bool) -> None:
    """See and be seen. If an ally is already on the spot, the camp has seen all that there is to see from it."""
    own, seen = person.camp, outlook(fight, person)
    told = NOTHING
    for index in range(seen.size):
        sighted = seen.sighted[index]
        if not person.hidden and sighted.camp != told and has_eyes(fight, fight.camps[sighted.camp], sighted.spot):
            told = sighted.camp
            fight.camps[told].note(person.index, person.spot)
        if (fight.stress and not first_here and not fight.setup.guarded) or not person.is_aware():
            continue
        for each in people_in(fight, sighted):
            if not fight.people[each].hidden:
                own.note(each, sighted.spot)
                # Ambushers in hiding put nobody under stress, or no patrol of recruits would reach them.
                fight.stress = fight.stress or not person.hidden


def has_eyes(fight: Fight, camp: Camp, spot: i64) -> bool:
    """The unaware tell their side nothing, until they have noticed something for themselves."""
    if camp.unaware == 0:
        return True
    for each in camp.people_at(spot):
        if fight.people[each].is_aware():
            return True
    return False


def all_look_around(fight: Fight) -> None:
    fight.sight_changed()
    for person in fight.people:
        if person.in_action():
            look_around(fight, person, person.camp.people_at(person.spot)[0] == person.index)


def forget_those_gone(fight: Fight, camp: Camp, spot: i64) -> None:
    """Give up on enemies who were last seen at a spot and are not there now."""
    if camp.reported.count[spot] > 0:
        for enemy in range(len(camp.last_seen)):
            if camp.last_seen[enemy] == spot and fight.people[enemy].spot != spot:
                camp.note(enemy, NOWHERE)
                fight.aim_changed()


def follow_with_eyes(fight: Fight, mover: Person, start: i64, trail: Trail) -> None:
    """Whoever sees part of a move, but not its end, knows where the mover slipped out of sight."""
    if mover.hidden or fight.waiting or fight.format_1:
        return
    for foe in mover.camp.foes:
        camp = fight.camps[foe]
        if camp.last_seen[mover.index] != mover.spot and camp.unaware == 0:
            lost_at = where_lost(fight, camp, start, trail, mover.spot)
            if lost_at != NOWHERE:
                camp.note(mover.index, lost_at)
                fight.aim_changed()


def where_lost(fight: Fight, camp: Camp, start: i64, trail: Trail, end: i64) -> i64:
    """The spot after the last that any of a camp could see, or NOWHERE."""
    steps, seen_for = i64(1), i64(0)
    while steps < trail.size and trail.hops[steps - 1].to != end:
        steps += 1
    for slot in range(camp.occupied.size):
        lines = fight.ground.lines(camp.occupied.spots[slot])
        for step in range(steps, seen_for, -1):
            if sees(fight, lines, trail.hops[step - 2].to if step > 1 else start):
                seen_for = step
                break
    return trail.hops[seen_for - 1].to if seen_for > 0 else NOWHERE


def reveal(fight: Fight, person: Person, cause: str, by: i64) -> None:
    if not person.hidden:
        return
    person.hidden = False
    person.camp.hidden -= 1
    fight.people_changed(person.camp)
    fight.aim_changed()
    if fight.logging:
        fight.tell(Revealed(person.name, cause, fight.name_of(by)))
    look_around(fight, person, False)
    if fight.lies_in_wait(person):
        fight.waiting = False
        fight.ambush_fate = Ambushed.FOUND_OUT
        if fight.logging:
            fight.tell(AmbushBlown(person.side.name))


def give_away(fight: Fight, attacker: Person) -> None:
    """An attack is heard by every other camp, even in smoke or darkness. Guards must be within earshot."""
    if attacker.hidden:
        reveal(fight, attacker, "attacked", NOBODY)
    for other in attacker.camp.others:
        camp = fight.camps[other]
        if camp.last_seen[attacker.index] != attacker.spot and camp.unaware == 0:
            camp.note(attacker.index, attacker.spot)
            fight.aim_changed()


def overlooks(fight: Fight, camp: Camp, spot: i64) -> bool:
    """Whether any of a camp's people can see a spot."""
    lines = fight.ground.lines(spot)
    for slot in range(camp.occupied.size):
        if sees(fight, lines, camp.occupied.spots[slot]) and has_eyes(fight, camp, camp.occupied.spots[slot]):
            return True
    return False


def sees_enemy_near(fight: Fight, own: Camp, spot: i64, gap2: i64) -> bool:
    """Whether a camp can see an enemy this near to a spot, or with NOWHERE any enemy at all."""
    for slot in range(own.reported.size):
        there = own.reported.spots[slot]
        if spot != NOWHERE and fight.ground.gap2(spot, there) > gap2:
            continue
        if sees_enemy_at(fight, own, there):
            return True
    return False


def sees_enemy_at(fight: Fight, own: Camp, spot: i64) -> bool:
    return shows_enemy(fight, own, spot) and overlooks(fight, own, spot)


def shows_enemy(fight: Fight, own: Camp, spot: i64) -> bool:
    for foe in own.foes:
        if shows_anyone(fight, fight.camps[foe], spot):
            return True
    return False


def in_sight_of(fight: Fight, camp: Camp, enemy: Person) -> bool:
    return enemy.in_action() and not enemy.hidden and overlooks(fight, camp, enemy.spot)


def is_within_reach_of(fight: Fight, camp: Camp, spot: i64) -> bool:
    """Of any of its people who has not broken."""
    if fight.ground.square == 0:
        return camp.holds(spot) and holds_out(fight, camp, spot)
    for slot in range(camp.occupied.size):
        there = camp.occupied.spots[slot]
        if within_reach(fight, spot, there) and holds_out(fight, camp, there):
            return True
    return False


def holds_out(fight: Fight, camp: Camp, spot: i64) -> bool:
    """Not all who are there have broken."""
    return not camp.memory.mixed or any([not fight.people[each].broken for each in camp.people_at(spot)])


def is_hand_to_hand(fight: Fight, own: Camp, spot: i64) -> bool:
    """Whether one of a camp's people at a spot has an enemy at arm's length, with no wall between."""
    for slot in range(own.reported.size):
        there = own.reported.spots[slot]
        if within_reach(fight, spot, there) and shows_enemy(fight, own, there):
            return True
    return False


def known_enemies(camp: Camp) -> i64:
    known: i64 = 0
    for slot in range(camp.reported.size):
        known += camp.reported.count[camp.reported.spots[slot]]
    return known
