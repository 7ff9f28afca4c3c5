"""Reading a stored paper's topics: the machine's, and what people have said of them."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from semanno.annotate.results import Topic
from semanno.graph.resources import Annotations, Correction
from semanno.workspace.catalogue import Catalogue


class _Score(Struct, gc=False):
    iri: str
    score: float


Corrections = dict[tuple[int, str], list[Correction]]
"""By paper and scheme."""

decode_topics = msgspec.json.Decoder(list[Topic]).decode
_decode_scores = msgspec.json.Decoder(list[_Score]).decode


def decode_scores(topics: str) -> dict[str, float]:
    """Quicker than decoding the evidence too."""
    return {each.iri: each.score for each in _decode_scores(topics)}


def corrected_scores(scores: dict[str, float], corrections: Sequence[Correction]) -> dict[str, float]:
    """A person's word is certain."""
    if not corrections:
        return scores
    rejected = {each.concept for each in corrections if each.verdict == "rejected"}
    certain = {each.concept: 1.0 for each in corrections}
    return {concept: score for concept, score in (scores | certain).items() if concept not in rejected}


def corrections_between(catalogue: Catalogue, first: int = 0, last: int = 2**62) -> Corrections:
    """Those in force, for the papers with these numbers."""
    found: Corrections = {}
    for paper, scheme, *said in catalogue.execute(
        "SELECT paper, scheme, concept, verdict, corrector, time FROM correction "
        "WHERE paper BETWEEN ? AND ? AND NOT idle ORDER BY paper, scheme, concept",
        (first, last),
    ):
        found.setdefault((paper, scheme), []).append(Correction(*said))
    return found


def annotations_of(catalogue: Catalogue, paper: int, corrections: Corrections) -> list[Annotations]:
    rows = catalogue.execute(
        "SELECT scheme, run, topics FROM annotation WHERE paper = ? ORDER BY scheme", [paper]
    )
    return [
        Annotations(scheme, run, decode_topics(topics), corrections.get((paper, scheme), ()))
        for scheme, run, topics in rows
    ]
