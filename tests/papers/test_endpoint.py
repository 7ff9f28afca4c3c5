import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pytest
from pyoxigraph import QueryResultsFormat, Store

from semanno.papers import InputError, endpoint
from semanno.papers.endpoint import read_endpoint
from tests.papers.reading import SAMPLES, TITLES, sample


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        query = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["query"][0]
        server.requests += 1
        if server.stalls:
            server.released.wait()
        elif server.requests in server.failing:
            self.send_error(503)
        else:
            answer = json.loads(server.store.query(query).serialize(format=QueryResultsFormat.JSON))
            answer["results"]["bindings"] = answer["results"]["bindings"][: server.cap]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(endpoint, "_PAUSES", (0,))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.store = Store()
        server.store.load(path=SAMPLES / "dblp.ttl")
        server.requests, server.cap, server.failing, server.stalls = 0, None, (), False
        server.released = threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/sparql"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.mark.parametrize(("cap", "failing"), [(None, ()), (1, ()), (1, {2})])
def test_the_ready_query_gives_what_the_file_gives(server, cap, failing):
    server.cap, server.failing = cap, failing
    assert list(read_endpoint(server.url)) == sample("dblp.ttl")


@pytest.mark.parametrize(("first_failure", "complete"), [(2, 0), (4, 1)])
def test_a_failure_midway_is_reported_and_gives_no_half_paper(server, first_failure, complete):
    server.cap, server.failing, problems = 1, range(first_failure, 99), []
    assert list(read_endpoint(server.url, on_problem=problems.append)) == sample("dblp.ttl")[:complete]
    assert "503" in problems[0].message


def test_time_out(server, monkeypatch):
    monkeypatch.setattr(endpoint, "_PAUSES", ())
    server.stalls = True
    with pytest.raises(InputError, match="no answer in 1 s"):
        list(read_endpoint(server.url, timeout=1))


def test_an_own_query_with_its_own_limit(server):
    query = "PREFIX d: <https://dblp.org/rdf/schema#>"
    query += "SELECT * { ?paper d:title ?title } ORDER BY DESC(?title) LIMIT 1"
    assert [paper.title for paper in read_endpoint(server.url, query, page_size=1)] == TITLES[1:]


def test_command(server, semanno):
    result = semanno("read", "--endpoint", server.url, "--endpoint-where", '?paper dblp:publishedIn "MADE" .')
    assert [json.loads(line)["title"] for line in result.stdout.splitlines()] == TITLES[:1]
