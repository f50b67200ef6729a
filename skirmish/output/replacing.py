"""Writing a folder of results so that earlier ones stay until the new are whole, and the two are never mixed.

    with new_results(out, manifest.files, overwrite) as folder:
        write_folder(folder, manifest, document, battlefield)      # then the files of its own kind

Results that are to replace others grow in a folder inside `out`. Renaming that folder marks them whole, and from then
on whoever next opens `out` can finish moving them into place.
"""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from skirmish.errors import BadInput, Problem
from skirmish.output.files import writing
from skirmish.output.folder import MANIFEST, claim_folder, make_folder, remove_chunks, remove_results
from skirmish.output.lock import locked

UNFINISHED, FINISHED = "skirmish-unfinished", "skirmish-finished"


@contextmanager
def new_results(out: Path, files: Iterable[str], overwrite: bool) -> Iterator[Path]:
    """Gives the folder to write in, for results that are not worth resuming."""
    with held(out):
        folder = begin(out, files, overwrite)
        try:
            yield folder
        except BaseException:
            abandon(folder, out)
            raise
        finish(folder, out)


@contextmanager
def held(out: Path) -> Iterator[None]:
    """Keep other writers out. A folder that was made only for this is not left behind empty."""
    with writing(out):
        is_new = not out.exists()
    make_folder(out)
    try:
        with locked(out):
            _move_into_place(out)
            yield
    finally:
        if is_new:
            with suppress(OSError):
                out.rmdir()


def begin(out: Path, files: Iterable[str], overwrite: bool) -> Path:
    """Where to write `files`, while `out` is held."""
    claim_folder(out, "", files := tuple(files), overwrite)
    if not (out / MANIFEST).exists():
        return out
    with writing(folder := out / UNFINISHED):
        _clear(folder)
    return claim_folder(folder, "", files)


def _clear(folder: Path) -> None:
    """Of unfinished results. Someone may have kept a file of their own with them."""
    if folder.is_symlink():
        raise BadInput(Problem("This is a link, where new results must grow.", "Move it.", str(folder)))
    for draft in folder.rglob(".*.part"):
        draft.unlink()
    remove_chunks(folder)
    remove_results(folder)


def abandon(folder: Path, out: Path) -> None:
    """Leave `out` as it was before `begin`."""
    with suppress(OSError, BadInput):
        if folder == out:
            remove_chunks(out)
            remove_results(out)
        else:
            _clear(folder)
            folder.rmdir()


def finish(folder: Path, out: Path) -> None:
    if folder != out:
        with writing(folder):
            folder.rename(out / FINISHED)
        _move_into_place(out)


def _move_into_place(out: Path) -> None:
    if not (new := out / FINISHED).is_dir() or new.is_symlink():
        return
    try:
        if (new / MANIFEST).exists():
            names = [path.relative_to(new).as_posix() for path in new.rglob("*") if path.is_file()]
            claim_folder(out, "", names, overwrite=True)
            remove_results(out)
            for name in sorted(names, key=lambda name: name == MANIFEST):
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).replace(out / name)
        shutil.rmtree(new)
    except OSError as error:
        cause = f"This cannot be replaced: {(error.strerror or str(error)).lower()}. The new results wait in {new}."
        remedy = "Close any program that has it open, and give the folder to `skirmish report`."
        raise BadInput(Problem(cause, remedy, str(error.filename or out))) from None
    except BadInput as error:
        remedy = f"The new results wait in {new}. Move what is in their way, and give the folder to `skirmish report`."
        raise BadInput(Problem(error.problems[0].cause, remedy, str(out))) from None


def settle(folder: Path) -> None:
    """Finish a replacement that was cut short."""
    if (folder / FINISHED).exists():
        with locked(folder):
            _move_into_place(folder)


@contextmanager
def unchanged(folder: Path) -> Iterator[None]:
    """For reading results. It takes no lock, so that many can read at once, even from a read-only folder."""
    settle(folder)
    before = _identity(folder)
    yield
    if _identity(folder) != before or (folder / FINISHED).exists():
        raise BadInput(Problem("These results were replaced while they were being read.", "Try again.", str(folder)))


def _identity(folder: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = (folder / MANIFEST).stat()
        return status.st_ino, status.st_mtime_ns
    return None
