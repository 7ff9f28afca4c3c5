"""Stratified folds, for papers with one category or several."""

from collections.abc import Iterator

import numpy as np

from semanno.text.arrays import Flags, Numbers, places_in_group

FOLDS = 5
ENOUGH_HELD_OUT = 1000
"""With so many papers, an accuracy is known to about two points."""


def stratified_order(truth: Flags) -> tuple[Numbers, Numbers]:
    """The papers shuffled and then grouped by their rarest category, and that category."""
    rarest = np.where(truth, truth.sum(axis=0), len(truth) + 1).argmin(axis=1)
    order = np.lexsort((np.random.default_rng(0).random(len(truth)), rarest))
    return order, rarest[order]


def folds(
    truth: Flags, count: int = FOLDS, *, enough: int | None = None
) -> Iterator[tuple[Numbers, Numbers]]:
    """The rows to learn from and the rows to test on, until `enough` have been tested."""
    order, tested = stratified_order(truth)[0], 0
    for fold in range(min(count, len(order))):
        held_out = np.sort(order[fold::count])
        yield np.setdiff1d(order, held_out), held_out
        tested += len(held_out)
        if enough is not None and tested >= enough:
            return


def stratified_share(truth: Flags, share: float) -> Numbers:
    """The rows of this share of each category's papers. A greater share includes a smaller."""
    order, groups = stratified_order(truth)
    return np.sort(order[places_in_group(groups) < share * np.bincount(groups)[groups]])
