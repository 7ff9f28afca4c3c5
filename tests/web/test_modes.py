import gzip
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from html import unescape
from urllib.parse import urljoin

import pytest
import requests

from semanno.errors import SemannoError
from semanno.web import ServerSettings, create_app
from semanno.workspace import Workspace
from tests.graph.samples import LINKED, exported, loaded, select, small_annotator

SECRET = "a secret of the owner's"
PAPER = [{"title": "Linked data", "abstract": "More on the zeppelin archives."}]
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off; client_body_temp_path tmp; proxy_temp_path tmp;
  fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  server {{ listen 127.0.0.1:{port}; location /lib/topics/ {{ proxy_pass {target}; {settings} }} }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def proxy(tmp_path):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if nginx is None:
        pytest.skip("nginx is not installed.")

    @contextmanager
    def start(port, target, settings=""):
        (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, target=target, settings=settings))
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                while not (tmp_path / "nginx.pid").exists():
                    assert process.poll() is None
                    time.sleep(0.02)
                yield f"http://127.0.0.1:{port}/lib/topics/"
            finally:
                process.terminate()

    return start


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
        {"X-Forwarded-For": "203.0.113.7"},
        {"Forwarded": "for=203.0.113.7"},
    ],
)
def test_in_private_mode_nobody_else_reads_or_writes(url, headers):
    read = requests.get(url + "sparql", params={"query": "ASK {}"}, headers=headers)
    write = requests.post(url + "api/papers", files={"file": ("a.txt", "Linked data")}, headers=headers)
    for response in (read, write, requests.options(url + "sparql", headers=headers)):
        assert response.status_code == 403
        assert "--public-url" in response.text
        assert "Access-Control-Allow-Origin" not in response.headers


def test_in_private_mode_own_pages_and_links_work(url):
    assert requests.post(url + "sparql", data={"query": "ASK {}"}, headers={"Origin": url[:-1]}).ok
    assert requests.get(url, headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).ok


def test_in_private_mode_even_a_bare_proxy_is_refused(url, proxy):
    with proxy(free_port(), url, "proxy_http_version 1.0;") as outside:
        response = requests.get(outside)
    assert response.status_code == 403
    assert "--public-url" in response.text


def test_another_address_needs_public_mode(semanno):
    result = semanno("serve", "--host", "127.0.0.2")
    assert result.returncode == 2
    assert "--public-url" in result.stderr


def crawled(url):
    """Of the links that differ only in their parameters' values, such as a tree's, it follows one."""
    seen, kinds, waiting = {}, set(), [url]
    with requests.Session() as session:
        while waiting:
            address = waiting.pop()
            if (kind := re.sub("=[^&]*", "", address)) not in kinds:
                kinds.add(kind)
                seen[address] = page = session.get(address, headers={"Accept": "text/html, */*;q=0.1"})
                links = (
                    urljoin(address, unescape(link)) for link in re.findall(r'href="([^"#]+)', page.text)
                )
                waiting += [link for link in links if link.startswith("http://127.0.0.1")]
    return seen


@pytest.mark.parametrize("keeps_path", [False, True])
def test_public_mode_behind_a_proxy_with_a_sub_path(serving, proxy, keeps_path):
    port = free_port()
    options = ["--public-url", f"http://127.0.0.1:{port}/lib/topics", "--upload-megabytes", "1"]
    with (
        serving(*options, secret=SECRET) as (inside, workspace),
        proxy(port, inside[:-1] if keeps_path else inside, "client_max_body_size 0;") as url,
    ):

        def write(authorization, papers=PAPER):
            return requests.post(url + "api/papers", json=papers, headers={"Authorization": authorization})

        assert [write(wrong).status_code for wrong in (None, "Bearer ", "Bearer é", SECRET)] == [401] * 4
        assert write(f"Bearer {SECRET}").json()["added"] == 1
        assert write(f"Bearer {SECRET}", PAPER * 20_000).status_code == 413

        seen = crawled(url)
        assert all(page.ok and address.startswith(url) for address, page in seen.items())

        dump = gzip.decompress(seen[url + "dump.ttl.gz"].content)
        papers = select(loaded(dump), "SELECT ?p { ?p a sioc:Post }")
        assert [paper in seen for (paper,) in papers] == [True] * 4
        everything = requests.get(url + "sparql", params={"query": "SELECT * { ?s ?p ?o }"})
        assert everything.headers["Access-Control-Allow-Origin"] == "*"
        assert not any(
            b"zeppelin" in each for each in [dump, *(r.content for r in [everything, *seen.values()])]
        )
        assert b"zeppelin" in exported(workspace, abstracts=True)

        workspace.rebuild(abstracts=True)
        for address in (papers[0][0], url + "dump.ttl.gz", url + "sparql?query=ASK{}"):
            assert requests.get(address).status_code == 503


def test_without_a_secret_nobody_writes_and_the_owner_may_publish_abstracts(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.prepare(base="https://permanent.example/", abstracts=False)
    workspace.add([LINKED], annotator=small_annotator())
    settings = ServerSettings(public_url="https://example.org/", publish_abstracts=True)
    client = create_app(workspace, settings, annotator=small_annotator()).test_client()
    assert client.post("/api/papers", json=PAPER, headers={"Authorization": "Bearer "}).status_code == 403
    with client.get("/dump.ttl.gz") as response:
        dump = gzip.decompress(response.data)
    assert b"zeppelin" in dump
    assert b"<https://permanent.example/paper/" in dump


def test_a_short_secret_is_refused():
    with pytest.raises(SemannoError, match="guessed"):
        ServerSettings(public_url="https://example.org/", secret="1234")
