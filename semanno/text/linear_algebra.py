"""What fitting weights to bags of words takes."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.sparse import csr_array

from semanno.text.arrays import Vectors, entry_rows


def conjugate_gradients(
    times: Callable[[Vectors], Vectors], solution: Vectors, residual: Vectors, *, scale: Vectors | float = 1
) -> Iterator[Vectors]:
    """Improves `solution` and its `residual` in place, a step at a time. SciPy's takes only one column.

    `times` multiplies by the matrix, and `scale` is the preconditioner. Each step yields every column's
    squared residual, as a share of that at the start.
    """
    direction = residual * scale
    size = first_size = (residual * direction).sum(axis=0)
    while True:
        image = times(direction)
        step = size / ((direction * image).sum(axis=0) + 1e-12)
        solution += step * direction
        residual -= step * image
        size, previous = (residual**2 * scale).sum(axis=0), size
        direction = residual * scale + size / (previous + 1e-12) * direction
        yield size / (first_size + 1e-12)


def unit_bags(bags: csr_array) -> csr_array:
    """Each row at length one. The entries keep their order."""
    lengths = np.sqrt(_with_values(bags, bags.data**2).sum(axis=1))
    return _with_values(bags, bags.data * (1 / np.maximum(lengths, 1e-6))[entry_rows(bags)])


def _with_values(bags: csr_array, values: Vectors) -> csr_array:
    return csr_array((values, bags.indices, bags.indptr), shape=bags.shape)
