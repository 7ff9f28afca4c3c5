# ruff: noqa: F811
import csv
import socket
import threading

import pytest

from tests.review.systems import SYSTEMS, written
from tests.review.test_publications import dblp_stand_in
from tests.web.browser import browser, downloaded, look, page, press  # noqa: F401

SECRET = "a secret of some length"
DBLP_MAY_ANSWER = threading.Event()


def pairs(page, button="Download"):
    press(page, "5. Download")
    page.get_by_label("Ids and scores").check()
    return {(row["paper"], row["reviewer"]) for row in csv.DictReader(downloaded(page, button).splitlines())}


@pytest.fixture(scope="module")
def site(serving):
    with dblp_stand_in(DBLP_MAY_ANSWER) as (endpoint, _), pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEMANNO_DBLP_ENDPOINT", endpoint)
        with serving() as served:
            yield served


def test_the_example_from_one_click_to_deletion(page, site):
    url, workspace = site
    page.goto(url)
    look(page, "home")
    press(page, "Review")
    look(page, "index")
    press(page, "Load the example")
    assert "only bids guide what they get: Otto Brandt" in look(page, "check")
    press(page, "Someone else")
    page.get_by_role("button", name="Fetch from dblp").click()
    page.wait_for_url("**/progress")
    assert "Fetching publications" in look(page, "progress")
    DBLP_MAY_ANSWER.set()
    page.wait_for_url("**/check")
    assert "past co-authors are not known: Noa Adler." in page.inner_text("main")
    assert "Wei Zhou 0002" in page.inner_text("main")
    for name in ("submissions", "reviewers", "conflicts"):
        press(page, "2. Check")
        press(page, name, within=page.locator(".counts"))
        look(page, name)
    press(page, "Dismiss", within=page.get_by_role("row").filter(has_text="Same domain: elmford.example"))
    assert "dismissed" in page.inner_text("main")

    press(page, "3. Rules")
    page.get_by_label("At most").fill("2")
    press(page, "Run")
    assert "A maximum load of 5 would be enough" in look(page, "rules")
    page.get_by_label("At most").fill("")
    page.get_by_label("No two reviewers review").check()
    press(page, "Run")
    assert "quantum computing" in look(page, "result")

    press(page, "10. Tracking Birds")
    assert "Multi-Object Tracking in Crowded Video" in look(page, "paper")
    press(page, "Lock Kaito Mori")
    press(page, "Forbid Farah Noor")
    press(page, "Swap in")
    newcomer = page.get_by_role("status").inner_text().partition(" now reviews paper 10")[0]
    press(page, "4. Review")
    press(page, "Run again")
    panel = page.get_by_role("row").filter(has_text="Tracking Birds").inner_text()
    assert ("Kaito Mori" in panel, newcomer in panel, "Farah Noor" in panel) == (True, True, False)

    before = pairs(page)
    assert len(before) == 54
    assert ("12", "bo@south.example") not in before
    look(page, "download")
    press(page, "4. Review")
    press(page, "Each reviewer")
    press(page, "Bo Lind drops out")
    look(page, "loads")
    assert before - pairs(page) == {pair for pair in before if pair[1] == "bo@south.example"}

    press(page, "2. Check")
    press(page, "Suggest reviewers")
    page.get_by_label("Title and abstract").fill("Fuzzing web browsers to find <b>malware</b>")
    press(page, "Suggest")
    look(page, "suggest")
    assert "Eli Marsh" in page.get_by_role("row").nth(1).inner_text()

    press(page, "1. Files")
    look(page, "files")
    [folder] = (workspace.folder / "conferences").iterdir()
    assert list((folder / "vectors").iterdir())
    others = (file for file in workspace.folder.rglob("*") if file.is_file() and folder not in file.parents)
    assert not any(b"Tracking Birds" in file.read_bytes() for file in others)
    page.get_by_text("Delete this conference").click()
    press(page, "Delete everything")
    assert not list(folder.parent.iterdir())


def test_a_chair_does_not_see_who_reviews_their_conflicts(page, site):
    page.goto(site[0] + "review")
    press(page, "Load the example")
    press(page, "3. Rules")
    page.get_by_label("Your name").fill("ida berg")
    press(page, "Run")
    assert "Ontology Matching" not in look(page, "result-of-chair")
    page.goto(page.url.replace("result", "paper?id=6"))
    assert "for a co-chair to see" in look(page, "failure")
    press(page, "This conference")
    assert "6" not in {paper for paper, _ in pairs(page)}
    assert [paper for paper, _ in pairs(page, "Download the co-chair's file")] == ["6"] * 3
    press(page, "1. Files")
    page.get_by_text("Delete this conference").click()
    press(page, "Delete everything")


def test_in_public_from_signing_in_to_hotcrps_upload(page, serving, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    public = f"http://localhost:{port}/"
    with serving("--port", str(port), "--public-url", public, secret=SECRET):
        page.goto(public + "review/")
        look(page, "sign-in")
        page.keyboard.type(SECRET)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.get_by_label("Name").fill("<i>Moss</i> 2030")
        press(page, "Start")
        files = written(tmp_path / "files", SYSTEMS["hotcrp"] | {"broken.json": '[{"pid": '})
        page.locator("input[type=file]").set_input_files(list(files.iterdir()))
        press(page, "Upload")
        text = look(page, "uploaded")
        assert "<i>Moss</i> 2030" in text
        assert "1 file could not be read in full: broken.json" in text
        press(page, "3. Rules")
        page.get_by_label("Reviews of each paper").fill("1")
        press(page, "Run")
        press(page, "Next: download")
        assert (
            downloaded(page) == "paper,action,email\n1,primary,ravi@yew.example\n2,primary,mia@fir.example\n"
        )
        result = page.url
        press(page, "Sign out")
        assert page.goto(result).status == 401
