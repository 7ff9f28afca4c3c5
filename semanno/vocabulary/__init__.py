"""Vocabularies: concepts, their labels and their hierarchy."""

from semanno.vocabulary.concept import Concept, Label, Scheme
from semanno.vocabulary.loading import DEFAULT_VOCABULARY, bundled_vocabularies, load_vocabulary
from semanno.vocabulary.vocabulary import Vocabulary

__all__ = [
    "DEFAULT_VOCABULARY",
    "Concept",
    "Label",
    "Scheme",
    "Vocabulary",
    "bundled_vocabularies",
    "load_vocabulary",
]
