"""An assignment as its chair may see it: the papers that they are in conflict with count nowhere."""

from collections import defaultdict
from functools import cached_property

import numpy as np
from msgspec import Struct

from semanno.review.constraints import places_of
from semanno.review.matching import Matching
from semanno.review.records import Reviewer, Submission
from semanno.review.rules import Assignment


class Match(Struct, frozen=True):
    """A reviewer for a paper, and why."""

    paper: Submission
    reviewer: Reviewer
    score: float
    topics: list[str]
    nearest: list[str]
    bid: float | None
    is_locked: bool
    is_scored: bool
    """If not, the files of scores lack the pair, and `score` is 0 plus what a bid adds."""


class ThinTopic(Struct, frozen=True):
    topic: str
    papers: int
    reviewers: int


class Report:
    """With `for_co_chair`, it has the hidden papers instead."""

    def __init__(self, matching: Matching, assignment: Assignment, *, for_co_chair: bool = False) -> None:
        self.matching, self.conference = matching, matching.conference
        self.places = [
            (p, r)
            for p, r in places_of(self.conference, assignment.pairs)
            if matching.hidden[p] == for_co_chair
        ]
        self.loads_tell = assignment.counts_tell and bool(matching.hidden.any())
        self.panels: dict[int, list[int]] = defaultdict(list)
        for p, r in self.places:
            self.panels[p].append(r)
        self.loads: list[int] = np.bincount(
            [r for _, r in self.places], minlength=len(self.conference.reviewers)
        ).tolist()

    @cached_property
    def means(self) -> dict[int, float]:
        """Each paper's mean score, the worst served first."""
        means = {p: float(self.matching.scores[p, panel].mean()) for p, panel in self.panels.items() if panel}
        return dict(sorted(means.items(), key=lambda entry: entry[1]))

    def matches(self, paper: int) -> list[Match]:
        return [explained(self.matching, paper, r) for r in self.panels.get(paper, ())]

    @cached_property
    def unscored(self) -> list[Match]:
        """The assigned pairs that the files of scores lack, for the chair to check."""
        return [explained(self.matching, p, r) for p, r in self.places if not self.matching.is_scored((p, r))]

    def papers_of(self, reviewer: int) -> list[Submission]:
        return [self.conference.submissions[p] for p, r in self.places if r == reviewer]

    def barred(self, paper: int) -> list[tuple[Reviewer, list[str]]]:
        """Those with a conflict or a forbidden pair, and the reasons."""
        conflicts, forbidden = self.matching.conflicts, self.matching.forbidden
        reasons = (
            (
                member,
                [c.reason for c in conflicts.get((paper, r), ())] + ["Forbidden"] * ((paper, r) in forbidden),
            )
            for r, member in enumerate(self.conference.reviewers)
        )
        return [(member, why) for member, why in reasons if why]

    def alternatives(self, paper: int, *, count: int = 10) -> list[Match]:
        """The best who may review it and do not: `count` for each role."""
        problem = self.matching.problem
        free = problem.allowed[paper] & (problem.max_load > 0)
        free[self.panels.get(paper, [])] = False
        ranked = np.argsort(-problem.scores[paper], kind="stable")
        if problem.last_resort is not None:
            ranked = ranked[np.argsort(problem.last_resort[paper, ranked], kind="stable")]
        roles = np.flatnonzero(problem.needs[paper])
        best = (r for role in roles for r in ranked[(free & (problem.role == role))[ranked]][:count].tolist())
        return [explained(self.matching, paper, r) for r in best]

    def thin_topics(self, *, count: int = 8) -> list[ThinTopic]:
        """Those on several papers whose reviewers could not give all their reviews, the thinnest first."""
        if self.conference.given_scores is not None:
            return []
        active = np.flatnonzero(self.matching.problem.max_load).tolist()
        per_paper = self.matching.rules.per_paper
        load = len(self.conference.submissions) * per_paper / len(active)
        topics = (ThinTopic(*counts) for counts in self.matching.affinity.coverage(active))
        thin = (
            t for t in topics if t.papers > 1 and t.reviewers * min(load, t.papers) < t.papers * per_paper
        )
        return sorted(thin, key=lambda t: (t.reviewers / t.papers, -t.papers))[:count]


def explained(matching: Matching, p: int, r: int) -> Match:
    """Scores from a file come without topics and nearest papers."""
    conference = matching.conference
    topics, nearest = matching.affinity.explain(p, r) if conference.given_scores is None else ([], [])
    return Match(
        conference.submissions[p],
        conference.reviewers[r],
        score_of(matching, p, r),
        topics,
        nearest,
        bid=matching.bids.get((p, r)),
        is_locked=bool(matching.problem.fixed[p, r]),
        is_scored=matching.is_scored((p, r)),
    )


def score_of(matching: Matching, p: int, r: int) -> float:
    """With the digits that it was given, not those of the nearest 32-bit number."""
    return float(f"{matching.scores[p, r]:.7g}")
