"""Wound charts, computed from the percentages."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import floor
from typing import NamedTuple

from skirmish.engine.rules.wounds import result
from skirmish.engine.tables import kit
from skirmish.engine.vocabulary import Effect, Harm, Location
from skirmish.scenario.model.kit import Armour, Weapon
from skirmish.scenario.model.rules import Wounds

FACES = {"d66": 36, "d66_simple": 36, "d100": 100, "exact": 10**9}
REGIONS = ("head", "torso", "limbs", "limbs", "limbs", "limbs")
WORST_FIRST = (Effect.KIA, Effect.INC, Effect.WIA)
SPARE_CELLS_GO_TO = (0, 1, 2, 4, 3, 5)
"""Among locations with an equal claim: the right limbs before the left."""


class Band(NamedTuple):
    """Faces `first` to `last` give one result. Armour that is good enough lets only the first few through."""

    location: str
    effect: str
    first: int
    last: int
    fragments_pass: int
    bullets_pass: int


def wound_bands(wounds: Wounds, weapon: Weapon | None = None) -> tuple[int, list[Band]]:
    """The number of faces on the chart, and its bands in order."""
    faces, shares = FACES[wounds.chart], location_shares(wounds, weapon)
    bands: list[Band] = []
    first = 1
    for location, cells in enumerate(apportion(faces, shares, SPARE_CELLS_GO_TO)):
        region = REGIONS[location]
        killed = min(cells, half_up(shares[location] * rate(wounds.KIA, region) * faces))
        disabled = min(cells - killed, half_up(shares[location] * rate(wounds.INC, region) * faces))
        sizes = [killed, disabled, cells - killed - disabled]
        fragments, bullets = (
            apportion(cells - half_up(cells * rate(stops, region)), sizes, range(3))
            for stops in (wounds.stops_fragments, wounds.stops_bullets)
        )
        for index, size in enumerate(sizes):
            if size:
                names = Location.NAMES[location], Effect.NAMES[WORST_FIRST[index]]
                bands.append(Band(*names, first, first + size - 1, fragments[index], bullets[index]))
                first += size
    return faces, bands


def has_own_shares(weapon: Weapon | None) -> bool:
    return weapon is not None and (weapon.share is not None or weapon.legs != 50)


def location_shares(wounds: Wounds, weapon: Weapon | None) -> list[Fraction]:
    if wounds.chart == "d66_simple" and not has_own_shares(weapon):
        return [Fraction(1, 6)] * 6
    share = weapon.share if weapon and weapon.share else wounds.share
    legs = rate(weapon, "legs") if weapon else Fraction(1, 2)
    arm, leg = rate(share, "limbs") * (1 - legs) / 2, rate(share, "limbs") * legs / 2
    weights = [rate(share, "head"), rate(share, "torso"), arm, arm, leg, leg]
    return [weight / sum(weights) for weight in weights]


def rate(section: object, name: str) -> Fraction:
    return Fraction(getattr(section, name)).limit_denominator(10**9) / 100


def half_up(number: Fraction) -> int:
    return floor(number + Fraction(1, 2))


def apportion(total: int, weights: Sequence[Fraction | int], tie_order: Sequence[int]) -> list[int]:
    """Share out a whole number by largest remainder."""
    quotas = [Fraction(total * weight) / (sum(weights) or 1) for weight in weights]
    shares = [floor(quota) for quota in quotas]
    for index in sorted(tie_order, key=lambda index: shares[index] - quotas[index])[: total - sum(shares)]:
        shares[index] += 1
    return shares


@lru_cache(maxsize=256)
def engine_chart(wounds: Wounds, weapon: Weapon | None = None) -> kit.Chart:
    faces, bands = wound_bands(wounds, weapon)
    rows = [kit.Band(Location.NAMES.index(band.location), Effect.NAMES.index(band.effect), *band[2:]) for band in bands]
    return kit.Chart(wounds.chart, faces, rows)


def wound_odds(wounds: Wounds, weapon: Weapon, armour: Armour) -> dict[tuple[str, str], Fraction]:
    """The exact chance of each location and effect, given a hit."""
    chart = engine_chart(wounds, weapon)
    faces: Counter[tuple[str, str]] = Counter()
    for band in chart.bands:
        # A band's result can change only where one of the armour columns ends.
        ends = sorted({band.first, band.first + band.fragments_pass, band.first + band.bullets_pass, band.last + 1})
        for first, after in pairwise(ends):
            worn = getattr(armour, REGIONS[band.location])
            effect = result(Harm.NAMES.index(weapon.harm), weapon.rating, band, first, worn)
            name = "stopped" if effect == Effect.UNHURT else Effect.NAMES[effect]
            faces[Location.NAMES[band.location], name] += after - first
    return {key: Fraction(count, chart.faces) for key, count in faces.items()}
