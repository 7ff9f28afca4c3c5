"""Progress, as bars on standard error or as calls to a watcher."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[str, int, int, str], None]
"""It gets the task, how much is done, the total or else 0, and their unit. To stop the work, it raises."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_QUIET_SECONDS = 1
_ESTIMATE_BAR = "{desc}: {percentage:3.0f}%|{bar}| {n:,}{unit}, {rate_noinv_fmt}, about {remaining} left"


class Gauged(chain[Item]):
    """Items whose number is not known, from a source that knows what share of it has been used."""

    share: Callable[[], float]
    """From 0 to 1, or always 0 if it cannot be told."""


def gauged(items: Iterable[Item], share: Callable[[], float]) -> Gauged[Item]:
    result = Gauged(items)
    result.share = share
    return result


def tracked(items: Iterable[Item], task: str, *, unit: str, total: int | None = None) -> Iterable[Item]:
    """`items`, with a bar once they have taken a second. A log file gets an update every ten."""
    total, watcher = total or (len(items) if isinstance(items, Sized) else 0), _watcher.get()
    return _reported(items, watcher, task, unit, total) if watcher else _shown(items, task, unit, total)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """This thread's progress goes to `watcher`, and not to bars."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def _shown(items: Iterable[Item], task: str, unit: str, total: int) -> Iterator[Item]:
    waiting, start, done = iter(items), time.monotonic(), 0
    for done, item in enumerate(waiting, 1):  # noqa: B007
        yield item
        if time.monotonic() - start > _QUIET_SECONDS:
            break
    else:
        return
    from tqdm import tqdm  # Only now: it would add a tenth to a short command.

    class Bar(tqdm):  # type: ignore[type-arg]
        def __str__(self) -> str:
            if isinstance(items, Gauged) and (share := items.share()):
                self.total, self.bar_format = max(self.n, round(self.n / share)), _ESTIMATE_BAR
            return super().__str__()

    interval = 0.2 if sys.stderr.isatty() else 10
    yield from Bar(
        waiting,
        task,
        total or None,
        unit=f" {unit}",
        initial=done,
        mininterval=interval,
        delay=0.1,
        leave=False,
    )


def _reported(items: Iterable[Item], watcher: Watcher, task: str, unit: str, total: int) -> Iterator[Item]:
    for done, item in enumerate(items):
        watcher(task, done, total, unit)
        yield item
