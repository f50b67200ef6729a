"""Lines of fire and cover from one square to all the others, in a time that goes by how much can be seen.

The map is cut into tiles, which are taken from the origin outward. So whatever could come between the origin and a
square is known by the time that square is reached, and the work stops at tiles that are wholly hidden.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from skirmish.engine.terrain.shadows import Piece, Shadows
from skirmish.engine.terrain.survey import NO_LINE, Sightlines

HIGH_GROUND: Final = 200
TILE: Final = 4
"""Squares along its side."""
SPOT: Final[i64] = 5
"""Numbers to a spot: its own, its x and y, its eye's height, and its cover from all sides."""


class Tile:
    """It has its own copy of whatever is in it, since a large map scattered over memory is slow to read."""

    def __init__(self, column: i64, row: i64) -> None:
        self.column: Final = column
        self.row: Final = row
        self.spots = vec[i32]()
        self.pieces = vec[Piece]()


class Tiles:
    def __init__(
        self, x: list[int], y: list[int], eyes: list[int], cover: bytes, height_cover: i64, unit: i64, next_to: i64
    ) -> None:
        """Each spot's place, in `unit`s to a square, its eye's height, and its cover from all sides."""
        self.x: Final = vec[i64](x)
        self.y: Final = vec[i64](y)
        self.eyes: Final = vec[i64](eyes)
        self.cover: Final = vec[u8](cover)
        self.height_cover: Final = height_cover
        self.next_to: Final = next_to
        self.lowest_eye: Final[i64] = min(eyes)
        self.highest_eye: Final[i64] = max(eyes)
        self.side: Final = TILE * unit
        self.columns: Final[i64] = max(x) // self.side + 1
        self.rows: Final[i64] = max(y) // self.side + 1
        # A square at the far side of the map should fill a sector or so.
        self.quarter: Final[i64] = 1 << int(TILE * max(self.columns, self.rows)).bit_length()
        self.tiles: Final = vec[Tile]([Tile(column, row) for row in range(self.rows) for column in range(self.columns)])
        for spot in range(len(x)):
            tile = self.tile_of(spot)
            for number in (spot, x[spot], y[spot], eyes[spot], cover[spot]):
                tile.spots = append(tile.spots, i32(number))
        self.piece_count: i64 = 0
        self.no_lines: Final = bytes([NO_LINE]) * len(x)

    def tile_of(self, spot: i64) -> Tile:
        return self.tiles[self.y[spot] // self.side * self.columns + self.x[spot] // self.side]

    def put_up(self, barriers: list[list[int]], blocking: list[bool]) -> None:
        """All of the barriers, and whether each stops a shot."""
        self.piece_count = len(barriers)
        near: list[list[int]] = [[] for _ in range(len(self.tiles))]
        for number, barrier in enumerate(barriers):
            piece = Piece(number, barrier, blocking[number])
            if piece.top >= self.lowest_eye:
                for row in self.spanned(piece.y0, piece.y1, self.rows):
                    for column in self.spanned(piece.x0, piece.x1, self.columns):
                        near[row * self.columns + column].append(number)
        for index, numbers in enumerate(near):
            self.tiles[index].pieces = vec[Piece]([Piece(each, barriers[each], blocking[each]) for each in numbers])

    def spanned(self, one: int, other: int, tiles: int) -> range:
        return range(max(0, min(one, other) // int(self.side)), min(tiles, max(one, other) // int(self.side) + 1))

    def view(self, origin: i64) -> Sightlines:
        x, y, side = self.x[origin], self.y[origin], self.side
        shadows = Shadows(x, y, self.eyes[origin], self.quarter, self.lowest_eye, self.highest_eye)
        cover, own_cover, doors = vec[u8](self.no_lines), vec[u8](self.no_lines), vec[i32]([0] * len(self.x))
        cover[origin], own_cover[origin] = 0, 0
        added, queued = vec[u8](bytes(self.piece_count)), vec[u8](bytes(len(self.tiles)))
        home = self.tile_of(origin)
        queue, taken = vec[Tile]([home]), i64(0)
        while taken < len(queue):
            tile, taken = queue[taken], taken + 1
            west, north = tile.column * side - x, tile.row * side - y
            if shadows.hide_box(west, north, west + side, north + side):
                continue
            for piece in tile.pieces:
                if added[piece.number] == 0:
                    added[piece.number] = 1
                    shadows.add(piece)
            self.look_into(tile, origin, shadows, cover, own_cover, doors)
            index = tile.row * self.columns + tile.column
            if 0 < tile.column <= home.column:
                queue = self.join(queue, queued, index - 1)
            if home.column <= tile.column < self.columns - 1:
                queue = self.join(queue, queued, index + 1)
            if 0 < tile.row <= home.row:
                queue = self.join(queue, queued, index - self.columns)
            if home.row <= tile.row < self.rows - 1:
                queue = self.join(queue, queued, index + self.columns)
        if len(shadows.door_sets) == 1:
            return Sightlines(bytes(cover), bytes(own_cover))
        return Sightlines(bytes(cover), bytes(own_cover), doors, shadows.door_sets)

    def join(self, queue: vec[Tile], queued: vec[u8], index: i64) -> vec[Tile]:
        if queued[index] > 0:
            return queue
        queued[index] = 1
        return append(queue, self.tiles[index])

    def look_into(
        self, tile: Tile, origin: i64, shadows: Shadows, cover: vec[u8], own_cover: vec[u8], doors: vec[i32]
    ) -> None:
        spots, all_round = tile.spots, i64(self.cover[origin])
        for at in range(0, len(spots), SPOT):
            spot, rise = i64(spots[at]), i64(spots[at + 3]) - shadows.eye
            x, y = i64(spots[at + 1]) - shadows.x, i64(spots[at + 2]) - shadows.y
            if spot != origin and shadows.follow(x, y, rise, self.next_to):
                theirs, ours = max(shadows.cover, i64(spots[at + 4])), max(shadows.own_cover, all_round)
                cover[spot] = u8(max(theirs, self.height_cover) if rise >= HIGH_GROUND else theirs)
                own_cover[spot] = u8(max(ours, self.height_cover) if rise <= -HIGH_GROUND else ours)
                if shadows.doors > 0:
                    doors[spot] = i32(shadows.doors)
