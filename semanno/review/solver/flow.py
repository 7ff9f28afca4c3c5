"""The greatest total score, as a minimum-cost flow from seats through reviewers to a sink.

A large problem starts with its promising pairs alone. The flow's node prices then show which other pairs
would improve it, and once there are none, it is the optimum of the whole problem.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

from semanno.review.solver.problem import Problem, best_of_rows, blocks, promising
from semanno.text.arrays import Flags, Numbers, Values

ALL_AT_ONCE = 600_000
"""Pairs. OR-Tools needs about 100 bytes for each."""
FIRST_OFFER = 30
_DIGITS = 6


@dataclass(frozen=True)
class Flow:
    chosen: Flags
    """With the fixed pairs."""
    is_complete: bool
    """If not, no assignment leaves fewer seats empty and fewer minimum loads unmet."""


def best_flow(problem: Problem) -> Flow:
    is_small = np.count_nonzero(problem.open) <= ALL_AT_ONCE
    offered = problem.open if is_small else promising(problem, FIRST_OFFER)
    network = _Network(problem)
    while True:
        flow = network.solve(offered)
        if is_small or not (better := network.improving(problem.open & ~offered)).any():
            return flow
        offered |= better


class _Network:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._seats = np.arange(problem.needs.size)
        self._reviewers = problem.needs.size + np.arange(len(problem.role))
        self._sink = len(self._seats) + len(self._reviewers)
        greatest = max(float(problem.scores.max()), -float(problem.scores.min())) or 1
        self._scale = 10.0 ** (_DIGITS - math.ceil(math.log10(greatest)))
        self._dearer_than_any_path = 2 * 10**_DIGITS * (min(len(self._seats), len(self._reviewers)) + 1)

    def solve(self, offered: Flags, *, with_shortcuts: bool = False) -> Flow:
        """With shortcuts there is always a flow, and it shows what is missing."""
        problem, self._has_shortcuts = self._problem, with_shortcuts
        papers, reviewers = np.nonzero(offered)
        costs = self._costs((papers, reviewers))
        parts: list[tuple[ArrayLike, ...]] = [
            (problem.seats(papers, reviewers), self._reviewers[reviewers], 1, costs),
            (self._reviewers, self._sink, problem.room - problem.owed, 0),
        ]
        if with_shortcuts:
            parts.append((self._seats, self._sink, problem.open_needs.ravel(), self._dearer_than_any_path))
            parts.append((self._sink, self._reviewers, problem.owed, self._dearer_than_any_path))
        self._arcs = np.concatenate([np.broadcast_arrays(*part) for part in parts], axis=1).astype(np.int64)
        solver = SimpleMinCostFlow()
        arcs = solver.add_arcs_with_capacity_and_unit_cost(*self._arcs)
        supplies = np.concatenate([problem.open_needs.ravel(), -problem.owed])
        solver.set_nodes_supplies(np.arange(self._sink + 1), np.append(supplies, -supplies.sum()))
        status = solver.solve()
        if status == solver.INFEASIBLE and not with_shortcuts:
            return self.solve(offered, with_shortcuts=True)
        assert status == solver.OPTIMAL, status
        self._flows = solver.flows(arcs)
        chosen = problem.fixed.copy()
        chosen[papers, reviewers] = self._flows[: len(papers)] > 0
        return Flow(chosen, not self._flows[len(papers) + len(self._reviewers) :].any())

    def improving(self, others: Flags) -> Flags:
        """The best few of `others` whose cost is below the difference in price between their ends."""
        problem, prices = self._problem, self._prices()
        of_seats = prices[self._seats].reshape(problem.needs.shape)
        better = np.zeros_like(others)
        for rows in blocks(*others.shape):
            gain = prices[self._reviewers] - of_seats[rows][:, problem.role] - self._costs(rows)
            better[rows] = best_of_rows(gain, others[rows] & (gain > 0), FIRST_OFFER)
        return better

    def _costs(self, pairs: slice | tuple[Numbers, Numbers]) -> Values:
        """While seats stay empty, a last resort is as good as any pair, and must beat a shortcut."""
        problem = self._problem
        costs: Values = np.rint(np.multiply(problem.scores[pairs], -self._scale, dtype=np.float64))
        if problem.last_resort is not None and not self._has_shortcuts:
            costs[problem.last_resort[pairs]] += self._dearer_than_any_path
        return costs

    def _prices(self) -> Numbers:
        """Shortest distances over the arcs that could carry more or less (Bellman-Ford)."""
        tails, heads, capacities, costs = self._arcs
        more, less = self._flows < capacities, self._flows > 0
        starts, ends = np.append(tails[more], heads[less]), np.append(heads[more], tails[less])
        lengths = np.append(costs[more], -costs[less])
        prices = np.zeros(self._sink + 1, dtype=np.int64)
        changed = np.ones(len(prices), dtype=bool)
        while changed.any():
            active, before = np.flatnonzero(changed[starts]), prices.copy()
            np.minimum.at(prices, ends[active], before[starts[active]] + lengths[active])
            changed = prices < before
        return prices
