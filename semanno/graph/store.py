"""Writing and reading one generation of the Oxigraph store."""

import gzip
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, cast

from filelock import FileLock
from pyoxigraph import NamedNode, RdfFormat, Store, Triple

from semanno.errors import SemannoError
from semanno.folders import drafted
from semanno.graph.syntaxes import TURTLE_HEAD, turtle
from semanno.graph.terms import Description, node

# About half a million triples. Memory grows with it; with smaller ones, RocksDB has more files to merge.
_BULK_BYTES = 32 << 20
_BULK_LOADS_AT_ONCE = 2
_SMALL_BYTES = 1 << 18
_PARTS = [node("dblp:hasSignature"), node("semanno:correction")]

Task = Callable[[], None]


class StorageError(SemannoError):
    """The fault is in a workspace's files, not in what was asked."""


def unreadable(generation: Path, cause: object) -> StorageError:
    return StorageError(
        f"The graph in {generation} cannot be opened ({cause}). `semanno rebuild` makes it again."
    )


def build(generation: Path, descriptions: Iterable[Description], *, meanwhile: Task | None = None) -> None:
    """`meanwhile` runs while the last triples load, which leaves a core free."""
    _load(Store(store_in(generation)), descriptions, meanwhile)


def derive(
    source: Path,
    generation: Path,
    stale: Iterable[str],
    descriptions: Iterable[Description],
    *,
    meanwhile: Task | None = None,
) -> None:
    """Make `generation` from `source`, without the resources whose IRIs are `stale`, and add to it."""
    with _readable(source):
        Store.read_only(str(store_in(source))).backup(store_in(generation))
    store = Store(store_in(generation))
    subjects = (subject for iri in stale for subject in _with_parts(store, NamedNode(iri)))
    while batch := list(islice(subjects, 500)):
        store.update(";".join(f"DELETE WHERE {{ {subject} ?p ?o }}" for subject in batch))
    _load(store, descriptions, meanwhile)


def store_in(generation: Path) -> Path:
    return generation / "store"


def _load(store: Store, descriptions: Iterable[Description], meanwhile: Task | None) -> None:
    """Oxigraph works off the GIL, so it loads one chunk while Python writes the next."""
    loads: deque[Future[None]] = deque()
    with ThreadPoolExecutor(_BULK_LOADS_AT_ONCE) as threads:
        for chunk in turtle(descriptions, chunk_size=_BULK_BYTES):
            if len(loads) == _BULK_LOADS_AT_ONCE:
                loads.popleft().result()
            load = store.load if len(chunk) < _SMALL_BYTES else store.bulk_load
            loads.append(threads.submit(load, TURTLE_HEAD + chunk, RdfFormat.TURTLE))
        if meanwhile:
            meanwhile()
        for remaining in loads:
            remaining.result()
    store.flush()


def _with_parts(store: Store, resource: NamedNode) -> list[NamedNode]:
    """A paper's signatures, corrections and annotations come and go with it."""
    if next(store.quads_for_pattern(resource, None, None), None) is None:
        return []
    own = (quad.object for link in _PARTS for quad in store.quads_for_pattern(resource, link, None))
    annotations = (quad.subject for quad in store.quads_for_pattern(None, node("oa:hasTarget"), resource))
    return [resource, *(part for part in chain(own, annotations) if isinstance(part, NamedNode))]


@contextmanager
def _readable(generation: Path) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, RuntimeError) as error:
        raise unreadable(generation, error) from error


class StoredGraph:
    """A generation, read-only."""

    def __init__(self, generation: Path) -> None:
        self._generation = generation
        with _readable(generation):
            self.store = Store.read_only(str(store_in(generation)))
        self._size: int | None = None

    def size(self) -> int:
        """In triples. Oxigraph counts them one by one."""
        if self._size is None:
            self._size = len(self.store)
        return self._size

    def describe(self, iri: str) -> list[Triple]:
        subjects = _with_parts(self.store, NamedNode(iri))
        return [quad.triple for each in subjects for quad in self.store.quads_for_pattern(each, None, None)]

    def dump(self, write: Callable[[BinaryIO], object]) -> Path:
        """What `write` gives, gzipped. It is called on first use, and the file goes with the generation."""
        path = self._generation / "dump.ttl.gz"
        with FileLock(self._generation / "dump.lock"):
            if not path.exists():
                with drafted(path) as draft, gzip.open(draft, "wb", compresslevel=4) as file:
                    write(cast(BinaryIO, file))
        return path


@lru_cache(maxsize=1)
def opened(generation: Path) -> StoredGraph:
    """Opening takes longer than most look-ups, so the latest generation stays open."""
    return StoredGraph(generation)
