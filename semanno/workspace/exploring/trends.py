"""The shape of a set of papers: its broad fields, and the topics that are on the rise."""

from typing import NamedTuple

import numpy as np

from semanno.workspace.exploring.index import Index, Mask, strongest

_LEVELS = 3
_FEWEST_RISING = 3


class Rising(NamedTuple):
    since: int
    shares: dict[int, tuple[float, float]]
    """For each concept, the share of papers that have it, before that year and from then on."""


def fields(index: Index, limit: int) -> dict[int, int]:
    """Broad concepts with their numbers of papers.

    The largest gives way to its children if it covers most papers, or if there are few.
    """
    papers, hierarchy = index.everything(), index.hierarchy
    counts = counted(index, papers, hierarchy.fields())
    for _ in range(_LEVELS):
        broadest = next(iter(counts), None)
        if broadest is None or (2 * counts[broadest] <= len(papers) and 2 * len(counts) > limit):
            break
        if not (children := counted(index, papers, hierarchy.children(broadest))):
            break
        del counts[broadest]
        counts = dict(sorted((counts | children).items(), key=lambda pair: -pair[1]))
    return dict(list(counts.items())[:limit])


def counted(index: Index, papers: Mask, concepts: list[int]) -> dict[int, int]:
    """Those of the concepts that have papers, the largest first."""
    counts = index.counts(papers)[concepts]
    return {concepts[place]: int(counts[place]) for place in strongest(counts, len(concepts))}


def rising(index: Index, papers: Mask, limit: int) -> Rising | None:
    """Compares the latest years, which hold about a third of the papers, with the earlier ones.

    Topics rank by the two-proportion z-score, so that neither a few papers nor sheer size decides.
    """
    dated = papers & (index.years > 0)
    years = np.sort(index.years[dated])
    if not len(years) or years[0] == years[-1]:
        return None
    since = max(int(years[2 * len(years) // 3]), int(years[0]) + 1)
    early, late = dated & (index.years < since), dated & (index.years >= since)
    before, after = index.main_counts(early), index.main_counts(late)
    old, new, pooled = before / early.sum(), after / late.sum(), (before + after) / len(years)
    growth = (new - old) / np.sqrt(pooled * (1 - pooled) + 1e-12) * (after >= _FEWEST_RISING)
    return Rising(since, {int(each): (old[each], new[each]) for each in strongest(growth, limit)})
