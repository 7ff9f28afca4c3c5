"""What the methods of the CSO and CCO papers share: labels in the text, and phrases near in meaning."""

from abc import abstractmethod
from functools import cached_property
from typing import ClassVar

import numpy as np

from semanno.annotate.batch import Batch
from semanno.annotate.candidates import Candidates
from semanno.annotate.mentions import Mentions, find_mentions, is_lookalike
from semanno.annotate.methods.grams import Spans, grams_in
from semanno.annotate.methods.method import Method
from semanno.annotate.methods.near_phrases import near_phrases
from semanno.annotate.methods.spelt_alike import SpeltAlike
from semanno.annotate.named import Named
from semanno.text.arrays import Flags, Values

CUT_OFF = 0.5
BELOW_CUT_OFF = 0.49
MOST_COMPARED = 100
"""Of a paper's topics, so that comparing every two of them stays cheap in a long text."""


class Unsupervised(Method):
    least_similarity: ClassVar[float]
    least_cosine: ClassVar[float]
    neighbours: ClassVar[int]

    @abstractmethod
    def phrases(self, batch: Batch) -> Spans:
        """Those whose n-grams the semantic module looks at."""

    @abstractmethod
    def is_direct(self, mentions: Mentions, grams: Spans) -> Flags:
        """Whether each counts as naming its concept."""

    def candidates(self, batch: Batch, *, at_least: int = 0) -> Candidates:
        compiled = self.compiled
        apparent = find_mentions(batch, compiled.labels)
        if self.uses("levenshtein"):
            apparent = Mentions.in_order(apparent, self._spelt_alike.mentions(batch))
        is_refused = is_lookalike(apparent, batch, compiled.labels)
        mentions = apparent[~is_refused]
        grams = grams_in(self.phrases(batch)) if self.uses("semantic") else Spans(*np.empty((2, 0), np.intp))
        named = Named(mentions[self.is_direct(mentions, grams)], batch, compiled)
        hints = near_phrases(grams, mentions, batch, compiled, count=self.neighbours, floor=self.least_cosine)
        return Candidates(batch, compiled, named, hints, refused=apparent[is_refused])

    def is_chosen(self, candidates: Candidates, scores: Values) -> Flags:
        return scores >= CUT_OFF

    @cached_property
    def _spelt_alike(self) -> SpeltAlike:
        return SpeltAlike(self.compiled, least_similarity=self.least_similarity)
