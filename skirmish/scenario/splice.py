"""Making a scenario's text say something else, and leaving the rest of it as it was: comments, spelling and layout.

The text is parsed as the reader tidies it, which never changes a line's number. So only the lines that a splice touches
are taken from the tidied text. After each splice the text is read again, until it means what is wanted.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

import yaml

from skirmish.errors import BadInput, Problem
from skirmish.scenario.grid_rows import with_whole_grids
from skirmish.scenario.reader import LOADER, parse_yaml
from skirmish.scenario.text import LINE_END, tidy, without_tabs
from skirmish.scenario.tree import plain
from skirmish.scenario.writer import in_block, in_flow

Mark = tuple[int, int]
"""A line and a column."""
MOST_SPLICES = 2000
_REST_OF_LINE = re.compile(r"\s*,?\s*(#.*)?")


def rewritten(text: str, file: str, wanted: dict[str, Any]) -> str:
    """`wanted` is plain dicts, lists and text. A key that is new goes after the one that it follows there."""
    try:
        for _ in range(MOST_SPLICES):
            if (now := plain(parse_yaml(text, file))) == wanted:
                return text
            before, text = text, _Layout(text, file).nearer(now, wanted)
            if text == before:
                break
    except BadInput:
        pass
    raise BadInput(Problem("That cannot be changed without disturbing the rest of the file.", "Edit the text.", file))


@dataclass
class _Node:
    start: Mark
    end: Mark
    event: Any
    entries: "list[_Entry]" = field(default_factory=list)

    @property
    def flow(self) -> bool:
        return bool(getattr(self.event, "flow_style", False))


@dataclass
class _Entry:
    """A key and its value, or an item of a list."""

    key: _Node | None
    value: _Node
    start: Mark
    """Of the key, or of the item's dash if it has one."""

    @property
    def name(self) -> str | None:
        return getattr(self.key.event, "value", "").strip() if self.key else None


class _Layout:
    def __init__(self, text: str, file: str) -> None:
        pieces = re.split(f"({LINE_END})", text)
        self.written, self.ends = pieces[::2], [*pieces[1::2], ""]
        self.line_end = self.ends[0] or "\n"
        tidied = with_whole_grids(tidy(text, file), file, True)
        self.tabs = bool(re.search(r"(?m)^\t+\S", tidied))
        self.lines = (without_tabs(tidied, 2) if "\t" in tidied else tidied).split("\n")

    def nearer(self, now: Any, wanted: dict[str, Any]) -> str:
        """The text after one splice."""
        if not now:
            return self._lines(len(self.lines), len(self.lines), [*in_block(wanted), ""])
        try:
            events = yaml.parse("\n".join(self.lines), LOADER)
            root = self._node(next(each for each in events if isinstance(each, yaml.NodeEvent)), events)
        except yaml.YAMLError:
            raise BadInput from None
        if (text := self._within(root, now, wanted)) is None:
            raise BadInput
        return text

    def _node(self, event: Any, events: Iterator[Any]) -> _Node:
        node = _Node(_mark(event.start_mark), _mark(event.end_mark), event)
        if not isinstance(event, yaml.CollectionStartEvent):
            node.end = self._true_end(node)
            return node
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            first = self._node(inner, events)
            if isinstance(event, yaml.MappingStartEvent):
                node.entries.append(_Entry(first, self._node(next(events), events), first.start))
            else:
                dash = self.lines[first.start[0]].rfind("-", 0, first.start[1])
                node.entries.append(
                    _Entry(None, first, first.start if node.flow or dash < 0 else (first.start[0], dash))
                )
        node.end = _mark(inner.end_mark) if node.flow else node.entries[-1].value.end
        return node

    def _true_end(self, node: _Node) -> Mark:
        """To YAML a block of text takes in the blank lines after it, and a tidied grid has left its rows behind."""
        line, column = node.end
        if getattr(node.event, "style", None) in ("|", ">"):
            line -= not column
            while not self.lines[line].strip():
                line -= 1
            return line, len(self.lines[line])
        if "\n" in getattr(node.event, "value", "") and self.lines[line] != self.written[line]:
            blank = takewhile(lambda n: not self.lines[n], range(line + 1, len(self.lines)))
            return next(((n, 0) for n in reversed(list(blank)) if self.written[n].strip()), node.end)
        return node.end

    def _within(self, node: _Node, old: Any, new: Any) -> str | None:
        """None if the value has to be written anew."""
        if not (node.entries and old and new and type(old) is type(new)):
            return None
        return self._among_keys(node, old, new) if isinstance(new, dict) else self._among_items(node, old, new)

    def _among_keys(self, node: _Node, old: dict[str, Any], new: dict[str, Any]) -> str | None:
        entries, names = {entry.name: entry for entry in node.entries}, list(new)
        gone = [(place, name) for place, name in enumerate(old) if name not in new]
        if any(name not in entries for _, name in gone):
            return None
        for place, name in gone:
            if (key := entries[name].key) and len(old) == len(new) and new.get(names[place], old) == old[name]:
                return self._splice(key.start, key.end, in_flow(names[place]))
        # A key that `<<` brings in is changed by writing it here too.
        fresh = [name for name in new if name not in old or (name not in entries and old[name] != new[name])]
        if fresh:
            place = names.index(fresh[0])
            run = {name: new[name] for name in takewhile(fresh.__contains__, names[place:])}
            after = next((entries[name] for name in reversed(names[:place]) if name in entries), None)
            return self._insert(node, after or entries.get("<<"), run)
        if gone:
            return self._remove(node, entries[gone[0][1]])
        name = next(name for name in new if old[name] != new[name])
        return self._change(node, entries[name], old[name], new[name])

    def _among_items(self, node: _Node, old: list[Any], new: list[Any]) -> str | None:
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
        if len(new) > len(old):
            return self._insert(node, node.entries[same - 1] if same else None, new[same:][: len(new) - len(old)])
        if len(new) < len(old):
            return self._remove(node, node.entries[same])
        if (
            new[same] in old[same + 1 :]
            and old[same] in new[same + 1 :]
            and not node.flow
            and all(map(self._begins_its_line, node.entries))
        ):
            return self._move(node.entries[old.index(new[same], same + 1)], node.entries[same])
        return self._change(node, node.entries[same], old[same], new[same])

    def _move(self, entry: _Entry, before: _Entry) -> str:
        """An item takes the comments on its own lines with it."""
        top, first, after = before.start[0], entry.start[0], entry.value.end[0] + 1
        return self._lines(top, after, [*self.written[first:after], *self.written[top:first]])

    def _begins_its_line(self, entry: _Entry) -> bool:
        return not self.lines[entry.start[0]][: entry.start[1]].strip()

    def _insert(self, node: _Node, after: _Entry | None, new: Any) -> str | None:
        first = node.entries[0]
        if node.flow:
            words = in_flow(new)[1:-1]
            at = after.value.end if after else first.start
            return self._splice(at, at, f", {words}" if after else f"{words}, ")
        if not after and not self._begins_its_line(first):
            return None
        line = after.value.end[0] + 1 if after else first.start[0]
        return self._lines(line, line, _indented(in_block(new), first.start[1]))

    def _remove(self, node: _Node, entry: _Entry) -> str | None:
        (line, column), place = entry.value.end, node.entries.index(entry)
        if self._begins_its_line(entry) and _REST_OF_LINE.fullmatch(self.lines[line], column):
            return self._lines(entry.start[0], line + 1, [])
        # Between two lines of one bracket, the line break stays.
        ends_its_line = (
            node.flow
            and place
            and entry is not node.entries[-1]
            and entry.start[0] == node.entries[place - 1].value.end[0]
        )
        if entry is not node.entries[-1] and not (ends_its_line and node.entries[place + 1].start[0] > line):
            return self._splice(entry.start, node.entries[place + 1].start, "")
        return self._splice(node.entries[place - 1].value.end, entry.value.end, "") if place else None

    def _change(self, parent: _Node, entry: _Entry, old: Any, new: Any) -> str:
        node = entry.value
        if (text := self._within(node, old, new)) is not None:
            return text
        anchor = f"&{node.event.anchor} " if node.event.anchor and not isinstance(node.event, yaml.AliasEvent) else ""
        colon = ": " if entry.key else ""
        if parent.flow and node.start == node.end:
            return self._splice(entry.key.end if entry.key else node.start, node.end, colon + in_flow(new))
        if parent.flow:
            return self._splice(node.start, node.end, anchor + in_flow(new))
        head, *body = in_block({"_": new} if entry.key else [new])
        head, body = anchor + head[2:].strip(), _indented(body, entry.start[1])
        line = entry.start[0]
        if node.end[0] == line and node.start != node.end and head and not body:
            return self._splice(node.start, node.end, head)
        if head == "|" and re.search(r"\|\s*(#.*)?$", self.written[line]) and node.end[0] > line:
            depth = min(len(row) - len(row.lstrip()) for row in self.written[line + 1 : node.end[0] + 1] if row.strip())
            rows = _indented([row[entry.start[1] + 2 :] for row in body], depth)
            return self._lines(line + 1, node.end[0] + 1, body if self.tabs else rows)
        start = self.lines[line][: entry.key.end[1]] + ":" if entry.key else self.lines[line][: entry.start[1] + 1]
        return self._lines(line, node.end[0] + 1, [f"{start} {head}".rstrip() + self._remark(entry), *body])

    def _remark(self, entry: _Entry) -> str:
        """The comment on an entry's first line, if its value does not run on from there."""
        line, node = entry.start[0], entry.value
        if node.start[0] == line < node.end[0]:
            return ""
        after = node.end[1] if node.end[0] == line else (entry.key.end if entry.key else entry.start)[1]
        found = re.search(r"\s+#.*", self.lines[line][after:])
        return found[0] if found else ""

    def _splice(self, start: Mark, end: Mark, words: str) -> str:
        line = self.lines[start[0]][: start[1]] + words + self.lines[end[0]][end[1] :]
        return self._lines(start[0], end[0] + 1, [line])

    def _lines(self, first: int, after: int, lines: Sequence[str]) -> str:
        if self.tabs:
            lines = [re.sub(r"^(  )+", lambda found: "\t" * (len(found[0]) // 2), line) for line in lines]
        written = [*self.written[:first], *lines, *self.written[after:]]
        ends = [*self.ends[:first], *[""] * len(lines), *self.ends[after:]]
        return (
            "".join(line + (end or self.line_end) for line, end in zip(written[:-1], ends, strict=False)) + written[-1]
        )


def _mark(mark: Any) -> Mark:
    return mark.line, mark.column


def _indented(lines: Sequence[str], depth: int) -> list[str]:
    return [" " * depth + line if line else "" for line in lines]
