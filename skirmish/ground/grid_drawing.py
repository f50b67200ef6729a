"""A map of squares as plain data to draw."""

from collections.abc import Iterable, Sequence

import numpy as np

from skirmish.ground.barriers import SIDES, Barriers, beside, faces
from skirmish.ground.battlefield import Drawing
from skirmish.ground.floor_plan import UNIT, Barrier, FloorPlan, Ints, Kind, Mask


def describe(plan: FloorPlan, height: Ints, barriers: Barriers, square: float) -> Drawing:
    def lines(pieces: Iterable[Sequence[int]]) -> list[list[float]]:
        return [[round(part * square / UNIT, 2) for part in piece[:4]] for piece in pieces]

    def rectangles(mask: Mask) -> list[list[float]]:
        return lines((run.x0, run.y0 - UNIT, run.x1 - run.x0, UNIT) for run in faces((1, 0), mask, 0))

    def opening(piece: Barrier) -> Drawing:
        door = plan.doors[piece.door] if piece.kind == Kind.DOOR else None
        name = door.name if door else portals.get(piece, "")
        return {"name": name, "line": lines([piece])[0], "open": bool(door and door.open), "portal": piece in portals}

    portals = {piece: name for name, piece in reversed(plan.portals)}
    portal_names = {name for name, _ in plan.portals}
    pieces = [Barrier(*row) for row in barriers.table.tolist()]
    floor = np.where(plan.having("wall"), 0, height)
    rows, columns = floor.shape
    areas = []
    for name, squares in sorted(plan.places.items()):
        if not len(squares) or name in portal_names:
            continue
        inside = np.zeros(floor.shape, bool)
        inside.flat[squares] = True
        down, across = np.nonzero(inside)
        middle = np.argmin((down - down.mean()) ** 2 + (across - across.mean()) ** 2)
        outline = [edge for side in SIDES for edge in faces(side, inside & ~beside(inside, *side, False), 0)]
        at = [round(float(axis[middle] + 0.5) * square, 2) for axis in (across, down)]
        areas.append({"name": name, "at": at, "squares": len(squares), "outline": lines(outline)})
    return {
        "bounds": [0, 0, round(columns * square, 2), round(rows * square, 2)],
        "image": plan.image() if plan.image else None,
        "terrain": [
            {"terrain": ground.word, "cover": ground.cover, "concealment": ground.concealment, "slow": ground.slow}
            | {"boxes": rectangles(where)}
            for ground in dict.fromkeys(plan.grounds)
            if (where := plan.layer(ground.__eq__)).any()
            and (ground.word != "open" or ground.cover or ground.concealment or ground.slow != 1)
        ],
        "heights": [
            {"metres": level / 100, "boxes": rectangles(floor == level)} for level in np.unique(floor).tolist() if level
        ],
        "cliffs": lines(piece for piece in pieces if piece.kind == Kind.CLIFF),
        "walls": lines(piece for piece in plan.barriers if piece.kind == Kind.WALL),
        "low_walls": lines(piece for piece in plan.barriers if piece.kind == Kind.LOW),
        "windows": [opening(piece) for piece in pieces if piece.kind == Kind.WINDOW],
        "doors": [opening(piece) for piece in pieces if piece.kind == Kind.DOOR],
        "areas": areas,
    }
