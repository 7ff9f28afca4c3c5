"""A part of a vocabulary."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import compress

from msgspec.structs import replace

from semanno.vocabulary.concept import Concept
from semanno.vocabulary.iris import namespace_of, segment
from semanno.vocabulary.vocabulary import Vocabulary, levels


def nearest_kept(
    iri: str, parents_of: Callable[[str], Iterable[str]], kept: Container[str]
) -> tuple[str, ...]:
    """The concept's parents, with the parents of each that is not kept in its place, and so on."""
    seen, waiting = {iri}, [iri]
    for _ in levels():
        fresh = {parent for child in waiting for parent in parents_of(child)} - seen
        seen |= fresh
        if not (waiting := [parent for parent in fresh if parent not in kept]):
            break
    return tuple(sorted(parent for parent in seen if parent in kept and parent != iri))


def pruned(concepts: Sequence[Concept], kept: Container[str]) -> list[Concept]:
    """The children of a concept that goes move up to its parents."""
    parents = {concept.iri: concept.broader for concept in concepts}
    return [
        replace(
            concept,
            broader=nearest_kept(concept.iri, parents.__getitem__, kept),
            related=tuple(iri for iri in concept.related if iri in kept),
            contributes_to=tuple(iri for iri in concept.contributes_to if iri in kept),
        )
        for concept in concepts
        if concept.iri in kept
    ]


def iris_in_branch(vocabulary: Vocabulary, root: str) -> set[str]:
    return set(compress(vocabulary.numbers, vocabulary.branch(vocabulary.concept(root).iri)))


def only_branch(vocabulary: Vocabulary, root: str) -> Vocabulary:
    """`root` and all below it, with the deprecated concepts that lead there."""
    kept = iris_in_branch(vocabulary, root)
    deprecated = [
        old
        for old in vocabulary.deprecated
        if not kept.isdisjoint([*vocabulary.successors(old.iri), *old.consider])
    ]
    summary = f"Kept the {len(kept):,} of {len(vocabulary):,} concepts that are in the branch {root}"
    concepts, notes = pruned(vocabulary.concepts, kept), [*vocabulary.notes, summary]
    # A scheme of its own, so that several branches of one vocabulary can be in one store.
    iri = f"{namespace_of('branches')}{segment(vocabulary.concept(root).iri)}"
    scheme = replace(vocabulary.scheme, iri=iri)
    return Vocabulary(vocabulary.name, scheme, concepts, deprecated=deprecated, notes=notes)
