"""Everything that commands print goes through here, so that a name can never act on the terminal."""

import io
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from skirmish.output.text import inert

if TYPE_CHECKING:
    from skirmish.output.alterations import Altered

WIDEST = 110


def make_streams_safe() -> None:
    """Show a letter that the terminal lacks as an escape, rather than fail on it."""
    # A stream that was closed before the start is None.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(*lines: str) -> None:
    """Print lines on standard output. With none, print a blank one."""
    print(*map(inert, lines), sep="\n")


def say_wrapped(text: str, indent: int = 0, hang: int = 0) -> None:
    """Print a paragraph, folded to fit a terminal but left whole in a file or a pipe."""
    if not sys.stdout.isatty():
        return say(" " * indent + text)
    width = max(40, min(WIDEST, shutil.get_terminal_size().columns - 1))
    # A throw in brackets is kept on one line.
    text = re.sub(r"\[[^][]{1,35}\]$", lambda throw: throw[0].replace(" ", "\N{NO-BREAK SPACE}"), text)
    lines = textwrap.wrap(text, width, initial_indent=" " * indent, subsequent_indent=" " * (indent + hang))
    say(*(line.replace("\N{NO-BREAK SPACE}", " ") for line in lines))


def say_heading(heading: str, altered: "Altered") -> None:
    """A scenario's title, and how it was changed."""
    from skirmish.output.alterations import in_sentences

    say(heading)
    for sentence in in_sentences(altered):
        say_wrapped(sentence, hang=2)


def complain(*lines: str) -> None:
    """Print lines on standard error, after whatever has been said so far."""
    sys.stdout.flush()
    print(*map(inert, lines), sep="\n", file=sys.stderr)


def say_json(data: object) -> None:
    """Print one JSON object, in ASCII so that its bytes are the same on any terminal."""
    print(json.dumps(data, indent=2, allow_nan=False))


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "", indent: int = 0) -> None:
    """Print columns. `align` has `<` or `>` for each; those that it leaves out go left."""
    table = [[inert(str(cell)) for cell in row] for row in (header, *rows) if row]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = []
        for cell, width, side in zip(row, widths, align.ljust(len(row), "<"), strict=True):
            gap = " " * (width - _width(cell))
            cells.append(gap + cell if side == ">" else cell + gap)
        say((" " * indent + "  ".join(cells)).rstrip())


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
