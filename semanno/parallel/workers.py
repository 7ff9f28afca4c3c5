"""Work on a stream, spread over processes, with its results in order."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Self, TypeVar

from semanno.annotate.results import AnnotatedPaper, Run
from semanno.annotate.together import Annotates
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.parallel.pieces import Piece, pieces
from semanno.vocabulary import Vocabulary

if TYPE_CHECKING:
    from semanno.parallel.pool import Pool, Promise, Submit

Item = TypeVar("Item")
Done = TypeVar("Done")
Stream = Callable[[Iterable[Paper]], Iterable[Done]]
"""Such as an annotator's `stream`, or a classifier's `predict`."""

MOST_JOBS = 512
_ALONE_SECONDS = 0.5  # About what it takes to start the workers.
_AHEAD_PER_WORKER = 3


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
        waiting, is_optional = iter(items), self._jobs is None and not self._scheduler
        if is_optional and not self._pool:
            deadline = time.monotonic() + _ALONE_SECONDS
            yield from _alone(work, waiting, until=lambda: time.monotonic() > deadline)
        if (first := next(waiting, None)) is None:
            return
        waiting = chain([first], waiting)
        if not (pool := self._started()):
            yield from map(work, waiting)
            return
        with pool.doing(work) as submit:
            if is_optional:
                trial = submit(pickle.dumps(first))  # Its answer only tells that the workers have started.
                yield from _alone(work, waiting, until=trial.done)
            yield from _in_order(submit, waiting, pool)

    def _started(self) -> "Pool | None":
        """None if this process is the only one."""
        if self._pool is None and self._scheduler:
            from semanno.parallel.cluster import ClusterPool

            self._pool = ClusterPool(self._scheduler, self._on_wait)
        elif self._pool is None and self._jobs != 1:
            from loky import cpu_count

            from semanno.parallel.local import LocalPool

            jobs = self._jobs or cpu_count()
            self._pool = LocalPool(jobs) if jobs > 1 else None
        return self._pool


@dataclass(frozen=True)
class _Spread:
    vocabulary: Vocabulary
    run: Run
    annotator: Annotates
    workers: Workers

    def stream(self, papers: Iterable[Paper]) -> Iterator[AnnotatedPaper]:
        return self.workers.stream(self.annotator.stream, papers)


def _alone(
    work: Callable[[Item], Done], items: Iterator[Item], *, until: Callable[[], bool]
) -> Iterator[Done]:
    for item in items:
        yield work(item)
        if until():
            return


def _in_order(submit: "Submit", items: Iterable[Item], pool: "Pool") -> Iterator[Done]:
    under_way: deque[Promise] = deque()
    for item in items:
        under_way.append(submit(pickle.dumps(item)))
        while under_way and (under_way[0].done() or len(under_way) > _AHEAD_PER_WORKER * pool.size()):
            yield pickle.loads(under_way.popleft().result())
    while under_way:
        yield pickle.loads(under_way.popleft().result())


def _as_piece(work: Stream[Done], papers: Piece[Paper]) -> Piece[Done]:
    return Piece(work(papers))
