"""From a vocabulary to its compiled form. By default the transformer runs only here, never on a paper."""

from dataclasses import replace

import numpy as np
from msgspec import structs
from scipy.sparse import csr_array

from semanno.annotate.compiled import TRAITS, CompiledVocabulary
from semanno.annotate.label_index import LabelIndex
from semanno.annotate.links import build_links, upwards
from semanno.annotate.wordings import Wordings, label_parts
from semanno.progress import tracked
from semanno.text.arrays import Vectors, entry_rows, group_max, unit_rows
from semanno.text.distillation import distil
from semanno.text.encoding import Encoder, Encoding
from semanno.text.lexicon import Lexicon
from semanno.text.tokens import split_texts
from semanno.vocabulary import Concept, Vocabulary
from semanno.vocabulary.supplement import sound_ancestors, without_added_links

_DIMENSIONS = 224
_PARENT_SHARE = 0.35
_DEFINITION_SHARE = 0.7
_DEFINITION_WORDS = 40


def compile_vocabulary(vocabulary: Vocabulary, encoding: Encoding) -> CompiledVocabulary:
    sound = sound_ancestors(vocabulary)
    vocabulary = _with_former_labels(vocabulary)
    concepts = vocabulary.concepts
    own, lexicon, labels = _words_and_labels(vocabulary, encoding)
    vectors, contexts = _in_hierarchy(own, upwards(vocabulary))
    axes = _main_axes(vectors, lexicon)
    vectors, contexts = unit_rows(vectors @ axes), unit_rows(contexts @ axes)
    lexicon = replace(lexicon, vectors=lexicon.vectors @ axes)
    parts = [
        dict.fromkeys(part for label in concept.labels for part in label_parts(label.text))
        for concept in tracked(concepts, "Parting labels", unit="concepts")
    ]
    first_part = np.cumsum([0, *map(len, parts)])
    part_stems = _stem_shares([part for each in parts for part in each], lexicon)
    mined = without_added_links(vocabulary)
    links = build_links(mined, lexicon, vectors, first_part, part_stems)
    # A word that is near no concept says little about which of them a paper is near.
    nearness = links.near_word.max(axis=1).toarray().clip(0.25, 0.8) / 0.8

    first_with_label: dict[str, int] = {}
    return CompiledVocabulary(
        lexicon=replace(lexicon, weights=lexicon.weights * nearness),
        is_multilingual=encoding.encoder.is_multilingual,
        labels=labels,
        axes=axes,
        vectors=vectors,
        contexts=contexts,
        namesakes=np.array(
            [first_with_label.setdefault(c.label.casefold(), n) for n, c in enumerate(concepts)]
        ),
        traits=_traits(mined, lexicon, vectors, part_stems[first_part[:-1]]),
        links=links,
        sound_ancestors=sound,
        first_part=first_part,
        part_stems=part_stems,
    )


def _with_former_labels(vocabulary: Vocabulary) -> Vocabulary:
    """Papers go on using the label of a deprecated concept, and then mean the one that replaced it."""
    concepts = list(vocabulary.concepts)
    for gone in vocabulary.deprecated:
        successors = vocabulary.successors(gone.iri)
        if len(successors) == 1 and vocabulary.lookup(gone.label.text) in (
            None,
            *map(vocabulary.numbers.get, successors),
        ):
            number = vocabulary.numbers[successors[0]]
            concepts[number] = structs.replace(
                concepts[number], hidden=(*concepts[number].hidden, gone.label)
            )
    return Vocabulary(vocabulary.name, vocabulary.scheme, concepts, vocabulary.digest)


def _words_and_labels(vocabulary: Vocabulary, encoding: Encoding) -> tuple[Vectors, Lexicon, LabelIndex]:
    """With each concept's own vector. What they are made from takes most memory, and is freed on return."""
    own, texts, targets = _meanings(vocabulary, encoding.encoder)
    wordings = Wordings(vocabulary.concepts, encoding.default_encoder.words())
    listed = list(tracked(wordings, "Listing the labels' variants", unit="variants"))
    lexicon = distil(
        encoding.encoder, texts, targets, matched=(word for each in listed for word in each.words)
    )
    del targets, wordings
    return own, lexicon, LabelIndex.build(listed, lexicon)


def _in_hierarchy(own: Vectors, up: csr_array) -> tuple[Vectors, Vectors]:
    """Each concept's meaning with a share of its parents', and the meaning of what is above it."""
    above = up @ own
    contexts = unit_rows(above + up @ (0.7 * above + 0.5 * (up @ above)))
    return unit_rows(own + _PARENT_SHARE * unit_rows(above)), contexts


def _meanings(vocabulary: Vocabulary, encoder: Encoder) -> tuple[Vectors, list[str], Vectors]:
    """Each concept's own vector; and all texts of the vocabulary, with the vectors that they should have.

    A label in a language that the encoder lacks takes the vector of its concept.
    """
    read: list[tuple[int, str, float]] = []
    unread: list[tuple[int, str]] = []
    for number, concept in enumerate(vocabulary.concepts):
        labels = _readable_labels(concept, encoder)
        shares = [(1 + (place == 0)) / (1 + len(labels)) for place in range(len(labels))]
        read += [(number, label, share) for label, share in zip(labels, shares, strict=True)]
        unread += [(number, label.text) for label in concept.labels if label.text not in labels]
        if concept.definition:
            opening = " ".join(concept.definition.split()[:_DEFINITION_WORDS])
            read.append((number, f"{concept.label}: {opening}", _DEFINITION_SHARE))
    owners, texts, weights = map(list, zip(*read, strict=True))
    encoded = encoder.encode(texts, task=f"Learning the labels of {vocabulary.name}")
    own = unit_rows(csr_array((np.array(weights, np.float32), (owners, range(len(texts))))) @ encoded)
    return own, texts + [text for _, text in unread], np.vstack([encoded, own[[n for n, _ in unread]]])


def _main_axes(vectors: Vectors, lexicon: Lexicon) -> Vectors:
    """The directions in which concepts, and less so words, differ most. Shorter vectors are faster."""
    words = lexicon.vectors
    moments = vectors.T @ vectors / len(vectors) + 0.3 * words.T @ words / len(words)
    return np.linalg.eigh(moments)[1][:, -_DIMENSIONS:].copy()


def _readable_labels(concept: Concept, encoder: Encoder) -> list[str]:
    english = [
        label for label in concept.labels if label.language[:2] in ("en", "") and label.text[:1] < "\u0370"
    ]
    return [label.text for label in (concept.labels if encoder.is_multilingual or not english else english)]


def _stem_shares(labels: list[str], lexicon: Lexicon) -> csr_array:
    bags = lexicon.bags(split_texts(labels))
    rows = entry_rows(bags)
    shares = bags.data / bags.sum(axis=1)[rows]
    return csr_array((shares, (rows, lexicon.stems[bags.indices])), shape=bags.shape)


def _traits(vocabulary: Vocabulary, lexicon: Lexicon, vectors: Vectors, label_stems: csr_array) -> Vectors:
    commonness = np.where(lexicon.weights > 0, 1 - lexicon.weights, 0)
    stem_rarity = 1 - group_max(lexicon.stems, commonness, len(lexicon.stems))
    traits = {
        "descendant count": np.log1p(vocabulary.ancestors.sum(axis=0)),
        "child count": np.log1p(vocabulary.parents.sum(axis=0)),
        "ancestor count": np.log1p(vocabulary.ancestors.sum(axis=1)),
        "incoming links": np.log1p(vocabulary.related.sum(axis=0)),
        "label words": np.log(np.diff(label_stems.indptr).clip(1, 4)),
        "rarity": np.minimum((label_stems > 0) @ stem_rarity, 2),
        "centrality": vectors @ unit_rows(vectors.mean(axis=0, keepdims=True))[0],
    }
    return np.stack([traits[name] for name in TRAITS], axis=1).astype(np.float32)
