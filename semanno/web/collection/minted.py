"""What a browser gets at a minted IRI."""

from collections.abc import Callable

from flask import redirect, render_template
from werkzeug import Response

from semanno.web.collection.links import page_of
from semanno.web.collection.paper import paper_page, place_of_part
from semanno.web.collection.people import person_page
from semanno.web.collection.reading import exploring
from semanno.web.collection.topics import venue_page
from semanno.web.formats import varying
from semanno.workspace.exploring import Explorer


def _run_page(explorer: Explorer, name: str) -> str | None:
    if (run := explorer.catalogue.runs().get(name)) is None:
        return None
    total = explorer.catalogue.value("SELECT count(*) FROM annotation WHERE run = ?", name)
    return render_template("collection/run.html", run=run, total=total)


_PAGES: dict[str, Callable[[Explorer, str], str | None]] = {
    "paper": paper_page,
    "person": person_page,
    "venue": venue_page,
    "run": _run_page,
}


def minted_page(kind: str, path: str) -> Response | None:
    """An authorship, annotation or correction leads to its place on the paper's page."""
    name, _, part = path.partition("/")
    with exploring() as explorer:
        if not part:
            page = _PAGES[kind](explorer, name)
            return varying(page, "text/html") if page else None
        if kind == "paper" and (place := place_of_part(explorer, name, part)):
            response = redirect(f"{page_of(kind, name)}#{place}", 303)
            response.vary.add("Accept")
            return response
    return None
