"""Rows of paper, reviewer and score, which may be millions."""

from array import array

import numpy as np

from semanno.papers import InputError
from semanno.review.files.cells import number
from semanno.review.files.rows import Cells, paper_in, reviewer_in
from semanno.review.records import MOST_PAIRS, TOO_MANY_PAIRS, Scores


class ScoreList:
    def __init__(self, *, has_decimal_commas: bool) -> None:
        self._has_decimal_commas = has_decimal_commas
        self._papers: dict[str, int] = {}
        self._reviewers: dict[str, int] = {}
        self._places, self._scores = array("I"), array("f")

    def add(self, row: Cells) -> None:
        text = row["score"].replace(",", ".") if self._has_decimal_commas else row["score"]
        paper, reviewer, score = paper_in(row), reviewer_in(row), number(text)
        self._places.append(self._papers.setdefault(paper, len(self._papers)))
        self._places.append(self._reviewers.setdefault(reviewer, len(self._reviewers)))
        self._scores.append(score)

    def as_matrix(self) -> Scores | None:
        if not self._scores:
            return None
        papers, reviewers = list(self._papers), list(self._reviewers)
        if len(papers) * len(reviewers) > MOST_PAIRS:
            raise InputError(TOO_MANY_PAIRS)
        matrix = np.full((len(papers), len(reviewers)), np.nan, dtype="<f4")
        places = np.reshape(self._places, (-1, 2))
        matrix[tuple(places.T)] = self._scores
        for p, r in places[matrix[tuple(places.T)] != self._scores][:1].tolist():
            raise InputError(
                f"Paper {papers[p]} and reviewer {reviewers[r]} have two different scores. Keep one."
            )
        return Scores(papers, reviewers, matrix.tobytes())
