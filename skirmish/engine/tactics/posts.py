"""The post that someone holds: where to wait for the enemy, and how far to go from it."""

from mypy_extensions import i64

from skirmish.engine.rules import knowledge
from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.scratch.picture import Picture
from skirmish.engine.state.course import Heading
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, rooms, stakes, teamwork, threats
from skirmish.engine.vocabulary import NOWHERE


def keep_to(fight: Fight, person: Person, within: i64) -> None:
    """Whoever has been taken farther than this from their post has a new one."""
    if person.memory.post == NOWHERE or fight.ground.gap(person.spot, person.memory.post) > within:
        person.memory.post = person.spot


def has_cause_to_shift(fight: Fight, person: Person, seen: Outlook) -> bool:
    """Someone who holds a post does not go looking for trouble. But they help a friend, and finish a move."""
    if seen.nearest != NOWHERE or courses.under_way(person, Heading.FIGHT) is not None:
        return True
    is_at_hand = knowledge.sees_enemy_near(fight, person.camp, person.spot, threats.POINT_BLANK * threats.POINT_BLANK)
    return is_at_hand or teamwork.has_a_friend_under_fire(fight, person)


def longest_walk(picture: Picture) -> i64:
    return 2 * picture.within if picture.keeps_post else i64(DEAREST)


def is_off_post(fight: Fight, person: Person, spot: i64) -> bool:
    """They keep near to it, indoors and, with a gun, to any objective or position with cover."""
    ground, picture = fight.ground, fight.scratch.picture
    if not picture.keeps_post:
        return False
    if ground.gap(person.memory.post, spot) > picture.within:
        return True
    is_in = not rooms.is_outdoors(ground, person.memory.post) and not rooms.is_outdoors(ground, person.spot)
    if is_in and rooms.is_outdoors(ground, spot):
        return True
    is_into_the_open = ground.square == 0 and ground.shelter[spot] == 0 < ground.shelter[person.spot]
    return picture.has_gun and (is_into_the_open or stakes.gives_up_ground(fight, person, spot))
