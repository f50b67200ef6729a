"""Saving a drawn grid from YAML, to which a row of wall can look like a comment and an empty cell like indentation."""

import json
import re

from skirmish.errors import BadInput, Problem

_BAR = r"(?P<bar>\|[-+]?)"
_HEADS = (
    re.compile(rf"(?P<key>[ \t]*(?:[\w .]*\.)?grid *:(?:\s+&\S+)?)(?:\s+{_BAR})?(?:\s+#.*|\s*)", re.IGNORECASE),
    re.compile(rf"(?P<key>[ \t]*-)\s+{_BAR}(?:\s+#.*|\s*)"),
)
_WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]{2}|[a-z]{2} [a-z]{2}")
_RULE = re.compile(r"#+ +[-=*~_]{3,}|#")
_YAML = re.compile(r"\s*(?:[\"'{\[]|\w{2,} *:(?:\s|$))")


def with_whole_grids(text: str, file: str, numbered: bool) -> str:
    """Each grid written as one quoted text. Line numbers do not change."""
    if "grid" not in text.lower() or _is_old_script(text):
        return text
    lines, number = text.split("\n"), 0
    while number < len(lines):
        line, number = lines[number], number + 1
        head = next(filter(None, (pattern.fullmatch(line) for pattern in _HEADS)), None) if len(line) < 500 else None
        if not head:
            continue
        rows, end = _rows(lines, number, _indent(line), bool(head["bar"]))
        if (rows or head["bar"]) and end < len(lines) and _is_wall(lines[end]):
            cause = "This looks like a row of the grid, but it is not indented enough, so it would be a comment."
            remedy = "Indent every row further than `grid`. If it is a comment, put an empty line above it."
            raise BadInput(Problem(cause, remedy, file, end + 1 if numbered else None))
        if any(map(str.strip, rows)) and (head["bar"] or any(map(_is_wall, rows))):
            margin = _margin(rows, len(_indent(line)))
            drawn = json.dumps("".join(f"{row[margin:]}\n" for row in rows), ensure_ascii=False)
            lines[number - 1 : end] = [f"{head['key']} {drawn}", *[""] * (end - number)]
        number = end
    return "\n".join(lines)


def _is_old_script(text: str) -> bool:
    """One of format 1 was played on whatever YAML made of its grid."""
    return bool(re.search(r"(?mi)^script *:", text)) and not re.search(r"(?mi)^format *:\s*[\"']?[2-9]", text)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _is_remark(line: str) -> bool:
    line = line.strip()
    prose = _WORD.search(line) and not line.endswith("#") and (" " in line or line.lstrip("#").isalpha())
    return line.startswith("#") and bool(prose or _RULE.fullmatch(line))


def _is_wall(line: str) -> bool:
    return line.lstrip().startswith("#") and not _is_remark(line)


def _rows(lines: list[str], first: int, indent: str, has_bar: bool) -> tuple[list[str], int]:
    """The lines that are indented under a key, without any comments, and the number of the line after the last."""
    rows: list[str] = []
    end, depth, is_text = first, 0, has_bar
    for number in range(first, len(lines)):
        line = lines[number]
        if not line.strip():
            if rows or "\t\t" in line[len(indent) + 1 :]:
                rows.append(line)
            continue
        inside = line.startswith(indent) and len(_indent(line)) > len(indent)
        # To YAML, all is text until a line is indented less than the first.
        is_text = is_text and inside and len(_indent(line)) >= depth
        if not is_text and _is_remark(line):
            continue
        if not inside:
            break
        if not has_bar and _YAML.match(line):
            return [], first
        rows.append(line)
        end, depth = number + 1, depth or len(_indent(line))
    # A sheet's last rows may be empty cells, which are squares all the same.
    while rows and not rows[-1].strip() and "\t\t" not in rows[-1][len(indent) + 1 :]:
        rows.pop()
    while rows and end < len(lines) and not lines[end].strip() and "\t" in lines[end]:
        end += 1
    return rows, end


def _margin(rows: list[str], indent: int) -> int:
    """How much of each row is indentation: the key's, and then spaces or one tab. Other tabs are a sheet's cells."""
    drawn = [row[indent:] for row in rows if row.strip()]
    if all(row.startswith("\t") for row in drawn):
        return indent + 1
    return indent + min(len(row) - len(row.lstrip(" ")) for row in drawn)
