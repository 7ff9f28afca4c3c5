import hashlib
import io
import itertools
import threading
from contextlib import suppress
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semanno.annotate import Evidence, Topic
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.progress import tracked, watched
from semanno.vocabulary import RELEASES, Concept, Label, Scheme, Vocabulary
from semanno.web.hierarchy import lineage
from semanno.web.highlighting import highlighted
from semanno.workspace import Workspace
from tests.graph.samples import PAPERS, column, small_annotator
from tests.web.test_large_jobs import zipped
from tests.web.test_review_access import PUBLIC, SECRET, app_in, finish

OWNER = {"Authorization": f"Bearer {SECRET}"}
NAME = small_annotator().vocabulary.name


def files(**texts):
    return [(io.BytesIO(text.encode()), f"{name}.csv") for name, text in texts.items()]


@pytest.fixture
def client(tmp_path):
    return app_in(tmp_path).test_client()


@pytest.fixture
def public(tmp_path):
    return app_in(tmp_path, public_url=PUBLIC, secret=SECRET)


def test_in_public_only_reading_and_annotating_need_no_owner(public):
    open_to_all = ("annotating.annotate", "sparql.", "annif.", "api.annotate", "api.predict", "tasks.stop")
    client = public.test_client(use_cookies=False)
    cookie = client.post("/sign-in", data={"secret": SECRET}).headers["Set-Cookie"].partition(";")[0]
    for rule in public.url_map.iter_rules():
        if "POST" in rule.methods and not rule.endpoint.startswith(open_to_all):
            path = rule.build(dict.fromkeys(rule.arguments, "paper"))[1]
            assert client.post(path).status_code == 401, path
            if rule.endpoint != "sign_in.enter":
                assert client.post(path, headers={"Cookie": cookie}).status_code == 403, path


@pytest.mark.parametrize("then", ["//other.example", "https://other.example", "/\\other.example\n"])
def test_signing_in_never_leads_to_another_site(public, then):
    response = public.test_client().post("/sign-in", data={"secret": SECRET, "then": then})
    assert response.location.startswith(PUBLIC)


def test_a_classifier_is_the_owners_until_a_stored_paper_uses_it(public, tmp_path):
    client = public.test_client()
    data = {"name": "tracks", "described": "Hushed: wheat and rice\nWeb: linked data"}
    training = client.post("/categories/", data=data, headers=OWNER)
    assert "Hushed" not in finish(client, training)

    def statuses(**options):
        return [
            client.get("/categories/tracks", **options).status_code,
            client.post("/api/categories/TRACKS/predict", json={"text": "Rice"}, **options).status_code,
            client.post("/annotate/", data={"text": "Rice", "categories": "tracks"}, **options).status_code,
        ]

    assert (statuses(), statuses(headers=OWNER)) == ([404] * 3, [200, 200, 303])
    for path in (
        "/api/categories",
        "/categories",
        "/annotate",
        "/vocabularies/x",
        "/api/categories/x/predict",
    ):
        assert "tracks<" not in (text := client.get(path).text)
        assert '"tracks"' not in text
    Workspace(tmp_path).add(PAPERS, annotator=small_annotator(), categories=["tracks"])
    assert statuses() == [200, 200, 303]


def test_the_owners_results_are_closed_and_a_visitors_batch_is_limited(public):
    client = public.test_client()
    response = client.post("/annotate/", data={"text": "Hushed linked data", "vocab": NAME}, headers=OWNER)
    assert "Hushed" not in finish(client, response)
    assert "Hushed" in client.get(response.location, headers=OWNER, follow_redirects=True).text
    many = "title,year\n" + "".join(f"Paper {number},2020\n" for number in range(1001))
    response = client.post("/annotate/", data={"files": files(many=many), "vocab": NAME})
    assert "A visitor may annotate 1,000 papers" in finish(client, response)


def test_a_long_job_shows_its_progress_and_can_be_stopped(client, tmp_path, monkeypatch):
    def fetch_for_ever(*_, **__):
        while True:
            for _ in tracked(range(3), "Downloading", unit="MB"):
                pass

    monkeypatch.setattr("semanno.workspace.vocabularies.fetch_vocabulary", fetch_for_ever)
    here = client.post("/vocabularies/cso/fetch").location
    assert "of 3 MB" in client.get(here).text
    assert client.get(here, headers={"Accept": "application/json"}).json["then"] is None
    assert "Stopped. Nothing was changed." in finish(client, client.post(here.replace("progress", "stop")))


def test_cso_is_fetched_by_its_name(client, tmp_path, monkeypatch):
    rows = "owls;rdfs:label;owls\ngulls;rdfs:label;gulls\nowls;klink:contributesTo;gulls\n"
    monkeypatch.setattr("semanno.vocabulary.releases.cache_folder", lambda _: tmp_path / "cache")
    (tmp_path / "cache").mkdir()
    (tmp_path / "tiny-cso.csv").write_bytes(rows.encode())
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/tiny-cso.csv"
        release = RELEASES["cso"]._replace(url=url, sha256=hashlib.sha256(rows.encode()).hexdigest())
        monkeypatch.setitem(RELEASES, "cso-published", release)
        fetched = finish(client, client.post("/vocabularies/cso-published/fetch"))
        assert "Concepts in cso-published: 2." in fetched
        server.shutdown()
    assert "cannot be fetched by name" in finish(client, client.post("/vocabularies/other/fetch"))


def test_an_upload_replaces_nothing_unasked_and_its_errors_name_no_server_path(client):
    assert (
        client.post("/vocabularies/", data={"name": "CSO", "files": files(a="label\nowls")}).status_code
        == 400
    )
    broken = {"name": "mine", "files": [(io.BytesIO(b"@prefix : <a"), "broken.ttl")]}
    assert 'role="alert">broken.ttl: ' in finish(client, client.post("/vocabularies/", data=broken))
    for sent in (files(a="x") + files(a="y"), [(io.BytesIO(b"x"), "../outside.csv")]):
        assert "Rename it" in client.post("/annotate/", data={"files": sent, "vocab": NAME}).text


def test_a_damaged_conference_can_be_deleted(client, tmp_path):
    here = client.post("/review/", data={"name": "Test"}).location
    [folder] = (tmp_path / "conferences").iterdir()
    for file in folder.glob("*.json"):
        file.write_text("{")
    assert f'action="{here}delete"' in client.get(here).text
    client.post(f"{here}delete")
    assert not folder.exists()


def test_a_program_that_lists_html_first_still_gets_results(client):
    java = {"Accept": "text/html, image/gif, image/jpeg, */*; q=.2"}
    assert client.get("/sparql?query=ASK{}", headers=java).json["boolean"] is True


@given(st.lists(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 5)))))
def test_every_character_is_marked_for_just_the_topics_that_quote_it(spans):
    text = "abcdefghijklmno"
    topics = [Topic("", "", 1, True, [Evidence("title", a, a + n, "") for a, n in some]) for some in spans]
    passages = highlighted(Paper(title=text), topics).title
    found = [(letter, each.topics) for each in passages for letter in each.text]
    assert found == [
        (letter, [place for place, some in enumerate(spans) if any(a <= at < a + n for a, n in some)])
        for at, letter in enumerate(text)
    ]


def test_each_of_very_many_keywords_is_marked_by_its_own_evidence():
    evidence = [Evidence("keywords", 0, 1, "a", index) for index in range(0, 50_000, 2)]
    keywords = highlighted(Paper(keywords=("ab",) * 50_000), [Topic("", "", 1, True, evidence)]).keywords
    assert keywords == [[("a", [0]), ("b", [])], [("ab", [])]] * 25_000


def test_a_lineage_is_the_shortest_and_ends_in_a_circle():
    parents = {"top": (), "mid": ("top",), "low": ("mid", "top"), "a": ("b",), "b": ("a",)}
    concepts = [Concept(name, (Label(name),), broader=above) for name, above in parents.items()]
    vocabulary = Vocabulary("v", Scheme("v", "v"), concepts)
    found = {name: [each.iri for each in lineage(vocabulary, name)] for name in parents}
    assert found == {"top": [], "mid": ["top"], "low": ["top"], "a": ["b"], "b": ["a"]}


def test_stopping_at_any_step_changes_nothing(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.add(PAPERS[:1], annotator=small_annotator())
    for allowed in itertools.count():
        steps = itertools.count()

        def stop(*_, allowed=allowed, steps=steps):
            if next(steps) >= allowed:
                raise SemannoError("Stopped.")

        with suppress(SemannoError), watched(stop):
            workspace.add(PAPERS, annotator=small_annotator())
            break
        assert workspace.counts().papers == len(column(workspace, "SELECT * { ?paper a sioc:Post }")) == 1
    assert allowed > len(PAPERS)


@pytest.mark.parametrize("above", ["", "export/sorted/", "../"])
def test_a_zip_of_category_folders_trains_as_the_folders_do(above, client, tmp_path):
    texts = {"Crops/a.txt": "Winter wheat", "Crops/b.txt": "Paddy rice", "Web/old/c.txt": "Linked data"}
    texts |= {"Web/d.jsonl": "{broken}"}
    content = zipped({above + name: text for name, text in texts.items()} | {"__MACOSX/._a": "x"})
    sent = client.post("/categories/", data={"name": "mine", "files": (io.BytesIO(content), "sorted.zip")})
    page = finish(client, sent)
    assert f"\nsorted.zip/{above}Web/d.jsonl, line 1" in page
    assert Workspace(tmp_path).classifier("mine").sizes == {"Crops": 2, "Web": 1}
