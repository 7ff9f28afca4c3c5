"""Feeding a pool of workers, so that none waits and little is read ahead."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeVar

from semanno.progress import watched

Item = TypeVar("Item")
Done = TypeVar("Done")
Work = Callable[[Any], Any]

AHEAD_PER_WORKER = 3


class Promise(Protocol):
    def done(self) -> bool: ...

    def result(self) -> bytes: ...


Submit = Callable[[bytes], Promise]
"""Has a worker call `answer`."""


class Pool(Protocol):
    def size(self) -> int:
        """How many items it can work on at once, just now."""

    def wants_help(self, unfinished: int) -> bool:
        """Whether this process should do the next item itself, when the workers have so many in hand."""

    def doing(self, work: Work) -> AbstractContextManager[Submit]:
        """`work` is sent once. In the block, a failure of the pool itself becomes a `SemannoError`."""

    def close(self) -> None: ...


def answer(work: Work, item: bytes) -> bytes:
    """In a worker. Both ways it is a pickle, so that a scheduler in between has nothing to unpack."""
    with watched(lambda *_: None):
        return pickle.dumps(work(pickle.loads(item)))


def in_order(work: Callable[[Item], Done], items: Iterable[Item], pool: Pool) -> Iterator[Done]:
    # A worker's promise, or else what this process has done itself.
    queue: deque[tuple[Promise | None, Any]] = deque()

    def first() -> Done:
        promise, own = queue.popleft()
        result: Done = pickle.loads(promise.result()) if promise else own
        return result

    with pool.doing(work) as submit:
        for item in items:
            if pool.wants_help(sum(not promise.done() for promise, _ in queue if promise)):
                queue.append((None, work(item)))
            else:
                queue.append((submit(pickle.dumps(item)), None))
            most = (pool.size() + 2) * AHEAD_PER_WORKER
            while queue and (len(queue) > most or (promise := queue[0][0]) is None or promise.done()):
                yield first()
        while queue:
            yield first()
