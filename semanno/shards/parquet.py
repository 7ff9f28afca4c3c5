"""Rows as Parquet, with nested columns for authors and topics."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from msgspec import Struct, inspect

from semanno.errors import needs_extra
from semanno.shards.rows import Row

with needs_extra("parquet", "Parquet"):
    import pyarrow as arrow
    import pyarrow.parquet as parquet

SUFFIX = ".parquet"

_PARTS_PER_ROW_GROUP = 20
_PLAIN_TYPES = {
    inspect.BoolType: arrow.bool_(),
    inspect.FloatType: arrow.float64(),
    inspect.IntType: arrow.int32(),
    inspect.LiteralType: arrow.string(),
    inspect.StrType: arrow.string(),
}


def packed(rows: list[dict[str, object]], kind: type[Struct]) -> arrow.RecordBatch:
    return arrow.RecordBatch.from_pylist(msgspec.to_builtins(rows), _schema(kind))


def write(parts: Iterable[arrow.RecordBatch], kind: type[Struct], out: BinaryIO) -> None:
    waiting = iter(parts)
    with parquet.ParquetWriter(out, _schema(kind), compression="zstd") as writer:
        while group := list(islice(waiting, _PARTS_PER_ROW_GROUP)):
            writer.write_table(arrow.Table.from_batches(group))


def read(path: Path, rows_per_part: int) -> Iterator[arrow.RecordBatch]:
    with parquet.ParquetFile(path) as file:
        yield from file.iter_batches(rows_per_part)


def rows_in(part: arrow.RecordBatch) -> list[Any]:
    return msgspec.convert(part.to_pylist(maps_as_pydicts="lossy"), list[Row])  # type: ignore[valid-type]


@cache
def _schema(kind: type[Struct]) -> arrow.Schema:
    return arrow.schema(_arrow_type(inspect.type_info(kind)))


def _arrow_type(kind: inspect.Type) -> arrow.DataType:
    match kind:
        case inspect.StructType(fields=fields):
            return arrow.struct([(field.name, _arrow_type(field.type)) for field in fields])
        case inspect.CollectionType(item_type=item):
            return arrow.list_(_arrow_type(item))
        case inspect.DictType(key_type=key, value_type=value):
            return arrow.map_(_arrow_type(key), _arrow_type(value))
        case inspect.UnionType(types=(present, inspect.NoneType())):
            return _arrow_type(present)
    return _PLAIN_TYPES[type(kind)]
