"""Why a problem has no solution, in a chair's words."""

from collections.abc import Iterator, Sequence

import numpy as np

from semanno.review.solver.problem import Problem
from semanno.review.wording import counted, listed
from semanno.text.arrays import Flags

_MORE_REVIEWERS = "add reviewers, dismiss a conflict, allow a forbidden pair or ask for fewer reviews."


def plain_faults(problem: Problem) -> Iterator[str]:
    """What counting alone shows."""
    papers, reviewers = problem.papers, problem.reviewers
    if barred := [f"{reviewers[r]} on {papers[p]}" for p, r in np.argwhere(problem.fixed & ~problem.allowed)]:
        yield (
            f"These pairs are locked or already assigned, but are conflicts or otherwise barred: "
            f"{listed(barred)}. Forbid each pair, or dismiss its conflict."
        )
    if (crowded := problem.open_needs.min(axis=1) < 0).any():
        yield (
            f"More reviewers are locked or assigned than are asked for on: {_named(papers, crowded)}. "
            "Unlock or forbid some, or ask for more reviews."
        )
    if (overloaded := problem.room < 0).any():
        yield (
            f"More papers are locked or already assigned than the maximum load allows for: "
            f"{_named(reviewers, overloaded)}. Unlock or forbid some, or raise the load."
        )
    if (crossed := problem.min_load > problem.max_load).any():
        yield f"The minimum load is above the maximum for: {_named(reviewers, crossed)}. Change one of them."
    available = problem.per_seat(problem.allowed & (problem.max_load > 0) | problem.fixed)
    if short := [
        f"{papers[p]} (needs {_reviews(problem, role, problem.needs[p, role])}, has {available[p, role]})"
        for p, role in np.argwhere(available < problem.needs)
    ]:
        yield f"Too few reviewers may take these papers: {listed(short)}. You can {_MORE_REVIEWERS}"


def bottleneck(problem: Problem, chosen: Flags) -> str:
    """`chosen` is as full as an assignment can be, so whatever competes with one of its gaps is the cause."""
    unused, used = problem.open & ~chosen, chosen & ~problem.fixed
    empty = problem.per_seat(chosen) < problem.needs
    if empty.any():
        role = int(np.flatnonzero(empty.any(axis=0))[0])
        papers, _ = _closure(empty[:, role], unused & (problem.role == role), used)
        theirs = problem.allowed[papers].any(axis=0) & (problem.role == role)
        needed, given = problem.needs[papers, role].sum(), problem.per_seat(chosen)[papers, role].sum()
        who = "The papers" if papers.all() else f"The papers {_named(problem.papers, papers)}"
        return (
            f"{who} need {_reviews(problem, role, needed)}, but those who may review them "
            f"({_named(problem.reviewers, theirs)}) can give only {given:,} within their loads. "
            f"You can raise their loads, {_MORE_REVIEWERS}"
        )
    loads = chosen.sum(axis=0)
    reviewers, _ = _closure(loads < problem.min_load, unused.T, used.T)
    given = loads[reviewers].sum()
    return (
        f"The minimum loads of {_named(problem.reviewers, reviewers)} come to "
        f"{counted(problem.min_load[reviewers].sum(), 'review')}, but they can be given only {given:,}. "
        f"Lower their minimum load to {given // reviewers.sum()}, or ask for more reviews."
    )


def _closure(rows: Flags, wanted: Flags, held: Flags) -> tuple[Flags, Flags]:
    """`rows`, the columns that they want, the rows that hold those columns, and so on."""
    while True:
        columns = np.asarray(wanted[rows].any(axis=0))
        if ((more := rows | held[:, columns].any(axis=1)) == rows).all():
            return rows, columns
        rows = more


def _named(names: Sequence[str], which: Flags) -> str:
    return listed([names[place] for place in np.flatnonzero(which).tolist()])


def _reviews(problem: Problem, role: int, count: int) -> str:
    return counted(count, "review") + (f" by “{problem.roles[role]}”" if role else "")
