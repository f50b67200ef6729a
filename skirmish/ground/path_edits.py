"""A map's edited paths."""

from collections.abc import Sequence

from skirmish.engine.tables.settings import centimetres
from skirmish.engine.terrain.survey import Way
from skirmish.ground.battlefield import Battlefield, cheapest, drop
from skirmish.ground.line_edits import Runs
from skirmish.scenario.model.edits import PathEdit


def edit_paths(field: Battlefield, edits: Sequence[tuple[PathEdit, Runs, Runs]], move: int) -> None:
    edited: dict[int, list[Way]] = {}
    for edit, starts, ends in edits:
        wanted = {spot for run in ends for spot in run}
        for start in (spot for run in starts for spot in run):
            ways = edited[start] if start in edited else field.ways(start)
            kept = [way for way in ways if way.to not in wanted]
            if not edit.remove:
                # A step that was removed comes back as the map has it, with its door.
                known = cheapest(field.ways(start)) | cheapest(ways)
                for end in sorted(wanted):
                    kept.append(_edited(known.get(end), edit, end, max(1, field.apart(start, end)), move))
            if kept != ways:
                edited[start] = kept
    touched = {*edited, *(way.to for start, ways in edited.items() for way in (*ways, *field.ways(start)))}
    for start, ways in edited.items():
        field.set_ways(start, ways)
    field.one_way = field.one_way or any(_is_one_way(field, spot) for spot in touched)


def _edited(way: Way | None, edit: PathEdit, to: int, straight: int, move: int) -> Way:
    """Whatever the edit leaves out follows from what it gives."""
    new = way is None
    way = way or Way(to, straight, straight)
    if edit.fall:
        way = drop(to, centimetres(edit.fall), "ordinary", move)._replace(door=way.door, surface=way.surface)
    elif edit.fall == 0 and way.fall:
        way, new = Way(to, straight, straight, door=way.door), True
    length, moves = way.length, way.moves if edit.moves is None else edit.moves
    if edit.metres is not None:
        length = max(1, centimetres(edit.metres))
    elif moves != way.moves:
        length = moves * move or straight
    # The engine allows any one step in a move, however long.
    if edit.moves is None and not moves and length > move and (new or length != way.length):
        moves = -(-length // move)
    cost = way.cost if length == way.length else length + max(0, way.cost - way.length)
    return way._replace(length=length, moves=moves, cost=edit.cost or cost)


def _is_one_way(field: Battlefield, start: int) -> bool:
    """Whether any step from a spot is a drop, or is not matched by a step back."""
    for end, way in cheapest(field.ways(start)).items():
        if way.fall or way.cost != min((back.cost for back in field.ways(end) if back.to == start), default=0):
            return True
    return False
