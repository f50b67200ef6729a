"""Writing files whole or not at all, and reading them back."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from skirmish.errors import BadInput, Problem
from skirmish.output.shapes import Shape, check_shape
from skirmish.output.text import inert

CSV_ENCODING = "utf-8-sig"
"""Excel reads accents wrongly without the byte-order mark."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a full disk or a forbidden folder into a message."""
    try:
        yield
    except OSError as error:
        cause = f"This cannot be written: {(error.strerror or str(error)).lower()}."
        raise BadInput(Problem(cause, "Choose another place, or check its room and permissions.", str(path))) from None


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which becomes `path` only if all goes well."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise BadInput(Problem("This is a folder or a device.", "Name a file.", str(path)))
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            yield draft
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    with atomic(path) as draft:
        draft.write_bytes(content)


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    """The same bytes on every system."""
    write_bytes(path, text.encode(encoding, "backslashreplace"))


def write_json(path: Path, data: object, indent: int | None = 2) -> None:
    write_text(path, json.dumps(data, indent=indent, ensure_ascii=False, allow_nan=False) + "\n")


def file_stem(label: str) -> str:
    """A name that every file system takes."""
    return re.sub(r"[^\w-]+", "-", label).strip("-")[-80:] or "results"


def refuse_to_replace(path: Path, remedy: str = "Choose another name, or add --overwrite.") -> None:
    if os.path.lexists(path):
        raise BadInput(Problem("This already exists.", remedy, str(path)))


def safe_cell(text: str) -> str:
    """Text that a spreadsheet will show, and not run as a formula."""
    text = inert(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(
        [safe_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows)
    )
    write_text(path, table.getvalue(), CSV_ENCODING)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a missing or damaged file of ours into a message."""
    try:
        yield
    except OSError as error:
        cause = f"This cannot be read: {(error.strerror or str(error)).lower()}."
        raise BadInput(Problem(cause, "Name a folder of results that Skirmish wrote.", str(path))) from None
    except (ValueError, LookupError, ArithmeticError, TypeError, AttributeError, RecursionError):
        raise damaged(path) from None


def damaged(path: Path, cause: str = "This is damaged, or Skirmish did not write it.") -> BadInput:
    return BadInput(Problem(cause, "Run the command that made it again, with a new folder for --out.", str(path)))


def check_version(found: int, known: int, path: Path) -> None:
    if found > known:
        cause = f"This is in format {found}, and this Skirmish knows formats up to {known}."
        raise BadInput(Problem(cause, "Upgrade Skirmish to read it.", str(path)))


def read_json(path: Path, known: int, key: str = "format", shape: Shape = None) -> dict[str, Any]:
    """A JSON object whose version, under `key`, is no newer than `known`, and which has all the keys of `shape`."""
    with reading(path):
        data: dict[str, Any] = json.loads(path.read_text("utf-8-sig"))
        check_version(data[key], known, path)
        check_shape(data, shape)
    return data
