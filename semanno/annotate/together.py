"""Several vocabularies in one pass over the papers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, tee
from typing import Protocol

from semanno.annotate.results import AnnotatedPaper, Combined, Result, Run
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.vocabulary import Vocabulary


class Annotates(Protocol):
    """An annotator, or a classifier, whose categories are its vocabulary."""

    @property
    def vocabulary(self) -> Vocabulary: ...

    @property
    def run(self) -> Run: ...

    def stream(self, papers: Iterable[Paper]) -> Iterator[AnnotatedPaper]: ...


def annotate_together(annotators: Sequence[Annotates], papers: Iterable[Paper]) -> Iterator[Result]:
    """One result a paper, lazily and in order."""
    if len(annotators) == 1:
        return annotators[0].stream(papers)
    check_distinct([each.vocabulary for each in annotators])
    copies = tee(papers, len(annotators))
    streams = [each.stream(copy) for each, copy in zip(annotators, copies, strict=True)]
    return map(Combined, zip(*streams, strict=True))


def check_distinct(vocabularies: Sequence[Vocabulary]) -> None:
    for one, other in combinations(vocabularies, 2):
        if one.name == other.name or one.scheme.iri == other.scheme.iri:
            raise SemannoError(
                f"The vocabularies {one.name} and {other.name} have the same name or scheme IRI, so their "
                "topics could not be told apart. Give each its own with `semanno vocab add NAME FILE`."
            )
