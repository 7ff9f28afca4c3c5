"""A conference, its rules and the chair's decisions, as a problem for the solver."""

import re
from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from semanno.errors import SemannoError
from semanno.review.conference import Conference, Place
from semanno.review.institutions import workplaces
from semanno.review.names import match_key
from semanno.review.records import Pair
from semanno.review.rules import Rules
from semanno.review.solver import Problem
from semanno.review.wording import listed
from semanno.text.arrays import Flags, Numbers, Values


def places_of(conference: Conference, pairs: Iterable[Pair]) -> list[Place]:
    """Without those whose paper or reviewer has left the conference."""
    places = ((conference.paper_places.get(p), conference.reviewer_places.get(r)) for p, r in pairs)
    return [(p, r) for p, r in places if p is not None and r is not None]


def flagged(conference: Conference, places: Iterable[Place]) -> Flags:
    flags = np.zeros((len(conference.submissions), len(conference.reviewers)), dtype=bool)
    flags[tuple(np.array(list(places), dtype=int).reshape(-1, 2).T)] = True
    return flags


def own_loads(conference: Conference, rules: Rules) -> dict[int, int]:
    """The maximum of each reviewer who has their own."""
    in_files = {r: m.max_load for r, m in enumerate(conference.reviewers) if m.max_load is not None}
    return in_files | {conference.reviewer_place(name): load for name, load in rules.loads.items()}


def problem_of(
    conference: Conference,
    rules: Rules,
    scores: Values,
    *,
    barred: Flags,
    fixed: Flags,
    last_resort: Flags | None,
) -> Problem:
    """Without a maximum load in `rules`, those who have none of their own may take every paper."""
    papers, members = conference.submissions, conference.reviewers
    reviews = [rules.per_paper if paper.reviews is None else paper.reviews for paper in papers]
    for paper, count in rules.reviews.items():
        reviews[conference.paper_place(paper)] = count
    own, common = own_loads(conference, rules), len(papers) if rules.max_load is None else rules.max_load
    max_load = np.array([own.get(r, common) for r in range(len(members))])
    least = [rules.min_load if member.min_load is None else member.min_load for member in members]
    return Problem(
        papers=[paper.id for paper in papers],
        reviewers=[member.label for member in members],
        scores=scores,
        allowed=_in_track(conference) & ~barred,
        fixed=fixed,
        last_resort=last_resort,
        needs=np.array([[count, *rules.per_role.values()] for count in reviews]),
        role=_roles(conference, rules),
        roles=("", *rules.per_role),
        min_load=np.array([min(load, own.get(r, load)) for r, load in enumerate(least)]),
        max_load=max_load,
        authors=_authors(conference) if rules.no_mutual_reviews else None,
        institution=_institutions(conference) if rules.mixed_institutions else None,
    )


def _roles(conference: Conference, rules: Rules) -> Numbers:
    """A role is meant by its full name or, failing that, by some of its words: "senior", or "chair"."""
    held = [match_key(member.role) for member in conference.reviewers]
    roles = np.zeros(len(held), dtype=int)
    for number, role in enumerate(rules.per_role, 1):
        words = match_key(role)
        fits = [each == words if words in held else bool(re.search(rf"\b{words}\b", each)) for each in held]
        if not words or not any(fits):
            known = sorted({member.role for member in conference.reviewers} - {""})
            raise SemannoError(
                f"No reviewer has the role “{role}”. The roles are: {listed(known) or 'none'}."
            )
        roles[fits] = number
    return roles


def _in_track(conference: Conference) -> Flags:
    tracks = [{match_key(track) for track in member.tracks} for member in conference.reviewers]
    of_papers = [match_key(paper.track) for paper in conference.submissions]
    serves = {
        track: np.array([not (track and own) or track in own for own in tracks]) for track in set(of_papers)
    }
    return np.array([serves[track] for track in of_papers])


def _authors(conference: Conference) -> csr_array:
    people = ((p, author) for p, paper in enumerate(conference.submissions) for author in paper.authors)
    places = ((p, r) for p, author in people for r in conference.committee.possibly(author))
    return csr_array(flagged(conference, places))


def _institutions(conference: Conference) -> Numbers:
    """Reviewers who are linked by an institution or a domain get one number."""
    from scipy.sparse.csgraph import connected_components

    count = len(conference.reviewers)
    first: dict[str, int] = {}
    links = [(r, r) for r in range(count)] + [
        (r, first.setdefault(place, r))
        for r, member in enumerate(conference.reviewers)
        for place in workplaces(member)
    ]
    graph = csr_array((np.ones(len(links)), tuple(np.transpose(links))), shape=(count, count))
    return np.asarray(connected_components(graph, directed=False)[1])
