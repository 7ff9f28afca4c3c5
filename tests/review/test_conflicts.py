import datetime
from collections import Counter

import pytest

from semanno.papers import paper_from_record
from semanno.review import Conference, Decisions, Matching, Rules
from semanno.review.conflicts import found_conflicts
from semanno.review.institutions import domain_of, institutions_in
from semanno.review.names import NameIndex
from semanno.review.records import Link, Person, Reviewer, Submission, Upload

YEAR = datetime.date.today().year


def matching_of(authors, reviewer, *, links=(), **options):
    papers = [Submission(id=str(n), title="T", authors=tuple(people)) for n, people in enumerate(authors)]
    upload = Upload(name="f", submissions=papers, reviewers=[reviewer], links=list(links))
    return Matching(Conference([upload]), **options)


def reasons(matching):
    return {p: [conflict.reason for conflict in found] for (p, _), found in matching.conflicts.items()}


@pytest.mark.parametrize(
    ("one", "other", "fit"),
    [
        ("José Núñez", "NUNEZ, JOSE", True),
        ("Wang Wei", "Wei Wang 0001", True),
        ("Jörg Müller", "Joerg Mueller", True),
        ("Łukasz Sørby", "Lukasz Sorby", True),
        ("Dr. Ana M. Ruiz", "A. Ruiz", True),
        ("Ana Ruiz García", "Ana Ruiz", True),
        ("Wei-Ming Chen", "Weiming Chen", True),
        ("Casbon JA", "James Casbon", True),
        ("Wil van der Aalst", "Aalst, W.M.P. van der", True),
        ("王伟", "王伟", True),
        ("Ana Ruiz", "Alba Ruiz", False),
        ("Ana Maria Ruiz", "Ana Maria Lopez", False),
        ("Wei-Ming Chen", "W.-M. Chen", True),
        ("Wei-Ming Chen", "W. Chen", True),
        ("Wei-Ming Chen", "Wei Chen", False),
        ("Amy X. Zhou", "Xinyi Zhou", False),
        ("W. Li", "Li Wang", False),
        ("", "", False),
    ],
)
def test_names(one, other, fit):
    for known, asked in ((one, other), (other, one)):
        index = NameIndex()
        index.add(known, 1)
        assert bool(index.find(asked)) == fit


@pytest.mark.parametrize(
    ("one", "other", "fit"),
    [
        ("Dept. of Physics, Univ. of Oslo, Norway", "OSLO UNIVERSITY", True),
        ("Universität Zürich", "University of Zurich", True),
        ("TU Delft", "Delft University of Technology", True),
        ("Fir University and Yew Institute", "Yew Institute", True),
        ("Ash Inc., Fir University", "Ash", True),
        ("Ash Research", "Ash", True),
        ("Microsoft Research Asia", "Microsoft", True),
        ("MIT CSAIL", "MIT", True),
        ("Fir", "Fir University", True),
        ("Fir College", "Fir University", False),
        ("UC Berkeley", "University of California, Berkeley", True),
        ("University of California, Berkeley", "University of California, San Diego", False),
        ("School of Computing, Fir University, Norway", "School of Computing, Yew College, Norway", False),
        ("Institute of Informatics, Fir University", "Institute of Informatics, Yew University", False),
        ("Independent Researcher", "Independent researcher", False),
    ],
)
def test_institutions(one, other, fit):
    assert bool(institutions_in(one) & institutions_in(other)) == fit


def test_domains_lose_their_departments_and_public_providers_count_for_nothing():
    addresses = [
        "a@CS.Fir.edu",
        "a@mail.fir.ac.uk",
        "a@gmail.com",
        "a@yahoo.co.uk",
        "a@acm.org",
        "a@live.fir.edu",
    ]
    assert list(map(domain_of, addresses)) == ["fir.edu", "fir.ac.uk", "", "", "", "fir.edu"]


def test_co_authors_count_within_the_window_and_on_other_submissions():
    papers = [
        paper_from_record({"title": title, "year": year, "authors": ["Mia Ost", name]})
        for title, year, name in [("New", YEAR - 2, "Al Fry"), ("Old", YEAR - 9, "Jo Kay")]
    ]
    al, jo, ed, mia = (Person(name=name) for name in ("Fry, Al", "Jo Kay", "Ed Orr", "Mia Öst"))
    authors, reviewer = [[al], [jo], [ed, mia], [ed]], Reviewer(id="r", name="Mia Öst", papers=tuple(papers))
    assert reasons(matching_of(authors, reviewer)) == {
        0: [f"Wrote “New” with Al Fry in {YEAR - 2}"],
        2: ["Has the name of the author Mia Öst"],
        3: ["Wrote submission 2 with Ed Orr"],
    }
    assert 1 in reasons(matching_of(authors, reviewer, rules=Rules(coauthor_years=10)))


def test_listed_collaborators_and_different_orcids():
    reviewer = Reviewer(id="r", name="Mia Öst", orcid="1", collaborators=("Al Fry (Ash)", "All (Yew Lab)"))
    authors = [[Person(name="A. Fry")], [Person(affiliation="Yew Labs")], [Person(name="Mia Öst", orcid="2")]]
    assert list(reasons(matching_of(authors, reviewer))) == [0, 1]


def test_only_an_inferred_conflict_can_be_dismissed():
    authors, reviewer = [[Person(email="a@fir.edu")]] * 2, Reviewer(id="r", email="b@fir.edu")
    dismissed = frozenset((p, "r", reason) for p in "01" for reason in ("Same domain: fir.edu", "Declared"))
    links = [Link("conflict", "1", "r")]
    matching = matching_of(authors, reviewer, links=links, decisions=Decisions(dismissed=dismissed))
    assert reasons(matching) == {1: ["Declared"]}


def test_checks_that_cannot_run_are_told_with_names():
    gaps = matching_of([[], [Person(name="Al Fry")]], Reviewer(id="r", name="Mia Öst")).gaps
    told = "\n".join(f"{gap.message}: {gap.names}" for gap in gaps)
    assert "name no authors, so only declared conflicts are known: ['0']" in told
    assert "no institution or work address to compare: ['1']" in told
    assert "past co-authors are not known: ['Mia Öst']" in told
    assert "only bids guide what they get: ['Mia Öst']" in told


@pytest.mark.parametrize("written", ["WU Jun", "Jun WU", "WU, Jun", "JUN WU", "Wu JUN"])
def test_a_short_name_in_capitals_is_not_only_initials(written):
    index = NameIndex()
    index.add("Jun Wu", "author")
    assert index.find(written) == {"author"}


@pytest.mark.parametrize(
    ("reviewers", "authors", "is_conflict"),
    [
        ("FIT", "Fir Institute of Technology", True),
        ("Dept. of Physics, Fir Institute of Technology", "FIT", True),
        ("Fern Institute of Technology", "Fir Institute of Technology", False),
    ],
)
def test_an_institutions_acronym_matches_its_name(reviewers, authors, is_conflict):
    paper = Submission(id="1", authors=(Person(name="Ann Lee", affiliation=authors),))
    found = found_conflicts([paper], [Reviewer(id="r", name="Bo Kim", affiliation=reviewers)], years=5)
    assert bool(list(found)) == is_conflict


def test_a_large_collaboration_gives_every_conflict_but_few_reasons():
    team = tuple(Person(email=f"{n}@gmail.com") for n in range(200))
    papers = [Submission(id="0", authors=team), Submission(id="1", authors=team[1:])]
    papers.append(Submission(id="2", authors=team[-1:]))
    found = found_conflicts(papers, [Reviewer(id="r", email=team[0].email)], years=5)
    assert Counter(paper for (paper, _), _ in found) == {0: 1, 1: 10, 2: 1}
