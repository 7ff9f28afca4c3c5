"""Every route gets forms and query strings that no page would send. Set ROUNDS for a longer run."""

import io
import os
import random
import re
from collections import Counter
from urllib.parse import urlencode

import pytest

from semanno.workspace import Workspace
from tests.graph.samples import FIELD, column
from tests.web.test_openapi import add_categories
from tests.web.test_review_access import FILES, PUBLIC, SECRET, app_in, finish, finish_jobs, upload

ODD = [
    *("", " ", "-1", "0", "1e999", "nan", "9" * 30, "9" * 5000, "²", "٣", "\0", "a\r\nb", "../..", "%"),
    *('"', "'; --", "<b>", "{{ 7 }}", "\U0001f989", "http://[", "é" * 3000, b"\xff\xed\xa0\x80"),
]
CONCEPT = FIELD + "web"
# What each part of the site reads, with a value that it takes.
FIELDS = {
    "annotating": {"text": "Linked data", "vocab": "fields", "categories": "tracks", "format": "csv"},
    "vocabularies": {"name": "mine", "replace": "", "iri": CONCEPT, "action": "add-synonym", "language": ""}
    | {"concept": CONCEPT, "label": "www"},
    "categories": {"name": "mine", "replace": "", "described": "A: wheat\nB: data"},
    "collection": {"q": "data", "topic": CONCEPT, "author": "", "venue": "", "since": "2000", "until": ""}
    | {"iri": CONCEPT, "vocab": "fields", "skip": "0", "accept": CONCEPT, "reject": "", "undo": ""}
    | {"by": "Al", "at": "topics"},
    "sparql": {"query": "ASK {}", "default-graph-uri": "", "named-graph-uri": ""},
    "linked_data": {"format": "html"},
    "sign_in": {"secret": SECRET, "then": "/"},
    "review.conferences": {"name": "Test", "kind": "", "upload": "x"},
    "review.checking": {"paper": "1", "reviewer": "a", "identity": "x", "text": "Moss"},
    "review.rules": {"per_paper": "1", "min_load": "0", "max_load": "3", "coauthor_years": "2", "run": ""}
    | {"bid_weight": "1", "chair": "", "vocabulary": "fields", "categories": "", "goal": "fair"}
    | {"role:x": "", "reviews:1": "1", "load:a": "2"},
    "review.results": {"id": "1", "format": "sheet"},
    "review.changing": {"id": "1", "reviewer": "c", "lock": "a", "unlock": "a", "forbid": "b", "allow": "b"}
    | {"swap": "b", "leaving": "a"},
}
# These read no field, and would ask another machine or take away what the others need.
LEFT_OUT = re.compile(r"static|api\.|annif\.|.*\.(fetch|from_dblp|delete|example)$|\w+\.remove$")
BROWSER = {"Accept": "text/html,application/xhtml+xml"}


def variants(fields, chance):
    """Each field missing and doubled, and with odd values."""
    yield []
    for name, value in fields.items():
        others = [(other, fields[other]) for other in fields if other != name]
        yield others
        yield [*others, (name, value), (name, "x")]
        yield from ([*others, (name, odd)] for odd in chance.sample(ODD, int(os.environ.get("ROUNDS", 1))))


def multipart(content):
    return {"data": content, "content_type": "multipart/form-data; boundary=b"}


@pytest.mark.parametrize("mode", ["private", "visitor"])
def test_no_request_is_the_servers_fault(mode, tmp_path, caplog):
    workspace, chance = Workspace(tmp_path), random.Random(1)
    add_categories(workspace)
    client = app_in(tmp_path).test_client()
    conference = client.post("/review/", data={"name": "Test"}).location
    upload(client, conference, FILES)
    finish(client, client.post(conference + "rules", data={"per_paper": "1", "run": ""}))
    if mode == "visitor":
        client = app_in(tmp_path, public_url=PUBLIC, secret=SECRET).test_client(use_cookies=False)
    annotating = client.post("/annotate/", data={"text": "Linked data", "vocab": "fields"})
    finish(client, annotating)
    task = re.search(r"tasks?[=/]([\w-]+)", annotating.location)[1]
    paper = column(workspace, "SELECT * { ?paper a sioc:Post }")[0].rpartition("/")[2]
    names = {"vocabularies": "fields", "categories": "tracks"}
    faults, statuses = [], Counter()

    def send(method, path, query, **body):
        response = client.open(path, method=method, query_string=query, headers=BROWSER, **body)
        finish_jobs()
        while response.location:
            response = client.get(response.location.removeprefix("https://example.org"), headers=BROWSER)
            finish_jobs()
        statuses[response.status_code] += 1
        if response.status_code >= 500 or caplog.records:
            faults.append(f"{method} {path}?{query:.300}: {response.status}\n{caplog.text}")
            caplog.clear()

    with client.application.extensions["semanno"].queries:
        for rule in client.application.url_map.iter_rules():
            if LEFT_OUT.match(rule.endpoint):
                continue
            part = next((part for part in FIELDS if rule.endpoint.startswith(part)), "")
            key = conference.split("/")[2] if part.startswith("review") else task
            path = rule.build({"name": names.get(part, paper), "kind": "paper", "key": key}, False)[1]
            shared = {"task": task, "paper": paper} if part in ("annotating", "collection") else {}
            for method in rule.methods & {"GET", "POST"}:
                paging = {"page": "1", "find": ""} if method == "GET" else {}
                for fields in variants(FIELDS.get(part, {}) | shared | paging, chance):
                    query = urlencode(fields)
                    form = {"data": query, "content_type": "application/x-www-form-urlencoded"}
                    send(method, path, query, **(form if method == "POST" else {}))
                for name in (names.get(part, paper), key):
                    for odd in ("%00", "%ff", "x%0d%0ay", "é" * 300) if name in path else ():
                        send(method, path.replace(name, odd), "")
            if "POST" in rule.methods:
                send("POST", path, "", **multipart(b"--b\r\nContent-Disposition: \xff"))
                for name in ("a.zip", "\0.csv", "a" * 300, ".", "a/b/", "é.xlsx"):
                    files = {"files": (io.BytesIO(b"PK\x03\x04\xff"), name)}
                    send("POST", path, "", data=FIELDS.get(part, {}) | files)
    assert not faults, "\n".join(faults)
    assert min(statuses[200], statuses[400], statuses[404]) > 10, statuses
