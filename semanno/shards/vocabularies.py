"""The vocabularies travel with the shards, so that another machine can load them."""

import gzip
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec

from semanno.shards.jsonl import gzipped
from semanno.vocabulary import Concept, Deprecated, Scheme, Vocabulary

FILE_NAME = "vocabularies.json.gz"


class _Stored(msgspec.Struct):
    name: str
    scheme: Scheme
    digest: str
    concepts: Sequence[Concept]
    deprecated: Sequence[Deprecated]
    notes: Sequence[str] = ()


def write(vocabularies: Sequence[Vocabulary], out: BinaryIO) -> None:
    stored = [_Stored(v.name, v.scheme, v.digest, v.concepts, v.deprecated, v.notes) for v in vocabularies]
    out.write(gzipped(msgspec.json.encode(stored)))


def read(path: Path) -> list[Vocabulary]:
    stored = msgspec.json.decode(gzip.decompress(path.read_bytes()), type=list[_Stored])
    return [
        Vocabulary(v.name, v.scheme, v.concepts, v.digest, deprecated=v.deprecated, notes=v.notes)
        for v in stored
    ]
