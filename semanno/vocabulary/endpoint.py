"""A vocabulary from a SPARQL endpoint, page by page."""

from collections.abc import Iterator

import msgspec
from SPARQLWrapper import JSON, POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

from semanno.errors import SemannoError
from semanno.progress import tracked
from semanno.vocabulary import cso, owl
from semanno.vocabulary.assembly import assemble
from semanno.vocabulary.download import network_errors
from semanno.vocabulary.iris import OWL, RDF, RDFS, SKOS, SKOS_XL
from semanno.vocabulary.roles import ROLES
from semanno.vocabulary.statements import Statements
from semanno.vocabulary.vocabulary import Vocabulary

PAGE_SIZE = 10_000
_MAX_PAGE_BYTES = 256 << 20
_KINDS = (SKOS + "Concept", SKOS + "ConceptScheme", OWL + "Ontology", cso.TOPIC, *owl.CLASS_TYPES)
_AXIOM = f"(<{RDFS}subClassOf>|<{OWL}equivalentClass>)"
_MEMBER = f"<{OWL}intersectionOf>/<{RDF}rest>*/<{RDF}first>"
# Blank nodes are renamed on every page, so the endpoint itself has to follow the paths through them.
_PATHS = [
    *(
        (SKOS + kind, f"<{SKOS_XL}{kind}>/<{SKOS_XL}literalForm>")
        for kind in ("prefLabel", "altLabel", "hiddenLabel")
    ),
    (SKOS + "definition", f"<{SKOS}definition>/<{RDF}value>"),
    (RDFS + "subClassOf", f"{_AXIOM}/{_MEMBER}"),
    (SKOS + "related", f"{_AXIOM}/<{OWL}someValuesFrom>"),
    (SKOS + "related", f"{_AXIOM}/{_MEMBER}/<{OWL}someValuesFrom>"),
]
_PATTERNS = [
    f"?s ?p ?o FILTER (?p IN ({', '.join(f'<{iri}>' for iri in ROLES)}))",
    *(f"?s {path} ?o BIND (<{meaning}> AS ?p)" for meaning, path in _PATHS),
]


class _Term(msgspec.Struct, gc=False):
    type: str
    value: str
    language: str = msgspec.field(name="xml:lang", default="")


class _Row(msgspec.Struct, gc=False):
    s: _Term
    p: _Term
    o: _Term


class _Results(msgspec.Struct):
    bindings: list[_Row]


class _Answer(msgspec.Struct):
    results: _Results


def read_endpoint(url: str, *, name: str, timeout: float) -> Vocabulary:
    """All concepts of the endpoint's default graph."""
    client = SPARQLWrapper(url, returnFormat=JSON, agent="semanno")
    client.setMethod(POST)
    client.setOnlyConneg(True)
    client.setTimeout(max(1, round(timeout)))
    statements = Statements(name)
    rows = (row for pattern in _PATTERNS for row in _rows(client, pattern))
    for row in tracked(rows, "Asking the endpoint", unit="statements"):
        role = ROLES.get(row.p.value)
        if role and row.o.type == "uri":
            statements.add_link(row.s.value, role, row.o.value)
        elif role:
            statements.add_text(row.s.value, role, row.o.value, row.o.language)
    return assemble(statements, origin=url)


def _rows(client: SPARQLWrapper, pattern: str) -> Iterator[_Row]:
    """Only an empty page ends them, because endpoints cut pages short at limits of their own."""
    kinds = " ".join(f"<{kind}>" for kind in _KINDS)
    query = (
        f"SELECT DISTINCT ?s ?p ?o WHERE {{ VALUES ?kind {{ {kinds} }} ?s a ?kind . {pattern} "
        "FILTER (isIRI(?s) && !isBlank(?o)) } ORDER BY ?s ?p (STR(?o)) (LANG(?o))"
    )
    offset, previous = 0, None
    # Virtuoso refuses an offset past 10,000 unless the sorting is in a subquery.
    while page := _page(
        client, f"SELECT ?s ?p ?o WHERE {{ {{ {query} }} }} LIMIT {PAGE_SIZE} OFFSET {offset}"
    ):
        if page == previous:
            raise SemannoError(
                "The endpoint gives the same page again and again. Load an export from a file."
            )
        yield from page
        offset, previous = offset + len(page), page


def _page(client: SPARQLWrapper, query: str) -> list[_Row]:
    client.setQuery(query)
    try:
        with network_errors("The endpoint gave no answer."), client.query().response as response:
            if response.headers.get("X-SQL-State"):  # Virtuoso's sign that it ran out of time.
                raise SemannoError("The endpoint gave only part of its answer. Load an export from a file.")
            body = response.read(_MAX_PAGE_BYTES)
        return msgspec.json.decode(body, type=_Answer).results.bindings
    except SPARQLWrapperException as error:
        raise SemannoError(f"The endpoint refused the query. {' '.join(str(error).split())[:400]}") from error
    except msgspec.DecodeError as error:
        raise SemannoError(
            "The answer is not SPARQL results in JSON. Check the endpoint's address."
        ) from error
