"""Progress, as bars on standard error or as calls to a watcher."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
Watcher = Callable[[str, int, int, str], None]
"""It gets the task, how much is done, the total or else 0, and their unit. To stop the work, it raises."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def tracked(items: Iterable[Item], task: str, *, unit: str, total: int | None = None) -> Iterable[Item]:
    """`items`, with a bar once they have taken a second. A log file gets an update every ten."""
    if watcher := _watcher.get():
        return _reported(items, watcher, task, unit, total or (len(items) if isinstance(items, Sized) else 0))
    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(items, desc=task, unit=f" {unit}", total=total, delay=1, mininterval=interval, leave=False)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """This thread's progress goes to `watcher`, and not to bars."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def _reported(items: Iterable[Item], watcher: Watcher, task: str, unit: str, total: int) -> Iterator[Item]:
    for done, item in enumerate(items):
        watcher(task, done, total, unit)
        yield item
