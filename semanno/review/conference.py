"""A conference: what all its files say together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar, get_args

import numpy as np
from msgspec.structs import asdict, replace

from semanno.papers import InputError, Problem, ProblemHandler
from semanno.review.files.cells import person_from
from semanno.review.files.lists import EASYCHAIR_LISTS
from semanno.review.files.reading import read_uploads
from semanno.review.names import same_name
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
    Reviewer,
    Submission,
    Upload,
)
from semanno.review.rules import Decisions
from semanno.review.wording import listed
from semanno.text.arrays import Vectors

EXAMPLE = Path(__file__).with_name("example")

Files = str | Path | Sequence[str | Path]
Place = tuple[int, int]
"""Of a paper in `submissions`, and of a reviewer in `reviewers`."""
Record = TypeVar("Record", Submission, Reviewer)


class Conference:
    """Where uploads differ, the later one wins. `decisions` settle whose the doubtful publications are."""

    def __init__(self, uploads: Iterable[Upload], decisions: Decisions | None = None) -> None:
        self.uploads = list(uploads)
        self._unknown: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
        everything = self._submissions()
        self.withdrawn = {paper.id for paper in everything if paper.withdrawn}
        self.submissions = [paper for paper in everything if not paper.withdrawn]
        self.paper_places = {paper.id: place for place, paper in enumerate(self.submissions)}
        self.reviewers = self._reviewers()
        self.reviewer_places = {reviewer.id: place for place, reviewer in enumerate(self.reviewers)}
        self.committee = Committee(self.reviewers)
        self.links: dict[LinkKind, dict[Place, Link]] = defaultdict(dict)
        for upload in self.uploads:
            self._add_details(upload)
        # File by file: dblp's homonyms cast no doubt on a bibliography that the chair has put together.
        settled = (decisions or Decisions()).identities
        bibliographies = (upload.publications for upload in self.uploads if upload.publications)
        self.doubts = [doubt for each in bibliographies for doubt in attribute(self.reviewers, each, settled)]
        self.given_scores = self._given_scores()

    @property
    def problems(self) -> list[Problem]:
        return [problem for upload in self.uploads for problem in self.problems_of(upload)]

    def problems_of(self, upload: Upload) -> list[Problem]:
        """Those within the file, and then the papers and reviewers that it names but the conference lacks."""
        return upload.problems + [
            Problem(
                upload.name, "", f"Left out: the rows with unknown or ambiguous {what} {listed(list(names))}."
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

    def _submissions(self) -> list[Submission]:
        papers: dict[str, Submission] = {}
        for paper in (paper for upload in self.uploads for paper in upload.submissions):
            papers[paper.id] = _merged(papers.get(paper.id, paper), paper)
        scored = (paper for upload in self.uploads if upload.scores for paper in upload.scores.papers)
        return list(papers.values()) or [Submission(id=paper) for paper in dict.fromkeys(scored)]

    def _reviewers(self) -> list[Reviewer]:
        members: dict[str, Reviewer] = {}
        for upload in sorted(self.uploads, key=lambda upload: upload.system == EASYCHAIR_LISTS):
            by_email = {member.email: member.id for member in members.values() if member.email}
            for member in upload.reviewers:
                key = by_email.get(member.email, member.id)
                if (known := members.get(key)) and known.email != member.email and _are_two(known, member):
                    key = member.email or member.name
                elif known and known.role and member.list_id:  # The list's roles are coarser.
                    member = replace(member, role="")
                members[key] = replace(_merged(members.get(key, member), member), id=key)
        scored = (name for upload in self.uploads if upload.scores for name in upload.scores.reviewers)
        return list(members.values()) or [
            Reviewer(id=name, **asdict(person_from(email=name, account=name if name[0] == "~" else "")))
            for name in dict.fromkeys(scored)
        ]

    def _add_details(self, upload: Upload) -> None:
        papers, members = self.submissions, self.reviewers
        for name, author in upload.authors:
            if (p := self._paper(upload, name)) is not None:
                others = (a for a in papers[p].authors if a != Person(name=a.name) or a.name != author.name)
                papers[p] = replace(papers[p], authors=tuple(dict.fromkeys((*others, author))))
        for name, topic in upload.paper_topics:
            if (p := self._paper(upload, name)) is not None and topic not in papers[p].topics:
                papers[p] = replace(papers[p], topics=(*papers[p].topics, topic))
        for name, topic in upload.reviewer_topics:
            if (r := self._reviewer(upload, name)) is not None:
                members[r] = replace(members[r], topics=members[r].topics | {topic: 1.0})
        for name, load in upload.loads:
            if (r := self._reviewer(upload, name)) is not None:
                members[r] = replace(members[r], max_load=load)
        for link in upload.links:
            p, r = self._paper(upload, link.paper), self._reviewer(upload, link.reviewer)
            if p is not None and r is not None:
                self.links[link.kind][p, r] = link

    def _given_scores(self) -> Vectors | None:
        """From files of scores, which stand in for semanno's own. A pair without one scores 0."""
        total = None
        for upload in self.uploads:
            if (scores := upload.scores) is None:
                continue
            if total is None:
                if len(self.submissions) * len(self.reviewers) > MOST_PAIRS:
                    return None  # `check_complete` refuses it.
                total = np.zeros((len(self.submissions), len(self.reviewers)), dtype=np.float32)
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


def _merged(earlier: Record, later: Record) -> Record:
    return replace(earlier, **{field: v for field, v in asdict(later).items() if v not in ("", (), {}, None)})


def _are_two(one: Reviewer, other: Reviewer) -> bool:
    """Two lists may both count their members from 1."""
    return bool(one.name and other.name) and not same_name(one.name, other.name)
