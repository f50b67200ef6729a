"""Weapons, the charts that they wound on, and things lying on the ground."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.vocabulary import NOBODY, Attack

ENDLESS: Final = 1_000_000_000_000
"""More rounds than any fight can use."""
NO_CAMP: Final = 0
EVERYONE: Final = -1


class Band:
    """A run of faces on a wound chart that give one result. Armour lets its first few through."""

    def __init__(
        self, location: i64, effect: i64, first: i64, last: i64, fragments_pass: i64, bullets_pass: i64
    ) -> None:
        self.location: Final = location
        self.effect: Final = effect
        self.first: Final = first
        self.last: Final = last
        self.fragments_pass: Final = fragments_pass
        self.bullets_pass: Final = bullets_pass


class Chart:
    def __init__(self, name: str, faces: i64, bands: list[Band]) -> None:
        self.name: Final = name
        self.faces: Final = faces
        self.bands: Final = vec[Band](bands)

    def band(self, face: i64) -> Band:
        index: i64 = 0
        while face > self.bands[index].last:
            index += 1
        return self.bands[index]


class Weapon:
    """Lengths are centimetres. A `magazine` of 0 never needs reloading."""

    def __init__(
        self, *, index: i64, name: str, attack: i64, harm: i64, rating: i64, range: i64, longest2: i64, dm: i64,
        skill: i64, automatic: bool, burst: i64, magazine: i64, blast: i64, smoke: i64, lasts: i64, fuse: i64,
        chart: Chart, noise: i64, indirect: bool, shells: i64, scatter: i64,
    ) -> None:  # fmt: skip
        self.index: Final = index
        self.name: Final = name
        self.attack: Final = attack
        self.harm: Final = harm
        self.rating: Final = rating
        self.range2: Final[i64] = range * range
        self.longest2: Final = longest2
        self.dm: Final = dm
        self.skill: Final = skill
        self.automatic: Final = automatic
        self.magazine: Final = magazine
        self.blast: Final = blast
        self.smoke: Final = smoke
        self.lasts: Final = lasts
        self.fuse: Final = fuse
        self.chart: Final = chart
        self.noise: Final = noise
        """How far it is heard."""
        self.indirect: Final = indirect
        self.shells: Final = shells
        self.scatter: Final = scatter
        self.grenade: Final[bool] = blast > 0 or smoke > 0
        self.fires: Final[bool] = attack == Attack.FIRE
        self.uses: Final[i64] = 0 if attack != Attack.FIRE else burst if automatic else 1
        """Rounds for each attack."""

    def holds(self, rounds: i64) -> i64:
        return self.magazine if 0 < self.magazine < rounds else rounds


class Arm:
    """A weapon as someone carries it, with its ammunition."""

    def __init__(self, weapon: Weapon, rounds: i64) -> None:
        self.weapon: Final = weapon
        self.rounds: i64 = rounds
        """All that are left, loaded or not."""
        self.loaded: i64 = weapon.holds(rounds)

    def fill(self, rounds: i64) -> None:
        self.rounds, self.loaded = rounds, self.weapon.holds(rounds)

    def counted(self) -> bool:
        """Whether the ammunition can run out."""
        return self.rounds < ENDLESS // 2

    def can_reload(self) -> bool:
        return self.loaded < self.weapon.magazine and self.loaded < self.rounds

    def must_reload(self) -> bool:
        """Too few are loaded for an attack, and reloading would help. The last rounds go as a short burst."""
        return self.loaded < self.weapon.uses and self.can_reload()

    def is_loaded(self) -> bool:
        return self.rounds > 0 and not self.must_reload()

    def copy(self, weapons: list[Weapon]) -> "Arm":
        """The same weapon in the same state, from another set of tables."""
        arm = Arm(weapons[self.weapon.index], self.rounds)
        if arm.weapon.magazine > 0 and self.loaded < arm.loaded:
            arm.loaded = self.loaded
        return arm


class Item:
    """Something on the ground. Unless it is in plain view, it must be found first."""

    def __init__(
        self, name: str, spot: i64, find: i64, known_to: i64, arm: Arm | None, dropped_by: i64 = NOBODY
    ) -> None:
        self.name: Final = name
        self.spot: Final = spot
        self.find: Final = find
        self.known_to: i64 = known_to
        """A bit for each camp that has found it: from NO_CAMP to EVERYONE."""
        self.arm: Final = arm
        self.dropped_by: Final = dropped_by

    def copy(self, weapons: list[Weapon]) -> "Item":
        arm = None if self.arm is None else self.arm.copy(weapons)
        return Item(self.name, self.spot, self.find, self.known_to, arm, self.dropped_by)


class Mine:
    def __init__(self, spot: i64, weapon: Weapon, laid_by: i64, field: i64) -> None:
        self.spot: Final = spot
        self.field: Final = field
        """The mines of one entry in the scenario are one field."""
        self.weapon: Final = weapon
        self.laid_by: Final = laid_by
        """The camp that never sets it off, if any."""


class Fuse:
    """A grenade that goes off, or a shell that comes down, as a round ends."""

    def __init__(self, weapon: Weapon, spot: i64, thrower: i64, round: i64, scatter: i64 = 0) -> None:
        self.weapon: Final = weapon
        self.spot: Final = spot
        self.thrower: Final = thrower
        self.round: Final = round
        self.scatter: Final = scatter
        """How far from the spot a shell may fall."""


class Noise:
    def __init__(self, what: str, spot: i64, carries: i64, maker: i64) -> None:
        self.what: Final = what
        self.spot: Final = spot
        self.carries: Final = carries
        self.maker: Final = maker
        """Whom it gives away, if anyone."""


class Cloud:
    """Smoke, which clears as round `until` ends."""

    def __init__(self, spot: i64, radius: i64, until: i64) -> None:
        self.spot: Final = spot
        self.radius: Final = radius
        self.until: Final = until
