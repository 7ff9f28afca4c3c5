"""The methods `fused` and `terms`: ridge regression, blended with the cosine to each category's centre.

Regression tells near categories apart, and centres are steadier where papers are few. Held-out papers decide
the blend, which also makes the scores probabilities.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.logistic import conditional_logit, logistic, sigmoid, softmax
from semanno.categories.folds import ENOUGH_HELD_OUT, folds
from semanno.categories.methods.meaning import Meaning
from semanno.categories.methods.method import (
    Lesson,
    Method,
    Weights,
    as_thresholds,
    best_only,
    best_threshold,
    least_closeness,
)
from semanno.categories.methods.ridge import ridge
from semanno.categories.reading import Reading, rarity, term_features
from semanno.papers import Paper
from semanno.text.arrays import Flags, Numbers, Values, Vectors, unit_rows

# Chosen by cross-validation on four sets of papers, with 25 and with about 200 in a category.
_PENALTY = 1.0
_VECTOR_SCALE = 0.6
_DEFAULT_BLEND = np.array([5.0, 4.0, 4.0, 0.0])  # Regression, two cosines, and the log of the size.
_DEFAULT_ODDS = np.array([1.0, 0.0, 1.5])
_PULL = 1.0  # Towards those defaults, which decide where papers are few.
_DEFAULT_THRESHOLD = 0.5
_DEFAULT_LEAST_COSINE = 0.15  # Unrelated texts reach about 0.1.


class LinearWeights(Weights, tag="linear"):
    term_scales: Vectors
    origin: Vectors
    """The mean of the vectors. Without an encoder it has no dimensions, nor have the next."""
    vector_weights: Vectors
    intercepts: Vectors
    centres: Vectors
    """Dimensions, or else terms, by categories."""
    odds: Vectors
    """With several labels a paper, the weights of `_odds_signals`."""
    encoder: str
    probe: Vectors
    """What the encoder gave for a fixed sentence, by which a copy of it is known."""

    @property
    def dimensions(self) -> int:
        return self.origin.size

    def shapes_agree(self) -> bool:
        count, dimensions = self.category_count, self.dimensions
        return (
            super().shapes_agree()
            and self.term_scales.shape == (len(self.terms),)
            and self.origin.shape == self.probe.shape == (dimensions,)
            and self.vector_weights.shape == (dimensions, count)
            and self.intercepts.shape == (count,)
            and self.centres.shape == (dimensions or len(self.terms), count)
            and self.odds.shape == _DEFAULT_ODDS.shape
        )

    def _score(self, counts: csr_array, vectors: Vectors) -> tuple[csr_array, Values, Values]:
        features = term_features(counts, self.term_scales)
        by_meaning = _row_by_row(unit_rows(vectors - self.origin), self.vector_weights)
        logits = features @ self.term_weights + by_meaning + self.intercepts
        scores = sigmoid(_odds_signals(logits) @ self.odds) if len(self.thresholds) else softmax(logits)
        closeness = _row_by_row(vectors, self.centres) if self.dimensions else features @ self.centres
        return features, scores, closeness.max(axis=1)

    def _choose(self, scores: Values) -> tuple[Flags, Flags]:
        """A paper between two categories may reach neither threshold, yet it is no stray."""
        return super()._choose(scores)[0], np.zeros(len(scores), dtype=bool)


def _row_by_row(vectors: Vectors, matrix: Vectors) -> Values:
    """`vectors @ matrix`, whose last digits would vary with the number of rows."""
    columns = np.ascontiguousarray(matrix.T, dtype=np.float64)
    return np.vecdot(vectors.astype(np.float64)[:, None], columns)


@dataclass(frozen=True)
class _Features:
    terms: csr_array
    vectors: Vectors
    directions: Vectors
    """From the mean of the vectors."""

    def take(self, rows: Numbers) -> "_Features":
        return _Features(self.terms[rows], self.vectors[rows], self.directions[rows])

    @property
    def telling(self) -> csr_array | Vectors:
        """What best shows that a paper is a stray."""
        return self.vectors if self.vectors.shape[1] else self.terms


class _Fit:
    def __init__(self, features: _Features, truth: Flags) -> None:
        targets = truth.astype(np.float32)
        self.term_weights, vector_weights, self.intercepts = ridge(
            features.terms, _VECTOR_SCALE * features.directions, targets, penalty=_PENALTY
        )
        self.vector_weights = _VECTOR_SCALE * vector_weights
        self.term_bearings, self.vector_bearings, self.centres = (
            unit_rows(targets.T @ view).T for view in (features.terms, features.directions, features.telling)
        )
        sizes = np.log(targets.sum(axis=0))
        self.sizes = sizes - sizes.mean()

    def signals(self, features: _Features) -> Values:
        terms, directions = features.terms, features.directions
        regression = terms @ self.term_weights + directions @ self.vector_weights + self.intercepts
        cosines = terms @ self.term_bearings, directions @ self.vector_bearings
        return np.stack(np.broadcast_arrays(regression, *cosines, self.sizes), axis=-1)

    def closeness(self, features: _Features) -> Values:
        return (features.telling @ self.centres).max(axis=1)


class TermsOnly(Method):
    learns = LinearWeights

    def fit(self, lesson: Lesson) -> LinearWeights:
        terms, counts = lesson.reading.counted(named=lesson.named)
        scales, vectors = rarity(counts), lesson.reading.vectors
        origin, has_vectors = vectors.mean(axis=0), vectors.shape[1] > 0
        features = _Features(term_features(counts, scales), vectors, unit_rows(vectors - origin))
        signals, closeness, truth = _held_out(features, lesson)
        blend = conditional_logit(signals, truth, ridge=_PULL, towards=_DEFAULT_BLEND).astype(np.float32)
        odds, threshold = (
            _odds_and_threshold(signals @ blend, truth) if lesson.is_multi_label else (_DEFAULT_ODDS, 0)
        )
        fit = _Fit(features, lesson.truth)
        by_regression, by_terms, by_vectors, by_size = blend
        return LinearWeights(
            terms=terms,
            term_scales=scales,
            term_weights=by_regression * fit.term_weights + by_terms * fit.term_bearings,
            origin=origin,
            vector_weights=by_regression * fit.vector_weights + by_vectors * fit.vector_bearings,
            intercepts=by_regression * fit.intercepts + by_size * fit.sizes,
            centres=fit.centres,
            odds=odds.astype(np.float32),
            thresholds=as_thresholds(lesson, threshold),
            least_closeness=least_closeness(closeness, default=_DEFAULT_LEAST_COSINE if has_vectors else 0),
            encoder="",
            probe=np.empty(0, dtype=np.float32),
        )


class Fused(TermsOnly):
    def read(self, papers: Sequence[Paper]) -> Reading:
        return replace(super().read(papers), vectors=self._meaning.of(papers))

    def fit(self, lesson: Lesson) -> LinearWeights:
        weights = super().fit(lesson)
        weights.encoder, weights.probe = self._meaning.id, self._meaning.probe
        return weights

    def prepare(self, weights: Weights) -> None:
        assert isinstance(weights, LinearWeights)
        self._meaning.check(weights.encoder, weights.probe)

    @cached_property
    def _meaning(self) -> Meaning:
        return Meaning(self._encoder_name)


def _held_out(features: _Features, lesson: Lesson) -> tuple[Values, Values, Flags]:
    """The signals, closeness and truth of papers, each from a fit that has not seen it."""
    parts: list[tuple[Values, Values, Flags]] = [
        (np.empty((0, lesson.named, len(_DEFAULT_BLEND))), np.empty(0), lesson.truth[:0])
    ]
    for learnt, tested in folds(lesson.labelled, enough=ENOUGH_HELD_OUT):
        rows = lesson.with_names(learnt)
        fit, unseen = _Fit(features.take(rows), lesson.truth[rows]), features.take(tested)
        # A paper whose category has no other paper says nothing of how the finished model does.
        is_fair = (lesson.truth[tested] & lesson.truth[learnt].any(axis=0)).any(axis=1)
        parts.append(
            (fit.signals(unseen)[is_fair], fit.closeness(unseen)[is_fair], lesson.truth[tested][is_fair])
        )
    signals, closeness, truth = map(np.concatenate, zip(*parts, strict=True))
    return signals, closeness, truth


def _odds_signals(logits: Values) -> Values:
    """A category's standing among the others, its own strength, and a constant."""
    return np.stack([np.log(softmax(logits) + 1e-12), logits, np.ones_like(logits)], axis=-1)


def _odds_and_threshold(logits: Values, truth: Flags) -> tuple[Values, float]:
    signals = _odds_signals(logits)
    odds = logistic(signals, truth, ridge=_PULL, towards=_DEFAULT_ODDS)
    scores = sigmoid(signals @ odds)
    best = best_only(scores)
    return odds, best_threshold(lambda least: best | (scores >= least), truth, default=_DEFAULT_THRESHOLD)
