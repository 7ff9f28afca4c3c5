"""How well each reviewer knows a paper's subject, and why."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from semanno.annotate import Annotator
from semanno.papers import Paper
from semanno.review.records import Reviewer, Submission
from semanno.review.solver.problem import blocks
from semanno.review.terms import TermWeights, interests, words_in
from semanno.text.arrays import Vectors, unit_rows
from semanno.text.encoder import SentenceEncoder
from semanno.text.model import Model
from semanno.text.vector_cache import cached_vectors, confined_to

if TYPE_CHECKING:
    from semanno.categories import Classifier

Progress = Callable[[int, int], None]

WEIGHTS = {
    "nearest": 0.5,  # The mean cosine to the reviewer's nearest papers finds a side interest.
    "centre": 0.5,  # The cosine to the mean of all is steadier, above all with titles alone.
    "words": 0.5,  # Rare terms, such as a system's name, which the encoder blurs.
    "topics": 0.2,
    "areas": 0.15,  # The conference's own topics.
    "categories": 0.15,
}
NEAREST = 3
LATEST_PAPERS = 50


class Explanation(NamedTuple):
    topics: list[str]
    """Shared, the most telling first; or shared words, if no topic is."""
    nearest: list[str]
    """Titles of the reviewer's papers."""


class _Described(NamedTuple):
    vectors: Vectors
    words: list[list[str]]
    topics: list[list[str]]
    categories: list[list[str]]

    def part(self, rows: slice) -> "_Described":
        return _Described(self.vectors[rows], self.words[rows], self.topics[rows], self.categories[rows])


class Affinity:
    """Vectors are kept in `cache`, which is as confidential as the submissions, and nowhere without one."""

    def __init__(
        self,
        submissions: Sequence[Submission],
        reviewers: Sequence[Reviewer],
        *,
        annotator: Annotator | None = None,
        classifier: "Classifier | None" = None,
        model: str | Path | None = None,
        cache: Path | None = None,
        on_progress: Progress | None = None,
    ) -> None:
        self._annotator, self._classifier = annotator or Annotator(model=model), classifier
        self._encoder = SentenceEncoder(Model.chosen(model))
        self._submissions, self._reviewers = submissions, reviewers
        profiles = [_profile(reviewer) for reviewer in reviewers]
        self._works = [work for profile in profiles for work in profile]
        self._starts = np.cumsum([0, *map(len, profiles)])
        papers = [*(submission.as_paper() for submission in submissions), *self._works]
        everything = self._describe(papers, cache, on_progress)
        self._papers = everything.part(slice(len(submissions)))
        works = everything.part(slice(len(submissions), None))
        count = len(self._works)
        owners = csr_array(
            (np.ones(count, np.float32), np.arange(count), self._starts), (len(reviewers), count)
        )
        self._vectors, self._centres = works.vectors, unit_rows(owners @ works.vectors)
        self._words = TermWeights(everything.words, works.words, owners)
        self._topics = TermWeights(everything.topics, works.topics, owners)
        self._categories = TermWeights(everything.categories, works.categories, owners)

    def scores(self, weights: Mapping[str, float] = WEIGHTS) -> Vectors:
        """Submissions by reviewers: about 0.1 for a stranger to the field, and 0.7 for an expert."""
        return self._scores(self._submissions, self._papers, weights)

    def explain(self, paper: int, reviewer: int) -> Explanation:
        return self._explain(self._submissions[paper], self._papers, paper, reviewer)

    def suggest(self, paper: Paper, count: int) -> list[tuple[int, float, Explanation]]:
        """The best reviewers for a paper that is not among the submissions. Nothing of it is kept."""
        submission, described = Submission(id=""), self._describe([paper], None, None)
        scores = self._scores([submission], described, WEIGHTS)[0]
        best = np.argsort(-scores, kind="stable")[:count].tolist()
        return [(r, float(scores[r]), self._explain(submission, described, 0, r)) for r in best]

    def coverage(self, reviewers: Iterable[int]) -> list[tuple[str, int, int]]:
        """Each topic, with how many submissions have it and how many of `reviewers` know it."""
        papers = zip(self._submissions, self._papers.topics, strict=True)
        demand = Counter(t for paper, topics in papers for t in {*topics, *map(str.lower, paper.topics)})
        supply = Counter(
            topic
            for r in reviewers
            for topic in {*self._topics.terms_of(r), *map(str.lower, self._reviewers[r].liked_topics)}
        )
        return [(topic, count, supply[topic]) for topic, count in sorted(demand.items())]

    def _describe(self, papers: list[Paper], cache: Path | None, on_progress: Progress | None) -> _Described:
        texts = [". ".join(filter(None, (p.title, ", ".join(p.keywords), p.abstract))) for p in papers]
        with confined_to(cache):  # A classifier would use the cache that all workspaces share.
            vectors = cached_vectors(texts, self._encoder, cache, on_progress=on_progress)
            topics = [
                [*(topic.label for topic in each.topics), *(topic.label for topic in each.broader)]
                for each in self._annotator.stream(papers)
            ]
            categories: list[list[str]] = [[] for _ in papers]
            if self._classifier:
                categories = [[c.label for c in each.categories] for each in self._classifier.predict(papers)]
        return _Described(vectors, list(map(words_in, texts)), topics, categories)

    def _scores(
        self, submissions: Sequence[Submission], papers: _Described, weights: Mapping[str, float]
    ) -> Vectors:
        scores = papers.vectors @ (weights["centre"] * self._centres.T)
        for reviewer, (start, end) in enumerate(pairwise(self._starts)):
            if start < end:
                nearest = np.sort(papers.vectors @ self._vectors[start:end].T)[:, -NEAREST:]
                scores[:, reviewer] += weights["nearest"] * nearest.mean(axis=1)
        sparse_parts = {
            "words": self._words.factors(papers.words),
            "topics": self._topics.factors(papers.topics),
            "categories": self._categories.factors(papers.categories),
            "areas": interests(submissions, self._reviewers),
        }
        for name, (of_papers, of_reviewers) in sparse_parts.items():
            for rows in blocks(*scores.shape):
                scores[rows] += weights[name] * (of_papers[rows] @ of_reviewers.T).toarray()
        return scores.round(4, out=scores)

    def _explain(self, submission: Submission, papers: _Described, paper: int, reviewer: int) -> Explanation:
        start, end = self._starts[reviewer : reviewer + 2]
        order = np.argsort(-self._vectors[start:end] @ papers.vectors[paper], kind="stable")
        titles = [title for work in order.tolist() if (title := self._works[start + work].title)]
        liked = {topic.casefold() for topic in self._reviewers[reviewer].liked_topics}
        shared = [
            *(topic for topic in submission.topics if topic.casefold() in liked),
            *self._categories.shared(papers.categories[paper], reviewer),
            *self._topics.shared(papers.topics[paper], reviewer),
        ] or self._words.shared(papers.words[paper], reviewer)
        return Explanation(list({topic.casefold(): topic for topic in shared}.values())[:5], titles[:NEAREST])


def _profile(reviewer: Reviewer) -> list[Paper]:
    """Their keywords and topics count as one more paper."""
    latest = sorted(reviewer.papers, key=lambda paper: -(paper.year or 0))[:LATEST_PAPERS]
    keywords = (*reviewer.keywords, *reviewer.liked_topics)
    return [*latest, Paper(keywords=keywords)] if keywords else latest
