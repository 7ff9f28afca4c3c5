"""The problem as an integer program, for the panel rules and for exact fairness."""

from typing import Any

import numpy as np
from ortools.linear_solver.python.model_builder_helper import (
    ModelBuilderHelper,
    ModelSolverHelper,
    SolveStatus,
)
from scipy.sparse import coo_array, csr_matrix, vstack

from semanno.errors import SemannoError
from semanno.review.solver.panels import limits_among
from semanno.review.solver.problem import Problem
from semanno.text.arrays import Flags, Numbers, Values

SECONDS = 120


class Program:
    """A variable for each offered or fixed pair, and a last one for the floor under all papers' means."""

    def __init__(self, problem: Problem, offered: Flags) -> None:
        self._problem = problem
        pairs = offered | problem.fixed
        self._papers, self._reviewers = papers, reviewers = np.nonzero(pairs)
        # Scores from 0 to 1 rank assignments as before, and suit the solver's tolerances.
        scores = problem.scores[papers, reviewers].astype(np.float64)
        self._scores = (scores - scores.min()) / (np.ptp(scores) or 1)
        self._last_resort = (
            np.zeros(len(papers)) if problem.last_resort is None else problem.last_resort[pairs]
        )
        self._rows: list[tuple[coo_array, Values, Values]] = []
        each, needs = np.arange(len(papers)), problem.needs.ravel()
        self._add(problem.seats(papers, reviewers), each, 1, needs, needs)
        self._add(reviewers, each, 1, problem.min_load, problem.max_load)
        if limits := limits_among(problem, pairs):
            rows, *members = np.transpose([(row, *p) for row, (group, _) in enumerate(limits) for p in group])
            places = np.searchsorted(np.flatnonzero(pairs), np.ravel_multi_index(tuple(members), pairs.shape))
            most = np.array([most for _, most in limits])
            self._add(rows, places, 1, 0 * most, most)

    def best_total(self) -> Flags | None:
        above_any_total = self._problem.needs.sum() + 1
        values = self._solved(np.append(self._scores - above_any_total * self._last_resort, 0))
        return None if values is None else self._chosen(values)

    def fairest(self, start: Flags) -> Flags:
        """The best total among the assignments whose worst-served paper has the highest mean.

        None of them has more last resorts than `start`.
        """
        sizes, last = self._problem.needs.sum(axis=1), len(self._papers)
        resorts = np.flatnonzero(self._last_resort)
        if len(resorts):
            most = start[self._papers[resorts], self._reviewers[resorts]].sum(keepdims=True)
            self._add(0 * resorts, resorts, 1, 0 * most, most)
        rows = np.append(self._papers, np.arange(len(sizes)))
        places = np.append(np.arange(last), np.full(len(sizes), last))
        self._add(rows, places, np.append(self._scores, -sizes), 0 * sizes, sizes)
        if (values := self._solved(np.append(0 * self._scores, 1))) is None:
            return start
        totals = np.bincount(self._papers, self._scores * values[:-1].round(), len(sizes))
        floor = (totals[sizes > 0] / sizes[sizes > 0]).min()
        better = self._solved(np.append(self._scores, 0), floor=floor - 1e-7)
        return self._chosen(values if better is None else better)

    def _add(
        self, rows: Numbers, places: Numbers, weights: Values | int, low: Numbers, high: Numbers
    ) -> None:
        entries = np.broadcast_to(weights, rows.shape).astype(np.float64)
        matrix = coo_array((entries, (rows, places)), shape=(len(low), len(self._papers) + 1))
        self._rows.append((matrix, low.astype(np.float64), high.astype(np.float64)))

    def _solved(self, objective: Values, *, floor: float = 0) -> Values | None:
        matrices, lows, highs = zip(*self._rows, strict=True)
        least = np.append(self._problem.fixed[self._papers, self._reviewers], floor).astype(np.float64)
        model: Any = ModelBuilderHelper()  # Its stubs get the types of arrays wrong.
        bounds = np.concatenate(lows), np.concatenate(highs)
        model.fill_model_from_sparse_data(
            least, np.ones_like(least), objective, *bounds, csr_matrix(vstack(matrices))
        )
        for variable in range(len(self._papers)):
            model.set_var_integrality(variable, True)
        model.set_maximize(True)
        solver = ModelSolverHelper("scip")
        solver.set_time_limit_in_seconds(SECONDS)
        solver.solve(model)
        if solver.has_solution():
            return np.asarray(solver.variable_values())
        if solver.status() == SolveStatus.INFEASIBLE:
            return None
        raise SemannoError(
            f"No assignment that keeps the panel rules was found in {SECONDS} s. "
            "Raise the maximum load, or switch one of those rules off."
        )

    def _chosen(self, values: Values) -> Flags:
        chosen = np.zeros_like(self._problem.fixed)
        chosen[self._papers, self._reviewers] = values[:-1] > 0.5
        return chosen
