"""The method of CSO Classifier 3.0 (Salatino, Osborne and Motta, 2022)."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from semanno.annotate.batch import Batch
from semanno.annotate.candidates import Candidates
from semanno.annotate.compiled import TRAITS, CompiledVocabulary
from semanno.annotate.features import label_coverage
from semanno.annotate.mentions import Mentions
from semanno.annotate.methods.elbow import is_above_elbow
from semanno.annotate.methods.grams import Spans
from semanno.annotate.methods.outliers import Outliers
from semanno.annotate.methods.unsupervised import BELOW_CUT_OFF, CUT_OFF, MOST_COMPARED, Unsupervised
from semanno.text.arrays import Flags, Numbers, Values, best_first, group_max
from semanno.text.chunks import noun_chunks, tagger
from semanno.text.common_words import common_word_shares
from semanno.text.spelling import normal_form
from semanno.vocabulary import Vocabulary

_BROADEST_SHARE = 0.05


class Cso(Unsupervised):
    name = "cso"
    modules = (
        "syntactic",
        "levenshtein",
        "semantic",
        "elbow",
        "label-words",
        "breadth",
        "generic-words",
        "outliers",
    )
    least_similarity = 0.94
    least_cosine = 0.7
    neighbours = 10

    def __init__(
        self, vocabulary: Vocabulary, compiled: CompiledVocabulary, *, without: Collection[str] = ()
    ) -> None:
        super().__init__(vocabulary, compiled, without=without)
        if self.uses("semantic"):
            tagger()
        common = common_word_shares() if self.uses("generic-words") else {}
        labels = vocabulary.shown_labels
        self._is_generic = np.array(
            [" " not in label and normal_form(label)[0] in common for label in labels]
        )
        descendants = compiled.traits[:, TRAITS.index("descendant count")]
        self._is_broad = descendants >= np.quantile(descendants, 1 - _BROADEST_SHARE)
        self._outliers = Outliers(vocabulary)

    def phrases(self, batch: Batch) -> Spans:
        offsets = batch.field_offset.tolist()
        chunks = noun_chunks(batch.text[start : end - 1] for start, end in pairwise(offsets))
        spans = [
            (at + start, at + end) for at, some in zip(offsets, chunks, strict=False) for start, end in some
        ]
        return Spans(*np.searchsorted(batch.tokens.starts, np.reshape(spans, (-1, 2)).T))

    def is_direct(self, mentions: Mentions, grams: Spans) -> Flags:
        """The syntactic module takes the longest label. The semantic one also finds those within it."""
        is_gram = np.isin(_keys(mentions.starts, mentions.ends), _keys(*grams))
        is_generic = self._is_generic[self.compiled.labels.concepts[mentions.senses]]
        return (~mentions.is_nested() & self.uses("syntactic")) | (is_gram & ~is_generic)

    def score(self, candidates: Candidates) -> Values:
        """What the method chooses is above the cut-off, and the rest below it, each in order of relevance."""
        papers, is_named = candidates.papers, candidates.is_named()
        relevance = _frequency_times_diversity(candidates)
        is_topic = is_above_elbow(papers, relevance) if self.uses("elbow") else relevance > 0
        # By a sum of word vectors, "graph" is near "directed graph" and every other narrower label.
        if self.uses("label-words"):
            is_topic &= label_coverage(candidates)["label all covered"] > 0
        if self.uses("breadth"):
            is_topic &= self._is_broad[candidates.concepts]
        is_topic = is_topic & ~self._is_generic[candidates.concepts] | is_named

        named = candidates.named
        relevance[candidates.of_named] += np.bincount(named.of_mention, minlength=len(named.papers))
        shares = np.log1p(relevance) / np.log1p(group_max(papers, relevance, candidates.batch.size))[papers]
        shares = (shares + is_named) / 2
        if self.uses("outliers"):
            topics = np.flatnonzero(is_topic)
            topics = topics[best_first(papers[topics], shares[topics], count=MOST_COMPARED)]
            is_topic[topics[self._outliers.among(topics, candidates)]] = False
        return np.where(is_topic, CUT_OFF + (1 - CUT_OFF) * shares, BELOW_CUT_OFF * shares)


def _keys(starts: Numbers, ends: Numbers) -> Numbers:
    return starts.astype(np.int64) << 32 | ends


def _frequency_times_diversity(candidates: Candidates) -> Values:
    """How often n-grams led to each candidate, times how many different ones did."""
    hints, kept, words = candidates.hints, candidates.kept_hints, candidates.batch.words.numbers.tolist()
    found = zip(
        candidates.of_hint.tolist(), hints.starts[kept].tolist(), hints.ends[kept].tolist(), strict=True
    )
    different = {(candidate, *words[start:end]) for candidate, start, end in found}
    diversity = np.bincount(np.array([each[0] for each in different], np.intp), minlength=len(candidates))
    return (np.bincount(candidates.of_hint, minlength=len(candidates)) * diversity).astype(np.float64)
