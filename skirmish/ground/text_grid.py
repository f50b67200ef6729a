"""A map drawn as text, with a character for each square."""

from collections.abc import Mapping
from string import digits
from textwrap import dedent
from unicodedata import normalize

import numpy as np

from skirmish.errors import Fault
from skirmish.ground.battlefield import refuse
from skirmish.ground.floor_plan import FloorPlan, check_size
from skirmish.ground.squares import square_name
from skirmish.ground.terrain import OPEN, SYMBOLS
from skirmish.scenario.model.map import Symbol

GRID = ("map", "grid")


def read_grid(text: str, legend: Mapping[str, Symbol], format: int) -> FloorPlan:
    rows = rows_of(text, legend, format)
    legend = {normalize("NFC", symbol): meaning for symbol, meaning in legend.items()}
    used = sorted({symbol for row in rows for symbol in row})
    faults = [
        Fault(("map", "legend", symbol), f"'{symbol}' is not one character.", "A square is drawn with just one.")
        for symbol in legend
        if len(symbol) != 1
    ]
    faults += [_unknown(symbol, rows) for symbol in used if symbol not in legend and symbol not in SYMBOLS][:20]
    refuse(faults)

    index = {symbol: number for number, symbol in enumerate(used)}
    built_in = SYMBOLS | dict.fromkeys(_markers(used, legend) if format > 1 else (), OPEN)
    grounds = [built_in.get(symbol, OPEN).altered(legend.get(symbol, Symbol())) for symbol in used]
    plan = FloorPlan(np.array([[index[symbol] for symbol in row] for row in rows], np.int64), grounds)
    for symbol, meaning in sorted(legend.items()):
        if meaning.name is not None and symbol in index:
            plan.name(meaning.name, np.flatnonzero(plan.squares == index[symbol]), ("map", "legend", symbol))
    return plan


def rows_of(text: str, legend: Mapping[str, Symbol], format: int) -> list[str]:
    """With one character for each square, however it was laid out."""
    return _rows(_with_tabs(text, legend), format)


def _markers(used: list[str], legend: Mapping[str, Symbol]) -> list[str]:
    """The digits that stand for a terrain or a room, and so are not heights."""
    meanings = {symbol: legend.get(symbol, Symbol()) for symbol in used if symbol in digits}
    # Among digits that are heights, one with a name is a named hilltop.
    hilly = any(meaning.terrain is None and meaning.name is None for meaning in meanings.values())
    return [digit for digit, meaning in meanings.items() if meaning.terrain or (meaning.name and not hilly)]


def _with_tabs(text: str, legend: Mapping[str, Symbol]) -> str:
    """A sheet that was saved as CSV has commas or semicolons where a pasted one has tabs."""
    for mark in ",;":
        if mark not in legend and all(mark in row for row in text.split("\n") if row.strip()):
            text = text.replace(mark, "\t")
    return text


def _rows(text: str, format: int) -> list[str]:
    text = normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ").replace("\N{HORIZONTAL ELLIPSIS}", "...")
    rows = dedent("\n".join(row.rstrip() for row in text.splitlines())).strip("\n").split("\n")
    if not any(rows):
        raise Fault(GRID, "The grid is empty.", "Draw it on the lines after `grid: |`, a character for each square.")
    is_sheet = any("\t" in row.strip() for row in rows)
    if len(rows) == 1 and not is_sheet and " " in rows[0] and len({len(part) for part in rows[0].split()} - {1}) == 1:
        raise Fault(GRID, "The grid's rows have run together into one.", "Begin it with `grid: |`.")
    if not any(row[1::2].strip() for row in rows):
        # Spaced out, so that it looks square in an editor.
        rows = [row[::2] for row in rows]
    # Format 1 read a sheet as a spaced-out grid, which worked if its only empty cells were round the edge.
    if is_sheet and (format > 1 or any("\t" in row for row in rows)):
        rows = _cells(text)
    lengths = [len(row) for row in rows]
    check_size(len(rows), max(lengths), GRID)
    if any(" " in row for row in rows):
        # Where spaces are open ground, those at the ends of rows cannot be seen or relied on.
        return [row.ljust(max(lengths)) for row in rows]
    usual = max(lengths, key=lengths.count)
    for number, length in enumerate(lengths, 1):
        if length != usual:
            cause = f"Row {number} of the grid has {length} squares, but others have {usual}."
            raise Fault(GRID, cause, "Make the rows the same length; '.' is open ground.")
    return rows


def _cells(text: str) -> list[str]:
    """The rows of a grid pasted from a spreadsheet, with a tab between cells. An empty cell is open ground."""
    table = [[cell.strip() or " " for cell in line.split("\t")] for line in text.strip("\r\n ").splitlines()]
    for row, cells in enumerate(table):
        for column, cell in enumerate(cells):
            if len(cell) > 1:
                cause = f"The grid is read as the cells of a sheet, and {square_name(row, column)} holds {cell[:20]!r}."
                raise Fault(GRID, cause, "Put one character in each cell, or take out the tabs or commas.")
    width = max(map(len, table))
    return ["".join(cells).ljust(width) for cells in table]


def _unknown(symbol: str, rows: list[str]) -> Fault:
    where = next(square_name(number, row.index(symbol)) for number, row in enumerate(rows) if symbol in row)
    cause = f"The grid has {symbol!r} at {where}, which is not in the legend."
    if not symbol.isprintable():
        return Fault(GRID, cause, "Replace it with '.', which is open ground.")
    return Fault(GRID, cause, f"Say what it is under `legend`, such as {symbol!r}: wall, or give it a place's name.")
