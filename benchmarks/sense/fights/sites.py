"""A map to fight on, of any kind, with whatever file it needs."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.sense.fights import grids, positions, vtt
from skirmish.ground import Battlefield, survey
from skirmish.prepare import Prepared, prepare_editions
from skirmish.scenario.document import Document, document_from_data
from skirmish.scenario.resolve import resolve

WRITTEN = {
    "open": positions.open_ground,
    "paths": positions.paths_and_lines,
    "field": grids.field,
    "house": grids.house,
    "corridors": grids.corridors,
    "street": grids.street,
}
KINDS = (*WRITTEN, "vtt")


@dataclass
class Site:
    name: str
    map: dict
    files: dict[str, str] = field(default_factory=dict)
    grounds: dict = field(default_factory=dict)
    """Surveying is most of the cost, so every scenario on this map shares it."""

    @cached_property
    def battlefield(self) -> Battlefield:
        document = self._document({"map": self.map, "sides": {"red": {"members": {"Ann": {"at": "A1"}}}}})
        spec = resolve(document).editions[0].spec
        movement = spec.rules.movement
        return survey(spec.map, list(spec.sides), movement.waypoints, movement.metres, document.attachments)

    def prepare(self, scenario: dict) -> Prepared:
        document = self._document(scenario)
        return prepare_editions(document, resolve(document).editions, self.grounds)

    def write(self, scenario: dict, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        self._write_files(file.parent)
        file.write_text(self._document(scenario).to_yaml(), encoding="utf-8")

    def _document(self, scenario: dict) -> Document:
        with TemporaryDirectory() as folder:
            self._write_files(Path(folder))
            return document_from_data(scenario, self.name, folder)

    def _write_files(self, folder: Path) -> None:
        for name, text in self.files.items():
            (folder / name).write_text(text, encoding="utf-8")


def site_of(kind: str | Path, seed: int, number: int) -> Site:
    """`kind` is one of KINDS, or a map file."""
    if isinstance(kind, Path):
        return _read(kind)
    rng = Random(f"map {seed} {number}")
    if kind in WRITTEN:
        return Site(kind, WRITTEN[kind](rng))
    return _of_file(kind, f"building-{seed}-{number}.dd2vtt", vtt.building(rng))


@cache
def _read(file: Path) -> Site:
    # The picture is most of the file, and plays no part. Another name keeps `--write` from replacing the original.
    content = json.loads(file.read_text(encoding="utf-8-sig")) | {"image": ""}
    return _of_file(file.stem, f"{file.stem}-walls{file.suffix}", content)


def _of_file(name: str, file: str, content: dict) -> Site:
    return Site(name, {"file": file, "scale": "5 ft"}, {file: json.dumps(content)})
