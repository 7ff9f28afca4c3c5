"""The array operations that batches of text are made of."""

from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semanno.progress import tracked

Item = TypeVar("Item")
Numbers = NDArray[np.integer[Any]]
Values = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Vectors = NDArray[np.float32]


def unit_rows(vectors: Vectors) -> Vectors:
    """Each row at length one; a row of zeros stays."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))
    return vectors / np.maximum(lengths, 1e-9)[:, None]


def spread(starts: Numbers, ends: Numbers) -> tuple[Numbers, Numbers]:
    """For every number in every range: which range it is in, and the number."""
    sizes = ends - starts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(sizes))[owners]


def row_entries(matrix: csr_array, rows: Numbers) -> tuple[Numbers, Numbers]:
    """For every entry in `rows`: which of `rows` it is in, and its place in the matrix's arrays."""
    return spread(matrix.indptr[rows], matrix.indptr[rows + 1])


def entry_rows(matrix: csr_array) -> Numbers:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def places_in_group(groups: Numbers) -> Numbers:
    """0, 1, 2… within each run of equal numbers."""
    places = np.arange(len(groups))
    return places - np.maximum.accumulate(np.where(np.diff(groups, prepend=-1), places, 0))


def stable_order(keys: Numbers) -> Numbers:
    """A stable `argsort` of keys that are not negative.

    Sorting numbers is ten times as fast as sorting indices, so each key carries its index where that fits.
    """
    index_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + index_bits > 63:
        return np.argsort(keys, kind="stable")
    return np.sort(keys.astype(np.int64) << index_bits | np.arange(len(keys))) & (1 << index_bits) - 1


def best_first(groups: Numbers, values: Values | Numbers, *, count: int | None = None) -> Numbers:
    """The order by group and falling value, with at most `count` of a group. No value may be negative."""
    falling = (1 << 31) - 1 - values.astype(np.float32).view(np.int32)  # Such floats sort as their bits do.
    order = stable_order(groups.astype(np.int64) << 31 | falling)
    return order if count is None else order[places_in_group(groups[order]) < count]


def distinct(keys: Numbers) -> tuple[Numbers, Numbers]:
    """Where each different key first stands, in the order of the keys; and each key's place in that order."""
    order = stable_order(keys)
    is_first = np.diff(keys[order], prepend=-1) != 0
    places = np.empty_like(order)
    places[order] = np.cumsum(is_first) - 1
    return order[is_first], places


def find_sorted(known: Numbers, wanted: Numbers) -> tuple[Numbers, Numbers]:
    """Which of `wanted` are among the sorted `known`, and where."""
    places = np.searchsorted(known, wanted)
    found = np.flatnonzero(known.take(places, mode="clip") == wanted) if len(known) else places[:0]
    return found, places[found]


def group_max(groups: Numbers, values: Values | Numbers | Flags, count: int) -> Vectors:
    """The greatest value of each group, and at least 0."""
    greatest = np.zeros(count, dtype=np.float32)
    np.maximum.at(greatest, groups, values.astype(np.float32))
    return greatest


def strongest(matrix: csr_array, count: int) -> csr_array:
    """The `count` greatest entries of each row."""
    rows = entry_rows(matrix)
    best = best_first(rows, matrix.data, count=count)
    return csr_array(
        (matrix.data[best].astype(np.float32), (rows[best], matrix.indices[best])), shape=matrix.shape
    )


def nearest(queries: Vectors, targets: Vectors, *, count: int, floor: float) -> csr_array:
    """Each query's cosines to its `count` nearest targets, where they pass `floor`."""
    blocks = []
    step = max(1, 4_000_000 // len(targets))
    for first in tracked(range(0, len(queries), step), "Linking words and concepts", unit="blocks"):
        cosines = queries[first : first + step] @ targets.T
        places = np.divmod(np.flatnonzero(cosines > floor), len(targets))
        blocks.append(strongest(csr_array((cosines[places], places), shape=cosines.shape), count))
    return csr_array(vstack(blocks))


def paired_dots(left: Vectors, left_rows: Numbers, right: Vectors, right_rows: Numbers) -> Vectors:
    """The dot product of each left row with its right row, in steps that stay in the processor's cache."""
    dots = np.empty(len(left_rows), dtype=np.float32)
    for first in range(0, len(dots), 256):
        step = slice(first, first + 256)
        np.vecdot(left.take(left_rows[step], axis=0), right.take(right_rows[step], axis=0), out=dots[step])
    return dots


def split_by(items: list[Item], groups: Numbers, count: int) -> list[list[Item]]:
    """The items of each of `count` groups; `groups` is sorted."""
    bounds = np.searchsorted(groups, np.arange(count + 1)).tolist()
    return [items[start:end] for start, end in pairwise(bounds)]
