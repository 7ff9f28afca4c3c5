"""The RDF model. The stream, the store and the export all say what this says."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from semanno.annotate.results import Run, Topic
from semanno.graph import statements
from semanno.graph.names import topic_name, venue_name
from semanno.graph.resources import Annotations, Person, Publication
from semanno.graph.terms import (
    DEFAULT_BASE,
    Description,
    Statement,
    address,
    checked_base,
    iri_of,
    text,
)
from semanno.vocabulary import Concept, Vocabulary
from semanno.vocabulary.skos import skos_triples

DOI = "https://doi.org/"
ORCID = "https://orcid.org/"
DBLP_RECORD = "https://dblp.org/rec/"
DBLP_PERSON = "https://dblp.org/pid/"

_PAGES = {
    "arxiv": "https://arxiv.org/abs/",
    "openalex": "https://openalex.org/",
    "pubmed": "https://pubmed.ncbi.nlm.nih.gov/",
}
_FIELDS = {
    "title": iri_of("dcterms:title"),
    "abstract": iri_of("dcterms:abstract"),
    "keywords": iri_of("schema:keywords"),
}


class Model:
    """The full profile: SIOC, SKOS, FOAF, Web Annotation and PROV."""

    def __init__(self, base: str = DEFAULT_BASE, *, abstracts: bool = True, evidence: bool = False) -> None:
        """Without `abstracts`, evidence in abstracts is left out too."""
        self.base = checked_base(base)
        self.abstracts = abstracts
        self.evidence = evidence

    def publication(self, publication: Publication) -> Iterator[Description]:
        base, paper, people = self.base, publication.paper, publication.people
        iri = f"{base}paper/{publication.name}"
        abstract = paper.abstract if self.abstracts else None
        keywords = dict.fromkeys(filter(None, paper.keywords))
        venue = paper.venue and venue_name(paper.venue)
        same, pages = [address(DOI, paper.doi)] if paper.doi else [], []
        for kind, identifier in paper.identifiers.items():
            if kind == "dblp":
                same.append(address(DBLP_RECORD, identifier))
            elif kind in _PAGES:
                pages.append(address(_PAGES[kind], identifier))
        creators, positions, concepts = dict.fromkeys(people), publication.positions(), publication.concepts()
        links = (same, pages, creators, positions, concepts, publication.subjects(concepts))
        yield statements.PAPER, [(base, iri, paper, abstract, keywords, venue, *links)]
        yield statements.SIGNATURE, [(base, iri, *signed) for signed in zip(positions, people, strict=True)]
        for annotations in publication.annotations:
            yield from self._annotations(annotations, iri, target=iri)
            for correction in annotations.corrections:
                name = topic_name(annotations.scheme, correction.concept)
                yield statements.CORRECTED, [(iri, name)]
                yield statements.CORRECTION, [(iri, name, correction, annotations.scheme)]

    def _annotations(self, annotations: Annotations, paper: str, *, target: str) -> Iterator[Description]:
        scheme, run, topics = annotations.scheme, f"{self.base}run/{annotations.run}", annotations.standing()
        yield (
            statements.ANNOTATION,
            [(paper, topic_name(scheme, topic.iri), target, topic, scheme, run) for topic in topics],
        )
        if self.evidence:
            for topic in topics:
                yield from self._evidence(topic, f"{paper}/topic/{topic_name(scheme, topic.iri)}", target)

    def _evidence(self, topic: Topic, annotation: str, target: str) -> Iterator[Description]:
        quoted = [
            (annotation, str(number), words)
            for number, words in enumerate(topic.evidence, 1)
            if self.abstracts or words.field != "abstract"
        ]
        if quoted:
            spans = [
                (
                    annotation,
                    number,
                    target,
                    _FIELDS[words.field],
                    [] if words.index is None else [words.index],
                )
                for _, number, words in quoted
            ]
            yield statements.EVIDENCE, [(annotation, [number for _, number, _ in quoted])]
            yield statements.SPAN, spans
            yield statements.QUOTE, quoted
            yield statements.POSITION, quoted

    def person(self, person: Person) -> Iterator[Description]:
        return self.people([person])

    def people(self, people: Iterable[Person]) -> Iterator[Description]:
        yield statements.PERSON, map(self._person_blanks, people)

    def _person_blanks(self, person: Person) -> tuple[object, ...]:
        same = []
        if known := person.identifiers():
            same += [address(ORCID, orcid) for orcid in known.get("orcid", ())]
            same += [address(DBLP_PERSON, pid) for pid in known.get("dblp_pid", ())]
        return self.base, person, same, known.get("dblp_name"), known.get("scopus_id"), not known

    def venue(self, title: str) -> Iterator[Description]:
        yield statements.VENUE, [(self.base, venue_name(title), title)]

    def run(self, run: Run) -> Iterator[Description]:
        settings = [f"{name}={value}" for name, value in run.public_settings.items()]
        yield statements.RUN, [(self.base, run, settings)]

    def vocabulary(self, vocabulary: Vocabulary, only: Iterable[str] | None = None) -> Iterator[Description]:
        """The whole of it, or `only` these concepts and all above them."""
        if only is None:
            yield skos_triples(vocabulary.scheme, vocabulary.concepts, vocabulary.deprecated)
        else:
            yield skos_triples(vocabulary.scheme, _with_ancestors(vocabulary, only))

    def minted(self, kind: str, name: str) -> str:
        return f"<{self.base}{kind}/{name}>"


def texts(predicate: str, values: Iterable[str | None]) -> list[Statement]:
    """A statement for each distinct value that is not empty."""
    return [(predicate, text(value)) for value in dict.fromkeys(values) if value]


def _with_ancestors(vocabulary: Vocabulary, iris: Iterable[str]) -> list[Concept]:
    """These concepts and all above them, without links that lead elsewhere."""
    found: dict[str, Concept] = {}
    waiting = list(iris)
    while waiting:
        if (iri := waiting.pop()) not in found:
            found[iri] = vocabulary.concepts[vocabulary.numbers[iri]]
            waiting += found[iri].broader
    return [replace(found[iri], related=(), contributes_to=()) for iri in sorted(found)]
