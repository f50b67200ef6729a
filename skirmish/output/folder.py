"""A folder of results, of a fight, a batch or a study: what it holds, and which of its files are Skirmish's.

`replacing.py` says how one is written safely.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from skirmish.errors import BadInput, Problem
from skirmish.output.alterations import Altered, alterations
from skirmish.output.files import file_stem, read_json, reading, write_json, writing
from skirmish.output.origins import Setting, changed_rules, estimates, house_rules
from skirmish.output.scenarios import map_files, save_scenario
from skirmish.output.shapes import MAP_SHAPE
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
EVENTS, SUMMARY, CASUALTIES = FIGHT_LOGS = ("events.jsonl", "summary.json", "casualties.csv")
LOGS, CHUNKS = "logs", "chunks"
_SIGNATURE = b'<meta name="generator" content="Skirmish">'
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
    """Every file here that belongs to these results, and every folder that they have files in."""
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
    """A folder in which `files` would replace nothing of the user's: `out`, or else a new one under results/."""
    if out is None:
        return new_folder(RESULTS, label)
    make_folder(out := out.expanduser())
    with writing(out):
        earlier = set(own_files(out))
        if earlier and not overwrite:
            cause = "This folder already holds results."
            raise BadInput(Problem(cause, "Choose another, or add --overwrite to replace them.", str(out)))
        wanted = (path for name in files for path in _under(out, name))
        if in_the_way := [path.relative_to(out).as_posix() for path in wanted if path not in earlier]:
            cause = f"The results would replace {listed(in_the_way)}, which Skirmish did not write as part of any here."
            raise BadInput(Problem(cause, "Choose another folder.", str(out)))
    return out


def make_folder(folder: Path) -> None:
    with writing(folder):
        if folder.is_file():
            raise BadInput(Problem("This is a file, not a folder.", "Name a folder for the results.", str(folder)))
        folder.mkdir(parents=True, exist_ok=True)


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


def own_files(folder: Path) -> list[Path]:
    """Those of the results in it, if there are any. The manifest is last, so that a removal cut short can go on."""
    if not (folder / MANIFEST).exists():
        return []
    try:
        manifest = read_manifest(folder)
        with reading(folder / MANIFEST):
            kept = [f"{example['run']:d}" for example in manifest.details.get("examples", ())]
    except BadInput as error:
        remedy = "Without it there is no telling which files here are Skirmish's, so choose another folder."
        raise BadInput(replace(error.problems[0], remedy=remedy)) from None
    names = [*manifest.files, *([CHANCES] if manifest.kind == "fight" else [])]
    runs = kept if manifest.details.get("finished") else ["*"]
    paths = [path for name in names if name != MANIFEST for path in _under(folder, name, runs)]
    paths += filter(is_own_page, [folder / REPORT, *folder.glob(page_for("*"))])
    # Results get passed around, so a manifest is not trusted to name only what is beside it.
    inside = (path for path in paths if path.is_file() and folder.resolve() in path.resolve().parents)
    return [*inside, folder / MANIFEST]


def _under(folder: Path, name: str, runs: Iterable[str] = ("*",)) -> Iterator[Path]:
    """What there is by that name. Of one of Skirmish's folders, that is only the files that it would put there."""
    path = folder / name
    if name == LOGS and path.is_dir():
        yield from (log for run in runs for each in (*FIGHT_LOGS, CHANCES) for log in path.glob(f"run-{run}/{each}"))
    elif name == CHUNKS and path.is_dir():
        yield from (*path.glob(f"{'[0-9a-f]' * 32}.npz"), *path.glob(".*.part"))
    elif os.path.lexists(path):
        yield path


def remove_results(folder: Path) -> None:
    _remove(own_files(folder), folder)


def remove_chunks(folder: Path) -> None:
    with suppress(OSError):
        _remove(list(_under(folder, CHUNKS)), folder)
        (folder / CHUNKS).rmdir()


def _remove(files: Iterable[Path], within: Path) -> None:
    """With any folder that this leaves empty."""
    for file in files:
        file.unlink(missing_ok=True)
        with suppress(OSError):
            for parent in file.relative_to(within).parents[:-1]:
                (within / parent).rmdir()


def page_for(side: str) -> str:
    return f"report-for-{side}.html"


def is_own_page(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as page:
        return _SIGNATURE in page.read(1000)
    return False


def refuse_to_replace_page(path: Path, remedy: str = "Move it, or choose another folder.") -> None:
    """A report is made from the results beside it, so writing one of ours again loses nothing."""
    if os.path.lexists(path) and not is_own_page(path):
        raise BadInput(Problem("The report would replace this, which Skirmish did not write.", remedy, str(path)))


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

    return read_json(folder / MAP, DRAWING_VERSION, key="version", shape=MAP_SHAPE)
