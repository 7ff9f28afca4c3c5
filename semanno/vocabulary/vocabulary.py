"""A vocabulary: its concepts by number, and their hierarchy as sparse matrices."""

import difflib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semanno.errors import SemannoError
from semanno.vocabulary.concept import Concept, Scheme


class Vocabulary:
    def __init__(self, name: str, scheme: Scheme, concepts: Sequence[Concept], digest: str) -> None:
        """`digest` is a hash of the content. Every link between concepts stays within `concepts`."""
        self.name = name
        self.scheme = scheme
        self.concepts = concepts
        self.digest = digest

    def __len__(self) -> int:
        return len(self.concepts)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each IRI's place in `concepts`, which is its row and column in the matrices."""
        return {concept.iri: number for number, concept in enumerate(self.concepts)}

    @cached_property
    def parents(self) -> csr_array:
        return self._links(lambda concept: concept.broader)

    @cached_property
    def ancestors(self) -> csr_array:
        """Parents, their parents and so on. A concept in a cycle is its own ancestor."""
        reached = frontier = self.parents
        while frontier.nnz:
            frontier = csr_array((frontier @ self.parents) > reached)
            reached = reached + frontier
        return reached

    @cached_property
    def related(self) -> csr_array:
        return self._links(lambda concept: concept.related + concept.contributes_to)

    def lookup(self, name: str) -> int | None:
        """The number of the concept with this IRI or label, in any letter case."""
        return self.numbers.get(name, self._by_label.get(name.strip().casefold()))

    def find(self, name: str) -> int:
        """As `lookup`, but an unknown name is an error that suggests the nearest labels."""
        number = self.lookup(name)
        if number is None:
            close = difflib.get_close_matches(name.casefold(), self._by_label)
            hint = f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
            raise SemannoError(f"The vocabulary {self.name} has no concept {name!r}.{hint}")
        return number

    def branch(self, root: str) -> NDArray[np.bool_]:
        """For each concept, whether it is `root` or below it."""
        is_root = np.arange(len(self)) == self.find(root)
        inside: NDArray[np.bool_] = is_root | (self.ancestors @ is_root)
        return inside

    @cached_property
    def _by_label(self) -> dict[str, int]:
        numbered = list(enumerate(self.concepts))[::-1]
        alternative = {label.text.casefold(): n for n, concept in numbered for label in concept.alternative}
        preferred = {label.text.casefold(): n for n, concept in numbered for label in concept.preferred}
        return alternative | preferred

    def _links(self, targets_of: Callable[[Concept], Iterable[str]]) -> csr_array:
        rows = [sorted({self.numbers[iri] for iri in targets_of(concept)}) for concept in self.concepts]
        columns = np.array([number for row in rows for number in row], dtype=np.int32)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return csr_array((np.ones(len(columns), dtype=bool), columns, starts), shape=(len(self), len(self)))
