"""A conference: what all its files say together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

import numpy as np
from msgspec.structs import replace

from semanno.papers import InputError, Problem, ProblemHandler
from semanno.review.files.lists import EASYCHAIR_LISTS
from semanno.review.files.reading import read_uploads
from semanno.review.merging import merged_reviewers, merged_submissions
from semanno.review.people import Committee
from semanno.review.publications import attribute
from semanno.review.records import (
    MOST_PAIRS,
    TOO_MANY_PAIRS,
    Kind,
    Link,
    LinkKind,
    Pair,
    Person,
    Upload,
)
from semanno.review.rules import Decisions
from semanno.review.wording import listed
from semanno.text.arrays import Vectors

EXAMPLE = Path(__file__).with_name("example")

Files = str | Path | Sequence[str | Path]
Place = tuple[int, int]
"""Of a paper in `submissions`, and of a reviewer in `reviewers`."""


class Conference:
    """Where uploads differ, the later one wins. `decisions` settle whose the doubtful publications are."""

    def __init__(self, uploads: Iterable[Upload], decisions: Decisions | None = None) -> None:
        self.uploads = list(uploads)
        self._unknown: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
        everything = merged_submissions(self.uploads)
        self.withdrawn = {paper.id for paper in everything if paper.withdrawn}
        self.submissions = [paper for paper in everything if not paper.withdrawn]
        self.paper_places = {paper.id: place for place, paper in enumerate(self.submissions)}
        self.reviewers = merged_reviewers(self.uploads)
        self.reviewer_places = {reviewer.id: place for place, reviewer in enumerate(self.reviewers)}
        self.committee = Committee(self.reviewers)
        self.links: dict[LinkKind, dict[Place, Link]] = defaultdict(dict)
        self._add_authors()
        self._add_topics()
        for upload in self.uploads:
            self._add_loads_and_links(upload)
        # File by file: dblp's homonyms cast no doubt on a bibliography that the chair has put together.
        settled = (decisions or Decisions()).identities
        self.doubts = [
            doubt
            for upload in self.uploads
            for doubt in attribute(self.reviewers, self.committee, upload.publications, settled)
        ]
        self.given_scores = self._given_scores()
        """From files of scores, which stand in for semanno's own; NaN for a pair that they lack."""

    @property
    def problems(self) -> list[Problem]:
        return [problem for upload in self.uploads for problem in self.problems_of(upload)]

    def problems_of(self, upload: Upload) -> list[Problem]:
        """Those within the file, and then the papers and reviewers that it names but the conference lacks."""
        return upload.problems + [
            Problem(
                upload.name,
                "",
                f"Left out: the rows that name these unknown or ambiguous {what}: {listed(list(names))}.",
            )
            for what in ("submissions", "reviewers")
            if (names := self._unknown.get((id(upload), what)))
        ]

    def check_complete(self) -> None:
        if not (self.submissions and self.reviewers):
            raise InputError(
                f"There are no {'reviewers' if self.submissions else 'submissions'}. Add their file."
            )
        if len(self.submissions) * len(self.reviewers) > MOST_PAIRS:
            raise InputError(TOO_MANY_PAIRS)

    def pair(self, place: Place) -> Pair:
        return self.submissions[place[0]].id, self.reviewers[place[1]].id

    def paper_place(self, paper: str) -> int:
        if paper not in self.paper_places:
            raise InputError(f"There is no submission “{paper}”.")
        return self.paper_places[paper]

    def reviewer_place(self, reviewer: str) -> int:
        """By id, e-mail address or full name."""
        if (place := self.committee.referred_to(reviewer)) is None:
            raise InputError(f"“{reviewer}” is not the id, e-mail address or name of exactly one reviewer.")
        return place

    def _add_authors(self) -> None:
        """An author with details takes the place of their bare name."""
        authors: dict[int, dict[Person, None]] = {}
        for upload in self.uploads:
            for name, author in upload.authors:
                if (p := self._paper(upload, name)) is not None:
                    if p not in authors:
                        authors[p] = dict.fromkeys(self.submissions[p].authors)
                    authors[p].pop(Person(name=author.name), None)
                    authors[p][author] = None
        for p, people in authors.items():
            self.submissions[p] = replace(self.submissions[p], authors=tuple(people))

    def _add_topics(self) -> None:
        papers, members = self.submissions, self.reviewers
        of_papers, of_members = (defaultdict[int | None, dict[str, float]](dict) for _ in range(2))
        for upload in self.uploads:
            for name, topic in upload.paper_topics:
                of_papers[self._paper(upload, name)][topic] = 1.0
            for name, topic in upload.reviewer_topics:
                of_members[self._reviewer(upload, name)][topic] = 1.0
        for p, topics in of_papers.items():
            if p is not None:
                papers[p] = replace(papers[p], topics=tuple(dict.fromkeys((*papers[p].topics, *topics))))
        for r, topics in of_members.items():
            if r is not None:
                members[r] = replace(members[r], topics=members[r].topics | topics)

    def _add_loads_and_links(self, upload: Upload) -> None:
        for name, load in upload.loads:
            if (r := self._reviewer(upload, name)) is not None:
                self.reviewers[r] = replace(self.reviewers[r], max_load=load)
        for link in upload.links:
            p, r = self._paper(upload, link.paper), self._reviewer(upload, link.reviewer)
            if p is not None and r is not None:
                self.links[link.kind][p, r] = link

    def _given_scores(self) -> Vectors | None:
        shape = len(self.submissions), len(self.reviewers)
        scored = [(upload, upload.scores) for upload in self.uploads if upload.scores]
        if not scored or shape[0] * shape[1] > MOST_PAIRS:  # `check_complete` refuses so many.
            return None
        total = np.full(shape, np.nan, dtype=np.float32)
        for upload, scores in scored:
            places = [self._reviewer(upload, name) for name in scores.reviewers]
            columns = np.array([-1 if place is None else place for place in places])
            rows = np.frombuffer(scores.matrix, "<f4").reshape(len(scores.papers), -1)
            for name, row in zip(scores.papers, rows, strict=True):
                if (p := self._paper(upload, name)) is not None:
                    given = (columns >= 0) & ~np.isnan(row)
                    total[p, columns[given]] = row[given]
        return total

    def _paper(self, upload: Upload, name: str) -> int | None:
        place = self.paper_places.get(name)
        if place is None and self.submissions and name not in self.withdrawn:
            self._unknown[id(upload), "submissions"][name] = None
        return place

    def _reviewer(self, upload: Upload, name: str) -> int | None:
        place = self.committee.referred_to(name, by_list_id=upload.system == EASYCHAIR_LISTS)
        if place is None and self.reviewers:
            self._unknown[id(upload), "reviewers"][name] = None
        return place


def read_conference(
    *files: str | Path, on_problem: ProblemHandler | None = None, **kinds: Files
) -> Conference:
    """From files, folders and archives. Keywords, such as `conflicts=FILE`, say what a file holds.

    What cannot be read goes to `on_problem`; without one it raises `InputError`.
    """
    uploads = [upload for file in files for upload in read_uploads(file)]
    for word, given in kinds.items():
        for file in [given] if isinstance(given, str | Path) else given:
            uploads += read_uploads(file, kind_named(word))
    conference = Conference(uploads)
    for problem in conference.problems:
        if on_problem:
            on_problem(problem)
        elif problem.skipped:
            raise InputError(str(problem))
    return conference


def example_uploads() -> list[Upload]:
    """Of a small conference in which everything is invented."""
    return [replace(upload, name=Path(upload.name).name) for upload in read_uploads(EXAMPLE)]


def kind_named(word: str) -> Kind:
    kinds: dict[str, Kind] = {kind: kind for kind in get_args(Kind)} | {"reviewers": "committee"}
    if (kind := kinds.get(word.replace("_", "-"))) is None:
        raise InputError(f"“{word}” is not a kind of file. Give one of {', '.join(kinds)}.")
    return kind
