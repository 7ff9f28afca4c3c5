"""What was learnt, and its file."""

import hashlib
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from semanno.annotate.methods.method import Method
from semanno.annotate.terms import TermIndex
from semanno.errors import SemannoError
from semanno.text.arrays import Vectors

FORMAT_VERSION = 1


class Report(Struct, frozen=True):
    papers: int
    """Those with a topic of the vocabulary."""
    unusable: int
    unknown_topics: dict[str, int]
    f1_at_5_before: float
    f1_at_5_after: float
    """Both on documents that were held out of learning the terms."""


class _Header(Struct):
    format: int
    forms: list[str]
    iris: list[str]
    blend: dict[str, float]
    cut_off: float
    report: Report


@dataclass(frozen=True)
class Learnt:
    terms: TermIndex
    iris: list[str]
    """The concepts of the columns below."""
    weights: csr_array
    """Terms by concepts."""
    uses: Vectors
    """How many documents have each concept."""
    confirmed: Vectors
    offered: Vectors
    """Each concept's untrained scores, summed; `confirmed` sums only over the documents that have it."""
    blend: dict[str, float]
    """The weights by which all of these and the untrained score make one score."""
    cut_off: float
    report: Report

    @property
    def method(self) -> Callable[..., Method]:
        """For `Annotator(vocabulary, method=...)`."""
        from semanno.annotate.methods.trained import Trained

        return partial(Trained, learnt=self)

    @cached_property
    def digest(self) -> str:
        content = hashlib.sha256()
        for array in self._arrays().values():
            content.update(array.tobytes())
        return content.hexdigest()[:12]

    def renamed(self, new_iris: Mapping[str, str]) -> "Learnt":
        """For a later version of the vocabulary. Concepts that have merged pool what was learnt."""
        return replace(self, iris=[new_iris.get(iri, iri) for iri in self.iris])

    def save(self, path: str | Path) -> None:
        with Path(path).open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **self._arrays())

    @classmethod
    def load(cls, path: str | Path) -> "Learnt":
        try:
            with np.load(path, allow_pickle=False) as file:
                about = msgspec.json.decode(file["header"].tobytes())
                if about["format"] > FORMAT_VERSION:
                    raise SemannoError(
                        f"{path} was trained by a newer semanno. Install that, or train again."
                    )
                header = msgspec.convert(about, _Header)
                terms = TermIndex(header.forms, file["pairs"], file["rarity"])
                shape = len(terms.rarity), len(header.iris)
                weights = csr_array((file["weights"], file["columns"], file["row_starts"]), shape=shape)
                weights.check_format()
                counts = file["uses"], file["confirmed"], file["offered"]
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
            raise SemannoError(f"{path} is not a trained vocabulary model ({error}). Train again.") from error
        return cls(terms, header.iris, weights, *counts, header.blend, header.cut_off, header.report)

    def _arrays(self) -> dict[str, np.ndarray]:
        header = _Header(FORMAT_VERSION, self.terms.forms, self.iris, self.blend, self.cut_off, self.report)
        return {
            "header": np.frombuffer(msgspec.json.encode(header), dtype=np.uint8),
            "pairs": self.terms.pairs,
            "rarity": self.terms.rarity,
            "weights": self.weights.data,
            "columns": self.weights.indices.astype(np.int32),
            "row_starts": self.weights.indptr.astype(np.int64),
            "uses": self.uses,
            "confirmed": self.confirmed,
            "offered": self.offered,
        }
