"""A folder of results: of a fight, a batch or a study.

folder = claim_folder(out, "squads-seed-5", manifest.files, overwrite)
write_folder(folder, manifest, document, battlefield)      # then the files of its own kind
"""

import os
import shutil
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from skirmish.errors import BadInput, Problem
from skirmish.output.alterations import Altered, alterations
from skirmish.output.files import file_stem, read_json, reading, write_json, writing
from skirmish.output.origins import Setting, changed_rules, estimates, house_rules
from skirmish.output.scenarios import map_files, save_scenario
from skirmish.output.text import listed
from skirmish.scenario.model.scenario import Spec
from skirmish.version import VERSION

if TYPE_CHECKING:
    from skirmish.ground.battlefield import Battlefield
    from skirmish.scenario.document import Document

FORMAT = 1
RESULTS = Path("results")
MANIFEST, SCENARIO, MAP, REPORT = "manifest.json", "scenario.yaml", "map.json", "report.html"
PLANS = "plans.yaml"
CHANCES = "chances.json"
Kind = Literal["fight", "batch", "study"]


@dataclass(frozen=True)
class Manifest:
    """What a folder holds, and what is needed to trust it and to make it again."""

    kind: Kind
    name: str
    """The scenario's bundled name, or its file's name without the ending."""
    title: str
    description: str
    seed: int
    runs: int
    files: tuple[str, ...]
    """Every file or folder here that belongs to these results. `--overwrite` removes these and no others."""
    changed_rules: tuple[Setting, ...]
    house_rules: tuple[Setting, ...]
    estimates: tuple[Setting, ...]
    details: dict[str, Any] = field(default_factory=dict)
    """Plain JSON that only this kind of results has."""
    version: str = VERSION
    altered: Altered = ()
    """Written only if there is any."""

    @classmethod
    def of(
        cls, kind: Kind, document: "Document", spec: Spec, seed: int, runs: int, files: Iterable[str], **details: Any
    ) -> "Manifest":
        """`files` are the names of this kind's own files and folders."""
        names = (MANIFEST, SCENARIO, MAP, *map_files(document), *files)
        rules = changed_rules(spec.rules), house_rules(spec), estimates(spec.rules)
        title = spec.title or document.name
        return cls(
            kind,
            document.name,
            title,
            spec.description,
            seed,
            runs,
            names,
            *rules,
            details,
            altered=alterations(document),
        )


def claim_folder(out: Path | None, label: str, files: Iterable[str], overwrite: bool = False) -> Path:
    """A folder in which `files` can be written without loss: `out`, or else a new one under results/."""
    if out is None:
        return new_folder(RESULTS, label)
    out = out.expanduser()
    with writing(out):
        if out.is_file():
            raise BadInput(Problem("This is a file, not a folder.", "Name a folder for the results.", str(out)))
        out.mkdir(parents=True, exist_ok=True)
        earlier: tuple[str, ...] = ()
        if (out / MANIFEST).exists():
            if not overwrite:
                cause = "This folder already holds results."
                raise BadInput(Problem(cause, "Choose another, or add --overwrite to replace them.", str(out)))
            earlier = (*read_manifest(out).files, REPORT, CHANCES)
        if in_the_way := [name for name in files if name not in earlier and os.path.lexists(out / name)]:
            cause = f"The results would replace {listed(in_the_way)}, which Skirmish did not write."
            raise BadInput(Problem(cause, "Choose another folder.", str(out)))
        # The manifest goes last, so that a removal cut short can be finished.
        for name in sorted(earlier, key=lambda name: name == MANIFEST):
            _remove(out / name, out)
    return out


def new_folder(parent: Path, label: str) -> Path:
    stem = file_stem(label)
    with writing(parent):
        parent.mkdir(exist_ok=True)
        for number in count(1):
            folder = parent / (stem if number == 1 else f"{stem}-{number}")
            try:
                folder.mkdir()
                break
            except FileExistsError:
                continue
    return folder


def _remove(path: Path, within: Path) -> None:
    # Results get passed around, so a manifest is not trusted to name only what is beside it.
    if within.resolve() not in path.resolve().parents:
        return
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def write_folder(folder: Path, manifest: Manifest, document: "Document", battlefield: "Battlefield") -> None:
    """Write what every kind of results has: the manifest, a scenario that runs as it stands, and its map."""
    write_manifest(folder, manifest)
    save_scenario(document, folder / SCENARIO, overwrite=True)
    write_json(folder / MAP, battlefield.drawing(), indent=None)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    data = {key: value for key, value in asdict(manifest).items() if value or key != "altered"}
    write_json(folder / MANIFEST, {"format": FORMAT} | data)


def read_manifest(folder: Path) -> Manifest:
    data = read_json(folder / MANIFEST, FORMAT)
    with reading(folder / MANIFEST):
        for key in ("changed_rules", "house_rules", "estimates"):
            data[key] = tuple(Setting(**setting) for setting in data[key])
        data["altered"] = tuple(data.get("altered", ()))
        data["files"] = tuple(map(str, data["files"]))
        return Manifest(**{part.name: data[part.name] for part in fields(Manifest)})


def read_map(folder: Path) -> dict[str, Any]:
    from skirmish.ground.battlefield import DRAWING_VERSION

    return read_json(folder / MAP, DRAWING_VERSION, key="version")
