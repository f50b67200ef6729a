"""Which square each newcomer starts on."""

from mypy_extensions import i64

from skirmish.engine.rules.presence import is_free
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.terrain.ground import Place
from skirmish.engine.terrain.survey import NO_ROUTE
from skirmish.engine.vocabulary import NOWHERE


def spots_for(fight: Fight, people: list[Person]) -> list[int]:
    """A spot for each. Everyone who fits in their own place is put there before anyone spills out of theirs."""
    if fight.ground.square == 0:
        return [person.profile.start.spots[0] for person in people]
    spots: list[int] = [NOWHERE] * len(people)
    taken: set[int] = set()
    turns = list(range(len(people)))
    if not fight.format_1:
        turns = [index for _, index in sorted([(claim(fight, people[index]), index) for index in turns])]
    for overflow in (fight.format_1, True):
        for index in turns:
            if spots[index] == NOWHERE:
                place = people[index].profile.start
                spots[index] = room_in(fight, place, taken)
                if spots[index] == NOWHERE and overflow:
                    spots[index] = room_near(fight, place, taken)
                taken.add(spots[index])
    return spots


def claim(fight: Fight, person: Person) -> tuple[int, int, int, int]:
    """Lowest first: those with the smallest place, then automatic weapons, then by lot among the members."""
    profile, role = person.profile, person.role
    automatic = any([arm.weapon.automatic for arm in profile.arms])
    return len(profile.start.spots), 0 if automatic else 1, fight.dice.lasting_lot(role.group.key, 0), role.number


def has_room(fight: Fight, spot: i64, taken: set[int]) -> bool:
    return is_free(fight, spot) and spot not in taken


def room_in(fight: Fight, place: Place, taken: set[int]) -> i64:
    for spot in place.spots:
        if has_room(fight, spot, taken):
            return spot
    return NOWHERE


def room_near(fight: Fight, place: Place, taken: set[int]) -> i64:
    """The nearest free square on foot, or if a sealed room is full, in a straight line."""
    ground, middle = fight.ground, place.spots[0]
    costs = ground.routes_from(middle).costs
    nearest: i64 = NOWHERE
    least: i64 = NO_ROUTE
    for spot in range(ground.size):
        if i64(costs[spot]) < least and has_room(fight, spot, taken):
            nearest, least = spot, i64(costs[spot])
    if nearest != NOWHERE:
        return nearest
    nearest = middle
    for spot in range(ground.size):
        nearer = nearest == middle or ground.gap2(middle, spot) < ground.gap2(middle, nearest)
        if nearer and has_room(fight, spot, taken):
            nearest = spot
    return nearest
