import io
import json
import socket
import subprocess
import sys
import time

import psutil
import pytest

from semanno.errors import SemannoError
from semanno.graph import store
from semanno.graph.answers import read_answer
from semanno.graph.sparql import FormatError, LimitError, Limits, Query, QueryError, QueryPool

BASE = "http://localhost:8000/"
PRODUCT = " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(8))
ENDLESS = f"SELECT (COUNT(*) AS ?n) {{ {PRODUCT} }}"


@pytest.fixture(scope="module")
def generation(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generation")
    store.build(folder, [(f"<{BASE}paper/{n}>", [("dcterms:title", f'"Service {n}"')]) for n in range(50)])
    return folder


@pytest.fixture(scope="module")
def ask(generation):
    with QueryPool(Limits(seconds=60)) as shared:

        def run(query, pool=shared, **options):
            out = io.BytesIO()
            pool.run(Query(query, **options), generation, BASE, out)
            return json.loads(out.getvalue())

        yield run


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield f"http://127.0.0.1:{server.getsockname()[1]}/"
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { sErViCe SILENT <URL> {} }",
        "PREFIX x: <URL> SELECT * { servicex:q {} }",
        "PREFIX : <URL> SELECT * { ?s ?p ?o.SERVICE:q{} }",
        "SELECT * { VALUES ?u { <URL> } SERVICE?u{} }",
        "SELECT (COUNT(*) AS ?n) { ?s ?p ?o FILTER EXISTS { SERVICE#\n<URL> {} } }",
        r"SELECT * { \u0053ERVICE <URL> {} }",
        "LOAD <URL>",
        "INSERT DATA { <a:b> <a:c> <URL> }",
        "DROP ALL",
    ],
)
def test_no_query_sends_a_request_or_writes(query, ask, listener):
    with pytest.raises(QueryError):
        ask(query.replace("URL", listener))


def test_from_fetches_nothing(ask, listener):
    assert ask(f"ASK FROM <{listener}> {{ ?s ?p ?o }}")["boolean"] is False


def test_the_word_service_is_free_everywhere_else(ask):
    query = """PREFIX service: <a:service/> # SERVICE
        SELECT ?service (1 AS ?Service) { ?service dcterms:title "Service 7"
        MINUS { ?service a service:x } }"""
    assert ask(query)["results"]["bindings"][0]["service"]["value"] == f"{BASE}paper/7"


def test_relative_iris_are_under_the_base(ask):
    assert ask("ASK { <paper/3> ?p ?o }")["boolean"] is True


@pytest.mark.parametrize(
    ("limits", "query", "message"),
    [
        (Limits(seconds=1), ENDLESS, "1 seconds .--query-seconds"),
        (
            Limits(seconds=60, memory_megabytes=100),
            f"SELECT * {{ {PRODUCT} }} ORDER BY ?o3",
            "100 MB of memory",
        ),
        (Limits(seconds=60, result_megabytes=1), f"SELECT * {{ {PRODUCT} }}", "1 MB .--result-megabytes"),
    ],
)
def test_a_query_past_a_limit_is_stopped_and_the_next_is_answered(limits, query, message, ask):
    with QueryPool(limits) as pool:
        with pytest.raises(LimitError, match=message):
            ask(query, pool)
        assert ask("ASK { ?s ?p ?o }", pool)["boolean"] is True


def test_a_query_that_crashes_the_store_gets_an_error(ask):
    with pytest.raises(QueryError):
        ask("ASK " + "{" * 200_000 + "}" * 200_000)
    assert ask("ASK {}")["boolean"] is True


def test_a_query_too_large_even_to_receive_is_stopped(ask):
    with QueryPool(Limits(memory_megabytes=1)) as pool, pytest.raises(LimitError, match="memory"):
        ask(ENDLESS + " " * 50_000_000, pool)


def test_a_value_too_long_to_read_back_is_an_error():
    with pytest.raises(SemannoError, match="16 MB"):
        read_answer(b'<a:a> <a:b> "%s" .' % (b"x" * (16 << 20)), "text/turtle")


def test_a_result_has_to_fit_the_format(ask):
    with pytest.raises(FormatError, match="give RDF"):
        ask("DESCRIBE <paper/1>", graph_type=None)


def test_a_running_query_ends_with_its_parent(generation):
    code = f"""
import io, pathlib
from semanno.graph.sparql import Query, QueryPool
QueryPool().run(Query({ENDLESS!r}), pathlib.Path({str(generation)!r}), {BASE!r}, io.BytesIO())"""
    with subprocess.Popen([sys.executable, "-c", code]) as parent:
        busy = []
        while not busy and parent.poll() is None:
            time.sleep(0.1)
            busy = [
                child for child in psutil.Process(parent.pid).children(True) if child.cpu_times().user > 0.4
            ]
        parent.kill()

    def is_running():
        try:
            return busy[0].status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(300):
        if not is_running():
            return
        time.sleep(0.1)
    busy[0].kill()
    pytest.fail("The worker outlived its parent.")
