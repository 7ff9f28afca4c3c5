"""Papers and reviewers as weighted sets of words or topics. A product of two rows says how alike they are."""

import re
import sys
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.preprocessing import normalize

from semanno.review.records import Reviewer, Submission

Terms = Sequence[Sequence[str]]
_COMMON_SHARE = 0.6
_NEVER = ""  # scikit-learn wants at least one term.


def words_in(text: str) -> list[str]:
    return [sys.intern(word) for word in re.findall(r"\w\w+", text.lower()) if word not in ENGLISH_STOP_WORDS]


class TermWeights:
    """TF-IDF. A reviewer is the sum of their works, which are the columns of `owners`."""

    def __init__(self, everything: Terms, works: Terms, owners: csr_array) -> None:
        self._weights = TfidfVectorizer(analyzer=list, sublinear_tf=True, dtype=np.float32)
        self._terms = self._weights.fit([*everything, [_NEVER]]).get_feature_names_out()
        self._reviewers = csr_array(normalize(owners @ self._rows(works)))
        known_by = np.bincount(self._reviewers.indices, minlength=len(self._terms))
        self._is_telling = known_by <= max(_COMMON_SHARE * owners.shape[0], 3)

    def factors(self, papers: Terms) -> tuple[csr_array, csr_array]:
        return self._rows(papers), self._reviewers

    def terms_of(self, reviewer: int) -> list[str]:
        return list(self._terms[self._reviewers[[reviewer]].indices])

    def shared(self, terms: Sequence[str], reviewer: int) -> list[str]:
        """The weightiest first, and without those that nearly all reviewers have."""
        if not terms:
            return []
        both = csr_array(self._rows([terms]) * self._reviewers[[reviewer]])
        ranked = both.indices[np.argsort(-both.data, kind="stable")]
        return list(self._terms[ranked[self._is_telling[ranked]]])

    def _rows(self, papers: Terms) -> csr_array:
        return csr_array(self._weights.transform([*papers, []]))[:-1]


def interests(
    submissions: Sequence[Submission], reviewers: Sequence[Reviewer]
) -> tuple[csr_array, csr_array]:
    """Their product is a reviewer's mean interest in a paper's topics."""
    of_papers = [{topic.casefold(): 1 / len(paper.topics) for topic in paper.topics} for paper in submissions]
    of_reviewers = [{topic.casefold(): value for topic, value in r.topics.items()} for r in reviewers]
    rows = csr_array(DictVectorizer().fit_transform([*of_papers, *of_reviewers, {_NEVER: 1}]))
    return rows[: len(submissions)], rows[len(submissions) : -1]
