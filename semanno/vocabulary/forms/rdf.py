"""Turtle, TriG, N-Triples, N-Quads, N3, RDF/XML and JSON-LD."""

import mmap
import re
import tempfile
from collections.abc import Iterable
from xml.parsers import expat

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from semanno.errors import SemannoError
from semanno.papers.source import Source
from semanno.progress import tracked
from semanno.vocabulary.forms.text import checked, text_of
from semanno.vocabulary.roles import ROLES
from semanno.vocabulary.statements import BLANK, Statements

MAX_ENTITY_SIZE = 1000
MAX_JSON_DEPTH = 200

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
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_JSON_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|([{[])|([]}])')
_ENTITY = re.compile(rb'<!ENTITY\s*%?\s*(\S+)\s+"([^"<]*)"')


def recognises(source: Source) -> bool:
    return _syntax(source) is not None


def read(source: Source, statements: Statements) -> None:
    syntax = _syntax(source)
    with tempfile.TemporaryFile() as utf8:  # Oxigraph reads no other encoding.
        for number, chunk in enumerate(checked(text_of(source).chunks())):
            utf8.write((chunk if number else _XML_DECLARATION.sub("", chunk)).encode())
        utf8.flush()
        with mmap.mmap(utf8.fileno(), 0, access=mmap.ACCESS_READ) as content:
            if syntax == RdfFormat.RDF_XML:
                _check_xml(content)
            elif syntax == RdfFormat.JSON_LD:
                _check_json(content)
        utf8.seek(0)
        # Lenient, so that invalid IRIs and language tags arrive and can be repaired.
        quads = parse(utf8, syntax, base_iri=statements.namespace, lenient=True, rename_blank_nodes=True)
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


def _check_json(content: mmap.mmap) -> None:
    """Oxigraph's time and memory grow with the square of the depth."""
    depth = 0
    for token in _JSON_TOKEN.finditer(content):
        depth += (token[1] is not None) - (token[2] is not None)
        if depth > MAX_JSON_DEPTH:
            raise SemannoError(f"The JSON is nested deeper than the limit of {MAX_JSON_DEPTH} levels.")


def _check_xml(content: mmap.mmap) -> None:
    """Oxigraph expands entities without any bound, and takes a file that is cut short for whole."""
    sizes: dict[bytes, int] = {}
    for name, text in _ENTITY.findall(content):
        sizes[name] = len(text) + sum(sizes.get(inner, 0) for inner in re.findall(rb"&([^&;]+);", text))
        if sizes[name] > MAX_ENTITY_SIZE:
            raise SemannoError(
                f"The XML entity {name.decode()} is longer than the limit of {MAX_ENTITY_SIZE:,} bytes."
            )
    try:
        expat.ParserCreate("utf-8").ParseFile(content)
    except expat.ExpatError as error:
        raise SemannoError(f"The XML is broken or cut short: {error}.") from error
