"""What each side came out of each fight with."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.sequence.ledger import FIGHT_COLUMNS, PERSON_COLUMNS, WOUND_COLUMNS
from skirmish.engine.vocabulary import DIED, Effect, Presence
from skirmish.play.player import Rows
from skirmish.prepare import Cast

Array = NDArray[np.integer]

FIGURES = (
    "people", "killed", "wounded", "casualties", "losses", "captured", "fled", "withdrew", "escaped", "shots", "gained",
)  # fmt: skip
"""`wounded` is WIA and INC, `casualties` is anyone hurt, and `losses` is INC and KIA."""

WITH_CARE = ("deaths", "recovered", "hits")
"""Those who die in the fight or after it, those who are hurt and live, and the wounds that a side takes."""

_DEPARTURES = {
    "captured": Presence.SURRENDERED,
    "fled": Presence.FLED,
    "withdrew": Presence.WITHDREW,
    "escaped": Presence.ESCAPED,
}


def figures_of(cast: Cast) -> tuple[str, ...]:
    """Those that its results show."""
    return FIGURES + WITH_CARE if any(cast.cared) else FIGURES


class Figures:
    """The rows of some fights as named columns. Whatever is by person or by side has a column for each fight."""

    def __init__(self, rows: Rows, cast: Cast) -> None:
        self.cast, self.count, self.fired = cast, len(rows.fights), rows.fired
        self.fights: dict[str, Array] = dict(zip(FIGHT_COLUMNS, rows.fights.T, strict=True))
        self.wounds: dict[str, Array] = dict(zip(WOUND_COLUMNS, rows.wounds.T, strict=True))
        self.side_of = np.array(cast.side_of, np.intp)
        self._people = rows.people
        self._by_person: dict[str, Array] = {}
        self._by_side: dict[str, Array] = {}

    @cached_property
    def seconds(self) -> Array:
        return (self.fights["milliseconds"].astype(np.int64) + 500) // 1000

    @cached_property
    def fight_of_wound(self) -> Array:
        return np.repeat(np.arange(self.count, dtype=np.int32), self.fights["wounds"])

    @cached_property
    def dies(self) -> NDArray[np.bool_]:
        """By person. Anyone whom care has saved has days to heal in, so without care it is the KIA."""
        days = self.by_person("healed_in")
        return np.asarray((days == DIED) | ((self.by_person("status") == Effect.KIA) & (days == 0)), np.bool_)

    def by_person(self, column: str) -> Array:
        if column not in self._by_person:
            self._by_person[column] = np.ascontiguousarray(self._people[:, :, PERSON_COLUMNS.index(column)].T)
        return self._by_person[column]

    def by_side(self, figure: str) -> Array:
        if figure == "hits":
            cells = self.side_of[self.wounds["victim"]] * self.count + self.fight_of_wound
            return np.bincount(cells, minlength=len(self.cast.sides) * self.count).reshape(-1, self.count)
        if figure not in self._by_side:
            each = self._each(figure)
            sides = range(len(self.cast.sides))
            self._by_side[figure] = np.stack([each[self.side_of == s].sum(axis=0, dtype=np.int32) for s in sides])
        return self._by_side[figure]

    def _each(self, figure: str) -> Array | NDArray[np.bool_]:
        if figure in ("shots", "gained"):
            return self.by_person(figure)
        if figure == "deaths":
            return self.dies
        status, presence = self.by_person("status"), self.by_person("presence")
        if figure in _DEPARTURES:
            return np.equal(presence, _DEPARTURES[figure])
        if figure == "ran":
            # A historian's "fled" does not tell these apart.
            return np.isin(presence, (Presence.FLED, Presence.WITHDREW, Presence.ESCAPED))
        if figure == "people":
            return self.by_person("entered") >= 0
        least = {"killed": Effect.KIA, "losses": Effect.INC}.get(figure, Effect.WIA)
        hurt = (status >= least) & (presence > Presence.AWAITED)
        if figure == "recovered":
            return np.logical_and(hurt, ~self.dies)
        return np.logical_and(hurt, status < Effect.KIA) if figure == "wounded" else hurt
