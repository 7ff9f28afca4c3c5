"""From indexed documents to a `Learnt`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from msgspec import structs
from scipy.sparse import csr_array, vstack

from semanno.annotate.annotator import Annotator
from semanno.annotate.batch import Batch
from semanno.annotate.batching import batches
from semanno.annotate.learning.learnt import Learnt, Report
from semanno.annotate.learning.regression import term_weights
from semanno.annotate.logistic import logistic, sigmoid
from semanno.annotate.methods.trained import Trained
from semanno.annotate.terms import TermFinder, TermIndex, bag_of
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.progress import tracked
from semanno.text.arrays import Flags, Numbers, Values, best_first, entry_rows
from semanno.vocabulary import Vocabulary

LEAST_PAPERS = 20

_FOLDS = 5
_ENOUGH_HELD_OUT = 1000
_MOST_HELD_OUT = 5000
_BLEND_RIDGE = 0.5


def learn(vocabulary: Vocabulary, papers: Iterable[Paper], *, model: str | Path | None = None) -> Learnt:
    """From papers whose `topics` are IRIs or labels of `vocabulary`. The same papers give the same result."""
    everything = list(papers)
    usable, right, unknown = _labelled(vocabulary, everything)
    if len(usable) < LEAST_PAPERS:
        hint = f" It has no topic such as {next(iter(unknown))!r}." if unknown else ""
        raise SemannoError(
            f"Training needs at least {LEAST_PAPERS} papers whose `topics` are IRIs or labels of "
            f"{vocabulary.name}. There are {len(usable)}, among {len(everything):,} papers.{hint}"
        )
    corpus = _Corpus(Annotator(vocabulary, model=model), usable, right)
    report = Report(len(usable), len(everything) - len(usable), dict(unknown.most_common()), 0, 0)
    return corpus.learnt(report)


def _labelled(vocabulary: Vocabulary, papers: list[Paper]) -> tuple[list[Paper], csr_array, Counter[str]]:
    usable, rows, unknown = [], [], Counter[str]()
    for paper in papers:
        numbers = {name: vocabulary.lookup(name) for name in paper.topics}
        unknown.update(name for name, number in numbers.items() if number is None)
        if known := {number for number in numbers.values() if number is not None}:
            usable.append(paper)
            rows.append(sorted(known))
    columns = np.array([number for row in rows for number in row], dtype=np.int32)
    marks = np.ones(len(columns), dtype=np.float32), columns, np.cumsum([0, *map(len, rows)])
    return usable, csr_array(marks, shape=(len(rows), len(vocabulary))), unknown


class _Corpus:
    def __init__(self, untrained: Annotator, papers: list[Paper], right: csr_array) -> None:
        self._untrained = untrained
        self._papers = papers
        self._right = right
        self._topic_counts = np.diff(right.indptr)
        self._terms = TermIndex.of(
            self._batches(papers, "Counting words"), self._batches(papers, "Counting pairs")
        )
        bags, scores, finder = [], [], TermFinder(self._terms, untrained.method.compiled.lexicon)
        for batch in self._batches(papers, "Annotating"):
            bags.append(bag_of(finder.cues(batch), batch, len(self._terms.rarity)))
            found = untrained.method.candidates(batch, at_least=0)
            places = found.papers, found.concepts
            scores.append(
                csr_array((untrained.method.score(found), places), shape=(batch.size, right.shape[1]))
            )
        self._bags, self._scores = csr_array(vstack(bags)), csr_array(vstack(scores))

    def learnt(self, report: Report) -> Learnt:
        """The blend is fitted on held-out documents. Then the terms are learnt again, from all."""
        rows = np.arange(len(self._papers))
        folds = np.random.default_rng(0).permutation(rows) % _FOLDS
        held_out: list[tuple[Numbers, Numbers, Values]] = []
        for fold in range(min(_FOLDS, -(-_ENOUGH_HELD_OUT * _FOLDS // len(rows)))):
            method = self._method(self._without_blend(rows[folds != fold], report))
            held_out += self._candidates(method, rows[folds == fold][:_MOST_HELD_OUT])
        papers, concepts, table = map(np.concatenate, zip(*held_out, strict=True))

        is_right = self._right[papers, concepts]
        fitted = logistic(table, is_right, ridge=_BLEND_RIDGE)
        scores = sigmoid(table @ fitted)
        tested = np.unique(papers)
        before = self._scores[tested]
        report = structs.replace(
            report,
            f1_at_5_before=self._f1_at_5(tested[entry_rows(before)], before.indices, before.data),
            f1_at_5_after=self._f1_at_5(papers, concepts, scores),
        )
        cut_off = max(np.arange(0.05, 0.6, 0.025), key=lambda cut: self._f1(papers, is_right, scores >= cut))
        blend = dict(zip(Trained.INGREDIENTS, fitted.round(4).tolist(), strict=True))
        return replace(self._without_blend(rows, report), blend=blend, cut_off=round(float(cut_off), 3))

    def _without_blend(self, rows: Numbers, report: Report) -> Learnt:
        right, scores = self._right[rows], self._scores[rows]
        # Or the few documents with dozens of topics would decide most weights.
        targets = csr_array(right.multiply(8 / (5 + self._topic_counts[rows, None])), dtype=np.float32)
        weights = term_weights(self._bags[rows], targets)
        uses, confirmed, offered = (
            each.sum(axis=0).astype(np.float32) for each in (right, right * scores, scores)
        )
        iris = self._untrained.vocabulary.iris
        return Learnt(
            self._terms, iris, weights, uses, confirmed, offered, blend={}, cut_off=0, report=report
        )

    def _method(self, learnt: Learnt) -> Trained:
        return Trained(self._untrained.vocabulary, self._untrained.method.compiled, learnt=learnt)

    def _candidates(self, method: Trained, rows: Numbers) -> Iterator[tuple[Numbers, Numbers, Values]]:
        done = 0
        for batch in self._batches([self._papers[row] for row in rows], "Checking"):
            candidates = method.candidates(batch)
            yield rows[done + candidates.papers], candidates.concepts, method.ingredients(candidates)
            done += batch.size

    def _batches(self, papers: Sequence[Paper], task: str) -> Iterator[Batch]:
        yield from map(self._untrained.batch, batches(tracked(papers, task, unit="papers")))

    def _f1_at_5(self, papers: Numbers, concepts: Numbers, scores: Values) -> float:
        best = best_first(papers, scores, count=5)
        is_given = np.isin(np.arange(len(papers)), best)
        return round(self._f1(papers, self._right[papers, concepts], is_given), 3) if len(papers) else 0.0

    def _f1(self, papers: Numbers, is_right: Values, is_given: Flags) -> float:
        """The mean over papers."""
        tested, places = np.unique(papers, return_inverse=True)
        hits, given = np.bincount(places, is_right * is_given), np.bincount(places, is_given)
        return float(np.mean(2 * hits / (given + self._topic_counts[tested])))
