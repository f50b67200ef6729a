"""A roster kept in a spreadsheet or CSV file: a row of headings, and a row for each person or group.

No error repeats anything from a file until its headings have shown it to be a roster.
"""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from skirmish.errors import BadInput, Problem
from skirmish.scenario import limits
from skirmish.scenario.shapes import refused
from skirmish.scenario.sheet_cells import is_blank, member_from, names_kit
from skirmish.scenario.sheet_headings import NOTES, Column, column_for, likely_meant
from skirmish.scenario.spelling import fold, quoted, snake_case
from skirmish.scenario.text import plain_letters, read_text
from skirmish.scenario.tree import Keys, Origin, scalar
from skirmish.scenario.validation import all_of
from skirmish.scenario.values import Refusal, is_whole
from skirmish.scenario.workbooks import read_workbook, too_large

_TEXT_SUFFIXES = (".csv", ".tsv")
SHEET_SUFFIXES: tuple[str, ...] = (*_TEXT_SUFFIXES, ".xlsx", ".xls", ".ods")

_TITLE_ROWS = 30
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])|Err:\d{3}")
_COMMENT = re.compile(r"#(?!\d)|//|```")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?", re.IGNORECASE)
_SEVERAL = ("weapons", "armour", "wounds", "skills", "conditions", "ammunition", "like", "route", "orders", "graded")
"""The keys that more than one column may add to."""
_TO_PASS_OVER = "To have the column passed over, start its heading with #."


class _Row(NamedTuple):
    origin: Origin
    cells: dict[int, str]
    """Those that are filled, by their column."""
    after_gap: bool


def read_sheet(path: Path, name: str, side: str = "roster") -> Keys:
    """The tree of a roster, whose values have their rows as lines. Rows that name no side go under `side`."""
    try:
        rows = _csv_table(path, name) if path.suffix.lower() in _TEXT_SUFFIXES else _workbook_table(path, name)
    except BadInput as error:
        raise BadInput(*(replace(problem, file=name) for problem in error.problems)) from None
    if not rows:
        remedy = "It needs a row of headings, with Name and at least one such as Side, Readiness or Weapons."
        raise refused(Origin(name), "This is not a roster.", remedy)
    headings = rows[0]
    people = [row for row in rows[1:] if not _is_comment(row) and _folded(row) != _folded(headings)]
    if len(people) > limits.PEOPLE:
        raise refused(people[limits.PEOPLE].origin, "There are too many rows.", f"The limit is {limits.PEOPLE:,}.")
    if again := next((row for row in people if _heads_like(row, headings)), None):
        raise refused(again.origin, "A second table starts here.", "Put everyone under the first row of headings.")
    columns = _columns(headings, people)
    for index, column in columns.items():
        if column.key in ("side", "team"):
            _spell_alike(people, index)
    if not (sides := _sides(people, columns, side)):
        raise refused(headings.origin, "There is nobody under these headings.", "Add a row for each person or group.")
    return Keys(Origin(name), {"sides": Keys(headings.origin, sides)})


def _csv_table(path: Path, name: str) -> list[_Row]:
    text = read_text(path).rstrip("\x1a")

    def headings_found(separator: str) -> int:
        table = _from_headings(list(islice(_rows(_records(text, separator, name, strict=False), name), _TITLE_ROWS)))
        return len(_understood(table[0])) if table else 0

    # Counting would mislead, since titles and lists have commas too. The separator is what parts the headings.
    separator = stated[1] if (stated := _SEPARATOR_LINE.match(text)) else max(",;\t|", key=headings_found)
    if not headings_found(separator):
        return []
    return _from_headings(list(_rows(_records(text, separator, name, strict=True), name)))


def _records(text: str, separator: str, name: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    line, cells = 1, 0
    try:
        for record in reader:
            if (cells := cells + len(record)) > limits.SHEET_CELLS:
                raise too_large(name)
            yield line, record
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            cause = "A cell starts with a quotation mark, and does not end with one."
            remedy = 'Put marks round the whole cell and double any inside it, as in """Doc"" Hall", or take them out.'
            raise refused(Origin(name, line), cause, remedy) from None


def _workbook_table(path: Path, name: str) -> list[_Row]:
    sheets = read_workbook(path, name)
    tables = {tab: _from_headings(list(_rows(enumerate(cells, 1), name))) for tab, cells in sheets.items()}
    found = [tab for tab, table in tables.items() if len(table) > 1]
    rosters = [tab for tab in found if len(_understood(tables[tab][0])) > 1] or found
    if len(rosters) > 1:
        cause = f"The sheets {quoted(rosters[0])} and {quoted(rosters[1])} both look like rosters."
        raise refused(Origin(name), cause, "Hide all but one, or put everyone on one sheet with a Side column.")
    return tables[rosters[0]] if rosters else next(filter(None, tables.values()), [])


def _rows(records: Iterable[tuple[int, list[str]]], name: str) -> Iterator[_Row]:
    after_gap = False
    for line, record in records:
        cells = {index: text for index, cell in enumerate(record) if cell and (text := _tidied(cell))}
        if cells:
            yield _Row(Origin(name, line), cells, after_gap)
        after_gap = not cells


def _tidied(cell: str) -> str:
    return "\n".join(" ".join(line.split()) for line in plain_letters(cell).strip().splitlines())


def _from_headings(rows: list[_Row]) -> list[_Row]:
    """Without any title above the headings, or none if there are no headings."""
    found = [index for index, row in enumerate(rows[:_TITLE_ROWS]) if _is_headings(row)]
    # A title may itself be `Characters`, so Name alone is the last resort.
    start = next((index for index in found if len(_understood(rows[index])) > 1), found[0] if found else len(rows))
    # Of two tiers, as with `Skills` over `Firearms` and `Stealth`, the lower says more.
    return rows[start + 1 :] if start + 1 in found and _heads_like(rows[start + 1], rows[start]) else rows[start:]


def _understood(row: _Row) -> list[Column]:
    return [column for text in row.cells.values() if (column := column_for(text)) and column != NOTES]


def _is_headings(row: _Row) -> bool:
    """Name alone is not enough among unknown headings: a list of contacts or passwords has one too."""
    known = _understood(row)
    return Column("name") in known and (len(set(known)) > 1 or all(map(column_for, row.cells.values())))


def _heads_like(row: _Row, headings: _Row) -> bool:
    """Whether it is more headings, and not someone whose cells happen to say `NPC` and `Squad 1`."""
    names = {fold(text) for text in headings.cells.values() if column_for(text) == Column("name")}
    return any(fold(text) in names for text in row.cells.values()) and _is_headings(row)


def _is_comment(row: _Row) -> bool:
    first = next(iter(row.cells.values()))
    return bool(_COMMENT.match(first)) and not _FORMULA_ERROR.fullmatch(first)


def _folded(row: _Row) -> dict[int, str]:
    return {index: fold(text) for index, text in row.cells.items()}


def _columns(headings: _Row, rows: list[_Row]) -> dict[int, Column]:
    """Those that are read. One that may have been meant to be read is an error, and the rest are passed over."""
    under: dict[int, list[tuple[Origin, str]]] = {}
    for row in rows:
        for index, text in row.cells.items():
            if not is_blank(text):
                under.setdefault(index, []).append((row.origin, text))
    columns: dict[int, Column] = {}
    problems = []
    for index, heading in headings.cells.items():
        try:
            column = column_for(heading) or _by_content(heading, {text for _, text in under.pop(index, [])})
        except Refusal as refusal:
            problems.append(Problem(refusal.cause, f"{refusal.remedy} {_TO_PASS_OVER}", *headings.origin))
            continue
        if column == NOTES:
            continue
        twins = (at for at, other in columns.items() if other.key == column.key and column.key not in _SEVERAL)
        if (twin := next(twins, None)) is not None:
            cause = f"The columns {quoted(headings.cells[twin])} and {quoted(heading)} both give the {column.key}."
            problems.append(Problem(cause, "Take one out, or start its heading with #.", *headings.origin))
        columns[index] = column
    for index in under.keys() - headings.cells.keys():
        # Rows are often numbered in the margin.
        if index > min(headings.cells) or not all(is_whole(text) for _, text in under[index]):
            origin, text = under[index][0]
            remedy = "Give its column one, such as Notes. In a typed CSV file, put quotation marks round a list."
            problems.append(Problem(f"{quoted(text)} has no heading above it.", remedy, *origin))
    if problems:
        raise all_of(problems)
    return columns


def _by_content(heading: str, texts: set[str]) -> Column:
    """What to make of a column whose heading is not known."""
    if texts and (meant := likely_meant(heading)):
        raise Refusal(f"The heading {quoted(heading)} is not known.", f"Did you mean '{meant.replace('_', ' ')}'?")
    if any(fold(text) in ("familiarity", "expertise") for text in texts):
        return Column("skills", snake_case(heading))
    if texts and (key := next(filter(None, map(names_kit, (heading.rstrip("sS"), *sorted(texts)))), None)):
        cause = f"The heading {quoted(heading)} is not known, but seems to be about {key}."
        raise Refusal(cause, f"Call it '{key}', and list them by name under it.")
    return NOTES


def _spell_alike(rows: list[_Row], index: int) -> None:
    """`Red`, `red` and `red.` are one side or team, which takes its commonest spelling."""
    spellings: dict[str, str] = {}
    usual = {}
    for text, _ in Counter(row.cells[index] for row in rows if index in row.cells).most_common():
        usual[text] = spellings.setdefault(fold(unicodedata.normalize("NFKC", text).rstrip(".,;:")), text)
    for row in rows:
        if index in row.cells:
            row.cells[index] = usual[row.cells[index]]


def _sides(rows: list[_Row], columns: dict[int, Column], usual_side: str) -> dict[str, Keys]:
    sides: dict[str, Keys] = {}
    spellings: dict[str, str] = {}
    lines: dict[tuple[str, str], int | None] = {}
    problems = []
    for row in rows:
        try:
            if (person := _person(row, columns)) is None:
                continue
            name, side, member = person
            side = spellings.setdefault(fold(side or usual_side), scalar(side or usual_side, row.origin))
            if (first := lines.setdefault((side, name.casefold()), row.origin.line)) != row.origin.line:
                cause = f"{quoted(name)} is given twice, on lines {first} and {row.origin.line}."
                raise Refusal(cause, "Rename one, or make them one row with a Count.")
            sides.setdefault(side, Keys(row.origin, {"members": Keys(row.origin)}))["members"][name] = member
        except Refusal as refusal:
            problems.append(Problem(refusal.cause, refusal.remedy, *row.origin))
    if problems:
        raise all_of(problems)
    return sides


def _person(row: _Row, columns: dict[int, Column]) -> tuple[str, str, Keys] | None:
    """Their name, side and keys, unless the row is about nobody."""
    cells = [(columns[index], text) for index, text in row.cells.items() if index in columns]
    if error := next((text for _, text in cells if _FORMULA_ERROR.fullmatch(text)), None):
        raise Refusal(f"A formula here gives {error}.", "Mend it, or type the value.")
    name = next((" ".join(text.split()) for column, text in cells if column.key == "name" and fold(text)), "")
    side = next((" ".join(text.split()) for column, text in cells if column.key == "side" and not is_blank(text)), "")
    cells = [(column, text) for column, text in cells if column.key not in ("name", "side") and not is_blank(text)]
    if _TOTAL.fullmatch(next(iter(row.cells.values()))) or _TOTAL.fullmatch(name):
        return None
    if not name:
        # Tick boxes and formulas are often filled far down, below the last person.
        if all(fold(text) in ("false", "0") for _, text in cells):
            return None
        raise Refusal("This row has no name.", "Give it one, or take the row out.")
    if row.after_gap and len(row.cells) == 1 < len(columns):
        remedy = "Start a note with #. For a person, fill in another cell, or take out the empty row above."
        raise Refusal(f"{quoted(name)} stands alone, and could be a person or a note.", remedy)
    return scalar(name, row.origin), side, member_from(cells, row.origin)
