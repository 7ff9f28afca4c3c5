"""A collection of annotated papers in one folder."""

import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from msgspec import Struct

from semanno.annotate import Annotator
from semanno.annotate.results import Result
from semanno.annotate.together import Annotates
from semanno.folders import DEFAULT_WORKSPACE
from semanno.graph import Profile
from semanno.graph.answers import Answer, read_answer
from semanno.graph.profiles import model_for
from semanno.graph.sparql import Query, QueryPool
from semanno.graph.store import StoredGraph
from semanno.graph.syntaxes import write
from semanno.graph.validation import Violation, validate_store
from semanno.papers import Paper
from semanno.vocabulary import DEFAULT_VOCABULARY, Vocabulary
from semanno.workspace.adding import Added, Addition
from semanno.workspace.annotating import Annotating, Spread
from semanno.workspace.annotators import annotator_for, annotators_for, classifier_named
from semanno.workspace.catalogue import (
    FILE_NAME,
    FORMAT_VERSION,
    Catalogue,
    Counts,
    Settings,
    current_generation,
    reading,
)
from semanno.workspace.correcting import Correcting, training_papers
from semanno.workspace.files import back_up, papers_in, syntax_for, written
from semanno.workspace.projection import Projection
from semanno.workspace.records import Records
from semanno.workspace.shelf import Shelf, checked_name, shelf_in
from semanno.workspace.updating import Updated, Updating
from semanno.workspace.upgrading import outdated_vocabularies
from semanno.workspace.vocabularies import Vocabularies
from semanno.workspace.writer import Writer

if TYPE_CHECKING:
    from semanno.categories import Classifier
    from semanno.workspace.exploring import Explorer


class Snapshot(Struct, frozen=True):
    """A generation of the graph, and the settings that it was built with."""

    generation: Path
    settings: Settings


class Workspace:
    """Every write is all or nothing. Any number of threads and processes may read and write at once."""

    def __init__(
        self,
        folder: str | Path | None = None,
        *,
        model: str | Path | None = None,
        on_wait: Callable[[], None] | None = None,
    ) -> None:
        """The first write makes the folder. `on_wait` is called before waiting for another writer.

        `model` is as for an `Annotator`, and serves all that the workspace annotates.
        """
        self.folder = Path(folder or os.environ.get("SEMANNO_WORKSPACE") or DEFAULT_WORKSPACE).absolute()
        self.catalogue_file = self.folder / FILE_NAME
        self.model = model
        self._writer = Writer(self.folder, on_wait)
        self.vocabularies = Vocabularies(self._writer, model)

    def annotator(self, vocabulary: str | Path = DEFAULT_VOCABULARY, **options: Any) -> Annotator:
        """As `Annotator`, but a name means the workspace's vocabulary, with its rules and its training."""
        with shelf_in(self.folder) as shelf:
            options.setdefault("model", self.model)
            return annotator_for(shelf, vocabulary, **options)

    def add(
        self,
        papers: str | Path | Iterable[Paper],
        *,
        annotator: Annotates | str | Sequence[Annotates | str] | None = None,
        categories: str | Sequence[str] = (),
        spread: Spread | None = None,
    ) -> Added:
        """Annotate papers, or those in a file or folder, classify them with `categories`, and store them.

        Records of the same paper merge, and a correction replaces its record. A vocabulary's name stands for
        its `annotator`. `spread` wraps each annotator and classifier before it runs: see `Workers.spread`.
        """
        records = papers_in(papers)
        with self._writer.changing() as (catalogue, changes):
            shelf = Shelf(catalogue)
            annotators = annotators_for(shelf, annotator or DEFAULT_VOCABULARY, self.model)
            annotators += [classifier_named(shelf, name, self.model) for name in _listed(categories)]
            return Addition(catalogue, changes, self.model, spread).add(records, annotators)

    def add_annotated(
        self, results: Iterable[Result], *, vocabularies: Sequence[Vocabulary], spread: Spread | None = None
    ) -> Added:
        """As `add` with the annotators that gave `results`. Only text that merging changes is annotated."""
        with self._writer.changing() as (catalogue, changes):
            return Addition(catalogue, changes, self.model, spread).add_annotated(iter(results), vocabularies)

    def reannotate(self, *, spread: Spread | None = None) -> tuple[Updated | None, int]:
        """Annotate all papers again as they were before, but with today's methods and supplement to CSO.

        Returns what that changed in cso, if anything, and the number of papers. Corrections stay.
        """
        self.settings()
        with self._writer.changing() as (catalogue, changes):
            annotating = Annotating(catalogue, changes, self.model, spread)
            return Updating(catalogue, annotating).renew(), annotating.catch_up()

    def outdated_vocabularies(self) -> list[str]:
        """The names of those whose topics `reannotate` would improve."""
        if not self.exists():
            return []
        with reading(self.folder) as catalogue:
            return outdated_vocabularies(catalogue)

    def classifiers(self) -> list[str]:
        """Their names."""
        with shelf_in(self.folder) as shelf:
            return [entry.name for entry in shelf.entries() if entry.kind == "categories"]

    def classifier(self, name: str) -> "Classifier":
        with shelf_in(self.folder) as shelf:
            return classifier_named(shelf, name, self.model)

    def save_classifier(self, name: str, classifier: "Classifier") -> int:
        """Returns how many stored papers were classified again, because it replaced another."""
        checked_name(name)
        with self._writer.changing() as (catalogue, changes):
            annotating = Annotating(catalogue, changes, self.model)
            return Updating(catalogue, annotating).save_classifier(name, classifier.named(name))

    def remove_classifier(self, name: str) -> int:
        """Returns how many stored papers lost its categories."""
        self.settings()
        with self._writer.changing() as (catalogue, _):
            shelf = Shelf(catalogue)
            return shelf.remove(shelf.classifier(name).scheme.iri)

    def remove(self, *ids: str | Sequence[str]) -> int:
        """Remove papers by id, DOI or IRI, with all their records. If one is unknown, none is removed."""
        base = self.settings().base
        with self._writer.changing() as (catalogue, changes):
            records = Records(catalogue, changes)
            papers = {records.find(wanted, base) for some in ids for wanted in _listed(some)}
            for paper in papers:
                records.drop(paper)
            return len(papers)

    def correct(
        self,
        paper: str,
        *,
        accept: str | Sequence[str] = (),
        reject: str | Sequence[str] = (),
        undo: str | Sequence[str] = (),
        by: str = "",
        vocabulary: str | None = None,
    ) -> None:
        """Judge topics, by IRI or label, of the paper with this id, DOI or IRI. `by` is published.

        Accepting a topic that the machine did not suggest adds it. `undo` forgets what was said of one.
        """
        base = self.settings().base
        with self._writer.changing() as (catalogue, changes):
            number = Records(catalogue, changes).find(paper, base)
            correcting = Correcting(catalogue, changes, number, vocabulary)
            correcting.apply(accept=_listed(accept), reject=_listed(reject), undo=_listed(undo), by=by)

    def training_papers(self, vocabulary: str | None = None) -> Iterator[Paper]:
        """The papers with topics that a person has accepted or added, with only those as their `topics`."""
        with self.catalogue() as catalogue:
            yield from training_papers(catalogue, vocabulary)

    @contextmanager
    def exploring(self, *, abstracts: bool = True) -> Iterator["Explorer"]:
        """One state of the collection, to search and count."""
        from semanno.workspace.exploring import Explorer

        with self.catalogue() as catalogue:
            yield Explorer(catalogue, abstracts=abstracts)

    def query(self, sparql: str) -> Answer:
        """Answer a read-only SPARQL query. The model's prefixes need no declaration."""
        result = io.BytesIO()
        media_type = self.write_result(Query(sparql), result)
        return read_answer(result.getvalue(), media_type)

    def write_result(self, query: Query, out: BinaryIO) -> str:
        """As `query`, as a stream in one of SPARQL's own formats. Returns the media type."""
        with self.snapshot() as snapshot, QueryPool() as pool:
            return pool.run(query, snapshot.generation, snapshot.settings.base, out)

    def export(
        self,
        out: str | Path | BinaryIO,
        syntax: str | None = None,
        *,
        profile: Profile = "full",
        evidence: bool = False,
        base: str | None = None,
        abstracts: bool | None = None,
        accepted_only: bool = False,
    ) -> None:
        """Stream the collection as RDF. `base` and `abstracts` default to the graph's.

        `syntax` defaults to what a path's name suggests, else to Turtle. With `accepted_only`, the only
        topics are those that a person has accepted or added.
        """
        syntax = syntax or syntax_for(out)
        with self.catalogue() as catalogue, written(out, self.folder) as file:
            settings = catalogue.settings().updated(base, abstracts)
            model = model_for(profile, settings.base, evidence=evidence, abstracts=settings.abstracts)
            projection = Projection(catalogue, model, accepted_only=accepted_only)
            write(projection.everything(whole_vocabularies=profile == "full"), file, syntax)

    def validate(self) -> list[Violation]:
        """Check the graph against semanno's SHACL shapes."""
        with self.snapshot() as snapshot:
            return list(validate_store(StoredGraph(snapshot.generation).store))

    def rebuild(self, *, base: str | None = None, abstracts: bool | None = None) -> None:
        """Make the graph again from the catalogue, optionally under a new base IRI or without abstracts."""
        self.settings()  # A mistyped folder must not become an empty workspace.
        self._build(base, abstracts)

    def prepare(self, *, base: str | None = None, abstracts: bool | None = None) -> None:
        """Make an empty workspace if there is none, and rebuild the graph if it has other settings."""
        if not self.exists() or (settings := self.settings()) != settings.updated(base, abstracts):
            self._build(base, abstracts)

    def backup(self, target: str | Path) -> None:
        """Copy the workspace to a new folder, which is a workspace too and shares no file with this one."""
        with reading(self.folder):
            pass  # It must exist, and is copied in the format that it has.
        back_up(self._writer, Path(target).resolve())

    def exists(self) -> bool:
        return bool(current_generation(self.folder))

    def settings(self) -> Settings:
        with self.catalogue() as catalogue:
            return catalogue.settings()

    def counts(self) -> Counts:
        with self.catalogue() as catalogue:
            return catalogue.counts()

    @contextmanager
    def catalogue(self) -> Iterator[Catalogue]:
        """One state of the catalogue, for reading. An earlier format is migrated first."""
        with reading(self.folder) as catalogue:
            if catalogue.format_version() == FORMAT_VERSION:
                yield catalogue
                return
        with self._writer.changing():
            pass  # Every write begins by migrating.
        with reading(self.folder) as catalogue:
            yield catalogue

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """The current graph, which stays as it is until the block ends."""
        settings = self.settings()
        while True:
            with self._writer.generations.lease(settings.generation) as generation:
                if settings == (settings := self.settings()):
                    yield Snapshot(generation, settings)
                    return

    def _build(self, base: str | None, abstracts: bool | None) -> None:
        with self._writer.changing() as (catalogue, changes):
            catalogue.save_settings(catalogue.settings().updated(base, abstracts))
            changes.everything = True


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))
