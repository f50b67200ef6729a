"""events.jsonl: a line that gives the format and the number of events, then one event a line."""

import json
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from skirmish import events as ev
from skirmish.output.files import check_version, damaged, reading, write_text

FORMAT = 2
"""Format 1 is the same, but has no `Noticed` or `Rallied`."""
KINDS: dict[str, type[ev.Event]] = {
    name: kind
    for name, kind in vars(ev).items()
    if isinstance(kind, type) and issubclass(kind, ev.Event) and kind not in (ev.Event, ev.Action)
}


def as_json(event: ev.Event) -> str:
    return json.dumps({"event": type(event).__name__} | _parts(event), default=_parts, ensure_ascii=False)


def _parts(record: Any) -> dict[str, Any]:
    return {part.name: getattr(record, part.name) for part in fields(record)}


def write_events(path: Path, events: Sequence[ev.Event]) -> None:
    header = json.dumps({"event": "Log", "format": FORMAT, "events": len(events)})
    write_text(path, "".join(f"{line}\n" for line in (header, *map(as_json, events))))


def read_events(path: Path) -> list[ev.Event]:
    with reading(path):
        header, *records = (json.loads(line) for line in path.read_text("utf-8-sig").split("\n") if line.strip())
        check_version(header["format"], FORMAT, path)
        if header.get("events", len(records)) != len(records):
            raise damaged(path, f"This log is damaged: it has {len(records):,} of its {header['events']:,} events.")
        return [_reader(record.pop("event")).validate_python(record) for record in records]


@cache
def _reader(name: str) -> TypeAdapter[ev.Event]:
    return TypeAdapter(KINDS[name])
