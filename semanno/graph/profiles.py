"""The choice of a model, and the part of a vocabulary that goes with a set of papers."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.graph.dblp import DblpModel
from semanno.graph.model import Model
from semanno.vocabulary import Concept, Vocabulary

Profile = Literal["full", "dblp"]
PROFILES = ("full", "dblp")


def model_for(profile: Profile, base: str, *, evidence: bool, abstracts: bool = True) -> Model:
    if profile not in PROFILES:
        raise SemannoError(f"There is no profile {profile!r}. Give {' or '.join(PROFILES)}.")
    if profile == "dblp":
        return DblpModel(base, evidence=evidence, abstracts=False)
    return Model(base, evidence=evidence, abstracts=abstracts)


def with_ancestors(vocabulary: Vocabulary, iris: Iterable[str]) -> list[Concept]:
    """These concepts and all above them, without links that lead elsewhere."""
    found: dict[str, Concept] = {}
    waiting = list(iris)
    while waiting:
        if (iri := waiting.pop()) not in found:
            found[iri] = vocabulary.concepts[vocabulary.numbers[iri]]
            waiting += found[iri].broader
    return [replace(found[iri], related=(), contributes_to=()) for iri in sorted(found)]
