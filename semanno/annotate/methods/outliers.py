"""CSO Classifier's outliers: topics that are like no other topic of their paper."""

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from semanno.annotate.candidates import Candidates
from semanno.annotate.methods.paths import Paths
from semanno.text.arrays import Flags, Numbers, best_first, group_max, paired_dots, places_in_group
from semanno.vocabulary import Vocabulary

_GRAPH_DIAMETER = 15
_LEAST_LABEL_SIMILARITY = 0.5
_SHORTEST_SAFE_MENTION = 3


class Outliers:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._parents = vocabulary.parents
        self._paths = Paths(vocabulary.parents)
        self._labels = np.array([label.casefold() for label in vocabulary.shown_labels], dtype=object)

    def among(self, topics: Numbers, candidates: Candidates) -> Flags:
        """`topics` are candidates, in the order of their papers."""
        papers, concepts = candidates.papers[topics], candidates.concepts[topics]
        left, right, lengths = self._paths.pairs(papers, concepts)
        vectors = candidates.compiled.vectors
        similarities = np.maximum(
            1 - lengths / _GRAPH_DIAMETER, paired_dots(vectors, concepts[left], vectors, concepts[right])
        )
        # As many of the most similar pairs as the paper has topics, and those that tie with them.
        order, counts = best_first(papers[left], similarities), np.bincount(papers)
        best = order[places_in_group(papers[left[order]]) < counts[papers[left[order]]]]
        least = 2 - group_max(papers[left[best]], 2 - similarities[best], len(counts))
        is_linked = similarities >= least[papers[left]] - 1e-6
        is_kept = counts[papers] == 1
        is_kept[left[is_linked]] = is_kept[right[is_linked]] = True

        doubtful, kept = np.concatenate([left, right]), np.concatenate([right, left])
        is_asked = ~is_kept[doubtful] & is_kept[kept]
        doubtful, kept = doubtful[is_asked], kept[is_asked]
        is_kept[doubtful[self._is_entailed(concepts[doubtful], concepts[kept])]] = True
        return ~(is_kept | _has_long_mention(candidates)[topics])

    def _is_entailed(self, concepts: Numbers, kept: Numbers) -> Flags:
        """Whether each is a parent of its kept concept, or has much of that one's label."""
        if not len(concepts):
            return np.zeros(0, dtype=bool)
        labels = self._labels[concepts].tolist(), self._labels[kept].tolist()
        is_alike = cpdist(*labels, scorer=LCSseq.normalized_similarity) > _LEAST_LABEL_SIMILARITY
        return is_alike | self._parents[kept, concepts]


def _has_long_mention(candidates: Candidates) -> Flags:
    named = candidates.named
    lengths = named.mentions.ends - named.mentions.starts
    return (
        group_max(candidates.of_named[named.of_mention], lengths, len(candidates)) >= _SHORTEST_SAFE_MENTION
    )
