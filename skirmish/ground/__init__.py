"""From a scenario's map to a battlefield: spots, paths, lines of fire and cover. Internal."""

from collections.abc import Mapping, Sequence

from skirmish.ground.battlefield import Battlefield
from skirmish.ground.positions import PositionField
from skirmish.scenario.model.map import Map

__all__ = ["Battlefield", "survey"]


def survey(
    map: Map | None, sides: Sequence[str], waypoints: float, move: float, attachments: Mapping[str, bytes]
) -> Battlefield:
    """The battlefield that a map describes, or a Fault, or an ExceptionGroup of several.

    `waypoints` and `move` are the rules' settings, in metres. `attachments` holds the file that `map.file` names.
    """
    if map is not None and (map.grid is not None or map.file is not None):
        # Only maps of squares need NumPy, which is slow to import.
        from skirmish.ground.grid import GridField

        return GridField(map, move, attachments)
    return PositionField(map or Map(), sides, waypoints, move)
