"""The concepts of all the vocabularies that stored papers use, as one hierarchy."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from semanno.vocabulary import Concept, Scheme, Vocabulary, supplement
from semanno.vocabulary.concept import label_key
from semanno.workspace.blocks import concept_key


class Hierarchy(Vocabulary):
    """As in the graph, an IRI that two vocabularies share is one concept. Only sound links are kept."""

    def __init__(self, parts: Sequence[tuple[Vocabulary, csr_array]]) -> None:
        """Each vocabulary comes with its sound ancestors."""
        vocabularies = [vocabulary for vocabulary, _ in parts]
        self.vocabularies = {each.scheme.iri: each for each in vocabularies}
        concepts = {concept.iri: concept for part in parts for concept in _soundly_linked(*part)}
        name = " and ".join(each.name for each in vocabularies)
        # In the order of their keys, so that a binary search turns a stored key into a number.
        super().__init__(name, Scheme("", name), [concepts[iri] for iri in sorted(concepts, key=concept_key)])
        self.keys = np.array([concept_key(concept.iri) for concept in self.concepts], dtype=np.uint64)
        self.within = (self.ancestors + eye_array(len(self), dtype=bool)).tocsc()
        """A concept's column has itself and all that are below it."""
        self._children = self.parents.tocsc()

    @cached_property
    def completers(self) -> dict[str, "Completer"]:
        """By the vocabulary's name in lower case. The empty name is for all of them."""
        own = {each.name.casefold(): Completer(each) for each in self.vocabularies.values()}
        return own | {"": Completer(self)}

    def label(self, iri: str) -> str:
        return self.concepts[self.numbers[iri]].label

    def present(self, iri: str) -> list[str]:
        """The concept itself, or else those that have replaced it."""
        if iri in self.numbers:
            return [iri]
        return [heir for each in self.vocabularies.values() for heir in each.successors(iri)]

    def below(self, concepts: Sequence[int]) -> NDArray[np.bool_]:
        """For each concept, whether it is one of these or below one."""
        inside = np.zeros(len(self), dtype=bool)
        inside[self.within[:, concepts].indices] = True
        return inside

    def children(self, concept: int) -> list[int]:
        return [int(child) for child in self._children[:, [concept]].indices]

    def fields(self) -> list[int]:
        """Where a map starts: at each vocabulary's fields if it names some, and else at its roots."""
        return [
            self.numbers[each.iris[number]]
            for each in self.vocabularies.values()
            for number in supplement.fields(each) or np.flatnonzero(np.diff(each.parents.indptr) == 0)
        ]


def _soundly_linked(vocabulary: Vocabulary, ancestors: csr_array) -> list[Concept]:
    concepts = list(vocabulary.concepts)
    for child, parent in zip(*(vocabulary.parents > ancestors).nonzero(), strict=True):
        kept = tuple(iri for iri in concepts[child].broader if iri != vocabulary.iris[parent])
        concepts[child] = replace(concepts[child], broader=kept)
    return concepts


class Completer:
    """Finds concepts by the start of any word of any of their labels."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._concepts = vocabulary.concepts

    def __call__(self, text: str, limit: int) -> list[Concept]:
        """Labels that start with `text` come first, and then the shortest."""
        if not (wanted := label_key(text)):
            return []
        first, last = (bisect_left(self._endings, (edge,)) for edge in (wanted, f"{wanted}\U0010ffff"))
        ranked = sorted(entry[1:] for entry in self._endings[first:last])
        return [self._concepts[number] for number in list(dict.fromkeys(n for *_, n in ranked))[:limit]]

    @cached_property
    def _endings(self) -> list[tuple[str, bool, int, int]]:
        return sorted(
            (label[start:], start > 0, len(label), number)
            for number, concept in enumerate(self._concepts)
            for label in {label_key(each.text) for each in concept.preferred + concept.labels}
            for start in _word_starts(label)
        )


def _word_starts(label: str) -> Iterator[int]:
    """In Chinese a word may start anywhere."""
    yield 0
    yield from (at for at, before in enumerate(label[:-1], 1) if before in " -(/" or before >= "\u3040")
