"""What the tests of this folder share. The samples are invented, and each holds the same two papers."""

import io
from pathlib import Path

from semanno.papers import read_stream

SAMPLES = Path(__file__).parent / "samples"
TITLES = ["Café graphs for linked data", "Second paper"]


def read(content, name="upload", **options):
    """The papers, and the problems as text."""
    problems = []
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    papers = list(read_stream(stream, name, on_problem=problems.append, **options))
    return papers, [str(problem) for problem in problems if problem.skipped]


def titles(content, name="upload", **options):
    papers, skipped = read(content, name, **options)
    assert not skipped
    return [paper.title for paper in papers]


def sample(name):
    return read((SAMPLES / name).read_bytes())[0]
