"""Ridge regression on terms and vectors together, in time that grows with the papers and no faster."""

import numpy as np
from scipy.sparse import csr_array

from semanno.text.arrays import Vectors

_TOLERANCE = 0.02
_MOST_STEPS = 100


def ridge(
    terms: csr_array, vectors: Vectors, targets: Vectors, *, penalty: float
) -> tuple[Vectors, Vectors, Vectors]:
    """The weights of terms and of dimensions, and the intercepts, for each column of `targets`.

    Conjugate gradients on the dual problem: its unknowns are the papers, which are fewer than the terms.
    """
    residual = targets - targets.mean(axis=0)
    duals, direction = np.zeros_like(residual), residual.copy()
    size = (residual**2).sum(axis=0)
    small = _TOLERANCE**2 * size
    by_term = terms.T
    for _ in range(_MOST_STEPS):
        if (size <= small).all():
            break
        image = terms @ (by_term @ direction) + vectors @ (vectors.T @ direction)
        image += penalty * direction - image.mean(axis=0)  # Less the mean, which the intercepts take.
        step = size / ((direction * image).sum(axis=0) + 1e-12)
        duals += step * direction
        residual -= step * image
        size, previous = (residual**2).sum(axis=0), size
        direction = residual + size / (previous + 1e-12) * direction
    term_weights, vector_weights = by_term @ duals, vectors.T @ duals
    return (
        term_weights,
        vector_weights,
        (targets - terms @ term_weights - vectors @ vector_weights).mean(axis=0),
    )
