"""Turtle, TriG, N-Triples, N-Quads, N3, RDF/XML and JSON-LD."""

import re
from collections.abc import Iterable
from itertools import chain

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat

from semanno.errors import SemannoError
from semanno.papers.declarations import without_declaration
from semanno.papers.quads import guarded_quads
from semanno.papers.source import Source
from semanno.progress import tracked
from semanno.vocabulary.forms.text import chunks_of
from semanno.vocabulary.roles import ROLES
from semanno.vocabulary.statements import BLANK, Statements

_COMMENTS = rb"(?:#[^\n]*+\s*+)*+"
_NODE = rb"(?:<(?![!?]|html)[^<>\n]*>|_:[\w.-]+)"
_LITERAL = rb'"(?:[^"\\\n]|\\.)*+"(?:@[\w-]+|\^\^<[^>]*>)?'
_SYNTAXES = {
    RdfFormat.JSON_LD: rb'(?:\[\s*)?\{\s*"',
    RdfFormat.RDF_XML: rb"<\?xml|<!--|<!DOCTYPE\s++(?!html)|<(?!html)[\w:.-]+\s[^>]*xmlns",
    RdfFormat.N_QUADS: rb"(?s:.*\n)??%b[ \t]+%b[ \t]+(?:%b|%b)[ \t]+%b[ \t]*\."
    % (_NODE, _NODE, _NODE, _LITERAL, _NODE),
    # TriG includes Turtle and N-Triples, and N3 without its rules.
    RdfFormat.TRIG: _COMMENTS
    + rb"(?:@prefix|@base|(?:PREFIX\s+\S*:|BASE|GRAPH)\s*<|%b\s*(?:<|a\s|\{))" % _NODE,
}


def recognises(source: Source) -> bool:
    return _syntax(source) is not None


def read(source: Source, statements: Statements) -> None:
    syntax = _syntax(source)
    assert syntax
    chunks = chunks_of(source)
    text = chain([without_declaration(next(chunks, ""))], chunks)
    # Lenient, so that invalid IRIs and language tags arrive and can be repaired.
    quads = guarded_quads(text, syntax, base_iri=statements.namespace, lenient=True, rename_blank_nodes=True)
    try:
        _add(tracked(quads, f"Reading {statements.name}", unit="triples"), statements)
    except SyntaxError as error:
        if "remote context" in error.msg:
            raise SemannoError(
                "Its JSON-LD context is not fetched. Put the context into the file."
            ) from error
        raise SemannoError(f"The RDF is broken or cut short. {error.msg}") from error


def _syntax(source: Source) -> RdfFormat | None:
    patterns = _SYNTAXES.items()
    return next(
        (syntax for syntax, pattern in patterns if re.match(pattern, source.opening, re.IGNORECASE)), None
    )


def _add(quads: Iterable[Quad], statements: Statements) -> None:
    for quad in quads:
        role = ROLES.get(quad.predicate.value)
        if role is None:
            continue
        subject, value = _node(quad.subject), quad.object
        if isinstance(value, Literal):
            statements.add_text(subject, role, value.value, value.language or "")
        else:
            statements.add_link(subject, role, _node(value))


def _node(term: object) -> str:
    if isinstance(term, NamedNode):
        return term.value
    return BLANK + term.value if isinstance(term, BlankNode) else BLANK
