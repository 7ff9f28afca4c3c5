"""Solving under the rules for loads."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from semanno.review.rules import Rules
from semanno.review.solver import ImpossibleError, Problem, even_load, smallest_max_load, solve
from semanno.text.arrays import Flags


@dataclass(frozen=True)
class Loads:
    rules: Rules
    common: Flags
    """The reviewers who have no maximum of their own."""

    def solve(self, problem: Problem, *, at_least: int = 0) -> Flags:
        """A maximum load that the rules leave open is the least that is enough, and at least `at_least`."""
        if self.rules.max_load is not None:
            return self._within_maximum(problem)
        for load in self._rising_loads(problem):
            with suppress(ImpossibleError):
                return solve(problem.with_max_load(max(load, at_least), of=self.common), fair=self.rules.fair)
        return solve(problem, fair=self.rules.fair)

    def _rising_loads(self, problem: Problem) -> Iterator[int]:
        yield (even := even_load(problem, of=self.common))
        if (least := smallest_max_load(problem, of=self.common)) is not None:
            yield from sorted({least, least + 1, least + 2} - {even})  # The panel rules may need some slack.

    def _within_maximum(self, problem: Problem) -> Flags:
        try:
            return solve(problem, fair=self.rules.fair)
        except ImpossibleError as error:
            load = smallest_max_load(problem, of=self.common)
            if load is None or load <= np.max(problem.max_load[self.common], initial=0):
                raise
            raise ImpossibleError(f"{error}\nA maximum load of {load} would be enough.") from None
