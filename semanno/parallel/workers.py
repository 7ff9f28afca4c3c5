"""Work on a stream, spread over processes, with its results in order."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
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
    `on_wait` is called before waiting for a cluster's first worker. Close it, or use it in a `with` block.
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
        if self._pool:
            self._pool.close()
        self._pool = None

    def stream(self, work: Stream[Done], papers: Iterable[Paper | str]) -> Iterator[Done]:
        """What `work(papers)` gives, lazily and in order, in memory that does not grow with their number."""
        return chain.from_iterable(self.map(partial(_as_piece, work), pieces(papers)))

    def spread(self, annotator: Annotates) -> Annotates:
        """The same annotator or classifier, with its `stream` running on these workers."""
        return _Spread(annotator.vocabulary, annotator.run, annotator, self)

    def map(self, work: Callable[[Item], Done], items: Iterable[Item]) -> Iterator[Done]:
        """As the built-in. `work` is pickled once, and each item should keep it busy for 50 ms or more."""
        waiting = iter(items)
        if not (self._pool or self._scheduler):
            yield from self._alone(work, waiting)
        for first in waiting:
            pool = self._pool = self._pool or self._cluster()
            yield from in_order(work, chain([first], waiting), pool)

    def _alone(self, work: Callable[[Item], Done], items: Iterator[Item]) -> Iterator[Done]:
        """Until there is a pool. The first items show how heavy the work is."""
        start, jobs = time.monotonic(), self._jobs
        for count, item in enumerate(items):
            spent = time.monotonic() - start
            if count and jobs != 1 and (jobs or spent > _ALONE_SECONDS):
                from loky import cpu_count

                from semanno.parallel.local import LocalPool

                if (jobs := jobs or cpu_count()) > 1:
                    self._pool = LocalPool(jobs, is_light=spent / count < _LIGHT_SECONDS)
            yield work(item)
            if self._pool:
                return

    def _cluster(self) -> Pool:
        from semanno.parallel.cluster import ClusterPool

        assert self._scheduler
        return ClusterPool(self._scheduler, self._on_wait)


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
