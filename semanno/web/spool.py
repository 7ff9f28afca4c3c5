"""Room for what may be large: in memory while it is small, then in a file that has no name."""

import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, Generic, TypeVar, cast

import msgspec

from semanno.graph.sparql import MEGABYTE

Item = TypeVar("Item")


class _ScratchFile(SpooledTemporaryFile[bytes]):
    def writelines(self, lines: Iterable[Any]) -> None:
        """Python's own leaves memory only after the last line."""
        for line in lines:
            self.write(line)


def scratch_file() -> BinaryIO:
    return cast(BinaryIO, _ScratchFile(MEGABYTE))


class Spool(Generic[Item]):
    """A fixed list that takes eight bytes of memory for each item. Thread-safe."""

    def __init__(self, shape: type[Item], items: Iterable[Item]) -> None:
        self._file, self._lock = scratch_file(), threading.Lock()
        weakref.finalize(self, self._file.close)
        self._decode = msgspec.msgpack.Decoder(shape).decode
        sizes = map(self._file.write, map(msgspec.msgpack.encode, items))
        self._bounds = array("Q", accumulate(sizes, initial=0))

    @property
    def size(self) -> int:
        """In bytes."""
        return self._bounds[-1]

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, number: int) -> Item:
        start, end = self._bounds[number], self._bounds[number + 1]
        with self._lock:
            self._file.seek(start)
            content = self._file.read(end - start)
        return self._decode(content)

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))
