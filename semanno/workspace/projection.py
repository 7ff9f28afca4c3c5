"""The graph as a projection of the catalogue."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from semanno.graph import store
from semanno.graph.model import Model
from semanno.graph.resources import LARGEST_TEAM, Annotations, Credit, Person, Publication
from semanno.graph.terms import Description
from semanno.papers import Author
from semanno.progress import tracked
from semanno.workspace.catalogue import Catalogue
from semanno.workspace.changes import Changes
from semanno.workspace.records import decode_paper
from semanno.workspace.shelf import Shelf
from semanno.workspace.topics import annotations_of, corrected_scores, corrections_between, decode_scores

_TEAM = "SELECT person FROM authorship WHERE paper = ? ORDER BY position LIMIT ?"


class Projection:
    def __init__(self, catalogue: Catalogue, model: Model, *, accepted_only: bool = False) -> None:
        self._catalogue = catalogue
        self._model = model
        self._runs = catalogue.runs()
        self._corrections = corrections_between(catalogue)
        self._accepted_only = accepted_only

    def write_generation(self, generation: Path, current: Path, changes: Changes) -> None:
        if changes.everything or self._is_mostly_stale(changes):
            store.build(generation, self.everything())
        else:
            kinds = {
                "paper": changes.papers,
                "person": changes.people,
                "venue": changes.venues,
                "run": changes.runs,
            }
            stale = (f"{self._model.base}{kind}/{name}" for kind, names in kinds.items() for name in names)
            store.derive(current, generation, stale, self._changed(changes))

    def everything(self, *, whole_vocabularies: bool = True) -> Iterator[Description]:
        column = self._catalogue.column
        yield from self._resources(
            papers=column("SELECT name FROM paper ORDER BY number"),
            people=column("SELECT DISTINCT person FROM authorship ORDER BY person"),
            venues=column("SELECT DISTINCT venue FROM paper WHERE venue IS NOT NULL ORDER BY venue"),
            runs=self._runs,
        )
        for scheme in self._catalogue.schemes():
            only = None if whole_vocabularies else self._concepts_used(scheme.iri)
            yield from self._model.vocabulary(Shelf(self._catalogue).vocabulary(scheme.iri), only)

    def _is_mostly_stale(self, changes: Changes) -> bool:
        """Deleting a paper's triples takes several times as long as loading them."""
        stale = len(changes.papers) - changes.new_papers
        return stale > 500 and 5 * stale > self._catalogue.value("SELECT count(*) FROM paper")

    def _changed(self, changes: Changes) -> Iterator[Description]:
        yield from self._resources(
            changes.papers, changes.people, changes.venues, changes.runs & set(self._runs)
        )
        for scheme in changes.new_schemes:
            yield from self._model.vocabulary(Shelf(self._catalogue).vocabulary(scheme))

    def _resources(
        self, papers: Iterable[str], people: Iterable[str], venues: Iterable[str], runs: Iterable[str]
    ) -> Iterator[Description]:
        """Those of them that exist."""
        for name in tracked(papers, "Writing papers", unit="papers"):
            if publication := self._publication(name):
                yield from self._model.publication(publication)
        for name in tracked(people, "Writing people", unit="people"):
            if (person := self.person(name)).credits:
                yield from self._model.person(person)
        for name in venues:
            if title := self._catalogue.venue_title(name):
                yield from self._model.venue(title)
        for name in runs:
            yield from self._model.run(self._runs[name])

    def _publication(self, name: str) -> Publication | None:
        row = self._catalogue.execute("SELECT number, content FROM paper WHERE name = ?", [name]).fetchone()
        if row is None:
            return None
        number, content = row
        annotations = annotations_of(self._catalogue, number, self._corrections)
        if self._accepted_only:
            annotations = list(map(_only_accepted, annotations))
        return Publication(
            name, decode_paper(content), self._catalogue.column(_TEAM, number, -1), annotations
        )

    def person(self, name: str) -> Person:
        rows = self._catalogue.execute(
            "SELECT number, paper.name, in_dblp, authorship.name, orcid, scopus_id, dblp_pid, dblp_name "
            "FROM authorship JOIN paper ON paper = number WHERE person = ?",
            [name],
        )
        found = []
        for number, publication, in_dblp, written, orcid, scopus_id, dblp_pid, dblp_name in rows:
            author = Author(written, orcid=orcid, scopus_id=scopus_id, dblp_pid=dblp_pid, dblp_name=dblp_name)
            team = self._catalogue.column(_TEAM, number, LARGEST_TEAM + 1)
            found.append(
                Credit(
                    author,
                    publication,
                    in_dblp,
                    team if len(team) <= LARGEST_TEAM else [],
                    self._scores(number),
                )
            )
        return Person.of(name, found)

    def _scores(self, paper: int) -> dict[str, dict[str, float]]:
        rows = self._catalogue.execute("SELECT scheme, topics FROM annotation WHERE paper = ?", [paper])
        return {scheme: self._corrected(paper, scheme, topics) for scheme, topics in rows}

    def _corrected(self, paper: int, scheme: str, topics: str) -> dict[str, float]:
        scores = {} if self._accepted_only else decode_scores(topics)
        return corrected_scores(scores, self._corrections.get((paper, scheme), ()))

    def _concepts_used(self, scheme: str) -> set[str]:
        rows = self._catalogue.execute("SELECT paper, topics FROM annotation WHERE scheme = ?", [scheme])
        return {concept for paper, topics in rows for concept in self._corrected(paper, scheme, topics)}


def _only_accepted(annotations: Annotations) -> Annotations:
    accepted = annotations.accepted()
    return replace(
        annotations,
        topics=[topic for topic in annotations.topics if topic.iri in accepted],
        corrections=[each for each in annotations.corrections if each.concept in accepted],
    )
