"""An encoder at work while papers are annotated, with vectors that compare with a vocabulary's."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from semanno.text.arrays import Vectors, projected
from semanno.text.encoding import Encoding

_REMEMBERED_PHRASES = 50_000


class Reader:
    def __init__(self, encoding: Encoding, axes: Vectors) -> None:
        self.reads_papers = encoding.reads_papers
        self._encoding = encoding
        self._axes = axes
        self._phrase = lru_cache(_REMEMBERED_PHRASES)(lambda phrase: self.texts([phrase])[0])

    def texts(self, texts: Sequence[str]) -> Vectors:
        return projected(self._encoding.encoder.encode_each(texts, task="Reading for meaning"), self._axes)

    def phrases(self, phrases: Sequence[str]) -> Vectors:
        """As `texts`, for those that come again and again."""
        return np.array(list(map(self._phrase, phrases)), dtype=np.float32).reshape(-1, self._axes.shape[1])
