import csv
import gc
import io
import json
import threading
import tracemalloc
import zipfile

import pytest

from semanno.annotate import Annotator
from semanno.annotate.formats import WRITERS
from semanno.annotate.together import annotate_together
from semanno.papers import Paper
from semanno.parallel import Workers
from semanno.web import tasks
from semanno.web.annotated import Annotated
from semanno.web.spool import Spool, scratch_file
from semanno.workspace import Workspace
from tests.graph.samples import CROPS, PAPERS, small_annotator
from tests.web.test_review_access import PUBLIC, SECRET, app_in, finish, finish_jobs


@pytest.fixture
def client(tmp_path):
    return app_in(tmp_path).test_client()


def annotate(client, content, name):
    return client.post("/annotate/", data={"vocab": "fields", "files": (io.BytesIO(content), name)})


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return out.getvalue()


@pytest.mark.parametrize("form", WRITERS)
def test_kept_results_are_written_as_fresh_ones_are(form):
    annotators, kept, fresh = [small_annotator(), small_annotator(CROPS)], io.BytesIO(), io.BytesIO()
    Annotated(Spool(Paper, PAPERS), annotators, [], None, Workers(1)).write(
        form, kept, base="http://localhost/"
    )
    WRITERS[form](annotate_together(annotators, PAPERS), fresh)
    assert kept.getvalue() == fresh.getvalue()


def test_kept_results_take_little_memory(client, monkeypatch):
    monkeypatch.setattr("semanno.parallel.workers._ALONE_SECONDS", 600)  # Imports would count.
    rows = (f"Paper {number},{'Linked data on neural networks. ' * 40}\n" for number in range(1500))
    content = f"title,abstract\n{''.join(rows)}".encode()
    finish(client, annotate(client, content[:3000], "first.csv"))
    tracemalloc.start()
    try:
        assert "Topics of 1,500 papers" in finish(client, annotate(client, content, "many.csv"))
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held < len(content) / 2


def test_a_download_leaves_memory_while_it_is_written():
    tracemalloc.start()
    try:
        with scratch_file() as out:
            out.writelines(b"x" * 1000 for _ in range(10_000))
        assert tracemalloc.get_traced_memory()[1] < 3 << 20
    finally:
        tracemalloc.stop()


def test_a_fifth_job_is_refused_while_four_run(client, monkeypatch):
    may_end = threading.Event()
    monkeypatch.setattr(tasks, "_SECONDS_AWAITED", 0)
    monkeypatch.setattr("semanno.web.annotating.only_sheet", lambda _: may_end.wait() and None)
    sent = [annotate(client, b"title\nLinked data\n", "a.csv") for _ in range(5)]
    may_end.set()
    finish_jobs()
    assert [each.status_code for each in sent] == [303] * 4 + [503]


def test_a_sheet_comes_back_with_each_rows_topics_and_nothing_is_annotated_twice(client, monkeypatch):
    sent = annotate(client, b"title,year\nLinked data,2020\n,2021\n\nNeural networks,2022\n", "mine.csv")
    finish_jobs()
    results = client.get(sent.location, follow_redirects=True).request.query_string.decode()
    monkeypatch.setattr(Annotator, "stream", None)
    rows = csv.DictReader(io.StringIO(client.get(f"/annotate/download?{results}&format=sheet").text))
    best = {row["year"]: (row["Topics"] or "").split(";")[0] for row in rows}
    assert (best["2020"], best["2021"], best["2022"]) == ("linked data", "", "neural networks")


def test_the_oldest_results_make_room(client, monkeypatch):
    monkeypatch.setattr(tasks, "_BYTES_KEPT", 1)
    sent = []
    for _ in range(3):
        sent.append(annotate(client, b"title\nLinked data\n", "a.csv"))
        finish_jobs()
    assert ["no longer holds" in finish(client, each) for each in sent] == [True, False, False]


def test_a_long_array_is_added_whole_or_not_at_all(client, tmp_path):
    records = [{"id": number, "title": f"Linked data {number}", "note": "é" * 400_000} for number in range(4)]
    body = json.dumps(records, ensure_ascii=False).encode()
    for broken in (body[:-1], body[:-9] + b'\xff"}]', body[:-1] + b",7]", b"", b"{}"):
        assert client.post("/api/papers", data=broken, content_type="application/json").status_code == 400
    assert Workspace(tmp_path).counts().papers == 0
    assert client.post("/api/papers", data=body, content_type="application/json").json["added"] == 4


def test_a_visitors_bad_records_count_towards_the_limit(tmp_path):
    client = app_in(tmp_path, public_url=PUBLIC, secret=SECRET).test_client()
    page = finish(client, annotate(client, zipped({"a.jsonl": "{}\n" * 1_000_000}), "a.zip"))
    assert "A visitor may annotate 1,000 papers" in page


def test_the_first_problems_show_and_the_rest_are_counted(client):
    page = finish(client, annotate(client, b'{"title": "Moss"}\n' + b"{}\n" * 250, "a.jsonl"))
    assert ("Skipped 250 records" in page, page.count("a.jsonl"), "and 150 more" in page) == (True, 100, True)


def test_too_many_files_are_refused_as_such(client):
    part = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\n\r\n'
    answer = client.post(
        "/annotate/", data=part * 10_001 + b"--b--", content_type="multipart/form-data; boundary=b"
    )
    assert (answer.status_code, "10,000 files" in answer.text) == (413, True)
