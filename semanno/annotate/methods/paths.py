"""How far apart a paper's topics are in the hierarchy."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from semanno.text.arrays import Numbers, row_entries, spread, stable_order

_MOST_STEPS_UP = 4
FAR = 2 * _MOST_STEPS_UP + 1
"""The length given to a path that does not exist, or leads higher than that."""


class Pairs(NamedTuple):
    """Every two topics of one paper, the earlier on the left, with the number of links between them."""

    left: Numbers
    right: Numbers
    lengths: Numbers


class Paths:
    """A path leads up to a concept that is above both topics, or is one of them, and down again."""

    def __init__(self, parents: csr_array) -> None:
        reached = csr_array(eye_array(parents.shape[0], dtype=bool))
        self._spare_steps = reached.astype(np.int8)
        for _ in range(_MOST_STEPS_UP):
            reached = reached + reached @ (parents > 0)
            self._spare_steps += reached.astype(np.int8)

    def pairs(self, papers: Numbers, concepts: Numbers) -> Pairs:
        """`papers` is sorted."""
        left, right = _within_groups(papers)
        topics, entries = row_entries(self._spare_steps, concepts)
        summits = papers[topics] * self._spare_steps.shape[0] + self._spare_steps.indices[entries]
        order = stable_order(summits)
        topics, steps = topics[order], _MOST_STEPS_UP + 1 - self._spare_steps.data[entries[order]]
        one, other = _within_groups(summits[order])
        first_pair = np.searchsorted(left, np.arange(len(papers)))
        lengths = np.full(len(left), FAR, dtype=np.int8)
        pairs = first_pair[topics[one]] + topics[other] - topics[one] - 1
        np.minimum.at(lengths, pairs, steps[one] + steps[other])
        return Pairs(left, right, lengths)


def _within_groups(groups: Numbers) -> tuple[Numbers, Numbers]:
    """Each place with every later one that has the same of the sorted `groups`."""
    return spread(np.arange(1, len(groups) + 1), np.searchsorted(groups, groups, side="right"))
