"""An assignment problem as arrays. Papers are rows, and reviewers are columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from semanno.errors import SemannoError
from semanno.text.arrays import Flags, Numbers, Values

_CELLS_AT_ONCE = 2_000_000


class ImpossibleError(SemannoError):
    """No assignment keeps all the rules. The message says which ones clash, and what would help."""


@dataclass(frozen=True, kw_only=True)
class Problem:
    papers: Sequence[str]
    reviewers: Sequence[str]
    """Like `papers` and `roles`, only for messages."""
    scores: Values
    allowed: Flags
    fixed: Flags
    """Pairs that must be in the result."""
    needs: Numbers
    """For each paper, how many reviewers of each role. One such cell is a "seat"."""
    role: Numbers
    """Each reviewer's column in `needs`."""
    min_load: Numbers
    max_load: Numbers
    roles: Sequence[str] = ("",)
    last_resort: Flags | None = None
    """Pairs of which as few as possible are chosen, whatever that costs in score."""
    authors: csr_array | None = None
    """Which reviewers wrote which papers. If given, no two review each other's papers."""
    institution: Numbers | None = None
    """Each reviewer's, as a number. If given, no panel of two or more is from one institution."""

    @classmethod
    def plain(cls, scores: Values, *, per_paper: int, max_load: int, min_load: int = 0) -> "Problem":
        """Everyone may review everything, and all have the same limits."""
        papers, reviewers = scores.shape
        return cls(
            papers=[str(number) for number in range(papers)],
            reviewers=[str(number) for number in range(reviewers)],
            scores=scores,
            allowed=np.ones(scores.shape, dtype=bool),
            fixed=np.zeros(scores.shape, dtype=bool),
            needs=np.full((papers, 1), per_paper),
            role=np.zeros(reviewers, dtype=int),
            min_load=np.full(reviewers, min_load),
            max_load=np.full(reviewers, max_load),
        )

    @cached_property
    def open_needs(self) -> Numbers:
        return np.asarray(self.needs - self.per_seat(self.fixed))

    @cached_property
    def room(self) -> Numbers:
        """How many papers each reviewer can take beyond the fixed ones."""
        return np.asarray(self.max_load - self.fixed.sum(axis=0))

    @cached_property
    def owed(self) -> Numbers:
        """How many they must."""
        return np.asarray(np.maximum(self.min_load - self.fixed.sum(axis=0), 0))

    @cached_property
    def open(self) -> Flags:
        """The pairs among which there is a choice."""
        return np.asarray(self.allowed & ~self.fixed & (self.open_needs > 0)[:, self.role] & (self.room > 0))

    def per_seat(self, pairs: Flags) -> Numbers:
        roles = range(self.needs.shape[1])
        return np.stack([np.count_nonzero(pairs & (self.role == role), axis=1) for role in roles], axis=1)

    def seats(self, papers: Numbers, reviewers: Numbers) -> Numbers:
        """Places in the flattened `needs`."""
        return np.asarray(papers * self.needs.shape[1] + self.role[reviewers])

    def without(self, papers: Flags) -> "Problem":
        return replace(self, needs=self.needs * ~papers[:, None], fixed=self.fixed & ~papers[:, None])

    def with_max_load(self, load: int, *, of: Flags) -> "Problem":
        """`load` for the reviewers `of`, though never less than they have to take."""
        least = np.maximum(self.min_load, self.fixed.sum(axis=0))
        return replace(self, max_load=np.where(of, np.maximum(least, load), self.max_load))


def blocks(rows: int, columns: int) -> Iterator[slice]:
    """Runs of rows that are small enough to copy freely."""
    step = max(_CELLS_AT_ONCE // max(columns, 1), 1)
    return (slice(start, start + step) for start in range(0, rows, step))


def best_of_rows(values: Values, among: Flags, count: int) -> Flags:
    """Of each row, the `count` greatest values `among` those flagged."""
    if count >= values.shape[1]:
        return among.copy()
    best = np.zeros(values.shape, dtype=bool)
    for rows in blocks(*values.shape):
        places = np.argpartition(np.where(among[rows], -values[rows], np.inf), count, axis=1)[:, :count]
        np.put_along_axis(best[rows], places, True, axis=1)
    return best & among


def promising(problem: Problem, count: int) -> Flags:
    """Each paper's best reviewers and each reviewer's best papers. Either alone fails on skewed topics."""

    def best(values: Values, among: Flags) -> Flags:
        return best_of_rows(values, among, count) | best_of_rows(values.T, among.T, count).T

    if problem.last_resort is None:
        return best(problem.scores, problem.open)
    # Last resorts tie, so every paper would pick the same few. Lots spread them, and take no memory.
    papers, reviewers = problem.scores.shape
    lots = sliding_window_view(np.random.default_rng(0).random(papers + reviewers - 1), reviewers)
    resorts = problem.open & problem.last_resort
    return best(problem.scores, problem.open & ~resorts) | best(lots, resorts)
