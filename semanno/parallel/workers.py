"""Work on a stream, spread over processes, with its results in order."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Self, TypeVar

from semanno.annotate.results import AnnotatedPaper, Run
from semanno.annotate.together import Annotates
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.parallel.pieces import Piece, pieces
from semanno.parallel.pool import Pool, in_order
from semanno.vocabulary import Vocabulary

Item = TypeVar("Item")
Done = TypeVar("Done")
Stream = Callable[[Iterable[Paper]], Iterable[Done]]
"""Such as an annotator's `stream`, or a classifier's `predict`."""

MOST_JOBS = 512
_ALONE_SECONDS = 0.3
_LIGHT_SECONDS = 1  # For an item. A transformer takes longer.


class Workers:
    """`jobs` processes on this machine, or the Dask cluster at `scheduler`. Results never depend on which.

    By default, work stays in this process until it has proved long, and then goes to every core.
    `on_wait` is called before waiting for a cluster that has no worker. Use it in a `with` block.
    """

    def __init__(
        self,
        jobs: int | None = None,
        *,
        scheduler: str | None = None,
        on_wait: Callable[[], None] | None = None,
    ) -> None:
        if jobs is not None and scheduler:
            raise SemannoError("Give a number of jobs or a scheduler, not both. A cluster has its own size.")
        if jobs is not None and not 1 <= jobs <= MOST_JOBS:
            raise SemannoError(f"jobs must be from 1 to {MOST_JOBS}, not {jobs}.")
        self._jobs = jobs
        self._scheduler = scheduler
        self._on_wait = on_wait
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Any later work stays in this process."""
        if self._pool:
            self._pool.close()
        self._jobs, self._scheduler, self._pool = 1, None, None

    def stream(self, work: Stream[Done], papers: Iterable[Paper | str]) -> Iterator[Done]:
        """What `work(papers)` gives, lazily and in order, in memory that does not grow with their number."""
        return chain.from_iterable(self.map(partial(_as_piece, work), pieces(papers)))

    def spread(self, annotator: Annotates) -> Annotates:
        """The same annotator or classifier, with its `stream` running on these workers."""
        return _Spread(annotator.vocabulary, annotator.run, annotator, self)

    def map(self, work: Callable[[Item], Done], items: Iterable[Item]) -> Iterator[Done]:
        """As the built-in. `work` is pickled once, and each item should keep it busy for 50 ms or more."""
        waiting, start = iter(items), time.monotonic()
        for done, item in enumerate(waiting):
            in_hand, seconds = [item], time.monotonic() - start
            if self._scheduler and not self._pool:
                self._pool = _cluster_pool(self._scheduler, self._on_wait)
            elif not self._pool and self._jobs != 1 and done and (self._jobs or seconds > _ALONE_SECONDS):
                in_hand += islice(waiting, 1)
                if len(in_hand) > 1:  # The last item is done before a worker has started.
                    self._start_here(is_light=seconds / done < _LIGHT_SECONDS)
            if self._pool:
                yield from in_order(work, chain(in_hand, waiting), self._pool)
                return
            yield from map(work, in_hand)

    def _start_here(self, *, is_light: bool) -> None:
        from loky import cpu_count

        from semanno.parallel.local import LocalPool

        self._jobs = jobs = self._jobs or cpu_count()
        self._pool = LocalPool(jobs, is_light=is_light) if jobs > 1 else None


def _cluster_pool(address: str, on_wait: Callable[[], None] | None) -> Pool:
    from semanno.parallel.cluster import ClusterPool

    return ClusterPool(address, on_wait)


@dataclass(frozen=True)
class _Spread:
    vocabulary: Vocabulary
    run: Run
    annotator: Annotates
    workers: Workers

    def stream(self, papers: Iterable[Paper]) -> Iterator[AnnotatedPaper]:
        return self.workers.stream(self.annotator.stream, papers)


def _as_piece(work: Stream[Done], papers: Piece[Paper]) -> Piece[Done]:
    return Piece(work(papers))
