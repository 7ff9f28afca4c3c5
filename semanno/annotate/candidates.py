"""The concepts that each paper may be about: all that it names, and those with the most hints."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from semanno.annotate.batch import Batch
from semanno.annotate.compiled import CompiledVocabulary
from semanno.annotate.hints import PROMISE, Hints
from semanno.annotate.mentions import Mentions
from semanno.annotate.named import Named
from semanno.text.arrays import (
    Flags,
    Numbers,
    Values,
    Vectors,
    best_first,
    distinct,
    find_sorted,
    paired_dots,
)


class Assessment(NamedTuple):
    """What a learnt model says of a batch."""

    scores: Values
    aboutness: Values
    """For each candidate, the chance that it is what its paper is about."""
    fields: Numbers
    """Broad concepts that are judged from the whole text, candidates or not."""
    field_chances: Values
    """Papers by `fields`."""


class Candidates:
    """Pairs of a paper and a concept, in that order."""

    def __init__(
        self,
        batch: Batch,
        compiled: CompiledVocabulary,
        named: Named,
        hints: Hints,
        *,
        most: int | None = None,
        refused: Mentions | None = None,
    ) -> None:
        """Keeps a paper's `most` best hinted concepts. Those of `refused` mentions stay only if named."""
        self.batch = batch
        self.compiled = compiled
        self.named = named
        self.hints = hints
        self.assessment: Assessment | None = None

        papers = np.concatenate([named.papers, batch.paper_of(hints.starts)])
        concepts = np.concatenate([named.concepts, hints.concepts])
        keys = papers * len(compiled.vectors) + concepts
        first, pairs = distinct(keys)
        named_pairs, hinted_pairs = np.split(pairs, [len(named.papers)])
        promise = np.bincount(hinted_pairs, hints.weights * PROMISE[hints.kinds], minlength=len(first))
        is_kept = np.zeros(len(first), dtype=bool)
        is_kept[best_first(papers[first], promise, count=most)] = True
        if refused is not None:
            lookalikes = (
                batch.paper_of(refused.starts) * len(compiled.vectors)
                + compiled.labels.concepts[refused.senses]
            )
            is_kept[find_sorted(keys[first], lookalikes)[1]] = False
        is_kept[named_pairs] = True

        self.papers, self.concepts = papers[first[is_kept]], concepts[first[is_kept]]
        places = np.cumsum(is_kept) - 1
        self.of_named = places[named_pairs]
        """The candidate of each named concept."""
        self.kept_hints = np.flatnonzero(is_kept[hinted_pairs])
        self.of_hint = places[hinted_pairs[self.kept_hints]]
        """The candidate of each of `kept_hints`."""

    def __len__(self) -> int:
        return len(self.papers)

    @cached_property
    def nearness(self) -> Vectors:
        """The cosine of each concept and its paper."""
        return paired_dots(self.batch.vectors, self.papers, self.compiled.vectors, self.concepts)

    def is_named(self) -> Flags:
        flags = np.zeros(len(self), dtype=bool)
        flags[self.of_named] = True
        return flags
