"""What the three parts are told, and how their work is shared out."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.sense.fights import Fight
from skirmish.engine.sequence.ledger import FIGHT_COLUMNS
from skirmish.play.player import Player


@dataclass(frozen=True)
class Run:
    count: int
    seed: int = 1
    only: int | None = None
    workers: int = 1
    maps: Sequence[Path] = ()
    doctrines: Sequence[str] = ()
    write: Path | None = None
    examples: int = 3

    @property
    def numbers(self) -> Sequence[int]:
        return range(self.count) if self.only is None else [self.only]

    def each(self, job: Callable, items: Sequence) -> list:
        """`job(run, item)` for each, in order."""
        if self.workers == 1:
            return [job(self, item) for item in items]
        with ProcessPoolExecutor(self.workers) as pool:
            return list(pool.map(partial(job, self), items))

    def keep(self, name: str, fight: Fight, scenario: dict) -> None:
        if self.write:
            fight.site.write(scenario, self.write / f"{name.replace(' ', '-')}.yaml")


class Results:
    """A scenario's fights on one seed, played only as they are asked for."""

    def __init__(self, fight: Fight, scenario: dict, side: str = "red") -> None:
        prepared = fight.site.prepare(scenario)
        self.player, self.seed, self.played = Player(prepared), fight.seed, np.zeros(0)
        self.scores = np.array([100 if camp == side else -100 for camp in prepared.editions[0].setup.camps] + [0])

    def first(self, count: int) -> np.ndarray:
        """100 for each that the side won, -100 for each that it lost, and 0 for a draw."""
        if (more := count - len(self.played)) > 0:
            outcomes = self.player.play(self.seed, len(self.played), more).fights[:, FIGHT_COLUMNS.index("outcome")]
            self.played = np.append(self.played, self.scores[outcomes])
        return self.played[:count]
