import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from semanno.vocabulary import load_vocabulary

PREFIXES = """
@prefix : <http://example.org/> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix obo: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMANNO_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def load(tmp_path):
    """Load text or bytes from a file whose name says nothing of its form."""

    def load(content, file="sea.dat", **options):
        path = tmp_path / file
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_vocabulary(path, **options)

    return load


@pytest.fixture
def prefixes():
    return PREFIXES


@pytest.fixture
def turtle(load):
    return lambda body, **options: load(PREFIXES + body, **options)


@pytest.fixture
def outline():
    """Each concept's label, with its parents' labels."""

    def outline(vocabulary):
        return {
            c.label: sorted(vocabulary.concept(iri).label for iri in c.broader) for c in vocabulary.concepts
        }

    return outline


@pytest.fixture
def serve():
    """Start a server on loopback. `answer` gives a request's body, or None once it has replied."""
    servers = []

    def serve(answer):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if (body := answer(self)) is not None:
                    self.send_response(200)
                    self.send_header("Content-Length", len(body))
                    self.end_headers()
                    self.wfile.write(body)

            def do_POST(self):
                self.form = self.rfile.read(int(self.headers["Content-Length"])).decode()
                self.do_GET()

            def log_message(self, *_):
                pass

        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
