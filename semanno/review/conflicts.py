"""Who must not review what, and why."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import asdict

from semanno.review.conference import Conference, Place
from semanno.review.institutions import acronyms_in, institutions_in, workplaces
from semanno.review.names import NameIndex
from semanno.review.people import Committee, person_of
from semanno.review.records import Person, Reviewer, Submission

_ENOUGH_REASONS = 10


class Conflict(Struct, frozen=True):
    reason: str
    inferred: bool = True
    """Only these can be dismissed."""


def declared_conflicts(conference: Conference) -> Iterator[tuple[Place, Conflict]]:
    for place, link in conference.links["conflict"].items():
        yield place, Conflict(f"Declared ({link.note})" if link.note else "Declared", inferred=False)


def found_conflicts(
    submissions: Sequence[Submission], reviewers: Sequence[Reviewer], *, years: int
) -> Iterator[tuple[Place, Conflict]]:
    """Authorship, co-authorship in the last `years` years or on another submission, and one employer."""
    committee, authors = Committee(reviewers), _Authors(submissions)
    coauthors: dict[int, _Coauthors] = defaultdict(lambda: _Coauthors(authors))
    for p, paper in enumerate(submissions):
        for author in paper.authors:
            identified = committee.identified(author)
            for r in sorted(identified | committee.namesakes(author)):
                if r in identified:
                    yield (p, r), Conflict("Is an author", inferred=False)
                else:
                    yield (p, r), Conflict(f"Has the name of the author {author.name}")
                for q, reason in coauthors[r].beyond(p, paper, author):
                    yield (q, r), Conflict(reason)
    for r, reviewer in enumerate(reviewers):
        for papers, reason in _ties(reviewer, authors, years):
            yield from (((p, r), Conflict(reason)) for p in papers)


def _ties(reviewer: Reviewer, authors: "_Authors", years: int) -> Iterator[tuple[set[int], str]]:
    same_institution = f"Same institution: {reviewer.affiliation}"
    for place in sorted(workplaces(reviewer, reviewer.domains)):
        reason = f"Same domain: {place}" if "." in place else same_institution
        yield authors.at_workplace.get(place, set()) | authors.at_acronym.get(place, set()), reason
    for acronym in sorted(acronyms_in(reviewer.affiliation)):
        yield authors.at_workplace.get(acronym, set()), same_institution
    for entry in reviewer.collaborators:
        name, place = (part.strip(" )") for part in entry.partition("(")[::2])
        is_everyone = name.lower() in ("all", "")
        papers = set() if is_everyone else authors.papers_of(Person(name=name))
        for institution in institutions_in(place if is_everyone else "" if place else name):
            papers = papers | authors.at_workplace.get(institution, set())
        yield papers, f"Lists as a collaborator: {entry}"
    since = datetime.date.today().year - years
    own_name: NameIndex[bool] = NameIndex()
    own_name.add(reviewer.name, True)
    seen: set[Person] = set()
    for paper in sorted(reviewer.papers, key=lambda paper: -(paper.year or 0)) if years else ():
        if (paper.year or since) >= since:
            people = list(map(person_of, paper.authors))
            themselves = [person for person in people if own_name.find(person.name)]
            for person in people:
                if person not in seen and [person] != themselves:
                    seen.add(person)
                    when = f" in {paper.year}" if paper.year else ""
                    yield authors.papers_of(person), f"Wrote “{paper.title}” with {person.name}{when}"


class _Authors:
    def __init__(self, submissions: Sequence[Submission]) -> None:
        self.at_workplace: dict[str, set[int]] = defaultdict(set)
        self.at_acronym: dict[str, set[int]] = defaultdict(set)
        written: dict[Person, set[int]] = defaultdict(set)
        for p, paper in enumerate(submissions):
            for place in workplaces(Person(), paper.domains).union(*map(workplaces, paper.authors)):
                self.at_workplace[place].add(p)
            for author in paper.authors:
                written[author].add(p)
                for acronym in acronyms_in(author.affiliation):
                    self.at_acronym[acronym].add(p)
        self._papers = list(written.values())
        self._index = Committee([Reviewer(id="", **asdict(author)) for author in written])
        self.papers_of = cache(self._papers_of)

    def _papers_of(self, person: Person) -> set[int]:
        return {p for author in self._index.possibly(person) for p in self._papers[author]}


class _Coauthors:
    """Of one reviewer, on submissions. A collaboration of thousands would give millions of reasons."""

    def __init__(self, authors: _Authors) -> None:
        self._authors = authors
        self._reasons = Counter[int]()
        self._explained: set[int] = set()

    def beyond(self, place: int, paper: Submission, reviewer: Person) -> Iterator[tuple[int, str]]:
        """The other submissions by those who wrote `paper` with the reviewer, each with the reason."""
        for other in (author for author in paper.authors if author != reviewer):
            for p in self._authors.papers_of(other) - self._explained - {place}:
                yield p, f"Wrote submission {paper.id} with {other.name or other.email}"
                self._reasons[p] += 1
                if self._reasons[p] == _ENOUGH_REASONS:
                    self._explained.add(p)
