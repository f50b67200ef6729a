"""The cells of an Excel or OpenDocument file, as text."""

import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from skirmish.errors import BadInput
from skirmish.scenario import limits
from skirmish.scenario.shapes import refused
from skirmish.scenario.text import read_bytes
from skirmish.scenario.tree import Origin

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_DAMAGED = (zipfile.BadZipFile, zlib.error, SyntaxError, EOFError, LookupError, OSError, RuntimeError, ValueError)
"""What unzipping and parsing XML can raise."""
_REFERENCE = re.compile(r"([A-Z]+)(\d+)")


def read_workbook(path: Path, name: str) -> dict[str, list[list[str]]]:
    """The rows of each worksheet that is not hidden, from row 1 and column A."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    content = read_bytes(path, limits.FILE_BYTES)
    try:
        parts = _measured_parts(content, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        merges = "content.xml" not in parts  # calamine cannot tell those of OpenDocument.
        sheets, cells = {}, 0
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=merges)
                last_row, last_column = sheet.end or (0, 0)
                if (cells := cells + (last_row + 1) * (last_column + 1)) > limits.SHEET_CELLS:
                    raise too_large(name)
                sheets[about.name] = _rows(sheet, merges)
    except PasswordError:
        raise refused(Origin(name), "This spreadsheet has a password.", "Save a copy with none.") from None
    except BaseException as error:
        # Some damage makes calamine panic, which raises a class that cannot be imported.
        if not isinstance(error, (CalamineError, *_DAMAGED)) and type(error).__name__ != "PanicException":
            raise
        remedy = "Open it in a spreadsheet program, and save it again as .xlsx or CSV."
        raise refused(Origin(name), "This is damaged, or is not the spreadsheet that its name says.", remedy) from None
    return sheets


def too_large(name: str) -> BadInput:
    remedy = (
        f"The limit is {limits.SHEET_CELLS:,} cells up to the last that is filled, and"
        f" {limits.SHEET_BYTES // 10**6} MB unpacked. Copy the roster alone into a new file."
    )
    return refused(Origin(name), "This is too large for a roster.", remedy)


def _rows(sheet: "CalamineSheet", merges: bool) -> list[list[str]]:
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    # A side written once, in a cell merged down several rows, is the side of them all.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges[: limits.PEOPLE] if merges else ():
        for row in rows[top + 1 : min(bottom + 1, top + limits.PEOPLE)]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # As the spreadsheet shows it: 2, and not 2.0 or 1.9999999999999998.
    return str(getattr(cell, "value", cell))  # An error, such as #REF!, holds its text there.


def _measured_parts(content: bytes, name: str) -> list[str]:
    """The files in a zipped workbook. calamine would unpack any size, and lay out gigabytes for one far cell."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return []
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.SHEET_BYTES:
            raise too_large(name)
        filled = longest = 0
        for part in archive.infolist():
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)  # This fails if the size is understated.
            if not xml or not part.filename.lower().endswith(".xml"):
                continue
            root = ElementTree.fromstring(xml)
            places = _filled_cells(root)
            last_row, last_column, _ = map(max, zip((0, 0, 0), *places, strict=True))
            if last_row * last_column > limits.SHEET_CELLS:
                raise too_large(name)
            filled += sum(copies for _, _, copies in places)
            texts = (*root.iterfind("{*}si"), *root.iterfind(".//{*}table-cell"))
            longest = max([longest, *map(_length, texts)])
        # A text is stored once, and copied into each cell that has it.
        if filled * longest > limits.SHEET_BYTES * 25:
            raise too_large(name)
        return archive.namelist()


def _filled_cells(root: ElementTree.Element) -> list[tuple[int, int, int]]:
    """The last row and column of each run of cells that hold something, and how many cells it has."""
    places = []
    for cell in root.iterfind(".//{*}c[@r]"):
        if len(cell) and (reference := _REFERENCE.match(cell.attrib["r"].upper())):
            column = sum(26**place * (ord(letter) - 64) for place, letter in enumerate(reference[1][:9][::-1]))
            places.append((int(reference[2]), column, 1))
    for table in root.iterfind(".//{*}spreadsheet/{*}table"):
        row_number = 0
        for row in table.iterfind(".//{*}table-row"):
            row_number, column = row_number + _repeats(row), 0
            for cell in row:
                column += _repeats(cell)
                if len(cell) or any(key.endswith("value") for key in cell.attrib):
                    places.append((row_number, column, _repeats(row) * _repeats(cell)))
    return places


def _repeats(element: ElementTree.Element) -> int:
    return next((abs(int(value)) for key, value in element.attrib.items() if key.endswith("-repeated")), 1)


def _length(text: ElementTree.Element) -> int:
    """OpenDocument writes a run of spaces as their number."""
    spaces = (abs(int(count)) for run in text.iterfind(".//{*}s") for count in run.attrib.values())
    return sum(map(len, text.itertext())) + sum(spaces)
