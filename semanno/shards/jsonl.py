"""Rows as gzipped JSON Lines. Gzip's members can be joined, so each worker compresses its own."""

import gzip
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from msgspec import Struct

from semanno.shards.rows import Row

SUFFIX = ".jsonl.gz"


def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=1, mtime=0)


def packed(rows: list[dict[str, object]], _kind: type[Struct]) -> bytes:
    return gzipped(msgspec.json.Encoder().encode_lines(rows))


def write(parts: Iterable[bytes], _kind: type[Struct], out: BinaryIO) -> None:
    out.writelines(parts)


def read(path: Path, rows_per_part: int) -> Iterator[bytes]:
    with gzip.open(path) as lines:
        while part := b"".join(islice(lines, rows_per_part)):
            yield part


def rows_in(part: bytes) -> list[Any]:
    return msgspec.json.Decoder(Row).decode_lines(part)
