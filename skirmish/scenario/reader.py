"""YAML as a tree of text with line numbers. Nothing is retyped, and no tag can run code."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath
from typing import Any

import yaml
from pydantic import BaseModel

from skirmish.errors import BadInput, Problem
from skirmish.scenario import limits
from skirmish.scenario.grid_rows import with_whole_grids
from skirmish.scenario.spelling import printable, quoted
from skirmish.scenario.text import is_map_file, read_text, tidy, without_tabs
from skirmish.scenario.tree import Items, Keys, Origin, listed, overlaid, scalar, text_size

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_EMPTY = ("", "~", "null")
_PLAIN_TAGS = {f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool", "null", "seq", "map")}
_FRACTION = re.compile(r"\d+(?: ?[^\d\s]{1,7})?")
_TOO_DEEP = ("This is nested too deeply.", f"The limit is {limits.NESTING} levels.")
TOO_MANY = ("This holds too many values, once its repeats are written out.", f"The limit is {limits.VALUES:,}.")
_SLIPS = {
    # What the line that YAML refused looks like says more than YAML's own reason.
    r"^ *(?:\* |-[^\W\d])": "Start each item of a list with a dash and a space.",
    r"^[^:]*: +(?:\"[^\"]*\"|'[^']*'|\[[^][]*\]), *\S": "A list needs square brackets round all of it.",
    r"^[^:]*: +(?:\"[^\"]*\"|'[^']*'|\[[^][]*\]) +\w": "Put quotes round all of a text that starts with a quote or [.",
    r": - \d": "Write a minus sign with no space after it.",
}
_NUMBER_SIGN = re.compile(r" #\d")
_REMEDIES = {
    "mapping values": "Check the indentation, and put quotes round any text that has a colon in it.",
    "expected ':'": "A key needs a colon and a space after it.",
    "',' or ']'": "A list needs commas between its items, and a closing ].",
    "',' or '}'": "Keys in braces need commas between them, and a closing }.",
    "end of stream": "A quotation mark is not closed.",
    "cannot start any token": "Put quotes round text that starts with a sign such as @, % or `.",
    "escape": "Use single quotes round text that has a backslash in it.",
    "alphabetic or numeric": "Put quotes round text that starts with * or &.",
}


def read_yaml(path: str | Path) -> Any:
    """The tree of a file. `validation.validate` turns it into a model."""
    if is_map_file(Path(path)):
        remedy = (
            "Give it to `skirmish map`, which draws it and prints a scenario to start from. Then use that scenario."
        )
        raise BadInput(Problem("This is only a map, with nobody on it.", remedy, printable(str(path))))
    return parse_yaml(read_text(Path(path)), printable(str(path)))


def parse_yaml(text: str, file: str, *, numbered: bool = True) -> Any:
    """The tree of some text. Without `numbered` it is not a file, so has no lines."""
    if len(text) > limits.FILE_BYTES:
        raise BadInput(Problem("This is too long.", f"The limit is {limits.FILE_BYTES // 10**6} MB.", file))
    text = with_whole_grids(tidy(text, file), file, numbered)
    try:
        return _Builder(text, file, numbered).document()
    except yaml.MarkedYAMLError as error:
        if "\t" not in text:
            raise BadInput(_syntax_problem(error, text, file, numbered)) from None
    return _with_tabs(text, file, numbered)


def _with_tabs(text: str, file: str, numbered: bool) -> Any:
    """YAML forbids tabs, so try each likely width, and accept the file only if they leave it one meaning."""
    tab = re.search(r"(?m)^ *\t", text)
    mixed = tab is not None and re.search(r"(?m)^ +[^\s#]", text) is not None
    readings, errors = [], []
    for width in (2, 3, 4, 6, 8, 10) if mixed else (2, 4):
        try:
            readings.append(_Builder(without_tabs(text, width), file, numbered).document())
        except yaml.MarkedYAMLError as error:
            errors.append(_syntax_problem(error, text, file, numbered))
        except BadInput as error:
            errors.append(error.problems[0])
    if readings and all(reading == readings[0] for reading in readings):
        return readings[0]
    problems = [] if readings else [max(errors, key=lambda problem: problem.line or 0)]
    if tab and (mixed or readings):
        cause = "Tabs and spaces are mixed, and the meaning depends on the width of a tab."
        problems.insert(0, Problem(cause, "Indent with spaces.", file, text.count("\n", 0, tab.start()) + 1))
    raise BadInput(*problems)


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, file: str, numbered: bool) -> Problem:
    reason = error.problem or "it is malformed"
    remedy = next((remedy for sign, remedy in _REMEDIES.items() if sign in reason), "Check the indentation.")
    unclosed = any(sign in (error.context or "") for sign in ("flow", "quoted", "simple key"))
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    line = mark.line + 1 if mark and numbered else None
    written = "".join(text.split("\n")[mark.line : mark.line + 1])[:500] if mark else ""
    remedy = next((remedy for slip, remedy in _SLIPS.items() if re.search(slip, written)), remedy)
    if "nesting depth" in reason:  # Some builds of libyaml give up before the builder sees the depth.
        return Problem(*_TOO_DEEP, file, line)
    return Problem(f"This cannot be read as YAML: {printable(reason)}.", remedy, file, line)


class _Builder:
    """Builds from the parser's events, so that each limit is met before the work is done."""

    def __init__(self, text: str, file: str, numbered: bool) -> None:
        self.events: Iterator[Any] = yaml.parse(text, LOADER)
        self.file, self.numbered = file, numbered
        self.lines = text.split("\n") if _NUMBER_SIGN.search(text) else None
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.values = self.deepest = 0
        self.in_script = False
        self.problems: list[Problem] = []

    def document(self) -> Any:
        tree = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                found = self.node(next(self.events), 0)
                if tree is not None and found is not None:
                    self.note(event, "A second document starts here.", "Take out the `---`.")
                tree = found if tree is None else tree
        if self.problems:
            raise BadInput(*self.problems[: limits.PROBLEMS])
        return tree

    def origin(self, event: Any) -> Origin:
        return Origin(self.file, event.start_mark.line + 1 if self.numbered else None)

    def note(self, event: Any, cause: str, remedy: str) -> None:
        self.problems.append(Problem(cause, remedy, *self.origin(event)))

    def refusal(self, event: Any, cause: str, remedy: str) -> BadInput:
        return BadInput(Problem(cause, remedy, *self.origin(event)))

    def count(self, event: Any, values: int, depth: int) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise self.refusal(event, *_TOO_DEEP)
        if self.values > limits.VALUES:
            raise self.refusal(event, *TOO_MANY)

    def node(self, event: Any, depth: int) -> Any:
        node: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                remedy = "Mark a finished value with & first, or put quotes round text that starts with *."
                raise self.refusal(event, "This * refers to nothing above it.", remedy)
            node, values, height = self.anchors[event.anchor]
            self.count(event, values, depth + height)
            return node
        if event.tag and event.tag not in _PLAIN_TAGS:
            raise self.refusal(event, "YAML tags are not allowed.", "Put quotes round text that starts with !.")
        before, deepest, self.deepest = self.values, self.deepest, depth
        if isinstance(event, yaml.ScalarEvent):
            self.count(event, text_size(event.value), depth)
            self.check_number_sign(event)
            empty = not event.style and event.value in _EMPTY
            node = None if empty else scalar(event.value, self.origin(event))
        else:
            self.count(event, 1, depth)
            node = self.items(event, depth) if isinstance(event, yaml.SequenceStartEvent) else self.keys(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - before, self.deepest - depth
        self.deepest = max(deepest, self.deepest)
        return node

    def check_number_sign(self, event: Any) -> None:
        """YAML would quietly drop all but the first word of `Guard #1: {weapons: rifle}`."""
        if self.lines and not event.style and event.value[-1:].isalpha():
            end = event.end_mark
            if _NUMBER_SIGN.match(self.lines[end.line], end.column):
                cause = f"The # after {quoted(event.value)} could be part of the text, or start a comment."
                raise self.refusal(event, cause, "Put quotes round the text, or a space after the #.")

    def items(self, start: Any, depth: int) -> Items:
        items, last, gaps = Items(self.origin(start)), None, set()
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self.node(event, depth + 1))
            if start.flow_style and last is not None:
                gaps.add("decimal" if _split_number(last, event) else "tight" if _touch(last, event) else "wide")
            last = event
        items.split_number = "decimal" in gaps
        # In a script such a list is dice, which have no fractions.
        if {"decimal", "wide"} <= gaps and not self.in_script:
            remedy = "Write fractions with a point, as 2.5, and put a space after each comma between items."
            self.note(start, "A comma in this list could be a decimal comma.", remedy)
        return items

    def keys(self, start: Any, depth: int) -> Keys:
        keys, merged = Keys(self.origin(start)), Keys()
        lines: dict[str, int] = {}
        last_key = last_value = None
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.node(event, depth + 1)
            if isinstance(event, yaml.ScalarEvent):
                key = event.value
            if not isinstance(key, str):
                raise self.refusal(event, "A key must be plain text.", "Check the brackets and braces.")
            key = scalar(key.strip() or key, self.origin(event))
            if depth == 0:
                self.in_script = key.casefold() == "script"
            value = self.node(value_event := next(self.events), depth + 1)
            if start.flow_style and value is None and last_key in keys and _split_number(last_value, event):
                keys[last_key] = scalar(f"{keys[last_key]},{key}", keys[last_key].origin)
            elif key == "<<" and not getattr(event, "style", None):
                if not all(isinstance(part, dict) for part in listed(value)):
                    raise self.refusal(event, "`<<` can only merge sets of keys.", "Write it as `<<: *name`.")
                for part in listed(value):
                    merged.update({name: entry for name, entry in part.items() if name not in merged})
            elif key in keys:
                where = f", on lines {lines[key]} and {event.start_mark.line + 1}" if self.numbered else ""
                self.note(event, f"{quoted(key)} is given twice{where}.", "Rename one, or take it out.")
            else:
                keys[key], lines[key] = value, event.start_mark.line + 1
            last_key, last_value = key, value_event
        return overlaid(merged, keys) if merged else keys


def _touch(first: Any, second: Any) -> bool:
    return bool(second.start_mark.index - first.end_mark.index == 1)


def _split_number(first: Any, second: Any) -> bool:
    """Whether YAML has cut something like `2,5` in two."""
    return (
        all(isinstance(event, yaml.ScalarEvent) and not event.style for event in (first, second))
        and _touch(first, second)
        and re.fullmatch(r"[+\-\u2212\u2013]?\d+", first.value) is not None
        and _FRACTION.fullmatch(second.value) is not None
    )


def tree_from_data(data: Any, origin: Origin) -> Any:
    """Python values, as the tree that the same YAML would give."""
    values = 0

    def convert(node: Any, depth: int) -> Any:
        nonlocal values
        values += 1
        if depth > limits.NESTING or values > limits.VALUES:
            raise BadInput(Problem(*(_TOO_DEEP if depth > limits.NESTING else TOO_MANY), *origin))
        if isinstance(node, BaseModel):
            node = node.model_dump(by_alias=True, exclude_unset=True)
        elif hasattr(node, "tolist"):
            node = node.tolist()
        if node is None:
            return None
        if isinstance(node, Mapping):
            keys = Keys(origin)
            for key, value in node.items():
                name = scalar(unicodedata.normalize("NFC", str(key).strip() or str(key)), origin)
                if name in keys:
                    raise BadInput(Problem(f"{quoted(name)} is given twice.", "Keep one of them.", *origin))
                keys[name] = convert(value, depth + 1)
            return keys
        if isinstance(node, list | tuple | range):
            return Items(origin, [convert(item, depth + 1) for item in node])
        if isinstance(node, str | int | float | PurePath):
            text = str(node).lower() if isinstance(node, bool) else str(node)
            return scalar(unicodedata.normalize("NFC", text), origin)
        cause = f"A {type(node).__name__} cannot be part of a scenario."
        raise BadInput(Problem(cause, "Use text, numbers, lists and dicts.", *origin))

    return convert(data, 0)
