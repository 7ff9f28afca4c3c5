"""The catalogue's work, counted in SQLite's steps, grows no faster than the job."""

import itertools
import sqlite3

import pytest
from msgspec.structs import replace

from semanno.annotate.results import AnnotatedPaper
from semanno.papers import Author, Paper
from semanno.workspace import Workspace
from tests.graph.samples import assert_in_step, small_annotator

ANN = Author("Ann Lee", orcid="0000-0002-1825-0097")
SHAPES = {
    "plain": lambda n: Paper(
        id=str(n), title=f"On {n}", venue="V", authors=(Author(f"A{n}"), Author(f"B{n // 2}"))
    ),
    "one author": lambda n: Paper(id=str(n), title=f"On {n}", year=2020, authors=(ANN, Author(f"A{n}"))),
    "one ORCID": lambda n: Paper(id=str(n), title=f"On {n}", authors=(replace(ANN, scopus_id=str(n)),)),
    "one id": lambda n: Paper(id="same", title=f"On {n}", doi=f"10.5555/{n}"),
    "one DOI": lambda n: Paper(id=str(n), title=f"On {n}", doi="10.5555/same"),
    "one title": lambda n: Paper(id=str(n), title="On it", year=2020, authors=(ANN,), doi=f"10.5555/{n}"),
}


@pytest.fixture
def steps(monkeypatch):
    """Adds papers, and returns the hundreds of steps that it took."""
    ticks, connect, annotator = itertools.count(), sqlite3.connect, small_annotator()
    topics, run = annotator.annotate("Linked data").topics, annotator.run

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: next(ticks) < 0, 100)
        return connection

    def add(workspace, papers):
        before, results = next(ticks), (AnnotatedPaper(paper, topics, [], run) for paper in papers)
        workspace.add_annotated(results, vocabularies=[annotator.vocabulary])
        return next(ticks) - before

    monkeypatch.setattr(sqlite3, "connect", counting)
    return add


@pytest.mark.parametrize("shape", SHAPES)
def test_thrice_the_papers_take_about_thrice_the_steps(tmp_path, steps, shape):
    few, many = (steps(Workspace(tmp_path / str(n)), map(SHAPES[shape], range(n))) for n in (300, 900))
    assert many < 4 * few


def test_one_more_paper_costs_the_same_in_a_larger_workspace(tmp_path, steps):
    def one_more(count):
        steps(workspace := Workspace(tmp_path / str(count)), map(SHAPES["plain"], range(count)))
        return steps(workspace, [SHAPES["plain"](count)])

    assert one_more(1281) < one_more(129) + 10


def test_large_additions_keep_the_graph_in_step(workspace, steps):
    for first, end in ((0, 5), (3, 601), (590, 1200)):
        steps(workspace, map(SHAPES["plain"], range(first, end)))
        assert_in_step(workspace)
    assert workspace.counts().papers == 1200
