"""Hints: some words of a paper point to a concept. They give candidates, features and evidence alike."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.batch import Batch
from semanno.annotate.compiled import CompiledVocabulary
from semanno.annotate.links import Links, pair_keys
from semanno.annotate.named import Named
from semanno.text.arrays import Numbers, Vectors, find_sorted, paired_dots, row_entries

_PAIR_REACH = 2
_NEAR_PAPER = 10
_LEAST_COSINE = 0.2


class Kind(IntEnum):
    """Why a hint points to its concept."""

    CHILD_NAMED = 0
    DESCENDANT_NAMED = 1
    RELATED_NAMED = 2
    SIMILAR_NAMED = 3
    WORD_NEAR = 4
    WORD_NEAR_CHILD = 5
    LABEL_WORDS_TOGETHER = 6
    LEARNT_TERM = 7
    ASSOCIATED_TERM = 8


# How much a hint of each `Kind` counts towards its concept being scored at all.
PROMISE = np.array([1, 0.7, 0.5, 0.7, 1, 0.5, 1, 1000, 15], dtype=np.float32)


class Cues(NamedTuple):
    """Tokens `starts` up to `ends`, each with a row in a matrix of links."""

    starts: Numbers
    ends: Numbers
    rows: Numbers
    weights: Vectors


class Hints(NamedTuple):
    starts: Numbers
    ends: Numbers
    concepts: Numbers
    weights: Vectors
    kinds: Numbers

    @classmethod
    def joined(cls, parts: Iterable["Hints"]) -> "Hints":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def gather_hints(batch: Batch, named: Named, compiled: CompiledVocabulary, *, by_meaning: bool) -> Hints:
    """Those `by_meaning` are many and vague. A model that has learnt what words point to does without."""
    hints = Hints.joined(_hints_by_kind(batch, named, compiled.links, by_meaning))
    return Hints.joined([hints, _near_paper(batch, hints, compiled.vectors)]) if batch.is_read else hints


def _near_paper(batch: Batch, hints: Hints, vectors: Vectors) -> Hints:
    """The concepts nearest to a paper that none of its words points to, as in a language that no label has.

    The opening sentence stands for the paper.
    """
    papers, first = np.unique(batch.paper_of(batch.content), return_index=True)
    stops = np.append(-1, np.flatnonzero(batch.words.is_stop))
    closing = np.searchsorted(stops, batch.content[first])
    nearest = np.array(
        [np.argsort(vectors @ batch.vectors[paper])[-_NEAR_PAPER:] for paper in papers], np.intp
    )
    nearest = nearest.reshape(-1, min(len(vectors), _NEAR_PAPER))
    rows, concepts = np.indices(nearest.shape)[0].ravel(), nearest.ravel()
    cosines = paired_dots(batch.vectors, papers[rows], vectors, concepts)
    hinted = batch.paper_of(hints.starts) * len(vectors) + hints.concepts
    is_new = ~np.isin(papers[rows] * len(vectors) + concepts, hinted) & (cosines > _LEAST_COSINE)
    rows, concepts = rows[is_new], concepts[is_new]
    starts, ends = stops[closing[rows] - 1] + 1, stops[closing[rows]]
    return Hints(starts, ends, concepts, cosines[is_new], np.full(len(rows), Kind.WORD_NEAR, np.int8))


def _hints_by_kind(batch: Batch, named: Named, links: Links, by_meaning: bool) -> Iterator[Hints]:
    first = named.mentions[named.first_mention]
    concepts = Cues(first.starts, first.ends, named.concepts, named.weights)
    yield follow(concepts, links.parents, Kind.CHILD_NAMED)
    yield follow(concepts, links.ancestors, Kind.DESCENDANT_NAMED)
    if by_meaning:
        yield follow(concepts, links.related, Kind.RELATED_NAMED)
        yield follow(concepts, links.similar, Kind.SIMILAR_NAMED)
        words = Cues(batch.terms.tokens, batch.terms.tokens + 1, batch.terms.words, 3 * batch.terms.weights)
        yield follow(words, links.near_word, Kind.WORD_NEAR)
        yield follow(words, links.above_word, Kind.WORD_NEAR_CHILD)
    for distance in range(1, _PAIR_REACH + 1):
        yield follow(word_pairs(batch, links, distance), links.with_pair, Kind.LABEL_WORDS_TOGETHER)


def follow(cues: Cues, links: csr_array, kind: Kind, *, least: float = 0) -> Hints:
    cue, link = row_entries(links, cues.rows)
    weights = cues.weights.take(cue) * links.data.take(link)
    if least:
        strong = np.flatnonzero(weights >= least)
        cue, link, weights = cue.take(strong), link.take(strong), weights.take(strong)
    return Hints(
        cues.starts.take(cue),
        cues.ends.take(cue),
        links.indices.take(link),
        weights,
        np.full(len(cue), kind, np.int8),
    )


def word_pairs(batch: Batch, links: Links, distance: int) -> Cues:
    """Words of one sentence, so many meaningful words apart, that some label has both of."""
    sentences = batch.sentence_of[batch.content]
    left = np.flatnonzero(sentences[:-distance] == sentences[distance:])
    stems = batch.lexicon.stems[batch.words.meanings[batch.content]]
    found, rows = find_sorted(links.stem_pairs, pair_keys(stems[left], stems[left + distance]))
    starts, lasts = batch.content[left[found]], batch.content[left[found] + distance]
    return Cues(starts, lasts + 1, rows, batch.emphasis(starts) / np.float32(distance))
