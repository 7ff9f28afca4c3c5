"""The files that a workspace reads and writes. A backup or export appears only once it is complete."""

import gzip
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from semanno.errors import SemannoError
from semanno.folders import drafted
from semanno.graph import RDF_FORMATS
from semanno.graph.store import store_in
from semanno.papers import Paper, read_papers
from semanno.workspace.catalogue import FILE_NAME, reading
from semanno.workspace.writer import GRAPH, LOCK, Writer

_OWN = (FILE_NAME, LOCK, GRAPH)
_SYNTAX_OF_SUFFIX = {"": "ttl", ".rdf": "xml"} | {f".{syntax}": syntax for syntax in RDF_FORMATS}


def papers_in(source: str | Path | Paper | Iterable[Paper | str | Path]) -> Iterable[Paper]:
    if isinstance(source, str | Path):
        return read_papers(source)
    if isinstance(source, Paper):
        return [source]
    if isinstance(source, Sequence) and all(isinstance(each, str | Path) for each in source):
        return read_papers(*source)
    return cast(Iterable[Paper], source)


def back_up(writer: Writer, target: Path) -> None:
    source = writer.folder
    if target.exists() or target.is_relative_to(source.resolve()):
        raise SemannoError(f"{target} exists or is inside the workspace. Name a new folder elsewhere.")

    def left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name.startswith(_OWN)] if Path(folder) == source else []

    with writer.lock(), reading(source) as catalogue, drafted(target) as draft:
        shutil.copytree(source, draft, ignore=left_out)
        graph = store_in(Path(GRAPH, catalogue.settings().generation))
        if (source / graph).is_dir():
            shutil.copytree(source / graph, draft / graph)
        with closing(sqlite3.connect(draft / FILE_NAME)) as copy:
            catalogue.connection.backup(copy)


def syntax_for(out: str | Path | BinaryIO) -> str:
    name = Path(out).name if isinstance(out, str | Path) else ""
    if syntax := _SYNTAX_OF_SUFFIX.get(Path(name.lower().removesuffix(".gz")).suffix):
        return syntax
    raise SemannoError(f"The name {name} suggests no RDF syntax. Give one of {', '.join(RDF_FORMATS)}.")


@contextmanager
def written(out: str | Path | BinaryIO, workspace: Path) -> Iterator[BinaryIO]:
    """A path is opened, and gzipped if its name ends in .gz."""
    if not isinstance(out, str | Path):
        yield out
        return
    path = Path(out).resolve()
    is_own = path.parent == workspace.resolve() and path.name.startswith((FILE_NAME, LOCK))
    if is_own or not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise SemannoError(f"{out} cannot be written. Name a file of your own, in a folder that exists.")
    with drafted(path) as draft, (gzip.open if path.suffix.lower() == ".gz" else open)(draft, "wb") as file:
        if path.exists():
            shutil.copymode(path, draft)
        yield cast(BinaryIO, file)
