"""Checking RDF against the SHACL shapes in `shapes/`, a part at a time, so that memory stays flat."""

import gzip
import logging
import tempfile
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Store, Triple

from semanno.errors import SemannoError
from semanno.folders import bundled
from semanno.graph.terms import node
from semanno.papers import InputError
from semanno.papers.quads import guarded_quads
from semanno.progress import tracked

if TYPE_CHECKING:
    import rdflib

_SUBJECTS_IN_A_PART = 300  # pySHACL's search of its list of focus nodes is quadratic.
_TYPE = node("rdf:type")
_STRING = node("xsd:string")
_SIGNS = ("sioc:topic", "dcterms:title", "dblp:title", "oa:hasBody", "skos:prefLabel", "foaf:name")


class Violation(Struct, frozen=True, order=True):
    resource: str
    property: str
    message: str


def validate_file(path: str | Path, syntax: str | None = None) -> list[Violation]:
    """`syntax` is an extension such as "ttl". It defaults to the file's own, before any .gz."""
    path = Path(path)
    name = path.name.lower()
    rdf_format = RdfFormat.from_extension(syntax or Path(name.removesuffix(".gz")).suffix[1:])
    if rdf_format is None:
        raise SemannoError(f"The name {path.name} suggests no RDF syntax. Name the syntax with --syntax.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        store = Store(folder)
        try:
            opener = gzip.open if name.endswith(".gz") else open
            with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
                store.bulk_extend(guarded_quads(iter(partial(file.read, 1 << 16), ""), rdf_format))
            if not any(next(store.quads_for_pattern(None, node(name), None), None) for name in _SIGNS):
                raise SemannoError(f"{path} has no papers or topics, so there is nothing to check.")
            return validate_store(store)
        except (SyntaxError, InputError, UnicodeError, EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise SemannoError(f"{path}: {error}") from error
        except MemoryError as error:  # How Oxigraph refuses to read on.
            raise SemannoError(f"{path} has a text or an IRI over the limit of 16 MB. Shorten it.") from error
        finally:
            del store  # It has no `close`, and must let go of the folder.


def validate_store(store: Store) -> list[Violation]:
    import rdflib

    shapes = rdflib.Graph()
    for path in sorted(bundled("shapes").glob("*.ttl")):
        shapes.parse(path)
    # Oxigraph gives each subject's triples together.
    resources = ([quad.triple for quad in quads] for _, quads in groupby(store, lambda quad: quad.subject))
    remaining = iter(tracked(resources, "Validating", unit="resources"))
    violations: list[Violation] = []
    with _rdflib_quiet():
        while part := list(islice(remaining, _SUBJECTS_IN_A_PART)):
            violations += _violations([triple for triples in part for triple in triples], store, shapes)
    return sorted(violations)


@contextmanager
def _rdflib_quiet() -> Iterator[None]:
    """It logs a traceback, or warns, for each value that does not fit its type. The shapes report those."""
    logger = logging.getLogger("rdflib.term")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    finally:
        logger.disabled = was_disabled


def _violations(triples: list[Triple], store: Store, shapes: "rdflib.Graph") -> Iterator[Violation]:
    """The shapes look no further than the classes of a resource's neighbours, so those come along."""
    import pyshacl
    from pyshacl.errors import ReportableRuntimeError
    from rdflib import SH, BNode, Graph, URIRef

    subjects = {triple.subject for triple in triples}
    neighbours = {triple.object for triple in triples if isinstance(triple.object, NamedNode)} - subjects
    classes = [quad.triple for each in neighbours for quad in store.quads_for_pattern(each, _TYPE, None)]
    data = Graph(bind_namespaces="none")  # pySHACL would take the scheme of `geo:1,2` for a prefix.
    for triple in triples + classes:
        data.add((_for_rdflib(triple.subject), URIRef(triple.predicate.value), _for_rdflib(triple.object)))
    iris = {subject.value for subject in subjects if isinstance(subject, NamedNode)}
    # pySHACL cannot focus on a blank node, so a part that has one is checked whole.
    focus: list[str | URIRef] | None = [*iris] if len(iris) == len(subjects) else None
    try:
        _, report, _ = pyshacl.validate(data, shacl_graph=shapes, focus_nodes=focus, inplace=True)
    except ReportableRuntimeError as error:  # Such as for a blank node in the place of an offset.
        raise SemannoError(f"Not valid, and the check cannot go on: {error.message}") from error
    for result in report.objects(None, SH.result):
        resource = report.value(result, SH.focusNode)
        if str(resource) in iris or isinstance(resource, BNode):
            path, message = (report.value(result, about) for about in (SH.resultPath, SH.resultMessage))
            yield Violation(str(resource), str(path or ""), str(message or ""))


def _for_rdflib(term: object) -> "rdflib.term.Identifier":
    """Not by way of N-Triples: rdflib's time to read a line grows with the square of its length."""
    import rdflib

    if isinstance(term, NamedNode):
        return rdflib.URIRef(term.value)
    if isinstance(term, BlankNode):
        return rdflib.BNode(term.value)
    if not isinstance(term, Literal) or term.direction:
        raise SemannoError(f"Only RDF 1.1 can be checked, and this term is RDF 1.2: {term!s:.200}")
    is_text = term.language or term.datatype == _STRING
    return rdflib.Literal(term.value, lang=term.language, datatype=None if is_text else term.datatype.value)
