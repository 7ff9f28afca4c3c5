"""The choice of a model."""

from typing import Literal

from semanno.errors import SemannoError
from semanno.graph.dblp import DblpModel
from semanno.graph.model import Model

Profile = Literal["full", "dblp"]
PROFILES = ("full", "dblp")


def model_for(profile: Profile, base: str, *, evidence: bool, abstracts: bool = True) -> Model:
    if profile not in PROFILES:
        raise SemannoError(f"There is no profile {profile!r}. Give {' or '.join(PROFILES)}.")
    if profile == "dblp":
        return DblpModel(base, evidence=evidence, abstracts=False)
    return Model(base, evidence=evidence, abstracts=abstracts)
