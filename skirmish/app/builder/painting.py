"""Edits to the map."""

from collections.abc import Collection, Iterable
from itertools import groupby
from string import digits
from typing import Any

from skirmish.app.builder import edits
from skirmish.app.builder.sketch import Sketch, keys_in
from skirmish.errors import BadInput, Fault, Problem
from skirmish.ground.floor_plan import check_size
from skirmish.ground.squares import block, blocks_of
from skirmish.ground.terrain import SYMBOLS
from skirmish.ground.text_grid import rows_of
from skirmish.scenario.editing import Written
from skirmish.scenario.model.map import Area, Map
from skirmish.scenario.model.scenario import FORMAT
from skirmish.scenario.spelling import fold, quoted
from skirmish.scenario.tree import listed, without
from skirmish.scenario.validation import validate

Cell = tuple[int, int]
"""A row and a column."""
_SYMBOL_OF = {ground.word: symbol for symbol, ground in reversed(SYMBOLS.items())}


def new_map(ground: edits.Ground) -> dict[str, Any]:
    scale = {"scale": ground.scale} if ground.scale else {}
    size = [f"{round(part, 2):g}" for part in ground.size or ()]
    if ground.file:
        return {"file": ground.file} | ({"size": size} if size else {}) | scale
    if ground.size:
        return scale | {"grid": _grid([], round(ground.size[0]), round(ground.size[1]))}
    return {"positions": {"west": [0, 0], "east": [40, 0]}}


def resize(written: Written, sketch: Sketch, edit: edits.Resize) -> None:
    if not _rows(sketch):
        raise BadInput(Problem("Only a grid can be given another size."))
    written.put(("map", "grid"), _grid(_rows(sketch), edit.across, edit.down, _spacer(sketch)))


def _grid(rows: list[str], across: int, down: int, spacer: str = "") -> str:
    try:
        check_size(down, across, ())
    except Fault as fault:
        raise BadInput(Problem(fault.cause, fault.remedy)) from None
    rows = [row[:across].replace(" ", ".").ljust(across, ".") for row in [*rows, *[""] * down][:down]]
    return "".join(f"{spacer.join(row)}\n" for row in rows)


def _spacer(sketch: Sketch) -> str:
    """What stands between the squares of a grid that is spaced out, or was pasted from a sheet."""
    between = {mark for row in sketch.ground["grid"].splitlines() for mark in row.strip()[1::2]}
    return str(between.pop()) if len(between) == 1 and between <= set(" ,;\t") else ""


def _rows(sketch: Sketch) -> list[str]:
    _shape(sketch)
    map = _drawn(sketch)
    return rows_of(map.grid, map.legend, FORMAT) if map.grid else []


def _drawn(sketch: Sketch) -> Map:
    return validate(Map, {key: sketch.ground.get(key) for key in ("grid", "legend")})


def _shape(sketch: Sketch) -> tuple[int, ...]:
    from skirmish.ground.grid import GridField

    if not isinstance(sketch.field, GridField):
        raise BadInput(Problem("There is no map of squares to draw on.", "Choose a map, or mend its problems first."))
    return tuple(sketch.field.plan.squares.shape)


def _cells(names: Iterable[Any], shape: tuple[int, ...]) -> set[Cell]:
    blocks = filter(None, (block(str(name), shape) for name in names))
    return {(row, column) for rows, columns in blocks for row in _range(rows) for column in _range(columns)}


def _range(part: slice) -> range:
    return range(part.start, part.stop)


def _blocks(cells: Collection[Cell]) -> str | list[str]:
    strips = []
    for _, pairs in groupby(enumerate(sorted(cells)), lambda pair: (pair[1][0], pair[1][1] - pair[0])):
        run = [cell for _, cell in pairs]
        strips.append((*run[0], run[-1][1]))
    names = blocks_of(strips)
    return names[0] if len(names) == 1 else names


def paint(written: Written, sketch: Sketch, edit: edits.Paint) -> list[str]:
    """A grid takes a terrain as a symbol, where that loses no name or height. All else is a patch.

    Rubbing out takes off a square's patches if it has any, and only otherwise its symbol.
    """
    shape, rows, legend = _shape(sketch), _rows(sketch), _drawn(sketch).legend
    cells, brush = _cells(edit.squares, shape), edit.model_dump(include=set(Area.model_fields) - {"squares"})
    brush = {key: str(value).replace("_", " ") for key, value in brush.items() if value is not None}
    patches, symbol = listed(sketch.ground.get("patches")), _SYMBOL_OF[edit.terrain or "open"]
    redrawn: set[Cell] = set()
    if rows and (edit.terrain or not brush) and symbol not in legend:
        more = {*digits, *(mark for mark, meaning in legend.items() if meaning.name or meaning.height is not None)}
        patched = set[Cell]().union(*(_squares_of(patch, shape) for patch in patches if not brush))
        redrawn = {(y, x) for y, x in cells - patched if rows[y][x] not in more}
    if any(rows[y][x] not in (symbol, " " * (not brush)) for y, x in redrawn):
        rows = [
            "".join(symbol if (y, x) in redrawn else old for x, old in enumerate(row)) for y, row in enumerate(rows)
        ]
        written.put(("map", "grid"), _grid(rows, shape[1], shape[0], _spacer(sketch)))
    kept = [patch for patch in (_less(patch, cells, shape, brush) for patch in patches) if patch]
    written.put(("map", "patches"), (_with_patch(kept, cells - redrawn, brush, shape) if brush else kept) or None)
    idle = not brush and written.data == sketch.written().data
    return ["Nothing is painted there. The ground of a named place is changed in its own form."] * idle


def _with_patch(patches: list[Any], cells: set[Cell], brush: dict[str, str], shape: tuple[int, ...]) -> list[Any]:
    if not cells:
        return patches
    for place, patch in enumerate(patches):
        if without(keys_in(patch, Area), "squares") == brush:
            wider = {"squares": _blocks(cells | _squares_of(patch, shape))} | brush
            return [*patches[:place], wider, *patches[place + 1 :]]
    fresh = {"squares": _blocks(cells)} | brush
    # A terrain would wipe out the cover of any patch under it.
    return [fresh, *patches] if "terrain" in brush else [*patches, fresh]


def _squares_of(area: Any, shape: tuple[int, ...]) -> set[Cell]:
    return _cells(listed(keys_in(area, Area).get("squares")), shape)


def _less(patch: Any, cells: set[Cell], shape: tuple[int, ...], brush: dict[str, str]) -> Any:
    """What the brush leaves of a patch."""
    keys, own = keys_in(patch, Area), _squares_of(patch, shape)
    if not own & cells or (brush and "terrain" not in brush and not brush.keys() & keys.keys()):
        return patch
    return keys | {"squares": _blocks(own - cells)} if own - cells else None


def mark(written: Written, sketch: Sketch, edit: edits.Mark) -> None:
    shape, areas = _shape(sketch), keys_in(sketch.whole.get("map", "areas"))
    name = next((own for own in areas if fold(own) == fold(edit.name)), edit.name.strip())
    if not name or block(name, shape):
        raise BadInput(Problem(f"{quoted(name)} cannot be the name of a place.", "Call it something like `yard`."))
    own, cells = _squares_of(areas.get(name), shape), _cells(edit.squares, shape)
    if not (cells := own | cells if edit.do == "mark" else own - cells):
        raise BadInput(Problem(f"That would leave {quoted(name)} with no squares.", "Delete the place instead."))
    has_more = isinstance(areas.get(name), dict)
    written.put(("map", "areas", name, *["squares"] * has_more), _blocks(cells))
