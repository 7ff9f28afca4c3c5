"""The units of work, and how they travel between processes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

import msgspec

from semanno.annotate.batching import batches
from semanno.papers import Paper

Item = TypeVar("Item")

_BATCHES_PER_PIECE = 3  # About 500 abstracts. Sending a piece costs Dask some milliseconds.


class Piece(list[Item]):
    """Structs of one type. They travel as MessagePack, which is several times as fast as pickling each."""

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[object, ...]]:
        return (_unpacked, (msgspec.msgpack.encode(self), type(self[0]))) if self else (Piece, ())


def pieces(papers: Iterable[Paper | str]) -> Iterator[Piece[Paper]]:
    """Where they are cut depends on the papers alone."""
    waiting = batches(papers)
    while piece := Piece(chain.from_iterable(islice(waiting, _BATCHES_PER_PIECE))):
        yield piece


def _unpacked(content: bytes, kind: Any) -> Piece[Any]:
    return Piece(msgspec.msgpack.decode(content, type=list[kind], strict=False))
