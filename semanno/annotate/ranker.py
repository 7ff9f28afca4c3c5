"""The small model that turns a candidate's features into a score."""

import hashlib
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
from msgspec import Struct

from semanno.annotate.candidates import Candidates
from semanno.annotate.features import Features
from semanno.text.arrays import Values

WEIGHTS_FILE = Path(__file__).with_name("ranker.json")
Purpose = Literal["general", "cso"]
"""The weights for CSO take the features of its learnt model too."""

_LOSING_HOMONYM = 0.6
_PER_LAG = 10
_VAST = 1000


class Ranker(Struct, frozen=True, dict=True):
    """Logistic regression, with one set of weights for named concepts and one for implied ones."""

    named: dict[str, float]
    implied: dict[str, float]
    cut_off: float
    """The least score at which a topic is given by default."""

    @classmethod
    def shipped(cls, purpose: Purpose) -> "Ranker":
        return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[Purpose, Ranker])[purpose]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:12]

    def score(self, candidates: Candidates, features: Features, lags: Values) -> Values:
        """`lags` are the candidates' `homonym_lags`."""
        logits = np.zeros(len(candidates), dtype=np.float32)
        for rows, weights in ((slice(None), self.implied), (candidates.of_named, self.named)):
            terms = (np.float32(weight) * features[name][rows] for name, weight in weights.items())
            logits[rows] = sum(terms)
        discounts = np.where(lags > 0, _LOSING_HOMONYM * np.exp(-_PER_LAG * lags), 1)
        # "computer science" is true of every paper in CSO. Unless it is named, it is only a super-topic.
        is_vast_root = (features["ancestor count"] == 0) & (features["descendant count"] > np.log1p(_VAST))
        discounts[is_vast_root & ~candidates.is_named()] *= self.cut_off * 0.9
        return discounts / (1 + np.exp(-logits))
