"""Keeping what is slow to make from a catalogue, for as long as the catalogue stays the same."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

Kept = TypeVar("Kept")


class Latest(Generic[Kept]):
    """The things made for the last few keys. Threads that want one meanwhile wait rather than make it too."""

    def __init__(self, kept: int = 1) -> None:
        self._lock = Lock()
        self._most = kept
        self._kept: dict[Hashable, Kept] = {}

    def get(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        with self._lock:
            if key not in self._kept:
                self._kept = dict([*self._kept.items(), (key, make())][-self._most :])
            return self._kept[key]
