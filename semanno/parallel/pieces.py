"""The units of work, and how they travel between processes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import msgspec

from semanno.annotate.batching import batches
from semanno.papers import Paper

Item = TypeVar("Item")


class Piece(list[Item]):
    """Papers and results travel as MessagePack, which is several times as fast as pickling each."""

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[object, ...]]:
        match list(set(map(type, self))):
            case [kind] if issubclass(kind, msgspec.Struct) and kind.__module__.startswith("semanno."):
                return _unpacked, (msgspec.msgpack.encode(self), kind)
        return Piece, (list(self),)


def pieces(papers: Iterable[Paper | str]) -> Iterator[Piece[Paper]]:
    return map(Piece, batches(papers))


def _unpacked(content: bytes, kind: Any) -> Piece[Any]:
    return Piece(msgspec.msgpack.decode(content, type=list[kind], strict=False))
