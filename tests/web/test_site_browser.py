# ruff: noqa: F811
import csv
import io
import json
import socket

import pytest
from filelock import FileLock

from semanno.workspace.writer import LOCK
from tests.graph.samples import FIELD
from tests.web.browser import browser, downloaded, look, page, press  # noqa: F401

SECRET = "a secret of some length"
MARKUP = "<img src=x onerror=alert(1)>"
BIRDS = f"label,broader\nbirds,\nowls,birds\nbarn owls,owls\ngulls {MARKUP},birds\n"
THEMES = {
    "Farming": ("wheat harvest", "soil and fertiliser", "irrigating rice", "cattle pasture"),
    f"Space {MARKUP}": ("galaxy redshift", "orbit of comets", "stars and telescopes", "planet atmospheres"),
}


@pytest.fixture(scope="module")
def site(serving):
    with serving() as served:
        yield served


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def annotate(page, text):
    page.get_by_label("Title and abstract").fill(text)
    press(page, "Annotate")


def test_a_pasted_text_by_keyboard_from_evidence_to_the_collection(page, site):
    url, workspace = site
    page.goto(url)
    press(page, "Annotate", within=page.get_by_label("Site"))
    look(page, "annotate")
    press(page, "Annotate")
    assert "Paste a text or choose files" in look(page, "annotate-empty")
    page.get_by_label("Title and abstract").focus()
    page.keyboard.type("🦉 Linked data & <b bold\nWe use ontology matching to publish linked data.")
    page.get_by_role("button", name="Annotate").focus()
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.wait_for_url("**/results?*", timeout=120_000)
    text = look(page, "annotate-results")
    assert "🦉 Linked data & <b bold" in text
    topic = page.locator("[data-topic]", has=page.get_by_role("link", name="linked data"))
    assert topic.locator("small").last.inner_text() == "Named as “Linked data”"
    topic.get_by_role("link").focus()
    assert {"Linked data", "linked data"} <= set(page.locator("mark.picked").all_inner_texts())
    for option in page.locator("option").all():
        page.get_by_label("Format").select_option(option.get_attribute("value"))
        assert "linked data" in downloaded(page).lower()
    before = workspace.counts().papers
    press(page, "Add to the collection")
    assert "Added 1 paper," in look(page, "annotate-added")
    assert workspace.counts().papers == before + 1


def test_a_dropped_sheet_comes_back_with_topics_and_its_faults_are_told(page, site):
    page.goto(f"{site[0]}annotate")
    rows = "".join(f"Neural networks {n},We train neural networks.,A{n}\n" for n in range(12))
    dropped = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'mine.csv')); return d }",
        f"title,abstract,shelf\n{rows},,B1\n",
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    press(page, "Annotate")
    text = look(page, "annotate-sheet")
    assert "Topics of 12 papers" in text
    assert "Skipped 1 record:\nmine.csv, " in text
    first, *others = csv.DictReader(io.StringIO(downloaded(page).lstrip("\ufeff")))
    assert (first["shelf"], len(others)) == ("A0", 12)
    assert "neural networks" in first["Topics"].lower()
    press(page, "Next")
    assert page.locator("article").count() == 2
    page.get_by_label("Words of a title").fill("networks 11")
    press(page, "Find")
    assert page.locator("article h2").all_inner_texts() == ["Neural networks 11"]


def test_a_vocabulary_from_upload_through_rules_to_removal(page, site):
    url, workspace = site
    page.goto(f"{url}vocabularies")
    look(page, "vocabularies")
    page.get_by_label("Name").fill("birds")
    page.get_by_label("File").set_input_files(file("birds.csv", BIRDS))
    press(page, "Upload")
    assert "Concepts in birds: 4." in look(page, "vocabulary")
    page.locator(".concepts").get_by_role("link", name="birds").click()
    press(page, "owls")
    page.get_by_label("A synonym").fill("night hunters")
    press(page, "Add the synonym")
    assert "owls, night hunters" in look(page, "concept")

    page.goto(f"{url}annotate?vocab=birds")
    annotate(page, "Night hunters of the moor\nWe count night hunters.")
    assert "owls main\nIn birds\nNamed as “Night hunters”" in page.inner_text(".suggested")
    press(page, "owls")
    press(page, "Exclude its whole branch")
    assert "Exclude the branch" in look(page, "vocabulary-rules")
    assert len(workspace.vocabularies.get("birds")) == 2
    press(page, "Undo exclude-branch")
    page.get_by_label("Find a concept").fill("BARN")
    press(page, "Find")
    assert page.inner_text(".concepts").split() == ["barn", "owls", "In", "birds", "›", "owls"]
    page.get_by_text("Remove it", exact=True).click()
    press(page, "Remove it for good")
    assert "birds" not in workspace.vocabularies.names()


def test_categories_from_a_folder_to_their_matrix_and_a_sorted_paper(page, site, tmp_path):
    url, workspace = site
    for label, themes in zip(("Farming", "Space"), THEMES.values(), strict=True):
        (tmp_path / label).mkdir()
        for theme in themes:
            (tmp_path / label / f"{theme}.txt").write_text(f"On {theme}\n\nWe study {theme} closely.")
    page.goto(f"{url}categories")
    assert "There are none yet" in look(page, "categories-empty")
    page.get_by_label("Name").first.fill("themes")
    page.get_by_label("Or a folder").set_input_files(tmp_path)
    press(page, "Train")
    assert "Learnt 2 categories from 8 papers" in page.inner_text("main")

    rows = [f"{a},{a} and {b},{label}" for label, some in THEMES.items() for a in some for b in some]
    page.get_by_text("Train it again").click()
    page.get_by_label("Labelled papers").set_input_files(
        file("a.csv", "\n".join(["title,abstract,categories", *rows]))
    )
    press(page, "Train")
    page.goto(f"{url}categories/themes")
    assert MARKUP in look(page, "classifier")
    assert page.locator(".matrix .right").all_inner_texts() == ["16", "16"]
    press(page, "Sort papers with it")
    annotate(page, "Comets seen through telescopes")
    assert f"Space {MARKUP}" in look(page, "annotate-categories")
    page.goto(f"{url}categories")
    press(page, "themes")
    page.get_by_text("Remove it", exact=True).click()
    press(page, "Remove it for good")
    assert workspace.classifiers() == []


def test_the_editor_runs_links_shares_and_points_at_errors(page, site):
    def run(query):
        page.get_by_label("Query", exact=True).fill(query)
        with page.expect_navigation():
            page.keyboard.press("Control+Enter")

    def download(name):
        with page.expect_download() as started:
            page.get_by_role("link", name=name, exact=True).click()
        return started.value.path().read_text(encoding="utf-8-sig")

    page.goto(f"{site[0]}sparql")
    look(page, "sparql")
    press(page, "A paper's authors in order")
    assert "Bo Linden" in look(page, "sparql-example")
    assert page.input_value("textarea").startswith("PREFIX ")
    run("SELECT * {\n  ?s ?p ?o .\n  ?s ?p }")
    assert "Line 3" in look(page, "sparql-error")
    run(f'SELECT * {{ ?p sioc:topic ?t ; bibo:doi [] BIND("=1+{MARKUP}" AS ?text) }} LIMIT 1')
    page.goto(page.get_by_role("link", name="Link to this query").get_attribute("href"))
    assert MARKUP in look(page, "sparql-results")
    assert f"'=1+{MARKUP}" in download("CSV")
    assert len(json.loads(download("JSON"))["results"]["bindings"]) == 1
    assert page.locator('.results a[href^="/topic?iri="]').count() == 1
    press(page, "paper/")
    assert "winter wheat" in page.inner_text("h1")
    page.go_back()
    run(f"DESCRIBE <{FIELD}scheme> ?p {{ ?p bibo:doi [] }}")
    assert "winter wheat" in download("Turtle")


def test_in_public_a_visitor_annotates_and_the_owner_signs_in_to_add(page, serving):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public = f"http://localhost:{port}/library/"
    with serving("--port", str(port), "--public-url", public, secret=SECRET) as (_, workspace):
        page.goto(f"{public}nowhere")
        assert "That did not work" in look(page, "not-found")
        press(page, "Annotate", within=page.get_by_label("Site"))
        annotate(page, "Linked data for everyone")
        assert not page.get_by_role("button", name="Add to the collection").count()
        results = page.url
        press(page, "linked data")
        press(page, "Sign in")
        page.keyboard.type(SECRET)
        press(page, "Sign in")
        assert "Add the synonym" in look(page, "concept-signed-in")
        page.goto(results)
        press(page, "Add to the collection")
        assert workspace.counts().papers == 4


def test_a_job_that_waits_shows_its_progress_and_leads_on_by_itself(page, site):
    url, workspace = site
    page.goto(f"{url}annotate")
    annotate(page, "Linked data that waits for another writer")
    with FileLock(workspace.folder / LOCK):
        page.get_by_role("button", name="Add to the collection").click()
        page.wait_for_url("**/progress")
        assert "Adding to the collection" in look(page, "progress")
    page.wait_for_url("**/annotate/?*")
    assert "Added 1 paper," in page.inner_text("main")
