"""Runs of words, and the n-grams in them."""

from typing import NamedTuple

import numpy as np

from semanno.annotate.batch import Batch
from semanno.text.arrays import Flags, Numbers, spread
from semanno.text.stop_words import FUNCTION_WORDS

_LONGEST_GRAM = 3


class Spans(NamedTuple):
    """Tokens `starts` up to `ends`."""

    starts: Numbers
    ends: Numbers


def between_stop_words(batch: Batch) -> Spans:
    """The phrases that stop words and punctuation leave."""
    is_kept = [word[0].isalnum() and word.lower() not in FUNCTION_WORDS for word in batch.tokens.words]
    return _runs(np.array(is_kept, dtype=bool))


def of_meaningful_words(batch: Batch) -> Spans:
    """As `between_stop_words`, but also parted by what all abstracts say, and by unknown words."""
    return _runs(batch.lexicon.weights[batch.words.meanings] > 0)


def grams_in(spans: Spans) -> Spans:
    """Unigrams, bigrams and trigrams."""
    owners, starts = spread(*spans)
    grams, lengths = spread(np.zeros_like(starts), np.minimum(spans.ends[owners] - starts, _LONGEST_GRAM))
    return Spans(starts[grams], starts[grams] + lengths + 1)


def _runs(flags: Flags) -> Spans:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return Spans(edges[::2], edges[1::2])
