"""What is laid on top of a map, and may change in a fight: locks, light and vehicles."""

from typing import Final

from mypy_extensions import i64

from skirmish.engine.tables.orders import Condition
from skirmish.engine.terrain.ground import Place


class Lock:
    """`pick` and `force` are what those throws need, or NO_HOPE."""

    def __init__(self, door: i64, key: str, pick: i64, force: i64, inside: Place | None) -> None:
        self.door: Final = door
        self.key: Final = key
        self.pick: Final = pick
        self.force: Final = force
        self.inside: Final = inside
        """Where it opens from with no key, as a barred door does."""


class Lamp:
    """A place that has a light of its own, which may be darker than the rest."""

    def __init__(self, place: Place, light: i64) -> None:
        self.place: Final = place
        self.light: Final = light


class Vehicle:
    def __init__(
        self, place: Place, headlights: Place | None, arrives: Condition | None, leaves: Condition | None
    ) -> None:
        self.place: Final = place
        self.headlights: Final = headlights
        self.arrives: Final = arrives
        self.leaves: Final = leaves


class Scenery:
    def __init__(self, light: i64, lamps: list[Lamp], locks: list[Lock], vehicles: list[Vehicle]) -> None:
        self.light: Final = light
        """Wherever no lamp says otherwise."""
        self.lamps: Final = lamps
        self.locks: Final = locks
        self.vehicles: Final = vehicles
        self.patchy: Final[bool] = len(lamps) > 0 or any([each.headlights is not None for each in vehicles])
