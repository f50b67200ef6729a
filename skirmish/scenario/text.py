"""The text of a file, whatever editor saved it and wherever it was pasted from. Line numbers never change."""

import json
import re
import unicodedata
from pathlib import Path

import charset_normalizer

from skirmish.errors import BadInput, Problem
from skirmish.scenario import limits
from skirmish.scenario.spelling import printable

EXPORT_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
MAP_SUFFIXES = (*EXPORT_SUFFIXES, *PICTURE_SUFFIXES)
LINE_END = r"\r\r?\n|[\n\r\x85\u2028\u2029]"
# Nearly any bytes pass for Windows Western. These would be garbled: a Cyrillic or Greek word, some UTF-8, or binary.
_NOT_WESTERN = re.compile(rb"[\xc0-\xff]{4}|[\xc2-\xc3][\x80-\xbf]|\x00")
_SPACES = re.compile(r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u2060\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FENCE = re.compile(r"(?m)^```(?:ya?ml)? *$")
_PASTED = re.compile(r"[\u2010-\u2015\u2212\u2022\u2018\u201c\u201d\u201e]")
_BULLET = re.compile(r"^(\s*)[\u2010-\u2015\u2212\u2022](?=\s|$)")
_OPENS_BLOCK = re.compile(r"(?:^|[:-]\s)\s*(?:&\S+\s+)?[|>][-+\d]{0,2}\s*(?:#.*)?$")
_QUOTES = re.compile(
    r"""(?P<before>^\s{0,200}(?:-\s)?|:\s|[\[{,])(?P<gap>\s{0,200})(?:"(?:[^"\\]|\\.){0,2000}"|'[^']{0,2000}'"""
    r"|(?:[\u201c\u201d\u201e](?P<double>[^\u201c\u201d]{0,2000})[\u201c\u201d]|\u2018(?P<single>[^\u2018]{0,2000}?)\u2019)"
    r"(?=\s{0,200}(?:[,\]}:#]|$)))"
)


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError) as error:
        reason = "it is a folder" if is_folder(path) else getattr(error, "strerror", None) or "its name is not allowed"
        raise BadInput(Problem(f"This cannot be read: {reason.lower()}.", file=printable(str(path)))) from None
    if len(content) > most:
        raise BadInput(Problem("This file is too large.", f"The limit is {most // 10**6} MB.", str(path)))
    return content


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def is_map_file(path: Path) -> bool:
    return path.suffix.lower() in EXPORT_SUFFIXES and is_file(path)


def with_ending(path: Path) -> Path:
    """Windows hides the endings of files, so `ambush` will do for `ambush.yaml`."""
    return next(filter(is_file, (Path(f"{path}{ending}") for ending in ("", ".yaml", ".yml"))), path)


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 or UTF-32, or failing those the Windows Western encoding."""
    content = read_bytes(path, limits.FILE_BYTES)
    # Guesses go wrong on short files, so sample nothing, and offer only the Unicode that the first bytes imply.
    encodings = [json.detect_encoding(content).removesuffix("-sig"), "cp1252"]
    text = charset_normalizer.from_bytes(
        content, cp_isolation=encodings, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if text is None or (text.encoding == "cp1252" and _NOT_WESTERN.search(content)):
        raise BadInput(Problem("This is not text in an encoding that can be told.", "Save it as UTF-8.", str(path)))
    return str(text)


def plain_letters(text: str) -> str:
    """With ordinary spaces, nothing invisible, and accents joined to their letters."""
    return unicodedata.normalize("NFC", _SPACES.sub(" ", _INVISIBLE.sub("", text)))


def tidy(text: str, file: str) -> str:
    """With plain line ends, spaces, list dashes and quotation marks, and no Markdown fence."""
    text = re.sub(LINE_END, "\n", text.rstrip("\x1a"))
    text = unicodedata.normalize("NFC", _SPACES.sub(" ", _INVISIBLE.sub("", text)))
    text = _FENCE.sub("", text)
    text = re.sub(r"\r\r?\n|[\r\x85\u2028\u2029]", "\n", text.rstrip("\x1a"))
    text = _FENCE.sub("", plain_letters(text))
    if control := _CONTROL.search(text):
        cause = f"There is a control character here, U+{ord(control[0]):04X}."
        number = text.count("\n", 0, control.start()) + 1
        raise BadInput(Problem(cause, "Take it out, and save the file as plain text.", file, number))
    if not _PASTED.search(text):
        return text
    lines, block_indent = text.split("\n"), None
    for number, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        if block_indent is not None and (indent > block_indent or not line.strip()):
            continue  # Prose and drawn maps stay as they are.
        block_indent = indent if _OPENS_BLOCK.search(" ".join(line.split())) else None
        if len(line) < 10_000 and _PASTED.search(line):
            lines[number] = _QUOTES.sub(_straightened, _BULLET.sub(r"\1-", line))
    return "\n".join(lines)


def _straightened(match: re.Match[str]) -> str:
    inside = match["double"] if match["double"] is not None else match["single"]
    if inside is None:
        return match[0]
    line, start = match.string, match.start()
    in_prose = match["before"] == "," and line.find("[", 0, start) < 0 and line.find("{", 0, start) < 0
    return match[0] if in_prose else f"{match['before']}{match['gap']}'" + inside.replace("'", "''") + "'"


def without_tabs(text: str, width: int) -> str:
    """Tabs in the indentation go to stops of this width, and any other is a space."""
    return re.sub(r"(?m)^[ \t]+", lambda match: match[0].expandtabs(width), text).replace("\t", " ")
