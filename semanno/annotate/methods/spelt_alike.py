"""Mentions that are a letter or two away from a label, by Levenshtein similarity."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import extractOne

from semanno.annotate.batch import Batch
from semanno.annotate.compiled import CompiledVocabulary
from semanno.annotate.mentions import Mentions, mentions_of
from semanno.annotate.methods.grams import between_stop_words, grams_in
from semanno.text.spelling import normal_form

_SAME_START = 4  # Only labels that start with the same letters are compared, as in CSO Classifier.
_REMEMBERED = 100_000
_NO_STATE = -1


class SpeltAlike:
    def __init__(self, compiled: CompiledVocabulary, *, least_similarity: float) -> None:
        self._labels = labels = compiled.labels
        self._least_similarity = least_similarity
        self._by_start: dict[str, dict[int, str]] = defaultdict(dict)
        states = np.flatnonzero(np.diff(labels.first_sense[::2]))
        for state, words in zip(states.tolist(), labels.trie.phrases(states), strict=True):
            label = " ".join([compiled.lexicon.forms[word] for word in words])
            self._by_start[label[:_SAME_START]][state] = label
        self._form = lru_cache(_REMEMBERED)(lambda word: normal_form(word)[0])
        self._state = lru_cache(_REMEMBERED)(self._nearest_state)

    def mentions(self, batch: Batch) -> Mentions:
        """N-grams that are like a label, but are none."""
        forms = list(map(self._form, batch.tokens.words))
        starts, ends = grams_in(between_stop_words(batch))
        grams = (
            " ".join(forms[start:end]) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
        )
        states = np.fromiter(map(self._state, grams), dtype=np.int64)
        found = states != _NO_STATE
        return mentions_of(starts[found], ends[found], states[found], batch, self._labels)

    def _nearest_state(self, gram: str) -> int:
        labels = self._by_start.get(gram[:_SAME_START], {})
        best = extractOne(
            gram, labels, scorer=Indel.normalized_similarity, score_cutoff=self._least_similarity
        )
        return best[2] if best and best[0] != gram else _NO_STATE
