"""The terms behind a choice, and those that characterise a category."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from semanno.annotate import Evidence
from semanno.categories.methods.method import Lesson, Method, Verdict, Weights
from semanno.categories.reading import Reading
from semanno.categories.results import Term
from semanno.text.arrays import Numbers, Vectors, best_first, row_entries, split_by

TERMS_KEPT = 100

_REASONS_SHOWN = 5
_REASONS_WEIGHED = 8


def contrasts(weights: Weights) -> Vectors:
    """Terms by categories: how much more a term speaks for one than for the average one."""
    return weights.term_weights - weights.term_weights.mean(axis=1, keepdims=True)


def reasons(
    papers: Numbers, categories: Numbers, reading: Reading, verdict: Verdict, contrast: Vectors
) -> list[list[Evidence]]:
    """The evidence for each pair of a paper and a category."""
    features, layout = verdict.features, reading.layout
    choices, entries = row_entries(features, papers)
    votes = features.data[entries] * contrast[features.indices[entries], categories[choices]]
    best = np.flatnonzero(votes > 0)
    best = best[best_first(choices[best], votes[best], count=_REASONS_WEIGHED)]
    best = best[layout.is_quotable(reading.starts[verdict.first[entries[best]]])]
    places = verdict.first[entries[best]]
    quotes = layout.quoted(reading.starts[places], reading.ends[places])
    return [_without_repeats(some) for some in split_by(quotes, choices[best], len(papers))]


def _without_repeats(quotes: Sequence[Evidence]) -> list[Evidence]:
    """ "Access control" makes "access" needless."""
    by_text: dict[str, Evidence] = {}
    for quote in quotes:
        by_text.setdefault(quote.text.lower().replace("-", " "), quote)
    in_phrases = " ".join([text for text in by_text if " " in text]).split()
    return [quote for text, quote in by_text.items() if text not in in_phrases][:_REASONS_SHOWN]


def characteristic_terms(method: Method, weights: Weights, lesson: Lesson) -> list[list[Term]]:
    """For each category, the terms with most votes in its own papers."""
    reading = lesson.reading
    verdict = weights.judge(reading)
    votes = (lesson.truth.T.astype(np.float32) @ verdict.features) * contrasts(weights).T
    strongest = [
        [n for n in np.argsort(-row, kind="stable")[:TERMS_KEPT].tolist() if row[n] > 0] for row in votes
    ]
    spellings: dict[int, Counter[str]] = {number: Counter() for some in strongest for number in some}
    entries = np.flatnonzero(np.isin(verdict.features.indices, list(spellings)))
    places = verdict.first[entries]
    spans = (verdict.features.indices[entries], reading.starts[places], reading.ends[places])
    for number, start, end in zip(*(column.tolist() for column in spans), strict=True):
        spellings[number][reading.layout.text[start:end]] += 1

    def term(number: int, weight: float) -> Term:
        name, used = weights.terms[number], spellings[number]
        if label := method.concept_label(name):
            return Term(label, weight, name)
        # A title's capitals are not the term's own, but an acronym's are.
        return Term(max(used, key=lambda text: (text.islower(), used[text])), weight)

    return [
        [term(number, round(float(row[number] / row[some[0]]), 3)) for number in some]
        for row, some in zip(votes, strongest, strict=True)
    ]
