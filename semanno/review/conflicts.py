"""Who must not review what, and why."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from semanno.review.conference import Conference, Place
from semanno.review.institutions import acronyms_in, institutions_in, workplaces
from semanno.review.names import NameIndex
from semanno.review.people import Committee, person_of
from semanno.review.records import Person, Reviewer, Submission


class Conflict(Struct, frozen=True):
    reason: str
    inferred: bool = True
    """Only these can be dismissed."""


class Gap(Struct, frozen=True):
    """A check that could not run, or a match that must be poor, and for whom."""

    message: str
    names: list[str]


def declared_conflicts(conference: Conference) -> Iterator[tuple[Place, Conflict]]:
    for place, link in conference.links["conflict"].items():
        yield place, Conflict(f"Declared ({link.note})" if link.note else "Declared", inferred=False)


def found_conflicts(
    submissions: Sequence[Submission], reviewers: Sequence[Reviewer], *, years: int
) -> Iterator[tuple[Place, Conflict]]:
    """Authorship, co-authorship in the last `years` years or on another submission, and one employer."""
    committee, authors = Committee(reviewers), _Authors(submissions)
    for p, paper in enumerate(submissions):
        for author in paper.authors:
            identified = committee.identified(author)
            for r in sorted(identified | committee.namesakes(author)):
                if r in identified:
                    yield (p, r), Conflict("Is an author", inferred=False)
                else:
                    yield (p, r), Conflict(f"Has the name of the author {author.name}")
                for other in paper.authors:
                    reason = f"Wrote submission {paper.id} with {other.name or other.email}"
                    theirs = authors.papers_of(other) - {p} if other != author else ()
                    yield from (((q, r), Conflict(reason)) for q in theirs)
    for r, reviewer in enumerate(reviewers):
        for papers, reason in _ties(reviewer, authors, years):
            yield from (((p, r), Conflict(reason)) for p in papers)


def _ties(reviewer: Reviewer, authors: "_Authors", years: int) -> Iterator[tuple[set[int], str]]:
    for place in sorted(workplaces(reviewer, reviewer.domains)):
        reason = f"Same domain: {place}" if "." in place else f"Same institution: {reviewer.affiliation}"
        yield authors.at_workplace.get(place, set()) | authors.at_acronym.get(place, set()), reason
    for acronym in sorted(acronyms_in(reviewer.affiliation)):
        yield authors.at_workplace.get(acronym, set()), f"Same institution: {reviewer.affiliation}"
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

    def papers_of(self, person: Person) -> set[int]:
        return {p for author in self._index.possibly(person) for p in self._papers[author]}


def gaps_in(conference: Conference) -> list[Gap]:
    papers, members = conference.submissions, conference.reviewers
    unsettled = {doubt.reviewer for doubt in conference.doubts if doubt.verdict is None}
    has_scores = conference.given_scores is not None
    if has_scores and not any(paper.authors for paper in papers) and not any(each.name for each in members):
        return [Gap("Only declared conflicts are known, as the files name no people", ["all submissions"])]
    gaps = {
        "These submissions name no authors, so only declared conflicts are known": [
            paper.id for paper in papers if not paper.authors
        ],
        "These submissions have an author with no institution or work address to compare": [
            paper.id for paper in papers if not paper.domains and not all(map(workplaces, paper.authors))
        ],
        "These reviewers have no name, so their authorship shows only by address or account": [
            member.label for member in members if not member.name
        ],
        "These reviewers have no institution or work address to compare": [
            member.label for member in members if not workplaces(member, member.domains)
        ],
        "These reviewers have no publications with authors, so their past co-authors are not known": [
            member.label for member in members if not any(paper.authors for paper in member.papers)
        ],
        "These reviewers have doubtful publications, which do not count until you settle them": [
            member.label for member in members if member.id in unsettled
        ],
        "These reviewers have no publications, keywords or topics, so only bids guide what they get": [
            member.label
            for member in members
            if not (has_scores or member.papers or member.keywords or any(member.topics.values()))
        ],
    }
    return [Gap(message, names) for message, names in gaps.items() if names]
