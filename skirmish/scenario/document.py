"""A scenario as it was written, which can be changed, stored, and asked where a value came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.errors import BadInput, Fault, Location, Problem, did_you_mean
from skirmish.scenario import bundled, limits, writer
from skirmish.scenario.added import where_written, with_added
from skirmish.scenario.changes import Change, parse_setting, value_tree
from skirmish.scenario.includes import Includer, map_files, read_map_file
from skirmish.scenario.model.people import Member
from skirmish.scenario.model.scenario import Spec
from skirmish.scenario.paths import candidates, locate
from skirmish.scenario.reader import parse_yaml, read_yaml, tree_from_data
from skirmish.scenario.shapes import entry, keys_of, opened, refused, trace
from skirmish.scenario.spelling import fold, printable, quoted
from skirmish.scenario.templates import Templates
from skirmish.scenario.text import is_file, is_folder, read_text, with_ending
from skirmish.scenario.tree import Keys, Origin, origin_of, overlaid, plain, without
from skirmish.scenario.validation import all_of
from skirmish.scenario.values import Refusal

__all__ = ["Document", "document_from_data", "parse_document", "parse_setting", "read_document"]


class Setting(NamedTuple):
    path: str
    location: Location
    value: Any


class Alteration(NamedTuple):
    """Changes that the user asked for together: those of a variant, or with no name, their own."""

    variant: str | None
    settings: tuple[Setting, ...]


@dataclass(frozen=True, eq=False)
class Document:
    source: str
    """The file or bundled name, as it was given."""
    folder: Path
    written: Keys = field(repr=False)
    """With its includes worked in."""
    tree: Keys = field(repr=False)
    """With its templates worked in too."""
    attachments: dict[str, bytes] = field(repr=False)
    """The content of each map file, by the name that the scenario gives it."""
    overrides: "tuple[Document, dict[str, Any]] | None" = field(default=None, repr=False)
    """If it is from `overridden`: what it was before, and the changes."""
    alterations: tuple[Alteration, ...] = field(default=(), repr=False)
    """How the user has made it differ from its file, for results to say so."""

    @property
    def name(self) -> str:
        """The name of its file, without folder or ending."""
        name = Path(self.source).name
        return name.rpartition(".")[0] if name.lower().endswith((".yaml", ".yml", ".json")) else name

    @property
    def data(self) -> dict[str, Any]:
        """A copy as plain dicts, lists and text."""
        return dict(plain(self.tree))

    @property
    def variants(self) -> dict[str, Any]:
        variants, _ = opened(self.tree.get("variants"), keys_of(Spec)["variants"])
        return dict(variants) if isinstance(variants, dict) else {}

    def problem(self, fault: Fault) -> Problem:
        """The fault, with the file and line where its value was written."""
        location = fault.location
        origin, found = trace(self.tree, Spec, location)
        if found == 4 < len(location) and location[0] == "sides" and location[4] in keys_of(Member):
            default, found = trace(self.tree, Spec, location[:2] + location[4:])
            origin = default if found > 2 else origin
        if origin is None or (not found and origin.line):
            origin = Origin(origin.file if origin else self.source)
        return Problem(fault.cause, fault.remedy, *origin)

    def locate(self, path: str) -> Location:
        """The value that a path names."""
        try:
            return locate(self._with_templates(), path)
        except Refusal as refusal:
            raise refused(origin_of(path) or Origin(self.source), refusal.cause, refusal.remedy) from None

    def has(self, path: str) -> bool:
        """Whether a path names anything, even if it is ambiguous."""
        return bool(candidates(self._with_templates(), path))

    def changed(self, changes: Mapping[str, Any], option: str = "--set") -> "Document":
        """A copy with new values, given as text or as data. Nothing, or empty text, puts a key back to the usual."""
        return replace(self.altered(changes, option), alterations=self.alterations)

    def altered(self, changes: Mapping[str, Any], option: str = "--set") -> "Document":
        """As `changed`, for changes that results should name."""
        origins = {path: _origin(path, value, option) for path, value in changes.items()}
        return self._with([(path, value_tree(value, origins[path]), origins[path]) for path, value in changes.items()])

    def overridden(self, changes: Mapping[str, Any]) -> "Document":
        """As `altered`, but a variant of the copy gets these changes after its own, so `--set` always wins."""
        return replace(self.altered(changes), overrides=(self, dict(changes))) if changes else self

    def in_format(self, version: int) -> "Document":
        """A copy that says which format it is in."""
        first = Keys(origin_of(self.written), {"format": value_tree(version, Origin(self.source))})
        written = overlaid(first, without(self.written, "format"))
        return replace(_document(written, self.source, self.folder, {}, self.attachments), alterations=self.alterations)

    def variant(self, name: str) -> "Document":
        """A copy with the changes of one of its variants. `base` has none."""
        if fold(name) == "base":
            return self
        if self.overrides:
            before, late = self.overrides
            return before.variant(name).overridden(late)
        if (found := entry(self.variants, name)) is None:
            remedy = did_you_mean(name, map(printable, self.variants))
            raise BadInput(Problem(f"There is no variant {quoted(name)}.", remedy, self.source))
        changes, _ = opened(found[1], dict[str, Any])
        if not isinstance(changes, dict):
            raise refused(found[0], f"The variant {quoted(name)} needs paths and values.", "Write {red.readiness: 2}.")
        if len(changes) > limits.CHANGES:
            remedy = f"The limit is {limits.CHANGES}. Change a side's default or a template instead."
            raise refused(found[0], f"The variant {quoted(name)} has {len(changes):,} changes.", remedy)
        located = [(path, value, origin_of(path) or Origin(self.source)) for path, value in changes.items()]
        return self._with(located, str(found[0]))

    def to_yaml(self) -> str:
        """One file that needs no other but its map, and loads back the same."""
        return writer.to_yaml(self.written)

    def _with_templates(self) -> Keys:
        return Keys(None, {**self.tree, "templates": self.written.get("templates")})

    def _with(self, changes: list[tuple[str, Any, Origin]], variant: str | None = None) -> "Document":
        document, settings = self, []
        problems: list[Problem] = []
        for path, value, origin in changes:
            try:
                named = locate(document._with_templates(), path)
                settings.append(Setting(str(path), named, value))
                location = where_written(document.tree, named)
                written = Change(document.tree, location, value, origin).put(document.written, Spec)
                document = _document(written, self.source, self.folder, {}, document.attachments)
            except Refusal as refusal:
                problems.append(Problem(refusal.cause, refusal.remedy, *origin))
            except BadInput as error:
                problems += error.problems
            if len(problems) > limits.PROBLEMS:
                break
        if problems:
            raise all_of(problems)
        if not settings and variant is None:
            return self
        return replace(document, alterations=(*self.alterations, Alteration(variant, tuple(settings))))


def _origin(path: str, value: Any, option: str) -> Origin:
    """A value from a study file keeps its line, and so reaches no more files than a scenario can."""
    if (written := origin_of(value)) and written.line:
        return written
    if written := origin_of(path):
        return written
    text = "" if value is None else str(value)
    return Origin(printable(f"{option} {path}={text if len(text) <= 60 else f'{text[:57]}...'}"))


def read_document(source: str | Path) -> Document:
    """From a file, or else the bundled scenario of that name."""
    path = Path(source)
    if not is_file(path):
        if found := bundled.find(str(source)):
            return _composed(parse_yaml(read_text(found), found.stem), printable(str(source)), found.parent, found)
        path = with_ending(path)
    if not is_file(path) and (bundled.find_campaign(str(source)) or is_file(path / bundled.CAMPAIGN)):
        raise _a_campaign(printable(str(source)))
    if not is_file(path) and not is_folder(path):
        patterns = ("*.y*ml", "*.*vtt") if is_folder(path.parent) else ()
        near = [str(file) for pattern in patterns for file in path.parent.glob(pattern)]
        remedy = did_you_mean(str(source), map(printable, [*bundled.names(), *sorted(near)]))
        raise BadInput(Problem(f"There is no file or bundled scenario '{printable(str(source))}'.", remedy))
    return _composed(read_yaml(path), printable(str(source)), path.parent, path.resolve())


def _a_campaign(source: str) -> BadInput:
    return BadInput(Problem("This is a campaign, and not a scenario.", "Give it to `skirmish campaign`.", source))


def parse_document(text: str, name: str = "scenario", folder: str | Path = ".") -> Document:
    """From YAML text, whose includes and map are looked for in `folder`."""
    return _composed(parse_yaml(text, name), name, Path(folder))


def document_from_data(data: Mapping[str, Any], name: str = "scenario", folder: str | Path = ".") -> Document:
    """From the dicts and lists that the YAML would give."""
    return _composed(tree_from_data(data, Origin(name)), name, Path(folder))


def _composed(tree: Any, source: str, folder: Path, file: Path | None = None) -> Document:
    if not isinstance(tree, dict):
        cause = "This is empty." if tree is None else "This is not a scenario."
        raise BadInput(Problem(cause, "A scenario needs `sides:`. `skirmish new` writes one to start from.", source))
    includer = Includer(folder)
    written = includer.whole(tree, folder, (file or includer.root,))
    if not any(get_close_matches(fold(key), ["sides"]) for key in written):
        if entry(written, "question"):
            raise BadInput(Problem("This is a study, and not a scenario.", "Give it to `skirmish study`.", source))
        if bundled.is_campaign(written):
            raise _a_campaign(source)
        # A study file can name any file as its scenario, so nothing of what is in it is repeated.
        raise BadInput(
            Problem("'sides' is missing.", "Add it. `skirmish new` writes a scenario to start from.", source)
        )
    return _document(written, source, includer.root, includer.folders, {})


def _document(written: Keys, source: str, folder: Path, folders: dict[str, Path], known: dict[str, bytes]) -> Document:
    tree = Templates(written).worked_in(with_added(written))
    attachments = {}
    for name in map_files(tree):
        origin, key = origin_of(name), name.strip()
        home = folders.get(origin.file, folder) if origin else folder
        if key not in attachments:
            attachments[key] = known[key] if key in known else read_map_file(name, home, folder)
    return Document(source, folder, written, tree, attachments)
