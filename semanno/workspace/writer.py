"""The one way to change a workspace: under its lock, with the catalogue and the graph in one step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from semanno.graph.generations import Generations
from semanno.graph.model import Model
from semanno.graph.store import StorageError, store_in
from semanno.workspace import blocks, full_text
from semanno.workspace.catalogue import Catalogue, current_generation, writing
from semanno.workspace.changes import Changes
from semanno.workspace.projection import Projection
from semanno.workspace.upgrading import migrate

LOCK, GRAPH = "write.lock", "graph"


class Writer:
    def __init__(self, folder: Path, on_wait: Callable[[], None] | None) -> None:
        self.folder = folder
        self.generations = Generations(folder / GRAPH)
        self._on_wait = on_wait

    @contextmanager
    def changing(self) -> Iterator[tuple[Catalogue, Changes]]:
        """The new generation's name is committed with the catalogue's changes, so the two never differ."""
        current_generation(self.folder)  # A newer format is refused before even a lock file is made.
        with self.lock():
            try:
                with writing(self.folder) as catalogue:
                    before = _published(catalogue)
                    migrate(catalogue, changes := Changes(catalogue))
                    yield catalogue, changes
                    _drop_unused_runs(catalogue, changes)
                    after = _published(catalogue)
                    changes.new_schemes = {scheme for scheme, _ in after - before}
                    changes.everything |= not before <= after
                    self._project(catalogue, changes)
            finally:
                self.generations.clean_up(current_generation(self.folder))

    @contextmanager
    def lock(self) -> Iterator[None]:
        lock = FileLock(self.folder / LOCK)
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

    def _project(self, catalogue: Catalogue, changes: Changes) -> None:
        settings = catalogue.settings()
        current = self.generations.folder / settings.generation
        changes.everything |= not store_in(current).is_dir()
        if not changes:
            return
        indexing = partial(_update_indexes, catalogue, changes)
        projection = Projection(catalogue, Model(settings.base, abstracts=settings.abstracts))
        try:
            projection.write_generation(
                generation := self.generations.new(), current, changes, meanwhile=indexing
            )
        except OSError as error:
            raise StorageError(
                f"The graph could not be written: {error}. Nothing was changed. Check the disk's free space."
            ) from error
        catalogue.save_settings(replace(settings, generation=generation.name))


def _update_indexes(catalogue: Catalogue, changes: Changes) -> None:
    if changes.everything:
        full_text.build(catalogue)
        blocks.build(catalogue)
    else:
        full_text.update(catalogue, changes)
        blocks.update(catalogue, changes)


def _published(catalogue: Catalogue) -> set[tuple[str, str]]:
    """The versions of vocabularies that belong in the graph."""
    return {(run.scheme.iri, run.vocabulary_digest) for run in catalogue.runs().values()}


def _drop_unused_runs(catalogue: Catalogue, changes: Changes) -> None:
    unused = "FROM run WHERE NOT EXISTS (SELECT 1 FROM annotation WHERE run = run.id)"
    changes.note("run", catalogue.column(f"SELECT id {unused}"))
    catalogue.execute(f"DELETE {unused}")
