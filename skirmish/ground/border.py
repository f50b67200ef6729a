"""Where one can walk off a map of squares."""

import numpy as np

from skirmish.ground.barriers import SIDES, Barriers, beside
from skirmish.ground.floor_plan import UNIT, FloorPlan, Kind, Mask
from skirmish.ground.footing import Footing, touching


def open_border(plan: FloorPlan, footing: Footing) -> Mask:
    """For each spot, whether it is in an outermost row or column, with no wall between it and the outside."""
    walls = Barriers([piece for piece in (*plan.barriers, *plan.beyond) if piece.kind == Kind.WALL])
    found = np.zeros(len(footing.squares), bool)
    for down, across in SIDES:
        outermost = beside(np.zeros(plan.squares.shape, bool), down, across, True).flat[footing.squares]
        for spot in np.flatnonzero(outermost).tolist():
            x, y = footing.x[[spot]], footing.y[[spot]]
            found[spot] |= not touching(x, y, x + 2 * UNIT * across, y + 2 * UNIT * down, walls)[0].any()
    return found
