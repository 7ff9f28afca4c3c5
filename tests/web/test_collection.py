import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import RdfFormat

from semanno.papers import Author, Paper
from semanno.web import create_app
from semanno.web.collection.charts import tiles
from semanno.web.settings import ServerSettings
from semanno.workspace import Workspace
from tests.graph.samples import FIELD, PAPERS, column, loaded, select, small_annotator
from tests.web.browser import browser, look, page, press  # noqa: F401
from tests.workspace.test_vocabularies import classifier

HTML = {"Accept": "text/html"}
MARKUP = "<img src=x onerror=alert(1)>"
SECRET = "a secret of some length"


def client_of(folder, papers=PAPERS, **settings):
    workspace = Workspace(folder)
    workspace.add(papers, annotator=small_annotator())
    app = create_app(workspace, ServerSettings(**settings), annotator=small_annotator())
    return app.test_client(), workspace


def path_of(workspace, pattern):
    [iri] = column(workspace, f"SELECT ?it {{ ?it {pattern} }}")
    return "/" + iri.removeprefix(workspace.settings().base)


def test_a_long_list_keeps_its_filters_from_page_to_page(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.add([Paper(id=str(n), title=f"Moss {n}") for n in range(21)], annotator=small_annotator())
    client = create_app(workspace, annotator=small_annotator()).test_client()
    assert 'href="?q=moss&amp;page=2"' in client.get("/papers?q=moss").text
    last = client.get("/papers?q=moss&page=9").text
    assert (last.count('class="title"'), "Page 2 of 2" in last) == (1, True)


def test_exploring_in_a_browser(url, page):  # noqa: F811
    page.goto(url)
    assert "Topic map" in look(page, "overview")
    press(page, "semantic web")
    assert re.search(r"Experts\s+Ada Quill", look(page, "topic"))
    press(page, "Search all 2 papers")
    page.get_by_label("Words to find").fill("wheat")
    press(page, "Search")
    assert "1 paper" in look(page, "papers")
    page.get_by_role("checkbox").uncheck()
    page.get_by_label("Words to find").fill("unheard")
    press(page, "Search")
    assert "No paper matches" in look(page, "no-papers")
    page.go_back()
    press(page, "Publishing linked data")
    assert re.search(r"Similar papers\s+Query optimization", look(page, "paper"))
    assert "linked data" in page.locator("h1 mark").all_inner_texts()
    press(page, "The model and settings")
    assert "ranked" in look(page, "run")
    page.go_back()
    press(page, "Journal of Invented Results")
    assert "linked data" in look(page, "venue")
    press(page, "Bo Linden")
    assert "FOAF file" in look(page, "person")
    with page.expect_navigation():
        page.locator(".network a", has_text="Cy Marsh").press("Enter")
    assert page.inner_text("h1") == "Cy Marsh"


def test_correcting_in_a_browser(serving, page):  # noqa: F811
    with serving() as (url, workspace):
        page.goto(url + path_of(workspace, "dcterms:identifier 'neural'")[1:])
        page.get_by_label("Your name").fill("Ada")
        press(page, "Reject neural networks")
        assert "Rejected by Ada" in look(page, "corrected")
        press(page, "Undo neural networks")
        field = page.get_by_label("Add a topic")
        field.fill("sys")
        page.wait_for_selector("option[value='database systems']", state="attached")
        press(page, "Add")
        assert "no concept 'sys'" in look(page, "unknown-topic")
        field.fill("database systems")
        press(page, "Add")
        assert column(workspace, "SELECT ?verdict { [] semanno:verdict ?verdict }") == ["added"]

        page.goto(url + "check")
        assert "3 papers to check" in look(page, "queue")
        press(page, "Skip this paper")
        press(page, "Reject")
        press(page, "Accept the rest")
        press(page, "Accept the rest")
        press(page, "Go back to the 1 paper")
        press(page, "Accept the rest")
        assert "Every topic has been checked" in look(page, "queue-done")
        assert len(page.request.get(url + "check/training.jsonl").text().splitlines()) == 3


def test_an_empty_collection_says_what_to_do(tmp_path):
    client, _ = client_of(tmp_path, [])
    for path in ("/", "/papers", "/papers?q=a&author=b", "/check"):
        assert "semanno add FILE" in client.get(path, headers=HTML).text
    assert client.get("/complete?q=a").json == []
    assert client.get("/topic?iri=x").status_code == 404


def test_markup_stays_text_and_odd_papers_have_pages(tmp_path):
    authors = (Author(MARKUP), Author(f"{MARKUP} Jr"))
    odd = Paper(
        id="odd",
        title=f"Linked data {MARKUP}",
        abstract=MARKUP,
        keywords=(MARKUP,),
        venue=MARKUP,
        authors=authors,
        year=1,
    )
    client, workspace = client_of(tmp_path, [*PAPERS, odd, Paper(id="bare", abstract="Nothing")])
    workspace.correct("odd", accept="linked data", by=MARKUP)
    minted = column(workspace, "SELECT ?it { ?it a [] FILTER STRSTARTS(STR(?it), 'http://localhost') }")
    paths = [iri.removeprefix("http://localhost:8000") for iri in minted]
    for path in [*paths, "/", "/check", f"/papers?q={MARKUP}&author={MARKUP}", f"/topic?iri={FIELD}web"]:
        response = client.get(path, headers=HTML, follow_redirects=True)
        assert (response.status_code, "<img" in response.text) == (200, False), path
    for path in (f"{paths[0]}/author/9", "/paper/x/topic/y", "/run/x", "/venue/x", "/person/x"):
        assert client.get(path, headers=HTML).status_code == 404
    for query in (f"topic={MARKUP}", "since=last+year", "until=99999999999"):
        response = client.get(f"/papers?{query}", headers=HTML)
        assert (response.status_code, "<img" in response.text) == (400, False)
    for path in ("/papers?page=-1", "/papers?page=x", f"/papers?page={10**30}", f"/check?skip={10**30}"):
        assert client.get(path, headers=HTML).status_code == 200


def test_in_public_abstracts_are_withheld_and_only_the_owner_corrects(tmp_path):
    client, workspace = client_of(tmp_path, public_url="https://example.org/", secret=SECRET)
    paper = path_of(workspace, "dcterms:identifier 'linked'")
    shown = client.get(paper, headers=HTML).text
    assert not any(word in shown for word in ("zeppelin", "<mark", "Accept"))
    assert "No paper matches" in client.get("/papers?q=zeppelin").text
    form = {"accept": "linked data"}
    refused = [client.post(paper, data=form), client.get("/check"), client.get("/check/training.jsonl")]
    assert [response.status_code for response in refused] == [401] * 3
    assert client.post(paper, data=form, headers={"Authorization": f"Bearer {SECRET}"}).status_code == 303


def test_categories_are_browsed_and_corrected_as_topics_are(tmp_path):
    client, workspace = client_of(tmp_path)
    workspace.save_classifier("tracks", classifier("Semantic web", "Deep learning"))
    workspace.add(PAPERS, annotator=small_annotator(), categories=["tracks"])
    [track] = client.get("/complete?vocab=tracks&q=deep").json
    paper = path_of(workspace, "dcterms:identifier 'linked'")
    shown = client.post(
        paper, data={"accept": "deep learning", "vocab": "tracks"}, headers=HTML, follow_redirects=True
    )
    assert "Added on" in shown.text
    assert paper in client.get("/topic", query_string={"iri": track["iri"]}).text
    workspace.save_classifier("tracks", classifier("Semantic web", "Gardening"))
    assert "Added on" not in client.get(paper, headers=HTML).text
    assert workspace.validate() == []


def test_completion_and_the_foaf_file(tmp_path):
    client, workspace = client_of(tmp_path)
    assert client.get("/complete?vocab=fields&q=Lin").json == [
        {"iri": FIELD + "linked", "label": "linked data"}
    ]
    assert [each["label"] for each in client.get("/complete?q=data").json] == [
        "database systems",
        "linked data",
    ]
    assert client.get("/complete?vocab=climate&q=气候").json
    assert client.get("/complete?vocab=other&q=a").status_code == 404
    foaf = loaded(
        client.get(path_of(workspace, "foaf:name 'Bo Linden'") + "/foaf.rdf").data, RdfFormat.RDF_XML
    )
    known = select(foaf, "SELECT ?name { [] foaf:primaryTopic/foaf:knows/foaf:name ?name }")
    assert known == [("Ada Quill",), ("Cy Marsh",)]


@given(st.lists(st.integers(1, 10**5), min_size=1, max_size=12))
def test_a_tile_has_its_share_of_the_map(sizes):
    areas = [box.width * box.height / 100**2 for box in tiles(sizes, 1)]
    assert areas == pytest.approx([size / sum(sizes) for size in sizes])
