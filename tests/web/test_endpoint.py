"""The query cases of the W3C's SPARQL 1.1 Protocol tests, and real clients."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib
import requests
from pyoxigraph import QueryResultsFormat, RdfFormat, parse_query_results
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import SPARQLWrapper

from semanno.graph import RDF_FORMATS
from semanno.graph.sparql import RESULT_FORMATS
from tests.graph.samples import PAPERS, loaded, select
from tests.graph.test_sparql import ENDLESS

ASK = "ASK { ?s ?p ?o }"
TITLES = "SELECT ?title { ?p a sioc:Post ; dcterms:title ?title }"
NAMES = "CONSTRUCT WHERE { ?person foaf:name ?name }"
DIRECT = {"Content-Type": "application/sparql-query"}
GRAPHS = ["urn:graph:1", "urn:graph:2"]


@pytest.mark.parametrize("path", ["sparql", "sparql/"])
@pytest.mark.parametrize(
    ("method", "options", "answer"),
    [
        ("GET", {"params": {"query": ASK}, "headers": {"Accept": None}}, True),
        ("POST", {"data": {"query": ASK}}, True),
        ("POST", {"data": ASK, "headers": DIRECT}, True),
        ("POST", {"data": ASK, "headers": {"Content-Type": "application/sparql-query; charset=UTF-8"}}, True),
        ("POST", {"data": "ASK { FILTER(STRLEN('é中') = 2) }".encode(), "headers": DIRECT}, True),
        ("GET", {"params": {"query": ASK, "default-graph-uri": GRAPHS}}, False),
        ("POST", {"data": {"query": ASK, "named-graph-uri": GRAPHS}}, False),
        ("POST", {"data": {"query": ASK}, "params": {"default-graph-uri": GRAPHS}}, False),
        ("POST", {"data": ASK, "headers": DIRECT, "params": {"default-graph-uri": GRAPHS}}, False),
        ("GET", {"params": {"query": "ASK FROM <urn:a:b> {}", "named-graph-uri": GRAPHS}}, True),
    ],
)
def test_requests_that_must_succeed(url, path, method, options, answer):
    response = requests.request(method, url + path, allow_redirects=False, **options)
    assert response.headers["Content-Type"] == RESULT_FORMATS["json"]
    assert response.json()["boolean"] is answer


@pytest.mark.parametrize(
    ("method", "options", "status"),
    [
        ("PUT", {"params": {"query": ASK}}, 405),
        ("GET", {"params": {"query": [ASK, ASK]}}, 400),
        ("POST", {"data": ASK, "headers": DIRECT, "params": {"query": ASK}}, 400),
        ("POST", {"data": {"other": ASK}}, 400),
        ("POST", {"data": ASK, "headers": {"Content-Type": "text/plain"}}, 415),
        ("POST", {"data": "query=ASK%20%7B%7D"}, 415),
        ("POST", {"data": ASK, "headers": {"Content-Type": "application/sparql-query; charset=UTF-16"}}, 415),
        ("POST", {"data": ASK.encode("utf-16"), "headers": DIRECT}, 400),
        ("GET", {"params": {"query": "ASK {"}}, 400),
        ("GET", {"params": {"query": ASK, "default-graph-uri": "no iri"}}, 400),
        ("GET", {"params": {"query": ASK}, "headers": {"Accept": "image/png"}}, 406),
        ("GET", {"params": {"query": "CLEAR ALL"}}, 400),
        ("POST", {"data": {"update": "CLEAR ALL"}}, 403),
        ("POST", {"data": "CLEAR ALL", "headers": {"Content-Type": "application/sparql-update"}}, 403),
        ("POST", {"data": ASK + " " * 2**20, "headers": DIRECT}, 413),
    ],
)
def test_requests_that_must_fail(url, method, options, status):
    assert requests.request(method, url + "sparql", **options).status_code == status


@pytest.mark.parametrize("name", RESULT_FORMATS)
def test_every_result_format(url, name):
    accept = f"image/png, {RESULT_FORMATS[name]}; charset=utf-8; q=0.5"
    response = requests.get(url + "sparql", params={"query": TITLES}, headers={"Accept": accept})
    assert response.headers["Content-Type"].startswith(RESULT_FORMATS[name])
    if name == "csv":
        titles = response.text.splitlines()[1:]
    else:
        rows = parse_query_results(response.content, QueryResultsFormat.from_extension(name))
        titles = [row["title"].value for row in rows]
    assert sorted(titles) == sorted(paper.title for paper in PAPERS)


@pytest.mark.parametrize("query", [NAMES, "DESCRIBE ?person { ?person a foaf:Person }"])
@pytest.mark.parametrize("syntax", RDF_FORMATS.values(), ids=RDF_FORMATS)
def test_every_rdf_syntax(url, query, syntax):
    response = requests.get(url + "sparql", params={"query": query}, headers={"Accept": syntax.media_type})
    assert len(select(loaded(response.content, syntax), "SELECT ?name { ?person foaf:name ?name }")) == 3


def test_the_service_describes_itself(url):
    description = loaded(requests.get(url + "sparql").content, RdfFormat.TURTLE)
    [(endpoint, limits)] = select(
        description, "SELECT ?e ?c { [] a sd:Service ; sd:endpoint ?e ; rdfs:comment ?c }"
    )
    assert endpoint == url + "sparql"
    assert "3 seconds" in limits


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_sparqlwrapper(url, method):
    def ask(query, result_format):
        client = SPARQLWrapper(url + "sparql", returnFormat=result_format)
        client.setMethod(method)
        client.setQuery(query)
        return client.queryAndConvert()

    assert len(ask(TITLES, "json")["results"]["bindings"]) == 3
    assert len(ask(TITLES, "xml").getElementsByTagName("result")) == 3
    assert len(ask(NAMES, "xml")) == len(ask(NAMES, "json-ld")) == 3


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflibs_store(url, method):
    graph = rdflib.Graph(SPARQLStore(url + "sparql", method=method))
    assert sorted(map(str, graph.objects(None, rdflib.FOAF.name))) == ["Ada Quill", "Bo Linden", "Cy Marsh"]
    assert len(graph.query(TITLES)) == 3


def test_others_are_served_beside_a_runaway_query(url):
    with ThreadPoolExecutor() as threads:
        runaway = threads.submit(requests.get, url + "sparql", params={"query": ENDLESS})
        answers = []
        while not runaway.done():
            answers.append(requests.get(url + "sparql", params={"query": ASK}).json()["boolean"])
    assert len(answers) > 2
    assert all(answers)
    assert runaway.result().status_code == 500
    assert "--query-seconds" in runaway.result().text
