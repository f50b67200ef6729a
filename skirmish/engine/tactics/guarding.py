"""Where those who are besieged wait for the enemy."""

from mypy_extensions import i64

from skirmish.engine.rules import routing, targets
from skirmish.engine.rules.sight import sees, within_reach
from skirmish.engine.scratch.paths import DEAREST
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.person import Person
from skirmish.engine.tactics import courses, rooms, sheltering
from skirmish.engine.vocabulary import NOWHERE


def take_post(fight: Fight, person: Person) -> bool:
    """In the room that they are in."""
    paths, ground = fight.scratch.paths, fight.ground
    if ground.square == 0 or fight.round > 2 or worth_as_a_post(fight, person, person.spot) > 0:
        return False
    chosen, least = NOWHERE, DEAREST
    courses.begin(fight, person, person.spot)
    spot = paths.next()
    while spot != NOWHERE:
        if paths.walked[spot] <= routing.stride(fight, person) and sees(fight, ground.lines(person.spot), spot):
            if (
                not rooms.is_outdoors(ground, spot)
                and not ground.at_a_door[spot]
                and courses.can_stop_at(fight, person, spot)
            ):
                worth = worth_as_a_post(fight, person, spot)
                score = paths.cost[spot] - sheltering.WORTH_OF_COVER * worth
                if worth > 0 and score < least:
                    chosen, least = spot, score
            courses.spread(fight, person, spot)
        spot = paths.next()
    return sheltering.go_to(fight, person, chosen) and fight.because("to stand guard")


def worth_as_a_post(fight: Fight, person: Person, spot: i64) -> i64:
    """With a gun it is cover, and best with a door in view. With none it is beside a door. Otherwise 0."""
    ground = fight.ground
    if not targets.has_gun(person):
        return i64(
            any([ground.at_a_door[hop.to] and within_reach(fight, spot, hop.to) for hop in ground.junction(spot).hops])
        )
    if ground.shelter[spot] == 0:
        return 0
    lines = ground.lines(spot)
    covers_a_door = any([sees(fight, lines, each) for door in ground.survey.doors for each in door.spots])
    return ground.shelter[spot] + 2 * i64(covers_a_door)
