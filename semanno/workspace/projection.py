"""The graph as a projection of the catalogue, read in ordered scans and never held whole."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from semanno.graph import store
from semanno.graph.model import Model
from semanno.graph.resources import LARGEST_TEAM, Annotations, Credit, Person, Publication
from semanno.graph.terms import Description
from semanno.papers import Author
from semanno.progress import tracked
from semanno.workspace.catalogue import Catalogue, decode_paper
from semanno.workspace.changes import Changes
from semanno.workspace.shelf import Shelf
from semanno.workspace.topics import Corrections, corrected_weights, decode_scored, lineage_of

_TEAM = (
    "(SELECT group_concat(person, ' ') FROM "
    "(SELECT person FROM authorship WHERE authorship.paper = number ORDER BY position))"
)
_AUTHOR = "name, orcid, scopus_id, dblp_pid, dblp_name"
_first = itemgetter(0)


class _Shared(Struct, array_like=True, gc=False):
    """The part of a `Credit` that is the same for all the authors of a paper."""

    publication: str
    in_dblp: bool
    team: list[str]
    weights: dict[str, dict[str, float]]


_encode_shared = msgspec.msgpack.Encoder().encode
_decode_shared = msgspec.msgpack.Decoder(_Shared).decode


class Projection:
    """It describes a connection's catalogue once. `chosen` is always an SQL test of `number` or `person`."""

    def __init__(self, catalogue: Catalogue, model: Model, *, accepted_only: bool = False) -> None:
        self._catalogue = catalogue
        self._model = model
        self._runs = catalogue.runs()
        self._corrections = Corrections(catalogue)
        self._accepted_only = accepted_only

    def write_generation(
        self, generation: Path, current: Path, changes: Changes, *, meanwhile: Callable[[], None]
    ) -> None:
        """`meanwhile` runs while the last triples load."""
        if changes.everything or changes.is_sweeping():
            store.build(generation, self.everything(), meanwhile=meanwhile)
        else:
            changes.complete()
            stale = (self._model.base + path for path in changes.stale())
            store.derive(current, generation, stale, self._changed(changes), meanwhile=meanwhile)

    def everything(self, *, whole_vocabularies: bool = True) -> Iterator[Description]:
        yield from self._papers("true")
        yield from self._model.people(self._people("true", of_papers="true"))
        yield from self._venues("SELECT DISTINCT venue FROM paper WHERE venue IS NOT NULL")
        for run in self._runs.values():
            yield from self._model.run(run)
        for scheme in self._catalogue.schemes():
            only = None if whole_vocabularies else self._concepts_used(scheme.iri)
            yield from self._model.vocabulary(Shelf(self._catalogue).vocabulary(scheme.iri), only)

    def person(self, name: str) -> Person:
        shared = dict(self._shared("number IN (SELECT paper FROM authorship WHERE person = ?)", name))
        rows = self._catalogue.execute(f"SELECT paper, {_AUTHOR} FROM authorship WHERE person = ?", [name])
        return Person.of(name, [_credit(shared[paper], *author) for paper, *author in rows])

    def _changed(self, changes: Changes) -> Iterator[Description]:
        people = f"person IN ({changes.names('person')})"
        their_papers = f"number IN (SELECT paper FROM authorship WHERE {people})"
        yield from self._papers(f"number IN ({changes.papers})")
        yield from self._model.people(self._people(people, of_papers=their_papers))
        yield from self._venues(changes.names("venue"))
        for name in self._runs.keys() & self._catalogue.column(changes.names("run")):
            yield from self._model.run(self._runs[name])
        for scheme in changes.new_schemes:
            yield from self._model.vocabulary(Shelf(self._catalogue).vocabulary(scheme))

    def _papers(self, chosen: str) -> Iterator[Description]:
        total = self._catalogue.value(f"SELECT count(*) FROM paper WHERE {chosen}")
        papers = tracked(self._annotated("content", chosen), "Writing papers", unit="papers", total=total)
        for number, name, content, team, found in papers:
            annotations = [self._corrections.annotations(number, *each) for each in found]
            if self._accepted_only:
                annotations = list(map(self._only_accepted, annotations))
            yield from self._model.publication(Publication(name, decode_paper(content), team, annotations))

    def _people(self, chosen: str, *, of_papers: str) -> Iterator[Person]:
        """Each paper is read once and in order. People then look up only the little that they need of it."""
        execute = self._catalogue.execute
        execute("CREATE TEMP TABLE shared (paper INTEGER PRIMARY KEY, content BLOB)")
        papers = tracked(self._shared(of_papers), "Finding interests", unit="papers")
        self._catalogue.execute_many(
            "INSERT INTO shared VALUES (?, ?)", ((number, _encode_shared(each)) for number, each in papers)
        )
        rows = execute(
            f"SELECT person, content, {_AUTHOR} FROM authorship CROSS JOIN shared USING (paper) "
            f"WHERE {chosen} ORDER BY person"
        )
        for name, own in tracked(groupby(rows, _first), "Writing people", unit="people"):
            yield Person.of(name, [_credit(_decode_shared(row[1]), *row[2:]) for row in own])

    def _venues(self, names: str) -> Iterator[Description]:
        for (name,) in self._catalogue.execute(f"{names} ORDER BY 1"):
            if title := self._catalogue.venue_title(name):
                yield from self._model.venue(title)

    def _shared(self, chosen: str, *parameters: str) -> Iterator[tuple[int, _Shared]]:
        for number, name, in_dblp, team, found in self._annotated("in_dblp", chosen, *parameters):
            weights = {scheme: self._corrected(number, scheme, topics) for scheme, _, topics, _ in found}
            yield number, _Shared(name, bool(in_dblp), team if len(team) <= LARGEST_TEAM else [], weights)

    def _annotated(
        self, column: str, chosen: str, *parameters: str
    ) -> Iterator[tuple[int, str, Any, list[str], list[tuple[str, str, str, str]]]]:
        """Each paper's number, name, `column` and people, and its annotations' other columns."""
        rows = self._catalogue.execute(
            f"SELECT number, name, {column}, {_TEAM}, scheme, run, topics, broader FROM paper "
            f"LEFT JOIN annotation ON annotation.paper = number WHERE {chosen} ORDER BY number",
            parameters,
        )
        for _, group in groupby(rows, _first):
            own = list(group)
            number, name, value, team, scheme = own[0][:5]
            found = sorted([row[4:] for row in own]) if scheme else []
            yield number, name, value, team.split() if team else [], found

    def _corrected(self, paper: int, scheme: str, topics: str) -> dict[str, float]:
        suggested = () if self._accepted_only else decode_scored(topics)
        return corrected_weights(suggested, self._corrections.of(paper, scheme))

    def _concepts_used(self, scheme: str) -> set[str]:
        used, sql = set[str](), "SELECT paper, topics, broader FROM annotation WHERE scheme = ?"
        for paper, topics, broader in self._catalogue.execute(sql, [scheme]):
            used.update(self._corrected(paper, scheme, topics))
            if not self._accepted_only:
                used.update(self._corrections.broader(paper, scheme, decode_scored(topics), broader))
        return used

    def _only_accepted(self, annotations: Annotations) -> Annotations:
        accepted = annotations.accepted()
        above = lineage_of(self._catalogue, annotations.scheme).above(accepted) if accepted else ()
        rejected = {each.concept for each in annotations.corrections}.difference(accepted)
        return replace(
            annotations,
            topics=[topic for topic in annotations.topics if topic.iri in accepted],
            broader=[iri for iri in above if iri not in rejected and iri not in accepted],
            corrections=[each for each in annotations.corrections if each.concept in accepted],
        )


def _credit(shared: _Shared, name: str, *identifiers: str | None) -> Credit:
    orcid, scopus_id, dblp_pid, dblp_name = identifiers
    author = Author(name, orcid=orcid, scopus_id=scopus_id, dblp_pid=dblp_pid, dblp_name=dblp_name)
    return Credit(author, shared.publication, shared.in_dblp, shared.team, shared.weights)
