"""What runs in a worker process. It imports little until it knows that it is the right version."""

import gc
import os
import pickle
import signal
import threading
import time
from typing import TYPE_CHECKING

from skirmish.errors import BadInput, Problem

if TYPE_CHECKING:
    from skirmish.batch.chunks import Bench, Harvest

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
    # loky looks for rubbish as often as every second, and none of what is here already is the worker's to collect.
    gc.freeze()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    # On Windows the parent's id outlives it, and the pool's idle time-out does this job.
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


def play_packed(packed: bytes, engine: str | None = None) -> "Harvest":
    from skirmish.batch import fingerprints
    from skirmish.batch.chunks import Bench

    if engine is not None:
        check_version("A worker", fingerprints.of_engine(), engine)
    if not hasattr(_own, "bench"):
        _own.bench = Bench()
    bench: Bench = _own.bench
    return bench.play(pickle.loads(packed))


def check_version(who: str, found: str, wanted: str) -> None:
    if found != wanted:
        cause = f"{who} has Skirmish {found}, and this machine has {wanted}."
        raise BadInput(Problem(cause, "Install the same version everywhere, and restart the workers."))
