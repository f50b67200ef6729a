"""Answers that are kept for speed. The `..._changed` methods of `Fight` put them out of date."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from skirmish.engine.scratch.outlook import Outlook
from skirmish.engine.tables.kit import Arm
from skirmish.engine.vocabulary import NOBODY, NOTHING

OUTLOOKS: Final = 128
"""How many a camp keeps: a power of two. Spots whose numbers end in the same bits share one."""


class KeptForFight:
    def __init__(self) -> None:
        self.changes: i64 = 0
        """Counts whatever could change what someone sees or can hit."""
        self.changes_logged: i64 = 0
        """The count when the log was last told what each camp knows."""
        self.best_shot_of: i64 = NOBODY
        self.best_shot_at: i64 = 0
        self.best_shot_needs: i64 = 0
        """What that person's best attack needed on the dice, at that count."""


class KeptForCamp:
    def __init__(self, camp: i64) -> None:
        self.outlooks: Final = vec[Outlook | None]([None] * OUTLOOKS)
        self.sight_version: i64 = camp << 50
        """Goes up whenever its outlooks may be out of date.

        Each camp starts far from the others, so that someone who changes camp cannot take an old outlook for current.
        """

    def outlook_for(self, spot: i64) -> Outlook:
        """It may be out of date, or another spot's. Each is made when first wanted, so that a copy is quick to make."""
        outlook = self.outlooks[spot & (OUTLOOKS - 1)]
        if outlook is None:
            outlook = self.outlooks[spot & (OUTLOOKS - 1)] = Outlook()
        return outlook


class KeptForPerson:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        """The one that they last used."""
        self.dm_wounds: i64 = NOTHING
        self.dm: i64 = 0
        self.dm_with: i64 = NOTHING
        self.earlier_dm: i64 = 0
        self.earlier_dm_with: i64 = NOTHING
        """With that many wounds, their own DMs for an attack with each of the last two weapons that they weighed."""
        self.issued: list[Arm] | None = None
        self.arms = vec[Arm]()
        """The weapons that they last began a fight with, and their own copies of them."""
