"""A vocabulary from a SPARQL endpoint, page by page."""

from collections.abc import Iterator

from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

from semanno.errors import SemannoError
from semanno.papers.sparql_client import Term, select
from semanno.progress import tracked
from semanno.vocabulary import cso, owl
from semanno.vocabulary.assembly import assemble
from semanno.vocabulary.download import network_errors
from semanno.vocabulary.iris import OWL, RDF, RDFS, SKOS, SKOS_XL
from semanno.vocabulary.roles import ROLES
from semanno.vocabulary.statements import Statements
from semanno.vocabulary.vocabulary import Vocabulary

PAGE_SIZE = 10_000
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

_Row = dict[str, Term]


def read_endpoint(url: str, *, name: str, timeout: float) -> Vocabulary:
    """All concepts of the endpoint's default graph."""
    statements = Statements(name)
    rows = (row for pattern in _PATTERNS for row in _rows(url, pattern, timeout))
    for row in tracked(rows, "Asking the endpoint", unit="statements"):
        subject, role, value = row["s"].value, ROLES.get(row["p"].value), row["o"]
        if role and value.type == "uri":
            statements.add_link(subject, role, value.value)
        elif role:
            statements.add_text(subject, role, value.value, value.language)
    return assemble(statements, origin=url)


def _rows(url: str, pattern: str, timeout: float) -> Iterator[_Row]:
    """Only an empty page ends them, because endpoints cut pages short at limits of their own."""
    kinds = " ".join(f"<{kind}>" for kind in _KINDS)
    query = (
        f"SELECT DISTINCT ?s ?p ?o WHERE {{ VALUES ?kind {{ {kinds} }} ?s a ?kind . {pattern} "
        "FILTER (isIRI(?s) && !isBlank(?o)) } ORDER BY ?s ?p (STR(?o)) (LANG(?o))"
    )
    offset, previous = 0, None
    # Virtuoso refuses an offset past 10,000 unless the sorting is in a subquery.
    while page := _page(
        url, f"SELECT ?s ?p ?o WHERE {{ {{ {query} }} }} LIMIT {PAGE_SIZE} OFFSET {offset}", timeout
    ):
        if page == previous:
            raise SemannoError(
                "The endpoint gives the same page again and again. Load an export from a file."
            )
        yield from page
        offset, previous = offset + len(page), page


def _page(url: str, query: str, timeout: float) -> list[_Row]:
    try:
        with network_errors("The endpoint gave no answer."):
            rows = select(url, query, timeout)
    except SPARQLWrapperException as error:
        raise SemannoError(f"The endpoint refused the query. {' '.join(str(error).split())[:400]}") from error
    if any(not row.keys() >= {"s", "p", "o"} for row in rows):
        raise SemannoError("The answer does not fit the query. Check the endpoint's address.")
    return rows
