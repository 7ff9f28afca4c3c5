"""The choices that a classifier is trained with, and keeps."""

from collections.abc import Iterable

from msgspec import Struct, structs

from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.vocabulary import DEFAULT_VOCABULARY, Concept, Label, Scheme, Vocabulary

DEFAULT_METHOD = "fused"
METHODS = (DEFAULT_METHOD, "terms", "lptc", "word2vec")
DEFAULT_SCORER = "relevance"
SCORERS = (DEFAULT_SCORER, "frequency", "tfidf", "cvalue", "weirdness", "glossex", "termex")
FIELDS = ("title", "abstract", "keywords", "general_terms")

_BLANK = Paper()


class CarriedConcept(Struct, frozen=True):
    iri: str
    labels: list[tuple[str, str]]
    """Text and language, the preferred one first."""
    broader: list[str]


class CarriedVocabulary(Struct, frozen=True):
    """A user's own vocabulary travels inside the model, so that a model never names a file to open."""

    concepts: list[CarriedConcept]

    def __post_init__(self) -> None:
        iris = {concept.iri for concept in self.concepts}
        if not iris or not all(c.labels and iris.issuperset(c.broader) for c in self.concepts):
            raise ValueError("its vocabulary is incomplete")

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "CarriedVocabulary":
        return cls(
            [
                CarriedConcept(c.iri, [(label.text, label.language) for label in c.labels], list(c.broader))
                for c in vocabulary.concepts
            ]
        )

    def unpacked(self) -> Vocabulary:
        concepts = []
        for concept in self.concepts:
            first, *others = (Label(*label) for label in concept.labels)
            concepts.append(Concept(concept.iri, (first,), tuple(others), tuple(concept.broader)))
        return Vocabulary("carried", Scheme("urn:semanno:carried", "carried"), concepts)


class Settings(Struct, frozen=True):
    method: str = DEFAULT_METHOD
    fields: tuple[str, ...] = FIELDS
    scorer: str = DEFAULT_SCORER
    """Of terms, for `lptc`."""
    vocabulary: str | CarriedVocabulary = DEFAULT_VOCABULARY
    """Of concepts, for `lptc`. A name is that of a bundled one."""

    def __post_init__(self) -> None:
        _check("method", [self.method], METHODS)
        _check("term scorer", [self.scorer], SCORERS)
        _check("field", self.fields or [""], FIELDS)
        if self.scorer != DEFAULT_SCORER and self.method != "lptc":
            raise SemannoError(f"The term scorer {self.scorer} belongs to the method lptc. Choose that too.")

    @property
    def title(self) -> str:
        return self.method if self.scorer == DEFAULT_SCORER else f"{self.method}/{self.scorer}"

    def narrowed(self, papers: Iterable[Paper]) -> list[Paper]:
        """The papers with nothing in the fields that are not to be read."""
        blanks = {field: getattr(_BLANK, field) for field in FIELDS if field not in self.fields}
        return [structs.replace(paper, **blanks) for paper in papers] if blanks else list(papers)


def _check(kind: str, names: Iterable[str], known: tuple[str, ...]) -> None:
    for name in names:
        if name not in known:
            raise SemannoError(f"There is no {kind} {name!r}. Choose among {', '.join(known)}.")
