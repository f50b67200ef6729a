"""From a scenario's map to a battlefield: spots, paths, lines of fire and cover. Internal."""

from collections.abc import Mapping, Sequence

from skirmish.ground.battlefield import Battlefield
from skirmish.scenario.model.map import Map
from skirmish.scenario.model.scenario import FORMAT

__all__ = ["Battlefield", "survey"]


def survey(
    map: Map | None,
    sides: Sequence[str],
    waypoints: float,
    move: float,
    attachments: Mapping[str, bytes],
    format: int = FORMAT,
) -> Battlefield:
    """The battlefield that a map describes, or a Fault, or an ExceptionGroup of several.

    `waypoints` and `move` are the rules' settings, in metres. `attachments` holds the file that `map.file` names.
    `format` is that of the scenario format whose reading of a map is wanted.
    """
    # Squares need NumPy and SciPy, and positions need networkx. Each is slow to import.
    if map is not None and (map.grid is not None or map.file is not None):
        from skirmish.ground.grid import GridField

        return GridField(map, move, attachments, format)
    from skirmish.ground.positions import PositionField

    return PositionField(map or Map(), sides, waypoints, move)
