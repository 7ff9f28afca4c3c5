"""Papers, their authors, and the files that they come in."""

from semanno.papers.paper import Author, Paper
from semanno.papers.problems import InputError, Problem, ProblemHandler
from semanno.papers.readers.text import paper_from_text
from semanno.papers.reading import read_papers, read_stream
from semanno.papers.records import paper_from_record, paper_record

__all__ = [
    "Author",
    "InputError",
    "Paper",
    "Problem",
    "ProblemHandler",
    "paper_from_record",
    "paper_from_text",
    "paper_record",
    "read_papers",
    "read_stream",
]
