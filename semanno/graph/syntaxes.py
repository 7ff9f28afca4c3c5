"""Descriptions in each RDF syntax, as a stream."""

import json
from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import BinaryIO

from pyoxigraph import RdfFormat

from semanno.errors import SemannoError
from semanno.graph.forms import compiled
from semanno.graph.spellers import JsonLd, NTriples, RdfXml, Speller, Turtle
from semanno.graph.terms import Description, Form, Statement, iri_of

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


def _chunks(descriptions: Iterable[Description], speller: Speller, size: int) -> Iterator[bytes]:
    chunk = bytearray()
    for description in descriptions:
        for text in _texts(description, speller):
            chunk += text
        if len(chunk) >= size:
            yield bytes(chunk)
            chunk.clear()
    if chunk:
        yield bytes(chunk)


def _texts(description: Description, speller: Speller) -> Iterable[bytes]:
    if isinstance(description[0], Form):
        return starmap(compiled(description[0], speller), description[1])
    return [_translated(*description, speller).encode()] if description[1] else []


def _translated(subject: str, said: list[Statement], speller: Speller) -> str:
    """From terms in Turtle."""
    if isinstance(speller, Turtle):
        return f"\n{subject} " + " ;\n\t".join(map(" ".join, said)) + " .\n"
    objects: dict[str, list[str]] = {}
    for verb, term in said:
        translated = _literal(term, speller) if term[0] == '"' else speller.named(iri_of(term))
        objects.setdefault(verb, []).append(translated)
    iri = speller.escape_iri(iri_of(subject)) if speller.escape_iri else iri_of(subject)
    return speller.description(iri, "".join([speller.statement(iri, *each) for each in objects.items()]))


def _literal(term: str, speller: Speller) -> str:
    quoted, quote, suffix = term.rpartition('"')
    text = speller.escape_text(json.loads(quoted + quote) if "\\" in quoted else quoted[1:])
    if suffix.startswith("^^"):
        return speller.literal(text, datatype=suffix.removeprefix("^^"))
    return speller.literal(text, language=suffix.removeprefix("@"))
