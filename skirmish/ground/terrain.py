"""The built-in kinds of square, and how a scenario alters them."""

from dataclasses import dataclass, replace
from typing import Final, Literal

from skirmish.engine.tables.settings import centimetres
from skirmish.scenario.model.map import Terrain

Form = Literal["ground", "wall", "door", "window", "low", "gap", "stairs"]
"""How a square behaves. A `low` one is climbed over and covers those behind it; a `gap` can only be seen across."""


@dataclass(frozen=True)
class Ground:
    """All that is true of a square. Heights are centimetres; with none, it takes its neighbours'."""

    word: str
    form: Form = "ground"
    cover: int = 0
    concealment: int = 0
    slow: float = 1
    height: int | None = None
    surface: str = "ordinary"

    def altered(self, terrain: Terrain) -> "Ground":
        ground = self if terrain.terrain is None else replace(TERRAINS[terrain.terrain], height=self.height)
        if terrain.terrain == "wall":
            ground = replace(ground, height=None)
        changes = terrain.model_dump(include={"cover", "concealment", "slow", "surface"}, exclude_none=True)
        if terrain.height is not None:
            changes["height"] = centimetres(terrain.height)
        return replace(ground, **changes)


OPEN: Final = Ground("open")
SYMBOLS: Final = {
    ".": OPEN,
    " ": OPEN,
    ":": Ground("road", surface="hard"),
    "#": Ground("wall", "wall"),
    "+": Ground("door", "door"),
    "/": Ground("open_door", "door"),
    "=": Ground("window", "window", cover=2),
    "-": Ground("low_wall", "low", cover=2),
    "|": Ground("low_wall", "low", cover=2),
    "^": Ground("hedge", "low", cover=1, concealment=2),
    "_": Ground("ditch", cover=2, concealment=1),
    "%": Ground("rubble", cover=1, slow=2, surface="hard"),
    "&": Ground("trees", cover=1, concealment=2),
    "*": Ground("brush", concealment=2, surface="soft"),
    "~": Ground("mud", slow=2, surface="soft"),
    "@": Ground("water", "gap"),
    ">": Ground("stairs", "stairs", surface="hard"),
    **{str(metres): Ground("open", height=100 * metres) for metres in range(10)},
}
TERRAINS: Final = {ground.word: ground for ground in SYMBOLS.values() if ground.height is None}
