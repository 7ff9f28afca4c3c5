from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from semanno.review.solver import ImpossibleError, Problem, flow, smallest_max_load, solve


def random_problem(seed, papers, reviewers, *, panel_rules=True):
    random = np.random.default_rng(seed)
    shape, roles = (papers, reviewers), random.integers(1, 3)
    allowed = random.random(shape) < 0.9
    needs = np.column_stack([random.integers(1, 3, papers), random.integers(0, 2, papers)])[:, :roles]
    wrote = random.random(shape) < 1 / reviewers
    least = -(-needs.sum() // reviewers)
    return replace(
        Problem.plain(random.integers(-5, 20, shape) / 20, per_paper=1, max_load=1),
        allowed=allowed & ~wrote,
        fixed=allowed & ~wrote & (random.random(shape) < 0.15 / reviewers),
        needs=needs,
        roles=["", "senior"][:roles],
        role=(np.arange(reviewers) % 3 == 2) * (roles - 1),
        min_load=(random.random(reviewers) < 0.3).astype(int),
        max_load=random.integers(least, least + 3, reviewers),
        authors=csr_array(wrote) if panel_rules and random.random() < 0.6 else None,
        institution=random.integers(0, 3, reviewers) if panel_rules and random.random() < 0.5 else None,
        last_resort=random.random(shape) < random.random() if random.random() < 0.5 else None,
    )


def keeps_the_rules(problem, chosen):
    loads = chosen.sum(axis=0)
    if (chosen & ~problem.allowed).any() or (problem.fixed & ~chosen).any():
        return False
    if (loads < problem.min_load).any() or (loads > problem.max_load).any():
        return False
    for panel, needs in zip(chosen, problem.needs, strict=True):
        if np.bincount(problem.role[panel], minlength=len(needs)).tolist() != needs.tolist():
            return False
        if problem.institution is not None and panel.sum() > 1 and len(set(problem.institution[panel])) == 1:
            return False
    if problem.authors is None:
        return True
    reviews = chosen.T.astype(int) @ problem.authors.toarray()
    return not (reviews * reviews.T).any()


def all_assignments(problem):
    columns = np.arange(len(problem.reviewers))
    panels = [
        [np.isin(columns, panel) for panel in combinations(np.flatnonzero(allowed), needs.sum())]
        for allowed, needs in zip(problem.allowed, problem.needs, strict=True)
    ]
    return [each for each in map(np.array, product(*panels)) if keeps_the_rules(problem, each)]


def total(problem, chosen):
    return round(problem.scores[chosen].sum(), 6)


def resorts(problem, chosen):
    return 0 if problem.last_resort is None else (chosen & problem.last_resort).sum()


def worst(problem, chosen):
    return round(((problem.scores * chosen).sum(axis=1) / chosen.sum(axis=1)).min(), 6)


@settings(max_examples=250)
@given(st.integers(0, 10**9), st.integers(1, 4), st.integers(2, 5))
def test_it_agrees_with_brute_force(seed, papers, reviewers):
    problem = random_problem(seed, papers, reviewers)
    possible = all_assignments(problem)
    if not possible:
        for fair in (False, True):
            with pytest.raises(ImpossibleError):
                solve(problem, fair=fair)
        return
    best, fairest = solve(problem), solve(problem, fair=True)
    assert keeps_the_rules(problem, best)
    assert keeps_the_rules(problem, fairest)
    fewest = min(resorts(problem, each) for each in possible)
    possible = [each for each in possible if resorts(problem, each) == fewest]
    assert resorts(problem, best) == resorts(problem, fairest) == fewest
    assert total(problem, best) == max(total(problem, each) for each in possible)
    assert (worst(problem, fairest), total(problem, fairest)) == max(
        (worst(problem, each), total(problem, each)) for each in possible
    )


@given(st.integers(0, 10**9))
def test_larger_problems_keep_every_rule_and_fairness_never_hurts_the_worst(seed):
    problem = random_problem(seed, 40, 18)
    problem = replace(problem, max_load=problem.max_load + 1)
    try:
        best = solve(problem)
    except ImpossibleError:
        return
    fair = solve(problem, fair=True)
    assert keeps_the_rules(problem, best)
    assert keeps_the_rules(problem, fair)
    assert worst(problem, fair) >= worst(problem, best)
    assert resorts(problem, fair) <= resorts(problem, best)
    assert total(problem, fair) <= total(problem, best)


@given(st.integers(0, 10**9))
def test_starting_from_few_pairs_reaches_the_same_optimum(seed):
    problem = random_problem(seed, 60, 25, panel_rules=False)
    problem = replace(problem, scores=problem.scores + np.linspace(0, 2, 25) + np.linspace(0, 2, 60)[:, None])
    whole = flow.best_flow(problem) if (problem.open_needs >= 0).all() and (problem.room >= 0).all() else None
    if whole is None:
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flow, "ALL_AT_ONCE", 0)
        patch.setattr(flow, "FIRST_OFFER", 1)
        priced = flow.best_flow(problem)
    assert priced.is_complete == whole.is_complete
    for measure in (total, resorts) if whole.is_complete else ():
        assert measure(problem, priced.chosen) == measure(problem, whole.chosen)


def test_the_fair_mode_gives_up_some_total_for_the_worst_papers():
    block = np.array([[1.0, 0.6], [0.5, 0.2]])
    scores = np.kron(np.eye(12), block)
    scores[2:, 2:] += np.eye(22)
    problem = Problem.plain(scores, per_paper=1, max_load=1)
    assert worst(problem, solve(problem)) == 0.2
    assert worst(problem, solve(problem, fair=True)) == 0.5


def test_an_impossible_problem_names_the_papers_that_compete():
    problem = Problem.plain(np.ones((4, 4)), per_paper=1, max_load=2)
    problem.allowed[:3, 1:] = False
    with pytest.raises(ImpossibleError, match=r"papers 0, 1, 2 need 3 reviews.*\(0\) can give only 2"):
        solve(problem)
    assert smallest_max_load(problem, of=np.ones(4, dtype=bool)) == 3


def test_minimum_loads_that_cannot_be_met_are_named():
    with pytest.raises(ImpossibleError, match=r"come to 8 reviews.*only 6.*to 1"):
        solve(Problem.plain(np.ones((3, 4)), per_paper=2, min_load=2, max_load=3))
