"""Invented papers and two tiny vocabularies, for the tests of the graph, the workspace and the service."""

import io
from functools import cache
from pathlib import Path

from pyoxigraph import RdfFormat, Store

from semanno.annotate import Annotator
from semanno.graph.store import StoredGraph
from semanno.graph.terms import PREFIXES
from semanno.papers import Author, Paper

FIELDS = Path(__file__).with_name("fields.ttl")
CROPS = Path(__file__).with_name("crops.ttl")
FIELD = "https://example.org/fields/"

ADA = Author("Ada Quill", orcid="0000-0002-1825-0097")
BO = Author("Bo Linden", dblp_pid="99/1234")
CY = Author("Cy Marsh")

LINKED = Paper(
    id="linked",
    title="Publishing linked data about winter wheat",
    abstract="We publish linked data, and ontology matching joins it to the zeppelin archives.",
    keywords=("linked data", "semantic web"),
    authors=(ADA, BO),
    year=2021,
    venue="Journal of Invented Results",
    doi="10.5555/<linked>[1]",
    kind="article",
    source="json",
)
NEURAL = Paper(
    id="neural",
    title="Neural networks that watch paddy rice",
    abstract="Neural networks are the machine learning method that we train.",
    authors=(BO, CY),
    year=2022,
    venue="Invented Workshop",
    identifiers={"dblp": "conf/iw/LindenM22"},
    source="json",
)
QUERIES = Paper(
    id="queries", title="Query optimization over linked data", authors=(ADA,), year=2022, source="json"
)
PAPERS = [LINKED, NEURAL, QUERIES]


@cache
def small_annotator(vocabulary=FIELDS):
    """It gives the two best topics, so that no test depends on the ranker's cut-off."""
    return Annotator(vocabulary, top=2)


def loaded(content, syntax=RdfFormat.TURTLE):
    store = Store()
    store.load(content, syntax)
    return store


def select(store, query):
    rows = store.query(query, prefixes=PREFIXES)
    return sorted(tuple(term and term.value for term in row) for row in rows)


def column(workspace, query):
    """The first column of a query's result. It needs no worker process, and so is quick."""
    with workspace.snapshot() as snapshot:
        return [row[0] for row in select(StoredGraph(snapshot.generation).store, query)]


def stored(workspace):
    with workspace.snapshot() as snapshot:
        return set(StoredGraph(snapshot.generation).store)


def exported(workspace, **options):
    out = io.BytesIO()
    workspace.export(out, **options)
    return out.getvalue()


def assert_in_step(workspace):
    """The graph, changed bit by bit, is what the catalogue gives afresh."""
    assert stored(workspace) == set(loaded(exported(workspace)))
