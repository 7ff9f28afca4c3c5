"""Which terms speak for which concepts."""

from functools import reduce
from operator import add

import numpy as np
from scipy.linalg import solve
from scipy.sparse import csr_array, hstack

from semanno.progress import tracked

_RIDGE = 1.5
_LEAST_WEIGHT = 0.015
_DOCUMENTS_AT_ONCE = 8000
_CONCEPTS_AT_ONCE = 128


def term_weights(documents: csr_array, targets: csr_array) -> csr_array:
    """Terms by concepts: ridge regression for every concept, without its negligible weights.

    A large set is solved in parts whose weights are averaged, so time grows only as the set does.
    """
    count = -(-documents.shape[0] // _DOCUMENTS_AT_ONCE)
    parts = tracked(range(count), "Learning", unit="parts")
    total = reduce(add, (_solved(documents[part::count], targets[part::count]) for part in parts))
    return csr_array(total / np.float32(count))


def _solved(documents: csr_array, targets: csr_array) -> csr_array:
    size = documents.shape[0]
    kernel = np.vstack(
        [(documents[first : first + 500] @ documents.T).toarray() for first in range(0, size, 500)]
    )
    kernel[np.diag_indices(size)] += _RIDGE
    used = np.unique(targets.indices)
    duals = solve(kernel, targets[:, used].toarray(), assume_a="pos", overwrite_a=True)
    by_term, blocks = csr_array(documents.T), []
    for first in range(0, len(used), _CONCEPTS_AT_ONCE):
        weights = by_term @ duals[:, first : first + _CONCEPTS_AT_ONCE]
        blocks.append(csr_array(weights * (abs(weights) >= _LEAST_WEIGHT)))
    kept = csr_array(hstack(blocks))
    return csr_array((kept.data, used[kept.indices], kept.indptr), shape=(kept.shape[0], targets.shape[1]))
