"""The small model that turns a candidate's features into a score."""

import hashlib
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from semanno.annotate.features import Features
from semanno.text.arrays import Values

WEIGHTS_FILE = Path(__file__).with_name("ranker.json")


class Ranker(Struct, frozen=True, dict=True):
    """Logistic regression, with one set of weights for named concepts and one for implied ones."""

    named: dict[str, float]
    implied: dict[str, float]
    cut_off: float
    """The least score at which a topic is given by default."""

    @classmethod
    def shipped(cls) -> "Ranker":
        return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=cls)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:12]

    def score(self, features: Features) -> Values:
        named, implied = (
            sum(
                (weight * features[name] for name, weight in weights.items() if name != "bias"),
                weights["bias"],
            )
            for weights in (self.named, self.implied)
        )
        scores: Values = 1 / (1 + np.exp(-np.where(features["named"], named, implied)))
        return scores
