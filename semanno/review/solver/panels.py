"""The rules that a flow cannot express: no mutual reviews, and no panel from one institution."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from semanno.review.solver.problem import Problem
from semanno.text.arrays import Flags

Pair = tuple[int, int]
Limit = tuple[list[Pair], int]
"""Pairs of paper and reviewer, and how many of them may be chosen together."""


def limits_among(problem: Problem, pairs: Flags) -> list[Limit]:
    """Every limit that a choice from `pairs` could pass. So an assignment that keeps the rules has none."""
    return [*_mutual(problem, pairs), *_one_institution(problem, pairs)]


def _mutual(problem: Problem, pairs: Flags) -> Iterator[Limit]:
    if problem.authors is None:
        return
    reviews: dict[Pair, list[Pair]] = defaultdict(list)
    for paper, author in np.transpose(problem.authors.nonzero()).tolist():
        for reviewer in np.flatnonzero(pairs[paper]).tolist():
            reviews[reviewer, author].append((paper, reviewer))
    for (reviewer, author), one_way in reviews.items():
        if reviewer < author:
            yield from ((list(both), 1) for both in product(one_way, reviews.get((author, reviewer), ())))


def _one_institution(problem: Problem, pairs: Flags) -> Iterator[Limit]:
    if problem.institution is None:
        return
    for paper, size in enumerate(problem.needs.sum(axis=1).tolist()):
        colleagues: dict[int, list[Pair]] = defaultdict(list)
        for reviewer in np.flatnonzero(pairs[paper]).tolist():
            colleagues[int(problem.institution[reviewer])].append((paper, reviewer))
        yield from ((group, size - 1) for group in colleagues.values() if len(group) >= size > 1)


def keeps_panel_rules(problem: Problem, chosen: Flags, paper: int) -> bool:
    """Of one paper, which is all that has to be checked after a change to it."""
    panel = np.flatnonzero(chosen[paper])
    if problem.institution is not None and len(panel) > 1 and len(set(problem.institution[panel])) == 1:
        return False
    if problem.authors is None:
        return True
    starts, authors = problem.authors.indptr, problem.authors.indices
    reviewed_by_its_authors = np.flatnonzero(
        chosen[:, authors[starts[paper] : starts[paper + 1]]].any(axis=1)
    )
    return not any(np.isin(authors[starts[p] : starts[p + 1]], panel).any() for p in reviewed_by_its_authors)
