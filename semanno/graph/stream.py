"""RDF for annotated papers as they come, with no store and in flat memory."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, starmap
from typing import TYPE_CHECKING, BinaryIO

import msgspec

from semanno.annotate.results import Result, Run
from semanno.graph.ledger import Ledger, Notes, people_in
from semanno.graph.names import paper_name, person_name
from semanno.graph.profiles import Profile, model_for
from semanno.graph.resources import Annotations, Publication
from semanno.graph.syntaxes import speller_for, spelt
from semanno.graph.terms import DEFAULT_BASE, Description
from semanno.vocabulary import Vocabulary

if TYPE_CHECKING:
    import rdflib

_PAPERS_IN_A_PIECE = 128


class Describer:
    """Writes the parts of a document, in any process. It keeps nothing between calls.

    A document is `head`, the papers, the people, a `Ledger`'s rest and `tail`. Its bytes do not depend on how
    the papers were cut into pieces.
    """

    def __init__(
        self, syntax: str, *, base: str | None = None, profile: Profile = "full", evidence: bool = False
    ) -> None:
        self._syntax = syntax
        self._model = model_for(profile, base or DEFAULT_BASE, evidence=evidence)
        self.head = speller_for(syntax).head
        self.tail = speller_for(syntax).tail

    def papers(self, results: Sequence[Result]) -> tuple[bytes, bytes]:
        """Their text, and notes for the ledger."""
        notes = Notes()
        text = self._spelt(map(self._model.publication, _publications(results, notes)))
        return text, msgspec.msgpack.encode(notes)

    def people(self, group: bytes) -> bytes:
        """The text for one of the ledger's groups."""
        return self._spelt([self._model.people(people_in(group))])

    def ending(
        self, venues: Iterable[str], runs: Iterable[Run], used: Iterable[tuple[Vocabulary, Iterable[str]]]
    ) -> bytes:
        model = self._model
        resources = chain(map(model.venue, venues), map(model.run, runs), starmap(model.vocabulary, used))
        return speller_for(self._syntax).last(self._spelt(resources))

    def _spelt(self, resources: Iterable[Iterable[Description]]) -> bytes:
        return spelt(chain.from_iterable(resources), speller_for(self._syntax))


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
    describer = Describer(syntax, base=base, profile=profile, evidence=evidence)
    results = iter(annotated)
    out.write(describer.head)
    with Ledger() as ledger:
        while piece := list(islice(results, _PAPERS_IN_A_PIECE)):
            text, notes = describer.papers(piece)
            out.write(text)
            ledger.note(notes)
        out.writelines(map(describer.people, ledger.groups()))
        out.write(ledger.rest(describer, [vocabulary] if isinstance(vocabulary, Vocabulary) else vocabulary))
    out.write(describer.tail)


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


def _publications(results: Iterable[Result], notes: Notes) -> Iterator[Publication]:
    latest: dict[str, str] = {}
    for result in results:
        paper, annotations = result.paper, []
        for part in result.parts:
            scheme = part.run.scheme.iri
            if part.run != notes.runs.get(latest.get(scheme, "")):  # Its id is slow to compute.
                latest[scheme] = part.run.id
                notes.runs.setdefault(latest[scheme], part.run)
            broader = [above.iri for above in part.broader]
            annotations.append(Annotations(scheme, latest[scheme], part.topics, broader))
        publication = Publication(
            paper_name(paper), paper, list(map(person_name, paper.authors)), annotations
        )
        notes.add(publication)
        yield publication
