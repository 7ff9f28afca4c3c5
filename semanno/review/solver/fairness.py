"""Lifting the worst-served papers, by exchanges that never leave another paper as badly off."""

import heapq
from typing import NamedTuple

import numpy as np

from semanno.review.solver.panels import keeps_panel_rules
from semanno.review.solver.problem import Problem
from semanno.text.arrays import Flags, Values

LIFTED_SHARE = 0.1
"""Papers are lifted until they reach the mean score that this share of them fell short of."""
_LEAST_GAIN = 1e-6
_DONORS = 200
_MOVES_TRIED = 5


class _Move(NamedTuple):
    floor: float
    """How near to the goal the poorer of the changed papers ends."""
    gain: float
    steps: list[tuple[int, int]]
    """The pairs that get another reviewer, with that reviewer."""


def lifted(problem: Problem, chosen: Flags) -> Flags:
    panels = _Panels(problem, chosen.copy())
    movable = np.unique(panels.papers)
    if not len(movable):
        return chosen
    goal = float(np.quantile(panels.means[problem.needs.any(axis=1)], LIFTED_SHARE, method="higher"))
    waiting = sorted((panels.means[paper], paper) for paper in movable.tolist())
    while waiting and waiting[0][0] < goal:
        mean, paper = heapq.heappop(waiting)
        if mean == panels.means[paper]:
            for changed in panels.lift(paper, goal):
                heapq.heappush(waiting, (panels.means[changed], changed))
    return panels.chosen


class _Panels:
    """`papers` and `reviewers` list the pairs that may change."""

    def __init__(self, problem: Problem, chosen: Flags) -> None:
        self._problem, self.chosen = problem, chosen
        self.papers, self.reviewers = np.nonzero(chosen & ~problem.fixed)
        self._sizes = np.maximum(problem.needs.sum(axis=1), 1)
        self._loads = chosen.sum(axis=0)
        self.means: Values = problem.scores.sum(axis=1, where=chosen, dtype=np.float64) / self._sizes

    def lift(self, paper: int, goal: float) -> list[int]:
        """Make the best exchange for `paper`, if there is one. Returns the papers that changed."""
        own = np.flatnonzero(self.papers == paper).tolist()
        for _, _, steps in sorted((move for pair in own for move in self._moves(pair, goal)), reverse=True):
            undo = [(pair, self._give(pair, reviewer)) for pair, reviewer in steps]
            changed = [int(self.papers[pair]) for pair, _ in steps]
            if all(keeps_panel_rules(self._problem, self.chosen, each) for each in changed):
                return changed
            for pair, reviewer in reversed(undo):
                self._give(pair, reviewer)
        return []

    def _moves(self, pair: int, goal: float) -> list[_Move]:
        problem, scores = self._problem, self._problem.scores
        paper, leaving = self.papers[pair], self.reviewers[pair]
        peers = problem.role == problem.role[leaving]
        gains = scores[paper].astype(np.float64) - scores[paper, leaving]
        wanted = peers & problem.open[paper] & ~self.chosen[paper] & (gains > _LEAST_GAIN)
        raised = np.minimum(self.means[paper] + gains / self._sizes[paper], goal)
        may_leave = self._loads[leaving] > problem.min_load[leaving]
        spare = np.flatnonzero(peers & (self._loads < problem.max_load) & may_leave)
        best_spare = sorted(spare[wanted[spare]], key=gains.__getitem__)[-_MOVES_TRIED:]
        moves = [_Move(raised[r], gains[r], [(pair, r)]) for r in best_spare]

        # A busy reviewer comes from another paper, which gets the one who leaves, or one with room.
        theirs = np.flatnonzero(wanted[self.reviewers])
        theirs = theirs[np.argsort(-gains[self.reviewers[theirs]], kind="stable")[:_DONORS]]
        others, coming = self.papers[theirs], self.reviewers[theirs]
        stand_ins = np.union1d(spare, [leaving])
        grid = np.ix_(others, stand_ins)
        offers = np.where(problem.open[grid] & ~self.chosen[grid], scores[grid], -np.inf).astype(np.float64)
        changes = offers.max(axis=1) - scores[others, coming]
        floors = np.minimum(raised[coming], self.means[others] + changes / self._sizes[others])
        totals, successors = gains[coming] + changes, stand_ins[offers.argmax(axis=1)]
        return moves + [
            _Move(floors[k], totals[k], [(pair, coming[k]), (theirs[k], successors[k])])
            for k in np.lexsort((totals, floors))[-_MOVES_TRIED:]
            if floors[k] > self.means[paper] + _LEAST_GAIN / 10
        ]

    def _give(self, pair: int, reviewer: int) -> int:
        """Returns who had it."""
        paper, before = self.papers[pair], int(self.reviewers[pair])
        self.reviewers[pair] = reviewer
        self.chosen[paper, [before, reviewer]] = False, True
        self._loads[[before, reviewer]] += -1, 1
        panel = self._problem.scores[paper, self.chosen[paper]]
        self.means[paper] = panel.sum(dtype=np.float64) / self._sizes[paper]
        return before
