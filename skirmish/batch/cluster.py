"""Workers on a Dask cluster. Each chunk carries its own scenario and map, so they need no shared disk."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, wait
from contextlib import contextmanager
from time import monotonic
from typing import Any

from skirmish.batch import fingerprints, worker
from skirmish.batch.chunks import Chunk, Harvest
from skirmish.batch.pools import Pending, packed
from skirmish.errors import BadInput, Problem
from skirmish.scenario.spelling import quoted

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
"""How long to wait for a first worker, or for another once none is left."""


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            cause = "--scheduler needs Dask, which is not installed."
            raise BadInput(Problem(cause, "Install the extra: pip install 'skirmish-sim[dask]'.")) from None
        self._address = address
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            cause = f"No Dask scheduler answers at {quoted(address)}."
            raise BadInput(Problem(cause, "Give the address that `dask scheduler` printed.")) from None
        self._executor = self._client.get_executor(pure=False)
        try:
            with self._reporting_losses():
                self.size = self._checked_threads()
        except BaseException:
            self.close()
            raise

    def _checked_threads(self) -> int:
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            cause = f"The scheduler at {quoted(self._address)} has no workers."
            raise BadInput(Problem(cause, "Start some with `dask worker ADDRESS`.")) from None
        # Only names are sent, and never code, which would crash a worker that has another Python.
        for address, found in self._client.run(worker.engine_here, on_error="return").items():
            found = found if isinstance(found, str) else "missing or too old"
            worker.check_version(f"The worker at {address}", found, fingerprints.of_engine())
        return max(2, int(sum(self._client.nthreads().values())))

    def submit(self, chunk: Chunk) -> Pending:
        # The versions go with every chunk, for any worker that joins later. Only a tactic travels as code.
        python = worker.PYTHON if chunk.matchup.tactics else None
        with self._reporting_losses():
            future = self._executor.submit(worker.play_packed, packed(chunk), fingerprints.of_engine(), python)

        def result() -> Harvest:
            with self._reporting_losses():
                manned = monotonic()
                while not (future.done() or wait([future], timeout=1).done):
                    if self._client.nthreads():
                        manned = monotonic()
                    elif monotonic() - manned > WORKER_SECONDS:
                        cause = f"The cluster at {quoted(self._address)} has no workers left."
                        raise BadInput(Problem(cause, "Start some. With --out, --resume carries on from here."))
                harvest: Harvest = future.result()
            return harvest

        return result

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _reporting_losses(self) -> Iterator[None]:
        from distributed.client import ClosedClientError

        try:
            yield
        except (CancelledError, ClosedClientError, self._dask.KilledWorker, OSError):
            cause = f"The cluster at {quoted(self._address)} lost its scheduler, or worker after worker."
            raise BadInput(Problem(cause, "See its logs. With --out, --resume carries on from here.")) from None
