"""A real browser. To use it: `from tests.web.browser import browser, look, page, press`."""

import os
import shutil
from pathlib import Path

import pytest

_QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH.")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=_QUIET)


@pytest.fixture
def page(browser):
    """The test fails if a script does, if the security policy refuses anything, or if a request leaves."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: _is_local(sent.url) or faults.append(sent.url))
        yield page
    assert not faults


def press(page, name, *, within=None):
    """A button or link. It returns once any job that this starts has ended."""
    scope = within or page
    with page.expect_navigation():
        found = scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name))
        in_content = found.and_(page.locator("main *"))
        (in_content if in_content.count() else found).first.click()
    page.wait_for_url(lambda url: not url.endswith("/progress"), timeout=120_000)


def look(page, name):
    """The page's text, once it fits a phone and passes axe. Set SCREENSHOTS to a folder to get pictures."""
    assert fits_a_phone(page), name
    assert not serious_findings(page), name
    if folder := os.environ.get("SCREENSHOTS"):
        wide = page.viewport_size
        for size, suffix in ((PHONE, "narrow"), (wide, "wide")):
            page.set_viewport_size(size)
            page.screenshot(path=Path(folder, f"{name}-{suffix}.png"), full_page=True)
    return page.inner_text("main")


def downloaded(page, button="Download"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def serious_findings(page):
    """What axe-core, the accessibility checker, rates serious or critical."""
    from axe_playwright_python.sync_playwright import Axe

    return [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def fits_a_phone(page):
    before = page.viewport_size
    page.set_viewport_size(PHONE)
    fits = page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.set_viewport_size(before)
    return fits


def _is_local(url):
    return url.startswith(("http://localhost:", "http://127.0.0.1:"))
