"""The addresses of the collection's pages. They go by path, so they hold wherever the service runs."""

from flask import request, url_for

from semanno.graph.terms import link
from semanno.web.service import service


def page_of(kind: str, name: str) -> str:
    return url_for("linked_data.resource", kind=kind, name=name)


def own_iri() -> str:
    """Of what the requested page is about."""
    return link(service().workspace.settings().base, request.path.strip("/"))[1:-1]


def topic_page(iri: str) -> str:
    return url_for("collection.topics.topic", iri=iri)


def papers_page(filters: dict[str, object]) -> str:
    given = {name: value for name, value in filters.items() if value}
    return url_for("collection.searching.papers", **given)  # type: ignore[arg-type]
