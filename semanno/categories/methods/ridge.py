"""Ridge regression on terms and vectors together, in time that grows with the papers and no faster."""

from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from semanno.text.arrays import Vectors
from semanno.text.linear_algebra import conjugate_gradients

_TOLERANCE = 0.02
_MOST_STEPS = 100


def ridge(
    terms: csr_array, vectors: Vectors, targets: Vectors, *, penalty: float
) -> tuple[Vectors, Vectors, Vectors]:
    """The weights of terms and of dimensions, and the intercepts, for each column of `targets`.

    Conjugate gradients on the dual problem: its unknowns are the papers, which are fewer than the terms.
    """
    by_term, duals = terms.T, np.zeros_like(targets)

    def times(direction: Vectors) -> Vectors:
        image: Vectors = terms @ (by_term @ direction) + vectors @ (vectors.T @ direction)
        image += penalty * direction - image.mean(axis=0)  # Less the mean, which the intercepts take.
        return image

    for left in islice(conjugate_gradients(times, duals, targets - targets.mean(axis=0)), _MOST_STEPS):
        if (left <= _TOLERANCE**2).all():
            break
    term_weights, vector_weights = by_term @ duals, vectors.T @ duals
    return (
        term_weights,
        vector_weights,
        (targets - terms @ term_weights - vectors @ vector_weights).mean(axis=0),
    )
