"""Worker processes on this machine."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

from skirmish.batch import worker
from skirmish.batch.chunks import Bench, Chunk, Harvest
from skirmish.errors import BadInput, Problem

Pending = Callable[[], Harvest]
"""Waits for a chunk, and gives what came of it."""

_MOST_ON_WINDOWS = 60
_IDLE_SECONDS = 30


class Pool(Protocol):
    size: int

    def submit(self, chunk: Chunk) -> Pending: ...

    def close(self) -> None: ...


def cores() -> int:
    from loky import cpu_count

    return int(cpu_count())


def safe_to_fork(chunk: Chunk) -> bool:
    """A fork copies locks but not the threads that hold them, and a user's tactic might need any library's."""
    from multiprocessing import parent_process

    from psutil import Process

    if sys.platform != "linux" or chunk.matchup.tactics or parent_process():
        return False
    # The system's count, since Python's own leaves out the threads of libraries written in C.
    return bool(Process().num_threads() == 1)


def packed(chunk: Chunk) -> bytes:
    """cloudpickle is slower, but can carry a tactic written in a notebook or as a lambda."""
    chunk = replace(chunk, matchup=chunk.matchup.light())
    if not chunk.matchup.tactics:
        return pickle.dumps(chunk)
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(chunk))
    except Exception as error:
        cause = f"A tactic cannot be sent to another process: {error}."
        raise BadInput(Problem(cause, "Keep files, locks and the like out of it, or give workers=1.")) from None


class LocalPool:
    """No worker runs `__main__` again, so scripts need no guard on any system.

    A forked worker takes over `bench` and is ready at once. Any other has to import Skirmish and prepare its tables.
    """

    def __init__(self, size: int, bench: Bench, forked: bool) -> None:
        from multiprocessing import get_context

        from loky import ProcessPoolExecutor

        self.size = min(size, _MOST_ON_WINDOWS) if os.name == "nt" else size
        with _deaf_to_ctrl_c():
            self._executor = ProcessPoolExecutor(
                self.size,
                timeout=_IDLE_SECONDS if os.name == "nt" else None,
                context=get_context("fork") if forked else None,
                initializer=worker.serve,
                initargs=(os.getpid(), bench if forked else None),
                env={"OPENBLAS_NUM_THREADS": "1"},
            )
            # The first task starts them all.
            self._executor.submit(int)

    def submit(self, chunk: Chunk) -> Pending:
        with _reporting_deaths():
            future = self._executor.submit(worker.play_packed, packed(chunk))

        def result() -> Harvest:
            with _reporting_deaths():
                while True:
                    # On Windows, Ctrl-C cannot break a wait that has no time-out.
                    try:
                        future.exception(timeout=0.25)
                    except TimeoutError:
                        continue
                    harvest: Harvest = future.result()
                    return harvest

        return result

    def close(self) -> None:
        with _deaf_to_ctrl_c():
            self._executor.shutdown(kill_workers=True)


@contextmanager
def _reporting_deaths() -> Iterator[None]:
    from loky import BrokenProcessPool

    try:
        yield
    except BrokenProcessPool:
        cause = "A worker process stopped without warning, perhaps for want of memory."
        raise BadInput(Problem(cause, "Try fewer --workers. With --out, --resume carries on from here.")) from None


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers inherit this as they start, so none prints a traceback before it can protect itself."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
