"""A vocabulary: its concepts by number, and their hierarchy as sparse matrices."""

from __future__ import annotations

import difflib
import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec
import numpy as np
from numpy.typing import NDArray

from semanno.errors import SemannoError
from semanno.vocabulary.concept import Concept, Deprecated, Scheme, folded

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Vocabulary:
    def __init__(
        self,
        name: str,
        scheme: Scheme,
        concepts: Sequence[Concept],
        digest: str | None = None,
        *,
        deprecated: Sequence[Deprecated] = (),
        notes: Sequence[str] = (),
    ) -> None:
        """`concepts` are those in use, and their links stay among them. `notes` say what loading met with.

        `digest` is a hash of the content, whatever form it came in. It is computed unless given.
        """
        self.name = name
        self.scheme = scheme
        self.concepts = concepts
        self.deprecated = deprecated
        self.notes = notes
        self.digest = (
            digest or hashlib.sha256(msgspec.msgpack.encode((scheme, concepts, deprecated))).hexdigest()[:24]
        )

    def __len__(self) -> int:
        return len(self.concepts)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each IRI's place in `concepts`, which is its row and column in the matrices."""
        return {concept.iri: number for number, concept in enumerate(self.concepts)}

    @cached_property
    def languages(self) -> list[str]:
        """The labels' language tags, the commonest first."""
        counts = Counter(label.language for concept in self.concepts for label in concept.labels)
        return sorted(filter(None, counts), key=lambda language: (-counts[language], language))

    @cached_property
    def parents(self) -> csr_array:
        return self._links(lambda concept: concept.broader)

    @cached_property
    def ancestors(self) -> csr_array:
        """Parents, their parents and so on. A concept in a cycle is its own ancestor."""
        reached = frontier = self.parents
        while frontier.nnz:
            frontier = ((frontier @ self.parents) > reached).tocsr()
            reached = reached + frontier
        return reached

    @cached_property
    def related(self) -> csr_array:
        return self._links(lambda concept: concept.related + concept.contributes_to)

    def lookup(self, name: str) -> int | None:
        """The number of the concept with this IRI, or of the first with this label in any letter case."""
        return next(iter(self.named(name)), None)

    def named(self, name: str) -> list[int]:
        """The numbers of all concepts that this IRI or label names. A preferred label outranks a synonym."""
        return [self.numbers[name]] if name in self.numbers else self._by_label.get(folded(name), [])

    def find(self, name: str) -> int:
        """As `lookup`, but an unknown name is an error that suggests the nearest labels."""
        number = self.lookup(name)
        if number is None:
            close = self.successors(name) or difflib.get_close_matches(folded(name), self._by_label)
            hint = f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
            raise SemannoError(f"The vocabulary {self.name} has no concept {name!r}.{hint}")
        return number

    def concept(self, name: str) -> Concept:
        """The one concept with this IRI or label. A label that several share is an error that lists them."""
        first = self.concepts[self.find(name)]
        homonyms = [self.concepts[number] for number in self.named(name)]
        if len(homonyms) > 1:
            choices = ", ".join(f"{concept.iri} (under {self._place(concept)})" for concept in homonyms[:10])
            raise SemannoError(
                f"{name!r} names {len(homonyms)} concepts of {self.name}. Give an IRI: {choices}"
            )
        return first

    def successors(self, iri: str) -> list[str]:
        """The concepts in use at the end of this IRI's chain of replacements; itself if it is in use."""
        seen, waiting = {iri}, [iri]
        while waiting:
            fresh = set(self._replacements.get(waiting.pop(), ())) - seen
            seen |= fresh
            waiting += fresh
        return sorted(iri for iri in seen if iri in self.numbers)

    def branch(self, root: str) -> NDArray[np.bool_]:
        """For each concept, whether it is `root` or below it."""
        from scipy.sparse.csgraph import breadth_first_order

        inside = np.zeros(len(self), dtype=bool)
        inside[breadth_first_order(self.parents.T, self.find(root), return_predecessors=False)] = True
        return inside

    def _place(self, concept: Concept) -> str:
        return " and ".join(self.concepts[self.numbers[iri]].label for iri in concept.broader) or "nothing"

    @cached_property
    def _replacements(self) -> dict[str, list[str]]:
        replacements = {old.iri: list(old.replaced_by) for old in self.deprecated}
        for concept in self.concepts:
            for iri in concept.replaces:
                replacements.setdefault(iri, []).append(concept.iri)
        return replacements

    @cached_property
    def _by_label(self) -> dict[str, list[int]]:
        preferred: dict[str, list[int]] = {}
        others: dict[str, list[int]] = {}
        for number, concept in enumerate(self.concepts):
            for index, labels in (
                (preferred, concept.preferred),
                (others, concept.alternative + concept.hidden),
            ):
                for text in {folded(label.text) for label in labels}:
                    index.setdefault(text, []).append(number)
        return others | preferred

    def _links(self, targets_of: Callable[[Concept], Iterable[str]]) -> csr_array:
        from scipy.sparse import csr_array

        rows = [sorted({self.numbers[iri] for iri in targets_of(concept)}) for concept in self.concepts]
        columns = np.array([number for row in rows for number in row], dtype=np.int32)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return csr_array((np.ones(len(columns), dtype=bool), columns, starts), shape=(len(self), len(self)))
