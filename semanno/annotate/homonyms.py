"""Concepts that share a label compete for it, and what is above them in the hierarchy decides."""

import numpy as np

from semanno.annotate.candidates import Candidates
from semanno.text.arrays import Numbers, Vectors, distinct, group_max, paired_dots


def homonym_lags(candidates: Candidates) -> Vectors:
    """How much worse each candidate fits its paper than the best one with the same name; mostly 0."""
    _, groups = distinct(_names(candidates))
    rivals = np.flatnonzero(np.bincount(groups)[groups] > 1)
    papers, concepts = candidates.papers[rivals], candidates.concepts[rivals]
    in_context = paired_dots(candidates.batch.vectors, papers, candidates.compiled.contexts, concepts)
    fits = 2 + candidates.nearness[rivals] + in_context
    lags = np.zeros(len(candidates), dtype=np.float32)
    lags[rivals] = group_max(groups[rivals], fits, len(candidates))[groups[rivals]] - fits
    return lags


def _names(candidates: Candidates) -> Numbers:
    """Equal for those first named by the same words and as often, and for implied ones labelled alike."""
    named, namesakes = candidates.named, candidates.compiled.namesakes
    first = named.mentions[named.first_mention]
    times = np.bincount(named.of_mention)
    _, spans = distinct(first.starts * len(candidates.batch.token_field) + first.ends)
    _, wordings = distinct(spans * (len(named.of_mention) + 1) + times)
    names = len(wordings) + candidates.papers * len(namesakes) + namesakes[candidates.concepts]
    names[candidates.of_named] = wordings
    return names
