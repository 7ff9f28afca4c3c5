"""Dataclasses of arrays as folders of plain files, which are memory-mapped when read."""

import dataclasses
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec
import numpy as np
from scipy.sparse import csr_array

Stored = TypeVar("Stored")
_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


def save(value: Any, path: Path) -> None:
    if isinstance(value, np.ndarray | tuple):
        np.save(path.with_suffix(".npy"), np.ascontiguousarray(value))
    elif isinstance(value, list | bool):
        path.with_suffix(".json").write_bytes(msgspec.json.encode(value))
    else:
        path.mkdir()
        parts = _SPARSE_PARTS if isinstance(value, csr_array) else [f.name for f in dataclasses.fields(value)]
        for part in parts:
            save(getattr(value, part), path / part)


def load(kind: type[Stored], path: Path) -> Stored:
    return kind(**{name: _load_field(hint, path / name) for name, hint in get_type_hints(kind).items()})


def _load_field(kind: Any, path: Path) -> Any:
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        return load(kind, path)
    if kind is csr_array:
        data, indices, indptr, shape = (_load_field(np.ndarray, path / part) for part in _SPARSE_PARTS)
        return csr_array((data, indices, indptr), shape=tuple(shape))
    if kind in (list[str], bool):
        return msgspec.json.decode(path.with_suffix(".json").read_bytes())
    return np.asarray(
        np.load(path.with_suffix(".npy"), mmap_mode="r")
    )  # Indexing a `memmap` itself is slower.
