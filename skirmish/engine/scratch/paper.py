"""Working paper, which is used again and again so that an action makes no objects."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32

from skirmish.engine.scratch.paths import Paths
from skirmish.engine.scratch.picture import Picture
from skirmish.engine.scratch.task import Task
from skirmish.engine.tables.setup import Setup
from skirmish.engine.terrain.rows import Trail


class Scratch:
    def __init__(self, setup: Setup) -> None:
        ground = setup.ground
        self.task: Final = Task()
        self.spare_trail: Final = Trail()
        self.own_trail: Final = Trail()
        """For a move that does not simply take the shortest way."""
        self.paths: Final = Paths(ground.x, ground.y)
        self.picture: Final = Picture(ground.size, len(setup.weapons))
        self.wound_row: Final = vec[i32]([0] * 8)
        """The last of the fight's `casualties`, in the ledger's columns."""
