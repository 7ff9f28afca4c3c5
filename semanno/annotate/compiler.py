"""From a vocabulary to its compiled form. The transformer runs here, and never on a paper."""

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.compiled import TRAITS, CompiledVocabulary, Links, pair_keys
from semanno.annotate.label_index import LabelIndex
from semanno.annotate.wordings import Wordings
from semanno.text.arrays import Numbers, Vectors, entry_rows, group_max, nearest, spread, strongest, unit_rows
from semanno.text.encoder import SentenceEncoder
from semanno.text.lexicon import Lexicon
from semanno.text.model import Model
from semanno.text.tokens import split_texts
from semanno.vocabulary import Vocabulary

_PARENT_SHARE = 0.35


def compile_vocabulary(vocabulary: Vocabulary, model: Model) -> CompiledVocabulary:
    encoder = SentenceEncoder(model)
    labels = [label.text for concept in vocabulary.concepts for label in concept.labels]
    label_words = split_texts(labels)
    first_label = np.cumsum([0, *(len(concept.labels) for concept in vocabulary.concepts)])
    wordings = list(Wordings(vocabulary.concepts, encoder.words()))
    lexicon = Lexicon.distil(
        encoder,
        described=(word for words in label_words for word in words),
        matched=(word for wording in wordings for word in wording.words),
    )
    label_vectors = encoder.encode(labels, task=f"Learning the labels of {vocabulary.name}")
    own = unit_rows(np.add.reduceat(label_vectors, first_label[:-1]))
    vectors = unit_rows(own + _PARENT_SHARE * unit_rows(vocabulary.parents @ own))
    label_stems = _label_stems(label_words, lexicon)
    return CompiledVocabulary(
        lexicon,
        LabelIndex.build(wordings, lexicon),
        vectors,
        _traits(vocabulary, lexicon, vectors, first_label, label_stems),
        _links(vocabulary, lexicon, vectors, first_label, label_stems),
        first_label,
        label_stems,
    )


def _label_stems(label_words: list[list[str]], lexicon: Lexicon) -> csr_array:
    words = lexicon.look_up([word for words in label_words for word in words]).numbers
    labels = np.repeat(np.arange(len(label_words)), [len(words) for words in label_words])
    weights = lexicon.weights[words]
    shares = weights / np.maximum(np.bincount(labels, weights), 1e-6)[labels]
    shape = len(label_words), len(lexicon.forms)
    matrix = csr_array((shares.astype(np.float32), (labels, lexicon.stems[words])), shape=shape)
    matrix.eliminate_zeros()
    return matrix


def _traits(
    vocabulary: Vocabulary, lexicon: Lexicon, vectors: Vectors, first_label: Numbers, label_stems: csr_array
) -> Vectors:
    preferred = label_stems[first_label[:-1]]
    stem_rarity = 1 - group_max(
        lexicon.stems, (1 - lexicon.weights) * (lexicon.weights > 0), len(lexicon.forms)
    )
    traits = {
        "descendant count": np.log1p(vocabulary.ancestors.sum(axis=0)),
        "child count": np.log1p(vocabulary.parents.sum(axis=0)),
        "ancestor count": np.log1p(vocabulary.ancestors.sum(axis=1)),
        "incoming links": np.log1p(vocabulary.related.sum(axis=0)),
        "label count": np.log(np.diff(first_label)),
        "label words": np.log(np.diff(preferred.indptr).clip(1, 4)),
        "rarity": np.minimum((preferred > 0) @ stem_rarity, 2),
        "centrality": vectors @ unit_rows(vectors.mean(axis=0, keepdims=True))[0],
    }
    return np.stack([traits[name] for name in TRAITS], axis=1).astype(np.float32)


def _links(
    vocabulary: Vocabulary, lexicon: Lexicon, vectors: Vectors, first_label: Numbers, label_stems: csr_array
) -> Links:
    parents = vocabulary.parents.astype(np.float32)
    up = csr_array(parents.multiply(1 / np.maximum(parents.sum(axis=1), 1)[:, None]))
    higher = up @ up + 0.5 * (up @ up @ up) + 0.1 * vocabulary.ancestors
    centred = unit_rows(vectors - vectors.mean(axis=0))
    similar = nearest(centred, centred, count=11, floor=0.4)
    similar.setdiag(0)
    similar.eliminate_zeros()
    meaningful = unit_rows(lexicon.vectors) * (lexicon.weights[: len(lexicon.vectors), None] > 0)
    near_word = nearest(meaningful, centred, count=6, floor=0.3)
    stem_pairs, with_pair = _pairs(first_label, label_stems)
    return Links(
        parents=parents,
        ancestors=strongest(csr_array(higher), 16),
        related=strongest(vocabulary.related.astype(np.float32), 64),
        similar=similar,
        near_word=near_word,
        above_word=strongest(csr_array(near_word @ up), 3),
        stem_pairs=stem_pairs,
        with_pair=with_pair,
    )


def _pairs(first_label: Numbers, label_stems: csr_array) -> tuple[Numbers, csr_array]:
    """Every two stems of a label, and how much of the label they are."""
    labels = entry_rows(label_stems)
    first, second = spread(np.arange(len(labels)) + 1, label_stems.indptr[labels + 1])
    keys, rows = np.unique(
        pair_keys(label_stems.indices[first], label_stems.indices[second]), return_inverse=True
    )
    concepts = np.searchsorted(first_label, labels[first], side="right") - 1
    shape = len(keys), len(first_label) - 1
    places, entries = np.unique(rows * shape[1] + concepts, return_inverse=True)
    shares = group_max(entries, label_stems.data[first] + label_stems.data[second], len(places))
    return keys, strongest(csr_array((shares**3, np.divmod(places, shape[1])), shape=shape), 6)
