"""Vocabularies: concepts, their labels and their hierarchy."""

from semanno.vocabulary.comparison import Comparison, compare_vocabularies
from semanno.vocabulary.concept import Concept, Deprecated, Label, Scheme
from semanno.vocabulary.loading import DEFAULT_VOCABULARY, bundled_vocabularies, load_vocabulary
from semanno.vocabulary.releases import RELEASES, fetch_vocabulary
from semanno.vocabulary.rules import Rule, Ruled, apply_rules, make_rule
from semanno.vocabulary.vocabulary import Vocabulary

__all__ = [
    "DEFAULT_VOCABULARY",
    "RELEASES",
    "Comparison",
    "Concept",
    "Deprecated",
    "Label",
    "Rule",
    "Ruled",
    "Scheme",
    "Vocabulary",
    "apply_rules",
    "bundled_vocabularies",
    "compare_vocabularies",
    "fetch_vocabulary",
    "load_vocabulary",
    "make_rule",
]
