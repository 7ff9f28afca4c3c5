"""semanno's supplement to CSO: the topics that it lacks, its variants made one, and which links are sound.

It fits any release. Its source is `ontologies/cso/`, which `ontologies/README.md` describes.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from semanno.folders import bundled
from semanno.vocabulary import cso
from semanno.vocabulary.concept import Concept, Label, Scheme, english_first, label_key
from semanno.vocabulary.iris import CSO_TOPICS
from semanno.vocabulary.vocabulary import Vocabulary

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NAMESPACE = "https://w3id.org/semanno/computing#"
FOLDER = bundled("ontologies") / "cso"

_TITLE = f"{cso.TITLE} (supplemented)"
_CREDIT = f"{cso.CREDIT}; with semanno's supplement, which is model-written and not reviewed by experts"
_NOTE = "Includes semanno's supplement of topics, and merges variants. cso-published is CSO alone."


class Entry(NamedTuple):
    """A line of the supplement."""

    iri: str | None
    """That of a new topic; None if the line gives one of CSO's more labels and parents."""
    labels: list[str]
    parents: list[str]


@cache
def digest() -> str:
    content = b"".join(path.read_bytes() for path in sorted(FOLDER.glob("**/*.txt")))
    return hashlib.sha256(content).hexdigest()[:12]


def entries() -> Iterator[Entry]:
    for path in sorted(FOLDER.glob("topics/*.txt")):
        for (name, *synonyms), parents, in_cso in _rows(path, columns=3):
            slug = "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "").replace("+", "p")))
            iri = CSO_TOPICS + in_cso[0] if in_cso else NAMESPACE + slug
            yield Entry(None if name.startswith("+ ") else iri, [name.removeprefix("+ "), *synonyms], parents)


def variants() -> Iterator[list[str]]:
    """The labels of topics that are one. The first survives."""
    return (labels for (labels,) in _rows(FOLDER / "variants.txt", columns=1))


def fields(vocabulary: Vocabulary) -> dict[int, list[str]]:
    """The concepts that are fields of computing, with their categories on arXiv. Only CSO has any."""
    rows = _rows(FOLDER / "fields.txt", columns=2) if cso.is_cso(vocabulary.scheme) else ()
    return {number: categories for (name,), categories in rows for number in vocabulary.named(name)}


def supplemented(release: Vocabulary) -> Vocabulary:
    """A release of CSO with the supplement. One that has it already stays as it is."""
    concepts = _without_cycles(_with_entries(_respelt(_with_variants_merged(release))))
    notes = [*(note for note in release.notes if note != _NOTE), _NOTE]
    scheme = replace(release.scheme, title=_TITLE, credit=_CREDIT)
    return Vocabulary(release.name, scheme, concepts, deprecated=release.deprecated, notes=notes)


def lacks_supplement(scheme: Scheme) -> bool:
    """Whether it is a whole release of CSO as published."""
    return scheme.iri == cso.SCHEME and scheme.title == cso.TITLE


def sound_ancestors(vocabulary: Vocabulary) -> "csr_array":
    """Each concept's ancestors under which all its papers belong: in a curated hierarchy, every one.

    CSO's links were mined from co-occurrence, so there only those that were judged sound are followed.
    """
    if not cso.is_cso(vocabulary.scheme):
        return vocabulary.ancestors
    links, size = _sound_links(vocabulary), len(vocabulary)
    # A concept that this vocabulary lacks still joins those below it to those above.
    names = dict.fromkeys([*vocabulary.iris, *links, *(parent for each in links.values() for parent in each)])
    reached = _unnamed([Concept(name, (), broader=tuple(links.get(name, ()))) for name in names]).ancestors
    sound: csr_array = (reached[:size, :size] * vocabulary.ancestors).tocsr()
    return sound


def without_added_links(vocabulary: Vocabulary) -> Vocabulary:
    """With only CSO's own parents, which say what topics occur together. The added ones do not."""
    if vocabulary.scheme.title != _TITLE:
        return vocabulary
    added = {
        (_iri_in(vocabulary, entry.labels[0]), _iri_in(vocabulary, parent))
        for entry in entries()
        for parent in entry.parents
    }
    return _unnamed(
        [
            replace(each, broader=tuple(iri for iri in each.broader if (each.iri, iri) not in added))
            for each in vocabulary.concepts
        ]
    )


def _rows(path: Path, *, columns: int) -> Iterator[list[list[str]]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            cells = (line + "|" * columns).split("|")[:columns]
            yield [[item.strip() for item in cell.split(";") if item.strip()] for cell in cells]


def _with_variants_merged(release: Vocabulary) -> Vocabulary:
    heirs: dict[str, str] = {}
    for labels in variants():
        if survivor := next(filter(None, (_iri_in(release, label) for label in labels)), None):
            heirs |= dict.fromkeys(map(cso.topic_iri, labels), heirs.get(survivor, survivor))

    def heir_of(iri: str) -> str:
        heir = heirs.get(iri, iri)
        return heirs.get(heir, heir)  # A release may have made two survivors one itself.

    def united(iri: str, lists: Iterable[Iterable[str]]) -> tuple[str, ...]:
        return tuple(sorted({heir_of(target) for targets in lists for target in targets} - {iri}))

    groups = defaultdict[str, list[Concept]](list)
    for concept in release.concepts:
        groups[heir_of(concept.iri)].append(concept)
    return _unnamed(
        [
            replace(
                _labelled(release.concept(iri), [label.text for each in group for label in each.labels]),
                broader=united(iri, (each.broader for each in group)),
                related=united(iri, (each.related for each in group)),
                contributes_to=united(iri, (each.contributes_to for each in group)),
                replaces=tuple(sorted({old for each in group for old in (each.iri, *each.replaces)} - {iri})),
            )
            for iri, group in groups.items()
        ]
    )


def _with_entries(release: Vocabulary) -> Vocabulary:
    """A new topic takes its labels from any concept that has them as synonyms."""
    placed = [(iri, entry) for entry in entries() if (iri := entry.iri or _iri_in(release, entry.labels[0]))]
    owners = {label_key(label): iri for iri, entry in placed for label in entry.labels}
    concepts = {}
    for concept in release.concepts:
        iri = concept.iri
        kept = [label for label in concept.alternative if owners.get(label_key(label.text), iri) == iri]
        concepts[iri] = replace(concept, alternative=tuple(kept))
    for iri, (_, labels, parents) in placed:
        concept = _labelled(concepts.get(iri) or Concept(iri, (Label(labels[0], "en"),)), labels)
        above = filter(None, (owners.get(label_key(name)) or _iri_in(release, name) for name in parents))
        concepts[iri] = replace(concept, broader=tuple(sorted({*concept.broader, *above} - {iri})))
    return _unnamed([concepts[iri] for iri in sorted(concepts)])


def _without_cycles(vocabulary: Vocabulary) -> list[Concept]:
    """Merging closes circles, as a variant is often filed below its twin's child. Sound links stay."""
    sound, in_cycle = _sound_links(vocabulary), vocabulary.ancestors.diagonal()
    circling = {iri for iri, is_in_cycle in zip(vocabulary.iris, in_cycle, strict=True) if is_in_cycle}
    links = [(iri, parent) for iri in sorted(circling) for parent in vocabulary.concept(iri).broader]
    reached, cut = {iri: {iri} for iri in circling}, set()
    for child, parent in sorted(links, key=lambda link: link[1] not in sound.get(link[0], ())):
        if child in reached.get(parent, ()):
            cut.add((child, parent))
        elif parent in circling:
            for above in reached.values():
                if child in above:
                    above |= reached[parent]
    return [
        replace(concept, broader=tuple(iri for iri in concept.broader if (concept.iri, iri) not in cut))
        for concept in vocabulary.concepts
    ]


def _respelt(release: Vocabulary) -> Vocabulary:
    """CSO prefers some labels that nobody writes, such as "malwares". They become synonyms."""
    usual = {odd: Label(better, "en") for (odd,), (better,) in _rows(FOLDER / "spellings.txt", columns=2)}
    return _unnamed(
        [
            replace(each, preferred=(better,), alternative=_in_order({*each.labels} - {better}))
            if (better := usual.get(each.label))
            else each
            for each in release.concepts
        ]
    )


def _sound_links(vocabulary: Vocabulary) -> dict[str, set[str]]:
    """Children and their parents, by IRI, or by label where the vocabulary lacks them."""
    judged = ((child, parents) for (child,), parents in _rows(FOLDER / "sound-links.txt", columns=2))
    links: dict[str, set[str]] = {}
    for names in (*judged, *((entry.labels[0], entry.parents) for entry in entries())):
        child, *parents = (_iri_in(vocabulary, name) or name for name in (names[0], *names[1]))
        links.setdefault(child, set()).update(set(parents) - {child})
    return links


def _labelled(concept: Concept, texts: list[str]) -> Concept:
    labels = {label_key(text): Label(text, "en") for text in texts}
    for label in concept.labels:
        labels.pop(label_key(label.text), None)
    return replace(concept, alternative=_in_order([*concept.alternative, *labels.values()]))


def _in_order(labels: Iterable[Label]) -> tuple[Label, ...]:
    return tuple(sorted(labels, key=english_first))


def _iri_in(vocabulary: Vocabulary, name: str) -> str | None:
    number = vocabulary.lookup(name)
    return None if number is None else vocabulary.iris[number]


def _unnamed(concepts: list[Concept]) -> Vocabulary:
    """A step on the way, for its look-ups and its hierarchy."""
    return Vocabulary("", Scheme("", ""), concepts, digest="-")
