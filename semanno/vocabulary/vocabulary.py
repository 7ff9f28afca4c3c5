"""A vocabulary: its concepts by number, and their hierarchy as sparse matrices."""

from __future__ import annotations

import hashlib
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from semanno.errors import SemannoError
from semanno.vocabulary.concept import Concept, Deprecated, Scheme, label_key

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from scipy.sparse import csr_array

MAX_DEPTH = 200
MAX_ANCESTORS = 100_000_000


def levels() -> Iterator[int]:
    """For a loop that climbs a hierarchy, and must end before they run out."""
    yield from range(MAX_DEPTH)
    raise SemannoError(f"The hierarchy is more than {MAX_DEPTH} levels deep, the limit. Flatten it.")


class _Links(NamedTuple):
    """The rows of a sparse matrix."""

    numbers: list[int]
    starts: list[int]


class _Packed(msgspec.Struct):
    name: str
    scheme: Scheme
    digest: str
    notes: Sequence[str]
    iris: list[str]
    shown_labels: list[str]
    parents: _Links
    content: bytes
    """The concepts, compressed."""


class Vocabulary:
    """From the cache or a `pickle`, it unpacks `concepts` only when they are asked for.

    Annotating needs no more than `iris`, `shown_labels` and the hierarchy.
    """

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
        self._content = concepts, deprecated
        self.notes = notes
        self.digest = (
            digest or hashlib.sha256(msgspec.msgpack.encode((scheme, concepts, deprecated))).hexdigest()[:24]
        )

    @classmethod
    def from_bytes(cls, content: bytes) -> Vocabulary:
        """The reverse of `bytes(vocabulary)`, within one version of semanno."""
        packed = msgspec.msgpack.decode(content, type=_Packed)
        self = cls.__new__(cls)
        self.name, self.scheme, self.digest, self.notes = (
            packed.name,
            packed.scheme,
            packed.digest,
            packed.notes,
        )
        self.iris, self.shown_labels = packed.iris, packed.shown_labels
        self._parent_links, self._compressed = packed.parents, packed.content
        return self

    def __bytes__(self) -> bytes:
        about = self.name, self.scheme, self.digest, self.notes
        return msgspec.msgpack.encode(
            _Packed(*about, self.iris, self.shown_labels, self._parent_links, self._compressed)
        )

    def __reduce__(self) -> tuple[Callable[[bytes], Vocabulary], tuple[bytes]]:
        return self.from_bytes, (bytes(self),)

    def __len__(self) -> int:
        return len(self.iris)

    @property
    def concepts(self) -> Sequence[Concept]:
        return self._content[0]

    @property
    def deprecated(self) -> Sequence[Deprecated]:
        return self._content[1]

    @cached_property
    def iris(self) -> list[str]:
        return [concept.iri for concept in self.concepts]

    @cached_property
    def shown_labels(self) -> list[str]:
        """Each concept's `label`."""
        return [concept.label for concept in self.concepts]

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each IRI's place in `concepts`, which is its row and column in the matrices."""
        return {iri: number for number, iri in enumerate(self.iris)}

    @cached_property
    def languages(self) -> list[str]:
        """The labels' language tags, the commonest first."""
        counts = Counter(label.language for concept in self.concepts for label in concept.labels)
        return sorted(filter(None, counts), key=lambda language: (-counts[language], language))

    @cached_property
    def parents(self) -> csr_array:
        return self._matrix(self._parent_links)

    @cached_property
    def ancestors(self) -> csr_array:
        """Parents, their parents and so on. A concept in a cycle is its own ancestor."""
        return self.climbed(limited=False)

    def climbed(self, *, limited: bool) -> csr_array:
        """`ancestors`. The limits are for loading: what a workspace holds must open whatever its shape."""
        reached = frontier = self.parents
        parent_counts = self.parents.sum(axis=1)
        for _ in levels() if limited else range(len(self)):
            if limited and reached.nnz + parent_counts[frontier.indices].sum() > MAX_ANCESTORS:
                raise SemannoError(
                    f"The concepts have over {MAX_ANCESTORS:,} ancestors in all, the limit. "
                    "Look for parents that should be children, or load a part of it."
                )
            frontier = ((frontier @ self.parents) > reached).tocsr()
            if not frontier.nnz:
                break
            reached = reached + frontier
        return reached

    @cached_property
    def related(self) -> csr_array:
        return self._matrix(self._links(lambda concept: concept.related + concept.contributes_to))

    def lookup(self, name: str) -> int | None:
        """The number of the concept with this IRI, or of the first with this label in any letter case."""
        return next(iter(self.named(name)), None)

    def named(self, name: str) -> list[int]:
        """The numbers of all concepts that this IRI or label names.

        A preferred label outranks a synonym. The IRI of a concept that was merged away names its heir.
        """
        if name in self.numbers:
            return [self.numbers[name]]
        return self._by_label.get(label_key(name)) or self._by_former_iri.get(name, [])

    def find(self, name: str) -> int:
        """As `lookup`, but an unknown name is an error that suggests the nearest labels."""
        number = self.lookup(name)
        if number is None:
            from difflib import get_close_matches

            close = self.successors(name) or get_close_matches(label_key(name), self._by_label)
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
        import numpy as np
        from scipy.sparse.csgraph import breadth_first_order

        inside = np.zeros(len(self), dtype=bool)
        inside[breadth_first_order(self.parents.T, self.find(root), return_predecessors=False)] = True
        return inside

    def _place(self, concept: Concept) -> str:
        return " and ".join(self.concepts[self.numbers[iri]].label for iri in concept.broader) or "nothing"

    @cached_property
    def _content(self) -> tuple[Sequence[Concept], Sequence[Deprecated]]:
        content = zlib.decompress(self._compressed)
        return msgspec.msgpack.decode(content, type=tuple[list[Concept], list[Deprecated]])

    @cached_property
    def _compressed(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self._content), 1)

    @cached_property
    def _parent_links(self) -> _Links:
        return self._links(lambda concept: concept.broader)

    @cached_property
    def _replacements(self) -> dict[str, list[str]]:
        replacements = {old.iri: list(old.replaced_by) for old in self.deprecated}
        for concept in self.concepts:
            for iri in concept.replaces:
                replacements.setdefault(iri, []).append(concept.iri)
        return replacements

    @cached_property
    def _by_former_iri(self) -> dict[str, list[int]]:
        heirs: dict[str, list[int]] = {}
        for number, concept in enumerate(self.concepts):
            for iri in concept.replaces:
                heirs.setdefault(iri, []).append(number)
        return heirs

    @cached_property
    def _by_label(self) -> dict[str, list[int]]:
        preferred: dict[str, list[int]] = {}
        others: dict[str, list[int]] = {}
        for number, concept in enumerate(self.concepts):
            for index, labels in (
                (preferred, concept.preferred),
                (others, concept.alternative + concept.hidden),
            ):
                for text in {label_key(label.text) for label in labels}:
                    index.setdefault(text, []).append(number)
        return others | preferred

    def _links(self, targets_of: Callable[[Concept], Iterable[str]]) -> _Links:
        rows = [sorted({self.numbers[iri] for iri in targets_of(concept)}) for concept in self.concepts]
        return _Links(list(chain.from_iterable(rows)), list(accumulate(map(len, rows), initial=0)))

    def _matrix(self, links: _Links) -> csr_array:
        import numpy as np
        from scipy.sparse import csr_array

        columns, starts = (np.array(part, dtype=np.int32) for part in links)
        return csr_array((np.ones(len(columns), dtype=bool), columns, starts), shape=(len(self), len(self)))
