"""A collection of annotated papers in one folder."""

import io
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace

from semanno.annotate import Annotator
from semanno.errors import SemannoError
from semanno.folders import drafted
from semanno.graph import Profile
from semanno.graph.answers import Answer, read_answer
from semanno.graph.generations import Generations
from semanno.graph.model import Model
from semanno.graph.profiles import model_for
from semanno.graph.sparql import Query, QueryPool
from semanno.graph.store import StorageError, StoredGraph, store_in
from semanno.graph.syntaxes import write
from semanno.graph.terms import checked_base
from semanno.graph.validation import Violation, validate_store
from semanno.papers import Paper
from semanno.workspace.adding import Added, Addition
from semanno.workspace.annotators import default_annotator
from semanno.workspace.catalogue import (
    FILE_NAME,
    Catalogue,
    Counts,
    Settings,
    current_generation,
    reading,
    writing,
)
from semanno.workspace.changes import Changes
from semanno.workspace.projection import Projection
from semanno.workspace.records import Records

DEFAULT_FOLDER = "semanno-data"
_LOCK, _GRAPH = "write.lock", "graph"


class Snapshot(Struct, frozen=True):
    """A generation of the graph, and the settings that it was built with."""

    generation: Path
    settings: Settings


class Workspace:
    """Every write is all or nothing. Any number of threads and processes may read and write at once."""

    def __init__(
        self, folder: str | Path | None = None, *, on_wait: Callable[[], None] | None = None
    ) -> None:
        """The first `add` makes the folder. `on_wait` is called before waiting for another writer."""
        self.folder = Path(folder or os.environ.get("SEMANNO_WORKSPACE") or DEFAULT_FOLDER).absolute()
        self.catalogue_file = self.folder / FILE_NAME
        self._on_wait = on_wait
        self._generations = Generations(self.folder / _GRAPH)

    def add(self, papers: Iterable[Paper], *, annotator: Annotator | None = None) -> Added:
        """Annotate and store. Records of the same paper merge, and a correction replaces its record."""
        with self._changing() as (catalogue, changes):
            annotator = annotator or default_annotator(catalogue)
            return Addition(catalogue, changes, annotator).add(papers)

    def remove(self, *ids: str) -> int:
        """Remove papers by id, DOI or IRI, with all their records. If one is unknown, none is removed."""
        base = self.settings().base
        with self._changing() as (catalogue, changes):
            records = Records(catalogue, changes)
            papers = {records.find(wanted, base) for wanted in ids}
            for paper in papers:
                records.drop(paper)
            return len(papers)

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
        out: BinaryIO,
        syntax: str = "ttl",
        *,
        profile: Profile = "full",
        evidence: bool = False,
        base: str | None = None,
        abstracts: bool | None = None,
    ) -> None:
        """Stream the collection as RDF. `base` and `abstracts` default to the graph's."""
        with self.catalogue() as catalogue:
            settings = _updated(catalogue.settings(), base, abstracts)
            model = model_for(profile, settings.base, evidence=evidence, abstracts=settings.abstracts)
            write(Projection(catalogue, model).everything(whole_vocabularies=profile == "full"), out, syntax)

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
        if not self.exists() or (settings := self.settings()) != _updated(settings, base, abstracts):
            self._build(base, abstracts)

    def backup(self, target: str | Path) -> None:
        """Copy the workspace to a new folder, which is a workspace too and shares no file with this one."""
        target = Path(target).resolve()
        if target.exists() or target.is_relative_to(self.folder.resolve()):
            raise SemannoError(f"{target} exists or is inside the workspace. Name a new folder elsewhere.")
        self.settings()

        def left_out(folder: str, names: list[str]) -> list[str]:
            own = (FILE_NAME, _LOCK, _GRAPH) if Path(folder) == self.folder else ()
            return [name for name in names if name.startswith(own)]

        with self._write_lock(), self.catalogue() as catalogue, drafted(target) as draft:
            shutil.copytree(self.folder, draft, ignore=left_out)
            graph = store_in(Path(_GRAPH, catalogue.settings().generation))
            if (self.folder / graph).is_dir():
                shutil.copytree(self.folder / graph, draft / graph)
            with closing(sqlite3.connect(draft / FILE_NAME)) as copy:
                catalogue.connection.backup(copy)

    def exists(self) -> bool:
        return bool(current_generation(self.folder))

    def settings(self) -> Settings:
        with self.catalogue() as catalogue:
            return catalogue.settings()

    def counts(self) -> Counts:
        with self.catalogue() as catalogue:
            return catalogue.counts()

    def catalogue(self) -> AbstractContextManager[Catalogue]:
        """One state of the catalogue, for reading."""
        return reading(self.folder)

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """The current graph, which stays as it is until the block ends."""
        settings = self.settings()
        while True:
            with self._generations.lease(settings.generation) as generation:
                if settings == (settings := self.settings()):
                    yield Snapshot(generation, settings)
                    return

    def _build(self, base: str | None, abstracts: bool | None) -> None:
        with self._changing() as (catalogue, changes):
            catalogue.save_settings(_updated(catalogue.settings(), base, abstracts))
            changes.everything = True

    @contextmanager
    def _changing(self) -> Iterator[tuple[Catalogue, Changes]]:
        """The new generation's name is committed with the catalogue's changes, so the two never differ."""
        current_generation(self.folder)  # A newer format is refused before even a lock file is made.
        with self._write_lock():
            try:
                with writing(self.folder) as catalogue:
                    yield catalogue, (changes := Changes())
                    self._project(catalogue, changes)
            finally:
                self._generations.clean_up(current_generation(self.folder))

    def _project(self, catalogue: Catalogue, changes: Changes) -> None:
        unused = "FROM run WHERE NOT EXISTS (SELECT 1 FROM annotation WHERE run = run.id)"
        changes.runs.update(catalogue.column(f"SELECT id {unused}"))
        catalogue.execute(f"DELETE {unused}")
        settings = catalogue.settings()
        current = self._generations.folder / settings.generation
        changes.everything |= not store_in(current).is_dir()
        if not changes:
            return
        projection = Projection(catalogue, Model(settings.base, abstracts=settings.abstracts))
        try:
            projection.write_generation(generation := self._generations.new(), current, changes)
        except OSError as error:
            raise StorageError(
                f"The graph could not be written: {error}. Nothing was changed. Check the disk's free space."
            ) from error
        catalogue.save_settings(replace(settings, generation=generation.name))

    @contextmanager
    def _write_lock(self) -> Iterator[None]:
        lock = FileLock(self.folder / _LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            if self._on_wait:
                self._on_wait()
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


def _updated(settings: Settings, base: str | None, abstracts: bool | None) -> Settings:
    return replace(
        settings,
        base=settings.base if base is None else checked_base(base),
        abstracts=settings.abstracts if abstracts is None else abstracts,
    )
