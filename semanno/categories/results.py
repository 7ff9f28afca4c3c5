"""What classifying gives."""

from msgspec import Struct

from semanno.annotate import Evidence
from semanno.papers import Paper


class Choice(Struct, frozen=True, gc=False):
    label: str
    score: float
    """From 0 to 1."""
    evidence: list[Evidence]
    """The paper's words that speak most for the category, the strongest first."""

    @property
    def terms(self) -> list[str]:
        return [evidence.text for evidence in self.evidence]


class Prediction(Struct, frozen=True, gc=False):
    paper: Paper
    categories: list[Choice]
    """At least one, the best first."""
    scores: dict[str, float]
    """Of every category."""
    flagged: bool
    """Whether the paper fits no category well."""

    def record(self) -> dict[str, object]:
        """The JSON Lines record, ready for `msgspec.json.encode`."""
        return {
            "id": self.paper.id,
            "title": self.paper.title,
            "categories": [{"label": c.label, "score": c.score, "terms": c.terms} for c in self.categories],
            "scores": self.scores,
            "flagged": self.flagged,
        }


class Term(Struct, frozen=True, omit_defaults=True):
    """A word, phrase or concept that characterises a category."""

    text: str
    weight: float
    """1 for the category's strongest."""
    iri: str | None = None
