"""What points to which concepts, and how strongly. Each row is short, whatever the vocabulary's size."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from semanno.text.arrays import Numbers, Vectors, entry_rows, group_max, spread, strongest, unit_rows
from semanno.text.lexicon import Lexicon
from semanno.text.neighbours import nearest
from semanno.vocabulary import Vocabulary


@dataclass(frozen=True)
class Links:
    """The columns are concepts, and so are the rows unless it says otherwise."""

    parents: csr_array
    ancestors: csr_array
    related: csr_array
    similar: csr_array
    near_word: csr_array
    """The rows are the lexicon's words."""
    above_word: csr_array
    """The parents of the concepts near a word."""
    stem_pairs: Numbers
    with_pair: csr_array
    """For each of `stem_pairs`, the concepts with both stems in a label."""


def pair_keys(stems: Numbers, others: Numbers) -> Numbers:
    """One number for two stems, in either order."""
    return np.minimum(stems, others).astype(np.int64) << 32 | np.maximum(stems, others)


def upwards(vocabulary: Vocabulary) -> csr_array:
    """Each concept's parents, sharing a weight of one."""
    parents = vocabulary.parents.astype(np.float32)
    return csr_array(parents.multiply(1 / np.maximum(parents.sum(axis=1), 1)[:, None]))


def build_links(
    vocabulary: Vocabulary, lexicon: Lexicon, vectors: Vectors, first_part: Numbers, part_stems: csr_array
) -> Links:
    up = upwards(vocabulary)
    grandparents = up @ up
    ancestors = grandparents + 0.5 * (grandparents @ up) + 0.1 * vocabulary.ancestors
    # In a large vocabulary, what all concepts share is the field. A handful have nothing else in common.
    centred = unit_rows(vectors - vectors.sum(axis=0) / np.float32(len(vectors) + 20))
    similar = nearest(centred, centred, count=11, floor=0.4)
    similar.data[similar.indices == entry_rows(similar)] = 0
    similar.eliminate_zeros()
    near_word = nearest(
        unit_rows(lexicon.vectors) * (lexicon.weights[:, None] > 0), centred, count=6, floor=0.3
    )
    stem_pairs, with_pair = _pairs(first_part, part_stems)
    return Links(
        parents=vocabulary.parents.astype(np.float32),
        ancestors=strongest(csr_array(ancestors), 16),
        related=strongest(vocabulary.related.astype(np.float32), 64),
        similar=similar,
        near_word=near_word,
        above_word=strongest(csr_array(near_word @ up), 3),
        stem_pairs=stem_pairs,
        with_pair=with_pair,
    )


def _pairs(first_part: Numbers, part_stems: csr_array) -> tuple[Numbers, csr_array]:
    """Every two stems of a label, weighted by how much of the label they are."""
    parts = entry_rows(part_stems)
    first, second = spread(np.arange(len(parts)) + 1, part_stems.indptr[parts + 1])
    keys, rows = np.unique(
        pair_keys(part_stems.indices[first], part_stems.indices[second]), return_inverse=True
    )
    concepts = np.searchsorted(first_part, parts[first], side="right") - 1
    concept_count = len(first_part) - 1
    cells, entries = np.unique(rows * concept_count + concepts, return_inverse=True)
    shares = group_max(entries, part_stems.data[first] + part_stems.data[second], len(cells))
    weights = csr_array((shares**3, np.divmod(cells, concept_count)), shape=(len(keys), concept_count))
    return keys, strongest(weights, 6)
