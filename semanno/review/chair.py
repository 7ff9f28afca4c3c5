"""A chair's own conflicts: which papers to hide, and assigning so that the others give nothing away."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from msgspec.structs import asdict

from semanno.errors import SemannoError
from semanno.review.conference import Conference, Place
from semanno.review.conflicts import found_conflicts
from semanno.review.files.cells import person_from
from semanno.review.loads import Loads
from semanno.review.records import Reviewer
from semanno.review.solver import ImpossibleError, Problem
from semanno.text.arrays import Flags

_NO_DETAILS = (
    "The rules cannot be kept once the papers that you are in conflict with are counted. Widen the loads "
    "or add reviewers; or let a co-chair put their name in the rules, to see the details."
)


def hidden_from(chair: str, conference: Conference, conflicts: Iterable[Place]) -> Flags:
    """The papers in conflict with `chair`, who is a reviewer, an author or "Name address (Institution)"."""
    hidden = np.zeros(len(conference.submissions), dtype=bool)
    if not chair:
        return hidden
    name, _, affiliation = chair.partition("(")
    person = person_from(name=name.strip(), affiliation=affiliation.strip(" )"))
    selves = conference.committee.possibly(person) | {conference.committee.referred_to(name.strip())}
    hidden[[p for p, r in conflicts if r in selves]] = True
    if selves == {None} or affiliation or person.email:
        outsider = [Reviewer(id="", **asdict(person))]
        hidden[[p for (p, _), _ in found_conflicts(conference.submissions, outsider, years=0)]] = True
    if selves == {None} and not (affiliation or person.email or hidden.any()):
        raise SemannoError(
            f"No reviewer or author is called {person.name}, so no paper would be hidden. Check the "
            "spelling; a chair who is not on the committee writes: Name address (Institution)."
        )
    return hidden


def solve_hiding(hidden: Flags, problem: Problem, loads: Loads) -> tuple[Flags, bool]:
    """The chosen pairs, and whether counting the others' reviews could tell who has the `hidden` papers."""
    if not hidden.any():
        return loads.solve(problem), False
    with suppress(ImpossibleError):
        return _hidden_last(hidden, problem, loads), False
    with suppress(ImpossibleError):
        return loads.solve(problem), True
    # If the other papers fail by themselves, the reason can be told.
    loads.solve(replace(problem.without(hidden), min_load=0 * problem.min_load))
    raise ImpossibleError(_NO_DETAILS)


def _hidden_last(hidden: Flags, problem: Problem, loads: Loads) -> Flags:
    """The other papers first and alone, leaving everyone room for one more."""
    room = int(loads.rules.max_load is not None)
    max_load = problem.max_load - room * (loads.common & (problem.max_load > 0))
    chosen = loads.solve(replace(problem.without(hidden), max_load=max_load))
    busiest = int(chosen.sum(axis=0)[loads.common].max(initial=0))
    return loads.solve(replace(problem, fixed=problem.fixed | chosen), at_least=busiest + 1)
