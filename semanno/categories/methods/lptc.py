"""The method `lptc` (Abasi and Ghaznavi-Ghoushchi, 2012): the cosine of a paper's terms to each category's.

The paper had its terms from a web service that no longer exists. Here they are noun phrases, with the shorter
phrases and words inside them, and the concepts that the annotator finds, by IRI.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate import Annotator
from semanno.categories.folds import ENOUGH_HELD_OUT, folds
from semanno.categories.methods.method import (
    Lesson,
    Method,
    Weights,
    as_thresholds,
    best_only,
    best_threshold,
    least_closeness,
)
from semanno.categories.methods.term_scorers import TERM_SCORERS, Terms
from semanno.categories.reading import Layout, Reading, term_features
from semanno.categories.settings import DEFAULT_SCORER
from semanno.categories.words import word_forms
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.progress import tracked
from semanno.text.arrays import Flags, Values, Vectors, unit_rows
from semanno.text.chunks import noun_chunks
from semanno.vocabulary import bundled_vocabularies

_LONGEST_PHRASE = 4
_DEFAULT_SHARE_OF_BEST = 0.8

Found = tuple[str, int, int, float]
"""A term, its start and end in the layout, and how sure it is."""


class CategoryTerms(Weights, tag="lptc"):
    """`thresholds` are shares of the paper's best cosine."""

    term_scales: Vectors

    def shapes_agree(self) -> bool:
        return super().shapes_agree() and self.term_scales.shape == (len(self.terms),)

    def _score(self, counts: csr_array, vectors: Vectors) -> tuple[csr_array, Values, Values]:
        features = term_features(counts, self.term_scales)
        cosines = features @ self.term_weights
        return features, cosines, cosines.max(axis=1)

    def _choose(self, scores: Values) -> tuple[Flags, Flags]:
        return _near_best(scores, self.thresholds), np.zeros(len(scores), dtype=bool)


class Lptc(Method):
    learns = CategoryTerms

    def read(self, papers: Sequence[Paper]) -> Reading:
        layout = Layout(papers)
        found = [*_phrases(layout), *(self._concepts(papers, layout) if self._uses_concepts else ())]
        terms, starts, ends, certainty = np.array(found, dtype=object).reshape(-1, 4).T
        reading = layout.reading(terms, starts.astype(np.int64), ends.astype(np.int64))
        return replace(reading, weights=reading.weights * certainty.astype(np.float64))

    def fit(self, lesson: Lesson) -> CategoryTerms:
        names, counts = lesson.reading.counted(named=lesson.named)
        terms = Terms(names, counts)
        scales = (
            terms.rarity if self.settings.scorer in (DEFAULT_SCORER, "tfidf") else np.ones_like(terms.rarity)
        )
        cosines, truth = np.empty((0, lesson.named)), lesson.truth[:0]
        for learnt, tested in folds(lesson.labelled, enough=ENOUGH_HELD_OUT):
            rows = lesson.with_names(learnt)
            vectors = self._category_vectors(counts[rows], lesson.truth[rows], terms)
            cosines = np.vstack([cosines, term_features(counts[tested], scales) @ vectors])
            truth = np.vstack([truth, lesson.truth[tested]])
        share = best_threshold(
            lambda share: _near_best(cosines, share), truth, default=_DEFAULT_SHARE_OF_BEST
        )
        return CategoryTerms(
            terms=names,
            term_scales=scales,
            term_weights=self._category_vectors(counts, lesson.truth, terms),
            thresholds=as_thresholds(lesson, share),
            least_closeness=least_closeness(cosines.max(axis=1)),
        )

    def prepare(self, weights: Weights) -> None:
        if self._uses_concepts:
            _ = self._annotator

    def concept_label(self, term: str) -> str | None:
        if not self._uses_concepts:
            return None
        vocabulary = self._annotator.vocabulary
        return vocabulary.concepts[vocabulary.numbers[term]].label if term in vocabulary.numbers else None

    def _category_vectors(self, counts: csr_array, truth: Flags, terms: Terms) -> Vectors:
        score = TERM_SCORERS[self.settings.scorer]
        rows = [score(counts[np.flatnonzero(members)], terms) for members in truth.T]
        return unit_rows(np.array(rows, dtype=np.float32)).T

    def _concepts(self, papers: Sequence[Paper], layout: Layout) -> Iterator[Found]:
        for number, annotated in enumerate(self._annotator.stream(papers)):
            for topic in annotated.topics:
                for evidence in topic.evidence[: None if topic.named else 1]:
                    offset = layout.offset_of(number, evidence)
                    yield topic.iri, offset + evidence.start, offset + evidence.end, topic.score

    @property
    def _uses_concepts(self) -> bool:
        """The scorers that the paper compares its method with have no ontology."""
        return self.settings.scorer == DEFAULT_SCORER

    @cached_property
    def _annotator(self) -> Annotator:
        vocabulary = self.settings.vocabulary
        if not isinstance(vocabulary, str):
            return Annotator(vocabulary.unpacked(), broader="none")
        if vocabulary not in bundled_vocabularies():
            raise SemannoError(f"These categories need the vocabulary {vocabulary!r}, which is not bundled.")
        return Annotator(vocabulary, broader="none")


def _phrases(layout: Layout) -> Iterator[Found]:
    forms, starts, ends = word_forms(layout.text)
    # Paper by paper: the tagger's sums vary with the texts that it is given together.
    papers = tracked(layout.fields_by_paper(), "Finding noun phrases", unit="papers")
    chunks = chain.from_iterable(map(noun_chunks, papers))
    for offset, spans in zip(layout.offsets.tolist(), chunks, strict=False):
        for first, end in np.searchsorted(
            starts, np.array(spans, dtype=np.int64).reshape(-1, 2) + offset
        ).tolist():
            for start in range(first, end):
                for last in range(start, min(start + _LONGEST_PHRASE, end)):
                    if not forms[last]:
                        break
                    yield " ".join(forms[start : last + 1]), starts[start], ends[last], 1.0


def _near_best(cosines: Values, share: float | Vectors) -> Flags:
    return best_only(cosines) | (cosines > share * cosines.max(axis=1, keepdims=True))
