"""Each paper's sentence vector, computed once on a machine."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from semanno.errors import SemannoError
from semanno.folders import cache_folder
from semanno.papers import Paper
from semanno.text.arrays import Vectors
from semanno.text.model import Model

_PROBE = "Sorting research papers on oceans, proteins, markets and compilers into categories."
_SAME_ENCODER_COSINE = 0.98  # An 8-bit model's vectors vary a little with the processor.


def paper_text(paper: Paper) -> str:
    """Keywords stand before the abstract, whose end the encoder may cut off."""
    parts = (paper.title, ", ".join(paper.keywords), paper.abstract, ", ".join(paper.general_terms))
    return ". ".join(filter(None, parts))


class Meaning:
    def __init__(self, encoder: str | Path | None) -> None:
        from semanno.text.encoder import SentenceEncoder

        self._encoder = SentenceEncoder(Model.named(encoder) if encoder else Model.chosen())
        self.id = self._encoder.id

    def of(self, papers: Sequence[Paper]) -> Vectors:
        from semanno.text.vector_cache import cached_vectors

        return cached_vectors([paper_text(paper) for paper in papers], self._encoder, cache_folder("papers"))

    @cached_property
    def probe(self) -> Vectors:
        return self.of([Paper(title=_PROBE)])[0]

    def check(self, trained_with: str, probe: Vectors) -> None:
        if probe.shape != self.probe.shape or probe @ self.probe < _SAME_ENCODER_COSINE:
            raise SemannoError(
                f"These categories were learnt with the encoder {trained_with!r}, and {self.id!r} is in use. "
                "Give the first as --encoder or in SEMANNO_MODEL, or train again."
            )
