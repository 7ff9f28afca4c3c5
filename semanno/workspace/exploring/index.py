"""One state of the collection as arrays. A paper is a row, and a set of papers is a mask of rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semanno.annotate.results import topic_weight
from semanno.text.arrays import entry_rows
from semanno.workspace.blocks import SETTLED, Arrays, key_of, name_of
from semanno.workspace.exploring.hierarchy import Hierarchy

Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]


class Index:
    def __init__(self, arrays: Arrays, hierarchy: Hierarchy) -> None:
        papers, topics, authors = arrays
        self.hierarchy = hierarchy
        self.numbers: NDArray[np.int32] = papers["number"].copy()
        self.years: NDArray[np.int32] = papers["year"].copy()
        self._venues, self._certainties = papers["venue"].copy(), papers["certainty"].copy()
        self._row_of = np.zeros(self.numbers.max(initial=0) + 1, dtype=np.int32)
        self._row_of[self.numbers] = np.arange(len(papers))
        self._people, self._authored = authors["person"].copy(), self._row_of[authors["paper"]]
        starts = np.append(np.searchsorted(topics["paper"], self.numbers), len(topics))
        concepts = np.searchsorted(hierarchy.keys, topics["concept"])
        self._weights = csr_array((topics["weight"].copy(), concepts, starts), (len(papers), len(hierarchy)))
        self._weights.sum_duplicates()
        self._subjects = self._weights.copy()
        """Ones for each paper's topics and super-topics, as `dcterms:subject` has them."""
        self._subjects.data[:] = 1
        self._weights.eliminate_zeros()

    def everything(self) -> Mask:
        return np.ones(len(self.numbers), dtype=bool)

    def numbered(self, numbers: NDArray[np.int64] | Sequence[int]) -> Mask:
        return self._mask(self._row_of[numbers])

    def about(self, concepts: Sequence[int]) -> Mask:
        """The papers that have any of these as a topic or super-topic."""
        papers: Mask = (
            self._subjects @ np.isin(np.arange(len(self.hierarchy)), concepts).astype(np.float32) > 0
        )
        return papers

    def relevance(self, concepts: Sequence[int]) -> NDArray[np.float32]:
        """Each paper's sum of weights for these topics and their sub-topics."""
        sums: NDArray[np.float32] = self._weights @ self.hierarchy.below(concepts).astype(np.float32)
        return sums

    def by(self, person: str) -> Mask:
        return self._mask(self._authored[self._people == np.uint64(key_of(person))])

    def at(self, venue: str) -> Mask:
        papers: Mask = self._venues == np.uint64(key_of(venue))
        return papers

    def ranked(self, papers: Mask, first: NDArray[Any] | None = None) -> Rows:
        """Those with the highest `first` lead, and then the newest."""
        rows = np.flatnonzero(papers)
        keys = [self.years[rows]] if first is None else [self.years[rows], first[rows]]
        return rows[np.lexsort(keys)[::-1]]

    def unchecked(self) -> Rows:
        """The least certain first."""
        rows = np.flatnonzero(self._certainties < SETTLED)
        return rows[np.argsort(self._certainties[rows], kind="stable")]

    def count_unsuggested(self) -> int:
        """The unchecked papers that a vocabulary found no topic for. They lead the queue."""
        return int(np.count_nonzero(self._certainties == 0))

    def similar(self, row: int, limit: int) -> Rows:
        """By the cosine of their topics, where a rare topic weighs more."""
        rarity = np.log1p(len(self.numbers) / (1 + self.own_counts(self.everything()))) ** 2
        shared = self._weights @ (self._weights[[row]].toarray()[0] * rarity)
        shared[row] = 0
        rows = np.flatnonzero(shared)
        closeness = shared[rows] / np.sqrt(self._weights[rows].power(2) @ rarity)
        return rows[strongest(closeness, limit)]

    def own_counts(self, papers: Mask) -> NDArray[np.intp]:
        """For each concept, how many of the papers have that very topic."""
        return _column_counts(self._weights, papers)

    def main_counts(self, papers: Mask) -> NDArray[np.intp]:
        """For each concept, how many of the papers have it as a main topic, or have it and no main topic."""
        rows = entry_rows(self._weights)
        is_main = self._weights.data >= topic_weight(0, main=True)
        has_main = np.bincount(rows[is_main], minlength=len(papers)) > 0
        counted = papers[rows] & (is_main | ~has_main[rows])
        return np.bincount(self._weights.indices[counted], minlength=len(self.hierarchy))

    def counts(self, papers: Mask) -> NDArray[np.intp]:
        """For each concept, how many of the papers have it as a topic or super-topic."""
        return _column_counts(self._subjects, papers)

    def weights(self, papers: Mask) -> NDArray[np.float32]:
        """Each concept's sum over the papers, in which main topics count most."""
        sums: NDArray[np.float32] = papers.astype(np.float32) @ self._weights
        return sums

    def per_year(self, papers: Mask) -> dict[int, int]:
        years, counts = np.unique(self.years[papers & (self.years > 0)], return_counts=True)
        return dict(zip(years.tolist(), counts.tolist(), strict=True))

    def people(self, papers: Mask, limit: int) -> dict[str, int]:
        """Those with the most of these papers, and how many."""
        return _commonest(self._people[papers[self._authored]], limit)

    def venues(self, papers: Mask, limit: int) -> dict[str, int]:
        return _commonest(self._venues[papers & (self._venues > 0)], limit)

    def team_sizes(self) -> NDArray[np.intp]:
        return np.bincount(self._authored, minlength=len(self.numbers))

    def _mask(self, rows: NDArray[np.int32]) -> Mask:
        papers = np.zeros(len(self.numbers), dtype=bool)
        papers[rows] = True
        return papers


def strongest(values: NDArray[Any], limit: int) -> Rows:
    """The places of the highest values above 0, highest first."""
    places = np.flatnonzero(values > 0)
    return places[np.argsort(-values[places], kind="stable")[:limit]]


def _column_counts(matrix: csr_array, rows: Mask) -> NDArray[np.intp]:
    return np.bincount(matrix.indices[np.repeat(rows, np.diff(matrix.indptr))], minlength=matrix.shape[1])


def _commonest(keys: NDArray[np.uint64], limit: int) -> dict[str, int]:
    distinct, counts = np.unique(keys, return_counts=True)
    return {name_of(int(distinct[place])): int(counts[place]) for place in strongest(counts, limit)}
