"""Shards into a workspace, and into Oxigraph's own server."""

import shutil
import subprocess
import sysconfig
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests
from pyoxigraph import RdfFormat, parse

from semanno import SemannoError, send_triples
from tests.parallel import corpus
from tests.parallel.processes import free_port, is_listening, until

TRIPLE = b"<urn:a> <urn:b> <urn:c> .\n"


@pytest.fixture
def papers(tmp_path):
    return corpus.saved(tmp_path / "papers.jsonl", 25, sentences=3), "--vocab", "climate"


@pytest.fixture
def store():
    program, port = shutil.which("oxigraph", path=sysconfig.get_path("scripts")), free_port()
    with subprocess.Popen(
        [program, "serve", "--bind", f"127.0.0.1:{port}"], stderr=subprocess.DEVNULL
    ) as server:
        until(lambda: is_listening(port))
        yield f"http://127.0.0.1:{port}/store"
        server.kill()


@pytest.fixture
def stand_in():
    """A store that gives the statuses in `answers` one by one, and keeps the requests' headers."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            server.heard.append(self.headers)
            self.send_response(server.answers.pop(0))
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard, server.url = [], f"http://ann:secret@127.0.0.1:{server.server_port}/data"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def triples(text):
    return set(parse(text, RdfFormat.N_TRIPLES))


@pytest.mark.parametrize("form", ["jsonl", "nt", "parquet"])
def test_loading_gives_the_workspace_that_adding_does(semanno, papers, form):
    semanno("add", *papers, "-w", "added")
    semanno("annotate", *papers, "--shards", "shards", "--format", form, "--shard-size", 10)
    assert "Added 25," in semanno("load", "shards", "-w", "loaded").stderr
    added, loaded = (semanno("export", "--evidence", "-w", name).stdout for name in ("added", "loaded"))
    assert added == loaded
    assert "oa:TextQuoteSelector" in loaded


def test_add_points_to_load(semanno, papers):
    semanno("annotate", *papers, "--shards", "shards")
    assert "semanno load shards" in semanno("add", "shards").stderr


@pytest.mark.parametrize(
    ("writing", "loading", "target"),
    [
        ("--format nt --profile dblp", "", "default"),
        ("--format parquet", "--profile dblp --graph urn:papers", "graph=urn:papers"),
    ],
)
def test_a_triple_store_gets_every_triple_once(semanno, papers, store, writing, loading, target):
    expected = triples(semanno("annotate", *papers, "--format", "nt", "--profile", "dblp").stdout)
    semanno("annotate", *papers, "--shards", "shards", "--shard-size", 10, *writing.split())
    for _ in range(2):
        assert semanno("load", "shards", "--store", store, *loading.split()).stderr.startswith("Sent ")
    held = requests.get(f"{store}?{target}", headers={"Accept": "application/n-triples"}).content
    assert len(triples(held)) == len(expected) > 400
    assert {t.subject for t in triples(held)} == {t.subject for t in expected}


def test_a_query_endpoint_is_no_store(store):
    with pytest.raises(SemannoError, match=r"answered 4\d\d.*Graph Store address"):
        send_triples([TRIPLE], store.replace("/store", "/query"))


def test_a_busy_store_is_asked_again_with_the_login(stand_in):
    stand_in.answers = [503, 204]
    assert send_triples([TRIPLE, TRIPLE], stand_in.url) == 2
    assert [headers["Authorization"] for headers in stand_in.heard] == ["Basic YW5uOnNlY3JldA=="] * 2


@pytest.mark.parametrize(("status", "advice"), [(302, "elsewhere"), (401, "Give the login"), (500, "500")])
def test_a_refusal_is_no_success_and_shows_no_password(stand_in, status, advice):
    stand_in.answers = [status]
    with pytest.raises(SemannoError, match=advice) as raised:
        send_triples([TRIPLE], stand_in.url)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("url", ["ann:secret@127.0.0.1:1/data", "http://ann:secret@[127.0.0.1:1/data"])
def test_a_mistyped_address_shows_no_password(url):
    with pytest.raises(SemannoError, match="address") as raised:
        send_triples([TRIPLE], url)
    assert "secret" not in str(raised.value)
