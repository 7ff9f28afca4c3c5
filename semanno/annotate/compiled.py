"""All that annotating needs of a vocabulary, computed once and kept in the cache."""

from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from scipy.sparse import csr_array

from semanno.annotate import storage
from semanno.annotate.label_index import LabelIndex
from semanno.annotate.links import Links
from semanno.folders import cache_folder, drafted
from semanno.text.arrays import Numbers, Vectors
from semanno.text.encoding import Encoding
from semanno.text.lexicon import Lexicon
from semanno.vocabulary import Vocabulary, supplement

# Raise this with any change to what compiling gives: wordings, normal forms, vectors or the fields below.
VERSION = 9


TRAITS = (
    "descendant count",
    "child count",
    "ancestor count",
    "incoming links",
    "label words",
    "rarity",
    "centrality",
)


@dataclass(frozen=True)
class CompiledVocabulary:
    lexicon: Lexicon
    is_multilingual: bool
    """Whether the encoder is."""
    labels: LabelIndex
    vectors: Vectors
    """Each concept's meaning, comparable with the lexicon's words."""
    axes: Vectors
    """What the encoder's vectors are multiplied by, to be comparable with these."""
    contexts: Vectors
    """The meaning of what is above each concept, which tells homonyms apart."""
    namesakes: Numbers
    """For each concept, the first one with the same preferred label."""
    traits: Vectors
    """What can be said of each concept without a paper, a column for each of `TRAITS`."""
    links: Links
    sound_ancestors: csr_array
    """For each concept, those above it under which all its papers belong."""
    first_part: Numbers
    """Each concept's first row in `part_stems`."""
    part_stems: csr_array
    """Labels, and the alternatives that they list, by the stems of their words; a row sums to one."""


def compiled_folder(vocabulary: Vocabulary, encoding: Encoding) -> Path:
    """For `storage.load`."""
    folder = cache_folder("compiled") / f"{vocabulary.digest}-{encoding.id}-{VERSION}-{supplement.digest()}"
    if not folder.exists():
        from semanno.annotate.compiler import compile_vocabulary  # It brings the transformer with it.

        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                with drafted(folder) as draft:
                    storage.save(compile_vocabulary(vocabulary, encoding), draft)
    return folder
