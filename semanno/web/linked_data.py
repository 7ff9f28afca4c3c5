"""Every minted IRI, by its path, and the description and dump of the whole collection."""

from functools import partial

from flask import Blueprint, Response, redirect, send_file, url_for
from pyoxigraph import serialize
from werkzeug import Response as BaseResponse
from werkzeug.exceptions import NotFound

from semanno.graph import RDF_FORMATS, void
from semanno.graph.store import opened
from semanno.graph.terms import PREFIXES, link
from semanno.web.collection.minted import minted_page
from semanno.web.collection.overview import home_page
from semanno.web.formats import HTML, RDF_TYPES, negotiated, rdf_response, varying
from semanno.web.service import service
from semanno.workspace.workspace import Snapshot

routes = Blueprint("linked_data", __name__)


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
        # The catalogue gives the same triples as the store, five times as fast.
        base, abstracts = snapshot.settings.base, snapshot.settings.abstracts
        export = partial(service().workspace.export, syntax="ttl", base=base, abstracts=abstracts)
        return send_file(
            opened(snapshot.generation).dump(export), mimetype="application/gzip", as_attachment=True
        )


@routes.get("/<any(paper, person, venue, run):kind>/<path:name>")
def resource(kind: str, name: str) -> BaseResponse:
    with service().snapshot() as snapshot:
        syntax = negotiated(RDF_TYPES | HTML)
        if syntax == "html":
            return minted_page(kind, name) or _successor(snapshot, kind, name)
        triples = opened(snapshot.generation).describe(_iri(snapshot, f"{kind}/{name}"))
        if not triples:
            return _successor(snapshot, kind, name)
        content = serialize(triples, format=RDF_FORMATS[syntax], prefixes=PREFIXES)
        return varying(content or b"", RDF_TYPES[syntax])


def _successor(snapshot: Snapshot, kind: str, name: str) -> BaseResponse:
    """A part of a paper that was merged away leads to the whole of the paper that it became."""
    with service().workspace.catalogue() as catalogue:
        paths = catalogue.successors(f"{kind}/{name.partition('/')[0]}")
    for path in paths:
        if opened(snapshot.generation).describe(_iri(snapshot, path)):
            response = redirect(url_for(".home", _external=True) + path, 301)
            response.cache_control.no_cache = True  # The old IRI comes back if its record does.
            return response
    raise NotFound(f"The collection has no such {kind}.")


def _iri(snapshot: Snapshot, path: str) -> str:
    return link(snapshot.settings.base, path)[1:-1]
