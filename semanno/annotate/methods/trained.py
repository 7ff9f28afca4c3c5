"""`ranked`, together with what indexed documents have taught about their words."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate.batch import Batch
from semanno.annotate.candidates import Candidates
from semanno.annotate.compiled import CompiledVocabulary
from semanno.annotate.hints import Hints, Kind
from semanno.annotate.methods.ranked import Ranked
from semanno.annotate.named import Named
from semanno.annotate.terms import TermFinder, bag_of
from semanno.text.arrays import (
    Flags,
    Values,
    best_first,
    entry_rows,
    find_sorted,
    group_max,
    row_entries,
    strongest,
)
from semanno.vocabulary import Vocabulary

if TYPE_CHECKING:
    from semanno.annotate.learning.learnt import Learnt

_SUGGESTED_PER_PAPER = 20
_LEAST_SUGGESTION = 0.02
_CONCEPTS_A_TERM_SHOWS = 6


def _renumbering(iris: Sequence[str], vocabulary: Vocabulary) -> csr_array:
    """From the concepts that were learnt to those of this version of the vocabulary."""
    cells = [(row, number) for row, iri in enumerate(iris) for number in vocabulary.named(iri)]
    rows, columns = np.array(cells, dtype=np.intp).reshape(-1, 2).T
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(len(iris), len(vocabulary)))


class Trained(Ranked):
    name = "trained"
    INGREDIENTS = (
        *("constant", "terms", "log terms", "terms, relative", "untrained", "log untrained", "near text"),
        *("uses", "reliability", "reliable untrained", "terms by uses", "untrained by uses"),
    )

    def __init__(
        self,
        vocabulary: Vocabulary,
        compiled: CompiledVocabulary,
        *,
        learnt: "Learnt",
        without: Collection[str] = (),
    ) -> None:
        super().__init__(vocabulary, compiled, without=without)
        self._learnt = learnt
        self._finder = TermFinder(learnt.terms, compiled.lexicon)
        to_present = _renumbering(learnt.iris, vocabulary)
        self._weights = csr_array(learnt.weights @ to_present)
        self._shown = strongest(csr_array(self._weights * (self._weights > 0)), _CONCEPTS_A_TERM_SHOWS)
        uses, confirmed, offered = np.asarray(
            np.stack([learnt.uses, learnt.confirmed, learnt.offered]) @ to_present
        )
        self._uses = np.log1p(uses)
        self._is_unseen = uses + offered < 0.5
        # How often indexers agreed with the untrained score; a fifth, for a concept that never came up.
        self._reliability = (confirmed + 0.2) / (offered + 1)

    @property
    def version(self) -> str:
        return f"{super().version}.{self._learnt.digest}"

    def hints(self, batch: Batch, named: Named) -> Hints:
        return Hints.joined([super().hints(batch, named), self._suggestions(batch)])

    def score(self, candidates: Candidates) -> Values:
        blend = np.array([self._learnt.blend[name] for name in self.INGREDIENTS])
        table = self.ingredients(candidates)
        blended = 1 / (1 + np.exp(-np.vecdot(table, blend)))
        # Training has nothing against a concept that never came up, such as a new one.
        untrained = table[:, self.INGREDIENTS.index("untrained")] * self._learnt.cut_off / self.ranker.cut_off
        return np.maximum(blended, np.minimum(untrained, 1) * self._is_unseen[candidates.concepts])

    def aboutness(self, candidates: Candidates, scores: Values) -> Values:
        """The user's own indexers decide the order too."""
        return scores

    def is_chosen(self, candidates: Candidates, scores: Values) -> Flags:
        return scores >= self._learnt.cut_off

    def ingredients(self, candidates: Candidates) -> Values:
        """A column for each of `INGREDIENTS`."""
        hints, kept = candidates.hints, candidates.kept_hints
        learnt = hints.weights[kept] * (hints.kinds[kept] == Kind.LEARNT_TERM)
        terms, untrained = np.bincount(candidates.of_hint, learnt, len(candidates)), super().score(candidates)
        best = group_max(candidates.papers, terms, candidates.batch.size)[candidates.papers]
        log_terms = np.log(terms + 0.02)
        uses, reliability = self._uses[candidates.concepts], self._reliability[candidates.concepts]
        columns = (
            *(np.ones(len(terms)), terms, log_terms, terms / np.maximum(best, 0.05)),
            *(untrained, np.log(untrained + 0.02), candidates.nearness),
            *(uses, np.log(reliability), untrained * reliability, log_terms * uses, untrained * uses),
        )
        return np.stack(columns, axis=1)

    def _suggestions(self, batch: Batch) -> Hints:
        """The terms that speak for each paper's best concepts. A concept's hints add up to its score."""
        cues, size = self._finder.cues(batch), len(self.vocabulary)
        scores = csr_array(bag_of(cues, batch, self._weights.shape[0]) @ self._weights)
        papers, likely = entry_rows(scores), np.flatnonzero(scores.data > _LEAST_SUGGESTION)
        best = likely[best_first(papers[likely], scores.data[likely], count=_SUGGESTED_PER_PAPER)]
        keys = papers[best] * size + scores.indices[best]
        order = np.argsort(keys)

        cue, link = row_entries(self._shown, cues.rows)
        wanted = (batch.paper_of(cues.starts) * size)[cue] + self._shown.indices[link]
        useful, owners = find_sorted(keys[order], wanted)
        cue, link = cue[useful], link[useful]
        pulls = cues.weights[cue] * self._shown.data[link]
        weights = (
            pulls * (scores.data[best[order]] / np.bincount(owners, pulls, len(best)).clip(1e-9))[owners]
        )
        kinds = np.full(len(cue), Kind.LEARNT_TERM, np.int8)
        return Hints(
            cues.starts[cue], cues.ends[cue], self._shown.indices[link], weights.astype(np.float32), kinds
        )
