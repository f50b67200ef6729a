"""The one runner of chunks. It gives their results in order, whoever played them, and holds only a few at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from time import perf_counter

from skirmish.batch.chunks import Bench, Chunk, Harvest
from skirmish.batch.pools import LocalPool, Pending, Pool, cores, safe_to_fork
from skirmish.batch.store import ChunkStore

Progress = Callable[[int, int], None]
"""Told how many fights are done, and how many are known to be wanted."""

WORTH_WORKERS = 2.0
"""The seconds of work left that repay starting workers."""
AHEAD = 3
"""Chunks in flight for each worker."""


class Runner:
    def __init__(
        self, workers: int | None, pool: Pool | None, store: ChunkStore | None, progress: Progress | None
    ) -> None:
        self.bench = Bench()
        self._workers, self._pool, self._store, self._progress = workers, pool, store, progress
        self._done = self._wanted = self._expected = 0
        self._timed_seconds, self._timed_fights = 0.0, 0

    @property
    def done(self) -> int:
        return self._done

    def expect(self, fights: int) -> None:
        """About how many there will be in all, for a job that asks for a few at a time."""
        self._expected = fights
        self._advance(0)

    def play(self, chunks: Iterable[Chunk], fights: int) -> Iterator[tuple[Chunk, Harvest]]:
        """`fights` is how many the chunks hold."""
        self._wanted += fights
        self._advance(0)
        in_flight: deque[tuple[Chunk, Pending]] = deque()
        for chunk in chunks:
            in_flight.append((chunk, self._begin(chunk)))
            while len(in_flight) > (AHEAD * self._pool.size if self._pool else 0):
                yield self._finish(*in_flight.popleft())
        while in_flight:
            yield self._finish(*in_flight.popleft())

    def close(self) -> None:
        if self._pool:
            self._pool.close()

    def _begin(self, chunk: Chunk) -> Pending:
        if self._store and (kept := self._store.get(chunk)) is not None:
            return lambda: kept
        if self._pool is None and (size := self._workers_wanted()) > 1:
            self._pool = LocalPool(size, self.bench, safe_to_fork(chunk))
        return partial(self._kept, chunk, self._pool.submit(chunk) if self._pool else partial(self._play_here, chunk))

    def _workers_wanted(self) -> int:
        if self._workers is not None:
            return self._workers
        seconds_left = (self._in_all() - self._done) * self._timed_seconds / max(1, self._timed_fights)
        return min(cores(), round(2 * seconds_left)) if seconds_left > WORTH_WORKERS else 1

    def _play_here(self, chunk: Chunk) -> Harvest:
        if not self._timed_fights:
            # The first setting up says nothing of how long the rest will take.
            self.bench.player(chunk)
        began = perf_counter()
        harvest = self.bench.play(chunk)
        self._timed_seconds += perf_counter() - began
        self._timed_fights += chunk.count
        return harvest

    def _kept(self, chunk: Chunk, pending: Pending) -> Harvest:
        harvest = pending()
        if self._store:
            self._store.put(chunk, harvest)
        return harvest

    def _finish(self, chunk: Chunk, pending: Pending) -> tuple[Chunk, Harvest]:
        harvest = pending()
        self._advance(chunk.count)
        return chunk, harvest

    def _advance(self, fights: int) -> None:
        self._done += fights
        if self._progress:
            self._progress(self._done, self._in_all())

    def _in_all(self) -> int:
        return max(self._wanted, self._expected)
