"""The files that the builder makes beside a scenario. None is ever put in the place of another."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

from skirmish.app.builder import edits
from skirmish.app.builder.painting import new_map
from skirmish.app.builder.parties import roster_of
from skirmish.app.builder.sequel import Sequel, sequel_of
from skirmish.app.builder.sketch import Sketch
from skirmish.app.shelf import PARTIES, Shelf
from skirmish.errors import BadInput, Fault, Problem
from skirmish.ground.vtt import read_vtt
from skirmish.output.files import file_stem, write_bytes, write_text
from skirmish.output.scenarios import save_maps
from skirmish.play import Record
from skirmish.scenario.chance import is_random
from skirmish.scenario.document import read_document
from skirmish.scenario.editing import Written
from skirmish.scenario.model.map import Map
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.scenario import FORMAT
from skirmish.scenario.reader import parse_yaml
from skirmish.scenario.sheets import SHEET_SUFFIXES, read_sheet
from skirmish.scenario.splice import rewritten
from skirmish.scenario.text import MAP_SUFFIXES, PICTURE_SUFFIXES, read_text
from skirmish.scenario.tree import plain
from skirmish.scenario.validation import validate
from skirmish.scenario.writer import in_block

Json = dict[str, Any]
SIDES = "players", "opposition"


class Cupboard:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def new_scenario(self, request: edits.NewScenario) -> str:
        """Returns its key."""
        title = request.title.strip() or "A new fight"
        # A line for each key, since more will be added.
        head = in_block({"format": FORMAT, "title": title, "rules": {"morale": True}})
        ground = [f"  {line}" for line in in_block(new_map(request))]
        sides = [line for side in SIDES for line in (f"  {side}:", "    members: {}")]
        return self._keep_scenario(title.lower(), "\n".join([*head, "", "map:", *ground, "", "sides:", *sides, ""]))

    def copy_of(self, key: str) -> str:
        """A copy in the app's folder. One that stays beside the original can still reach what that includes."""
        file = self._shelf.file(key)
        text = read_text(file)
        if key.startswith("folder/"):
            return self._keep_scenario(f"{file.stem}-copy", text, file.parent)
        for name, content in read_document(file).attachments.items():
            written = Written(parse_yaml(text, file.name))
            written.put(("map", "file"), self.take_map(None, name, content))
            text = rewritten(text, file.name, written.data)
        return self._keep_scenario(file.stem, text)

    def keep_sequel(self, record: Record, request: Sequel) -> str:
        """Returns its key."""
        file = self._shelf.file(request.scenario)
        document = read_document(file)
        text = sequel_of(record, document, file, request)
        save_maps(document, self._shelf.folder)
        return self._keep_scenario(f"{file.stem}-with-{request.side}", text)

    def _keep_scenario(self, name: str, text: str, folder: Path | None = None) -> str:
        file = next(each for each in _names(folder or self._shelf.folder, name, ".yaml") if not os.path.lexists(each))
        write_text(file, text)
        return self._shelf.key_of(file)

    def take_map(self, folder: Path | None, name: str, content: bytes) -> str:
        """Returns what it is now called. The same map twice is one file."""
        given = _of_kind(name, MAP_SUFFIXES, "a map")
        try:
            read_vtt(
                content, Map(file=given.name, size=(1, 1) if given.suffix.lower() in PICTURE_SUFFIXES else None), FORMAT
            )
        except Fault as fault:
            raise BadInput(Problem(fault.cause, fault.remedy)) from None
        for file in _names(folder or self._shelf.folder, given.stem, given.suffix.lower()):
            if not os.path.lexists(file):
                write_bytes(file, content)
            if file.is_file() and not file.is_symlink() and file.read_bytes() == content:
                break
        return file.name

    def read_roster(self, name: str, content: bytes) -> Json:
        """From a sheet, or from a roster that Skirmish wrote."""
        given = _of_kind(name, (*SHEET_SUFFIXES, ".yaml", ".yml"), "a roster")
        with TemporaryDirectory(prefix=".", dir=self._shelf.folder) as scratch:
            write_bytes(file := Path(scratch, file_stem(given.stem) + given.suffix.lower()), content)
            if file.suffix not in SHEET_SUFFIXES:
                return _party(file)
            roster = read_sheet(file, given.name)
        # Now, while a slip can still be told by its row.
        for side in roster["sides"].values():
            for member in side["members"].values():
                validate(
                    Member, {key: value for key, value in member.items() if key != "like" and not is_random(value)}
                )
        return dict(plain(roster))

    def parties(self) -> Json:
        parties = []
        for file in self._shelf.parties():
            try:
                parties.append({"name": file.stem, "roster": _party(file)})
            except BadInput as error:
                parties.append({"name": file.stem, "problems": self._shelf.told(error)})
        return {"parties": parties}

    def keep_party(self, name: str, roster: Json) -> str:
        folder = self._shelf.own_folder(PARTIES)
        file = next(each for each in _names(folder, name or "party", ".yaml") if not os.path.lexists(each))
        write_text(file, "\n".join([*in_block(plain(roster)), ""]))
        return f"{PARTIES}/{file.name}"


def _party(file: Path) -> Json:
    sketch = Sketch(read_text(file), file)
    if not sketch.document:
        raise BadInput(*sketch.problems)
    return roster_of(sketch, list(sketch.sides))


def _of_kind(name: str, suffixes: tuple[str, ...], kind: str) -> PureWindowsPath:
    if (given := PureWindowsPath(name)).suffix.lower() not in suffixes:
        raise BadInput(Problem(f"This is not {kind}.", f"It must end in one of {', '.join(suffixes)}.", given.name))
    return given


def _names(folder: Path, name: str, suffix: str) -> Iterator[Path]:
    stem = file_stem(name)
    return (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
