"""Reviewer assignment: from a conference's files to a fair assignment without conflicts."""

from semanno.review.conference import Conference, read_conference
from semanno.review.matching import Matching
from semanno.review.report import Report
from semanno.review.rules import Assignment, Decisions, Rules
from semanno.review.solver import ImpossibleError
from semanno.review.writing import write_assignment

__all__ = [
    "Assignment",
    "Conference",
    "Decisions",
    "ImpossibleError",
    "Matching",
    "Report",
    "Rules",
    "read_conference",
    "write_assignment",
]
