"""A resource's triples as a plain page."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import render_template, url_for
from pyoxigraph import Literal, NamedNode, Quad, Triple

from semanno.graph.store import StoredGraph
from semanno.graph.terms import named, node
from semanno.web.collection.links import topic_page


class Value(NamedTuple):
    text: str
    href: str | None = None


def resource_page(iri: str, triples: Sequence[Triple], graph: StoredGraph, base: str) -> str:
    def shown(term: object) -> Value:
        if isinstance(term, Literal):
            return Value(term.value)
        assert isinstance(term, NamedNode)
        text = graph.label(term) or named(term.value).strip("<>").removeprefix(base)
        if term.value.startswith(base):  # The service answers by path, wherever it runs.
            return Value(text, url_for(".home") + term.value.removeprefix(base))
        if Quad(term, node("rdf:type"), node("skos:Concept")) in graph.store:
            return Value(text, topic_page(term.value))
        return Value(text, term.value if term.value.startswith(("http://", "https://")) else None)

    subject = NamedNode(iri)
    rows: dict[str, list[Value]] = {}
    for triple in triples:
        if triple.subject == subject:
            rows.setdefault(named(triple.predicate.value), []).append(shown(triple.object))
    return render_template(
        "resource.html",
        heading=shown(subject).text,
        rows={
            predicate: sorted(values, key=lambda value: value.text)
            for predicate, values in sorted(rows.items())
        },
    )
