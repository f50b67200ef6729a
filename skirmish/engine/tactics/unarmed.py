"""People with no weapon and no training, in an armed fight."""

from mypy_extensions import i64

from skirmish.engine.rules import knowledge, targets
from skirmish.engine.rules.sight import outlook, people_in
from skirmish.engine.scratch.outlook import CLOSE
from skirmish.engine.scratch.paths import DEAREST, SPOT_BITS
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import travel
from skirmish.engine.vocabulary import NOWHERE


def is_armed(person: Person) -> bool:
    for arm in person.arms:
        if arm.rounds > 0:
            return True
    return False


def can_only_punch(person: Person) -> bool:
    return not is_armed(person) and person.profile.skills[person.fists.weapon.skill] <= 0


def hangs_back(fight: Fight, person: Person) -> bool:
    """They keep out of it while most of their friends are armed, or while they are too few to rush a gun."""
    if not can_only_punch(person) or has_a_friend_going_down(fight, person):
        return False
    picture, armed = fight.scratch.picture, i64(0)
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight():
            armed += 1 if is_armed(friend) else -1
    faces_arms = picture.size == 0
    for index in range(picture.size):
        faces_arms = faces_arms or picture.threats[index].weapon is not person.fists.weapon
    return faces_arms and (armed >= 0 or is_helpless(fight, person))


def has_a_friend_going_down(fight: Fight, person: Person) -> bool:
    """One who is wounded, hand to hand, and within a move."""
    for friend in fight.people:
        is_hurt = friend.camp is person.camp and friend is not person and friend.untreated > 0 and friend.can_fight()
        is_near = is_hurt and fight.ground.gap(person.spot, friend.spot) <= fight.rules.move
        if is_near and knowledge.is_hand_to_hand(fight, person.camp, friend.spot):
            return True
    return False


def is_helpless(fight: Fight, person: Person) -> bool:
    """Nobody of their camp can do more than punch, none is to come, and they see a gun for each of them.

    With an enemy at arm's length, it takes one more.
    """
    if not can_only_punch(person) or not fight.fighting or person.camp.awaited > 0:
        return False
    # They wait to see what comes of their last round or grenade.
    if person.memory.attacked_in >= fight.round - 2:
        return False
    seen, guns = outlook(fight, person), i64(0)
    for index in range(seen.size):
        for each in people_in(fight, seen.sighted[index]):
            enemy = fight.people[each]
            guns += i64(enemy.can_fight() and not enemy.hidden and targets.has_gun(enemy))
    for friend in fight.people:
        if friend.camp is person.camp and friend.can_fight():
            if not can_only_punch(friend):
                return False
            guns -= 1
    return guns >= i64(seen.gap2 <= fight.ground.reach2)


def tags_along(fight: Fight, person: Person) -> bool:
    """Behind the nearest friend who is searching, of those whom they began with."""
    chosen, least = NOWHERE, i64(DEAREST) << SPOT_BITS
    for friend in fight.people:
        is_searching = (
            friend.camp is person.camp and friend.can_fight() and friend.memory.searched_in >= fight.round - 1
        )
        if is_searching and fight.ground.gap(friend.memory.began_at, person.memory.began_at) <= CLOSE:
            least = min(least, fight.ground.gap(person.spot, friend.spot) << SPOT_BITS | friend.spot)
            chosen = least & ((1 << SPOT_BITS) - 1)
    if chosen == NOWHERE or least >> SPOT_BITS <= fight.rules.move:
        return False
    return travel.go(fight, person, travel.beside(fight, person, chosen)) and fight.because(
        "keeping up with the others"
    )
