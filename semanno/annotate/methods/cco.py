"""The method of the paper on indexing with the Climate Change Ontology."""

from functools import cached_property

import numpy as np

from semanno.annotate.batch import Batch
from semanno.annotate.candidates import Candidates
from semanno.annotate.homonyms import homonym_lags
from semanno.annotate.mentions import Mentions
from semanno.annotate.methods.grams import Spans, of_meaningful_words
from semanno.annotate.methods.paths import Paths
from semanno.annotate.methods.unsupervised import BELOW_CUT_OFF, MOST_COMPARED, Unsupervised
from semanno.text.arrays import Flags, Values, best_first, group_max

_SHARPNESS = 4
_PER_REPEAT = 0.04
_MOST_REPEATS = 10
_LEAST_FIT = 0.01
_LOSING_HOMONYM = 0.7
_WEIGHT_AT_CUT_OFF = 0.12


class Cco(Unsupervised):
    name = "cco"
    modules = ("structural", "levenshtein", "semantic", "homonyms", "paths", "fit")
    least_similarity = 0.92
    least_cosine = 0.5
    neighbours = 2

    def phrases(self, batch: Batch) -> Spans:
        return of_meaningful_words(batch)

    def is_direct(self, mentions: Mentions, grams: Spans) -> Flags:
        return ~mentions.is_nested() & self.uses("structural")

    def score(self, candidates: Candidates) -> Values:
        weights = self._weights(candidates)
        has_lost = (homonym_lags(candidates) > 0) & self.uses("homonyms")
        weights[has_lost] *= _LOSING_HOMONYM
        if self.uses("fit"):
            weights *= np.maximum(candidates.nearness, _LEAST_FIT)
        if self.uses("paths"):
            weights *= self._path_weights(candidates, weights)
        scores = weights / (weights + _WEIGHT_AT_CUT_OFF)
        return np.where(has_lost, np.minimum(scores, BELOW_CUT_OFF), scores)

    def _weights(self, candidates: Candidates) -> Values:
        """Rules 1 to 3: one if it is mentioned, else its similarity; and more each time that it is found."""
        cosines = candidates.hints.weights[candidates.kept_hints]
        similarities = ((cosines - self.least_cosine) / (1 - self.least_cosine)) ** _SHARPNESS
        best = np.where(
            candidates.is_named(), 1, group_max(candidates.of_hint, similarities, len(candidates))
        )
        times = np.bincount(candidates.of_hint, minlength=len(candidates))
        return best + _PER_REPEAT * np.minimum(times, _MOST_REPEATS)

    def _path_weights(self, candidates: Candidates, weights: Values) -> Values:
        """Rule 4: the mean reciprocal of its paths to the paper's topics, each counting by its weight."""
        best = best_first(candidates.papers, weights, count=MOST_COMPARED)
        left, right, lengths = self._paths.pairs(candidates.papers[best], candidates.concepts[best])
        own, other = best[np.concatenate([left, right])], best[np.concatenate([right, left])]
        from_others = np.bincount(own, weights[other] / np.tile(lengths, 2), len(candidates))
        return (weights + from_others) / np.bincount(candidates.papers, weights)[candidates.papers]

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self.vocabulary.parents)
