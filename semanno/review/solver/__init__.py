"""From a matrix of scores and limits to an assignment. It knows nothing of conferences."""

from semanno.review.solver.problem import ImpossibleError, Problem
from semanno.review.solver.solving import even_load, is_solution, smallest_max_load, solve

__all__ = ["ImpossibleError", "Problem", "even_load", "is_solution", "smallest_max_load", "solve"]
