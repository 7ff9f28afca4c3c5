"""The steps of solving, in order."""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from semanno.review.solver.diagnosis import bottleneck, plain_faults
from semanno.review.solver.fairness import lifted
from semanno.review.solver.flow import best_flow
from semanno.review.solver.panels import limits_among
from semanno.review.solver.problem import ImpossibleError, Problem, promising
from semanno.review.wording import listed
from semanno.text.arrays import Flags

EXACTLY_FAIR = 100
"""Up to this many open pairs. Raising the worst paper's mean is NP-hard."""
_FIRST_OFFER = 12


def solve(problem: Problem, *, fair: bool = False) -> Flags:
    """The chosen pairs: with the greatest total score, or, if `fair`, with the worst-served papers lifted."""
    if faults := list(plain_faults(problem)):
        raise ImpossibleError("\n".join(faults))
    flow = best_flow(problem)
    if not flow.is_complete:
        raise ImpossibleError(bottleneck(problem, flow.chosen))
    chosen = _within_panel_rules(problem, flow.chosen) if limits_among(problem, flow.chosen) else flow.chosen
    if not fair:
        return chosen
    if 0 < np.count_nonzero(problem.open) <= EXACTLY_FAIR:
        from semanno.review.solver.integer import Program

        return Program(problem, problem.open).fairest(chosen)
    if problem.last_resort is not None:
        problem = replace(problem, allowed=problem.allowed & (chosen | ~problem.last_resort))
    return lifted(problem, chosen)


def is_solution(problem: Problem) -> bool:
    """Whether the fixed pairs alone keep every rule."""
    is_complete = not (problem.open_needs.any() or problem.owed.any())
    return is_complete and not any(plain_faults(problem)) and not limits_among(problem, problem.fixed)


def even_load(problem: Problem, *, of: Flags) -> int:
    """The least limit for the reviewers `of` with which the loads add up to the needs."""

    def adds_up(load: int) -> bool:
        capacity = np.bincount(problem.role, problem.with_max_load(load, of=of).max_load, len(problem.roles))
        return bool((capacity >= problem.needs.sum(axis=0)).all())

    return bisect_left(range(len(problem.papers)), True, key=adds_up)


def smallest_max_load(problem: Problem, *, of: Flags) -> int | None:
    """The least limit for the reviewers `of` with which all seats can be filled, if there is one."""
    most = len(problem.papers)
    if any(plain_faults(problem.with_max_load(most, of=of))):
        return None

    def is_enough(load: int) -> bool:
        limited = replace(problem.with_max_load(load, of=of), min_load=0 * problem.min_load)
        return best_flow(limited).is_complete

    least = even_load(problem, of=of)
    load = least if is_enough(least) else bisect_left(range(most + 1), True, lo=least + 1, key=is_enough)
    return load if load <= most else None


def _within_panel_rules(problem: Problem, start: Flags) -> Flags:
    from semanno.review.solver.integer import Program

    count = _FIRST_OFFER
    while not limits_among(problem, problem.fixed):
        if (chosen := Program(problem, start | promising(problem, count)).best_total()) is not None:
            return chosen
        if count >= min(problem.scores.shape):
            break
        count *= 4
    broken = limits_among(problem, problem.fixed) or limits_among(problem, start)
    papers = dict.fromkeys(problem.papers[paper] for pairs, _ in broken for paper, _ in pairs)
    raise ImpossibleError(
        "Every assignment has two reviewers who review each other, or a panel from one institution, "
        f"as on the papers {listed(list(papers))}. Unlock pairs there, raise the maximum load, add reviewers "
        "or switch that rule off."
    )
