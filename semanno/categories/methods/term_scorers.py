"""How much each term matters to one category: the scorers that the LPTC paper compares.

Weirdness, GlossEx and TermEx set a word's frequency in the category against that in general English. Their
ratios span many powers of ten, so logarithms are taken: otherwise one rare word would be the whole vector.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from semanno.categories.reading import numbered, rarity, term_features
from semanno.errors import needs_extra
from semanno.text.arrays import Values
from semanno.text.spelling import normal_form

_ENGLISH_WORDS = 50_000
_RAREST_IN_ENGLISH = 1e-7


class Terms:
    """What the scorers need to know of all categories' terms."""

    def __init__(self, terms: Sequence[str], counts: csr_array) -> None:
        self._words = [term.split() for term in terms]
        self._numbers = numbered(terms)
        self.rarity = rarity(counts)
        self.lengths = np.array([len(words) for words in self._words])

    @cached_property
    def words(self) -> csr_array:
        """Terms by their words, each of which is a term too."""
        return self._links(lambda words: words)

    @cached_property
    def nested(self) -> csr_array:
        """Terms by the shorter terms inside them."""
        return self._links(
            lambda words: [
                " ".join(words[start : start + length])
                for length in range(1, len(words))
                for start in range(len(words) - length + 1)
            ]
        )

    @cached_property
    def in_english(self) -> Values:
        with needs_extra("chunks", "This term scorer"):
            from wordfreq import get_frequency_dict

        shares = np.full(len(self._words), _RAREST_IN_ENGLISH)
        for (word, share), _ in zip(get_frequency_dict("en").items(), range(_ENGLISH_WORDS), strict=False):
            if (number := self._numbers.get(normal_form(word)[0])) is not None:
                shares[number] += share
        return shares

    def _links(self, parts_of: Callable[[list[str]], list[str]]) -> csr_array:
        rows = [[self._numbers[p] for p in parts_of(words) if p in self._numbers] for words in self._words]
        columns = np.array([number for row in rows for number in row], dtype=np.int64)
        starts = np.cumsum([0, *map(len, rows)])
        return csr_array((np.ones(len(columns)), columns, starts), shape=(len(rows), len(rows)))


def relevance(counts: csr_array, terms: Terms) -> Values:
    """The sum of the term's relevance to each paper, which is between 0 and 1."""
    return term_features(counts, terms.rarity).sum(axis=0)


def frequency(counts: csr_array, terms: Terms) -> Values:
    return counts.sum(axis=0)


def tf_idf(counts: csr_array, terms: Terms) -> Values:
    return frequency(counts, terms) * terms.rarity


def c_value(counts: csr_array, terms: Terms) -> Values:
    """Frantzi, Ananiadou and Mima: long terms, less what they owe to longer ones that contain them."""
    times = frequency(counts, terms)
    containing = terms.nested.T @ (times > 0)
    owed = terms.nested.T @ times / np.maximum(containing, 1)
    return np.log2(1 + terms.lengths) * np.maximum(times - owed, 0)


def weirdness(counts: csr_array, terms: Terms) -> Values:
    """Ahmad, Gillam and Tostevin: how much commoner the term's words are here than in English."""
    times = frequency(counts, terms)
    shares = times / max(times[terms.lengths == 1].sum(), 1)
    return (times > 0) * (terms.words @ np.log1p(shares / terms.in_english)) / terms.lengths


def gloss_ex(counts: csr_array, terms: Terms) -> Values:
    """Park, Byrd and Boguraev: how specific the term is, and how firmly its words hold together."""
    return _scaled(weirdness(counts, terms)) + _scaled(_cohesion(counts, terms))


def term_ex(counts: csr_array, terms: Terms) -> Values:
    """Sclano and Velardi: as GlossEx, with the consensus of the category's papers, an entropy."""
    shares = counts.data / frequency(counts, terms)[counts.indices]
    consensus = np.bincount(counts.indices, -shares * np.log(shares), minlength=counts.shape[1])
    return np.add(gloss_ex(counts, terms), _scaled(consensus.astype(np.float64)))


def _cohesion(counts: csr_array, terms: Terms) -> Values:
    times = frequency(counts, terms)
    return terms.lengths * times * np.log(np.maximum(times, 1)) / np.maximum(terms.words @ times, 1)


def _scaled(values: Values) -> Values:
    return values / max(values.max(initial=0), 1e-9)


TERM_SCORERS: dict[str, Callable[[csr_array, Terms], Values]] = {
    "relevance": relevance,
    "frequency": frequency,
    "tfidf": tf_idf,
    "cvalue": c_value,
    "weirdness": weirdness,
    "glossex": gloss_ex,
    "termex": term_ex,
}
"""Each takes the counts of one category's papers."""
