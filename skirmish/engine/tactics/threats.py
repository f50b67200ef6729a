"""What a side knows of the enemy: where they are, and how much each counts for."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.dice import mix
from skirmish.engine.rules import knowledge
from skirmish.engine.rules.sight import sees
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.scratch.paths import SPOT_BITS
from skirmish.engine.scratch.picture import Picture, Threat
from skirmish.engine.state.camp import Camp
from skirmish.engine.state.fight import SHUT, Fight
from skirmish.engine.state.memory import FAIR_SHOT
from skirmish.engine.state.person import Person
from skirmish.engine.tables.kit import Weapon
from skirmish.engine.tactics import escorting, guessing
from skirmish.engine.vocabulary import NEVER, NOTHING, NOWHERE, Awareness

FIT: Final[i64] = 100
AUTOMATIC: Final[i64] = 150
WOUNDED: Final[i64] = 40
PINNED: Final[i64] = 8
"""What an enemy's fire counts for. The last two are out of 100."""
BEATEN: Final[i64] = 30
DECISIVE: Final[i64] = 200
"""What a hit is worth, against 100: on someone who has broken, and on one on whom an objective turns."""
LONG_WAY: Final[i64] = 8
"""Moves, beyond which the covering guns will have to reload, and so twice as many are needed."""
MOST_THREATS: Final = 12
STILL_HURT: Final[i64] = 5
"""Rounds for which an enemy who has gone out of sight with a wound is supposed not to have bandaged it."""
CHECKED: Final[i64] = 4
"""Rounds for which an enemy who was coming on, and has been suppressed, is expected to come on again."""
MOST_EDGE: Final[i64] = 3
POINT_BLANK: Final[i64] = 500


def take_in(fight: Fight, person: Person) -> Picture:
    """Each enemy where they were last seen. Only those who are in sight show how they are."""
    picture, camp = fight.scratch.picture, person.camp
    picture.begin()
    if camp.reported.size == 0:
        return picture
    threat: Threat | None = None
    for index in range(len(camp.last_seen)):
        last_seen = camp.last_seen[index]
        if last_seen == NOWHERE:
            continue
        enemy = fight.people[index]
        if camp.memory.gone[index] == last_seen:
            add_a_guess(fight, person, enemy)
            threat = None
            continue
        # In a crowd, most are with the one before.
        if threat is None or threat.spot != last_seen or threat.weapon is not enemy.arm.weapon:
            threat = threat_at(picture, last_seen, enemy.arm.weapon)
        seen = knowledge.overlooks(fight, camp, last_seen) if threat is None else threat.seen
        if seen and enemy.spot != last_seen and not camp.neutral:
            guessing.lose(fight, camp, index)
            add_a_guess(fight, person, enemy)
            threat = None
            continue
        if seen:
            camp.memory.seen_broken[index] = i64(enemy.broken)
        elif camp.memory.seen_broken[index] > 0:
            continue
        if threat is None:
            threat = new_threat(fight, person, last_seen, enemy.arm.weapon, seen)
        if threat is not None:
            count_in(fight, person, threat, enemy)
    if picture.enemies > 0:
        met_at = NOWHERE
        for index in range(picture.size):
            met_at = max(met_at, picture.threats[index].spot)
        camp.memory.met(fight.round, met_at)
        if camp.memory.exploring:
            break_off_search(fight, camp)
    return picture


def add_a_guess(fight: Fight, person: Person, enemy: Person) -> None:
    spot, weapon = guessing.whereabouts(fight, person.camp, enemy.index), enemy.arm.weapon
    if spot != NOWHERE:
        threat = threat_at(fight.scratch.picture, spot, weapon) or new_threat(fight, person, spot, weapon, False)
        if threat is not None:
            count_in(fight, person, threat, enemy)


def threat_at(picture: Picture, spot: i64, weapon: Weapon) -> Threat | None:
    for index in range(picture.size):
        threat = picture.threats[index]
        if threat.spot == spot and threat.weapon is weapon:
            return threat
    return None


def new_threat(fight: Fight, person: Person, spot: i64, weapon: Weapon, seen: bool) -> Threat | None:
    """In a crowd, only the nearest are kept."""
    picture, ground = fight.scratch.picture, fight.ground
    if picture.size < MOST_THREATS:
        threat = picture.add_threat(ground.lines(spot), weapon)
    else:
        threat = picture.threats[0]
        for other in picture.threats:
            if ground.gap2(person.spot, other.spot) > ground.gap2(person.spot, threat.spot):
                threat = other
        if ground.gap2(person.spot, spot) >= ground.gap2(person.spot, threat.spot):
            return None
    threat.lines, threat.weapon, threat.spot, threat.seen = ground.lines(spot), weapon, spot, seen
    threat.weight, threat.worth, threat.kept_down, threat.hits_back, threat.presses = 0, 0, False, False, False
    threat.urgency, threat.is_tied_up = 100, seen and is_upon_a_friend(fight, person, spot)
    threat.watching, threat.edge, threat.is_quick, threat.is_spent = 0, 0, False, seen
    threat.too_many = person.camp.reported.count[spot] > person.camp.standing
    picture.faces_guns = picture.faces_guns or weapon.fires
    return threat


def is_upon_a_friend(fight: Fight, person: Person, spot: i64) -> bool:
    """And not upon this person."""
    if fight.ground.gap2(person.spot, spot) <= fight.ground.reach2:
        return False
    return knowledge.is_within_reach_of(fight, person.camp, spot)


def is_a_wild_burst(weapon: Weapon, gap2: i64, needs: i64) -> bool:
    """A poor one, from afar. No rule lets it hit a friend, but nobody would fire it into a melee."""
    return weapon.automatic and needs > FAIR_SHOT and gap2 > CLOSE * CLOSE


def count_in(fight: Fight, person: Person, threat: Threat, enemy: Person) -> None:
    picture = fight.scratch.picture
    weight, worth = AUTOMATIC if threat.weapon.automatic else FIT, FIT
    if threat.seen:
        picture.engaged = True
        picture.watched = picture.watched or (enemy.on_overwatch and threat.weapon.fires)
        picture.coming += i64(enemy.memory.closed_in >= fight.round - (CHECKED if enemy.was_suppressed else i64(1)))
        picture.moving += i64(enemy.memory.set_off_in >= fight.round - 1 and not enemy.broken)
        if enemy.broken:
            weight, worth = 0, BEATEN
        elif enemy.awareness == Awareness.ASLEEP:
            weight, worth = weight * PINNED // 100, FIT
        elif enemy.readiness == 0 and stays_down(fight, person, threat, enemy):
            weight = weight * PINNED // 100
            picture.pinned += 1
        elif enemy.untreated > 0 or enemy.memory.running:
            weight, picture.hurt = weight * WOUNDED // 100, picture.hurt + 1
        person.camp.memory.seen_hurt_in[enemy.index] = fight.round if enemy.untreated > 0 else NEVER
    elif fight.round <= person.camp.memory.seen_hurt_in[enemy.index] + STILL_HURT:
        weight, picture.hurt = weight * WOUNDED // 100, picture.hurt + 1
    if worth == FIT and escorting.matters_more(fight, person, enemy, threat.spot):
        worth = DECISIVE
    if threat.seen and (weight >= (WOUNDED if threat.weapon.automatic else FIT) or worth == DECISIVE):
        threat.presses = picture.is_pressed = True
    if enemy.memory.attacked_in != NEVER and weight >= FIT:
        threat.edge = max(threat.edge, min(MOST_EDGE, enemy.profile.skills[threat.weapon.skill] - 1))
    threat.weight += weight
    threat.is_spent = threat.is_spent and is_spent(enemy)
    threat.is_quick = threat.is_quick or (enemy.readiness > 1 and threat.seen)
    threat.watching += weight if is_watching(fight, threat, enemy) else i64(0)
    threat.hits_back = threat.hits_back or weight >= WOUNDED
    threat.worth = max(threat.worth, worth)
    picture.enemies += 1 if worth >= FIT else 0


def is_spent(enemy: Person) -> bool:
    """Hurt so often that they can do little harm. A burst suppresses as well as ever."""
    return enemy.untreated > 1 and not enemy.arm.weapon.automatic


def is_left_to_others(fight: Fight, person: Person, spot: i64) -> bool:
    """Two friends who are nearer to it are attacking it."""
    own, nearer = fight.ground.gap2(person.spot, spot) << SPOT_BITS | person.spot, i64(0)
    for friend in fight.people:
        is_on_them = friend.memory.aimed_at == spot and friend.memory.attacked_in >= fight.round - 1
        if is_on_them and friend.camp is person.camp and friend.can_fight():
            nearer += i64(fight.ground.gap2(friend.spot, spot) << SPOT_BITS | friend.spot < own)
    return nearer >= 2


def is_watching(fight: Fight, threat: Threat, enemy: Person) -> bool:
    """A gun that is out of everyone's sight is taken to be on overwatch, unless it has just been heard."""
    return enemy.on_overwatch if threat.seen else threat.weapon.fires and enemy.memory.attacked_in < fight.round


def own_strength(fight: Fight, person: Person) -> i64:
    """How many of their camp are standing, and have not broken."""
    if not person.camp.memory.mixed:
        return person.camp.standing
    count: i64 = 0
    for each in fight.people:
        count += i64(each.camp is person.camp and each.can_fight())
    return max(i64(1), count)


def total_weight(picture: Picture) -> i64:
    weight: i64 = 0
    for index in range(picture.size):
        weight += picture.threats[index].weight
    return weight


def has_the_numbers(fight: Fight, person: Person) -> bool:
    """Three to one, in all or in those who are fit to fight."""
    picture, standing = fight.scratch.picture, own_strength(fight, person)
    fit = standing - person.camp.untreated
    return standing >= 3 * picture.enemies or (fit > 1 and fit * FIT >= 3 * total_weight(picture))


def are_coming(picture: Picture) -> bool:
    return 2 * picture.coming >= picture.enemies > 0


def are_pinned(picture: Picture) -> bool:
    return 4 * picture.pinned >= 3 * picture.enemies


def strongest(picture: Picture) -> i64:
    """The heaviest fire from any one spot."""
    weight: i64 = 0
    for index in range(picture.size):
        weight = max(weight, picture.threats[index].weight)
    return weight


def fingerprint(picture: Picture) -> i64:
    """Of where the enemy are, and how they are."""
    things: i64 = 0
    for index in range(picture.size):
        threat = picture.threats[index]
        things ^= mix(
            (
                (threat.spot << 10 | threat.weapon.index) << 8
                | threat.worth + i64(threat.hits_back) + 2 * i64(threat.too_many) + 4 * i64(threat.is_tied_up)
            )
            << 22
            | threat.weight << 2
            | threat.edge
        )
    return things


def stays_down(fight: Fight, person: Person, threat: Threat, enemy: Person) -> bool:
    """Whether someone with no action now will have none while this person closes in."""
    down_next_round = enemy.suppressed or (not enemy.was_suppressed and not enemy.was_wounded)
    if down_next_round and fight.ground.gap(person.spot, threat.spot) <= 2 * fight.rules.move:
        return True
    threat.kept_down = threat.kept_down or has_covering_fire(fight, person, threat)
    return threat.kept_down


def has_covering_fire(fight: Fight, person: Person, threat: Threat) -> bool:
    """Enough guns to suppress will go on firing. Those on the move count only if they have an action to spare."""
    camp, guns = person.camp, i64(0)
    far = fight.ground.gap(person.spot, threat.spot) > LONG_WAY * fight.rules.move
    enough = fight.rules.shooters * (2 if far else 1)
    for slot in range(camp.occupied.size):
        spot = camp.occupied.spots[slot]
        if not sees(fight, threat.lines, spot):
            continue
        for each in camp.people_at(spot):
            friend = fight.people[each]
            course = friend.memory.course
            moving = friend is person or (course is not None and course.end != spot)
            if (
                friend.readiness > i64(moving)
                and friend.arm.weapon.fires
                and friend.arm.rounds > 0
                and not friend.broken
            ):
                guns += enough if friend.arm.weapon.automatic else i64(1)
                if guns >= enough:
                    return True
    return False


def break_off_search(fight: Fight, camp: Camp) -> None:
    """Searchers count what their next move will show as seen, and that move may now never be made."""
    camp.memory.exploring = False
    for spot in range(fight.ground.size):
        if camp.memory.looked[spot] >= fight.round - 1:
            camp.memory.looked[spot] = NOTHING


def nearest_threat(fight: Fight, spot: i64) -> i64:
    """How far off it is, in sight or not."""
    picture = fight.scratch.picture
    least: i64 = SHUT
    for index in range(picture.size):
        least = min(least, fight.ground.gap(spot, picture.threats[index].spot))
    return least


def are_lost_in_the_dark(fight: Fight, person: Person, walk: i64) -> bool:
    """No walk of this length could bring any of them into sight."""
    if not fight.setup.dark or fight.setup.patchy:
        return False
    least = max(i64(0), 9 * nearest_threat(fight, person.spot) // 10 - walk)
    return least * least > max(fight.ground.reach2, fight.rules.sight2[fight.setup.scenery.light])


def weight_near(fight: Fight, spot: i64, gap: i64) -> i64:
    picture, weight = fight.scratch.picture, i64(0)
    for index in range(picture.size):
        threat = picture.threats[index]
        weight += threat.weight if fight.ground.gap(spot, threat.spot) <= gap else i64(0)
    return weight


def holds_enemy(fight: Fight, spot: i64) -> bool:
    """Whether one is thought to be there who would bar the way."""
    picture = fight.scratch.picture
    for index in range(picture.size):
        threat = picture.threats[index]
        if threat.spot == spot and (threat.worth >= FIT or fight.ground.square > 0):
            return True
    return False
