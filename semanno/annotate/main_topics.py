"""Which of a paper's topics say what it is about: one to five, no two of which say the same."""

import numpy as np

from semanno.annotate.candidates import Candidates
from semanno.annotate.compiled import CompiledVocabulary
from semanno.text.arrays import (
    Flags,
    Numbers,
    Values,
    best_first,
    find_sorted,
    group_max,
    paired_dots,
    row_entries,
    spread,
)

MOST_MAIN_TOPICS = 5
_LEAST_ABOUTNESS = 0.5
_SAME_MEANING = 0.8
_SAME_AS_ANCESTOR = 0.65


def main_topics(candidates: Candidates, aboutness: Values, is_topic: Flags) -> Flags:
    """A paper's best topic contends, and so do the next four if it is more likely about them than not."""
    topics = np.flatnonzero(is_topic)
    papers, chances = candidates.papers[topics], aboutness[topics].astype(np.float32)
    best = group_max(papers, chances, candidates.batch.size)[papers]
    contending = np.flatnonzero(chances >= np.minimum(best, _LEAST_ABOUTNESS))
    contenders = topics[
        contending[best_first(papers[contending], chances[contending], count=MOST_MAIN_TOPICS)]
    ]
    is_main = np.zeros(len(candidates), dtype=bool)
    is_main[contenders[~_is_repeat(contenders, candidates)]] = True
    return is_main


def _is_repeat(ranked: Numbers, candidates: Candidates) -> Flags:
    """The lower of two with one meaning, and "privacy" wherever it stands beside "differential privacy"."""
    papers, concepts, compiled = candidates.papers[ranked], candidates.concepts[ranked], candidates.compiled
    higher, lower = spread(np.arange(len(ranked)) + 1, np.searchsorted(papers, papers, side="right"))
    first, second = concepts[higher], concepts[lower]
    says_less, says_more = (
        _is_worded_within(second, first, compiled),
        _is_worded_within(first, second, compiled),
    )
    in_line = _is_above(first, second, compiled) | _is_above(second, first, compiled)
    cosines = paired_dots(compiled.vectors, first, compiled.vectors, second)
    is_alike = cosines > np.where(in_line, _SAME_AS_ANCESTOR, _SAME_MEANING)
    repeats = np.zeros(len(ranked), dtype=bool)
    repeats[np.where(says_more & ~says_less, higher, lower)[says_less | says_more | is_alike]] = True
    return repeats


def _is_above(concepts: Numbers, others: Numbers, compiled: CompiledVocabulary) -> Flags:
    pairs, links = row_entries(compiled.sound_ancestors, others)
    return (
        np.bincount(
            pairs[compiled.sound_ancestors.indices[links] == concepts[pairs]], minlength=len(concepts)
        )
        > 0
    )


def _is_worded_within(concepts: Numbers, others: Numbers, compiled: CompiledVocabulary) -> Flags:
    """Whether the other's preferred label has every stem of each concept's."""
    stems = compiled.part_stems

    def stems_of(some: Numbers) -> tuple[Numbers, Numbers]:
        pairs, entries = row_entries(stems, compiled.first_part[some])
        return pairs, pairs * stems.shape[1] + stems.indices[entries]

    pairs, wanted = stems_of(concepts)
    found, _ = find_sorted(np.sort(stems_of(others)[1]), wanted)
    sizes = np.bincount(pairs, minlength=len(concepts))
    return (np.bincount(pairs[found], minlength=len(concepts)) == sizes) & (sizes > 0)
