"""Checking RDF against the SHACL shapes in `shapes/`, a part at a time, so that memory stays flat."""

import gzip
import logging
import tempfile
import warnings
import zlib
from collections.abc import Hashable, Iterator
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

_SUBJECTS_IN_A_PART = 300
_IN_PART = "urn:semanno:in-part:"
_MOST_KINDS = 50_000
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
    from semanno.graph.likeness import Likeness

    shapes = bundled_shapes()
    likeness = Likeness(shapes, store)
    # Oxigraph gives each subject's triples together.
    resources = ([quad.triple for quad in quads] for _, quads in groupby(store, lambda quad: quad.subject))
    kinds = ((likeness.of(each), each) for each in tracked(resources, "Validating", unit="resources"))
    valid: set[Hashable] = set()
    doubtful = ((kind, triples) for kind, triples in kinds if kind not in valid)
    violations: list[Violation] = []
    with _rdflib_quiet():
        while part := list(islice(doubtful, _SUBJECTS_IN_A_PART)):
            found = list(_violations([triple for _, triples in part for triple in triples], store, shapes))
            faulty = {violation.resource for violation in found}
            if len(valid) < _MOST_KINDS:
                valid.update(kind for kind, (first, *_) in part if str(first.subject)[1:-1] not in faulty)
            violations += found
    return sorted(violations)


def bundled_shapes() -> "rdflib.Graph":
    """They target only those of a class that `_violations` marks, and not their neighbours.

    pySHACL's own `focus_nodes` would also keep nested shapes from checking the neighbours.
    """
    import rdflib

    shapes = rdflib.Graph()
    for path in sorted(bundled("shapes").glob("*.ttl")):
        shapes.parse(path)
    for shape, target in list(shapes.subject_objects(rdflib.SH.targetClass)):
        shapes.remove((shape, rdflib.SH.targetClass, target))
        shapes.add((shape, rdflib.SH.targetSubjectsOf, rdflib.URIRef(f"{_IN_PART}{target}")))
    return shapes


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
    from rdflib import SH, Graph, URIRef

    subjects = {triple.subject for triple in triples}
    neighbours = {triple.object for triple in triples if isinstance(triple.object, NamedNode)} - subjects
    classes = [quad.triple for each in neighbours for quad in store.quads_for_pattern(each, _TYPE, None)]
    data = Graph(bind_namespaces="none")  # pySHACL would take the scheme of `geo:1,2` for a prefix.
    for triple in triples + classes:
        data.add((_for_rdflib(triple.subject), URIRef(triple.predicate.value), _for_rdflib(triple.object)))
    for triple in triples:
        if triple.predicate == _TYPE and isinstance(triple.object, NamedNode):
            subject = _for_rdflib(triple.subject)
            data.add((subject, URIRef(_IN_PART + triple.object.value), subject))
    try:
        _, report, _ = pyshacl.validate(data, shacl_graph=shapes, inplace=True)
    except ReportableRuntimeError as error:  # Such as for a blank node in the place of an offset.
        raise SemannoError(f"Not valid, and the check cannot go on: {error.message}") from error
    for result in report.objects(None, SH.result):
        about = (report.value(result, name) for name in (SH.focusNode, SH.resultPath, SH.resultMessage))
        yield Violation(*(str(value or "") for value in about))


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
