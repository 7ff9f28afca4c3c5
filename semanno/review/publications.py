"""Which publications are whose."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace
from pyoxigraph import Literal

from semanno.papers import Author, Paper, Problem
from semanno.papers.endpoint import dblp_query, read_endpoint
from semanno.review.names import match_key, same_name
from semanno.review.people import Committee, person_of
from semanno.review.records import Person, Reviewer, Upload

DBLP_ENDPOINT = "https://sparql.dblp.org/sparql"
_PEOPLE_AT_ONCE = 10


class Doubt(Struct, frozen=True):
    """An author who may be this reviewer. Their papers count only once the chair has said so."""

    reviewer: str
    identity: str
    name: str
    papers: list[Paper]
    verdict: bool | None


def attribute(
    reviewers: list[Reviewer],
    committee: Committee,
    publications: Iterable[Paper],
    settled: Mapping[str, Mapping[str, bool]],
) -> list[Doubt]:
    """Give `reviewers` their papers, in place: by ORCID or dblp identity, or by a full name that one has."""
    authors: dict[int, dict[str, tuple[Author, list[Paper]]]] = defaultdict(dict)
    for paper in publications:
        for author in paper.authors:
            for place in committee.possibly(person_of(author)):
                authors[place].setdefault(_identity(author), (author, []))[1].append(paper)
    doubts = []
    for place, found in sorted(authors.items()):
        reviewer = reviewers[place]
        verdicts = settled.get(reviewer.id, {})
        sure = _sure(reviewers, place, committee, {key: author for key, (author, _) in found.items()})
        doubts += [
            Doubt(reviewer.id, key, author.dblp_name or author.name, papers, verdicts.get(key))
            for key, (author, papers) in found.items()
            if key not in sure
        ]
        theirs = [p for key, (_, papers) in found.items() if key in sure or verdicts.get(key) for p in papers]
        richest_last = sorted((*reviewer.papers, *theirs), key=lambda paper: bool(paper.abstract))
        once = {match_key(paper.title) or paper.id: paper for paper in richest_last}
        reviewers[place] = replace(reviewer, papers=tuple(once.values()))
    return doubts


def _identity(author: Author) -> str:
    return author.dblp_pid or author.orcid or author.dblp_name or match_key(author.name)


def _sure(reviewers: list[Reviewer], place: int, committee: Committee, found: dict[str, Author]) -> set[str]:
    name = reviewers[place].name
    identified = {key for key, author in found.items() if place in committee.identified(person_of(author))}
    in_full = {key for key, author in found.items() if same_name(author.name, name)}
    distinct = {key for key in in_full if found[key].dblp_pid or found[key].orcid or found[key].dblp_name}
    namesakes = [p for p in committee.namesakes(Person(name=name)) if same_name(reviewers[p].name, name)]
    is_numbered = any(re.search(r"\d$", found[key].dblp_name or "") for key in in_full - identified)
    is_shared = len(namesakes) > 1 or len(distinct) > 1 or is_numbered
    return identified if is_shared else identified | in_full


def fetch_publications(
    reviewers: Sequence[Reviewer],
    *,
    endpoint: str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> Upload:
    """From dblp, which is sent each reviewer's pid or else name, and nothing more."""
    endpoint = endpoint or os.environ.get("SEMANNO_DBLP_ENDPOINT") or DBLP_ENDPOINT
    upload = Upload(name="dblp", kind="publications", system="dblp")
    pids = [f"<https://dblp.org/pid/{reviewer.dblp_pid}>" for reviewer in reviewers if reviewer.dblp_pid]
    names = [str(Literal(reviewer.name)) for reviewer in reviewers if reviewer.name and not reviewer.dblp_pid]
    patterns = [
        pattern % " ".join(terms[start : start + _PEOPLE_AT_ONCE])
        for pattern, terms in (
            ("VALUES ?who { %s }", pids),
            ("VALUES ?name { %s } ?who dblp:creatorName ?name .", names),
        )
        for start in range(0, len(terms), _PEOPLE_AT_ONCE)
    ]
    papers: dict[str, Paper] = {}
    for done, pattern in enumerate(patterns, 1):
        problems: list[Problem] = []
        query = dblp_query(f"{pattern} ?paper dblp:authoredBy ?who .")
        papers |= {paper.id: paper for paper in read_endpoint(endpoint, query, on_problem=problems.append)}
        upload.problems += [replace(problem, file="dblp") for problem in problems if problem.skipped]
        if any(problem.skipped and not problem.place for problem in problems):
            break  # It is down, or has had enough of us.
        if on_progress:
            on_progress(done, len(patterns))
    upload.publications = list(papers.values())
    return upload
