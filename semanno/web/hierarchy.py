"""A concept's place in its vocabulary."""

from collections import deque
from collections.abc import Iterable

from semanno.vocabulary import Concept, Vocabulary


def lineage(vocabulary: Vocabulary, iri: str) -> list[Concept]:
    """The shortest way down from a top concept to this one's parent. If all ways circle, a part of one."""
    waiting, seen = deque([[concept_at(vocabulary, iri)]]), {iri}
    while True:
        way = waiting.popleft()
        fresh = [parent for parent in way[0].broader if parent not in seen]
        seen.update(fresh)
        waiting += ([concept_at(vocabulary, parent), *way] for parent in fresh)
        if not way[0].broader or not waiting:
            return way[:-1]


def concept_at(vocabulary: Vocabulary, iri: str) -> Concept:
    return vocabulary.concepts[vocabulary.numbers[iri]]


def by_label(concepts: Iterable[Concept]) -> list[Concept]:
    return sorted(concepts, key=lambda concept: concept.label.casefold())
