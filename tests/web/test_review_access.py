import io
import re
import threading

import pytest

from semanno.web import create_app
from semanno.web.jobs import THREAD_NAME
from semanno.web.settings import ServerSettings
from semanno.workspace import Workspace
from tests.graph.samples import small_annotator

SECRET = "a secret of some length"
PUBLIC = "https://example.org/papers/"
FILES = {
    "papers.csv": "id,title\n1,Hushed moss\n2,Tides\n3,Ferns",
    "pc.csv": "id,name\na,Al Fry\nb,Jo Kay\nc,Mia Öst",
    "scores.csv": "paper,reviewer,score\n1,a,1\n2,b,1\n3,c,1",
}


def app_in(folder, **settings):
    return create_app(Workspace(folder), ServerSettings(**settings), annotator=small_annotator())


def upload(client, here, files):
    sent = [(io.BytesIO(text.encode()), name) for name, text in files.items()]
    return client.post(here + "upload", data={"files": sent}, follow_redirects=True)


def finish_jobs():
    for thread in threading.enumerate():
        if thread.name == THREAD_NAME:
            thread.join()


def finish(client, response):
    """Follow redirects, and wait for the job."""
    finish_jobs()
    return client.get(response.location, follow_redirects=True).text


@pytest.fixture
def assigned(tmp_path):
    client = app_in(tmp_path).test_client()
    here = client.post("/review/", data={"name": "Test"}).location
    upload(client, here, FILES)
    finish(client, client.post(here + "rules", data={"per_paper": "1", "run": ""}))
    return client, here


def test_in_public_every_page_needs_the_secret_and_none_is_shared_or_cached(tmp_path):
    app = app_in(tmp_path, public_url=PUBLIC, secret=SECRET)
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/review")]
    assert len(rules) >= 20
    for rule in rules:
        for method in rule.methods:
            response = app.test_client().open(rule.rule.replace("<key>", "0" * 16), method=method)
            assert response.status_code == 401
            assert response.headers["Cache-Control"] == "no-store"
            assert "Access-Control-Allow-Origin" not in response.headers
    for token, status in ((SECRET, 200), ("wrong", 401)):
        assert (
            app.test_client().get("/review/", headers={"Authorization": f"Bearer {token}"}).status_code
            == status
        )


def test_without_a_secret_nobody_gets_in(tmp_path):
    client = app_in(tmp_path, public_url=PUBLIC).test_client()
    assert client.post("/sign-in", data={"secret": ""}).status_code == 403
    assert "/review" not in client.get("/").text


def test_the_cookie_is_safe_and_a_form_needs_its_token(tmp_path):
    client = app_in(tmp_path, public_url=PUBLIC, secret=SECRET).test_client(use_cookies=False)
    cookie = client.post("/sign-in", data={"secret": SECRET}).headers["Set-Cookie"]
    assert set(cookie.split("; ")[1:]) == {"Secure", "HttpOnly", "Path=/papers", "SameSite=Strict"}
    headers = {"Cookie": cookie.partition(";")[0]}
    token = re.search(r'name="token" value="(.*?)"', client.get("/review/", headers=headers).text)[1]

    def status(origin, **data):
        return client.post("/review/", data=data, headers=headers | {"Origin": origin}).status_code

    assert status("https://example.org") == 403
    assert status("https://other.example", token=token) == 403
    assert status("https://example.org", token=token) == 303


def test_work_outlasts_a_restart_and_a_new_conflict_is_never_downloaded(assigned, tmp_path):
    _, here = assigned
    client = app_in(tmp_path).test_client()

    def download():
        return client.post(here + "download", data={"format": "csv"}, follow_redirects=True).text

    assert download().split()[1:] == ["1,a,1.0", "2,b,1.0", "3,c,1.0"]
    upload(client, here, {"conflicts.csv": "paper,reviewer\n1,Al Fry"})
    assert "no longer fits" in download()
    finish(client, client.post(here + "run", data={"top_up": ""}))
    first, *others = download().split()[1:]
    assert first in ("1,b,0.0", "1,c,0.0")
    assert others == ["2,b,1.0", "3,c,1.0"]


def test_deleting_stops_a_running_job_and_leaves_nothing(assigned, tmp_path, monkeypatch):
    def fetch_for_ever(_reviewers, on_progress):
        while True:
            on_progress(1, 2)

    monkeypatch.setattr("semanno.web.review.checking.fetch_publications", fetch_for_ever)
    client, here = assigned
    client.post(here + "dblp")
    assert client.get(here + "result").location == here + "progress"
    assert "Your conferences" not in finish(client, client.post(here + "delete"))
    assert not list((tmp_path / "conferences").iterdir())


def test_a_mistake_in_the_rules_keeps_what_was_typed(assigned):
    client, here = assigned
    response = client.post(here + "rules", data={"min_load": "7", "max_load": "2"})
    assert response.status_code == 400
    assert "The minimum load, 7, is above the maximum, 2" in response.text
    assert 'name="min_load" value="7"' in response.text


def test_an_unforeseen_error_logs_no_submission(assigned, monkeypatch, caplog):
    def fail(matching, _assignment):
        raise KeyError(matching.conference.submissions[0].title)

    monkeypatch.setattr("semanno.review.Matching.holds", fail)
    client, here = assigned
    assert client.get(here + "result").status_code == 500
    assert "KeyError" in caplog.text
    assert "Hushed" not in caplog.text


def test_a_pair_that_had_no_score_is_named(tmp_path):
    client = app_in(tmp_path).test_client()
    here = client.post("/review/", data={"name": "Test"}).location
    upload(client, here, FILES | {"scores.csv": "paper,reviewer,score\n1,a,1\n2,b,1\n3,b,1"})
    page = finish(client, client.post(here + "rules", data={"per_paper": "1", "max_load": "1", "run": ""}))
    notice = re.search(r'id="unscored".*?</div>', page, re.DOTALL)[0]
    assert notice.count("<li>") == 1
    assert "Mia Öst" in notice
    assert "no score" in client.get(re.search(r'href="([^"]+)"', notice)[1]).text
