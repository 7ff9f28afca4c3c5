"""What changed between two versions of a vocabulary, and which new concept stands for each old one."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct

from semanno.vocabulary.concept import Concept, label_key
from semanno.vocabulary.vocabulary import Vocabulary


class Change(NamedTuple):
    old: Concept
    new: Concept


class Loss(NamedTuple):
    old: Concept
    reason: str
    candidates: list[Concept]
    """New concepts that a person might choose from."""


class Comparison(Struct, frozen=True):
    added: list[Concept]
    removed: list[Concept]
    """Gone without a word. Like the `deprecated`, each is also either `replaced` or `lost`."""
    deprecated: list[Concept]
    replaced: list[Change]
    lost: list[Loss]
    relabelled: list[Change]
    """With other labels of any kind."""
    moved: list[Change]
    """With other parents, beyond their parents' new IRIs."""
    mapping: dict[str, str]
    """The new IRI for every old one that can be carried over, unchanged ones too."""

    def counts(self) -> dict[str, int]:
        return {kind: len(getattr(self, kind)) for kind in self.__struct_fields__ if kind != "mapping"}


def compare_vocabularies(old: Vocabulary, new: Vocabulary) -> Comparison:
    current = {concept.iri: concept for concept in new.concepts}
    kept = [Change(concept, current[concept.iri]) for concept in old.concepts if concept.iri in current]
    gone = [concept for concept in old.concepts if concept.iri not in current]
    heirs = _Heirs(old, new)
    fates = [heirs.fate_of(concept) for concept in gone]
    replaced = [fate for fate in fates if isinstance(fate, Change)]
    mapping = {before.iri: after.iri for before, after in kept + replaced}
    renamed = [change for change in replaced if change.new.iri not in old.numbers]
    not_new = set(mapping.values())

    def has_moved(change: Change) -> bool:
        return {mapping.get(iri, iri) for iri in change.old.broader} - {change.new.iri} != set(
            change.new.broader
        )

    return Comparison(
        added=[concept for concept in new.concepts if concept.iri not in not_new],
        removed=[concept for concept in gone if concept.iri not in heirs.deprecated],
        deprecated=[concept for concept in gone if concept.iri in heirs.deprecated],
        replaced=replaced,
        lost=[fate for fate in fates if isinstance(fate, Loss)],
        relabelled=[change for change in kept + renamed if change.old.labels != change.new.labels],
        moved=list(filter(has_moved, kept + renamed)),
        mapping=mapping,
    )


class _Heirs:
    """Finds what became of a concept: by stated replacements, or else by where its label went."""

    def __init__(self, old: Vocabulary, new: Vocabulary) -> None:
        self._old, self._new = old, new
        self.deprecated = {entry.iri: entry for entry in new.deprecated}
        # A concept that had the label all along is a homonym, not an heir.
        self._gained = defaultdict[str, list[Concept]](list)
        for concept in new.concepts:
            had = _texts(old.concept(concept.iri)) if concept.iri in old.numbers else set()
            for text in _texts(concept) - had:
                self._gained[text].append(concept)

    def fate_of(self, concept: Concept) -> Change | Loss:
        entry = self.deprecated.get(concept.iri)
        heirs = [self._new.concept(iri) for iri in self._new.successors(concept.iri)] or self._by_label(
            concept
        )
        if len(heirs) == 1:
            return Change(concept, heirs[0])
        if heirs:
            return Loss(concept, "several concepts took its place", heirs)
        if entry is None:
            return Loss(concept, "removed", [])
        candidates = [self._new.concept(iri) for hint in entry.consider for iri in self._new.successors(hint)]
        reason = (
            "its replacement is not in the vocabulary"
            if entry.replaced_by
            else "deprecated without a replacement"
        )
        return Loss(concept, reason, candidates)

    def _by_label(self, concept: Concept) -> list[Concept]:
        heirs = self._gained.get(label_key(concept.label)) or [
            heir
            for text in sorted(_texts(concept))
            for heir in self._gained.get(text, ())
            if label_key(heir.label) == text
        ]
        if len(heirs) < 2:
            return heirs
        place = _parent_labels(concept, self._old)
        return [heir for heir in heirs if place & _parent_labels(heir, self._new)] or heirs


def _texts(concept: Concept) -> set[str]:
    return {label_key(label.text) for label in concept.preferred + concept.labels}


def _parent_labels(concept: Concept, vocabulary: Vocabulary) -> set[str]:
    return {label_key(vocabulary.concept(iri).label) for iri in concept.broader}
