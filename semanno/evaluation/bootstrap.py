"""How far a figure could move with another sample of papers."""

from collections.abc import Callable, Mapping

import numpy as np
from msgspec import Struct

from semanno.text.arrays import Values

_RESAMPLES = 1000


class Estimate(Struct, frozen=True):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


def bootstrap(per_paper: Values, measures: Callable[[Values], Mapping[str, float]]) -> dict[str, Estimate]:
    """`measures` of the mean of the rows, with percentile intervals. The same rows give the same result."""
    random, count = np.random.default_rng(0), len(per_paper)
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(_RESAMPLES))
    resampled = [list(measures(times @ per_paper / count).values()) for times in draws]
    intervals = np.percentile(resampled, [2.5, 97.5], axis=0).T.tolist()
    figures = measures(per_paper.mean(axis=0))
    return {
        name: Estimate(float(value), *interval)
        for (name, value), interval in zip(figures.items(), intervals, strict=True)
    }
