"""A folder for each category, on disk or in a zip file."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, takewhile
from pathlib import Path, PurePosixPath

from msgspec import structs

from semanno.categories.examples import Category
from semanno.papers import Paper
from semanno.papers.archives import files_in, is_content
from semanno.papers.problems import Problem
from semanno.papers.reading import opened
from semanno.papers.source import Source

Read = Callable[[Iterator[Source | Problem]], Iterator[Paper]]


def by_folder(path: Path, read: Read) -> Iterator[Paper | Category] | None:
    """None unless it has several folders. The papers beside them keep their own categories."""
    if path.is_dir():
        folders = sorted(
            each for each in path.iterdir() if each.is_dir() and not each.name.startswith((".", "__"))
        )
        beside = (file for file in files_in(path) if file.parent == path)
        root, names = path, [folder.name for folder in folders]
        files: Iterator[Source | Problem] = chain.from_iterable(map(opened, chain(folders, beside)))
    else:
        (root, names), files = _zipped_folders(path), opened(path)
    return _labelled(root, sorted(names), files, read) if len(names) > 1 else None


def _labelled(
    root: Path, names: list[str], files: Iterator[Source | Problem], read: Read
) -> Iterator[Paper | Category]:
    yield from map(Category, names)
    for file in files:
        parts = Path(file.name).parts[len(root.parts) :] if isinstance(file, Source) else ()
        for paper in read(iter([file])):
            yield (
                structs.replace(paper, categories=parts[:1])
                if len(parts) > 1 and parts[0] in names
                else paper
            )


def _zipped_folders(path: Path) -> tuple[Path, list[str]]:
    """The folder that was zipped, as its files' names begin, and the folders in it."""
    files = []
    with suppress(zipfile.BadZipFile, OSError, ValueError, NotImplementedError):  # Reading will tell.
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                files = [
                    PurePosixPath(each.filename).parts for each in archive.infolist() if is_content(each)
                ]
    levels = map(set, zip(*(parts[:-1] for parts in files), strict=False))
    shared = [name for (name,) in takewhile(lambda names: len(names) == 1, levels)]
    inside = {parts[len(shared)] for parts in files if len(parts) > len(shared) + 1}
    return path.joinpath(*shared), list(inside)
