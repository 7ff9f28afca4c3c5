"""What a corpus of papers has taught about CSO's concepts, and the file of plain arrays that holds it."""

import hashlib
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from semanno.annotate.features import Features
from semanno.annotate.logistic import sigmoid
from semanno.annotate.terms import TermIndex
from semanno.text.arrays import Values, Vectors

MODEL_FILE = Path(__file__).with_name("model.npz")
PRIORS = ("popularity", "keyword popularity", "keyword rate", "title rate", "filler", "in supplement")
"""What is known of each concept. All are 0 for one that the corpus says nothing of."""

_LARGEST_PRODUCT = 250_000  # For a larger one BLAS wakes threads, which then spin on the other cores.


class Verdicts(NamedTuple):
    """The network's outputs: each candidate's chance to be a main topic, to apply, and to be a keyword."""

    main: Values
    applies: Values
    keyword: Values


@dataclass(frozen=True)
class Layer:
    """An affine map, whose last row is the intercepts."""

    weights: Values

    def __call__(self, inputs: Values) -> Values:
        # In double precision, so that BLAS's order of sums, which varies with the batch, changes no score.
        slopes, step = self.weights[:-1].astype(np.float64), _LARGEST_PRODUCT // self.weights.size
        outputs = np.empty((len(inputs), slopes.shape[1]))
        for first in range(0, len(inputs), step):
            np.matmul(inputs[first : first + step], slopes, out=outputs[first : first + step])
        outputs += self.weights[-1]
        return outputs


class _Header(Struct):
    digest: str
    forms: list[str]
    iris: list[str]
    fields: list[str]
    features: list[str]


@dataclass(frozen=True)
class CsoModel:
    terms: TermIndex
    term_vectors: Vectors
    """A paper's vector is the weighted sum of its terms'."""
    iris: list[str]
    concept_vectors: Vectors
    """Of length one, and near the vectors of the papers that are about the concept."""
    keyword_vectors: Vectors
    """Likewise, for the papers whose authors give it as a keyword."""
    priors: Vectors
    """A column for each of `PRIORS`."""
    associations: csr_array
    """Terms by concepts: the share of the papers with the term that are about the concept."""
    fields: list[str]
    """The IRIs of the broad concepts that have a classifier."""
    classifiers: Layer
    """From a paper's vector and length to the logit of each field, and last that of computing as a whole."""
    features: list[str]
    hidden: Layer
    output: Layer
    """With `hidden`, a network from a candidate's `features` to the `Verdicts`."""
    digest: str = ""

    def verdicts(self, features: Features) -> Verdicts:
        """What the network makes of candidates."""
        hidden = self.hidden(np.array([features[name] for name in self.features], np.float64).T)
        return Verdicts(*sigmoid(self.output(np.maximum(hidden, 0, out=hidden)).astype(np.float32).T))

    def save(self, path: Path) -> None:
        """Vectors and associations are rounded to a byte a number."""
        scales = np.abs(self.term_vectors).max(axis=1, keepdims=True) / 127
        arrays = {
            "pairs": self.terms.pairs,
            "rarity": self.terms.rarity.astype(np.float16),
            "term_vectors": np.round(self.term_vectors / scales.clip(1e-9)).astype(np.int8),
            "term_scales": scales.astype(np.float16),
            "concept_vectors": np.round(self.concept_vectors * 127).astype(np.int8),
            "keyword_vectors": np.round(self.keyword_vectors * 127).astype(np.int8),
            "priors": self.priors.astype(np.float16),
            "shares": np.round(self.associations.data * 255).astype(np.uint8),
            "columns": self.associations.indices.astype(np.uint16),
            "row_starts": self.associations.indptr.astype(np.int32),
            "classifiers": self.classifiers.weights,
            "hidden": self.hidden.weights,
            "output": self.output.weights,
        }
        digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays.values())).hexdigest()[:12]
        header = _Header(digest, self.terms.forms, self.iris, self.fields, self.features)
        # The arrays are not compressed: unpacking would add a tenth to every start.
        np.savez(
            path,
            allow_pickle=False,
            header=np.frombuffer(zlib.compress(msgspec.json.encode(header)), np.uint8),
            **arrays,
        )

    @classmethod
    def load(cls, path: Path) -> "CsoModel":
        with np.load(path, allow_pickle=False) as file:
            header = msgspec.json.decode(zlib.decompress(file["header"].tobytes()), type=_Header)
            terms = TermIndex(header.forms, file["pairs"], file["rarity"].astype(np.float32))
            associations = file["shares"] / np.float32(255), file["columns"], file["row_starts"]
            return cls(
                terms=terms,
                term_vectors=file["term_vectors"] * file["term_scales"].astype(np.float32),
                iris=header.iris,
                concept_vectors=file["concept_vectors"] / np.float32(127),
                keyword_vectors=file["keyword_vectors"] / np.float32(127),
                priors=file["priors"].astype(np.float32),
                associations=csr_array(associations, shape=(len(terms.rarity), len(header.iris))),
                fields=header.fields,
                classifiers=Layer(file["classifiers"]),
                features=header.features,
                hidden=Layer(file["hidden"]),
                output=Layer(file["output"]),
                digest=header.digest,
            )


@cache
def shipped_model() -> CsoModel:
    return CsoModel.load(MODEL_FILE)
