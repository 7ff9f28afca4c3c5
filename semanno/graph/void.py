"""What a published collection says about itself: VoID, and the SPARQL service description."""

from collections.abc import Iterable, Iterator, Mapping

from semanno.graph.terms import Description, integer, named, text
from semanno.vocabulary import Scheme
from semanno.vocabulary.skos import scheme_triples

_FORMATS = "http://www.w3.org/ns/formats/"
_RESULT_FORMATS = (
    *(f"SPARQL_Results_{name}" for name in ("JSON", "XML", "CSV", "TSV")),
    *("Turtle", "N-Triples", "N-Quads", "RDF_XML", "JSON-LD"),
)


def dataset(
    base: str,
    *,
    title: str,
    licence: str | None,
    endpoint: str,
    dump: str,
    triples: int,
    instances: Mapping[str, int],
    schemes: Iterable[Scheme],
) -> Iterator[Description]:
    """`instances` counts by class, such as "foaf:Person"."""
    partitions = {name: named(f"{base}void#{name.replace(':', '-')}") for name in instances}
    said = [
        ("a", "void:Dataset"),
        ("dcterms:title", text(title)),
        ("void:uriSpace", text(base)),
        ("void:sparqlEndpoint", named(endpoint)),
        ("void:dataDump", named(dump)),
        ("void:feature", named(_FORMATS + "Turtle")),
        ("void:triples", integer(triples)),
        *(("void:classPartition", partition) for partition in partitions.values()),
    ]
    if licence:
        said.append(("dcterms:license", named(licence)))
    yield _dataset_node(base), said
    for name, partition in partitions.items():
        yield (
            partition,
            [("a", "void:Dataset"), ("void:class", name), ("void:entities", integer(instances[name]))],
        )
    for scheme in schemes:
        yield _dataset_node(base), [("dcterms:source", named(scheme.iri))]
        yield scheme_triples(scheme)


def service(base: str, *, endpoint: str, limits: str) -> Iterator[Description]:
    graphs = named(f"{base}sparql#dataset")
    said = [
        ("a", "sd:Service"),
        ("sd:endpoint", named(endpoint)),
        ("sd:supportedLanguage", "sd:SPARQL11Query"),
        ("sd:defaultDataset", graphs),
        ("rdfs:comment", text(limits)),
        *(("sd:resultFormat", named(_FORMATS + name)) for name in _RESULT_FORMATS),
    ]
    yield named(f"{base}sparql#service"), said
    yield graphs, [("a", "sd:Dataset"), ("sd:defaultGraph", _dataset_node(base))]
    yield _dataset_node(base), [("a", "sd:Graph")]


def _dataset_node(base: str) -> str:
    return named(f"{base}void#dataset")
