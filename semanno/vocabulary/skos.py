"""A vocabulary as SKOS triples, and as a file that loads back equal."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from semanno.folders import drafted
from semanno.vocabulary.concept import Concept, Deprecated, Label, Scheme
from semanno.vocabulary.iris import CSO_SCHEMA, CSO_TOPICS, DCTERMS, OBO_IN_OWL, OWL, RDF, SEMANNO, SKOS
from semanno.vocabulary.vocabulary import Vocabulary

TYPE = NamedNode(RDF + "type")
VERSION = NamedNode(OWL + "versionInfo")
DEPRECATED = NamedNode(OWL + "deprecated")
REPLACES = NamedNode(DCTERMS + "replaces")
REPLACED_BY = NamedNode(DCTERMS + "isReplacedBy")
TITLE = NamedNode(DCTERMS + "title")
RIGHTS = NamedNode(DCTERMS + "rights")
LICENSE = NamedNode(DCTERMS + "license")
CONCEPT = NamedNode(SKOS + "Concept")
CONCEPT_SCHEME = NamedNode(SKOS + "ConceptScheme")
IN_SCHEME = NamedNode(SKOS + "inScheme")
TOP_CONCEPT_OF = NamedNode(SKOS + "topConceptOf")
PREF_LABEL = NamedNode(SKOS + "prefLabel")
ALT_LABEL = NamedNode(SKOS + "altLabel")
HIDDEN_LABEL = NamedNode(SKOS + "hiddenLabel")
DEFINITION = NamedNode(SKOS + "definition")
BROADER = NamedNode(SKOS + "broader")
RELATED = NamedNode(SKOS + "related")
CONTRIBUTES_TO = NamedNode(CSO_SCHEMA + "contributesTo")
CONSIDER = NamedNode(OBO_IN_OWL + "consider")
UNMATCHED_LABEL = NamedNode(SEMANNO + "unmatchedLabel")

_PREFIXES = {"skos": SKOS, "dcterms": DCTERMS, "owl": OWL, "cso": CSO_SCHEMA, "topic": CSO_TOPICS}


def scheme_triples(scheme: Scheme) -> Iterator[Triple]:
    node = NamedNode(scheme.iri)
    yield Triple(node, TYPE, CONCEPT_SCHEME)
    for predicate, text in ((TITLE, scheme.title), (VERSION, scheme.version), (RIGHTS, scheme.credit)):
        if text:
            yield Triple(node, predicate, Literal(text))
    if scheme.licence:
        is_link = scheme.licence.startswith(("http://", "https://")) and " " not in scheme.licence
        yield Triple(node, LICENSE, NamedNode(scheme.licence) if is_link else Literal(scheme.licence))


def concept_triples(concept: Concept, scheme: Scheme) -> Iterator[Triple]:
    node = NamedNode(concept.iri)
    yield Triple(node, TYPE, CONCEPT)
    yield Triple(node, IN_SCHEME, NamedNode(scheme.iri))
    if not concept.broader:
        yield Triple(node, TOP_CONCEPT_OF, NamedNode(scheme.iri))
    for predicate, labels in (
        (PREF_LABEL, concept.preferred),
        (ALT_LABEL, concept.alternative),
        (HIDDEN_LABEL, concept.hidden),
        (UNMATCHED_LABEL, concept.unmatched),
    ):
        yield from (Triple(node, predicate, _literal(label)) for label in labels)
    if concept.definition:
        yield Triple(node, DEFINITION, Literal(concept.definition))
    for predicate, iris in (
        (BROADER, concept.broader),
        (RELATED, concept.related),
        (CONTRIBUTES_TO, concept.contributes_to),
        (REPLACES, concept.replaces),
    ):
        yield from (Triple(node, predicate, NamedNode(iri)) for iri in iris)


def deprecated_triples(old: Deprecated, scheme: Scheme) -> Iterator[Triple]:
    node = NamedNode(old.iri)
    yield Triple(node, TYPE, CONCEPT)
    yield Triple(node, IN_SCHEME, NamedNode(scheme.iri))
    yield Triple(node, PREF_LABEL, _literal(old.label))
    yield Triple(node, DEPRECATED, Literal(True))
    for predicate, iris in ((REPLACED_BY, old.replaced_by), (CONSIDER, old.consider)):
        yield from (Triple(node, predicate, NamedNode(iri)) for iri in iris)


def skos_triples(
    scheme: Scheme, concepts: Iterable[Concept], deprecated: Iterable[Deprecated] = ()
) -> Iterator[Triple]:
    yield from scheme_triples(scheme)
    for concept in concepts:
        yield from concept_triples(concept, scheme)
    for old in deprecated:
        yield from deprecated_triples(old, scheme)


def write_skos(vocabulary: Vocabulary, path: str | Path) -> None:
    """Turtle, gzipped if `path` ends in .gz. Equal vocabularies give equal text."""
    target = Path(path)
    triples = skos_triples(vocabulary.scheme, vocabulary.concepts, vocabulary.deprecated)
    with (
        drafted(target) as draft,
        draft.open("wb") as file,
        gzip.GzipFile("", "wb", fileobj=file, mtime=0)
        if target.suffix == ".gz"
        else nullcontext(file) as output,
    ):
        serialize(triples, output, RdfFormat.TURTLE, prefixes=_PREFIXES)  # type: ignore[arg-type]


def _literal(label: Label) -> Literal:
    return Literal(label.text, language=label.language or None)
