"""What `Workers` needs of the processes behind it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from semanno.parallel.parcel import Work


class Promise(Protocol):
    def done(self) -> bool: ...

    def result(self) -> bytes: ...


Submit = Callable[[bytes], Promise]
"""From a pickled item to its pickled result."""


class Pool(Protocol):
    def size(self) -> int:
        """How many items it can work on at once, just now."""

    def doing(self, work: Work) -> AbstractContextManager[Submit]:
        """`work` is sent once. In the block, a failure of the pool itself becomes a `SemannoError`."""

    def close(self) -> None: ...
