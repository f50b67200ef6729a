"""A map's edited cover and lines of fire, laid over the view from one spot at a time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from skirmish.engine.terrain.survey import NO_LINE, Sightlines

Runs = Sequence[range]
"""Spots, as runs of their numbers. A block of squares has a run for each row."""
SHELF: Final = 64
"""Edits are filed by origin, this many to a shelf, so that one for a whole block need not be filed for each square."""


class Change(NamedTuple):
    targets: Runs
    cover: int
    own_cover: int


class LineEdits:
    def __init__(self, cover: Mapping[int, int]) -> None:
        self._cover = cover
        self._shelves: dict[int, list[tuple[range, Change]]] = defaultdict(list)

    def add(self, these: Runs, those: Runs, cover: int, cover_back: int) -> None:
        """Set every line between these spots and those. NO_LINE for both covers removes them."""
        for origins, change in ((these, Change(those, cover, cover_back)), (those, Change(these, cover_back, cover))):
            for run in origins:
                for shelf in range(run.start // SHELF, (run.stop - 1) // SHELF + 1):
                    self._shelves[shelf].append((run, change))

    def _changes(self, origin: int) -> Iterator[Change]:
        return (change for run, change in self._shelves.get(origin // SHELF, ()) if origin in run)

    def stated(self, origin: int) -> set[int]:
        """The spots whose line to this one was given a cover of its own."""
        changes = (change for change in self._changes(origin) if change.cover != NO_LINE)
        return {spot for change in changes for run in change.targets for spot in run} - {origin}

    def laid_over(self, view: Sightlines, origin: int) -> Sightlines:
        cover, own = bytearray(view.cover), bytearray(view.own_cover)
        for spot, level in self._cover.items():
            if cover[spot] != NO_LINE:
                cover[spot] = level
        if origin in self._cover:
            own = own.translate(bytes([self._cover[origin]] * NO_LINE + [NO_LINE]))
        for change in self._changes(origin):
            for run in change.targets:
                cover[run.start : run.stop] = bytes([change.cover]) * len(run)
                own[run.start : run.stop] = bytes([change.own_cover]) * len(run)
        cover[origin] = own[origin] = 0
        return view._replace(cover=bytes(cover), own_cover=bytes(own))
