"""What the barriers round one origin hide, and the cover that they give.

Each barrier is filed under the sectors of the circle that it lies across, so that a line is tried only against those in
its own direction. Every test is exact and is the same from either end, which makes sight mutual. A line that so much as
touches a barrier crosses it, so none slips between two walls that meet at a corner.
"""

from collections.abc import Sequence
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from skirmish.engine.terrain.survey import NO_DOOR

FAR: Final[i64] = 1 << 60


class Piece:
    """A `ground.floor_plan.Barrier`, in native numbers."""

    def __init__(self, number: i64, barrier: Sequence[int], blocks: bool) -> None:
        self.number: Final = number
        self.x0: Final[i64] = barrier[0]
        self.y0: Final[i64] = barrier[1]
        self.x1: Final[i64] = barrier[2]
        self.y1: Final[i64] = barrier[3]
        self.cover: Final[i64] = barrier[5]
        self.top: Final[i64] = barrier[6]
        self.door: Final[i64] = barrier[7]
        self.solid: Final = barrier[8] != 0
        self.blocks: Final = blocks


class Shadow:
    """A piece as seen from the origin, with its ends in order of bearing."""

    def __init__(self, piece: Piece, x0: i64, y0: i64, x1: i64, y1: i64, facing: bool, height: i64) -> None:
        self.piece: Final = piece
        self.x0: Final = x0
        self.y0: Final = y0
        self.x1: Final = x1
        self.y1: Final = y1
        self.facing: Final = facing
        """The origin is in front of it."""
        self.height: Final = height
        """Above the origin's eye."""
        self.part: Final = x0 * y1 - y0 * x1
        self.doors_before: i64 = -1
        self.doors_after: i64 = 0
        """The last set of doors that its own was added to, and the result."""

    def whole(self, x: i64, y: i64, rise: i64) -> i64:
        """A line to there meets it `part / whole` of the way along. 0 if it does not."""
        after_start, before_end = self.x0 * y - self.y0 * x, x * self.y1 - y * self.x1
        whole = after_start + before_end
        if after_start < 0 or before_end < 0 or whole <= self.part or rise * self.part > self.height * whole:
            return 0
        return whole


def size_of(number: i64) -> i64:
    return max(number, -number)


def off(low: i64, high: i64) -> i64:
    """How far 0 is from a range."""
    return max(i64(0), max(low, -high))


class Shadows:
    """Points are offsets from the origin, and distances are across plus down."""

    def __init__(self, x: i64, y: i64, eye: i64, quarter: i64, lowest_eye: i64, highest_eye: i64) -> None:
        """`quarter` is the number of sectors in a right angle: a power of two."""
        self.x: Final = x
        self.y: Final = y
        self.eye: Final = eye
        self.quarter: Final = quarter
        self.is_level: Final = lowest_eye == highest_eye
        self.highest_eye: Final = highest_eye
        self.depths: Final = vec[i64]([FAR] * (4 * quarter))
        """In each sector, the distance beyond which everything is hidden."""
        self.shadows = vec[Shadow]()
        self.newest: Final = vec[i32]([0] * (8 * quarter))
        """For each sector, where its chain of walls begins in `links`, and then its chain of other barriers."""
        self.links = vec[i32]([0, 0], capacity=4096)
        """In pairs: one of `shadows`, and where the chain goes on. It ends at 0."""
        self.door_sets: Final[list[tuple[int, ...]]] = [()]
        self.door_numbers: Final[dict[tuple[int, ...], int]] = {}
        self.cover: i64 = 0
        self.own_cover: i64 = 0
        self.doors: i64 = 0
        """Of the line that was last followed."""

    def sector(self, x: i64, y: i64) -> i64:
        distance = size_of(x) + size_of(y)
        return (distance - x if y >= 0 else 3 * distance + x) * self.quarter // distance

    def add(self, piece: Piece) -> None:
        x0, y0, x1, y1 = piece.x0 - self.x, piece.y0 - self.y, piece.x1 - self.x, piece.y1 - self.y
        turn = x0 * y1 - y0 * x1
        # On level ground, a line that meets the back of something solid has met its front already.
        if turn == 0 or (turn < 0 and piece.blocks and piece.solid and self.is_level):
            return
        if turn < 0:
            x0, y0, x1, y1 = x1, y1, x0, y0
        nearest = off(min(x0, x1), max(x0, x1)) + off(min(y0, y1), max(y0, y1))
        is_opaque = piece.blocks and piece.top >= self.highest_eye
        farthest = max(size_of(x0) + size_of(y0), size_of(x1) + size_of(y1)) if is_opaque else FAR
        depths, newest, links = self.depths, self.newest, self.links
        first, wrap, chain = self.sector(x0, y0), len(depths) - 1, i64(0) if piece.blocks else i64(1)
        last, before = (self.sector(x1, y1) - first) & wrap, len(links)
        for step in range(last + 1):
            sector = (first + step) & wrap
            if nearest <= depths[sector]:
                links = append(append(links, i32(len(self.shadows))), newest[2 * sector + chain])
                newest[2 * sector + chain] = i32(len(links) - 2)
                # It may cover only part of its first sector, and of its last.
                if 0 < step < last:
                    depths[sector] = min(depths[sector], farthest)
        if len(links) > before:
            self.links = links
            self.shadows = append(self.shadows, Shadow(piece, x0, y0, x1, y1, turn > 0, piece.top - self.eye))

    def hide_box(self, west: i64, north: i64, east: i64, south: i64) -> bool:
        """If so, nothing in it can be seen, nor anything through it."""
        nearest = off(west, east) + off(north, south)
        if nearest == 0:
            return False
        near_x, near_y = west if west > 0 else east, north if north > 0 else south
        first = self.sector(
            east if north > 0 else west if south < 0 else near_x, north if west > 0 else south if east < 0 else near_y
        )
        last = self.sector(
            west if north > 0 else east if south < 0 else near_x, south if west > 0 else north if east < 0 else near_y
        )
        depths, wrap = self.depths, len(self.depths) - 1
        for step in range(((last - first) & wrap) + 1):
            if nearest <= depths[(first + step) & wrap]:
                return False
        return True

    def follow(self, x: i64, y: i64, rise: i64, next_to: i64) -> bool:
        """Whether there is a line to a point. Barriers give cover to an end that is less than `next_to` from them."""
        sector = self.sector(x, y)
        if size_of(x) + size_of(y) > self.depths[sector]:
            return False
        link = i64(self.newest[2 * sector])
        while link > 0:
            if self.shadows[i64(self.links[link])].whole(x, y, rise) > 0:
                return False
            link = i64(self.links[link + 1])
        self.cover, self.own_cover, self.doors = 0, 0, 0
        link = i64(self.newest[2 * sector + 1])
        while link > 0:
            shadow = self.shadows[i64(self.links[link])]
            whole = shadow.whole(x, y, rise)
            if whole > 0:
                self.cross(shadow, whole, max(size_of(x), size_of(y)), next_to)
            link = i64(self.links[link + 1])
        return True

    def cross(self, shadow: Shadow, whole: i64, span: i64, next_to: i64) -> None:
        if shadow.piece.door != NO_DOOR:
            if shadow.doors_before != self.doors:
                shadow.doors_before, shadow.doors_after = self.doors, self.with_door(shadow.piece.door)
            self.doors = shadow.doors_after
        # Nothing comes between neighbours, and a low wall is no help to someone on top of it.
        if span >= next_to:
            if span * (whole - shadow.part) < next_to * whole and not (shadow.piece.solid and shadow.facing):
                self.cover = max(self.cover, shadow.piece.cover)
            if span * shadow.part < next_to * whole and (shadow.facing or not shadow.piece.solid):
                self.own_cover = max(self.own_cover, shadow.piece.cover)

    def with_door(self, door: int) -> i64:
        before = self.door_sets[self.doors]
        doors = tuple(sorted({*before, door})) if before else (door,)
        if doors not in self.door_numbers:
            self.door_numbers[doors] = len(self.door_sets)
            self.door_sets.append(doors)
        return self.door_numbers[doors]
