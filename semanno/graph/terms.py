"""RDF terms, as Turtle spells them. All users' text enters RDF through `text` and `link`.

The model works on strings because Oxigraph parses text several times faster than Python builds its objects.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from json.encoder import encode_basestring
from urllib.parse import quote, urlsplit

from pyoxigraph import Literal, NamedNode, Triple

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

Statement = tuple[str, str]
"""A predicate and an object."""
Description = tuple[str, list[Statement]]
"""A subject and what is said of it."""

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}
_NAMESPACE_AND_NAME = re.compile(r"(.*[/#])([A-Za-z][A-Za-z0-9_-]*)")
_TYPE = NamedNode(PREFIXES["rdf"] + "type")
_STRING = NamedNode(PREFIXES["xsd"] + "string")


def text(value: str) -> str:
    """Characters that XML cannot hold become spaces, one for one, so offsets stay right."""
    return encode_basestring(_NOT_IN_XML.sub(" ", value))  # Turtle has all of JSON's escapes.


def link(namespace: str, identifier: str) -> str:
    """The IRI of something that another service identifies, such as a DOI."""
    return f"<{namespace}{quote(identifier, safe='/:;()', errors='replace')}>"


def integer(value: int) -> str:
    return f'"{value}"^^xsd:integer'


@lru_cache(maxsize=1 << 12)
def double(value: float) -> str:
    return f'"{value:g}"^^xsd:double'


def year(value: int) -> str:
    return f'"{value:04}"^^xsd:gYear'


@lru_cache(maxsize=1 << 16)
def named(iri: str) -> str:
    """A whole IRI, with its prefix if it has one."""
    match = _NAMESPACE_AND_NAME.fullmatch(iri)
    if match and match[1] in _PREFIX_OF:
        return f"{_PREFIX_OF[match[1]]}:{match[2]}"
    return str(NamedNode(iri))


def node(prefixed_name: str) -> NamedNode:
    prefix, _, name = prefixed_name.partition(":")
    return NamedNode(PREFIXES[prefix] + name)


@lru_cache(maxsize=1 << 16)
def in_full(term: str) -> str:
    """A term as N-Triples spells it."""
    if term == "a":
        return in_full("rdf:type")
    if term[0] not in '<"':
        return str(node(term))
    value, marker, datatype = term.rpartition('"^^xsd:')
    return f'{value}"^^<{PREFIXES["xsd"]}{datatype}>' if marker and datatype.isalpha() else term


def descriptions_of(triples: Iterable[Triple]) -> Iterator[Description]:
    """For triples with no blank nodes."""

    def spelt(term: object) -> str:
        if isinstance(term, Literal):
            if term.language:
                return f"{text(term.value)}@{term.language}"
            return text(term.value) + ("" if term.datatype == _STRING else f"^^{term.datatype}")
        assert isinstance(term, NamedNode)
        return "a" if term == _TYPE else named(term.value)

    for subject, group in groupby(triples, lambda triple: triple.subject):
        yield spelt(subject), [(spelt(triple.predicate), spelt(triple.object)) for triple in group]


def checked_base(base: str) -> str:
    """`base`, ending in a slash."""
    try:
        parts = urlsplit(NamedNode(base).value)
        if parts.scheme in ("http", "https") and parts.hostname and not {"?", "#"} & set(base):
            return base.removesuffix("/") + "/"
    except ValueError:
        pass
    raise SemannoError(f"{base!r} is not a web address such as https://example.org/papers/ (with no ? or #).")
