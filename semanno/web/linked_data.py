"""Every minted IRI, by its path, and the description and dump of the whole collection."""

from collections.abc import Callable

from flask import Blueprint, Response, redirect, send_file, url_for
from pyoxigraph import serialize
from werkzeug import Response as BaseResponse
from werkzeug.exceptions import NotFound

from semanno.graph import RDF_FORMATS, void
from semanno.graph.store import StoredGraph, opened
from semanno.graph.terms import PREFIXES, link
from semanno.web.collection.overview import home_page
from semanno.web.collection.paper import paper_page
from semanno.web.collection.people import person_page
from semanno.web.collection.reading import exploring
from semanno.web.collection.topics import venue_page
from semanno.web.formats import HTML, RDF_TYPES, negotiated, preferred, rdf_response, varying
from semanno.web.resource_page import resource_page
from semanno.web.service import service
from semanno.workspace.exploring import Explorer

routes = Blueprint("linked_data", __name__)

_PAGES: dict[str, Callable[[Explorer, str], str | None]] = {
    "paper": paper_page,
    "person": person_page,
    "venue": venue_page,
}


@routes.get("/")
def home() -> Response:
    if negotiated(HTML | RDF_TYPES) != "html":
        return dataset()
    return varying(home_page(), "text/html")


@routes.get("/.well-known/void")
@routes.get("/void")
def dataset() -> Response:
    syntax, settings = negotiated(RDF_TYPES), service().settings
    with service().snapshot() as snapshot, service().workspace.catalogue() as catalogue:
        counts = catalogue.counts()
        description = void.dataset(
            snapshot.settings.base,
            title=settings.title,
            licence=settings.licence,
            endpoint=url_for("sparql.endpoint", _external=True),
            dump=url_for(".dump", _external=True),
            triples=opened(snapshot.generation).size(),
            instances={
                "sioc:Post": counts.papers,
                "foaf:Person": counts.people,
                "sioc:Container": counts.venues,
            },
            schemes=catalogue.schemes(),
        )
    return rdf_response(description, syntax)


@routes.get("/dump.ttl.gz")
def dump() -> Response:
    with service().snapshot() as snapshot:
        return send_file(opened(snapshot.generation).dump(), mimetype="application/gzip", as_attachment=True)


@routes.get("/<any(paper, person, venue, run):kind>/<path:name>")
def resource(kind: str, name: str) -> BaseResponse:
    with service().snapshot() as snapshot:
        if kind in _PAGES and preferred(RDF_TYPES | HTML) == "html":
            with exploring() as explorer:
                if page := _PAGES[kind](explorer, name):
                    return varying(page, "text/html")
        graph, base = opened(snapshot.generation), snapshot.settings.base
        triples = graph.describe(iri := _iri(base, f"{kind}/{name}"))
        if not triples:
            return _successor(graph, base, kind, name)
        syntax = negotiated(RDF_TYPES | HTML)
        if syntax == "html":
            return varying(resource_page(iri, triples, graph, base), "text/html")
        content = serialize(triples, format=RDF_FORMATS[syntax], prefixes=PREFIXES)
        return varying(content or b"", RDF_TYPES[syntax])


def _successor(graph: StoredGraph, base: str, kind: str, name: str) -> BaseResponse:
    """A part of a paper that was merged away leads to the whole of the paper that it became."""
    with service().workspace.catalogue() as catalogue:
        paths = catalogue.successors(f"{kind}/{name.partition('/')[0]}")
    for path in paths:
        if graph.describe(_iri(base, path)):
            response = redirect(url_for(".home", _external=True) + path, 301)
            response.cache_control.no_cache = True  # The old IRI comes back if its record does.
            return response
    raise NotFound(f"The collection has no such {kind}.")


def _iri(base: str, path: str) -> str:
    return link(base, path)[1:-1]
