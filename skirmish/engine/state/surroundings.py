"""How the scenery, the clock and the alarm stand. Rows are replaced and never changed, so copies share them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.state.numbers import filled
from skirmish.engine.tables.kit import Noise
from skirmish.engine.tables.setup import Setup
from skirmish.engine.terrain.ground import Place
from skirmish.engine.vocabulary import NEVER, NOTHING, Light


class Stand:
    """Where a vehicle is."""

    AWAITED: Final = 0
    HERE: Final = 1
    GONE: Final = 2


class Surroundings:
    def __init__(self, setup: Setup) -> None:
        scenery = setup.scenery
        self.locked: tuple[int, ...] = tuple([int(lock.door) for lock in scenery.locks])
        """The doors that are locked still."""
        self.stands: tuple[int, ...] = tuple(
            [Stand.HERE if each.arrives is None else Stand.AWAITED for each in scenery.vehicles]
        )
        self.vacant: Place | None = None
        """The spots of the vehicles that are not there."""
        self.light = vec[i64]()
        """Of each spot that has its own, or else NOTHING. It is empty unless the light is patchy."""
        self.noises: list[Noise] = []
        """Those of the step in hand, which nobody has heard yet."""
        self.alarm_at: i64 = NOTHING
        """The second at which the alarm was raised."""
        self.rounds_skipped: i64 = 0
        self.skipped_in: i64 = 0
        """The time that has passed in lulls, and the round of the last."""
        self.wait: i64 = 0
        """Seconds that the referee has ruled will pass when this round ends."""
        self.strolls: i64 = 0
        """Moves made by the unaware."""
        self.stirs: i64 = 0
        self.stirred_in: i64 = 0
        """A count of all that keeps a lull from beginning, and the last round in which it changed."""
        self.survey(setup)

    def survey(self, setup: Setup) -> None:
        """Work out what follows from where the vehicles are."""
        scenery, size = setup.scenery, setup.ground.size
        vehicles = [(vehicle, self.stands[index] == Stand.HERE) for index, vehicle in enumerate(scenery.vehicles)]
        vacant = [int(spot) for vehicle, is_here in vehicles if not is_here for spot in vehicle.place.spots]
        self.vacant = Place("", vacant, size) if vacant else None
        if scenery.patchy:
            self.light = filled(size, NOTHING)
            for lamp in scenery.lamps:
                for spot in lamp.place.spots:
                    self.light[spot] = lamp.light
            for vehicle, is_here in vehicles:
                beam = vehicle.headlights
                if is_here and beam is not None:
                    for spot in beam.spots:
                        self.light[spot] = Light.DAY

    def is_vacant(self, spot: i64) -> bool:
        vacant = self.vacant
        return vacant is not None and vacant.holds[spot]

    def copy_from(self, other: "Surroundings") -> None:
        self.locked = other.locked
        self.stands = other.stands
        self.vacant = other.vacant
        self.light = other.light
        if len(self.noises) > 0 or len(other.noises) > 0:
            self.noises = other.noises.copy()
        self.alarm_at = other.alarm_at
        self.rounds_skipped = other.rounds_skipped
        self.skipped_in = other.skipped_in
        self.wait = other.wait
        self.strolls = other.strolls
        self.stirs = other.stirs
        self.stirred_in = other.stirred_in


class Vigil:
    """How far one person has been roused, and their last look about them while they were unaware."""

    def __init__(self) -> None:
        self.alarmed = False
        """They have something to raise the alarm about."""
        self.up_after: i64 = NEVER
        """The last round that it takes them to get up."""
        self.looked_at: i64 = 0
        self.looked_in: i64 = NEVER
        self.look_needed: i64 = 0
        """A fingerprint of what there was to see, the round, and what the dice needed."""

    def copy_from(self, other: "Vigil") -> None:
        self.alarmed = other.alarmed
        self.up_after = other.up_after
        self.looked_at = other.looked_at
        self.looked_in = other.looked_in
        self.look_needed = other.look_needed
