"""What runs in a worker process. It imports little until it knows that it is the right version."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
from typing import TYPE_CHECKING

from skirmish.errors import BadInput, Problem

if TYPE_CHECKING:
    from skirmish.batch.chunks import Bench, Harvest

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
# A cluster's worker may have several threads, and two must never share a fight.
_own = threading.local()


def serve(parent: int, bench: "Bench | None") -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if bench:
        _own.bench = bench
    else:
        import skirmish.batch.chunks  # noqa: F401
    # What is known of a large map grows to a limit of its own. loky would take that for a leak, and start afresh.
    sys.modules["loky.process_executor"]._MAX_MEMORY_LEAK_SIZE = sys.maxsize  # type: ignore[attr-defined]
    # None of what is here already is the worker's to collect.
    gc.freeze()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    # On Windows the parent's id outlives it, and the pool's idle time-out does this job.
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


def engine_here() -> str:
    from skirmish.batch import fingerprints

    return fingerprints.of_engine()


def play_packed(packed: bytes, engine: str | None = None, python: str | None = None) -> "Harvest":
    from skirmish.batch.chunks import Bench

    if engine is not None:
        check_version("A worker", engine_here(), engine)
    if python not in (None, PYTHON):
        cause = f"A worker has Python {PYTHON}, and cannot run a tactic from this machine's Python {python}."
        raise BadInput(Problem(cause, "Use the same Python everywhere, and restart the workers."))
    if not hasattr(_own, "bench"):
        _own.bench = Bench()
    bench: Bench = _own.bench
    return bench.play(pickle.loads(packed))


def check_version(who: str, found: str, wanted: str) -> None:
    if found != wanted:
        cause = f"{who} has Skirmish {found}, and this machine has {wanted}."
        raise BadInput(Problem(cause, "Install the same version everywhere, and restart the workers."))
