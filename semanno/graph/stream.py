"""RDF for annotated papers as they come, with no store and in flat memory."""

import io
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from typing import TYPE_CHECKING, BinaryIO

import msgspec

from semanno.annotate.results import Result, Run
from semanno.graph.model import Model
from semanno.graph.names import paper_name, person_name, venue_name
from semanno.graph.profiles import Profile, model_for
from semanno.graph.resources import LARGEST_TEAM, Annotations, Credit, Person, Publication
from semanno.graph.syntaxes import write
from semanno.graph.terms import DEFAULT_BASE, Description
from semanno.vocabulary import Vocabulary

if TYPE_CHECKING:
    import rdflib


def write_rdf(
    annotated: Iterable[Result],
    out: BinaryIO,
    syntax: str,
    *,
    base: str | None = None,
    profile: Profile = "full",
    evidence: bool = False,
    vocabulary: Vocabulary | Sequence[Vocabulary],
) -> None:
    """Write the papers, then their authors and venues, then the concepts used. Records are never merged."""
    model = model_for(profile, base or DEFAULT_BASE, evidence=evidence)
    vocabularies = [vocabulary] if isinstance(vocabulary, Vocabulary) else vocabulary
    write(_descriptions(annotated, model, vocabularies), out, syntax)


def to_graph(
    annotated: Iterable[Result],
    *,
    vocabulary: Vocabulary | Sequence[Vocabulary],
    base: str | None = None,
    profile: Profile = "full",
    evidence: bool = False,
) -> "rdflib.Graph":
    """What `write_rdf` writes, as an rdflib graph."""
    import rdflib

    turtle = io.BytesIO()
    write_rdf(annotated, turtle, "ttl", base=base, profile=profile, evidence=evidence, vocabulary=vocabulary)
    return rdflib.Graph().parse(data=turtle.getvalue(), format="turtle")


def _descriptions(
    annotated: Iterable[Result], model: Model, vocabularies: Sequence[Vocabulary]
) -> Iterator[Description]:
    runs: dict[str, Run] = {}
    latest: dict[str, str] = {}
    venues: dict[str, str] = {}
    concepts: dict[str, set[str]] = {each.scheme.iri: set() for each in vocabularies}
    with closing(_People()) as people:
        for result in annotated:
            paper, annotations = result.paper, []
            for part in result.parts:
                scheme = part.run.scheme.iri
                if part.run != runs.get(latest.get(scheme, "")):  # Its id is slow to compute.
                    latest[scheme] = part.run.id
                    runs[latest[scheme]] = part.run
                annotations.append(Annotations(scheme, latest[scheme], part.topics))
                concepts[scheme].update([topic.iri for topic in part.topics])
            team = [person_name(author) for author in paper.authors]
            publication = Publication(paper_name(paper), paper, team, annotations)
            yield from model.publication(publication)
            people.credit(publication)
            if paper.venue:
                name = venue_name(paper.venue)
                venues[name] = min(paper.venue, venues.get(name, paper.venue))
        for person in people:
            yield from model.person(person)
    for venue in venues.values():
        yield from model.venue(venue)
    for run in runs.values():
        yield from model.run(run)
    for each in vocabularies:
        yield from model.vocabulary(each, concepts[each.scheme.iri])


class _People:
    """A profile needs all of a person's papers, so their credits wait in a temporary file."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE credit (person, content)")

    def credit(self, publication: Publication) -> None:
        paper, people = publication.paper, publication.people
        team = people if len(people) <= LARGEST_TEAM else []
        scores = {each.scheme: {t.iri: t.score for t in each.topics} for each in publication.annotations}
        for person, author in zip(people, paper.authors, strict=True):
            credit = Credit(author, publication.name, "dblp" in paper.identifiers, team, scores)
            self._database.execute(
                "INSERT INTO credit VALUES (?, ?)", (person, msgspec.msgpack.encode(credit))
            )

    def __iter__(self) -> Iterator[Person]:
        decode = msgspec.msgpack.Decoder(Credit).decode
        rows = self._database.execute("SELECT person, content FROM credit ORDER BY person")
        for name, group in groupby(rows, lambda row: row[0]):
            yield Person.of(name, [decode(content) for _, content in group])

    def close(self) -> None:
        self._database.close()
