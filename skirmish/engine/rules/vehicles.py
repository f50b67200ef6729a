"""A vehicle is a place that comes and goes. It gives cover, and is a way out, only while it is there."""

from mypy_extensions import i64

from skirmish.engine.rules import conditions, knowledge
from skirmish.engine.state.fight import Fight
from skirmish.engine.state.surroundings import Stand
from skirmish.events import Drove


def come_and_go(fight: Fight) -> None:
    """As a round starts. One that has just come stays for that round at least."""
    around = fight.around
    stands = [next_stand(fight, index) for index in range(len(around.stands))]
    if tuple(stands) == around.stands:
        return
    for index, vehicle in enumerate(fight.setup.scenery.vehicles):
        if fight.logging and stands[index] != around.stands[index]:
            beam = vehicle.headlights
            at, lit = fight.ground.describe(vehicle.place.spots[0]), "" if beam is None else beam.name
            fight.tell(Drove(vehicle.place.name, at, stands[index] == Stand.HERE, lit))
    around.stands = tuple(stands)
    around.survey(fight.setup)
    knowledge.all_look_around(fight)


def next_stand(fight: Fight, index: i64) -> int:
    vehicle, stand = fight.setup.scenery.vehicles[index], fight.around.stands[index]
    when = vehicle.arrives if stand == Stand.AWAITED else vehicle.leaves if stand == Stand.HERE else None
    return stand + 1 if when is not None and conditions.holds_for_side(fight, 0, when) else stand


def has_gone(fight: Fight, spot: i64) -> bool:
    """Whether a spot is that of a vehicle which will not be back."""
    if fight.around.is_vacant(spot):
        for index, vehicle in enumerate(fight.setup.scenery.vehicles):
            if vehicle.place.holds[spot] and fight.around.stands[index] != Stand.GONE:
                return False
        return True
    return False
