"""Keeping a folder of results to one writer at a time. The system lets go of the lock if its holder is killed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from skirmish.errors import BadInput, Problem
from skirmish.output.files import writing

LOCK = ".skirmish.lock"
PATIENCE = 1.0
"""Seconds: enough for a fight to be saved, or for the workers of a killed job to notice."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(folder / LOCK, timeout=PATIENCE)
    with writing(folder):
        try:
            lock.acquire()
        except Timeout:
            cause = "Another Skirmish job is still running in this folder."
            raise BadInput(Problem(cause, "Wait for it to finish, or stop it.", str(folder))) from None
    try:
        yield
    finally:
        # Only its holder may remove the file. Windows forbids that, and there the library removes it afterwards.
        with suppress(OSError):
            (folder / LOCK).unlink()
        lock.release()


def refuse_if_running(folder: Path) -> None:
    if (folder / LOCK).exists():
        with locked(folder):
            pass
