"""What a method sees in papers before it knows any category: terms with their places, and vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semanno.annotate import Evidence
from semanno.papers import Paper
from semanno.text.arrays import Numbers, Values, Vectors, distinct, places_in_group, split_by
from semanno.text.linear_algebra import unit_bags

Strings = NDArray[Any]

_TITLE, _ABSTRACT, _GENERAL_TERMS, _FIRST_KEYWORD = range(4)
_FIELD_NAMES = np.array(["title", "abstract", None, "keywords"], dtype=object)
_END_OF_FIELD = "\0"  # A token that is in no term.
_HEADLINE_WEIGHT = 2


class Layout:
    """Papers as one text, so that a place in any of them is one number."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self.size = len(papers)
        self.fields = [
            text
            for p in papers
            for text in (p.title, p.abstract or "", ", ".join(p.general_terms), *p.keywords)
        ]
        self.text = _END_OF_FIELD.join(self.fields)
        self.offsets = np.cumsum([0, *(len(text) + 1 for text in self.fields)])
        self._papers = np.repeat(np.arange(self.size), [_FIRST_KEYWORD + len(p.keywords) for p in papers])
        self._roles = places_in_group(self._papers)
        self._first_fields = np.flatnonzero(self._roles == _TITLE)

    def reading(self, terms: Strings, starts: Numbers, ends: Numbers) -> "Reading":
        """A term in the title or a keyword counts for more than one elsewhere."""
        fields = self._fields_at(starts)
        is_plain = (self._roles == _ABSTRACT) | (self._roles == _GENERAL_TERMS)
        weights = np.where(is_plain, 1.0, _HEADLINE_WEIGHT)[fields]
        no_vectors = np.empty((self.size, 0), dtype=np.float32)
        return Reading(self, self._papers[fields], terms, weights, starts, ends, no_vectors)

    def fields_by_paper(self) -> list[list[str]]:
        return split_by(self.fields, self._papers, self.size)

    def offset_of(self, paper: int, evidence: Evidence) -> int:
        """Where the field of `evidence` starts."""
        role = {"title": _TITLE, "abstract": _ABSTRACT}.get(
            evidence.field, _FIRST_KEYWORD + (evidence.index or 0)
        )
        return int(self.offsets[self._first_fields[paper] + role])

    def is_quotable(self, starts: Numbers) -> NDArray[np.bool_]:
        """Evidence comes from the title, the abstract and the keywords."""
        return np.not_equal(self._roles[self._fields_at(starts)], _GENERAL_TERMS)

    def quoted(self, starts: Numbers, ends: Numbers) -> list[Evidence]:
        fields = self._fields_at(starts)
        offsets, roles = self.offsets[fields], self._roles[fields]
        return list(
            map(
                Evidence,
                _FIELD_NAMES[np.minimum(roles, _FIRST_KEYWORD)].tolist(),
                (starts - offsets).tolist(),
                (ends - offsets).tolist(),
                [self.text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)],
                np.where(roles >= _FIRST_KEYWORD, roles - _FIRST_KEYWORD, np.array(None)).tolist(),
            )
        )

    def _fields_at(self, places: Numbers) -> Numbers:
        return np.searchsorted(self.offsets, places, side="right") - 1


class Bags(NamedTuple):
    counts: csr_array
    """Papers by terms."""
    first: Numbers
    """For each entry of `counts`, the first of its occurrences in the reading."""


@dataclass(frozen=True)
class Reading:
    """`vectors` has a row for each paper; the other arrays have an item for each occurrence of a term."""

    layout: Layout
    papers: Numbers
    terms: Strings
    weights: Values
    starts: Numbers
    ends: Numbers
    vectors: Vectors

    def __len__(self) -> int:
        return len(self.vectors)

    def take(self, rows: Numbers) -> "Reading":
        numbers = np.full(len(self), -1)
        numbers[rows] = np.arange(len(rows))
        kept = np.flatnonzero(numbers[self.papers] >= 0)
        return Reading(
            self.layout,
            numbers[self.papers[kept]],
            self.terms[kept],
            self.weights[kept],
            self.starts[kept],
            self.ends[kept],
            self.vectors[rows],
        )

    def bags(self, known: Mapping[str, int]) -> Bags:
        """The weighted counts of the `known` terms."""
        columns = np.fromiter(map(known.get, self.terms.tolist(), repeat(-1)), np.int64, len(self.terms))
        found = np.flatnonzero(columns >= 0)
        first, places = distinct(self.papers[found] * len(known) + columns[found])
        first, counts = found[first], np.bincount(places, self.weights[found]).astype(np.float32)
        starts = np.searchsorted(self.papers[first], np.arange(len(self) + 1))
        return Bags(csr_array((counts, columns[first], starts), shape=(len(self), len(known))), first)

    def counted(self, *, named: int) -> tuple[list[str], csr_array]:
        """The terms worth keeping, in order, and their counts. The last `named` rows describe categories.

        A phrase that only one paper has teaches little, and many such would give its sentences away.
        """
        terms = np.array(list(dict.fromkeys(self.terms.tolist())), dtype=object)
        counts = self.bags(numbered(terms.tolist())).counts
        is_kept = paper_counts(counts) > 1
        is_kept[counts[len(self) - named :].indices] = True
        is_kept |= np.array([" " not in term for term in terms], dtype=bool)
        kept = sorted(np.flatnonzero(is_kept).tolist(), key=terms.tolist().__getitem__)
        return terms[kept].tolist(), counts[:, kept]


def numbered(terms: Sequence[str]) -> dict[str, int]:
    return dict(zip(terms, range(len(terms)), strict=True))


def paper_counts(counts: csr_array) -> Numbers:
    """How many papers have each term."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def rarity(counts: csr_array) -> Vectors:
    """Each term's inverse document frequency."""
    return (1 + np.log((1 + counts.shape[0]) / (1 + paper_counts(counts)))).astype(np.float32)


def term_features(counts: csr_array, scales: Vectors) -> csr_array:
    """Repeats damped, terms scaled, and each row at length one. The entries keep their order."""
    values = np.log1p(2 * counts.data) * scales[counts.indices]
    return unit_bags(csr_array((values, counts.indices, counts.indptr), shape=counts.shape))
