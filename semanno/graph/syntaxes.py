"""Descriptions in each RDF syntax, as a stream."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, starmap
from operator import attrgetter
from typing import BinaryIO

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, parse

from semanno.errors import SemannoError
from semanno.graph.forms import compiled
from semanno.graph.spellers import JsonLd, NTriples, RdfXml, Speller, Turtle
from semanno.graph.terms import Description, Form, iri_of

RDF_FORMATS = {
    "ttl": RdfFormat.TURTLE,
    "nt": RdfFormat.N_TRIPLES,
    "nq": RdfFormat.N_QUADS,
    "xml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}
_SPELLERS = {"ttl": Turtle(), "nt": NTriples(), "nq": NTriples(), "xml": RdfXml(), "jsonld": JsonLd()}

TURTLE_HEAD = Turtle.head
_CHUNK_SIZE = 1 << 18
_STRING = iri_of("xsd:string")


def speller_for(syntax: str) -> Speller:
    if syntax not in _SPELLERS:
        raise SemannoError(f"There is no RDF syntax {syntax!r}. Give one of {', '.join(_SPELLERS)}.")
    return _SPELLERS[syntax]


def write(descriptions: Iterable[Description], out: BinaryIO, syntax: str) -> None:
    speller = speller_for(syntax)
    held = speller.head
    for chunk in _chunks(descriptions, speller, _CHUNK_SIZE):
        out.write(held)
        held = chunk
    out.write(speller.last(held) + speller.tail)


def turtle(descriptions: Iterable[Description], *, chunk_size: int = _CHUNK_SIZE) -> Iterator[bytes]:
    """Each chunk is a document once it follows `TURTLE_HEAD`."""
    return _chunks(descriptions, _SPELLERS["ttl"], chunk_size)


def spelt(descriptions: Iterable[Description], speller: Speller) -> bytes:
    """With no head or tail."""
    texts: list[bytes] = []
    for description in descriptions:
        texts += _texts(description, speller)
    return b"".join(texts)


def gathered(texts: Iterable[bytes], size: int) -> Iterator[bytes]:
    """Whole texts, joined until they reach `size`."""
    chunk = bytearray()
    for text in texts:
        chunk += text
        if len(chunk) >= size:
            yield bytes(chunk)
            chunk.clear()
    if chunk:
        yield bytes(chunk)


def _chunks(descriptions: Iterable[Description], speller: Speller, size: int) -> Iterator[bytes]:
    return gathered(chain.from_iterable(_texts(each, speller) for each in descriptions), size)


def _texts(description: Description, speller: Speller) -> Iterable[bytes]:
    if not isinstance(description, tuple):
        return _texts_of_triples(description, speller)
    if isinstance(description[0], Form):
        return starmap(compiled(description[0], speller), description[1])
    subject, said = description
    document = TURTLE_HEAD + "".join(f"{subject} {verb} {term} .\n" for verb, term in said).encode()
    return _texts_of_triples((quad.triple for quad in parse(document, RdfFormat.TURTLE)), speller)


def _texts_of_triples(triples: Iterable[Triple], speller: Speller) -> Iterator[bytes]:
    for subject, group in groupby(triples, attrgetter("subject.value")):
        iri = speller.escape_iri(subject) if speller.escape_iri else subject
        objects: dict[str, list[str]] = {}
        for triple in group:
            term = triple.object
            each = speller.named(term.value) if isinstance(term, NamedNode) else _literal(term, speller)
            objects.setdefault(triple.predicate.value, []).append(each)
        statements = [speller.statement(iri, verb, values) for verb, values in objects.items()]
        yield speller.description(iri, "".join(statements)).encode()


def _literal(term: object, speller: Speller) -> str:
    assert isinstance(term, Literal)
    text = speller.escape_text(term.value)
    if language := term.language:
        return speller.literal(text, language=language)
    datatype = term.datatype.value
    return speller.literal(text, datatype="" if datatype == _STRING else datatype)
