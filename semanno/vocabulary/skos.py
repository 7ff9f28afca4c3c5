"""A vocabulary as SKOS triples, and back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pyoxigraph import Literal, NamedNode, Quad, Triple

from semanno.vocabulary.concept import Concept, Label, Scheme

SKOS = "http://www.w3.org/2004/02/skos/core#"
DCTERMS = "http://purl.org/dc/terms/"
CSO_SCHEMA = "http://cso.kmi.open.ac.uk/schema/cso#"

TYPE = NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
VERSION = NamedNode("http://www.w3.org/2002/07/owl#versionInfo")
TITLE = NamedNode(DCTERMS + "title")
RIGHTS = NamedNode(DCTERMS + "rights")
LICENSE = NamedNode(DCTERMS + "license")
CONCEPT = NamedNode(SKOS + "Concept")
CONCEPT_SCHEME = NamedNode(SKOS + "ConceptScheme")
IN_SCHEME = NamedNode(SKOS + "inScheme")
TOP_CONCEPT_OF = NamedNode(SKOS + "topConceptOf")
PREF_LABEL = NamedNode(SKOS + "prefLabel")
ALT_LABEL = NamedNode(SKOS + "altLabel")
DEFINITION = NamedNode(SKOS + "definition")
BROADER = NamedNode(SKOS + "broader")
NARROWER = NamedNode(SKOS + "narrower")
RELATED = NamedNode(SKOS + "related")
CONTRIBUTES_TO = NamedNode(CSO_SCHEMA + "contributesTo")

_OBO = "http://www.geneontology.org/formats/oboInOwl#"
_AS_SKOS = {
    NamedNode("http://www.w3.org/2002/07/owl#Class"): CONCEPT,
    NamedNode("http://www.w3.org/2000/01/rdf-schema#label"): PREF_LABEL,
    NamedNode("http://www.w3.org/2000/01/rdf-schema#subClassOf"): BROADER,
    NamedNode(_OBO + "hasExactSynonym"): ALT_LABEL,
    NamedNode(_OBO + "hasNarrowSynonym"): ALT_LABEL,
    NamedNode(_OBO + "hasDefinition"): DEFINITION,
}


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
    for predicate, labels in ((PREF_LABEL, concept.preferred), (ALT_LABEL, concept.alternative)):
        for label in labels:
            yield Triple(node, predicate, Literal(label.text, language=label.language or None))
    if concept.definition:
        yield Triple(node, DEFINITION, Literal(concept.definition))
    links = ((BROADER, concept.broader), (RELATED, concept.related), (CONTRIBUTES_TO, concept.contributes_to))
    for predicate, iris in links:
        for iri in iris:
            yield Triple(node, predicate, NamedNode(iri))


def skos_triples(scheme: Scheme, concepts: Sequence[Concept]) -> Iterator[Triple]:
    yield from scheme_triples(scheme)
    for concept in concepts:
        yield from concept_triples(concept, scheme)


def read_skos(quads: Iterable[Quad], default: Scheme) -> tuple[Scheme, list[Concept]]:
    """The concepts in the order of their IRIs. `default` stands in for a scheme that is not described."""
    links: dict[tuple[str, NamedNode], set[str]] = defaultdict(set)
    texts: dict[tuple[str, NamedNode], set[Label]] = defaultdict(set)
    instances: dict[NamedNode, set[str]] = defaultdict(set)
    for subject, predicate, value, _ in quads:
        predicate, value = _AS_SKOS.get(predicate, predicate), _AS_SKOS.get(value, value)
        if not isinstance(subject, NamedNode):
            continue
        if isinstance(value, Literal):
            texts[subject.value, predicate].add(Label(value.value, value.language or ""))
        elif predicate == TYPE:
            instances[value].add(subject.value)
        elif predicate == NARROWER:
            links[value.value, BROADER].add(subject.value)
        else:
            links[subject.value, predicate].add(value.value)

    def labels(iri: str, predicate: NamedNode) -> tuple[Label, ...]:
        english_first = sorted(texts[iri, predicate], key=lambda label: (label.language[:2] != "en", label))
        return tuple(english_first)

    def text(iri: str, predicate: NamedNode) -> str:
        return next((label.text for label in labels(iri, predicate)), "")

    def linked(iri: str, predicate: NamedNode) -> tuple[str, ...]:
        return tuple(sorted(links[iri, predicate] & instances[CONCEPT] - {iri}))

    concepts = [
        Concept(
            iri,
            preferred=labels(iri, PREF_LABEL) or (Label(iri.replace("#", "/").rpartition("/")[2]),),
            alternative=labels(iri, ALT_LABEL),
            broader=linked(iri, BROADER),
            related=linked(iri, RELATED),
            contributes_to=linked(iri, CONTRIBUTES_TO),
            definition=text(iri, DEFINITION),
        )
        for iri in sorted(instances[CONCEPT])
    ]
    iri = min(instances[CONCEPT_SCHEME], default=default.iri)
    title = text(iri, TITLE) or text(iri, PREF_LABEL) or default.title
    licence = min(links[iri, LICENSE], default=text(iri, LICENSE))
    return Scheme(iri, title, text(iri, VERSION), text(iri, RIGHTS), licence), concepts
