"""A tabletop file's doors and windows, fitted to each other and to the walls that they were drawn on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist
from typing import Final

import numpy as np
from numpy.typing import NDArray

from skirmish.ground.floor_plan import UNIT, Barrier, Ints, Kind
from skirmish.scenario.model.map import Portal

Corner = tuple[int, int]
Floats = NDArray[np.float64]
NEAR: Final = UNIT // 4
"""How far apart two things can be drawn and still be meant as one."""
SLANT: Final = 0.6
"""A wall at a steeper gradient to a portal runs into it, and not along it."""
FIRMEST_FIRST: Final = ("wall", "door", "window", "open_door", "open")


@dataclass(frozen=True)
class Opening:
    """One doorway, window or gap."""

    ends: tuple[Corner, Corner]
    portals: dict[int, Portal]
    """What the scenario says of each portal that is drawn here, by number, the lowest first."""
    usual: str
    """What it is if the scenario does not say."""

    @property
    def word(self) -> str:
        said: list[str] = [portal.terrain for portal in self.portals.values() if portal.terrain]
        return min(said or [self.usual], key=FIRMEST_FIRST.index)

    @property
    def length(self) -> float:
        return dist(*self.ends)

    def measure(self, points: Ints) -> tuple[Floats, Floats]:
        """How far each point lies along it, and how far off to one side."""
        start, end = np.array(self.ends)
        (x, y), (across, down) = np.moveaxis(points - start, -1, 0), end - start
        return (x * across + y * down) / self.length, (y * across - x * down) / self.length

    def jambs(self, points: Ints) -> list[Barrier]:
        """Short walls from these points to the nearest part of it, so that nothing slips round it."""
        start, end = np.array(self.ends)
        shares = np.clip(self.measure(points)[0] / self.length, 0, 1)
        feet = np.rint(start + np.outer(shares, end - start)).astype(np.int64)
        lines = np.unique(np.hstack([points, feet]), axis=0).tolist()
        return [Barrier(x0, y0, x1, y1, Kind.WALL) for x0, y0, x1, y1 in lines if (x0, y0) != (x1, y1)]


def fitted(openings: Sequence[Opening], walls: Sequence[Barrier]) -> tuple[list[Opening], list[Barrier]]:
    """The openings with their copies merged, and the walls with room made for them."""
    merged, jambs = _merged([opening for opening in openings if opening.word != "open"])
    # A gap takes in no copies, so `open` is still a way to strike out just one of them.
    merged += [opening for opening in openings if opening.word == "open"]
    lines = _lines([*walls, *jambs])
    for opening in merged:
        if opening.word != "wall":
            lines = _cut(lines, opening)
    cut = [Barrier(x0, y0, x1, y1, Kind.WALL) for x0, y0, x1, y1 in lines.reshape(-1, 4).tolist()]
    return sorted(merged, key=lambda opening: min(opening.portals)), cut


def _lines(walls: Sequence[Barrier]) -> Ints:
    return np.array([wall[:4] for wall in walls], np.int64).reshape(-1, 2, 2)


def _merged(openings: Sequence[Opening]) -> tuple[list[Opening], list[Barrier]]:
    """Portals with much the same ends are one, and so is a door with any that lie within it."""
    openings = sorted(openings, key=lambda opening: -opening.length)
    ends = np.array([opening.ends for opening in openings], np.int64)
    door = np.array([opening.word in ("door", "open_door") for opening in openings])
    free, merged, jambs = np.ones(len(openings), bool), [], []
    for index, widest in enumerate(openings):
        if not free[index]:
            continue
        along, off = widest.measure(ends)
        first, last, slack = along.min(axis=1), widest.length - along.max(axis=1), min(NEAR, widest.length / 4)
        within = (np.minimum(first, last) >= -slack) & (np.abs(off) <= NEAR).all(axis=1)
        within &= np.ptp(off, axis=1) <= SLANT * np.ptp(along, axis=1)
        same = free & within & ((np.maximum(first, last) <= slack) | (door & door[index]))
        free &= ~same
        copies = [openings[copy] for copy in np.flatnonzero(same)]
        portals = dict(sorted(entry for copy in copies for entry in copy.portals.items()))
        usual = min((copy.usual for copy in copies), key=FIRMEST_FIRST.index)
        merged.append(replace(widest, portals=portals, usual=usual))
        # The walls may have been drawn up to the ends of a copy.
        tips = same[:, None] & ((along <= slack) | (along >= widest.length - slack))
        jambs += widest.jambs(ends[tips])
    return merged, jambs


def _cut(walls: Ints, opening: Opening) -> Ints:
    """The walls, without whatever runs along under the opening."""
    along, off = opening.measure(walls)
    run, rise = along[:, 1] - along[:, 0], off[:, 1] - off[:, 0]
    lengthwise = np.abs(rise) <= SLANT * np.abs(run)
    enter, leave = np.zeros(len(walls)), np.ones(len(walls))
    for start, change, low, high in ((along[:, 0], run, 0, opening.length), (off[:, 0], rise, -NEAR - 1, NEAR + 1)):
        shares = (np.array([[low], [high]]) - start) / np.where(change == 0, 1e-9, change)
        enter, leave = np.maximum(enter, shares.min(axis=0)), np.minimum(leave, shares.max(axis=0))
    # A wall that is drawn freehand has short pieces at any angle.
    kink = ((along > 1) & (along < opening.length - 1) & (np.abs(off) <= NEAR)).all(axis=1)
    under = kink | (lengthwise & ((leave - enter) * np.abs(run) > 1))
    if not under.any():
        return walls

    starts, ends = walls[under, 0], walls[under, 1]
    before, after = (
        np.rint(starts + share[under, None] * (ends - starts)).astype(np.int64) for share in (enter, leave)
    )
    left = np.concatenate([walls[~under], np.stack([starts, before], axis=1), np.stack([after, ends], axis=1)])
    left = left[(left[:, 0] != left[:, 1]).any(axis=1)]
    along, off = opening.measure(left)
    loose = (along >= -2) & (along <= opening.length + 2) & (np.abs(off) <= NEAR + 2)
    return np.concatenate([left, _lines(opening.jambs(left[loose]))])
