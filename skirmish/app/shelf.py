"""The scenarios and games that the app offers. A browser can choose among them, and can name no other file."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from skirmish.api import Scenario
from skirmish.app.saved import TABLE, read_summary
from skirmish.errors import BadInput, Problem, SkirmishError
from skirmish.output.files import reading
from skirmish.output.folder import MANIFEST, new_folder
from skirmish.scenario import bundled
from skirmish.scenario.document import read_document
from skirmish.scenario.spelling import quoted
from skirmish.scenario.text import with_ending

Json = dict[str, Any]
GAMES, PARTIES, RESULTS = "games", "parties", "results"
MOST_FILES = 300


class Missing(BadInput):
    """There is no such scenario, game or screen."""


class Shelf:
    def __init__(self, folder: Path, first: Path | None = None) -> None:
        """`first` is a file that is offered whatever it is called."""
        self.folder, self._first = folder.resolve(), first

    def files(self) -> dict[str, Path]:
        own = {self.key_of(path): path for path in islice(self._own(), MOST_FILES)}
        return own | {f"bundled/{name}": bundled.folder() / f"{name}.yaml" for name in bundled.names()}

    def _own(self) -> Iterator[Path]:
        """In the folder and those directly inside it, but for stored results and parties."""
        if self._first:
            yield self.folder / self._first.name
        for folder in (self.folder, *filter(Path.is_dir, _listed(self.folder))):
            apart = folder.resolve() == bundled.folder() or folder.name == PARTIES or (folder / MANIFEST).exists()
            if folder == self.folder or not apart:
                yield from self._yaml_in(folder)

    def _yaml_in(self, folder: Path) -> Iterator[Path]:
        return (path for path in _listed(folder) if path.suffix.lower() in (".yaml", ".yml") and self._holds(path))

    def parties(self) -> list[Path]:
        return list(islice(self._yaml_in(self.folder / PARTIES), MOST_FILES))

    def key_of(self, path: Path) -> str:
        return f"folder/{path.relative_to(self.folder).as_posix()}"

    def _holds(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.folder)

    def scenarios(self) -> list[Json]:
        return [{"id": key, "name": key.partition("/")[2]} | self._about(path) for key, path in self.files().items()]

    def _about(self, path: Path) -> Json:
        try:
            document = read_document(path)
        except BadInput as error:
            return {"problems": self.told(error)}
        title, description = (document.tree.get(key) for key in ("title", "description"))
        return {
            "title": title if title and isinstance(title, str) else document.name,
            "description": " ".join(description.split()) if isinstance(description, str) else "",
        }

    def told(self, error: SkirmishError) -> list[str]:
        """With files named as they are from the folder."""
        inside = str(self.folder / "_")[:-1]
        return [str(problem).removeprefix(inside) for problem in error.problems]

    def file(self, key: str) -> Path:
        if (path := self.files().get(key)) is None:
            raise Missing(Problem(f"There is no scenario {quoted(key)} here.", "Choose one from the list."))
        return path

    def own_file(self, key: str) -> Path:
        """One that may be changed, with any link followed."""
        if not key.startswith("folder/"):
            raise Missing(Problem("Only a scenario in your own folder can be changed.", "Edit a copy."))
        return self.file(key).resolve()

    def scenario(self, key: str, variant: str) -> Scenario:
        return Scenario(read_document(self.file(key)).variant(variant))

    def report(self, name: str) -> str:
        files = {folder.name: folder / "report.html" for folder in _listed(self.folder / RESULTS)}
        if name not in files or not self._holds(files[name]):
            raise Missing(Problem(f"There is no report {quoted(name)} here."))
        with reading(files[name]):
            return files[name].read_text("utf-8")

    def game_folders(self) -> dict[str, Path]:
        found = (path for path in _listed(self.folder / GAMES) if (path / TABLE).is_file())
        return {path.name: path for path in found if self._holds(path / TABLE)}

    def games(self) -> list[Json]:
        """The last to be played comes first."""
        games = []
        for name, folder in self.game_folders().items():
            game: Json = {"id": name, "saved": (folder / TABLE).stat().st_mtime, "title": name}
            try:
                summary = read_summary(folder)
                games.append(game | {key: summary.get(key) for key in ("title", "round", "outcome")})
            except BadInput as error:
                games.append(game | {"problems": self.told(error)})
        return sorted(games, key=lambda game: -game["saved"])

    def screens(self) -> Iterator[tuple[str, str]]:
        """The key of each players' screen, and its game."""
        for name, folder in self.game_folders().items():
            with suppress(BadInput, KeyError, AttributeError):
                yield from [(str(key), name) for key in read_summary(folder)["screens"].values()]

    def own_folder(self, name: str) -> Path:
        """For games, parties or results."""
        if not self._holds(self.folder / name):
            raise BadInput(Problem("This leads out of the app's folder.", "Put a real folder in its place.", name))
        return self.folder / name

    def new_game_folder(self, name: str) -> Path:
        return new_folder(self.own_folder(GAMES), name)

    def new_results_folder(self, name: str) -> Path:
        return new_folder(self.own_folder(RESULTS), name)


def shelf_for(where: Path) -> tuple[Shelf, str]:
    """The shelf of a folder, a file or a bundled scenario, and which scenario to open."""
    if where.is_dir():
        return Shelf(where), ""
    if not where.is_file() and (found := bundled.find(str(where))):
        return Shelf(Path()), f"bundled/{found.stem}"
    file = with_ending(where).resolve()
    if not file.is_file():
        read_document(where)  # To say what there is instead.
    return Shelf(file.parent, file), f"folder/{file.name}"


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        return []
