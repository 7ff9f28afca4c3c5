"""The RDF model. The stream, the store and the export all say what this says."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from semanno.annotate.results import Run, Topic
from semanno.graph.names import topic_name, venue_name
from semanno.graph.resources import Person, Publication
from semanno.graph.terms import (
    DEFAULT_BASE,
    Description,
    Statement,
    checked_base,
    descriptions_of,
    double,
    integer,
    link,
    named,
    text,
    year,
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
_FIELDS = {"title": "dcterms:title", "abstract": "dcterms:abstract", "keywords": "schema:keywords"}


class Model:
    """The full profile: SIOC, SKOS, FOAF, Web Annotation and PROV."""

    def __init__(self, base: str = DEFAULT_BASE, *, abstracts: bool = True, evidence: bool = False) -> None:
        """Without `abstracts`, evidence in abstracts is left out too."""
        self.base = checked_base(base)
        self.abstracts = abstracts
        self.evidence = evidence

    def publication(self, publication: Publication) -> Iterator[Description]:
        paper, subject = publication.paper, self.minted("paper", publication.name)
        said = [("a", "sioc:Post"), ("a", "bibo:AcademicArticle")]
        said += texts("dcterms:identifier", [paper.id])
        said += texts("dcterms:title", [paper.title])
        said += texts("dcterms:abstract", [paper.abstract] if self.abstracts else [])
        said += texts("schema:keywords", paper.keywords)
        if paper.year:
            said.append(("dcterms:issued", year(paper.year)))
        if paper.venue:
            said.append(("sioc:has_container", self.minted("venue", venue_name(paper.venue))))
        if paper.doi:
            said += [("bibo:doi", text(paper.doi)), ("owl:sameAs", link(DOI, paper.doi))]
        for kind, identifier in paper.identifiers.items():
            if kind == "dblp":
                said.append(("owl:sameAs", link(DBLP_RECORD, identifier)))
            elif kind in _PAGES:
                said.append(("rdfs:seeAlso", link(_PAGES[kind], identifier)))
        people = [self.minted("person", person) for person in publication.people]
        signatures = list(self.signatures(publication, people))
        said += [("dcterms:creator", person) for person in dict.fromkeys(people)]
        said += [("dblp:hasSignature", signature) for signature, _ in signatures]
        yield subject, said + self.topics(publication)
        yield from signatures
        yield from self.annotations(publication, subject)
        yield from self.corrections(publication, subject)

    def signatures(self, publication: Publication, people: list[str]) -> Iterator[Description]:
        for position, person in enumerate(people, 1):
            said = [
                ("a", "dblp:AuthorSignature"),
                ("dblp:signatureOrdinal", integer(position)),
                ("dblp:signatureCreator", person),
            ]
            yield self.minted("paper", f"{publication.name}/author/{position}"), said

    def topics(self, publication: Publication) -> list[Statement]:
        concepts = dict.fromkeys(concept for each in publication.annotations for concept in each.concepts())
        return [("sioc:topic", named(concept)) for concept in concepts]

    def annotations(self, publication: Publication, target: str) -> Iterator[Description]:
        for each in publication.annotations:
            vocabulary, run = named(each.scheme), self.minted("run", each.run)
            for topic in each.standing():
                name = f"{publication.name}/topic/{topic_name(each.scheme, topic.iri)}"
                said = [
                    ("a", "oa:Annotation"),
                    ("oa:hasTarget", target),
                    ("oa:hasBody", named(topic.iri)),
                    ("itsrdf:taConfidence", double(topic.score)),
                    ("semanno:vocabulary", vocabulary),
                    ("prov:wasGeneratedBy", run),
                ]
                yield self.minted("paper", name), said
                if self.evidence:
                    yield from self._evidence(name, target, topic)

    def corrections(self, publication: Publication, target: str) -> Iterator[Description]:
        for each in publication.annotations:
            for correction in each.corrections:
                name = f"{publication.name}/correction/{topic_name(each.scheme, correction.concept)}"
                said = [
                    ("a", "semanno:Correction"),
                    ("semanno:concept", named(correction.concept)),
                    ("semanno:verdict", text(correction.verdict)),
                    ("semanno:vocabulary", named(each.scheme)),
                    ("prov:generatedAtTime", f'"{correction.time}"^^xsd:dateTime'),
                    *texts("semanno:corrector", [correction.corrector]),
                ]
                yield target, [("semanno:correction", self.minted("paper", name))]
                yield self.minted("paper", name), said

    def _evidence(self, annotation: str, target: str, topic: Topic) -> Iterator[Description]:
        for number, words in enumerate(topic.evidence, 1):
            if words.field == "abstract" and not self.abstracts:
                continue
            span, quote, position = (
                self.minted("paper", f"{annotation}#{part}-{number}")
                for part in ("span", "quote", "position")
            )
            said = [
                ("a", "oa:SpecificResource"),
                ("oa:hasSource", target),
                ("semanno:field", _FIELDS[words.field]),
                ("oa:hasSelector", quote),
                ("oa:hasSelector", position),
            ]
            if words.index is not None:
                said.append(("semanno:keywordIndex", integer(words.index)))
            offsets = [("oa:start", integer(words.start)), ("oa:end", integer(words.end))]
            yield self.minted("paper", annotation), [("semanno:evidence", span)]
            yield span, said
            yield quote, [("a", "oa:TextQuoteSelector"), ("oa:exact", text(words.text))]
            yield position, [("a", "oa:TextPositionSelector"), *offsets]

    def person(self, person: Person) -> Iterator[Description]:
        made = dict.fromkeys([credit.publication for credit in person.credits])
        said = [("a", "foaf:Person"), ("foaf:name", text(person.full_name()))]
        if known := person.identifiers():
            said += [("owl:sameAs", link(ORCID, orcid)) for orcid in known.get("orcid", ())]
            said += [("owl:sameAs", link(DBLP_PERSON, pid)) for pid in known.get("dblp_pid", ())]
            said += texts("semanno:dblpName", known.get("dblp_name", ()))
            said += texts("semanno:scopusAuthorId", known.get("scopus_id", ()))
        else:
            said.append(("semanno:nameBased", '"true"^^xsd:boolean'))
        said += [("foaf:made", self.minted("paper", name)) for name in made]
        said += [("foaf:knows", self.minted("person", name)) for name in person.co_authors()]
        yield self.minted("person", person.name), said + self.interests(person)

    def interests(self, person: Person) -> list[Statement]:
        return [("foaf:topic_interest", named(concept)) for concept in person.interests()]

    def venue(self, title: str) -> Iterator[Description]:
        yield (
            self.minted("venue", venue_name(title)),
            [("a", "sioc:Container"), ("dcterms:title", text(title))],
        )

    def run(self, run: Run) -> Iterator[Description]:
        said = [
            ("a", "prov:Activity"),
            ("prov:used", named(run.scheme.iri)),
            ("semanno:vocabularyDigest", text(run.vocabulary_digest)),
            ("semanno:method", text(run.method)),
            ("semanno:model", text(run.model)),
        ]
        said += texts("semanno:setting", [f"{name}={value}" for name, value in run.public_settings.items()])
        yield self.minted("run", run.id), said

    def vocabulary(self, vocabulary: Vocabulary, only: Iterable[str] | None = None) -> Iterator[Description]:
        """The whole of it, or `only` these concepts and all above them."""
        if only is None:
            return descriptions_of(
                skos_triples(vocabulary.scheme, vocabulary.concepts, vocabulary.deprecated)
            )
        return descriptions_of(skos_triples(vocabulary.scheme, _with_ancestors(vocabulary, only)))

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
