"""RDF terms, as Turtle spells them. All users' text enters RDF through `escaped` and `address`.

The model works on strings because Python builds them many times faster than Oxigraph's objects.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote, urlsplit

import msgspec
from pyoxigraph import NamedNode, Triple

from semanno.errors import SemannoError
from semanno.vocabulary.iris import CSO_TOPICS, SEMANNO

DEFAULT_BASE = "http://localhost:8000/"

PREFIXES = {
    "bibo": "http://purl.org/ontology/bibo/",
    "cso": CSO_TOPICS,
    "dblp": "https://dblp.org/rdf/schema#",
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "itsrdf": "http://www.w3.org/2005/11/its/rdf#",
    "oa": "http://www.w3.org/ns/oa#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "semanno": SEMANNO,
    "sioc": "http://rdfs.org/sioc/ns#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "void": "http://rdfs.org/ns/void#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}


@dataclass(frozen=True, eq=False)
class Form:
    """A description with blanks: a subject, and then a statement a line, as in Turtle.

    A blank is a parameter, or an attribute or a method call of one.

        <{blank}>               all or part of a valid IRI      {blank?}    left unsaid if it is empty
        {blank}                 an IRI that may take a prefix   {blank*}    any number of values
        "{blank}"               any text                        {blank+}    one value or more
        "{blank}"^^xsd:integer  a value of that type

    The first statement must be one that is always said.
    """

    parameters: str
    template: str


Statement = tuple[str, str]
"""A predicate and an object."""
Description = tuple[Form, Iterable[tuple[object, ...]]] | tuple[str, list[Statement]] | Iterator[Triple]
"""A form and the arguments of each copy, which is by far the fastest; a subject and what is said of it; or
triples with no blank nodes."""

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BACKSLASH, _START_OF_U_FFFF = b"\\\xef"  # In UTF-8.
_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}
_NAMESPACE_AND_NAME = re.compile(r"(.*[/#])([A-Za-z][A-Za-z0-9_-]*)")
_to_json = msgspec.json.Encoder().encode


def cleaned(value: str) -> str:
    """Characters that XML cannot hold become spaces, one for one, so offsets stay right."""
    return value if _is_plain(value) else _NOT_IN_XML.sub(" ", value)


def escaped(value: str) -> str:
    """Cleaned, to stand between quotes. Turtle has all of JSON's escapes."""
    return value if _is_plain(value) else _to_json(_NOT_IN_XML.sub(" ", value))[1:-1].decode()


def _is_plain(value: str) -> bool:
    """Most text is, and msgspec finds that out several times faster than a regular expression."""
    try:
        encoded = _to_json(value)
    except UnicodeEncodeError:
        return False
    return _BACKSLASH not in encoded and _START_OF_U_FFFF not in encoded


def text(value: str) -> str:
    return f'"{escaped(value)}"'


def address(namespace: str, identifier: str) -> str:
    """The IRI of something that another service identifies, such as a DOI."""
    return namespace + quote(identifier, safe="/:;()", errors="replace")


def link(namespace: str, identifier: str) -> str:
    return f"<{address(namespace, identifier)}>"


def integer(value: int) -> str:
    return f'"{value}"^^xsd:integer'


@lru_cache(maxsize=1 << 16)
def named(iri: str) -> str:
    """A whole IRI, with its prefix if it has one."""
    match = _NAMESPACE_AND_NAME.fullmatch(iri)
    if match and match[1] in _PREFIX_OF:
        return f"{_PREFIX_OF[match[1]]}:{match[2]}"
    return str(NamedNode(iri))


def iri_of(term: str) -> str:
    """The reverse of `named`."""
    if term[0] == "<":
        return term[1:-1]
    prefix, _, name = ("rdf:type" if term == "a" else term).partition(":")
    return PREFIXES[prefix] + name


def node(prefixed_name: str) -> NamedNode:
    return NamedNode(iri_of(prefixed_name))


def checked_base(base: str) -> str:
    """`base`, ending in a slash."""
    try:
        parts = urlsplit(NamedNode(base).value)
        if parts.scheme in ("http", "https") and parts.hostname and not {"?", "#"} & set(base):
            return base.removesuffix("/") + "/"
    except ValueError:
        pass
    raise SemannoError(f"{base!r} is not a web address such as https://example.org/papers/ (with no ? or #).")
