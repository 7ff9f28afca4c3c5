"""The array operations that batches of text are made of."""

from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Item = TypeVar("Item")
Numbers = NDArray[np.integer[Any]]
Values = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Vectors = NDArray[np.float32]

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing


def unit_rows(vectors: Vectors) -> Vectors:
    """Each row at length one; a row of zeros stays."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))
    return vectors / np.maximum(lengths, 1e-9)[:, None]


def projected(vectors: Vectors, matrix: Vectors) -> Vectors:
    """Unit rows of `vectors @ matrix`, each rounded the same whatever the other rows, unlike those of `@`."""
    return unit_rows(np.einsum("ij,jk->ik", vectors, matrix))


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


def starts_run(numbers: Numbers) -> Flags:
    """Whether each number differs from the one before it."""
    differs = np.ones(len(numbers), dtype=bool)
    np.not_equal(numbers[1:], numbers[:-1], out=differs[1:])
    return differs


def places_in_group(groups: Numbers) -> Numbers:
    """0, 1, 2… within each run of equal numbers."""
    starts = np.flatnonzero(starts_run(groups))
    return np.arange(len(groups)) - np.repeat(starts, np.append(starts[1:], len(groups)) - starts)


def stable_order(keys: Numbers) -> Numbers:
    """A stable `argsort` of keys that are not negative.

    Sorting numbers is ten times as fast as sorting indices, so each key carries its index where that fits.
    """
    index_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + index_bits > 63:
        return np.argsort(keys, kind="stable")
    packed = np.left_shift(keys, index_bits, dtype=np.int64)
    packed |= np.arange(len(keys))
    packed.sort()
    packed &= (1 << index_bits) - 1
    return packed


def best_first(groups: Numbers, values: Values | Numbers, *, count: int | None = None) -> Numbers:
    """The order by group and falling value, with at most `count` of a group. No value may be negative."""
    falling = (1 << 31) - 1 - values.astype(np.float32).view(np.int32)  # Such floats sort as their bits do.
    order = stable_order(groups.astype(np.int64) << 31 | falling)
    return order if count is None else order[places_in_group(groups[order]) < count]


def distinct(keys: Numbers) -> tuple[Numbers, Numbers]:
    """Where each different key first stands, in the order of the keys; and each key's place in that order."""
    order = stable_order(keys)
    is_first = starts_run(keys[order])
    places = np.empty_like(order)
    places[order] = np.cumsum(is_first, dtype=np.int32) - 1
    return order.compress(is_first), places


def find_sorted(known: Numbers, wanted: Numbers) -> tuple[Numbers, Numbers]:
    """Which of `wanted` are among the sorted `known`, and where."""
    likely = _sieved(known, wanted) if len(wanted) > max(1000, len(known) // 8) else np.arange(len(wanted))
    places = _searched(known, wanted[likely])
    found = np.flatnonzero(known.take(places, mode="clip") == wanted[likely]) if len(known) else places[:0]
    return likely[found], places[found]


def _searched(known: Numbers, wanted: Numbers) -> Numbers:
    """It pays to search in order, as the processor then guesses each step right."""
    if min(len(known), len(wanted)) < 2000:
        return np.searchsorted(known, wanted)
    order, places = np.argsort(wanted), np.empty(len(wanted), dtype=np.intp)
    places[order] = np.searchsorted(known, wanted[order])
    return places


def _sieved(known: Numbers, wanted: Numbers) -> Numbers:
    """Those of `wanted` with the hash of a known one. A binary search costs twenty times as much."""
    bits = len(known).bit_length() + 4
    known_hashes, wanted_hashes = (
        (keys.astype(np.uint64) * _GOLDEN >> 64 - bits).view(np.int64) for keys in (known, wanted)
    )
    sieve = np.zeros(1 << bits, dtype=bool)
    sieve[known_hashes] = True
    return np.flatnonzero(sieve.take(wanted_hashes))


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
