"""Descriptions in each RDF syntax, as a stream."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from pyoxigraph import Quad, RdfFormat, parse, serialize

from semanno.errors import SemannoError
from semanno.graph.terms import PREFIXES, Description, in_full

RDF_FORMATS = {
    "ttl": RdfFormat.TURTLE,
    "nt": RdfFormat.N_TRIPLES,
    "nq": RdfFormat.N_QUADS,
    "xml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}

TURTLE_HEAD = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()).encode()
_WHOLE = '>"'  # How whole IRIs and plain text end.


def write(descriptions: Iterable[Description], out: BinaryIO, syntax: str) -> None:
    if syntax not in RDF_FORMATS:
        raise SemannoError(f"There is no RDF syntax {syntax!r}. Give one of {', '.join(RDF_FORMATS)}.")
    if syntax == "ttl":
        out.write(TURTLE_HEAD)
        out.writelines(turtle(descriptions))
    elif syntax in ("nt", "nq"):
        out.writelines(_joined(_n_triples(*description) for description in descriptions))
    else:
        serialize(quads(descriptions), out, RDF_FORMATS[syntax], prefixes=PREFIXES)


def turtle(descriptions: Iterable[Description], *, chunk_size: int = 1 << 18) -> Iterator[bytes]:
    """Each chunk is a document once it follows `TURTLE_HEAD`."""
    return _joined((_turtle(subject, said) for subject, said in descriptions if said), chunk_size)


def quads(descriptions: Iterable[Description]) -> Iterator[Quad]:
    for chunk in turtle(descriptions):
        yield from parse(TURTLE_HEAD + chunk, RdfFormat.TURTLE, lenient=True)  # `terms` has checked the IRIs.


def _turtle(subject: str, said: Iterable[tuple[str, str]]) -> str:
    statements = " ;\n\t".join(map(" ".join, said))
    return f"\n{subject} {statements} .\n"


def _n_triples(subject: str, said: Iterable[tuple[str, str]]) -> str:
    # Whole IRIs and plain text are the same in both syntaxes, and would only crowd the cache of `in_full`.
    subject = subject if subject[-1] == ">" else in_full(subject)
    return "".join(
        [
            f"{subject} {in_full(verb)} {value if value[-1] in _WHOLE else in_full(value)} .\n"
            for verb, value in said
        ]
    )


def _joined(pieces: Iterable[str], chunk_size: int = 1 << 18) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece.encode()
        if len(chunk) >= chunk_size:
            yield bytes(chunk)
            chunk.clear()
    if chunk:
        yield bytes(chunk)
