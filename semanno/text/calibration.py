"""One scale of cosines for all encoders, so that one set of thresholds and ranker weights suits them all.

Unrelated phrases have a cosine of 0.1 in one model and 0.7 in another, because its vectors crowd along a
few directions. So each principal axis is stretched until it has the share that it has in the reference.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from semanno.text.arrays import Vectors, projected, unit_rows
from semanno.text.common_words import common_word_shares
from semanno.text.encoding import Encoder
from semanno.text.vector_cache import remembered

_PROBES = 3000
_MOST_WORDS = 60_000  # Of the 250,000 pieces of a multilingual model, or the millions of a word2vec file.
_LEAST_SHARE = 0.01  # Of the mean variance. An axis with less is noise, and must not be blown up.


class Calibrated:
    def __init__(self, encoder: Encoder, reference: Encoder) -> None:
        self._encoder = encoder
        self._reference = reference

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_matrix": self._matrix}

    @property
    def id(self) -> str:
        return f"{self._encoder.id}+{self._reference.id}"

    @property
    def dimensions(self) -> int:
        return self._matrix.shape[1]

    @property
    def is_multilingual(self) -> bool:
        return self._encoder.is_multilingual

    def words(self) -> list[str]:
        """The reference's and its own. A place tells a word's weight, so English words keep theirs."""
        english, own = self._reference.words(), self._encoder.words()[:_MOST_WORDS]
        first = 0 if self.is_multilingual else len(english)  # "und" is as common as "and".
        places = {word: place for place, word in (*enumerate(own, first), *enumerate(english))}
        return sorted(places, key=places.__getitem__)

    def encode(self, texts: Sequence[str], *, task: str) -> Vectors:
        return unit_rows(self._encoder.encode(texts, task=task) @ self._matrix)

    def encode_each(self, texts: Sequence[str], *, task: str) -> Vectors:
        return projected(self._encoder.encode_each(texts, task=task), self._matrix)

    @cached_property
    def _matrix(self) -> Vectors:
        return remembered(f"{self.id}-scale", lambda: _stretch(self._encoder, self._reference))


def _stretch(encoder: Encoder, reference: Encoder) -> Vectors:
    random, words = np.random.default_rng(0), np.array(list(common_word_shares()))
    probes = [" ".join(random.choice(words, 1 + number % 3)) for number in range(_PROBES)]
    own_words = encoder.words()[:_PROBES]  # It may know little English.
    variances, axes = _principal_axes(encoder.encode(probes + own_words, task="Measuring the encoder"))
    wanted, _ = _principal_axes(reference.encode(probes + own_words, task="Measuring the encoder"))
    kept = min(len(variances), len(wanted))
    gains = np.sqrt(wanted[:kept] / (variances[:kept] + _LEAST_SHARE * variances.mean()))
    return (axes[:, :kept] * gains).astype(np.float32)


def _principal_axes(vectors: Vectors) -> tuple[Vectors, Vectors]:
    """The variances, largest first, and their axes as columns."""
    variances, axes = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    return variances[::-1].clip(min=0), axes[:, ::-1]
