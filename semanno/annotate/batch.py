"""Many papers as one run of tokens, so that each stage is a few array operations."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from semanno.papers import Paper
from semanno.text.arrays import Flags, Numbers, Vectors, distinct, places_in_group, spread, unit_rows
from semanno.text.lexicon import CAPITALS, LOWER_CASE, Lexicon
from semanno.text.reader import Reader
from semanno.text.tokens import tokenize

TITLE, ABSTRACT, FIRST_KEYWORD = range(3)

_END_OF_FIELD = "\0"  # A token that is in no label.
_HEADLINE_WEIGHT = 3
_REPEAT_DAMPING = 0.85
_READING_WEIGHT = 1


class Terms(NamedTuple):
    """Each paper's different words."""

    papers: Numbers
    words: Numbers
    tokens: Numbers
    """Where each first stands."""
    counts: Vectors
    weights: Vectors
    """Of length one for each paper."""


class Batch:
    """A paper's fields are its title, its abstract and each keyword; a field's role says which it is."""

    def __init__(self, papers: Sequence[Paper], lexicon: Lexicon, reader: Reader | None = None) -> None:
        """Without a `reader`, all vectors are sums of the lexicon's."""
        self._papers = papers
        self._reader = reader
        self.is_read = bool(reader and reader.reads_papers)
        """Whether a transformer reads each paper."""
        self.size = len(papers)
        self.lexicon = lexicon
        fields = [text for paper in papers for text in (paper.title, paper.abstract or "", *paper.keywords)]
        self.text = _END_OF_FIELD.join([*fields, ""])
        self.tokens = tokenize(self.text)
        self.words = lexicon.look_up(self.tokens)

        self.field_paper = np.repeat(np.arange(self.size), [FIRST_KEYWORD + len(p.keywords) for p in papers])
        self.field_role = places_in_group(self.field_paper)
        self.field_offset = np.cumsum([0, *(len(text) + 1 for text in fields)])
        self.field_start = np.searchsorted(self.tokens.starts, self.field_offset)
        """Each field's first token, and at last the number of tokens."""
        self.token_field = np.repeat(np.arange(len(fields)), np.diff(self.field_start))
        self._token_paper = self.field_paper[self.token_field]

    def paper_of(self, tokens: Numbers) -> Numbers:
        return self._token_paper.take(tokens)

    def role_of(self, tokens: Numbers) -> Numbers:
        return self.field_role[self.token_field[tokens]]

    def emphasis(self, tokens: Numbers) -> Vectors:
        """A word in the title or a keyword counts for more than one in the abstract."""
        return np.where(self.role_of(tokens) == ABSTRACT, np.float32(1), np.float32(_HEADLINE_WEIGHT))

    @cached_property
    def content(self) -> Numbers:
        """The tokens that carry meaning."""
        return np.flatnonzero(self.lexicon.weights[self.words.meanings])

    @cached_property
    def sentence_of(self) -> Numbers:
        """For each token, a number that changes at the end of every sentence and field."""
        return np.cumsum(self.words.is_stop, dtype=np.int32)

    @cached_property
    def terms(self) -> Terms:
        papers, words = self.paper_of(self.content), self.words.meanings[self.content]
        first, places = distinct(papers * len(self.lexicon.vectors) + words)
        counts = np.bincount(places, self.emphasis(self.content)).astype(np.float32)
        weights = counts**_REPEAT_DAMPING * self.lexicon.weights[words[first]]
        lengths = np.sqrt(np.bincount(papers[first], weights**2)).astype(np.float32)
        unit_weights = (weights / lengths[papers[first]]).astype(np.float32, copy=False)
        return Terms(papers[first], words[first], self.content[first], counts, unit_weights)

    @cached_property
    def vectors(self) -> Vectors:
        """Each paper's meaning: the weighted sum of its words' vectors, and what the reader finds."""
        terms = self.terms
        starts = np.searchsorted(terms.papers, np.arange(self.size + 1))
        bag = csr_array((terms.weights, terms.words, starts), shape=(self.size, len(self.lexicon.vectors)))
        summed = unit_rows(np.asarray(bag @ self.lexicon.vectors))
        if not (self._reader and self.is_read):
            return summed
        texts = [". ".join(filter(None, [p.title, *p.keywords, p.abstract])) for p in self._papers]
        return unit_rows(summed + _READING_WEIGHT * self._reader.texts(texts))

    def phrase_vectors(self, starts: Numbers, ends: Numbers) -> Vectors:
        """The meaning of tokens `starts` up to `ends`."""
        if self._reader:
            spans = zip(self.tokens.starts[starts].tolist(), self.tokens.ends[ends - 1].tolist(), strict=True)
            return self._reader.phrases([self.text[start:end].lower() for start, end in spans])
        return self.summed_vectors(starts, ends)

    def summed_vectors(self, starts: Numbers, ends: Numbers) -> Vectors:
        """The same from the lexicon alone."""
        words = self.words.meanings[spread(starts, ends)[1]]
        parts = (self.lexicon.weights[words], words, np.append(0, np.cumsum(ends - starts)))
        return unit_rows(csr_array(parts, (len(starts), len(self.lexicon.vectors))) @ self.lexicon.vectors)

    @cached_property
    def is_shouted(self) -> Flags:
        """For each field, whether it is a run of words in capitals, which then mark no acronym."""
        capitals, is_lower = self.words.case == CAPITALS, self.words.case == LOWER_CASE
        others = ~capitals & (~is_lower | (self.lexicon.weights[self.words.meanings] > 0))
        return (self._per_field(capitals) >= 3) & (self._per_field(capitals) > 3 * self._per_field(others))

    @cached_property
    def is_lower_case(self) -> Flags:
        """For each field, whether it has no capital at all, and so cannot mark an acronym."""
        return self._per_field(self.words.case != LOWER_CASE) == 0

    def _per_field(self, flags: Flags) -> Numbers:
        return np.bincount(self.token_field[flags], minlength=len(self.field_role))
