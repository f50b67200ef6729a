"""From a scenario's map to a battlefield: spots, paths, lines of fire and cover. Internal.

A large map has too many pairs of squares to work out in advance. The engine asks a `Survey` about one origin at a time,
and keeps the answers as rows that all fights share, until they grow too large. Doors, smoke and people are tested on
top. Nothing is kept on disk.

On a map of positions, the rows are filled from networkx graphs of the steps and the listed lines, and networkx finds
the routes. Sight along paths follows from those lines. On a grid, `engine/terrain` works out sight and routes. The
graphs that users get are filled from the same answers, and their edits are laid over those answers.
"""

from collections.abc import Iterable, Mapping, Sequence

from skirmish.engine.tables.settings import centimetres
from skirmish.ground.battlefield import Battlefield
from skirmish.ground.edits import with_edits
from skirmish.scenario.model.map import Map
from skirmish.scenario.model.scenario import FORMAT

__all__ = ["Battlefield", "survey"]

_LAID_ON_TOP = ("edits", "items", "mines", "smoke", "locks", "light", "vehicles")


def survey(
    map: Map | None,
    sides: Sequence[str],
    waypoints: float,
    move: float,
    attachments: Mapping[str, bytes],
    format: int = FORMAT,
    surveyed: Iterable[Battlefield] = (),
) -> Battlefield:
    """The battlefield that a map describes, or a Fault, or an ExceptionGroup of several.

    `waypoints` and `move` are the rules' settings, in metres. `attachments` holds the file that `map.file` names.
    `format` is that of the scenario format whose reading of a map is wanted. If any of `surveyed` is of the same
    ground, that is not worked out again.
    """
    map = map.with_vehicles() if map and map.vehicles else map or Map()
    ground = {key: value for key, value in map if key not in _LAID_ON_TOP}
    is_grid = map.grid is not None or map.file is not None
    starts = [] if is_grid or map.positions else sorted(sides)
    made_from = (ground, starts, waypoints, move, attachments.get(map.file or ""), format)
    field = next((each.unedited for each in surveyed if each.made_from == made_from), None)
    # Squares need NumPy and SciPy, and positions need networkx. Each is slow to import.
    if field is None and is_grid:
        from skirmish.ground.grid import GridField

        field = GridField(map, move, attachments, format)
    elif field is None:
        from skirmish.ground.positions import PositionField

        field = PositionField(map, sides, waypoints, move)
    field.made_from = made_from
    return with_edits(field, map.edits, max(1, centimetres(move))) if map.edits else field
