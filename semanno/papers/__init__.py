"""Papers, their authors, and the files that they come in."""

from semanno.papers.paper import Author, Paper
from semanno.papers.problems import InputError, Problem, ProblemHandler

__all__ = ["Author", "InputError", "Paper", "Problem", "ProblemHandler"]
