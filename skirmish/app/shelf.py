"""The scenarios and games that the app offers. A browser can choose among them, and can name no other file."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from skirmish.api import Scenario
from skirmish.app.saved import TABLE, read_summary
from skirmish.errors import BadInput, Problem, SkirmishError
from skirmish.output.folder import MANIFEST, new_folder
from skirmish.scenario import bundled
from skirmish.scenario.document import read_document
from skirmish.scenario.spelling import quoted
from skirmish.scenario.text import with_ending

Json = dict[str, Any]
GAMES = "games"
MOST_FILES = 300


class Missing(BadInput):
    """There is no such scenario, game or screen."""


class Shelf:
    def __init__(self, folder: Path, first: Path | None = None) -> None:
        """`first` is a file that is offered whatever it is called."""
        self.folder, self._first = folder.resolve(), first

    def files(self) -> dict[str, Path]:
        own = {f"folder/{path.relative_to(self.folder).as_posix()}": path for path in islice(self._own(), MOST_FILES)}
        return own | {f"bundled/{name}": bundled.folder() / f"{name}.yaml" for name in bundled.names()}

    def _own(self) -> Iterator[Path]:
        """In the folder and those directly inside it, but for stored results."""
        if self._first:
            yield self.folder / self._first.name
        for folder in (self.folder, *filter(Path.is_dir, _listed(self.folder))):
            if folder == self.folder or not (folder.resolve() == bundled.folder() or (folder / MANIFEST).exists()):
                files = (path for path in _listed(folder) if path.suffix.lower() in (".yaml", ".yml"))
                yield from filter(self._holds, files)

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

    def scenario(self, key: str, variant: str) -> Scenario:
        if (path := self.files().get(key)) is None:
            raise Missing(Problem(f"There is no scenario {quoted(key)} here.", "Choose one from the list."))
        return Scenario(read_document(path).variant(variant))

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

    def new_game_folder(self, name: str) -> Path:
        if not self._holds(self.folder / GAMES):
            raise BadInput(Problem("This leads out of the app's folder.", "Put a real folder in its place.", GAMES))
        return new_folder(self.folder / GAMES, name)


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
