"""All that annotating needs of a vocabulary, computed once and kept in the cache."""

from dataclasses import dataclass

import numpy as np
from filelock import FileLock
from scipy.sparse import csr_array

from semanno.annotate import storage
from semanno.annotate.label_index import LabelIndex
from semanno.folders import cache_folder, drafted
from semanno.text.arrays import Numbers, Vectors
from semanno.text.lexicon import Lexicon
from semanno.text.model import Model
from semanno.vocabulary import Vocabulary

# Raise this with any change to what compiling gives: wordings, normal forms, vectors or the fields below.
VERSION = 1


TRAITS = (
    "descendant count",
    "child count",
    "ancestor count",
    "incoming links",
    "label count",
    "label words",
    "rarity",
    "centrality",
)


@dataclass(frozen=True)
class Links:
    """What points to which concepts, and how strongly. The columns are concepts."""

    parents: csr_array
    ancestors: csr_array
    """Those above the parents."""
    related: csr_array
    similar: csr_array
    near_word: csr_array
    """The rows are the lexicon's words."""
    above_word: csr_array
    """The parents of the concepts near a word."""
    stem_pairs: Numbers
    with_pair: csr_array
    """For each of `stem_pairs`, the concepts with both in a label."""


@dataclass(frozen=True)
class CompiledVocabulary:
    lexicon: Lexicon
    labels: LabelIndex
    vectors: Vectors
    """Each concept's meaning, comparable with the lexicon's words."""
    traits: Vectors
    """What can be said of each concept without a paper, a column for each of `TRAITS`."""
    links: Links
    first_label: Numbers
    """Each concept's first row in `label_stems`."""
    label_stems: csr_array
    """Labels by the stems of their words; a row sums to one."""


def pair_keys(stems: Numbers, others: Numbers) -> Numbers:
    """One number for two stems, in either order."""
    return np.minimum(stems, others).astype(np.int64) << 32 | np.maximum(stems, others)


def compiled_vocabulary(vocabulary: Vocabulary, model: Model) -> CompiledVocabulary:
    folder = cache_folder("compiled") / f"{vocabulary.digest}-{model.id}-{VERSION}"
    if not folder.exists():
        from semanno.annotate.compiler import compile_vocabulary  # It brings the transformer with it.

        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                with drafted(folder) as draft:
                    storage.save(compile_vocabulary(vocabulary, model), draft)
    return storage.load(CompiledVocabulary, folder)
