"""What each side came out of each fight with."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.sequence.ledger import FIGHT_COLUMNS, PERSON_COLUMNS, WOUND_COLUMNS
from skirmish.engine.vocabulary import Effect, Presence
from skirmish.play.player import Rows
from skirmish.prepare import Cast

Array = NDArray[np.integer]

FIGURES = (
    "people", "killed", "wounded", "casualties", "losses", "captured", "fled", "withdrew", "escaped", "shots", "gained",
)  # fmt: skip
"""`wounded` is WIA and INC, `casualties` is anyone hurt, and `losses` is INC and KIA."""

_DEPARTURES = {
    "captured": Presence.SURRENDERED,
    "fled": Presence.FLED,
    "withdrew": Presence.WITHDREW,
    "escaped": Presence.ESCAPED,
}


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

    def by_person(self, column: str) -> Array:
        if column not in self._by_person:
            self._by_person[column] = np.ascontiguousarray(self._people[:, :, PERSON_COLUMNS.index(column)].T)
        return self._by_person[column]

    def by_side(self, figure: str) -> Array:
        if figure not in self._by_side:
            each = self._each(figure)
            sides = range(len(self.cast.sides))
            self._by_side[figure] = np.stack([each[self.side_of == s].sum(axis=0, dtype=np.int32) for s in sides])
        return self._by_side[figure]

    def _each(self, figure: str) -> Array | NDArray[np.bool_]:
        if figure in ("shots", "gained"):
            return self.by_person(figure)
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
        return np.logical_and(hurt, status < Effect.KIA) if figure == "wounded" else hurt
