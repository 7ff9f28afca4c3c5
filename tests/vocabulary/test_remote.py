import gzip
import hashlib
import socket
import threading
from urllib.parse import parse_qs

import pytest
from pyoxigraph import QueryResultsFormat, RdfFormat, Store

from semanno.errors import SemannoError
from semanno.vocabulary import RELEASES, endpoint, fetch_vocabulary, load_vocabulary
from semanno.vocabulary.releases import Release

SHEET = gzip.compress(b"label,parent\ntide,sea\n")
THESAURUS = """
:s a skos:ConceptScheme ; dct:title "Sea" .
:sea a skos:Concept ; skos:prefLabel "sea"@en, "sea"@nl, "海"@zh ; skos:narrower :tide ; skos:inScheme :s .
:tide a skos:Concept ; xl:prefLabel [ xl:literalForm "tide"@en ] .
:ebb a skos:Concept ; owl:deprecated true ; dct:isReplacedBy :tide .
"""
ONTOLOGY = """
:Ice a owl:Class . :Sea a owl:Class ; rdfs:label "sea" .
:SeaIce a owl:Class ; owl:equivalentClass [ owl:intersectionOf ( :Ice [ owl:someValuesFrom :Sea ] ) ] .
"""


def test_url(serve, outline):
    vocabulary = load_vocabulary(serve(lambda _: SHEET) + "/my sea.csv.gz?raw=1")
    assert (vocabulary.name, outline(vocabulary)) == ("my sea", {"sea": [], "tide": ["sea"]})


def cut_short(request):
    request.send_response(200)
    request.send_header("Content-Length", 99)
    request.end_headers()
    request.wfile.write(b"label\nsea\n")


@pytest.mark.parametrize(
    ("path", "answer", "message"),
    [
        ("/a", lambda request: request.send_error(404), "answered 404"),
        ("/a", cut_short, "cut short after 10 of 99"),
        ("/a", lambda _: threading.Event().wait(2) or None, "timed out"),
        ("/sparql", lambda _: threading.Event().wait(2) or None, "timed out"),
        ("/sparql", lambda request: request.send_error(400), "refused the query"),
        ("/sparql", lambda request: request.send_error(503), "answered 503"),
        ("/sparql", lambda _: b"<html>", "not SPARQL results"),
    ],
)
def test_failing_servers(serve, path, answer, message):
    with pytest.raises(SemannoError, match=message):
        load_vocabulary(serve(answer) + path, timeout=1)


@pytest.mark.parametrize("body", [THESAURUS, ONTOLOGY], ids=["skos", "owl"])
def test_endpoint_that_cuts_pages_short(serve, turtle, prefixes, monkeypatch, body):
    store = Store()
    store.load(prefixes + body, RdfFormat.TURTLE)

    def answer(request):
        query = parse_qs(request.form)["query"][0].replace("LIMIT 5", "LIMIT 3")
        return store.query(query).serialize(format=QueryResultsFormat.JSON)

    monkeypatch.setattr(endpoint, "PAGE_SIZE", 5)
    remote = load_vocabulary(serve(answer) + "/query", endpoint=True, name="sea")
    assert (remote.concepts, remote.digest) == (turtle(body).concepts, turtle(body).digest)


def test_nothing_that_a_file_names_is_fetched(serve, load, turtle):
    requests = []
    url = serve(lambda request: requests.append(request.path) or b"")
    assert url in turtle(f":o owl:imports <{url}/o> . :A a owl:Class .").notes[0]
    owl_xml = f"""<!DOCTYPE Ontology SYSTEM "{url}/dtd"><Ontology xmlns="http://www.w3.org/2002/07/owl#">
        <Import>{url}/o</Import><Declaration><Class IRI="#A"/></Declaration></Ontology>"""
    assert url in load(owl_xml).notes[0]
    with pytest.raises(SemannoError, match="context is not fetched"):
        load(f'{{"@context": "{url}/context", "@id": "a"}}')
    assert requests == []


@pytest.fixture
def publish(monkeypatch):
    def publish(url):
        monkeypatch.setitem(
            RELEASES, "cso", Release("Sea 1", url + "/sea.gz", hashlib.sha256(SHEET).hexdigest())
        )

    return publish


def test_a_release_is_downloaded_once(serve, publish):
    requests = []
    publish(serve(lambda request: requests.append(request.path) or SHEET))
    assert [(v.name, len(v)) for v in map(fetch_vocabulary, ["cso", "cso"])] == [("cso", 2)] * 2
    assert requests == ["/sea.gz"]


def test_a_wrong_checksum_installs_nothing(serve, publish, tmp_path):
    publish(serve(lambda _: b"label\nsomething else\n"))
    with pytest.raises(SemannoError, match="is not Sea 1 as published"):
        fetch_vocabulary("cso")
    assert not any((tmp_path / "cache" / "releases").iterdir())
    assert len(fetch_vocabulary("cso", mirror=serve(lambda _: SHEET))) == 2


def test_offline(publish):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        publish(f"http://127.0.0.1:{not_listening.getsockname()[1]}")
        with pytest.raises(SemannoError, match="your connection, or load a copy from a file"):
            fetch_vocabulary("cso", timeout=1)
